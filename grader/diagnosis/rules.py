"""Why a function fails. A rule is a function from the evidence to a problem, or to None.

`RULES`, at the end, gives their order: the first that answers is the one the pupil reads. A rule
answers only when it is sure, since no hint is better than a wrong one.
"""

from __future__ import annotations

import ast
import itertools
from typing import Callable, Optional

from grader.diagnosis import clues, experiments, observations, patterns, questions
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import CARET, none_from_method, place_of
from grader.diagnosis.syntax import BLANK, explain_syntax
from grader.judge.comparison import same_items
from grader.judge.criteria import NoCredit
from grader.judge.mistakes import matches
from grader.model.exercise import Arguments
from grader.model.result import Problem, Slip
from grader.model.slip import Nature
from grader.submission.blanks import first_blank
from grader.submission.pieces import Kind
from grader.text import counted

Rule = Callable[[Evidence], Optional[Problem]]

_MAX_SWAPPED = 4  # parameters: beyond that, there are too many orders to try


def diagnose(evidence: Evidence) -> Problem:
    problem = _first_to_answer(evidence)
    message = problem.counterexample and problem.counterexample.message
    if not message:
        return problem
    return problem._replace(explanation=f"Message du test : « {message} »\n{problem.explanation}")


def _first_to_answer(evidence: Evidence) -> Problem:
    case = evidence.example.case if evidence.faults else None
    is_about_a_value = case is None or not (case.script or case.must_raise)
    for rule in [*RULES, *RULES_ON_A_VALUE] if is_about_a_value else RULES:
        problem = rule(evidence)
        if problem and not problem.is_the_packs:  # that one has the teacher's own questions
            problem = questions.with_questions(problem, evidence.slips)
        if problem and not evidence.faults:
            return problem
        if problem:
            return observations.if_only_when_empty(evidence, problem)
    return questions.with_questions(observations.of_the_smallest_failure(evidence), evidence.slips)


def costs_too_much(evidence: Evidence) -> Problem | None:
    growth, cost = evidence.attempt.growth, evidence.exercise.cost
    if growth is None or cost is None:
        return None
    if growth.is_fast:
        fact = f"Ta fonction se trompe, ou s'arrête sur une erreur, quand n vaut {cost.large.size}."
    else:
        fact = (
            f"Tes résultats sont justes, mais ta fonction fait trop d'étapes : {growth.small} par "
            f"appel pour n = {cost.small.size}, puis plus de {growth.large} pour "
            f"n = {cost.large.size}."
        )
    rule = f"Leur nombre doit croître comme {cost.growth}." if not growth.is_fast else ""
    explanation = " ".join(filter(None, [fact, rule, cost.hint]))
    return Problem(explanation, "cout", place=evidence.plan.entry.place)


def lacks_a_method(evidence: Evidence) -> Problem | None:
    failure, function = evidence.example.outcome.failure, evidence.plan.entry
    if failure is None or failure.kind != "AttributeError" or failure.frames:
        return None
    for header in evidence.exercise.methods:
        name, parenthesis, _ = header.partition("(")
        if f"'{name}'" in failure.message:
            what = f"de méthode {header}" if parenthesis else f"d'attribut {header}"
            explanation = f"Ta classe n'a pas {what}, que l'énoncé demande."
            return evidence.shown(Problem(explanation, "methode_absente", place=function.place))
    return None


def changes_nothing(evidence: Evidence) -> Problem | None:
    is_in_place = evidence.exercise.arguments is Arguments.IN_PLACE
    if not (is_in_place and evidence.attempt.checklist.no_credit is NoCredit.ARGUMENT):
        return None
    explanation = (
        "Ta fonction ne modifie jamais ce qu'elle reçoit, alors que c'est ce qu'on lui demande. "
        "Ni return, ni une affectation à son paramètre ne changent la liste de celui qui l'appelle."
    )
    return evidence.shown(Problem(explanation, "pas_en_place"))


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


def forgets_self(evidence: Evidence) -> Problem | None:
    place = patterns.method_without_self(evidence.plan.entry)
    if place is None or not evidence.example.outcome.failure:
        return None
    explanation = (
        "Python passe l'objet lui-même en premier argument de chaque méthode. "
        "Où est le paramètre qui le reçoit ?"
    )
    return evidence.shown(Problem(explanation, "self_oublie", place=place))


def contradicts_itself(evidence: Evidence) -> Problem | None:
    """Each answer is fine alone, but two of them break a property."""
    broken = evidence.attempt.checklist.broken_pair
    if evidence.faults or broken is None:
        return None
    other = evidence.counterexample(evidence.smallest([broken.pair.second]))
    problem = Problem(
        f"Or {other.call} donne {other.got}, ce qui contredit la règle « {broken.property.name} »."
    )
    return evidence.shown(problem, evidence.smallest([broken.pair.first]))


def has_other_parameters(evidence: Evidence) -> Problem | None:
    signature, function = evidence.exercise.signature, evidence.plan.entry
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
    if not (evidence.plan.broken and evidence.outcomes[evidence.faults[0]].failure):
        return None
    helper = evidence.plan.broken[0]
    problem = explain_syntax(helper.piece)
    explanation = f"Ta fonction a besoin de {helper.name}. {problem.explanation}"
    return problem._replace(explanation=explanation)


def has_lost_its_last_lines(evidence: Evidence) -> Problem | None:
    """They are badly indented, and have fallen out of the function."""
    function = evidence.plan.entry
    following = function.module.after(function.piece)
    if following is None or following.kind is not Kind.BROKEN or following.binds:
        return None
    if following.block.may_hold_prose:
        return None
    if following.source[:1].isspace() or "return" in following.source:
        return explain_syntax(following)
    return None


def holds_a_blank(evidence: Evidence) -> Problem | None:
    place = first_blank(evidence.plan.pieces)
    return Problem(BLANK, "trou", place=place) if place else None


def was_stopped(evidence: Evidence) -> Problem | None:
    if not evidence.outcomes[-1].stopped:
        return None
    example = evidence.smallest([len(evidence.outcomes) - 1])
    return evidence.shown(observations.describe(evidence, example), example)


def returns_nothing(evidence: Evidence) -> Problem | None:
    values = [outcome.value for outcome in evidence.outcomes if not outcome.failure]
    if evidence.outcomes[evidence.faults[0]].failure or any(each is not None for each in values):
        return None
    if evidence.example.case.must_raise:
        return None
    return evidence.shown(_why_nothing(evidence))


def _why_nothing(evidence: Evidence) -> Problem:
    piece = evidence.plan.entry.piece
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
        return none_from_method(evidence.plan) or always
    if returns:
        return Problem(
            "Ce return est seul sur sa ligne, et renvoie donc None. "
            "Écris le résultat juste après lui, sur la même ligne.",
            "return_seul",
            place=piece.block.place(returns[0].lineno),
        )
    return Problem("Ta fonction ne renvoie rien : il lui manque un return.", "sans_return")


def makes_a_known_mistake(evidence: Evidence) -> Problem | None:
    exercise, right = evidence.exercise, evidence.attempt.checklist.right
    mistakes = evidence.pack.mistakes(exercise.signature.id)
    found = matches(exercise, mistakes, evidence.outcomes, right)
    if len(found) != 1:
        return None
    mistake, showing = found[0]
    example = evidence.smallest([rank for rank in showing if not right[rank]] or showing)
    failure = example.outcome.failure
    place = place_of(evidence.plan, failure, evidence.sound) if failure else None
    explanation = f"{mistake.hint} {observations.alteration(exercise, example)}".strip()
    problem = evidence.shown(
        Problem(explanation, mistake.id, place=place, is_the_packs=True), example
    )
    return questions.located(problem, evidence.slips, mistake.causes)


def only_changes_its_arguments(evidence: Evidence) -> Problem | None:
    if evidence.wrong:
        return None
    explanation = (
        f"{observations.alteration(evidence.exercise, evidence.example)} "
        "Ta fonction modifie ce qu'elle reçoit : celui qui l'appelle perd ses données. "
        "Travaille sur une copie, ou construis une nouvelle liste."
    )
    place = patterns.change_to_an_argument(evidence.plan.entry)
    return evidence.shown(Problem(explanation.strip(), "arguments_modifies", place=place))


def reads_a_global_for_a_parameter(evidence: Evidence) -> Problem | None:
    unused = clues.unused_parameters(evidence.plan.entry, evidence.exercise)
    variables = clues.global_variables(evidence.plan.entry)
    if not (unused and variables):
        return None
    explanation = (
        f"Ta fonction n'utilise pas son paramètre {unused[0]}, mais la variable globale "
        f"{variables[0]}. Elle doit marcher avec n'importe quelles données, celles qu'elle reçoit."
    )
    return evidence.shown(Problem(explanation, "variable_globale"))


def keeps_state(evidence: Evidence) -> Problem | None:
    if not experiments.passes(evidence, [evidence.example.case]):
        return None
    variables = clues.global_variables(evidence.plan.entry)
    where = "une variable globale ou une valeur par défaut"
    if variables:
        where = f"la variable globale {variables[0]}"
    explanation = (
        "Seul, cet appel donne le bon résultat ; après d'autres appels, il ne le donne plus. "
        f"Ta fonction garde quelque chose d'un appel à l'autre : est-ce dans {where} ? "
        "Crée tes variables à l'intérieur de la fonction."
    )
    return evidence.shown(Problem(explanation, "etat_entre_appels"))


def compares_with_is(evidence: Evidence) -> Problem | None:
    place = clues.identity_test(evidence.plan)
    if place is None or not experiments.passes_with_shared_strings(evidence):
        return None
    explanation = (
        "Tu compares avec is, qui teste si c'est le même objet en mémoire. Utilise ==. Dans la "
        "console, cet appel peut marcher par chance : deux textes égaux lus dans un fichier sont, "
        "eux, des objets différents."
    )
    return evidence.shown(Problem(explanation, "is_au_lieu_de_egal", place=place))


def returns_a_text_of_its_own(evidence: Evidence) -> Problem | None:
    """The right answer comes from the arguments, and this one from the pupil's code."""
    case, value = evidence.example.case, evidence.example.outcome.value
    given = repr(case.arguments)
    if not (isinstance(value, str) and value) or repr(value) in given:
        return None
    found = clues.constant(evidence.plan, value)
    if found is None or any(repr(answer) not in given for answer in case.answers):
        return None
    mistake = "texte_en_dur"
    question = "Est-ce une valeur de départ jamais remplacée, ou un cas traité à part ?"
    if found.piece.kind is Kind.STATEMENT:
        mistake = "variable_globale"
        question = "Lis-tu cette variable globale à la place d'un paramètre ?"
    fact = f"Ta fonction renvoie {value[:40]!r}, qui vient de ton code et non de ses arguments."
    return evidence.shown(Problem(f"{fact} {question}", mistake, place=found.place))


def rounds_its_result(evidence: Evidence) -> Problem | None:
    if not clues.may_round(evidence.plan):
        return None  # a rate that is always 0 looks truncated too
    digits = observations.decimals_kept(evidence)
    if digits is None:
        return None
    kept = f"à {counted(digits, 'décimale')}" if digits else "à l'entier"
    explanation = (
        f"Ton résultat est arrondi ou tronqué {kept}. "
        "Renvoie la valeur exacte, sans round, int ni //."
    )
    return evidence.shown(Problem(explanation, "arrondi"))


def writes_a_caret_for_a_power(evidence: Evidence) -> Problem | None:
    place = clues.caret(evidence.plan)
    if place is None or (evidence.slips and Slip(Nature.OPERATOR, place) not in evidence.slips):
        return None
    return evidence.shown(CARET._replace(place=place))


def swaps_its_parameters(evidence: Evidence) -> Problem | None:
    signature, function = evidence.exercise.signature, evidence.plan.entry
    ranks = range(len(signature.parameters))
    if len(ranks) > _MAX_SWAPPED:
        return None
    other_orders = list(itertools.permutations(ranks))[1:]
    if not experiments.passes_in_one_of(evidence, other_orders):
        return None
    explanation = (
        "Ta fonction marche si on échange ses arguments. Ses paramètres sont-ils dans l'ordre de "
        f"l'énoncé, {signature.spelt(evidence.name)}, et les passe-t-elle dans le bon ordre aux "
        "fonctions qu'elle appelle ?"
    )
    if function.parameters == signature.parameters:
        explanation = (
            "Ta fonction confond deux de ses paramètres. "
            "Les passe-t-elle dans le bon ordre à une autre ?"
        )
    return evidence.shown(Problem(explanation, "ordre_des_parametres", place=function.place))


def loops_only_once(evidence: Evidence) -> Problem | None:
    place = patterns.loop_of_one_turn(evidence.plan)
    if place is None or not _is_a_mystery(evidence):
        return None
    explanation = (
        "Quoi qu'il arrive, ta boucle s'arrête dès son premier tour. "
        "Peux-tu déjà répondre, sans avoir regardé la suite ?"
    )
    return evidence.shown(Problem(explanation, "un_seul_tour", place=place))


def removes_from_what_it_goes_through(evidence: Evidence) -> Problem | None:
    place = patterns.removal_during_a_walk(evidence.plan)
    if place is None or not _is_a_mystery(evidence):
        return None
    explanation = (
        "Tu retires des éléments de la liste que ta boucle for est en train de parcourir : "
        "les suivants se décalent, et la boucle en saute."
    )
    return evidence.shown(Problem(explanation, "retrait_en_parcourant", place=place))


def loses_the_order(evidence: Evidence) -> Problem | None:
    cases, outcomes = evidence.exercise.cases, evidence.outcomes
    place = patterns.call_to(evidence.plan, "set", "sort", "sorted")
    if place is None or not _is_a_mystery(evidence):
        return None
    for rank in evidence.wrong:
        if not any(same_items(outcomes[rank].value, each) for each in cases[rank].answers):
            return None
    explanation = "Les éléments sont les bons, mais pas leur ordre. Comment sont-ils rangés ici ?"
    return evidence.shown(Problem(explanation, "ordre_perdu", place=place))


def _is_a_mystery(evidence: Evidence) -> bool:
    """Whether neither a repair nor an exception gives a line."""
    return not (evidence.slips or evidence.example.outcome.failure)


RULES: list[Rule] = [
    costs_too_much,
    contradicts_itself,  # from here on, there is an `evidence.example`
    has_other_parameters,
    needs_a_helper_that_does_not_parse,
    has_lost_its_last_lines,
    holds_a_blank,
    was_stopped,
    lacks_a_method,
    forgets_self,
    shares_its_state,
    changes_nothing,
    returns_nothing,
    makes_a_known_mistake,
]
# Then, if that example is a plain call, which must return.
RULES_ON_A_VALUE: list[Rule] = [
    only_changes_its_arguments,  # from here on, that example's result is wrong
    reads_a_global_for_a_parameter,
    keeps_state,
    compares_with_is,
    returns_a_text_of_its_own,
    rounds_its_result,
    writes_a_caret_for_a_power,
    swaps_its_parameters,
    loops_only_once,
    removes_from_what_it_goes_through,
    loses_the_order,
]
