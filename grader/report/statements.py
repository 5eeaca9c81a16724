"""The exercises as pupils read them: the list of them all, and each one's statement."""

from __future__ import annotations

import re
from typing import Iterator

from grader.common.installation import COMMAND
from grader.common.text import listed
from grader.judge import display
from grader.judge.constraints import FORMAT, RECURSION
from grader.marking.criteria import leaves
from grader.model.case import Case, Command, Origin
from grader.model.exercise import Arguments, Exercise, Form, Item
from grader.model.values import Instance, Opaque, Printed, Raised
from grader.pack.compiled import Pack

_SKIP = "  # doctest: +SKIP"
_IGNORE_THE_MESSAGE = "  # doctest: +IGNORE_EXCEPTION_DETAIL"
_BANS = {FORMAT: "format (y compris dans une f-string ou avec %)", "fstring": "les f-strings"}
_REQUIREMENTS = {RECURSION: "la récursion", "fstring": "une f-string"}
_IN_PLACE = "La fonction doit modifier ce qu'elle reçoit : c'est ce résultat qui est noté."
_OUTPUT = "L'affichage est comparé ligne par ligne."


def catalogue(pack: Pack) -> str:
    """List the pack's exercises and assignments."""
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


def page(exercise: Exercise, name: str) -> str:
    """Write all that a pupil is told of an exercise, whose function is to be called `name`."""
    signature = exercise.signature
    shown = "\n".join(for_reading(examples(exercise, name)))
    supplied = signature.supplied and f"Ce code est fourni :\n\n{signature.supplied.strip()}"
    parts = [signature.title, signature.header(name), statement(exercise, name), supplied, shown]
    return "\n\n".join(filter(None, parts)) + "\n"


def renamed(exercise: Exercise, prose: str, name: str) -> str:
    """Return the prose with `name` in place of the exercise's own name for its function."""
    return display.renamed(exercise.signature, prose, name)


def statement(exercise: Exercise, name: str) -> str:
    """Write the teacher's statement, followed by the rules that are marked."""
    prose = renamed(exercise, exercise.statement.strip(), name)
    return "\n\n".join(filter(None, [prose, "\n".join(rules(exercise))]))


def rules(exercise: Exercise) -> Iterator[str]:
    """Yield a sentence on each thing that is marked, since the teacher may have left it out."""
    commands = [command for case in exercise.cases for command in case.script]
    if exercise.keeps_its_arguments:
        yield "La fonction ne doit pas modifier ses arguments."
    if exercise.arguments is Arguments.IN_PLACE:
        yield _IN_PLACE
    if exercise.methods:
        yield f"La classe doit avoir : {listed(exercise.methods)}. Le reste est libre."
    if any(command.prints for command in commands):
        asks = any(command.keys for command in commands)
        yield f"{_OUTPUT} Le texte des questions est libre." if asks else _OUTPUT
    if exercise.files:
        yield f"Fourni dans le dossier courant : {listed(file.name for file in exercise.files)}."
    if exercise.forbidden:
        bans = listed(_BANS.get(word, word) for word in exercise.forbidden)
        yield f"Interdit dans cet exercice : {bans}."
    if exercise.required:
        words = listed(_REQUIREMENTS.get(word, word) for word in exercise.required)
        yield f"Exigé dans cet exercice : {words}."
    if exercise.cost:
        yield f"Le coût est noté : le nombre d'étapes doit croître comme {exercise.cost.growth}."


def examples(exercise: Exercise, name: str) -> list[str]:
    """Write the examples in doctest form. A program's are written as its keyboard and screen."""
    cases = [case for case in exercise.cases if case.origin is Origin.EXAMPLE]
    if exercise.signature.form is Form.PROGRAM:
        lines = [line for case in cases for line in ("", *_program_example(exercise, case))]
        return lines[1:]  # a blank line between runs, and none before the first
    return [line for case in cases for line in _doctest_example(exercise, name, case)]


def _program_example(exercise: Exercise, case: Case) -> list[str]:
    [command], steps = case.script, case.answers[0].steps
    screen = [f"    {line}" for line in display.answered(steps[0])]
    return [*display.typed(exercise.signature, "", command), "écran :", *screen]


def _doctest_example(exercise: Exercise, name: str, case: Case) -> Iterator[str]:
    """Yield one example. Where properties alone decide, there is no one answer to show."""
    script = case.script or [Command(display.call(name, case.arguments))]
    steps = case.answers[0].steps if case.script and case.answers else case.answers[:1]
    for rank, command in enumerate(script):
        step = steps[rank] if rank < len(steps) else None
        first, *others = display.typed(exercise.signature, name, command)
        can_be_run = len(case.answers) == 1 and not command.keys and not _holds_an_object(step)
        directive = _IGNORE_THE_MESSAGE if isinstance(step, Raised) else ""
        yield first + (directive if can_be_run else _SKIP)
        yield from others
        yield from (line or "<BLANKLINE>" for line in display.answered(step))


def _holds_an_object(step: object) -> bool:
    values = leaves(step.value if isinstance(step, Printed) else step)
    return any(isinstance(value, (Instance, Opaque)) for value in values)


def for_reading(lines: list[str]) -> list[str]:
    """Remove from the examples what only doctest needs."""
    return [re.sub(r"  # doctest: \S+$|^<BLANKLINE>$", "", line) for line in lines]
