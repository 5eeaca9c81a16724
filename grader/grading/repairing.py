"""Look for a function's repair: say what may be edited, and grade what is found."""

from __future__ import annotations

from typing import Collection

from grader.common.errors import GraderError
from grader.execution.running import FunctionRun, FunctionRunner
from grader.marking.size import size_of, useful_size
from grader.model.exercise import Exercise
from grader.model.outcome import Stop
from grader.repair.patches import PatchedCopy
from grader.repair.search import Search, SearchResult
from grader.repair.switches import only_metered
from grader.runner.protocol import Program
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.blocks import Block
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind, Piece
from grader.submission.supplied import supplied

_OWN_WORDS = 4  # that the pupil must have written, for each that a repair supplies


class FunctionToMend:
    """`replaced` are the helpers that a reference stands in for, and `handed_out` is how much of
    the function's substance came with its starter."""

    def __init__(
        self,
        runner: FunctionRunner,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        handed_out: int = 0,
    ) -> None:
        self.exercise = exercise
        self.workers = runner.workers
        self._runner = runner
        self._function = function
        self._replaced = replaced
        self._sound: list[str] = []
        self._handed_out = handed_out
        self._supplied = supplied(exercise.signature.supplied)
        self._is_slow = False  # for its cost
        self._runs_out_of_turns = False
        self.worth = 1.0  # the share of the points that the last accepted patched copy earns

    def search(self, run: FunctionRun | None) -> SearchResult:
        self._sound = list(self._runner.sound_helpers(run)) if run else []
        self._runs_out_of_turns = bool(run and run.outcomes[-1].stop is Stop.SLOW)
        if run and not run.stopped:
            growth = self._runner.growth(run.linked, self.exercise)
            self._is_slow = growth is not None and not growth.is_fast
        return Search(self).run(PatchedCopy(self._runner.submission))

    def function(self, patched: PatchedCopy) -> Function | None:
        if not patched.slips:
            return self._function
        try:
            return resolve(
                patched.submission.module(self._function.module.file), self._function.name
            )
        except GraderError:
            return None

    def _runner_of(self, patched: PatchedCopy) -> FunctionRunner:
        return self._runner.of(patched.submission)

    def linked(self, patched: PatchedCopy) -> LinkedFunction | None:
        function = self.function(patched)
        if function is None or function.piece.kind is Kind.BROKEN:
            return None
        linked = self._runner_of(patched).linked(function, self.exercise, self._replaced)
        return None if first_blank(linked.pieces) else linked

    def unreadable(self, patched: PatchedCopy) -> tuple[Block, range] | None:
        function = self.function(patched)
        if function is None:
            return None
        linked = self.linked(patched)
        for each in [function, *(linked.broken if linked else [])]:
            pieces = [each.piece, *_fallen_out_of(each)]
            if any(piece.kind is Kind.BROKEN for piece in pieces) and not is_unwritten(each.piece):
                return each.piece.block, range(each.piece.first - 1, pieces[-1].last)
        return None

    def program(self, linked: LinkedFunction) -> Program:
        return self._runner.program(linked, self.exercise, only_metered)

    def editable(self, linked: LinkedFunction) -> list[Piece]:
        helpers = [function for name, function in linked.helpers.items() if name in self._sound]
        frozen = {id(function.piece) for function in helpers}
        own = [step.piece for step in linked.steps if not step.module.given]
        own = [piece for piece in own if not self._supplied.holds(piece)]
        pieces = [each for each in own if each.kind is not Kind.IMPORT and id(each) not in frozen]
        return sorted(pieces, key=lambda piece: piece is not linked.entry.piece)

    def global_names(self, linked: LinkedFunction) -> list[str]:
        uses = self.exercise.signature.uses
        helpers = [name for name, id in self._runner.names.items() if id in uses]
        own = [name for piece in linked.pieces for name in sorted(piece.binds)]
        in_the_file = [name for each in linked.entry.module.pieces for name in sorted(each.binds)]
        return list(dict.fromkeys([*in_the_file, *own, *helpers, *self._supplied.names]))

    def run(self, patched: PatchedCopy) -> FunctionRun | None:
        linked = self.linked(patched)
        return linked and self._runner_of(patched).run(linked.entry, self.exercise, self._replaced)

    def allowance(self, patched: PatchedCopy) -> int:
        linked = self.linked(patched)
        written = size_of(self.editable(linked)) - self._handed_out if linked else 0
        return max(0, written // _OWN_WORDS - patched.weight)

    def breaks_a_ban(self, patched: PatchedCopy) -> bool:
        linked = self.linked(patched)
        return bool(linked and self._runner_of(patched).breach(linked.entry, self.exercise))

    def is_the_pupils(self, patched: PatchedCopy) -> bool:
        linked = self.linked(patched)
        own = self._substance(linked) - self._handed_out if linked else 0
        return max(own, 0) >= _OWN_WORDS * patched.weight

    def _substance(self, linked: LinkedFunction) -> int:
        """A session looks at more than what is returned."""
        if all(case.script for case in self.exercise.cases):
            return size_of(self.editable(linked))
        return useful_size(self.editable(linked), linked.entry.name)

    def accepts(self, patched: PatchedCopy) -> bool:
        """A slow function may stay so. No other is mended by being made slow."""
        if self.breaks_a_ban(patched) or not self.is_the_pupils(patched):
            return False
        run = self.run(patched)
        if run and run.is_only_slow and self._runs_out_of_turns and not self.exercise.cost:
            return True
        if run is None or not (run.passed or (self._is_slow and run.checklist.is_flawless)):
            return False
        self.worth = run.checklist.share
        return True


def _fallen_out_of(function: Function) -> list[Piece]:
    """What follows it, up to the last line that does not parse and looks like one of its own."""
    following: list[Piece] = []
    piece = function.module.after(function.piece)
    while piece and piece.kind in (Kind.STATEMENT, Kind.BROKEN) and len(following) < 20:
        if piece.block.may_hold_prose or (piece.kind is Kind.BROKEN and piece.binds):
            break
        following.append(piece)
        piece = function.module.after(piece)
    while following and not _is_a_stray_line(following[-1]):
        following.pop()
    return following


def _is_a_stray_line(piece: Piece) -> bool:
    return piece.kind is Kind.BROKEN and (piece.source[:1].isspace() or "return" in piece.source)
