"""Import exam subjects, and count what is marked: `python -m benchmarks.subjects FOLDER`.

Each folder in FOLDER is a subject: `eleve`, `corrige`, and any other copies to mark.
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from grader.api import Grader
from grader.authoring.compiling import compile_pack
from grader.cli.copies import grade_file
from grader.common.errors import GraderError
from grader.importing.subject.importer import import_subject
from grader.importing.write.installing import TargetPack
from grader.model.result import Result, Status
from grader.pack.full import FullPack, NoTools
from grader.runner.interface import Backend
from grader.runner.process.backend import ProcessBackend


def imported(subject: Path, root: Path, backend: Backend) -> FullPack:
    target = TargetPack(root, "sujet")
    new = import_subject(target, backend, "sujet", subject / "corrige", subject / "eleve")
    with target.installing([new]):
        return FullPack(root, compile_pack(root), NoTools())


def questions_of(pack: FullPack, result: Result) -> list[str]:
    """Say of each question whether the grader marks all of it, some of it, or none."""
    by_hand = defaultdict(set)
    for verdict in result.verdicts:
        by_hand[pack.signatures[verdict.id].title].add(verdict.by_hand)
    return ["shared" if len(x) > 1 else "by hand" if any(x) else "marked" for x in by_hand.values()]


def shortfalls(result: Result) -> str:
    return ", ".join(
        f"{each.name} {'?' if each.status is Status.UNGRADED else f'{each.points:g}'}"
        for each in result.marked
        if each.status is not Status.PASSED
    )


def main() -> None:
    tally: Counter[str] = Counter()
    for subject in sorted(Path(sys.argv[1]).iterdir()):
        with tempfile.TemporaryDirectory() as folder, ProcessBackend() as backend:
            start = time.perf_counter()
            try:
                pack = imported(subject, Path(folder).resolve(), backend)
            except GraderError as error:
                tally["refused"] += 1
                print(f"{subject.name}: {error}")
                continue
            print(f"{subject.name}: {time.perf_counter() - start:.1f} s")
            grader = Grader(pack, backend)
            copies = filter(Path.is_dir, subject.iterdir())
            results = {x.name: grade_file(grader, str(x), "sujet") for x in copies}
        correction, starter = results.pop("corrige"), results.pop("eleve")
        is_sound = correction.passed and not any(each.points for each in starter.verdicts)
        tally.update(["sound" if is_sound else "unsound or all by hand"])
        tally.update(f"questions {each}" for each in questions_of(pack, correction))
        for name, result in sorted(results.items()):
            print(f"    {name}: {shortfalls(result) or 'everything'}")
    print(*(f"{count} {what}" for what, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
