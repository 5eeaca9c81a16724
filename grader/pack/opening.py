"""Find the pack to use, and open its compiled form, after having it rebuilt if it is stale."""

from __future__ import annotations

import os
import zlib
from pathlib import Path
from typing import Any, Callable, Iterable

from grader.errors import GraderError
from grader.files import read_bytes
from grader.model import Assignment, Exercise, Mistake, Signature
from grader.pack import banks
from grader.submission.module import Module, beside
from grader.text import fold, listed, suggestion

PACKAGE = Path(__file__).resolve().parent.parent
KIT_BANKS = PACKAGE / "banques"
CONFIG, EXERCISES, CORRECTIONS = "config.yml", "exercices", "corrections"

# Given a pack's folder, compiles what is stale and gives the folder of its banks.
Rebuild = Callable[[Path], Path]


class Pack:
    """`root` holds the sources. A kit has none: only banks."""

    def __init__(self, root: Path | None, folder: Path, index: banks.Index, rebuild: Rebuild | None) -> None:
        self.root = root
        self.folder = folder
        self.index = index
        self.signatures = {signature.id: signature for signature in index.signatures}
        self.assignments = {assignment.name: assignment for assignment in index.assignments}
        self._rebuild = rebuild
        self._exercises: dict[str, Exercise] = {}
        self._mistakes: dict[str, list[Mistake]] = {}
        self._corrections = beside(root / CORRECTIONS) if root else None

    @property
    def secrets(self) -> list[Path]:
        return [self.folder, *([self.root] if self.root else [])]

    def exercise(self, id: str) -> Exercise:
        if id not in self._exercises:
            self._exercises[id] = banks.load_exercise(self._read(id, banks.cases_file(id)), self.signatures[id])
        return self._exercises[id]

    def mistakes(self, id: str) -> list[Mistake]:
        if id not in self._mistakes:
            self._mistakes[id] = banks.load_mistakes(self._read(id, banks.mistakes_file(id)))
        return self._mistakes[id]

    def correction(self, id: str) -> Module | None:
        return self._corrections(id) if self._corrections else None

    def signature_named(self, name: str, file: str = "") -> Signature:
        """By its id or its function's name, as the assignment that `file` is named after spells it."""
        namesake = self.assignment_of(file)
        ids = {item.name: item.exercise for item in (namesake.items if namesake else [])}
        ids = {
            **{alias: s.id for s in self.signatures.values() for alias in (s.name, *s.aliases, s.id)},
            **ids,
        }
        found = ids.get(_named(name, ids) or "")
        if found is None:
            raise GraderError(
                f"Exercice inconnu : « {name} ».{suggestion(name, self.signatures)} "
                "La commande « python -m grader exercices » en donne la liste."
            )
        return self.signatures[found]

    def assignment_named(self, name: str) -> Assignment:
        found = _named(name, self.assignments)
        if found is None:
            known = f"Les devoirs sont : {listed(self.assignments)}." if self.assignments else f"{CONFIG} n'en a aucun."
            raise GraderError(f"Devoir inconnu : « {name} ».{suggestion(name, self.assignments)} {known}")
        return self.assignments[found]

    def assignment_of(self, file: str) -> Assignment | None:
        """The assignment that a file is named after."""
        return self.assignments.get(_named(Path(file).stem, self.assignments) or "")

    def _read(self, id: str, file: str) -> dict[str, Any]:
        stamp = next(stamp for exercise, stamp in self.index.stamps if exercise == id)
        fields = banks.read(self.folder / file)
        if fields.get("stamp") != stamp and self.root and self._rebuild:
            self.folder = self._rebuild(self.root)
            fields = banks.read(self.folder / file)
        if fields.get("stamp") != stamp:
            raise GraderError(f"{self.folder / file} : fichier absent ou abîmé. Il faut réinstaller le correcteur.")
        return fields


def _named(name: str, known: Iterable[str]) -> str | None:
    return next((candidate for candidate in known if fold(candidate) == fold(name.strip())), None)


def is_pack(folder: Path) -> bool:
    return (folder / CONFIG).is_file() and ((folder / EXERCISES).is_dir() or (folder / CORRECTIONS).is_dir())


def installed_root() -> Path:
    """The pack inside the wheel, or the one beside the package in a checkout."""
    return PACKAGE / "default" if is_pack(PACKAGE / "default") else PACKAGE.parent


def find_root(option: str | None) -> Path:
    if option is None:
        return Path.cwd() if is_pack(Path.cwd()) else installed_root()
    if not is_pack(Path(option)):
        raise GraderError(
            f"{option} : ce dossier n'est pas un pack. Il y faut {CONFIG}, {EXERCISES}/ et {CORRECTIONS}/."
        )
    return Path(option).resolve()


def bank_folders(root: Path) -> list[Path]:
    """Where a pack's banks are kept: in the pack or, if it is read-only, in the user's cache."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return [root / EXERCISES / "banques", Path(cache, "nsi-grader", digest([os.fsencode(root)]))]


def digest(parts: Iterable[bytes]) -> str:
    """A fingerprint in which line ends are no change. It spots edits, not forgeries, and hashlib is slow to load."""
    data = b"\0".join(part.replace(b"\r\n", b"\n") for part in parts)
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def sources(folder: Path, *suffixes: str) -> list[Path]:
    """The files of a pack's folder, without what editors leave there."""
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return [folder / name for name in names if name.lower().endswith(suffixes) and name[0] not in ".#~"]


def fingerprint(root: Path) -> str:
    files = [
        root / CONFIG,
        *sources(root / EXERCISES, ".yml", ".yaml", ".py"),
        *sources(root / CORRECTIONS, ".py"),
    ]
    return digest(part for file in files for part in (os.fsencode(file.name), read_bytes(file)))


def open_pack(root: Path, rebuild: Rebuild) -> Pack:
    current = fingerprint(root)
    for folder in bank_folders(root):
        fields = banks.read(folder / banks.INDEX)
        if fields.get("fingerprint") == current:
            break
    else:
        folder = rebuild(root)
        fields = banks.read(folder / banks.INDEX)
    return Pack(root, folder, banks.load_index(fields), rebuild)


def open_kit() -> Pack | None:
    """The banks inside this very package, if it is a kit."""
    if not KIT_BANKS.is_dir():
        return None
    fields = banks.read(KIT_BANKS / banks.INDEX)
    if not fields:
        raise GraderError(f"{KIT_BANKS} : le kit est abîmé. Il faut le récupérer de nouveau.")
    return Pack(None, KIT_BANKS, banks.load_index(fields), None)
