"""Find the names and constructs that an exercise forbids."""

from __future__ import annotations

import ast
import re
from typing import Iterator

from grader.common.record import NamedTuple
from grader.model.result import Place
from grader.model.trees import name_of
from grader.submission.linking import Plan, Step
from grader.submission.names import modules_of
from grader.submission.pieces import Kind

CONSTRUCTS: dict[str, tuple[type[ast.AST], ...]] = {
    "import": (ast.Import, ast.ImportFrom),
    "for": (ast.For, ast.comprehension),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "in": (ast.In, ast.NotIn),
    "*": (ast.Mult,),
    "**": (ast.Pow,),
    "/": (ast.Div,),
    "//": (ast.FloorDiv,),
    "%": (ast.Mod,),
    "lambda": (ast.Lambda,),
    "comprehension": (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "fstring": (ast.JoinedStr,),
}
RECURSION = "recursion"
FORMAT = "format"  # also when an f-string or `%` does the formatting
# These reach a name without writing it.
_DETOURS = (
    "eval",
    "exec",
    "getattr",
    "globals",
    "vars",
    "__import__",
    "__builtins__",
    "builtins",
    "importlib",
)


class Breach(NamedTuple):
    word: str
    place: Place
    is_detour: bool = False
    is_missing: bool = False  # it is required, and not forbidden


def breach(plan: Plan, forbidden: list[str]) -> Breach | None:
    for word, place in words_of(plan) if forbidden else ():
        if word in forbidden or word in _DETOURS:
            return Breach(word, place, word not in forbidden)
    return None


def words_of(plan: Plan) -> Iterator[tuple[str, Place]]:
    words = _Words(plan)
    for step in plan.steps:
        for word, line in words.of_step(step):
            yield word, step.piece.block.place(line)


class _Words:
    """Every way to name what the code uses: `m.dist` is `dist`, `math.dist` and `math`."""

    def __init__(self, plan: Plan) -> None:
        self._own_files = plan.modules
        self._origins: dict[str, str] = {}
        self._stars: list[str] = []
        for node in (node for piece in plan.pieces for node in piece.imports):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                self._origins[alias.asname or alias.name] = prefix + alias.name
                if alias.name == "*":
                    self._stars.append(prefix)

    def of_step(self, step: Step) -> Iterator[tuple[str, int]]:
        piece = step.piece
        defined = {name for each in step.module.of_kind(Kind.DEFINITION) for name in each.binds}
        outside = {name for name in piece.reads - defined if not _is_a_variable(step, name)}
        is_a_class = isinstance(piece.node, ast.ClassDef)  # making one's like is no recursion
        if piece.kind is Kind.DEFINITION and piece.binds & piece.calls and not is_a_class:
            yield RECURSION, piece.first
        lines: dict[ast.AST, int] = {}  # operators have no line of their own
        for node in piece.walk():
            line = getattr(node, "lineno", None) or lines.get(node, piece.first)
            lines.update(dict.fromkeys(ast.iter_child_nodes(node), line))
            for word in self._of_node(node, outside):
                yield word, line

    def _of_node(self, node: ast.AST, outside: set[str]) -> list[str]:
        constructs = [word for word, kinds in CONSTRUCTS.items() if isinstance(node, kinds)]
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            libraries = [name for name in modules_of(node) if name not in self._own_files]
            return (
                [*(name.partition(".")[0] for name in libraries), *constructs] if libraries else []
            )
        if _formats(node):
            return [FORMAT]
        return constructs + self._names(node, outside)

    def _names(self, node: ast.AST, outside: set[str]) -> list[str]:
        if isinstance(node, ast.Attribute):
            owner = name_of(node.value)
            return [node.attr, f"{self._origins.get(owner, owner)}.{node.attr}"]
        name = name_of(node)
        if name in self._origins:
            return [self._origins[name], self._origins[name].rpartition(".")[2]]
        if name in outside:
            return [name, *(star + name for star in self._stars)]
        return []


def _is_a_variable(step: Step, name: str) -> bool:
    """After `sum = 0`, `sum` is not Python's, unless it is called."""
    given = [piece for piece in step.module.binding(name) if isinstance(piece.node, ast.Assign)]
    return name not in step.piece.calls and any(not piece.reads for piece in given)


def _formats(node: ast.AST) -> bool:
    """`f"{n:b}"`, `"%x" % n` and `n.__format__`, but not `f"{n}"`, which only writes a value."""
    if isinstance(node, ast.FormattedValue):
        return node.format_spec is not None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        text = node.left.value if isinstance(node.left, ast.Constant) else None
        return isinstance(text, str) and "%" in re.sub("%[%sdir]", "", text)
    return isinstance(node, ast.Attribute) and node.attr in ("__format__", "format_map")
