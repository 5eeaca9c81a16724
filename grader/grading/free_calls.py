"""Call a pupil's function on inputs that are not its exercise's, with the same helpers."""

from __future__ import annotations

from typing import Any, Sequence

from grader.diagnosis.evidence import Evidence
from grader.diagnosis.observations import describe
from grader.execution.cost import count
from grader.execution.runs import FunctionRunner
from grader.execution.tasks import Task
from grader.marking.criteria import leaves
from grader.model.case import Case, Origin
from grader.model.outcome import Outcome
from grader.model.result import Problem


class FreeCalls:
    """A pupil's function, which can be called on any arguments."""

    def __init__(self, runner: FunctionRunner, task: Task) -> None:
        assert task.function
        self._runner = runner
        self._run = runner.run(task.function, runner.pack.exercise(task.signature.id))
        self._evidence = Evidence(runner.pack, self._run, task.spelt)

    def values(self, inputs: Sequence[Sequence[Any]]) -> list[Any] | Problem:
        """Return the value of each call, or else why one of them failed."""
        values = []
        for arguments, outcome in zip(inputs, self._run.again(inputs)):
            if outcome.failure:
                case = Case(Origin.DRAWN, list(arguments), [])
                return describe(self._evidence, self._run.quotable(case, outcome))
            values.append(self._showable(arguments, outcome))
        return values

    def steps(self, inputs: Sequence[Sequence[Any]]) -> list[int] | Problem:
        """Return the steps that each call takes, counted as a cost is."""
        values = self.values(inputs)
        if isinstance(values, Problem):
            return values
        program = self._runner.counting(self._run.linked, self._run.exercise)
        cases = [Case(Origin.DRAWN, list(arguments), []) for arguments in inputs]
        return [count(self._runner.workers, program, [case]).steps for case in cases]

    def _showable(self, arguments: Sequence[Any], outcome: Outcome) -> Any:
        """Withhold a value that may quote a reference: any but a number or a part of the input."""
        value = outcome.value
        if not self._run.is_beside_references or isinstance(value, float):
            return value
        if isinstance(value, int) and value.bit_length() < 32:
            return value
        given = set(map(repr, leaves(list(arguments))))
        return value if given.issuperset(map(repr, leaves(value))) else None
