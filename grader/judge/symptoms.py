"""General diagnoses that the code and its outcomes are enough to make, whatever the exercise."""

from __future__ import annotations

import ast
import re
from typing import Any, Sequence

from grader.judge.comparison import alike, broken_properties
from grader.judge.exceptions import none_from_method, type_name
from grader.model import Case, Comparison, Exercise, Outcome
from grader.result import Place, Problem
from grader.submission.linking import Plan
from grader.submission.module import Function
from grader.submission.pieces import Kind
from grader.text import counted

_WHY_NONE = "Finit-elle sans passer par un return, ou renvoie-t-elle une variable restée à sa valeur de départ ?"
_CUTS = r"\b(round|around|rint|int|floor|ceil|trunc|format|astype)\b|//|\.\d+f"


def definition(function: Function) -> Place:
    return function.piece.block.place(getattr(function.piece.node, "lineno", function.piece.first))


def wrong_parameters(function: Function, exercise: Exercise, name: str) -> Problem | None:
    signature = exercise.signature
    if function.accepts(len(signature.parameters)):
        return None
    return Problem(
        f"Ta fonction n'a pas le bon nombre de paramètres. Elle doit en avoir {len(signature.parameters)} : "
        f"{signature.spelt(name)}. {exercise.reminder}".strip(),
        "nombre_de_parametres",
        place=definition(function),
    )


def swapped(function: Function, exercise: Exercise, name: str) -> Problem:
    """For a function that is right once its arguments are given in another order."""
    own = [parameter.arg for parameter in function.node.args.args] if function.node else []
    if own == exercise.signature.parameters:
        explanation = "Ta fonction confond deux de ses paramètres. Les passe-t-elle dans le bon ordre à une autre ?"
    else:
        explanation = (
            "Ta fonction marche si on échange ses arguments. Ses paramètres sont-ils dans l'ordre de l'énoncé, "
            f"{exercise.signature.spelt(name)}, et les passe-t-elle dans le bon ordre aux fonctions qu'elle appelle ?"
        )
    return Problem(explanation, "ordre_des_parametres", place=definition(function))


def blank(plan: Plan) -> Problem | None:
    """`...` where a value or a whole block should be. Left beside other statements, it does no harm."""
    for piece in plan.pieces:
        for node in piece.walk():
            if isinstance(node, (ast.Expr, ast.Tuple, ast.arg)):
                continue
            for field, held in ast.iter_fields(node):
                for child in held if isinstance(held, list) else [held]:
                    alone = isinstance(child, ast.Expr) and held == [child]
                    value = child.value if alone else child
                    if isinstance(value, ast.Constant) and value.value is ... and field != "annotation":
                        place = piece.block.place(value.lineno)
                        return Problem("Il reste des pointillés (...) à remplacer par ton code.", "trou", place=place)
    return None


def returns_nothing(plan: Plan, outcomes: Sequence[Outcome], faults: list[int]) -> Problem | None:
    returned = [outcome for outcome in outcomes if not outcome.failure]
    if not returned or any(outcome.value is not None for outcome in returned) or outcomes[faults[0]].failure:
        return None
    piece = plan.entry.piece
    returns = [node for node in piece.walk() if isinstance(node, ast.Return) and node.value]
    returns_print = any(getattr(getattr(node.value, "func", None), "id", "") == "print" for node in returns)
    prints = [node for node in piece.walk() if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"]
    shows_a_value = any(not isinstance(value, ast.Constant) for node in prints for value in node.args)
    if returns_print or (shows_a_value and not returns):
        return Problem(
            "Ta fonction affiche son résultat avec print, mais ne le renvoie pas. Utilise return : "
            "c'est ce qui permet à une autre fonction de s'en servir.",
            "print_au_lieu_de_return",
        )
    if returns:
        return none_from_method(plan) or Problem(
            f"Ta fonction renvoie toujours None. {_WHY_NONE}",
            "renvoie_none",
        )
    return Problem("Ta fonction ne renvoie rien : il lui manque un return.", "sans_return")


def rounds(plan: Plan, exercise: Exercise, outcomes: Sequence[Outcome], faults: list[int]) -> Problem | None:
    """Every wrong answer is a right one, cut to the same number of decimals."""
    if not any(re.search(_CUTS, piece.source) for piece in plan.pieces):
        return None  # a rate that is always 0 looks truncated too
    for digits in range(6):
        for cut in (round, lambda value, digits: int(value * 10**digits) / 10**digits):
            if all(
                not outcomes[n].failure
                and any(_is_cut(outcomes[n].value, answer, cut, digits) for answer in exercise.cases[n].answers)
                for n in faults
            ) and all(_is_cut(outcome.value, outcome.value, round, digits) for outcome in outcomes):
                kept = f"à {counted(digits, 'décimale')}" if digits else "à l'entier"
                return Problem(
                    f"Ton résultat est arrondi ou tronqué {kept}. Renvoie la valeur exacte, sans round, int ni //.",
                    "arrondi",
                )
    return None


def _is_cut(got: Any, exact: Any, cut: Any, digits: int) -> bool:
    if isinstance(exact, (list, tuple)):
        return (
            isinstance(got, (list, tuple))
            and len(got) == len(exact)
            and all(_is_cut(one, other, cut, digits) for one, other in zip(got, exact))
        )
    if not (isinstance(exact, float) and isinstance(got, (int, float)) and abs(exact) < 1e15 and abs(got) < 1e15):
        return bool(got == exact)
    # The pupil's own value, before it was cut, may have been a hair away from ours.
    return any(abs(got - cut(exact * nudge, digits)) < 1e-9 * max(1, abs(got)) for nudge in (1, 1 - 1e-12, 1 + 1e-12))


def _unused(function: Function, exercise: Exercise) -> list[str]:
    if function.node is None:
        return []
    read = {
        node.id for node in ast.walk(function.node) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    asked = function.node.args.args[: len(exercise.signature.parameters)]
    return [parameter.arg for parameter in asked if parameter.arg not in read]


def global_variables(plan: Plan) -> list[str]:
    """The top-level variables that the function's own code uses."""
    piece, module = plan.entry.piece, plan.entry.module
    return [
        name
        for name in sorted(piece.reads | piece.changes)
        if not module.definitions(name) and any(other.kind is Kind.STATEMENT for other in module.binding(name))
    ]


def uses_global(plan: Plan, exercise: Exercise) -> Problem | None:
    unused, variables = _unused(plan.entry, exercise), global_variables(plan)
    if not (unused and variables):
        return None
    return Problem(
        f"Ta fonction n'utilise pas son paramètre {unused[0]}, mais la variable globale {variables[0]}. "
        "Elle doit marcher avec n'importe quelles données, celles qu'elle reçoit.",
        "variable_globale",
    )


def written_in(plan: Plan, case: Case, outcome: Outcome) -> Problem | None:
    """A text that comes from the pupil's code, where the right answer comes from the arguments."""
    value, given = outcome.value, repr(case.arguments)
    if (
        not (isinstance(value, str) and value)
        or repr(value) in given
        or not all(repr(a) in given for a in case.answers)
    ):
        return None
    for piece in plan.pieces:
        for node in piece.walk():
            if isinstance(node, ast.Constant) and node.value == value:
                mistake, why = "texte_en_dur", "Est-ce une valeur de départ jamais remplacée, ou un cas traité à part ?"
                if piece.kind is Kind.STATEMENT:
                    mistake, why = "variable_globale", "Lis-tu cette variable globale à la place d'un paramètre ?"
                explanation = (
                    f"Ta fonction renvoie {value[:40]!r}, qui vient de ton code et non de ses arguments. {why}"
                )
                return Problem(explanation, mistake, place=piece.block.place(node.lineno))
    return None


def observation(plan: Plan, exercise: Exercise, case: Case, outcome: Outcome) -> str:
    """What can be said for sure of a wrong value whose cause is unknown."""
    value = outcome.value
    if value is None:
        return f"Ici, ta fonction renvoie None. {_WHY_NONE}"
    if case.answers and all(_family(value) != _family(answer) for answer in case.answers):
        got = type_name(getattr(value, "kind", type(value).__name__))
        return f"Ta fonction renvoie {got}, alors qu'on attend {_family(case.answers[0])}."
    unused = _unused(plan.entry, exercise)
    if unused:
        return f"Ta fonction n'utilise pas son paramètre {unused[0]}."
    broken = broken_properties(exercise, case, value)
    if broken:
        return f"Ce résultat ne respecte pas la règle « {broken[0]} »."
    if any(alike(exercise._replace(comparison=Comparison.UNORDERED), value, answer) for answer in case.answers):
        return "Les éléments sont les bons, mais pas leur ordre."
    return "Déroule ta fonction à la main sur cet appel, pour voir où elle s'écarte de l'énoncé."


def _family(value: object) -> str:
    kind = type(value).__name__
    return "un nombre" if kind in ("int", "float") else type_name("list" if kind == "tuple" else kind)
