"""A graded class on the screen. What is typed there goes through `ajustements.csv`, as ever."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from grader.browser.earlier import Memory, memory_in
from grader.classroom import adjustments, pipeline
from grader.classroom.adjustments import Adjustment, RefusedLineError, read_adjustments
from grader.classroom.continuity import difference
from grader.classroom.exports import Publication, wording
from grader.classroom.exports.spreadsheets import french_csv
from grader.classroom.gradebook import Gradebook, Row
from grader.classroom.history import Provenance, read_history
from grader.classroom.roster import Roster
from grader.errors import GraderError
from grader.outputs import SET_ASIDE
from grader.text import number, printable

View = dict[str, object]
Edits = Mapping[str, Mapping[str, str]]  # by the row's name: its `mark` and its `comment`

_HOW_TO_MEND = (
    "Déposez la même liste que la dernière fois, ou bien corrigez ce fichier et déposez-le avec "
    "les résultats précédents. S'il est gardé dans ce navigateur, il est en bas de la page."
)
_A_LINE = rf"resultats/\S+/{adjustments.FILE}, ligne \d+"


class Marksheet:
    def __init__(self, book: Gradebook, job: pipeline.Job, roster: Roster | None) -> None:
        self.folder = job.folder
        self._book, self._job, self._roster = book, job, roster

    def follows(self, earlier: Path) -> bool:
        """Whether that folder's results are about this class."""
        history = read_history(earlier, has_adjustments=False)
        other = difference(history, self._book, self._job.pack, Provenance.of(self._job.source))
        return bool(history.assignment) and other is None

    def open(self, memory: Memory) -> View:
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, data in memory.items():
            (self.folder / name).write_bytes(data)
        try:
            self._publication = self._publish()
        except pipeline.OtherWorkError as error:
            raise GraderError(
                f"Les résultats déposés sont ceux {error.work}. Retirez-les, ou bien "
                f"déposez {adjustments.FILE} seul s'il s'agit du même travail."
            ) from None
        except RefusedLineError as error:
            raise GraderError(f"{error}\n{_HOW_TO_MEND}") from None
        return self._view()

    def adjust(self, edits: Edits) -> View:
        """An edit that is refused changes nothing, and the others are kept."""
        refusals: dict[str, str] = {}
        lines = self._lines()
        self._set_the_teachers_file_aside()
        while True:
            kept = {name: [name, x["mark"], x["comment"]] for name, x in edits.items()}
            kept = {name: line for name, line in kept.items() if name not in refusals}
            table = [adjustments.HEADER, *(lines | kept).values()]
            (self.folder / adjustments.FILE).write_bytes(french_csv(table))
            try:
                self._publication = self._publish()
                return self._view() | {"refusals": refusals}
            except RefusedLineError as error:
                if error.name not in kept:
                    raise
                refusals[error.name] = re.sub(rf" \({_A_LINE}\)", "", error.cause)

    def _publish(self) -> Publication:
        return pipeline.write(self._book, self._job, self._roster)

    def _lines(self) -> dict[str, list[str]]:
        """One for each row, then those that are about nobody of this class."""
        book = self._publication.book
        lines = {row.name: _line(row.name, row.adjustment, book.scale) for row in book.rows}
        unused = [x for x in read_adjustments(self.folder).lines if _is_unused(x, book)]
        return lines | {each.place: _line(each.name, each, book.scale) for each in unused}

    def _set_the_teachers_file_aside(self) -> None:
        """It may have columns of their own, which ours leaves out."""
        for name, data in memory_in(self.folder).items():
            is_ours = name == adjustments.FILE and data.startswith(french_csv([adjustments.HEADER]))
            if name.lower().startswith(adjustments.STEM) and not is_ours:
                (self.folder / SET_ASIDE).mkdir(exist_ok=True)
                (self.folder / name).rename(self.folder / SET_ASIDE / name)

    def _view(self) -> View:
        book = self._publication.book
        return {
            "summary": wording.summary(book, self._publication.overview),
            "scale": number(book.scale),
            "rows": [_row(row, book.scale) for row in book.rows],
            "folder": str(self.folder.resolve()),
            "memory": list(memory_in(self.folder)),
            "refusals": {},
        }


def _is_unused(line: Adjustment, book: Gradebook) -> bool:
    return any(warning.startswith(f"{line.place} : « {line.name} »") for warning in book.warnings)


def _line(name: str, adjustment: Adjustment | None, scale: float) -> list[str]:
    if adjustment is None:
        return [name, "", ""]
    mark = adjustment.code if adjustment.mark is None else number(adjustment.mark)
    out_of = "" if adjustment.out_of in (None, scale) else f" sur {number(adjustment.out_of or 0)}"
    return [name, mark + out_of, adjustment.comment]


def _row(row: Row, scale: float) -> dict[str, object]:
    name, mark, comment = _line(row.name, row.adjustment, scale)
    computed = None if row.is_withheld else row.computed_mark
    return {
        "name": name,
        "shownName": printable(name),
        "computed": wording.absence(row) if computed is None else number(computed),
        "mark": mark,
        "comment": comment,
        "doubts": printable(re.sub(_A_LINE, "votre saisie", " ".join(row.to_look_at))),
    }
