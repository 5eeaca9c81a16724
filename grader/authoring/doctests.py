"""Read a teacher's doctest into steps, and tell which of them form one session."""

from __future__ import annotations

import ast
import doctest
import io
import re
import tokenize
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.authoring.documents import Document
from grader.authoring.schema import ExerciseSpec
from grader.common.text import shorten
from grader.judge.display import KEYS
from grader.model.trees import name_of
from grader.submission.names import FUNCTIONS, IMPORTS, own_scope

MESSAGE = "message"
_KEYS = re.compile(rf"(?i)#\s*{KEYS}\s*:(.*?)(?=#\s*{MESSAGE}\s*:|#\s*doctest\s*:|$)")
_MESSAGE = re.compile(rf"(?i)#\s*{MESSAGE}\s*:(.*)")
_KEY = re.compile(r"""\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^,]+?)\s*(?:,|$)""")
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef, *IMPORTS)


class DoctestStep(NamedTuple):
    """One statement of a doctest, with what it announces."""

    key: str  # of the YAML
    line: int  # in that key's block
    node: ast.stmt
    announced: str = ""
    raises: str = ""  # the exception of its traceback
    keys: Sequence[str] = ()
    message: str = ""
    is_in_print: bool = False  # `print(x)` is read as `x`

    @property
    def code(self) -> str:
        return ast.unparse(self.node)

    @property
    def expression(self) -> ast.expr | None:
        return self.node.value if isinstance(self.node, ast.Expr) else None


def steps_of(document: Document[ExerciseSpec], key: str) -> Iterator[DoctestStep]:
    """Yield the steps written under a key of the YAML. Edge cases may be bare calls, one a line."""
    text = getattr(document.spec, key)
    if key != "exemples" and ">>>" not in text:
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            yield from _steps(document, key, number, doctest.Example(line, ""))
        return
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError:
        examples = []
    if text and not examples:
        cause = "il faut des lignes « >>> appel », chacune suivie de son résultat"
        raise document.error(cause, key)
    for example in examples:
        yield from _steps(document, key, example.lineno + 1, example)


def _steps(
    document: Document[ExerciseSpec], key: str, line: int, example: doctest.Example
) -> Iterator[DoctestStep]:
    try:
        body = ast.parse(example.source).body
        keys, message = _directives(example.source)
    except (SyntaxError, ValueError, tokenize.TokenError):
        cause = f"appel ou résultat illisible (erreur de syntaxe dans « {example.source.strip()} »)"
        raise document.error(cause, key, below=line) from None
    yield from (DoctestStep(key, line, node) for node in body[:-1])
    for node in body[-1:]:
        inner = _printed_by(node)
        node = ast.Expr(inner) if inner else node
        raises = exception_of(example)
        announced = "" if raises else example.want.strip("\n")
        yield DoctestStep(key, line, node, announced, raises, keys, message, inner is not None)


def in_one_line(output: str, size: int = 300) -> str:
    """Return what an example announces or gives, as an error's message quotes it."""
    return shorten(output.strip().replace("\n", " / "), size)


def exception_of(example: doctest.Example) -> str:
    """Return the name of the exception that an example announces, or nothing."""
    return (example.exc_msg or "").partition(":")[0].strip().rpartition(".")[2]


def _printed_by(node: ast.stmt) -> ast.expr | None:
    call = node.value if isinstance(node, ast.Expr) else None
    if not isinstance(call, ast.Call) or name_of(call.func) != "print":
        return None
    if call.keywords or len(call.args) != 1:
        return None
    return None if isinstance(call.args[0], ast.Starred) else call.args[0]


def _directives(source: str) -> tuple[list[str], str]:
    """Return the keys to type and the message that an example's comments give."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    comments = " ".join(token.string for token in tokens if token.type == tokenize.COMMENT)
    message = _MESSAGE.search(comments)
    typed = _KEYS.search(comments[: message.start()] if message else comments)
    keys = _KEY.findall(typed[1].strip()) if typed else []
    return list(map(_unquoted, keys)), message[1].strip() if message else ""


def _unquoted(key: str) -> str:
    is_quoted = len(key) > 1 and key[0] == key[-1] and key[0] in "'\""
    return str(ast.literal_eval(key)) if is_quoted else key


def sessions_of(steps: Sequence[DoctestStep]) -> list[list[DoctestStep]]:
    """Group the steps that share a variable. An import or a `def` is in each group that uses it."""
    givers: dict[str, int] = {}
    needs: list[set[int]] = []  # for each step, the definitions that it needs
    group_of: dict[int, set[int]] = {}
    for rank, step in enumerate(steps):
        read = names_read(step.node) | _names_announced(step)
        sources = {givers[name] for name in read if name in givers}
        sources = sources.union(*(needs[source] for source in sources))
        is_a_definition = isinstance(step.node, _DEFINITIONS)
        needs.append(sources if is_a_definition else sources - group_of.keys())
        if not is_a_definition:
            group = {rank}.union(*(group_of.get(source, ()) for source in sources))
            group_of.update(dict.fromkeys(group, group))
        givers.update(dict.fromkeys(names_bound(step.node), rank))
    groups = {min(group): group for group in group_of.values()}.values()
    wholes = [group.union(*(needs[rank] for rank in group)) for group in groups]
    return [[steps[rank] for rank in sorted(whole)] for whole in wholes]


def _names_announced(step: DoctestStep) -> set[str]:
    """Return the variables that a step's result is written with."""
    try:
        return names_read(ast.parse(step.announced.strip(), mode="eval"))
    except (SyntaxError, ValueError):
        return set()


def names_read(node: ast.AST) -> set[str]:
    """Return the names that a node reads, except those of its own functions and comprehensions.

    Unlike `submission.names.uses_of`, it needs no compiled code, so it serves for any part of a
    test.
    """
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = set().union(*map(names_read, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        found.add(name_of(node.target))
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        inside = list(ast.walk(node))
        found -= {each.arg for each in inside if isinstance(each, ast.arg)}
        shared = {name for x in inside if isinstance(x, ast.Global) for name in x.names}
        found -= {x.id for x in inside if isinstance(x, ast.Name) and _is_stored(x)} - shared
    for clause in getattr(node, "generators", ()):
        found -= set(map(name_of, ast.walk(clause.target))) - names_read(clause.iter)
    if isinstance(node, ast.For):
        found -= set(map(name_of, ast.walk(node.target))) - names_read(node.iter)
    return found - {""}


def _is_stored(node: ast.Name) -> bool:
    return isinstance(node.ctx, ast.Store)


def names_bound(node: ast.AST) -> set[str]:
    """Return the names that a node assigns, defines or imports in its own scope."""
    nodes = list(own_scope(node))
    inner = {x for each in nodes if isinstance(each, ast.comprehension) for x in ast.walk(each)}
    names = {x.id for x in nodes if isinstance(x, ast.Name) and _is_stored(x) and x not in inner}
    names |= {x.name for x in nodes if isinstance(x, (*FUNCTIONS, ast.ClassDef))}
    aliases = [each for each in nodes if isinstance(each, ast.alias)]
    return names | {each.asname or each.name.partition(".")[0] for each in aliases}
