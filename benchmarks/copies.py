"""The invented copies that are timed, alone or as a class."""

from __future__ import annotations

import random
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from benchmarks.graders import FUNCTIONS
from benchmarks.measuring import ROOT, Job

COPIES: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "copies.yml").read_text("utf-8"))
GRADER = [sys.executable, "-m", "grader"]
KNOWN = ("no-root", "largest-label", "divided-by-train", "constant-column", "equal-distances")


def source(change: dict[str, Any]) -> bytes:
    code: str = COPIES["correct"]
    for old, new in filter(None, map(change.get, ("replace", "also"))):
        assert old in code
        code = code.replace(old, new)
    return f"{change.get('before', '')}\n{code}\n{change.get('after', '')}\n".encode(
        change.get("encoding", "utf-8")
    )


def folder_with(root: Path, code: bytes) -> Path:
    folder = Path(tempfile.mkdtemp(dir=root))
    (folder / "knn.py").write_bytes(code)
    return folder


def pupils(count: int) -> list[bytes]:
    """Distinct copies, a third of them with a known mistake."""
    changes: list[dict[str, Any]] = [
        COPIES["wrong"][KNOWN[n // 3 % len(KNOWN)]] if n % 3 == 0 else {} for n in range(count)
    ]
    return [source(change).replace(b"total", b"total_%d" % n) for n, change in enumerate(changes)]


def looping(count: int) -> list[bytes]:
    """The same, but a third of them never leave any of their functions."""
    loop = rb"\1    i = 0\n    while i < 1:\n        j = i + 1\n"
    return [
        code if rank % 3 else re.sub(rb"(?m)^(def .*:\n)", loop, code)
        for rank, code in enumerate(pupils(count))
    ]


def with_slips(count: int) -> list[bytes]:
    """Four copies in five have wrong functions, from the set that the grader was not tuned to."""
    labelled = yaml.safe_load((Path(__file__).parent / "marks/kept_back.yml").read_bytes())
    wrong = [x["code"] for x in labelled if x["exercise"] in FUNCTIONS and x["kind"] != "correct"]
    chance = random.Random(1)
    faults = [chance.sample(wrong, [0, 1, 1, 2, 2][rank % 5]) for rank in range(count)]
    return ["\n\n".join([COPIES["correct"], *own]).encode() for own in faults]


def long() -> bytes:
    """A right file, after 2,000 lines of other work."""
    earlier = [f"def essai{n}(x):\n    return x + {n}\n\nprint(essai{n}(1))\n" for n in range(500)]
    return source({"before": "".join(earlier)})


def whole_class(root: Path, codes: list[bytes], checkout: Path = ROOT) -> Job:
    folder = Path(tempfile.mkdtemp(dir=root))
    (folder / "copies").mkdir()
    for number, code in enumerate(codes):
        (folder / "copies" / f"eleve{number}.py").write_bytes(code)
    return Job([*GRADER, "classe", "copies", "--devoir", "knn"], folder, checkout)
