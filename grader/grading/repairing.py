"""Look for a function's repair: say what may be edited, and grade the drafts that are found."""

from __future__ import annotations

from typing import Collection

from grader.common.errors import GraderError
from grader.execution.running import Attempt, Tester
from grader.marking.size import substance, words_in
from grader.model.exercise import Exercise
from grader.model.outcome import Stop
from grader.repair.patches import Draft
from grader.repair.search import Search, SearchResult
from grader.repair.switches import only_metered
from grader.runner.protocol import Program
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.blocks import Block
from grader.submission.linking import Plan
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind, Piece
from grader.submission.supplied import supplied

_OWN_WORDS = 4  # that the pupil must have written, for each that a repair supplies


class FunctionToMend:
    """`replaced` are the helpers that a reference stands in for, and `handed_out` is how much of
    the function's substance came with its starter."""

    def __init__(
        self,
        tester: Tester,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        handed_out: int = 0,
    ) -> None:
        self.exercise = exercise
        self.runner = tester.runner
        self._tester = tester
        self._function = function
        self._replaced = replaced
        self._sound: list[str] = []
        self._handed_out = handed_out
        self._supplied = supplied(exercise.signature.supplied)
        self._is_slow = False  # for its cost
        self._runs_out_of_turns = False
        self.worth = 1.0  # the share of the points that the last accepted draft earns

    def search(self, attempt: Attempt | None) -> SearchResult:
        self._sound = list(self._tester.sound_helpers(attempt)) if attempt else []
        self._runs_out_of_turns = bool(attempt and attempt.outcomes[-1].stop is Stop.SLOW)
        if attempt and not attempt.stopped:
            growth = self._tester.growth(attempt.plan, self.exercise)
            self._is_slow = growth is not None and not growth.is_fast
        return Search(self).run(Draft(self._tester.submission))

    def function(self, draft: Draft) -> Function | None:
        if not draft.slips:
            return self._function
        try:
            return resolve(draft.submission.module(self._function.module.file), self._function.name)
        except GraderError:
            return None

    def _tester_of(self, draft: Draft) -> Tester:
        return self._tester.of(draft.submission)

    def plan(self, draft: Draft) -> Plan | None:
        function = self.function(draft)
        if function is None or function.piece.kind is Kind.BROKEN:
            return None
        plan = self._tester_of(draft).plan(function, self.exercise, self._replaced)
        return None if first_blank(plan.pieces) else plan

    def unreadable(self, draft: Draft) -> tuple[Block, range] | None:
        function = self.function(draft)
        if function is None:
            return None
        plan = self.plan(draft)
        for each in [function, *(plan.broken if plan else [])]:
            pieces = [each.piece, *_fallen_out_of(each)]
            if any(piece.kind is Kind.BROKEN for piece in pieces) and not is_unwritten(each.piece):
                return each.piece.block, range(each.piece.first - 1, pieces[-1].last)
        return None

    def program(self, plan: Plan) -> Program:
        return self._tester.program(plan, self.exercise, only_metered)

    def editable(self, plan: Plan) -> list[Piece]:
        helpers = [function for name, function in plan.helpers.items() if name in self._sound]
        frozen = {id(function.piece) for function in helpers}
        own = [step.piece for step in plan.steps if not step.module.given]
        own = [piece for piece in own if not self._supplied.holds(piece)]
        pieces = [each for each in own if each.kind is not Kind.IMPORT and id(each) not in frozen]
        return sorted(pieces, key=lambda piece: piece is not plan.entry.piece)

    def global_names(self, plan: Plan) -> list[str]:
        uses = self.exercise.signature.uses
        helpers = [name for name, id in self._tester.names.items() if id in uses]
        own = [name for piece in plan.pieces for name in sorted(piece.binds)]
        in_the_file = [name for each in plan.entry.module.pieces for name in sorted(each.binds)]
        return list(dict.fromkeys([*in_the_file, *own, *helpers, *self._supplied.names]))

    def attempt(self, draft: Draft) -> Attempt | None:
        plan = self.plan(draft)
        return plan and self._tester_of(draft).attempt(plan.entry, self.exercise, self._replaced)

    def allowance(self, draft: Draft) -> int:
        plan = self.plan(draft)
        written = words_in(self.editable(plan)) - self._handed_out if plan else 0
        return max(0, written // _OWN_WORDS - draft.weight)

    def breaks_a_ban(self, draft: Draft) -> bool:
        plan = self.plan(draft)
        return bool(plan and self._tester_of(draft).breach(plan.entry, self.exercise))

    def is_the_pupils(self, draft: Draft) -> bool:
        plan = self.plan(draft)
        own = self._substance(plan) - self._handed_out if plan else 0
        return max(own, 0) >= _OWN_WORDS * draft.weight

    def _substance(self, plan: Plan) -> int:
        """A session looks at more than what is returned."""
        if all(case.script for case in self.exercise.cases):
            return words_in(self.editable(plan))
        return substance(self.editable(plan), plan.entry.name)

    def accepts(self, draft: Draft) -> bool:
        """A slow function may stay so. No other is mended by being made slow."""
        if self.breaks_a_ban(draft) or not self.is_the_pupils(draft):
            return False
        attempt = self.attempt(draft)
        if attempt and attempt.is_only_slow and self._runs_out_of_turns and not self.exercise.cost:
            return True
        if attempt is None or not (
            attempt.passed or (self._is_slow and attempt.checklist.is_flawless)
        ):
            return False
        self.worth = attempt.checklist.share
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
