"""Read `ajustements.csv`, where the teacher has the last word. It is written once, then read."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.adjustment import Adjustment
from grader.classroom.adjustment_tables import HEADINGS, Reader
from grader.classroom.people.names import words
from grader.classroom.tables import read_tables
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import fold
from grader.model.exercise import Assignment
from grader.pack.layout import digest

STEM = "ajustements"
FILE, WORKBOOK = f"{STEM}.csv", f"{STEM}.xlsx"

_READ = re.compile(rf"{STEM}(\.(csv|xlsx|txt|tsv))*")
_TABLES = (".csv", ".xlsx", ".txt", ".tsv", ".ods", ".xls", ".xlsm", ".numbers")


@dataclass(frozen=True)
class Adjustments:
    lines: list[Adjustment]
    file: Path | None  # the one to edit
    warnings: list[str]


def read_adjustments(folder: Path, assignment: Assignment) -> Adjustments:
    paths, warnings = _files(folder)
    versions = {}
    for path in paths:
        for rank, table in enumerate(read_tables(str(path), read_bytes(path), HEADINGS, {"name"})):
            place = f"{path}, feuille {rank + 1}" if rank else str(path)
            reader = Reader(place, table, assignment)
            if rank and table.header is None:
                warnings += reader.unread_sheet()
                continue
            versions[path, rank] = reader.lines()
            warnings += reader.unread_columns()
    filled = {key: lines for key, lines in versions.items() if not all(x.is_blank for x in lines)}
    _refuse_disagreement(list(filled.values()))
    lines = [line for version in versions.values() for line in version]
    file = next((path for path, _ in [*filled, *reversed(versions)]), None)  # a workbook, if blank
    return Adjustments(lines, file, warnings)


def fingerprint(folder: Path) -> str:
    """Changes whenever the adjustments are edited. Empty if there are none."""
    paths, _ = _files(folder)
    return digest(map(read_bytes, paths)) if paths else ""


def _files(folder: Path) -> tuple[list[Path], list[str]]:
    """Those to read, whatever the case of their name, and a warning for each look-alike."""
    paths, warnings = [], []
    for name in sorted(os.listdir(folder)):
        folded = fold(name)
        if _READ.fullmatch(folded):
            paths.append(folder / name)
        elif not folded.endswith(_TABLES) or name.startswith((".", "~")):
            continue
        elif Path(folded).stem == STEM:
            raise GraderError(
                f"{folder / name} : ce format n'est pas lu. Enregistrez ce fichier au format CSV "
                "ou XLSX, puis retirez-le de ce dossier. Rien n'a été modifié."
            )
        elif STEM[:-1] in folded:
            warnings.append(f"{name} n'est pas lu : seuls {FILE} et {WORKBOOK} le sont.")
    return paths, warnings


def _refuse_disagreement(versions: list[list[Adjustment]]) -> None:
    """A line left blank in one file and filled in the other is a disagreement too."""
    first_seen: dict[str, Adjustment] = {}
    for version in versions:
        by_name = sorted(version, key=lambda line: not line.is_blank)
        for name, line in {" ".join(words(each.name)): each for each in by_name}.items():
            other = first_seen.setdefault(name, line)
            if other.content != line.content:
                line.refuse(
                    f"pour {line.name}, cette ligne ne dit pas la même chose que {other.place}. "
                    "Ne gardez qu'un seul fichier d'ajustements, d'une seule feuille."
                )
