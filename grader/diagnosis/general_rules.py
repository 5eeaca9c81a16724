"""The rules that hold for any failure: of a call, of a session, or of the cost.

`rules` gives their order.
"""

from __future__ import annotations

import ast

from grader.diagnosis import clues, experiments, observations, patterns, questions
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import none_from_method, place_of
from grader.diagnosis.syntax import explain_blank, explain_syntax
from grader.judge.mistakes import matches
from grader.marking.criteria import NoCredit
from grader.model.exercise import Arguments
from grader.model.result import Problem
from grader.submission.blanks import first_blank
from grader.submission.pieces import Kind


def costs_too_much(evidence: Evidence) -> Problem | None:
    growth, cost = evidence.run.growth, evidence.exercise.cost
    if growth is None or cost is None:
        return None
    rule = ""
    if growth.is_fast:
        fact = f"Ta fonction se trompe, ou s'arrête sur une erreur, quand n vaut {cost.large.size}."
    else:
        fact = (
            f"Tes résultats sont justes, mais ta fonction fait trop d'étapes : {growth.small} par "
            f"appel pour n = {cost.small.size}, puis plus de {growth.large} pour "
            f"n = {cost.large.size}."
        )
        rule = f"Leur nombre doit croître comme {cost.growth}."
    explanation = " ".join(filter(None, [fact, rule, cost.hint]))
    return Problem(explanation, "cout", place=evidence.linked.entry.place)


def contradicts_itself(evidence: Evidence) -> Problem | None:
    """Each answer is fine alone, but two of them break a property."""
    broken = evidence.run.checklist.broken_pair
    if evidence.faults or broken is None:
        return None
    other = evidence.counterexample(evidence.smallest([broken.pair.second]))
    problem = Problem(
        f"Or {other.call} donne {other.got}, ce qui contredit la règle « {broken.property.name} »."
    )
    return evidence.shown(problem, evidence.smallest([broken.pair.first]))


def has_other_parameters(evidence: Evidence) -> Problem | None:
    signature, function = evidence.exercise.signature, evidence.linked.entry
    count = len(signature.parameters)
    if function.accepts(count):
        return None
    explanation = (
        f"Ta fonction n'a pas le bon nombre de paramètres. Elle doit en avoir {count} : "
        f"{signature.spelt(evidence.name)}. {evidence.exercise.reminder}"
    )
    problem = Problem(explanation.strip(), "nombre_de_parametres", place=function.place)
    return evidence.shown(problem)


def needs_a_helper_that_does_not_parse(evidence: Evidence) -> Problem | None:
    if not (evidence.linked.broken and evidence.outcomes[evidence.faults[0]].failure):
        return None
    helper = evidence.linked.broken[0]
    problem = explain_syntax(helper.piece)
    explanation = f"Ta fonction a besoin de {helper.name}. {problem.explanation}"
    return problem._replace(explanation=explanation)


def has_lost_its_last_lines(evidence: Evidence) -> Problem | None:
    """They are badly indented, and have fallen out of the function."""
    function = evidence.linked.entry
    following = function.module.after(function.piece)
    if following is None or following.kind is not Kind.BROKEN or following.binds:
        return None
    if following.block.may_hold_prose:
        return None
    if following.source[:1].isspace() or "return" in following.source:
        return explain_syntax(following)
    return None


def holds_a_blank(evidence: Evidence) -> Problem | None:
    place = first_blank(evidence.linked.pieces)
    return explain_blank(place) if place else None


def was_stopped(evidence: Evidence) -> Problem | None:
    if not evidence.outcomes[-1].stopped:
        return None
    example = evidence.smallest([len(evidence.outcomes) - 1])
    return evidence.shown(observations.describe(evidence, example), example)


def lacks_a_method(evidence: Evidence) -> Problem | None:
    failure, function = evidence.example.outcome.failure, evidence.linked.entry
    if failure is None or failure.kind != "AttributeError" or failure.frames:
        return None
    for header in evidence.exercise.methods:
        name, parenthesis, _ = header.partition("(")
        if f"'{name}'" in failure.message:
            what = f"de méthode {header}" if parenthesis else f"d'attribut {header}"
            explanation = f"Ta classe n'a pas {what}, que l'énoncé demande."
            return evidence.shown(Problem(explanation, "methode_absente", place=function.place))
    return None


def forgets_self(evidence: Evidence) -> Problem | None:
    place = patterns.method_without_self(evidence.linked.entry)
    if place is None or not evidence.example.outcome.failure:
        return None
    explanation = (
        "Python passe l'objet lui-même en premier argument de chaque méthode. "
        "Où est le paramètre qui le reçoit ?"
    )
    return evidence.shown(Problem(explanation, "self_oublie", place=place))


def shares_its_state(evidence: Evidence) -> Problem | None:
    if not evidence.exercise.methods or evidence.outcomes[-1].stopped:
        return None
    if not experiments.passes(evidence, [evidence.exercise.cases[evidence.faults[-1]]]):
        return None
    explanation = (
        "Un nouvel objet de ta classe se souvient de ceux qui ont été créés avant lui. "
        "Chaque attribut est-il créé dans __init__, avec une valeur toute neuve ?"
    )
    return Problem(explanation, "etat_entre_appels")


def changes_nothing(evidence: Evidence) -> Problem | None:
    is_in_place = evidence.exercise.arguments is Arguments.IN_PLACE
    if not (is_in_place and evidence.run.checklist.no_credit is NoCredit.ARGUMENT):
        return None
    explanation = (
        "Ta fonction ne modifie jamais ce qu'elle reçoit, alors que c'est ce qu'on lui demande. "
        "Ni return, ni une affectation à son paramètre ne changent la liste de celui qui l'appelle."
    )
    return evidence.shown(Problem(explanation, "pas_en_place"))


def returns_nothing(evidence: Evidence) -> Problem | None:
    values = [outcome.value for outcome in evidence.outcomes if not outcome.failure]
    if evidence.outcomes[evidence.faults[0]].failure or any(each is not None for each in values):
        return None
    if evidence.example.case.must_raise:
        return None
    return evidence.shown(_why_nothing(evidence))


def _why_nothing(evidence: Evidence) -> Problem:
    piece = evidence.linked.entry.piece
    returns = [node for node in piece.walk() if isinstance(node, ast.Return)]
    if clues.prints_its_result(piece):
        return Problem(
            "Ta fonction affiche son résultat avec print, mais ne le renvoie pas. Utilise return : "
            "c'est ce qui permet à une autre fonction de s'en servir.",
            "print_au_lieu_de_return",
        )
    if any(node.value for node in returns) or not isinstance(piece.node, ast.FunctionDef):
        always = Problem(
            f"Ta fonction renvoie toujours None. {observations.WHY_NONE}", "renvoie_none"
        )
        return none_from_method(evidence.linked) or always
    if returns:
        return Problem(
            "Ce return est seul sur sa ligne, et renvoie donc None. "
            "Écris le résultat juste après lui, sur la même ligne.",
            "return_seul",
            place=piece.block.place(returns[0].lineno),
        )
    return Problem("Ta fonction ne renvoie rien : il lui manque un return.", "sans_return")


def makes_a_known_mistake(evidence: Evidence) -> Problem | None:
    exercise, right = evidence.exercise, evidence.run.checklist.right
    mistakes = evidence.pack.mistakes(exercise.signature.id)
    found = matches(exercise, mistakes, evidence.outcomes, right)
    if len(found) != 1:
        return None
    mistake, showing = found[0]
    example = evidence.smallest([rank for rank in showing if not right[rank]] or showing)
    failure = example.outcome.failure
    place = place_of(evidence.linked, failure, evidence.sound) if failure else None
    explanation = f"{mistake.hint} {observations.alteration(exercise, example)}".strip()
    problem = evidence.shown(
        Problem(explanation, mistake.id, place=place, is_the_packs=True), example
    )
    return questions.located(problem, evidence.slips, mistake.causes)
