"""A class's run, from its download to its files of results.

`exports` is slow to load, so that is done while other processes grade the copies.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api import Grader
from grader.classroom import snapshots
from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.facts import Fact
from grader.classroom.adjustments.form import Form, reviewed
from grader.classroom.adjustments.reading import Adjustments, read_adjustments
from grader.classroom.adjustments.saved import FACTS, dumped, saved_in
from grader.classroom.gradebook import Gradebook, rows_of
from grader.classroom.grading import Graded, being_graded
from grader.classroom.history import ClassRun, History, difference, read_history
from grader.classroom.intake.contents import Sniffer
from grader.classroom.intake.files import Entry, list_source
from grader.classroom.intake.hand_ins import Course, Download
from grader.classroom.intake.matching import Matching, match
from grader.classroom.intake.scorm import lone_report
from grader.classroom.intake.sources import recognise
from grader.classroom.people.lookup import RosterLookup
from grader.classroom.people.roster import Roster, read_roster
from grader.classroom.plausibility import (
    refuse_another_activity,
    refuse_another_assignment,
    refuse_another_list,
)
from grader.classroom.results import Provenance
from grader.classroom.similarity import close_copies
from grader.classroom.similarity.usual import Usual, idioms_of, usual_in
from grader.common.errors import GraderError
from grader.common.files import read_bytes, write_whole
from grader.common.text import some_of
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.pack.naming import stem
from grader.storage.outputs import alone_in

if TYPE_CHECKING:
    from grader.classroom.exports import Publication

Progress = Callable[[Iterable[Graded], int], Iterable[Graded]]


@dataclass(frozen=True)
class ClassJob:
    """What the teacher asks for: which copies, on which assignment, and where to write."""

    assignment: Assignment
    source: Path
    folder: Path
    roster: Path | None
    pack: Provenance
    is_forced: bool = False  # the teacher says that the assignment and the list are the right ones
    facts: Collection[Fact] = ()  # what they have typed in their page, if the pack is a desk


class OtherWorkError(GraderError):
    """The folder holds the results of another class, pack or assignment."""

    def __init__(self, folder: Path, work: str, has_adjustments: bool) -> None:
        advice = (
            " S'il s'agit du même travail, copiez-y vos ajustements." if has_adjustments else ""
        )
        super().__init__(
            f"{folder} contient les résultats {work}. Rien n'a été modifié.\n"
            f"Choisissez un autre dossier avec --sortie.{advice}"
        )


def grade_class(grader: Grader, job: ClassJob, progress: Progress) -> Publication:
    """Take every step of a run. The teacher's page takes the same steps, one by one."""
    matching = sort_out(grader.pack, job)
    # What is done meanwhile has its own thread, as a library's import may swallow a Ctrl-C.
    with (
        ThreadPoolExecutor(1) as meanwhile,
        being_graded(grader, job.assignment, matching.hand_ins) as coming,
    ):
        meanwhile.submit(_load_the_exports)
        usual = meanwhile.submit(usual_in, grader.pack, job.assignment)
        copies = list(progress(coming, len(matching.hand_ins)))
    book = gradebook(grader.pack, job, matching, copies, usual.result())
    with alone_in(job.folder):
        return write(book, job, matching.roster)


def _load_the_exports() -> None:
    from grader.classroom.exports import load_templates

    load_templates()


def sort_out(pack: Pack, job: ClassJob) -> Matching:
    """Find the copies and their owners, and refuse those that seem to be for another job."""
    entries = lone_report(job.source) or list_source(job.source)
    _refuse_results_among_the_copies(job, entries)
    given = read_roster(str(job.roster), read_bytes(job.roster)) if job.roster else None
    sniffer = Sniffer(pack, job.assignment)
    course = Course(pack, sniffer, RosterLookup(given.pupils if given else []))
    download = recognise(entries, stem(job.source.resolve().name), course)
    scores = _roster_in(download)
    roster = given or scores
    pupils = roster.pupils if roster else []
    logins = RosterLookup(scores.pupils if scores else [])
    matching = match(download, Course(pack, sniffer, RosterLookup(pupils)), logins)
    if not matching.matches:
        raise _no_copy_error(job.source, matching)
    if not job.is_forced:
        refuse_another_activity(download, course)
        refuse_another_assignment(matching.matches, course)
    if job.roster and not job.is_forced:
        refuse_another_list(matching.matches, course, job.roster)
    return replace(matching, roster=roster)


def gradebook(
    pack: Pack, job: ClassJob, matching: Matching, copies: list[Graded], usual: Usual | None = None
) -> Gradebook:
    """Return the rows of the graded copies, before any adjustment."""
    assignment = job.assignment
    rows = rows_of(matching, copies, assignment.terms)
    return Gradebook(
        assignment,
        pack.scale_of(assignment),
        pack.index.rounding,
        rows,
        matching.strays,
        [*matching.warnings, *idioms_of(pack).warnings],
        {item.exercise: pack.signatures[item.exercise].skills for item in assignment.items},
        close_copies(pack, assignment, rows, usual),
        pack.version_of(assignment),
    )


def write(book: Gradebook, job: ClassJob, roster: Roster | None) -> Publication:
    """Apply the folder's adjustments, and write every file. If it has none, offer blank ones."""
    from grader.classroom.exports import publish

    adjustments = read_adjustments(job.folder, job.assignment)
    has_adjustments = not all(line.is_blank for line in adjustments.lines)
    history = read_history(job.folder, has_adjustments)
    source = Provenance.of(job.source)
    other = difference(history, book, job.pack, source)
    if other:
        raise OtherWorkError(job.folder, other, has_adjustments)
    snapshot = snapshots.dumped(snapshots.Snapshot(book, roster))
    saved = saved_in(job.folder)
    # What was typed with these results is in their table, where it may have been changed since.
    facts = {*job.facts, *(fact for fact in saved.facts if not fact.is_typed)}
    if facts:
        book, applied = _adjusted_with_facts(book, facts, adjustments, history)
        kept = saved._replace(facts={*saved.facts, *applied})
        write_whole(job.folder / FACTS, dumped(kept))  # for the page, if it is given this folder
    else:
        book = adjusted(book, adjustments, history)
    run = ClassRun(book, roster, history, job.pack, source, snapshot)
    return publish(run, job.folder, adjustments.file)


def _adjusted_with_facts(
    book: Gradebook, facts: Collection[Fact], adjustments: Adjustments, history: History
) -> tuple[Gradebook, list[Fact]]:
    """Apply facts beside the folder's lines, which must agree. Also return those of this class."""
    form = Form(book, "votre bureau")
    by_pupil = form.by_pupil(facts)
    warnings = list(adjustments.warnings)
    if unsure := [who.name for who, found in by_pupil.items() if found.offers]:
        warnings.append(
            f"Votre bureau a des saisies qui sont peut-être pour {some_of(unsure)}. Elles ne sont "
            "pas appliquées : corrigez ces copies dans votre page, qui vous le demandera."
        )
    both = Adjustments([*form.settled_lines(by_pupil), *adjustments.lines], None, warnings)
    own = [fact for found in by_pupil.values() for fact in found.own]
    return reviewed(adjusted(book, both, history), by_pupil), own


def _refuse_results_among_the_copies(job: ClassJob, entries: list[Entry]) -> None:
    folder, source = job.folder.resolve(), job.source.resolve()
    if not folder.is_relative_to(source):
        return
    first = folder.relative_to(source).parts[:1]
    if any(entry.parts[: len(first)] == first and not entry.is_harmless for entry in entries):
        raise GraderError(
            f"{folder} : les résultats ne peuvent pas être écrits parmi les copies. "
            "Changez --sortie."
        )


def _roster_in(download: Download) -> Roster | None:
    """Return as one roster the lists of scores that Classroom 50 puts in a download."""
    rosters = [read_roster(entry.origin, entry.read()) for entry in download.lists]
    pupils = {pupil.login or pupil: pupil for roster in rosters for pupil in roster.pupils}
    return Roster(list(pupils.values()), None) if rosters else None


def _no_copy_error(source: Path, matching: Matching) -> GraderError:
    strays = [f"{entry.origin} : {entry.why}" for entry in matching.strays[:10]]
    details = "".join(f"\n  {line}" for line in [*matching.warnings, *strays])
    return GraderError(f"{source} : aucune copie (fichier .py ou .ipynb) ne s'y trouve.{details}")
