"""A desk: the one ZIP in which the teacher's page keeps a pack, and all that was typed for classes.

Without its `bureau.json`, it is an ordinary pack. Later releases must go on reading that file.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.results import MAX_RESULTS, Provenance
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_bytes, write_whole
from grader.pack.full import FullPack
from grader.pack.layout import BANKS, CONFIG, CORRECTIONS, EXERCISES, LITTER, pack_files
from grader.storage.archives import files_in, zipped

NOTES = "bureau.json"
STARTED_IN_A_PAGE = Provenance("celui de votre page", "page")

_VERSION = 1
_MAX_EXTRA = 8 * MEGABYTE  # a file that no bank depends on, such as an explorer's data


@dataclass(frozen=True)
class Desk:
    pack: Mapping[str, bytes] = field(default_factory=dict)  # its files, by path
    origin: Provenance = STARTED_IN_A_PAGE
    facts: Sequence[object] = ()  # as JSON, so that those of a later release are kept too


def pack_files_of(root: Path, banks: Path) -> dict[str, bytes]:
    """Read a pack's sources, and its banks, which are in the cache if it is read-only."""
    found = [path for top in (EXERCISES, CORRECTIONS) for path in (root / top).rglob("*")]
    small = [path for path in found if path.is_file() and path.stat().st_size <= _MAX_EXTRA]
    extras = [path for path in small if _is_of_a_pack(path.relative_to(root))]
    paths = {path.relative_to(root): path for path in (*pack_files(root), *extras)}
    paths |= {BANKS / path.name: path for path in banks.glob("*.json")}
    return {name.as_posix(): read_bytes(paths[name]) for name in sorted(paths)}


def _is_of_a_pack(path: Path) -> bool:
    """Tell whether a path is among a pack's own, and stays inside its folder on any system."""
    is_inside = path.parts[:1] in ((EXERCISES,), (CORRECTIONS,)) and len(path.parts) > 1
    return is_inside and not re.search(rf"{LITTER}|[:\\]", path.as_posix())


def dumped(desk: Desk) -> bytes:
    return zipped(_files_of(desk), deflates=True)


def _files_of(desk: Desk) -> dict[str, bytes]:
    origin = {"nom": desk.origin.name, "emplacement": desk.origin.place}
    notes = {"version": _VERSION, "pack": origin, "saisies": desk.facts}
    return {NOTES: json.dumps(notes).encode(), **desk.pack}


def root_among(paths: Collection[Path]) -> Path | None:
    """Return the shallowest folder that is a desk or a pack, among those of these files."""
    with_exercises = {path.parent.parent for path in paths if path.parent.name == EXERCISES}
    desks = [path.parent for path in paths if path.name == NOTES]
    packs = [x.parent for x in paths if x.name == CONFIG and x.parent in with_exercises]
    return min(sorted([*desks, *packs]), key=lambda root: len(root.parts), default=None)


def desk_in(name: str, files: Mapping[Path, bytes]) -> Desk | None:
    """Return the desk or the pack that these files hold, if any. Errors call it `name`."""
    root = root_among(files)
    if root is None:
        return None
    own = {x.relative_to(root): data for x, data in files.items() if x.is_relative_to(root)}
    pack = {x.as_posix(): data for x, data in own.items() if x == Path(CONFIG) or _is_of_a_pack(x)}
    notes = _read_notes(name, own[Path(NOTES)]) if Path(NOTES) in own else Desk()
    return replace(notes, pack=pack)


def _read_notes(name: str, data: bytes) -> Desk:
    try:
        notes = json.loads(data)
        if notes["version"] > _VERSION:
            raise GraderError(f"{name} : il vient d'une version plus récente du correcteur.")
        origin = Provenance(str(notes["pack"]["nom"]), str(notes["pack"]["emplacement"]))
        return Desk(origin=origin, facts=list(notes["saisies"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise GraderError(f"{name} : son fichier {NOTES} est abîmé.") from None


def unpack(path: Path, root: Path) -> None:
    """Lay the ZIP of a desk or of a pack out in an empty folder."""
    desk = desk_in(str(path), files_in(path, str(path), lambda _: True))
    if desk is None or CONFIG not in desk.pack:
        raise GraderError(f"{path} : cette archive ne contient aucun exercice.")
    for name, data in _files_of(desk).items():
        write_whole(root / name, data)


def notes_of(pack: FullPack) -> Desk:
    """Return where a pack comes from, and the facts that lie beside it if it was a desk."""
    path = pack.root / NOTES
    if not path.is_file():
        return Desk(origin=Provenance.of_pack(pack))
    notes = _read_notes(str(pack.root), read_bytes(path, MAX_RESULTS))
    return replace(notes, origin=replace(notes.origin, contents=pack.index.fingerprint))
