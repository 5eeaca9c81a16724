"""Be the worker in which the teacher's page runs the teacher's code: that of a `Boundary`.

It is in the sandboxed frame, as a copy's is, and sees no pupil's data. `hosting` is its other side.
"""

from __future__ import annotations

import marshal
import os
import shutil
from pathlib import Path
from typing import Any

from pyodide.ffi import run_sync

from grader.authoring import inside
from grader.common.files import write_whole
from grader.runner.wasm.notebook import NotebookBackend
from grader.worker.loading import skip_niceties

_REQUEST = Path("/tmp/request")

_replies = os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
skip_niceties()
_lent: list[str] = []


class _Pipes:
    """A job's way to its parent. `pause` ends the request, and gives a promise of the next one."""

    def __init__(self, pause: Any) -> None:
        self._pause = pause
        self._has_its_job = False

    def receive(self) -> Any:
        if self._has_its_job:
            run_sync(self._pause())
        self._has_its_job = True
        _, request = marshal.loads(_REQUEST.read_bytes())
        if "files" in request:
            _lay_out(request["lent"], request["files"])
        return request

    def write(self, data: bytes) -> None:
        _replies.write(data)
        _replies.flush()


def _lay_out(lent: list[str], files: dict[str, bytes]) -> None:
    """Replace what the last job was lent."""
    for path in _lent:
        shutil.rmtree(path, ignore_errors=True)
    _lent[:] = lent
    for path, data in files.items():
        write_whole(Path(path), data)


def work(pause: Any) -> None:
    """Do the job of the last request. `typescript/wasm/child.ts` calls this."""
    inside.do_one_job(_Pipes(pause), NotebookBackend(has_a_ticker=True))
