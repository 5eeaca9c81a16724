"""Run each grader on a folder that holds `knn.py`, and read how many functions it accepts."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import venv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import CACHE

PEERS = Path(__file__).parent / "peers"
FUNCTIONS = ("distance", "vote", "k_plus_proches", "taux_reussite", "normalisation")


@dataclass(frozen=True)
class Grader:
    name: str
    command: list[str]
    accepted: Callable[[str], int]  # from its output
    guard: tuple[
        str, ...
    ] = ()  # options that stop an endless loop, left out of the timed runs as they cost time


def _installed(peer: str, program: str) -> str:
    """Each peer has its own environment, with its pinned version, in the user's cache."""
    home = CACHE / "peers" / peer
    if not (home / "ready").exists():
        venv.create(home, with_pip=True)
        subprocess.run(
            [home / "bin/pip", "install", "-q", "-r", PEERS / peer / "requirements.txt"], check=True
        )
        (home / "ready").touch()
    return str(home / "bin" / program)


def _by_pytest(output: str) -> int:
    return sum(
        bool(re.search(rf"PASSED .*test_{f}\b", output))
        and not re.search(rf"FAILED .*test_{f}\b", output)
        for f in FUNCTIONS
    )


def _by_pedal(output: str) -> int:
    score = re.search(r"Score: ([\d.]+)", output)
    return round(float(score[1]) * len(FUNCTIONS)) if score else 0


def _pytest(name: str, peer: str) -> Grader:
    options = ["-q", "-rA", "--tb=no", "-p", "no:cacheprovider", "-c", os.devnull, "--noconftest"]
    command = [
        _installed(peer, "python"),
        "-m",
        "pytest",
        *options,
        str(PEERS / peer / "test_knn.py"),
    ]
    return Grader(
        name,
        [*command, "--disable-plugin-autoload"],
        _by_pytest,
        ("-p", "pytest_timeout", "--timeout=3"),
    )


def ours() -> Grader:
    return Grader(
        "nsi-grader", [sys.executable, "-m", "grader", "knn.py"], lambda output: output.count("\n✓")
    )


def peers() -> list[Grader]:
    pedal = [
        _installed("pedal", "pedal"),
        "feedback",
        str(PEERS / "pedal/grade.py"),
        "knn.py",
        "--skip_tifa",
    ]
    check50 = [
        _installed("check50", "check50"),
        "--dev",
        str(PEERS / "check50/checks"),
        "-o",
        "json",
    ]
    otter = [_installed("otter", "otter"), "check", "knn.py", "-t", str(PEERS / "otter/tests")]
    return [
        Grader("Pedal", pedal, _by_pedal, ("--threaded",)),
        _pytest("pytest", "pytest"),
        Grader(
            "check50",
            [*check50, "--log-level", "warning"],
            lambda output: output.count('"passed": true'),
        ),
        _pytest("pytest + Hypothesis", "pytest-hypothesis"),
        Grader(
            "Otter",
            otter,
            lambda output: (
                5 if "All tests passed" in output else output.count("All test cases passed")
            ),
        ),
    ]
