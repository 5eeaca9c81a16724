"""The rules that hold only for a plain call, which must return a value.

`rules` gives their order.
"""

from __future__ import annotations

import itertools

from grader.common.text import counted, listed
from grader.diagnosis import clues, experiments, observations, patterns, rounding
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import CARET
from grader.judge.comparison import same_items
from grader.model.mistakes import Nature
from grader.model.result import Problem, Slip
from grader.submission.pieces import Kind
from grader.submission.supplied import supplied

_MAX_SWAPPED = 4  # parameters: beyond that, there are too many orders to try


def only_changes_its_arguments(evidence: Evidence) -> Problem | None:
    if evidence.wrong:
        return None
    explanation = (
        f"{observations.alteration(evidence.exercise, evidence.example)} "
        "Ta fonction modifie ce qu'elle reçoit : celui qui l'appelle perd ses données. "
        "Travaille sur une copie, ou construis une nouvelle liste."
    )
    place = patterns.change_to_an_argument(evidence.linked.entry)
    return evidence.shown(Problem(explanation.strip(), "arguments_modifies", place=place))


def reads_a_global_for_a_parameter(evidence: Evidence) -> Problem | None:
    unused = clues.unused_parameters(evidence.linked.entry, evidence.exercise)
    variables = clues.global_variables(evidence.linked.entry)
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
    lead = "Seul, cet appel donne le bon résultat ; après d'autres appels, il ne le donne plus."
    variables = clues.global_variables(evidence.linked.entry)
    read = {name for piece in evidence.linked.pieces for name in piece.reads}
    given = [x for x in supplied(evidence.exercise.signature.supplied).variables if x in read]
    if given and not set(evidence.linked.variables) - set(given):
        explanation = (
            f"{lead} Ta fonction modifie-t-elle {listed(given, 'ou')}, que l'énoncé fournit ? "
            "L'appel suivant doit tout retrouver intact."
        )
        return evidence.shown(Problem(explanation, "etat_entre_appels"))
    where = "une variable globale ou une valeur par défaut"
    if variables:
        where = f"la variable globale {variables[0]}"
    explanation = (
        f"{lead} Ta fonction garde quelque chose d'un appel à l'autre : est-ce dans {where} ? "
        "Crée tes variables à l'intérieur de la fonction."
    )
    return evidence.shown(Problem(explanation, "etat_entre_appels"))


def compares_with_is(evidence: Evidence) -> Problem | None:
    place = clues.identity_test(evidence.linked)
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
    found = clues.constant(evidence.linked, value)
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
    if not clues.may_round(evidence.linked):
        return None  # a rate that is always 0 looks truncated too
    digits = rounding.decimals_kept(evidence)
    if digits is None:
        return None
    kept = f"à {counted(digits, 'décimale')}" if digits else "à l'entier"
    explanation = (
        f"Ton résultat est arrondi ou tronqué {kept}. "
        "Renvoie la valeur exacte, sans round, int ni //."
    )
    return evidence.shown(Problem(explanation, "arrondi"))


def writes_a_caret_for_a_power(evidence: Evidence) -> Problem | None:
    place = clues.caret(evidence.linked)
    if place is None or (evidence.slips and Slip(Nature.OPERATOR, place) not in evidence.slips):
        return None
    return evidence.shown(CARET._replace(place=place))


def swaps_its_parameters(evidence: Evidence) -> Problem | None:
    signature, function = evidence.exercise.signature, evidence.linked.entry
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
    place = patterns.loop_of_one_turn(evidence.linked)
    if place is None or not _is_a_mystery(evidence):
        return None
    explanation = (
        "Quoi qu'il arrive, ta boucle s'arrête dès son premier tour. "
        "Peux-tu déjà répondre, sans avoir regardé la suite ?"
    )
    return evidence.shown(Problem(explanation, "un_seul_tour", place=place))


def removes_from_what_it_goes_through(evidence: Evidence) -> Problem | None:
    place = patterns.removal_during_a_walk(evidence.linked)
    if place is None or not _is_a_mystery(evidence):
        return None
    explanation = (
        "Tu retires des éléments de la liste que ta boucle for est en train de parcourir : "
        "les suivants se décalent, et la boucle en saute."
    )
    return evidence.shown(Problem(explanation, "retrait_en_parcourant", place=place))


def loses_the_order(evidence: Evidence) -> Problem | None:
    cases, outcomes = evidence.exercise.cases, evidence.outcomes
    place = patterns.call_to(evidence.linked, "set", "sort", "sorted")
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
