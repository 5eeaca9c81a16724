"""Check an exercise as a careful colleague would, and say in French what to mend."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from grader.api import Grader, Request
from grader.authoring.bank import fresh_cases
from grader.authoring.drawing import DrawError, Inputs
from grader.authoring.mutation import Mutant, mutants
from grader.authoring.parallel import each
from grader.authoring.solutions import MISTAKE, KnownMistake, Solutions
from grader.authoring.workshop import Solution
from grader.errors import GraderError
from grader.files import FolderFiles
from grader.judge import console, credit
from grader.judge.comparison import result_of
from grader.judge.criteria import check
from grader.judge.display import call, size
from grader.judge.guesses import trivial_answers
from grader.judge.mistakes import matches
from grader.model.case import Case
from grader.model.exercise import Form
from grader.model.outcome import Outcome
from grader.pack.full import FullPack
from grader.pack.layout import CORRECTIONS, EXERCISES
from grader.report.feedback import evidence
from grader.runner.interface import Backend
from grader.submission.linking import link
from grader.text import listed, number, shorten

_NAMELESS = "_.py"  # it mentions no assignment, so none renames its function
_SOLVED_STARTER = "Le code de départ est déjà juste : le kit donnerait la solution."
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


def verify(
    pack: FullPack, backend: Backend, ids: list[str], seeks_holes: bool = True
) -> Iterator[Review]:
    pack.load(ids)
    return each(partial(_review, pack, backend, seeks_holes), ids)


def _review(pack: FullPack, backend: Backend, seeks_holes: bool, id: str) -> Review:
    review = Review(id, len(pack.exercise(id).cases))
    try:
        _Reviewer(pack, backend, review).check(seeks_holes)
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
        faults = self.review.faults
        faults += [*self._reference(), *self._starters(), *self._stubs(seeks_holes)]
        faults += self._guesses()
        faults += dict.fromkeys(fault for mistake in known for fault in self._mistake(mistake))
        for mutant in mutants(self.solutions):
            self.review.mutants += 1
            if not self._loses_points(mutant) and seeks_holes:
                faults += self._hole(mutant)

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
            yield _SOLVED_STARTER
        elif any(verdict.points for verdict in result.verdicts):
            yield _PAID_STARTER

    def _guesses(self) -> Iterator[str]:
        """Criteria pay a guess little, whatever the pack says. A `Vaut` could pay it more."""
        mistakes = self.pack.mistakes(self.review.id)
        paid = [each for each in mistakes if (each.worth or 0) > credit.GUESS]
        for answer in trivial_answers(self.exercise):
            if set(re.findall(r"\w+", answer.code)) & set(self.exercise.forbidden):
                continue
            outcomes = [Outcome(answer.on(case)) for case in self.exercise.cases]
            for mistake in paid:
                if credit.of_a_known_mistake(self.exercise, [mistake], outcomes).worth:
                    yield (
                        f"« return {shorten(answer.code, 60)} » gagne ce que vaut "
                        f"{MISTAKE}{mistake.id}. Un coup de hasard ne doit pas dépasser "
                        f"{number(100 * credit.GUESS)} % : baissez son « Vaut »."
                    )

    def _stubs(self, seeks_holes: bool) -> Iterator[str]:
        cases = self.exercise.cases
        if all(case.answers == [None] for case in cases):
            yield (
                "La correction ne renvoie jamais rien. "
                "Il lui faut un return, « arguments: en_place », ou un exemple qui montre ce "
                "qu'elle affiche."
            )
            return
        if not seeks_holes:
            return
        for what, stub in self._trivial_functions().items():
            if check(self.exercise, [self.solutions.outcome(stub, case) for case in cases]).share:
                yield (
                    f"Une fonction qui renvoie {what} gagne des points : "
                    "variez les entrées, ou ajoutez une propriété."
                )

    def _trivial_functions(self) -> dict[str, Solution]:
        cases, signature = self.exercise.cases, self.exercise.signature
        if signature.form is Form.CLASS:
            return {}
        stubs: dict[str, Solution] = {"None": lambda *arguments: None}
        if signature.parameters:
            first = result_of(cases[0], next(iter(cases[0].answers), None))
            stubs["toujours la même valeur"] = lambda *arguments: first
        for rank, parameter in enumerate(signature.parameters):
            stubs[f"son argument {parameter}"] = partial(_its_argument, rank)
        return stubs

    def _mistake(self, mistake: KnownMistake) -> Iterator[str]:
        for variant in mistake.variants:
            for outcomes in self._two_ways_to_break_ties(variant):
                fault = self._as_a_copy(mistake, outcomes)
                if fault:
                    yield f"{MISTAKE}{mistake.id} {fault}"

    def _two_ways_to_break_ties(self, variant: Solution) -> list[list[Outcome]]:
        outcomes = partial(self.solutions.outcomes, variant)
        possible = [list(outcomes(case)) or [Outcome()] for case in self.exercise.cases]
        always_the_first = [options[0] for options in possible]
        each_in_turn = [options[rank % len(options)] for rank, options in enumerate(possible)]
        return [always_the_first, each_in_turn]

    def _as_a_copy(self, mistake: KnownMistake, outcomes: list[Outcome]) -> str | None:
        checklist = check(self.exercise, outcomes)
        if checklist.share == 1:
            return (
                "garde tous les points. "
                "Ajoutez à « cas_limites » un appel qui la montre, ou élargissez « entrees »."
            )
        return _unusable(outcomes) or self._misnamed(mistake, outcomes, checklist.right)

    def _misnamed(
        self, mistake: KnownMistake, outcomes: list[Outcome], right: list[bool]
    ) -> str | None:
        found = matches(self.exercise, self.pack.mistakes(self.review.id), outcomes, right)
        others = [f"{MISTAKE}{each.mistake.id}" for each in found if each.mistake.id != mistake.id]
        if others:
            return (
                f"ne se distingue pas de {listed(others)}. "
                "Réunissez-les, ou ajoutez un cas limite qui les sépare."
            )
        return None if found else "n'est pas reconnue. Dépend-elle du hasard ?"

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
        return [
            f"Trou dans la banque. Si, ligne {mutant.line} de {self.solutions.path.name}, "
            f"{mutant.change}, la fonction est fausse mais garde tous les points. "
            f"Ajoutez à « cas_limites » :\n{self._as_written(proof)}"
        ]

    def _as_written(self, case: Case) -> str:
        name = self.solutions.name
        if not case.script:
            return call(name, case.arguments)
        signature = self.exercise.signature._replace(form=Form.FUNCTION)
        return "\n".join(console.dialogue(signature, name, case.script, []))

    def _loses_points(self, mutant: Mutant) -> bool:
        cases = self.exercise.cases
        is_wrong = partial(self.solutions.is_wrong, mutant.function)
        is_seen = any(is_wrong(case) for case in cases if case.origin.is_written)
        is_caught = not is_seen and any(is_wrong(x) for x in cases if not x.origin.is_written)
        self.review.unseen += not is_seen
        self.review.caught += is_caught
        if self.exercise.points.all_cases:  # then one wrong case is enough
            return is_seen or is_caught
        outcomes = [self.solutions.outcome(mutant.function, case) for case in cases]
        return check(self.exercise, outcomes).share < 1


def _its_argument(rank: int, *arguments: object) -> object:
    return arguments[rank]


def _idly_changed(code: str) -> str:
    """With a `pass` before each `return` that opens its line."""
    return re.sub(r"(?m)^([ \t]+)return\b", r"\1pass\n\1return", code)


def _unusable(outcomes: list[Outcome]) -> str | None:
    if all(outcome.value is None for outcome in outcomes):
        kinds = {outcome.failure.kind if outcome.failure else "None" for outcome in outcomes}
        return (
            f"ne renvoie jamais rien ({listed(sorted(kinds), 'ou')}) : "
            "son conseil irait à des fonctions sans rapport."
        )
    if any(outcome.stopped for outcome in outcomes):
        return "boucle sans fin. Retirez-la : le correcteur explique lui-même les boucles infinies."
    return None
