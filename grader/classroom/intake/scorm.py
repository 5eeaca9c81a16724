"""Recognise the export of Moodle's « Rapport d'interactions », which holds a whole class's code.

It has a row for each attempt of each pupil. Each version of the work becomes a folder of the
pupil's hand-in, such as `tentative 2`, by whose name `chronology` orders them.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from pathlib import Path

from grader.classroom.intake.chronology import undated
from grader.classroom.intake.files import Entry, Reason, entry_at
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.classroom.intake.interactions import MARKER, SentWork, unescaped, works_in
from grader.classroom.people.names import class_name
from grader.classroom.tables import Line, Table, read_export
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.model.exercise import Assignment

_TABLE_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_HEADINGS = {
    **dict.fromkeys(["nom", "nomcomplet", "name", "fullname"], "name"),
    **dict.fromkeys(["tentative", "attempt"], "attempt"),
    **dict.fromkeys(["resultat", "score"], "score"),
}
_HOW_TO_EXPORT = (
    "Dans l'activité SCORM, ouvrez « Rapports », choisissez « Rapport d'interactions », laissez "
    "« Résumé des réponses » coché, et téléchargez-le en format texte ou Excel."
)
_MIXED = (
    "{} mêle un entraînement et un contrôle. Ceux qui n'ont pas de code pour le contrôle, et qui "
    "sont les plus nombreux, sont notés sur leur entraînement."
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
    if not (source.is_file() and source.name.lower().endswith(_TABLE_SUFFIXES)):
        return []
    entry = entry_at((source.name,), partial(read_bytes, source))
    table = report_in(entry)
    if table is None:
        raise GraderError(
            f"{source} : il faut un dossier ou une archive ZIP, avec les copies de la classe, ou "
            f"bien un rapport de Moodle. {_HOW_TO_EXPORT}"
        )
    if not _has_code(table):
        raise GraderError(
            f"{source} : ce rapport ne contient le code d'aucun élève. {_HOW_TO_EXPORT} Si c'est "
            "bien celui-là, personne n'a rien écrit, ou le paquetage date d'avant la version 1.10."
        )
    return [entry]


def report_in(entry: Entry) -> Table | None:
    """Return the table of a file, if it is any report on a SCORM activity."""
    if entry.reason or not entry.name.lower().endswith(_TABLE_SUFFIXES):
        return None
    data = b""
    try:
        data = entry.read()
        return read_export(entry.origin, data, _HEADINGS)
    except GraderError:
        if MARKER.encode() in data:
            raise
        return None


def _has_code(table: Table) -> bool:
    return any(works_in(line.cells) for line in table.lines)


def take_reports(folder: Folder, course: Course) -> Taken:
    """Take the reports at the top of a download, or in the folder of a day or of a class.

    One that is inside a copy is its pupil's own file, and speaks for nobody.
    """
    inner = [x for x in folder.folders if class_name(x.title) or not undated(x.title)]
    download, taken = Download(), set()
    for home in [folder, *inner] if folder.is_top else []:
        group = "" if home is folder else class_name(home.title) or ""
        for entry in home.files:
            table = report_in(entry)
            if table and _has_code(table):
                download += _download_of(table, group, course)
                taken.add(entry.origin)
    return Taken(tuple(x for x in folder.entries if x.origin not in taken), download)


def _download_of(table: Table, group: str, course: Course) -> Download:
    lines = [line for line in table.body() if table.cell(line, "attempt") or works_in(line.cells)]
    attempts = [_attempt_on(table, line) for line in lines]
    pupils = list(_by_pupil(attempts))
    assignment = course.sniffer.assignment
    names = [name for attempt in attempts for work in attempt.works for name in work.assignments]
    is_anothers = bool(names) and assignment.name not in names
    kinds = Counter(_has_a_test(each) for each in pupils if any(x.works for x in each))
    is_a_test = kinds[True] >= kinds[False]  # no pupil decides alone what the others' work is
    namesakes = Counter(each[0].name for each in pupils)
    hand_ins = []
    for own in pupils:
        wanted = _Wanted(None if is_anothers else assignment, is_a_test or _has_a_test(own))
        hand_in = _hand_in(own, table.name, wanted, namesakes[own[0].name] > 1)
        if not _is_a_bystander(hand_in, course):
            hand_ins.append(replace(hand_in, group=group))
    return Download(
        tuple(hand_ins),
        warnings=(_MIXED.format(table.name),) if kinds[True] and not is_a_test else (),
        other_assignments=tuple(dict.fromkeys(names)) if is_anothers else (),
    )


def _has_a_test(attempts: list[_Attempt]) -> bool:
    return any(work.is_a_test for attempt in attempts for work in attempt.works)


def _is_a_bystander(hand_in: HandIn, course: Course) -> bool:
    """Tell whether it is the empty row of someone who is not in the roster, such as a teacher."""
    is_unlisted = course.roster.pupils and not course.roster.named(hand_in.name).pupils
    return bool(is_unlisted) and hand_in.files[0].reason is Reason.EMPTY


def _attempt_on(table: Table, line: Line) -> _Attempt:
    between = range(table.columns["name"] + 1, table.columns["attempt"])
    number = table.cell(line, "attempt")
    return _Attempt(
        name=table.cell(line, "name") or f"Ligne {line.number}",
        details=tuple(unescaped(line.text(rank)) for rank in between),
        number=int(number) if number.isdecimal() and len(number) < 4 else 0,
        has_a_mark=any(digit in table.cell(line, "score") for digit in "123456789"),
        works=works_in(_in_moodles_order(table, line)),
    )


def _in_moodles_order(table: Table, line: Line) -> list[str]:
    """Return the cells by the number that ends their title, as in « Réponse 2 »."""
    numbers = [title.rpartition(" ")[2].zfill(5) for title in table.titles]
    return [cell for _, cell in sorted(zip(numbers, line.cells), key=itemgetter(0))]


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
    return HandIn(Layout.SCORM, name, label, placed, report=report)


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
    if not works and wanted.is_a_test and attempts[-1].number:
        return _unread("tentative", "la plateforme n'en a pas, mais le contrôle a été ouvert")
    return entry_at(("",)).aside(Reason.EMPTY)


def _unread(folder: str, why: str) -> Entry:
    return entry_at((folder, "Son code")).aside(Reason.UNREADABLE, why)
