"""Say what may be edited in a wrong function, and whether a patched copy repairs it."""

from __future__ import annotations

import copy
from typing import Collection

from grader.common.errors import GraderError
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.execution.techniques import missed_technique
from grader.instrument.turns import only_metered
from grader.marking.credit import Repair
from grader.marking.guesses import is_a_table
from grader.marking.size import size_of, useful_size, weight_allowed_by
from grader.model.exercise import Exercise
from grader.model.outcome import Stop
from grader.repair.patches import PatchedCopy
from grader.runner.protocol import Program
from grader.runner.workers import Workers
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.blocks import Block
from grader.submission.linking import LinkedFunction, LoadingStep
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind, Piece
from grader.submission.supplied import supplied

_MAX_STRAY_PIECES = 20


class FunctionToMend:
    """A wrong function, as the search for its repair sees it.

    References stand in for the `replaced` helpers. There is no `run` if the function does not
    parse. `handed_out` is the size of the code that came with its starter.
    """

    def __init__(
        self,
        runner: FunctionRunner,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str],
        run: FunctionRun | None = None,
        handed_out: int = 0,
    ) -> None:
        self.exercise = exercise
        self.workers = runner.workers
        self.unchanged = PatchedCopy(runner.submission)
        self._runner = runner
        self._function = function
        self._replaced = replaced
        self._handed_out = handed_out
        self.is_learnt = bool(run and is_a_table(exercise, run.linked, run.checklist.right))
        self._misses_a_technique = bool(run and missed_technique(runner, run))
        self._supplied = supplied(exercise.signature.supplied)
        self._right_helpers = list(runner.sound_helpers(run)) if run else []
        self._runs_out_of_turns = run is not None and run.stop is Stop.SLOW
        growth = runner.growth(run.linked, exercise) if run and not run.stopped else None
        self._is_costly = growth is not None and not growth.is_fast

    def on(self, workers: Workers) -> FunctionToMend:
        """Return the same function, to be tried in other workers."""
        other = copy.copy(self)
        other.workers, other._runner = workers, self._runner.on(workers)
        return other

    @property
    def solution(self) -> list[Piece]:
        """Return the definitions of the teacher's own solution. A kit has none."""
        reference = self._runner.linked_reference(self.exercise)
        return self._runner.work_in(reference, self.exercise) if reference else []

    def as_a_repair(self, patched: PatchedCopy) -> Repair | None:
        """Grade a patched copy as any copy is. It is a repair if it is right and still the pupil's.

        A slow function may stay slow, but no other is mended by being made slow, or by several
        edits that make it leave the statement's technique.
        """
        if self.breaks_a_ban(patched) or not self.is_the_pupils(patched):
            return None
        run = self.run(patched)
        if run is None:
            return None
        repair = Repair(patched.slips_in_order, 1, patched.diff, patched.borrowed)
        repair = repair._replace(mended=patched.submission)
        if run.is_only_slow and self._runs_out_of_turns and not self.exercise.cost:
            return repair
        if run.passed or (self._is_costly and run.checklist.is_flawless):
            missed = missed_technique(self._runner_of(patched), run)
            if missed and len(repair.slips) > 1 and not self._misses_a_technique:
                return None
            return repair._replace(worth=run.checklist.share, missed=missed)
        return None

    def run(self, patched: PatchedCopy) -> FunctionRun | None:
        linked = self.linked(patched)
        return linked and self._runner_of(patched).run(linked.entry, self.exercise, self._replaced)

    def breaks_a_ban(self, patched: PatchedCopy) -> bool:
        linked = self.linked(patched)
        return bool(linked and self._runner_of(patched).breach(linked.entry, self.exercise))

    def is_the_pupils(self, patched: PatchedCopy) -> bool:
        """Tell whether the pupil has written enough useful code, for what the edits supply."""
        linked = self.linked(patched)
        own_size = self._useful_size(linked) - self._handed_out if linked else 0
        return patched.weight <= weight_allowed_by(own_size)

    def allowance(self, patched: PatchedCopy) -> int:
        """Return the most that further edits could weigh, and still be accepted."""
        linked = self.linked(patched)
        own_size = size_of(self.editable(linked)) - self._handed_out if linked else 0
        return max(0, weight_allowed_by(own_size) - patched.weight)

    def _useful_size(self, linked: LinkedFunction) -> int:
        if all(case.script for case in self.exercise.cases):  # a session sees more than a result
            return size_of(self.editable(linked))
        return useful_size(self.editable(linked), linked.entry.name)

    def linked(self, patched: PatchedCopy) -> LinkedFunction | None:
        """Link the function of a patched copy, unless it has a blank or does not parse."""
        function = self._function_in(patched)
        if function is None or function.piece.kind is Kind.BROKEN:
            return None
        linked = self._runner_of(patched).link(function, self.exercise, self._replaced)
        return None if first_blank(linked.pieces) else linked

    def unreadable(self, patched: PatchedCopy) -> tuple[Block, range] | None:
        """Find the first lines that the function needs and that do not parse, by their ranks."""
        function = self._function_in(patched)
        if function is None:
            return None
        linked = self.linked(patched)
        for each in [function, *(linked.broken if linked else [])]:
            pieces = [each.piece, *_fallen_out_of(each)]
            if any(piece.kind is Kind.BROKEN for piece in pieces) and not is_unwritten(each.piece):
                return each.piece.block, range(each.piece.first - 1, pieces[-1].last)
        return None

    def program(self, linked: LinkedFunction) -> Program:
        """Return what a worker loads. The references that it holds count their turns."""
        return self._runner.program(linked, self.exercise, only_metered)

    def editable(self, linked: LinkedFunction) -> list[Piece]:
        """Return the pupil's own code, the function first, without the helpers that are right."""
        right = [helper for name, helper in linked.helpers.items() if name in self._right_helpers]
        frozen = {id(helper.piece) for helper in right}
        own = [step.piece for step in linked.steps if not _is_handed_out(step, linked.entry)]
        own = [piece for piece in own if not self._supplied.holds(piece)]
        pieces = [each for each in own if each.kind is not Kind.IMPORT and id(each) not in frozen]
        return sorted(pieces, key=lambda piece: piece is not linked.entry.piece)

    def global_names(self, linked: LinkedFunction) -> list[str]:
        """Return the global names that have a meaning, or that would have one if they were used."""
        uses = self.exercise.signature.uses
        helpers = [name for name, id in self._runner.names.items() if id in uses]
        own = [name for piece in linked.pieces for name in sorted(piece.binds)]
        in_the_file = [name for each in linked.entry.module.pieces for name in sorted(each.binds)]
        return list(dict.fromkeys([*in_the_file, *own, *helpers, *self._supplied.names]))

    def _function_in(self, patched: PatchedCopy) -> Function | None:
        if not patched.slips:
            return self._function
        try:
            module = patched.submission.module(self._function.module.file)
            return resolve(module, self._function.name)
        except GraderError:
            return None

    def _runner_of(self, patched: PatchedCopy) -> FunctionRunner:
        return self._runner.of(patched.submission)


def _is_handed_out(step: LoadingStep, entry: Function) -> bool:
    return step.module.given or (step.is_the_subjects and step.piece is not entry.piece)


def _fallen_out_of(function: Function) -> list[Piece]:
    """Return what follows a function, up to the last broken line that looks like one of its own."""
    following: list[Piece] = []
    piece = function.module.after(function.piece)
    while piece and piece.kind in (Kind.STATEMENT, Kind.BROKEN):
        is_another_definition = piece.kind is Kind.BROKEN and piece.binds
        if piece.block.may_hold_prose or is_another_definition:
            break
        if len(following) == _MAX_STRAY_PIECES:
            break
        following.append(piece)
        piece = function.module.after(piece)
    while following and not following[-1].is_a_stray_line:
        following.pop()
    return following
