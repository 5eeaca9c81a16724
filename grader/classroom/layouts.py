"""Recognise how a download is laid out, and group its files into one hand-in per pupil."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import takewhile

from grader.classroom.inventory import Entry
from grader.pack.opening import CONFIG, CORRECTIONS, EXERCISES
from grader.submission.reading import CODE_SUFFIXES
from grader.text import decode, fold

_MOODLE = re.compile(r"(?P<prefix>(?P<name>[^_]*)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+)(?:_(?P<file>.*))?")
_CAPYTALE = re.compile(r"(?m)^\d+/\d+ (.+?)(?: \(([^\n]*?)\))? : (?:en cours|rendu|corrigé|\?\?\?)")
_REPOSITORY = (".git", ".github", ".classroom50.yaml", ".gitlab-ci.yml")


@dataclass
class HandIn:
    name: str
    files: list[Entry]  # by their path inside the copy
    label: str = ""  # its file or folder in the download
    group: str = ""
    moodle_id: str = ""
    flat: bool = False  # its files lie among other pupils', so they import nothing but attachments
    loose: bool = False  # a lone document, which is a pupil's only if the roster says so
    doubts: list[str] = field(default_factory=list)


@dataclass
class Download:
    hand_ins: list[HandIn] = field(default_factory=list)
    attachments: list[Entry] = field(default_factory=list)
    strays: list[Entry] = field(default_factory=list)  # nobody's files, each with its reason
    roster: Entry | None = None  # Classroom 50 puts one beside the repositories


def is_code(entry: Entry) -> bool:
    return entry.parts[-1].lower().endswith((*CODE_SUFFIXES, ".py.txt", ".ipynb.json", ".ipynb.txt"))


def stem(file: str) -> str:
    return re.sub(r"(?i)(\.(py|pyw|ipynb))*(\.\w+)?$", "", file.rpartition("/")[2], count=1)


def assignment_in(file: str, assignments: Collection[str]) -> str | None:
    """The assignment that a name mentions: `ex5.py`, `Dupont_EX5 (2).py`, `exercice 5.py`."""
    name = re.sub(r"(?<![a-z])ex(?:o|ercice)?[ _-]*(?=\d)", "ex", fold(stem(file)))
    mentioned = (each for each in assignments if re.search(rf"(?<![a-z0-9]){re.escape(fold(each))}(?![a-z0-9])", name))
    return max(mentioned, key=lambda each: (name.rfind(fold(each)), len(each)), default=None)


def recognise(entries: list[Entry], source: str, assignments: Collection[str]) -> Download:
    download = Download()
    entries = _without_packs(entries)
    if any(_MOODLE.fullmatch(part) for entry in entries for part in entry.parts):
        _moodle(entries, download)
        return download
    entries, name = _unwrapped(entries, download, stem(source))
    top = [entry for entry in entries if len(entry.parts) == 1]
    report = next((entry for entry in top if entry.path == "rapport.txt" and not entry.refusal), None)
    pupils = _CAPYTALE.findall(decode(report.read()) or "") if report else []
    code = [entry for entry in entries if is_code(entry)]
    if pupils:
        _capytale(entries, pupils, download)
    elif code and all(entry in top and fold(stem(entry.path)) in map(fold, assignments) for entry in code):
        download.hand_ins.append(HandIn(name, entries, name))  # one pupil's folder
    else:
        _by_folder([entry for entry in entries if len(entry.parts) > 1], download, assignments)
        _by_file(top, download, assignments)
    return download


def _stray(entry: Entry, reason: str, harmless: bool = False) -> Entry:
    return entry if entry.refusal else replace(entry, refusal=reason, harmless=harmless)


def _without_packs(entries: list[Entry]) -> list[Entry]:
    configured = {entry.parts[:-1] for entry in entries if entry.parts[-1] == CONFIG}
    folders = {entry.parts[:depth] for entry in entries if configured for depth in range(len(entry.parts))}
    packs = {
        (*root, name) for root in configured if (*root, CORRECTIONS) in folders for name in (CORRECTIONS, EXERCISES)
    }
    kept = [e for e in entries if not any(e.parts[:depth] in packs for depth in range(len(e.parts)))]
    return kept + [
        Entry(parts, refusal="pack d'exercices, jamais chargé", harmless=True) for parts in sorted(packs & folders)
    ]


def _unwrapped(entries: list[Entry], download: Download, name: str) -> tuple[list[Entry], str]:
    """Step into a folder that merely wraps the class."""
    while True:
        folders = {entry.parts[0] for entry in entries if len(entry.parts) > 1 and not entry.harmless}
        if len(folders) != 1 or any(len(entry.parts) == 1 and is_code(entry) for entry in entries):
            return entries, name
        [name] = folders
        inside = [entry for entry in entries if entry.parts[0] == name and len(entry.parts) > 1]
        is_one_copy = sum(not entry.harmless for entry in inside) == 1 and all(len(e.parts) == 2 for e in inside)
        if is_one_copy:
            return entries, name
        outside = (entry for entry in entries if entry.parts[0] != name or len(entry.parts) == 1)
        download.strays += [_stray(entry, "hors du dossier des copies", harmless=True) for entry in outside]
        entries = [replace(entry, parts=entry.parts[1:]) for entry in inside]


def _moodle(entries: list[Entry], download: Download) -> None:
    found: dict[str, HandIn] = {}
    for entry in entries:
        matches = ((depth, _MOODLE.fullmatch(part)) for depth, part in enumerate(entry.parts))
        depth, match = next(((depth, match) for depth, match in matches if match), (0, None))
        if match is None:
            download.strays.append(_stray(entry, "ce n'est pas un travail remis sur Moodle", not is_code(entry)))
            continue
        hand_in = HandIn(match["name"], [], match["prefix"], moodle_id=match["id"] or "")
        parts = (*filter(None, [match["file"]]), *entry.parts[depth + 1 :]) or ("",)
        found.setdefault(match["id"] or match["name"], hand_in).files.append(replace(entry, parts=parts))
    download.hand_ins += found.values()


def _slug(words: list[str]) -> str:
    ascii_only = re.sub("[^a-z0-9_-]", "", unicodedata.normalize("NFKD", "-".join(words)).lower())
    return re.sub("-+", "-", ascii_only)


def _capytale(entries: list[Entry], pupils: list[tuple[str, str]], download: Download) -> None:
    """`rapport.txt` says "Zoé D'ARC" where the file is `darc_zoe.py`, and does not say where the first name ends."""
    files: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: len(entry.path)):
        if is_code(entry) and len(entry.parts) == 1:
            files.setdefault(re.sub(r" ?\(\d+\)$", "", stem(entry.path)), []).append(entry)
    crowded = {slug for slug, found in files.items() if len(found) > 1}
    taken = set()
    for name, group in pupils:
        words = name.split()
        slugs = (f"{_slug(words[cut:])}_{_slug(words[:cut])}" for cut in range(len(words) + 1))
        slug = next((slug for slug in slugs if files.get(slug)), None)
        own = [files[slug].pop(0)] if slug else []
        taken.update(own)
        hand_in = HandIn(name, own, own[0].path if own else "", group, flat=True)
        if slug is None:
            hand_in.doubts.append("Figure dans rapport.txt, mais son fichier n'est pas dans l'export.")
        elif slug in crowded:
            hand_in.doubts.append(f"Homonyme : {hand_in.label} lui est attribué d'après l'ordre de rapport.txt.")
        download.hand_ins.append(hand_in)
    others = [entry for entry in entries if entry not in taken]
    download.attachments = [entry for entry in others if is_code(entry) and not entry.refusal]
    download.strays += [_stray(entry, "fichier de l'activité Capytale", harmless=True) for entry in others]


def _by_folder(entries: list[Entry], download: Download, assignments: Collection[str]) -> None:
    folders: dict[str, list[Entry]] = {}
    for entry in entries:
        folders.setdefault(entry.parts[0], []).append(replace(entry, parts=entry.parts[1:]))
    clones = [name for name, files in folders.items() if any(file.parts[0] in _REPOSITORY for file in files)]
    prefixes = [name.split("-")[:-1] for name in clones if len(clones) > 1]
    shared = "".join(f"{words[0]}-" for words in takewhile(lambda words: len(set(words)) == 1, zip(*prefixes)))
    for name, files in folders.items():
        if all(file.refusal == "résultats d'une correction" for file in files):
            continue
        # A repository is named <classroom>-<assignment>-<login>.
        ends = [f"-{name}".rfind(f"-{each}-") + len(each) + 1 for each in assignments if f"-{each}-" in f"-{name}"]
        login = name[max(ends) :] if ends else name.removeprefix(shared)
        download.hand_ins.append(HandIn(login if name in clones and login else name, files, name))


def _by_file(entries: list[Entry], download: Download, assignments: Collection[str]) -> None:
    """`dupont_ex5.py` and `dupont_ex6.py` are one pupil's; `dupont.py` and `dupont (1).py` may be namesakes'."""
    has_folders = bool(download.hand_ins)
    latest: dict[str, HandIn] = {}
    for entry in entries:
        mentioned = assignment_in(entry.path, assignments)
        name = stem(entry.path)
        if mentioned:
            name = re.sub(rf"(?i)(?<![^\W_]){re.escape(mentioned)}(?![^\W_])", "", name).strip(" _-")
        if entry.path == "scores.csv" and has_folders and not entry.refusal:
            download.roster = entry
            download.strays.append(_stray(entry, "liste de Classroom 50", harmless=True))
        elif entry.harmless or "/" in entry.path or not name or (has_folders and not is_code(entry)):
            download.strays.append(_stray(entry, "rien ne dit de quel élève est ce fichier", not is_code(entry)))
        elif (
            name in latest
            and mentioned
            and all(assignment_in(file.path, assignments) not in (None, mentioned) for file in latest[name].files)
        ):
            latest[name].files.append(entry)
        else:
            latest[name] = HandIn(name, [entry], entry.path, flat=True, loose=not is_code(entry))
            download.hand_ins.append(latest[name])
