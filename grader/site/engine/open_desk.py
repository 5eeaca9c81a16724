"""The pack that the teacher's page has open. A change to it is made whole, or not at all."""

from __future__ import annotations

import asyncio
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pyodide.ffi import run_sync

from grader.authoring import shrinking
from grader.classroom import desks
from grader.classroom.results import Provenance
from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.pack.compiled import Compiled, Fails
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import BANKS, EXERCISES, sources
from grader.runner.interface import Backend
from grader.runner.wasm.page import can_wait
from grader.site.engine.hosting import hosted

Done = TypeVar("Done")

ROOT = Path("/pack")
_shrinking = asyncio.Lock()


class _Tools:
    def cache_folder(self, root: Path) -> Path:
        return root

    def compile(self, root: Path) -> Compiled:
        from grader.authoring.compiling import compile_pack  # it is slow to load

        return compile_pack(root)

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """Shrink one case at a time, unless each request would start the work again."""
        if can_wait():
            run_sync(_shrinking.acquire())
            try:
                shrinking.shrink(root, exercise, failed, fails)
            finally:
                _shrinking.release()


@dataclass
class OpenDesk:
    desk: desks.Desk
    opened: FullPack | None = None  # None while it has no exercise

    @property
    def pack(self) -> FullPack:
        if self.opened is None:
            raise GraderError("Ajoutez d'abord un exercice, ou déposez votre bureau.")
        return self.opened

    @property
    def origin(self) -> Provenance:
        contents = self.opened.index.fingerprint if self.opened else ""
        return replace(self.desk.origin, contents=contents)

    def exercise(self, id: str) -> Exercise | None:
        """Return an exercise, unless the open class was graded with a pack that is not here."""
        return self.opened.exercise(id) if self.opened and id in self.opened.signatures else None

    async def change(
        self, frame: Any, edit: Callable[[Backend], Done], start: desks.Desk | None = None
    ) -> Done:
        """Edit the files of this desk or of `start`, then bring the banks into step with them."""
        start = start or self.desk

        def work(backend: Backend) -> tuple[Done, FullPack | None]:
            _lay_out(start)
            done = edit(backend)
            return done, reopened() if sources(ROOT / EXERCISES, ".yml", ".yaml") else None

        try:
            done, self.opened = await hosted(frame, work)
        except BaseException:
            _lay_out(self.desk)
            raise
        self.desk = replace(
            start, pack=desks.pack_files_of(ROOT, ROOT / BANKS) if self.opened else {}
        )
        return done


def reopened() -> FullPack:
    """Open the files as they now are."""
    return open_pack(ROOT, _Tools())


def _lay_out(desk: desks.Desk) -> None:
    shutil.rmtree(ROOT, ignore_errors=True)
    for name, data in desk.pack.items():
        write_whole(ROOT / name, data)


CURRENT = OpenDesk(desks.Desk())
