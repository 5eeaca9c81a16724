"""List the files of a folder or a ZIP, nested archives included. Nothing is extracted, and no link is followed."""

from __future__ import annotations

import io
import lzma
import os
import re
import stat
import threading
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from grader.errors import GraderError
from grader.files import MAX_FILE, MEGABYTE, cause, read_bytes, too_big
from grader.text import decode

MAX_FILES, MAX_PATH = 200_000, 1000
MAX_TOTAL = 4096 * MEGABYTE
MAX_INNER_FILES, MAX_INNER_TOTAL, MAX_NESTING = 20_000, 500 * MEGABYTE, 2
RESULTS_MANIFEST = ".resultats.json"

Parts = tuple[str, ...]

_TECHNICAL = re.compile(r"(?i)\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|Thumbs\.db|desktop\.ini")
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OSError, NotImplementedError)
_one_reader = threading.Lock()


@dataclass(frozen=True)
class Entry:
    """A file, or a folder left unopened. With a `refusal`, it is not to be read; `harmless` if nobody need care."""

    parts: Parts
    read: Callable[[], bytes] = field(default=bytes, compare=False)
    refusal: str = ""
    harmless: bool = False

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def list_source(source: Path) -> list[Entry]:
    if source.is_dir():
        entries = _list_folder(source)
    elif not source.exists():
        raise GraderError(f"{source} : fichier ou dossier introuvable.")
    elif source.suffix.lower() != ".zip" and not zipfile.is_zipfile(source):
        raise GraderError(f"{source} : il faut un dossier ou une archive ZIP, avec les copies de la classe.")
    else:
        entries = _list_archive(str(source), partial(zipfile.ZipFile, source), (), 0)
    if len(entries) > MAX_FILES:
        raise GraderError(f"{source} : trop de fichiers (la limite est de {MAX_FILES}).")
    return sorted(entries, key=lambda entry: entry.parts)


def _screened(parts: Parts) -> Entry | None:
    """The entry that stands for a path which is no pupil's work, or for the folder that makes it so."""
    for depth, part in enumerate(parts, 1):
        if _TECHNICAL.fullmatch(part):
            return Entry(parts[:depth], refusal="fichier ou dossier technique", harmless=True)
        if part in ("grader", "corriger.py", "autograder.py"):
            return Entry(parts[:depth], refusal="fait partie du kit", harmless=True)
    return None


def _list_folder(source: Path) -> list[Entry]:
    entries: list[Entry] = []
    pending: list[tuple[Path, Parts]] = [(source, ())]
    while pending and len(entries) <= MAX_FILES:
        folder, above = pending.pop()
        try:
            children = list(os.scandir(folder))
        except OSError as error:
            entries.append(Entry((*above, ""), refusal=cause(error)))
            continue
        if above and not children:
            entries.append(Entry((*above, ""), refusal="dossier vide", harmless=True))
        for child in children:
            path, parts = Path(child.path), (*above, _name(os.fsencode(child.name), "cp1252"))
            if screened := _screened(parts):
                entries.append(screened)
            elif child.is_symlink() or getattr(child.stat(), "st_reparse_tag", 0) == 0xA0000003:  # or a junction
                entries.append(Entry(parts, refusal="lien, qui pourrait mener hors de la copie"))
            elif not child.is_dir():
                entries += _file(Entry(parts, partial(read_bytes, path)), 0)
            elif (path / RESULTS_MANIFEST).exists():
                entries.append(Entry(parts, refusal="résultats d'une correction", harmless=True))
            else:
                pending.append((path, parts))
    return entries


def _file(entry: Entry, nesting: int) -> list[Entry]:
    """An archive stands for a folder. It keeps its `.zip`, as its unzipped twin may lie beside it."""
    name = entry.parts[-1]
    if not name.lower().endswith(".zip"):
        return [entry]
    inside = entry.parts
    try:
        if nesting >= MAX_NESTING:
            raise GraderError(f"{name} : plus de {MAX_NESTING} archives l'une dans l'autre.")
        return _list_archive(name, partial(_inner_archive, entry.read), inside, nesting + 1)
    except GraderError as error:
        return [Entry((*inside, name), refusal=error.reason)]


@lru_cache(maxsize=4)
def _inner_archive(read: Callable[[], bytes]) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(read()))


def _list_archive(name: str, opener: Callable[[], zipfile.ZipFile], above: Parts, nesting: int) -> list[Entry]:
    try:
        archive = opener()
    except _DAMAGED:
        raise GraderError(f"{name} : archive ZIP abîmée ou incomplète, à télécharger de nouveau.") from None
    members = archive.infolist()
    count, total = (MAX_INNER_FILES, MAX_INNER_TOTAL) if nesting else (MAX_FILES, MAX_TOTAL)
    # A member past the limit of one file is refused alone, and never read.
    if len(members) > count or sum(m.file_size for m in members if m.file_size <= MAX_FILE) > total:
        raise GraderError(
            f"{name} : archive trop grosse (les limites sont de {count} fichiers et {total // MEGABYTE} Mo)."
        )
    if not members:
        raise GraderError(f"{name} : cette archive est vide.")
    reopen = opener if nesting else lambda: archive  # a thousand inner archives do not stay in memory
    entries: list[Entry] = []
    screened: set[Entry] = set()
    for member in members:
        path = _member_name(member).replace("\\", "/")
        parts = (*above, *(part for part in path.split("/") if part not in ("", ".")))
        if len(path) > MAX_PATH:
            entries.append(Entry((*above, path[:40]), refusal=f"nom de plus de {MAX_PATH} caractères"))
        elif ".." in parts or re.match("/|[A-Za-z]:/", path):
            entries.append(Entry((*above, path), refusal="chemin qui mène hors de l'archive"))
        elif technical := _screened(parts):
            screened.add(technical)
        elif stat.S_ISLNK(member.external_attr >> 16):
            entries.append(Entry(parts, refusal="lien, qui pourrait mener hors de la copie"))
        elif not path.endswith("/") and parts != above:
            entries += _file(Entry(parts, partial(_read_member, reopen, member, parts[-1])), nesting)
        if len(entries) > count:
            raise GraderError(f"{name} : archive trop grosse (la limite est de {count} fichiers).")
    return [*entries, *screened]


def _member_name(member: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, macOS means UTF-8 all the same, and a French Windows its DOS code page."""
    if member.flag_bits & 0x800 or member.filename != member.orig_filename.replace(os.sep, "/"):
        return unicodedata.normalize("NFC", member.filename)
    return _name(member.filename.encode("cp437"), "cp850")


def _name(raw: bytes, legacy: str) -> str:
    return unicodedata.normalize("NFC", decode(raw, ("utf_8", legacy)) or "?")


def _read_member(opener: Callable[[], zipfile.ZipFile], member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_FILE:
        raise too_big(name, MAX_FILE)
    if member.flag_bits & 1:
        raise GraderError(f"{name} : fichier protégé par un mot de passe.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others inflate without bound
        raise GraderError(f"{name} : compression inhabituelle. Décompressez l'archive, et donnez le dossier.")
    try:
        archive = opener()
        with _one_reader, archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _DAMAGED:
        raise GraderError(f"{name} : fichier abîmé dans l'archive.") from None
