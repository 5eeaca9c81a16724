"""Choose the assignments that `kit` and `site` hand out, and say which files they did not write."""

from __future__ import annotations

from collections.abc import Sequence

from grader.common.errors import GraderError
from grader.common.text import listed
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.report.terminal import say
from grader.storage.outputs import Delivery


def chosen_assignments(pack: Pack, asked: Sequence[str]) -> list[Assignment]:
    names = dict.fromkeys(pack.assignment_named(name).name for name in asked)
    if not names:
        raise GraderError("Ce pack n'a aucun devoir. Ajoutez-en un dans config.yml.")
    return [pack.assignments[name] for name in names]


def say_what_a_test_checks(pack: Pack, assignments: list[Assignment]) -> None:
    """Say what pupils are told during a graded test, and which exercises it cannot check."""
    if not pack.index.is_a_test:
        return
    say("C'est un contrôle : seuls les exemples de l'énoncé y sont vérifiés, sans aide ni note.\n")
    items = [item for assignment in assignments for item in assignment.items]
    unchecked = dict.fromkeys(x.name for x in items if not pack.exercise(x.exercise).cases)
    if unchecked:
        say(f"Faute d'exemple, rien n'y est vérifié pour {listed(unchecked)}.\n")
    say("Vous noterez les fichiers rendus avec grader classe.\n")


def say_what_was_left(delivery: Delivery) -> None:
    for name in delivery.kept:
        say(f"  {name} existait déjà, et n'a pas été touché.\n")
    for name, why in delivery.failed.items():
        say(f"  {name} n'a pas pu être écrit : {why}.\n")
