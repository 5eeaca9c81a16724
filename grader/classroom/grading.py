"""Grade every hand-in through the one door, and account for each of its files."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from grader.api import Grader, Request
from grader.classroom.intake.contents import Sniffer
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.common.crashes import traceback_of
from grader.common.errors import GraderError
from grader.common.text import counted, shorten
from grader.model.exercise import Assignment
from grader.model.result import FileUse, Listing, Result, Status
from grader.pack import naming

MAX_PROGRAMS = 100
_MAX_SHOWN = 40_000  # characters of code, on a pupil's page
_LISTING_OVERHEAD = 100
_MAX_NAMED = 3
_MIN_SHARERS = 3
_FOR_THE_TEACHER = {
    "operation_refusee": "a tenté une opération refusée (fichier, réseau ou processus)",
    "cellule_de_texte": "est écrite dans une cellule de texte (Markdown), et compte pour 0",
    "conflit_git": "contient un conflit Git, et compte pour 0",
}


@dataclass(frozen=True, eq=False)
class Graded:
    hand_in: HandIn
    files: tuple[Entry, ...]  # those that were not graded have their reason
    result: Result | None = None  # None if there was nothing to grade
    has_starter: bool = False  # it holds code that was handed out, and left as it was
    listings: tuple[Listing, ...] = ()
    digests: Mapping[Entry, str] | None = None  # of the files that we could not read as programs
    digest: str = ""  # changes when the work does
    failure: str = ""  # why we could not grade it
    crashes: Sequence[str] = ()


def grade_all(
    grader: Grader, assignment: Assignment, hand_ins: Sequence[HandIn]
) -> Generator[Graded, None, None]:
    """Threads are enough: the work is done in each copy's own worker."""
    pack = grader.pack
    for item in assignment.items:
        pack.load([item.exercise, *pack.signatures[item.exercise].uses])
    grade = partial(grade_one, grader, assignment, Sniffer(pack, assignment))
    pool = ThreadPoolExecutor(min(8, (os.cpu_count() or 1) + 1))
    try:
        yield from pool.map(grade, hand_ins)
    except BaseException:
        grader.backend.interrupt()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def grade_one(grader: Grader, assignment: Assignment, sniffer: Sniffer, hand_in: HandIn) -> Graded:
    """One copy never stops the others, and our fault is never its mark."""
    crashes = []
    try:
        return _grade(grader, assignment, sniffer, hand_in)
    except GraderError as error:
        why = str(error)
    except Exception as error:
        why = f"erreur interne, {type(error).__name__}."
        crashes.append(traceback_of(error))
    files = tuple(each.aside(Reason.UNREADABLE, "la correction a échoué") for each in hand_in.files)
    return Graded(hand_in, files, failure=why, crashes=crashes)


def _grade(grader: Grader, assignment: Assignment, sniffer: Sniffer, hand_in: HandIn) -> Graded:
    entries = _bounded([sniffer.sorted_out(each) for each in hand_in.files], grader, assignment)
    programs = {entry.path: entry for entry in entries if not entry.reason}
    given = {entry.path: entry for entry in hand_in.attachments if entry.path not in programs}
    request = Request(list(programs), assignment.name, given=list(given), traces=True)
    result = grader.grade(_Files(programs | given), request)
    uses = {use.name: use for use in result.files}
    is_begun = any(verdict.attempted for verdict in result.verdicts)
    has_work = is_begun or any(_is_work(programs[path], uses[path]) for path in programs)
    files = tuple(_accounted(entry, uses, has_work) for entry in entries)
    return _graded(hand_in, files, result, has_work)


def _graded(hand_in: HandIn, files: tuple[Entry, ...], result: Result, has_work: bool) -> Graded:
    listings = [each for use in result.files for each in use.listings] if has_work else []
    digests = _of_unopened(files)
    return Graded(
        hand_in,
        files,
        result._replace(files=()) if has_work else None,
        any(use.has_starter for use in result.files),
        _shortened(listings),
        digests,
        digest_of([*(listing.code for listing in listings), *digests.values()]),
        crashes=result.crashes,
    )


def _of_unopened(files: tuple[Entry, ...]) -> dict[Entry, str]:
    return {entry: entry.digest() for entry in files if entry.reason and not entry.is_harmless}


class _Files(Mapping[str, bytes]):
    def __init__(self, entries: dict[str, Entry]) -> None:
        self._entries = entries

    def __getitem__(self, path: str) -> bytes:
        return self._entries[path].read()

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _bounded(entries: list[Entry], grader: Grader, assignment: Assignment) -> list[Entry]:
    """Past the limit, the programs whose names fit least are not read."""
    programs = [entry for entry in entries if not entry.reason]
    names = grader.pack.assignment_names
    programs.sort(key=lambda entry: naming.fit(entry.path, assignment.name, names))
    excess = set(programs[MAX_PROGRAMS:])
    why = f"la copie a plus de {MAX_PROGRAMS} programmes"
    return [entry.aside(Reason.UNREADABLE, why) if entry in excess else entry for entry in entries]


def _is_work(entry: Entry, use: FileUse) -> bool:
    """In a text that is not a program, only the assignment's functions count."""
    return bool(use.functions) or (use.other_code and entry.is_code)


def _accounted(entry: Entry, uses: dict[str, FileUse], has_work: bool) -> Entry:
    if entry.reason:
        return entry
    use = uses[entry.path]
    if use.error:
        return entry.aside(Reason.UNREADABLE, GraderError(use.error).reason)
    if has_work and use.is_used:
        return entry
    return entry.aside(Reason.OUTRANKED if use.functions else Reason.NO_WORK)


def _shortened(listings: list[Listing]) -> tuple[Listing, ...]:
    kept, room = [], _MAX_SHOWN
    for title, code in listings:
        if room > 0:
            kept.append(Listing(title, shorten(code, room)))
        room -= len(code) + _LISTING_OVERHEAD
    return tuple(kept)


def digest_of(texts: list[str]) -> str:
    data = "\0".join(sorted(texts)).encode("utf-8", "replace")
    return hashlib.sha256(data).hexdigest()[:16] if texts else ""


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
