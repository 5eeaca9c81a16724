"""What is built once for each user. Each thing has one slot, which a newer build takes over."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from grader.user_folders import web_cache


def built(slot: str, sources: Iterable[bytes], build: Callable[[Path], object]) -> Path:
    """The folder that `build` has filled from these sources. It is there whole, or not at all."""
    key = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in sources))
    home = web_cache() / slot
    folder = home / key.hexdigest()[:16]
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home.with_suffix(".lock")):
        if not (folder / ".whole").exists():
            for older in os.listdir(home):
                shutil.rmtree(home / older, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            build(folder)
            (folder / ".whole").touch()
    return folder


def remembered(slot: str, sources: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    folder = built(slot, sources, lambda folder: (folder / "data").write_bytes(make()))
    return (folder / "data").read_bytes()
