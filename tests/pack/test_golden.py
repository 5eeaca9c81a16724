"""What a pupil reads for every known mistake. `UPDATE_GOLDEN=1` rewrites the transcripts."""

import os
from pathlib import Path

import pytest
from support import ROOT, default_grader, default_pack, slow_if

from grader.api import Request
from grader.files import FolderFiles
from grader.report import feedback

# A mistake that depends on ties yields each of its results, or none: this pupil takes the first.
PUPIL = """
import {id} as correction
def {name}(*arguments):
    resultat = correction.erreur_{mistake}(*arguments)
    return next(resultat, []) if type(resultat).__name__ == "generator" else resultat
"""
CORRECTIONS = dict(FolderFiles(ROOT / "corrections"))


@pytest.mark.usefixtures("no_repair")  # this pupil's code is the correction's
@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=slow_if(id != "vote")) for id in default_pack().signatures]
)
def test_each_known_mistake_reads_as_it_did(id):
    pack, lines = default_pack(), []
    for mistake in pack.mistakes(id):
        code = PUPIL.format(id=id, name=pack.signatures[id].name, mistake=mistake.id)
        files = {**CORRECTIONS, "copie.py": code.encode()}
        [verdict] = default_grader().grade(files, Request(["copie.py"], exercises=[id])).verdicts
        assert verdict.problem.mistake == mistake.id
        assert verdict.points < verdict.out_of
        shown = verdict._replace(problem=verdict.problem._replace(place=None), remarks=[])
        lines.append(f"{mistake.id} : {feedback.score(verdict)}")
        causes = dict.fromkeys(mistake.causes.values())
        lines += [*(f"    {line}" for line in feedback.lines(shown))]
        lines += [*(f"    Ligne … : {cause}" for cause in causes), ""]
    golden = Path(__file__).parent / "golden" / f"{id}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("\n".join(lines), "utf-8")
    assert "\n".join(lines) == golden.read_text("utf-8")
