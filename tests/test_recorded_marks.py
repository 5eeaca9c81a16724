"""The marks of the labelled copies and of the example classes, as they were last accepted.

A change that should move no mark leaves `recorded/` as it is. After one that should, run these
tests with `UPDATE_GOLDEN=1`, and read the diff.
"""

import json

import pytest
import yaml
from support import ROOT, check_golden, grade_code, run

from grader.report.data import as_data

pytestmark = pytest.mark.slow
RECORDED = ROOT / "tests/recorded"


def summary(exercise):
    line = exercise["lieu"] and exercise["lieu"]["ligne"]
    slips = [f"{slip['nature']}@{slip['ligne']}" for slip in exercise["etourderies"]]
    score = f"{exercise['points']}/{exercise['sur']}"
    facts = [exercise["id"], exercise["statut"], score, line and f"line {line}"]
    return " ".join(filter(None, [*facts, exercise["erreur_connue"], *slips]))


@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", ["tuned", "kept_back"])
def test_the_labelled_copies_keep_their_marks(name):
    lines = []
    for copy in yaml.safe_load((ROOT / f"benchmarks/marks/{name}.yml").read_bytes()):
        result = grade_code(copy["code"], exercises=[copy["exercise"]])
        [exercise] = as_data(result)["exercices"]
        lines.append(f"{copy['name']}: {summary(exercise)}")
    check_golden(RECORDED / f"{name}.txt", "\n".join(lines) + "\n")


def test_the_example_classes_keep_their_marks(tmp_path):
    examples = ROOT / "exemples"
    classes = [(examples / "classe", "ex5")]
    classes += [(examples / "trimestre" / name, name) for name in ("ex5", "ex6", "ex7", "ex14")]
    lines = []
    for rank, (folder, assignment) in enumerate(classes):
        options = ["--devoir", assignment, "--eleves", folder.parent / "eleves.csv"]
        run(tmp_path, "classe", folder, *options, "--sortie", rank)
        lines.append(folder.relative_to(examples).as_posix())
        for row in json.loads((tmp_path / f"{rank}/resultats.json").read_bytes())["copies"]:
            lines.append(f"  {row['eleve']}: {row['etat']}, {row['note']}")
            lines += [f"    {summary(exercise)}" for exercise in row["exercices"]]
    check_golden(RECORDED / "classes.txt", "\n".join(lines) + "\n")
