"""Find the results under a folder, loose or in archives, by their contents."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.adjustments import reading
from grader.classroom.history import MAX_RESULTS, RESULTS
from grader.classroom.intake.files import RESULTS_MANIFEST, Entry, Parts, Reason, list_files
from grader.classroom.term.handed_in import Copies
from grader.classroom.term.records import Results, read_results
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.storage.outputs import SET_ASIDE

_KEYS = (rb'"version"\s*:', rb'"devoir"\s*:', rb'"copies"\s*:\s*\[')
_LEFT_OUT = "Ses notes manquent au bilan, et aux moyennes : corrigez de nouveau ces copies."


@dataclass
class Found:
    results: list[Results] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # each with its cause
    warnings: list[str] = field(default_factory=list)


def results_under(folder: Path) -> Found:
    if not folder.is_dir():
        why = "il faut un dossier" if folder.exists() else "dossier introuvable"
        raise GraderError(f"{folder} : {why}.")
    entries = [entry for entry in list_files(folder) if SET_ASIDE not in entry.parts]
    read = _read_all(folder, entries)
    legible = {path: each if isinstance(each, Results) else None for path, each in read.items()}
    handed_in = Copies(folder, entries).around(legible)
    found = Found()
    for path, results in read.items():
        if path in handed_in:
            is_telling = isinstance(results, Results) or path[-1] == RESULTS
            found.warnings += [_handed_in(folder, path, handed_in[path])] if is_telling else []
        elif isinstance(results, Results):
            found.results.append(results)
            found.warnings += _of_new_adjustments(folder.joinpath(*path[:-1]), results)
        else:
            found.unread.append(results)
    if not found.results:
        raise GraderError(
            "\n".join([*found.unread, *found.warnings])
            or f"{folder} : aucun {RESULTS} dans ce dossier, ni dans ses sous-dossiers. "
            "Corrigez d'abord une classe."
        )
    return found


def _read_all(folder: Path, entries: list[Entry]) -> dict[Parts, Results | str]:
    """Each file that may hold results, with them or with why they could not be read."""
    ours = {entry.parts[:-1] for entry in entries if entry.name in (RESULTS, RESULTS_MANIFEST)}
    read: dict[Parts, Results | str] = {}
    for entry in entries:
        name, is_among_ours = entry.name.lower(), entry.parts[:-1] in ours
        if entry.name == RESULTS_MANIFEST:
            path = (*entry.parts[:-1], RESULTS)
            read.setdefault(path, f"{folder.joinpath(*path)} : fichier introuvable. {_LEFT_OUT}")
        elif entry.name == RESULTS or (not is_among_ours and _is_renamed(entry)):
            read[entry.parts] = _read(folder, entry)
        elif entry.reason is Reason.UNREADABLE and (not name or name.endswith(".zip")):
            read[entry.parts] = (
                f"{folder / entry.origin} : {entry.why}. S'il y a là des résultats, ils manquent "
                "au bilan."
            )
    return read


def _is_renamed(entry: Entry) -> bool:
    if entry.reason or not entry.name.lower().endswith(".json"):
        return False
    try:
        data = entry.read()
    except GraderError:
        return False
    return all(re.search(key, data) for key in _KEYS)


def _read(folder: Path, entry: Entry) -> Results | str:
    file = folder / entry.origin
    above = entry.parts[:-1] if entry.name == RESULTS else (*entry.parts[:-1], file.stem)
    try:
        if entry.reason and not file.is_file():
            raise GraderError(f"{file} : {entry.why}.")
        data = read_bytes(file, MAX_RESULTS) if file.is_file() else entry.read()
        return read_results("/".join(above) or ".", str(file), data)
    except GraderError as error:
        return f"{error} {_LEFT_OUT}"


def _handed_in(folder: Path, path: Parts, copies: Parts) -> str:
    return (
        f"{folder.joinpath(*path)} ne compte pas : il est parmi les copies, et un élève a pu "
        f"l'écrire. Si ce sont vos résultats, sortez-les de « {folder.joinpath(*copies)} »."
    )


def _of_new_adjustments(folder: Path, results: Results) -> list[str]:
    if not (results.adjustments and (folder / RESULTS).is_file()):
        return []
    try:
        has_changed = reading.fingerprint(folder) not in (results.adjustments, "")
    except GraderError:
        has_changed = True
    warning = (
        f"Les ajustements de {folder} ont changé depuis sa correction. "
        "Corrigez de nouveau ces copies, pour que le bilan en tienne compte."
    )
    return [warning] if has_changed else []
