"""Gather a class's lines by pupil. What is not sure stays apart, and is put before the teacher."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from grader.classroom.names import Directory, by_last_name, is_a_full_name, spellings, words
from grader.term.classes import Group
from grader.term.identities import how_to_say
from grader.term.records import Line, Results
from grader.term.settings import IDENTITIES
from grader.text import listed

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


def pupils_of(group: Group) -> list[Pupil]:
    keys = _keys(group.lines)
    shared = _shared(group.lines, keys)
    piles: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    for line in group.lines:
        if line.is_confirmed or keys[line] not in shared:
            piles[(keys[line],)].append(line)
        else:
            piles[keys[line], line.identifier or line].append(line)
    pupils = [_pupil(lines, str(key[0]) if len(key) > 1 else "") for key, lines in piles.items()]
    return sorted(pupils, key=lambda pupil: by_last_name(pupil.name))


def _keys(lines: list[Line]) -> dict[Line, str]:
    """The same for all the ways to write one name."""
    known: dict[str, str] = {}
    keys = {}
    for line in lines:
        own = sorted(spellings(line.name))
        keys[line] = next((known[each] for each in own if each in known), line.name)
        for spelling in own:
            known.setdefault(spelling, keys[line])
    return keys


def _shared(lines: list[Line], keys: Mapping[Line, str]) -> set[str]:
    """The names that several pupils have: in some results, or under two logins."""
    unsaid = [line for line in lines if not line.is_confirmed]
    counts = Counter((keys[line], line.results) for line in unsaid)
    logins = Counter(key for key, _ in {(keys[x], x.login) for x in unsaid if x.login})
    return {
        *(key for (key, _), count in counts.items() if count > 1),
        *(key for key, count in logins.items() if count > 1),
        *(keys[line] for line in unsaid if _was_beside_a_namesake(line)),
    }


def _was_beside_a_namesake(line: Line) -> bool:
    """In its own class: the teacher may have renamed that one."""
    if line.name == line.written or line.login:
        return False
    others = [x for x in line.results.lines if x.written != line.written and x.is_listed]
    return any(x.group == line.group and words(x.name) == words(line.name) for x in others)


def _pupil(lines: list[Line], namesakes: str) -> Pupil:
    """Under the teacher's spelling, or else the one that most looks like a roster's."""
    best = max(lines, key=lambda x: (x.is_confirmed, bool(x.group), x.name != x.name.lower()))
    if not namesakes:
        return Pupil(best.name, lines)
    if best.login:
        return Pupil(f"{best.name} ({best.identifier})", lines)
    return Pupil(f"{best.written}, dans {best.results.place}", lines, namesakes)


def doubts(classes: Mapping[str, list[Pupil]]) -> Iterator[str]:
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
        example = how_to_say(lines[0].written, f"{name} A", "", lines[0].results.place)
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
    directories = {key: Directory((x.name, x) for x in own) for key, own in by_results.items()}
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


def _of_moves(classes: Mapping[str, list[Pupil]]) -> Iterator[str]:
    alike = defaultdict(list)
    for name, pupils in classes.items():
        for pupil in pupils:
            if is_a_full_name(pupil.name) and not pupil.is_confirmed:
                alike[tuple(sorted(words(pupil.name)))].append((name, pupil))
    for found in (each for each in alike.values() if len(each) > 1):
        groups = [name for name, _ in found]
        name = found[0][1].name
        yield (
            f"{name} est dans {listed(groups)}. Ses notes restent séparées, comme celles de deux "
            f"homonymes. Pour un changement de classe, ajoutez « {name};;sa nouvelle classe » à "
            f"{IDENTITIES} ; sinon, ajoutez-y « {name} » seul."
        )
