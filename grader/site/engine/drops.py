"""Put together what the teacher has dropped. The screen writes each drop in a numbered folder."""

from __future__ import annotations

import itertools
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from grader.classroom.intake.matching import Attribution, Matching
from grader.classroom.people.names import words
from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.common.text import some_of
from grader.storage.archives import files_in

Contents = TypeVar("Contents")

DROPPED = Path("/depot")
# What a message of the commands says, and what the screen says in its place.
_REWORDED = {
    r"/depot/pasted/0/solution\.py": "Votre solution",
    r"/pack/exercices/\w+\.ya?ml, ligne \d+, clé « exemples »": "Dans les exemples",
    r"/pack/exercices/\w+\.ya?ml, ligne \d+, clé « cas_limites »": "Dans les tests cachés",
    r"/depot/\w+/\d+/|/pack/(corrections/)?": "",
    r"/depot/\w+/\d+": "Votre dépôt",
    "écrivez-le dans son fichier .yml": "écrivez-le sous « Modifier »",
}


def drops_in(zone: Path) -> list[Path]:
    """Return the folder of each drop, from the earliest."""
    return sorted(zone.glob("*"), key=lambda drop: int(drop.name))


def gather(zone: Path, folder: Path) -> list[Path]:
    """Move all of a zone into `folder`. A second item of one name goes in `dossier 2`."""
    gathered = []
    for item in (item for drop in drops_in(zone) for item in sorted(drop.iterdir())):
        others = (folder / f"dossier {rank}" / item.name for rank in itertools.count(2))
        path = next(x for x in itertools.chain([folder / item.name], others) if not x.exists())
        path.parent.mkdir(parents=True, exist_ok=True)
        gathered.append(item.rename(path))
    return gathered


def source_in(zone: str) -> Path:
    """Return the one file or folder of a zone's drop, or else their folder. A ZIP is unpacked."""
    [drop] = drops_in(DROPPED / zone)
    items = list(drop.iterdir())
    if len(items) > 1:
        return drop
    [item] = items
    if item.is_dir() or item.suffix.lower() != ".zip":
        return item
    files = files_in(
        item, item.name, lambda path: not path.is_absolute() and ".." not in path.parts
    )
    item.unlink()
    item.mkdir()
    for path, data in files.items():
        write_whole(item / path, data)
    return item


def as_on_the_screen(message: str) -> str:
    """Name files as the teacher knows them. What they have pasted has no name."""
    for said, shown in _REWORDED.items():
        message = re.sub(said, shown, message)
    return message


def without_repeats(matching: Matching) -> Matching:
    """Keep once the copies that two drops both hold, if most of one drop is in the other.

    Otherwise they may be namesakes of two classes, who wrote the same code.
    """
    drops: dict[str, dict[object, Attribution]] = defaultdict(dict)
    for match in matching.matches:
        if not match.pupils:
            drops[match.hand_in.place.partition("/")[0]][_work_of(match)] = match
    repeats = set()
    for one, other in itertools.combinations(sorted(drops.values(), key=len), 2):
        common = [x for x in one if x in other and not _are_in_two_classes(one[x], other[x])]
        if 2 * len(common) > len(one):
            repeats |= {one[work] for work in common}
    if not repeats:
        return matching
    matches = [match for match in matching.matches if match not in repeats]
    names = some_of(sorted({match.name for match in repeats}))
    warning = f"Ces copies, déposées deux fois à l'identique, comptent une fois : {names}."
    return replace(matching, matches=matches, warnings=[*matching.warnings, warning])


def _work_of(match: Attribution) -> object:
    """Return a key that is the same for the same files under the same name."""
    files = [file for each in match.versions for file in each.files if not file.is_harmless]
    digests = frozenset(file.digest() for file in files)
    return tuple(words(match.name)), match.hand_in.moodle_id, digests


def _are_in_two_classes(one: Attribution, other: Attribution) -> bool:
    return len({one.hand_in.group, other.hand_in.group} - {""}) == 2


def read_as(name: str, path: Path, data: bytes, read: Callable[[Path], Contents]) -> Contents:
    """Have `read` find a dropped file alone in a folder, under the `name` that it looks for."""
    with tempfile.TemporaryDirectory() as folder:
        alone = Path(folder, name).with_suffix(path.suffix.lower())
        alone.write_bytes(data)
        try:
            return read(alone.parent)
        except GraderError as error:
            raise GraderError(str(error).replace(str(alone), path.as_posix())) from None
