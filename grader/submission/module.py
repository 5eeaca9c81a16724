"""A pupil's file as an index of pieces: which one gives each name its meaning."""

from __future__ import annotations

import ast
import sys
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path
from typing import Callable, NamedTuple, Optional

from grader.errors import GraderError
from grader.files import read_bytes
from grader.submission.pieces import Kind, Piece, pieces_of
from grader.submission.reading import Block, read_blocks

MAX_PIECES = 5000

Neighbours = Callable[[str], Optional["Module"]]


class Module:
    """`neighbours` finds the files that it may import. One that is `given` is the teacher's work."""

    def __init__(self, blocks: list[Block], file: str, neighbours: Neighbours, given: bool = False) -> None:
        self.file = file
        self.blocks = blocks
        self.neighbours = neighbours
        self.given = given
        self.pieces = list(islice((piece for block in blocks for piece in pieces_of(block)), MAX_PIECES + 1))
        if len(self.pieces) > MAX_PIECES:
            raise GraderError(
                f"{file} : programme trop long (la limite est de {MAX_PIECES} instructions hors fonctions)."
            )
        self._binding: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for name in piece.binds:
                self._binding.setdefault(name, []).append(piece)

    @classmethod
    def of_text(cls, file: str, text: str, neighbours: Neighbours = lambda name: None) -> Module:
        return cls([Block(file, None, text.split("\n"))], file, neighbours)

    @property
    def names(self) -> list[str]:
        return list(self._binding)

    def binding(self, name: str) -> list[Piece]:
        pieces = self._binding.get(name, [])
        return [piece for piece in pieces if not piece.fallback] or pieces

    def definitions(self, name: str) -> list[Piece]:
        """The pieces that make `name` a function, a class or an import. `vote = vote(x)` is not one."""
        pieces = [piece for piece in self._binding.get(name, []) if self._defines(piece, name)]
        return [piece for piece in pieces if not piece.fallback] or pieces

    def _defines(self, piece: Piece, name: str) -> bool:
        if piece.kind is not Kind.STATEMENT:
            return True
        if not isinstance(piece.node, ast.Assign) or not isinstance(piece.node.targets[0], ast.Name):
            return False
        # `normaliser = normalisation` and `distance = math.dist` define; `distance = d` may be a number.
        value = piece.node.value
        source = value.value if isinstance(value, ast.Attribute) else value
        return (
            isinstance(source, ast.Name)
            and source.id != name
            and any(other.kind is not Kind.STATEMENT for other in self._binding.get(source.id, []))
        )

    def after(self, piece: Piece) -> Piece | None:
        """The next piece of the same block."""
        return next((p for p in self.pieces if p.block is piece.block and p.first > piece.last), None)


class Function(NamedTuple):
    """Where a name is really defined, once imports from neighbours are followed."""

    module: Module
    name: str
    piece: Piece

    @property
    def node(self) -> ast.FunctionDef | ast.Lambda | None:
        node = self.piece.node
        inner = getattr(node, "value", node)
        return inner if isinstance(inner, (ast.FunctionDef, ast.Lambda)) else None

    @property
    def body(self) -> list[ast.AST] | None:
        """Its statements, without the docstring. None if it is not a plain `def`."""
        node = self.piece.node
        if not isinstance(node, ast.FunctionDef):
            return None
        return list(node.body[ast.get_docstring(node, clean=False) is not None :])

    @property
    def is_stub(self) -> bool:
        body = self.body
        return body is not None and all(
            isinstance(line, ast.Pass)
            or (isinstance(line, ast.Raise) and "NotImplemented" in ast.dump(line))
            or (isinstance(line, (ast.Expr, ast.Return)) and getattr(line.value, "value", None) is ...)
            for line in body
        )

    def is_untouched(self, starter: str) -> bool:
        """Whether it is still empty, or still the starter's code but for comments and layout."""
        if self.is_stub or not starter:
            return self.is_stub
        model = Module.of_text("", starter)
        originals = [Function(model, "", piece).body for piece in model.pieces]
        return _shape(self.body) in [_shape(body) for body in originals if body]

    def accepts(self, count: int) -> bool:
        """Whether it can be called with that many positional arguments, as far as its header shows."""
        if self.node is None:
            return True
        header = self.node.args
        total = len(header.posonlyargs) + len(header.args)
        return total - len(header.defaults) <= count and (count <= total or header.vararg is not None)


def _shape(body: list[ast.AST] | None) -> list[str]:
    return [ast.dump(line) for line in body or []]


def resolve(module: Module, name: str, seen: set[tuple[str, str]] | None = None) -> Function | None:
    """The last definition of `name`, in the module or in the neighbour that it comes from."""
    seen = set() if seen is None else seen
    if (module.file, name) in seen:
        return None
    seen.add((module.file, name))
    own = module.definitions(name) or [piece for piece in module.binding(name) if _makes_function(module, piece, name)]
    for piece in reversed(own or module.binding("*")):
        node = piece.node
        if not isinstance(node, ast.ImportFrom):
            return Function(module, name, piece) if own else None
        neighbour = module.neighbours(node.module or "")
        found = neighbour and resolve(neighbour, node.names[0].name if own else name, seen)
        if found:
            return found
        if own and not neighbour and is_library(node.module or ""):
            return Function(module, name, piece)
    return None


def _makes_function(module: Module, piece: Piece, name: str) -> bool:
    """`distance = partial(minkowski, p=2)` or `fabrique(2)`, but not a trial such as `distance = ecart(a, b)`."""
    call = piece.node.value if isinstance(piece.node, ast.Assign) else None
    if not isinstance(call, ast.Call) or name in piece.reads:
        return False
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    factories = module.definitions(getattr(call.func, "id", ""))
    return any(
        isinstance(value, (ast.Lambda, ast.Attribute)) or module.definitions(getattr(value, "id", ""))
        for value in given
    ) or any(
        isinstance(node.value if isinstance(node, ast.Return) else node, (ast.FunctionDef, ast.Lambda))
        for factory in factories
        for node in getattr(factory.node, "body", [])
    )


def is_library(name: str) -> bool:
    top = name.partition(".")[0]
    return top in sys.builtin_module_names or PathFinder.find_spec(top) is not None


def remembered(find: Neighbours) -> Neighbours:
    """`find`, reading each neighbour once. A neighbour that cannot be read is one that is not there."""
    found: dict[str, Module | None] = {}

    def neighbours(name: str) -> Module | None:
        if name not in found:
            try:
                found[name] = find(name) if name.isidentifier() else None
            except GraderError:
                found[name] = None
        return found[name]

    return neighbours


def beside(folder: Path) -> Neighbours:
    """The `.py` files of a folder. A link is not followed: it could lead to anything."""

    def find(name: str) -> Module | None:
        try:
            paths = sorted(path for path in folder.iterdir() if path.name.lower() == f"{name}.py".lower())
        except OSError:
            return None
        path = next((path for path in paths if path.stem == name), paths[0] if paths else None)
        return None if path is None or path.is_symlink() else open_module(path, neighbours)

    neighbours = remembered(find)
    return neighbours


def open_module(path: Path, neighbours: Neighbours) -> Module:
    return Module(read_blocks(path.name, read_bytes(path)), path.name, neighbours)


class Submission(NamedTuple):
    """A pupil's work: one file, or several in order of priority."""

    name: str
    modules: list[Module]
