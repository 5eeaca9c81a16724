"""Recognise how a download is laid out, and group its files into one hand-in per pupil."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import takewhile

from grader.classroom.inventory import Entry, Parts
from grader.classroom.names import words
from grader.pack.opening import CONFIG, CORRECTIONS, EXERCISES, Pack
from grader.submission.reading import CODE_SUFFIXES
from grader.text import decode, fold

NOT_CODE = "ce n'est pas un fichier .py ou .ipynb"

_MOODLE = re.compile(r"(?P<prefix>(?P<name>[^_]*)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+)(?:_(?P<file>.*))?")
_CAPYTALE = re.compile(r"(?m)^\d+/\d+ (.+?)(?: \(([^\n]*?)\))? : (?:en cours|rendu|corrigé|\?\?\?)")
# Every word of a folder's name must say so: `12 Dupont` and `1G2 Durand` are pupils.
_CLASS_WORD = r"[12](re|ere|nde)?(g|nsi|sti\w*)?\d?|nsi|premiere|terminale|classe|groupe|[a-z]\d?|\d"
_GATHERING_WORDS = {"en", "retard", "retards", "retardataires", "copies", "rendus"}
_REPOSITORY = (".git", ".github", ".classroom50.yaml", ".gitlab-ci.yml")


@dataclass
class HandIn:
    name: str
    files: list[Entry]  # by their path inside the copy
    label: str = ""  # its file or folder in the download
    group: str = ""
    moodle_id: str = ""
    flat: bool = False  # its files lie among other pupils', so they import nothing but attachments
    loose: str = ""  # why it is nobody's copy, unless the roster or its contents say otherwise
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


def _mention(topic: str) -> str:
    """How pupils write a name such as `ex5`: `EX5`, `exo 5`, `Exercice_5`."""
    spelt = re.sub(r"^ex(?=\d)", "ex(?:o|ercice)?[ _-]*", re.escape(topic))
    return rf"(?i)(?<![^\W_]){spelt}(?![^\W_])"


def assignment_in(file: str, assignments: Collection[str]) -> str | None:
    """The last of these names that a file's name mentions."""
    found = ((re.search(_mention(each), stem(file)), each) for each in assignments)
    return max(((match.end(), len(each), each) for match, each in found if match), default=(0, 0, None))[2]


def recognise(entries: list[Entry], source: str, pack: Pack) -> Download:
    download = Download()
    entries, name = _unwrapped(_without_packs(entries), download, stem(source), pack)
    report = next((entry for entry in entries if entry.path == "rapport.txt" and not entry.refusal), None)
    pupils = _CAPYTALE.findall(decode(report.read()) or "") if report else []
    if pupils:
        _capytale(entries, pupils, download)
    elif _is_one_copy(entries, pack, others=0):
        download.hand_ins.append(HandIn(name, entries, name))
    else:
        _group(_moodle(entries, download), download, pack)
    for hand_in in download.hand_ins:
        hand_in.files = _told_apart(hand_in.files)
    return download


def _is_one_copy(entries: list[Entry], pack: Pack, others: int) -> bool:
    """Whether these are one pupil's files: named after assignments, but for a few `others`."""
    code = [entry for entry in entries if is_code(entry) and not entry.harmless]
    named = [entry for entry in code if len(entry.parts) == 1 and pack.assignment_of(entry.path)]
    return bool(named) and len(code) - len(named) <= others and all(len(entry.parts) == 1 for entry in code)


def _told_apart(files: list[Entry]) -> list[Entry]:
    """An archive may hold two files of the same name."""
    seen: Counter[Parts] = Counter()
    distinct = []
    for entry in files:
        seen[entry.parts] += 1
        twin = (f"doublon {seen[entry.parts]}", *entry.parts)
        distinct.append(entry if seen[entry.parts] == 1 else replace(entry, parts=twin))
    return distinct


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


def _unwrapped(entries: list[Entry], download: Download, name: str, pack: Pack) -> tuple[list[Entry], str]:
    """Step into a folder that merely wraps the class."""
    while True:
        folders = {entry.parts[0] for entry in entries if len(entry.parts) > 1 and not entry.harmless}
        if len(folders) != 1 or any(len(entry.parts) == 1 and is_code(entry) for entry in entries):
            return entries, name
        [folder] = folders
        inside = [replace(e, parts=e.parts[1:]) for e in entries if e.parts[0] == folder and len(e.parts) > 1]
        if _MOODLE.fullmatch(folder) or _is_one_copy(inside, pack, others=1):
            return entries, name
        outside = (entry for entry in entries if entry.parts[0] != folder or len(entry.parts) == 1)
        download.strays += [_stray(entry, "hors du dossier des copies", harmless=True) for entry in outside]
        entries, name = inside, _unzipped(folder)


def _unzipped(folder: str) -> str:
    return re.sub(r"(?i)\.zip$", "", folder)


def _moodle(entries: list[Entry], download: Download) -> list[Entry]:
    """Take what is named as Moodle names it, and return the rest."""
    found: dict[tuple[str, str], HandIn] = {}
    rest = []
    for entry in entries:
        matches = ((depth, _MOODLE.fullmatch(part)) for depth, part in enumerate(entry.parts))
        depth, match = next(((depth, match) for depth, match in matches if match), (0, None))
        if match is None:
            rest.append(entry)
            continue
        hand_in = HandIn(match["name"], [], match["prefix"], moodle_id=match["id"] or "")
        parts = (*filter(None, [match["file"]]), *entry.parts[depth + 1 :]) or ("",)
        found.setdefault((hand_in.moodle_id, hand_in.name), hand_in).files.append(replace(entry, parts=parts))
    download.hand_ins += found.values()
    return rest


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
    why = "fichier de l'activité Capytale"
    download.strays += [_stray(entry, why, harmless=True) for entry in others if entry not in download.attachments]
    download.hand_ins += [HandIn(stem(e.path), [e], e.path, flat=True, loose=why) for e in download.attachments]


def _group(entries: list[Entry], download: Download, pack: Pack, group: str = "") -> None:
    folders: dict[str, list[Entry]] = {}
    for entry in entries:
        if len(entry.parts) > 1:
            folders.setdefault(entry.parts[0], []).append(replace(entry, parts=entry.parts[1:]))
    clones = [name for name, files in folders.items() if any(file.parts[0] in _REPOSITORY for file in files)]
    logins = _logins(clones, pack)
    for folder, files in folders.items():
        name = _unzipped(folder)
        parts = words(name)
        is_class = len(name) > 2 and not name.isdigit() and all(re.fullmatch(_CLASS_WORD, part) for part in parts)
        gathers = bool(parts) and (is_class or _GATHERING_WORDS.issuperset(parts))
        holds_work = any(len(file.parts) == 1 and pack.assignment_of(file.path) for file in files)
        if gathers and not holds_work and folder not in clones:
            _group(files, download, pack, name if is_class else group)
        elif all(file.harmless and file.parts[-1] for file in files) and folder not in clones:
            download.strays += [replace(file, parts=(folder, *file.parts)) for file in files]
        else:
            download.hand_ins.append(HandIn(logins.get(folder) or name, files, folder, group))
    _by_file([entry for entry in entries if len(entry.parts) == 1], download, pack, group)


def _logins(clones: list[str], pack: Pack) -> dict[str, str]:
    """A repository is named <classroom>-<assignment>-<login>, and each part may hold hyphens."""
    prefixes = [name.split("-")[:-1] for name in clones if len(clones) > 1]
    shared = "".join(f"{parts[0]}-" for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*prefixes)))
    after_assignment = "|".join(f"(?:.*-)?{re.escape(each)}-" for each in pack.assignments)
    return {name: re.sub(f"^(?:{after_assignment}|{re.escape(shared)})", "", name) for name in clones}


def _by_file(entries: list[Entry], download: Download, pack: Pack, group: str) -> None:
    """`dupont_ex5.py` and `dupont_vote.py` are one pupil's; `dupont.py` and `dupont (1).py` may be namesakes'."""
    topics = [*pack.assignments, *pack.signatures]
    latest: dict[str, tuple[HandIn, set[str | None]]] = {}
    for entry in entries:
        topic = assignment_in(entry.path, topics)
        name = re.sub(_mention(topic), "", stem(entry.path)).strip(" _-") if topic else stem(entry.path)
        earlier, covered = latest.get(fold(name), (None, set()))
        if entry.path == "scores.csv" and download.hand_ins and not entry.refusal:
            download.roster = entry
            download.strays.append(_stray(entry, "liste de Classroom 50", harmless=True))
        elif entry.harmless or "/" in entry.path or re.fullmatch(r"\W*(\(\d+\))?", name):
            download.strays.append(_stray(entry, "rien ne dit de quel élève est ce fichier", not is_code(entry)))
        elif earlier and topic and not covered & {None, topic} and is_code(entry):
            earlier.files.append(entry)
            earlier.loose = ""
            covered.add(topic)
        else:
            loose = "" if is_code(entry) else entry.refusal or NOT_CODE
            download.hand_ins.append(HandIn(name, [entry], entry.path, group, flat=True, loose=loose))
            latest[fold(name)] = download.hand_ins[-1], {topic}
