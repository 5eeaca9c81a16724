"""Every sample copy gets one mark: natively, under load, and in WebAssembly under load.

Run with `pytest tests/load`, alone: it keeps every core busy. It needs Deno.
"""

import contextlib
import os
import subprocess
import sys

import pytest
from support import default_pack, grade, quick_grader, samples, write_sample

from grader.runner.wasm.deno import DenoBackend
from grader.toolchain import parts

SPINNER = "import time\nend = time.monotonic() + 3000\nwhile time.monotonic() < end: pass"
NOT_IN_WEBASSEMBLY = {"scikit-learn-does-the-work"}


@contextlib.contextmanager
def under_load():
    spinners = [
        subprocess.Popen([sys.executable, "-c", SPINNER]) for _ in range(2 * os.cpu_count())
    ]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def marks(grader, paths):
    results = {name: grade(path, grader) for name, path in paths.items()}
    return {name: [(x.id, x.status, x.points) for x in y.verdicts] for name, y in results.items()}


@pytest.mark.timeout(3000)
def test_every_sample_gets_one_mark(tmp_path):
    paths = {each["name"]: write_sample(each, tmp_path / each["name"]) for each in samples()}
    at_rest = marks(quick_grader(), paths)
    with DenoBackend(parts.for_deno(default_pack().index.libraries)) as deno, under_load():
        assert marks(quick_grader(), paths) == at_rest
        in_webassembly = marks(quick_grader()._replace(backend=deno), paths)
    assert {name for name in paths if in_webassembly[name] != at_rest[name]} == NOT_IN_WEBASSEMBLY
