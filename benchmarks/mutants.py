"""`python -m benchmarks.mutants [RULES…]`: how many small changes to a rule the quick tests notice.

mutmut makes the changes, in a copy of the project. Each one that no test notices is printed, and
the command fails if a set of rules has more than one of those in ten.
"""

from __future__ import annotations

import argparse
import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TARGET = 0.9
_PACK = ["config.yml", "corrections", "exemples", "exercices"]
_CAUGHT = ("killed", "timeout")
# mutmut runs pytest several times in one process, which would escape a French id each time.
_UNESCAPED_IDS = "disable_test_id_escaping_and_forfeit_all_rights_to_community_support"
_SHOW_EACH = """
import sys
from mutmut.__main__ import cli
for mutant in sys.argv[1:]:
    cli(["show", mutant], standalone_mode=False)
"""


class Rules(NamedTuple):
    modules: list[str]
    tests: list[str]


RULES = {
    "marking": Rules(["grader/marking/*.py"], ["tests/marking"]),
    "attempts": Rules(["grader/classroom/attempts.py"], ["tests/classroom/test_attempts.py"]),
    "adjustments": Rules(
        [
            "grader/classroom/rows.py",
            "grader/classroom/adjustments/arithmetic.py",
            "grader/classroom/adjustments/lines.py",
        ],
        ["tests/classroom/test_rows.py", "tests/classroom/adjustments"],
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help=f"among {', '.join(RULES)}; all by default")
    scores = [measure(name) for name in parser.parse_args().rules or RULES]
    return int(min(scores) < TARGET)


def measure(name: str) -> float:
    """Print the mutants that survive, and return the share of those that are caught."""
    with tempfile.TemporaryDirectory(prefix="grader-mutants-") as place:
        folder = Path(place)
        _copy_the_project(folder, RULES[name])
        _python(folder, "-m", "mutmut", "run")
        lines = _python(folder, "-m", "mutmut", "results", "--all=true").strip().splitlines()
        fates = dict(line.strip().split(": ") for line in lines)
        survivors = [mutant for mutant, fate in fates.items() if fate not in _CAUGHT]
        diffs = _python(folder, "-c", _SHOW_EACH, *survivors)
    print(*re.findall(r"(?m)^(?:# grader|[-+] ).*", diffs), sep="\n")
    caught = len(fates) - len(survivors)
    print(f"{name}: {caught} of {len(fates)} mutants are caught ({caught / len(fates):.1%})")
    return caught / len(fates)


def _copy_the_project(folder: Path, rules: Rules) -> None:
    for name in ["grader", "tests", *_PACK]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name)
        else:
            shutil.copy(ROOT / name, folder)
    settings = {
        "source_paths": ["grader"],
        "only_mutate": rules.modules,
        "pytest_add_cli_args_test_selection": rules.tests,
        "pytest_add_cli_args": ["-o", f"{_UNESCAPED_IDS}=true"],
        "also_copy": _PACK,
    }
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    (folder / "pyproject.toml").write_text("\n".join([project, "[tool.mutmut]", *lines]), "utf-8")
    for pattern in rules.modules:
        for path in folder.glob(pattern):
            tree = _Undecorating().visit(ast.parse(path.read_bytes()))
            path.write_text(ast.unparse(tree), "utf-8")


class _Undecorating(ast.NodeTransformer):
    """Writes `f = property(f)` for `@property`, since mutmut skips a decorated function."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        decorators = [ast.unparse(each) for each in reversed(node.decorator_list)]
        if {"staticmethod", "classmethod"}.intersection(decorators):  # it does change those
            return [node]
        node.decorator_list = []
        lines = [f"{node.name} = {decorator}({node.name})" for decorator in decorators]
        return [node, *ast.parse("\n".join(lines)).body]


def _python(folder: Path, *arguments: str) -> str:
    command = [sys.executable, *arguments]
    variables = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # each mutant would pay
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stdout[-4000:] + done.stderr)
    return done.stdout


if __name__ == "__main__":
    sys.exit(main())
