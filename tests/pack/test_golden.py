"""What a pupil reads for every known mistake. `UPDATE_GOLDEN=1` rewrites the transcripts."""

import os
from pathlib import Path

import pytest
from support import ROOT, engine

from grader.report import text
from grader.submission.module import Module, Submission, beside

# A mistake that depends on ties yields each of its results, or none where it cannot tell: this pupil takes the first.
PUPIL = """
import {id} as correction
def {name}(*arguments):
    resultat = correction.erreur_{mistake}(*arguments)
    return next(resultat, []) if type(resultat).__name__ == "generator" else resultat
"""


@pytest.mark.parametrize("id", engine().pack.signatures)
def test_each_known_mistake_reads_as_it_did(id):
    pack, corrections, lines = engine().pack, beside(ROOT / "corrections"), []
    for mistake in pack.mistakes(id):
        code = PUPIL.format(id=id, name=pack.signatures[id].name, mistake=mistake.id)
        submission = Submission("copie.py", [Module.of_text("copie.py", code, corrections)])
        [verdict] = engine().grade(submission, exercises=[id]).verdicts
        assert verdict.problem.mistake == mistake.id and verdict.points < verdict.out_of
        feedback = text.feedback(verdict._replace(problem=verdict.problem._replace(place=None), remarks=[]))
        lines += [f"{mistake.id} : {text.score(verdict)}", *(f"    {line}" for line in feedback), ""]
    golden = Path(__file__).parent / "golden" / f"{id}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("\n".join(lines), "utf-8")
    assert "\n".join(lines) == golden.read_text("utf-8")
