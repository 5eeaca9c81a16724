"""Tell whether a function works in the way that its statement names."""

from __future__ import annotations

from grader.execution.cost import growth_of
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.judge.techniques import BY_BEHAVIOUR, SORTS, Sorting, is_written_with, watched_sort
from grader.model.exercise import Technique
from grader.runner.protocol import MALFORMED


def missed_technique(runner: FunctionRunner, run: FunctionRun) -> Technique | None:
    """Return the first technique that it does not follow. A wrong one can only be read."""
    for technique in run.exercise.techniques:
        if technique.word not in BY_BEHAVIOUR:
            if not is_written_with(runner.own_code(run.linked.entry, run.exercise), technique.word):
                return technique
        elif _is_mostly_right(run) and _behaves_otherwise(runner, run, technique):
            return technique
    return None


def _is_mostly_right(run: FunctionRun) -> bool:
    """Tell whether it does the job well enough for its way of doing it to be seen."""
    return not run.stopped and 4 * sum(run.checklist.right) >= 3 * len(run.exercise.cases)


def _behaves_otherwise(runner: FunctionRunner, run: FunctionRun, technique: Technique) -> bool:
    """Tell whether it is seen to. What cannot be watched gets the benefit of the doubt."""
    exercise = run.exercise
    if technique.cost:
        counting = runner.counting(run.linked, exercise)
        growth = growth_of(runner.workers, counting, exercise, technique.cost)
        return not (growth.is_fast or growth.timed_out)
    [outcome] = run.again([watched_sort(exercise.signature.name)])
    try:
        sorting = Sorting.of(outcome.value.steps[-1])
    except MALFORMED:
        return False
    return not (outcome.failure or SORTS[technique.word](sorting))
