"""What the tests share: the default pack's engine, correct functions, sample copies, the real command."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import yaml

from grader.cli.wiring import engine_for
from grader.pack.opening import open_pack
from grader.submission.module import Submission, beside, open_module

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/samples"
RIGHT = yaml.safe_load((SAMPLES / "helpers.yml").read_text("utf-8"))
EX5 = RIGHT["distance2"] + RIGHT["vote"]
WRONG_EX5 = RIGHT["distance2"] + "def vote(classes):\n    return max(classes)\n"


def _stale(root):
    raise AssertionError("the committed banks are stale: run `python -m grader verifier` and commit them")


@cache
def engine():
    return engine_for(open_pack(ROOT, _stale))


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grade(path, using=None, **options):
    return (using or engine()).grade(Submission(path.name, [open_module(path, beside(path.parent))]), **options)


def grade_code(folder, code, name="copie.py", **options):
    return grade(write(folder, {name: code}) / name, **options)


def notebook(*cells):
    rows = [cell if isinstance(cell, dict) else {"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": rows})


def run(folder, *arguments, python=(sys.executable, "-m", "grader"), **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "GITLAB_"))}
    done = subprocess.run(
        [*python, *map(str, arguments)],
        cwd=folder,
        env={**environment, "PYTHONIOENCODING": "utf-8", **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "Traceback" not in done.stderr and "rreur interne" not in done.stderr + done.stdout, done.stderr
    return done


def samples():
    files = sorted(set(SAMPLES.glob("*.yml")) - {SAMPLES / "helpers.yml"})
    return [sample for file in files for sample in yaml.safe_load(file.read_text("utf-8"))]


def write_sample(sample, folder):
    parts = [sample.get("before", ""), *(RIGHT[name] for name in sample.get("with", [])), sample.get("code", "")]
    text = notebook(*sample["cells"]) if "cells" in sample else "\n".join(filter(None, parts))
    data = text.replace("\n", sample.get("newline", "\n")).encode(sample.get("encoding", "utf-8"))
    name = sample.get("file", "copie.py")
    return write(folder, {**sample.get("beside", {}), name: data}) / name


def check_sample(sample, data):
    """`expect` gives `full`, `less`, `some`, `zero`, `known`, `unknown`, a status, or a mistake's id."""
    exercises = {exercise["id"]: exercise for exercise in data["exercices"]}
    for id, wanted in sample.get("expect", {}).items():
        found = exercises.get(id)
        assert (found is None) == (wanted == "unmarked"), data
        if found:
            lost, named = found["points"] < found["sur"] and found["statut"] != "non_evalue", found["erreur_connue"]
            holds = {
                "full": found["statut"] == "reussi" and found["points"] == found["sur"],
                "less": lost,
                "some": lost and found["points"] > 0,
                "zero": lost and found["points"] == 0,
                "known": lost and named,
                "unknown": lost and not named,
            }
            assert holds.get(wanted, wanted in (found["statut"], named)), found
    assert data["note"] == sample.get("mark", data["note"])
