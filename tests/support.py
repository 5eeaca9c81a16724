"""What the tests share: the default pack, correct functions, sample copies, the real command."""

import base64
import gzip
import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import yaml

from grader.api import Grader, Request
from grader.cli.confinement import kernel_holds
from grader.cli.copies import grade_file
from grader.cli.tools import LazyTools
from grader.execution.runs import program_of
from grader.pack.full import open_pack
from grader.runner.process.backend import ProcessBackend
from grader.storage.archives import unzipped
from grader.submission.linking import link
from grader.submission.module import Module, resolve

BARE = (sys.executable, "-S", "-m", "grader")  # without site-packages, nothing is installed
ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/samples"
RIGHT = yaml.safe_load((SAMPLES / "helpers.yml").read_text("utf-8"))
EX5 = RIGHT["distance2"] + RIGHT["vote"]
WRONG_EX5 = RIGHT["distance2"] + "def vote(classes):\n    return max(classes)\n"


class Frozen(LazyTools):
    """Tools that never rebuild a bank, so that a test cannot change the committed ones."""

    def compile(self, root):
        raise AssertionError(
            f"the banks of {root} are stale: run `grader verifier`, and commit them"
        )


class WithoutShrinking(Frozen):
    """Tools that are quicker, for tests where the counterexample does not matter."""

    def shrink(self, root, exercise, failed, fails):
        pass


@cache
def default_pack(tools=Frozen):
    return open_pack(ROOT, tools())


@cache
def default_grader(tools=Frozen):
    return grader_of(default_pack(tools))


WITH_A_BANK = [id for id, each in default_pack().signatures.items() if each.form.has_cases]


def quick_grader():
    return default_grader(WithoutShrinking)


def grader_of(pack):
    return Grader(pack, ProcessBackend())


def slow_if(condition):
    return [pytest.mark.slow] if condition else []


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grade(path, using=None, **options):
    return grade_file(using or default_grader(), str(path), **options)


def grade_code(code, name="copie.py", using=None, beside=None, **options):
    files = {**(beside or {}), name: code}
    files = {
        path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()
    }
    return (using or quick_grader()).grade(files, Request([name], **options))


def program(body):
    """Return the program of a one-line function, whose arguments are `a`. Its body is on line 3."""
    module = Module.of_text("copie.py", f"import os, sys\ndef f(*a):\n    {body}\n")
    return program_of(link(resolve(module, "f")))


def notebook(*cells):
    rows = [
        cell if isinstance(cell, dict) else {"cell_type": "code", "source": cell} for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": rows})


@cache
def has_a_kernel_boundary():
    return kernel_holds(default_grader())


def without_deno(arguments):
    """Choose the light confinement, where `classe` would want Deno and the network."""
    is_a_class = list(arguments[:1]) == ["classe"] and "--confinement" not in arguments
    if is_a_class and not has_a_kernel_boundary():
        return [*arguments, "--confinement", "leger"]
    return list(arguments)


def run(folder, *arguments, python=(sys.executable, "-m", "grader"), **variables):
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GITHUB_", "GITLAB_"))
    }
    done = subprocess.run(
        [*python, *map(str, without_deno(arguments))],
        cwd=folder,
        env={**environment, "PYTHONIOENCODING": "utf-8", **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "Traceback" not in done.stderr and "rreur interne" not in done.stderr + done.stdout, (
        done.stderr
    )
    return done


def parts_of(page):
    """Return a pupils' page, with the files of its banks."""
    [packed] = re.findall(r'data-part="banks\.zip">([^<]+)<', page.decode())
    return {"index.html": page, **unzipped(gzip.decompress(base64.b64decode(packed)))}


def check_golden(path, text):
    """Compare a text with the file that records it. `UPDATE_GOLDEN=1` rewrites that file."""
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")


def samples():
    files = sorted(set(SAMPLES.glob("*.yml")) - {SAMPLES / "helpers.yml"})
    return [sample for file in files for sample in yaml.safe_load(file.read_text("utf-8"))]


def write_sample(sample, folder):
    parts = [
        sample.get("before", ""),
        *(RIGHT[name] for name in sample.get("with", [])),
        sample.get("code", ""),
    ]
    text = notebook(*sample["cells"]) if "cells" in sample else "\n".join(filter(None, parts))
    data = text.replace("\n", sample.get("newline", "\n")).encode(sample.get("encoding", "utf-8"))
    name = sample.get("file", "copie.py")
    return write(folder, {**sample.get("beside", {}), name: data}) / name


def check_sample(sample, data):
    """Check a result against the sample's `mark` and `expect`.

    For each exercise, that is `full`, `less`, `some`, `zero`, `unknown`, a status or a mistake.
    """
    exercises = {exercise["id"]: exercise for exercise in data["exercices"]}
    for id, wanted in sample.get("expect", {}).items():
        found = exercises.get(id)
        assert (found is None) == (wanted == "unmarked"), data
        assert found is None or wanted in _descriptions(found), found
    assert data["note"] == sample.get("mark", data["note"])


def _descriptions(exercise):
    status, points = exercise["statut"], exercise["points"]
    if status == "non_evalue":
        return [status]
    if points == exercise["sur"]:
        return ["full"] if status == "reussi" else []
    return [status, "less", "some" if points else "zero", exercise["erreur_connue"] or "unknown"]
