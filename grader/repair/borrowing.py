"""Edits that take one expression or statement from the pupil's own code, or from the solution.

What comes from the solution is written with the pupil's variables, matched by how each is used.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter, defaultdict
from typing import Iterator, Mapping, Sequence

from grader.model.mistakes import Nature
from grader.model.trees import called, is_idle, name_of
from grader.repair.code import RARE, Change, Edit, Where, is_read, line_of
from grader.repair.edits import without_waste
from grader.repair.scope import ScopedCode
from grader.submission.lexing import bare
from grader.submission.names import parameters_of

_MOST_BORROWED = 0.6  # of the solution's words: with more, the function would be the solution's
_WORDS_IN_A_WEIGHT = 4
_MAX_WORDS = 30
_MAX_FUNCTIONS = 12
_NAMES_TRIED, _RENAMINGS_TRIED = 3, 4
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Pass)
_NOT_WORTH_TAKING = (ast.Name, ast.Slice, ast.Starred)  # other edits put one variable for another
_WORD = re.compile(r"self\.\w+|\w+|[-+*/%<>=!]+")
_NATURES = {"test": Nature.CONDITION, "iter": Nature.BOUND, "slice": Nature.INDEX}


def borrowings(own: Sequence[ScopedCode], solution: Sequence[ScopedCode]) -> list[Edit]:
    """Return the edits that borrow, the smallest first. There is no `solution` in a kit."""
    functions, models = _functions_of(own), _functions_of(solution)
    size = sum(len(_words(model.code.text(each))) for model in models for each in model.body)
    edits: list[Edit] = []
    for function in functions:
        found = list(function.edits_from(function, size=0))
        namesakes = [each for each in models if each.node.name == function.node.name]
        for model in namesakes if function.is_a_method else models:
            found += function.edits_from(model, size)
        edits += without_waste(function.code, found)
    return sorted(edits, key=lambda edit: (edit.borrowed > 0, edit.unlikeliness, -edit.line))


def _functions_of(codes: Sequence[ScopedCode]) -> list[_Function]:
    found = [(code, x) for code in codes for x in code.nodes if isinstance(x, ast.FunctionDef)]
    return [_Function(*each) for each in found[:_MAX_FUNCTIONS]]


def _is_a_blank(code: ScopedCode, node: ast.AST) -> bool:
    """Tell whether it is in a statement that says nothing: `if True`, `if x == x` or `s = s`."""
    statement = code.statement(node)
    test = statement.test if isinstance(statement, ast.If) else None
    if isinstance(test, ast.Compare):
        return code.text(test.left) == code.text(test.comparators[0])
    if isinstance(statement, ast.Assign):
        return code.text(statement.targets[0]) == code.text(statement.value)
    return isinstance(test, ast.Constant)


def _words(text: str) -> list[str]:
    return _WORD.findall(bare(text))


class _Function:
    """One function of the copy or of the solution, with what each of its variables is used for."""

    def __init__(self, code: ScopedCode, node: ast.FunctionDef) -> None:
        self.code, self.node = code, node
        self.is_a_method = isinstance(code.parent(node), ast.ClassDef)
        self.body = [each for each in node.body if not is_idle(each)]
        self._nodes = [x for x in code.nodes if code.innermost(x, ast.FunctionDef) is node]
        self.uses: dict[str, set[object]] = defaultdict(set)
        for rank, name in enumerate(parameters_of(node)):
            self.uses[name] |= {(rank, weight) for weight in range(4)}
        for each in code.nodes:
            is_an_attribute = isinstance(each, ast.Attribute) and name_of(each.value) == "self"
            if is_an_attribute and not code.is_called(each):
                self.uses[code.text(each)].add(self._use_of(each))
        for each in self._nodes:
            if code.is_variable(name_of(each)) and name_of(each) not in code.context.variables:
                self.uses[name_of(each)] |= {self._use_of(each), name_of(each)}

    def _use_of(self, node: ast.AST) -> object:
        parent = self.code.parent(node)
        value = None if is_read(node) else getattr(parent, "value", getattr(parent, "iter", None))
        operator = type(getattr(parent, "op", None))
        return type(parent), self._field_of(node), operator, called(value or parent), type(value)

    def _field_of(self, node: ast.AST) -> str:
        """Name the place that a node has in its parent."""
        if self.code.is_an_index(node):
            return "slice"
        for name, held in ast.iter_fields(self.code.parent(node) or node):
            if held is node or (isinstance(held, list) and node in held):
                return name
        return ""

    def _slots(self) -> Iterator[tuple[str, ast.AST]]:
        """Yield what may be replaced or taken, each after the kind of place where it stands."""
        for node in self._nodes:
            parent = self.code.parent(node)
            if isinstance(node, _SIMPLE):
                yield "statement", node
            elif isinstance(node, ast.expr) and is_read(node) and not self.code.is_called(node):
                field = self._field_of(node)
                if isinstance(parent, ast.BoolOp):
                    yield "test", node
                elif isinstance(parent, (ast.Assign, ast.AugAssign, ast.Return)):
                    yield "result", node
                elif field in _NATURES:
                    yield field, node
                elif isinstance(parent, (ast.BinOp, ast.Compare, ast.Call)):
                    yield "operand", node

    def edits_from(self, model: _Function, size: int) -> Iterator[Edit]:
        """Yield what it may take from a function. `size` is the solution's, or 0 for its own."""
        texts: dict[str, list[str]] = defaultdict(list)
        for kind, node in model._slots():
            is_its_own_constant = model is self and isinstance(node, ast.Constant)
            if not (isinstance(node, _NOT_WORTH_TAKING) or is_its_own_constant):
                texts[kind] += self._as_its_own(model, node)
        tests = [x for x in model._nodes if isinstance(x, ast.If) and model.code.is_alone(x)]
        added = [*texts["statement"], *(y for x in tests for y in self._as_its_own(model, x))]
        texts["result"] = texts["operand"] = [*texts["result"], *texts["operand"]]
        texts["slice"] += texts["operand"] if model is self else []
        for kind, node in self._slots():
            nature, old = _NATURES.get(kind, Nature.CALCULATION), self.code.text(node)
            for text in dict.fromkeys(texts[kind]):
                if text != old and not _is_a_blank(self.code, node):
                    yield from self._edit(nature, Change(node, text), old, size)
        for statement in self._nodes:
            if isinstance(statement, ast.stmt) and self.code.is_alone(statement):
                is_first = statement is self.code.siblings(statement)[0]
                sides = [Where.AFTER, Where.BEFORE] if is_first else [Where.AFTER]
                for text, where in itertools.product(dict.fromkeys(added), sides):
                    yield from self._edit(
                        Nature.MISSING_LINE, Change(statement, text, where), "", size
                    )

    def _edit(self, nature: Nature, change: Change, old: str, size: int) -> Iterator[Edit]:
        """Yield an edit, which weighs the words that it brings."""
        before, after = Counter(_words(old)), Counter(_words(change.text))
        brought, dropped = max(1, sum((after - before).values())), sum((before - after).values())
        borrowed = brought / size if size else 0
        line = line_of(change.node)
        if change.where is Where.AFTER and not isinstance(change.node, _SIMPLE):
            following = self.code.next_statement(self.code.statement(change.node))
            line = line_of(following) if following else vars(change.node)["end_lineno"]
        is_a_part = not size or sum(after.values()) <= _MOST_BORROWED * size
        if is_a_part and "pass" not in after and not self._cuts_short(change):
            weight = 1 + brought // _WORDS_IN_A_WEIGHT
            unlikeliness = RARE + brought + dropped
            yield Edit(self.code, nature, line, unlikeliness, [change], weight, borrowed=borrowed)

    def _cuts_short(self, change: Change) -> bool:
        """Tell whether it would leave some of the pupil's statements after a way out."""
        if not (isinstance(change.node, ast.stmt) and re.match(r"(return|break)\b", change.text)):
            return False
        return change.where is Where.BEFORE or bool(self.code.following(change.node))

    def _as_its_own(self, model: _Function, node: ast.AST) -> list[str]:
        """Write a part of another function with this one's variables, in the likeliest ways."""
        text = model.code.text(node)
        words = _words(text)
        if len(words) > _MAX_WORDS or (model is self and not words):
            return []
        if model is self:
            return [text]
        loops = [each for each in ast.walk(node) if isinstance(each, ast.comprehension)]
        inner = {name_of(each) for loop in loops for each in ast.walk(loop.target)}
        names = [
            x for x in dict.fromkeys(_WORD.findall(text)) if x in model.uses and x not in inner
        ]
        renamings = self._renamings(model, names)
        return [_renamed(text, {model.node.name: self.node.name, **each}) for each in renamings]

    def _renamings(self, model: _Function, names: list[str]) -> list[dict[str, str]]:
        def likeness(name: str, other: str) -> float:
            theirs, ours = model.uses[name], self.uses[other]
            return len(theirs & ours) / len(theirs | ours)

        choices = [
            sorted(self.uses, key=lambda other: -likeness(name, other))[:_NAMES_TRIED]
            for name in names
        ]
        every = itertools.islice(itertools.product(*choices), _NAMES_TRIED**5)
        distinct = [chosen for chosen in every if len(set(chosen)) == len(chosen)]
        distinct.sort(key=lambda chosen: -sum(map(likeness, names, chosen)))
        return [dict(zip(names, chosen)) for chosen in distinct[:_RENAMINGS_TRIED]]


def _renamed(text: str, names: Mapping[str, str]) -> str:
    variable = r"(?<![\w.])(?:self\.)?\w+"
    return re.sub(variable, lambda found: names.get(found[0], found[0]), text)
