"""Look for a smaller failing case. The mark is given, so a pack's fault changes nothing."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from grader.authoring import inside
from grader.authoring.boundary import Boundary, StoppedError, sources_of
from grader.common.errors import GraderError
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise, Form
from grader.pack import banks
from grader.pack.compiled import Fails

if TYPE_CHECKING:
    from grader.authoring.solutions import Solutions

_MAX_COMMANDS = 60


def shrink(root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
    """Offer `fails` smaller and smaller cases than the one that a copy has failed."""
    boundary = Boundary(sources_of(root))
    with contextlib.closing(boundary), contextlib.suppress(StoppedError):
        work = (root.absolute(), exercise, failed)
        boundary.run(_search, *work, answer=lambda row: fails(banks.load_case(row)))


def _search(root: Path, exercise: Exercise, failed: Case) -> None:
    from grader.authoring.drawing import DrawError, InputDrawer, search  # they are slow to load
    from grader.authoring.solutions import Solutions

    def fails(case: Case) -> bool | None:
        answer: bool | None = inside.ask(banks.dump_case(case))
        return answer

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
