"""Find the names and constructs that an exercise forbids."""

from __future__ import annotations

import ast
from typing import Iterator

from grader.result import Problem
from grader.submission.linking import Plan, Step
from grader.submission.pieces import Kind, modules_of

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
}
RECURSION = "recursion"
# These reach a name without writing it.
_DETOURS = {
    "eval",
    "exec",
    "getattr",
    "globals",
    "vars",
    "__import__",
    "__builtins__",
    "builtins",
    "importlib",
}


def breach(plan: Plan, forbidden: list[str]) -> Problem | None:
    banned = {*forbidden, *_DETOURS}
    origins = {alias: full for step in plan.steps for alias, full in _imported(step)}
    stars = [full[:-2] for step in plan.steps for alias, full in _imported(step) if alias == "*"]
    for step in plan.steps:
        for word, line in _words(plan, step, origins, stars):
            if word in banned:
                why = "L'énoncé interdit" if word in forbidden else "Comme l'énoncé a des interdits, il exclut aussi"
                return Problem(
                    f"{why} « {word} » : l'exercice consiste à s'en passer.",
                    "interdit",
                    place=step.piece.block.place(line),
                )
    return None


def _imported(step: Step) -> Iterator[tuple[str, str]]:
    for node in step.piece.imports:
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            yield alias.asname or alias.name, prefix + alias.name


def _words(plan: Plan, step: Step, origins: dict[str, str], stars: list[str]) -> Iterator[tuple[str, int]]:
    """Every way to name what the piece uses: `m.dist` is `dist`, `math.dist` and `math`."""
    piece = step.piece
    own = {name for other in step.module.pieces if other.kind is Kind.DEFINITION for name in other.binds}
    lines = {
        child: node.lineno
        for node in piece.walk()
        if isinstance(node, (ast.expr, ast.stmt))
        for child in ast.iter_child_nodes(node)
    }
    if piece.kind is Kind.DEFINITION and piece.binds & piece.calls:
        yield RECURSION, piece.first
    for node in piece.walk():
        line = getattr(node, "lineno", None) or lines.get(node, piece.first)
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            sources = modules_of(node)
            if all(source in plan.modules for source in sources):
                continue  # the pupil's own files
            yield from ((source.partition(".")[0], line) for source in sources)
        yield from ((word, line) for word, kinds in CONSTRUCTS.items() if isinstance(node, kinds))
        if isinstance(node, ast.Attribute):
            owner = getattr(node.value, "id", "")
            yield from ((node.attr, line), (f"{origins.get(owner, owner)}.{node.attr}", line))
        elif isinstance(node, ast.Name) and node.id in origins:
            yield from ((origins[node.id], line), (origins[node.id].rpartition(".")[2], line))
        elif isinstance(node, ast.Name) and node.id in piece.reads - own:
            yield from ((word, line) for word in (node.id, *(f"{star}.{node.id}" for star in stars)))
