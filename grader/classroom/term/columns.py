"""A class's assignments: one column each, in order, with its coefficient and its skills."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.classroom.history import Provenance
from grader.classroom.intake.chronology import when
from grader.classroom.rows import State
from grader.classroom.term.classes import SchoolClass, are_one_class
from grader.classroom.term.records import Results
from grader.classroom.term.settings import Weight
from grader.common.errors import GraderError
from grader.common.text import fold, listed, number
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    title: str
    scale: float
    coefficient: float
    skills: Mapping[str, Sequence[str]]  # by exercise
    results: list[Results]


@dataclass(frozen=True)
class Course:
    """The pack at hand, which knows what older results have not recorded."""

    pack: Pack
    origin: Provenance

    def assignment_of(self, results: Results) -> Assignment | None:
        found = self.pack.assignments.get(results.assignment)
        is_from_here = results.pack.place in ("", self.origin.place)
        if found and is_from_here and results.exercises <= {x.exercise for x in found.items}:
            return found
        return None


def columns_of(group: SchoolClass, course: Course, weights: list[Weight]) -> list[Column]:
    """Without those that the class was only listed for: another was graded with its roster."""
    piles: list[list[Results]] = []
    for results in sorted(
        {x.results for x in group.lines}, key=lambda x: (not x.exercises, x.place)
    ):
        pile = next((each for each in piles if _are_one_assignment(each[0], results)), None)
        if pile is None:
            piles.append([results])
        else:
            pile.append(results)
    done = {x.results for x in group.lines if x.state is not State.MISSING or x.code}
    piles = [pile for pile in piles if done.intersection(pile)]
    counts = Counter(pile[0].assignment for pile in piles)
    columns = [_column(pile, course, counts[pile[0].assignment] > 1) for pile in piles]
    own = [each for each in weights if not each.group or are_one_class(each.group, group.name)]
    return [_weighed(column, own) for column in _in_order(columns, course, weights)]


def _are_one_assignment(first: Results, other: Results) -> bool:
    """The first release records no exercise where nobody has handed in."""
    return first.assignment == other.assignment and other.exercises in (
        first.exercises,
        frozenset(),
    )


def _column(pile: list[Results], course: Course, has_a_namesake: bool) -> Column:
    first = pile[0]
    name = f"{first.assignment} ({first.place})" if has_a_namesake else first.assignment
    known = course.assignment_of(first)
    if known is None:
        return Column(name, first.title or name, first.scale, first.coefficient, first.skills, pile)
    skills = {x.exercise: course.pack.signatures[x.exercise].skills for x in known.items}
    return Column(name, known.title, first.scale, known.terms.coefficient, skills, pile)


def _in_order(columns: list[Column], course: Course, weights: list[Weight]) -> list[Column]:
    """By their folders' dates, or as in the pack. Those that the teacher lists swap places."""
    dates = {column: when(column.results[0].place).date for column in columns}
    in_the_pack = {name: rank for rank, name in enumerate(course.pack.assignments)}

    def order(column: Column) -> tuple[object, ...]:
        return (
            dates[column] if all(dates.values()) else (),
            in_the_pack.get(column.results[0].assignment, len(in_the_pack)),
            re.sub(r"\d+", lambda digits: digits[0].zfill(9), fold(column.name)),
        )

    usual = sorted(columns, key=order)
    typed = dict.fromkeys(x for weight in weights for x in usual if is_about(weight, x))
    in_their_order = iter(typed)
    return [next(in_their_order) if column in typed else column for column in usual]


def is_about(weight: Weight, column: Column) -> bool:
    return fold(weight.assignment) in map(
        fold, (column.name, column.title, column.results[0].assignment)
    )


def _weighed(column: Column, weights: list[Weight]) -> Column:
    """A line for one class prevails over a line for all."""
    typed = [each for each in weights if is_about(each, column) and each.coefficient is not None]
    decisive = [each for each in typed if each.group] or typed
    for other in decisive[1:]:
        if other.coefficient != decisive[0].coefficient:
            raise GraderError(
                f"{other.place} : {column.name} a déjà un autre coefficient ({decisive[0].place}). "
                "Rien n'a été modifié."
            )
    return replace(column, coefficient=decisive[0].coefficient or 0) if decisive else column


def remarks_on(group: SchoolClass, columns: list[Column]) -> Iterator[str]:
    for column in columns:
        places = listed(each.place for each in column.results)
        if len({each.scale for each in column.results}) > 1:
            yield (
                f"{column.name} n'a pas le même barème dans {places} : pour {group.name}, "
                f"ses notes sont ramenées sur {number(column.scale)}."
            )
        if len({each.pack.place for each in column.results} - {""}) > 1:
            yield f"{column.name} a les mêmes exercices dans {places}, mais pas le même pack."
        if column.name != column.results[0].assignment:
            yield (
                f"{column.name} a sa propre colonne : un autre devoir de {group.name} porte ce "
                "nom, avec d'autres exercices."
            )
