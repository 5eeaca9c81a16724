"""Look for a smaller failing case. The mark is given, so a pack's fault changes nothing."""

from __future__ import annotations

import contextlib
from pathlib import Path

from grader.authoring.drawing import DrawError, InputDrawer, search
from grader.authoring.solutions import Solutions
from grader.common.errors import GraderError
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise, Form
from grader.pack.compiled import Fails

_MAX_COMMANDS = 60


def shrink(root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
    """Offer `fails` smaller and smaller cases than the one that a copy has failed."""
    with contextlib.suppress(GraderError, DrawError):
        solutions = Solutions(root, exercise)
        is_free_form = failed.origin.is_written and not failed.is_a_call
        if is_free_form or exercise.signature.form is Form.CLASS:
            _drop_commands(solutions, failed, fails)
        else:
            search(InputDrawer(root, solutions), fails, tries=100, budget=120)


def _drop_commands(solutions: Solutions, failed: Case, fails: Fails) -> None:
    """Drop commands one at a time, then two, as a push and its pop go together. The last stays."""
    for width in (1, 2, 1):
        for rank in reversed(range(min(len(failed.script) - width, _MAX_COMMANDS))):
            if rank + width >= len(failed.script):
                continue
            fewer = [*failed.script[:rank], *failed.script[rank + width :]]
            case = solutions.session(Origin.WITNESS, fewer, may_fail=True)
            if case is None or not _is_the_same_test(case, failed):
                continue
            shown = fails(case)
            if shown is None:
                return
            failed = case if shown else failed


def _is_the_same_test(case: Case, failed: Case) -> bool:
    """Tell whether a case still fits the teacher's message, which is about what they expected."""
    is_unchanged = bool(case.answers[0].steps[-1] == failed.answers[0].steps[-1])
    return is_unchanged or not failed.script[-1].message
