"""Price a wrong function as a teacher would: by how far it is from right.

It earns the best of its grounds: a repair, a known mistake, a step that is done, its right methods,
the criteria that it meets, or its progress. If it was made from a starter, only the way that it has
come from that starter counts.
"""

from __future__ import annotations

import ast
from difflib import SequenceMatcher
from typing import Any, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.judge.comparison import succeeds
from grader.judge.mistakes import matches
from grader.judge.techniques import share_of
from grader.marking.criteria import Checklist, share
from grader.marking.guesses import does_no_better_than_chance, ignores_a_parameter, is_a_table
from grader.marking.methods import share_of_methods, sound_methods
from grader.marking.progress import MOST, Progress
from grader.marking.size import size_of
from grader.model.exercise import Exercise, Form, Technique
from grader.model.mistakes import Mistake, Nature, Rates
from grader.model.outcome import Outcome
from grader.model.result import Criterion, Ground, Slip
from grader.submission.blanks import first_blank
from grader.submission.lexing import outline
from grader.submission.linking import LinkedFunction

GUESS = 0.1  # the most that a guess earns
_MOST = 0.99  # the most that any wrong function earns
_FOR_THE_WHOLE_SOLUTION, _FOR_A_WORD = 0.7, 0.05  # what borrowing costs, beyond a slip of logic
_FEW_SLIPS = 2
_MAX_VARIABLES = 30
_SIZE_OF_MORE_THAN_A_CALL = 8
_LIKENESS_OF_A_LINE = 0.85  # above it, a line is still the starter's


class Repair(NamedTuple):
    """The fewest slips whose mending makes a function right."""

    slips: Sequence[Slip]
    worth: float = 1  # the share of the points that the mended function earns
    patch: Sequence[str] = ()  # the edits as a diff, for the teacher's eyes only
    borrowed: float = 0  # the share of the solution that it takes
    missed: Technique | None = None  # one that the mended function does not follow
    mended: Any = None  # the `Submission` with these edits, which no rule of a mark reads


class WrongRun(NamedTuple):
    """What a wrong function gives on its exercise's cases."""

    exercise: Exercise
    mistakes: list[Mistake]  # those that the pack knows for this exercise
    linked: LinkedFunction
    outcomes: Sequence[Outcome]
    checklist: Checklist
    mended: Sequence[Slip] = ()  # the slips of form that were mended before it ran
    variables: Sequence[Outcome] = ()  # for each case, a dictionary of its last variables
    progress: Progress | None = None  # None if it needs no estimate, or in a kit
    missed: Technique | None = None  # one that its code does not follow


class RepairReport(NamedTuple):
    """All that the search for a repair has found out about a wrong function."""

    repair: Repair | None = None
    runs: Sequence[WrongRun] = ()  # as it is written, then with its slips of form mended
    behaviour: str = ""  # the same for functions that are wrong in the same way
    starter: RepairReport | None = None  # the same report, on a starter that has no blank
    is_made_from_the_starter: bool = False


class Credit(NamedTuple):
    """A share of an exercise's points, and the ground on which it is given."""

    ground: Ground
    worth: float  # the share that this ground gives
    slips: Sequence[Slip] = ()  # those that had to be mended first
    cost: float = 0  # the share that they take off
    run: WrongRun | None = None  # the one that it rests on, unless that is a repair
    missed: Technique | None = None  # the technique for want of which it is worth no more

    @property
    def share(self) -> float:
        return max(0, min(round(self.worth - self.cost, 9), _MOST))

    def less(self, slips: Sequence[Slip], rates: Rates) -> Credit:
        """Return the same credit, less what these slips cost."""
        cost = sum(rates.of(slip.nature) for slip in slips)
        return self._replace(slips=slips, cost=self.cost + cost)

    def without(self, missed: Technique | None, rates: Rates) -> Credit:
        """Keep it one slip below a right function that does not follow this technique either."""
        most = round(share_of(missed) * (1 - rates.logic), 2) if missed else 1
        return self._replace(worth=most + self.cost, missed=missed) if self.share > most else self


_NOTHING = Credit(Ground.CRITERIA, 0)


def partial_credit(report: RepairReport, rates: Rates) -> Credit:
    """Return what a wrong function earns."""
    own = _best(report, rates)
    starter = report.starter
    if starter is None:
        return own
    if starter.repair and report.behaviour and report.behaviour == starter.behaviour:
        return Credit(Ground.STARTER, 0)
    if not report.is_made_from_the_starter:
        return own
    if report.repair and starter.repair and not report.repair.borrowed:
        return _of_the_slips_gone(report.repair.slips, starter.repair.slips, rates)
    return _of_the_progress(own, _best(starter, rates))


def paid(criteria: list[Criterion], earned: float) -> list[Criterion]:
    """Return the same criteria, worth that share of the points. Those that fail get any extra."""
    given = share(criteria)
    if earned <= given:
        kept = earned / given if given else 0
        return [each._replace(points=each.points * kept) for each in criteria]
    made_up = (earned - given) / (1 - given)
    return [
        each._replace(points=each.points + (each.out_of - each.points) * made_up)
        for each in criteria
    ]


def _best(report: RepairReport, rates: Rates) -> Credit:
    """Return the first of the grounds that earn most."""
    return max(_grounds(report, rates), key=lambda credit: credit.share, default=_NOTHING)


def _grounds(report: RepairReport, rates: Rates) -> Iterator[Credit]:
    if report.repair:
        yield _of_a_repair(report.repair, rates).without(report.repair.missed, rates)
    for run in report.runs:
        for credit in _of_a_run(run, rates):
            yield credit._replace(run=run).without(run.missed, rates)
        if run.progress:
            most = min(MOST - _NOTHING.less(run.mended, rates).cost, 1 - rates.logic)
            estimate = Credit(Ground.PROGRESS, min(run.progress.worth, most), run=run)
            yield estimate.without(run.missed, rates)


def needs_an_estimate(run: WrongRun, repair: Repair | None) -> bool:
    """Tell whether a function is an attempt that neither a few slips nor its teacher has priced."""
    of_logic = [slip for slip in repair.slips if not slip.nature.is_of_form] if repair else []
    if repair and not repair.borrowed and len(of_logic) <= _FEW_SLIPS:
        return False
    if _only_calls_a_supplied_helper(run.linked):
        return False
    if is_a_table(run.exercise, run.linked, run.checklist.right):
        return False
    priced = [each for each in run.mistakes if each.worth is not None]
    return not matches(run.exercise, priced, run.outcomes, run.checklist.right)


def _of_a_repair(repair: Repair, rates: Rates) -> Credit:
    if not repair.borrowed:
        return Credit(Ground.REPAIR, repair.worth).less(repair.slips, rates)
    cost = max(_FOR_A_WORD, round(20 * _FOR_THE_WHOLE_SOLUTION * repair.borrowed) / 20)
    return Credit(Ground.BORROWING, repair.worth, cost=cost).less(repair.slips, rates)


def _of_a_run(run: WrongRun, rates: Rates) -> Iterator[Credit]:
    is_wrong = not run.checklist.passed
    if is_wrong and not first_blank(run.linked.pieces):
        yield _of_the_criteria(run).less(run.mended, rates)
        if _pays_known_mistakes(run, rates):
            known = of_a_known_mistake(run.exercise, run.mistakes, run.outcomes)
            yield known.less(run.mended, rates)
    if run.variables:
        yield _of_a_step(run, rates)
    if is_wrong and run.exercise.methods:
        sound = sound_methods(run.exercise, run.linked, run.outcomes)
        worth = min(share_of_methods(run.exercise, sound), 1 - rates.logic)
        yield Credit(Ground.METHODS, worth).less(run.mended, rates)


def _of_the_criteria(run: WrongRun) -> Credit:
    """Pay the criteria that it meets, unless it may meet them by guessing."""
    exercise, checklist = run.exercise, run.checklist
    if checklist.share <= GUESS:
        return Credit(Ground.CRITERIA, checklist.share)
    if is_a_table(exercise, run.linked, checklist.right):
        return Credit(Ground.TABLE, GUESS)
    if exercise.signature.form is Form.CLASS:
        return Credit(Ground.CRITERIA, checklist.share)
    if ignores_a_parameter(exercise, run.linked):
        return Credit(Ground.GUESS, GUESS)
    guesses = [each for each in run.mistakes if each.worth is not None and each.worth <= GUESS]
    is_seldom_right = does_no_better_than_chance(exercise, checklist.right, guesses)
    return Credit(Ground.CRITERIA, GUESS if is_seldom_right else checklist.share)


def of_a_known_mistake(
    exercise: Exercise, mistakes: list[Mistake], outcomes: Sequence[Outcome]
) -> Credit:
    """Pay the cheapest of the known mistakes that give these outcomes."""
    right = [succeeds(exercise, *call) for call in zip(exercise.cases, outcomes)]
    found = matches(exercise, mistakes, outcomes, right)
    return Credit(Ground.MISTAKE, min((each.mistake.worth or 0 for each in found), default=0))


def _pays_known_mistakes(run: WrongRun, rates: Rates) -> bool:
    return rates.pays_known_mistakes and not _only_calls_a_supplied_helper(run.linked)


def _only_calls_a_supplied_helper(linked: LinkedFunction) -> bool:
    """Tell whether all the work is done by a helper that the pupil has not written.

    A sorting key or a comprehension is the pupil's work, however short.
    """
    is_helped = any(not helper.parameters for helper in linked.missing_helpers)
    nodes = [node for piece in linked.pieces for node in piece.walk()]
    has_logic = any(isinstance(node, (ast.Lambda, ast.comprehension)) for node in nodes)
    return is_helped and size_of(linked.pieces) < _SIZE_OF_MORE_THAN_A_CALL and not has_logic


def may_have_done_a_step(run: WrongRun, rates: Rates) -> bool:
    """Tell whether its variables could earn anything, and so are worth running it again for."""
    has_ended = not run.outcomes[-1].stopped
    return has_ended and bool(_paid_steps(run, rates)) and _pays_known_mistakes(run, rates)


def _paid_steps(run: WrongRun, rates: Rates) -> list[Mistake]:
    return [each for each in run.mistakes if (each.worth or 0) > rates.form]


def _of_a_step(run: WrongRun, rates: Rates) -> Credit:
    """Pay a variable that ends up with what a known mistake returns.

    The work is there, as it is when a result is printed, so it costs one slip of form.
    """
    held = [each.value if isinstance(each.value, dict) else {} for each in run.variables]
    names = list(dict.fromkeys(name for values in held for name in values))[:_MAX_VARIABLES]
    steps = _paid_steps(run, rates)
    worths = [
        of_a_known_mistake(run.exercise, steps, [Outcome(each.get(name)) for each in held]).worth
        for name in names
    ]
    others = [slip for slip in run.mended if slip.nature is not Nature.PRINT]
    return Credit(Ground.STEP, max(worths, default=0), cost=rates.form).less(others, rates)


def _of_the_progress(own: Credit, starter: Credit) -> Credit:
    """Pay the part of the way from the starter to a right function that the pupil has come."""
    if not starter.share:
        return own
    progress = max(0, own.share - starter.share) / (1 - starter.share)
    return Credit(Ground.STARTER, progress, run=own.run if own.ground is Ground.PROGRESS else None)


def _of_the_slips_gone(own: Sequence[Slip], planted: Sequence[Slip], rates: Rates) -> Credit:
    """Pay the share of the starter's slips that are gone, less what the pupil's own ones cost."""
    left = [slip for slip in own if any(_is_the_same(slip, other) for other in planted)]
    added = [slip for slip in own if slip not in left]
    repaired = Credit(Ground.REPAIR, 1)
    if not left:
        return repaired.less(added, rates)
    gone = max(0, 1 - len(left) / len(planted))
    worth = min(gone, repaired.less(left, rates).share)
    return Credit(Ground.STARTER, worth).less(added, rates)


def _is_the_same(own: Slip, planted: Slip) -> bool:
    if own.nature.is_of_form != planted.nature.is_of_form:
        return False
    lines = SequenceMatcher(None, outline(own.place.code), outline(planted.place.code))
    return own.nature is planted.nature or lines.ratio() >= _LIKENESS_OF_A_LINE
