"""The invented copies that are timed, alone or as a class."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from benchmarks.measuring import Job

COPIES: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "copies.yml").read_text("utf-8"))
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


def whole_class(root: Path, count: int) -> Job:
    folder = Path(tempfile.mkdtemp(dir=root))
    (folder / "copies").mkdir()
    for number, code in enumerate(pupils(count)):
        (folder / "copies" / f"eleve{number}.py").write_bytes(code)
    return Job([sys.executable, "-m", "grader", "classe", "copies", "--devoir", "knn"], folder)
