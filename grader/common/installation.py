"""Where this grader is installed, and how users call it."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
KIT_BANKS = PACKAGE / "banques"
IS_KIT = KIT_BANKS.is_dir()

# `python -m` runs a `types.py` of the working folder before we start, and it may be a pupil's.
# A kit has no other command, but it runs on its owner's own files.
KIT_COMMAND = "python -m grader"
COMMAND = KIT_COMMAND if IS_KIT else "grader"


def ours(*patterns: str) -> dict[str, bytes]:
    """Return the files of this package that match, by the paths that they are imported under."""
    paths = [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))]
    return {f"grader/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes() for path in paths}
