"""Write what pupils read and fill in: a starter file for each assignment, and the kit's README."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Mapping
from urllib.parse import quote

from grader.common.installation import KIT_COMMAND
from grader.common.text import listed
from grader.html.prose import as_text, strict
from grader.kit.statements import FIGURES, PRINTABLE, figures_of, folder_of
from grader.model.exercise import Assignment, Exercise, Form, Item
from grader.pack.full import FullPack
from grader.report import statements
from grader.report.markdown import escape, fenced
from grader.submission.linking import link
from grader.submission.module import Module

_SUPPLIED = "# Code fourni : tu n'as pas à le modifier."
_HOW_TO = """# Exercices

Écris tes fonctions dans les fichiers de ce dossier, puis fais-les corriger :

- dans Thonny, IDLE ou EduPython : enregistre ton fichier, ouvre `corriger.py` et exécute-le ;
- dans un terminal : `{command} {first}`.

Tu peux recommencer autant que tu veux. {caveat}
Ne renomme pas les fichiers, et ne touche pas au dossier `grader`.

Pour lire ou imprimer les énoncés, ouvre `{printable}` dans un navigateur."""


def caveat(pack: FullPack) -> str:
    """Return the sentence that tells pupils how far to trust what they are told."""
    lead = "La note est indicative"
    if pack.index.is_a_test:
        lead = "C'est un contrôle, et seuls les exemples de l'énoncé sont vérifiés"
    return f"{lead} : ton professeur essaiera tes fonctions sur d'autres cas."


def starter(pack: FullPack, assignment: Assignment, earlier: list[Assignment]) -> str:
    """Return an assignment's file, with its statements. It imports helpers from `earlier` ones."""
    title = " ".join(assignment.title.split())
    header = f"# {title}\n# Pour te corriger : {KIT_COMMAND} {assignment.name}.py\n"
    imports = _imports(pack, assignment, earlier)
    if imports:
        header += f"\n{imports}"
    exercises = [pack.exercise(item.exercise).asked_as(item) for item in assignment.items]
    blocks = [header, *_supplied(exercises)]
    for exercise, item in zip(exercises, assignment.items):
        blocks.append(_function(exercise, item, "\n".join(blocks)))
    return "\n\n".join(blocks)


def bare_starter(pack: FullPack, assignment: Assignment, earlier: list[Assignment]) -> list[str]:
    """Return a starter without its statements: what comes first, then each exercise's code."""
    exercises = [pack.exercise(item.exercise).asked_as(item) for item in assignment.items]
    imports = _imports(pack, assignment, earlier)
    blocks = ["\n\n".join(filter(None, [imports, *_supplied(exercises)]))]
    for exercise, item in zip(exercises, assignment.items):
        code = _given_code(exercise, item)
        if code or exercise.signature.form is Form.PROGRAM:
            blocks.append(_without_repeats(code, "\n" + "\n".join(blocks)))
        else:
            blocks.append(f"def {exercise.signature.spelt(item.name)}:\n    ...\n")
    return blocks


def _supplied(exercises: list[Exercise]) -> list[str]:
    """Return the supplied code, each statement once, so that the file also runs in an editor.

    Where two exercises mean different things by one name, the file cannot define it.
    """
    codes = {each.signature.supplied.strip() for each in exercises} - {""}
    if len(codes) <= 1:
        return [f"{_SUPPLIED}\n{code}\n" for code in codes]
    supplied = [Module.of_text("", each.signature.supplied).pieces for each in exercises]
    every_piece = [piece for pieces in supplied for piece in pieces]
    parts: dict[str, None] = {}
    for exercise, pieces in zip(exercises, supplied):
        own = {piece.source.strip() for piece in pieces}
        others = [piece for piece in every_piece if piece.source.strip() not in own]
        disputed = {name for piece in others if not piece.imports for name in piece.binds}
        for piece in pieces:
            text = piece.source.strip()
            if disputed & piece.binds:
                text = textwrap.indent(f"Pour {exercise.signature.name} :\n{text}", "# ")
            parts[text] = None
    return [f"{_SUPPLIED}\n" + "\n\n\n".join(parts) + "\n"]


def _imports(pack: FullPack, assignment: Assignment, earlier: list[Assignment]) -> str:
    return "".join(
        f"from {home} import {', '.join(pack.signatures[id].name for id in ids)}\n"
        for home, ids in earlier_helpers(pack, assignment, earlier).items()
    )


def earlier_helpers(
    pack: FullPack, assignment: Assignment, earlier: list[Assignment]
) -> dict[str, list[str]]:
    """Return the helpers that an assignment needs, by the first one that asks for each by name."""
    helpers = {id for item in assignment.items for id in _helpers(pack, item)}
    helpers -= {item.exercise for item in assignment.items}
    wanted = {pack.signatures[id].name: id for id in helpers}
    for item in assignment.items:
        wanted.pop(item.name, None)
    found = {}
    for other in earlier:
        names = [item.name for item in other.items if wanted.get(item.name) == item.exercise]
        if names and other.name.isidentifier():
            found[other.name] = [wanted.pop(name) for name in names]
    return found


def _helpers(pack: FullPack, item: Item) -> list[str]:
    """Return, of all that a function may use, what its starter or else its reference does use."""
    signature = pack.signatures[item.exercise]
    given = Module.of_text("", item.starter or signature.starter).pieces
    reference = pack.reference(item.exercise)
    pieces = given or (link(reference).pieces if reference else [])
    read = {name for piece in pieces for name in piece.reads}
    return [id for id in signature.uses if pack.signatures[id].name in read] or signature.uses


def _function(exercise: Exercise, item: Item, above: str) -> str:
    """Return an exercise's statement and code, without what another has already put `above`."""
    code = _given_code(exercise, item)
    is_a_comment = bool(code) or exercise.signature.form is Form.PROGRAM
    examples = statements.examples(exercise, item.name)
    if is_a_comment:
        examples = statements.for_reading(examples)
    statement = as_text(exercise.statement)
    is_told = _without_layout(statement) in _without_layout(above)
    told = exercise._replace(statement="" if is_told else statement)
    prose = "\n\n".join(filter(None, [statements.statement(told, item.name), "\n".join(examples)]))
    if is_a_comment:
        comment = "\n".join(f"# {line}".rstrip() for line in prose.split("\n"))
        return f"{comment}\n{_without_repeats(code, above)}"
    escaped = prose.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    body = textwrap.indent(f'"""\n{escaped}\n"""\n...\n', "    ")
    return f"def {exercise.signature.spelt(item.name)}:\n{body}"


def _without_layout(text: str) -> str:
    """Return a text as it is in a comment or in a docstring, wherever its lines are cut."""
    return re.sub(r"[\s#]", "", text)


def _given_code(exercise: Exercise, item: Item) -> str:
    code = item.starter or statements.renamed(exercise, exercise.signature.starter, item.name)
    if exercise.signature.form is Form.CLASS:
        return re.sub(rf"\bclass {exercise.signature.name}\b", f"class {item.name}", code)
    return code


def _without_repeats(code: str, above: str) -> str:
    parts = re.split(r"\n\n\n(?=\S)", code.rstrip())
    return "\n\n\n".join(part for part in parts if not _is_above(part, above)) + "\n"


def _is_above(part: str, above: str) -> bool:
    return part.startswith(("def ", "class ")) and f"\n{part}\n" in above


def readme(pack: FullPack, assignments: list[Assignment]) -> str:
    first = assignments[0]
    target = f"{first.name}.py"
    if first.subject:
        target = f"{folder_of(pack, first, assignments) or '.'} --devoir {first.name}"
    paragraphs = [
        _HOW_TO.format(command=KIT_COMMAND, first=target, printable=PRINTABLE, caveat=caveat(pack))
    ]
    for assignment in assignments:
        if assignment.subject:
            folder = folder_of(pack, assignment, assignments)
            paragraphs += _subject_section(pack, assignment, folder)
        else:
            paragraphs.append(f"## {escape(assignment.title)} (`{assignment.name}.py`)")
            paragraphs += _exercise_sections(pack, assignment)
    return "\n\n".join(paragraphs) + "\n"


def _subject_section(pack: FullPack, assignment: Assignment, folder: str) -> list[str]:
    """Return the paragraphs that say where to work on a subject, and where its statement is."""
    subject = pack.subject(assignment.subject)
    homes = {pack.signatures[item.exercise].home for item in assignment.items}
    modules = [name for name in subject.modules if name in homes] or subject.modules
    files = listed(f"`{folder}{name}`" for name in modules)
    paragraphs = [
        f"## {escape(assignment.title)}",
        f"Travaille directement dans {files}, puis exécute `corriger.py`.",
    ]
    if not subject.statement:
        return paragraphs + _exercise_sections(pack, assignment)
    statement = folder + subject.statement
    return [*paragraphs, f"L'énoncé est dans [`{statement}`]({quote(statement)})."]


def _exercise_sections(pack: FullPack, assignment: Assignment) -> list[str]:
    sections = (readme_section(pack, item, _with_linked_figures) for item in assignment.items)
    return [paragraph for section in sections for paragraph in section]


def readme_section(
    pack: FullPack, item: Item, as_markdown: Callable[[str, Mapping[str, bytes]], str]
) -> list[str]:
    """Return the paragraphs that state one exercise. `as_markdown` takes its prose and figures."""
    exercise = pack.exercise(item.exercise).asked_as(item)
    signature = exercise.signature
    paragraphs = [f"### `{signature.spelt(item.name)}` : {escape(signature.title)}"]
    if item.starter or signature.starter:
        paragraphs.append("Un code de départ est donné, à compléter ou à réparer.")
    paragraphs.append(
        as_markdown(statements.statement(exercise, item.name), figures_of(pack, item))
    )
    examples = statements.for_reading(statements.examples(exercise, item.name))
    return [*paragraphs, fenced(examples, "python")] if examples else paragraphs


def _with_linked_figures(prose: str, figures: Mapping[str, bytes]) -> str:
    return strict(prose, lambda path: quote(f"{FIGURES}/{path}") if path in figures else "")
