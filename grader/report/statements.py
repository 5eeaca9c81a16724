"""The exercises as pupils read them: the list, and one statement."""

from __future__ import annotations

import re

from grader.judge import display
from grader.model import Exercise, Origin
from grader.pack.opening import Pack
from grader.text import listed


def catalogue(pack: Pack) -> str:
    signatures = list(pack.signatures.values())
    width = max((len(signature.spelt()) for signature in signatures), default=0)
    lines = ["Exercices", *(f"  {signature.spelt():{width}}  {signature.title}" for signature in signatures)]
    lines += ["", "Devoirs"]
    width = max(map(len, pack.assignments), default=0)
    for assignment in pack.assignments.values():
        names = [
            item.name + (f" (c'est {item.exercise})" if item.name != pack.signatures[item.exercise].name else "")
            for item in assignment.items
        ]
        lines.append(f"  {assignment.name:{width}}  {', '.join(names)}")
    return "\n".join([*lines, "", "Pour lire un énoncé : python -m grader exercices NOM"]) + "\n"


def renamed(exercise: Exercise, prose: str, name: str) -> str:
    return re.sub(rf"\b{exercise.signature.name}(?=\()", name, prose)


def statement(exercise: Exercise, name: str) -> str:
    rules = ["La fonction ne doit pas modifier ses arguments."]
    if exercise.forbidden:
        rules.append(f"Interdit dans cet exercice : {listed(exercise.forbidden)}.")
    return "\n\n".join([renamed(exercise, exercise.statement.strip(), name), "\n".join(rules)])


def examples(exercise: Exercise, name: str) -> list[str]:
    """In doctest form. Where properties alone decide, there is no one answer to show."""
    lines = []
    for case in exercise.cases:
        if case.origin is Origin.EXAMPLE:
            shown = [display.literal(answer) for answer in case.answers[:1] if answer is not None]
            free = "  # doctest: +SKIP" if len(case.answers) != 1 else ""  # one answer among others
            lines += [f">>> {display.call(name, case.arguments)}{free}", *shown]
    return lines


def page(exercise: Exercise, name: str) -> str:
    signature = exercise.signature
    shown = [line.replace("  # doctest: +SKIP", "") for line in examples(exercise, name)]
    parts = [signature.title, f"def {signature.spelt(name)}:", statement(exercise, name), "\n".join(shown)]
    return "\n\n".join(filter(None, parts)) + "\n"
