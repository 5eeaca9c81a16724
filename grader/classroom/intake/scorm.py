"""Recognise the export of Moodle's « Rapport d'interactions », which holds a whole class's code.

It has a row for each attempt of each pupil. Each version of the work becomes a folder of the
pupil's hand-in, such as `tentative 2`, by whose name `chronology` orders them.
"""

from __future__ import annotations

import html
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.classroom.intake.files import Entry, Reason, entry_at
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.classroom.intake.interactions import MARKER, SentWork, works_in
from grader.classroom.people.names import words
from grader.classroom.tables import Line, Table, read_tables
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.model.exercise import Assignment

TABLE_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_HEADINGS = {
    **dict.fromkeys(["nom", "nomcomplet", "name", "fullname"], "name"),
    **dict.fromkeys(["tentative", "attempt"], "attempt"),
    **dict.fromkeys(["resultat", "score"], "score"),
}
_HOW_TO_EXPORT = (
    "Dans l'activité SCORM, ouvrez « Rapports », choisissez « Rapport d'interactions », laissez "
    "« Résumé des réponses » coché, et téléchargez-le en format texte ou Excel."
)
_NO_CODE = "la plateforme a une note, mais pas de code. L'élève doit rouvrir l'activité"


@dataclass(frozen=True)
class _Attempt:
    """One row of the report."""

    name: str
    details: tuple[str, ...]  # what the site shows to tell pupils apart, such as their address
    number: int  # 0 if the pupil has not opened the activity
    has_a_mark: bool
    works: Sequence[SentWork]


def lone_report(source: Path) -> list[Entry]:
    """Return the source as its own only file, if it is a table. That must be a report."""
    if not (source.is_file() and source.name.lower().endswith(TABLE_SUFFIXES)):
        return []
    entry = entry_at((source.name,), partial(read_bytes, source))
    if report_in(entry) is None:
        raise GraderError(
            f"{source} : il faut un dossier ou une archive ZIP, avec les copies de la classe, ou "
            f"bien un rapport de Moodle. {_HOW_TO_EXPORT}"
        )
    return [entry]


def report_in(entry: Entry) -> Table | None:
    """Return the table of a file, if it is any report on a SCORM activity."""
    if entry.reason or not entry.name.lower().endswith(TABLE_SUFFIXES):
        return None
    data = b""
    try:
        data = entry.read()
        table = read_tables(entry.origin, data, _HEADINGS, {"attempt"})[0]
    except GraderError:
        if MARKER.encode() in data:
            raise
        return None
    return table if all(map(table.has, ("name", "attempt", "score"))) else None


def take_reports(folder: Folder, course: Course) -> Taken:
    """Take the reports that lie beside the copies. One inside a copy is its pupil's own file."""
    reports = {entry: report_in(entry) for entry in folder.files} if folder.is_top else {}
    downloads = (_download_of(table, course) for table in reports.values() if table)
    rest = tuple(entry for entry in folder.entries if not reports.get(entry))
    return Taken(rest, sum(downloads, Download()))


def _download_of(table: Table, course: Course) -> Download:
    attempts = [_attempt_on(table, line) for line in table.body() if table.cell(line, "name")]
    works = [work for attempt in attempts for work in attempt.works]
    if not works:
        raise GraderError(
            f"{table.name} : ce rapport ne contient le code d'aucun élève. {_HOW_TO_EXPORT} Si "
            "c'est déjà le cas, personne n'a rien écrit, ou le paquetage est un autre que le "
            "nôtre, ou est à écrire de nouveau."
        )
    assignment = course.sniffer.assignment
    own = [work for work in works if assignment.name in work.assignments]
    wanted = _Wanted(assignment if own else None, any(work.is_a_test for work in own))
    pupils = list(_by_pupil(attempts))
    namesakes = Counter(each[0].name for each in pupils)
    hand_ins = [_hand_in(each, table.name, wanted, namesakes[each[0].name] > 1) for each in pupils]
    if course.roster.pupils:  # it knows who is missing, where the report lists the teachers too
        hand_ins = [each for each in hand_ins if each.files[0].reason is not Reason.EMPTY]
    others = [] if own else [name for work in works for name in work.assignments]
    return Download(tuple(hand_ins), other_assignments=tuple(dict.fromkeys(others)))


def _attempt_on(table: Table, line: Line) -> _Attempt:
    between = range(table.columns["name"] + 1, table.columns["attempt"])
    number = table.cell(line, "attempt")
    return _Attempt(
        name=table.cell(line, "name"),
        details=tuple(html.unescape(line.text(rank)) for rank in between),
        number=int(number) if number.isdecimal() and len(number) < 4 else 0,
        has_a_mark=any(digit in table.cell(line, "score") for digit in "123456789"),
        works=works_in(line.cells),
    )


def _by_pupil(attempts: list[_Attempt]) -> Iterator[list[_Attempt]]:
    """Yield each pupil's attempts. Where two of one name have one number, no row is merged."""
    alike: dict[object, list[_Attempt]] = defaultdict(list)
    for attempt in attempts:
        alike[attempt.name, attempt.details].append(attempt)
    for found in alike.values():
        numbers = {attempt.number for attempt in found} - {0}
        if len(numbers) == len(found):
            yield sorted(found, key=lambda attempt: attempt.number)
        else:
            yield from ([attempt] for attempt in found)


@dataclass(frozen=True)
class _Wanted:
    """Which work is to be graded. An activity keeps that of each package that it has had."""

    assignment: Assignment | None  # None if the report has nothing for it: all is then offered
    is_a_test: bool

    def mismatch(self, work: SentWork) -> str:
        """Return why this work is for something else, if it is."""
        if not (self.assignment and work.assignments):
            return ""
        if self.assignment.name not in work.assignments:
            return "il vient d'un autre paquetage, qui n'avait pas ce devoir"
        is_practice = self.is_a_test and not work.is_a_test
        return "il date de l'entraînement, et non du contrôle" if is_practice else ""

    def files_of(self, work: SentWork) -> dict[str, str]:
        """Return the assignment's files, with those that they may import."""
        if self.assignment is None:
            return dict(work.files)
        name = self.assignment.name
        if self.assignment.subject:
            return {x: code for x, code in work.files.items() if x.startswith(f"{name}/")}
        is_begun = f"{name}.py" in work.files
        return {x: code for x, code in work.files.items() if is_begun and "/" not in x}


def _hand_in(attempts: list[_Attempt], report: str, wanted: _Wanted, has_namesakes: bool) -> HandIn:
    name, details = attempts[0].name, attempts[0].details
    label = ", ".join(filter(None, [name, *details])) if has_namesakes else name
    versions = [version for attempt in attempts for version in _versions(attempt, wanted)]
    files = [file for version in versions for file in version] or [_without_code(attempts, wanted)]
    placed = tuple(replace(x, origin=f"{report}/{label}/{x.origin}") for x in files)
    return HandIn(Layout.SCORM, name, label, placed)


def _versions(attempt: _Attempt, wanted: _Wanted) -> Iterator[list[Entry]]:
    """Yield the files of each version of an attempt."""
    works = [work for work in attempt.works if not wanted.mismatch(work)]
    works = [work for work in works if work.fault or wanted.files_of(work)]
    for rank, work in enumerate(works, 1):
        folder = f"tentative {attempt.number or 1}{f'.{rank}' if works[1:] else ''}"
        folder += ", sa meilleure note" if work.is_the_best else ""
        files = wanted.files_of(work).items()
        yield [
            entry_at((folder, *path.split("/")), partial(code.encode, "utf-8", "replace"))
            for path, code in files
        ] or [_unread(folder, work.fault)]


def _without_code(attempts: list[_Attempt], wanted: _Wanted) -> Entry:
    """Return the one file of a pupil who has no code to grade, which says why."""
    works = [work for attempt in attempts for work in attempt.works]
    if works and all(map(wanted.mismatch, works)):
        return _unread("tentative", wanted.mismatch(works[-1]))
    if not works and any(attempt.has_a_mark for attempt in attempts):
        return _unread("tentative", _NO_CODE)
    return entry_at(("",)).aside(Reason.EMPTY)


def _unread(folder: str, why: str) -> Entry:
    return entry_at((folder, "Son code")).aside(Reason.UNREADABLE, why)


def with_files_handed_in(download: Download) -> Download:
    """Let the file that a pupil has handed in stand for code that the platform does not have."""
    names = Counter(_name_of(each) for each in download.hand_ins if not each.is_loose)
    in_reports = [each for each in download.hand_ins if each.layout is Layout.SCORM]
    reported = Counter(map(_name_of, in_reports))
    replaced = [
        each
        for each in in_reports
        if each.files[-1].reason and reported[_name_of(each)] == 1 < names[_name_of(each)]
    ]
    strays = [
        replace(x, reason=Reason.OUTRANKED, detail="") for each in replaced for x in each.files
    ]
    kept = tuple(each for each in download.hand_ins if each not in replaced)
    warnings = [
        f"{each.name} : le fichier rendu est noté, à la place du code incomplet de la plateforme."
        for each in replaced
        if not each.files[-1].is_harmless
    ]
    return replace(download, hand_ins=kept) + Download((), tuple(strays), tuple(warnings))


def _name_of(hand_in: HandIn) -> tuple[str, ...]:
    return tuple(sorted(words(hand_in.name)))
