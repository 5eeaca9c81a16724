"""List the files of a download, and set aside those that are not to be graded, with a reason."""

from __future__ import annotations

import hashlib
import io
import os
import re
import stat
import threading
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache, lru_cache, partial
from pathlib import Path

from grader.common.errors import GraderError
from grader.common.files import MAX_FILE, MEGABYTE, cause, read_bytes, too_big
from grader.common.text import decode
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES
from grader.storage.archives import DAMAGED
from grader.submission.reading import CODE_SUFFIXES

Parts = tuple[str, ...]
_DATA_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".json", ".md", ".yml", ".yaml", ".toml")
MAX_FILES, MAX_PATH, MAX_DEPTH = 200_000, 1000, 40
MAX_TOTAL = 4096 * MEGABYTE
MAX_INNER_FILES, MAX_INNER_TOTAL, MAX_NESTING = 20_000, 500 * MEGABYTE, 2
RESULTS_MANIFEST, PUPILS_PAGE_MANIFEST = ".resultats.json", ".page-des-eleves.json"
_LITTER = r"(?i)\._.*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini|~\$.*"
_HIDDEN = r"(?i)\.(?!.*\.(py|ipynb)$).*"
_IN_AN_ENVIRONMENT = r"(?i)bin|scripts|lib|lib64|include|share|pyvenv\.cfg"
_PUPILS_PAGE = ("index.html", "scorm.zip")
_OTHER_VERSIONS = "autres-versions.md"  # which that page adds to a pupil's ZIP
_JUNCTION = 0xA0000003  # the tag of Windows's link to a folder
_LINK = "lien, qui pourrait mener hors de la copie"
_one_reader = threading.Lock()
_Opener = Callable[[], zipfile.ZipFile]
_Exists = Callable[[Parts], bool]  # whether the download has this path


class Reason(Enum):
    """Why a file is not graded, in the words that the teacher reads."""

    TECHNICAL = "fichier ou dossier technique"
    KIT = "fait partie du kit"
    PACK = "pack d'exercices, jamais chargé"
    RESULTS = "résultats d'une correction"
    EMPTY = "vide"
    LIST = "liste d'élèves"
    ATTACHMENT = "fichier de l'activité Capytale"
    DATA = "fichier de données ou de documentation"
    DUPLICATE = "double d'une copie de groupe"
    OTHER_VERSION = "autre essai que celui qui compte"
    OUTRANKED = "un autre fichier l'emporte"
    NO_WORK = "aucune fonction du devoir n'y est écrite"

    TEXT = "ce texte ne contient aucune fonction du devoir"
    LINK = "ce texte donne un lien, que le correcteur ne suit pas"
    MISFILED = "ce fichier porte le nom d'un autre élève"
    PICTURE = "c'est une image"
    DOCUMENT = "ce n'est pas un fichier que le correcteur sait ouvrir"
    UNREADABLE = "illisible"
    NAMELESS = "rien ne dit de quel élève est ce fichier"
    UNLISTED = "contient des fonctions du devoir, mais n'est la copie de personne dans rapport.txt"


_WORTH_A_LOOK = (
    Reason.TEXT,
    Reason.LINK,
    Reason.MISFILED,
    Reason.PICTURE,
    Reason.DOCUMENT,
    Reason.UNREADABLE,
    Reason.NAMELESS,
    Reason.UNLISTED,
)


@dataclass(frozen=True, eq=False)
class Entry:
    """A file, or a folder that is left unopened. One that has a `reason` is not graded."""

    origin: str  # its path in the download
    parts: Parts  # its path in the folder or the copy that is being looked at
    read: Callable[[], bytes] = field(default=bytes, repr=False)
    reason: Reason | None = None
    detail: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def why(self) -> str:
        """Return why it is not graded, in French, or "" if it is."""
        return self.detail or (self.reason.value if self.reason else "")

    @property
    def is_harmless(self) -> bool:
        """Tell whether it is set aside for a reason that the teacher need not look into."""
        return self.reason is not None and self.reason not in _WORTH_A_LOOK

    @property
    def may_hide_work(self) -> bool:
        """Tell whether it is technical but made from a program, and so shows that there was one."""
        is_made_from_code = self.name in (".ipynb_checkpoints", "__pycache__")
        return self.reason is Reason.TECHNICAL and is_made_from_code

    @property
    def is_code(self) -> bool:
        renamed = (".py.txt", ".ipynb.json", ".ipynb.txt")  # as browsers and editors save them
        return self.name.lower().endswith((*CODE_SUFFIXES, *renamed))

    @property
    def is_data(self) -> bool:
        name = self.name.lower()
        return name.endswith(_DATA_SUFFIXES) or name.startswith(("licen", "requirements"))

    def at(self, *parts: str) -> Entry:
        """Return the same file under another path."""
        return replace(self, parts=parts)

    def aside(self, reason: Reason, detail: str = "") -> Entry:
        """Return the file, set aside for this reason unless it already has one."""
        return self if self.reason else replace(self, reason=reason, detail=detail)

    def digest(self) -> str:
        """Return a digest of its contents, or "" if it cannot be read."""
        try:
            return hashlib.sha256(self.read()).hexdigest()[:16]
        except GraderError:
            return ""


def entry_at(parts: Parts, read: Callable[[], bytes] = bytes) -> Entry:
    return Entry("/".join(parts), parts, read)


def way_to(path: Parts) -> list[Parts]:
    """Return the folders that lead to a path, from the outermost, and then the path itself."""
    return [path[:depth] for depth in range(1, len(path) + 1)]


def list_source(source: Path) -> list[Entry]:
    """List a class's copies, with each folder of results as one entry that is set aside.

    The programs in such a folder are kept, since anybody can write a manifest.
    """
    entries = list_files(source)
    ours = {x.parts[:-1] for x in entries if x.name == RESULTS_MANIFEST and len(x.parts) > 1}
    kept: dict[object, Entry] = {}
    for entry in entries:
        above = way_to(entry.parts[:-1])
        folder = None if entry.is_code else next(filter(ours.__contains__, above), None)
        kept[folder or entry] = entry_at(folder).aside(Reason.RESULTS) if folder else entry
    return list(kept.values())


def list_files(source: Path) -> list[Entry]:
    """List the files of a folder or a ZIP in the order of their paths, inner archives included."""
    if source.is_dir():
        entries = _list_folder(source)
    elif not source.exists():
        raise GraderError(f"{source} : fichier ou dossier introuvable.")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        entries = _list_archive(str(source), _opener_of(source), (), 0)
    else:
        raise GraderError(
            f"{source} : il faut un dossier ou une archive ZIP, avec les copies de la classe."
        )
    if len(entries) > MAX_FILES:
        raise GraderError(f"{source} : trop de fichiers (la limite est de {MAX_FILES}).")
    return sorted(entries, key=lambda entry: entry.parts)


def _not_work(parts: Parts, exists: _Exists) -> Reason | None:
    """Return why a file or a folder is no pupil's work. Our own are known by their contents."""
    *above, name = parts
    is_in_an_environment = above[-1:] == ["venv"] and re.fullmatch(_IN_AN_ENVIRONMENT, name)
    if is_in_an_environment or re.fullmatch(_LITTER, name) or re.fullmatch(_HIDDEN, name):
        return Reason.TECHNICAL
    if name == "grader" and (exists((*parts, "kit.json")) or exists((*parts, "__main__.py"))):
        return Reason.KIT
    if name in _PUPILS_PAGE and exists((*above, PUPILS_PAGE_MANIFEST)):
        return Reason.KIT
    if name == _OTHER_VERSIONS:
        return Reason.TECHNICAL
    is_in_a_pack = name in (CORRECTIONS, EXERCISES) and exists((*above, CONFIG))
    if is_in_a_pack and exists((*above, CORRECTIONS)):
        return Reason.PACK
    return None


def _unreadable(parts: Parts, why: str) -> Entry:
    return entry_at(parts).aside(Reason.UNREADABLE, why)


def _list_folder(source: Path) -> list[Entry]:
    entries: list[Entry] = []
    pending: list[tuple[Path, Parts]] = [(source, ())]
    while pending and len(entries) <= MAX_FILES:
        folder, above = pending.pop()
        try:
            children = list(os.scandir(folder))
        except OSError as error:
            entries.append(_unreadable((*above, ""), cause(error)))
            continue
        if above and not children:
            entries.append(entry_at((*above, "")).aside(Reason.EMPTY))
        for child in children:
            parts = (*above, _name(os.fsencode(child.name), "cp1252"))
            listed = _child(source, child, parts)
            if listed is None:
                pending.append((Path(child.path), parts))
            entries += listed or []
    return entries


def _child(source: Path, child: os.DirEntry[str], parts: Parts) -> list[Entry] | None:
    """Return the entries of a folder's child, or None if it is a folder to go into."""
    on_disk = Path(child.path).relative_to(source).parts
    reason = _not_work(on_disk, lambda path: os.path.lexists(source.joinpath(*path)))
    if reason:
        return [entry_at(parts).aside(reason)]
    if child.is_symlink() or getattr(child.stat(), "st_reparse_tag", 0) == _JUNCTION:
        return [_unreadable(parts, _LINK)]
    if child.is_dir():
        too_deep = _unreadable(parts, f"plus de {MAX_DEPTH} dossiers l'un dans l'autre")
        return [too_deep] if len(parts) > MAX_DEPTH else None
    return _file(entry_at(parts, partial(read_bytes, Path(child.path))), 0)


def _file(entry: Entry, nesting: int) -> list[Entry]:
    """Return the file itself or, if it is an archive, the files in it.

    An archive stands for a folder. It keeps its `.zip`, since its unzipped twin may be there.
    """
    if not entry.name.lower().endswith(".zip"):
        return [entry]
    try:
        if nesting >= MAX_NESTING:
            raise GraderError(f"{entry.name} : plus de {MAX_NESTING} archives l'une dans l'autre.")
        opener = partial(_inner_archive, entry.read)
        return _list_archive(entry.name, opener, entry.parts, nesting + 1)
    except GraderError as error:
        unopened = entry.aside(Reason.UNREADABLE, error.reason)
        return [unopened.at(*entry.parts, entry.name)]


def _opener_of(source: Path) -> _Opener:
    """Open an archive once in each process: forks would share their place in its file."""
    opened = cache(lambda process: zipfile.ZipFile(source))
    return lambda: opened(os.getpid())


@lru_cache(maxsize=4)  # so that a thousand inner archives do not stay in memory
def _inner_archive(read: Callable[[], bytes]) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(read()))


def _list_archive(name: str, opener: _Opener, above: Parts, nesting: int) -> list[Entry]:
    try:
        archive = opener()
    except DAMAGED:
        raise GraderError(
            f"{name} : archive ZIP abîmée ou incomplète, à télécharger de nouveau."
        ) from None
    count, total = (MAX_INNER_FILES, MAX_INNER_TOTAL) if nesting else (MAX_FILES, MAX_TOTAL)
    too_large = GraderError(
        f"{name} : archive trop grosse "
        f"(les limites sont de {count} fichiers et {total // MEGABYTE} Mo)."
    )
    # A member past the limit of one file is refused alone, and never read.
    sizes = [member.file_size for member in archive.infolist()]
    if len(sizes) > count or sum(size for size in sizes if size <= MAX_FILE) > total:
        raise too_large
    if not sizes:
        raise GraderError(f"{name} : cette archive est vide.")
    entries = []
    for entry in _members(archive, opener, above, nesting):
        entries.append(entry)
        if len(entries) > count:
            raise too_large
    return entries


def _members(
    archive: zipfile.ZipFile, reopen: _Opener, above: Parts, nesting: int
) -> Iterator[Entry]:
    paths = [_member_name(member).replace("\\", "/") for member in archive.infolist()]
    good = [_split(path) for path in paths if not bad_path(path)]
    present = {step for parts in good for step in way_to(parts)}
    set_aside: dict[Parts, Reason] = {}  # a folder is listed once, whatever it holds
    for member, path in zip(archive.infolist(), paths):
        refusal = bad_path(path)
        if refusal:
            yield _unreadable((*above, path[:MAX_PATH]), refusal)
            continue
        inside = _split(path)
        unwanted = _outermost_not_work(inside, present.__contains__)
        set_aside |= unwanted
        if unwanted or not inside:
            continue
        parts = (*above, *inside)
        if stat.S_ISLNK(member.external_attr >> 16):
            yield _unreadable(parts, _LINK)
        elif not path.endswith("/"):
            yield from _file(entry_at(parts, partial(_read, reopen, member, parts[-1])), nesting)
    for inside, reason in set_aside.items():
        yield entry_at((*above, *inside)).aside(reason)


def _outermost_not_work(parts: Parts, exists: _Exists) -> dict[Parts, Reason]:
    """Return the first folder or file on this path that is no pupil's work, with its reason."""
    for step in way_to(parts):
        if reason := _not_work(step, exists):
            return {step: reason}
    return {}


def _split(path: str) -> Parts:
    return tuple(part for part in path.split("/") if part not in ("", "."))


def bad_path(path: str) -> str | None:
    """Return why the path of an archive's member is refused, if it is."""
    if len(path) > MAX_PATH or path.count("/") > MAX_DEPTH:
        return f"chemin de plus de {MAX_PATH} caractères ou de {MAX_DEPTH} dossiers"
    if ".." in path.split("/") or re.match("/|[A-Za-z]:/", path):
        return "chemin qui mène hors de l'archive"
    return None


def _member_name(member: zipfile.ZipInfo) -> str:
    """Decode the name of an archive's member.

    Without the UTF-8 flag, macOS means UTF-8 anyway, and a French Windows means its DOS code page.
    """
    is_decoded = member.filename != member.orig_filename.replace(os.sep, "/")
    if member.flag_bits & 0x800 or is_decoded:
        return unicodedata.normalize("NFC", member.filename)
    return _name(member.filename.encode("cp437"), "cp850")


def _name(raw: bytes, legacy: str) -> str:
    return unicodedata.normalize("NFC", decode(raw, ("utf_8", legacy)) or "?")


def _read(opener: _Opener, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_FILE:
        raise too_big(name, MAX_FILE)
    if member.flag_bits & 1:
        raise GraderError(f"{name} : fichier protégé par un mot de passe.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise GraderError(  # the others can inflate without bound
            f"{name} : compression inhabituelle. Décompressez l'archive, et donnez le dossier."
        )
    try:
        archive = opener()
        with _one_reader, archive.open(member) as file:
            return file.read(member.file_size + 1)
    except DAMAGED:
        raise GraderError(f"{name} : fichier abîmé dans l'archive.") from None
