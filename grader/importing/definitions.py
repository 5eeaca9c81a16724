"""The top-level statements of a teacher's file, with where each is and what it needs."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.authoring.scopes import names_bound, names_read
from grader.common.errors import GraderError
from grader.importing.formats import Part, refusal
from grader.importing.suites import as_functions, is_a_suite
from grader.model.trees import called
from grader.submission.blanks import is_unwritten, shape
from grader.submission.module import Module
from grader.submission.names import FUNCTIONS, IMPORTS, changed_by
from grader.submission.pieces import Piece
from grader.submission.splitting import parse

Definition = ast.FunctionDef | ast.ClassDef
_GIVEN = re.compile(
    r"(?im)(^|\(|\bcette (fonction|classe) (vous |t')?est )\W*((fonction|classe|code)s? )?"
    r"(fournie?s?\b(?! (?:un|l[ea]|des|en|par|dans)\b)|donnée?s? aux élèves)"
)


@dataclass(frozen=True, eq=False)
class Statement:
    path: Path
    node: ast.stmt
    source: str
    is_public: bool = False  # a test that pupils are shown
    comment: str = ""  # the one just above it

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def name(self) -> str:
        """Of the function or class that it defines."""
        return self.node.name if isinstance(self.node, (*FUNCTIONS, ast.ClassDef)) else ""

    @property
    def is_an_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def is_a_setting(self) -> bool:
        """It sets Python up, for all the rest of the file."""
        is_a_call = isinstance(self.node, ast.Expr)
        return is_a_call and called(vars(self.node)["value"]) == "setrecursionlimit"

    @cached_property
    def binds(self) -> set[str]:
        return names_bound(self.node)

    @cached_property
    def reads(self) -> set[str]:
        return names_read(self.node)

    @cached_property
    def gives(self) -> set[str]:
        """What it defines, or fills."""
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


def tree_of(part: Part) -> ast.Module:
    try:
        Module.of_text(part.path.name, part.text)  # which refuses what is too long or too deep
        return parse(part.text, str(part.path))
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        code = part.text.split("\n")[line - 1 : line]
        raise refusal(
            part.path, line, f"erreur de syntaxe dans « {''.join(code).strip()} »"
        ) from None


def statements_of(parts: Iterable[Part], is_public: bool = False) -> list[Statement]:
    found = []
    for part in parts:
        lines = part.text.split("\n")
        for node in tree_of(part).body:
            if is_a_suite(node):
                tests = as_functions(part.path, node)
                found += [Statement(part.path, x, ast.unparse(x), is_public) for x in tests]
            elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                found.append(_statement(part.path, lines, node, is_public))
    return found


def _statement(path: Path, lines: list[str], node: ast.stmt, is_public: bool) -> Statement:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    source = "\n".join(lines[first - 1 : node.end_lineno])
    after = lines[(node.end_lineno or first) - 1].encode()[node.end_col_offset :].strip()
    shares_its_line = node.col_offset or after[:1] == b";"
    above = re.search(r"(?m)(?:^#.*\n)*\Z", "\n".join([*lines[max(0, first - 40) : first - 1], ""]))
    comment = re.sub(r"(?m)^#+[ !]?", "", above[0] if above else "").strip("\n -=*#")
    return Statement(
        path, node, ast.unparse(node) if shares_its_line else source, is_public, comment
    )


@dataclass(frozen=True)
class Handout:
    """A statement of the starter. With blanks, it need not parse."""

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
    def statement(self) -> Statement:
        assert self.piece.node
        return _statement(self.path, self.piece.block.lines, self.piece.node, is_public=True)

    def is_the_same_as(self, other: Statement) -> bool:
        return [shape(self.piece)] == list(map(shape, Module.of_text("", other.source).pieces))


def handouts_of(parts: Iterable[Part]) -> list[Handout]:
    modules = [(part.path, Module.of_text(part.path.name, part.text)) for part in parts]
    handouts: dict[tuple[int, int], Handout] = {}
    for rank, (path, module) in enumerate(modules):
        for piece in (each for each in module.pieces if not each.fallback or each.error):
            if isinstance(piece.node, IMPORTS):  # a piece holds one name of its line
                [whole, *_] = parse("\n" * (piece.first - 1) + piece.source.strip()).body
                piece = piece._replace(node=whole) if isinstance(whole, IMPORTS) else piece
            handouts.setdefault((rank, piece.first), Handout(path, piece))
    return list(handouts.values())


def needed_by(
    names: Iterable[str], statements: Sequence[Statement], but: Collection[str] = ()
) -> list[Statement]:
    """In their order, those that these names rest on, without going through `but`."""
    wanted, kept = set(names), set()
    last = {statement.name: statement for statement in statements}
    candidates = [each for each in statements if not each.name or last[each.name] is each]
    while True:
        new = [each for each in candidates if each not in kept and _gives_one_of(each, wanted)]
        if not new:
            return [each for each in statements if each in kept]
        kept.update(new)
        wanted.update(name for each in new for name in each.reads if name not in but)


def _gives_one_of(statement: Statement, names: set[str]) -> bool:
    is_a_star = "*" in statement.binds and statement.is_an_import
    return is_a_star or statement.is_a_setting or not statement.gives.isdisjoint(names)


def examples_of(docstring: str) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(docstring)


def prose_of(docstring: str) -> str:
    """Without its examples, nor the line that announces them."""
    try:
        texts = [each for each in doctest.DocTestParser().parse(docstring) if isinstance(each, str)]
    except ValueError:
        texts = [docstring]
    prose = re.sub(r"(?im)^\s*(exemples?|tests?|doctests?)\s*:?\s*$(\n\s*-+$)?", "", "".join(texts))
    return re.sub(r"\n\s*\n(\s*\n)+", "\n\n", prose).strip()
