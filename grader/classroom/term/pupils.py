"""Say which lines of a term are one pupil's. What is not sure stays apart, and the teacher is told.

The teacher's identities apply first, since they may move a line to another class. The lines of
each class are then gathered by name and by login.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from grader.classroom.people.directory import Directory
from grader.classroom.people.names import (
    by_last_name,
    first_spellings,
    is_a_full_name,
    name_key,
    words,
)
from grader.classroom.term.classes import SchoolClass, are_one_class, label_of
from grader.classroom.term.records import Results, ResultsLine
from grader.classroom.term.settings import EVERYBODY, IDENTITIES, IdentityLine, how_to_say
from grader.common.errors import GraderError
from grader.common.text import fold, listed

_MAX_MISSPELT = 200  # pupils among whom a typing mistake is looked for
_MAX_SUGGESTED = 5  # names


@dataclass(frozen=True, eq=False)
class TermPupil:
    """One pupil of a class, with their line in each of its results."""

    name: str  # no other pupil of the class has it
    lines: list[ResultsLine]
    shared_name: str = ""  # if they have namesakes, and nothing tells whose a line is

    @cached_property
    def results(self) -> frozenset[Results]:
        return frozenset(line.results for line in self.lines)

    @property
    def is_settled(self) -> bool:
        """Tell whether the teacher has said who this is, or is already asked about namesakes."""
        return bool(self.shared_name) or all(line.is_confirmed for line in self.lines)


def identified(
    lines: list[ResultsLine], identities: list[IdentityLine]
) -> tuple[list[ResultsLine], list[str]]:
    """Return the lines under their true names and classes, and warnings about unused identities."""
    warnings = []
    for move in (each for each in identities if each.name == EVERYBODY):
        if move.true_name or not (move.group and move.results):
            raise GraderError(f"{move.place} : il faut « {EVERYBODY};;la classe;les résultats ».")
        if not any(_is_in(line, move.results) for line in lines):
            warnings.append(
                f"{move.place} : aucun dossier, aucun devoir et aucune classe ne s'appelle "
                f"« {move.results} ». Cette ligne est sans effet."
            )
        lines = [replace(x, group=move.group) if _is_in(x, move.results) else x for x in lines]
    identities = [each for each in identities if each.name != EVERYBODY]
    directory = Directory({line: [line.written] for line in lines})
    said: dict[ResultsLine, IdentityLine] = {}
    for identity in sorted(identities, key=lambda each: not each.results):
        meant = [x for x in _named(identity.name, directory) if _is_in(x, identity.results)]
        if not meant:
            warnings.append(
                f"{identity.place} : « {identity.name} » n'est dans aucun de ces résultats. "
                "Cette ligne est sans effet."
            )
        for line in meant:
            _refuse_a_contradiction(said.setdefault(line, identity), identity)
    named = _named_by_login(lines)
    return [_confirmed(x, said[x], lines) if x in said else named[x] for x in lines], warnings


def _named(name: str, directory: Directory[ResultsLine]) -> list[ResultsLine]:
    """Return the lines of that name. Beside `MARTIN Thomas`, `THOMAS Martin` is somebody else."""
    found = directory.same(name)
    as_typed = {line.results for line in found if line.written == name}
    return [line for line in found if line.written == name or line.results not in as_typed]


def _is_in(line: ResultsLine, typed: str) -> bool:
    """Tell whether a line is in the folder, the assignment or the class that the teacher typed."""
    wanted = fold(typed).replace("\\", "/").removesuffix("/.").strip("/")
    return (
        not wanted
        or f"/{wanted}/" in f"/{fold(line.results.place)}/"
        or wanted == fold(line.results.assignment)
        or are_one_class(wanted, label_of(line))
    )


def _refuse_a_contradiction(first: IdentityLine, other: IdentityLine) -> None:
    """Refuse two identities that disagree, unless just one of them is for some results only."""
    says_the_same = (first.true_name, first.group) == (other.true_name, other.group)
    if not says_the_same and bool(first.results) == bool(other.results):
        raise GraderError(
            f"{other.place} : pour {other.name}, cette ligne contredit {first.place}. "
            "Rien n'a été modifié."
        )


def _confirmed(line: ResultsLine, identity: IdentityLine, lines: list[ResultsLine]) -> ResultsLine:
    name, group = identity.true_name or line.written, identity.group or line.group
    if not (group or line.is_listed):
        group = _class_in_the_roster(name, [x for x in lines if x.results is line.results])
    return replace(line, name=name, group=group, is_listed=True, is_confirmed=True)


def _class_in_the_roster(name: str, roster: list[ResultsLine]) -> str:
    """Return the class that a roster gives to this name, or else its only class, or ""."""
    classed = [line for line in roster if line.group]
    namesakes = Directory({line: [line.name] for line in classed}).same(name)
    groups = {line.group for line in namesakes or classed}
    return groups.pop() if len(groups) == 1 else ""


def _named_by_login(lines: list[ResultsLine]) -> dict[ResultsLine, ResultsLine]:
    """Give all the lines of one login the fullest name that it comes with."""
    names = defaultdict(list)
    for line in lines:
        names[line.login].append(line.name)

    def fullest(login: str) -> str:
        return max(names[login], key=lambda name: (name.lower() != login, len(words(name))))

    return {line: replace(line, name=fullest(line.login)) if line.login else line for line in lines}


def pupils_of(school_class: SchoolClass) -> list[TermPupil]:
    """Return the pupils of a class, sorted by last name."""
    lines = school_class.lines
    spelling = first_spellings(name for line in lines for name in (line.name, line.own_name))
    shared = _shared_names(lines, spelling)
    told_apart = _told_apart_by_capitals(lines, spelling)
    as_written: dict[str, list[ResultsLine]] = defaultdict(list)
    by_name: dict[str, list[ResultsLine]] = defaultdict(list)
    namesakes: dict[tuple[str, object], list[ResultsLine]] = defaultdict(list)
    for line in lines:
        name = spelling[line.name]
        if line.name in told_apart:
            as_written[line.name].append(line)
        elif line.is_confirmed or name not in shared:
            by_name[name].append(line)
        else:
            namesakes[name, line.identifier or line].append(line)
    pupils = [TermPupil(_best(own).name, own) for own in (*as_written.values(), *by_name.values())]
    pupils += [_namesake(name, own) for (name, _), own in namesakes.items()]
    return sorted(pupils, key=lambda pupil: by_last_name(pupil.name))


def _shared_names(lines: list[ResultsLine], spelling: Mapping[str, str]) -> set[str]:
    """Return the names that are twice in the same results, or that come with two logins."""
    in_results = Counter((spelling[line.own_name], line.results) for line in lines)
    with_logins = {(spelling[line.own_name], line.login) for line in lines if line.login}
    logins = Counter(name for name, _ in with_logins)
    together = {name for (name, _), count in in_results.items() if count > 1}
    return together | {name for name, count in logins.items() if count > 1}


def _told_apart_by_capitals(lines: list[ResultsLine], spelling: Mapping[str, str]) -> set[str]:
    """Return names such as `MARTIN Thomas` and `THOMAS Martin`, if they are in the same results."""
    alike = defaultdict(list)
    for line in lines:
        if any(map(str.isupper, line.name.split())) and not line.name.isupper():
            alike[spelling[line.name], line.results].append(line.name)
    apart = set()
    for names in alike.values():
        if 1 < len(names) == len({tuple(by_last_name(name)) for name in names}):
            apart.update(names)
    return apart


def _best(lines: list[ResultsLine]) -> ResultsLine:
    """Return the line with the teacher's spelling, or else the one that is most like a roster's."""
    return max(lines, key=lambda x: (x.is_confirmed, bool(x.group), x.name != x.name.lower()))


def _namesake(shared_name: str, lines: list[ResultsLine]) -> TermPupil:
    best = _best(lines)
    if best.login:
        return TermPupil(f"{best.name} ({best.identifier})", lines)
    return TermPupil(f"{best.written}, dans {best.results.place}", lines, shared_name)


def doubts(classes: Mapping[SchoolClass, list[TermPupil]]) -> Iterator[str]:
    """Yield a warning wherever two pupils, or two classes, may be one."""
    for pupils in classes.values():
        yield from _of_namesakes(pupils)
        yield from _of_spellings([pupil for pupil in pupils if not pupil.is_settled])
    yield from _of_moves(classes)


def _of_namesakes(pupils: list[TermPupil]) -> Iterator[str]:
    examples: dict[str, ResultsLine] = {}
    for pupil in pupils:
        if pupil.shared_name:
            examples.setdefault(pupil.shared_name, pupil.lines[0])
    for name, line in examples.items():
        example = how_to_say(line.written, f"{line.name} A", results=line.results.place)
        yield (
            f"Plusieurs élèves s'appellent {name}, et rien ne dit d'un devoir à l'autre qui est "
            f"qui : chaque copie a sa ligne. Pour les réunir, {example}, et de même pour "
            "les autres."
        )


def _of_spellings(pupils: list[TermPupil]) -> Iterator[str]:
    """Yield a warning for near names. Two pupils who were ever graded together are surely two."""
    by_results = defaultdict(list)
    for pupil in pupils:
        by_results[pupil.results].append(pupil)
    fullest_first = sorted(by_results, key=lambda results: -len(results))
    directories = {
        results: Directory({pupil: [pupil.name] for pupil in own})
        for results, own in by_results.items()
    }
    for first, second in combinations(fullest_first, 2):
        directory = directories[first]
        find = directory.near if len(by_results[first]) <= _MAX_MISSPELT else directory.partial
        for pupil in by_results[second] if first.isdisjoint(second) else ():
            if near := find(pupil.name):
                yield _may_be(pupil, near)


def _may_be(pupil: TermPupil, near: list[TermPupil]) -> str:
    names = listed((f"« {each.name} »" for each in near[:_MAX_SUGGESTED]), "ou")
    short, full = sorted([pupil, near[0]], key=lambda each: len(words(each.name)))
    return (
        f"« {pupil.name} » ({pupil.lines[0].results.place}) est peut-être {names}. Leurs notes "
        f"restent séparées. Si c'est le même élève, {how_to_say(short.name, full.name)} ; "
        f"sinon, ajoutez-y « {pupil.name} » seul."
    )


def _of_moves(classes: Mapping[SchoolClass, list[TermPupil]]) -> Iterator[str]:
    """Yield a warning for names that are in two classes, and were never graded together."""
    alike = defaultdict(list)
    for school_class, pupils in classes.items():
        for pupil in pupils:
            if not pupil.is_settled:
                alike[school_class.qualifier, name_key(pupil.name)].append((school_class, pupil))
    in_both = defaultdict(list)
    for found in alike.values():
        for (here, one), (there, other) in combinations(found, 2):
            if here != there and one.results.isdisjoint(other.results):
                in_both[here, there].append(one.name)
    for (here, there), names in in_both.items():
        smaller_class = min(len(classes[here]), len(classes[there]))
        if len(names) > 1 and 2 * len(names) > smaller_class:
            yield _may_be_one_class(here, there, len(names))
        else:
            full_names = filter(is_a_full_name, names)
            yield from (_may_have_moved(name, here.name, there.name) for name in full_names)


def _may_be_one_class(here: SchoolClass, there: SchoolClass, count: int) -> str:
    kept, other = sorted([here, there], key=lambda x: (not x.lines[0].group, len(x.label)))
    return (
        f"{here.name} et {there.name} ont {count} noms en commun, et restent deux classes. "
        f"Si c'est la même, {how_to_say(EVERYBODY, group=kept.label, results=other.label)}."
    )


def _may_have_moved(name: str, here: str, there: str) -> str:
    return (
        f"{name} est dans {here} et {there}. Ses notes restent séparées, comme celles de deux "
        f"homonymes. Pour un changement de classe, ajoutez « {name};;sa nouvelle classe » à "
        f"{IDENTITIES} ; sinon, ajoutez-y « {name} » seul."
    )
