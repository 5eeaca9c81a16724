"""Run an exercise's correction in this process, as a worker runs a copy."""

from __future__ import annotations

import ast
import contextlib
import os
import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.loading import STOPS, TURN_LIMIT, CodeFolder, describe, parse
from grader.common.errors import GraderError
from grader.common.files import read_text
from grader.model.case import Command, Given
from grader.model.exercise import Exercise
from grader.model.values import KEY_PRESSED, encode
from grader.pack.layout import CORRECTIONS, EXERCISES
from grader.runner.protocol import decode, packed
from grader.submission.names import body_nodes
from grader.worker.calling import Call
from grader.worker.loading import restore_bases
from grader.worker.playing import MAX_OUTPUT, Performance, Stage, staged

Solution = Callable[..., Any]


class CommandResult(NamedTuple):
    """What one command did with the reference."""

    value: Any = None  # as it would come out of a worker
    printed: str = ""
    error: BaseException | None = None
    written: tuple[str, str] = ("", "")  # the value's `repr` and `str`

    @property
    def keys_read(self) -> int:
        return self.printed.count(KEY_PRESSED)


class ReferenceRunner:
    """An exercise's correction, loaded with its supplied code and its files."""

    def __init__(self, root: Path, exercise: Exercise) -> None:
        signature = exercise.signature
        self.folder = CodeFolder(root.absolute() / CORRECTIONS, is_guarded=exercise.skips_failures)
        self.path = self.folder.path / f"{signature.id}.py"
        self._files = exercise.files
        self._scratch = None
        if _uses_files(root, exercise):
            self._scratch = tempfile.TemporaryDirectory(prefix="grader-")
        with self._in_the_scratch_folder():
            self.stage = self._staged(root, exercise)
            self.namespace = self.folder.load(signature.id)
            helpers = signature.uses if exercise.shared else []
            for namespace in (*map(self.folder.load, helpers), self.namespace):
                shared = [name for name in exercise.shared if name in namespace]
                self.stage.namespace.update({name: namespace[name] for name in shared})
        if not callable(self.namespace.get(signature.name)):
            header = signature.header() or f"def {signature.name}():"
            what = "la classe" if header.startswith("class") else "la fonction"
            raise GraderError(f"{self.path} : il manque {what} {header.partition(' ')[2][:-1]}.")
        self.reference: Solution = self.namespace[signature.name]

    def _staged(self, root: Path, exercise: Exercise) -> Stage:
        signature = exercise.signature
        text = signature.supplied
        code = self.folder.compiled(ast.parse(text), "<fourni>") if text else None
        try:
            return staged(code, signature.name, self.folder.builtins)
        except (Exception, *STOPS) as error:
            raise GraderError(
                f"{root / EXERCISES / signature.id}.yml, clé « fourni » : "
                f"ce code ne se charge pas ({describe(error)})."
            ) from None

    @contextlib.contextmanager
    def _in_the_scratch_folder(self) -> Iterator[None]:
        """Move to a folder that holds the supplied files as they were given, if there is one."""
        if self._scratch is None:
            yield
            return
        for name, data in self._files:
            path = Path(self._scratch.name, name)
            if not (path.is_file() and path.stat().st_size == len(data)):
                path.write_bytes(data)
        home = os.getcwd()
        os.chdir(self._scratch.name)
        try:
            restore_bases(self._files)
            yield
        finally:
            os.chdir(home)

    @property
    def uses_chance(self) -> bool:
        return "random" in self.folder.imported

    def _reset(self, turn_limit: int | None, seed: int = 0) -> None:
        if turn_limit is not None:
            self.folder.turn_limit = turn_limit
            if self.uses_chance:
                random.seed(seed)

    def call(self, function: Solution, given: Given, turn_limit: int | None, seed: int = 0) -> Call:
        """Call a function as a pupil's is called, but let the teacher's Ctrl-C through."""
        self._reset(turn_limit, seed)
        with self._in_the_scratch_folder():
            made = Call(function, packed(given), self.stage)
        if isinstance(made.error, KeyboardInterrupt):
            raise made.error
        return made

    def run_script(
        self, commands: Sequence[Command], turn_limit: int = TURN_LIMIT
    ) -> list[CommandResult]:
        """Run commands with the reference, up to the first that would stop a worker."""
        self._reset(turn_limit)
        scope = self.stage.scope_for(self.reference)
        steps = []
        with self._in_the_scratch_folder():
            for command in commands:
                try:
                    steps.append(self._perform(command, scope))
                except STOPS as error:
                    return [*steps, CommandResult(error=error)]
        return steps

    def _perform(self, command: Command, scope: dict[str, Any]) -> CommandResult:
        done = Performance(command.code, scope, command.keys)
        if len(done.printed) >= MAX_OUTPUT and command.prints:
            return CommandResult(error=ValueError(f"plus de {MAX_OUTPUT} caractères sont affichés"))
        error = None if isinstance(done.error, SystemExit) and done.printed else done.error
        if not command.shows:
            return CommandResult(None, done.printed, error)
        value = decode(encode(done.value, classes=self.stage.classes))
        return CommandResult(value, done.printed, error, _written(done.value))

    def procedures(self, name: str) -> set[str]:
        """Return the function, or those of the class's methods, that never return a value."""
        found = [x for x in parse(self.path).body if getattr(x, "name", "") == name]
        nodes = found[-1].body if found and isinstance(found[-1], ast.ClassDef) else found[-1:]
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        return {each.name for each in functions if not returns_a_value(each)}


def _uses_files(root: Path, exercise: Exercise) -> bool:
    """Tell whether an exercise's correction must be run in a folder of its own."""
    path = root / CORRECTIONS / f"{exercise.signature.id}.py"
    return bool(exercise.files) or "open(" in read_text(path) + exercise.signature.supplied


def returns_a_value(function: ast.FunctionDef) -> bool:
    for node in body_nodes(function):
        if isinstance(node, (ast.Yield, ast.YieldFrom)):
            return True
        if isinstance(node, ast.Return) and node.value and ast.unparse(node.value) != "None":
            return True
    return False


def _written(value: object) -> tuple[str, str]:
    try:
        return repr(value), str(value)
    except Exception:
        return "", ""
