"""Explain a name that is not defined: a missing import, or a typing slip."""

from __future__ import annotations

import re

from grader.common.text import nearest
from grader.diagnosis import clues
from grader.model.outcome import Failure
from grader.model.result import Problem
from grader.submission.libraries import LIBRARY_OF, MATH_CONSTANTS, PYTHONS_NAMES, import_for
from grader.submission.linking import Plan


def missing_name(failure: Failure) -> str | None:
    found = re.match(r"name '(\w+)' is not defined", failure.message)
    return found[1] if found and failure.kind == "NameError" else None


def is_typo(plan: Plan, name: str) -> bool:
    """Whether it is more likely one of the pupil's variables than a library's function."""
    return nearest(name, clues.variables(plan), 0.8) is not None


def explain_undefined(plan: Plan, name: str) -> Problem:
    fact = f"NameError. Le nom {name} n'est pas défini."
    line = _missing_import(plan, name)
    if line:
        return Problem(f"{fact} Il manque la ligne « {line} ».", "import_oublie")
    meant = _meant(plan, name)
    if meant:
        return Problem(f"{fact} Voulais-tu écrire {meant} ?", "nom_inconnu")
    question = "Est-il bien écrit, et reçoit-il une valeur avant cette ligne ?"
    return Problem(f"{fact} {question}", "nom_inconnu")


def _missing_import(plan: Plan, name: str) -> str | None:
    if name not in LIBRARY_OF:
        return import_for(name)
    is_used_as_such = _is_called(plan, name) or name in MATH_CONSTANTS
    return import_for(name) if is_used_as_such and not is_typo(plan, name) else None


def _is_called(plan: Plan, name: str) -> bool:
    return any(name in piece.calls for piece in plan.pieces)


def _meant(plan: Plan, name: str) -> str | None:
    """A name that is called is a function's. Any other is first sought among the variables."""
    variables = clues.variables(plan)
    defined = set(plan.entry.module.names) - {plan.entry.name}
    if _is_called(plan, name):
        functions = defined.union(PYTHONS_NAMES) - variables
        return nearest(name, functions, 0.7) or nearest(name, variables, 0.7)
    return nearest(name, variables | defined, 0.7) or nearest(name, PYTHONS_NAMES, 0.85)
