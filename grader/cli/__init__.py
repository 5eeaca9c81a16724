"""The command line. Only this package imports the teacher's half, lazily, and hands it to the pupil's half."""

from __future__ import annotations

import os
import signal
import sys

from grader.errors import GraderError
from grader.sandbox.access import PACKAGE
from grader.sandbox.process import Process

COMMANDS = ("exercices", "classe", "kit", "ci", "verifier", "nouveau", "explorer")

# A kit brings the one library that the pupil's half needs.
_VENDOR = os.path.join(PACKAGE, "vendor")
if os.path.isdir(_VENDOR):
    sys.path.insert(0, _VENDOR)


def main(arguments: list[str] | None = None) -> int:
    """0: done, and for one file, every exercise passed. 1: points lost, or a pack to mend. 2: not done."""
    arguments = sys.argv[1:] if arguments is None else arguments
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that workers and their folders are removed
    started = None
    try:
        if arguments and arguments[0] not in COMMANDS:
            started = Process()  # it boots while the rest is imported
        from grader.cli.commands import run

        return run(arguments, started)
    except GraderError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except OSError as error:
        from grader.files import cause

        return _fail(f"{error.filename or 'Erreur'} : {cause(error)}.")
    except KeyboardInterrupt:
        return _fail("Interrompu.")
    except Exception as error:
        import traceback

        last = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__}, {os.path.basename(last.filename)}:{last.lineno}"
        return _fail(f"Erreur interne du correcteur ({where}). Ce n'est pas une erreur de la copie.")
    finally:
        if started:
            started.close()


def _fail(message: str) -> int:
    from grader.report.console import say
    from grader.text import printable

    say(printable(message) + "\n", sys.stderr)
    return 2
