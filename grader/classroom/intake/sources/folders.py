"""A folder is one pupil's copy, or gathers several pupils' work. What it holds tells which."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.classroom.intake.sources.capytale import report_of
from grader.classroom.intake.sources.repositories import is_repository
from grader.classroom.people.names import class_name

_MAX_SNIFFED = 20  # files of one child
_MAY_BE_SEVERAL = (
    "Les fichiers de ce dossier portent peut-être des noms d'élèves. S'il n'est pas la copie d'un "
    "seul, sortez-les de ce dossier, ou donnez la liste de la classe."
)


class Holds(Enum):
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


def take(folder: Folder, course: Course) -> Taken:
    if folder.is_top and _is_one_copy(folder, course, others=0):
        copy = HandIn(Layout.FOLDER, folder.title, folder.title, folder.entries)
        return Taken((), Download((copy,)))
    litter = [inner for inner in folder.folders if _is_litter(inner)]
    worked = [inner for inner in folder.folders if not _is_litter(inner)]
    download = Download(strays=tuple(entry for inner in litter for entry in inner.entries))
    if _is_wrapped(folder, worked, course):
        return Taken(tuple(folder.files), download, (replace(worked[0], is_top=True),))
    among_files = sum(entry.is_code for entry in folder.files) >= max(1, len(worked) - 1)
    gatherings = []
    for inner in worked:
        holds = _what_it_holds(inner, course, among_files)
        download += _download_of(inner, holds)
        if holds in (Holds.SEVERAL, Holds.PROBABLY_SEVERAL):
            gatherings.append(replace(inner, group=class_name(inner.title) or folder.group))
    return Taken(tuple(folder.files), download, tuple(gatherings))


def _download_of(folder: Folder, holds: Holds) -> Download:
    copy = HandIn(Layout.FOLDER, folder.title, folder.name, folder.entries, folder.group)
    if holds is Holds.ONE_COPY:
        return Download((copy,))
    if holds is Holds.PROBABLY_ONE_COPY:
        return Download((replace(copy, doubts=(_MAY_BE_SEVERAL,)),))
    if holds is Holds.SEVERAL:
        return Download()
    warning = (
        f"Le dossier « {folder.name} » est lu comme celui de plusieurs élèves, d'après les noms "
        "de ses fichiers. Si c'est la copie d'un seul, donnez la liste de la classe."
    )
    return Download(warnings=(warning,))


def _is_litter(folder: Folder) -> bool:
    """An empty folder is a pupil's who handed in nothing, and a checkpoint may hold work."""
    return all(
        entry.is_harmless and entry.reason is not Reason.EMPTY and not entry.may_hide_work
        for entry in folder.entries
    )


def _is_one_copy(folder: Folder, course: Course, others: int) -> bool:
    """Whether its programs are named after assignments, but for a few `others`."""
    programs = [entry for entry in folder.entries if entry.is_code and not entry.is_harmless]
    if any(len(entry.parts) > 1 for entry in programs):
        return False
    named = [entry for entry in programs if course.is_named_after_an_assignment(entry)]
    if not named:
        return False
    assignments = {course.topic_of(entry.name) for entry in named}
    own = [entry for entry in programs if course.sniffer.sorted_out(entry).reason is not Reason.KIT]
    return len(own) - len(assignments) <= others


def _is_wrapped(folder: Folder, worked: list[Folder], course: Course) -> bool:
    """Whether the download is all in one folder, which is not a pupil's."""
    if not folder.is_top or len(worked) != 1:
        return False
    if any(entry.is_code for entry in folder.files):
        return False
    [inner] = worked
    if course.register.named(inner.title).are_known:
        return _what_it_holds(inner, course, among_files=False) is not Holds.ONE_COPY
    return not _is_one_copy(inner, course, others=1)


def _what_it_holds(folder: Folder, course: Course, among_files: bool) -> Holds:
    """`among_files` says that the pupils around it have a file each, and not a folder."""
    if any(map(report_of, folder.entries)) or sum(map(is_repository, folder.folders)) > 1:
        return Holds.SEVERAL
    own_words = course.own_words(folder.title)
    children = [child for child in _children(folder, course) if child.own_words - own_words]
    return _by_the_roster(folder, children, course) or _by_its_children(
        folder, children, course, among_files
    )


def _by_its_children(
    folder: Folder, children: list[_Child], course: Course, among_files: bool
) -> Holds:
    personal = _personal(course.own_words(folder.title))
    work = {child: functions for child in children if (functions := _functions(child, course))}
    fully_named = {child: work[child] for child in work if len(_personal(child.own_words)) > 1}
    could_be_drafts = _rivals(fully_named) < 2 and (len(children) < 3 or len(personal) > 1)
    if could_be_drafts and _has_its_own_file(folder, course):
        return Holds.ONE_COPY
    holds = _by_the_names(personal, work, among_files)
    is_odd = len(fully_named) > 1 or (among_files and any(_personal(x.own_words) for x in work))
    return Holds.PROBABLY_ONE_COPY if holds is Holds.ONE_COPY and is_odd else holds


def _has_its_own_file(folder: Folder, course: Course) -> bool:
    return any(map(course.is_named_after_an_assignment, folder.files))


def _children(folder: Folder, course: Course) -> Iterator[_Child]:
    """A folder with a name such as `copies` or `tp` is looked through."""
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


def _by_the_roster(folder: Folder, children: list[_Child], course: Course) -> Holds | None:
    register = course.register
    named = [(child, register.named(child.name).pupils) for child in children]
    named = [(child, pupils) for child, pupils in named if pupils]
    with_work = {pupils for child, pupils in named if _functions(child, course)}
    if not register.named(folder.title).pupils:
        is_telling = with_work if _has_its_own_file(folder, course) else named
        return Holds.SEVERAL if is_telling else None
    members = set(register.team(folder.title))
    is_half_a_class = class_name(folder.title) and any(set(x) < members for x in with_work)
    return Holds.SEVERAL if len(with_work) > 1 or is_half_a_class else Holds.ONE_COPY


def _by_the_names(personal: set[str], work: dict[_Child, set[str]], among_files: bool) -> Holds:
    """`personal` are the words of the folder's name that could be a person's."""
    named = {child: work[child] for child in work if _personal(child.own_words)}
    if not personal:
        return Holds.SEVERAL if named or _rivals(work) > 1 else Holds.ONE_COPY
    if _rivals(named) > 2:
        return Holds.SEVERAL
    is_a_full_name = len(personal) > 1
    if _rivals(named) == 2:
        is_likely = among_files or not is_a_full_name
    else:
        is_likely = not is_a_full_name and any(_stands_out(child, among_files) for child in named)
    return Holds.PROBABLY_SEVERAL if is_likely else Holds.ONE_COPY


def _stands_out(child: _Child, among_files: bool) -> bool:
    """Whether a lone child looks more like a pupil's copy than the folder that holds it."""
    has_a_full_name = len(_personal(child.own_words)) > 1
    return has_a_full_name and (among_files or child.is_folder)


def _rivals(work: dict[_Child, set[str]]) -> int:
    """How many differently named children hold one same function."""
    versions = {(child.own_words, name) for child, functions in work.items() for name in functions}
    return max(Counter(name for _, name in versions).values(), default=0)


def _functions(child: _Child, course: Course) -> set[str]:
    entries = sorted(child.entries, key=lambda entry: not entry.is_code)[:_MAX_SNIFFED]
    return set().union(*map(course.sniffer.functions_in, entries))


def _personal(own_words: frozenset[str] | set[str]) -> set[str]:
    return {word for word in own_words if word.isalpha() and len(word) > 1}
