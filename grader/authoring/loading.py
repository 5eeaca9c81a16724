"""Load the teacher's Python, with a limit on its turns, in the process that `boundary` contains."""

from __future__ import annotations

import ast
import builtins
import re
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_text
from grader.common.text import shorten
from grader.diagnosis.syntax import explain_syntax
from grader.instrument.turns import counted, guarded
from grader.model.trees import rebuilt
from grader.model.values import TooBigError
from grader.submission import splitting
from grader.submission.module import Module
from grader.submission.pieces import Kind
from grader.worker.meter import TURN, TURN_LIMIT_TO_LOAD, TurnCounter, TurnMeter
from grader.worker.playing import InputCalled, ask, print_in_a_session

TURN_LIMIT = 3_000_000
_CONFINED = "ce que le confinement refuse, comme aux copies"
_CAUSES = {
    "^EndlessError": "boucle sans fin, ou calcul bien trop long",
    "^TooBigError": "valeur trop grosse, ou qui se contient elle-même",
    "^MemoryError": "la mémoire est pleine",
    "^RecursionError": "récursion sans fin, ou trop profonde",
    "^InputCalled : clavier": "input est appelé plus de fois qu'il n'y a de saisies au clavier",
    "^InputCalled": "input est appelé, sans qu'aucune saisie au clavier soit prévue",
    "^SandboxRefusal : fichier": f"il touche à un fichier hors de son dossier, {_CONFINED}",
    "^SandboxRefusal : processus": f"il lance un autre programme, {_CONFINED}",
    "^SandboxRefusal : reseau": f"il se sert du réseau, {_CONFINED}",
    "^SandboxRefusal": f"il agit sur le système, {_CONFINED}",
    "^SyntaxError": (
        "erreur de syntaxe. Un texte de plusieurs lignes commence par | en YAML, "
        "et une égalité s'écrit =="
    ),
    "^TypeError.*Strategy": (
        "un tirage n'est pas encore une valeur : donnez-lui sa ligne, et calculez sur la suivante"
    ),
    "^TypeError.*positional arg": (
        "mauvais nombre d'arguments. Un nombre décimal s'écrit avec un point"
    ),
    "^InvalidArgument": (
        "ces bornes sont incompatibles, ou il n'y a pas assez de valeurs distinctes"
    ),
}


class EndlessError(BaseException):
    """A call ran out of turns. Counting turns, not seconds, gives every machine the same bank."""


# What ends a whole session, where another exception only ends a command.
STOPS = (EndlessError, InputCalled, TooBigError, MemoryError)


class CodeFolder:
    """The Python files of one folder of a pack, which may import each other.

    Code that `is_guarded` cannot make a value of much more than `room` items in one step.
    """

    def __init__(
        self, path: Path, is_guarded: bool = False, room: int = TURN_LIMIT_TO_LOAD
    ) -> None:
        self.path = path
        self.imported: set[str] = set()
        self._is_guarded = is_guarded
        self._modules: dict[str, ModuleType] = {}
        self.builtins = {
            **vars(builtins),
            "print": print_in_a_session,
            "input": ask,
            "exit": sys.exit,
            "quit": sys.exit,
            "__import__": self._import,
        }
        guards = TurnMeter()  # it only bounds sizes here: what it charges for them is not counted
        guards.refill(room)
        guards.serve(self.builtins)
        self.turn_limit = TURN_LIMIT

    @property
    def turn_limit(self) -> int:
        """Return the turns that its code may still take. Setting it grants that many anew."""
        return self._counter.turns_left

    @turn_limit.setter
    def turn_limit(self, turns: int) -> None:
        self._counter = TurnCounter(turns, _raise_endless)
        self.builtins[TURN] = self._counter.count

    def load(self, name: str) -> dict[str, Any]:
        """Return the namespace of one of its files, which is run on first use."""
        if name not in self._modules:
            path = self.path / f"{name}.py"
            module = self._modules[name] = ModuleType(name)
            vars(module).update(__builtins__=self.builtins, __file__=str(path))
            try:
                self.execute(parse(path), path, vars(module))
            except GraderError:
                raise
            except (Exception, SystemExit, *STOPS) as error:
                cause = f"ce fichier ne se charge pas ({describe(error)})"
                raise GraderError(f"{where(error, path)} : {cause}.") from None
        return vars(self._modules[name])

    def execute(self, tree: ast.Module, path: Path, namespace: dict[str, Any]) -> None:
        self.turn_limit = TURN_LIMIT
        exec(self.compiled(tree, str(path)), namespace)

    def compiled(self, tree: ast.Module, file: str) -> CodeType:
        """Compile a tree so that it counts its turns and its calls. The tree may be changed."""
        if self._is_guarded:
            tree = rebuilt(tree, _guarded_in_place)
        for node in list(ast.walk(tree)):
            if not isinstance(node, ast.Lambda):  # counting these would change teachers' banks
                counted(node)
        return compile(tree, file, "exec", dont_inherit=True)

    def _import(self, name: str, *details: Any) -> ModuleType:
        if not (self.path / f"{name}.py").is_file():
            self.imported.add(name)
            return builtins.__import__(name, *details)
        self.load(name)
        return self._modules[name]


def _guarded_in_place(new: Any, old: ast.AST) -> Any:
    """Guard a node, and keep it at its own line, which an error's message gives."""
    return ast.copy_location(guarded(new, old), old)


def _raise_endless() -> NoReturn:
    raise EndlessError


def parse(path: Path) -> ast.Module:
    """Return the tree of a teacher's file, or raise an error that shows its faulty line."""
    text = read_text(path, MEGABYTE)
    try:
        return splitting.parse(text, str(path))
    except SyntaxError as error:
        broken = Module.of_text(path.name, text).of_kind(Kind.BROKEN)
        place = explain_syntax(broken[0]).place if broken else None
        line, code = (place.line, place.code) if place else (error.lineno, error.text or "")
        cause = f"erreur de syntaxe dans « {code.strip()} »"
        raise GraderError(f"{path}, ligne {line} : {cause}.") from None


def where(error: BaseException, path: Path) -> str:
    """Return the file and the line that were last running in this file's folder."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == path.parent]
    return f"{own[-1].filename}, ligne {own[-1].lineno}" if own else str(path)


def describe(error: BaseException) -> str:
    """Return the cause of an error in the teacher's code, in French."""
    if isinstance(error, NameError) and error.name:
        return f"le nom {error.name} n'est pas défini"
    if isinstance(error, FileNotFoundError):
        return f"le fichier {error.filename} est introuvable"
    text = f"{type(error).__name__} : {error}".removesuffix(" : ")
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, text))
    return next(causes, shorten(text, 200))
