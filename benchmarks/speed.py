"""Time each way in, beside the peers and earlier checkouts. Every ratio comes from one run."""

from __future__ import annotations

import itertools
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from benchmarks import copies
from benchmarks.copies import COPIES, GRADER, folder_with, pupils, source, whole_class
from benchmarks.graders import Grader
from benchmarks.measuring import ROOT, Job, table

Key = tuple[str, str]  # a work, and who does it

# No grader that keeps our libraries, and our number of cases, can take less than this.
FLOOR = """
import argparse, ast, charset_normalizer, json, pathlib, subprocess, tempfile, typing
import knn
from grader.model.values import revive
for name in "distance vote k_plus_proches taux_reussite normalisation".split():
    text = pathlib.Path({banks!r}, name + ".json").read_bytes()
    for case in json.loads(text, object_hook=revive)["cases"]:
        getattr(knn, name)(*case[1])
"""


def medians(jobs: Mapping[Key, list[Job]], rounds: int) -> dict[Key, float]:
    """Interleaved, so that a slower machine slows them all. The first round only warms up."""
    times = [
        {name: sum(job.seconds() for job in each) for name, each in jobs.items()}
        for _ in range(rounds + 1)
    ]
    return {name: statistics.median(each[name] for each in times[1:]) for name in jobs}


def compare(title: str, took: Mapping[Key, float]) -> None:
    """Print each work's seconds. The others' also say how many times ours they are."""
    works, doers = (list(dict.fromkeys(names)) for names in zip(*took))

    def cell(work: str, doer: str) -> str:
        seconds, ours = took.get((work, doer)), took[work, ROOT.name]
        if seconds is None:
            return ""
        return f"{seconds:.3f} s" + ("" if doer == ROOT.name else f" ({seconds / ours:.2f})")

    table([title, *doers], [[work, *(cell(work, doer) for doer in doers)] for work in works])


def one_file(root: Path, graders: list[Grader], checkouts: list[Path], rounds: int) -> None:
    changes = {"right": {}, **COPIES["timed"], "endless loop": COPIES["untidy"]["endless-loop"]}
    codes = {name: source(change) for name, change in changes.items()} | {"long": copies.long()}
    plugin = [sys.executable, "-m", "pytest", "-q", "--copie=knn.py"]
    jobs: dict[Key, Job] = {}
    for checkout in checkouts:
        for name, code in codes.items():
            jobs[name, checkout.name] = Job([*GRADER, "knn.py"], folder_with(root, code), checkout)
        jobs["kit", checkout.name] = kit(root, checkout, is_writable=True)
        jobs["read-only kit", checkout.name] = kit(root, checkout, is_writable=False)
        jobs["pytest plugin", checkout.name] = Job(plugin, folder_with(root, source({})), checkout)
    floor = [sys.executable, "-c", FLOOR.format(banks=str(ROOT / "exercices/banques"))]
    others = {"floor": floor} | {peer.name: peer.command for peer in graders[1:]}
    for name, command in others.items():
        jobs["right", name] = Job(command, folder_with(root, source({})))
    compare("One file", medians({key: [job] for key, job in jobs.items()}, rounds))
    right = {doer: job for (work, doer), job in jobs.items() if work == "right"}
    table(["Peak memory", *right], [["MB", *(f"{x.megabytes():.0f}" for x in right.values())]])


def kit(root: Path, checkout: Path, is_writable: bool) -> Job:
    """A file in place of each `__pycache__` stops even root from writing there."""
    folder = folder_with(root, source({}))
    Job([*GRADER, "kit", ".", "--devoir", "knn"], folder, checkout).seconds()
    for module in [] if is_writable else list(folder.rglob("__init__.py")):
        (module.parent / "__pycache__").touch()
    return Job([*GRADER, "knn.py"], folder, checkout)


def classes(root: Path, pedal: Grader, checkouts: list[Path], rounds: int) -> None:
    codes = {"a third wrong": pupils(35), "mostly slips": copies.with_slips(35)}
    jobs: dict[Key, list[Job]] = {}
    for checkout, (name, own) in itertools.product(checkouts, codes.items()):
        first = whole_class(root, own, checkout)
        jobs[name, checkout.name] = [first]
        jobs[f"{name}, adjusted", checkout.name] = [replace(first, change=adjusting(first))]
        jobs[f"{name}, a late copy", checkout.name] = [replace(first, change=handing_in(first))]
    for name, own in codes.items():
        jobs[name, "Pedal"] = [Job(pedal.command, folder_with(root, code)) for code in own]
    compare("35 copies", medians(jobs, rounds))


def adjusting(graded: Job) -> Callable[[], object]:
    marks, path = itertools.cycle(range(10, 20)), graded.folder / "resultats/knn/ajustements.csv"
    return lambda: path.write_text(f"Élève;Note\neleve1;{next(marks)}\n", "utf-8")


def handing_in(graded: Job) -> Callable[[], object]:
    """The first pupil hands in another version of their copy."""
    path = graded.folder / "copies/eleve0.py"
    return lambda: path.write_bytes(path.read_bytes() + b"# encore\n")


def large_class(root: Path) -> None:
    small, large = whole_class(root, pupils(35)), whole_class(root, pupils(1000))
    seconds, per_copy = large.seconds(), small.seconds() / 35
    row = [f"{seconds:.0f} s", f"{seconds / 1000 / per_copy:.2f}", f"{large.megabytes():.0f} MB"]
    table(["1,000 copies", "Per copy, against 35", "Peak memory"], [row])
    terms = {"35": term(small), "1,000": term(large)}
    table(
        ["bilan of 10 assignments", "Time"], [[x, f"{y.seconds():.2f} s"] for x, y in terms.items()]
    )


def term(graded: Job) -> Job:
    """The same results, under ten names."""
    results = (graded.folder / "resultats/knn/resultats.json").read_text("utf-8")
    for rank in range(10):
        path = graded.folder / f"term/tp{rank}/resultats.json"
        path.parent.mkdir(parents=True)
        path.write_text(results.replace('"devoir": "knn"', f'"devoir": "tp{rank}"'), "utf-8")
    return Job([*GRADER, "bilan", "term"], graded.folder)


def other_commands(root: Path, checkouts: list[Path]) -> None:
    """Each is timed once, in a new folder. A checkout that lacks one has an empty cell."""
    subject = f"--depuis {ROOT}/exemples/velos/corrige --depart {ROOT}/exemples/velos/eleve"
    commands = {
        "exercices": "exercices",
        "kit": "kit kit",
        "import of a file": f"nouveau maximum --depuis {ROOT}/exemples/maximum.py",
        "import of a subject": f"nouveau velos {subject}",
        "verifier": "verifier",
        "explorer": f"explorer {ROOT}/exemples/ex7.py --sortie page.html",
    }
    took = {}
    for checkout in checkouts:
        for name, words in commands.items():
            job = Job([*GRADER, *words.split()], Path(tempfile.mkdtemp(dir=root)), checkout)
            if "--depart" not in words or (checkout / "exemples/velos").exists():
                took[name, checkout.name] = job.seconds()
        looping = whole_class(root, copies.looping(35), checkout)
        took["35 copies, 12 looping everywhere", checkout.name] = looping.seconds()
        pack = Path(tempfile.mkdtemp(dir=root))
        for name in ("exercices", "corrections"):
            shutil.copytree(checkout / name, pack / name, ignore=shutil.ignore_patterns("banques"))
        shutil.copy(checkout / "config.yml", pack)
        drawing = Job([*GRADER, "exercices", "--pack", str(pack)], root, checkout)
        took["drawing every bank", checkout.name] = drawing.seconds()
    compare("Command", took)
