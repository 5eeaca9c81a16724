"""Check an exercise as a careful colleague would, and say in French what to mend."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from pydantic import TypeAdapter

from grader.api import Grader, Request
from grader.authoring import soundness
from grader.authoring.bank import fresh_cases
from grader.authoring.boundary import Boundary, StoppedError, each, sources_of
from grader.authoring.drawing import DrawError, Inputs
from grader.authoring.inside import BorrowedBackend
from grader.authoring.mutation import Mutant, mutants
from grader.authoring.solutions import Solutions
from grader.errors import GraderError
from grader.files import FolderFiles
from grader.judge.display import size
from grader.model.case import Case
from grader.model.exercise import Form
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import CORRECTIONS, EXERCISES
from grader.report.feedback import evidence
from grader.runner.interface import Backend
from grader.submission.linking import link

_NAMELESS = "_.py"  # it mentions no assignment, so none renames its function
_PAID_STARTER = (
    "Le code de départ rapporte des points dès qu'on y ajoute une ligne qui ne fait rien. "
    "Mettez des pointillés (...) là où l'élève doit écrire."
)


@dataclass
class Review:
    id: str
    cases: int = 0
    mistakes: int = 0
    mutants: int = 0
    equivalent: int = 0  # mutants that no case, stored or fresh, tells from the reference
    unseen: int = 0  # mutants that pass every written case
    caught: int = 0  # those of them that a drawn case shows to be wrong
    faults: list[str] = field(default_factory=list)


def verify(pack: FullPack, ids: list[str], seeks_holes: bool = True) -> Iterator[Review]:
    pack.load(ids)
    compiled = Compiled(pack.folder.absolute(), pack.index, pack.unfinished)

    def reviewed(boundary: Boundary, id: str) -> Review:
        try:
            fields = boundary.run(_review, pack.root.absolute(), compiled, seeks_holes, id)
        except StoppedError as error:
            return Review(id, faults=[f"{CORRECTIONS}/{id}.py : {error}."])
        return TypeAdapter(Review).validate_python(fields)

    policy = Grader(pack, BorrowedBackend()).policy
    return each(reviewed, ids, partial(Boundary, [*sources_of(pack.root), pack.folder], policy))


def _review(root: Path, compiled: Compiled, seeks_holes: bool, id: str) -> Review:
    pack = FullPack(root, compiled, NoTools())
    review = Review(id, len(pack.exercise(id).cases))
    try:
        _Reviewer(pack, BorrowedBackend(), review).check(seeks_holes)
    except GraderError as error:
        review.faults.append(str(error))
    except DrawError as error:
        review.faults.append(f"{EXERCISES}/{id}.yml, clé « {error.keys[-1]} » : {error.cause}")
    return review


class _Reviewer:
    def __init__(self, pack: FullPack, backend: Backend, review: Review) -> None:
        self.pack = pack
        self.grader = Grader(pack, backend)
        self.review = review
        self.exercise = pack.exercise(review.id)
        self.solutions = Solutions(pack.root, self.exercise)
        self.inputs = Inputs(pack.root, self.solutions)

    def check(self, seeks_holes: bool) -> None:
        known = self.solutions.mistakes()
        self.review.mistakes = len(known)
        faults = list(self.exercise.flaws) or [*self._reference(), *self._starters()]
        compiled = self.pack.mistakes(self.review.id)
        for mistake in known:
            faults += soundness.faults_of_a_mistake(
                self.solutions, self.exercise, compiled, mistake
            )
        for mutant in mutants(self.solutions):
            self.review.mutants += 1
            if not self._loses_points(mutant) and seeks_holes and not self.exercise.flaws:
                faults += self._hole(mutant)
        self.review.faults += dict.fromkeys(faults)

    def _reference(self) -> Iterator[str]:
        """Graded like any pupil's file: contained, timed, and held to the exercise's bans."""
        corrections, real = FolderFiles(self.pack.root / CORRECTIONS), self.solutions.path.name
        files = {**corrections, _NAMELESS: corrections[real]}
        if self.exercise.signature.form is Form.PROGRAM:
            files[_NAMELESS] = self._as_a_program().encode()
        request = Request([_NAMELESS], exercises=[self.review.id])
        [verdict] = self.grader.grade(files, request).verdicts
        if verdict.problem:
            told = " ".join([*evidence(verdict.problem), verdict.problem.explanation])
            told = told.replace(f"{_NAMELESS},", f"{real},")
            yield (
                "La correction, notée comme une copie, n'a pas tous les points. "
                f"L'élève lirait : {told}"
            )

    def _as_a_program(self) -> str:
        """What its function needs, each on its own lines, then a call to it."""
        reference = self.pack.reference(self.review.id)
        steps = [step for step in link(reference).steps if step.module is reference.module]
        lines = [""] * len(reference.piece.block.lines)
        for piece in (step.piece for step in steps):
            lines[piece.first - 1 : piece.last] = piece.source.split("\n")
        return "\n".join([*lines, f"{reference.name}()\n"])

    def _starters(self) -> Iterator[str]:
        id = self.review.id
        starters = {_NAMELESS: self.exercise.signature.starter}
        for name, assignment in self.pack.assignments.items():
            for item in assignment.items:
                if item.exercise == id:
                    starters[f"{name}.py"] = item.starter
        for file, code in starters.items():
            if code:
                yield from self._starter(file, code)

    def _starter(self, file: str, code: str) -> Iterator[str]:
        """With a line more that does nothing, it no longer passes for untouched."""
        request = Request([file], exercises=[self.review.id])
        result = self.grader.grade({file: _idly_changed(code).encode()}, request)
        if result.passed:
            yield soundness.SOLVED_STARTER
        elif any(verdict.points for verdict in result.verdicts):
            yield _PAID_STARTER

    @cached_property
    def _fresh_cases(self) -> list[Case]:
        if not self.exercise.is_drawn:
            return []
        return fresh_cases(self.inputs, self.solutions, self.pack.index.seed)

    def _hole(self, mutant: Mutant) -> list[str]:
        is_wrong = partial(self.solutions.is_wrong, mutant.function)
        proof = min(filter(is_wrong, self._fresh_cases), key=size, default=None)
        if proof is None:
            self.review.equivalent += 1
            return []
        return [soundness.hole(self.solutions, mutant, proof)]

    def _loses_points(self, mutant: Mutant) -> bool:
        cases = self.exercise.cases
        is_wrong = partial(self.solutions.is_wrong, mutant.function)
        is_seen = any(is_wrong(case) for case in cases if case.origin.is_written)
        is_caught = not is_seen and any(is_wrong(x) for x in cases if not x.origin.is_written)
        self.review.unseen += not is_seen
        self.review.caught += is_caught
        if self.exercise.points.all_cases:  # then one wrong case is enough
            return is_seen or is_caught
        return not soundness.keeps_every_point(self.solutions, self.exercise, mutant)


def _idly_changed(code: str) -> str:
    """With a `pass` before each `return` that opens its line."""
    return re.sub(r"(?m)^([ \t]+)return\b", r"\1pass\n\1return", code)
