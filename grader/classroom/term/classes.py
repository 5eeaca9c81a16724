"""Give each line the class that the teacher has stated: the roster's, or else the folder's.

Two classes share some first names, so the pupils that two results have in common never join them.
Results whose class nothing states are taken for one class, and the teacher is told so.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations

from grader.classroom.intake.chronology import in_order, undated
from grader.classroom.people.directory import Directory
from grader.classroom.people.names import (
    class_name,
    is_a_full_name,
    name_key,
    without_copy_number,
    words,
)
from grader.classroom.term.records import Results, ResultsLine
from grader.classroom.term.settings import EVERYBODY, how_to_say
from grader.common.text import listed, number
from grader.pack import naming

_UNNAMED = "Classe"
_SCHOOL_YEAR = r"(?<![\d-])(20\d\d)[-_ ](?:20)?[2-9]\d(?![\d-])"
_NAMES_NO_CLASS = (
    r"(?i)(?<![^\W_])(?:r[eé]sultat|note|correction|devoir|dossier|tp|td|dm|ds"
    r"|trimestre|semestre|p[eé]riode)s?(?:[ _-]?\d+)?(?![^\W_])|\.zip$"
)
_HOW_TO_SEPARATE = (
    "mettez les résultats de chaque classe dans un dossier à son nom (1G2/ex5), ou écrivez ce nom "
    "devant celui de leurs ZIP"
)


@dataclass(frozen=True, eq=False)
class SchoolClass:
    """The lines of one class, in all the results of the term."""

    label: str  # what the teacher's tables call it
    qualifier: str  # what keeps it apart from another of that label: a school year, or a folder
    lines: list[ResultsLine] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.label} ({self.qualifier})" if self.qualifier else self.label

    @cached_property
    def directory(self) -> Directory[str]:
        return Directory({line.name: [line.name] for line in self.lines})


def in_classes(lines: list[ResultsLine]) -> tuple[list[SchoolClass], list[str]]:
    """Return the classes, with warnings about what was assumed and about copies of nobody."""
    stated = _as_stated([line for line in lines if line.is_listed])
    classes, warnings = [], _of_unknown_years(stated)
    for each in stated:
        is_alone = sum(other.qualifier == each.qualifier for other in stated) == 1
        # A folder that holds every result tells no class from another, unless it is like `1G2`.
        is_assumed = each.label == _UNNAMED or (is_alone and not class_name(each.label))
        parts, warning = _checked(each) if is_assumed else ([each], "")
        classes += parts
        warnings += [warning] if warning else []
    for line in (line for line in lines if not line.is_listed):
        home = _class_of_a_newcomer(line, classes)
        if home:
            home.lines.append(line)
        else:
            warnings.append(_left_out(line))
    return sorted(classes, key=lambda each: words(each.name)), warnings


def label_of(line: ResultsLine) -> str:
    """Return the name of a line's class, as its roster or its folder gives it."""
    return line.group or _label_in(line.results.place, line.results.assignment) or _UNNAMED


def are_one_class(name: str, other: str) -> bool:
    """Tell whether two names of classes differ only by case, accents, spaces or punctuation."""
    return _class_key(name) == _class_key(other)


def _class_key(name: str) -> str:
    return "".join(words(name))


@lru_cache(maxsize=1024)  # every line of some results asks the same
def _label_in(path: str, assignment: str) -> str:
    """Return all that a path says beside the work and the time.

    No word of it is left out, since any may be what tells two classes apart: `1NSI lundi`.
    """
    parts = []
    for folder in path.split("/"):
        part = undated(without_copy_number(folder))
        for pattern in (naming.spellings(assignment), _SCHOOL_YEAR, _NAMES_NO_CLASS):
            part = re.sub(pattern, "", part)
        parts += [part.strip(" _-")] if words(part) else []
    return " ".join(dict.fromkeys(parts))


def _as_stated(lines: list[ResultsLine]) -> list[SchoolClass]:
    """Gather the lines by school year and by label.

    The lines of rosters come first, from the longest, so that their spellings prevail.
    """
    sizes = Counter((line.results, line.group) for line in lines)
    has_several_years = len({_school_year(line.results) for line in lines}) > 1
    classes: dict[tuple[str, str], SchoolClass] = {}
    for line in sorted(lines, key=lambda line: (not line.group, -sizes[line.results, line.group])):
        label, year = label_of(line), _school_year(line.results) if has_several_years else ""
        classes.setdefault((_class_key(label), year), SchoolClass(label, year)).lines.append(line)
    return list(classes.values())


def _school_year(results: Results) -> str:
    """Return the school year that the path names, in one spelling, or ""."""
    found = re.search(_SCHOOL_YEAR, results.place)
    return f"{found[1]}-{int(found[1]) + 1}" if found else ""


def _of_unknown_years(classes: list[SchoolClass]) -> list[str]:
    """Warn of each class that is both in a school year's folder and outside any."""
    years = {_class_key(each.label): each.qualifier for each in classes if each.qualifier}
    return [
        f"Rien ne dit l'année de {listed(dict.fromkeys(x.results.place for x in each.lines))} : "
        f"ces résultats restent séparés de {each.label} ({year}). S'ils sont de cette année, "
        "mettez-les dans son dossier."
        for each in classes
        if not each.qualifier and (year := years.get(_class_key(each.label)))
    ]


def _checked(assumed: SchoolClass) -> tuple[list[SchoolClass], str]:
    """Return what becomes of a class that nothing states, and what the teacher must know of it.

    It stays whole, unless two of its results look like two classes'. Nothing would then say whose
    the others are, so each gets a table of its own.
    """
    by_results: dict[Results, list[ResultsLine]] = defaultdict(list)
    for line in assumed.lines:
        by_results[line.results].append(line)
    if len(by_results) == 1 or all(line.group for line in assumed.lines):
        return [assumed], ""
    places = listed(results.place for results in by_results)
    how_to_join = how_to_say(EVERYBODY, group="son nom", results=assumed.label)
    if any(_are_rivals(*pair) for pair in combinations(by_results.values(), 2)):
        apart = [SchoolClass(assumed.label, key.place, own) for key, own in by_results.items()]
        return apart, (
            f"Dans {places}, des élèves de même nom ont deux copies d'un même devoir : "
            f"ces résultats ont chacun leur tableau. S'il y a plusieurs classes, "
            f"{_HOW_TO_SEPARATE}. S'il n'y en a qu'une, {how_to_join}."
        )
    return [assumed], (
        f"Les résultats de {places} comptent pour une seule classe, « {assumed.label} », où un "
        f"même nom est un même élève. S'il y en a plusieurs, {_HOW_TO_SEPARATE}. Sinon, pour "
        f"ne plus voir ce message, {how_to_join}."
    )


def _are_rivals(one: list[ResultsLine], other: list[ResultsLine]) -> bool:
    """Tell whether two unordered results of one assignment give the same names different work."""
    first, second = one[0].results, other[0].results
    if first.assignment != second.assignment or first.follows(second) or second.follows(first):
        return False
    if in_order([first, second], lambda results: results.place):
        return False
    by_name = {name_key(line.name): line for line in one if line.exercises}
    pairs = [
        (by_name[key], x) for x in other if x.exercises and (key := name_key(x.name)) in by_name
    ]
    return 2 * sum(line.has_the_work_of(twin) for line, twin in pairs) < len(pairs)


def _class_of_a_newcomer(line: ResultsLine, classes: list[SchoolClass]) -> SchoolClass | None:
    """Return the class of a pupil who was missing from this roster, and is in another of it."""
    if not is_a_full_name(line.name) or line.name != line.written:
        return None
    homes = []
    for each in classes:
        namesakes = each.directory.same(line.name)
        graded_with = {other.name for other in each.lines if other.results is line.results}
        if namesakes and graded_with and graded_with.isdisjoint(namesakes):
            homes.append(each)
    return homes[0] if len(homes) == 1 else None


def _left_out(line: ResultsLine) -> str:
    mark = "" if line.mark is None else f", notée {number(line.mark)},"
    said = how_to_say(line.written, "son nom", "sa classe", line.results.place)
    return (
        f"La copie « {line.written} » de {line.results.place}{mark} n'est celle d'aucun élève de "
        f"la liste, et ne compte pas. Pour qu'elle compte, {said}."
    )
