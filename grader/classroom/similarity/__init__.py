"""Copies that share something rare. This is for the teacher's eyes, and never changes a mark.

fingerprints  each copy's statements and comments, whatever their names and order
usual         what is never rare
clues         what each pair of copies shares
evidence      the same, for the teacher to read
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from grader.classroom.intake.chronology import undated
from grader.classroom.people.names import (
    MAX_TEAM,
    class_name,
    looks_like_a_group,
    without_copy_number,
    words,
)
from grader.classroom.rows import Row
from grader.classroom.similarity.clues import Pair, Prints, Rarity
from grader.classroom.similarity.evidence import in_words, lines_of
from grader.classroom.similarity.fingerprints import comments_in, reachable, routines_in
from grader.classroom.similarity.usual import usual_in
from grader.common.text import listed
from grader.model.exercise import Assignment, Form
from grader.pack.compiled import Pack

_MAX_SIDES = 6


class Side(NamedTuple):
    title: str
    lines: list[tuple[str, bool]]  # with whether each is among the clues


@dataclass(frozen=True)
class CloseCopies:
    names: list[str]
    evidence: list[str]
    sides: list[Side]


def close_copies(pack: Pack, assignment: Assignment, rows: Sequence[Row]) -> list[CloseCopies]:
    """The closest first."""
    by_copy: dict[object, list[Row]] = {}
    for row in rows:
        if any(attempt.graded.result for attempt in row.attempts.every):
            by_copy.setdefault(row.match, []).append(row)
    if len(by_copy) < 2:
        return []
    is_a_program = pack.signatures[assignment.items[0].exercise].form is Form.PROGRAM
    authors = {_prints(own[0], is_a_program): own for own in by_copy.values()}
    rarity = Rarity(list(authors), usual_in(pack, assignment))
    teams = _teams(rows)
    pairs = {
        (one, other): shared
        for (one, other), shared in rarity.close_pairs().items()
        if not _work_together(authors[one], authors[other], (one, other), teams)
    }
    ranks = {copy: rank for rank, copy in enumerate(authors)}
    ordered = sorted(pairs, key=lambda x: (-round(pairs[x].weight, 6), ranks[x[0]], ranks[x[1]]))
    found = []
    for circle in _circles(ordered):
        copies = sorted(circle, key=ranks.__getitem__)
        own = {pair: pairs[pair] for pair in combinations(copies, 2)}
        names = [row.name for copy in copies for row in authors[copy]]
        sides = [
            Side(listed(row.name for row in authors[copy]), lines_of(copy, own, rarity))
            for copy in copies[:_MAX_SIDES]
        ]
        found.append(CloseCopies(names, list(in_words(own, rarity)), sides))
    return found


def _prints(row: Row, is_a_program: bool) -> Prints:
    graded = next(copy for copy in row.attempts.copies if copy.result)
    assert graded.result
    texts = [listing.code for listing in graded.listings]
    verdicts = [each for each in graded.result.verdicts if each.attempted]
    routines = routines_in(texts)
    if not is_a_program:
        headers = " ".join(each.definition.code for each in verdicts if each.definition)
        routines = reachable(routines, re.findall(r"\w+", headers))
    mistakes = {
        (each.name, each.behaviour)
        for each in verdicts
        if each.behaviour and each.problem and not each.problem.is_the_packs
    }
    return Prints(texts, routines, list(comments_in(texts)), mistakes)


def _teams(rows: Sequence[Row]) -> set[str]:
    """Those of the roster's groups whose members may well hand in the same work."""
    sizes = Counter(row.pupil.team for row in rows if row.pupil and row.pupil.team)
    small = [name for name, size in sizes.items() if size <= MAX_TEAM]
    return {name for name in small if looks_like_a_group(name) or not class_name(name)}


def _work_together(first: list[Row], second: list[Row], pair: Pair, teams: set[str]) -> bool:
    """In one team, or with both names on both copies. Or they may be one pupil's two versions."""
    one, other = first[0], second[0]
    if one.pupil and other.pupil and one.pupil.team == other.pupil.team in teams:
        return True
    mine, theirs = (set(words(undated(without_copy_number(x.plain_name)))) for x in (one, other))
    said = [{word for comment in copy.comments for word in comment.words} for copy in pair]
    are_both_named = all(mine | theirs <= own for own in said)
    is_one_name = mine == theirs and not (one.pupil and other.pupil) and one.group == other.group
    return are_both_named or (is_one_name and not one.identifier)


def _circles(pairs: list[Pair]) -> list[list[Prints]]:
    """Groups in which every two copies are close: a chain would name pupils who share nothing."""
    close = set(map(frozenset, pairs))
    circles: list[list[Prints]] = []
    homes: dict[Prints, list[list[Prints]]] = defaultdict(list)
    for one, other in pairs:
        if any(other in circle for circle in homes[one]):
            continue
        openings = [(circle, other) for circle in homes[one]] + [(x, one) for x in homes[other]]
        for circle, newcomer in openings:
            if all(frozenset((member, newcomer)) in close for member in circle):
                circle.append(newcomer)
                homes[newcomer].append(circle)
                break
        else:
            circles.append([one, other])
            homes[one].append(circles[-1])
            homes[other].append(circles[-1])
    return circles
