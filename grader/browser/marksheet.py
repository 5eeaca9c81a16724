"""A graded class on the screen. What is typed there goes through `ajustements.csv`, as ever."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from grader.browser.earlier import Memory, memory_in
from grader.classroom import adjustments, pipeline
from grader.classroom.adjustment import Adjustment, RefusedLineError
from grader.classroom.adjustment_tables import header
from grader.classroom.amounts import Amount
from grader.classroom.continuity import difference
from grader.classroom.exports import Publication, wording
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import Provenance, read_history
from grader.classroom.roster import Roster
from grader.classroom.row import Row
from grader.errors import GraderError
from grader.outputs import SET_ASIDE
from grader.report import feedback
from grader.text import number, printable
from grader.workbooks import french_csv

View = dict[str, object]
Fields = dict[str, str]  # a line's cells, by the names that the screen gives them
Edits = Mapping[str, Fields]  # by the row's name

_HOW_TO_MEND = (
    "Déposez la même liste que la dernière fois, ou bien corrigez ce fichier et déposez-le avec "
    "les résultats précédents. S'il est gardé dans ce navigateur, il est en bas de la page."
)
_A_LINE = rf"resultats/\S+/{adjustments.FILE}, ligne \d+"


class Marksheet:
    def __init__(self, book: Gradebook, job: pipeline.Job, roster: Roster | None) -> None:
        self.folder = job.folder
        self._book, self._job, self._roster = book, job, roster
        self._header = header(book.assignment, book.tops)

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
        self._set_the_teachers_file_aside()
        while True:
            kept = {name: fields for name, fields in edits.items() if name not in refusals}
            (self.folder / adjustments.FILE).write_bytes(
                french_csv([self._header, *self._lines(kept)])
            )
            try:
                self._publication = self._publish()
                return self._view() | {"refusals": refusals}
            except RefusedLineError as error:
                if error.name not in kept:
                    raise
                refusals[error.name] = re.sub(rf" \({_A_LINE}\)", "", error.cause)

    def _publish(self) -> Publication:
        return pipeline.write(self._book, self._job, self._roster)

    def _lines(self, edits: Edits) -> list[list[str]]:
        """One for each row, then those that are about nobody of this class."""
        book = self._publication.book
        lines = {row.name: self._fields(row.adjustment) for row in book.rows}
        unused = [(x.name, self._fields(x)) for x in book.unused if x.name not in edits]
        for name, typed in edits.items():
            known = lines.get(name) or self._fields(None)
            lines[name] = {field: typed.get(field, text) for field, text in known.items()}
        return [_cells(name, fields) for name, fields in (*lines.items(), *unused)]

    def _fields(self, adjustment: Adjustment | None) -> Fields:
        """In the order of the header."""
        line = adjustment or Adjustment("", "")
        points = {f"points {id}": str(line.points.get(id) or "") for id in self._book.tops}
        return {
            "mark": line.code if line.mark is None else str(Amount(line.mark, line.out_of)),
            "comment": line.comment,
            "bonus": str(line.bonus or ""),
            **points,
            "attempt": line.attempt,
        }

    def _set_the_teachers_file_aside(self) -> None:
        """It may have columns of their own, which ours leaves out."""
        ours = (french_csv([self._header]), french_csv([self._header[:3]]))
        for name, data in memory_in(self.folder).items():
            is_ours = name == adjustments.FILE and data.startswith(ours)
            if name.lower().startswith(adjustments.STEM) and not is_ours:
                (self.folder / SET_ASIDE).mkdir(exist_ok=True)
                (self.folder / name).rename(self.folder / SET_ASIDE / name)

    def _view(self) -> View:
        book = self._publication.book
        return {
            "summary": wording.summary(book, self._publication.overview),
            "scale": number(book.scale),
            "rows": list(map(self._row, book.rows)),
            "folder": str(self.folder.resolve()),
            "memory": list(memory_in(self.folder)),
            "refusals": {},
        }

    def _row(self, row: Row) -> dict[str, object]:
        counted = row.attempts.counted
        computed = counted.mark if counted else None
        scores = {x.id: feedback.score(x) for x in row.computed.verdicts} if row.computed else {}
        return {
            "name": row.name,
            "shownName": printable(row.name),
            "computed": wording.absence(row) if computed is None else number(computed),
            "final": row.code or ("" if row.mark is None else number(row.mark)),
            "fields": self._fields(row.adjustment),
            "exercises": [
                {
                    "field": f"points {item.exercise}",
                    "name": f"{item.name}, sur {number(self._book.tops[item.exercise])}",
                    "computed": scores.get(item.exercise, ""),
                }
                for item in self._book.assignment.items
            ],
            "attempts": [attempt.place for attempt in row.attempts.every],
            "doubts": printable(re.sub(_A_LINE, "votre saisie", " ".join(row.to_look_at))),
        }


def _cells(name: str, fields: Fields) -> list[str]:
    """As the command writes them: the columns after the comment only where they are filled."""
    cells = [name, *fields.values()]
    while len(cells) > 3 and not cells[-1]:
        cells.pop()
    return cells
