"""What a pupil reads for every known mistake. `UPDATE_GOLDEN=1` rewrites the transcripts."""

from pathlib import Path

import pytest
from support import ROOT, WITH_A_BANK, check_golden, default_grader, default_pack, slow_if

from grader.api import Request
from grader.common.files import FolderFiles
from grader.judge import constraints
from grader.model.exercise import Form
from grader.report import feedback

# A mistake that depends on ties yields each of its results, or none: this pupil takes the first.
PUPIL = """
import {id} as correction
def {name}(*arguments):
    resultat = correction.erreur_{mistake}(*arguments)
    return next(resultat, []) if type(resultat).__name__ == "generator" else resultat
"""
PUPILS = {
    Form.FUNCTION: PUPIL,
    Form.CLASS: "import {id} as correction\nclass {name}(correction.erreur_{mistake}): n = 0\n",
    Form.PROGRAM: "from la_correction import erreur_{mistake}\nerreur_{mistake}()\n",
}
CORRECTIONS = dict(FolderFiles(ROOT / "corrections"))


@pytest.mark.usefixtures("no_repair")  # this pupil's code is the correction's
@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=slow_if(id != "vote")) for id in WITH_A_BANK]
)
def test_each_known_mistake_reads_as_it_did(id, monkeypatch):
    pack, lines = default_pack(), []
    # A known mistake may be written with what a pupil may not use.
    monkeypatch.setattr(constraints, "words_of", lambda linked: [])
    for mistake in pack.mistakes(id):
        signature = pack.signatures[id]
        code = PUPILS[signature.form].format(id=id, name=signature.name, mistake=mistake.id)
        files = {
            **CORRECTIONS,
            "la_correction.py": CORRECTIONS[f"{id}.py"],
            "copie.py": code.encode(),
        }
        [verdict] = default_grader().grade(files, Request(["copie.py"], exercises=[id])).verdicts
        assert verdict.problem.mistake == mistake.id
        assert verdict.points < verdict.out_of
        shown = verdict._replace(problem=verdict.problem._replace(place=None), remarks=[])
        lines.append(f"{mistake.id} : {feedback.score(verdict)}")
        questions = dict.fromkeys(mistake.questions.values())
        lines += [*(f"    {line}" for line in feedback.lines(shown))]
        lines += [*(f"    Ligne … : {cause}" for cause in questions), ""]
    check_golden(Path(__file__).parent / "golden" / f"{id}.txt", "\n".join(lines))
