"""Print the tables of `docs/performances.md`. Linux or macOS; the first run installs the peers."""

from __future__ import annotations

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.copies import COPIES, folder_with, pupils, source, whole_class
from benchmarks.graders import Grader, ours, peers
from benchmarks.measuring import Job, table

KINDS = ("untidy", "wrong", "unusual")
PATIENCE = 20


def medians(jobs: dict[str, list[Job]], rounds: int) -> dict[str, float]:
    """Interleaved, so that a slower machine slows them all. The first round only warms up."""
    times = [
        {name: sum(job.seconds() for job in each) for name, each in jobs.items()}
        for _ in range(rounds + 1)
    ]
    return {name: statistics.median(each[name] for each in times[1:]) for name in jobs}


def speed(root: Path, graders: list[Grader], rounds: int) -> None:
    jobs = {grader.name: Job(grader.command, folder_with(root, source({}))) for grader in graders}
    changes = {**COPIES["timed"], "loop": COPIES["untidy"]["endless-loop"]}
    others = {
        name: Job(ours().command, folder_with(root, source(change)))
        for name, change in changes.items()
    }
    took = medians({name: [job] for name, job in {**jobs, **others}.items()}, rounds)
    own, hypothesis = took["nsi-grader"], took["pytest + Hypothesis"]
    rows = [
        [name, f"{took[name]:.3f} s", f"{took[name] / own:.2f}", f"{job.megabytes():.0f} MB"]
        for name, job in jobs.items()
    ]
    table(["Grader", "One correct file", "Against ours", "Peak memory"], rows)

    small, large = whole_class(root, 35), whole_class(root, 1000)
    by_pedal = [Job(graders[1].command, folder_with(root, code)) for code in pupils(35)]
    classes = medians({"ours": [small], "Pedal": by_pedal}, max(1, rounds // 5))
    thousand, memory = large.seconds(), large.megabytes()
    targets = [
        ("correct file / Pedal", own / took["Pedal"], 1),
        ("correct file / (pytest + Hypothesis)", own / hypothesis, 1 / 6),
        ("known mistake / correct file", took["known"] / own, 1.3),
        ("unknown mistake / (pytest + Hypothesis, correct file)", took["unknown"] / hypothesis, 1),
        ("no repair - correct file, in seconds", took["no-repair"] - own, 0.5),
        ("endless loop - correct file, in seconds", took["loop"] - own, 3),
        (
            f"35 copies ({classes['ours']:.2f} s) / Pedal on each",
            classes["ours"] / classes["Pedal"],
            1 / 2,
        ),
        (f"per copy, 1,000 ({thousand:.1f} s) / 35", thousand / 1000 / (classes["ours"] / 35), 1),
        ("1,000 copies, peak MB", memory, 300),
    ]
    rows = [
        [name, f"{value:.3g}", f"{bound:.3g}", "met" if value <= bound else "MISSED"]
        for name, value, bound in targets
    ]
    table(["Measure", "Value", "At most", ""], rows)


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
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--only", choices=["speed", "fairness"])
    options = parser.parse_args()
    graders = [ours(), *peers()]
    with tempfile.TemporaryDirectory() as root:
        for grader in graders:
            output = Job(grader.command, folder_with(Path(root), source({}))).output(PATIENCE)
            assert grader.accepted(output) == 5, f"{grader.name} fails the correct file:\n{output}"
        if options.only != "fairness":
            speed(Path(root), graders, options.rounds)
        if options.only != "speed":
            fairness(Path(root), graders)


main()
