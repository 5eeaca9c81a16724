"""Work out a function's YAML: its arguments, its comparison, and its guessed inputs."""

from __future__ import annotations

import ast
import copy
from typing import Any

from grader.authoring.loading import STOPS
from grader.authoring.objects import call_of, holds_an_object
from grader.authoring.reference import returns_a_value
from grader.importing import guessing
from grader.importing.exercises import Completer
from grader.importing.recording import as_announced
from grader.importing.running import TRIED
from grader.importing.samples import is_sorted
from grader.importing.shapes import Shaper
from grader.importing.threads import Step
from grader.importing.transcribing import Session
from grader.importing.untested import plausible_calls
from grader.importing.watching import UNFIT, Sample
from grader.judge.comparison import same
from grader.model.exercise import Arguments, Tolerance
from grader.model.trees import called, name_of

_MAX_SHUFFLED = 20


class FunctionCompleter(Completer):
    def complete(self, function: ast.FunctionDef) -> None:
        found, samples = self._found, self._samples(function.name)
        header = self._header(function, found.name)
        own = [each.arg for each in header]
        found.parameters = self._as_in_the_starter(own)
        found.arguments = self._arguments(function, samples)
        found.is_unordered = found.arguments is not Arguments.IN_PLACE and self._is_unordered()
        calls = self._calls(found.name, len(header))
        if not returns_a_value(function) and found.arguments is Arguments.FREE:
            self._show_what_it_prints(samples)
        if not self._run.samples.get(found.name):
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
        if self._hints.has_an_unread_promise or self._admits_several_answers(samples):
            return
        indifferent = [rank for rank in range(len(own)) if self._ignores_the_order(calls, rank)]
        has_positions = any(type(x.result) in (int, tuple) or x.result is None for x in samples)
        is_safe = indifferent or not (has_positions and returns_a_value(function))
        shaper = Shaper(
            self._hints,
            allows_duplicates=bool(is_safe) or self._hints.settles_ties,
            may_need_order=not indifferent,
            is_alone=len(own) == 1,
            is_a_verdict={repr(each.result) for each in samples} == {"True", "False"},
            avoids_duplicates=self._hints.frees_the_answer and has_positions,
        )
        self._hints.synonyms = dict(zip(found.parameters, own))
        found.guess = guessing.guess(found.parameters, calls, shaper)
        if any(sample.keys for sample in samples):
            keys = guessing.keyboard([sample.keys for sample in samples], shaper)
            found.guess = found.guess._replace(
                lines=found.guess.lines | keys.lines, keyboard=keys.keyboard
            )
        elif found.arguments is not Arguments.IN_PLACE and not self._hints.settles_ties:
            is_plain = returns_a_value(function) and not holds_an_object(calls)
            tied = [
                rank for rank in indifferent if self._may_tie([x[rank] for x in calls], samples)
            ]
            found.tied = [found.parameters[rank] for rank in tied if is_plain]

    def _admits_several_answers(self, samples: list[Sample]) -> bool:
        """Its tests check a result rather than name it, so the solution's may be one of many."""
        found = self._found
        hints, kinds = self._hints, {type(each.result) for each in samples}
        if found.is_unordered or kinds == {bool}:
            return False
        checked = [each for each in found.sessions if not any(map(self._names_it, each.steps))]
        share = len(checked) / max(len(found.sessions), 1)
        if float in kinds:
            return share > 0 and hints.asks_for_an_approximation
        if hints.asks_for_one_of_the_best and kinds - {int, type(None)}:
            return True
        is_a_sort = all(is_sorted(each.result or each.arguments or ()) for each in samples)
        is_said = hints.frees_the_answer or hints.frees_the_order
        return share >= 1 / 3 if is_said else share > 2 / 3 and int not in kinds and not is_a_sort

    def _names_it(self, step: Step) -> bool:
        """Whether it says what the function gives, or leaves in a variable."""
        value = step.node.value if step.is_a_test and isinstance(step.node, ast.Expr) else None
        return bool(value and (called(value) == self._found.name or name_of(value)))

    def _show_what_it_prints(self, samples: list[Sample]) -> None:
        """Tests may read it through a function of their own. Only an example makes it count."""
        found = self._found
        fit = [x for x in samples if x.printed.strip() and x.arguments is not None]
        if not fit or any(self._names_it(step) and step.announced for step in found.steps):
            return
        sample = min(fit, key=lambda each: abs(each.printed.count("\n") - 3))
        arguments = (sample.arguments or [])[: sample.passed]
        if not holds_an_object(arguments):
            step = Step(ast.parse(call_of(found.name, arguments)).body[0], is_public=True)
            step.is_a_test, step.entered, step.keys = True, [found.name], sample.keys
            step.announced = as_announced(sample.printed)
            found.sessions.insert(0, Session([step]))

    def _is_the_pupils(self, result: Any) -> bool:
        """An object whose attributes are free, and that cannot be compared."""
        return holds_an_object(result) and any(
            f"{name}(" in repr(result) for name in self._roles.asked
        )

    def _as_in_the_starter(self, own: list[str]) -> list[str]:
        for handout in (x for x in self._roles.handouts if x.name == self._found.name):
            node = handout.piece.node
            parameters = node.args.args if isinstance(node, ast.FunctionDef) else []
            names = [each.arg for each in parameters]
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
        """Whether the tests never look at the order of its result."""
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
        return self._hints.frees_the_order or (is_sorted_once and not has_an_order)

    def _may_tie(self, values: list[Any], samples: list[Sample]) -> bool:
        """Whether it picks a winner, other than the greatest or the least of some numbers."""
        nodes = self._hints.nodes
        ranks = any(isinstance(node, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)) for node in nodes)
        ranks |= any(called(node) in ("min", "max", "sorted", "sort") for node in nodes)
        scores = any(isinstance(x, ast.Dict) or called(x) in ("count", "abs") for x in nodes)
        are_numbers = all(type(x) in (int, float) for each in values for x in each)
        are_numbers &= isinstance(values[0], list)
        is_a_verdict = all(isinstance(sample.result, bool) for sample in samples)
        is_ordered = self._hints.speaks_of_order and all(map(is_sorted, values))
        return ranks and (scores or not are_numbers) and not (is_a_verdict or is_ordered)

    def _ignores_the_order(self, calls: list[list[Any]], rank: int) -> bool:
        """Of one argument, in every test."""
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
        kind = type(call[rank])
        items = list(call[rank].items()) if kind is dict else call[rank]
        orders = [items, items[::-1], items[1::2] + items[::2], items[::-2] + items[-2::-2]]
        calls = [[*call[:rank], kind(order), *call[rank + 1 :]] for order in orders]
        first, *others = (self._run.call(self._found.name, copy.deepcopy(x)) for x in calls)
        return all(same(other, first, Tolerance(1e-9, 1e-9)) for other in others)


def _what_it_sorts(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.Call) and called(node) in ("sorted", "set") and node.args:
        return node.args[0]
    return getattr(vars(node)["func"], "value", None) if called(node) == "sort" else None
