"""Find the exercises in a teacher's folder, and name a devoir after each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from grader.common.errors import GraderError
from grader.importing.formats import main_file
from grader.importing.installing import exercise_id
from grader.importing.theme import SNIPPETS, text_or_nothing
from grader.pack.layout import is_pack

MAX_FILES = 1000
_LONGEST_NAME = 70
_NOT_THEIRS = re.compile(r"^[._~#]|^(site-packages|node_modules|venv)$")


def exercise_files(name: str, folder: Path) -> dict[str, Path]:
    """By their devoir: `name`, then what tells the file from the others."""
    paths = sorted(_programs(folder), key=_in_natural_order)
    if not paths or len(paths) > MAX_FILES:
        count = f"plus de {MAX_FILES} fichiers" if paths else "aucun fichier"
        raise GraderError(f"{folder} : ce dossier contient {count} .py.")
    paths = [path for path in paths if main_file(path) == path and not _is_a_module(path, paths)]
    stems = Counter(path.stem for path in paths)
    beside = Counter(path.parent for path in paths)
    found: dict[str, Path] = {}
    for path in paths:
        folders = path.relative_to(folder).parts[:-1]
        if stems[path.stem] == 1:
            words = [path.stem]
        elif folders and beside[path.parent] == 1:
            words = list(folders)
        else:
            words = [*folders, path.stem]
        wanted = exercise_id("_".join([name, *words]))[:_LONGEST_NAME]
        found[_unused_name(wanted, found)] = path
    return found


def _unused_name(wanted: str, taken: Collection[str]) -> str:
    name, rank = wanted, 1
    while name in taken:
        rank += 1
        name = f"{wanted}_{rank}"
    return name


def _programs(folder: Path) -> list[Path]:
    found = []
    for path in folder.iterdir():
        if _NOT_THEIRS.search(path.name):
            continue
        if path.is_dir() and not path.is_symlink() and not is_pack(path):
            found += _programs(path)
        elif path.suffix == ".py" and path.name != SNIPPETS:
            found.append(path)
    return found


def _in_natural_order(path: Path) -> list[str]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", str(path))]


def _is_a_module(path: Path, paths: list[Path]) -> bool:
    """Another file takes its supplied code from it, and it has no test of its own."""
    if not path.stem.isidentifier():
        return False
    texts = {other: text_or_nothing(other) for other in paths if other.parent == path.parent}
    is_imported = any(re.search(rf"(?m)^from {path.stem} import", text) for text in texts.values())
    return is_imported and not re.search(r"(?m)^assert|>>>", texts[path])
