"""Grade every hand-in with the one engine, and account for each of its files."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.inventory import Entry, Parts
from grader.classroom.layouts import NOT_CODE, Download, HandIn, assignment_in, is_code, stem
from grader.errors import GraderError
from grader.grading.engine import Engine
from grader.judge.selection import select
from grader.model import Assignment
from grader.result import Result
from grader.submission.module import Module, Neighbours, Submission, remembered
from grader.submission.pieces import Kind
from grader.submission.reading import other_format, read_blocks
from grader.text import fold, listed, shorten

MAX_CODE_FILES = 100
_MAX_SHOWN = 40_000
_KIT_FILES = ("README.md", "result.json", "results.json", "release-body.md", "rapport.xml")


@dataclass
class Graded:
    hand_in: HandIn
    result: Result | None = None  # None if there was nothing to grade
    unreadable: bool = False  # something was handed in that we could not read
    listings: list[tuple[str, str]] = field(default_factory=list)  # a title, and code to show
    unused: list[tuple[str, str]] = field(default_factory=list)  # a file, and why it was not graded
    doubts: list[str] = field(default_factory=list)  # for the teacher's eyes


def grade_all(engine: Engine, assignment: Assignment, download: Download) -> Generator[Graded, None, None]:
    """Threads are enough: the work is done in one worker process per copy."""
    for item in assignment.items:  # a damaged bank is rebuilt now, and not by several threads
        for id in (item.exercise, *engine.pack.signatures[item.exercise].uses):
            engine.pack.exercise(id)
        engine.pack.mistakes(item.exercise)
    pool = ThreadPoolExecutor(min(8, (os.cpu_count() or 1) + 1))
    try:
        yield from pool.map(lambda each: _Copy(engine, assignment, each, download).grade(), download.hand_ins)
    finally:
        pool.shutdown(cancel_futures=True)


class _Copy:
    def __init__(self, engine: Engine, assignment: Assignment, hand_in: HandIn, download: Download) -> None:
        self.engine = engine
        self.assignment = assignment
        self.graded = Graded(hand_in, doubts=list(hand_in.doubts))
        self.attachments = [entry for entry in download.attachments if entry not in hand_in.files]
        self.importable = [] if hand_in.flat else [entry for entry in hand_in.files if not entry.refusal]
        self.modules: dict[Entry, Module] = {}
        self.probes = itertools.count()
        self.folders: dict[Parts, Neighbours] = {}

    def grade(self) -> Graded:
        try:
            self._grade()
        except Exception as error:  # one copy never stops the others, and our fault is never its mark
            self.graded.result, self.graded.unreadable = None, True
            why = str(error) if isinstance(error, GraderError) else f"erreur interne, {type(error).__name__}."
            self.graded.doubts.append(f"Le correcteur n'a pas pu noter cette copie : {why}")
        return self.graded

    def _grade(self) -> None:
        graded = self.graded
        modules = self._candidates()
        work = {module.file: self._work_in(module) for module in modules}
        modules.sort(key=lambda module: (self._rank(module.file), -len(work[module.file]), module.file.count("/")))
        versions = Counter(name for names in work.values() for name in names)
        contested = {name for name in versions if versions[name] > 1}
        if any(work.values()) or any(map(self._has_substance, modules)):
            best = next((module for module in modules if work[module.file]), modules[0])
            graded.result = self.engine.grade(Submission(best.file, modules), self.assignment)
        verdicts = graded.result.verdicts if graded.result else []
        used = {verdict.definition.file for verdict in verdicts if verdict.definition}
        for module in dict.fromkeys([*modules, *self.modules.values()]):
            if module.file in used or (graded.result and not used and module is modules[0]):
                graded.listings += [
                    (block.file + f", cellule {block.cell}" * bool(block.cell), "\n".join(block.lines))
                    for block in module.blocks
                    if any(block.lines)
                ]
            elif module in modules:
                why = "un autre fichier l'emporte" if work[module.file] else "aucune fonction du devoir n'y est écrite"
                graded.unused.append((module.file, why))
        graded.listings = _bounded(graded.listings)
        if contested and graded.result:
            rivals = [file for file, names in work.items() if contested & set(names)]
            choice = f"{listed(sorted(contested))} : plusieurs fichiers en ont une version ({listed(rivals)}). "
            choice += f"La note porte sur {listed(sorted(used))}."
            graded.doubts.append(choice)
            graded.result.remarks.append(choice)

    def _rank(self, file: str) -> int:
        """0: named after the assignment. 1: mentions it. 2: any other name. 3: another assignment's."""
        mentioned = assignment_in(file, self.engine.pack.assignments)
        if mentioned == self.assignment.name:
            return int(fold(stem(file)) != fold(mentioned))
        return 3 if mentioned else 2

    def _candidates(self) -> list[Module]:
        graded, files = self.graded, self.graded.hand_in.files
        has_own = any(is_code(entry) and self._rank(entry.path) < 2 for entry in files)
        modules: list[Module] = []
        for entry in sorted(files, key=lambda entry: self._rank(entry.path)):
            try:
                if entry.harmless or entry.parts[-1] in _KIT_FILES:
                    graded.unused.append((entry.path, entry.refusal or "fait partie du kit"))
                elif entry.refusal:
                    raise GraderError(f"{entry.path} : {entry.refusal}.")
                elif not is_code(entry) and (has_own or not self._is_misnamed(entry)):
                    kind = other_format(entry.read()) if self._rank(entry.path) < 2 else None
                    graded.unused.append((entry.path, f"{NOT_CODE}, mais {kind}" if kind else NOT_CODE))
                    graded.unreadable |= not entry.path.lower().endswith((".csv", ".md", ".yml", ".yaml"))
                elif has_own and self._rank(entry.path) == 3:
                    graded.unused.append((entry.path, "c'est le fichier d'un autre devoir"))
                elif len(modules) == MAX_CODE_FILES:
                    raise GraderError(f"{entry.path} : la copie a plus de {MAX_CODE_FILES} programmes.")
                else:
                    modules.append(self._open(entry))
            except GraderError as error:
                graded.unreadable = True
                graded.unused.append((entry.path, error.reason))
                graded.doubts += [f"Fichier illisible. {error}"] * (len(graded.doubts) < 3)
        return modules

    def _is_misnamed(self, entry: Entry) -> bool:
        """Whether `dupont.txt`, or a file without an extension, holds the assignment's functions all the same."""
        if Path(entry.parts[-1]).suffix.lower() not in ("", ".txt") or next(self.probes) >= MAX_CODE_FILES:
            return False
        with contextlib.suppress(GraderError):
            if self._work_in(self._open(entry)):
                self.graded.hand_in.loose = ""
                return True
        return False

    def _open(self, entry: Entry, given: bool = False) -> Module:
        if entry not in self.modules:
            folder = entry.parts[:-1]
            neighbours = self.folders.setdefault(folder, remembered(lambda name: self._neighbour(folder, name)))
            self.modules[entry] = Module(read_blocks(entry.path, entry.read()), entry.path, neighbours, given)
        return self.modules[entry]

    def _neighbour(self, folder: Parts, name: str) -> Module | None:
        for entry in (*self.importable, *self.attachments):
            if entry.parts[:-1] == folder and entry.parts[-1].lower() == f"{name}.py".lower():
                return self._open(entry, given=entry in self.attachments)
        return None

    def _work_in(self, module: Module) -> list[str]:
        """The assignment's functions that this very file has tackled."""
        tasks = select(self.engine.pack, Submission("", [module]), self.assignment, ()).tasks
        return [
            task.item.name for task in tasks if task.function and task.function.module is module and not task.untouched
        ]

    def _has_substance(self, module: Module) -> bool:
        """Whether it holds anything of the pupil's, such as a function under a wrong name."""
        asked = {item.name for item in self.assignment.items}
        is_starter = any(piece.binds & asked for piece in module.pieces if piece.kind is Kind.DEFINITION)
        trivial = (Kind.IMPORT, Kind.STATEMENT) if is_starter else (Kind.IMPORT,)
        own = (piece for piece in module.pieces if piece.kind not in trivial)
        return self._rank(module.file) < 3 and any(not piece.binds & asked for piece in own)


def _bounded(listings: list[tuple[str, str]]) -> list[tuple[str, str]]:
    kept, room = [], _MAX_SHOWN
    for title, code in listings:
        if room > 0:
            kept.append((title, shorten(code, room)))
        room -= len(code) + 100
    return kept
