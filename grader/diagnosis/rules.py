"""Why a function fails. A rule is a function from the evidence to a problem, or to None.

The rules are tried in the order below: the first that answers is the one the pupil reads. A rule
answers only when it is sure, since no hint is better than a wrong one.
"""

from __future__ import annotations

from typing import Callable, Optional

from grader.diagnosis import general_rules, observations, questions, value_rules
from grader.diagnosis.evidence import Evidence
from grader.model.result import Problem

Rule = Callable[[Evidence], Optional[Problem]]

RULES: list[Rule] = [
    general_rules.costs_too_much,
    general_rules.contradicts_itself,  # from here on, there is an `evidence.example`
    general_rules.has_other_parameters,
    general_rules.needs_a_helper_that_does_not_parse,
    general_rules.has_lost_its_last_lines,
    general_rules.holds_a_blank,
    general_rules.was_stopped,
    general_rules.lacks_a_method,
    general_rules.forgets_self,
    general_rules.shares_its_state,
    general_rules.changes_nothing,
    general_rules.returns_nothing,
    general_rules.makes_a_known_mistake,
]
# Then, if that example is a plain call, which must return.
RULES_ON_A_VALUE: list[Rule] = [
    value_rules.only_changes_its_arguments,  # from here on, that example's result is wrong
    value_rules.reads_a_global_for_a_parameter,
    value_rules.keeps_state,
    value_rules.compares_with_is,
    value_rules.returns_a_text_of_its_own,
    value_rules.rounds_its_result,
    value_rules.writes_a_caret_for_a_power,
    value_rules.swaps_its_parameters,
    value_rules.loops_only_once,
    value_rules.removes_from_what_it_goes_through,
    value_rules.loses_the_order,
]


def diagnose(evidence: Evidence) -> Problem:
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
        if not problem.is_the_packs:  # that one has the teacher's own questions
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
