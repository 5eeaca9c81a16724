"""What is built once for each user. Each thing has one slot, which a newer build takes over."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from grader.storage.user_folders import web_cache


def built(slot: str, sources: Iterable[bytes], build: Callable[[Path], object]) -> Path:
    """The folder that `build` has filled from these sources. It is there whole, or not at all."""
    with _alone_in(slot):
        return _build_once(slot, sources, build)


def remembered(slot: str, sources: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    with _alone_in(slot):
        folder = _build_once(slot, sources, lambda place: (place / "data").write_bytes(make()))
        return (folder / "data").read_bytes()


def _alone_in(slot: str) -> FileLock:
    (web_cache() / slot).mkdir(parents=True, exist_ok=True)
    return FileLock(web_cache() / f"{slot}.lock")


def _build_once(slot: str, sources: Iterable[bytes], build: Callable[[Path], object]) -> Path:
    key = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in sources))
    home = web_cache() / slot
    folder = home / key.hexdigest()[:16]
    if not (folder / ".whole").exists():
        for older in os.listdir(home):
            shutil.rmtree(home / older, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        build(folder)
        (folder / ".whole").touch()
    return folder
