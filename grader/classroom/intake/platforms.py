"""Recognise the downloads of Capytale, of Moodle, and of Classroom 50's cloned repositories.

Each `take_` function takes the files of a folder that it recognises, and leaves the others.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from itertools import takewhile

from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.common.errors import GraderError
from grader.common.text import decode
from grader.pack.naming import stem

_REPORT = "rapport.txt"
_REPORTED_PUPIL = re.compile(
    r"(?m)^\d+/\d+ (.+?)(?: \(([^\n]*?)\))? : (?:en cours|rendu|corrigé|\?\?\?)"
)
_REPORTED_FAILURE = re.compile(r"(?m)^(\d+/\d+) .*\(erreur\)\s*$")
_MOODLE_NAME = re.compile(
    r"(?P<prefix>(?P<name>[^_]*)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+)(?:_(?P<file>.*))?"
)
_REPOSITORY_MARKERS = (".git", ".github", ".classroom50.yaml", ".gitlab-ci.yml")
_SCORES = "scores.csv"


def capytale_report(entry: Entry) -> str:
    """Return the text of the entry if it is Capytale's report, or else ""."""
    if entry.name != _REPORT or entry.reason:
        return ""
    try:
        text = decode(entry.read()) or ""
    except GraderError:
        return ""
    return text if _REPORTED_PUPIL.search(text) or _REPORTED_FAILURE.search(text) else ""


def take_capytale(folder: Folder, course: Course) -> Taken:
    """Take an export: a file for each pupil, the activity's files, and a report of the names."""
    report = "".join(map(capytale_report, folder.files))
    if not report:
        return Taken(folder.entries)
    copies = _reported_copies(_REPORTED_PUPIL.findall(report), folder.files)
    claimed = {entry for copy in copies for entry in copy.files}
    others = [entry for entry in folder.files if entry not in claimed]
    warnings = tuple(map(_not_exported, _REPORTED_FAILURE.findall(report)))
    failures = Download(warnings=warnings, lost=len(warnings))
    return Taken(folder.below, _with_the_other_files(copies, others, course) + failures)


def _with_the_other_files(copies: list[HandIn], others: list[Entry], course: Course) -> Download:
    modules = tuple(entry for entry in others if entry.is_code and not entry.reason)
    hand_ins = [replace(copy, attachments=modules) for copy in copies]
    strays = []
    for entry in others:
        if entry in modules or _is_a_pupils(entry, course):
            hand_ins.append(_unlisted(entry, modules, course))
        else:
            strays.append(entry.aside(Reason.ATTACHMENT))
    return Download(tuple(hand_ins), tuple(strays))


def _not_exported(rank: str) -> str:
    return (
        f"Capytale n'a pas pu exporter la copie {rank}, et ne dit pas de qui elle est (erreur "
        f"dans {_REPORT}). Refaites l'export, ou téléchargez cette copie à part."
    )


def _is_a_pupils(entry: Entry, course: Course) -> bool:
    """Tell whether a file has a pupil's name. A data file never does: `iris.csv` is not Iris's."""
    return not entry.is_data and course.roster.named(stem(entry.name)).are_known


def _reported_copies(pupils: list[tuple[str, str]], files: list[Entry]) -> list[HandIn]:
    """Return a hand-in for each name and class that the report lists."""
    by_slug: dict[str, list[Entry]] = {}
    for entry in sorted(files, key=lambda entry: len(entry.name)):  # namesakes get (1), (2)
        if entry.is_code:
            by_slug.setdefault(re.sub(r" ?\(\d+\)$", "", stem(entry.name)), []).append(entry)
    shared = {slug for slug, found in by_slug.items() if len(found) > 1}
    copies = []
    for name, group in pupils:
        slug = next((slug for slug in _slugs(name) if by_slug.get(slug)), None)
        if slug is None:
            doubt = f"Figure dans {_REPORT}, mais son fichier n'est pas dans l'export."
            copies.append(HandIn(Layout.CAPYTALE, name, name, (), group, doubts=(doubt,)))
            continue
        entry = by_slug[slug].pop(0)
        doubt = f"Homonyme : {entry.name} lui est attribué d'après l'ordre de {_REPORT}."
        doubts = (doubt,) if slug in shared else ()
        copies.append(HandIn(Layout.CAPYTALE, name, entry.name, (entry,), group, doubts=doubts))
    return copies


def _slugs(name: str) -> list[str]:
    """Return the names that a pupil's file may have.

    The report says "Zoé D'ARC" for `darc_zoe.py`, and does not say where the first name ends.
    """
    words = name.split()
    return [f"{_slug(words[cut:])}_{_slug(words[:cut])}" for cut in range(len(words) + 1)]


def _slug(words: list[str]) -> str:
    plain = unicodedata.normalize("NFKD", "-".join(words)).lower()
    return re.sub("-+", "-", re.sub("[^a-z0-9_-]", "", plain))


def _unlisted(entry: Entry, modules: tuple[Entry, ...], course: Course) -> HandIn:
    """Return a file that the report leaves out: a copy if the roster has its name, or a module."""
    name = stem(entry.name)
    others = tuple(module for module in modules if module is not entry)
    if not _is_a_pupils(entry, course):
        has_work = course.sniffer.functions_in(entry)
        entry = entry.aside(Reason.UNLISTED if has_work else Reason.ATTACHMENT)
    return HandIn(Layout.CAPYTALE, name, entry.name, (entry,), attachments=others, is_loose=True)


def is_named_by_moodle(name: str) -> bool:
    return _MOODLE_NAME.fullmatch(name) is not None


def take_moodle(folder: Folder, course: Course) -> Taken:
    """Take what has a folder or a prefix such as `Léa Martin_4821_assignsubmission_file`."""
    found: dict[tuple[str, ...], tuple[HandIn, list[Entry]]] = {}
    rest = []
    for entry in folder.entries:
        matches = [_MOODLE_NAME.fullmatch(part) for part in entry.parts]
        match = next(filter(None, matches), None)
        if match is None:
            rest.append(entry)
            continue
        name, id = match["name"], match["id"] or ""
        hand_in = HandIn(Layout.MOODLE, name, match["prefix"], (), moodle_id=id)
        depth = matches.index(match)
        download, below = entry.parts[:depth], entry.parts[depth + 1 :]
        inside = (match["file"], *below) if match["file"] else below or ("",)
        _, files = found.setdefault((*download, id, name), (hand_in, []))
        files.append(entry.at(*inside))
    hand_ins = [replace(hand_in, files=tuple(files)) for hand_in, files in found.values()]
    return Taken(tuple(rest), Download(tuple(hand_ins)))


def is_repository(folder: Folder) -> bool:
    return any(entry.name in _REPOSITORY_MARKERS for entry in folder.files)


def take_repositories(folder: Folder, course: Course) -> Taken:
    """Take the clones, named `<classroom>-<assignment>-<login>`, and Classroom 50's scores."""
    clones = [inner for inner in folder.folders if is_repository(inner)]
    if len(folder.folders) == 1 and clones:
        # Alone, it may well be the teacher's own repository, with the class in it.
        clones = clones if any(map(course.is_named_after_an_assignment, clones[0].files)) else []
    lists = [entry for entry in folder.files if entry.name == _SCORES and not entry.reason]
    lists = lists if folder.folders else []
    prefix = _before_the_login([clone.title for clone in clones], course)
    hand_ins = [
        HandIn(Layout.REPOSITORY, re.sub(prefix, "", x.title), x.title, x.entries, folder.group)
        for x in clones
    ]
    strays = [entry.aside(Reason.LIST) for entry in lists]
    rest = tuple(entry for entry in folder.without(clones) if entry not in lists)
    return Taken(rest, Download(tuple(hand_ins), tuple(strays), lists=tuple(lists)))


def _before_the_login(names: list[str], course: Course) -> str:
    """Return a pattern for what comes before the login. Each part of a name may hold hyphens."""
    columns = zip(*(name.split("-")[:-1] for name in names)) if len(names) > 1 else ()
    shared = takewhile(lambda parts: len(set(parts)) == 1, columns)
    whole_parts = "".join(f"{parts[0]}-" for parts in shared).removesuffix("group-")
    assignments = [f"(?:.*-)?{re.escape(name)}-" for name in course.pack.assignment_names]
    return f"^(?:{'|'.join([*assignments, re.escape(whole_parts)])})"
