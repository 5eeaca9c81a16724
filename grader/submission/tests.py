"""All that a file does to test one function, seen as a single function."""

from __future__ import annotations

import ast
import re
from typing import Sequence

from grader.common.text import fold
from grader.model.trees import call, called, name_of
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, Module
from grader.submission.names import own_scope
from grader.submission.pieces import Kind, Piece, pieces_of
from grader.submission.splitting import parse

_TESTS = "tes tests"  # that function's name, which no other can have
_NAMED_AS_A_TEST = r"(^|_)test(s|e|er)?(_|\d|$)"


def is_a_test(piece: Piece) -> bool:
    """Tell whether it is a function that holds tests, or is named as if it did."""
    node = piece.node
    if not isinstance(node, ast.FunctionDef) or len(node.args.args) > len(node.args.defaults):
        return False
    returns = any(isinstance(each, ast.Return) and each.value for each in piece.walk())
    only_asserts = any(isinstance(each, ast.Assert) for each in piece.walk()) and not returns
    return bool(re.search(_NAMED_AS_A_TEST, fold(node.name))) or only_asserts


def asserts(piece: Piece) -> bool:
    return any(map(_is_a_check, piece.walk()))


def _is_a_check(node: ast.AST) -> bool:
    """Tell whether it can fail a test: `assert`, `raise`, or one of unittest's `assertEqual`…"""
    return isinstance(node, (ast.Assert, ast.Raise)) or called(node).startswith("assert")


def has_its_own_assert(tests: LinkedFunction) -> bool:
    """Tell whether some tests check anything that the subject does not."""
    own = [x.piece for x in tests.steps if not x.is_the_subjects]
    checks = [getattr(x, "test", x) for piece in own for x in piece.walk() if _is_a_check(x)]
    return not all(isinstance(check, ast.Constant) and check.value for check in checks)


def mentions(piece: Piece, functions: Sequence[str]) -> bool:
    """Tell whether some code names one of these functions, or methods such as `Pile.empiler`."""
    words = {name_of(node) or getattr(node, "attr", "") for node in piece.walk()}
    for kind, _, name in (function.rpartition(".") for function in functions):
        if {"__init__": kind, "__str__": "str", "__len__": "len"}.get(name, name) in words:
            return True
    return False


def tests_in(module: Module, tested: Sequence[str], name: str) -> Function | None:
    """Gather the function `name`, and the file's own tests of `tested`, if there are any."""
    last = module.last_definitions().values()
    others = [x for x in last if is_a_test(x) and asserts(x) and mentions(x, tested)]
    others = [x for x in others if name not in x.binds and not module.is_as_in_the_subject(x)]
    others = [x for x in others if not _is_named_after_another(x, module, tested)]
    functions = [each for each in module.definitions(name)[-1:] if is_a_test(each)] + others
    statements = _bare_tests(module, tested)
    suites = [x for x in last if _is_a_suite(x) and not module.is_as_in_the_subject(x)]
    cases = [each for suite in suites for each in _run_as_by_unittest(suite, tested)]
    if not (functions or statements or cases):
        return None
    body = [piece.node for piece in statements if piece.node]
    body += [ast.Expr(call(min(piece.binds))) for piece in functions]
    [node] = parse("def tests(): pass").body
    vars(node).update(name=_TESTS, body=[*body, *cases])
    block = [*statements, *functions, *suites][0].block
    [piece] = pieces_of(block, ast.fix_missing_locations(node))
    return Function(module.with_piece(piece), _TESTS, piece)


def _is_a_suite(piece: Piece) -> bool:
    bases = getattr(piece.node, "bases", ())
    return any("TestCase" in (name_of(each), getattr(each, "attr", "")) for each in bases)


def _run_as_by_unittest(suite: Piece, tested: Sequence[str]) -> list[ast.stmt]:
    """Return statements that run each test of a `TestCase` that names a tested function."""
    names = "|".join(re.escape(name.rpartition(".")[2]) for name in tested)
    lines = []
    for method in re.split(r"(?m)^\s+def +", suite.source):
        name = method.partition("(")[0].strip()
        if name.startswith("test") and name.isidentifier() and re.search(rf"\b({names})\(", method):
            lines += [f"cas = {min(suite.binds)}('{name}')", "cas.setUp()", f"cas.{name}()"]
    return parse("\n".join(lines)).body


def _is_named_after_another(test: Piece, module: Module, tested: Sequence[str]) -> bool:
    """Tell whether it is like `test_aire`, when it is `perimetre` that is tested."""
    subject = re.sub(_NAMED_AS_A_TEST, "", fold(min(test.binds)))
    known = {fold(name.rpartition(".")[2]) for name in module.names if name not in tested}
    return subject in known - {fold(min(test.binds))}


def _bare_tests(module: Module, tested: Sequence[str]) -> list[Piece]:
    """Return the asserts that are in no function, with the statements that they rest on."""
    statements = [x for x in module.of_kind(Kind.STATEMENT) if x.node]
    touched: set[str] = set()  # the variables that the tested function has had a part in
    checks = []
    for piece in statements:
        if mentions(piece, tested) or piece.reads & touched:
            touched |= {*piece.binds, *piece.changes, *_arguments_in(piece)}
            if asserts(piece) and not module.is_as_in_the_subject(piece):
                checks.append(piece)
    kept: list[Piece] = []
    needed: set[str] = set()
    for piece in reversed(statements):
        prepares = not asserts(piece) and needed & {
            *piece.binds,
            *piece.changes,
            *_arguments_in(piece),
        }
        if prepares or any(piece is check for check in checks):
            kept.append(piece)
            needed = (needed - piece.binds) | set(piece.reads)
    return kept[::-1]


def _arguments_in(piece: Piece) -> set[str]:
    """Return the variables that a statement such as `trier(t)` may change."""
    calls = (
        [x.value for x in own_scope(piece.node) if isinstance(x, ast.Expr)] if piece.node else []
    )
    given = [x.args for x in calls if isinstance(x, ast.Call) and name_of(x.func) != "print"]
    return {name_of(argument) for arguments in given for argument in arguments} - {""}
