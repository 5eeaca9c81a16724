"""What the teacher's commands print: a progress bar as they work, and lists at the end."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from grader.common.text import printable
from grader.report.terminal import say
from grader.storage.outputs import Delivery

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
    """Return these items, which fill a progress bar as they are read, if there is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def say_lines(lines: Iterable[str]) -> None:
    """Print each on one line, without the control characters that pupils' names may hold."""
    say("".join(printable(line).replace("\n", " ") + "\n" for line in lines))


def section(title: str, items: Sequence[str]) -> list[str]:
    """Return a title with its items below it, or nothing if there is no item."""
    return ["", title, *(f"  {item}" for item in items)] if items else []


def of_a_delivery(delivery: Delivery) -> list[str]:
    """Return the lines that name the files that were set aside, or not written."""
    moved = [f"{name} → {place}" for name, place in delivery.set_aside.items()]
    failed = [f"{name} : {why}" for name, why in delivery.failed.items()]
    return [
        *section("Mis de côté, car vous l'avez écrit ou modifié :", moved),
        *section("Non écrit. Fermez le fichier, puis relancez la commande :", failed),
    ]
