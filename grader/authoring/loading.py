"""Load the teacher's Python in this process. It is trusted, but it may loop, as mutants do."""

from __future__ import annotations

import ast
import builtins
import re
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.diagnosis.syntax import explain_syntax
from grader.errors import GraderError
from grader.files import MEGABYTE, read_text
from grader.submission import splitting
from grader.submission.module import Module
from grader.submission.pieces import Kind
from grader.text import shorten

FUEL = 3_000_000
_TICK = "__tick__"
_CAUSES = {
    "^EndlessError": "boucle sans fin, ou calcul bien trop long",
    "^TooBigError": "résultat trop gros",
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
    """A call ran out of steps. Counting steps, not seconds, gives every machine the same bank."""


class CodeFolder:
    """The Python files of one folder of a pack, which may import each other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fuel = FUEL
        self.imported: set[str] = set()
        self._modules: dict[str, ModuleType] = {}
        self._builtins = {
            **vars(builtins),
            "print": lambda *values, **options: None,
            "input": _no_keyboard,
            "__import__": self._import,
            _TICK: self._tick,
        }

    def load(self, name: str) -> dict[str, Any]:
        if name not in self._modules:
            path = self.path / f"{name}.py"
            module = self._modules[name] = ModuleType(name)
            vars(module).update(__builtins__=self._builtins, __file__=str(path))
            try:
                self.execute(parse(path), path, vars(module))
            except GraderError:
                raise
            except (Exception, EndlessError, SystemExit) as error:
                cause = f"ce fichier ne se charge pas ({describe(error)})"
                raise GraderError(f"{where(error, path)} : {cause}.") from None
        return vars(self._modules[name])

    def execute(self, tree: ast.Module, path: Path, namespace: dict[str, Any]) -> None:
        """The tree is changed: it is made to count its loops' turns and its calls."""
        for node in list(ast.walk(tree)):
            _add_tick(node)
        self.fuel = FUEL
        exec(compile(tree, str(path), "exec", dont_inherit=True), namespace)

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


def _add_tick(node: ast.AST) -> None:
    tick = ast.Call(ast.Name(_TICK, ast.Load()), [], [])
    if isinstance(node, (ast.While, ast.For)):
        node.body.insert(0, _located(ast.Expr(tick), node))
    elif isinstance(node, ast.FunctionDef):
        after_docstring = 0 if ast.get_docstring(node) is None else 1
        node.body.insert(after_docstring, _located(ast.Expr(tick), node))
    elif isinstance(node, ast.comprehension):
        node.ifs.insert(0, _located(tick, node.iter))


def _located(new: Any, old: ast.AST) -> Any:
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new


def parse(path: Path) -> ast.Module:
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
    """The last line that was running in this file's folder."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == path.parent]
    return f"{own[-1].filename}, ligne {own[-1].lineno}" if own else str(path)


def describe(error: BaseException) -> str:
    if isinstance(error, NameError) and error.name:
        return f"le nom {error.name} n'est pas défini"
    text = f"{type(error).__name__} : {error}"
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, text))
    return next(causes, shorten(text, 200))
