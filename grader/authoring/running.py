"""Run the teacher's Python in this process. It is trusted, but it may loop, and its mutants often do."""

from __future__ import annotations

import ast
import builtins
import re
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.errors import GraderError
from grader.files import MEGABYTE, read_text
from grader.judge.syntax import explain_syntax
from grader.submission.module import Module
from grader.text import shorten

FUEL = 3_000_000
_TICK = "__tick__"
_CAUSES = {
    "^SyntaxError": "erreur de syntaxe. Un texte de plusieurs lignes commence par | en YAML, et une égalité s'écrit ==",
    "^TypeError.*Strategy": "un tirage n'est pas encore une valeur : donnez-lui sa ligne, et calculez sur la suivante",
    "^TypeError.*positional arg": "mauvais nombre d'arguments. Un nombre décimal s'écrit avec un point",
    "^InvalidArgument": "ces bornes sont incompatibles, ou il n'y a pas assez de valeurs distinctes",
}


class EndlessError(BaseException):
    """A call ran out of steps. Counting steps, not seconds, gives the same bank on every machine."""


class Folder:
    """The Python files of one folder of a pack, which may import each other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fuel = FUEL
        self.imported: set[str] = set()
        self._modules: dict[str, ModuleType] = {}
        quiet = {"print": lambda *values, **options: None, "input": _no_keyboard}
        self._builtins = {**vars(builtins), **quiet, "__import__": self._import, _TICK: self._tick}

    def load(self, name: str) -> dict[str, Any]:
        if name not in self._modules:
            path = self.path / f"{name}.py"
            module = self._modules[name] = ModuleType(name)
            vars(module).update(__builtins__=self._builtins, __file__=str(path))
            tree = parse(path)
            try:
                self.execute(tree, path, vars(module))
            except GraderError:
                raise
            except (Exception, EndlessError, SystemExit) as error:
                raise GraderError(
                    f"{self.where(error, path)} : ce fichier ne se charge pas ({describe(error)})."
                ) from None
        return vars(self._modules[name])

    def execute(self, tree: ast.Module, path: Path, namespace: dict[str, Any]) -> None:
        """Takes the tree over."""
        for node in list(ast.walk(tree)):
            if isinstance(node, (ast.While, ast.For)):
                node.body.insert(0, _located(ast.Expr(_tick()), node))
            elif isinstance(node, ast.FunctionDef):
                node.body.insert(ast.get_docstring(node) is not None, _located(ast.Expr(_tick()), node))
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, _located(_tick(), node.iter))
        self.fuel = FUEL
        exec(compile(tree, str(path), "exec", dont_inherit=True), namespace)

    def where(self, error: BaseException, default: Path) -> str:
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).parent == self.path
        ]
        return f"{frames[-1].filename}, ligne {frames[-1].lineno}" if frames else str(default)

    def _tick(self) -> bool:
        self.fuel -= 1
        if self.fuel < 0:
            raise EndlessError
        return True

    def _import(self, name: str, *details: Any) -> ModuleType:
        if not (self.path / f"{name}.py").is_file():
            self.imported.add(name)
            return builtins.__import__(name, *details)
        self.load(name)
        return self._modules[name]


def _no_keyboard(prompt: object = "") -> str:
    raise EOFError("input n'a pas sa place dans un pack")


def _tick() -> ast.Call:
    return ast.Call(ast.Name(_TICK, ast.Load()), [], [])


def _located(new: Any, old: ast.AST) -> Any:
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new


def parse(path: Path) -> ast.Module:
    text = read_text(path, MEGABYTE)
    try:
        return ast.parse(text, str(path))
    except SyntaxError as error:
        broken = next((piece for piece in Module.of_text(path.name, text).pieces if piece.error), None)
        place = broken and explain_syntax(broken).place
        line, code = (place.line, place.code) if place else (error.lineno, error.text or "")
        raise GraderError(f"{path}, ligne {line} : erreur de syntaxe dans « {code.strip()} ».") from None


def describe(error: BaseException) -> str:
    if isinstance(error, EndlessError):
        return "boucle sans fin, ou calcul bien trop long"
    if isinstance(error, NameError) and error.name:
        return f"le nom {error.name} n'est pas défini"
    text = f"{type(error).__name__} : {error}"
    return next((cause for pattern, cause in _CAUSES.items() if re.search(pattern, text)), shorten(text, 200))
