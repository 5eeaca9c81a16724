"""The one door to grading: files and a request go in, a result comes out.

>>> grader = Grader(pack, backend)
>>> grader.grade({"ex5.py": b"def vote(classes): ..."}, Request(["ex5.py"])).mark
0.0
"""

from __future__ import annotations

import contextlib
from typing import Any, Iterator, Mapping, Protocol, Sequence

from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRunner
from grader.grading import engine, selection, subjects
from grader.model.result import FileUse, Problem, Result
from grader.pack.compiled import Pack
from grader.runner.interface import Backend, Policy
from grader.runner.workers import Workers
from grader.submission.folder import Submission


class Calls(Protocol):
    """A pupil's function, to call on lists of arguments. A problem says why a call failed."""

    def values(self, inputs: Sequence[Sequence[Any]]) -> list[Any] | Problem: ...

    def steps(self, inputs: Sequence[Sequence[Any]]) -> list[int] | Problem: ...


class Request(NamedTuple):
    """What to mark. With no assignment there is one file; with no exercises, that file decides."""

    files: Sequence[str]  # those to mark: the copy's other files may be imported
    assignment: str | None = None
    exercises: Sequence[str] = ()
    given: Sequence[str] = ()  # the teacher's files, which are never marked
    traces: bool = False  # whether to follow each failing call, step by step
    hints: bool = False  # whether to prepare the hints that a pupil may ask for


class Grader(NamedTuple):
    """What all the copies of one command share. Several threads may use it."""

    pack: Pack
    backend: Backend
    hidden: Sequence[object] = ()  # folders that pupils' code must not read, beside the pack's

    @property
    def policy(self) -> Policy:
        folders = [*self.pack.secrets, *self.hidden]
        return Policy(self.pack.index.limits, tuple(map(str, folders)))

    def grade(self, files: Mapping[str, bytes], request: Request) -> Result:
        """Grade a copy. On an assignment, a file that cannot be read is left out, and named."""
        submission, selected, unread = self._read(files, request)
        names = selection.function_names(self.pack, selected)
        with Workers(self.backend, self.policy) as workers:
            runner = FunctionRunner(self.pack, workers, submission, names)
            result = engine.grade(runner, selected, request.traces, request.hints)
        return result._replace(files=[*result.files, *unread], was_cut_short=workers.were_cut_short)

    @contextlib.contextmanager
    def calling(
        self, files: Mapping[str, bytes], request: Request, patience: float
    ) -> Iterator[Calls]:
        """Lend the request's first function, to call on other inputs with `patience` times more."""
        from grader.grading.free_calls import FreeCalls  # only the explorer pays for it

        submission, selected, _ = self._read(files, request)
        names = selection.function_names(self.pack, selected)
        limits = self.policy.limits
        longer = limits._replace(call=limits.call * patience, batch=limits.batch * patience)
        with Workers(self.backend, self.policy._replace(limits=longer)) as workers:
            yield FreeCalls(
                FunctionRunner(self.pack, workers, submission, names), selected.tasks[0]
            )

    def _read(
        self, files: Mapping[str, bytes], request: Request
    ) -> tuple[Submission, selection.Selection, list[FileUse]]:
        """Return the copy, what it is marked on, and what is known of the files that are not."""
        if request.assignment is None:
            assignment = subjects.subject_meant(self.pack, request.files[0], request.exercises)
        else:
            assignment = self.pack.assignment_named(request.assignment)
        if assignment and assignment.subject:
            return subjects.select(self.pack, assignment, files, request.files, request.exercises)
        submission = Submission(files, request.given)
        selected, unread = self._select(submission, request)
        return submission, selected, unread

    def _select(
        self, submission: Submission, request: Request
    ) -> tuple[selection.Selection, list[FileUse]]:
        if request.assignment is None:
            [file] = request.files
            module = submission.module(file)
            if request.exercises:
                return selection.for_exercises(self.pack, module, request.exercises), []
            return selection.by_its_contents(self.pack, module), []
        assignment = self.pack.assignment_named(request.assignment)
        modules, unread = selection.read_modules(submission, request.files)
        return selection.for_assignment(self.pack, modules, assignment), unread
