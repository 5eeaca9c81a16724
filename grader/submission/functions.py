"""Find where a name is really defined, once imports from neighbours are followed."""

from __future__ import annotations

import ast
import sys
from importlib.machinery import PathFinder

from grader.common.record import NamedTuple
from grader.model.result import Place
from grader.model.trees import name_of
from grader.submission.blanks import is_stub
from grader.submission.module import Module
from grader.submission.names import parameters_of
from grader.submission.pieces import Piece


class Function(NamedTuple):
    module: Module
    name: str
    piece: Piece

    @property
    def node(self) -> ast.FunctionDef | ast.Lambda | None:
        node = self.piece.node
        inner = getattr(node, "value", node)
        return inner if isinstance(inner, (ast.FunctionDef, ast.Lambda)) else None

    @property
    def parameters(self) -> list[str]:
        return parameters_of(self.node) if self.node else []

    @property
    def unused_parameters(self) -> list[str]:
        names = [node for node in self.piece.walk() if isinstance(node, ast.Name)]
        updated = [node.target for node in self.piece.walk() if isinstance(node, ast.AugAssign)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load) or node in updated}
        return [parameter for parameter in self.parameters if parameter not in read]

    @property
    def place(self) -> Place:
        """Its `def` line, under any decorator."""
        return self.piece.block.place(getattr(self.piece.node, "lineno", self.piece.first))

    @property
    def is_stub(self) -> bool:
        return is_stub(self.piece)

    def accepts(self, count: int) -> bool:
        """Whether it takes that many positional arguments, as far as its header shows."""
        if self.node is None:
            return True
        header = self.node.args
        total = len(header.posonlyargs) + len(header.args)
        required = total - len(header.defaults)
        return required <= count and (count <= total or header.vararg is not None)


def resolve(module: Module, name: str, seen: set[tuple[str, str]] | None = None) -> Function | None:
    """The last definition of `name`, in the module or in the neighbour that it comes from."""
    seen = set() if seen is None else seen
    if (module.file, name) in seen:
        return None
    seen.add((module.file, name))
    own = module.definitions(name) or _made_by_a_call(module, name)
    if not own:
        return _through_stars(module, name, seen)
    for piece in reversed(own):
        if not isinstance(piece.node, ast.ImportFrom):
            return Function(module, name, piece)
        source = piece.node.module or ""
        neighbour = module.neighbours(source)
        if neighbour is None and is_library(source):
            return Function(module, name, piece)
        found = neighbour and resolve(neighbour, piece.node.names[0].name, seen)
        if found:
            return found
    return None


def _through_stars(module: Module, name: str, seen: set[tuple[str, str]]) -> Function | None:
    for piece in reversed(module.binding("*")):
        if not isinstance(piece.node, ast.ImportFrom):
            return None
        neighbour = module.neighbours(piece.node.module or "")
        found = neighbour and resolve(neighbour, name, seen)
        if found:
            return found
    return None


def _made_by_a_call(module: Module, name: str) -> list[Piece]:
    """`distance = partial(minkowski, p=2)` or `fabrique(2)`, but not `distance = ecart(a, b)`."""
    return [
        piece
        for piece in module.binding(name)
        if isinstance(piece.node, ast.Assign) and name not in piece.reads
        if _makes_a_function(module, piece.node.value)
    ]


def _makes_a_function(module: Module, call: ast.expr) -> bool:
    if not isinstance(call, ast.Call):
        return False
    for value in (*call.args, *(keyword.value for keyword in call.keywords)):
        if isinstance(value, (ast.Lambda, ast.Attribute)) or module.definitions(name_of(value)):
            return True
    return any(map(_holds_a_function, module.definitions(name_of(call.func))))


def _holds_a_function(factory: Piece) -> bool:
    body = factory.node.body if isinstance(factory.node, (ast.FunctionDef, ast.ClassDef)) else []
    held = (node.value if isinstance(node, ast.Return) else node for node in body)
    return any(isinstance(node, (ast.FunctionDef, ast.Lambda)) for node in held)


def is_library(name: str) -> bool:
    top = name.partition(".")[0]
    return top in sys.builtin_module_names or PathFinder.find_spec(top) is not None
