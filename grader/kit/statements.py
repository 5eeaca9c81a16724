"""Write an assignment's statements as HTML, for a kit and for the pupil's page."""

from __future__ import annotations

from pathlib import Path

from markupsafe import Markup

from grader.common.files import read_bytes
from grader.html import templates_of
from grader.html.prose import figures_in
from grader.html.statements import IMAGES, render
from grader.model.exercise import Assignment, Item
from grader.pack.full import FullPack
from grader.pack.layout import FILES
from grader.report import statements

PRINTABLE = "enonces.html"
FIGURES = "figures"  # their folder, in a kit
STYLE = Markup((Path(__file__).parent / "templates/statements.css").read_text("utf-8"))

_TEMPLATES = templates_of("grader.kit")


def statement_files(pack: FullPack, assignments: list[Assignment]) -> dict[str, bytes]:
    """Return a kit's statements as a page to print, and the figures that its README shows."""
    sheets = [sheet(pack, each) for each in assignments]
    page = _TEMPLATES.get_template(PRINTABLE).render(sheets=sheets, style=STYLE)
    files = {PRINTABLE: page.encode()}
    for item in (item for each in assignments for item in each.items):
        files |= {f"{FIGURES}/{path}": data for path, data in figures_of(pack, item).items()}
    return files


def figures_of(pack: FullPack, item: Item) -> dict[str, bytes]:
    """Return the figures of an exercise's statement, by path: only images of the pack's files."""
    folder = (pack.root / FILES).resolve()
    figures = {}
    for path in figures_in(pack.exercise(item.exercise).statement):
        if path in _images_in(folder):
            figures[path] = read_bytes(folder / path)
    return figures


def _images_in(folder: Path) -> set[str]:
    """Return the paths of a folder's images. A link that leads out of it is none."""
    images = (path for path in folder.rglob("*") if path.suffix.lower() in IMAGES)
    inside = (path for path in images if path.is_file() and path.resolve().is_relative_to(folder))
    return {path.relative_to(folder).as_posix() for path in inside}


def sheet(pack: FullPack, assignment: Assignment) -> Markup:
    """Return an assignment's title and statements."""
    exercises = [_exercise(pack, item) for item in assignment.items]
    template = _TEMPLATES.get_template("sheet.html")
    return Markup(template.render(assignment=assignment, exercises=exercises))


def _exercise(pack: FullPack, item: Item) -> dict[str, object]:
    """Return what the template shows of one exercise."""
    exercise = pack.exercise(item.exercise).asked_as(item)
    return {
        "title": exercise.signature.title,
        "header": exercise.signature.spelt(item.name),
        "prose": render(statements.statement(exercise, item.name), figures_of(pack, item)),
        "examples": "\n".join(statements.for_reading(statements.examples(exercise, item.name))),
        "starter": item.starter or exercise.signature.starter,
    }
