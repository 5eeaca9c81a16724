"""Import a folder of sectioned files, and grade each one's own solution and starter.

The files are run: read them first.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import table
from grader.importing.importer import exercise_files
from grader.importing.read.sections import read_material

NAME = "essai"


def grader(pack: Path, *words: object) -> str:
    command = [sys.executable, "-m", "grader", *map(str, words), "--pack", str(pack)]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def mark(pack: Path, assignment: str, code: str) -> object:
    copy = pack.with_name("copie.py")
    copy.write_text(code, "utf-8")
    return json.loads(grader(pack, copy, "--devoir", assignment, "--format", "json"))["note"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    source = parser.parse_args().folder
    files = exercise_files(NAME, source)
    with tempfile.TemporaryDirectory() as folder:
        pack, start = Path(folder, "pack"), time.perf_counter()
        said = grader(pack, "nouveau", NAME, "--depuis", source)
        seconds = time.perf_counter() - start
        imported, fair = re.findall(r"(?m)^✓ Devoir (\S+)", said), 0
        for name in imported:
            material = read_material(files[name])
            codes = ["".join(part.text for part in x) for x in (material.corr, material.code)]
            marks = [mark(pack, name, code) for code in codes]
            fair += marks == [20, 0]
            if marks != [20, 0]:
                print(f"{name}: the solution and the starter get {marks}")
    print(*re.findall(r"(?m)^(?:✗|Variantes).*", said), sep="\n")
    figures = [len(files), len(imported), fair, round(seconds)]
    table(["Files", "Imported", "Solution 20, starter 0", "Seconds"], [list(map(str, figures))])


if __name__ == "__main__":
    main()
