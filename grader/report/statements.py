"""The exercises as pupils read them: the list, and one statement."""

from __future__ import annotations

import re

from grader.installation import COMMAND
from grader.judge import display
from grader.judge.forbidden import FORMAT
from grader.model.case import Origin
from grader.model.exercise import Exercise, Item
from grader.pack.compiled import Pack
from grader.text import listed

_ONE_ANSWER_AMONG_OTHERS = "  # doctest: +SKIP"
_BANS = {FORMAT: "format (y compris dans une f-string ou avec %)", "fstring": "les f-strings"}


def catalogue(pack: Pack) -> str:
    exercises = {signature.spelt(): signature.title for signature in pack.signatures.values()}
    assignments = {
        name: ", ".join(_item(pack, item) for item in assignment.items)
        for name, assignment in pack.assignments.items()
    }
    lines = ["Exercices", *_columns(exercises), "", "Devoirs", *_columns(assignments), ""]
    unfinished = [*pack.unfinished.exercises, *pack.unfinished.assignments]
    if unfinished:
        lines += [f"Pas encore utilisables : {listed(unfinished)}. Voir {COMMAND} verifier", ""]
    return "\n".join([*lines, f"Pour lire un énoncé : {COMMAND} exercices NOM\n"])


def _item(pack: Pack, item: Item) -> str:
    is_renamed = item.name != pack.signatures[item.exercise].name
    return f"{item.name} (c'est {item.exercise})" if is_renamed else item.name


def _columns(rows: dict[str, str]) -> list[str]:
    width = max(map(len, rows), default=0)
    return [f"  {left:{width}}  {right}" for left, right in rows.items()]


def renamed(exercise: Exercise, prose: str, name: str) -> str:
    return re.sub(rf"\b{exercise.signature.name}(?=\()", name, prose)


def statement(exercise: Exercise, name: str) -> str:
    rules = ["La fonction ne doit pas modifier ses arguments."]
    if exercise.forbidden:
        bans = listed(_BANS.get(word, word) for word in exercise.forbidden)
        rules.append(f"Interdit dans cet exercice : {bans}.")
    return "\n\n".join([renamed(exercise, exercise.statement.strip(), name), "\n".join(rules)])


def examples(exercise: Exercise, name: str) -> list[str]:
    """In doctest form. Where properties alone decide, there is no one answer to show."""
    lines = []
    for case in exercise.cases:
        if case.origin is Origin.EXAMPLE:
            comment = "" if len(case.answers) == 1 else _ONE_ANSWER_AMONG_OTHERS
            lines.append(f">>> {display.call(name, case.arguments)}{comment}")
            lines += [display.literal(each) for each in case.answers[:1] if each is not None]
    return lines


def page(exercise: Exercise, name: str) -> str:
    signature = exercise.signature
    shown = "\n".join(examples(exercise, name)).replace(_ONE_ANSWER_AMONG_OTHERS, "")
    parts = [signature.title, f"def {signature.spelt(name)}:", statement(exercise, name), shown]
    return "\n\n".join(filter(None, parts)) + "\n"
