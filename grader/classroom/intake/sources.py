"""Recognise how a download is laid out, and group its files into hand-ins.

Each folder goes through a row of readers, each of which takes the files that it recognises. The
platforms come first, then the folders of pupils, and last the files that are named after them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from grader.classroom.intake.contents import worth_searching
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.classroom.intake.platforms import (
    capytale_report,
    is_repository,
    take_capytale,
    take_moodle,
    take_repositories,
)
from grader.classroom.intake.scorm import take_reports
from grader.classroom.people.names import class_name, personal
from grader.common.text import fold

_MAY_BE_SEVERAL = (
    "Les fichiers de ce dossier portent peut-être des noms d'élèves. S'il n'est pas la copie d'un "
    "seul, sortez-les de ce dossier, ou donnez la liste de la classe."
)


def recognise(entries: list[Entry], name: str, course: Course) -> Download:
    """Group the files of the download called `name` into hand-ins."""
    platforms = (take_capytale, take_moodle, take_reports, take_repositories)
    readers = (*platforms, _take_folders, _take_named_files)
    download = Download()
    pending = [Folder(name, tuple(entries), is_top=True)]
    while pending:
        folder = pending.pop(0)
        for take in readers:
            taken = take(folder, course)
            download += taken.download
            pending += taken.inner
            is_alone = folder.is_top and not taken.download.hand_ins
            folder = replace(folder, entries=taken.rest, is_top=is_alone)
    return replace(
        download, hand_ins=tuple(each.with_distinct_paths() for each in download.hand_ins)
    )


class _Holds(Enum):
    """Whether a folder is one pupil's copy, or gathers several pupils' work."""

    ONE_COPY = auto()
    PROBABLY_ONE_COPY = auto()  # which the teacher is asked to check
    SEVERAL = auto()
    PROBABLY_SEVERAL = auto()  # which the teacher is told


@dataclass(frozen=True)
class _Child:
    """A file or a folder that may be somebody's work."""

    name: str
    own_words: frozenset[str]
    entries: tuple[Entry, ...]
    is_folder: bool


def _take_folders(folder: Folder, course: Course) -> Taken:
    """Take each subfolder that is one copy, and return those of several pupils to look into."""
    if folder.is_top and _is_one_copy(folder, course, others=0):
        copy = HandIn(Layout.FOLDER, folder.title, folder.title, folder.entries)
        return Taken((), Download((copy,)))
    litter = [inner for inner in folder.folders if _is_litter(inner)]
    subfolders = [inner for inner in folder.folders if not _is_litter(inner)]
    download = Download(strays=tuple(entry for inner in litter for entry in inner.entries))
    if _is_wrapped(folder, subfolders, course):
        return Taken(tuple(folder.files), download, (replace(subfolders[0], is_top=True),))
    among_files = sum(entry.is_code for entry in folder.files) >= max(1, len(subfolders) - 1)
    of_several = []
    for inner in subfolders:
        holds = _what_it_holds(inner, course, among_files)
        download += _download_of(inner, holds)
        if holds in (_Holds.SEVERAL, _Holds.PROBABLY_SEVERAL):
            of_several.append(replace(inner, group=class_name(inner.title) or folder.group))
    return Taken(tuple(folder.files), download, tuple(of_several))


def _download_of(folder: Folder, holds: _Holds) -> Download:
    copy = HandIn(Layout.FOLDER, folder.title, folder.name, folder.entries, folder.group)
    if holds is _Holds.ONE_COPY:
        return Download((copy,))
    if holds is _Holds.PROBABLY_ONE_COPY:
        return Download((replace(copy, doubts=(_MAY_BE_SEVERAL,)),))
    if holds is _Holds.SEVERAL:
        return Download()
    warning = (
        f"Le dossier « {folder.name} » est lu comme celui de plusieurs élèves, d'après les noms "
        "de ses fichiers. Si c'est la copie d'un seul, donnez la liste de la classe."
    )
    return Download(warnings=(warning,))


def _is_litter(folder: Folder) -> bool:
    """Tell whether a folder holds only files that nobody need see.

    An empty folder is a pupil's who handed in nothing, and a checkpoint may hold work.
    """
    return all(
        entry.is_harmless and entry.reason is not Reason.EMPTY and not entry.may_hide_work
        for entry in folder.entries
    )


def _is_one_copy(folder: Folder, course: Course, others: int) -> bool:
    """Tell whether a folder's programs are named after assignments, but for a few `others`."""
    programs = [entry for entry in folder.entries if entry.is_code and not entry.is_harmless]
    if any(len(entry.parts) > 1 for entry in programs):
        return False
    named = [entry for entry in programs if course.is_named_after_an_assignment(entry)]
    if not named:
        return False
    assignments = {course.topic_of(entry.name) for entry in named}
    own = [entry for entry in programs if course.sniffer.sorted_out(entry).reason is not Reason.KIT]
    return len(own) - len(assignments) <= others


def _is_wrapped(folder: Folder, subfolders: list[Folder], course: Course) -> bool:
    """Tell whether the download is all in one folder, which is not a pupil's."""
    if not folder.is_top or len(subfolders) != 1:
        return False
    if any(entry.is_code for entry in folder.files):
        return False
    [inner] = subfolders
    if course.roster.named(inner.title).are_known:
        return _what_it_holds(inner, course, among_files=False) is not _Holds.ONE_COPY
    return not _is_one_copy(inner, course, others=1)


def _what_it_holds(folder: Folder, course: Course, among_files: bool) -> _Holds:
    """Say whether a folder is one copy or several.

    `among_files` says that the pupils around it have a file each, and not a folder.
    """
    if any(map(capytale_report, folder.entries)) or sum(map(is_repository, folder.folders)) > 1:
        return _Holds.SEVERAL
    own_words = course.own_words(folder.title)
    children = [child for child in _children(folder, course) if child.own_words - own_words]
    return _by_the_roster(folder, children, course) or _by_its_children(
        folder, children, course, among_files
    )


def _by_its_children(
    folder: Folder, children: list[_Child], course: Course, among_files: bool
) -> _Holds:
    in_its_name = personal(course.own_words(folder.title))
    work = {child: functions for child in children if (functions := _functions(child, course))}
    fully_named = {child: work[child] for child in work if len(personal(child.own_words)) > 1}
    could_be_versions = _rivals(fully_named) < 2 and (len(children) < 3 or len(in_its_name) > 1)
    if could_be_versions and _has_its_own_file(folder, course):
        return _Holds.ONE_COPY
    holds = _by_the_names(in_its_name, work, among_files)
    is_doubtful = len(fully_named) > 1 or (among_files and any(personal(x.own_words) for x in work))
    return _Holds.PROBABLY_ONE_COPY if holds is _Holds.ONE_COPY and is_doubtful else holds


def _has_its_own_file(folder: Folder, course: Course) -> bool:
    return any(map(course.is_named_after_an_assignment, folder.files))


def _children(folder: Folder, course: Course) -> Iterator[_Child]:
    """Yield a folder's files and subfolders, looking through those named like `copies` or `tp`."""
    for entry in folder.files:
        if not entry.is_harmless:
            name = course.name_in(entry.name)
            yield _Child(name, frozenset(course.own_words(name)), (entry,), is_folder=False)
    for inner in folder.folders:
        own_words = frozenset(course.own_words(inner.title))
        if own_words:
            yield _Child(inner.title, own_words, inner.entries, is_folder=True)
        else:
            yield from _children(inner, course)


def _by_the_roster(folder: Folder, children: list[_Child], course: Course) -> _Holds | None:
    """Say what a folder holds from the pupils that it and its children name, if they name any."""
    roster = course.roster
    named = [(child, roster.named(child.name).pupils) for child in children]
    named = [(child, pupils) for child, pupils in named if pupils]
    with_work = {pupils for child, pupils in named if _functions(child, course)}
    if not roster.named(folder.title).pupils:
        is_telling = with_work if _has_its_own_file(folder, course) else named
        return _Holds.SEVERAL if is_telling else None
    members = set(roster.team(folder.title))
    is_half_a_class = class_name(folder.title) and any(set(x) < members for x in with_work)
    return _Holds.SEVERAL if len(with_work) > 1 or is_half_a_class else _Holds.ONE_COPY


def _by_the_names(
    in_its_name: list[str], work: dict[_Child, set[str]], among_files: bool
) -> _Holds:
    """Say what a folder holds from its children's names and the functions in each.

    `in_its_name` are the words of the folder's own name that could be a person's.
    """
    named = {child: work[child] for child in work if personal(child.own_words)}
    if not in_its_name:
        return _Holds.SEVERAL if named or _rivals(work) > 1 else _Holds.ONE_COPY
    if _rivals(named) > 2:
        return _Holds.SEVERAL
    is_a_full_name = len(in_its_name) > 1
    if _rivals(named) == 2:
        is_likely = among_files or not is_a_full_name
    else:
        is_likely = not is_a_full_name and any(_stands_out(child, among_files) for child in named)
    return _Holds.PROBABLY_SEVERAL if is_likely else _Holds.ONE_COPY


def _stands_out(child: _Child, among_files: bool) -> bool:
    """Tell whether a lone child looks more like a pupil's copy than the folder that holds it."""
    has_a_full_name = len(personal(child.own_words)) > 1
    return has_a_full_name and (among_files or child.is_folder)


def _rivals(work: dict[_Child, set[str]]) -> int:
    """Count the differently named children that hold one same function."""
    versions = {(child.own_words, name) for child, functions in work.items() for name in functions}
    return max(Counter(name for _, name in versions).values(), default=0)


def _functions(child: _Child, course: Course) -> set[str]:
    return set().union(*map(course.sniffer.functions_in, worth_searching(child.entries)))


@dataclass
class _NamedFiles:
    """The files that bear one name, and make one hand-in."""

    name: str
    files: list[Entry] = field(default_factory=list)
    topics: set[str | None] = field(default_factory=set)  # what its programs mention

    def accepts(self, entry: Entry, topic: str | None) -> bool:
        """Tell whether a file of that name joins these.

        `dupont_ex5.py` goes with `dupont_vote.py`, but two `dupont_ex5` may be two namesakes'.
        """
        if not (entry.is_code and self.topics):
            return True
        return topic is not None and not self.topics & {None, topic}


def _take_named_files(folder: Folder, course: Course) -> Taken:
    """Take all the files that are left, as named after their pupils."""
    strays, gathered = [], []
    latest: dict[str, _NamedFiles] = {}
    for entry in folder.files:
        name, topic = course.name_in(entry.name), course.topic_of(entry.name)
        if entry.is_harmless or "/" in entry.name or re.fullmatch(r"\W*(\(\d+\))?", name):
            strays.append(entry.aside(Reason.DATA if entry.is_data else Reason.NAMELESS))
            continue
        named = latest.get(fold(name))
        if named is None or not named.accepts(entry, topic):
            named = latest[fold(name)] = _NamedFiles(name)
            gathered.append(named)
        named.files.append(entry)
        if entry.is_code:
            named.topics.add(topic)
    hand_ins = [_hand_in(named, folder, course) for named in gathered]
    return Taken((), Download(tuple(hand_ins), tuple(strays)))


def _hand_in(named: _NamedFiles, folder: Folder, course: Course) -> HandIn:
    files = tuple(map(course.sniffer.sorted_out, named.files))
    programs = [
        each
        for each in files
        if not each.reason or (each.is_code and each.reason is not Reason.KIT)
    ]
    label = (programs or files)[0].name
    return HandIn(Layout.FILES, named.name, label, files, folder.group, is_loose=not programs)
