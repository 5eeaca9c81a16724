"""Find the names and constructs that an exercise forbids, and those that it requires."""

from __future__ import annotations

import ast
import re
from typing import Collection, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.model.result import Place
from grader.model.trees import called, name_of
from grader.submission.linking import LinkedFunction, LoadingStep
from grader.submission.names import FUNCTIONS, IMPORTS, modules_of
from grader.submission.pieces import Kind

CONSTRUCTS: dict[str, tuple[type[ast.AST], ...]] = {
    "import": IMPORTS,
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
    """A forbidden word that some code uses, or a required one that it lacks."""

    word: str
    place: Place
    is_detour: bool = False
    is_missing: bool = False  # it is required, and not forbidden


def breach(linked: LinkedFunction, forbidden: list[str]) -> Breach | None:
    """Find the first forbidden word, or the first way to reach one without writing it."""
    for word, place in words_of(linked) if forbidden else ():
        if word in forbidden or word in _DETOURS:
            return Breach(word, place, word not in forbidden)
    return None


def words_of(linked: LinkedFunction) -> Iterator[tuple[str, Place]]:
    """Yield each name and construct that the code uses, with its place."""
    words = _Words(linked)
    for step in linked.steps:
        for word, line in words.of_step(step):
            yield word, step.piece.block.place(line)


class _Words:
    """Lists every way to name what the code uses: `m.dist` is `dist`, `math.dist` and `math`."""

    def __init__(self, linked: LinkedFunction) -> None:
        self._own_files = linked.modules
        self._origins: dict[str, str] = {}
        self._stars: list[str] = []
        for node in (node for piece in linked.pieces for node in piece.imports):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                self._origins[alias.asname or alias.name] = prefix + alias.name
                if alias.name == "*":
                    self._stars.append(prefix)

    def of_step(self, step: LoadingStep) -> Iterator[tuple[str, int]]:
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
        if isinstance(node, IMPORTS):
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


def _is_a_variable(step: LoadingStep, name: str) -> bool:
    """Tell whether the pupil has taken a name: after `sum = 0`, an uncalled `sum` is theirs."""
    given = [piece for piece in step.module.binding(name) if isinstance(piece.node, ast.Assign)]
    return name not in step.piece.calls and any(not piece.reads for piece in given)


def _formats(node: ast.AST) -> bool:
    """Recognise `f"{n:b}"`, `"%x" % n` and `n.__format__`. A bare `f"{n}"` formats nothing."""
    if isinstance(node, ast.FormattedValue):
        return node.format_spec is not None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        text = node.left.value if isinstance(node.left, ast.Constant) else None
        return isinstance(text, str) and "%" in re.sub("%[%sdir]", "", text)
    return isinstance(node, ast.Attribute) and node.attr in ("__format__", "format_map")


def omission(
    linked: LinkedFunction, required: Sequence[str], lent: Collection[str]
) -> Breach | None:
    """Find the first required word that the code lacks.

    `lent` are the supplied names and the other exercises', which the file may define too.
    """
    found = {word for word, _ in words_of(linked)} - {RECURSION} if required else set()
    found.update(name for piece in linked.pieces for name in piece.reads if name in lent)
    if RECURSION in required and _is_recursive(linked):
        found.add(RECURSION)
    missing = [word for word in required if word not in found]
    return Breach(missing[0], linked.entry.place, is_missing=True) if missing else None


def _is_recursive(linked: LinkedFunction) -> bool:
    """Tell whether a function calls itself, even through another one or a method."""
    nodes = [node for piece in linked.pieces for node in piece.walk()]
    methods = [each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body]
    reached: dict[str, set[str]] = {}
    for function in (node for node in nodes if isinstance(node, FUNCTIONS)):
        name = f".{function.name}" if function in methods else function.name
        reached.setdefault(name, set()).update(_callees(function))
    for middle in reached:
        for callees in reached.values():
            if middle in callees:
                callees |= reached[middle]
    return any(name in callees for name, callees in reached.items())


def _spelt(callee: ast.expr) -> str:
    """Name what is called. A method has a dot, so that `t.count(x)` is not `count`."""
    return f".{callee.attr}" if isinstance(callee, ast.Attribute) else name_of(callee)


def _callees(function: ast.AST) -> set[str]:
    """Name what a function calls, or hands to `map`, in the branches that can be taken."""
    found: set[str] = set()
    pending = [function]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            mapped = node.args[:1] if called(node) == "map" else []
            found.update(map(_spelt, [node.func, *mapped]))
        test = getattr(node, "test", None)
        is_dead = isinstance(test, ast.Constant) and not test.value
        others = getattr(node, "orelse", [])
        taken = others if isinstance(others, list) else [others]
        pending += taken if is_dead else ast.iter_child_nodes(node)
    return found
