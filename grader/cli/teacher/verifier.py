"""Run `grader verifier`: check a pack's exercises, and say what to mend."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from grader.authoring.verifying import ExerciseReview, verify
from grader.cli.packs import authors_root
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.common.text import counted, printable
from grader.pack.full import FullPack, open_pack
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    root = authors_root(options.pack)
    say(f"Vérification du pack {root}\n\n")
    try:
        pack = open_pack(root, LazyTools())
    except GraderError as error:
        say(f"✗ {printable(str(error))}\n")
        return 1
    faults = 0
    for title, found in _findings(pack, options.ids):
        say(f"{'✗' if found else '✓'} {printable(title)}\n")
        for fault in found:
            say("    " + printable(fault).replace("\n", "\n      ") + "\n")
        faults += len(found)
    say(f"\n{counted(faults, 'point')} à reprendre.\n" if faults else "\nRien à reprendre.\n")
    return 1 if faults else 0


def _findings(pack: FullPack, names: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield a title for each exercise, and what to mend in it."""
    unfinished = pack.unfinished.exercises
    ids = [name if name in unfinished else pack.signature_named(name).id for name in names]
    ids = ids or [*pack.signatures, *unfinished]
    for review in verify(pack, [id for id in ids if id not in unfinished]):
        yield _title(review), review.faults
    for id in ids:
        if id in unfinished:
            yield id, [unfinished[id]]
    for name, reason in pack.unfinished.assignments.items():
        if not names and reason not in unfinished.values():
            yield f"devoir {name}", [reason]


def _title(review: ExerciseReview) -> str:
    mutants = f"{counted(review.mutants, 'mutant')} dont {review.equivalent} sans effet"
    return (
        f"{review.id} : {review.cases} cas, {counted(review.mistakes, 'erreur connue')}, {mutants}"
    )
