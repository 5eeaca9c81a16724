"""Gather a class's lines by pupil. What is not sure stays apart, and is put before the teacher."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from grader.classroom.people.names import (
    NameIndex,
    by_last_name,
    is_a_full_name,
    name_key,
    spellings,
    words,
)
from grader.classroom.term.classes import SchoolClass
from grader.classroom.term.records import Line, Results
from grader.classroom.term.settings import EVERYBODY, IDENTITIES, how_to_say
from grader.common.text import listed

_MAX_MISSPELT = 200  # pupils among whom a slip of the keyboard is looked for


@dataclass(frozen=True, eq=False)
class Pupil:
    name: str  # no other of the class has it
    lines: list[Line]
    namesakes: str = ""  # what it has in common with others, if nothing tells whose a line is

    @cached_property
    def results(self) -> frozenset[Results]:
        return frozenset(line.results for line in self.lines)

    @property
    def is_confirmed(self) -> bool:
        return all(line.is_confirmed for line in self.lines)


def pupils_of(group: SchoolClass) -> list[Pupil]:
    keys = _keys(name for line in group.lines for name in (line.name, line.own_name))
    shared = _shared(group.lines, keys)
    spelt_apart = _spelt_apart(group.lines, keys)
    piles: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    for line in group.lines:
        if line.name in spelt_apart:
            piles[((line.name,),)].append(line)
        elif line.is_confirmed or keys[line.name] not in shared:
            piles[(keys[line.name],)].append(line)
        else:
            piles[keys[line.name], line.identifier or line].append(line)
    pupils = [_pupil(lines, str(key[0]) if len(key) > 1 else "") for key, lines in piles.items()]
    return sorted(pupils, key=lambda pupil: by_last_name(pupil.name))


def _keys(names: Iterable[str]) -> dict[str, str]:
    """The same for all the ways to write one name."""
    known: dict[str, str] = {}
    keys = {}
    for name in dict.fromkeys(names):
        own = sorted(spellings(name))
        keys[name] = next((known[each] for each in own if each in known), name)
        for spelling in own:
            known.setdefault(spelling, keys[name])
    return keys


def _shared(lines: list[Line], keys: Mapping[str, str]) -> set[str]:
    """The names that several pupils have: in some results, or under two logins."""
    counts = Counter((keys[line.own_name], line.results) for line in lines)
    logins = Counter(key for key, _ in {(keys[x.own_name], x.login) for x in lines if x.login})
    together = {key for (key, _), count in counts.items() if count > 1}
    return together | {key for key, count in logins.items() if count > 1}


def _spelt_apart(lines: list[Line], keys: Mapping[str, str]) -> set[str]:
    """`MARTIN Thomas` beside `THOMAS Martin`: their capitals say which is the last name."""
    beside = defaultdict(list)
    for line in lines:
        if any(map(str.isupper, line.name.split())) and not line.name.isupper():
            beside[keys[line.name], line.results].append(line.name)
    apart = [x for x in beside.values() if 1 < len(x) == len({tuple(by_last_name(y)) for y in x})]
    return {name for names in apart for name in names}


def _pupil(lines: list[Line], namesakes: str) -> Pupil:
    """Under the teacher's spelling, or else the one that most looks like a roster's."""
    best = max(lines, key=lambda x: (x.is_confirmed, bool(x.group), x.name != x.name.lower()))
    if not namesakes:
        return Pupil(best.name, lines)
    if best.login:
        return Pupil(f"{best.name} ({best.identifier})", lines)
    return Pupil(f"{best.written}, dans {best.results.place}", lines, namesakes)


def doubts(classes: Mapping[SchoolClass, list[Pupil]]) -> Iterator[str]:
    for pupils in classes.values():
        yield from _of_namesakes(pupils)
        yield from _of_spellings(
            [pupil for pupil in pupils if not (pupil.namesakes or pupil.is_confirmed)]
        )
    yield from _of_moves(classes)


def _of_namesakes(pupils: list[Pupil]) -> Iterator[str]:
    alike = defaultdict(list)
    for pupil in pupils:
        if pupil.namesakes:
            alike[pupil.namesakes].append(pupil.lines[0])
    for name, lines in alike.items():
        example = how_to_say(lines[0].written, f"{lines[0].name} A", "", lines[0].results.place)
        yield (
            f"Plusieurs élèves s'appellent {name}, et rien ne dit d'un devoir à l'autre qui est "
            f"qui : chaque copie a sa ligne. Pour les réunir, {example}, et de même pour "
            "les autres."
        )


def _of_spellings(pupils: list[Pupil]) -> Iterator[str]:
    """Two who were graded together are two."""
    by_results = defaultdict(list)
    for pupil in pupils:
        by_results[pupil.results].append(pupil)
    commonest = sorted(by_results, key=lambda results: -len(results))
    directories = {key: NameIndex((x.name, x) for x in own) for key, own in by_results.items()}
    for first, second in combinations(commonest, 2):
        for pupil in by_results[second] if first.isdisjoint(second) else ():
            near = directories[first].partly(pupil.name)
            if not near and len(by_results[first]) <= _MAX_MISSPELT:
                near = directories[first].misspelt(pupil.name)
            if near:
                yield _may_be(pupil, near)


def _may_be(pupil: Pupil, near: list[Pupil]) -> str:
    names = listed((f"« {each.name} »" for each in near[:5]), "ou")
    short, full = sorted([pupil, near[0]], key=lambda each: len(words(each.name)))
    return (
        f"« {pupil.name} » ({pupil.lines[0].results.place}) est peut-être {names}. Leurs notes "
        f"restent séparées. Si c'est le même élève, {how_to_say(short.name, full.name)} ; "
        f"sinon, ajoutez-y « {pupil.name} » seul."
    )


def _of_moves(classes: Mapping[SchoolClass, list[Pupil]]) -> Iterator[str]:
    """Two who were graded together are two."""
    alike = defaultdict(list)
    for each, pupils in classes.items():
        for pupil in pupils:
            if not (pupil.is_confirmed or pupil.namesakes):
                alike[each.qualifier, name_key(pupil.name)].append((each, pupil))
    in_both = defaultdict(list)
    for found in alike.values():
        for (here, one), (there, other) in combinations(found, 2):
            if here != there and one.results.isdisjoint(other.results):
                in_both[here, there].append(one.name)
    for (here, there), names in in_both.items():
        if 2 * len(names) > max(2, min(len(classes[here]), len(classes[there]))):
            yield _may_be_one_class(here, there, len(names))
        else:
            full_names = filter(is_a_full_name, names)
            yield from (_may_have_moved(name, here.name, there.name) for name in full_names)


def _may_be_one_class(here: SchoolClass, there: SchoolClass, count: int) -> str:
    kept, other = sorted([here, there], key=lambda each: not each.lines[0].group)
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
