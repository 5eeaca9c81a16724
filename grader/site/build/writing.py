"""Write a page in a folder, unless that would give pupils a solution or replace somebody's page."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

from grader.classroom import desks
from grader.classroom.intake.files import PUPILS_PAGE_MANIFEST
from grader.common.errors import GraderError
from grader.kit.contents import (
    KIT_MANIFEST,
    NOTEBOOKS_MANIFEST,
    TEACHERS_MANIFEST,
    deliver,
    refuse_solutions,
)
from grader.kit.statements import STYLE
from grader.model.exercise import Assignment
from grader.pack.full import FullPack
from grader.site.build import document, pupils_page, runtimes
from grader.storage.archives import zipped
from grader.storage.outputs import Delivery, Outputs
from grader.toolchain.parts import LIBRARIES

_EMPTY_PAGE_MANIFEST = ".page-sans-exercice.json"


def page_for_pupils(
    pack: FullPack, assignments: list[Assignment], folder: Path, maximum: int | None
) -> Delivery:
    refuse_solutions(folder, "la page des élèves")
    _refuse_somebodys_page(folder, PUPILS_PAGE_MANIFEST)
    files = pupils_page.files(pack, assignments, runtimes.for_pupils(), maximum)
    return deliver(files.items(), folder, PUPILS_PAGE_MANIFEST)


def page_for_teachers(pack: FullPack | None, first: list[str], folder: Path) -> Delivery:
    """Write the page, which lists these assignments first. Without a pack, it may be published."""
    if pack:
        _refuse_pupils_folder(folder)
    manifest = TEACHERS_MANIFEST if pack else _EMPTY_PAGE_MANIFEST
    _refuse_somebodys_page(folder, manifest)
    own = runtimes.for_teachers(pack.index.libraries if pack else LIBRARIES)
    for_pupils = runtimes.for_pupils().as_parts()
    origin = desks.notes_of(pack).origin if pack else desks.STARTED_IN_A_PAGE
    page = document.render(
        "teacher",
        own._replace(parts={**for_pupils, **own.parts}),
        {"pack": zipped(desks.pack_files_of(pack.root, pack.folder))} if pack else {},
        title="Bureau du professeur",
        given={"origin": asdict(origin), "first": first, "forPupils": list(for_pupils)},
        statements_style=STYLE,
    )
    return deliver([(document.PAGE, page)], folder, manifest)


def _refuse_pupils_folder(folder: Path) -> None:
    """Raise an error for a folder that pupils get, or one inside it: it is published whole."""
    manifests = (PUPILS_PAGE_MANIFEST, KIT_MANIFEST, NOTEBOOKS_MANIFEST)
    for place in (folder, *folder.resolve().parents):
        if any((place / manifest).exists() for manifest in manifests):
            raise GraderError(
                f"{place} contient la page ou le kit des élèves, et la page du professeur "
                "contient les corrections. Écrivez-la hors de ce dossier."
            )


def _refuse_somebodys_page(folder: Path, manifest: str) -> None:
    if Outputs(folder, manifest).is_somebodys(document.PAGE):
        raise GraderError(
            f"{folder / document.PAGE} existe déjà, et n'est pas une page que le correcteur a "
            "écrite. Choisissez un autre dossier."
        )
