"""Gather a kit's files, and write them without touching anybody's work."""

from __future__ import annotations

import importlib.metadata
from collections.abc import Iterable, Iterator
from pathlib import Path

import charset_normalizer

from grader.common.errors import GraderError
from grader.common.installation import KIT_BANKS, ours
from grader.kit.leaks import Banks, refuse_leaks, revealing_tests
from grader.kit.starters import readme, starter
from grader.kit.statements import folder_of, statement_files
from grader.kit.thinning import thin
from grader.model.exercise import Assignment
from grader.pack import banks
from grader.pack.full import FullPack
from grader.pack.layout import digest, is_pack
from grader.storage.outputs import Delivery, Outputs, alone_in

# Nothing of the package goes into a kit unless it is listed here.
PUPILS_HALF = (
    "__init__.py",
    "__main__.py",
    "api.py",
    "notebook.py",
    "cli/*.py",
    "common/*.py",
    "diagnosis/*.py",
    "execution/*.py",
    "forge/*.py",
    "grading/*.py",
    "instrument/*.py",
    "judge/*.py",
    "marking/*.py",
    "model/*.py",
    "pack/*.py",
    "repair/**/*.py",
    "report/*.py",
    "runner/**/*.py",
    "submission/*.py",
    "worker/*.py",
)
KIT_MANIFEST = "grader/kit.json"
NOTEBOOKS_MANIFEST = ".kit-de-notebooks.json"
TEACHERS_MANIFEST = ".page-du-professeur.json"
_VENDORED = "grader/vendor/charset_normalizer"
MODELS = Path(__file__).parent / "models"
_FOR_PUPILS = {
    "corriger.py": "launcher.txt",
    ".github/workflows/correction.yml": "github.yml",
    ".github/workflows/page.yml": "github-page.yml",
    ".gitlab-ci.yml": "gitlab.yml",
    ".gitignore": "gitignore.txt",
}

_Files = Iterator[tuple[str, bytes]]


def write_kit(
    pack: FullPack, assignments: list[Assignment], folder: Path, classroom50: bool
) -> Delivery:
    """Write a kit of Python files, or with `classroom50` that platform's autograder."""
    refuse_solutions(folder, "le kit")
    if (folder / "grader").exists() and not (folder / KIT_MANIFEST).is_file():
        raise GraderError(
            f"{folder / 'grader'} existe déjà, et ne vient pas d'un kit. "
            "Choisissez un autre dossier."
        )
    autograder = [("autograder.py", (MODELS / "autograder.txt").read_bytes())]
    own = autograder if classroom50 else _handouts(pack, assignments)
    return deliver([*pupils_grader(pack, assignments).items(), *own], folder, KIT_MANIFEST)


def refuse_solutions(folder: Path, what: str) -> None:
    """Refuse a folder that holds the corrections, since all of it will be handed out."""
    advice = f"Écrivez {what} dans un autre dossier."
    if is_pack(folder):
        raise GraderError(f"{folder} contient un pack, donc les corrections. {advice}")
    if any(folder.rglob(TEACHERS_MANIFEST)):
        raise GraderError(
            f"{folder} contient la page du professeur, donc les corrections. {advice}"
        )


def deliver(files: Iterable[tuple[str, bytes]], folder: Path, manifest: str) -> Delivery:
    """Write files in a folder, and leave as they are those that somebody has changed."""
    with alone_in(folder), Outputs(folder, manifest) as outputs:
        for name, data in files:
            outputs.draft(name).write_bytes(data)
        return outputs.deliver(set_aside=False)


def in_order(pack: FullPack, assignments: list[Assignment]) -> list[Assignment]:
    """Return these assignments in the order of the pack."""
    return [assignment for assignment in pack.assignments.values() if assignment in assignments]


def _handouts(pack: FullPack, assignments: list[Assignment]) -> _Files:
    ordered = in_order(pack, assignments)
    for rank, assignment in enumerate(ordered):
        if assignment.subject:
            folder = folder_of(pack, assignment, ordered)
            files = pack.subject(assignment.subject).files
            yield from ((folder + name, data) for name, data in files.items())
        else:
            yield f"{assignment.name}.py", starter(pack, assignment, ordered[:rank]).encode()
    yield from data_files(pack, ordered).items()
    yield "README.md", readme(pack, ordered).encode()
    yield from statement_files(pack, ordered).items()
    for name, model in _FOR_PUPILS.items():
        yield name, (MODELS / model).read_bytes()


def data_files(pack: FullPack, assignments: list[Assignment]) -> dict[str, bytes]:
    """Return the data files, for the pupils' own trials. Grading takes them from the banks."""
    files: dict[str, bytes] = {}
    taken = {"README.md", "grader", *_FOR_PUPILS, *(f"{each.name}.py" for each in assignments)}
    for item in (item for each in assignments if not each.subject for item in each.items):
        for name, data in pack.exercise(item.exercise).files:
            if files.setdefault(name, data) != data or name in taken:
                raise GraderError(
                    f"Ce kit aurait deux fichiers {name} différents, dont un de {item.exercise}. "
                    "Faites un kit par devoir, ou renommez ce fichier."
                )
    return files


def pupils_grader(pack: FullPack, assignments: list[Assignment]) -> dict[str, bytes]:
    """Return the package as a kit holds it."""
    bank_files = pupils_bank_files(pack, assignments)
    return dict((*_engine(), *_licences())) | bank_files


def pupils_bank_files(pack: FullPack, assignments: list[Assignment]) -> dict[str, bytes]:
    """Return the banks as pupils get them, unless they give a solution away or mark wrongly.

    Every kit and every page for pupils holds them, and is written from the same banks.
    """
    handed_out = pupils_banks(pack, assignments)
    refuse_leaks(pack, assignments, handed_out)  # first, as it gives the line of a solved starter
    for id in sorted(handed_out):
        if flaws := pack.exercise(id).flaws:
            raise GraderError(f"L'exercice {id} ne peut pas être distribué. {flaws[0]}")
    return dict(_bank_files(pack, assignments, handed_out))


def pupils_banks(pack: FullPack, assignments: list[Assignment]) -> Banks:
    """Return the part of each bank that pupils get, for these assignments and their helpers."""
    asked = {item.exercise for assignment in assignments for item in assignment.items}
    needed = asked.union(*(pack.signatures[id].uses for id in asked))
    return {
        id: thin(pack.exercise(id), pack.mistakes(id), withheld=revealing_tests(pack, id))
        for id in pack.signatures
        if id in needed
    }


def _engine() -> _Files:
    yield from ours(*PUPILS_HALF).items()
    # Its .py files work alone, on any Python from 3.7.
    for path in sorted(Path(charset_normalizer.__file__).parent.glob("*.py")):
        if path.name != "__main__.py":
            yield f"{_VENDORED}/{path.name}", path.read_bytes()


def _licences() -> _Files:
    for distribution, place in (("charset-normalizer", _VENDORED), ("nsi-grader", "grader")):
        for file in importlib.metadata.files(distribution) or []:
            if file.name == "LICENSE" and file.parts[0].endswith(".dist-info"):
                yield f"{place}/LICENSE", file.read_binary()


def _bank_files(pack: FullPack, assignments: list[Assignment], handed_out: Banks) -> _Files:
    signatures = [pack.signatures[id] for id in handed_out]
    stamps = {each.id: digest([pack.index.stamps[each.id].encode(), b"kit"]) for each in signatures}
    folder = f"grader/{KIT_BANKS.name}"
    for id, stamp in stamps.items():
        exercise, mistakes = handed_out[id]
        yield f"{folder}/{banks.cases_file(id)}", banks.dump_exercise(exercise, {"stamp": stamp})
        yield f"{folder}/{banks.mistakes_file(id)}", banks.dump_mistakes(mistakes, stamp)
    for name in sorted({each.subject for each in assignments} - {""}):
        subject = pack.subject(name)
        modules = [(module, subject.files[module]) for module in subject.modules]
        yield f"{folder}/{banks.subject_file(name)}", banks.dump_subject([*modules, *subject.data])
    index = pack.index._replace(
        seed=0,
        handed_out=[assignment.name for assignment in assignments],
        assignments=assignments,
        signatures=signatures,
        stamps=stamps,
    )
    yield f"{folder}/{banks.INDEX}", banks.dump_index(index)
