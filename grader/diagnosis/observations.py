"""What can be said for sure of a failing call, without knowing its cause."""

from __future__ import annotations

from typing import Any

from grader.common.text import shorten
from grader.diagnosis import circumstances, clues, differences, experiments, sessions
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import explain_failure, missing_name, place_of
from grader.diagnosis.translations import type_name
from grader.judge.comparison import altered, broken_properties, result_of
from grader.judge.display import has_an_empty_argument, literal
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.outcome import Example, Failure
from grader.model.result import Problem
from grader.model.values import Printed, Raised

WHY_NONE = (
    "Finit-elle sans passer par un return, "
    "ou renvoie-t-elle une variable restée à sa valeur de départ ?"
)
_BY_HAND = "Déroule ta fonction à la main sur cet appel, pour voir où elle s'écarte de l'énoncé."


def of_the_smallest_failure(evidence: Evidence) -> Problem:
    """When no rule knows the cause, a tiny call is the best help."""
    problem = describe(evidence, evidence.example)
    if problem.mistake:
        return if_only_when_empty(evidence, evidence.shown(problem))
    example = experiments.shrunk(evidence)
    problem = describe(evidence, example)
    when = circumstances.when_wrong(evidence.exercise, evidence.run.checklist.right)
    sentences = [when] if when and problem.explanation == _BY_HAND else [when, problem.explanation]
    if evidence.slips:
        sentences = [each for each in sentences if each != _BY_HAND]
    elif all(outcome.failure for outcome in evidence.outcomes):
        sentences.append(evidence.exercise.reminder)
    explanation = " ".join(filter(None, sentences))
    return evidence.shown(problem._replace(explanation=explanation, mistake=None), example)


def if_only_when_empty(evidence: Evidence, problem: Problem) -> Problem:
    """An empty argument is shown only if nothing else fails, and the pupil is told so."""
    cases = evidence.exercise.cases
    if not all(has_an_empty_argument(cases[rank]) for rank in evidence.wrong):
        return problem
    when = circumstances.when_wrong(evidence.exercise, evidence.run.checklist.right)
    return problem._replace(explanation=f"{when} {problem.explanation}".strip())


def describe(evidence: Evidence, example: Example) -> Problem:
    outcome = example.outcome
    if outcome.withheld:
        return Problem(_BY_HAND)
    last = sessions.last_steps(example)
    got, expected = last or (None, next(iter(example.case.answers), None))
    if isinstance(expected, Raised) and not outcome.stopped:
        return _of_a_refusal(evidence, example, expected, got)
    if outcome.failure:
        return _of_a_failure(evidence, example, outcome.failure)
    if last:
        return Problem(_of_a_step(evidence, example.case, got, expected))
    return Problem(_of_a_value(evidence, example.case, outcome.value))


def _of_a_refusal(evidence: Evidence, example: Example, expected: Raised, got: object) -> Problem:
    failure = example.outcome.failure
    has_raised = bool(failure) or isinstance(got, Raised)
    explanation = sessions.of_a_refusal(expected, has_raised, got or example.outcome.value)
    return Problem(
        explanation, place=failure and place_of(evidence.linked, failure, evidence.sound)
    )


def _of_a_step(evidence: Evidence, case: Case, got: Any, expected: Any) -> str:
    """The last of a session."""
    if isinstance(got, Raised):
        return f"Cette instruction s'arrête sur une erreur ({got.kinds[0]})."
    if isinstance(got, Printed) and isinstance(expected, Printed):
        said = sessions.of_an_output(evidence.exercise, got, expected)
        return said or _of_a_step(evidence, case, got.value, expected.value)
    said = sessions.of_an_argument(evidence.exercise, case)
    if said:
        return said
    alone = Case(case.origin, case.arguments, [expected])
    if not case.script[-1].code.isidentifier():
        return _of_a_value(evidence, alone, got)
    return differences.of_one_call(evidence.exercise, alone._replace(arguments=[]), got) or _BY_HAND


def _of_a_failure(evidence: Evidence, example: Example, failure: Failure) -> Problem:
    linked, limits = evidence.linked, evidence.run.limits
    said = sessions.of_a_failure(evidence.exercise, example.case, failure)
    if said:
        return Problem(said, place=place_of(linked, failure, evidence.sound))
    name = missing_name(failure)
    for rank, earlier in example.load_failures.items():
        if name in linked.steps[rank].piece.binds:
            cause = explain_failure(linked, earlier, limits)
            lead = f"Ta fonction a besoin de {name}, mais la ligne qui le crée a échoué."
            return Problem(f"{lead} {cause.explanation}", place=cause.place)
    if name and linked.entry.module.binding(name):
        return Problem(
            f"Ta fonction a besoin de la variable globale {name}, qui vient du clavier ou d'une "
            "partie du fichier qui n'est pas lancée. Elle doit travailler sur ses paramètres "
            "seulement.",
            "variable_globale",
            place=place_of(linked, failure),
        )
    return explain_failure(linked, failure, limits, evidence.sound)


def _of_a_value(evidence: Evidence, case: Case, value: Any) -> str:
    exercise, value = evidence.exercise, result_of(case, value)
    if value is None and not case.script:
        return f"Ici, ta fonction renvoie None. {WHY_NONE}"
    if case.answers and _family(value) not in map(_family, case.answers):
        got = type_name(_kind_of(value))
        return f"Ta fonction renvoie {got}, alors qu'on attend {_family(case.answers[0])}."
    unused = clues.unused_parameters(evidence.linked.entry, exercise)
    if unused:
        return f"Ta fonction n'utilise pas son paramètre {unused[0]}."
    is_a_whole_call = len(case.arguments) == len(exercise.signature.parameters)
    broken = broken_properties(exercise, case, value) if is_a_whole_call else []
    if broken:
        return f"Ce résultat ne respecte pas la règle « {broken[0]} »."
    return differences.of_one_call(exercise, case, value) or _of_every_value(evidence) or _BY_HAND


def _of_every_value(evidence: Evidence) -> str:
    if evidence.run.is_beside_references:
        return ""  # only an `Example` may be quoted
    returned = []
    for rank in evidence.wrong:
        case, value = evidence.exercise.cases[rank], evidence.outcomes[rank].value
        if value is not None and not case.script:
            returned.append((case, value))
    return differences.of_all_calls(returned)


def _kind_of(value: object) -> str:
    """The name of its type. An `Opaque` gives that of the value which it stands for."""
    return getattr(value, "kind", type(value).__name__)


def _family(value: object) -> str:
    kind = _kind_of(value)
    if kind in ("int", "float", "Decimal", "Fraction"):
        return "un nombre"
    return type_name("list" if kind == "tuple" else kind)


def alteration(exercise: Exercise, example: Example) -> str:
    """A sentence on the argument that the call changed, or nothing."""
    ranks = altered(exercise, example.case, example.outcome)
    after = example.outcome.after or []
    if not ranks or len(after) != len(example.case.arguments):
        return ""
    name = exercise.signature.parameters[ranks[0]]
    return f"Après l'appel, l'argument {name} vaut {shorten(literal(after[ranks[0]]), 200)}."
