"""Write a term's page, workbook and sheets. All of them replace the earlier ones, or none does."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from grader.classroom.term import wording
from grader.classroom.term.columns import SCALE, TermRow, TermTable
from grader.classroom.term.report import ClassReport, TermReport
from grader.classroom.term.settings import COEFFICIENTS, HEADERS, IDENTITIES
from grader.common.files import write_whole
from grader.common.text import listed, number
from grader.html import template
from grader.html.sheets import write_sheets
from grader.storage.cells import Cell, french_csv
from grader.storage.outputs import Delivery, Outputs
from grader.storage.workbooks import Sheet, write_xlsx

PAGE, WORKBOOK, SHEETS = "bilan.html", "bilan.xlsx", "fiches"
_MANIFEST = ".bilan.json"


def publish(report: TermReport, folder: Path) -> Delivery:
    """Write every file in the folder, and blank tables for the teacher if it has none."""
    classes = {row: each for each in report.classes for row in each.table.rows}

    def rendered(row: TermRow) -> str:
        own = classes[row]
        fields = {"row": row, "group": own.table.name, "profile": own.profiles[row]}
        return template("term_sheet").render(fields, scale=SCALE, wording=wording)

    with Outputs(folder, _MANIFEST) as outputs:
        write_xlsx(list(_sheets_of(report)), outputs.draft(WORKBOOK))
        pages = write_sheets(
            outputs, SHEETS, "Fiches", {row: row.name for row in classes}, rendered
        )
        page = template("term").stream(report=report, pages=pages, scale=SCALE, wording=wording)
        page.dump(str(outputs.draft(PAGE)), "utf-8")
        delivery = outputs.deliver(set_aside=True)
    blank = {COEFFICIENTS: [[name, ""] for name in assignments_of(report)], IDENTITIES: []}
    for name in blank.keys() - report.settings.files.keys():
        write_whole(folder / name, french_csv([HEADERS[name], *blank[name]]))
    return delivery


def assignments_of(report: TermReport) -> list[str]:
    """Return the names of all the columns, in an order that suits every class."""
    names: list[str] = []
    for each in report.classes:
        position = len(names)
        for column in reversed(each.table.columns):
            if column.name not in names:
                names.insert(position, column.name)
            position = names.index(column.name)
    return names


def _sheets_of(report: TermReport) -> Iterator[Sheet]:
    """Yield a sheet of marks for each class, then the skills, who is stuck, and the warnings."""
    yield from (_marks(each.table) for each in report.classes)
    if any(each.skills for each in report.classes):
        yield _skills(report.classes)
    header = ["Élève", "Classe", "Exercice", "Points (%)", "Devoirs", "Ce que l'élève a lu"]
    yield Sheet("Qui bloque", [header, *(row for each in report.classes for row in _stuck(each))])
    if report.unread or report.warnings:
        yield Sheet("À regarder", [[x] for x in ("À regarder", *report.unread, *report.warnings)])


def _marks(table: TermTable) -> Sheet:
    titles = [f"{column.name} (sur {number(column.scale)})" for column in table.columns]
    rows: list[list[Cell]] = [
        ["Élève", *titles, f"Moyenne (sur {SCALE})", "Évolution", "Remarques"]
    ]
    for row in table.rows:
        marks = [wording.label(cell) or cell.mark for cell in row.cells]
        notes = [f"{x.column.name} : {wording.notes(x)}" for x in row.cells if wording.notes(x)]
        mean = wording.rounded(row.mean)
        rows.append([row.name, *marks, mean, wording.trend(row), " ; ".join(notes)])
    means = map(wording.rounded, [*table.column_means, table.mean])
    rows.append(["Moyenne de la classe", *means, None, None])
    coefficients = [column.coefficient for column in table.columns]
    rows.append(["Coefficient", *coefficients, None, None, None])
    return Sheet(table.name, rows, footer=2)


def _skills(classes: list[ClassReport]) -> Sheet:
    skills = list(dict.fromkeys(skill for each in classes for skill in each.skills))
    rows: list[list[Cell]] = [["Élève", "Classe", *(f"{skill} (%)" for skill in skills)]]
    for each in classes:
        for row, profile in each.profiles.items():
            shares = {skill: wording.percent(share) for skill, share in profile.skills.items()}
            rows.append([row.name, each.table.name, *map(shares.get, skills)])
    return Sheet("Compétences", rows)


def _stuck(report: ClassReport) -> Iterator[list[Cell]]:
    for row, profile in report.profiles.items():
        who = [row.name, report.table.name]
        for found in (each for each in profile.obstacles if each.blocks):
            exercise = found.exercise
            share = wording.percent(exercise.share)
            yield [*who, exercise.name, share, listed(found.assignments), exercise.explanation]
        if profile.missing:
            yield [*who, "Rien rendu", None, listed(profile.missing), None]
