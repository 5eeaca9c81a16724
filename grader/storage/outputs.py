"""Write a set of files into a folder that people also use, and lose nothing of theirs."""

from __future__ import annotations

import contextlib
import errno
import hashlib
import itertools
import json
import os
import shutil
import signal
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from grader.common.files import cause, write_whole

SET_ASIDE = "mis-de-cote"
_DRAFTS = ".brouillon-"
_LOCK = ".verrou"


@contextlib.contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other run that writes there. The lock ends with its process, even if killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK):
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # on Windows, the library removes it on release
                (folder / _LOCK).unlink()


@dataclass
class Delivery:
    """The files that could not simply be put in place."""

    kept: list[str] = field(default_factory=list)  # somebody's files, left in place
    set_aside: dict[str, Path] = field(default_factory=dict)  # somebody's, and where they now are
    failed: dict[str, str] = field(default_factory=dict)  # ours that were not written, and why


class Outputs:
    """A set of files that are written in a scratch folder, then moved into place together.

    The manifest remembers which files are ours. Use this class while `alone_in` the folder.
    """

    def __init__(self, folder: Path, manifest: str) -> None:
        self.folder = folder
        self._manifest = folder / manifest
        self._scratch = folder / f"{_DRAFTS}{os.urandom(6).hex()}"
        self._drafts: dict[str, Path] = {}
        try:
            fields = json.loads(self._manifest.read_bytes())
            self._ours = {str(name): list(digests) for name, digests in fields["files"].items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            self._ours = {}

    def __enter__(self) -> Outputs:
        for abandoned in self.folder.glob(f"{_DRAFTS}*"):  # by a run that was killed
            shutil.rmtree(abandoned, ignore_errors=True)
        # Not `mkdtemp`. On Windows its files keep private rights once moved, and on a read-only
        # share it retries almost without end (CPython issue 66305).
        self._scratch.mkdir(parents=True)
        return self

    def __exit__(self, *exception: object) -> None:
        shutil.rmtree(self._scratch, ignore_errors=True)

    def draft(self, name: str) -> Path:
        """Return where to write the file that is to become `name`."""
        return self._drafts.setdefault(name, self._scratch / str(len(self._drafts)))

    def deliver(self, set_aside: bool) -> Delivery:
        """Move the files into place, and remove those of ours that are no longer written.

        Somebody's file in the way of ours is moved if `set_aside`. Otherwise it stays.
        """
        delivery = Delivery()
        digests = {name: [_digest(path)] for name, path in self._drafts.items()}
        names = list({**self._drafts, **self._ours})
        with _uninterrupted():
            # Should we crash midway, both the old and the new files are still known as ours.
            self._ours = {name: self._ours.get(name, []) + digests.get(name, []) for name in names}
            self._remember(self._ours)
            for name in names:
                try:
                    self._put(name, set_aside, delivery)
                except OSError as error:
                    delivery.failed[name] = cause(error)
                    digests[name] = self._ours[name]
            self._remember(digests)
        return delivery

    def _put(self, name: str, set_aside: bool, delivery: Delivery) -> None:
        path = self.folder / name
        if name not in self._drafts:
            if self._is_inside(path) and self._is_ours(name):
                path.unlink()
            return
        if not self._is_inside(path):
            raise PermissionError(errno.EACCES, "", str(path))
        if self.is_somebodys(name):
            if not set_aside:
                delivery.kept.append(name)
                return
            delivery.set_aside[name] = self._move_aside(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        os.replace(self._drafts[name], path)

    def is_somebodys(self, name: str) -> bool:
        """Tell whether a file of that name exists that we did not write, or that was edited."""
        return os.path.lexists(self.folder / name) and not self._is_ours(name)

    def _is_inside(self, path: Path) -> bool:
        """Tell whether a path stays in the folder: a link or a forged manifest could lead out."""
        return path.parent.resolve().is_relative_to(self.folder.resolve()) and path.name != ".."

    def _is_ours(self, name: str) -> bool:
        path, ours = self.folder / name, self._ours.get(name, [])
        return path.is_file() and not path.is_symlink() and _digest(path) in ours

    def _move_aside(self, path: Path) -> Path:
        names = (f"{path.stem} ({rank}){path.suffix}" for rank in itertools.count(1))
        places = (self.folder / SET_ASIDE / name for name in names)
        place = next(place for place in places if not os.path.lexists(place))
        place.parent.mkdir(exist_ok=True)
        os.rename(path, place)
        return place

    def _remember(self, files: dict[str, list[str]]) -> None:
        write_whole(self._manifest, json.dumps({"files": files}, indent=0).encode())


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for line in file:  # git may have changed the line ends, which is nobody's work
            digest.update(line.rstrip(b"\r\n") + b"\n")
    return digest.hexdigest()[:20]


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, signal.SIG_IGN) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers):
            signal.signal(number, handler)
