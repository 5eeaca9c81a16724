"""The global names that a statement binds, reads, calls and changes, and how to walk its scope."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Iterable, Iterator

from grader.common.record import NamedTuple
from grader.model.trees import name_of, root_of

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.While)
IMPORTS = (ast.Import, ast.ImportFrom)
# The methods that change their object, and return None.
IN_PLACE = ("sort", "append", "reverse", "extend", "insert", "remove", "shuffle", "add", "clear")
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Lambda)


class Uses(NamedTuple):
    """What a statement does with global names, and the imports that it holds."""

    reads: set[str]
    calls: set[str]
    changes: set[str]  # `t[0] = 1`, `t.append(1)`, `global t`
    imports: list[ast.Import | ast.ImportFrom]


class Attachment(NamedTuple):
    """`Pile.taille = f`, or the same by `setattr`. A part that is not a plain name is empty."""

    owner: str
    attribute: str
    value: ast.expr


def uses_of(statement: ast.stmt, code: CodeType) -> Uses:
    """Find the global names that a statement uses. `code` is that statement, compiled."""
    reads, calls, changes, imports = set(), set(), set(), []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load):
                reads.add(node.id)
        elif isinstance(node, ast.Call):
            calls.add(name_of(node.func))
        elif isinstance(node, ast.AugAssign):
            reads.add(root_of(node.target))
        elif isinstance(node, IMPORTS):
            imports.append(node)
        elif isinstance(node, (ast.Attribute, ast.Subscript, ast.Expr, ast.Global)):
            changes.update(_names_changed_by(node))
    known = _global_names(code)
    return Uses(reads & known, calls & known, changes & known, imports)


def bound_by(statement: ast.stmt, code: CodeType) -> frozenset[str]:
    """Return the global names that a statement defines, with `*` for an `import *`."""
    names = set()
    for node in own_scope(statement):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return frozenset(names & {*code.co_names, "*"})


def _names_changed_by(node: ast.Attribute | ast.Subscript | ast.Expr | ast.Global) -> list[str]:
    if isinstance(node, ast.Global):
        return node.names
    if not isinstance(node, ast.Expr):
        return [] if isinstance(node.ctx, ast.Load) else [root_of(node)]
    if isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
        return [root_of(node.value.func)]
    attached = attachment(node)
    return [attached.owner] if attached else []


def attachment(statement: ast.AST | None) -> Attachment | None:
    if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Attribute):
        target = statement.targets[0]
        return Attachment(name_of(target.value), target.attr, statement.value)
    call = statement.value if isinstance(statement, ast.Expr) else None
    if isinstance(call, ast.Call) and name_of(call.func) == "setattr" and len(call.args) == 3:
        owner, attribute, value = call.args
        return Attachment(name_of(owner), str(getattr(attribute, "value", "")), value)
    return None


def _global_names(code: CodeType) -> set[str]:
    """Ask the compiler which names may be global: they are those that it keeps by name."""
    nested = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*map(_global_names, nested))


def changed_by(node: ast.AST) -> str:
    """Return the variable whose contents this very node changes, or ""."""
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return root_of(node)
    if isinstance(node, ast.Attribute) and node.attr in (*IN_PLACE, "pop"):
        return root_of(node)
    return ""


def own_scope(statement: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of a statement, in order, without entering its functions and classes."""
    pending = [statement]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, _SCOPES):
            pending += reversed(list(ast.iter_child_nodes(node)))


def body_nodes(function: ast.FunctionDef) -> list[ast.AST]:
    """Return the nodes of a function's body, in order, without entering inner scopes."""
    return [node for statement in function.body for node in own_scope(statement)]


def is_operand(name: str, nodes: Iterable[ast.AST]) -> bool:
    """Tell whether a name is indexed, compared or computed with, as no function would be."""
    operations = (ast.Subscript, ast.Attribute, ast.Compare, ast.BinOp, ast.AugAssign, ast.For)
    parents = (node for node in nodes if isinstance(node, operations))
    return any(name in map(name_of, ast.iter_child_nodes(parent)) for parent in parents)


def modules_of(node: ast.Import | ast.ImportFrom) -> list[str]:
    """Return the module behind each name that an import statement brings."""
    return [getattr(node, "module", None) or alias.name for alias in node.names]


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    """Return the names of a function's ordinary parameters."""
    return [parameter.arg for parameter in function.args.args]


def methods_of(node: ast.AST | None) -> list[ast.FunctionDef]:
    """Return the methods of a class. Any other node has none."""
    body = node.body if isinstance(node, ast.ClassDef) else []
    return [each for each in body if isinstance(each, ast.FunctionDef)]


def is_index_wrapper(node: ast.AST | None) -> bool:
    """Tell whether it is the node that Python 3.8 puts around what is between brackets."""
    return type(node).__name__ == "Index"


def between_brackets(node: ast.Subscript) -> ast.AST:
    return vars(node.slice)["value"] if is_index_wrapper(node.slice) else node.slice
