"""Grade a pupil's tests: they must pass on a right function, then fail on its wrong variants.

Tests may look into whatever shares their worker, so nothing that they give is shown: only the line
where they stop.
"""

from __future__ import annotations

import ast
import random
from typing import Sequence

from grader.common.record import NamedTuple
from grader.common.text import counted, shorten
from grader.diagnosis.syntax import explain_syntax
from grader.execution.runs import program_of
from grader.execution.tasks import Task
from grader.execution.variants import TestRun, Variant, replaced
from grader.grading.appraisal import Appraisal
from grader.grading.obstacles import TIMED_OUT
from grader.grading.selection import Job
from grader.grading.targets import right_function, tests_among, wrong_variants
from grader.instrument.turns import only_metered
from grader.judge import display
from grader.judge.sessions import cut_short
from grader.marking import catches
from grader.marking.catches import Catch
from grader.model.case import Origin
from grader.model.exercise import Exercise
from grader.model.outcome import BY_A_CLOCK, Failure, Stop
from grader.model.result import Ground, Justification, Place, Problem, Status
from grader.model.values import Raised
from grader.submission.linking import LinkedFunction
from grader.submission.pieces import Kind

_MAX_WRONG_TESTS = 3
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
_UNUSABLE = (
    "Ces tests n'échouent sur aucune fonction fausse, et comptent pour 0. Ceux qui ne font "
    "qu'afficher, ou qui ont besoin de doctest ou de pytest, sont à noter à la main."
)
_MAY_BE_ENOUGH = (
    "Ces tests montrent l'erreur du sujet, et en manquent d'autres. Si l'énoncé n'en demande pas "
    "plus, donnez-leur tous les points."
)
_NO_VARIANT = (
    "Le correcteur n'a pas de fonction fausse à proposer à tes tests : ton professeur les notera."
)


def appraise(job: Job, task: Task) -> Appraisal:
    runner, signature = job.runner, task.signature
    exercise = runner.pack.exercise(signature.id)
    tested = runner.pack.exercise(signature.about[0])
    name = tested.signature.name
    named = task.function
    if named and named.piece.kind is Kind.BROKEN and not task.untouched:
        review = ["Ces tests ont une erreur de syntaxe, et n'ont pas pu être lancés."]
        return Appraisal(catches.NOTHING, explain_syntax(named.piece), to_review=review)
    run = tests_among(runner, exercise, [each.module for each in job.selection.candidates])
    if run is None:
        return _without_tests(job, task, name)
    right = right_function(job, tested)
    if right is None:
        wait = f"Tes tests seront essayés quand ta fonction {name} sera juste."
        return Appraisal(catches.UNCHECKED, Problem(wait))
    variants = wrong_variants(runner, exercise, tested, right)
    if not variants:
        return Appraisal(catches.UNCHECKED, Problem(_NO_VARIANT))
    appraisal = _Testing(tested, right, variants, job.rates.logic).appraise(run)
    return appraisal._replace(pieces=run.linked.pieces)


def _without_tests(job: Job, task: Task, name: str) -> Appraisal:
    """Tell tests that are not written from those that cannot be run, such as doctests."""
    named = task.function
    place = named.place if named else None
    given = job.runner.pack.subject(task.signature.subject).lines if task.signature.subject else ()
    blocks = [block for each in job.selection.candidates for block in each.module.blocks]
    lines = [x.strip() for block in blocks for x in block.lines if x.strip() not in given]
    examples = job.runner.pack.exercise(task.signature.about[0]).cases
    shown = sum(case.origin is Origin.EXAMPLE for case in examples) * (not given)
    has_doctests = sum(line.startswith(f">>> {name}(") for line in lines) > shown
    if (named is None or task.untouched) and not has_doctests:
        problem = Problem(f"Les tests de {name} restent à écrire.", "a_ecrire", place=place)
        return Appraisal(catches.NOTHING, problem, is_attempted=False)
    problem = Problem(_NO_ASSERT.format(name), "test_sans_assert", place=place)
    pieces = [named.piece] if named else []
    return Appraisal(catches.NOTHING, problem, to_review=[_UNUSABLE], pieces=pieces)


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
                review = ["Ces tests échouent sur votre solution, et comptent pour 0."]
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
        right = program_of(only_metered(self.right), self.tested)
        try_out = run.runner.workers.try_out
        turns = _LEAST_TURNS + _SLOWER * try_out(run.trial(right)).turns
        programs = [*(each.program for each in self.variants), right, right]
        order = list(range(len(programs)))
        random.Random("\n".join(piece.source for piece in run.linked.pieces)).shuffle(order)
        found = {}
        for rank in order:
            outcomes = try_out(run.trial(programs[rank], turns)).outcomes
            found[rank] = outcomes[0].failure if outcomes else Failure(Stop.CRASH)
        *failures, first, second = (found[rank] for rank in sorted(found))
        if first or second:
            return None
        stops = [(x, y) for x, y in zip(self.variants, failures) if y]
        has_checked = any(y.kind == "AssertionError" or not x.is_the_bug for x, y in stops)
        return [bool(each) and (has_checked or len(failures) == 1) for each in failures]

    def _appraisal_of(self, caught: list[bool], problems: list[Problem]) -> Appraisal:
        pairs = list(zip(self.variants, caught))
        found = [Catch(is_caught, each.frequency, each.is_the_bug) for each, is_caught in pairs]
        score = catches.score_of(found, len(problems), self.cost_of_a_wrong_test)
        missed = [each for each, is_caught in pairs if not is_caught]
        effect = self._effect_of(missed[0]) if missed else ""
        count = f"{counted(sum(caught), 'erreur')} sur {len(caught)}"
        who = "Tes autres tests" if problems else "Tes tests"
        said = f"{who} attrapent {count}." if any(caught) else f"{who} n'attrapent aucune erreur."
        if score.status is Status.PASSED:
            review = ["Ces tests ont tous les points, mais laissent passer une fonction fausse."]
            remarks = [f"{said} {effect}".strip()]
            return Appraisal(score, None, remarks=remarks, to_review=review if missed else ())
        if problems:
            said += " Un test faux coûte autant qu'une étourderie."
        problem = problems[0] if problems else Problem(effect, "tests_incomplets")
        review = [] if any(caught) else [_UNUSABLE]
        if not problems and any(each.is_caught and each.is_the_bug for each in found):
            review = [_MAY_BE_ENOUGH]
        ground = Justification(Ground.TESTS, said)
        return Appraisal(score, problem, justification=ground, to_review=review)

    def _effect_of(self, variant: Variant) -> str:
        """Describe a variant by what it gives on one call, and never by its code."""
        faults = sorted(variant.faults, key=lambda x: display.has_an_empty_argument(x[0]))
        case, outcome = cut_short(self.tested, *faults[0])
        call = " ; ".join(command.code for command in case.script)
        call = call or display.abridged_call(self.tested.signature.name, case.arguments)
        value = outcome.value.steps[-1] if case.script and outcome.value else outcome.value
        gives = f"donne {shorten(display.literal(value), 200)}, ce qui est faux"
        if outcome.failure or isinstance(value, Raised):
            gives = "s'arrête sur une erreur"
        which = "La fonction fausse du sujet" if variant.is_the_bug else "Une fonction fausse"
        return (
            f"{which} réussit tous tes tests. Pourtant, avec elle, {shorten(call, 400)} {gives}. "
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
