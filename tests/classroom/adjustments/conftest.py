import pytest
from classes import ASSIGNMENT, ready_book, ready_row

from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.reading import read_adjustments
from grader.classroom.exports import saving
from grader.classroom.history import ClassRun, read_history
from grader.classroom.results import Provenance

HEADER = "Élève;Note;Commentaire;Bonus;Points distance2 (sur 10);Points vote (sur 10);Essai\n"


@pytest.fixture
def adjust(tmp_path):
    """Apply a table to ready-made rows, by default Léa Octet with 11 and Tom Pixel with 20.

    A text that has no header is given the blank file's. Each call leaves its results for the next.
    """

    def apply(table, *rows, scale=20, file="ajustements.csv"):
        if isinstance(table, str):
            table = (table if "Élève;" in table else HEADER + table).encode()
        (tmp_path / file).write_bytes(table)
        rows = rows or (ready_row("Léa Octet", 11), ready_row("Tom Pixel", 20))
        history = read_history(tmp_path, has_adjustments=True)
        lines = read_adjustments(tmp_path, ASSIGNMENT)
        book = adjusted(ready_book(*rows, scale=scale), lines, history)
        run = ClassRun(book, None, history, Provenance(), Provenance())
        (tmp_path / "resultats.json").write_bytes(saving.dumped(run, {}, ""))
        return book

    return apply
