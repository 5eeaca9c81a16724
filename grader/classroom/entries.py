"""A file of a download, and the reasons for which one is not graded."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

from grader.common.errors import GraderError
from grader.submission.formats import CODE_SUFFIXES

Parts = tuple[str, ...]

_DATA_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".json", ".md", ".yml", ".yaml", ".toml")


class Reason(Enum):
    """Each value is how the teacher reads it."""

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
        return self.detail or (self.reason.value if self.reason else "")

    @property
    def is_harmless(self) -> bool:
        """Set aside, and nobody need care."""
        return self.reason is not None and self.reason not in _WORTH_A_LOOK

    @property
    def may_hide_work(self) -> bool:
        """Technical, but made from a program: alone, it shows that there was one."""
        return self.reason is Reason.TECHNICAL and self.name in (
            ".ipynb_checkpoints",
            "__pycache__",
        )

    @property
    def is_code(self) -> bool:
        renamed = (".py.txt", ".ipynb.json", ".ipynb.txt")  # as browsers and editors save them
        return self.name.lower().endswith((*CODE_SUFFIXES, *renamed))

    @property
    def is_data(self) -> bool:
        name = self.name.lower()
        return name.endswith(_DATA_SUFFIXES) or name.startswith(("licen", "requirements"))

    def at(self, *parts: str) -> Entry:
        return replace(self, parts=parts)

    def aside(self, reason: Reason, detail: str = "") -> Entry:
        """The first reason that was found stays."""
        return self if self.reason else replace(self, reason=reason, detail=detail)

    def digest(self) -> str:
        try:
            return hashlib.sha256(self.read()).hexdigest()[:16]
        except GraderError:
            return ""


def entry_at(parts: Parts, read: Callable[[], bytes] = bytes) -> Entry:
    return Entry("/".join(parts), parts, read)
