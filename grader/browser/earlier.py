"""Find, in the results that the teacher has dropped back, the files that a new run reads."""

from __future__ import annotations

from pathlib import Path

from grader.archives import files_in
from grader.classroom.adjustments import STEM
from grader.classroom.history import RESULTS
from grader.classroom.inventory import RESULTS_MANIFEST
from grader.errors import GraderError
from grader.outputs import SET_ASIDE

Memory = dict[str, bytes]  # by file name


def memory_in(folder: Path) -> Memory:
    return {x.name: x.read_bytes() for x in sorted(folder.iterdir()) if _is_read(x) and x.is_file()}


def dropped_memory(dropped: Path, assignment: str) -> Memory:
    """From a folder, a ZIP or loose files. They may hold several assignments' results."""
    by_folder: dict[Path, Memory] = {}
    for path, data in _files(dropped).items():
        if SET_ASIDE not in path.parts and "__MACOSX" not in path.parts:
            by_folder.setdefault(path.parent, {})[path.name] = data
    named = [memory for folder, memory in by_folder.items() if folder.name == assignment]
    found = named or list(by_folder.values())
    if not found:
        raise GraderError(f"Les résultats déposés n'ont ni {RESULTS}, ni {STEM}.csv.")
    if len(found) > 1:
        raise GraderError("Plusieurs résultats sont déposés : ne gardez que ceux de ces copies.")
    return _with_one_file_of_adjustments(found[0])


def _with_one_file_of_adjustments(memory: Memory) -> Memory:
    """A browser saves a second download as `ajustements (1).csv`."""
    names = [name for name in memory if name.lower().startswith(STEM)]
    if len(names) == 1:
        memory[STEM + Path(names[0]).suffix] = memory.pop(names[0])
    return memory


def _files(dropped: Path) -> dict[Path, bytes]:
    files = {}
    for path in sorted(path for path in dropped.rglob("*") if path.is_file()):
        if _is_read(path):
            files[path] = path.read_bytes()
        elif path.suffix.lower() == ".zip" and path.parent == dropped:
            inside = files_in(path, path.name, _is_read)
            files |= {path / name: data for name, data in inside.items()}
    return files


def _is_read(path: Path) -> bool:
    return path.name in (RESULTS, RESULTS_MANIFEST) or path.name.lower().startswith(STEM)
