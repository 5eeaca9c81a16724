"""Say how the last command of a session, or a call that must raise, goes wrong."""

from __future__ import annotations

import itertools
import re
from typing import Any, Sequence

from grader.common.text import counted, fold, listed, shorten
from grader.judge import display
from grader.judge.comparison import same, same_line
from grader.judge.display import literal
from grader.judge.outputs import compared_lines
from grader.judge.sessions import steps_of
from grader.model.case import Case, Command, Origin
from grader.model.exercise import Arguments, Exercise, Form
from grader.model.outcome import Example, Failure
from grader.model.values import Opaque, Printed, Raised

_MAX_LINES = 14


def last_steps(example: Example) -> tuple[Any, Any] | None:
    """What it gave, and what it should have. None if the session did not get there."""
    case, outcome = example.case, example.outcome
    got = steps_of(case, outcome.value)
    return (got[-1], case.answers[0].steps[-1]) if got and case.answers else None


def commands_of(exercise: Exercise, name: str, example: Example) -> str:
    """The last is left unanswered. One command alone is written as a call is."""
    case = example.case
    steps = case.answers[0].steps[:-1] if case.answers else []
    script = list(case.script)
    if case.origin is not Origin.EXAMPLE:
        script = [_veiled(command, case.script) for command in script]
    lines = display.dialogue(exercise.signature, name, script, steps)
    if len(lines) == 1 and lines[0].startswith(">>> "):
        return lines[0][len(">>> ") :]
    if len(lines) > 4 * _MAX_LINES:
        lines = [*lines[:_MAX_LINES], "…", *lines[-2 * _MAX_LINES :]]
    return "\n".join(lines)


def _veiled(command: Command, script: Sequence[Command]) -> Command:
    """Hide how a hidden test works its answer out: by a function, or by a comprehension."""
    computed = re.match(r"(\w+) = .*\bfor .+ in (?!range\([\d, ]+\))", command.code)
    if computed:
        others = [each.code for each in script if each is not command]
        is_an_input = any(re.search(rf"\w\([^=]*\b{computed[1]}\b", code) for code in others)
        return command if is_an_input else command._replace(code=f"{computed[1]} = …")
    if not command.is_a_definition:
        return command
    header = re.split(r":\n|:(?![^(]*\))", command.code, maxsplit=1)[0]
    return command._replace(code=f"{header}: …  # écrite pour ce test")


def as_text(step: Any) -> str:
    if isinstance(step, Raised):
        return f"une erreur ({step.kinds[0]})"
    if not isinstance(step, Printed):
        return literal(step)
    lines = [shorten(line, 200) for line in display.answered(step)] or ["(rien n'est affiché)"]
    return "\n".join(lines if len(lines) <= _MAX_LINES else [*lines[:_MAX_LINES], "…"])


def of_a_refusal(expected: Raised, has_raised: bool, got: object) -> str:
    fact = f"L'énoncé demande de refuser cet appel, en levant {expected.kinds[0]}."
    if has_raised:
        return f"{fact} Ta fonction s'arrête sur une autre erreur."
    if isinstance(got, Opaque) and expected.kinds[0] in literal(got):
        return f"{fact} Ta fonction renvoie cette exception comme un résultat, sans la lever."
    return f"{fact} Ta fonction l'accepte."


def of_a_failure(exercise: Exercise, case: Case, failure: Failure) -> str:
    """For what only a keyboard, a file or a teacher's own assertion explains. Or nothing."""
    keys = [key for command in case.script for key in command.keys]
    if failure.kind == "InputCalled" and keys:
        return (
            "Ta fonction demande plus de saisies que l'énoncé n'en prévoit : ici, il y en a "
            f"{len(keys)}. Cet input est-il de trop, ou ta boucle fait-elle un tour de trop ?"
        )
    if failure.kind in ("FileNotFoundError", "SandboxRefusal") and exercise.files:
        names = listed(file.name for file in exercise.files)
        return (
            f"Ce fichier est introuvable. L'exercice fournit {names}, dans le dossier courant : "
            "son nom suffit, sans chemin."
        )
    if failure.kind == "AssertionError" and case.script and not failure.frames:
        message = f" : « {shorten(failure.message, 300)} »" if failure.message else ""
        return f"Une assertion de ce test est fausse{message}."
    return ""


def of_an_output(exercise: Exercise, got: Printed, expected: Printed) -> str:
    """Nothing, if what is printed is right."""
    if same(got, Printed(expected.text, got.value), exercise.tolerance):
        return ""
    own, wanted = compared_lines(got.text, expected.text)
    if not own and exercise.signature.form is Form.PROGRAM:
        return "Ici, rien n'est affiché. Ton programme arrive-t-il jusqu'à un print ?"
    if not own:
        return "Ici, rien n'est affiché. C'est print qui affiche, et non return."
    for rank, (line, right) in enumerate(itertools.zip_longest(own, wanted), 1):
        if line is None or right is None:
            return f"Ton affichage a {counted(len(own), 'ligne')}, au lieu de {len(wanted)}."
        if not same_line(line, right, exercise.tolerance):
            return f"La ligne {rank} de ton affichage {_of_a_line(line, right)}."
    return ""


def _of_a_line(line: str, right: str) -> str:
    if "".join(line.split()) == "".join(right.split()):
        return "ne diffère de celle qu'on attend que par ses espaces"
    if line.lower() == right.lower():
        return "ne diffère de celle qu'on attend que par ses majuscules"
    if fold(line) == fold(right):
        return "ne diffère de celle qu'on attend que par ses accents"
    return "n'est pas celle qu'on attend"


def of_an_argument(exercise: Exercise, case: Case) -> str:
    """For a last command that looks at what was passed to the function. Or nothing."""
    name = case.script[-1].code
    call = f"{exercise.signature.name}("
    is_passed = any(call in command.code for command in case.script[:-1])
    assignments = [each.code for each in case.script if each.code.startswith(f"{name} = ")]
    is_a_result = bool(assignments) and call in assignments[0]
    if not name.isidentifier() or not is_passed or is_a_result:
        return ""
    if exercise.arguments is Arguments.INTACT:
        return f"Ta fonction modifie {name} : celui qui l'appelle perd ses données."
    return ""
