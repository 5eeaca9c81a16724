"""Gather a kit's files, and write them without touching anybody's work."""

from __future__ import annotations

import importlib.metadata
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from grader.errors import GraderError
from grader.kit.starters import readme, starter
from grader.kit.thinning import thin
from grader.model import Assignment
from grader.outputs import Delivery, Outputs
from grader.pack import banks
from grader.pack.opening import KIT_BANKS, PACKAGE, Pack, digest, is_pack

_TEACHERS_HALF = ("authoring", "classroom", "explorer", "kit", "default", "teacher", "outputs.py", "pytest_plugin.py")
_MANIFEST = "grader/kit.json"
_MODELS = Path(__file__).parent / "models"
_FOR_PUPILS = {
    "corriger.py": "launcher.txt",
    ".github/workflows/correction.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
    ".gitignore": "gitignore.txt",
}

Files = Iterator[tuple[str, bytes]]


def write_kit(pack: Pack, assignments: list[Assignment], folder: Path, classroom50: bool) -> Delivery:
    outputs = Outputs(folder, _MANIFEST)
    if is_pack(folder):
        raise GraderError(f"{folder} contient un pack, donc les corrections. Écrivez le kit dans un autre dossier.")
    if (folder / "grader").exists() and outputs.previous_label is None:
        raise GraderError(f"{folder / 'grader'} existe déjà, et ne vient pas d'un kit. Choisissez un autre dossier.")
    own = (
        [("autograder.py", (_MODELS / "autograder.txt").read_bytes())] if classroom50 else _handouts(pack, assignments)
    )
    with outputs:
        for name, data in (*_engine(), *_banks(pack, assignments), *own):
            outputs.draft(name).write_bytes(data)
        return outputs.deliver(set_aside=False)


def _handouts(pack: Pack, assignments: list[Assignment]) -> Files:
    ordered = [assignment for assignment in pack.assignments.values() if assignment in assignments]
    for rank, assignment in enumerate(ordered):
        yield f"{assignment.name}.py", starter(pack, assignment, ordered[:rank]).encode()
    yield "README.md", readme(pack, ordered).encode()
    for name, model in _FOR_PUPILS.items():
        yield name, (_MODELS / model).read_bytes()


def _engine() -> Files:
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).parts
        if not set(parts) & set(_TEACHERS_HALF):
            yield "/".join(("grader", *parts)), path.read_bytes()
    # Its .py files work alone, on any Python from 3.7.
    for path in sorted(Path(charset_normalizer.__file__).parent.glob("*.py")):
        if path.name != "__main__.py":
            yield f"grader/vendor/charset_normalizer/{path.name}", path.read_bytes()
    for distribution, place in (("charset-normalizer", "grader/vendor/charset_normalizer"), ("nsi-grader", "grader")):
        for file in importlib.metadata.files(distribution) or []:
            if file.name == "LICENSE" and file.parts[0].endswith(".dist-info"):
                yield f"{place}/LICENSE", file.read_binary()


def _banks(pack: Pack, assignments: list[Assignment]) -> Files:
    asked = {item.exercise for assignment in assignments for item in assignment.items}
    needed = asked.union(*(pack.signatures[id].uses for id in asked))
    stamps = [[id, digest([stamp.encode(), b"kit"])] for id, stamp in pack.index.stamps if id in needed]
    folder = f"grader/{KIT_BANKS.name}"
    for id, stamp in stamps:
        exercise, mistakes = thin(pack.exercise(id), pack.mistakes(id))
        yield f"{folder}/{banks.cases_file(id)}", banks.dump_exercise(exercise, {"stamp": stamp})
        yield f"{folder}/{banks.mistakes_file(id)}", banks.dump_mistakes(mistakes, stamp)
    index = pack.index._replace(
        seed=0,
        handed_out=[assignment.name for assignment in assignments],
        assignments=assignments,
        signatures=[signature for signature in pack.index.signatures if signature.id in needed],
        stamps=stamps,
    )
    yield f"{folder}/{banks.INDEX}", banks.dump_index(index)
