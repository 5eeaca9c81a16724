"""What is kept for one user: the banks of read-only packs, and the packs that they trust."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

import platformdirs

from grader.files import write_whole
from grader.pack.layout import digest

_APPLICATION = "nsi-grader"


def cache_folder(root: Path) -> Path:
    cache = platformdirs.user_cache_path(_APPLICATION, appauthor=False, opinion=False)
    return cache / digest([os.fsencode(root)])


def is_trusted(root: Path) -> bool:
    return os.path.isfile(_token(root))


def trust(root: Path) -> None:
    if not is_trusted(root):
        write_whole(_token(root), os.fsencode(root))


def _token(root: Path) -> Path:
    """A file for each pack, so that two commands never write the same one."""
    name = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()
    return platformdirs.user_state_path(_APPLICATION, appauthor=False) / "packs" / name
