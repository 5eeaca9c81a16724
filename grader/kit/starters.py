"""What pupils read and fill in: a starter file per assignment, and the README with the statements."""

from __future__ import annotations

import textwrap

from grader.model import Assignment, Item
from grader.pack.opening import Pack
from grader.report import statements
from grader.report.markdown import escape, fenced
from grader.submission.linking import link
from grader.submission.module import Module, resolve

_HOW_TO = """# Exercices

Écris tes fonctions dans les fichiers de ce dossier, puis fais-les corriger :

- dans Thonny, IDLE ou EduPython : enregistre ton fichier, ouvre `corriger.py` et exécute-le ;
- dans un terminal : `python -m grader {first}.py`.

Tu peux recommencer autant que tu veux. La note est indicative : ton professeur essaiera tes fonctions sur
d'autres cas. Ne renomme pas les fichiers, et ne touche pas au dossier `grader`.
"""


def starter(pack: Pack, assignment: Assignment, earlier: list[Assignment]) -> str:
    header = f"# {' '.join(assignment.title.split())}\n# Pour te corriger : python -m grader {assignment.name}.py\n"
    imports = "".join(f"{line}\n" for line in _imports(pack, assignment, earlier))
    functions = (_function(pack, item) for item in assignment.items)
    return "\n\n".join([header + f"\n{imports}" * bool(imports), *functions])


def _imports(pack: Pack, assignment: Assignment, earlier: list[Assignment]) -> list[str]:
    """Each helper comes from the first assignment that asks for it."""
    wanted = {id for item in assignment.items for id in _helpers(pack, item)}
    wanted -= {item.exercise for item in assignment.items}
    taken = {item.name for item in assignment.items}
    lines = []
    for other in earlier:
        items = [item for item in other.items if item.exercise in wanted and item.name not in taken]
        items = [item for item in items if item.name == pack.signatures[item.exercise].name]
        if items and other.name.isidentifier():
            lines.append(f"from {other.name} import {', '.join(item.name for item in items)}")
            taken.update(item.name for item in items)
    return lines


def _helpers(pack: Pack, item: Item) -> list[str]:
    """Of all that the function may use, what its starter or else its reference does use."""
    signature = pack.signatures[item.exercise]
    given = Module.of_text("", item.starter or signature.starter).pieces
    correction = pack.correction(item.exercise)
    reference = correction and resolve(correction, signature.name)
    read = {name for piece in given or (link(reference).pieces if reference else []) for name in piece.reads}
    return [id for id in signature.uses if pack.signatures[id].name in read] or signature.uses


def _function(pack: Pack, item: Item) -> str:
    exercise = pack.exercise(item.exercise)
    code = item.starter or statements.renamed(exercise, exercise.signature.starter, item.name)
    parts = [statements.statement(exercise, item.name), "\n".join(statements.examples(exercise, item.name))]
    prose = "\n\n".join(filter(None, parts))
    if code:
        return textwrap.indent(prose, "# ", lambda line: True).replace("# \n", "#\n") + f"\n{code.rstrip()}\n"
    docstring = textwrap.indent(prose.replace("\\", "\\\\").replace('"""', '\\"\\"\\"'), "    ")
    return f'def {exercise.signature.spelt(item.name)}:\n    """\n{docstring}\n    """\n    ...\n'


def readme(pack: Pack, assignments: list[Assignment]) -> str:
    lines = [_HOW_TO.format(first=assignments[0].name)]
    for assignment in assignments:
        lines += [f"## {escape(assignment.title)} (`{assignment.name}.py`)", ""]
        for item in assignment.items:
            exercise = pack.exercise(item.exercise)
            lines += [f"### `{exercise.signature.spelt(item.name)}` : {escape(exercise.signature.title)}", ""]
            lines += ["Le fichier contient un code de départ, à compléter ou à réparer.", ""] * bool(
                item.starter or exercise.signature.starter
            )
            lines += [statements.statement(exercise, item.name), ""]
            examples = statements.examples(exercise, item.name)
            lines += fenced(examples, "python") if examples else []
    return "\n".join(lines)
