"""How well lines and marks agree with labelled copies, and how often real students get a line.

`--refactory` takes `data.zip`, of the repository githubhuyang/refactory (Hu et al., ASE 2019).
Its programs are read from the archive, and run only by the grader.
"""

from __future__ import annotations

import argparse
import zipfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import correlation, mean
from typing import Any

import yaml

from benchmarks.measuring import table
from grader.api import Grader, Request
from grader.cli.tools import LazyTools
from grader.model.result import Problem, Verdict
from grader.pack.full import open_pack
from grader.runner.process.backend import ProcessBackend

HERE = Path(__file__).parent
QUESTIONS = {"question_1": "search", "question_3": "remove_extras"}
NO_EXPLANATION = "Déroule ta fonction à la main"


def verdicts(pack: Path, copies: Iterable[tuple[str, bytes]]) -> list[Verdict]:
    """Each copy is an exercise and its code."""
    with ProcessBackend() as backend, ThreadPoolExecutor(2) as pool:
        grader = Grader(open_pack(pack, LazyTools()), backend)

        def grade(copy: tuple[str, bytes]) -> Verdict:
            result = grader.grade({"copie.py": copy[1]}, Request(["copie.py"], None, [copy[0]]))
            assert not result.crashes, result.crashes[0]
            return result.verdicts[0]

        return list(pool.map(grade, copies))


def ranks(values: Sequence[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def agreement(name: str) -> dict[str, str]:
    copies: list[dict[str, Any]] = yaml.safe_load((HERE / "marks" / f"{name}.yml").read_bytes())
    graded = verdicts(HERE.parent, [(copy["exercise"], copy["code"].encode()) for copy in copies])
    for copy, verdict in zip(copies, graded):
        place = verdict.problem and verdict.problem.place
        copy.update(mark=10 * verdict.points / verdict.out_of, line=place and place.line)
    wrong = [copy for copy in copies if copy["kind"] != "correct"]
    one = [copy for copy in copies if copy["kind"] == "one"]
    nonsense = [copy["mark"] for copy in copies if copy["kind"] == "nonsense"]
    marks, labels = ([copy[key] for copy in wrong] for key in ("mark", "teacher"))
    return {
        "Copies, wrong ones": f"{len(copies)}, {len(wrong)}",
        "Unfair": str(sum((copy["kind"] == "correct") != (copy["mark"] == 10) for copy in copies)),
        "Rank correlation": f"{correlation(ranks(marks), ranks(labels)):.2f}",
        "Mean gap": f"{mean(abs(mark - label) for mark, label in zip(marks, labels)):.2f}",
        "Slip above nonsense": f"{mean(x['mark'] > other for x in one for other in nonsense):.0%}",
        "Best nonsense": f"{max(nonsense):.1f}",
        "Right line": f"{mean(copy['line'] in copy['lines'] for copy in one):.0%}",
        "Wrong line": f"{mean(copy['line'] not in (None, *copy['lines']) for copy in one):.0%}",
    }


def on_real_work(archive: zipfile.ZipFile, question: str) -> dict[str, str]:
    names = [name for name in archive.namelist() if f"/{question}/code/wrong/wrong" in name]
    copies = [(QUESTIONS[question], archive.read(name)) for name in sorted(names)]
    failing = [each for each in verdicts(HERE / "marks/refactory", copies) if each.problem]
    problems = [each.problem or Problem("") for each in failing]
    calls = [problem.counterexample for problem in problems if problem.counterexample]
    return {
        "Failing, of those labelled wrong": f"{len(failing)}/{len(names)}",
        "A line": f"{mean(problem.place is not None for problem in problems):.0%}",
        "A line, by a repair": f"{mean(bool(each.patch) for each in failing):.0%}",
        "An explanation": f"{mean(NO_EXPLANATION not in x.explanation for x in problems):.0%}",
        "Shown the empty input": f"{mean(not call.given[-1] for call in calls):.0%}",
    }


def show(columns: dict[str, dict[str, str]]) -> None:
    measures = next(iter(columns.values()))
    table(["", *columns], [[name, *(each[name] for each in columns.values())] for name in measures])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--refactory", type=Path, metavar="data.zip")
    options = parser.parse_args()
    if options.refactory:
        with zipfile.ZipFile(options.refactory) as archive:
            show({question: on_real_work(archive, question) for question in QUESTIONS})
    else:
        show({name: agreement(name) for name in ("tuned", "kept_back")})


if __name__ == "__main__":
    main()
