"""The orders that open a desk, list its assignments, and write it as a file.

The screen stores the pack, as the ZIP at `_STORED`.
"""

from __future__ import annotations

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from grader.classroom import desks
from grader.classroom.results import Provenance
from grader.common.files import write_whole
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.site.engine.drops import DROPPED, drops_in
from grader.site.engine.entries import View
from grader.site.engine.open_desk import CURRENT
from grader.storage.archives import files_in, unzipped, zipped

_STORED, _OFFERED, _WHOLE = Path("/tmp/pack.zip"), Path("/tmp/autre.zip"), Path("/tmp/bureau.zip")


async def open(frame: Any, path: str, origin: dict[str, str]) -> list[View]:
    """Open the pack that the screen has written there, or none, and return its assignments."""
    files = unzipped(Path(path).read_bytes()) if path else {}
    await CURRENT.change(frame, lambda backend: None, desks.Desk(files, Provenance(**origin)))
    return assignments()


def assignments() -> list[View]:
    pack = CURRENT.opened
    if pack is None:
        return []
    ready = [_summary(pack, each) for each in pack.assignments.values()]
    return ready + [View(name=name, title="", version="") for name in pack.unfinished.assignments]


def _summary(pack: Pack, assignment: Assignment) -> View:
    return {
        "name": assignment.name,
        "title": assignment.title,
        "version": pack.version_of(assignment),
    }


def changed() -> View:
    """Return what the screen needs after a change: the pack to store, and its assignments."""
    write_whole(_STORED, zipped(CURRENT.desk.pack, deflates=True))
    return {"path": str(_STORED), "assignments": assignments()}


async def find(frame: Any) -> View | None:
    """Return the desk or the pack that was dropped on the exercises, if that is what it is."""
    [drop] = drops_in(DROPPED / "exercises")
    items = list(drop.iterdir())
    if len(items) == 1 and items[0].is_file() and items[0].suffix.lower() == ".zip":
        files = files_in(items[0], items[0].name, lambda _: True)
    else:
        files = {x.relative_to(drop): x.read_bytes() for x in drop.rglob("*") if x.is_file()}
    found = desks.desk_in(items[0].name, files)
    if found is None:
        return None
    path = ""
    if found.pack and found.pack != CURRENT.desk.pack:
        write_whole(_OFFERED, zipped(found.pack, deflates=True))
        path = str(_OFFERED)
    return {"path": path, "origin": asdict(found.origin), "facts": found.facts}


async def archive(frame: Any, facts: list[object]) -> str:
    """Return the path of the whole desk, with these facts."""
    write_whole(_WHOLE, desks.dumped(replace(CURRENT.desk, facts=facts)))
    return str(_WHOLE)
