"""Print the tables of `docs/performances.md`. For Linux. Its first run installs the peers."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import speed
from benchmarks.copies import COPIES, folder_with, source
from benchmarks.graders import Grader, ours, peers
from benchmarks.measuring import ROOT, Job, table

KINDS = ("untidy", "wrong", "unusual")
PATIENCE = 20


def fairness(root: Path, graders: list[Grader]) -> None:
    """A mark is fair when the grader accepts as many functions as are right.

    A wrong copy is caught if it loses any.
    """
    rows = []
    for grader in graders:
        command = [*grader.command, *grader.guard]
        accepted = {
            name: grader.accepted(Job(command, folder_with(root, source(change))).output(PATIENCE))
            for kind in KINDS
            for name, change in COPIES[kind].items()
        }
        unfair = [
            name
            for kind in KINDS
            for name, change in COPIES[kind].items()
            if accepted[name] != change["right"]
        ]
        fair = [f"{len(COPIES[kind].keys() - unfair)}/{len(COPIES[kind])}" for kind in KINDS]
        caught = sum(accepted[name] < 5 for name in COPIES["wrong"])
        rows.append([grader.name, *fair, f"{caught}/{len(COPIES['wrong'])}", ", ".join(unfair)])
    table(["Fair marks", *KINDS, "wrong, caught", "Unfair on"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--only", choices=["file", "classes", "large", "commands", "fairness"])
    parser.add_argument("--against", type=Path, nargs="*", default=[], help="earlier checkouts")
    options = parser.parse_args()
    checkouts, few = [ROOT, *map(Path.resolve, options.against)], max(1, options.rounds // 4)
    graders = [ours(), *peers()]
    with tempfile.TemporaryDirectory() as root:
        for grader in graders:
            output = Job(grader.command, folder_with(Path(root), source({}))).output(PATIENCE)
            assert grader.accepted(output) == 5, f"{grader.name} fails the correct file:\n{output}"
        parts: dict[str, Callable[[Path], None]] = {
            "file": lambda root: speed.one_file(root, graders, checkouts, options.rounds),
            "classes": lambda root: speed.classes(root, graders[1], checkouts, few),
            "large": speed.large_class,
            "commands": lambda root: speed.other_commands(root, checkouts),
            "fairness": lambda root: fairness(root, graders),
        }
        for name in [options.only] if options.only else parts:
            parts[name](Path(root))


main()
