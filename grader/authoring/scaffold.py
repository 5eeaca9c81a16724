"""Start a new exercise, in a pack that the teacher can edit."""

from __future__ import annotations

import keyword
import re
import shutil
import sys
from pathlib import Path

from grader.authoring.sources import yaml_files
from grader.common.errors import GraderError
from grader.common.files import read_text
from grader.pack.full import FullPack
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES, sources
from grader.pack.naming import named

_MODELS = Path(__file__).parent / "models"
_MODEL_NAME = "nouvel_exercice"
_PARTS = (EXERCISES, CORRECTIONS, CONFIG)  # last, the file that makes it a pack


def new_exercise_files(pack: FullPack, id: str, model: str | None) -> dict[Path, str]:
    """Return a new exercise's two files, by their path in the pack. It starts from `model`."""
    _check_name(pack, id)
    old, yaml, correction = _MODEL_NAME, _MODELS / "exercise.yml", _MODELS / "correction.txt"
    if model:
        signature = pack.signature_named(model)
        old = signature.name
        yaml = next(path for path in yaml_files(pack.root) if path.stem == signature.id)
        correction = pack.root / CORRECTIONS / f"{signature.id}.py"
    return {
        Path(EXERCISES, f"{id}.yml"): _renamed_yaml(read_text(yaml), old, id),
        Path(CORRECTIONS, f"{id}.py"): _renamed_code(read_text(correction), old, id),
    }


def copy_pack(source: Path, target: Path) -> None:
    refuse_a_partial_pack(target)
    paths = [
        path for name in _PARTS for path in (source / name, *sorted((source / name).rglob("*")))
    ]
    for path in paths:
        if path.is_file() and "__pycache__" not in path.parts:
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)  # without the rights: the installed pack may be read-only


def refuse_a_partial_pack(target: Path) -> None:
    """Refuse a folder that is no pack, but has a file or a folder of the same name as a pack's."""
    for name in _PARTS:
        if (target / name).exists():
            raise GraderError(
                f"{target / name} existe déjà, sans former un pack. Partez d'un dossier vide."
            )


def taken_ids(root: Path) -> list[str]:
    """Return the names that a pack's files already have, and so no new exercise may."""
    return [path.stem for path in (*yaml_files(root), *sources(root / CORRECTIONS, ".py"))]


def already_taken(name: str) -> GraderError:
    return GraderError(f"Le nom « {name} » est déjà pris dans ce pack. Rien n'a été modifié.")


def _check_name(pack: FullPack, id: str) -> None:
    if not re.fullmatch(r"[^\W\d_]\w*", id) or keyword.iskeyword(id):
        raise GraderError(
            f"« {id} » sera un nom de fonction : il commence par une lettre, sans espace ni tiret."
        )
    taken = taken_ids(pack.root)
    for signature in pack.signatures.values():
        taken += [signature.name, *signature.aliases]
    if named(id, taken):
        raise already_taken(id)
    if id in sys.stdlib_module_names:
        raise GraderError(
            f"« {id} » est le nom d'un module de Python, que {CORRECTIONS}/{id}.py masquerait."
        )


def _renamed_yaml(text: str, old: str, new: str) -> str:
    renamed = re.sub(
        rf"(?<![\w.]){old}(?=\()|(?<=^programme: ){old}|(?<=class ){old}\b", new, text, flags=re.M
    )
    return re.sub(r"(?m)^autres_noms *:.*\n(?: *-.*\n)*", "", renamed)


def _renamed_code(text: str, old: str, new: str) -> str:
    """Rename a function wherever code names it, but not in hints, where it is an ordinary word."""
    parts = re.split(r'("""[\s\S]*?"""|#.*)', text)
    parts[::2] = [re.sub(rf"(?<![\w.]){old}\b", new, code) for code in parts[::2]]
    return "".join(parts)
