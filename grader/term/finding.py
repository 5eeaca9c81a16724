"""Find the results under a folder, loose or in the archives that the teacher's page gives."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.archives import files_in
from grader.classroom import adjustments
from grader.classroom.history import MAX_RESULTS, RESULTS
from grader.classroom.inventory import MAX_DEPTH, MAX_FILES, RESULTS_MANIFEST
from grader.errors import GraderError
from grader.files import cause, read_bytes
from grader.outputs import SET_ASIDE
from grader.term.records import Results, read_results
from grader.text import fold

_NOT_LOOKED_INTO = (SET_ASIDE, "__MACOSX", "__pycache__", "node_modules", "site-packages")
_LEFT_OUT = "Ses notes manquent au bilan, et aux moyennes : relancez « classe » sur ces copies."


@dataclass
class Found:
    results: list[Results] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # each with its cause
    warnings: list[str] = field(default_factory=list)


def results_under(folder: Path) -> Found:
    if not folder.is_dir():
        why = "il faut un dossier" if folder.exists() else "dossier introuvable"
        raise GraderError(f"{folder} : {why}.")
    found = Found()
    for path in _candidates(folder, found):
        try:
            if path.name == RESULTS:
                _read_loose(path, folder, found)
            else:
                _read_archive(path, folder, found)
        except GraderError as error:
            found.unread.append(f"{error} {_LEFT_OUT}")
    if not found.results:
        raise GraderError(
            "\n".join(found.unread)
            or f"{folder} : aucun {RESULTS} dans ce dossier, ni dans ses sous-dossiers. "
            "Corrigez d'abord une classe, avec « grader classe »."
        )
    return found


def _candidates(folder: Path, found: Found) -> Iterator[Path]:
    def note(error: OSError) -> None:
        found.unread.append(f"{error.filename} : {cause(error)}.")

    seen = 0
    for here, folders, files in os.walk(folder, onerror=note):
        seen += len(folders) + len(files)
        if seen > MAX_FILES or len(Path(here).relative_to(folder).parts) > MAX_DEPTH:
            raise GraderError(
                f"{folder} : plus de {MAX_FILES} fichiers, ou de {MAX_DEPTH} dossiers l'un dans "
                "l'autre. Donnez le dossier des résultats seuls."
            )
        folders[:] = sorted(
            x for x in folders if not x.startswith(".") and x not in _NOT_LOOKED_INTO
        )
        archives = [
            x for x in files if fold(x).startswith("resultats") and fold(x).endswith(".zip")
        ]
        if RESULTS in files or RESULTS_MANIFEST in files:
            yield Path(here, RESULTS)
        yield from (Path(here, name) for name in sorted(archives))


def _read_loose(path: Path, folder: Path, found: Found) -> None:
    place = path.parent.relative_to(folder).as_posix()
    results = read_results(place, str(path), read_bytes(path, MAX_RESULTS))
    found.results.append(results)
    if results.adjustments and _have_changed(path.parent, results.adjustments):
        found.warnings.append(
            f"Les ajustements de {path.parent} ont changé depuis sa correction. "
            "Relancez « classe » sur ces copies, pour que le bilan en tienne compte."
        )


def _have_changed(folder: Path, fingerprint: str) -> bool:
    try:
        return adjustments.fingerprint(folder) not in (fingerprint, "")
    except GraderError:
        return True


def _read_archive(path: Path, folder: Path, found: Found) -> None:
    def is_wanted(inner: Path) -> bool:
        return inner.name == RESULTS and set(inner.parts).isdisjoint(_NOT_LOOKED_INTO)

    for inner, data in files_in(path, str(path), is_wanted).items():
        place = f"{path.relative_to(folder).as_posix()}/{inner.parent.as_posix()}"
        try:
            found.results.append(read_results(place, f"{path}/{inner.as_posix()}", data))
        except GraderError as error:
            found.unread.append(f"{error} {_LEFT_OUT}")
