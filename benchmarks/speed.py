"""Time each way in, beside the peers. Every ratio comes from one run."""

from __future__ import annotations

import shutil
import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks import copies
from benchmarks.copies import COPIES, GRADER, folder_with, pupils, source, whole_class
from benchmarks.graders import Grader, ours
from benchmarks.measuring import Job, table

ROOT = Path(__file__).resolve().parent.parent


def medians(jobs: dict[str, list[Job]], rounds: int) -> dict[str, float]:
    """Interleaved, so that a slower machine slows them all. The first round only warms up."""
    times = [
        {name: sum(job.seconds() for job in each) for name, each in jobs.items()}
        for _ in range(rounds + 1)
    ]
    return {name: statistics.median(each[name] for each in times[1:]) for name in jobs}


def one_file(root: Path, graders: list[Grader], rounds: int) -> None:
    right = {grader.name: Job(grader.command, folder_with(root, source({}))) for grader in graders}
    changes = {**COPIES["timed"], "endless loop": COPIES["untidy"]["endless-loop"]}
    codes = {name: source(change) for name, change in changes.items()} | {"long": copies.long()}
    jobs = {name: Job(ours().command, folder_with(root, code)) for name, code in codes.items()}
    jobs |= {"kit": kit(root, is_writable=True), "read-only kit": kit(root, is_writable=False)}
    jobs["pytest plugin"] = Job(
        [sys.executable, "-m", "pytest", "-q", "--copie=knn.py"], folder_with(root, source({}))
    )
    took = medians({name: [job] for name, job in (right | jobs).items()}, rounds)
    own, hypothesis = took["nsi-grader"], took["pytest + Hypothesis"]
    rows = [
        [name, f"{took[name]:.3f} s", f"{took[name] / own:.2f}", f"{job.megabytes():.0f} MB"]
        for name, job in right.items()
    ]
    table(["Grader", "One right file", "Against ours", "Peak memory"], rows)
    rows = [
        [name, f"{took[name]:.3f} s", f"{took[name] / own:.2f}", f"{hypothesis / took[name]:.2f}"]
        for name in jobs
    ]
    table(["File", "Time", "Against the right file", "Faster than pytest + Hypothesis"], rows)


def kit(root: Path, is_writable: bool) -> Job:
    """A file in place of each `__pycache__` stops even root from writing there."""
    folder = folder_with(root, source({}))
    Job([*GRADER, "kit", ".", "--devoir", "knn"], folder).seconds()
    for module in [] if is_writable else list(folder.rglob("__init__.py")):
        (module.parent / "__pycache__").touch()
    return Job([*GRADER, "knn.py"], folder, {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=root)})


def classes(root: Path, pedal: Grader, rounds: int) -> None:
    codes = {"a third wrong": pupils(35), "mostly slips": copies.with_slips(35)}
    jobs = {name: [whole_class(root, own)] for name, own in codes.items()}
    for name, own in codes.items():
        jobs[f"Pedal, {name}"] = [Job(pedal.command, folder_with(root, code)) for code in own]
    took = medians(jobs, rounds)
    rows = [[x, f"{took[x]:.2f} s", f"{took[f'Pedal, {x}'] / took[x]:.2f}"] for x in codes]
    table(["35 copies", "Time", "Faster than Pedal on each"], rows)
    large = whole_class(root, pupils(1000))
    thousand = large.seconds()
    per_copy = thousand / 1000 / (took["a third wrong"] / 35)
    row = [f"{thousand:.0f} s", f"{per_copy:.2f}", f"{large.megabytes():.0f} MB"]
    table(["1,000 copies", "Per copy, against 35", "Peak memory"], [row])
    terms = {"35": term(jobs["a third wrong"][0]), "1,000": term(large)}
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


def heavy_work(root: Path, checkouts: list[Path]) -> None:
    """In processor time, for this checkout and any earlier one."""
    rows = []
    for checkout in checkouts:
        variables = {"PYTHONPATH": str(checkout)}
        looping = replace(whole_class(root, copies.looping(35)), variables=variables)
        pack = Path(tempfile.mkdtemp(dir=root))
        for name in ("exercices", "corrections"):
            shutil.copytree(checkout / name, pack / name, ignore=shutil.ignore_patterns("banques"))
        shutil.copy(checkout / "config.yml", pack)
        drawing = Job([*GRADER, "exercices", "--pack", str(pack)], root, variables)
        per_bank = drawing.processor_seconds() / len(list(pack.glob("exercices/*.yml")))
        rows.append([checkout.name, f"{looping.processor_seconds():.1f} s", f"{per_bank:.1f} s"])
    table(["Checkout", "35 copies, 12 looping everywhere", "Drawing one bank"], rows)


def other_commands(root: Path) -> None:
    commands = [
        ["exercices"],
        ["kit", "kit"],
        ["verifier"],
        ["explorer", str(ROOT / "exemples/ex7.py"), "--sortie", "page.html"],
    ]
    folder = Path(tempfile.mkdtemp(dir=root))
    rows = [[words[0], f"{Job([*GRADER, *words], folder).seconds():.1f} s"] for words in commands]
    table(["Command", "Time"], rows)
