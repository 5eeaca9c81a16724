"""Work out what each step of a teacher's tests depends on, so that each session can stand alone.

A small plain value that does not depend on the pupil's code is inlined: it is written out where it
is used. Any other variable belongs to a chain, which is all the steps that made it what it is. Each
chain becomes a session.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.doctests import names_bound, names_read
from grader.authoring.scripts import can_change, code_of, is_plain_data
from grader.model.trees import rebuilt
from grader.model.values import TooBigError, encode

_next_number = itertools.count().__next__
NOTE = "__note__"
_ROOM = 1200  # items
_CHARACTERS_PER_ITEM = 5
_PLAIN = (type(None), bool, int, float, str, list, tuple, set, frozenset, dict)
_INNER_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NO_VALUES = (ast.Constant, ast.Starred, ast.Slice, ast.FormattedValue)


@dataclass(eq=False)
class RecordedStep:
    """One statement of the tests, with what it showed when it was run on the solution."""

    node: ast.stmt
    path: Path = Path()
    line: int = 0
    is_public: bool = False
    is_a_test: bool = False  # it checks something
    is_a_value: bool = False  # it gives a name to a value that is written out
    announced: str = ""  # its result or its output, as a doctest writes it
    raises: str = ""  # the name of the exception that it expects
    message: str = ""
    keys: list[str] = field(default_factory=list)  # what is typed meanwhile
    entered: list[str] = field(default_factory=list)  # what it calls of the pupil's code
    flaw: str = ""  # why no session can hold it
    number: int = field(default_factory=_next_number)  # a session is played in this order


@dataclass(eq=False)
class Chain:
    """All the steps that have made some variables what they are."""

    steps: set[RecordedStep]
    is_the_pupils: bool  # what it holds depends on the pupil's code


class VariablesBefore(NamedTuple):
    """The variables that a step reads, as they were just before it."""

    literals: dict[str, str]
    states: dict[str, object]
    chains: dict[str, Chain]
    definitions: dict[str, RecordedStep]


class Dependencies:
    """The chain behind each variable of the tests, kept up to date as they run."""

    def __init__(self, scope: dict[str, Any], asked: Collection[str], supplied: Collection[str]):
        self.chains: list[Chain] = []
        self._scope = scope
        self._asked = asked
        self._supplied = supplied
        self._definitions: dict[str, RecordedStep] = {}  # functions, classes and imports
        self._chain_of: dict[str, Chain] = {}
        self._passed: set[str] = set()  # the variables that stay plain, though they were passed
        # For an object that the solution was given and left as it was, the chain of that call.
        self._passed_to: dict[str, Chain] = {}

    def define(self, step: RecordedStep, names: Iterable[str]) -> None:
        """Note that a `def`, a `class` or an import gives these names."""
        for name in names:
            self.forget(name)
            self._definitions[name] = step

    def forget(self, name: str) -> None:
        self._definitions.pop(name, None)
        self._chain_of.pop(name, None)
        self._passed_to.pop(name, None)
        self._passed.discard(name)

    def definition(self, name: str) -> ast.stmt | None:
        """Return the definition of a name that only the tests have, or None."""
        step = self._definitions.get(name)
        return step.node if step and name not in (*self._asked, *self._supplied) else None

    def reached_by(self, node: ast.AST, through_supplied: bool = False) -> set[str]:
        """Return the names that a node reads, and those that its functions read."""
        names, pending = set(), list(names_read(node))
        while pending:
            name = pending.pop()
            is_opened = self.definition(name) or (through_supplied and name in self._definitions)
            if name not in names and is_opened and name not in self._asked:
                pending += names_read(self._definitions[name].node)
            names.add(name)
        return names

    def definitions_behind(self, node: ast.AST) -> list[ast.stmt]:
        """Return the tests' own definitions and imports that a node reaches."""
        return list(filter(None, map(self.definition, self.reached_by(node))))

    def is_the_pupils(self, node: ast.AST) -> bool:
        """Tell whether a node's value may depend on the pupil's code."""
        for name in self.reached_by(node, through_supplied=True):
            chain = self._chain_of.get(name)
            if name in self._asked or (chain and chain.is_the_pupils and name not in self._passed):
                return True
        return False

    def can_be_inlined(self, node: ast.AST) -> bool:
        """Tell whether a node's value can take its place."""
        return not self.has_a_history(node) and not self.is_the_pupils(node)

    def has_a_history(self, node: ast.AST) -> bool:
        """Tell whether a node reads a variable that belongs to a chain."""
        return bool((self.reached_by(node) - self._passed) & self._chain_of.keys())

    def passed_in(self, node: ast.AST) -> set[str]:
        """Return the variables that a node reads, of those that the pupil's code was given."""
        return names_read(node) & {*self._passed, *self._passed_to}

    def track_again(self, names: Collection[str]) -> None:
        """Put variables back in their chain: a test looks at what the pupil's code did to them."""
        self._passed -= set(names)
        for name in self._passed_to.keys() & names:
            self._chain_of[name] = self._passed_to.pop(name)

    def mark_as_checked(self, name: str) -> None:
        """Note that a test has checked a variable's whole value, so later ones start from it."""
        if name in self._chain_of and literal_of(self._scope.get(name)) is not None:
            self._passed.add(name)

    def before(self, node: ast.AST) -> VariablesBefore:
        """Return the variables that a statement reads, as they are before it runs."""
        names = sorted(name for name in self.reached_by(node) if name in self._scope)
        definitions = {name: self._definitions[name] for name in names if self.definition(name)}
        variables = [name for name in names if name not in self._definitions]
        chains = {x: self._chain_of[x] for x in variables if x in self._chain_of}
        held = [chain for name, chain in chains.items() if name not in self._passed]
        chains = {name: chain for name, chain in chains.items() if chain in held}
        texts = {name: literal_of(self._scope[name]) for name in variables if name not in chains}
        literals = {name: text for name, text in texts.items() if text is not None}
        states = {name: state_of(self._scope[name]) for name in variables}
        return VariablesBefore(literals, states, chains, definitions)

    def has_changed(self, before: VariablesBefore) -> set[str]:
        """Return the variables whose value has changed since `before`."""
        states = before.states.items()
        return {name for name, state in states if state != state_of(self._scope.get(name))}

    def add(self, step: RecordedStep, before: VariablesBefore, is_the_pupils: bool) -> None:
        """Add a step, whose values are already inlined, to the chain of its variables."""
        needed = self.reached_by(step.node)
        bound = {name for name in names_bound(step.node) if name in self._scope}
        changed = self.has_changed(before) - bound
        if not is_the_pupils:
            plain = {x for x in bound | changed if literal_of(self._scope.get(x)) is not None}
            for name in plain:  # its value can be written out, so it needs no chain
                self.forget(name)
            bound, changed = bound - plain, changed - plain
            if not (bound or changed):
                return
        literals = {name: text for name, text in before.literals.items() if name in needed}
        steps = {_assignment(*each) for each in literals.items()}
        steps |= {each for name, each in before.definitions.items() if name in needed}
        step.number = _next_number()  # after the steps that name its values
        chains = {chain for name, chain in before.chains.items() if name in needed}
        may_be_the_same_object = any(literal_of(self._scope[name]) is None for name in bound)
        joined = {
            chain
            for name, chain in before.chains.items()
            if chain.is_the_pupils or name in changed or may_be_the_same_object
        } & chains
        new = Chain({step, *steps}.union(*(each.steps for each in chains)), is_the_pupils)
        self._replace(joined, new)
        unchanged = [name for name, chain in before.chains.items() if chain in chains - joined]
        self._passed_to.update(dict.fromkeys(unchanged if is_the_pupils else (), new))
        passed = {name for name in literals if is_the_pupils and can_change(self._scope.get(name))}
        for name in bound | changed | passed:
            self.forget(name)
            self._chain_of[name] = new
        self._passed |= passed - bound - changed

    def _replace(self, joined: set[Chain], new: Chain) -> None:
        """Put a chain in the place of those that it carries on."""
        self.chains = [*(each for each in self.chains if each not in joined), new]
        self._chain_of.update({x: new for x, old in self._chain_of.items() if old in joined})
        self._passed_to.update({x: new for x, old in self._passed_to.items() if old in joined})


def _assignment(name: str, text: str) -> RecordedStep:
    return RecordedStep(ast.parse(f"{name} = {text}").body[0], is_a_value=True)


class Inliner:
    """A statement that notes the values of its parts as it runs, so each is worked out once.

    `noting` is the code to run. It calls `note`, under the name `NOTE`.
    """

    def __init__(self, statement: ast.stmt) -> None:
        self.statement = statement
        self.values: dict[ast.AST, Any] = {}
        self._literals: dict[ast.AST, str | None] = {}
        self._parts = list(_parts_with_a_value(statement))
        self._ranks = {part: rank for rank, part in enumerate(self._parts)}
        self.noting: ast.stmt = ast.fix_missing_locations(rebuilt(statement, self._with_a_note))

    def _with_a_note(self, new: Any, old: ast.AST) -> Any:
        if old not in self._ranks:
            return new
        arguments: list[ast.expr] = [ast.Constant(self._ranks[old]), new]
        return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), arguments, []), old)

    def note(self, rank: int, value: Any) -> Any:
        self.values[self._parts[rank]] = value
        self._literals[self._parts[rank]] = literal_of(value)
        return value

    def literal(self, node: ast.AST) -> str | None:
        """Return the code for the value that this part had, if it can be written out."""
        return self._literals.get(node)

    def inlined(self, node: ast.AST, can_be_inlined: Callable[[ast.AST], bool]) -> Any:
        """Return a copy of the node, with its value in the place of each part that can be inlined.

        A list keeps its name: the tests may look at it again.
        """

        def finish(new: ast.AST, old: ast.AST) -> ast.AST:
            text = self.literal(old)
            keeps_its_name = isinstance(old, ast.Name) and can_change(self.values.get(old))
            if text is None or keeps_its_name or not can_be_inlined(old):
                return new
            return ast.parse(text, mode="eval").body

        return rebuilt(node, finish)


def _parts_with_a_value(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the expressions to note. An inner scope, or a value written out, is noted whole."""
    is_a_collection = isinstance(node, (ast.List, ast.Tuple, ast.Dict, ast.Set))
    is_written_out = is_a_collection and not any(isinstance(x, ast.Name) for x in ast.walk(node))
    if not (is_written_out or isinstance(node, (*_INNER_SCOPES, ast.JoinedStr))):
        for child in ast.iter_child_nodes(node):
            yield from _parts_with_a_value(child)
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    if isinstance(node, ast.expr) and not isinstance(node, _NO_VALUES) and is_read:
        yield node


def literal_of(value: Any, room: int = _ROOM) -> str | None:
    """Return code that gives this value, if it is plain and of a readable size."""
    if type(value) not in _PLAIN or not is_plain_data(value, room):
        return None
    text = code_of(value)
    if len(text) > _CHARACTERS_PER_ITEM * room:
        return None
    try:
        is_faithful = eval(text, {}) == value
    except Exception:  # it holds a fraction, say, which is sent as a plain number
        return None
    return text if is_faithful else None


def state_of(value: Any) -> object:
    """Return a snapshot, which equals an earlier one only if the value has not changed since."""
    if callable(value) or type(value).__name__ == "module":
        return None
    if hasattr(value, "__next__"):
        return object()
    try:
        return encode(value, classes=_EveryClass())
    except TooBigError:
        return object()


class _EveryClass(list[str]):
    """A list of class names that holds them all, so that `encode` looks inside every object."""

    def __contains__(self, name: object) -> bool:
        return True
