"""Estimate how much of the solution's work a wrong function does.

Three things count: the solution's values that it also computes, the solution's structure that it
also has, and its right answers. Code that never runs, or that computes the same whatever the
arguments, counts for nothing, and code that computes something else counts against it.
"""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from typing import Collection, Iterator, Mapping, Sequence, Set, Tuple

from grader.common.record import NamedTuple
from grader.model.trees import called, name_of

Values = Set[Tuple[int, str]]  # each with the rank of the case on which it was computed

MOST = 0.6  # of the points
NEXT_TO_NOTHING = 0.1
_OF_THE_VALUES, _OF_THE_STRUCTURE, _OF_THE_ANSWERS = 0.6, 0.25, 0.2
_AN_ATTEMPT = 0.25  # of the structure
_IF_IRRELEVANT = 0.4  # what is left of the first two, if nothing that it computes is of use
_OF_MERE_LOOPS = 0.7  # the relevance of code that only goes through its arguments
_OF_A_PLAIN_TERM = 0.2  # the weight of a term that only goes through the arguments
_ALIKE = 0.75  # the share of their values that two terms have in common, to be the same
_GOING_THROUGH = ("len", "range", "enumerate", "items", "keys", "values", "input", "int", "split")


class Computation(NamedTuple):
    """Some definitions, and the values that each of their terms has taken."""

    definitions: Sequence[ast.AST]
    values: Mapping[object, Values]


class Progress(NamedTuple):
    """How far a wrong function has come. Each of the four measures is a share."""

    values: float = 0
    structure: float = 0
    answers: float = 0
    relevance: float = 0  # how much of what it computes is of use: padding lowers it
    achieved: Sequence[ast.expr] = ()  # its terms that are the solution's, the most telling first

    @property
    def is_an_attempt(self) -> bool:
        """Tell whether it is built enough like the solution to be on another way to the result."""
        return self.structure >= _AN_ATTEMPT

    @property
    def worth(self) -> float:
        """Return its share of the points, to the nearest twentieth: it is only an estimate."""
        work = _OF_THE_VALUES * self.values + _OF_THE_STRUCTURE * self.structure
        kept = _IF_IRRELEVANT + (1 - _IF_IRRELEVANT) * self.relevance
        share = round(20 * min(work * kept + _OF_THE_ANSWERS * self.answers, MOST)) / 20
        return share if share >= NEXT_TO_NOTHING else 0  # any code has that much in common


class _Term(NamedTuple):
    """An expression, or a variable with all its uses, whose values depend on the arguments."""

    nodes: list[ast.expr]
    values: Values
    is_plain: bool


def progress_of(
    own: Computation, solution: Computation, answers: float, given: Collection[str]
) -> Progress:
    """Compare a copy with the solution. `given` are the starter's statements, from `shapes_of`."""
    terms, wanted = _terms_of(own, given), _terms_of(solution, given)
    wanted = list({frozenset(term.values): term for term in reversed(wanted)}.values())
    weights = [_OF_A_PLAIN_TERM if term.is_plain else 1 for term in wanted]
    reached = [max((_likeness(term, each) for each in terms), default=0) for term in wanted]
    values = sum(weight * share**2 for weight, share in zip(weights, reached)) / (sum(weights) or 1)
    structure = _overlap(_features(own, terms, given), _features(solution, None, given))
    telling = [term for term in terms if not term.is_plain]
    closest = [max((_likeness(term, each) for each in wanted), default=0) for term in telling]
    relevance = sum(closest) / len(closest) if closest else _OF_MERE_LOOPS
    right = [term.nodes[0] for term, share in zip(telling, closest) if share >= _ALIKE]
    right.sort(key=lambda node: (not name_of(node), -_depth(node)))
    return Progress(values, structure, answers, relevance, right)


def shapes_of(definitions: Sequence[ast.AST]) -> set[str]:
    """Return a key for each statement of some code, without the blocks that it holds."""
    return set(map(_shape, _statements(Computation(definitions, {}), ())))


def _shape(statement: ast.stmt) -> str:
    return repr([type(statement), *(ast.dump(node) for node in _header(statement))])


def _statements(code: Computation, given: Collection[str]) -> list[ast.stmt]:
    nodes = [node for definition in code.definitions for node in ast.walk(definition)]
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    own = [each for each in statements if not (given and _shape(each) in given)]
    return sorted(own, key=lambda each: each.lineno)


def _header(statement: ast.stmt) -> list[ast.expr]:
    """Return the expressions of a statement, without those of the statements that it holds."""
    parts = [each for each in ast.iter_child_nodes(statement) if isinstance(each, ast.expr)]
    return [node for part in parts for node in ast.walk(part) if isinstance(node, ast.expr)]


def _terms_of(code: Computation, given: Collection[str]) -> list[_Term]:
    nodes = [node for statement in _statements(code, given) for node in _header(statement)]
    grouped = defaultdict(list)
    for node in nodes:
        grouped[name_of(node) or node].append(node)
    plain = _plain_variables(code)
    terms = []
    for uses in grouped.values():
        values = {value for node in uses for value in code.values.get(node, ())}
        if _varies(values):
            terms.append(_Term(uses, values, _is_plain(uses[0], plain)))
    return terms


def _varies(values: Values) -> bool:
    by_case = defaultdict(set)
    for rank, text in values:
        by_case[rank].add(text)
    return len(set(map(frozenset, by_case.values()))) > 1


def _plain_variables(code: Computation) -> set[str]:
    """Return the parameters, and the variables that only go through them."""
    nodes = [node for definition in code.definitions for node in ast.walk(definition)]
    plain = {node.arg for node in nodes if isinstance(node, ast.arg)}
    stores = Counter(name_of(x) for x in nodes if isinstance(getattr(x, "ctx", None), ast.Store))
    for statement in _statements(code, ()):
        if isinstance(statement, ast.For) and _is_plain(statement.iter, plain):
            plain.update(map(name_of, ast.walk(statement.target)))
        elif isinstance(statement, ast.Assign) and _is_plain(statement.value, plain):
            names = map(name_of, ast.walk(statement.targets[0]))
            plain.update(name for name in names if stores[name] == 1)
    return plain - {""}


def _is_plain(node: ast.AST, plain: Collection[str]) -> bool:
    """Tell whether an expression is a part of the arguments, or a position in them."""
    if isinstance(node, ast.Call):
        parts = [*node.args, getattr(node.func, "value", ast.Constant(0))]
        return called(node) in _GOING_THROUGH and all(_is_plain(part, plain) for part in parts)
    if isinstance(node, ast.BinOp):
        is_a_shift = isinstance(node.op, (ast.Add, ast.Sub)) and isinstance(
            node.right, ast.Constant
        )
        return is_a_shift and _is_plain(node.left, plain)
    if isinstance(node, (ast.Compare, ast.BoolOp, ast.IfExp, ast.JoinedStr)):
        return False
    if isinstance(node, ast.Name):
        return node.id in plain
    return all(_is_plain(child, plain) for child in ast.iter_child_nodes(node))


def _likeness(one: _Term, other: _Term) -> float:
    return len(one.values & other.values) / len(one.values | other.values)


def _depth(node: ast.AST) -> int:
    return 1 + max(map(_depth, ast.iter_child_nodes(node)), default=0)


def _features(code: Computation, terms: list[_Term] | None, given: Collection[str]) -> Counter[str]:
    """Count the pairs of a node and its child. Of a copy, only in statements that hold a term."""
    working = {node for term in terms or () for node in term.nodes}
    features: Counter[str] = Counter()
    for statement in _statements(code, given):
        header = _header(statement)
        has_run = any(code.values.get(node) for node in header)
        if terms is None or (has_run and working.intersection(header)):
            features.update(pair for node in (statement, *header) for pair in _pairs(node))
    return features


def _pairs(node: ast.AST) -> Iterator[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.expr, ast.stmt)) and child is not getattr(node, "func", None):
            yield f"{_label(node)} {_label(child)}"


def _label(node: ast.AST) -> str:
    """Name a node's kind, alike for the ways to write the same thing."""
    if isinstance(node, (ast.For, ast.While, ast.ListComp, ast.DictComp, ast.GeneratorExp)):
        return "loop"
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        return type(node.op).__name__
    return type(node).__name__


def _overlap(own: Counter[str], wanted: Counter[str]) -> float:
    """Return what two codes share, out of the longer: adding anything and everything dilutes it."""
    shared = sum((own & wanted).values())
    return shared / max(sum(own.values()), sum(wanted.values()), 1)
