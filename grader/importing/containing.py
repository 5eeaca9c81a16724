"""Import a file inside a pupil's boundary: read it here, run it there, check what comes back."""

from __future__ import annotations

import base64
import tempfile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from grader.authoring.boundary import Boundary, StoppedError
from grader.authoring.documents import read_document
from grader.authoring.schema import ExerciseSpec
from grader.common.errors import GraderError
from grader.importing.casting import roles_of
from grader.importing.data_files import files_beside
from grader.importing.formats import read_material
from grader.importing.importer import Imported, Importer
from grader.importing.installing import Target, exercise_id
from grader.importing.pages import page_of
from grader.importing.roles import Roles
from grader.pack import banks
from grader.pack.layout import BANKS, CORRECTIONS, EXERCISES, FILES, sources
from grader.runner.protocol import MALFORMED


def imported(target: Target, boundary: Boundary, name: str, path: Path) -> Imported:
    """It writes nothing in the pack, and raises `GraderError`. The boundary need read no file."""
    material = read_material(path)
    roles = roles_of(material, page_of(material))
    if not roles.solution:
        raise GraderError(f"{path}, ligne 1 : ce fichier ne contient pas de solution.")
    roles.files = files_beside(roles)
    words = {x.name: x.read_bytes() for x in sources(target.root / EXERCISES, ".py")}
    try:
        fields = boundary.run(_import, Importer(target, words), name, roles)
    except StoppedError as error:
        raise GraderError(f"{path} : {error}.") from None
    except RecursionError:
        raise GraderError(f"{path} : une de ses expressions est trop longue.") from None
    try:
        return _checked(name, fields)
    except MALFORMED:
        raise GraderError(f"{path} : son code a altéré ce que l'import préparait.") from None


def _import(importer: Importer, name: str, roles: Roles) -> dict[str, object]:
    made = importer.imported(name, roles)
    return vars(made) | {"files": list(made.files.items())}


def _checked(name: str, fields: dict[str, Any]) -> Imported:
    """The file's own code could have written this: it may only add its own exercises."""
    files = {Path(path): base64.b64decode(data) for path, data in fields["files"]}
    made = TypeAdapter(Imported).validate_python(fields | {"name": name, "files": files})
    base = exercise_id(name)
    expected = set()
    for id in made.functions:
        if not id.isidentifier() or not f"{id}_".startswith(f"{base}_"):
            raise ValueError("the name of an exercise")
        statement = Path(EXERCISES, f"{id}.yml")
        if _has_properties(files[statement]):
            raise ValueError("properties are worked out with no boundary")
        expected |= {statement, Path(CORRECTIONS, f"{id}.py")}
        expected |= {BANKS / banks.cases_file(id), BANKS / banks.mistakes_file(id)}
    for path in files.keys() - expected:
        if path.parent != FILES / base or path.name == "..":
            raise ValueError("a file outside its own folder")
    return made


def _has_properties(text: bytes) -> bool:
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        path = Path(folder, "exercice.yml")
        path.write_bytes(text)
        return bool(read_document(path, ExerciseSpec).spec.proprietes)
