"""What the teacher should look at in a graded copy, and whether its mark must wait for that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.entries import Entry, Reason
from grader.classroom.grading import Graded
from grader.classroom.hand_ins import Layout
from grader.common.text import counted
from grader.model.result import Result, Status

_MAX_NAMED = 3
_MIN_SHARERS = 3
_FOR_THE_TEACHER = {
    "operation_refusee": "a tenté une opération refusée (fichier, réseau ou processus)",
    "cellule_de_texte": "est écrite dans une cellule de texte (Markdown), et compte pour 0",
    "conflit_git": "contient un conflit Git, et compte pour 0",
}


@dataclass(frozen=True)
class Concerns:
    doubts: tuple[str, ...] = ()
    withhold: bool = False  # the computed mark may leave some of the work out


def handouts(copies: Sequence[Graded]) -> set[str]:
    """The digests of the documents that most of the class has: the teacher gave them."""
    counts = Counter(digest for each in copies for digest in set((each.digests or {}).values()))
    enough = max(_MIN_SHARERS, len(copies) // 2 + 1)
    return {digest for digest, count in counts.items() if digest and count >= enough}


def concerns(graded: Graded, given: Collection[str]) -> Concerns:
    known = graded.hand_in.doubts
    if graded.failure:
        return Concerns((*known, f"Le correcteur n'a pas pu noter cette copie : {graded.failure}"))
    own = [entry for entry in graded.files if not _is_a_handout(graded, entry, given)]
    if graded.result is None:
        return Concerns((*known, *_of_nothing_to_grade(graded, own)))
    result = graded.result
    unopened = [entry for entry in own if _may_hold_more(entry, result)]
    doubts = (*known, *_named("Fichier non lu", unopened), *result.choices, *_of_verdicts(result))
    is_begun = any(verdict.attempted for verdict in result.verdicts)
    withhold = (bool(unopened) and not result.passed) or (graded.has_starter and not is_begun)
    return Concerns(doubts, withhold)


def _is_a_handout(graded: Graded, entry: Entry, given: Collection[str]) -> bool:
    """Only beside a program: alone, a file is what the pupil meant to hand in."""
    is_beside_a_program = graded.result is not None or graded.has_starter
    is_a_document = entry.reason is not Reason.UNREADABLE and "archive" not in entry.why
    return is_beside_a_program and is_a_document and (graded.digests or {}).get(entry) in given


def _may_hold_more(entry: Entry, result: Result) -> bool:
    """Programs draw pictures, so one matters only where a function is missing."""
    if entry.reason in (Reason.PICTURE, Reason.LINK):
        return not all(verdict.attempted for verdict in result.verdicts)
    return entry.reason in (Reason.DOCUMENT, Reason.UNREADABLE, Reason.MISFILED)


def _of_nothing_to_grade(graded: Graded, own: list[Entry]) -> list[str]:
    there = [entry for entry in own if not entry.is_harmless]
    if not any(entry.reason is Reason.NO_WORK for entry in own):  # so they came with no starter
        there += [entry for entry in own if entry.may_hide_work or _is_their_data(entry)]
    elif graded.hand_in.layout is Layout.MOODLE and not graded.has_starter:  # the wrong file?
        there += [entry for entry in own if entry.reason is Reason.NO_WORK]
    return _named("Aucun programme à noter", there)


def _is_their_data(entry: Entry) -> bool:
    return entry.reason is Reason.DATA and not entry.name.lower().startswith(("readme", "licen"))


def _named(lead: str, entries: list[Entry]) -> list[str]:
    if not entries:
        return []
    files = [f"{entry.path} : {entry.why}." for entry in entries[:_MAX_NAMED]]
    if len(entries) > _MAX_NAMED:
        files.append(f"Et {counted(len(entries) - _MAX_NAMED, 'autre')}.")
    return [f"{lead}. {' '.join(files)}"]


def _of_verdicts(result: Result) -> Iterator[str]:
    for verdict in result.verdicts:
        problem = verdict.problem
        if problem and verdict.status is Status.UNGRADED:
            yield f"{verdict.name} n'est pas évaluée. L'élève lit : « {problem.explanation} »"
        elif problem and problem.mistake in _FOR_THE_TEACHER:
            yield f"{verdict.name} {_FOR_THE_TEACHER[problem.mistake]}."
    if not any(verdict.attempted for verdict in result.verdicts):
        yield "La copie contient du code, mais aucune des fonctions demandées."
