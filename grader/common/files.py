"""Read and write whole files, with errors in French."""

from __future__ import annotations

import errno
import os
import stat
from functools import cached_property
from pathlib import Path
from typing import Iterator, Mapping

from grader.common.errors import GraderError
from grader.common.text import decode

MEGABYTE = 2**20
MAX_FILE = 50 * MEGABYTE

_CAUSES = {
    errno.ENOENT: "fichier ou dossier introuvable",
    errno.EACCES: "accès refusé (le fichier est-il protégé, ou ouvert dans un autre logiciel ?)",
    errno.EISDIR: "c'est un dossier, et non un fichier",
    errno.ENOTDIR: "c'est un fichier, et non un dossier",
    errno.EEXIST: "un fichier porte déjà ce nom",
    errno.ENOSPC: "le disque est plein",
    errno.EROFS: "le disque est en lecture seule",
    errno.ENAMETOOLONG: "le nom est trop long",
}
_CAUSES[errno.EPERM] = _CAUSES[errno.EACCES]


def cause(error: OSError) -> str:
    """Return the cause of a system error, in French."""
    return _CAUSES.get(error.errno or 0, f"erreur du système ({error.strerror or error})")


def too_big(name: object, limit: int) -> GraderError:
    """Return the error for a file of more than `limit` bytes."""
    return GraderError(f"{name} : fichier trop gros (la limite est de {limit // MEGABYTE} Mo).")


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "un dossier" if stat.S_ISDIR(status.st_mode) else "un fichier spécial"
            raise GraderError(f"{path} : c'est {kind}, et non un fichier ordinaire.")
        if status.st_size > limit:
            raise too_big(path, limit)
        return path.read_bytes()
    except OSError as error:
        raise GraderError(f"{path} : {cause(error)}.") from None


def text_of(data: bytes) -> str | None:
    """Decode a file, or return None if it is no text. A few stray null characters are dropped."""
    text = decode(data)
    if text is None or text.count("\0") > max(2, len(text) // 50):
        return None
    return text.replace("\0", "")


def read_text(path: Path, limit: int = MAX_FILE) -> str:
    text = text_of(read_bytes(path, limit))
    if text is None:
        raise GraderError(
            f"{path} : ce n'est pas un fichier texte (UTF-8, Windows-1252 ou UTF-16)."
        )
    return text


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step: whatever happens, it is the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        temporary.write_bytes(data)
        os.replace(temporary, path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)


class FolderFiles(Mapping[str, bytes]):
    """A folder's files, which are read on demand. Links are left out: they could lead anywhere."""

    def __init__(self, folder: Path, inner: str = "") -> None:
        """With `inner`, such as `sujet/`, list that subfolder, by the paths of its files."""
        self._folder, self._inner = folder, inner

    @cached_property
    def _names(self) -> list[str]:
        try:
            with os.scandir(self._folder / self._inner) as entries:
                files = [each.name for each in entries if each.is_file(follow_symlinks=False)]
                return sorted(self._inner + name for name in files)
        except OSError:
            return []

    def __getitem__(self, name: str) -> bytes:
        return read_bytes(self._folder / name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
