"""What goes back to Moodle: the grading worksheet filled in, and a ZIP of feedback files."""

from __future__ import annotations

import csv
import html
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.adjustments.lines import decimal
from grader.classroom.exports import wording
from grader.classroom.history import ClassRun
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.names import is_hidden, looks_like_a_group, words
from grader.classroom.rows import Row
from grader.classroom.tables import Line, Table, tidy
from grader.common.text import number, some_of
from grader.marking.points import rounded
from grader.pack.layout import digest
from grader.report import feedback
from grader.storage.cells import inert
from grader.storage.outputs import Outputs

WORKSHEET, FEEDBACK = "moodle-notes.csv", "moodle-retours.zip"
_PRECISION = 0.01  # of a mark in the worksheet
_MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
_FRENCH_DATE = rf"(\d\d?)(?:er)? ({_MONTHS.replace(' ', '|')}) (\d{{4}}),? (\d\d?:\d\d)"
_GROUP_WARNING = (
    f"Devoir en groupe : pas de {FEEDBACK}, que certaines versions de Moodle remettraient à un "
    f"autre groupe. Avec la feuille d'évaluation pour liste, la correction est dans {WORKSHEET}."
)
_STALE_WARNING = (
    "Si vous avez déjà déposé des notes, Moodle ignorera celles qui ont changé : téléchargez de "
    "nouveau la feuille d'évaluation, ou autorisez en la déposant la modification des données "
    "plus récentes."
)
_START, _END = "Correction automatique.", "Fin de la correction automatique"
# Our comment ends with a checksum of its text, and one of the mark that we wrote beside it.
# A download may lose the tags, and the first release wrote no checksum.
_OUR_COMMENT = (
    rf"(?s)(?:<p>)?{_START}(?P<text>(?:(?!{_START}).)*?)"
    rf"{_END}(?: \((?P<checksum>\w+)(?:-(?P<mark>\w+))?\))?\.(?:</p>)?"
)


@dataclass(frozen=True)
class ForMoodle:
    """What there is to write for Moodle, and what the teacher must know about it."""

    worksheet: bytes | None
    addresses: dict[Row, str]  # each page's path in the ZIP
    marks: dict[str, Sequence[float]]  # all that we have ever written, by participant
    warnings: list[str]


def prepared(run: ClassRun) -> ForMoodle:
    """Address each pupil's page, and fill in the worksheet if the roster is one."""
    addresses, warnings = _addresses(run)
    marks = dict(run.history.moodle_marks or {})
    if run.roster is None or run.roster.worksheet is None:
        return ForMoodle(None, addresses, marks, warnings)
    table = run.roster.worksheet
    if refusal := _why_not_to_fill(table, run.book.rows):
        return ForMoodle(None, addresses, marks, [*warnings, refusal])
    worksheet, new_marks, new_warnings = _Worksheet(table, run).filled()
    return ForMoodle(worksheet, addresses, marks | new_marks, warnings + new_warnings)


def write(for_moodle: ForMoodle, pages: dict[Row, str], outputs: Outputs) -> None:
    """Write the worksheet, and the ZIP of the `pages` that `outputs` already holds."""
    if for_moodle.worksheet:
        outputs.draft(WORKSHEET).write_bytes(for_moodle.worksheet)
    if for_moodle.addresses:
        with zipfile.ZipFile(outputs.draft(FEEDBACK), "w", zipfile.ZIP_DEFLATED) as archive:
            for row, path in for_moodle.addresses.items():
                archive.writestr(path, outputs.draft(pages[row]).read_bytes())


def _why_not_to_fill(table: Table, rows: Sequence[Row]) -> str | None:
    if not table.has("maximum"):
        return (
            f"{table.name} n'a pas de colonne « Note maximale » : ce devoir est sans doute noté "
            f"avec un barème de Moodle. {WORKSHEET} n'est pas écrit, car il demande un devoir noté "
            "en points."
        )
    if _is_of_another_assignment(rows):
        return (
            f"Les numéros de participant de {table.name} ne sont pas ceux des copies : c'est "
            f"sans doute la feuille d'un autre devoir. {WORKSHEET} n'est pas écrit."
        )
    return None


def _is_of_another_assignment(rows: Sequence[Row]) -> bool:
    """Tell whether the worksheet and the copies give the same pupils other numbers.

    A participant's number changes with the assignment. A group's number is not a participant's.
    """
    agreements = [
        row.pupil.moodle_id == row.hand_in.moodle_id
        for row in rows
        if row.pupil and row.hand_in and row.hand_in.moodle_id
        if set(words(row.hand_in.name)) == set(words(row.pupil.name))
        if words(row.hand_in.name) != words(row.pupil.team)
    ]
    return len(agreements) > 1 and not any(agreements)


def _addresses(run: ClassRun) -> tuple[dict[Row, str], list[str]]:
    """Return each page's path in the ZIP, and a warning about those that are left out.

    Moodle delivers by number alone. For group work, its versions disagree on whose number it is.
    """
    copies = {row: row.hand_in for row in run.book.rows if row.hand_in}
    if any(_is_a_groups(row, hand_in) for row, hand_in in copies.items()):
        return {}, [_GROUP_WARNING]
    addresses, left_out = {}, []
    for row, hand_in in copies.items():
        id = _participant(row, hand_in, run.roster is not None)
        if id:
            is_own_folder = id == hand_in.moodle_id and not row.is_group_work
            name = hand_in.name if is_own_folder else row.plain_name
            folder = re.sub(r"[_/\\]", " ", name).lstrip(".~")
            addresses[row] = f"{folder}_{id}_assignsubmission_file_retour.html"
        elif hand_in.layout is Layout.MOODLE:
            left_out.append(row.name)
    if not left_out:
        return addresses, []
    names = some_of(left_out)
    warning = (
        f"Pas de retour dans {FEEDBACK} pour {names} : sans un numéro de participant sûr, "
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
    """Return the row's own participant number, or nothing if it is not sure."""
    listed_id = row.pupil.moodle_id if row.pupil else ""
    if row.is_group_work or hand_in.layout is not Layout.MOODLE or listed_id == hand_in.moodle_id:
        return listed_id
    if has_roster and not (row.match and row.match.basis is MatchBasis.SURE):
        return ""
    is_a_person = len(words(hand_in.name)) > 1 or is_hidden(hand_in.name)
    return hand_in.moodle_id if is_a_person or has_roster else ""


class _MarkCell(NamedTuple):
    """What becomes of one pupil's mark in the worksheet."""

    mark: float | None = None  # None leaves the cell alone: Moodle reads any text as 0
    written: Sequence[float] = ()  # all that we have ever written there, with this mark
    warning: str = ""


class _Worksheet:
    """Moodle's grading worksheet, in which only marks and comments change.

    Those that the teacher typed in Moodle never do.
    """

    def __init__(self, table: Table, run: ClassRun) -> None:
        self._table = table
        self._run = run

    def filled(self) -> tuple[bytes, dict[str, Sequence[float]], list[str]]:
        """Return the file, the marks that we have written for each participant, and warnings."""
        assert self._table.header
        rows = {row.pupil.line: row for row in self._run.book.rows if row.pupil}
        lines, marks, warnings = [self._table.header.cells], {}, []
        for line in (each for each in self._table.body() if each.number in rows):
            row = rows[line.number]
            assert row.pupil
            mark, written, warning = self._mark_cell(line, row)
            lines.append(self._cells(line, row, mark))
            if warning:
                warnings.append(warning)
            if written:
                marks[row.pupil.moodle_id] = written
            has_changed = len(written) > 1
            if has_changed and self._is_undated(line) and _STALE_WARNING not in warnings:
                warnings.append(_STALE_WARNING)
        output = io.StringIO()
        csv.writer(output).writerows(lines)
        return output.getvalue().encode("utf-8-sig"), marks, warnings

    def _cells(self, line: Line, row: Row, mark: float | None) -> list[str]:
        table = self._table
        width = len(table.titles)
        cells = [*line.cells[:width], *[""] * (width - len(line.cells))]
        if table.has("full"):  # ignored by the import, but read by Excel
            cells[table.columns["full"]] = inert(cells[table.columns["full"]])
        if mark is not None:
            cells[table.columns["grade"]] = f"{mark:.2f}"
        if mark is not None and table.has("marked at"):
            cells[table.columns["marked at"]] = _readable_date(cells[table.columns["marked at"]])
        if table.has("feedback") and (row.result or row.adjustment):
            column = table.columns["feedback"]
            cells[column] = _with_our_comment(cells[column], row, mark)
        return cells

    def _is_undated(self, line: Line) -> bool:
        """Tell whether Moodle had no mark at this download. It skips a row marked since then."""
        return self._table.has("marked at") and not self._table.cell(line, "marked at").strip("' -")

    def _mark_cell(self, line: Line, row: Row) -> _MarkCell:
        """Decide which mark to write, on the worksheet's scale.

        A mark that is already there is ours if we would write it, if we remember it, or if our
        comment says so: the worksheet may come from a run of which this folder knows nothing.
        """
        top, scale = self._maximum(line), self._run.book.scale
        ours = _converted(row.mark, scale, top)
        written = self._written_before(row, top)
        known = [ours, *written] if written else [ours, _converted(row.attempts.mark, scale, top)]
        typed = self._table.cell(line, "grade").strip("' -")
        found = _number(typed)
        is_ours = found is not None and (
            found in known or _came_with_our_comment(self._table.cell(line, "feedback"), found)
        )
        if typed and not is_ours:
            return _MarkCell(warning=_kept_warning(row, typed, top, ours))
        if ours is not None:
            return _MarkCell(ours, list(dict.fromkeys([*written, ours])))
        if typed:
            return _MarkCell(
                warning=f"{row.name} n'a plus de note, mais Moodle a toujours {typed}."
            )
        return _MarkCell()

    def _maximum(self, line: Line) -> float:
        written = self._table.cell(line, "maximum")
        top = _number(written.strip("' "))
        if not top:
            self._table.refuse(line, f"la note maximale « {written} » n'est pas un nombre.")
        return top

    def _written_before(self, row: Row, top: float) -> Sequence[float]:
        history = self._run.history
        if history.moodle_marks is not None:
            return history.moodle_marks.get(row.identifier, [])
        earlier = history.rows.get(row.name)  # the first release recorded only its last marks
        if earlier is None or earlier.mark is None or not history.scale:
            return []
        return [rounded(earlier.mark / history.scale * top, top, _PRECISION)]


def _readable_date(cell: str) -> str:
    """Rewrite a French date in figures: Moodle skips a row whose date it cannot read."""
    found = re.search(_FRENCH_DATE, tidy(cell))
    if found is None:
        return cell
    day, month, year, time = found.groups()
    return f"{year}-{_MONTHS.split().index(month) + 1:02}-{int(day):02} {time}"


def _converted(mark: float | None, scale: float, top: float) -> float | None:
    return None if mark is None else rounded(mark / scale * top, top, _PRECISION)


def _number(cell: str) -> float | None:
    return decimal(cell) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def _kept_warning(row: Row, typed: str, top: float, ours: float | None) -> str:
    instead = "" if ours is None else f", à la place de {number(ours)}"
    advice = "Pour" if row.is_adjusted else "Pour l'avoir partout, ajustez-la ; pour"
    return (
        f"{row.name} a déjà {typed}/{number(top)} dans Moodle : cette note reste dans {WORKSHEET}"
        f"{instead}. {advice} la remplacer, videz sa case dans la feuille d'évaluation."
    )


def _with_our_comment(cell: str, row: Row, mark: float | None) -> str:
    """Add our comment to a cell, in place of our earlier one unless the teacher has edited it."""
    theirs = re.sub(_OUR_COMMENT, lambda found: "" if _is_intact(found) else found.group(), cell)
    text = _comment(row)
    checksum = _text_checksum(text)
    if mark is not None:
        checksum += f"-{_mark_checksum(mark)}"
    return f"{theirs}<p>{_START}{text}{_END} ({checksum}).</p>"


def _came_with_our_comment(cell: str, mark: float) -> bool:
    """Tell whether we wrote that mark beside a comment of this cell."""
    return any(found["mark"] == _mark_checksum(mark) for found in re.finditer(_OUR_COMMENT, cell))


def _mark_checksum(mark: float) -> str:
    return digest([f"{mark:.2f}".encode()])[:6]


def _is_intact(found: re.Match[str]) -> bool:
    return found["checksum"] in (None, _text_checksum(found["text"]))


def _text_checksum(text: str) -> str:
    """Return a checksum of the letters and digits alone, since Moodle changes tags and spaces."""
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
