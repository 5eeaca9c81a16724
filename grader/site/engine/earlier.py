"""Earlier results as facts: those dropped on the page, and those that release 1.5.0 kept."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom import snapshots
from grader.classroom.adjustments import reading
from grader.classroom.adjustments.facts import Fact, Who, as_classmates, key_of, typed_over
from grader.classroom.adjustments.lines import Adjustment, Amount
from grader.classroom.adjustments.saved import FACTS, Cells, loaded
from grader.classroom.history import History, read_history
from grader.classroom.people.directory import Directory
from grader.classroom.people.names import is_a_full_name
from grader.classroom.results import RESULTS, SavedAdjustment, SavedRow
from grader.classroom.snapshots import SNAPSHOT
from grader.classroom.tables import A_TABLE_SUFFIX
from grader.common.errors import GraderError
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.pack.layout import digest
from grader.site.engine.drops import drops_in, read_as
from grader.storage.archives import DAMAGED, files_in, unzipped
from grader.storage.outputs import SET_ASIDE
from grader.submission.reading import CODE_SUFFIXES

_TABLE = rf"(?i){reading.STEM}.*{A_TABLE_SUFFIX}"
# A table that comes alone is about this class if that share of its names are the class's.
_ENOUGH_FULL_NAMES, _ENOUGH_FIRST_NAMES = 1 / 2, 4 / 5


class _TableLine(NamedTuple):
    """A line of adjustments, with its cells as the teacher would type them on the screen."""

    name: str
    cells: Mapping[str, str] = {}
    unconfirmed: frozenset[str] = frozenset()  # as in `Adjustment`


@dataclass
class DroppedResults:
    """One folder of results. Any of its files may be missing."""

    assignment: Assignment
    history: History
    snapshot: tuple[str, bytes] | None = None  # its name, and its contents
    saved: list[Fact] = field(default_factory=list)
    cells: Cells = field(default_factory=dict)  # its table, as the page wrote it
    tables: dict[str, list[_TableLine]] = field(default_factory=dict)  # by their file's digest

    def facts(self, pupils: Sequence[Who]) -> set[Fact]:
        """Return its saved facts, and one for each cell that they do not account for.

        A table that comes alone is taken to be about `pupils`, if it has their names.
        """
        facts = set(self.saved)
        for table, lines in self.tables.items():
            lookup = _NameLookup(self, [line.name for line in lines], pupils)
            for line, key, text in self._changed_cells(lines):
                facts.update(self.fact(table, x, line, key, text) for x in lookup.named(line.name))
        return facts

    def _changed_cells(self, lines: list[_TableLine]) -> Iterator[tuple[_TableLine, str, str]]:
        """Yield the line, key and text of each cell that is no longer as the page wrote it."""
        for line in lines:
            written = self.cells.get(line.name, {})
            yield from ((line, x, text) for x, text in line.cells.items() if written.get(x) != text)
        filled = {(line.name, key) for line in lines for key in line.cells}
        for name, cells in self.cells.items():
            yield from ((_TableLine(name), key, "") for key in cells if (name, key) not in filled)

    def fact(self, table: str, who: Who, line: _TableLine, key: str, text: str) -> Fact:
        """Return a cell's fact. One file always gives the same, so what was typed over it stays."""
        name, earlier = self.assignment.name, self.history.rows.get(who.name)
        was_applied = earlier is not None and _applied_line(earlier).cells.get(key) == text
        column = "" if key == "mark" else key.removeprefix("points ")
        return Fact(
            key_of(name, table, who.name, who.copies[:1], key, text),
            name,
            who,
            key,
            text,
            scale=self.history.scale,
            is_confirmed=was_applied or column not in line.unconfirmed,
        )


class _NameLookup:
    """The pupils that the names of a table stood for."""

    def __init__(self, results: DroppedResults, names: list[str], pupils: Sequence[Who]) -> None:
        rows = list(results.history.rows.values())
        self._exercises = tuple(item.exercise for item in results.assignment.items)
        then = as_classmates([self._who(row, results.history) for row in rows])
        are_known = any(row.version.digest is not None for row in rows)  # not in the first release
        self._pupils = then if are_known else pupils
        self._directory = Directory({who: who.names for who in self._pupils})
        self._adjusted = [(row.adjusted_as, who) for row, who in zip(rows, then) if are_known]
        self._strays = dict(zip(names, as_classmates([Who(name) for name in names])))
        found = sum(bool(self._directory.same(name)) for name in set(names))
        self._share_found = 1 if are_known else found / max(1, min(len(set(names)), len(pupils)))

    def named(self, name: str) -> list[Who]:
        """Return the authors of the one copy that a name means, or else an unknown pupil."""
        found = (
            [who for who in self._pupils if name in (who.name, who.identifier or None)]
            or [who for adjusted_as, who in self._adjusted if adjusted_as == name]
            or self._directory.same(name)
        )
        is_one_copy = len(found) == 1 or len({who.place or who for who in found}) == 1
        enough = _ENOUGH_FULL_NAMES if is_a_full_name(name) else _ENOUGH_FIRST_NAMES
        is_that_class = self._share_found >= enough
        return found if is_one_copy and is_that_class else [self._strays.get(name, Who(name))]

    def _who(self, row: SavedRow, history: History) -> Who:
        plain_name = re.sub(r" \([^()]*\)( bis)*$", "", row.name)
        return Who(
            row.name,
            (plain_name, row.copy_name),
            (row.version.digest,) if row.version.digest else (),
            row.copy_label,
            row.group,
            row.identifier,
            row.is_listed,
            exercises=tuple(sorted(history.exercises)) or self._exercises,
        )


def fields_of(line: Adjustment) -> dict[str, str]:
    """Return the cells that a line fills, as the teacher would type them on the screen."""
    fields = {
        "mark": line.code if line.mark is None else str(Amount(line.mark, line.out_of)),
        "comment": line.comment,
        "bonus": str(line.bonus or ""),
        **{f"points {id}": str(amount) for id, amount in line.points.items()},
        "attempt": line.attempt,
    }
    return {key: text for key, text in fields.items() if text}


def _applied_line(row: SavedRow) -> _TableLine:
    """Return the line of adjustments that a row of results was written with."""
    saved = row.adjustment or SavedAdjustment()
    line = Adjustment(
        "",
        row.name,
        mark=None if saved.code else saved.mark,
        code=saved.code,
        comment=saved.comment,
        bonus=Amount(saved.bonus, is_signed=True) if saved.bonus else None,
        attempt=saved.attempt,
    )
    points = {f"points {id}": text for id, text in saved.points.items() if text}
    return _TableLine(row.name, fields_of(line) | points)


def dropped_results(
    zone: Path, pack: Pack | None, graded: Assignment | None
) -> list[DroppedResults]:
    """Read folders, archives and loose files. They may hold several assignments' results."""
    found = []
    for drop in drops_in(zone):
        by_folder: dict[Path, dict[Path, bytes]] = {}
        for item in sorted(drop.iterdir()):
            for path, data in files_of_results(item).items():
                by_folder.setdefault(path.parent, {})[path] = data
        found += [_results(files, pack, graded) for files in by_folder.values()]
    return found


def files_of_results(item: Path) -> dict[Path, bytes]:
    """Return the files to read, under the paths by which the teacher knows them."""

    def is_wanted(path: Path) -> bool:
        if path.suffix.lower() in CODE_SUFFIXES:  # a pupil may have written what is beside it
            raise GraderError(f"{item.name} contient des copies. Déposez vos résultats seuls.")
        return _is_read(path)

    files = {}
    for path in sorted(filter(Path.is_file, [item, *item.rglob("*")])):
        known_as = path.relative_to(item.parent)
        if is_wanted(known_as):
            files[known_as] = path.read_bytes()
        elif path.suffix.lower() == ".zip":
            inside = files_in(path, known_as.as_posix(), is_wanted)
            files |= {known_as / name: data for name, data in inside.items()}
    if not files:
        raise GraderError(f"{item.name} : ni résultats, ni ajustements ne s'y trouvent.")
    return files


def _is_read(path: Path) -> bool:
    is_ours = any(_is_called(path, name) for name in (RESULTS, FACTS, SNAPSHOT))
    is_litter = not {SET_ASIDE, "__MACOSX"}.isdisjoint(path.parts)
    return not is_litter and bool(is_ours or re.fullmatch(_TABLE, path.name))


def _is_called(path: Path, name: str) -> bool:
    """Tell whether a file has this name, or that of a second download: `saisies (1).json`."""
    return path.name.startswith(Path(name).stem) and path.suffix == Path(name).suffix


def _results(
    files: dict[Path, bytes], pack: Pack | None, graded: Assignment | None
) -> DroppedResults:
    histories = [_history(path, data) for path, data in files.items() if _is_called(path, RESULTS)]
    if len(histories) > 1:
        raise GraderError(f"Déposez un à un ces fichiers {RESULTS}, chacun avec ses ajustements.")
    history = next(iter(histories), History())
    stored = next(
        ((x.as_posix(), data) for x, data in files.items() if _is_called(x, SNAPSHOT)), None
    )
    results = DroppedResults(_assignment(history, stored, pack, graded), history, stored)
    saved = [loaded(path, data) for path, data in files.items() if _is_called(path, FACTS)]
    results.saved = [fact for each in saved for fact in each.facts]
    results.cells = {name: line for each in saved for name, line in each.cells.items()}
    for path, data in files.items():
        edition = digest([data])
        if re.fullmatch(_TABLE, path.name) and edition not in [each.edition for each in saved]:
            results.tables[edition] = _lines(path, data, results.assignment)
    if not (results.tables or saved):
        results.tables[RESULTS] = list(map(_applied_line, history.rows.values()))
    return results


def _assignment(
    history: History,
    snapshot: tuple[str, bytes] | None,
    pack: Pack | None,
    graded: Assignment | None,
) -> Assignment:
    """Return the assignment of some results: that being graded, that they hold, or the pack's."""
    if graded and history.assignment in ("", graded.name):
        return graded
    if snapshot and not (graded and pack and history.assignment in pack.assignments):
        return snapshots.loaded(*snapshot).book.assignment
    if not (graded and pack):
        raise GraderError(
            f"Ces résultats n'ont pas de {SNAPSHOT}. Déposez aussi les copies, et corrigez-les : "
            "vos ajustements seront repris."
        )
    return pack.assignment_named(history.assignment)


def _history(path: Path, data: bytes) -> History:
    history = read_as(RESULTS, path, data, lambda folder: read_history(folder, False))
    if not history.assignment:
        raise GraderError(
            f"{path.as_posix()} : ce fichier est abîmé. Si ces ajustements sont bien pour ces "
            f"copies, déposez {reading.FILE} seul."
        )
    return history


def _lines(path: Path, data: bytes, assignment: Assignment) -> list[_TableLine]:
    def read(folder: Path) -> list[Adjustment]:
        return reading.read_adjustments(folder, assignment).lines

    lines = read_as(reading.FILE, path, data, read)
    return [_TableLine(line.name, fields_of(line), line.unconfirmed) for line in lines]


def facts_of_release_1_5(kept: dict[str, Any], pack: Pack) -> set[Fact]:
    """Return the facts of what that release kept: a class's files, and the rows edited since."""
    try:
        files = unzipped(base64.b64decode(kept["files"]))
    except DAMAGED:
        raise GraderError("Ces ajustements sont abîmés.") from None
    read = {Path(name): data for name, data in files.items() if _is_read(Path(name))}
    results = _results(read, pack, pack.assignment_named(kept["assignment"]))
    facts = results.facts([])
    lookup = _NameLookup(results, list(kept["edits"]), [])
    for name, fields in kept["edits"].items():
        for who in lookup.named(name):
            for key, text in fields.items():
                before = [x for x in facts if (x.who.name, x.field) == (who.name, key)]
                if {text} != ({fact.value for fact in before} or {""}):
                    typed = results.fact(str(kept["savedAt"]), who, _TableLine(name), key, text)
                    facts.add(replace(typed, replaces=typed_over(before)))
    return {replace(fact, when=kept["savedAt"]) for fact in facts}
