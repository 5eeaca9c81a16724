"""Share a file's tests out among its exercises, and look up what they say of each."""

from __future__ import annotations

import ast
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from grader.common.files import text_of
from grader.importing.definitions import Statement, needed_by
from grader.importing.guessing import Guess
from grader.importing.hints import Hints
from grader.importing.roles import Roles
from grader.importing.running import Run
from grader.importing.threads import Step
from grader.importing.transcribing import Session
from grader.importing.watching import Sample
from grader.model.exercise import Arguments


@dataclass
class Found:
    """One exercise of the file."""

    definition: Statement
    sessions: list[Session] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)  # the other exercises, by their function
    helpers: list[str] = field(default_factory=list)  # asked too, but only tested through it
    parameters: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    arguments: Arguments = Arguments.FREE
    is_unordered: bool = False
    repr_stands_for_str: bool = False  # its objects are only printed, which `__str__` does too
    guess: Guess | None = None
    tied: list[str] = field(default_factory=list)  # parameters whose order must not decide

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def steps(self) -> list[Step]:
        """Of all its sessions."""
        return [step for session in self.sessions for step in session.steps]

    @property
    def test_nodes(self) -> list[ast.AST]:
        return [node for step in self.steps for node in ast.walk(step.node)]

    @property
    def is_a_class(self) -> bool:
        return isinstance(self.definition.node, ast.ClassDef)


def shared_out(roles: Roles, sessions: list[Session]) -> list[Found]:
    """A session is for the last, of those that it calls, to be needed by no other."""
    reached = {name: _reached_by(name, roles) for name in roles.asked}
    order = sorted(roles.asked, key=lambda name: len(reached[name]))
    found = {name: Found(roles.definition(name)) for name in order}
    for session in sessions:
        found[max(session.entered, key=order.index)].sessions.append(session)
    for name in order:
        called_by_tests = (other for x in found[name].sessions for other in x.entered)
        reached[name] = {name}.union(*(reached[other] for other in (name, *called_by_tests)))
    untested = [name for name in order if not found[name].sessions]
    helpers = [x for x in untested if any(x in reached[y] for y in order if y not in untested)]
    for rank, name in enumerate(order):
        found[name].helpers = [each for each in helpers if each in reached[name] - {name}]
        may_use = reached[name] if roles.handouts or reached[name] != {name} else ()
        found[name].uses = [
            each for each in order[:rank] if each in may_use and each not in helpers
        ]
    return [found[name] for name in roles.asked if name not in helpers]


def _reached_by(name: str, roles: Roles) -> set[str]:
    handouts = [each for each in roles.handouts if each.name == name]
    named = {name}.union(*(each.words & set(roles.asked) for each in handouts if each.piece.error))
    named.update(name for each in handouts for name in each.piece.reads)
    statements = needed_by(named, [*roles.supplied, *roles.solution])
    return {each.name for each in statements} & set(roles.asked)


class Completer:
    """Looks up what the tests say of one exercise. A subclass completes its `Found` with that."""

    def __init__(self, found: Found, roles: Roles, run: Run, statement: str) -> None:
        self._found = found
        self._roles = roles
        self._run = run
        code = [each.node for each in needed_by([found.name], [*roles.supplied, *roles.solution])]
        tables = {name: text_of(data) or "" for name, data in run.files.items()}
        self._hints = Hints(statement, code, tables)

    def _samples(self, key: str) -> list[Sample]:
        """Those of the tests themselves, or else those that they lead to."""
        samples = [each for each in self._run.samples.get(key, []) if not each.has_failed]
        return [each for each in samples if each.is_direct] or samples

    def _header(self, function: ast.FunctionDef, key: str, skipped: int = 0) -> list[ast.arg]:
        """The parameters that most calls give."""
        every = [*function.args.posonlyargs, *function.args.args][skipped:]
        required = len(every) - len(function.args.defaults)
        counts = Counter(sample.passed for sample in self._samples(key)).most_common(1)
        return every[: max([required, *(count for count, _ in counts)])]

    def _calls(self, key: str, count: int) -> list[list[Any]]:
        samples = [each for each in self._samples(key) if each.passed == count]
        return [x.arguments[:count] for x in samples if x.arguments is not None]
