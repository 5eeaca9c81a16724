"""Copies that share something rare. This is for the teacher's eyes, and never changes a mark.

`close_copies`, below, leads the way and words the evidence. It rests on:

fingerprints  each copy's statements and comments, whatever their names and order
usual         what is never rare
clues         what each pair of copies shares
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
from grader.classroom.similarity.clues import ClueFinder, Pair, SharedClues
from grader.classroom.similarity.fingerprints import (
    Comment,
    Fingerprint,
    comments_in,
    reachable,
    routines_in,
)
from grader.classroom.similarity.usual import Usual, usual_in
from grader.common.text import listed, shorten
from grader.model.exercise import Assignment, Form
from grader.pack.compiled import Pack

# How much is shown of a group of close copies.
_MAX_EXCERPTS, _MAX_LINES, _MAX_COMMENTS = 6, 80, 3
_MAX_LINE_WIDTH, _MAX_COMMENT_WIDTH = 200, 120


class Excerpt(NamedTuple):
    """The lines of a copy that the teacher sees beside those of the others."""

    title: str
    lines: list[tuple[str, bool]]  # with whether each is among the clues


@dataclass(frozen=True)
class CloseCopies:
    """A group of copies, of which every two are close."""

    names: list[str]
    evidence: list[str]
    excerpts: list[Excerpt]


def close_copies(
    pack: Pack, assignment: Assignment, rows: Sequence[Row], usual: Usual | None = None
) -> list[CloseCopies]:
    """Return the groups of close copies in a class, from the closest."""
    by_copy: dict[object, list[Row]] = {}
    for row in rows:
        if any(attempt.graded.result for attempt in row.attempts.every):
            by_copy.setdefault(row.match, []).append(row)
    if len(by_copy) < 2:
        return []
    is_a_program = pack.signatures[assignment.items[0].exercise].form is Form.PROGRAM
    given = pack.subject(assignment.subject).lines if assignment.subject else set()
    authors = {_fingerprint(own[0], is_a_program, given): own for own in by_copy.values()}
    finder = ClueFinder(list(authors), usual or usual_in(pack, assignment))
    teams = _teams(rows)
    pairs = {
        (one, other): shared
        for (one, other), shared in finder.close_pairs().items()
        if not _may_share_work(authors[one][0], authors[other][0], (one, other), teams)
    }
    ranks = {copy: rank for rank, copy in enumerate(authors)}
    ordered = sorted(pairs, key=lambda x: (-round(pairs[x].weight, 6), ranks[x[0]], ranks[x[1]]))
    found = []
    for group in _groups(ordered):
        copies = sorted(group, key=ranks.__getitem__)
        own = {pair: pairs[pair] for pair in combinations(copies, 2)}
        names = [row.name for copy in copies for row in authors[copy]]
        excerpts = [
            Excerpt(listed(row.name for row in authors[copy]), _lines_shown(copy, own, finder))
            for copy in copies[:_MAX_EXCERPTS]
        ]
        found.append(CloseCopies(names, list(_evidence(own, finder)), excerpts))
    return found


def _fingerprint(row: Row, is_a_program: bool, given: set[str]) -> Fingerprint:
    """Return the fingerprint of what was graded: the functions asked for, and their helpers.

    The lines that were `given` in a subject are no part of it.
    """
    graded = next(copy for copy in row.attempts.copies if copy.result)
    assert graded.result
    texts = [listing.code for listing in graded.listings]
    verdicts = [each for each in graded.result.verdicts if each.attempted]
    routines = routines_in(texts)
    if not is_a_program:
        headers = " ".join(f"{x.name} {x.definition.code}" for x in verdicts if x.definition)
        routines = reachable(routines, re.findall(r"\w+", headers))
    lines = [text.split("\n") for text in texts]
    routines = [each.without(given, lines[each.text]) for each in routines]
    mistakes = {
        (each.name, each.behaviour)
        for each in verdicts
        if each.behaviour and each.problem and not each.problem.is_the_packs
    }
    return Fingerprint(texts, routines, list(comments_in(texts)), mistakes)


def _teams(rows: Sequence[Row]) -> set[str]:
    """Return the roster's groups whose members may well hand in the same work."""
    sizes = Counter(row.pupil.team for row in rows if row.pupil and row.pupil.team)
    small = [name for name, size in sizes.items() if size <= MAX_TEAM]
    return {name for name in small if looks_like_a_group(name) or not class_name(name)}


def _may_share_work(one: Row, other: Row, pair: Pair, teams: set[str]) -> bool:
    """Tell whether two copies are one team's, both bear both names, or may be one pupil's."""
    if one.pupil and other.pupil and one.pupil.team == other.pupil.team in teams:
        return True
    mine, theirs = (set(words(undated(without_copy_number(x.plain_name)))) for x in (one, other))
    commented = [{word for comment in copy.comments for word in comment.words} for copy in pair]
    are_both_named = all(mine | theirs <= own for own in commented)
    is_one_name = mine == theirs and not (one.pupil and other.pupil) and one.group == other.group
    return are_both_named or (is_one_name and not one.identifier)


def _groups(pairs: list[Pair]) -> list[list[Fingerprint]]:
    """Gather pairs into groups in which every two copies are close.

    A mere chain of pairs would name together pupils who share nothing.
    """
    close = set(map(frozenset, pairs))
    groups: list[list[Fingerprint]] = []
    groups_of: dict[Fingerprint, list[list[Fingerprint]]] = defaultdict(list)
    for one, other in pairs:
        if any(other in group for group in groups_of[one]):
            continue
        candidates = [(x, other) for x in groups_of[one]] + [(x, one) for x in groups_of[other]]
        for group, newcomer in candidates:
            if all(frozenset((member, newcomer)) in close for member in group):
                group.append(newcomer)
                groups_of[newcomer].append(group)
                break
        else:
            groups.append([one, other])
            groups_of[one].append(groups[-1])
            groups_of[other].append(groups[-1])
    return groups


def _evidence(pairs: dict[Pair, SharedClues], finder: ClueFinder) -> Iterator[str]:
    """Yield a sentence for each clue of a group. It says so if only some of the copies share it."""
    by_subject: dict[object, list[str]] = defaultdict(list)
    for pair, shared in pairs.items():
        for subject, sentence in _sentences(pair, shared, finder):
            by_subject[subject].append(sentence)
    for sentences in by_subject.values():
        ending = "." if len(sentences) >= len(pairs) else ", pour certaines."
        yield max(sentences, key=len) + ending


def _sentences(pair: Pair, shared: SharedClues, finder: ClueFinder) -> Iterator[tuple[object, str]]:
    """Yield the subject of each clue of a pair, and its sentence."""
    one, other = pair
    if shared.is_whole:
        sentence = "Toutes leurs fonctions ont les mêmes instructions, aux noms et à l'ordre près"
        yield sentence, sentence
    for first, second in sorted(shared.routines):
        mine, theirs = one.routines[first], other.routines[second]
        same = "les mêmes" if mine.shape == theirs.shape else "presque les mêmes"
        sentence = (
            f"{mine.name or 'Le programme'} : {same} instructions, aux noms et à l'ordre près, "
            "et une construction rare dans la classe"
        )
        yield mine.name, sentence
    comments = {finder.rare_words(each): each for each in _shared_comments(one, shared, finder)}
    for rare, comment in list(comments.items())[:_MAX_COMMENTS]:
        quoted = shorten(comment.written, _MAX_COMMENT_WIDTH)
        yield rare, f"Le même commentaire, ou le même message : « {quoted} »"
    for name in sorted(shared.mistakes):
        sentence = (
            f"{name} : la même erreur rare, avec les mêmes réponses fausses sur les mêmes cas"
        )
        yield sentence, sentence


def _shared_comments(copy: Fingerprint, shared: SharedClues, finder: ClueFinder) -> list[Comment]:
    return [each for each in copy.comments if finder.rare_words(each) in shared.comments]


def _lines_shown(
    copy: Fingerprint, pairs: dict[Pair, SharedClues], finder: ClueFinder
) -> list[tuple[str, bool]]:
    """Return the lines of the copy's routines that hold a clue, and whether each line is one."""
    marked: set[tuple[int, int]] = set()
    names: set[str] = set()
    for pair, shared in pairs.items():
        if copy in pair:
            marked.update(_clue_lines(pair.index(copy), pair, shared, finder))
            names.update(
                x.name for x in copy.routines if shared.is_whole or x.name in shared.mistakes
            )
    shown = set(marked)
    for routine in copy.routines:
        lines = {(routine.text, line) for line in routine.lines}
        if routine.name in names or lines & marked:
            shown |= lines
    texts = [text.split("\n") for text in copy.texts]
    places = [(text, line) for text, line in sorted(shown) if line <= len(texts[text])]
    return [
        (shorten(texts[text][line - 1], _MAX_LINE_WIDTH), (text, line) in marked)
        for text, line in places[:_MAX_LINES]
    ]


def _clue_lines(
    side: int, pair: Pair, shared: SharedClues, finder: ClueFinder
) -> Iterator[tuple[int, int]]:
    """Yield the rank of the text and the line of each clue, in the copy `pair[side]`."""
    for ranks in shared.routines:
        own, other = pair[side].routines[ranks[side]], pair[1 - side].routines[ranks[1 - side]]
        shapes = set(other.shape)
        for statement in own.statements:
            if statement.shape in shapes and finder.rare_traits(statement.traits):
                yield from ((own.text, line) for line in statement.lines)
    yield from ((each.text, each.line) for each in _shared_comments(pair[side], shared, finder))
