"""Grade a pupil's tests: they must pass on a right function, then fail on its wrong variants.

The right function is the teacher's or, in a kit, the pupil's own. Tests may look into whatever
shares their worker, so nothing that they give is shown: only the line where they stop.
"""

from __future__ import annotations

import ast
import random
from typing import Callable, Sequence

from grader.common.record import NamedTuple
from grader.common.text import counted, shorten
from grader.diagnosis.syntax import explain_syntax
from grader.execution.metering import only_metered
from grader.execution.runs import FunctionRunner, program_of
from grader.execution.tasks import Task
from grader.execution.variants import TestRun, Variant, replaced, variants_of
from grader.grading.appraisal import Appraisal
from grader.grading.obstacles import TIMED_OUT
from grader.grading.selection import Job
from grader.judge import display
from grader.judge.sessions import cut_short
from grader.marking import catches
from grader.marking.catches import Catch
from grader.model.exercise import Exercise, once_per_bank
from grader.model.outcome import BY_A_CLOCK, Failure
from grader.model.result import Ground, Justification, Place, Problem, Status
from grader.model.values import Raised
from grader.runner.protocol import Program
from grader.submission.blanks import is_unwritten
from grader.submission.linking import LinkedFunction
from grader.submission.module import Module, resolve
from grader.submission.pieces import Kind
from grader.submission.tests import has_its_own_assert, tests_in

_MAX_VARIANTS, _MAX_WRONG_TESTS = 8, 3
_SLOWER, _LEAST_TURNS = 20, 50_000  # what tests may take on a variant, beside a right function
_FAILS_ON_RIGHT_CODE = (
    "Ce test échoue alors que la fonction est juste. Refais le calcul à la main : qu'attend "
    "l'énoncé dans ce cas ?"
)
_CRASHES = (
    "Ce test s'arrête sur une erreur, alors que la fonction est juste. Lance-le toi-même : les "
    "noms et les arguments sont-ils ceux de l'énoncé ?"
)
_UNSTEADY = "Tes tests doivent réussir à chaque fois qu'on les lance sur une fonction juste."
_NO_ASSERT = "Un test compare, avec assert, ce que donne {} à ce que tu as calculé toi-même."
_NO_VARIANT = (
    "Le correcteur n'a pas de fonction fausse à proposer à tes tests : ton professeur les notera."
)

# The teacher's variants, once they have been chosen for a first copy.
_known_variants: Callable[[Exercise], list[list[Variant]]] = once_per_bank(lambda exercise: [])


def appraise(job: Job, task: Task) -> Appraisal:
    runner, signature = job.runner, task.signature
    exercise = runner.pack.exercise(signature.id)
    tested = runner.pack.exercise(signature.about[0])
    name = tested.signature.name
    named = task.function
    if named and named.piece.kind is Kind.BROKEN and not task.untouched:
        review = ["Ces tests ont une erreur de syntaxe, et n'ont pas pu être lancés."]
        return Appraisal(catches.NOTHING, explain_syntax(named.piece), to_review=review)
    run = _tests_among(runner, exercise, [each.module for each in job.selection.candidates])
    if run is None:
        return _without_tests(task, name)
    right = _right_function(job, tested)
    if right is None:
        wait = f"Tes tests seront essayés quand ta fonction {name} sera juste."
        return Appraisal(catches.UNCHECKED, Problem(wait))
    variants = _variants(runner, exercise, tested, right)
    if not variants:
        return Appraisal(catches.UNCHECKED, Problem(_NO_VARIANT))
    appraisal = _Testing(tested, right, variants, job.rates.logic).appraise(run)
    return appraisal._replace(pieces=run.linked.pieces)


def _without_tests(task: Task, name: str) -> Appraisal:
    named = task.function
    if named is None or task.untouched:
        place = named.place if named else None
        problem = Problem(f"Les tests de {name} restent à écrire.", "a_ecrire", place=place)
        return Appraisal(catches.NOTHING, problem, is_attempted=False)
    problem = Problem(_NO_ASSERT.format(name), "test_sans_assert", place=named.place)
    review = ["Ces tests n'ont pas d'assert, et comptent pour 0."]
    return Appraisal(catches.NOTHING, problem, to_review=review, pieces=[named.piece])


def _right_function(job: Job, tested: Exercise) -> LinkedFunction | None:
    """Return the teacher's function, or in a kit the pupil's own if it is right."""
    runner, name = job.runner, tested.signature.name
    reference = runner.linked_reference(tested)
    if reference:
        return reference
    asked = [
        task.function for task in job.selection.tasks if task.signature.id == tested.signature.id
    ]
    own = next(filter(None, [*asked, *(resolve(x, name) for x in _modules(job, tested))]), None)
    own = own or runner.elsewhere(name)
    if own is None or own.is_stub or not runner.is_right(name, own):
        return None
    return runner.alone(name, own).linked


def _modules(job: Job, tested: Exercise) -> list[Module]:
    home = job.runner.submission.importable("", tested.signature.home[: -len(".py")])
    return [*filter(None, [home]), *(each.module for each in job.selection.candidates)]


def _variants(
    runner: FunctionRunner, exercise: Exercise, tested: Exercise, right: LinkedFunction
) -> list[Variant]:
    """Return a few variants that the teacher's tests catch, and the subject's own tests do not."""
    has_a_solution = runner.can_supply(tested.signature.name)
    known = _known_variants(exercise) if has_a_solution else []
    if known:
        return known[0]
    pieces = runner.work_in(right, tested)
    variants = variants_of(runner, tested, right, pieces, _bug(runner, tested))
    teachers = _tests_among(runner, exercise, runner.pack.corrections(exercise.signature))
    handed_out = _tests_among(runner, exercise, _handed_out(runner, exercise))
    if has_a_solution:
        is_sound = teachers and not _fails(teachers, program_of(only_metered(right), tested))
        variants = [
            each for each in variants if teachers and is_sound and _fails(teachers, each.program)
        ]
    else:
        variants = [x for x in variants if any(case.origin.is_written for case, _ in x.faults)]
    if handed_out:
        variants = [each for each in variants if not _fails(handed_out, each.program)]
    known.append(_a_few(variants))
    return known[0]


def _bug(runner: FunctionRunner, tested: Exercise) -> Program | None:
    """Return the function as the subject hands it out, unless it is empty."""
    signature = tested.signature
    subject = runner.pack.subject(signature.subject) if signature.subject else None
    function = subject.function(signature.home, signature.name) if subject else None
    if subject is None or function is None or function.node is None or is_unwritten(function.piece):
        return None
    own = runner.of(subject.starter)
    linked = own.link(function, tested, replaced=runner.names)
    return own.program(only_metered(linked), tested, only_metered)


def _tests_among(
    runner: FunctionRunner, exercise: Exercise, modules: Sequence[Module]
) -> TestRun | None:
    """Return the first tests that have an assert which is not the subject's."""
    tested = runner.pack.signatures[exercise.signature.about[0]]
    names = [tested.name, *tested.aliases]
    found = [tests_in(module, names, exercise.signature.name) for module in modules]
    runs = [TestRun.of(runner, exercise, tests) for tests in found if tests]
    return next((run for run in runs if has_its_own_assert(run.linked)), None)


def _handed_out(runner: FunctionRunner, exercise: Exercise) -> list[Module]:
    """Return the module where the subject has begun these tests, if it has."""
    signature = exercise.signature
    subject = runner.pack.subject(signature.subject) if signature.subject else None
    begun = subject.function(signature.home, signature.name) if subject else None
    return [begun.module] if begun else []


def _fails(tests: TestRun, function: Program) -> bool:
    """Run tests that no pupil has written."""
    outcomes = tests.runner.workers.try_a_reference(tests.trial(function)).outcomes
    return not outcomes or outcomes[0].failure is not None


def _a_few(variants: list[Variant]) -> list[Variant]:
    """Keep the bug, and others from the plainest to the rarest."""
    ordered = sorted(variants, key=lambda each: (not each.is_the_bug, -each.frequency))
    count = min(len(ordered), _MAX_VARIANTS)
    return [ordered[rank * (len(ordered) - 1) // max(count - 1, 1)] for rank in range(count)]


class _Testing(NamedTuple):
    """A right function and its variants, to try a pupil's tests on."""

    tested: Exercise
    right: LinkedFunction
    variants: Sequence[Variant]
    cost_of_a_wrong_test: float

    def appraise(self, run: TestRun) -> Appraisal:
        """Set aside each assert that fails on right code, then try the others on the variants."""
        problems: list[Problem] = []
        while failure := self._failure_on_right_code(run):
            if failure.kind in BY_A_CLOCK:
                return Appraisal(catches.UNCHECKED, Problem(TIMED_OUT))
            place, node = _where(run.linked, failure)
            said = _FAILS_ON_RIGHT_CODE if failure.kind == "AssertionError" else _CRASHES
            problems.append(Problem(said, "test_faux", place=place))
            if node is None or len(problems) > _MAX_WRONG_TESTS:
                review = [
                    "Ces tests ne vont pas jusqu'au bout sur votre solution, et comptent pour 0."
                ]
                return Appraisal(catches.NOTHING, problems[0], to_review=review)
            run = run._replace(linked=replaced(run.linked, node, ast.Pass()))
        caught = self._caught(run)
        if caught is None:
            review = ["Ces tests réussissent ou échouent sur votre solution, selon les fois."]
            return Appraisal(catches.NOTHING, Problem(_UNSTEADY, "test_faux"), to_review=review)
        return self._appraisal_of(caught, problems)

    def _failure_on_right_code(self, run: TestRun) -> Failure | None:
        program = run.program(program_of(self.right, self.tested), is_metered=False)
        return run.runner.workers.run(program, [[]]).outcomes[0].failure

    def _caught(self, run: TestRun) -> list[bool] | None:
        """Tell which variants are caught. The right function comes back among them, unannounced."""
        right, try_out = (
            program_of(only_metered(self.right), self.tested),
            run.runner.workers.try_out,
        )
        turns = _LEAST_TURNS + _SLOWER * try_out(run.trial(right)).turns
        programs = [*(each.program for each in self.variants), right, right]
        order = list(range(len(programs)))
        random.Random("\n".join(piece.source for piece in run.linked.pieces)).shuffle(order)
        errors = {}
        for rank in order:
            outcomes = try_out(run.trial(programs[rank], turns)).outcomes
            failure = outcomes[0].failure if outcomes else Failure("")
            errors[rank] = failure and failure.kind
        *kinds, first, second = (errors[rank] for rank in sorted(errors))
        if first is not None or second is not None:
            return None
        has_compared = "AssertionError" in kinds or len(kinds) == 1
        return [kind is not None and has_compared for kind in kinds]

    def _appraisal_of(self, caught: list[bool], problems: list[Problem]) -> Appraisal:
        pairs = list(zip(self.variants, caught))
        found = [
            Catch(x, not each.is_the_bug and each.frequency < catches.RARE) for each, x in pairs
        ]
        score = catches.score_of(found, len(problems), self.cost_of_a_wrong_test)
        count = f"{counted(sum(caught), 'erreur')} sur {len(caught)}"
        said = (
            f"Tes tests attrapent {count}."
            if any(caught)
            else "Tes tests n'attrapent aucune erreur."
        )
        missed = [self._effect_of(each) for each, is_caught in pairs if not is_caught][:1]
        if score.status is Status.PASSED:
            review = [f"Ces tests attrapent {count} : le reste est rare, et ne coûte rien."]
            return Appraisal(
                score, None, True, None, [" ".join([said, *missed])], review if missed else ()
            )
        if problems:
            cost = "Un test faux coûte autant qu'une étourderie."
            said = f"{said.replace('Tes tests', 'Tes autres tests')} {cost}"
        problem = problems[0] if problems else Problem(missed[0], "tests_incomplets")
        return Appraisal(score, problem, justification=Justification(Ground.TESTS, said))

    def _effect_of(self, variant: Variant) -> str:
        """Describe a variant by what it gives on one call, and never by its code."""
        shown = [each for each in variant.faults if not display.has_an_empty_argument(each[0])]
        case, outcome = cut_short(self.tested, *(shown or variant.faults)[0])
        call = " ; ".join(command.code for command in case.script)
        call = call or display.abridged_call(self.tested.signature.name, case.arguments)
        value = outcome.value.steps[-1] if case.script and outcome.value else outcome.value
        gives = f"donne {shorten(display.literal(value), 200)}"
        if outcome.failure or isinstance(value, Raised):
            gives = "s'arrête sur une erreur"
        which = "La fonction fausse du sujet" if variant.is_the_bug else "Une fonction fausse"
        return (
            f"{which} réussit tous tes tests. Avec elle, {shorten(call, 400)} {gives}. "
            "Quelle situation n'as-tu pas essayée ?"
        )


def _where(linked: LinkedFunction, failure: Failure) -> tuple[Place | None, ast.Assert | None]:
    """Return the line of the tests where they stopped, and its assert if it has one."""
    for block, line in reversed(failure.frames):
        for piece in (each for each in linked.pieces if each.block.key == block):
            for node in (each for each in piece.walk() if isinstance(each, ast.Assert)):
                if node.lineno <= line <= (node.end_lineno or 0):
                    return piece.block.place(node.lineno), node
    blocks = {piece.block.key: piece.block for piece in linked.pieces}
    places = [blocks[block].place(line) for block, line in failure.frames if block in blocks]
    return places[-1] if places else None, None
