"""How many real programs are called close, how many planted copies are found, and at what cost.

It takes `data.zip`, of the repository githubhuyang/refactory (Hu et al., ASE 2019). The corpus
does not say whose each program is, but one student's tries follow each other: a sample takes
programs that lie far apart.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import random
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.measuring import table
from grader.api import Grader
from grader.classroom import pipeline
from grader.classroom.gradebook import Gradebook
from grader.classroom.grading import being_graded
from grader.classroom.results import Provenance
from grader.classroom.similarity import close_copies
from grader.cli.tools import LazyTools
from grader.pack.full import open_pack
from grader.runner.process.backend import ProcessBackend

QUESTIONS = {"question_1": "q1", "question_3": "q3"}
SIZE, PLANTED = 35, 3


def graded(grader: Grader, assignment: str, programs: dict[str, str]) -> Gradebook:
    with tempfile.TemporaryDirectory() as folder:
        for name, code in programs.items():
            Path(folder, f"{name}.py").write_text(code, "utf-8")
        asked = grader.pack.assignment_named(assignment)
        job = pipeline.ClassJob(
            asked, Path(folder), Path(folder).parent / "none", None, Provenance()
        )
        sorting = pipeline.sort_out(grader.pack, job)
        with being_graded(grader, asked, sorting.hand_ins) as copies:
            return pipeline.gradebook(grader.pack, job, sorting, list(copies))


def sample(archive: zipfile.ZipFile, question: str, seed: int) -> dict[str, str]:
    """All right, or all wrong: a student has programs of both kinds."""
    names = programs_of(archive, question, "wrong" if seed % 2 else "correct")
    offset = random.Random(seed).random()
    chosen = [names[int((rank + offset) / SIZE * len(names))] for rank in range(SIZE)]
    return {Path(name).stem: archive.read(name).decode() for name in chosen}


def programs_of(archive: zipfile.ZipFile, question: str, kind: str) -> list[str]:
    return sorted(name for name in archive.namelist() if f"/{question}/code/{kind}/{kind}" in name)


def disguised(code: str) -> str:
    """With other variables, another layout, its definitions in reverse, and no comment."""
    tree = ast.parse(code)
    kept = {*vars(builtins), *(x.name for x in ast.walk(tree) if isinstance(x, ast.FunctionDef))}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in kept:
            node.id = f"my_{node.id[::-1]}"
        elif isinstance(node, ast.arg) and node.arg not in kept:
            node.arg = f"my_{node.arg[::-1]}"
    tree.body.reverse()
    return ast.unparse(tree)


def lines_in(code: str) -> int:
    return sum(isinstance(node, ast.stmt) for node in ast.walk(ast.parse(code))) - 1


def measure(grader: Grader, archive: zipfile.ZipFile, question: str, seeds: range) -> list[str]:
    flagged, found = [], []
    for seed in seeds:
        programs = sample(archive, question, seed)
        for close in graded(grader, QUESTIONS[question], programs).close_copies:
            flagged += close.names
            print(f"{question}, sample {seed}:", *close.names, *close.evidence)
        models = random.Random(seed).sample(sorted(programs), PLANTED)
        planted = {f"copy{rank}": disguised(programs[name]) for rank, name in enumerate(models)}
        groups = graded(grader, QUESTIONS[question], programs | planted).close_copies
        for model, (name, code) in zip(models, planted.items()):
            found.append((lines_in(code), any({model, name} <= set(x.names) for x in groups)))
    long = [is_found for lines, is_found in found if lines >= 8]
    short = [is_found for lines, is_found in found if lines < 8]
    shares = [f"{sum(each)}/{len(each)}" for each in (long, short)]
    return [question, f"{len(flagged)}/{SIZE * len(seeds)}", *shares]


def growth(grader: Grader, archive: zipfile.ZipFile) -> list[list[str]]:
    """The comparison alone, on copies that are already graded."""
    names = [x for kind in ("correct", "wrong") for x in programs_of(archive, "question_1", kind)]
    names = random.Random(0).sample(names, 1000)
    book = graded(grader, "q1", {Path(name).stem: archive.read(name).decode() for name in names})
    rows = []
    for size in (35, 250, 1000):
        some = random.Random(0).sample(list(book.rows), size)
        start = time.process_time()
        close_copies(grader.pack, book.assignment, some)
        spent = time.process_time() - start
        rows.append([str(size), f"{spent:.2f} s", f"{1000 * spent / size:.2f} ms"])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="data.zip")
    parser.add_argument("--first-seed", type=int, default=100, help="we tuned on 0 to 19")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + 10)
    pack = open_pack(Path(__file__).parent / "marks/refactory", LazyTools())
    with zipfile.ZipFile(options.corpus) as archive, ProcessBackend() as backend:
        grader = Grader(pack, backend)
        rows = [measure(grader, archive, question, seeds) for question in QUESTIONS]
        table(["", "Flagged", "Planted and found: 8 statements or more", "Shorter"], rows)
        table(["Copies", "Comparing", "Per copy"], growth(grader, archive))


if __name__ == "__main__":
    main()
