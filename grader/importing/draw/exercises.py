"""Share a file's tests out among its exercises, and work out what each one's YAML says."""

from __future__ import annotations

import ast
import contextlib
import copy
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.authoring.assumptions import TIES, Assumption, numbers_in, reorderings
from grader.authoring.loading import STOPS
from grader.authoring.reference import returns_a_value
from grader.authoring.schema import Standing
from grader.authoring.scripts import SPECIAL_METHODS, call_of, holds_an_object
from grader.common.files import text_of
from grader.importing.draw.inputs import Inputs, candidate, inputs_of, settled
from grader.importing.draw.keyboard import keyboard_of
from grader.importing.draw.statement import Statement
from grader.importing.draw.types import ShapelessError, Types
from grader.importing.draw.untested import plausible_calls
from grader.importing.read.definitions import FileStatement, needed_by
from grader.importing.read.roles import Roles
from grader.importing.record.dependencies import RecordedStep
from grader.importing.record.recording import as_announced
from grader.importing.record.running import TRIED, RecordedTests
from grader.importing.record.sessions import RecordedSession
from grader.importing.record.watching import UNFIT, Sample
from grader.judge.comparison import same
from grader.judge.techniques import BY_BEHAVIOUR, SORTS, is_written_with
from grader.model.exercise import Arguments, Tolerance
from grader.model.trees import called, name_of
from grader.submission.linking import link
from grader.submission.module import Module, resolve
from grader.submission.names import methods_of, parameters_of

_MAX_SHUFFLED = 20


@dataclass
class FoundExercise:
    """One exercise of the file, and what is known of it so far."""

    definition: FileStatement
    sessions: list[RecordedSession] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)  # the other exercises, by their function
    helpers: list[str] = field(default_factory=list)  # asked too, but only tested through it
    parameters: list[str] = field(default_factory=list)
    own_parameters: int = 0  # the last ones, such as `memo={}`, that only the solution knows of
    methods: list[str] = field(default_factory=list)
    arguments: Arguments = Arguments.FREE
    is_unordered: bool = False
    repr_stands_for_str: bool = False  # its objects are only printed, which `__str__` does too
    inputs: Inputs | None = None
    techniques: list[str] = field(default_factory=list)  # that its statement names
    unchecked: list[str] = field(default_factory=list)  # those of them that cannot be checked

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def steps(self) -> list[RecordedStep]:
        return [step for session in self.sessions for step in session.steps]

    @property
    def test_nodes(self) -> list[ast.AST]:
        return [node for step in self.steps for node in ast.walk(step.node)]

    @property
    def is_a_class(self) -> bool:
        return isinstance(self.definition.node, ast.ClassDef)


def exercises_of(roles: Roles, sessions: list[RecordedSession]) -> list[FoundExercise]:
    """Return the file's exercises, each with its sessions and its helpers.

    Of the definitions that a session calls, it goes to the last that no other needs.
    """
    reached = {name: _reached_by(name, roles) for name in roles.asked}
    order = sorted(roles.asked, key=lambda name: len(reached[name]))
    found = {name: FoundExercise(roles.definition(name)) for name in order}
    for session in sessions:
        found[max(session.entered, key=order.index)].sessions.append(session)
    for name in order:
        called_by_tests = (other for x in found[name].sessions for other in x.entered)
        reached[name] = {name}.union(*(reached[other] for other in (name, *called_by_tests)))
    untested = [name for name in order if not found[name].sessions]
    helpers = [x for x in untested if any(x in reached[y] for y in order if y not in untested)]
    for rank, name in enumerate(order):
        found[name].helpers = [each for each in helpers if each in reached[name] - {name}]
        may_use = reached[name] if roles.starter or reached[name] != {name} else ()
        found[name].uses = [
            each for each in order[:rank] if each in may_use and each not in helpers
        ]
    return [found[name] for name in roles.asked if name not in helpers]


def _reached_by(name: str, roles: Roles) -> set[str]:
    """Return the definitions that are asked for, of those that this one needs."""
    begun = [each for each in roles.starter if each.name == name]
    named = {name}.union(*(each.words & set(roles.asked) for each in begun if each.piece.error))
    named.update(name for each in begun for name in each.piece.reads)
    statements = needed_by(named, [*roles.supplied, *roles.solution])
    return {each.name for each in statements} & set(roles.asked)


def complete(found: FoundExercise, roles: Roles, run: RecordedTests, statement: str) -> None:
    """Fill in an exercise's parameters, comparison, inputs and techniques, as far as possible."""
    node = found.definition.node
    with contextlib.suppress(ShapelessError):
        if isinstance(node, ast.ClassDef):
            _ClassCompleter(found, roles, run, statement).complete(node)
        elif isinstance(node, ast.FunctionDef):
            _FunctionCompleter(found, roles, run, statement).complete(node)


class _Completer:
    """A reader of what the tests say of one exercise, which a subclass completes with that."""

    def __init__(
        self, found: FoundExercise, roles: Roles, run: RecordedTests, statement: str
    ) -> None:
        self._found = found
        self._roles = roles
        self._run = run
        self._code = needed_by([found.name], [*roles.supplied, *roles.solution])
        self._statement = Statement(statement, found.name)

    def _types(self, parameters: list[str]) -> Types:
        statement = Statement(self._statement.written, self._found.name, parameters)
        tables = {name: text_of(data) or "" for name, data in self._run.files.items()}
        return Types(statement, [each.node for each in self._code], tables)

    def _techniques(self, can_be_run: bool) -> list[str]:
        """Return those that the statement names, unless the solution's own code does otherwise."""
        given = self._roles.supplied_names | set(self._found.uses)
        own = [each.source for each in self._code if each.name not in given]
        function = resolve(Module.of_text("solution", "\n".join(own)), self._found.name)
        if function is None:
            return []
        named = self._statement.techniques
        if len(self._found.parameters) != 1:
            named = [word for word in named if word not in SORTS]
        return [
            word
            for word in named
            if (can_be_run if word in BY_BEHAVIOUR else is_written_with(link(function), word))
        ]

    def _samples(self, key: str) -> list[Sample]:
        """Return the calls that the tests make themselves, or else those that they lead to."""
        samples = [each for each in self._run.samples.get(key, []) if not each.has_failed]
        return [each for each in samples if each.is_direct] or samples

    def _header(self, function: ast.FunctionDef, key: str, skipped: int = 0) -> list[ast.arg]:
        """Return the parameters that most calls give."""
        every = [*function.args.posonlyargs, *function.args.args][skipped:]
        required = len(every) - len(function.args.defaults)
        counts = Counter(sample.passed for sample in self._samples(key)).most_common(1)
        return every[: max([required, *(count for count, _ in counts)])]

    def _calls(self, key: str, count: int) -> list[list[Any]]:
        samples = [each for each in self._samples(key) if each.passed == count]
        return [x.arguments[:count] for x in samples if x.arguments is not None]


class _FunctionCompleter(_Completer):
    """The completer of a function: its arguments, its comparison and its inputs."""

    def complete(self, function: ast.FunctionDef) -> None:
        found, samples = self._found, self._samples(function.name)
        header = self._header(function, found.name)
        own = [each.arg for each in header]
        found.parameters = self._as_in_the_starter(own)
        found.own_parameters = self._count_its_own(function, len(header))
        found.arguments = self._arguments(function, samples)
        found.is_unordered = found.arguments is not Arguments.IN_PLACE and self._is_unordered()
        calls = self._calls(found.name, len(header))
        found.techniques = self._techniques(can_be_run=not holds_an_object(calls))
        if not returns_a_value(function) and found.arguments is Arguments.FREE:
            self._show_what_it_prints(samples)
        is_tested = bool(self._run.samples.get(found.name))
        if not is_tested:
            calls = plausible_calls(found.name, header, self._run)
            samples = self._samples(found.name + TRIED)[-len(calls) :]
            found.arguments = self._arguments(function, samples)
        has_nothing_to_draw = not header and not any(sample.keys for sample in samples)
        if has_nothing_to_draw and found.sessions:
            return
        if not calls or function.args.vararg or any(each.result is UNFIT for each in samples):
            return
        if any(each.result is not None and self._is_the_pupils(each.result) for each in samples):
            return
        if self._admits_several_answers(samples):
            return
        types = self._types([*own, *found.parameters])
        types.is_a_verdict = {repr(each.result) for each in samples} == {"True", "False"}
        types.synonyms = dict(zip(found.parameters, own))
        found.inputs = inputs_of(found.parameters, calls, types, is_tested)
        keys = keyboard_of(types, [key for sample in samples for key in sample.keys])
        if keys and not keys.lines.keys() & set(found.parameters):
            found.inputs = found.inputs.joined(keys)
        elif returns_a_value(function) and not holds_an_object(calls):
            found.inputs.assumptions.update(self._about_ties(calls, samples, types))

    def _count_its_own(self, function: ast.FunctionDef, usual: int) -> int:
        """Count the last parameters that no test gives, and that the statement does not name."""
        if function.args.posonlyargs:
            return 0
        every = [each.arg for each in function.args.args]
        known = set(re.findall(r"\w+", self._statement.written))
        known.update(x.arg for x in self._found.test_nodes if isinstance(x, ast.keyword))
        direct = [x.passed for x in self._run.samples.get(function.name, []) if x.is_direct]
        named = [rank + 1 for rank, name in enumerate(every) if name in known]
        return max(0, len(every) - max([usual, *direct, *named]))

    def _about_ties(
        self, calls: list[list[Any]], samples: list[Sample], types: Types
    ) -> dict[str, Standing]:
        """Return the assumptions that keep a tie from deciding a mark."""
        parameters, is_free = self._found.parameters, self._statement.frees_the_answer
        columns = dict(zip(parameters, zip(*calls)))
        tied = [
            candidate(TIES, name)
            for rank, (name, values) in enumerate(columns.items())
            if _may_tie(values, samples, types) and self._ignores_the_order(calls, rank)
        ]
        if not is_free:
            return settled(tied, types)
        lists = [name for name, values in columns.items() if isinstance(values[0], list)]
        tied += [candidate("distincts", name) for name in lists]
        return {each.assumption.key: Standing.GUARANTEED for each in tied}

    def _admits_several_answers(self, samples: list[Sample]) -> bool:
        """Tell whether its tests check a result rather than name it, so others may be right."""
        found = self._found
        statement, kinds = self._statement, {type(each.result) for each in samples}
        if found.is_unordered or kinds == {bool}:
            return False
        checked = [each for each in found.sessions if not any(map(self._names_it, each.steps))]
        share = len(checked) / max(len(found.sessions), 1)
        if float in kinds:
            return share > 0 and statement.asks_for_an_approximation
        if statement.asks_for_one_of_the_best and kinds - {int, type(None)}:
            return True
        is_a_sort = all(_is_sorted(each.result or each.arguments or ()) for each in samples)
        is_said = statement.frees_the_answer or statement.frees_the_order
        return share >= 1 / 3 if is_said else share > 2 / 3 and int not in kinds and not is_a_sort

    def _names_it(self, step: RecordedStep) -> bool:
        """Tell whether a step says what the function gives, or leaves in a variable."""
        value = step.node.value if step.is_a_test and isinstance(step.node, ast.Expr) else None
        return bool(value and (called(value) == self._found.name or name_of(value)))

    def _show_what_it_prints(self, samples: list[Sample]) -> None:
        """Add an example of what it prints, without which that would not count.

        The tests may read its output through a function of their own.
        """
        found = self._found
        fit = [x for x in samples if x.printed.strip() and x.arguments is not None]
        if not fit or any(self._names_it(step) and step.announced for step in found.steps):
            return
        sample = min(fit, key=lambda each: abs(each.printed.count("\n") - 3))
        arguments = (sample.arguments or [])[: sample.passed]
        if not holds_an_object(arguments):
            step = RecordedStep(ast.parse(call_of(found.name, arguments)).body[0], is_public=True)
            step.is_a_test, step.entered, step.keys = True, [found.name], sample.keys
            step.announced = as_announced(sample.printed)
            found.sessions.insert(0, RecordedSession([step]))

    def _is_the_pupils(self, result: Any) -> bool:
        """Tell whether a result is an object with free attributes, which cannot be compared."""
        return holds_an_object(result) and any(
            f"{name}(" in repr(result) for name in self._roles.asked
        )

    def _as_in_the_starter(self, own: list[str]) -> list[str]:
        for begun in (x for x in self._roles.starter if x.name == self._found.name):
            node = begun.piece.node
            names = parameters_of(node) if isinstance(node, ast.FunctionDef) else []
            if len(names) >= len(own):
                return names[: len(own)]
        return own

    def _arguments(self, function: ast.FunctionDef, samples: list[Sample]) -> Arguments:
        passed = {
            name_of(argument)
            for node in self._found.test_nodes
            if called(node) == function.name
            for argument in vars(node)["args"]
        }
        looks = [x for x in self._found.steps if x.is_a_test and not x.entered]
        is_looked_at = any(
            name_of(node) in passed - {""} for x in looks for node in ast.walk(x.node)
        )
        changes_them = any(each.changes_them for each in samples)
        prints = any(each.printed for each in samples)
        if not returns_a_value(function) and (changes_them or not prints) and function.args.args:
            is_a_procedure = changes_them or is_looked_at
            return Arguments.IN_PLACE if is_a_procedure else Arguments.FREE
        if is_looked_at and not holds_an_object([each.arguments for each in samples]):
            return Arguments.IN_PLACE if changes_them else Arguments.INTACT
        return Arguments.FREE

    def _is_unordered(self) -> bool:
        """Tell whether the tests never look at the order of its result."""
        name = self._found.name
        nodes = self._found.test_nodes
        results = {
            name_of(node.targets[0])
            for node in nodes
            if isinstance(node, ast.Assign) and called(node.value) == name
        }
        sorted_ones = filter(None, map(_what_it_sorts, nodes))
        is_sorted_once = any(called(x) == name or name_of(x) in results - {""} for x in sorted_ones)
        exact = [x for x in self._found.steps if called(getattr(x.node, "value", None)) == name]
        has_an_order = any("," in step.announced for step in exact)
        return self._statement.frees_the_order or (is_sorted_once and not has_an_order)

    def _ignores_the_order(self, calls: list[list[Any]], rank: int) -> bool:
        """Tell whether the order of one argument's items changes the result of no test."""
        values = [call[rank] for call in calls]
        if holds_an_object(calls) or not all(type(x) in (list, dict, str) for x in values):
            return False
        if all(len(value) < 2 for value in values):
            return False
        try:
            return all(self._is_the_same_shuffled(call, rank) for call in calls[:_MAX_SHUFFLED])
        except (Exception, *STOPS):
            return False

    def _is_the_same_shuffled(self, call: list[Any], rank: int) -> bool:
        calls = reorderings(call, rank)[:_MAX_SHUFFLED]
        first, *others = (self._run.call(self._found.name, copy.deepcopy(x)) for x in calls)
        return all(same(other, first, Tolerance(1e-9, 1e-9)) for other in others)


def _may_tie(values: Sequence[Any], samples: list[Sample], types: Types) -> bool:
    """Tell whether a solution picks a winner, other than the greatest or least of some numbers."""
    nodes = types.nodes
    ranks = any(isinstance(node, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)) for node in nodes)
    ranks |= any(called(node) in ("min", "max", "sorted", "sort") for node in nodes)
    scores = any(isinstance(x, ast.Dict) or called(x) in ("count", "abs") for x in nodes)
    are_numbers = all(isinstance(x, list) and numbers_in(x) == x for x in values)
    is_a_verdict = all(isinstance(sample.result, bool) for sample in samples)
    return ranks and (scores or not are_numbers) and not is_a_verdict


def _is_sorted(items: Any) -> bool:
    return Assumption("triee", ["items"]).holds({"items": items})


def _what_it_sorts(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.Call) and called(node) in ("sorted", "set") and node.args:
        return node.args[0]
    return getattr(vars(node)["func"], "value", None) if called(node) == "sort" else None


class _ClassCompleter(_Completer):
    """The completer of a class: the methods and attributes that count, and their inputs."""

    def complete(self, node: ast.ClassDef) -> None:
        found = self._found
        methods = {each.name: each for each in methods_of(node)}
        constructor = methods.pop("__init__", None)
        found.repr_stands_for_str = "__str__" not in methods and not self._needs_a_repr()
        parameters = self._header(constructor, found.name, skipped=1) if constructor else []
        found.parameters = [each.arg for each in parameters]
        calls = self._calls(found.name, len(found.parameters))
        if found.parameters and not calls:
            return
        found.techniques = self._techniques(can_be_run=False)
        every = [each.arg for each in ast.walk(node) if isinstance(each, ast.arg)]
        types = self._types(list(dict.fromkeys(every)))
        inputs = inputs_of(found.parameters, calls, types)
        if all(type(value) in (int, float) for call in calls for value in call):
            fields = [f"{inputs.lines[name]}.map(abs)" for name in found.parameters]
            types.objects[found.name] = f"{found.name}({', '.join(fields)})"
        headers = [self._method(x, inputs, types) for x in filter(self._is_asked, methods.values())]
        found.methods = [*filter(None, headers), *self._attributes(methods)]
        self._note_what_is_not_tried(methods)
        found.inputs = inputs if found.methods else None

    def _needs_a_repr(self) -> bool:
        """Tell whether the statement or the starter names `repr`, or a test calls it."""
        found = self._found
        starters = [x.piece.source for x in self._roles.starter if x.name == found.name]
        texts = [self._statement.written, *starters, *(each.text for each in found.sessions)]
        return any(re.search(r"(?:\b|__)repr(?:\b|__)|!r}", text) for text in texts)

    def _note_what_is_not_tried(self, methods: dict[str, ast.FunctionDef]) -> None:
        found = self._found
        for name, method in methods.items():
            is_private = name[0] == "_" and name not in SPECIAL_METHODS
            is_reached = self._run.samples.get(f"{found.name}.{name}")
            if not (is_private or is_reached or self._is_asked(method)):
                said = f"{name} n'a pas de test, et ne compte pas dans la note"
                self._roles.material.note(found.definition.path, method.lineno, said)

    def _is_asked(self, method: ast.FunctionDef) -> bool:
        name = method.name
        key = f"{self._found.name}.{name}"
        is_public = not name.startswith("_")
        is_tested = self._samples(key) and any(each.is_direct for each in self._run.samples[key])
        if is_tested and (is_public or name in SPECIAL_METHODS):
            return True
        return is_public and self._is_announced(method)

    def _is_announced(self, method: ast.FunctionDef) -> bool:
        """Tell whether the starter names a method, or failing one, the statement or a docstring."""
        begun = [each for each in self._roles.starter if each.name == self._found.name]
        if begun:
            return any(method.name in each.words for each in begun)
        is_in_the_statement = method.name in re.findall(r"\w+", self._statement.written)
        return is_in_the_statement or bool(ast.get_docstring(method))

    def _method(self, method: ast.FunctionDef, inputs: Inputs, types: Types) -> str:
        """Add a method's parameters to the inputs. Return its header, or nothing if that fails."""
        key = f"{self._found.name}.{method.name}"
        if method.name == "__repr__" and self._found.repr_stands_for_str:
            return "__str__()"
        if method.decorator_list:
            return method.name if "property" in map(name_of, method.decorator_list) else ""
        names = [each.arg for each in self._header(method, key, skipped=1)]
        calls = self._calls(key, len(names))
        try:
            if not calls and not inputs.lines.keys() >= set(names):
                raise ShapelessError
            for rank, name in enumerate(names if calls else ()):
                names[rank] = _added(inputs, name, [call[rank] for call in calls], types)
        except ShapelessError:
            said = f"{method.name} n'a pas d'entrées tirées : seuls vos tests la vérifient"
            self._roles.material.note(self._found.definition.path, method.lineno, said)
            return ""
        return f"{method.name}({', '.join(names)})"

    def _attributes(self, methods: dict[str, ast.FunctionDef]) -> list[str]:
        """Return the attributes that the tests read, which are therefore not free."""
        stored = {
            node.attr
            for node in ast.walk(self._found.definition.node)
            if isinstance(node, ast.Attribute) and name_of(node.value) == "self"
        }
        nodes = self._found.test_nodes
        read = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        return [name for name in dict.fromkeys(read) if name in stored and name not in methods]


def _added(inputs: Inputs, name: str, values: list[Any], types: Types) -> str:
    """Give a method's parameter a line, and return its name. Methods may share their numbers."""
    while True:
        own = inputs_of([name], [[value] for value in values], types)
        line = inputs.lines.setdefault(name, own.lines[name])
        if line == own.lines[name] or all(map(_draws_integers, (line, own.lines[name]))):
            inputs.assumptions.update(own.assumptions)
            return name
        name += "_"


def _draws_integers(line: str) -> bool:
    return re.sub(r"parmi|[^a-z]", "", line).startswith("entier")
