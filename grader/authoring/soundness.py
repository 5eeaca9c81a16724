"""Find the flaws that would make an exercise's marks wrong. Its bank keeps them.

An exercise that has one marks nobody, and is not handed out. `verifier` shows them to its author.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from grader.api import Grader, Request
from grader.authoring import inside
from grader.authoring.known_mistakes import MISTAKE, KnownMistake
from grader.authoring.mutation import Mutant
from grader.authoring.reference import Solution
from grader.authoring.solutions import Solutions
from grader.authoring.sources import ExerciseSource
from grader.common.errors import GraderError
from grader.common.files import FolderFiles
from grader.common.text import counted, listed, number, shorten
from grader.judge import display
from grader.judge.comparison import is_right, result_of
from grader.judge.display import call
from grader.judge.mistakes import matches
from grader.marking import credit
from grader.marking.criteria import check
from grader.marking.guesses import trivial_answers
from grader.model.case import Case, Origin
from grader.model.exercise import Assignment, Exercise, Form
from grader.model.mistakes import Mistake
from grader.model.outcome import Outcome
from grader.model.result import Status
from grader.model.values import Transcript
from grader.pack.banks import Index
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import BANKS, CORRECTIONS
from grader.report.feedback import quotations
from grader.submission.linking import link

VARY_THE_CASES = "variez les exemples et les entrées, ou ajoutez une propriété."
_NO_RESULT = (
    "La correction ne renvoie jamais rien. Il lui faut un return, « arguments: en_place », "
    "ou un exemple qui montre ce qu'elle affiche."
)
_FEW_CASES, _ENOUGH_CASES = 10, 30
_Bank = tuple[Exercise, list[Mistake]]
_NAMELESS = "_.py"  # it mentions no assignment, so none renames its function
_FAILING_CORRECTION = "La correction, notée comme une copie, n'a pas tous les points."
_SOLVED_STARTER = "Le code de départ est déjà juste : le kit donnerait la solution."
_PAID_STARTER = (
    "Le code de départ rapporte des points dès qu'on y ajoute une ligne qui ne fait rien. "
    "Mettez des pointillés (...) là où l'élève doit écrire."
)


def flaws_of_the_bank(
    solutions: Solutions, exercise: Exercise, mistakes: list[Mistake]
) -> Iterator[str]:
    """Yield, in French, what would let a wrong function earn too much. `exercise` has its cases."""
    if all(map(_shows_nothing, exercise.cases)):
        yield _NO_RESULT
        return
    yield from _of_trivial_functions(solutions, exercise)
    yield from _of_paid_guesses(exercise, mistakes)
    for known in solutions.mistakes():
        yield from faults_of_a_mistake(solutions, exercise, mistakes, known, only_of_marks=True)


def weakness_of(exercise: Exercise, live_mutants: Iterable[Mutant], undrawn: list[str]) -> str:
    """Say how wrong code might still get every point. That is no flaw, but a doubt on full marks.

    Among many cases, a mutant that lives is nearly always as right as the solution. No drawn case
    runs the `undrawn` functions.
    """
    cases = exercise.cases
    only = f"Cet exercice n'a que {counted(len(cases), 'test')}"
    are_all_shown = all(case.origin is Origin.EXAMPLE for case in cases)
    if not exercise.is_drawn and (are_all_shown or len(cases) < _FEW_CASES):
        return f"{only} : un code faux, ou une table des réponses, peut les réussir."
    if undrawn and sum(case.origin.is_written for case in cases) < _FEW_CASES:
        return f"Aucun cas tiré n'appelle {listed(undrawn, 'ou')}, que vos tests vérifient peu."
    if len(cases) >= _ENOUGH_CASES:
        return ""
    for answer in trivial_answers(exercise):
        if all(is_right(exercise, case, answer.on(case)) for case in cases):
            return f"{only}, qu'une réponse toute faite suffit à réussir."
    for mutant in live_mutants:
        return f"{only}, que votre solution réussit encore si l'on change sa ligne {mutant.line}."
    return ""


def _shows_nothing(case: Case) -> bool:
    """Tell whether a case checks nothing. A teacher's own `assert` checks, even with no value."""
    answer = case.answers[0] if len(case.answers) == 1 else ...
    if not isinstance(answer, Transcript):
        return answer is None
    asserts = any("assert" in command.code for command in case.script)
    return not asserts and all(step is None for step in answer.steps)


def _of_trivial_functions(solutions: Solutions, exercise: Exercise) -> Iterator[str]:
    for what, function in _trivial_functions(exercise).items():
        outcomes = [solutions.outcome(function, case) for case in exercise.cases]
        if check(exercise, outcomes).share == 1:  # any less is paid as a guess
            yield f"Une fonction qui renvoie {what} gagne tous les points : {VARY_THE_CASES}"


def _trivial_functions(exercise: Exercise) -> dict[str, Solution]:
    cases, signature = exercise.cases, exercise.signature
    if signature.form is Form.CLASS:
        return {}
    functions: dict[str, Solution] = {"None": lambda *arguments: None}
    if signature.parameters:
        first = result_of(cases[0], next(iter(cases[0].answers), None))
        functions["toujours la même valeur"] = lambda *arguments: first
    for rank, parameter in enumerate(signature.parameters):
        functions[f"son argument {parameter}"] = partial(_its_argument, rank)
    return functions


def _its_argument(rank: int, *arguments: object) -> object:
    return arguments[rank]


def _of_paid_guesses(exercise: Exercise, mistakes: list[Mistake]) -> Iterator[str]:
    """Yield a flaw for each guess that a `Vaut` pays more than the criteria would."""
    paid = [each for each in mistakes if (each.worth or 0) > credit.GUESS]
    for answer in trivial_answers(exercise) if paid else ():
        if set(re.findall(r"\w+", answer.code)) & set(exercise.forbidden):
            continue
        outcomes = [Outcome(answer.on(case)) for case in exercise.cases]
        for mistake in paid:
            if credit.of_a_known_mistake(exercise, [mistake], outcomes).worth:
                yield (
                    f"« return {shorten(answer.code, 60)} » gagne ce que vaut "
                    f"{MISTAKE}{mistake.id}. Un coup de hasard ne doit pas dépasser "
                    f"{number(100 * credit.GUESS)} % : baissez son « Vaut »."
                )


def faults_of_a_mistake(
    solutions: Solutions,
    exercise: Exercise,
    mistakes: list[Mistake],
    known: KnownMistake,
    only_of_marks: bool = False,
) -> Iterator[str]:
    """Yield what is wrong with a known mistake.

    With `only_of_marks`, leave out the faults that can do no worse than spoil a hint.
    """
    name = f"{MISTAKE}{known.id}"
    for outcomes in _as_copies(solutions, exercise, known):
        checklist = check(exercise, outcomes)
        if checklist.share == 1:
            yield (
                f"{name} garde tous les points. "
                "Ajoutez à « cas_limites » un appel qui la montre, ou élargissez « entrees »."
            )
            continue
        found = [each.mistake for each in matches(exercise, mistakes, outcomes, checklist.right)]
        fault = _unusable(outcomes) or _misnamed(known, found)
        is_paid = known.hint.worth or any(each.worth for each in found)
        if fault and (is_paid or not only_of_marks):
            yield f"{name} {fault}"


def _as_copies(
    solutions: Solutions, exercise: Exercise, known: KnownMistake
) -> Iterator[list[Outcome]]:
    """Yield the outcomes of each variant, with two ways to break its ties if it has any."""
    for variant in known.variants:
        possible = [list(solutions.outcomes(variant, x)) or [Outcome()] for x in exercise.cases]
        yield [options[0] for options in possible]
        if any(len(options) > 1 for options in possible):
            yield [options[rank % len(options)] for rank, options in enumerate(possible)]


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


def _misnamed(known: KnownMistake, found: list[Mistake]) -> str | None:
    others = [f"{MISTAKE}{each.id}" for each in found if each.id != known.id]
    if others:
        return (
            f"ne se distingue pas de {listed(others)}. "
            "Réunissez-les, ou ajoutez un cas limite qui les sépare."
        )
    return None if found else "n'est pas reconnue. Dépend-elle du hasard ?"


def keeps_every_point(solutions: Solutions, exercise: Exercise, mutant: Mutant) -> bool:
    """Tell whether a mutant does. It may despite a failed case, if `tous_les_cas` is worth 0."""
    outcomes = [solutions.outcome(mutant.function, case) for case in exercise.cases]
    return check(exercise, outcomes).share == 1


def hole(solutions: Solutions, mutant: Mutant, proof: Case) -> str:
    """Return the message for a mutant that keeps every point, although it is wrong on `proof`."""
    written = call(solutions.name, proof.arguments)
    if proof.script:
        signature = solutions.exercise.signature._replace(form=Form.FUNCTION)
        written = "\n".join(display.dialogue(signature, solutions.name, proof.script, []))
    return (
        f"Trou dans la banque. Si, ligne {mutant.line} de {solutions.path.name}, "
        f"{mutant.change}, la fonction est fausse mais garde tous les points. "
        f"Ajoutez à « cas_limites » :\n{written}"
    )


def flaws_as_copies(
    source: ExerciseSource, bank: _Bank, draw: Callable[[ExerciseSource], _Bank]
) -> Iterator[str]:
    """Yield a flaw if the correction, graded as a copy, loses points, or a starter earns some."""
    pack = _UnstoredPack(source, bank, draw)
    grader, id = Grader(pack, inside.backend()), source.signature.id
    yield from _of_the_correction(grader, pack, id)
    starters = {f"{name}.py": each.items[0].starter for name, each in pack.assignments.items()}
    for file, code in {_NAMELESS: source.signature.starter, **starters}.items():
        if code:
            yield from _of_a_starter(grader, id, file, code)


def _of_the_correction(grader: Grader, pack: FullPack, id: str) -> Iterator[str]:
    """Yield a flaw if the correction loses points.

    One that gets no mark at all may only have met a busy machine. That raises an error, so that
    nothing is stored.
    """
    corrections, real = FolderFiles(pack.root / CORRECTIONS), f"{id}.py"
    files = {**corrections, _NAMELESS: corrections[real]}
    if pack.signatures[id].form is Form.PROGRAM:
        files[_NAMELESS] = _as_a_program(pack, id).encode()
    [verdict] = grader.grade(files, Request([_NAMELESS], exercises=[id])).verdicts
    if verdict.problem:
        told = " ".join([*quotations(verdict.problem), verdict.problem.explanation])
        told = told.replace(f"{_NAMELESS},", f"{real},")
        flaw = f"{_FAILING_CORRECTION} L'élève lirait : {told}"
        if verdict.status is Status.UNGRADED:
            raise GraderError(f"{pack.root / CORRECTIONS / real} : {flaw}")
        yield flaw


def _as_a_program(pack: FullPack, id: str) -> str:
    """Return what a program's function needs, each on its own lines, then a call to it."""
    reference = pack.reference(id)
    assert reference
    steps = [step for step in link(reference).steps if step.module is reference.module]
    lines = [""] * len(reference.piece.block.lines)
    for piece in (step.piece for step in steps):
        lines[piece.first - 1 : piece.last] = piece.source.split("\n")
    return "\n".join([*lines, f"{reference.name}()\n"])


def _of_a_starter(grader: Grader, id: str, file: str, code: str) -> Iterator[str]:
    """Yield a flaw if a starter earns points, once a `pass` keeps it from looking untouched."""
    changed = re.sub(r"(?m)^([ \t]+)return\b", r"\1pass\n\1return", code)
    result = grader.grade({file: changed.encode()}, Request([file], exercises=[id]))
    if result.passed:
        yield _SOLVED_STARTER
    elif any(verdict.points for verdict in result.verdicts):
        yield _PAID_STARTER


class _UnstoredPack(FullPack):
    """One exercise and its helpers, whose own banks are drawn only if they are asked for."""

    def __init__(
        self, source: ExerciseSource, bank: _Bank, draw: Callable[[ExerciseSource], _Bank]
    ) -> None:
        self._sources = {each.signature.id: each for each in (*source.helpers, source)}
        signatures = [each.signature for each in self._sources.values()]
        assignments = [Assignment(f"devoir{n}", "", [x]) for n, x in enumerate(source.items)]
        index = Index("", 20, 0.01, source.seed, source.limits, [], [], assignments, signatures, {})
        super().__init__(source.root, Compiled(source.root / BANKS, index), NoTools())
        self._banks = {source.signature.id: bank}
        self._draw = draw

    def exercise(self, id: str) -> Exercise:
        return self._bank(id)[0]

    def mistakes(self, id: str) -> list[Mistake]:
        return self._bank(id)[1]

    def _bank(self, id: str) -> _Bank:
        if id not in self._banks:
            self._banks[id] = self._draw(self._sources[id])
        return self._banks[id]
