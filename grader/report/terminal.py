"""Write to whatever the output is: a terminal, IDLE, or a Windows pipe with few characters."""

from __future__ import annotations

import os
import sys
from typing import Sequence, TextIO

from grader.common.errors import how_to_report
from grader.common.text import printable

_PLAINER = {"✓": "+", "✗": "x", "…": "...", "·": "-", "’": "'", "«": '"', "»": '"', "→": "->"}


def say(text: str, stream: TextIO | None = None) -> None:
    """Write text for a person, in the stream's own encoding."""
    stream = stream or sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    for character, plainer in _PLAINER.items():
        if not character.encode(encoding, "ignore"):
            text = text.replace(character, plainer)
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def warn(message: str) -> None:
    """Write a line to the standard error."""
    say(printable(message) + "\n", sys.stderr)


def warn_of_crashes(tracebacks: Sequence[str]) -> None:
    """Say how to report the grader's own crashes, if there was one."""
    if tracebacks:
        warn(f"Le correcteur a eu une panne. {how_to_report(tracebacks)}\n")


def emit(text: str) -> None:
    """Write text for a program: in UTF-8, whatever the system."""
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
    else:
        say(text)


def shows_colour(stream: TextIO) -> bool:
    """Tell whether the stream is a terminal that understands colour codes."""
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if is_refused or "idlelib" in type(stream).__module__:
        return False
    try:
        # Editors' consoles claim `stream.isatty()` without being terminals.
        is_a_terminal = os.isatty(stream.fileno())
    except (OSError, ValueError, AttributeError):
        return False
    return is_a_terminal and (sys.platform != "win32" or "WT_SESSION" in os.environ)
