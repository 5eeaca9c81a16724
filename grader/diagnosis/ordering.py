"""The order in which the `rules` are asked. The first that answers is the one that is read."""

from __future__ import annotations

from typing import Callable, Optional

from grader.diagnosis import observations, questions, rules
from grader.diagnosis.evidence import Evidence
from grader.model.result import Problem

Rule = Callable[[Evidence], Optional[Problem]]

# These are tried on every failure.
RULES: list[Rule] = [
    rules.costs_too_much,
    rules.contradicts_itself,  # from here on, there is an `evidence.example`
    rules.has_other_parameters,
    rules.needs_a_helper_that_does_not_parse,
    rules.has_lost_its_last_lines,
    rules.holds_a_blank,
    rules.was_stopped,
    rules.lacks_a_method,
    rules.forgets_self,
    rules.shares_its_state,
    rules.changes_nothing,
    rules.returns_nothing,
    rules.makes_a_known_mistake,
]
# These come next, if that example is a plain call that must return a value.
RULES_ON_A_VALUE: list[Rule] = [
    rules.only_changes_its_arguments,  # from here on, that example's result is wrong
    rules.reads_a_global_for_a_parameter,
    rules.keeps_state,
    rules.compares_with_is,
    rules.returns_a_text_of_its_own,
    rules.rounds_its_result,
    rules.writes_a_caret_for_a_power,
    rules.swaps_its_parameters,
    rules.loops_only_once,
    rules.removes_from_what_it_goes_through,
    rules.loses_the_order,
]


def diagnose(evidence: Evidence) -> Problem:
    """Return the one problem to tell the pupil, after the teacher's message if the case has one."""
    problem = _first_to_answer(evidence)
    message = problem.counterexample and problem.counterexample.message
    if not message:
        return problem
    return problem._replace(explanation=f"Message du test : « {message} »\n{problem.explanation}")


def _first_to_answer(evidence: Evidence) -> Problem:
    for rule in _rules_for(evidence):
        problem = rule(evidence)
        if problem is None:
            continue
        if not problem.is_the_packs:  # a known mistake has the teacher's own questions
            problem = questions.with_questions(problem, evidence.slips)
        return observations.if_only_when_empty(evidence, problem) if evidence.faults else problem
    problem = observations.of_the_smallest_failure(evidence)
    return questions.with_questions(problem, evidence.slips)


def _rules_for(evidence: Evidence) -> list[Rule]:
    if evidence.faults:
        case = evidence.example.case
        if case.script or case.must_raise:
            return RULES
    return [*RULES, *RULES_ON_A_VALUE]
