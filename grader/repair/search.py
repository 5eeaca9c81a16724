"""Look for the fewest slips: of syntax, of names, then one of logic, a borrowed step, or more."""

from __future__ import annotations

import ast
import itertools
from typing import Iterable, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.marking.credit import Repair
from grader.model.mistakes import Nature
from grader.repair import syntax
from grader.repair.borrowing import borrowings
from grader.repair.candidates import CandidateSet, PairRanking, set_up
from grader.repair.code import Edit
from grader.repair.edits import edits_of, names
from grader.repair.filtering import Budget, cases_of
from grader.repair.patches import PatchedCopy
from grader.repair.scope import Context, ScopedCode
from grader.repair.target import FunctionToMend
from grader.submission.blocks import Block
from grader.submission.pieces import Piece

# In turns of a loop, or their worth of other work.
BUDGET = 1_000_000
_BUDGET_TO_BORROW = 800_000
_RESERVE = 6_000_000

_MAX_CHARACTERS, _MAX_DEPTH = 15_000, 70  # of the code that is edited
_MAX_OF_FORM = 4
_MAX_PATCHES = 30  # for one slip of form
_MAX_UNLIKELINESS = 8  # of several edits together: beyond, they mend by accident
_A_SMALL_LOAN = 0.35  # of the solution: borrowing more costs as much as a second slip
_CASES_FOR_SEVERAL = 15  # on fewer, several edits pass by accident
_PAIRS = 1500  # in one round; there are two


class SearchResult(NamedTuple):
    """What a search has found."""

    repair: Repair | None
    in_form: PatchedCopy  # with only its slips of form mended, as far as they could be
    gave_up: bool = False  # the code is too slow to be tried much


def find_repair(target: FunctionToMend) -> SearchResult:
    """Search within a budget of turns, so that every machine finds the same repair."""
    return _Search(target).run()


class _Search:
    def __init__(self, target: FunctionToMend) -> None:
        self._target = target
        self._cases = cases_of(target.exercise)
        self._budget = Budget(BUDGET, Budget(_RESERVE))

    def run(self) -> SearchResult:
        patched = self._target.unchanged
        for _ in range(_MAX_OF_FORM):
            best = self._with_syntax_mended(patched) or self._with_a_name_mended(patched)
            if best is None:
                break
            repair = best.repair_as_it_is()
            if repair:
                return SearchResult(repair, patched)
            patched = best.patched
        edits = self._edits(patched)
        candidates = self._candidates(patched, edits) if edits else None
        if candidates is None:
            return SearchResult(None, patched)
        repair = candidates.repair_among(candidates.singles) or self._beyond_one_slip(candidates)
        return SearchResult(repair, _returning(candidates), gave_up=self._budget.stops > 0)

    def _candidates(self, patched: PatchedCopy, edits: Sequence[Edit] = ()) -> CandidateSet | None:
        return set_up(self._target, patched, edits, self._cases, self._budget)

    def _editable(self, patched: PatchedCopy) -> list[ScopedCode]:
        linked = self._target.linked(patched)
        if linked is None or self._budget.left <= 0:
            return []
        pieces = self._target.editable(linked)
        if _is_too_big(pieces):
            return []
        defined = self._target.global_names(linked)
        variables = [name for name in linked.variables if name in defined]  # not only appended to
        context = Context(variables, defined, self._cases.bare_answers, self._cases.asked)
        return [ScopedCode(piece, context) for piece in pieces]

    def _edits(self, patched: PatchedCopy) -> list[Edit]:
        """Return the edits that are allowed, the likeliest first."""
        edits = [edit for code in self._editable(patched) for edit in edits_of(code)]
        allowance = self._target.allowance(patched)
        allowed = [edit for edit in edits if edit.weight <= allowance]
        return sorted(allowed, key=lambda edit: edit.unlikeliness)

    def _best_of(self, patched_copies: Iterable[PatchedCopy]) -> CandidateSet | None:
        """Return the first that goes furthest. One that fails no small case ends the search."""
        best = None
        tried = map(self._candidates, itertools.islice(patched_copies, _MAX_PATCHES))
        for candidates in filter(None, tried):
            if best is None or candidates.progress > best.progress:
                best = candidates
            if best.passes_the_small_cases:
                break
        return best

    def _with_syntax_mended(self, patched: PatchedCopy) -> CandidateSet | None:
        unreadable = self._target.unreadable(patched)
        if unreadable is None:
            return None
        best = self._best_of(filter(self._target.linked, _mended(patched, *unreadable)))
        if best is None:
            return None
        before = self._candidates(patched)  # a stray line may be no part of the function
        return best if before is None or best.progress > before.progress else None

    def _with_a_name_mended(self, patched: PatchedCopy) -> CandidateSet | None:
        """Mend one name, if that helps. A name that is never reached costs nothing."""
        for edits, is_unknown in self._choices_of_names(patched):
            best = self._best_of(patched.with_edits([edit]) for edit in edits)
            before = self._candidates(patched) if best else None
            if best and before and _is_needed(best, before, is_unknown):
                return best
        return None

    def _choices_of_names(self, patched: PatchedCopy) -> list[tuple[list[Edit], bool]]:
        """Return groups of edits, each with whether the name that it mends is unknown."""
        editable = self._editable(patched)
        unknown = [edits for code in editable for edits in names.of_unknown_names(code)]
        doubtful = [edit for code in editable for edit in names.of_doubtful_names(code)]
        return [*((edits, True) for edits in unknown[:_MAX_OF_FORM]), (doubtful, False)]

    def _beyond_one_slip(self, candidates: CandidateSet) -> Repair | None:
        if len(self._target.exercise.cases) < _CASES_FOR_SEVERAL or self._target.is_learnt:
            return None
        borrowing = None if self._budget.stops else self._by_borrowing(candidates.patched)
        if borrowing and borrowing.borrowed <= _A_SMALL_LOAN:
            return borrowing
        return self._of_several(candidates) or borrowing

    def _by_borrowing(self, patched: PatchedCopy) -> Repair | None:
        """Try the edits that borrow. The solution's code goes only to workers set apart."""
        target, own = self._target, self._editable(patched)
        pieces = target.solution
        solution = [] if _is_too_big(pieces) else [ScopedCode(each, Context()) for each in pieces]
        allowance = target.allowance(patched)
        edits = [edit for edit in borrowings(own, solution) if edit.weight <= allowance]
        if not edits:
            return None
        with target.workers.apart() as workers:
            budget = Budget(_BUDGET_TO_BORROW, Budget(_RESERVE))
            target = target.on(workers) if solution else target
            candidates = set_up(target, patched, edits, self._cases, budget)
            return candidates and candidates.repair_among(candidates.singles)

    def _of_several(self, candidates: CandidateSet) -> Repair | None:
        """Look for a repair of two edits, and then of three."""
        has_a_print = any(edit.nature is Nature.PRINT for edit in candidates.switched.edits)
        if self._target.allowance(candidates.patched) < 2 and not has_a_print:
            return None
        ranking = PairRanking(candidates)
        pairs = ranking.pairs(2 * _PAIRS, _MAX_UNLIKELINESS)
        repair = candidates.repair_among(pairs[:_PAIRS]) or candidates.repair_among(pairs[_PAIRS:])
        if repair or ranking.best is None:
            return repair
        # Once one edit is made for good, another can be made inside it, or two more beside it.
        patched = candidates.applied((ranking.best,))
        further = self._candidates(patched, self._edits(patched))
        if further is None:
            return None
        repair = further.repair_among(further.singles)
        left = _MAX_UNLIKELINESS - max(1, candidates.switched.unlikeliness([ranking.best]))
        return repair or further.repair_among(PairRanking(further).pairs(_PAIRS, left))


def _is_needed(after: CandidateSet, before: CandidateSet, is_unknown: bool) -> bool:
    """Tell whether mending a name has changed anything that a call can see."""
    if after.progress.answered > before.progress.answered:
        return True
    if not is_unknown:
        return bool(before.target.exercise.methods) and after.progress.right > before.progress.right
    meets_a_name = before.progress.named < len(before.filter.survey)
    may_be_hidden = not before.progress.answered and after.patched.weight == before.patched.weight
    return meets_a_name or may_be_hidden or after.repair_as_it_is() is not None


def _is_too_big(pieces: list[Piece]) -> bool:
    if sum(len(piece.source) for piece in pieces) > _MAX_CHARACTERS:
        return True
    level: list[ast.AST] = [piece.node for piece in pieces if piece.node]
    for _ in range(_MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return bool(level)


def _mended(patched: PatchedCopy, block: Block, ranks: range) -> Iterator[PatchedCopy]:
    for lines, faulty in syntax.mendings(block.lines[ranks.start : ranks.stop]):
        whole = [*block.lines[: ranks.start], *lines, *block.lines[ranks.stop :]]
        yield patched.with_lines(block, whole, [ranks.start + rank + 1 for rank in faulty])


def _returning(candidates: CandidateSet) -> PatchedCopy:
    """Make the code's last `print` a `return`, if it never returns anything."""
    prints = [edit for edit in candidates.switched.edits if edit.nature is Nature.PRINT]
    is_a_session = bool(candidates.target.exercise.cases[0].script)
    if candidates.progress.answered or is_a_session or not prints:
        return candidates.patched
    return candidates.patched.with_edits([max(prints, key=lambda edit: edit.line)])
