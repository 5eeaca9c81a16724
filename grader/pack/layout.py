"""A pack's folder: its files, and the fingerprint that says whether they have changed."""

from __future__ import annotations

import os
import re
import zlib
from pathlib import Path
from typing import Iterable

from grader.common.files import read_bytes
from grader.common.installation import PACKAGE

CONFIG, EXERCISES, CORRECTIONS = "config.yml", "exercices", "corrections"
BANKS = Path(EXERCISES, "banques")
FILES = Path(EXERCISES, "fichiers")  # the data files that exercises supply, and subjects
LITTER = r"(^|/)([.~#]|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini)|~$"
# Raise it when `bank.build` finds out more than it did. Stored banks are then completed, and keep
# their inputs, where a new `banks.FORMAT` would have them drawn anew.
REVISION = "3"


def is_pack(folder: Path) -> bool:
    has_folders = (folder / EXERCISES).is_dir() or (folder / CORRECTIONS).is_dir()
    return has_folders and (folder / CONFIG).is_file()


def installed_root() -> Path:
    """Return the folder of the pack inside the wheel, or beside the package in a checkout."""
    return PACKAGE / "default" if is_pack(PACKAGE / "default") else PACKAGE.parent


def sources(folder: Path, *suffixes: str) -> list[Path]:
    """Return the files of a pack's folder that have these suffixes, without editors' leftovers."""
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    kept = [name for name in names if not name.startswith((".", "#", "~"))]
    return [folder / name for name in kept if name.lower().endswith(suffixes)]


def digest(parts: Iterable[bytes]) -> str:
    """Return a checksum that ignores line ends. It spots edits, not forgeries: hashlib is slow."""
    data = b"\0".join(part.replace(b"\r\n", b"\n") for part in parts)
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def pack_files(root: Path) -> list[Path]:
    """Return all the files that a pack's banks depend on."""
    return [
        root / CONFIG,
        *sources(root / EXERCISES, ".yml", ".yaml", ".py"),
        *sources(root / CORRECTIONS, ".py"),
        *sorted(path for path in (root / FILES).rglob("[!.~#]*") if path.is_file()),
        *sorted((root / CORRECTIONS).glob("*/[!.~#]*.py")),
    ]


def files_under(folder: Path) -> dict[str, bytes]:
    """Read a subject's folder, without links, nor what Python and editors leave there."""
    names = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*"))]
    paths = {name: folder / name for name in names if not re.search(LITTER, name)}
    return {name: read_bytes(x) for name, x in paths.items() if x.is_file() and not x.is_symlink()}


def fingerprint(root: Path) -> str:
    """Return a checksum that changes whenever the pack's banks must be looked at again."""
    files = pack_files(root)
    parts = [part for file in files for part in (os.fsencode(file.name), read_bytes(file))]
    return digest([REVISION.encode(), *parts])
