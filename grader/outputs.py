"""Write a set of files into a folder that people also use, and lose nothing of theirs."""

from __future__ import annotations

import contextlib
import errno
import hashlib
import itertools
import json
import os
import signal
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple

from grader.files import cause, write_whole

SET_ASIDE = "mis-de-cote"


class Delivery(NamedTuple):
    kept: list[str]  # somebody's files, left in place
    set_aside: list[tuple[str, Path]]  # somebody's files, and where they now are
    failed: list[tuple[str, str]]  # our files that could not be put in place, and why


class Outputs:
    """Files are drafted aside, then moved in together. `manifest` remembers which are ours, and unchanged."""

    def __init__(self, folder: Path, manifest: str, label: str = "") -> None:
        self.folder = folder
        self._manifest = folder / manifest
        self._label = label
        self._drafts: dict[str, Path] = {}
        try:
            fields = json.loads(self._manifest.read_bytes())
            self._ours: dict[str, list[str]] = dict(fields["files"])
            self.previous_label: str | None = fields["label"]
        except (OSError, ValueError, KeyError, TypeError):
            self._ours, self.previous_label = {}, None

    def __enter__(self) -> Outputs:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._scratch = tempfile.TemporaryDirectory(prefix=".brouillon-", dir=self.folder)
        return self

    def __exit__(self, *exception: object) -> None:
        self._scratch.cleanup()

    def draft(self, name: str) -> Path:
        """Where to write the file that is to become `name`."""
        return self._drafts.setdefault(name, Path(self._scratch.name, str(len(self._drafts))))

    def deliver(self, set_aside: bool) -> Delivery:
        """A file that is not ours, or no longer, is moved away if `set_aside`; otherwise it stays, and ours goes."""
        delivery = Delivery([], [], [])
        digests = {name: _digest(path) for name, path in self._drafts.items()}
        with _uninterrupted():
            # Should we crash midway, both the old and the new files are still known as ours.
            names = list({**self._drafts, **self._ours})
            self._remember({name: [*self._ours.get(name, []), digests.get(name, "")] for name in names})
            remembered = {name: [digest] for name, digest in digests.items()}
            for name in names:
                try:
                    self._put(name, digests.get(name), set_aside, delivery)
                except OSError as error:
                    delivery.failed.append((name, cause(error)))
                    remembered[name] = self._ours.get(name, [])
            self._remember(remembered)
        return delivery

    def retire(self, *also: str) -> Path:
        """Move all our files, and these others, to a folder of their own: they are about something else."""
        place = self._free("correction", "")
        for name in (*self._ours, *also):
            if os.path.lexists(self._inside(name)):
                (place / name).parent.mkdir(parents=True, exist_ok=True)
                os.rename(self.folder / name, place / name)
        return place

    def _free(self, stem: str, suffix: str) -> Path:
        places = (self.folder / SET_ASIDE / f"{stem} ({n}){suffix}" for n in itertools.count(1))
        return next(place for place in places if not os.path.lexists(place))

    def _inside(self, name: str) -> Path:
        path = self.folder / name
        if self.folder.resolve() not in (path.parent.resolve() / path.name).parents:
            raise PermissionError(errno.EACCES, "", str(path))  # a link, or a forged manifest, leads out
        return path

    def _put(self, name: str, digest: str | None, set_aside: bool, delivery: Delivery) -> None:
        path = self._inside(name)
        exists = os.path.lexists(path)
        is_ours = exists and path.is_file() and not path.is_symlink()
        if exists and not (is_ours and _digest(path) in [*self._ours.get(name, []), digest]):
            if digest is None or not set_aside:
                delivery.kept.extend([name] if digest else [])
                return
            place = self._free(path.stem, path.suffix)
            place.parent.mkdir(exist_ok=True)
            os.rename(path, place)
            delivery.set_aside.append((name, place))
        if digest is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.replace(self._drafts[name], path)

    def _remember(self, files: dict[str, list[str]]) -> None:
        write_whole(self._manifest, json.dumps({"label": self._label, "files": files}, indent=0).encode())


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for line in file:  # git may have changed the line ends, which is nobody's work
            digest.update(line.rstrip(b"\r\n") + b"\n")
    return digest.hexdigest()[:20]


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
