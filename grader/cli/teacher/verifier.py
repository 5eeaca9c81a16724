"""Run `grader verifier`: check a pack's exercises, and say what to mend."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from grader.api import Grader, Request
from grader.authoring.verifying import ExerciseReview, verify
from grader.cli.packs import authors_root
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.common.text import counted, printable
from grader.model.exercise import Exercise, Form
from grader.model.result import Status
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import CORRECTIONS
from grader.report import feedback
from grader.report.terminal import say
from grader.runner.interface import Backend

_LOSES_POINTS = "Notée comme une copie, votre correction perd des points. Un élève lirait :"


def run(options: Namespace, backend: Backend) -> int:
    root = authors_root(options.pack)
    say(f"Vérification du pack {root}\n\n")
    try:
        pack = open_pack(root, LazyTools())
    except GraderError as error:
        say(f"✗ {printable(str(error))}\n")
        return 1
    faults = 0
    for title, found in _findings(pack, backend, options.ids):
        say(f"{'✗' if found else '✓'} {printable(title)}\n")
        for fault in found:
            say("    " + printable(fault).replace("\n", "\n      ") + "\n")
        faults += len(found)
    say(f"\n{counted(faults, 'point')} à reprendre.\n" if faults else "\nRien à reprendre.\n")
    return 1 if faults else 0


def _findings(
    pack: FullPack, backend: Backend, names: list[str]
) -> Iterator[tuple[str, list[str]]]:
    """Yield a title for each exercise, and what to mend in it."""
    unfinished = pack.unfinished.exercises
    ids = [name if name in unfinished else pack.signature_named(name).id for name in names]
    ids = ids or [*pack.signatures, *unfinished]
    signatures = [pack.signatures[id] for id in ids if id not in unfinished]
    with_mutants = [each.id for each in signatures if each.is_drawn]
    for review in verify(pack, with_mutants):
        yield _title(review), review.faults
    for signature in (each for each in signatures if each.id not in with_mutants):
        yield _tried_as_a_copy(Grader(pack, backend), pack.exercise(signature.id))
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


def _tried_as_a_copy(grader: Grader, exercise: Exercise) -> tuple[str, list[str]]:
    """Check a subject's question, or an exercise of tests: its correction must earn it all."""
    signature = exercise.signature
    if signature.form is Form.BY_HAND:
        return f"{signature.id} : à noter à la main", []
    what = f"{len(exercise.cases)} cas" if signature.form.has_cases else "des tests à écrire"
    modules = grader.pack.corrections(signature)
    files = {each.file: "\n".join(x.text for x in each.blocks).encode() for each in modules}
    faults = list(exercise.flaws)
    if not (faults or files):
        faults = [f"{CORRECTIONS}/{signature.id}.py : ce fichier manque. Écrivez-y vos tests."]
    asked = {item.exercise for each in grader.pack.assignments.values() for item in each.items}
    if not faults and (signature.id in asked or not signature.subject):  # or else it is only tested
        verdicts = grader.grade(files, Request(list(files), None, [signature.id])).verdicts
        failed = [each for each in verdicts if each.status is not Status.PASSED]
        faults = ["\n".join([_LOSES_POINTS, *feedback.lines(each)]) for each in failed]
    return f"{signature.id} : {what}", faults
