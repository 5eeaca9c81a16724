"""Write an assignment's statements as HTML, for a kit and for the pupil's page."""

from __future__ import annotations

import posixpath
from pathlib import Path

from markupsafe import Markup

from grader.common.files import read_bytes, text_of
from grader.html import templates_of
from grader.html.prose import figures_in
from grader.html.statements import IMAGES, render
from grader.model.exercise import Assignment, Form, Item
from grader.pack.full import FullPack
from grader.pack.layout import FILES
from grader.pack.subjects import Subject
from grader.report import statements

PRINTABLE = "enonces.html"
FIGURES = "figures"  # their folder, in a kit
STYLE = Markup((Path(__file__).parent / "templates/statements.css").read_text("utf-8"))

_KITS_OWN = ("README.md", "corriger.py", PRINTABLE, "grader", ".gitignore", ".gitlab-ci.yml")
_TEMPLATES = templates_of("grader.kit")


def statement_files(pack: FullPack, assignments: list[Assignment]) -> dict[str, bytes]:
    """Return a kit's statements as a page to print, and the figures that its README shows."""
    sheets = [sheet(pack, each, folder_of(pack, each, assignments)) for each in assignments]
    page = _TEMPLATES.get_template(PRINTABLE).render(sheets=sheets, style=STYLE)
    files = {PRINTABLE: page.encode()}
    for item in (item for each in assignments for item in each.items):
        files |= {f"{FIGURES}/{path}": data for path, data in figures_of(pack, item).items()}
    return files


def folder_of(pack: FullPack, assignment: Assignment, assignments: list[Assignment]) -> str:
    """Return what comes before the name of a subject's file, in a kit of these assignments."""
    files = pack.subject(assignment.subject).files if assignment.subject else {}
    is_in_the_way = any(name.partition("/")[0] in _KITS_OWN for name in files)
    return f"{assignment.name}/" if len(assignments) > 1 or is_in_the_way else ""


def figures_of(pack: FullPack, item: Item) -> dict[str, bytes]:
    """Return the figures of an exercise's statement, by path: only images of the pack's files."""
    folder = (pack.root / FILES).resolve()
    paths = figures_in(pack.exercise(item.exercise).statement)
    images = _images_in(folder) if paths else set()
    return {path: read_bytes(folder / path) for path in paths if path in images}


def _images_in(folder: Path) -> set[str]:
    """Return the paths of a folder's images. A link that leads out of it is none."""
    images = (path for path in folder.rglob("*") if path.suffix.lower() in IMAGES)
    inside = (path for path in images if path.is_file() and path.resolve().is_relative_to(folder))
    return {path.relative_to(folder).as_posix() for path in inside}


def is_a_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")


def statement_of(subject: Subject) -> tuple[str, dict[str, str]]:
    """Return a subject's statement if it is a text, and the file of each figure, by its path."""
    if not subject.statement or is_a_pdf(subject.statement):
        return "", {}
    prose = text_of(subject.files[subject.statement]) or ""
    folder = posixpath.dirname(subject.statement)
    files = {path: posixpath.normpath(posixpath.join(folder, path)) for path in figures_in(prose)}
    return prose, {path: file for path, file in files.items() if file in subject.files}


def sheet(pack: FullPack, assignment: Assignment, folder: str = "") -> Markup:
    """Return an assignment's title and statements. A subject's PDF is a link into `folder`."""
    subject = pack.subject(assignment.subject) if assignment.subject else None
    fields: dict[str, object] = {"assignment": assignment, "pdf": "", "whole": "", "exercises": []}
    if subject is None or not subject.statement:
        fields["exercises"] = [_exercise(pack, item) for item in assignment.items]
    elif is_a_pdf(subject.statement):
        fields["pdf"] = folder + subject.statement
    else:
        prose, files = statement_of(subject)
        figures = {path: subject.files[file] for path, file in files.items()}
        fields["whole"] = render(prose.removeprefix(f"# {assignment.title}\n"), figures)
    return Markup(_TEMPLATES.get_template("sheet.html").render(fields))


def _exercise(pack: FullPack, item: Item) -> dict[str, object]:
    """Return what the template shows of one exercise."""
    exercise = pack.exercise(item.exercise).asked_as(item)
    signature = exercise.signature
    return {
        "title": signature.title,
        "header": "" if signature.form is Form.BY_HAND else signature.spelt(item.name),
        "home": signature.home,
        "prose": render(statements.statement(exercise, item.name), figures_of(pack, item)),
        "examples": "\n".join(statements.for_reading(statements.examples(exercise, item.name))),
        "starter": item.starter or signature.starter,
    }
