"""Check an exercise as a careful colleague would, and say in French what to mend."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from pydantic import TypeAdapter

from grader.authoring import soundness
from grader.authoring.bank import fresh_cases
from grader.authoring.boundary import Boundary, StoppedError, map_in_boundaries, sources_of
from grader.authoring.drawing import DrawError, InputDrawer
from grader.authoring.mutation import Mutant, mutants
from grader.authoring.solutions import Solutions
from grader.common.errors import GraderError
from grader.judge.display import size
from grader.model.case import Case
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import CORRECTIONS, EXERCISES


@dataclass
class ExerciseReview:
    """What `verifier` has found of one exercise."""

    id: str
    cases: int = 0
    mistakes: int = 0
    mutants: int = 0
    equivalent: int = 0  # mutants that no case, stored or fresh, tells from the reference
    unseen: int = 0  # mutants that pass every written case
    caught: int = 0  # those of them that a drawn case shows to be wrong
    faults: list[str] = field(default_factory=list)


def verify(pack: FullPack, ids: list[str], seeks_holes: bool = True) -> Iterator[ExerciseReview]:
    """Yield each exercise's review. With `seeks_holes`, fresh cases are tried on its mutants."""
    pack.load(ids)
    compiled = Compiled(pack.folder.absolute(), pack.index, pack.unfinished)

    def reviewed(boundary: Boundary, id: str) -> ExerciseReview:
        try:
            fields = boundary.run(_review, pack.root.absolute(), compiled, seeks_holes, id)
        except StoppedError as error:
            return ExerciseReview(id, faults=[f"{CORRECTIONS}/{id}.py : {error}."])
        return TypeAdapter(ExerciseReview).validate_python(fields)

    return map_in_boundaries(
        reviewed, ids, partial(Boundary, [*sources_of(pack.root), pack.folder])
    )


def _review(root: Path, compiled: Compiled, seeks_holes: bool, id: str) -> ExerciseReview:
    pack = FullPack(root, compiled, NoTools())
    review = ExerciseReview(id, len(pack.exercise(id).cases))
    try:
        _Reviewer(pack, review).check(seeks_holes)
    except GraderError as error:
        review.faults.append(str(error))
    except DrawError as error:
        review.faults.append(f"{EXERCISES}/{id}.yml, clé « {error.keys[-1]} » : {error.cause}")
    return review


class _Reviewer:
    def __init__(self, pack: FullPack, review: ExerciseReview) -> None:
        self.pack = pack
        self.review = review
        self.exercise = pack.exercise(review.id)
        self.solutions = Solutions(pack.root, self.exercise)
        self.inputs = InputDrawer(pack.root, self.solutions)

    def check(self, seeks_holes: bool) -> None:
        known = self.solutions.mistakes()
        self.review.mistakes = len(known)
        faults = list(self.exercise.flaws)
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

    @cached_property
    def _fresh_cases(self) -> list[Case]:
        if not self.exercise.is_drawn:
            return []
        return fresh_cases(self.inputs, self.pack.index.seed)

    def _hole(self, mutant: Mutant) -> list[str]:
        """Return a fault if a fresh case shows a mutant to be wrong, or count it as equivalent."""
        is_wrong = partial(self.solutions.is_wrong, mutant.function)
        proof = min(filter(is_wrong, self._fresh_cases), key=size, default=None)
        if proof is None:
            self.review.equivalent += 1
            return []
        return [soundness.hole(self.solutions, mutant, proof)]

    def _loses_points(self, mutant: Mutant) -> bool:
        """Tell whether the bank makes a mutant lose points, and count which kind of case does."""
        cases = self.exercise.cases
        is_wrong = partial(self.solutions.is_wrong, mutant.function)
        is_seen = any(is_wrong(case) for case in cases if case.origin.is_written)
        is_caught = not is_seen and any(is_wrong(x) for x in cases if not x.origin.is_written)
        self.review.unseen += not is_seen
        self.review.caught += is_caught
        if self.exercise.points.all_cases:  # then one wrong case is enough
            return is_seen or is_caught
        return not soundness.keeps_every_point(self.solutions, self.exercise, mutant)
