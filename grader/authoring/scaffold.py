"""Start a new exercise, in a pack that the teacher can edit."""

from __future__ import annotations

import keyword
import re
import shutil
import sys
from pathlib import Path

from grader.errors import GraderError
from grader.files import read_text
from grader.pack.opening import CONFIG, CORRECTIONS, EXERCISES, Pack, sources
from grader.text import fold

_MODELS = Path(__file__).parent / "models"
_MODEL_NAME = "nouvel_exercice"


def copy_pack(source: Path, target: Path) -> None:
    names = (EXERCISES, CORRECTIONS, CONFIG)  # last, the file that makes it a pack
    for name in names:
        if (target / name).exists():
            raise GraderError(f"{target / name} existe déjà, sans former un pack. Partez d'un dossier vide.")
    for name in names:
        for path in [source / name, *sorted((source / name).rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                copy = target / path.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)  # without the rights: the installed pack may be read-only


def draft(pack: Pack, id: str, model: str | None) -> dict[Path, str]:
    """The new exercise's two files, by their path in the pack."""
    assert pack.root
    if not re.fullmatch(r"[^\W\d_]\w*", id) or keyword.iskeyword(id):
        raise GraderError(f"« {id} » sera un nom de fonction : il commence par une lettre, sans espace ni tiret.")
    taken = [
        name for signature in pack.signatures.values() for name in (signature.id, signature.name, *signature.aliases)
    ]
    if fold(id) in map(fold, [*taken, *(path.stem for path in sources(pack.root / CORRECTIONS, ".py"))]):
        raise GraderError(f"Le nom « {id} » est déjà pris dans ce pack. Rien n'a été modifié.")
    if id in sys.stdlib_module_names:
        raise GraderError(f"« {id} » est le nom d'un module de Python, que {CORRECTIONS}/{id}.py masquerait.")
    old, files = _MODEL_NAME, [_MODELS / "exercise.yml", _MODELS / "correction.txt"]
    if model:
        signature = pack.signature_named(model)
        old = signature.name
        [statement] = [path for path in sources(pack.root / EXERCISES, ".yml", ".yaml") if path.stem == signature.id]
        files = [statement, pack.root / CORRECTIONS / f"{signature.id}.py"]
    exercise, correction = map(read_text, files)
    exercise = re.sub(r"(?m)^autres_noms *:.*\n(?: *-.*\n)*", "", re.sub(rf"(?<![\w.]){old}(?=\()", id, exercise))
    # In code the name may also be passed around; in a hint, it is a word like any other.
    parts = re.split(r'("""[\s\S]*?"""|#.*)', correction)
    parts[::2] = [re.sub(rf"(?<![\w.]){old}\b", id, code) for code in parts[::2]]
    return {Path(EXERCISES, f"{id}.yml"): exercise, Path(CORRECTIONS, f"{id}.py"): "".join(parts)}
