"""Make the pupil's page, which holds what a kit holds, and an editor.

The teacher's page runs this too, so it needs no toolchain: it is given its runtime.
"""

from __future__ import annotations

import base64
from collections.abc import Mapping

from markupsafe import Markup

from grader.kit.contents import data_files, in_order, pupils_bank_files
from grader.kit.graded_test import GradedTest
from grader.kit.starters import bare_starter
from grader.kit.statements import STYLE, is_a_pdf, sheet
from grader.model.exercise import Assignment
from grader.pack.full import FullPack
from grader.site.build import document, subjects
from grader.site.build.demonstrations import demonstrations_of
from grader.site.build.document import Runtime
from grader.site.build.previews import preview
from grader.storage.archives import zipped

SCORM = "scorm.zip"
USUAL_MAXIMUM = 100  # a new Moodle activity's maximum grade, and the most that SCORM 1.2 can send


def files(
    pack: FullPack,
    assignments: list[Assignment],
    runtime: Runtime,
    maximum: int | None,
    is_a_test: bool = False,
) -> dict[str, bytes]:
    """Return the page. With a `maximum`, add a SCORM package whose marks are out of it.

    The package of a graded test sends no mark, whatever the `maximum`.
    """
    if is_a_test:
        pack = GradedTest(pack)
    ordered = in_order(pack, assignments)
    title = ordered[0].title if len(ordered) == 1 else "Exercices de Python"
    page = document.render(
        "pupil",
        runtime,
        {"banks.zip": zipped(pupils_bank_files(pack, ordered))},
        title=title,
        course=_course(pack, ordered)
        | {"maximum": maximum or USUAL_MAXIMUM, "runtime": runtime.digest},
        sheets=[(each, sheet_of(pack, each)) for each in ordered],
        previews={each.name: _previews(pack, each) for each in ordered},
        statements_style=STYLE,
    )
    written = {document.PAGE: page}
    if maximum:
        kind = "contrôle" if pack.index.is_a_test else f"noté sur {maximum}"
        fields = {"title": f"{title} ({kind})", "page": document.PAGE}
        manifest = document.template("imsmanifest.xml").render(fields).encode()
        written[SCORM] = zipped({"imsmanifest.xml": manifest, **written}, deflates=True)
    return written


def _course(pack: FullPack, assignments: list[Assignment]) -> dict[str, object]:
    """Return the data that `typescript/pupil/course.ts` reads as a `Course`."""
    asked = {item.exercise for each in assignments for item in each.items}
    ordinary = [each for each in assignments if not each.subject]
    demonstrations = [] if pack.index.is_a_test else demonstrations_of(pack.root)
    return {
        "assignments": [
            _assignment(pack, each, assignments[:rank]) for rank, each in enumerate(assignments)
        ],
        "files": _in_base_64(data_files(pack, ordinary)),
        "isATest": pack.index.is_a_test,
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


def sheet_of(pack: FullPack, assignment: Assignment) -> Markup:
    """Return an assignment's statements, as the page shows them."""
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
