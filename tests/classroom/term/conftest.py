import pytest
from support import default_pack, write

from grader.classroom.results import Provenance
from grader.classroom.term import wording
from grader.classroom.term.columns import CurrentPack
from grader.classroom.term.report import report_on


class Term:
    """A folder of results, whose report is made but not written."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, folders, **tables):
        """Add these results and tables, and return each class's marks and mean, by pupil."""
        files = {f"{place}/resultats.json": data for place, data in folders.items()}
        write(self.folder, files | {f"{name}.csv": data for name, data in tables.items()})
        pack = default_pack()
        self.report = report_on(self.folder, CurrentPack(pack, Provenance.of_pack(pack)))
        self.said = "\n".join(self.report.warnings)
        return {
            each.table.name: {row.name: marks_of(row) for row in each.table.rows}
            for each in self.report.classes
        }


def marks_of(row):
    return [*(wording.label(cell) or cell.mark for cell in row.cells), wording.rounded(row.mean)]


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path / "r")
