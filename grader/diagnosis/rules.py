"""The rules: each recognises one cause of failure, and words it for the pupil.

A rule takes the evidence, and returns a problem or None. It answers only when it is sure, since no
hint is better than a wrong one, and it never gives the solution. It is tried only once it is listed
in `ordering`. Pass the problem through `evidence.with_counterexample` to show the call that fails.
"""

from __future__ import annotations

import ast
import itertools
import sys
from typing import Any, Iterable, Sequence

from grader.common.text import counted, listed
from grader.diagnosis import clues, differences, observations, questions
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import CARET, none_from_method, place_of
from grader.diagnosis.syntax import explain_blank, explain_syntax
from grader.judge.comparison import has_the_items
from grader.judge.mistakes import matches
from grader.marking.criteria import NoCredit
from grader.marking.guesses import unused_parameters
from grader.model.exercise import Arguments
from grader.model.mistakes import Nature
from grader.model.result import Problem
from grader.submission.blanks import first_blank
from grader.submission.pieces import Kind
from grader.submission.supplied import supplied

_MAX_SWAPPED = 4  # parameters: beyond that, there are too many orders to try


# Rules for any failure: of a call, of a session, or of the cost.


def costs_too_much(evidence: Evidence) -> Problem | None:
    """Recognise a function that is right on the cases, but slow or wrong on a large input."""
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
    """Recognise two answers that are each acceptable, but together break a property."""
    broken = evidence.run.checklist.broken_pair
    if evidence.faults or broken is None:
        return None
    other = evidence.counterexample(evidence.smallest([broken.pair.second]))
    problem = Problem(
        f"Or {other.call} donne {other.got}, ce qui contredit la règle « {broken.property.name} »."
    )
    return evidence.with_counterexample(problem, evidence.smallest([broken.pair.first]))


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
    return evidence.with_counterexample(problem)


def needs_a_helper_that_does_not_parse(evidence: Evidence) -> Problem | None:
    if not (evidence.linked.broken and evidence.outcomes[evidence.faults[0]].failure):
        return None
    helper = evidence.linked.broken[0]
    problem = explain_syntax(helper.piece)
    explanation = f"Ta fonction a besoin de {helper.name}. {problem.explanation}"
    return problem._replace(explanation=explanation)


def has_lost_its_last_lines(evidence: Evidence) -> Problem | None:
    """Recognise last lines that are badly indented, and have fallen out of the function."""
    function = evidence.linked.entry
    following = function.module.after(function.piece)
    return explain_syntax(following) if following and following.is_a_stray_line else None


def holds_a_blank(evidence: Evidence) -> Problem | None:
    """Recognise a blank of the handout, such as `...`, that is still to be filled."""
    place = first_blank(evidence.linked.pieces)
    return explain_blank(place) if place else None


def was_stopped(evidence: Evidence) -> Problem | None:
    """Recognise a call that was cut short: by an endless loop, say, or a lack of memory."""
    if not evidence.outcomes[-1].stopped:
        return None
    example = evidence.smallest([len(evidence.outcomes) - 1])
    return evidence.with_counterexample(observations.describe(evidence, example), example)


def lacks_a_method(evidence: Evidence) -> Problem | None:
    failure, function = evidence.example.outcome.failure, evidence.linked.entry
    if failure is None or failure.kind != "AttributeError" or failure.frames:
        return None
    for header in evidence.exercise.methods:
        name, parenthesis, _ = header.partition("(")
        if f"'{name}'" in failure.message:
            what = f"de méthode {header}" if parenthesis else f"d'attribut {header}"
            explanation = f"Ta classe n'a pas {what}, que l'énoncé demande."
            return evidence.with_counterexample(
                Problem(explanation, "methode_absente", place=function.place)
            )
    return None


def forgets_self(evidence: Evidence) -> Problem | None:
    place = clues.method_without_self(evidence.linked.entry)
    if place is None or not evidence.example.outcome.failure:
        return None
    explanation = (
        "Python passe l'objet lui-même en premier argument de chaque méthode. "
        "Où est le paramètre qui le reçoit ?"
    )
    return evidence.with_counterexample(
        Problem(explanation, "self_oublie", place=place, covers=Nature.NAME)
    )


def shares_its_state(evidence: Evidence) -> Problem | None:
    """Recognise a class whose failing session passes when no other has come before it."""
    if not evidence.exercise.methods or evidence.outcomes[-1].stopped:
        return None
    if not evidence.passes([evidence.exercise.cases[evidence.faults[-1]]]):
        return None
    explanation = (
        "Un nouvel objet de ta classe se souvient de ceux qui ont été créés avant lui. "
        "Chaque attribut est-il créé dans __init__, avec une valeur toute neuve ?"
    )
    return Problem(explanation, "etat_entre_appels")


def changes_nothing(evidence: Evidence) -> Problem | None:
    """Recognise a function that must work in place, and never changes its argument."""
    is_in_place = evidence.exercise.arguments is Arguments.IN_PLACE
    if not (is_in_place and evidence.run.checklist.no_credit is NoCredit.ARGUMENT):
        return None
    explanation = (
        "Ta fonction ne modifie jamais ce qu'elle reçoit, alors que c'est ce qu'on lui demande. "
        "Ni return, ni une affectation à son paramètre ne changent la liste de celui qui l'appelle."
    )
    return evidence.with_counterexample(Problem(explanation, "pas_en_place", covers=Nature.COPY))


def returns_nothing(evidence: Evidence) -> Problem | None:
    values = [outcome.value for outcome in evidence.outcomes if not outcome.failure]
    if evidence.outcomes[evidence.faults[0]].failure or any(each is not None for each in values):
        return None
    if evidence.example.case.must_raise:
        return None
    return evidence.with_counterexample(_why_nothing(evidence))


def _why_nothing(evidence: Evidence) -> Problem:
    piece = evidence.linked.entry.piece
    returns = [node for node in piece.walk() if isinstance(node, ast.Return)]
    if clues.prints_its_result(piece):
        return Problem(
            "Ta fonction affiche son résultat avec print, mais ne le renvoie pas. Utilise return : "
            "c'est ce qui permet à une autre fonction de s'en servir.",
            "print_au_lieu_de_return",
            covers=Nature.PRINT,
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
            covers=Nature.RETURN,
        )
    return Problem(
        "Ta fonction ne renvoie rien : il lui manque un return.",
        "sans_return",
        covers=Nature.RETURN,
    )


def makes_a_known_mistake(evidence: Evidence) -> Problem | None:
    """Recognise a function that behaves like exactly one of the pack's wrong solutions."""
    exercise, right = evidence.exercise, evidence.run.checklist.right
    mistakes = evidence.pack.mistakes(exercise.signature.id)
    found = matches(exercise, mistakes, evidence.outcomes, right)
    if len(found) != 1:
        return None
    mistake, showing = found[0]
    example = evidence.smallest([rank for rank in showing if not right[rank]] or showing)
    failure = example.outcome.failure
    place = place_of(evidence.linked, failure, evidence.right_helpers) if failure else None
    explanation = f"{mistake.hint} {observations.alteration(exercise, example)}".strip()
    problem = evidence.with_counterexample(
        Problem(explanation, mistake.id, place=place, is_the_packs=True), example
    )
    return questions.at_the_slips(problem, evidence.slips, mistake.questions)


# Rules for a plain call that must return a value.


def only_changes_its_arguments(evidence: Evidence) -> Problem | None:
    """Recognise a function whose results are right, but which damages what it is given."""
    if evidence.wrong:
        return None
    explanation = (
        f"{observations.alteration(evidence.exercise, evidence.example)} "
        "Ta fonction modifie ce qu'elle reçoit : celui qui l'appelle perd ses données. "
        "Travaille sur une copie, ou construis une nouvelle liste."
    )
    place = clues.change_to_an_argument(evidence.linked.entry)
    return evidence.with_counterexample(
        Problem(explanation.strip(), "arguments_modifies", place=place)
    )


def reads_a_global_for_a_parameter(evidence: Evidence) -> Problem | None:
    unused = unused_parameters(evidence.linked.entry, evidence.exercise)
    variables = clues.global_variables(evidence.linked.entry)
    if not (unused and variables):
        return None
    explanation = (
        f"Ta fonction n'utilise pas son paramètre {unused[0]}, mais la variable globale "
        f"{variables[0]}. Elle doit marcher avec n'importe quelles données, celles qu'elle reçoit."
    )
    return evidence.with_counterexample(Problem(explanation, "variable_globale"))


def keeps_state(evidence: Evidence) -> Problem | None:
    """Recognise a call that fails after other calls, and passes alone."""
    if not evidence.passes([evidence.example.case]):
        return None
    lead = "Seul, cet appel donne le bon résultat ; après d'autres appels, il ne le donne plus."
    variables = clues.global_variables(evidence.linked.entry)
    read = {name for piece in evidence.linked.pieces for name in piece.reads}
    given = [x for x in supplied(evidence.exercise.signature.supplied).variables if x in read]
    if given and not set(evidence.linked.variables) - set(given):
        explanation = (
            f"{lead} Ta fonction modifie-t-elle {listed(given, 'ou')}, que l'énoncé fournit ? "
            "L'appel suivant doit tout retrouver intact."
        )
        return evidence.with_counterexample(Problem(explanation, "etat_entre_appels"))
    where = "une variable globale ou une valeur par défaut"
    if variables:
        where = f"la variable globale {variables[0]}"
    explanation = (
        f"{lead} Ta fonction garde quelque chose d'un appel à l'autre : est-ce dans {where} ? "
        "Crée tes variables à l'intérieur de la fonction."
    )
    return evidence.with_counterexample(Problem(explanation, "etat_entre_appels"))


def compares_with_is(evidence: Evidence) -> Problem | None:
    """Recognise an `is`, where the failing cases pass once equal strings are one object."""
    place = clues.identity_test(evidence.linked)
    failed = [evidence.exercise.cases[rank] for rank in evidence.wrong]
    if place is None or not evidence.passes(failed, _interned, shared=True):
        return None
    explanation = (
        "Tu compares avec is, qui teste si c'est le même objet en mémoire. Utilise ==. Dans la "
        "console, cet appel peut marcher par chance : deux textes égaux lus dans un fichier sont, "
        "eux, des objets différents."
    )
    return evidence.with_counterexample(
        Problem(explanation, "is_au_lieu_de_egal", place=place, covers=Nature.COMPARISON)
    )


def _interned(value: Any) -> Any:
    if isinstance(value, (list, tuple, set, frozenset)):
        return type(value)(map(_interned, value))
    if isinstance(value, dict):
        return {_interned(key): _interned(item) for key, item in value.items()}
    return sys.intern(value) if isinstance(value, str) else value


def returns_a_text_of_its_own(evidence: Evidence) -> Problem | None:
    """Recognise a text that comes from the code, where the answer comes from the arguments."""
    case, value = evidence.example.case, evidence.example.outcome.value
    given = repr(case.arguments)
    if not (isinstance(value, str) and value) or repr(value) in given:
        return None
    found = clues.constant(evidence.linked, value)
    if found is None or any(repr(answer) not in given for answer in case.answers):
        return None
    mistake = "texte_en_dur"
    question = "Est-ce une valeur de départ jamais remplacée, ou un cas traité à part ?"
    if found.piece.kind is Kind.STATEMENT:
        mistake = "variable_globale"
        question = "Lis-tu cette variable globale à la place d'un paramètre ?"
    fact = f"Ta fonction renvoie {value[:40]!r}, qui vient de ton code et non de ses arguments."
    return evidence.with_counterexample(Problem(f"{fact} {question}", mistake, place=found.place))


def rounds_its_result(evidence: Evidence) -> Problem | None:
    if not clues.may_round(evidence.linked):
        return None  # a rate that is always 0 looks truncated too
    digits = differences.decimals_kept(evidence.exercise.cases, evidence.outcomes, evidence.wrong)
    if digits is None:
        return None
    kept = f"à {counted(digits, 'décimale')}" if digits else "à l'entier"
    explanation = (
        f"Ton résultat est arrondi ou tronqué {kept}. "
        "Renvoie la valeur exacte, sans round, int ni //."
    )
    return evidence.with_counterexample(Problem(explanation, "arrondi"))


def writes_a_caret_for_a_power(evidence: Evidence) -> Problem | None:
    place = clues.caret(evidence.linked)
    if place is None or not evidence.may_blame(place, Nature.OPERATOR):
        return None
    return evidence.with_counterexample(CARET._replace(place=place))


def swaps_its_parameters(evidence: Evidence) -> Problem | None:
    signature, function = evidence.exercise.signature, evidence.linked.entry
    ranks = range(len(signature.parameters))
    if len(ranks) > _MAX_SWAPPED:
        return None
    other_orders = list(itertools.permutations(ranks))[1:]
    if not _passes_in_one_of(evidence, other_orders):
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
    return evidence.with_counterexample(
        Problem(explanation, "ordre_des_parametres", place=function.place, covers=Nature.ORDER)
    )


def _passes_in_one_of(evidence: Evidence, orders: Iterable[Sequence[int]]) -> bool:
    """Tell whether every case passes with its arguments given in one of these orders."""
    for order in orders:
        passed = _passes_in(evidence, order)
        if passed is not False:
            return bool(passed)  # after a stop, another try would pay the limit again
    return False


def _passes_in(evidence: Evidence, order: Sequence[int]) -> bool | None:
    def reordered(arguments: list[Any]) -> list[Any]:
        return [arguments[rank] for rank in order]

    cases = evidence.exercise.cases
    first_failed = cases[evidence.wrong[0]]  # one call rejects most orders
    return evidence.passes([first_failed], reordered) and evidence.passes(cases, reordered)


def loops_only_once(evidence: Evidence) -> Problem | None:
    place = clues.loop_of_one_turn(evidence.linked)
    if place is None or not _has_no_line_yet(evidence):
        return None
    explanation = (
        "Quoi qu'il arrive, ta boucle s'arrête dès son premier tour. "
        "Peux-tu déjà répondre, sans avoir regardé la suite ?"
    )
    return evidence.with_counterexample(Problem(explanation, "un_seul_tour", place=place))


def removes_from_what_it_goes_through(evidence: Evidence) -> Problem | None:
    place = clues.removal_while_looping(evidence.linked)
    if place is None or not _has_no_line_yet(evidence):
        return None
    explanation = (
        "Tu retires des éléments de la liste que ta boucle for est en train de parcourir : "
        "les suivants se décalent, et la boucle en saute."
    )
    return evidence.with_counterexample(Problem(explanation, "retrait_en_parcourant", place=place))


def loses_the_order(evidence: Evidence) -> Problem | None:
    """Recognise results that hold the right items, which a set or a sort has reordered."""
    cases, outcomes = evidence.exercise.cases, evidence.outcomes
    place = clues.call_to(evidence.linked, "set", "sort", "sorted")
    if place is None or not _has_no_line_yet(evidence):
        return None
    for rank in evidence.wrong:
        if not has_the_items(cases[rank], outcomes[rank].value):
            return None
    explanation = "Les éléments sont les bons, mais pas leur ordre. Comment sont-ils rangés ici ?"
    return evidence.with_counterexample(Problem(explanation, "ordre_perdu", place=place))


def _has_no_line_yet(evidence: Evidence) -> bool:
    """Tell whether neither a repair nor an exception points at a line."""
    return not (evidence.slips or evidence.example.outcome.failure)
