"""The user's cache, where each thing is built once.

A thing has a slot, which holds one build: when its sources change, the new build replaces the old.
"""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from grader.storage.user_folders import web_cache


def cached_folder(slot: str, sources: Iterable[bytes], build: Callable[[Path], object]) -> Path:
    """Return the folder that `build` has filled from these sources. It is never half built."""
    with _lock(slot):
        return _build_once(slot, sources, build)


def cached_bytes(slot: str, sources: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives for these sources, and call it only if the cache lacks that."""
    with _lock(slot):
        folder = _build_once(slot, sources, lambda place: (place / "data").write_bytes(make()))
        return (folder / "data").read_bytes()


def _lock(slot: str) -> FileLock:
    (web_cache() / slot).mkdir(parents=True, exist_ok=True)
    return FileLock(web_cache() / f"{slot}.lock")


def _build_once(slot: str, sources: Iterable[bytes], build: Callable[[Path], object]) -> Path:
    key = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in sources))
    slot_folder = web_cache() / slot
    folder = slot_folder / key.hexdigest()[:16]
    if not (folder / ".whole").exists():
        for older in os.listdir(slot_folder):
            shutil.rmtree(slot_folder / older, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        build(folder)
        (folder / ".whole").touch()
    return folder
