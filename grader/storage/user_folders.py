"""What is kept for one user: banks, graded copies, WebAssembly, the packs that they trust."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

import platformdirs

from grader.common.files import write_whole
from grader.pack.layout import digest

_APPLICATION = "nsi-grader"


def cache_folder(root: Path) -> Path:
    """Return where the banks of the pack at `root` are kept, if that pack is read-only."""
    return _cache() / digest([os.fsencode(root)])


def copies_cache() -> Path:
    """Return where graded copies are kept."""
    return _cache() / "copies"


def web_cache() -> Path:
    """Create the folder, and return the path by which other programs, such as Deno, see it.

    The Microsoft Store's Python moves what it creates under AppData, and says where only then.
    """
    folder = _cache() / "web"
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def _cache() -> Path:
    return platformdirs.user_cache_path(_APPLICATION, appauthor=False, opinion=False)


def is_trusted(root: Path) -> bool:
    """Tell whether the user has agreed to run the code of the pack at `root`."""
    return os.path.isfile(_token(root))


def trust(root: Path) -> None:
    if not is_trusted(root):
        write_whole(_token(root), os.fsencode(root))


def _token(root: Path) -> Path:
    """Return the pack's own file of trust, so that two commands never write the same one."""
    name = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()
    return platformdirs.user_state_path(_APPLICATION, appauthor=False) / "packs" / name
