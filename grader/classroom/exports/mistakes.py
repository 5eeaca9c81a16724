"""The class's mistakes, grouped: by their name, or else by their repair, or by what they do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from grader.classroom.rows import Row
from grader.common.text import listed
from grader.model.mistakes import Nature
from grader.model.result import Problem, Verdict

_SLIPS = {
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
}
_SAME_BEHAVIOUR = "mêmes réponses fausses, sur les mêmes cas"
_VARIOUS = "erreurs diverses, dont :"


class Likeness(IntEnum):
    """What the functions of a group have in common, from the most telling."""

    NAME = 1
    REPAIR = 2
    BEHAVIOUR = 3
    NONE = 4


class Failing(NamedTuple):
    row: Row
    verdict: Verdict
    problem: Problem


class _Key(NamedTuple):
    function: str
    likeness: Likeness
    what: str = ""


@dataclass(frozen=True)
class SharedMistake:
    function: str
    likeness: Likeness
    title: str
    members: list[Failing]

    @property
    def is_shared(self) -> bool:
        return len(self.members) > 1 and self.likeness is not Likeness.NONE

    @property
    def example(self) -> Problem:
        return min((member.problem for member in self.members), key=_length)


def shared_mistakes(verdicts: Iterable[tuple[Row, Verdict]]) -> list[SharedMistake]:
    """From the commonest, then by function. What is like nothing else comes last."""
    groups: dict[_Key, list[Failing]] = defaultdict(list)
    for row, verdict in verdicts:
        if verdict.problem and verdict.attempted:
            groups[_key(verdict, verdict.problem)].append(Failing(row, verdict, verdict.problem))
    for key, members in list(groups.items()):
        if key.likeness is Likeness.BEHAVIOUR and len(members) == 1:
            groups[_Key(key.function, Likeness.NONE)] += groups.pop(key)
    shared = [
        SharedMistake(key.function, key.likeness, _title(key), members)
        for key, members in groups.items()
    ]
    shared.sort(key=lambda each: each.function)
    return sorted(shared, key=lambda each: (not each.is_shared, -len(each.members)))


def _key(verdict: Verdict, problem: Problem) -> _Key:
    if problem.mistake and (problem.is_the_packs or not verdict.patch):
        return _Key(verdict.name, Likeness.NAME, problem.mistake)
    if verdict.patch:
        slips = sorted({_SLIPS[slip.nature] for slip in verdict.slips})
        return _Key(verdict.name, Likeness.REPAIR, listed(slips))
    if verdict.behaviour:
        return _Key(verdict.name, Likeness.BEHAVIOUR, verdict.behaviour)
    return _Key(verdict.name, Likeness.NONE)


def _title(key: _Key) -> str:
    titles = {
        Likeness.REPAIR: key.what,
        Likeness.BEHAVIOUR: _SAME_BEHAVIOUR,
        Likeness.NONE: _VARIOUS,
    }
    return titles.get(key.likeness, "")


def _length(problem: Problem) -> float:
    return len(problem.counterexample.call) if problem.counterexample else float("inf")
