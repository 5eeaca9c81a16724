"""Keep graded copies in the user's cache, so that a class is graded again only where it changed.

A copy is kept under a digest of all that its mark depends on: its files, the assignment, the pack
with its banks, this grader, this Python with its libraries, and the back end.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.classroom.intake.files import Entry
from grader.classroom.intake.hand_ins import HandIn
from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.common.installation import PACKAGE
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.storage.user_folders import copies_cache

_LIFETIME = 30 * 24 * 3600  # seconds: what is kept holds pupils' code, and often their names


class KeptCopies:
    """The copies of one assignment. A cache that cannot be read or written is an empty one."""

    def __init__(self, pack: Pack, assignment: Assignment, guards: Sequence[str]) -> None:
        self._folder = copies_cache()
        setting = [assignment.name, *guards, sys.version, *_libraries(), *_our_files()]
        self._setting = _digest([*map(os.fsencode, setting), *pack.contents()])
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for path in self._folder.iterdir():
                if time.time() - path.stat().st_mtime > _LIFETIME:
                    path.unlink()

    def place_of(self, hand_in: HandIn) -> Path:
        importable = [entry for entry in hand_in.attachments if entry.is_code]
        own, lent = (_digest(map(_digest_of, files)) for files in (hand_in.files, importable))
        return self._folder / _digest([self._setting, own, lent]).hex()

    def text_of(self, hand_in: HandIn) -> bytes:
        try:
            return self.place_of(hand_in).read_bytes()
        except OSError:
            return b""

    def keep(self, place: Path, text: bytes) -> None:
        with contextlib.suppress(OSError):
            write_whole(place, text)


def _digest(parts: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).digest()


def _digest_of(entry: Entry) -> bytes:
    try:
        data, error = b"" if entry.is_harmless else entry.read(), ""
    except GraderError as unread:
        data, error = b"", str(unread)
    return _digest([ascii([entry, error]).encode(), data])


def _libraries() -> Iterator[str]:
    """Yield what a copy may import: all that pip has installed, or that was dropped beside it."""
    for folder in map(Path, filter(None, sys.path)):
        pattern = "[!_]*" if folder.name.endswith("-packages") else "*-info"
        for path in sorted(folder.glob(pattern)):
            yield f"{path.name} {path.is_file() and path.stat().st_mtime_ns}"


def _our_files() -> Iterator[str]:
    """Yield what tells this grader from another of the same version."""
    for folder, inside, names in os.walk(PACKAGE):
        inside[:] = sorted(set(inside) - {"__pycache__", "node_modules"})
        for name in sorted(names):
            status = os.stat(os.path.join(folder, name))
            yield f"{name} {status.st_size} {status.st_mtime_ns}"
