"""Read the top-level statements of a teacher's file, with where each is and what it needs.

A `unittest` class is read as plain test functions, made of asserts.
"""

from __future__ import annotations

import ast
import copy
import doctest
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.authoring.doctests import names_bound, names_read
from grader.common.errors import GraderError
from grader.importing.read.sections import FilePart, refusal
from grader.model.trees import called, is_a_docstring, name_of
from grader.submission.blanks import is_unwritten, shape
from grader.submission.module import Module
from grader.submission.names import FUNCTIONS, IMPORTS, changed_by, methods_of
from grader.submission.pieces import Piece
from grader.submission.splitting import parse

Definition = ast.FunctionDef | ast.ClassDef
_GIVEN = re.compile(
    r"(?im)(^|\(|\bcette (fonction|classe) (vous |t')?est )\W*((fonction|classe|code)s? )?"
    r"(fournie?s?\b(?! (?:un|l[ea]|des|en|par|dans)\b)|donnée?s? aux élèves)"
)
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
_PLACES = 7  # the decimals that `assertAlmostEqual` compares by default
_MAX_COMMENT_LINES = 39


@dataclass(frozen=True, eq=False)
class FileStatement:
    """One top-level statement of a teacher's file."""

    path: Path
    node: ast.stmt
    source: str
    is_public: bool = False  # a test that pupils are shown
    comment: str = ""  # the one just above it
    heading: str = ""  # the same, or one that blank lines set apart from it
    example: doctest.Example | None = None  # if it is typed at a console, what that shows

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def name(self) -> str:
        """Return the name of the function or class that it defines, or nothing."""
        return self.node.name if isinstance(self.node, (*FUNCTIONS, ast.ClassDef)) else ""

    @property
    def is_an_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def sets_the_recursion_limit(self) -> bool:
        """Tell whether it does so, in which case all the rest of the file needs it."""
        return isinstance(self.node, ast.Expr) and called(self.node.value) == "setrecursionlimit"

    @cached_property
    def binds(self) -> set[str]:
        return names_bound(self.node)

    @cached_property
    def reads(self) -> set[str]:
        return names_read(self.node)

    @cached_property
    def gives(self) -> set[str]:
        """Return the names that it defines, or whose contents it changes."""
        changed = [] if self.name else map(changed_by, ast.walk(self.node))
        return {*self.binds, *changed} - {""}

    @property
    def docstring(self) -> str:
        return ast.get_docstring(self.node) or "" if isinstance(self.node, Definition) else ""

    @property
    def is_said_to_be_given(self) -> bool:
        return bool(_GIVEN.search(f"{self.comment}\n{self.docstring}"))

    def refusal(self, cause: str) -> GraderError:
        return refusal(self.path, self.line, cause)


@dataclass(frozen=True)
class StarterStatement:
    """A top-level statement of the starter, which need not parse if it has blanks."""

    path: Path
    piece: Piece

    @property
    def name(self) -> str:
        is_a_definition = self.piece.error or isinstance(self.piece.node, Definition)
        return min(self.piece.binds, default="") if is_a_definition else ""

    @property
    def is_unfinished(self) -> bool:
        has_a_blank = any(getattr(node, "value", None) is ... for node in self.piece.walk())
        return bool(self.piece.error) or has_a_blank or is_unwritten(self.piece)

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.piece.source))

    @property
    def statement(self) -> FileStatement:
        assert self.piece.node
        return _statement(self.path, self.piece.block.lines, self.piece.node, is_public=True)

    def is_the_same_as(self, other: FileStatement) -> bool:
        """Tell whether the starter writes it as the solution does."""
        if isinstance(self.piece.node, ast.ClassDef):
            return _without_docstrings(self.piece.node) == _without_docstrings(other.node)
        return [shape(self.piece)] == list(map(shape, Module.of_text("", other.source).pieces))


def _without_docstrings(node: ast.stmt) -> str:
    tree = copy.deepcopy(node)
    for each in (x for x in ast.walk(tree) if isinstance(x, Definition)):
        each.body = [statement for statement in each.body if not is_a_docstring(statement)]
    return ast.dump(tree)


def statements_of(parts: Iterable[FilePart], is_public: bool = False) -> list[FileStatement]:
    """Return the statements of these parts, without their docstrings."""
    found = []
    for part in parts:
        lines, is_shown = part.text.split("\n"), is_public or part.is_public
        body = tree_of(part).body
        for node in body:
            if isinstance(node, ast.ClassDef) and _is_a_suite(node):
                tests = _as_functions(part.path, node)
                found += [FileStatement(part.path, x, ast.unparse(x), is_shown) for x in tests]
            elif not is_a_docstring(node):
                statement = _statement(part.path, lines, node, is_shown)
                found.append(replace(statement, example=part.example if node is body[-1] else None))
    return found


def starter_statements(parts: Iterable[FilePart]) -> list[StarterStatement]:
    modules = [(part.path, Module.of_text(part.path.name, part.text)) for part in parts]
    begun: dict[tuple[int, int], StarterStatement] = {}
    for rank, (path, module) in enumerate(modules):
        for piece in (each for each in module.pieces if not each.fallback or each.error):
            if isinstance(piece.node, IMPORTS):  # a piece holds one name of its line
                [whole, *_] = parse("\n" * (piece.first - 1) + piece.source.strip()).body
                piece = piece._replace(node=whole) if isinstance(whole, IMPORTS) else piece
            begun.setdefault((rank, piece.first), StarterStatement(path, piece))
    return list(begun.values())


def _statement(path: Path, lines: list[str], node: ast.stmt, is_public: bool) -> FileStatement:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    source = "\n".join(lines[first - 1 : node.end_lineno])
    after = lines[(node.end_lineno or first) - 1].encode()[node.end_col_offset :].strip()
    shares_its_line = node.col_offset or after[:1] == b";"
    earlier = lines[max(0, first - 1 - _MAX_COMMENT_LINES) : first - 1]
    above = "\n".join([*earlier, ""])
    comment, heading = map(_last_comment, (above, above.rstrip() + "\n"))
    return FileStatement(
        path, node, ast.unparse(node) if shares_its_line else source, is_public, comment, heading
    )


def _last_comment(text: str) -> str:
    found = re.search(r"(?m)(?:^#.*\n)*\Z", text)
    return re.sub(r"(?m)^#+[ !]?", "", found[0] if found else "").strip("\n -=*#")


def tree_of(part: FilePart) -> ast.Module:
    """Parse a part, or refuse it at the line of its syntax error."""
    try:
        Module.of_text(part.path.name, part.text)  # which refuses what is too long or too deep
        return parse(part.text, str(part.path))
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        code = "".join(part.text.split("\n")[line - 1 : line]).strip()
        raise refusal(part.path, line, f"erreur de syntaxe dans « {code} »") from None


def needed_by(
    names: Iterable[str], statements: Sequence[FileStatement], but: Collection[str] = ()
) -> list[FileStatement]:
    """Return, in their order, the statements that these names need, except through `but`."""
    wanted, kept = set(names), set()
    last = {statement.name: statement for statement in statements}
    candidates = [each for each in statements if not each.name or last[each.name] is each]
    while True:
        new = [each for each in candidates if each not in kept and _gives_one_of(each, wanted)]
        if not new:
            return [each for each in statements if each in kept]
        kept.update(new)
        wanted.update(name for each in new for name in each.reads if name not in but)


def _gives_one_of(statement: FileStatement, names: set[str]) -> bool:
    is_a_star = "*" in statement.binds and statement.is_an_import
    return is_a_star or statement.sets_the_recursion_limit or not statement.gives.isdisjoint(names)


def prose_of(docstring: str) -> str:
    """Return a docstring without its examples, and without the line that announces them."""
    try:
        texts = [each for each in doctest.DocTestParser().parse(docstring) if isinstance(each, str)]
    except ValueError:
        texts = [docstring]
    prose = re.sub(r"(?im)^\s*(exemples?|tests?|doctests?)\s*:?\s*$(\n\s*-+$)?", "", "".join(texts))
    return re.sub(r"\n\s*\n(\s*\n)+", "\n\n", prose).strip()


def _is_a_suite(node: ast.ClassDef) -> bool:
    return any(ast.unparse(base).endswith("TestCase") for base in node.bases)


def _as_functions(path: Path, suite: ast.ClassDef) -> list[ast.stmt]:
    """Return a function for each test of a `unittest` class. Each starts with what `setUp` does."""
    methods = {each.name: each for each in methods_of(suite)}
    set_up = methods.pop("setUp").body if "setUp" in methods else []
    functions: list[ast.stmt] = []
    for name, method in methods.items():
        if not name.startswith("test") or method.decorator_list:
            raise refusal(path, method.lineno, f"de unittest, {name} ne peut pas être repris")
        [function] = _parsed(f"def test_{suite.name}_{name}(): pass", method)
        body = ast.Module([*set_up, *method.body], [])
        vars(function)["body"] = _SuiteRewriter(path).visit(copy.deepcopy(body)).body
        functions.append(ast.fix_missing_locations(function))
    return functions


def _parsed(code: str, place: ast.stmt) -> list[ast.stmt]:
    return ast.increment_lineno(parse(code), place.lineno - 1).body


def owner_of(call: ast.AST | None) -> str:
    """Return the `x` of `x.f()`, or nothing."""
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        return name_of(call.func.value)
    return ""


class _SuiteRewriter(ast.NodeTransformer):
    """A rewriter of `self.assertEqual(a, b)` as `assert a == b`, and of `self.x` as `x`."""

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
