"""A copy: files by their path, each read when it is first needed."""

from __future__ import annotations

import contextlib
import posixpath
from functools import partial
from typing import Collection, Iterator, Mapping

from grader.common.errors import GraderError
from grader.submission.blocks import Block
from grader.submission.module import Module
from grader.submission.reading import CODE_SUFFIXES, read_blocks

_MAX_BESIDE = 100


class Submission:
    """The files of one copy. Paths are written with `/`, and the `given` ones are the teacher's.

    In a subject, `homes` gives the path that stands for each of its modules.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        given: Collection[str] = (),
        homes: Mapping[str, str] | None = None,
    ) -> None:
        self.homes = homes or {}
        self.starters: set[str] = set()  # the shapes of handed-out code, shared by every module
        self.opened: dict[str, Module] = {}
        self._files = files
        self.given = given
        self._by_lower_case: dict[str, list[str]] = {}
        self._errors: dict[str, GraderError] = {}
        self._rewritten: dict[str, list[Block]] = {}

    def rewritten(self, old: Block, lines: list[str]) -> Submission:
        """Return the same copy, with other lines in one of its blocks."""
        other = Submission(self._files, self.given, self.homes)
        other.starters = self.starters
        blocks = self.module(old.file).blocks
        if old.cell is None:  # a whole script, or a notebook's cells joined into one program
            new = [old._replace(lines=lines)]
        else:
            new = [each._replace(lines=lines) if each.key == old.key else each for each in blocks]
        other._rewritten = {**self._rewritten, old.file: new}
        return other

    def module(self, path: str) -> Module:
        """Open a file, once. Raise `GraderError` if it cannot be read as Python."""
        if path in self._errors:
            raise self._errors[path]
        if path not in self.opened:
            neighbours = partial(self.importable, posixpath.dirname(path))
            try:
                blocks = self._rewritten.get(path) or read_blocks(path, self._files[path])
                is_given = path in self.given
                self.opened[path] = Module(path, blocks, neighbours, is_given, bool(self.homes))
            except GraderError as error:
                self._errors[path] = error
                raise
            self.opened[path].starters = self.starters
        return self.opened[path]

    def importable(self, folder: str, name: str) -> Module | None:
        """Return what `import name` means in a folder. An unreadable file counts as missing."""
        home = self.homes.get(f"{name}.py")
        wanted = home or posixpath.join(folder, f"{name}.py")
        if not self._by_lower_case:
            for path in self._files:
                self._by_lower_case.setdefault(path.lower(), []).append(path)
        paths = self._by_lower_case.get(wanted.lower())
        if not paths or not (home or name.isidentifier()):
            return None
        try:
            return self.module(wanted if wanted in paths else min(paths))
        except GraderError:
            return None

    def programs(self, but: Collection[str] = ()) -> Iterator[Module]:
        """Yield every program of the copy that can be read."""
        paths = sorted(path for path in self._files if path.lower().endswith(CODE_SUFFIXES))
        for path in (each for each in paths[:_MAX_BESIDE] if each not in but):
            with contextlib.suppress(GraderError):
                yield self.module(path)
