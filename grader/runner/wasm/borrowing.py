"""Lend the user's own interpreter to an executor, and give it back as it was."""

from __future__ import annotations

import contextlib
import os
import random
import sys
import tempfile
import time
from typing import Iterator


@contextlib.contextmanager
def borrowed_interpreter() -> Iterator[None]:
    """Put back what the executor replaces. NumPy's generator stays seeded."""
    replaced = [
        (sys, "stdin"),
        (sys, "stdout"),
        (sys, "stderr"),
        (time, "sleep"),
        (os, "system"),
        (random, "seed"),
        (random.Random, "seed"),
    ]
    originals = [getattr(owner, name) for owner, name in replaced]
    recursion_limit, random_state = sys.getrecursionlimit(), random.getstate()
    try:
        yield
    finally:
        for (owner, name), original in zip(replaced, originals):
            setattr(owner, name, original)
        sys.setrecursionlimit(recursion_limit)
        random.setstate(random_state)
        for name in [name for name in sys.modules if name.startswith("copie_")]:
            del sys.modules[name]


@contextlib.contextmanager
def in_a_scratch_folder() -> Iterator[None]:
    """Work in a temporary folder, so that the supplied files are not written in the user's."""
    home = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="grader-") as scratch:
        os.chdir(scratch)
        try:
            yield
        finally:
            os.chdir(home)
