"""A term, from the results under a folder to all that is shown of it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.term import columns, pupils, table
from grader.classroom.term.classes import are_one_class, in_classes
from grader.classroom.term.columns import Course, columns_of, is_about
from grader.classroom.term.finding import results_under
from grader.classroom.term.identities import identified
from grader.classroom.term.mastery import Obstacle, Profile, profile_of, skills_of
from grader.classroom.term.settings import Settings, Weight, read_settings
from grader.classroom.term.table import Row, Table, mean_of, table_of


@dataclass(frozen=True, eq=False)
class ClassReport:
    table: Table
    skills: list[str]
    profiles: dict[Row, Profile]

    @property
    def skill_means(self) -> list[float | None]:
        return [
            mean_of(x.skills.get(skill) for x in self.profiles.values()) for skill in self.skills
        ]

    @property
    def blocked(self) -> dict[str, list[tuple[Row, Obstacle]]]:
        """By function, from the one that blocks most pupils."""
        found = defaultdict(list)
        for row, profile in self.profiles.items():
            for obstacle in profile.obstacles:
                if obstacle.blocks:
                    found[obstacle.work.name].append((row, obstacle))
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@dataclass(frozen=True)
class Report:
    classes: list[ClassReport]
    unread: list[str]
    warnings: list[str]
    settings: Settings


def report_on(folder: Path, course: Course) -> Report:
    found = results_under(folder)
    settings = read_settings(folder)
    lines = [line for results in found.results for line in results.lines]
    lines, unused = identified(lines, settings.identities)
    groups, outsiders = in_classes(lines)
    listed = {group: pupils.pupils_of(group) for group in groups}
    warnings = [*found.warnings, *unused, *outsiders, *pupils.doubts(listed)]
    classes = []
    for group in groups:
        marks = table_of(group.name, columns_of(group, course, settings.weights), listed[group])
        if not marks.columns:
            warnings.append(f"Personne n'a encore rien rendu en {group.name}.")
            continue
        warnings += [*columns.remarks_on(group, marks.columns), *table.remarks_on(marks)]
        skills = skills_of(marks)
        classes.append(ClassReport(marks, skills, {x: profile_of(x, skills) for x in marks.rows}))
    warnings += [_unused(each) for each in settings.weights if _is_unused(each, classes)]
    return Report(classes, found.unread, warnings, settings)


def _is_unused(weight: Weight, classes: list[ClassReport]) -> bool:
    tables = [
        x.table for x in classes if not weight.group or are_one_class(weight.group, x.table.name)
    ]
    is_known = any(is_about(weight, column) for each in tables for column in each.columns)
    return weight.coefficient is not None and not is_known


def _unused(weight: Weight) -> str:
    whose = f" de « {weight.group} »" if weight.group else ""
    return f"{weight.place} : aucun devoir{whose} ne s'appelle « {weight.assignment} »."
