"""Check an exercise as a careful colleague would, and say in French what to mend."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from grader.authoring.compiling import compile_pack
from grader.authoring.drawing import DrawError, Inputs, draw
from grader.authoring.mutation import mutants
from grader.authoring.parallel import each
from grader.authoring.solutions import MISTAKE, KnownMistake, Solutions
from grader.errors import GraderError
from grader.grading.engine import Engine
from grader.judge.display import call, size
from grader.judge.mistakes import matches
from grader.judge.points import mark
from grader.model import Assignment, Exercise, Item, Outcome
from grader.pack.opening import EXERCISES, Pack, open_pack
from grader.report.text import evidence
from grader.sandbox.session import Policy
from grader.submission.module import Module, Submission
from grader.text import listed

FRESH_CASES = 600


@dataclass
class Review:
    id: str
    cases: int = 0
    mistakes: int = 0
    mutants: int = 0
    equivalent: int = 0  # mutants that no case, stored or fresh, tells from the reference
    faults: list[str] = field(default_factory=list)


def verify(root: Path, ids: list[str]) -> Iterator[Review]:
    return each(partial(_review, root), ids)


def _review(root: Path, id: str) -> Review:
    pack = open_pack(root, compile_pack)
    exercise = pack.exercise(id)
    review = Review(id, len(exercise.cases))
    try:
        solutions = Solutions(root, exercise)
        known = solutions.mistakes()
        review.mistakes = len(known)
        review.faults += [*_reference(pack, id), *_starters(pack, id), *_stubs(exercise)]
        review.faults += dict.fromkeys(fault for mistake in known for fault in _mistake(pack, solutions, mistake))
        _mutate(pack, Inputs(root, exercise), solutions, review)
    except GraderError as error:
        review.faults.append(str(error))
    except DrawError as error:
        review.faults.append(f"{EXERCISES}/{id}.yml, clé « {error.keys[-1]} » : {error.cause}")
    return review


def _reference(pack: Pack, id: str) -> Iterator[str]:
    """Graded like any pupil's file: contained, timed, and held to the exercise's bans."""
    correction = pack.correction(id)
    assert correction
    [verdict] = _engine(pack).grade(Submission("", [correction]), exercises=[id]).verdicts
    if verdict.problem:
        told = " ".join([*evidence(verdict.problem), verdict.problem.explanation])
        yield f"La correction, notée comme une copie, n'a pas tous les points. L'élève lirait : {told}"


def _engine(pack: Pack) -> Engine:
    return Engine(pack, Policy.hiding(pack.secrets, pack.index.limits))


def _starters(pack: Pack, id: str) -> Iterator[str]:
    """A starter that is already right would publish the solution, and earn 0 to whoever writes it."""
    signature = pack.signatures[id]
    items = [item for assignment in pack.assignments.values() for item in assignment.items if item.exercise == id]
    for item in [Item(id, signature.name, starter=signature.starter), *items]:
        if item.starter:
            submission = Submission("", [Module.of_text("depart", item.starter)])
            other = Assignment("", "", [item._replace(starter="#")])  # so that it is marked as a pupil's own work
            if _engine(pack).grade(submission, other).passed:
                yield "Le code de départ est déjà juste : le kit donnerait la solution."


def _stubs(exercise: Exercise) -> Iterator[str]:
    cases = exercise.cases
    if all(case.answers == [None] for case in cases):
        yield "La correction ne renvoie jamais rien. Seul le résultat d'une fonction est noté : il lui faut un return."
        return
    stubs = {"None": [None] * len(cases)}
    stubs["toujours la même valeur"] = [next(iter(cases[0].answers), None)] * len(cases)
    for rank, parameter in enumerate(exercise.signature.parameters):
        stubs[f"son argument {parameter}"] = [case.arguments[rank] for case in cases]
    for what, values in stubs.items():
        if mark(exercise, [Outcome(value) for value in values]).share:
            yield f"Une fonction qui renvoie {what} gagne des points : variez les entrées, ou ajoutez une propriété."


def _mistake(pack: Pack, solutions: Solutions, mistake: KnownMistake) -> Iterator[str]:
    exercise, name = solutions.exercise, f"{MISTAKE}{mistake.id}"
    for variant in mistake.variants:
        possible = [list(solutions.outcomes(variant, case)) or [Outcome()] for case in exercise.cases]
        for step in (0, 1):  # two of the ways to break ties
            outcomes = [options[step * rank % len(options)] for rank, options in enumerate(possible)]
            marking = mark(exercise, outcomes)
            named = [
                found.id
                for found, _ in matches(exercise, pack.mistakes(exercise.signature.id), outcomes, marking.right)
            ]
            others = [f"{MISTAKE}{id}" for id in named if id != mistake.id]
            if marking.share == 1:
                yield (
                    f"{name} garde tous les points. "
                    "Ajoutez à « cas_limites » un appel qui la montre, ou élargissez « entrees »."
                )
            elif all(outcome.failure or outcome.value is None for outcome in outcomes):
                kinds = listed(sorted({o.failure.kind if o.failure else "None" for o in outcomes}), "ou")
                yield f"{name} ne renvoie jamais rien ({kinds}) : son conseil irait à des fonctions sans rapport."
            elif any(outcome.stopped for outcome in outcomes):
                yield f"{name} boucle sans fin. Retirez-la : le correcteur explique lui-même les boucles infinies."
            elif others:
                yield (
                    f"{name} ne se distingue pas de {listed(others)}. "
                    "Réunissez-les, ou ajoutez un cas limite qui les sépare."
                )
            elif not named:
                yield f"{name} n'est pas reconnue. Dépend-elle du hasard ?"


def _mutate(pack: Pack, inputs: Inputs, solutions: Solutions, review: Review) -> None:
    exercise = solutions.exercise
    fresh = None
    for mutant in mutants(solutions):
        review.mutants += 1
        wrong = partial(solutions.is_wrong, mutant.function)
        if any(map(wrong, exercise.cases)):
            outcomes = (next(solutions.outcomes(mutant.function, case), Outcome()) for case in exercise.cases)
            if exercise.points[-1] or mark(exercise, list(outcomes)).share < 1:
                continue
        fresh = fresh or draw(inputs, solutions, FRESH_CASES, pack.index.seed + 1)
        proof = min(filter(wrong, fresh), key=lambda case: size(case.arguments), default=None)
        review.equivalent += proof is None
        if proof:
            review.faults.append(
                f"Trou dans la banque. Si, ligne {mutant.line} de {solutions.path.name}, {mutant.change}, la fonction "
                "est fausse mais garde tous les points. Ajoutez à « cas_limites » :\n"
                + call(solutions.name, proof.arguments)
            )
