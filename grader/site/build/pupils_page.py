"""Write the pupil's page, which holds what a kit holds, and an editor."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from grader.classroom.intake.files import PUPILS_PAGE_MANIFEST
from grader.common.installation import ours
from grader.kit.contents import data_files, deliver, in_order, pupils_grader, refuse_solutions
from grader.kit.starters import bare_starter
from grader.kit.statements import STYLE, is_a_pdf, sheet
from grader.model.exercise import Assignment
from grader.pack.full import FullPack
from grader.site.build import document, subjects
from grader.site.build.demonstrations import demonstrations_of
from grader.site.build.previews import preview
from grader.storage.archives import zipped
from grader.storage.outputs import Delivery
from grader.toolchain import parts

SCORM = "scorm.zip"
USUAL_MAXIMUM = 100  # a new Moodle activity's maximum grade, and the most that SCORM 1.2 can send

# The engine needs these, besides what a kit holds.
_ENGINE_MODULES = (
    "site/__init__.py",
    "site/engine/__init__.py",
    "site/engine/opening.py",
    "site/engine/pupil.py",
    "site/engine/serving.py",
    "storage/__init__.py",
    "storage/archives.py",
)


def write(
    pack: FullPack, assignments: list[Assignment], folder: Path, maximum: int | None
) -> Delivery:
    """Write the page. With a `maximum`, also write a SCORM package whose marks are out of it."""
    refuse_solutions(folder, "la page des élèves")
    document.refuse_somebodys_page(folder, PUPILS_PAGE_MANIFEST)
    ordered = in_order(pack, assignments)
    title = ordered[0].title if len(ordered) == 1 else "Exercices de Python"
    page = document.render(
        "pupil",
        parts.for_workers(libraries=()) | {"engine.zip": _engine(pack, ordered)},
        title=title,
        course=_course(pack, ordered) | {"maximum": maximum or USUAL_MAXIMUM},
        sheets=[(each, _sheet(pack, each)) for each in ordered],
        previews={each.name: _previews(pack, each) for each in ordered},
        statements_style=STYLE,
        licences=document.licences(["nsi-grader", "charset-normalizer"]),
    )
    files = {document.PAGE: page}
    if maximum:
        fields = {"title": f"{title} (noté sur {maximum})", "page": document.PAGE}
        manifest = document.template("imsmanifest.xml").render(fields).encode()
        files[SCORM] = zipped({"imsmanifest.xml": manifest, **files}, deflates=True)
    return deliver(files.items(), folder, PUPILS_PAGE_MANIFEST)


def _engine(pack: FullPack, assignments: list[Assignment]) -> bytes:
    """Return the archive of the engine's modules and banks, which hold no solution."""
    files = pupils_grader(pack, assignments)
    files |= ours(*_ENGINE_MODULES)
    unvendored = {name.removeprefix("grader/vendor/"): data for name, data in files.items()}
    return parts.compiled("moteur-eleve", unvendored)


def _course(pack: FullPack, assignments: list[Assignment]) -> dict[str, object]:
    """Return the data that `typescript/pupil/course.ts` reads as a `Course`."""
    asked = {item.exercise for each in assignments for item in each.items}
    ordinary = [each for each in assignments if not each.subject]
    demonstrations = demonstrations_of(pack.root)
    return {
        "assignments": [
            _assignment(pack, each, assignments[:rank]) for rank, each in enumerate(assignments)
        ],
        "files": _in_base_64(data_files(pack, ordinary)),
        "megabytes": pack.index.limits.memory,
        "demonstrations": [each for each in demonstrations if each["exercise"] in asked],
    }


def _assignment(
    pack: FullPack, assignment: Assignment, earlier: list[Assignment]
) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": assignment.name,
        "title": assignment.title,
        "exercises": [item.exercise for item in assignment.items],
        "previews": list(_files_to_look_at(pack, assignment)),
    }
    if assignment.subject:
        return fields | {"starter": "", "subject": _subject(pack, assignment)}
    blocks = bare_starter(pack, assignment, [each for each in earlier if not each.subject])
    return fields | {"starter": "\n\n".join(filter(None, blocks)), "subject": None}


def _subject(pack: FullPack, assignment: Assignment) -> dict[str, object]:
    subject = pack.subject(assignment.subject)
    modules = subjects.editable_modules(pack, assignment)
    others = {name: data for name, data in subject.files.items() if name not in modules}
    return {
        "modules": list(modules.items()),
        "files": _in_base_64(others),
        "statement": subject.statement,
    }


def _in_base_64(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(data).decode() for name, data in files.items()}


def _sheet(pack: FullPack, assignment: Assignment) -> Markup:
    subject = pack.subject(assignment.subject) if assignment.subject else None
    if subject and is_a_pdf(subject.statement):
        return subjects.pdf_sheet(assignment, subject)
    return sheet(pack, assignment)


def _previews(pack: FullPack, assignment: Assignment) -> list[Markup]:
    return [preview(name, data) for name, data in _files_to_look_at(pack, assignment).items()]


def _files_to_look_at(pack: FullPack, assignment: Assignment) -> dict[str, bytes]:
    if assignment.subject:
        return subjects.files_to_look_at(pack, assignment)
    return data_files(pack, [assignment])
