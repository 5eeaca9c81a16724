"""Grade every hand-in of a class, and say what became of each of its files."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from grader.api import Grader, Request
from grader.classroom import records
from grader.classroom.cores import on_every_core
from grader.classroom.intake.contents import Sniffer, text_in, worth_searching
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.kept import KeptCopies
from grader.common.errors import GraderError, traceback_of
from grader.common.text import shorten
from grader.model.efforts import Effort, efforts_in
from grader.model.exercise import Assignment
from grader.model.result import FileUse, Listing, Result
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.pack.naming import Fit
from grader.submission.reading import readable_text

_MAX_PROGRAMS = 100
_MAX_TEXTS, _MAX_TEXT = 3, 4000
_MAX_SHOWN = 40_000  # characters of code, on a pupil's page
_LISTING_OVERHEAD = 100  # what a listing's title and frame take of those characters


@dataclass(frozen=True, eq=False)
class Graded:
    """One hand-in, with its result."""

    hand_in: HandIn
    files: tuple[Entry, ...]  # those that were not graded have their reason
    result: Result | None = None  # None if there was nothing to grade
    has_starter: bool = False  # it holds code that was handed out, and left as it was
    listings: tuple[Listing, ...] = ()
    digests: Mapping[Entry, str] = field(default_factory=dict)  # of the files that we cannot read
    digest: str = ""  # changes when the work does
    failure: str = ""  # why we could not grade it
    crashes: Sequence[str] = ()
    efforts: Mapping[str, Effort] = field(default_factory=dict)  # as it tells them, by function


@contextmanager
def being_graded(
    grader: Grader, assignment: Assignment, hand_ins: Sequence[HandIn]
) -> Iterator[Iterator[Graded]]:
    """Start grading, and yield the graded hand-ins to wait for, in order. Leaving stops it."""
    pack = grader.pack
    grading = ClassGrading(pack, assignment, grader.backend.guards)
    kept = {hand_in: grading.recall(hand_in) for hand_in in hand_ins}
    new = [hand_in for hand_in in hand_ins if not kept[hand_in]]
    for item in assignment.items if new else ():
        pack.load([item.exercise, *pack.signatures[item.exercise].uses])
    with on_every_core(partial(grading.grade, grader), new, grader.backend) as texts:
        yield (kept[each] or graded_in(next(texts), each) for each in hand_ins)


class ClassGrading:
    """The grading of one assignment, on a back end that has these `guards`."""

    def __init__(self, pack: Pack, assignment: Assignment, guards: Sequence[str]) -> None:
        self._sniffer = Sniffer(pack, assignment)
        self._kept = KeptCopies(pack, assignment, guards)

    def recall(self, hand_in: HandIn) -> Graded | None:
        """Return the hand-in as an earlier run has graded it, if nothing has changed since."""
        try:
            return graded_in(self._kept.text_of(hand_in), hand_in)
        except records.DAMAGE:
            return None

    def grade(self, grader: Grader, hand_in: HandIn) -> bytes:
        """Grade a hand-in, and return the text that `graded_in` reads.

        A failure of ours never stops the others, and never becomes a mark.
        """
        place = self._kept.place_of(hand_in)
        try:
            graded, is_repeatable = _grade(grader, self._sniffer, hand_in)
        except Exception as error:
            graded, is_repeatable = _failed(hand_in, error), False
        text = records.dumped(graded, [hand_in, *hand_in.files])
        if is_repeatable and place == self._kept.place_of(hand_in):  # a file may be saved meanwhile
            self._kept.keep(place, text)
        return text


def graded_in(text: bytes, hand_in: HandIn) -> Graded:
    graded: Graded = records.loaded(text, [hand_in, *hand_in.files])
    return graded


def _failed(hand_in: HandIn, error: Exception) -> Graded:
    files = tuple(each.aside(Reason.UNREADABLE, "la correction a échoué") for each in hand_in.files)
    if isinstance(error, GraderError):
        return Graded(hand_in, files, failure=str(error))
    why = f"erreur interne, {type(error).__name__}."
    return Graded(hand_in, files, failure=why, crashes=[traceback_of(error)])


def digest_of(texts: list[str]) -> str:
    """Return a digest of these texts, whatever their order. It is empty if there are none."""
    data = "\0".join(sorted(texts)).encode("utf-8", "replace")
    return hashlib.sha256(data).hexdigest()[:16] if texts else ""


def _grade(grader: Grader, sniffer: Sniffer, hand_in: HandIn) -> tuple[Graded, bool]:
    """Grade a hand-in, and tell whether doing so again would give the same."""
    entries = [sniffer.sorted_out(entry) for entry in hand_in.files]
    entries = _within_the_limit(entries, grader, sniffer.assignment)
    programs = {entry.path: entry for entry in entries if not entry.reason}
    given = {entry.path: entry for entry in hand_in.attachments if entry.path not in programs}
    request = Request(list(programs), sniffer.assignment.name, given=list(given), traces=True)
    result = grader.grade(_LazyFiles(programs | given), request)
    result = _with_written_answers(result, entries)
    uses = {use.name: use for use in result.files}
    is_begun = any(verdict.attempted for verdict in result.verdicts)
    has_work = is_begun or any(_is_work(programs[path], uses[path]) for path in programs)
    files = tuple(_with_its_reason(entry, uses, has_work) for entry in entries)
    listings = [each for use in result.files for each in use.listings] if has_work else []
    digests = {entry: entry.digest() for entry in files if entry.reason and not entry.is_harmless}
    graded = Graded(
        hand_in,
        files,
        result._replace(files=()) if has_work else None,
        has_starter=any(use.has_starter for use in result.files),
        listings=_shortened(listings),
        digests=digests,
        digest=digest_of([*(listing.code for listing in listings), *digests.values()]),
        crashes=result.crashes,
        efforts=_efforts(programs.values(), grader, sniffer.assignment),
    )
    return graded, not (result.crashes or result.was_cut_short)


def _efforts(
    programs: Iterable[Entry], grader: Grader, assignment: Assignment
) -> dict[str, Effort]:
    """Return the tries and the hints that a copy owns to. Another assignment's file has its own."""
    names = grader.pack.assignment_names
    own = [x for x in programs if naming.fit(x.path, assignment.name, names) is not Fit.ANOTHER]
    found = efforts_in("\n".join(map(text_in, worth_searching(own))))
    return {item.name: found[item.name] for item in assignment.items if item.name in found}


def _with_written_answers(result: Result, entries: list[Entry]) -> Result:
    """Show a pupil's texts, such as `reponses.txt`, beside each question that is marked by hand."""
    if not any(verdict.by_hand for verdict in result.verdicts):
        return result
    own = [x for x in entries if x.reason in (Reason.TEXT, Reason.LINK, Reason.DATA)]
    own = [x for x in own if x.name.lower().endswith((".txt", ".md")) and x.name != "README.md"]
    texts = [(x.path, readable_text(x.name, x.read())) for x in own[:_MAX_TEXTS]]
    added = "".join(f"\n\n{path} :\n{shorten(text, _MAX_TEXT)}" for path, text in texts if text)
    verdicts = [
        each._replace(answer=(each.answer + added).strip(), attempted=True)
        if each.by_hand and added
        else each
        for each in result.verdicts
    ]
    return result._replace(verdicts=verdicts)


class _LazyFiles(Mapping[str, bytes]):
    """The contents of a hand-in's files, each of which is read only when it is asked for."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        self._entries = entries

    def __getitem__(self, path: str) -> bytes:
        return self._entries[path].read()

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _within_the_limit(entries: list[Entry], grader: Grader, assignment: Assignment) -> list[Entry]:
    """Set aside the programs that are too many: those whose names fit the assignment least."""
    programs = [entry for entry in entries if not entry.reason]
    names = grader.pack.assignment_names
    programs.sort(key=lambda entry: naming.fit(entry.path, assignment.name, names))
    excess = set(programs[_MAX_PROGRAMS:])
    why = f"la copie a plus de {_MAX_PROGRAMS} programmes"
    return [entry.aside(Reason.UNREADABLE, why) if entry in excess else entry for entry in entries]


def _is_work(entry: Entry, use: FileUse) -> bool:
    """Tell whether a file holds work. In a mere text, only the assignment's functions are work."""
    return bool(use.functions) or (use.other_code and entry.is_code)


def _with_its_reason(entry: Entry, uses: dict[str, FileUse], has_work: bool) -> Entry:
    """Return the file with the reason why it was not graded, unless the mark rests on it."""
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
