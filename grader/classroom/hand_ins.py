"""What a download holds, once its layout is known: hand-ins, and files that are nobody's."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from grader.classroom.entries import Entry


class Layout(Enum):
    FILES = auto()
    FOLDER = auto()
    MOODLE = auto()
    CAPYTALE = auto()
    REPOSITORY = auto()


@dataclass(frozen=True, eq=False)
class HandIn:
    """The work of one pupil, or of one group."""

    layout: Layout
    name: str
    label: str  # its file or folder, as the teacher sees it in the download
    files: tuple[Entry, ...]  # by their path inside it
    group: str = ""
    moodle_id: str = ""
    attachments: tuple[Entry, ...] = ()  # the teacher's files, which it may import
    is_loose: bool = False  # no program: it is a hand-in only if the roster has its name
    doubts: tuple[str, ...] = ()
    leader: Entry | None = None  # the file that makes it a version, among others of one hand-in

    @property
    def place(self) -> str:
        """Its path in the download."""
        files = [self.leader] if self.leader else [x for x in self.files if not x.is_harmless]
        paths = [entry.origin.split("/") for entry in files or self.files]
        shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*paths))
        path = "/".join(parts[0] for parts in shared)
        return path if self.leader or self.label in path else f"{path}/{self.label}".lstrip("/")


@dataclass(frozen=True)
class Download:
    hand_ins: tuple[HandIn, ...] = ()
    strays: tuple[Entry, ...] = ()  # each has its reason
    warnings: tuple[str, ...] = ()
    lists: tuple[Entry, ...] = ()  # Classroom 50 puts one beside the repositories
    lost: int = 0  # copies that the source says it failed to export

    def __add__(self, other: Download) -> Download:
        return Download(
            self.hand_ins + other.hand_ins,
            self.strays + other.strays,
            self.warnings + other.warnings,
            self.lists + other.lists,
            self.lost + other.lost,
        )
