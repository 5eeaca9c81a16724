"""Read a `unittest` class as plain test functions, made of asserts."""

from __future__ import annotations

import ast
import copy
from pathlib import Path
from typing import Any

from grader.importing.formats import refusal
from grader.model.trees import called, name_of

# What each check says, of its arguments.
_CHECKS = {
    "assertEqual": "{} == {}",
    "assertNotEqual": "{} != {}",
    "assertTrue": "{}",
    "assertFalse": "not {}",
    "assertIs": "{} is {}",
    "assertIsNot": "{} is not {}",
    "assertIsNone": "{} is None",
    "assertIsNotNone": "{} is not None",
    "assertIn": "{} in {}",
    "assertNotIn": "{} not in {}",
    "assertLess": "{} < {}",
    "assertLessEqual": "{} <= {}",
    "assertGreater": "{} > {}",
    "assertGreaterEqual": "{} >= {}",
    "assertIsInstance": "isinstance({}, {})",
    "assertCountEqual": "sorted({}) == sorted({})",
    "assertListEqual": "{} == {}",
    "assertDictEqual": "{} == {}",
    "assertAlmostEqual": "round({} - {}, PLACES) == 0",
}
_PLACES = 7


def is_a_suite(node: ast.stmt) -> bool:
    bases = node.bases if isinstance(node, ast.ClassDef) else []
    return any(ast.unparse(base).endswith("TestCase") for base in bases)


def as_functions(path: Path, suite: ast.stmt) -> list[ast.stmt]:
    """Each test starts with what `setUp` does."""
    assert isinstance(suite, ast.ClassDef)
    methods = {each.name: each for each in suite.body if isinstance(each, ast.FunctionDef)}
    set_up = methods.pop("setUp").body if "setUp" in methods else []
    functions: list[ast.stmt] = []
    for name, method in methods.items():
        if not name.startswith("test") or method.decorator_list:
            raise refusal(path, method.lineno, f"de unittest, {name} ne peut pas être repris")
        [function] = _parsed(f"def test_{suite.name}_{name}(): pass", method)
        body = ast.Module([*set_up, *method.body], [])
        vars(function)["body"] = _Rewriter(path).visit(copy.deepcopy(body)).body
        functions.append(ast.fix_missing_locations(function))
    return functions


def _parsed(code: str, place: ast.stmt) -> list[ast.stmt]:
    return ast.increment_lineno(ast.parse(code), place.lineno - 1).body


def owner_of(call: ast.AST | None) -> str:
    """The `x` of `x.f()`, or nothing."""
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        return name_of(call.func.value)
    return ""


class _Rewriter(ast.NodeTransformer):
    def __init__(self, path: Path) -> None:
        self._path = path

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if name_of(node.value) != "self":
            return self.generic_visit(node)
        if node.attr.startswith(("assert", "fail", "skip")):
            raise refusal(self._path, node.lineno, f"de unittest, {node.attr} n'est pas lu")
        return ast.copy_location(ast.Name(node.attr, node.ctx), node)

    def visit_Expr(self, node: ast.Expr) -> Any:
        call = node.value
        if not (isinstance(call, ast.Call) and owner_of(call) == "self"):
            return self.generic_visit(node)
        parts = [f"({ast.unparse(self.visit(each))})" for each in call.args]
        named = {each.arg: ast.unparse(self.visit(each.value)) for each in call.keywords}
        if called(call) == "assertRaises" and len(parts) > 1 and not named:
            body = _parsed(f"{parts[1]}({', '.join(parts[2:])})", node)
            return self._raising(call.args[0], body, node)
        check = _CHECKS.get(called(call), "")
        count = check.count("{}")
        if not check or len(parts) < count or named.keys() - {"msg", "places"}:
            return self.generic_visit(node)
        others = parts[count:]
        places = others.pop(0) if "PLACES" in check and others else named.get("places", _PLACES)
        test = check.replace("PLACES", str(places)).format(*parts[:count])
        if "msg" in named:
            others.append(named["msg"])
        return _parsed(f"assert {', '.join([test, *others])}", node)

    def visit_With(self, node: ast.With) -> Any:
        context = node.items[0].context_expr
        if owner_of(context) != "self" or called(context) not in ("subTest", "assertRaises"):
            return self.generic_visit(node)
        body = self.visit(ast.Module(node.body, [])).body
        if called(context) == "subTest":
            return body
        return self._raising(vars(context)["args"][0], body, node)

    def _raising(self, error: ast.expr, body: list[ast.stmt], place: ast.stmt) -> ast.stmt:
        handler = ast.ExceptHandler(error, None, _parsed("pass", place))
        return ast.copy_location(
            ast.Try(body, [handler], _parsed("assert False", place), []), place
        )
