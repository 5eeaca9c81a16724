"""`bilan.xlsx`: a sheet of marks for each class, then the skills, who is stuck, and the doubts."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.term import wording
from grader.classroom.term.report import ClassReport, Report
from grader.classroom.term.table import SCALE, Table
from grader.common.text import listed, number
from grader.storage.workbooks import Cell, Sheet


def sheets_of(report: Report) -> Iterator[Sheet]:
    yield from (_marks(each.table) for each in report.classes)
    if any(each.skills for each in report.classes):
        yield _skills(report.classes)
    header = ["Élève", "Classe", "Exercice", "Points (%)", "Devoirs", "Ce que l'élève a lu"]
    yield Sheet("Qui bloque", [header, *(row for each in report.classes for row in _stuck(each))])
    if report.unread or report.warnings:
        yield Sheet("À regarder", [[x] for x in ("À regarder", *report.unread, *report.warnings)])


def _marks(table: Table) -> Sheet:
    titles = [f"{column.name} (sur {number(column.scale)})" for column in table.columns]
    rows: list[list[Cell]] = [
        ["Élève", *titles, f"Moyenne (sur {SCALE})", "Évolution", "Remarques"]
    ]
    for row in table.rows:
        marks = [wording.label(cell) or cell.mark for cell in row.cells]
        notes = [f"{x.column.name} : {wording.notes(x)}" for x in row.cells if wording.notes(x)]
        rows.append(
            [row.name, *marks, wording.rounded(row.mean), wording.trend(row), " ; ".join(notes)]
        )
    means = map(wording.rounded, [*table.column_means, table.mean])
    rows.append(["Moyenne de la classe", *means, None, None])
    rows.append(
        ["Coefficient", *(column.coefficient for column in table.columns), None, None, None]
    )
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
            work = found.work
            yield [
                *who,
                work.name,
                wording.percent(work.share),
                listed(found.assignments),
                work.explanation,
            ]
        if profile.missing:
            yield [*who, "Rien rendu", None, listed(profile.missing), None]
