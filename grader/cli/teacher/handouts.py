"""Choose the assignments that `kit` and `site` hand out, and say which files they did not write."""

from __future__ import annotations

from collections.abc import Sequence

from grader.common.errors import GraderError
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.report.terminal import say
from grader.storage.outputs import Delivery


def chosen_assignments(pack: Pack, asked: Sequence[str]) -> list[Assignment]:
    names = dict.fromkeys(pack.assignment_named(name).name for name in asked)
    if not names:
        raise GraderError("Ce pack n'a aucun devoir. Ajoutez-en un dans config.yml.")
    return [pack.assignments[name] for name in names]


def say_what_was_left(delivery: Delivery) -> None:
    for name in delivery.kept:
        say(f"  {name} existait déjà, et n'a pas été touché.\n")
    for name, why in delivery.failed.items():
        say(f"  {name} n'a pas pu être écrit : {why}.\n")
