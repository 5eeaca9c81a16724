"""Cut a class into a shell and its methods, for a subject that asks for them one by one.

Each method becomes a function named like `Parcelle.aire`, which is then linked, mended and stood
in for as any other. The worker puts it back in its class.
"""

from __future__ import annotations

import ast
import copy
import re
from typing import Iterator

from grader.model.trees import name_of, rebuilt, variable
from grader.submission.blocks import Block
from grader.submission.lexing import margin
from grader.submission.names import attachment, methods_of, parameters_of
from grader.submission.pieces import Piece, pieces_of
from grader.submission.splitting import Broken, parse_lines

_HEADER = r"[ \t]+d[eé]f[ \t]+(\w+)"


def is_special(name: str) -> bool:
    """Tell whether Python calls this method by itself, as it does `Pile.__init__`."""
    return name.endswith("__")


def with_methods_apart(block: Block, statement: ast.stmt | Broken) -> Iterator[Piece]:
    """Yield a statement's pieces. A class gives its shell, then a piece for each method."""
    if isinstance(statement, ast.ClassDef):
        return _of_a_class(block, statement)
    if isinstance(statement, Broken) and block.lines[statement.first - 1].startswith("class "):
        return _of_a_broken_class(block, statement)
    return pieces_of(block, statement if isinstance(statement, Broken) else _named(statement))


def _named(statement: ast.stmt) -> ast.stmt:
    """Have `Pile.taille = taille` also bind the name of the method, as its `def` would."""
    owner, method, value = attachment(statement) or ("", "", None)
    if not (owner and method and isinstance(value, (ast.Name, ast.Lambda))):
        return statement
    name = f"{owner}.{method}"
    targets = [ast.Name(name, ast.Store()), ast.Attribute(variable(owner), method, ast.Store())]
    others = statement.targets[1:] if isinstance(statement, ast.Assign) else []
    named = ast.Assign([*targets, *others], value)
    return ast.fix_missing_locations(ast.copy_location(named, statement))


def _of_a_class(block: Block, node: ast.ClassDef) -> Iterator[Piece]:
    plain = [each for each in methods_of(node) if not each.decorator_list]
    others = [each for each in node.body if each not in plain]
    named = {name_of(part) for each in others for part in ast.walk(each)}  # `__radd__ = __add__`
    if node.decorator_list:  # `@dataclass` looks for them
        named |= {each.name for each in plain if is_special(each.name)}
    apart = [each for each in plain if each.name not in named]
    shell = copy.copy(node)
    shell.body = [each for each in node.body if each not in apart]
    shell.body = shell.body or [ast.copy_location(ast.Pass(), node)]
    yield from pieces_of(block, shell)
    for method in apart:
        yield from pieces_of(block, _as_a_function(node.name, method))


def _of_a_broken_class(block: Block, error: Broken) -> Iterator[Piece]:
    """Parse each method alone, so that a syntax error costs only the one that it is in."""
    lines, top = block.lines, error.first - 1
    starts = [n for n in range(top, error.last) if re.match(_HEADER, lines[n])]
    starts = [n for n in starts if margin(lines[n]) <= margin(lines[starts[0]])]
    if not starts:
        return pieces_of(block, error)
    filler = lines[starts[0]][: -len(lines[starts[0]].lstrip())] + "pass"
    with_a_filler = block._replace(lines=[*lines[: starts[0]], filler])
    shell = parse_lines(with_a_filler, top, starts[0] + 1)
    if isinstance(shell, Broken) or not isinstance(shell[0], ast.ClassDef):
        return pieces_of(block, error)
    pieces = list(pieces_of(block, shell[0]))
    for start, end in zip(starts, [*starts[1:], error.last]):
        pieces += _method_alone(block, shell[0].name, start, end)
    return iter(pieces)


def _method_alone(block: Block, kind: str, start: int, end: int) -> list[Piece]:
    lines = [*block.lines[: start - 1], f"class {kind}:", *block.lines[start:end]]
    parsed = parse_lines(block._replace(lines=lines), start - 1, end)
    if not isinstance(parsed, Broken):
        methods = [_as_a_function(kind, each) for each in methods_of(parsed[0])]
        return [piece for method in methods for piece in pieces_of(block, method)]
    [piece] = pieces_of(block, parsed._replace(first=start + 1, line=max(parsed.line, start + 1)))
    name = re.findall(_HEADER, block.lines[start])[0]
    return [piece._replace(binds=frozenset([f"{kind}.{name}"]))]


def _as_a_function(kind: str, method: ast.FunctionDef) -> ast.FunctionDef:
    """Write out what only a class's body understands: `super()`, and private attributes."""

    def finish(new: ast.AST, old: ast.AST) -> ast.AST:
        if isinstance(new, ast.Attribute) and new.attr[:2] == "__" and not is_special(new.attr):
            new.attr = f"_{kind.lstrip('_')}{new.attr}"
        if isinstance(new, ast.Call) and name_of(new.func) == "super" and not new.args:
            names = [kind, *parameters_of(method)[:1]]
            new.args = [ast.copy_location(variable(name), new) for name in names]
        return new

    function: ast.FunctionDef = rebuilt(method, finish)
    is_private = method.name[:2] == "__" and not is_special(method.name)
    function.name = (
        f"{kind}._{kind.lstrip('_')}{method.name}" if is_private else f"{kind}.{method.name}"
    )
    return function
