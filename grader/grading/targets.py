"""Find what an exercise of tests is tried with: the tests, a right function, and wrong variants.

The right function is the teacher's or, in a kit, the pupil's own.
"""

from __future__ import annotations

from typing import Callable, Sequence

from grader.execution.runs import FunctionRunner, program_of
from grader.execution.variants import TestRun, Variant, variants_of
from grader.grading.selection import Job
from grader.instrument.turns import only_metered
from grader.model.exercise import Exercise, Signature, once_per_bank
from grader.runner.protocol import Program
from grader.submission.blanks import is_unwritten
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, Module, resolve
from grader.submission.tests import has_its_own_assert, tests_in

_MAX_VARIANTS = 8

# The teacher's variants, once they have been chosen for a first copy.
_chosen: Callable[[Exercise], list[list[Variant]]] = once_per_bank(lambda exercise: [])


def tests_among(
    runner: FunctionRunner, exercise: Exercise, modules: Sequence[Module]
) -> TestRun | None:
    """Return the first tests that have an assert which is not the subject's."""
    tested = runner.pack.signatures[exercise.signature.about[0]]
    names = [tested.name, *tested.aliases]
    found = [tests_in(module, names, exercise.signature.name) for module in modules]
    runs = [TestRun.of(runner, exercise, tests) for tests in found if tests]
    return next((run for run in runs if has_its_own_assert(run.linked)), None)


def right_function(job: Job, tested: Exercise) -> LinkedFunction | None:
    """Return the teacher's function, or in a kit the pupil's own if it is right."""
    runner, signature = job.runner, tested.signature
    reference = runner.linked_reference(tested)
    if reference:
        return reference
    found = [task.function for task in job.selection.tasks if task.signature.id == signature.id]
    found += [resolve(each.module, signature.name) for each in job.selection.candidates]
    own = next(filter(None, found), None) or runner.elsewhere(signature.name)
    if own is None or own.is_stub or not runner.is_right(signature.name, own):
        return None
    return runner.alone(signature.name, own).linked


def wrong_variants(
    runner: FunctionRunner, exercise: Exercise, tested: Exercise, right: LinkedFunction
) -> list[Variant]:
    """Return a few variants that the teacher's tests catch, and the subject's own tests do not.

    A kit has no tests of the teacher's: there, the written cases of the bank stand for them.
    """
    has_a_solution = runner.can_supply(tested.signature.name)
    if has_a_solution and _chosen(exercise):
        return _chosen(exercise)[0]
    pieces = runner.work_in(right, tested)
    variants = variants_of(runner, tested, right, pieces, _bug(runner, tested))
    if has_a_solution:
        teachers = tests_among(runner, exercise, runner.pack.corrections(exercise.signature))
        if teachers is None or teachers.fail_on(program_of(only_metered(right), tested)):
            return []
        variants = [each for each in variants if teachers.fail_on(each.program)]
    else:
        variants = [x for x in variants if any(case.origin.is_written for case, _ in x.faults)]
    begun = _handed_out(runner, exercise.signature)
    given = tests_among(runner, exercise, [begun.module]) if begun else None
    variants = _a_few([each for each in variants if not (given and given.fail_on(each.program))])
    if has_a_solution:
        _chosen(exercise).append(variants)
    return variants


def _handed_out(runner: FunctionRunner, signature: Signature) -> Function | None:
    if not signature.subject:
        return None
    return runner.pack.subject(signature.subject).function(signature.home, signature.name)


def _bug(runner: FunctionRunner, tested: Exercise) -> Program | None:
    """Return the function as the subject hands it out, unless it is empty."""
    function = _handed_out(runner, tested.signature)
    if function is None or function.node is None or is_unwritten(function.piece):
        return None
    own = runner.of(runner.pack.subject(tested.signature.subject).starter)
    linked = own.link(function, tested, replaced=runner.names)
    return own.program(only_metered(linked), tested, only_metered)


def _a_few(variants: list[Variant]) -> list[Variant]:
    """Keep the bug, and others from the plainest to the rarest."""
    ordered = sorted(variants, key=lambda each: (not each.is_the_bug, -each.frequency))
    count = min(len(ordered), _MAX_VARIANTS)
    return [ordered[rank * (len(ordered) - 1) // max(count - 1, 1)] for rank in range(count)]
