"""Cut a document's blocks of code into statements, and find which of them an exercise needs."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.common.errors import GraderError
from grader.importing.read.definitions import FileStatement, starter_statements, statements_of
from grader.importing.read.documents import CodeBlock
from grader.importing.read.outline import Part
from grader.importing.read.roles import is_a_test, libraries_of
from grader.importing.read.sections import FilePart
from grader.model.trees import called, is_idle
from grader.submission.blocks import Block
from grader.submission.names import methods_of
from grader.submission.splitting import Broken, split

_ANYTHING = "..."  # as the output of an example
_LEFT_OPEN = (
    r"(?i)\.\.\.|…|\?{2,}|\b_{3,}\b|[aà] compl[ée]ter|(?:code|réponse) ici|:(?:\s*#.*\n)*\s*\Z"
)


@dataclass(eq=False)
class Snippet:
    """One top-level statement of a document, which need not parse."""

    code: FilePart
    block: CodeBlock
    part: Part
    words_before: str | None  # the paragraph that leads to its block, unless that is hidden

    @property
    def is_hidden(self) -> bool:
        return self.words_before is None or self.block.is_a_solution

    @property
    def is_shown(self) -> bool:
        """Tell whether it is in the text itself, in plain view."""
        return not (self.is_hidden or self.block.is_a_cell)

    @property
    def plain_code(self) -> FilePart:
        """Return its code, without what a console would show of it."""
        return self.code._replace(example=None)

    @cached_property
    def text(self) -> str:
        return self.code.text.lstrip("\n")

    @cached_property
    def statements(self) -> list[FileStatement]:
        """Return none if it does not parse, and several for a `unittest` class."""
        try:
            return statements_of([self.code._replace(text=self.text)])
        except GraderError:
            return []

    @cached_property
    def name(self) -> str:
        """Return the name of the function or class that it defines, or nothing."""
        if self.statements:
            return self.statements[0].name
        header = re.search(r"(?m)^(?:def|class) +(\w+)", self.text)
        return header[1] if header else ""

    @property
    def shape(self) -> list[str]:
        """Return its code, without its layout or its comments."""
        return [ast.dump(each.node) for each in self.statements]

    @cached_property
    def has_blanks(self) -> bool:
        has_a_gap = not self.is_hidden and re.search(r"(?m)^ +\.\.\. *(?:#.*)?$", self.text)
        begun = starter_statements([self.code._replace(text=self.text)])
        is_unfinished = any(x.is_unfinished and not x.piece.error for x in begun)
        is_left_open = not self.statements and re.search(_LEFT_OPEN, self.text)
        return bool(has_a_gap or is_unfinished or is_left_open)

    @cached_property
    def is_finished(self) -> bool:
        """Tell finished Python, even with a syntax error, from a starter, an output or a sketch."""
        is_meant_to_run = not self.is_shown and bool(self.name or self.is_a_check)
        return (bool(self.statements) or is_meant_to_run) and not self.has_blanks

    @cached_property
    def may_solve(self) -> bool:
        """Tell whether it is a finished function or class, other than a test or a lone method."""
        is_a_method = re.search(r"(?m)^def \w+ *\( *self\b", self.text)
        holds_tests = any(map(is_a_test, self.statements))
        return bool(self.name) and self.is_finished and not (is_a_method or holds_tests)

    @property
    def docstring(self) -> str:
        return self.statements[0].docstring if self.statements else ""

    @property
    def methods(self) -> set[str]:
        return {method.name for each in self.statements for method in methods_of(each.node)}

    @cached_property
    def libraries(self) -> set[str]:
        return {name for each in self.statements for name in libraries_of(each)}

    @cached_property
    def reads(self) -> set[str]:
        if not self.statements:
            return set(re.findall(r"\w+", self.text))
        return {name for each in self.statements for name in each.reads}

    @cached_property
    def binds(self) -> set[str]:
        return {name for each in self.statements for name in each.binds} | {self.name} - {""}

    @cached_property
    def gives(self) -> set[str]:
        return self.binds.union(*(each.gives for each in self.statements))

    @property
    def is_an_import(self) -> bool:
        return any(each.is_an_import for each in self.statements)

    @cached_property
    def is_a_check(self) -> bool:
        """Tell whether it says what a result must be."""
        example = self.code.example
        if example and example.want.strip() != _ANYTHING:
            return True
        return bool(re.search(r"(?m)^[^#\n]*\bassert", self.text))

    def is_blamed_by(self, error: GraderError) -> bool:
        """Tell whether a refusal names one of its lines."""
        found = re.match(rf"{re.escape(str(self.code.path))}, ligne (\d+) : ", str(error))
        last = self.code.text.count("\n")
        return found is not None and last - self.text.count("\n") < int(found[1]) <= last


def pieces_of(block: CodeBlock, is_public: bool) -> Iterator[FilePart]:
    """Yield each statement of a block with the comment above it, or each example of a console."""
    if re.match(r"(?:\s*#.*\n)*\s*>>>", block.text):
        yield from _examples_of(block, is_public)
    elif block.may_be_python:
        mended, nodes = split(Block(str(block.path), None, block.text.split("\n")))
        done = 0
        for node, following in zip(nodes, [*nodes[1:], None]):
            last = node.last if isinstance(node, Broken) else node.end_lineno or node.lineno
            if getattr(following, "lineno", 0) == last:  # `a = 1; b = 2`
                continue
            last += _comments_inside(mended.lines[last:])
            code = FilePart.of(block.path, block.first + done, mended.lines[done:last])
            is_a_value = block.is_a_cell and _is_shown_by_jupyter(node)
            example = doctest.Example("", _ANYTHING) if is_a_value else None
            if isinstance(node, Broken) or not is_idle(node):
                yield code._replace(is_public=is_public, example=example)
            done = last


def _is_shown_by_jupyter(node: ast.stmt | Broken) -> bool:
    """Tell whether it is an expression, other than a call that prints or runs tests."""
    return isinstance(node, ast.Expr) and not re.search(
        r"^print$|^test|_tests?$", called(node.value)
    )


def _comments_inside(lines: list[str]) -> int:
    """Count the indented comments at the start of these lines, which end the statement before."""
    return next((n for n, line in enumerate(lines) if not re.match(r"\s+#", line)), len(lines))


def _examples_of(block: CodeBlock, is_public: bool) -> Iterator[FilePart]:
    text = re.sub(r"(?m)^[ \t]*>>> *", ">>> ", block.text)
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError:
        return
    for example in (each for each in examples if not each.options.get(doctest.SKIP)):
        example.want = example.want or _ANYTHING
        code = FilePart.of(block.path, block.first + example.lineno, example.source.splitlines())
        yield code._replace(is_public=is_public, example=example)


def needed_for(names: Collection[str], snippets: Sequence[Snippet]) -> list[Snippet]:
    """Return, in their order, the snippets that give these names, and those that they need."""
    wanted, kept = {*names, "*"}, set[Snippet]()
    while new := [x for x in snippets if x not in kept and _gives_one_of(x, wanted)]:
        kept.update(new)
        wanted.update(*(each.reads for each in new))
    return [each for each in snippets if each in kept]


def _gives_one_of(snippet: Snippet, names: set[str]) -> bool:
    sets_the_limit = any(each.sets_the_recursion_limit for each in snippet.statements)
    return sets_the_limit or not snippet.gives.isdisjoint(names)


def trials_of(asked: Collection[str], snippets: Sequence[Snippet]) -> list[Snippet]:
    """Return the snippets that try what is asked for, or what an earlier one has made with it."""
    reaching, trials = set(asked), []
    for each in (x for x in snippets if x.name not in asked):
        if each.reads & reaching and (each.is_a_check or not each.name):
            trials.append(each)
            reaching |= each.binds | (_passed_by(each) if not each.name else set())
        else:
            reaching -= each.binds - set(asked)
    return trials


def _passed_by(trial: Snippet) -> set[str]:
    """Return the variables that a statement gives to a call, which may change them."""
    calls = [x.node.value for x in trial.statements if isinstance(x.node, ast.Expr)]
    arguments = [x for call in calls if isinstance(call, ast.Call) for x in call.args]
    return {each.id for each in arguments if isinstance(each, ast.Name)}


def with_their_set_up(trials: Collection[Snippet], snippets: Sequence[Snippet]) -> list[Snippet]:
    """Return the trials, after the statements that last gave their variables a value."""
    wanted: set[str] = set()
    kept = []
    for each in reversed(snippets):
        if each in trials or (each.gives & wanted and not (each.name or each.is_an_import)):
            kept.append(each)
            wanted = (wanted - each.binds) | each.reads
    return kept[::-1]
