"""Start a worker in a scratch folder, and leave nothing of either behind."""

from __future__ import annotations

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile

from grader.sandbox.access import PACKAGE, environment

# The package's parent goes last, and only while our own modules load: in a kit it is the pupil's folder.
_BOOT = (
    "import sys; sys.path = [p for p in sys.path if p]; sys.path.append(sys.argv.pop()); import grader; "
    "sys.path.pop(); from grader.sandbox.worker.serving import serve; serve()"
)


class Process:
    """A worker that is starting. It runs no pupil's code until a session has told it its bounds."""

    def __init__(self) -> None:
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        python = sys.executable
        if sys.platform == "win32":  # in a virtual environment, python.exe only launches the real one
            python = getattr(sys, "_base_executable", python)
        flags = "-SB" if sys.dont_write_bytecode else "-S"
        try:
            self._child = subprocess.Popen(
                [python, flags, "-c", _BOOT, os.path.dirname(PACKAGE)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self.scratch,
                env=environment(self.scratch),
                start_new_session=True,  # no terminal to write to
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except BaseException:
            os.rmdir(self.scratch)
            raise
        assert self._child.stdin and self._child.stdout
        self.requests, self.replies = self._child.stdin, self._child.stdout
        self.pid = self._child.pid

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self.replies.close()
        with contextlib.suppress(OSError):
            self.requests.close()
        _remove(self.scratch)


def _remove(scratch: str) -> None:
    """Remove a folder whatever was made in it: folders without rights, or nested deeper than a path can be."""
    pending = [scratch]
    with contextlib.suppress(OSError):
        while pending:
            with os.scandir(pending.pop()) as entries:
                folders = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
            for folder in folders:
                os.chmod(folder, 0o700)
                pending.append(os.path.join(scratch, os.urandom(8).hex()))
                os.rename(folder, pending[-1])
    shutil.rmtree(scratch, ignore_errors=True)
