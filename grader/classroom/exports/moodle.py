"""What goes back to Moodle: the grading worksheet filled in, and a ZIP of feedback files."""

from __future__ import annotations

import csv
import html
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.exports import wording
from grader.classroom.exports.run import ClassRun
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.classroom.people.lookup import Basis
from grader.classroom.people.names import looks_like_a_group, words
from grader.classroom.rows import Row
from grader.classroom.tables import Line, Table, tidy
from grader.common.errors import GraderError
from grader.common.text import listed, number
from grader.marking.points import rounded
from grader.pack.layout import digest
from grader.report import feedback
from grader.storage.outputs import Outputs
from grader.storage.workbooks import inert

WORKSHEET, FEEDBACK = "moodle-notes.csv", "moodle-retours.zip"
_MAX_NAMED = 10
_MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
_FRENCH_DATE = rf"(\d\d?)(?:er)? ({_MONTHS.replace(' ', '|')}) (\d{{4}}),? (\d\d?:\d\d)"
_BY_GROUPS = (
    f"Devoir en groupe : pas de {FEEDBACK}, que certaines versions de Moodle remettraient à un "
    f"autre groupe. Avec la feuille d'évaluation pour liste, la correction est dans {WORKSHEET}."
)
_STALE = (
    "Si vous avez déjà déposé des notes, Moodle ignorera celles qui ont changé : téléchargez de "
    "nouveau la feuille d'évaluation, ou autorisez en la déposant la modification des données "
    "plus récentes."
)
_START, _END = "Correction automatique.", "Fin de la correction automatique"
# A download may lose the tags, and the first release wrote no seal.
_OURS = (
    rf"(?s)(?:<p>)?{_START}(?P<text>(?:(?!{_START}).)*?)"
    rf"{_END}(?: \((?P<seal>\w+)(?:-(?P<mark>\w+))?\))?\.(?:</p>)?"
)


@dataclass(frozen=True)
class ForMoodle:
    worksheet: bytes | None
    addresses: dict[Row, str]  # each page's path in the ZIP
    marks: dict[str, Sequence[float]]  # all that we have ever written, by participant
    warnings: list[str]


def prepared(run: ClassRun) -> ForMoodle:
    addresses, warnings = _addresses(run)
    marks = dict(run.history.moodle_marks or {})
    table = run.roster.worksheet if run.roster else None
    if run.roster is None or table is None:
        return ForMoodle(None, addresses, marks, warnings)
    if not table.has("maximum"):
        warnings.append(
            f"{run.roster.file} n'a pas de colonne « Note maximale » : ce devoir est sans doute "
            f"noté avec un barème de Moodle. {WORKSHEET} n'est pas écrit, car il demande un "
            "devoir noté en points."
        )
        return ForMoodle(None, addresses, marks, warnings)
    if _is_of_another_assignment(run.book.rows):
        warnings.append(
            f"Les numéros de participant de {run.roster.file} ne sont pas ceux des copies : c'est "
            f"sans doute la feuille d'un autre devoir. {WORKSHEET} n'est pas écrit."
        )
        return ForMoodle(None, addresses, marks, warnings)
    sheet = _Worksheet(run.roster.file, table, run)
    return ForMoodle(sheet.filled(), addresses, marks | sheet.marks, warnings + sheet.warnings)


def _is_of_another_assignment(rows: Sequence[Row]) -> bool:
    """A participant's number changes with the assignment. A group's is not a participant's."""
    agreements = [
        row.pupil.moodle_id == row.hand_in.moodle_id
        for row in rows
        if row.pupil and row.hand_in and row.hand_in.moodle_id
        if set(words(row.hand_in.name)) == set(words(row.pupil.name))
        if words(row.hand_in.name) != words(row.pupil.team)
    ]
    return len(agreements) > 1 and not any(agreements)


def write(for_moodle: ForMoodle, pages: dict[Row, str], outputs: Outputs) -> None:
    if for_moodle.worksheet:
        outputs.draft(WORKSHEET).write_bytes(for_moodle.worksheet)
    if for_moodle.addresses:
        with zipfile.ZipFile(outputs.draft(FEEDBACK), "w", zipfile.ZIP_DEFLATED) as archive:
            for row, path in for_moodle.addresses.items():
                archive.writestr(path, outputs.draft(pages[row]).read_bytes())


def _addresses(run: ClassRun) -> tuple[dict[Row, str], list[str]]:
    """Moodle delivers by number alone. For groups, it is a group's or a pupil's, by version."""
    copies = {row: row.hand_in for row in run.book.rows if row.hand_in}
    if any(_is_a_groups(row, hand_in) for row, hand_in in copies.items()):
        return {}, [_BY_GROUPS]
    addresses, left_out = {}, []
    for row, hand_in in copies.items():
        id = _participant(row, hand_in, run.roster is not None)
        if id:
            name = (
                hand_in.name
                if id == hand_in.moodle_id and not row.is_group_work
                else row.plain_name
            )
            folder = re.sub(r"[_/\\]", " ", name).lstrip(".~")
            addresses[row] = f"{folder}_{id}_assignsubmission_file_retour.html"
        elif hand_in.layout is Layout.MOODLE:
            left_out.append(row.name)
    if not left_out:
        return addresses, []
    names = left_out if len(left_out) <= _MAX_NAMED else [*left_out[:_MAX_NAMED], "d'autres"]
    warning = (
        f"Pas de retour dans {FEEDBACK} pour {listed(names)} : sans un numéro de participant sûr, "
        "il pourrait aller à un autre élève. Prenez pour liste la feuille d'évaluation du devoir."
    )
    return addresses, [warning]


def _is_a_groups(row: Row, hand_in: HandIn) -> bool:
    if hand_in.layout is not Layout.MOODLE:
        return False
    if row.pupil and words(row.pupil.team) == words(hand_in.name):
        return True
    is_a_participants = row.pupil is not None and row.pupil.moodle_id == hand_in.moodle_id
    return not hand_in.moodle_id or (looks_like_a_group(hand_in.name) and not is_a_participants)


def _participant(row: Row, hand_in: HandIn, has_roster: bool) -> str:
    """The row's own number, if it is sure."""
    listed_id = row.pupil.moodle_id if row.pupil else ""
    if row.is_group_work or hand_in.layout is not Layout.MOODLE or listed_id == hand_in.moodle_id:
        return listed_id
    if has_roster and not (row.match and row.match.basis is Basis.SURE):
        return ""
    is_a_person = len(words(hand_in.name)) > 1 or words(hand_in.name) == ["participant"]
    return hand_in.moodle_id if is_a_person or has_roster else ""


class _Worksheet:
    """Only marks and comments change, and never those that the teacher typed in Moodle."""

    def __init__(self, file: str, table: Table, run: ClassRun) -> None:
        self.marks: dict[str, Sequence[float]] = {}
        self.warnings: list[str] = []
        self._file = file
        self._table = table
        self._run = run

    def filled(self) -> bytes:
        assert self._table.header
        header = self._table.header.cells
        rows = {row.pupil.line: row for row in self._run.book.rows if row.pupil}
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(header)
        for line in self._table.body():
            if line.number in rows:
                padding = ["" for _ in header[len(line.cells) :]]
                cells = [*line.cells[: len(header)], *padding]
                writer.writerow(self._cells(cells, line, rows[line.number]))
        return output.getvalue().encode("utf-8-sig")

    def _cells(self, cells: list[str], line: Line, row: Row) -> list[str]:
        table = self._table
        if table.has("full"):  # ignored by the import, but read by Excel
            cells[table.column("full")] = inert(cells[table.column("full")])
        mark = self._mark(line, row)
        if mark is not None:  # otherwise the cell is left alone: Moodle reads any text as 0
            cells[table.column("grade")] = f"{mark:.2f}"
        if mark is not None and table.has("marked at"):
            self._keep_from_being_skipped(cells, row)
        if table.has("feedback") and (row.result or row.adjustment):
            column = table.column("feedback")
            cells[column] = with_our_comment(cells[column], row, mark)
        return cells

    def _keep_from_being_skipped(self, cells: list[str], row: Row) -> None:
        """Moodle skips a row that it has marked since this date, or if it cannot read the date."""
        assert row.pupil
        column = self._table.column("marked at")
        found = re.search(_FRENCH_DATE, tidy(cells[column]))
        if found:
            day, month, year, time = found.groups()
            cells[column] = f"{year}-{_MONTHS.split().index(month) + 1:02}-{int(day):02} {time}"
        has_changed = len(self.marks[row.pupil.moodle_id]) > 1
        if has_changed and not cells[column].strip("' -") and _STALE not in self.warnings:
            self.warnings.append(_STALE)

    def _mark(self, line: Line, row: Row) -> float | None:
        """The mark to write, on the worksheet's scale."""
        assert row.pupil
        top = self._maximum(line)
        ours = _converted(row.mark, self._run.book.scale, top)
        typed = self._table.cell(line, "grade").strip("' -")
        written = self._written_before(row, top)
        if typed and not self._is_ours(_number(typed), line, row, top):
            self.warnings.append(_kept(row, typed, top, ours))
            return None
        if ours is not None:
            self.marks[row.pupil.moodle_id] = list(dict.fromkeys([*written, ours]))
        elif typed:
            self.warnings.append(f"{row.name} n'a plus de note, mais Moodle a toujours {typed}.")
        return ours

    def _is_ours(self, mark: float | None, line: Line, row: Row, top: float) -> bool:
        """The sheet may come from a round of which this folder knows nothing."""
        if mark is None:
            return False
        unadjusted = row.attempts.counted.mark if row.attempts.counted else None
        scale = self._run.book.scale
        written = self._written_before(row, top)
        was_written = mark in written if written else mark == _converted(unadjusted, scale, top)
        is_known = was_written or mark == _converted(row.mark, scale, top)
        return is_known or came_with(self._table.cell(line, "feedback"), mark)

    def _maximum(self, line: Line) -> float:
        written = self._table.cell(line, "maximum")
        top = _number(written.strip("' "))
        if not top:
            raise GraderError(
                f"{self._file}, ligne {line.number} : la note maximale « {written} » "
                "n'est pas un nombre. Rien n'a été modifié."
            )
        return top

    def _written_before(self, row: Row, top: float) -> Sequence[float]:
        history = self._run.history
        if history.moodle_marks is not None:
            return history.moodle_marks.get(row.identifier, [])
        earlier = history.rows.get(row.name)  # the first release recorded only its last marks
        if earlier is None or earlier.mark is None or not history.scale:
            return []
        return [rounded(earlier.mark / history.scale * top, top, 0.01)]


def _converted(mark: float | None, scale: float, top: float) -> float | None:
    return None if mark is None else rounded(mark / scale * top, top, 0.01)


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def _kept(row: Row, typed: str, top: float, ours: float | None) -> str:
    instead = "" if ours is None else f", à la place de {number(ours)}"
    advice = "Pour" if row.is_adjusted else "Pour l'avoir partout, ajustez-la ; pour"
    return (
        f"{row.name} a déjà {typed}/{number(top)} dans Moodle : cette note reste dans {WORKSHEET}"
        f"{instead}. {advice} la remplacer, videz sa case dans la feuille d'évaluation."
    )


def with_our_comment(cell: str, row: Row, mark: float | None) -> str:
    """An earlier comment of ours is replaced, unless the teacher has changed a word of it.

    Its seal also remembers the `mark` that we write beside it, if any.
    """
    theirs = re.sub(_OURS, lambda found: "" if _is_intact(found) else found.group(), cell)
    text = _comment(row)
    seal = _seal(text) if mark is None else f"{_seal(text)}-{_seal_of_a_mark(mark)}"
    return f"{theirs}<p>{_START}{text}{_END} ({seal}).</p>"


def came_with(cell: str, mark: float) -> bool:
    """Whether we wrote that mark beside a comment of this cell."""
    return any(found["mark"] == _seal_of_a_mark(mark) for found in re.finditer(_OURS, cell))


def _seal_of_a_mark(mark: float) -> str:
    return digest([f"{mark:.2f}".encode()])[:6]


def _is_intact(found: re.Match[str]) -> bool:
    return found["seal"] in (None, _seal(found["text"]))


def _seal(text: str) -> str:
    """Depends on the letters and digits alone, whatever Moodle does to tags and spaces."""
    shown = html.unescape(re.sub(r"</?(?:p|pre|br)\b[^<>]*>", "", text))
    return digest(["".join(words(shown)).encode()])[:6]


def _comment(row: Row) -> str:
    lines = []
    for verdict in row.result.verdicts if row.result else []:
        lines.append(f"{verdict.name} : {feedback.score(verdict)}")
        lines += [f"    {line}" for line in feedback.lines(verdict)]
    details = html.escape("\n".join(lines)).replace("\n", "<br>")
    block = details and f'<pre style="white-space: pre-wrap">{details}</pre>'
    return f" {html.escape(wording.comment(row))}</p>{block}<p>"
