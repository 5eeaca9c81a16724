"""Capytale's export: one file for each pupil, among the activity's, and their names in a report."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.common.errors import GraderError
from grader.common.text import decode
from grader.pack.naming import stem

REPORT = "rapport.txt"
_PUPIL = re.compile(r"(?m)^\d+/\d+ (.+?)(?: \(([^\n]*?)\))? : (?:en cours|rendu|corrigé|\?\?\?)")
_FAILURE = re.compile(r"(?m)^(\d+/\d+) .*\(erreur\)\s*$")


def report_of(entry: Entry) -> str:
    """Its text, if the entry is Capytale's report."""
    if entry.name != REPORT or entry.reason:
        return ""
    try:
        text = decode(entry.read()) or ""
    except GraderError:
        return ""
    return text if _PUPIL.search(text) or _FAILURE.search(text) else ""


def take(folder: Folder, course: Course) -> Taken:
    report = "".join(map(report_of, folder.files))
    if not report:
        return Taken(folder.entries)
    copies = _copies(_PUPIL.findall(report), folder.files)
    claimed = {entry for copy in copies for entry in copy.files}
    others = [entry for entry in folder.files if entry not in claimed]
    warnings = tuple(map(_not_exported, _FAILURE.findall(report)))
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
        f"dans {REPORT}). Refaites l'export, ou téléchargez cette copie à part."
    )


def _is_a_pupils(entry: Entry, course: Course) -> bool:
    """`iris.csv` is not Iris's."""
    return not entry.is_data and course.register.named(stem(entry.name)).are_known


def _copies(pupils: list[tuple[str, str]], files: list[Entry]) -> list[HandIn]:
    by_slug: dict[str, list[Entry]] = {}
    for entry in sorted(files, key=lambda entry: len(entry.name)):  # namesakes get (1), (2)
        if entry.is_code:
            by_slug.setdefault(re.sub(r" ?\(\d+\)$", "", stem(entry.name)), []).append(entry)
    shared = {slug for slug, found in by_slug.items() if len(found) > 1}
    copies = []
    for name, group in pupils:
        slug = next((slug for slug in _slugs(name) if by_slug.get(slug)), None)
        if slug is None:
            doubt = f"Figure dans {REPORT}, mais son fichier n'est pas dans l'export."
            copies.append(HandIn(Layout.CAPYTALE, name, name, (), group, doubts=(doubt,)))
            continue
        entry = by_slug[slug].pop(0)
        doubt = f"Homonyme : {entry.name} lui est attribué d'après l'ordre de {REPORT}."
        doubts = (doubt,) if slug in shared else ()
        copies.append(HandIn(Layout.CAPYTALE, name, entry.name, (entry,), group, doubts=doubts))
    return copies


def _slugs(name: str) -> list[str]:
    """The report says "Zoé D'ARC" for `darc_zoe.py`, and not where the first name ends."""
    words = name.split()
    return [f"{_slug(words[cut:])}_{_slug(words[:cut])}" for cut in range(len(words) + 1)]


def _slug(words: list[str]) -> str:
    plain = unicodedata.normalize("NFKD", "-".join(words)).lower()
    return re.sub("-+", "-", re.sub("[^a-z0-9_-]", "", plain))


def _unlisted(entry: Entry, modules: tuple[Entry, ...], course: Course) -> HandIn:
    """The teacher's module or, if the roster has its name, a copy that the report left out."""
    name = stem(entry.name)
    others = tuple(module for module in modules if module is not entry)
    if not _is_a_pupils(entry, course):
        has_work = course.sniffer.functions_in(entry)
        entry = entry.aside(Reason.UNLISTED if has_work else Reason.ATTACHMENT)
    return HandIn(Layout.CAPYTALE, name, entry.name, (entry,), attachments=others, is_loose=True)
