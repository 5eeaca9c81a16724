"""Look for the fewest slips: of syntax, then of names, then one of logic, then two."""

from __future__ import annotations

import itertools
from typing import Iterator, NamedTuple, Protocol, Sequence

from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.repair import syntax
from grader.repair.code import Code, Edit
from grader.repair.drafts import Draft
from grader.repair.edits import edits_of
from grader.repair.edits.form import edits_of_form
from grader.repair.scope import Scope
from grader.repair.sieve import UNCHANGED, Budget, Candidate, Cases, Sieve, Trial
from grader.repair.switches import Switchboard
from grader.runner.protocol import Program, Trials
from grader.runner.session import Runner
from grader.submission.blocks import Block
from grader.submission.linking import Plan
from grader.submission.pieces import Kind, Piece

# In turns of a loop.
BUDGET = 2_000_000
_COST_OF_AN_EDIT = 150
_COST_OF_A_LINE = 100

_MAX_NODES = 2500  # of the code that is edited
_MAX_EDITS = 2500
_MAX_MENDINGS = 30
_MAX_OF_FORM = 4
_PAIRS = 7000
_FOLLOWED = 2


class Workshop(Protocol):
    """What the search needs to know of the function that it mends."""

    @property
    def exercise(self) -> Exercise: ...

    @property
    def runner(self) -> Runner: ...

    def plan(self, draft: Draft) -> Plan | None:
        """How to load it, if it parses."""

    def unreadable(self, draft: Draft) -> tuple[Block, range] | None:
        """The first lines that it needs, and that do not parse."""

    def program(self, plan: Plan) -> Program: ...

    def editable(self, plan: Plan) -> list[Piece]:
        """The pupil's own code, less the helpers that are known to be right."""

    def accepts(self, draft: Draft) -> bool:
        """Whether it earns everything when graded as any copy is, and is still the pupil's."""


class Findings(NamedTuple):
    repair: Draft | None
    in_form: Draft  # with only its slips of form mended, as far as they could be


class _Progress(NamedTuple):
    """How near a candidate is, on the probes. The fields compare in this order."""

    right: int
    answered: int
    named: int  # the calls that met no unknown name


def _progress(trials: Sequence[Trial]) -> _Progress:
    outcomes = [trial.outcome for trial in trials]
    return _Progress(
        sum(trial.is_right for trial in trials),
        sum(not each.failure and each.value is not None for each in outcomes),
        sum(not _lacks_a_name(each) for each in outcomes),
    )


def _lacks_a_name(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.kind in (
        "NameError",
        "UnboundLocalError",
    )


class _Bench(NamedTuple):
    """One draft, with its edits ready to be tried."""

    draft: Draft
    board: Switchboard
    sieve: Sieve

    @property
    def singles(self) -> list[Candidate]:
        return [(rank,) for rank in range(len(self.board.edits))]

    def applied(self, candidate: Candidate) -> Draft:
        return self.draft.with_edits([self.board.edits[rank] for rank in candidate])


class Search:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._cases = Cases(workshop.exercise)
        self._budget = Budget(BUDGET)

    def run(self, draft: Draft) -> Findings:
        readable = self._readable(draft)
        if readable is None:
            return Findings(None, draft)
        draft = readable
        if draft.slips and self._is_right(draft):
            return Findings(draft, draft)
        for _ in range(_MAX_OF_FORM):
            bench = self._bench(draft, self._edits_of_form(draft), only_if_any=True)
            repair = bench and self._first_accepted(bench, bench.singles)
            better = repair or (bench and self._in_better_form(bench))
            if repair or not better:
                break
            draft = better
        if repair:
            return Findings(repair, draft)
        return Findings(self._of_logic(draft), draft)

    def _is_right(self, draft: Draft) -> bool:
        bench = self._bench(draft, [])
        return bench is not None and self._first_accepted(bench, [UNCHANGED]) is not None

    def _readable(self, draft: Draft) -> Draft | None:
        """The draft that parses and does best."""
        unreadable = self._workshop.unreadable(draft)
        if unreadable is None:
            return draft
        if len(draft.slips) >= _MAX_OF_FORM:
            return None
        best: tuple[_Progress, Draft] | None = None
        for mended in itertools.islice(_mended(draft, *unreadable), _MAX_MENDINGS):
            readable = self._readable(mended) if self._budget.spend(_cost_of(unreadable[0])) else None
            bench = readable and self._bench(readable, [], probing=False)
            if bench is None:
                continue
            [trials] = bench.sieve.run([UNCHANGED], self._cases.by_size[:24])
            if best is None or _progress(trials) > best[0]:
                best = (_progress(trials), bench.draft)
            if all(trial.is_right for trial in trials) and any(True for _ in bench.sieve.passing([UNCHANGED])):
                return bench.draft
        return best and best[1]

    def _scopes(self, plan: Plan) -> list[Scope]:
        pieces = self._workshop.editable(plan)
        if sum(1 for piece in pieces for _ in piece.walk()) > _MAX_NODES:
            return []
        return [Scope(Code(piece), plan.variables) for piece in pieces]

    def _edits_of_form(self, draft: Draft) -> list[Edit]:
        plan = self._workshop.plan(draft)
        if plan is None:
            return []
        defined = [name for piece in plan.entry.module.pieces for name in sorted(piece.binds)]
        defined += [name for piece in plan.pieces for name in sorted(piece.binds)]
        defined += [gap.name for gap in plan.gaps]
        return [edit for scope in self._scopes(plan) for edit in edits_of_form(scope, defined)]

    def _edits_of_logic(self, draft: Draft) -> list[Edit]:
        plan = self._workshop.plan(draft)
        return [edit for scope in self._scopes(plan) for edit in edits_of(scope)] if plan else []

    def _bench(
        self, draft: Draft, edits: list[Edit], only_if_any: bool = False, probing: bool = True
    ) -> _Bench | None:
        plan = self._workshop.plan(draft)
        edits = sorted(edits, key=lambda edit: edit.oddity)[:_MAX_EDITS]
        if plan is None or (only_if_any and not edits):
            return None
        if not self._budget.spend(_COST_OF_AN_EDIT * len(edits) + _cost_of(plan.entry.piece.block)):
            return None
        board = Switchboard(edits)
        try:
            program = self._workshop.program(board.wired(plan))
        except (SyntaxError, RecursionError):
            return None
        reloads = any(piece.kind is Kind.STATEMENT for piece in plan.pieces)
        trials = Trials(program, tuple(board.switches), reloads)
        sieve = Sieve(self._workshop.runner, trials, self._cases, self._budget)
        if probing:
            sieve.choose_probes()
        return _Bench(draft, board, sieve)

    def _first_accepted(self, bench: _Bench, candidates: Sequence[Candidate]) -> Draft | None:
        for candidate in itertools.islice(bench.sieve.passing(candidates), 4):
            draft = bench.applied(candidate)
            if self._workshop.accepts(draft):
                return draft
        return None

    def _in_better_form(self, bench: _Bench) -> Draft | None:
        """With the edit that helps most, if one does."""
        candidates = [UNCHANGED, *bench.singles]
        progress = list(map(_progress, bench.sieve.run(candidates, bench.sieve.probes)))
        best = max(range(len(candidates)), key=progress.__getitem__)
        if best == 0 and progress[0].named < len(bench.sieve.probes):
            best = 1  # another unknown name hides what this one would change
        return bench.applied(candidates[best]) if best else None

    def _of_logic(self, draft: Draft) -> Draft | None:
        bench = self._bench(draft, self._edits_of_logic(draft), only_if_any=True)
        if bench is None:
            return None
        repair = self._first_accepted(bench, bench.singles)
        if repair:
            return repair
        return self._of_two(bench)

    def _of_two(self, bench: _Bench) -> Draft | None:
        probes = bench.sieve.probes
        base, *table = bench.sieve.run([UNCHANGED, *bench.singles], probes)
        before = _progress(base)
        promise = {}
        for rank, trials in enumerate(table):
            promise[rank] = _promise(bench.board.edits[rank], base, trials)
        order = sorted(promise, key=promise.__getitem__)
        changing = {rank for rank in order if table[rank] != base}
        pairs = []
        for position, first in enumerate(order):
            for second in order[position + 1 :][: 4 * _PAIRS // (position + 8) // 4]:
                if (first in changing or second in changing) and bench.board.go_together(first, second):
                    pairs.append((first, second))
        pairs.sort(key=lambda pair: promise[pair[0]] + promise[pair[1]])
        pairs = pairs[:_PAIRS]
        for start in range(0, len(pairs), 1500):
            repair = self._first_accepted(bench, pairs[start : start + 1500])
            if repair:
                return repair
        better = [rank for rank in order if _progress(table[rank]) > before]
        for rank in better[:_FOLLOWED]:
            draft = bench.applied((rank,))
            second_bench = self._bench(draft, self._edits_of_logic(draft), only_if_any=True)
            repair = second_bench and self._first_accepted(second_bench, second_bench.singles)
            if repair:
                return repair
        return None


def _promise(edit: Edit, base: Sequence[Trial], trials: Sequence[Trial]) -> float:
    before, after = _progress(base), _progress(trials)
    count = len(base) or 1
    gained = sum(new.is_right and not old.is_right for old, new in zip(base, trials))
    answered = (after.answered - before.answered) / count
    bonus = 0.0
    if after.right > before.right:
        bonus += 2 + 2 * (after.right - before.right) / count
    elif gained:
        bonus += 0.5
    bonus += 3 * answered
    if after.answered == before.answered == 0 and list(trials) != list(base):
        bonus += 0.5
    return edit.oddity - bonus


def _cost_of(block: Block) -> int:
    return _COST_OF_A_LINE * len(block.lines)


def _mended(draft: Draft, block: Block, ranks: range) -> Iterator[Draft]:
    if len(ranks) <= syntax.MAX_LINES:
        for lines, faulty in syntax.mendings(block.lines[ranks.start : ranks.stop]):
            whole = [*block.lines[: ranks.start], *lines, *block.lines[ranks.stop :]]
            yield draft.with_lines(block, whole, [ranks.start + rank + 1 for rank in faulty])
