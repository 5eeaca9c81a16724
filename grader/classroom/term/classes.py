"""Give each line its class: by its roster, by its folder, or else by whom it was graded with.

Two classes share some first names. So what is not sure stays apart, and is put before the teacher.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field

from grader.classroom.intake.chronology import in_order, undated
from grader.classroom.people.names import (
    NameIndex,
    class_name,
    is_a_full_name,
    without_copy_number,
    words,
)
from grader.classroom.term.identities import how_to_say
from grader.classroom.term.records import Line, Results
from grader.common.text import fold, number
from grader.pack import naming

_SCHOOL_YEAR = re.compile(r"(?<![\d-])20\d\d[-_ ](?:20)?[2-9]\d(?![\d-])")
_MANY = 5  # full names: two classes never have so many in common, and half of their own
_NEARLY_ALL = 0.9  # of a class: the others were absent


@dataclass(eq=False)
class Group:
    name: str  # empty if nothing gives one
    folders: set[str]  # what its results' paths say, beside the assignment
    lines: list[Line] = field(default_factory=list)

    def directory(self) -> NameIndex[str]:
        return NameIndex((name, name) for name in {line.name for line in self.lines})


def in_classes(lines: list[Line]) -> tuple[list[Group], list[str]]:
    """With a warning for each copy that is nobody's."""
    years: dict[str, list[Group]] = defaultdict(list)
    for cohort in _cohorts([line for line in lines if line.is_listed]):
        found = _SCHOOL_YEAR.search(cohort.lines[0].results.place)
        _place(cohort, years[found[0] if found else ""])
    classes = [group for own in years.values() for group in own]
    for year, own in years.items():
        _name(own)
        for group in own if year and len(years) > 1 else ():
            group.name += f" ({year})"
    directories = {group: group.directory() for group in classes}
    outsiders = [line for line in lines if not line.is_listed]
    warnings = [_left_out(line) for line in outsiders if not _adopted(line, directories)]
    return sorted(classes, key=lambda group: words(group.name)), warnings


def _cohorts(lines: list[Line]) -> list[Group]:
    """Those who were graded together. The ones whose class is surest come first."""
    together: dict[tuple[Results, str], list[Line]] = defaultdict(list)
    for line in lines:
        together[line.results, line.group].append(line)
    cohorts = []
    for (results, group), own in together.items():
        parts = _folders(results)
        levels = [x for part in parts for x in re.split("[-_ ]", part) if re.match(r"[12]\D", x)]
        in_the_path = next(filter(None, map(class_name, [*reversed(parts), *levels])), "")
        cohorts.append(Group(group or in_the_path, {" ".join(parts)}, own))
    return sorted(cohorts, key=lambda x: (not x.lines[0].group, not x.name, -len(x.lines)))


def _folders(results: Results) -> list[str]:
    unsaid = rf"{naming.spellings(results.assignment)}|\.zip$|(?<![a-z])r[eé]sultats?(?![a-z])|^\.$"
    parts = [undated(without_copy_number(part)) for part in results.place.split("/")]
    return list(filter(None, (re.sub(unsaid, "", part).strip(" _-") for part in parts)))


def _place(cohort: Group, classes: list[Group]) -> None:
    """A cohort may be two classes that were graded together."""
    namesakes = [
        group for group in classes if cohort.name and are_one_class(group.name, cohort.name)
    ]
    homes = namesakes or [group for group in classes if _overlaps(cohort, group)]
    if len(homes) == 1:
        homes[0].lines += cohort.lines
        homes[0].folders |= cohort.folders
        return
    directories = {group: group.directory() for group in homes}
    homeless: list[Line] = []
    for line in cohort.lines:
        exact = [group for group in homes if directories[group].exactly(line.name)]
        found = exact or [group for group in homes if directories[group].partly(line.name)]
        (found[0].lines if len(found) == 1 else homeless).append(line)
    if homeless:
        classes.append(Group(cohort.name, cohort.folders, homeless))


def are_one_class(name: str, other: str) -> bool:
    return "".join(words(name)) == "".join(words(other))


def _overlaps(cohort: Group, group: Group) -> bool:
    """Whether so many of its names are that class's that they are the same pupils."""
    graded_apart = cohort.lines[0].results not in {line.results for line in group.lines}
    if cohort.name and not graded_apart:
        return False
    directory, names = group.directory(), {line.name for line in cohort.lines}
    size = min(len(names), len({tuple(sorted(words(x.name))) for x in group.lines}))
    full = sum(any(map(is_a_full_name, directory.exactly(name))) for name in names)
    if 2 * full > size and full >= _MANY:
        return True
    if cohort.lines[0].group or (class_name(cohort.name) and class_name(group.name)):
        return False
    is_beside = bool(set(map(fold, cohort.folders)) & set(map(fold, group.folders)))
    if (2 * full > size and full >= min(2, len(names))) or (is_beside and 3 * full >= size > 1):
        return True
    known = sum(bool(directory.exactly(name) or directory.partly(name)) for name in names)
    is_filed_apart = not is_beside and "" not in cohort.folders | group.folders
    is_telling = is_beside or (known >= _MANY and not is_filed_apart)
    is_the_same_list = known >= _NEARLY_ALL * size and is_telling
    return is_the_same_list and not _did_it_twice(cohort, group)


def _did_it_twice(cohort: Group, group: Group) -> bool:
    """Whether its names have other copies in that class, and nothing says which came last."""
    results = cohort.lines[0].results
    own = {fold(line.name): line for line in cohort.lines}
    pairs = [
        (own[fold(line.name)], line)
        for line in group.lines
        if line.results.assignment == results.assignment and fold(line.name) in own
        if not (results.follows(line.results) or line.results.follows(results))
        if not in_order([results, line.results], lambda each: each.place)
    ]
    return 2 * sum(one.has_the_work_of(other) for one, other in pairs) < len(pairs)


def _adopted(line: Line, directories: dict[Group, NameIndex[str]]) -> bool:
    """A newcomer may be missing from one roster, and be in the next."""
    homes = [
        group
        for group, directory in directories.items()
        if (names := directory.exactly(line.name))
        if (graded_with := {x.name for x in group.lines if x.results is line.results})
        if graded_with.isdisjoint(names)
    ]
    is_sure = len(homes) == 1 and is_a_full_name(line.name) and line.name == line.written
    if is_sure:
        homes[0].lines.append(line)
    return is_sure


def _left_out(line: Line) -> str:
    mark = "" if line.mark is None else f", notée {number(line.mark)},"
    said = how_to_say(line.written, "son nom", "sa classe", line.results.place)
    return (
        f"La copie « {line.written} » de {line.results.place}{mark} n'est celle d'aucun élève de "
        f"la liste, et ne compte pas. Pour qu'elle compte, {said}."
    )


def _name(classes: list[Group]) -> None:
    taken = {group.name for group in classes}
    for group in classes:
        if not group.name:
            first = min(group.folders) if len(group.folders) == 1 else ""
            names = [
                first or "Classe",
                *(f"{first or 'Classe'} {n + 2}" for n in range(len(taken) + 1)),
            ]
            group.name = next(name for name in names if name not in taken)
            taken.add(group.name)
