"""Write the teacher's page, which holds the whole pack and all that `grader classe` needs."""

from __future__ import annotations

import dataclasses
import importlib.util
import json
from pathlib import Path

from grader.classroom.intake.files import PUPILS_PAGE_MANIFEST
from grader.classroom.results import Provenance
from grader.common.errors import GraderError
from grader.common.installation import ours
from grader.kit.contents import (
    KIT_MANIFEST,
    NOTEBOOKS_MANIFEST,
    PUPILS_HALF,
    TEACHERS_MANIFEST,
    deliver,
)
from grader.model.exercise import Assignment
from grader.pack.full import FullPack
from grader.pack.layout import BANKS, pack_files
from grader.site.build import document
from grader.storage.archives import zipped
from grader.storage.outputs import Delivery
from grader.toolchain import parts

# The engine needs these, besides the pupil's half.
_ENGINE_MODULES = (
    "authoring/*.py",
    "classroom/**/*.py",
    "html/*.py",
    "html/templates/*",
    "site/__init__.py",
    "site/engine/*.py",
    "storage/*.py",
)
# These work without their compiled parts, so the page takes these files from the installed ones.
_PURE_LIBRARIES = {
    "charset_normalizer": ["*.py"],
    "et_xmlfile": ["*.py"],
    "filelock": ["**/*.py"],
    "jinja2": ["*.py"],
    "markupsafe": ["*.py"],
    "openpyxl": ["**/*.py"],
    "pygments": ["*.py", "filters/*.py", "formatters/*.py", "styles/*.py", "lexers/[_p][_my]*.py"],
    "sortedcontainers": ["*.py"],
}


def write(pack: FullPack, assignments: list[Assignment], folder: Path) -> Delivery:
    _refuse_pupils_folder(folder)
    document.refuse_somebodys_page(folder, TEACHERS_MANIFEST)
    engine = {
        "engine.zip": parts.compiled("moteur-professeur", _modules()),
        "hypothesis.zip": parts.library("hypothesis"),
        "pack.zip": _pack(pack),
    }
    libraries = [name for name in parts.LIBRARIES if name in pack.index.libraries]
    page = document.render(
        "teacher",
        parts.for_workers(libraries) | engine,
        title="Corriger une classe",
        assignments=assignments,
        licences=document.licences(["nsi-grader", *_PURE_LIBRARIES], ["hypothesis", *libraries]),
    )
    return deliver([(document.PAGE, page)], folder, TEACHERS_MANIFEST)


def _refuse_pupils_folder(folder: Path) -> None:
    """Raise an error for a folder that pupils get, or one inside it: it is published whole."""
    manifests = (PUPILS_PAGE_MANIFEST, KIT_MANIFEST, NOTEBOOKS_MANIFEST)
    for place in (folder, *folder.resolve().parents):
        if any((place / manifest).exists() for manifest in manifests):
            raise GraderError(
                f"{place} contient la page ou le kit des élèves, et la page du professeur "
                "contient les corrections. Écrivez-la hors de ce dossier."
            )


def _modules() -> dict[str, bytes]:
    """Return the sources of the engine and of its libraries, by path."""
    files = ours(*PUPILS_HALF, *_ENGINE_MODULES)
    for name, patterns in _PURE_LIBRARIES.items():
        spec = importlib.util.find_spec(name)
        assert spec and spec.origin
        home = Path(spec.origin).parent
        for path in sorted(path for pattern in patterns for path in home.glob(pattern)):
            files[path.relative_to(home.parent).as_posix()] = path.read_bytes()
    return files


def _pack(pack: FullPack) -> bytes:
    """Return an archive of the pack, with its banks and its provenance."""
    files = {}
    for path in pack_files(pack.root):
        files[path.relative_to(pack.root).as_posix()] = path.read_bytes()
    for path in sorted(pack.folder.glob("*.json")):
        files[(BANKS / path.name).as_posix()] = path.read_bytes()
    files["origine.json"] = json.dumps(dataclasses.astuple(Provenance.of_pack(pack))).encode()
    return zipped(files)
