"""The records of intake: a download's folders, its hand-ins, and what they are read against."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from grader.classroom.intake.contents import Sniffer
from grader.classroom.intake.files import Entry, Parts
from grader.classroom.people.lookup import Owners, RosterLookup
from grader.classroom.people.names import singular, without_copy_number, words
from grader.pack import naming
from grader.pack.compiled import Pack

# These words name a piece of work or a collection of them, and never a person.
COMMON_WORDS = """
    tp td dm ds ex exo exercice devoir travail travaux projet programme prog code script python py
    main test essai brouillon final finale fini copie copy rendu version v new nouveau nouvelle old
    ancien ancienne vieux bis ok bon bonne dernier derniere premier premiere deuxieme second jet
    corrige correction solution reponse outil util fonction module untitled sans titre notebook
    source src dossier fichier document mon ma mes le la les de du des en et pour avec nsi info
    retard retardataire classe groupe terminale pythonproject project venv onlinetext
"""


class Layout(Enum):
    """The way in which a download sets one hand-in apart from the others."""

    FILES = auto()
    FOLDER = auto()
    MOODLE = auto()
    SCORM = auto()  # a row of a report, with a folder for each version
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
    is_loose: bool = False  # it has no program, and is a hand-in only if the roster has its name
    doubts: tuple[str, ...] = ()
    leader: Entry | None = None  # the file that makes it a version, among others of one hand-in
    report: str = ""  # the path of the table that it is a row of

    @property
    def place(self) -> str:
        """Return its path in the download."""
        files = [self.leader] if self.leader else [x for x in self.files if not x.is_harmless]
        paths = [entry.origin.split("/") for entry in files or self.files]
        shared = takewhile(lambda parts: len(set(parts)) == 1, zip(*paths))
        path = "/".join(parts[0] for parts in shared)
        return path if self.leader or self.label in path else f"{path}/{self.label}".lstrip("/")

    def with_distinct_paths(self) -> HandIn:
        """Give each file a path of its own, since an archive may hold two of the same name."""
        seen: Counter[Parts] = Counter()
        distinct = []
        for entry in self.files:
            seen[entry.parts] += 1
            count = seen[entry.parts]
            distinct.append(entry if count == 1 else entry.at(f"doublon {count}", *entry.parts))
        return replace(self, files=tuple(distinct))


Claims = dict[HandIn, Owners]  # whose each hand-in says that it is


@dataclass(frozen=True)
class Download:
    """What a download holds, once its layout is known."""

    hand_ins: tuple[HandIn, ...] = ()
    strays: tuple[Entry, ...] = ()  # files that are nobody's, each with its reason
    warnings: tuple[str, ...] = ()
    lists: tuple[Entry, ...] = ()  # Classroom 50 puts one beside the repositories
    lost: int = 0  # copies that the source says it failed to export
    other_assignments: tuple[str, ...] = ()  # those that it says it is for, if ours is not one

    def __add__(self, other: Download) -> Download:
        return Download(
            self.hand_ins + other.hand_ins,
            self.strays + other.strays,
            self.warnings + other.warnings,
            self.lists + other.lists,
            self.lost + other.lost,
            self.other_assignments + other.other_assignments,
        )


@dataclass(frozen=True)
class Folder:
    """A folder or an archive of the download, with all the files under it."""

    name: str
    entries: tuple[Entry, ...]  # by their path inside it
    group: str = ""  # the class that its name, or a parent's, says
    is_top: bool = False  # it holds every copy of the download

    @cached_property
    def files(self) -> list[Entry]:
        return [entry for entry in self.entries if len(entry.parts) == 1]

    @cached_property
    def folders(self) -> list[Folder]:
        inside: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if len(entry.parts) > 1:
                inside.setdefault(entry.parts[0], []).append(entry.at(*entry.parts[1:]))
        return [Folder(name, tuple(entries), self.group) for name, entries in inside.items()]

    @property
    def below(self) -> tuple[Entry, ...]:
        """Return the files that its subfolders hold."""
        return tuple(entry for entry in self.entries if len(entry.parts) > 1)

    @property
    def title(self) -> str:
        """Return its name without `.zip`, or the `_exercices` that the pupils' page adds."""
        return re.sub(r"(?i)(?<=\w)[_ -]exercices(?![^\W_])|\.zip$", "", self.name)

    def without(self, folders: Iterable[Folder]) -> tuple[Entry, ...]:
        """Return its files, but for those in these subfolders."""
        names = {folder.name for folder in folders}
        return tuple(
            entry for entry in self.entries if len(entry.parts) == 1 or entry.parts[0] not in names
        )


@dataclass(frozen=True)
class Taken:
    """What one reader of layouts has made of a folder."""

    rest: tuple[Entry, ...]  # which it leaves to the next reader
    download: Download = field(default_factory=Download)
    inner: tuple[Folder, ...] = ()  # folders of several pupils, to look into in their turn


@dataclass(frozen=True)
class Course:
    """What a download is read against: the pack, the assignment's functions and the roster."""

    pack: Pack
    sniffer: Sniffer
    roster: RosterLookup

    @cached_property
    def _handed_out(self) -> list[str]:
        """Return the names of the files that pupils are given to fill in."""
        return [*self.pack.assignment_names, *map(naming.stem, self.sniffer.subject.modules)]

    @cached_property
    def topics(self) -> list[str]:
        """Return the names of those files, and of the pack's exercises."""
        return [*self._handed_out, *self.pack.signatures]

    @cached_property
    def _common_words(self) -> set[str]:
        titles = [signature.title for signature in self.pack.signatures.values()]
        return {singular(word) for word in words(" ".join([COMMON_WORDS, *self.topics, *titles]))}

    def topic_of(self, file: str) -> str | None:
        """Return the assignment or the exercise that a file's name mentions."""
        return naming.mentioned(file, self.topics)

    def name_in(self, file: str) -> str:
        """Return a file's name, without the assignment or the exercise that it mentions."""
        topic, stem = self.topic_of(file), naming.stem(file)
        return re.sub(naming.spellings(topic), "", stem).strip(" _-") if topic else stem

    def own_words(self, name: str) -> set[str]:
        """Return the words that may tell whose work it is, unlike `tp`, `v2` or `brouillon`."""
        found = words(without_copy_number(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", name)))
        return {word for word in found if not self._is_common(word)}

    def _is_common(self, word: str) -> bool:
        return not word.isdigit() and singular(word.rstrip("0123456789")) in self._common_words

    def is_named_after_an_assignment(self, entry: Entry) -> bool:
        """Tell whether a file is named like `ex5.py` or `Ex 5 (2).py`, and not `dupont_ex5.py`."""
        is_mentioned = naming.mentioned(entry.name, self._handed_out) is not None
        return entry.is_code and is_mentioned and not self.own_words(self.name_in(entry.name))
