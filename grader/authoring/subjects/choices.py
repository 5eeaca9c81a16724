"""Find the answers that may be the teacher's own choice, among several that the subject allows.

Such are a message or a `None` that pupils are never told of, what a mended function gives where the
subject's crashed, and a collection, where any of several is asked for. A copy that differs only
there waits for the teacher.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from grader.authoring.subjects.bench import Bench
from grader.judge.display import identity
from grader.model.case import Case, Origin


def with_free_choices(bench: Bench, cases: list[Case], is_settled: bool) -> list[Case]:
    """Doubt those answers. Once the teacher has said that others are right, any will do."""
    crashes, untold = _where_the_subject_crashes(bench, cases), _untold_words(bench)

    def is_free(case: Case) -> bool:
        steps = [step for each in case.answers for step in getattr(each, "steps", [])]
        answer = [step for step in steps if step is not None] if steps else case.answers
        said = _words_in(repr(answer)) - _words_in(identity(case))
        if bench.allows_several and any(isinstance(x, (list, tuple, dict, str)) for x in answer):
            return True
        is_a_choice = identity(case) in crashes or not untold.isdisjoint(said)
        return is_a_choice and case.origin is not Origin.EXAMPLE and not case.must_raise

    def freed(case: Case) -> Iterator[Case]:
        if is_settled or case.origin.is_written:
            yield case._replace(answers=[])  # to crash there is wrong, whatever the teacher says
        if not is_settled:
            yield case._replace(origin=Origin.WITNESS) if case.origin.is_written else case

    return [each for case in cases for each in (freed(case) if is_free(case) else [case])]


def _where_the_subject_crashes(bench: Bench, cases: list[Case]) -> set[str]:
    """Return none if it always does: that is a fault to mend, and no gap to fill."""
    outcomes = bench.outcomes(bench.as_handed_out(), cases) if bench.is_handed_out_written else []
    crashes = {identity(case) for case, each in zip(cases, outcomes) if each.failure}
    return crashes if len(crashes) < len(cases) else set()


def _untold_words(bench: Bench) -> set[str]:
    nodes = [node for each in bench.node.body for node in ast.walk(each)]
    docstring = ast.get_docstring(bench.node, clean=False)
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    texts = [str(x) for x in values if x is None or (isinstance(x, str) and x != docstring)]
    return _words_in(" ".join(texts)) - bench.words


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text))
