"""Write a session as it would look in Python's console."""

from __future__ import annotations

import re
from typing import Any, Sequence

from grader.judge.display import literal
from grader.judge.outputs import Output
from grader.model.case import Command
from grader.model.exercise import Form, Signature
from grader.model.values import Printed, Raised

TRACEBACK = "Traceback (most recent call last):"
KEYS = "clavier"


def renamed(signature: Signature, text: str, name: str) -> str:
    return re.sub(rf"(?<![\w.]){signature.name}(?=\()", name, text)


def keys_of(keys: Sequence[str]) -> str:
    """In quotes, where they could not be told apart without."""
    return ", ".join(
        key if re.fullmatch(r"[\w.+-]+( [\w.+-]+)*", key) else repr(key) for key in keys
    )


def typed(signature: Signature, name: str, command: Command) -> list[str]:
    if signature.form is Form.PROGRAM:
        return [f"{KEYS} : {keys_of(command.keys) or '(rien)'}"]
    first, *others = renamed(signature, command.code, name).split("\n")
    comment = f"  # {KEYS} : {keys_of(command.keys)}" if command.keys else ""
    return [f">>> {first}{comment}", *(f"... {line}" for line in others)]


def answered(step: Any) -> list[str]:
    if isinstance(step, Raised):
        return [TRACEBACK, step.kinds[0]]
    if isinstance(step, Printed):
        return [*Output.of(step.text).lines, *answered(step.value)]
    return [] if step is None else [literal(step)]


def dialogue(
    signature: Signature, name: str, script: Sequence[Command], steps: Sequence[Any]
) -> list[str]:
    """A command that has no step is left unanswered."""
    lines = []
    for rank, command in enumerate(script):
        lines += typed(signature, name, command)
        lines += answered(steps[rank]) if rank < len(steps) else []
    return lines
