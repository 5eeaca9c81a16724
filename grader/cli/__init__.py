"""The command line. Only this package imports the teacher's half, and only when it is needed.

- `main`, here, starts a worker and turns every failure into a French message.
- `arguments` parses the command, and `commands` runs it, or hands it to `teacher/`.
- `packs` chooses the pack, `confinement` the back end, and `copies` reads the file to grade.
- `tools` loads the teacher's half when a pack needs it, and `launcher` has a kit's scripts.

`commands` is imported late, so that the worker boots meanwhile.
"""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import threading
from typing import Callable, Iterator

from grader.common.errors import GraderError, how_to_report, traceback_of
from grader.common.files import cause
from grader.common.installation import PACKAGE
from grader.report.terminal import warn
from grader.runner.process.backend import ProcessBackend

_OF_THE_TEACHER = ("classe", "trancher", "bilan", "kit", "site", "verifier", "nouveau", "explorer")
COMMANDS = ("exercices", "ci", *_OF_THE_TEACHER)
_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_MOMENT = 0.01  # seconds

# A kit brings the one library that the pupil's half needs.
if (PACKAGE / "vendor").is_dir():
    sys.path.insert(0, str(PACKAGE / "vendor"))


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status.

    That is 0 if it is done and, for one file, all is right; 1 if points are lost, or a pack must be
    mended; 2 if it could not be done.
    """
    words = sys.argv[1:] if arguments is None else arguments

    def command(backend: ProcessBackend) -> int:
        if words and words[0] not in COMMANDS:
            backend.warm_up()  # it boots while the rest is imported
        elif words[:1] == ["classe"]:
            backend.open_a_nursery()
        from grader.cli.commands import run

        return run(words, backend)

    if arguments is not None:  # called by another program, which is left as it was
        with _interrupted_once(restore=True):
            return guarded(command)
    # Imports and banks make many objects and no garbage: collecting less often, and not at the
    # exit, saves 9 % of a run.
    gc.set_threshold(100_000)
    with _interrupted_once(restore=False):
        status = guarded(command)
    gc.freeze()
    return status


def guarded(command: Callable[[ProcessBackend], int]) -> int:
    """Run a command: whatever happens, no worker is left, and the user reads French."""
    try:
        with ProcessBackend() as backend:
            return command(backend)
    except GraderError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except OSError as error:
        return _fail(f"{error.filename or 'Erreur'} : {cause(error)}.")
    except KeyboardInterrupt:
        return _fail("Interrompu.")
    except Exception as error:
        return _fail(
            f"Erreur interne du correcteur ({type(error).__name__}). "
            f"Ce n'est pas une erreur de la copie.\n{how_to_report([traceback_of(error)])}"
        )


@contextlib.contextmanager
def _interrupted_once(restore: bool) -> Iterator[None]:
    """Let the first Ctrl-C stop the command, and keep later ones from stopping its cleaning up."""
    signals_seen: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        signals_seen.append(number)
        if len(signals_seen) == 1:
            raise KeyboardInterrupt

    def try_again(lost: sys.UnraisableHookArgs) -> None:
        """Python drops what is raised while it collects garbage."""
        if lost.exc_type is KeyboardInterrupt:
            signals_seen.clear()
            threading.Timer(_MOMENT, signal.raise_signal, [signal.SIGINT]).start()
        else:
            usual_hook(lost)

    handlers = [signal.signal(number, interrupt) for number in _SIGNALS]
    usual_hook, sys.unraisablehook = sys.unraisablehook, try_again
    try:
        yield
    finally:
        sys.unraisablehook = usual_hook
        for number, handler in zip(_SIGNALS, handlers):
            signal.signal(number, handler if restore else signal.SIG_IGN)


def _fail(message: str) -> int:
    warn(message)
    return 2
