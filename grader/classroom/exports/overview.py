"""What a class's results say as a whole: the spread of marks, the criteria, the mistakes."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
from grader.common.text import listed
from grader.model.efforts import Effort
from grader.model.mistakes import Nature
from grader.model.result import Problem, Status, Verdict

_BARS = 10
_SLIP_LABELS = {
    Nature.SYNTAX: "une faute de syntaxe",
    Nature.NAME: "un nom mal écrit",
    Nature.IMPORT: "un import oublié",
    Nature.PRINT: "print pour return",
    Nature.COMPARISON: "une comparaison",
    Nature.CONDITION: "une condition",
    Nature.VARIABLE: "une variable pour une autre",
    Nature.CONSTANT: "une valeur écrite en dur",
    Nature.START: "une valeur de départ",
    Nature.BOUND: "une borne",
    Nature.INDEX: "un indice",
    Nature.OPERATOR: "un opérateur",
    Nature.PARENTHESES: "des parenthèses",
    Nature.ORDER: "une inversion",
    Nature.FUNCTION: "une fonction pour une autre",
    Nature.ASSIGNMENT: "une affectation",
    Nature.LOST_RESULT: "un résultat perdu",
    Nature.RETURN: "un return oublié",
    Nature.INDENTATION: "une indentation",
    Nature.PLACE: "une ligne mal placée",
    Nature.FLOW: "un if, un while ou un break",
    Nature.UPDATE: "une mise à jour oubliée",
    Nature.ADVANCE: "une boucle qui n'avance pas",
    Nature.INITIALISATION: "une initialisation oubliée",
    Nature.SPECIAL_CASE: "un cas particulier oublié",
    Nature.COPY: "une liste non copiée",
    Nature.SORT: "un tri",
    Nature.MISSING_STEP: "une étape oubliée",
    Nature.EXTRA_STEP: "une étape en trop",
    Nature.CALCULATION: "un calcul",
    Nature.MISSING_LINE: "une instruction oubliée",
}
_SAME_BEHAVIOUR = "mêmes réponses fausses, sur les mêmes cas"
_SAME_MISTAKE = "même erreur"
_VARIOUS = "erreurs diverses, dont :"


class _Bar(NamedTuple):
    """One bar of the histogram of marks."""

    low: float
    high: float
    pupils: int


class _Struggle(NamedTuple):
    """A pupil who has needed many tries or hints, on one exercise."""

    row: Row
    effort: Effort
    has_succeeded: bool


@dataclass(frozen=True)
class Overview:
    """The figures and the mistakes that `index.html` shows for a whole class."""

    MANY_TRIES, MANY_HINTS = 5, 2  # either makes a struggle

    marks: list[float]
    bars: list[_Bar]
    criteria: dict[str, dict[str, float]]  # by function and criterion, the share who meet it
    mistakes: list[_MistakeGroup]
    class_means: dict[str, float]  # if there are several classes
    struggles: dict[str, list[_Struggle]]  # by function

    @property
    def mean(self) -> float:
        return _mean(self.marks)

    @property
    def median(self) -> float:
        return round(statistics.median(self.marks), 1)


def overview_of(book: Gradebook) -> Overview:
    marks = _marks(book.rows)
    classes = {name: own for name, rows in book.classes.items() if (own := _marks(rows))}
    means = {name: _mean(own) for name, own in classes.items()} if len(classes) > 1 else {}
    verdicts = [(row, each) for row in book.rows for each in row.computed_verdicts]
    graded = [(row, each) for row, each in verdicts if each.status is not Status.UNGRADED]
    criteria = {
        item.name: _success_rates([verdict for _, verdict in graded if verdict.name == item.name])
        for item in book.assignment.items
    }
    bars, mistakes = _bars(marks, book.scale), _mistake_groups(graded)
    return Overview(marks, bars, criteria, mistakes, means, _struggles(book))


def _struggles(book: Gradebook) -> dict[str, list[_Struggle]]:
    """Return who has struggled on each exercise: first those who are still stuck."""
    found = defaultdict(list)
    for row in book.rows:
        passed = [each.name for each in row.computed_verdicts if each.status is Status.PASSED]
        for name, effort in row.efforts.items():
            if effort.tries >= Overview.MANY_TRIES or effort.hints >= Overview.MANY_HINTS:
                found[name].append(_Struggle(row, effort, name in passed))
    return {
        item.name: sorted(found[item.name], key=lambda x: (x.has_succeeded, -x.effort.tries))
        for item in book.assignment.items
        if item.name in found
    }


def _marks(rows: Iterable[Row]) -> list[float]:
    """Return the marks that count. A copy that may be several pupils' waits for its owner."""
    return [row.mark for row in rows if row.mark is not None and not row.may_be_anothers]


def _mean(marks: list[float]) -> float:
    return round(statistics.mean(marks), 1)


def _bars(marks: list[float], scale: float) -> list[_Bar]:
    step = scale / _BARS
    ranks = [min(int(mark / step + 1e-9), _BARS - 1) for mark in marks]
    return [_Bar(rank * step, (rank + 1) * step, ranks.count(rank)) for rank in range(_BARS)]


def _success_rates(verdicts: list[Verdict]) -> dict[str, float]:
    """Return the share of copies that meet each criterion, among those where it could be checked.

    A ban is listed only where it is broken, so a copy that does not list a criterion meets it.
    """
    found = defaultdict(list)
    for criterion in (criterion for verdict in verdicts for criterion in verdict.criteria):
        found[criterion.name].append(criterion.passed)
    rates = {}
    for name, states in found.items():
        checked = len(verdicts) - states.count(None)
        if checked:
            rates[name] = 1 - states.count(False) / checked
    return rates


class _Likeness(Enum):
    """What the functions of a group have in common, from the most telling."""

    NAME = auto()
    REPAIR = auto()
    BEHAVIOUR = auto()
    NONE = auto()


class _Failing(NamedTuple):
    """One pupil's wrong function."""

    row: Row
    verdict: Verdict
    problem: Problem


class _MistakeKey(NamedTuple):
    function: str
    likeness: _Likeness
    what: str = ""


@dataclass(frozen=True)
class _MistakeGroup:
    """The pupils whose functions go wrong alike: by a named mistake, a repair, or their answers."""

    function: str
    likeness: _Likeness
    title: str
    members: list[_Failing]

    @property
    def is_shared(self) -> bool:
        return len(self.members) > 1 and self.likeness is not _Likeness.NONE

    @property
    def example(self) -> Problem:
        """Return the problem that has the shortest counterexample."""
        return min((member.problem for member in self.members), key=_call_length)


def _mistake_groups(verdicts: Iterable[tuple[Row, Verdict]]) -> list[_MistakeGroup]:
    """Group the wrong functions, from the commonest mistake. What is like no other comes last."""
    groups: dict[_MistakeKey, list[_Failing]] = defaultdict(list)
    for row, verdict in verdicts:
        if verdict.problem and verdict.attempted:
            key = _mistake_key(verdict, verdict.problem)
            groups[key].append(_Failing(row, verdict, verdict.problem))
    for key, members in list(groups.items()):
        if key.likeness is _Likeness.BEHAVIOUR and len(members) == 1:
            groups[_MistakeKey(key.function, _Likeness.NONE)] += groups.pop(key)
    found = [
        _MistakeGroup(key.function, key.likeness, _title(key), members)
        for key, members in groups.items()
    ]
    found.sort(key=lambda each: each.function)
    return sorted(found, key=lambda each: (not each.is_shared, -len(each.members)))


def likeness_of(verdict: Verdict, problem: Problem) -> tuple[object, str]:
    """Return what a wrong function shares with those that go wrong alike, if any, and its title."""
    key = _mistake_key(verdict, problem)
    if key.likeness is _Likeness.NONE:
        return None, ""
    return key, _title(key) or _SAME_MISTAKE


def _mistake_key(verdict: Verdict, problem: Problem) -> _MistakeKey:
    if problem.mistake and (problem.is_the_packs or not verdict.patch):
        return _MistakeKey(verdict.name, _Likeness.NAME, problem.mistake)
    if verdict.patch:
        slips = sorted({_SLIP_LABELS[slip.nature] for slip in verdict.slips})
        return _MistakeKey(verdict.name, _Likeness.REPAIR, listed(slips))
    if verdict.behaviour:
        return _MistakeKey(verdict.name, _Likeness.BEHAVIOUR, verdict.behaviour)
    return _MistakeKey(verdict.name, _Likeness.NONE)


def _title(key: _MistakeKey) -> str:
    titles = {
        _Likeness.REPAIR: key.what,
        _Likeness.BEHAVIOUR: _SAME_BEHAVIOUR,
        _Likeness.NONE: _VARIOUS,
    }
    return titles.get(key.likeness, "")


def _call_length(problem: Problem) -> float:
    return len(problem.counterexample.call) if problem.counterexample else float("inf")
