"""However a teacher's files are damaged, reading them gives roles or a French refusal.

None of their code is run.
"""

import ast
import contextlib
import json
import random
import re
from pathlib import Path

import pytest
import yaml
from support import write
from teacher_files import NOTEBOOK, PAGE

from grader.common.errors import GraderError
from grader.importing.draw.exercises import FoundExercise
from grader.importing.importer import exercise_files
from grader.importing.read.figures import FigureCopies, links_in, read_figures
from grader.importing.read.prose import page_of
from grader.importing.read.roles import assign_roles, is_a_program
from grader.importing.read.sections import read_material, text_or_nothing
from grader.importing.read.worksheets import Worksheet
from grader.importing.record.running import files_beside
from grader.importing.write import writing
from grader.importing.write.writing import program_files, starter_of
from grader.kit.passages import SolutionCode

SAMPLES = yaml.safe_load((Path(__file__).parents[1] / "importing/files.yml").read_text("utf-8"))
SITE = {
    "exo.py": (
        "# --- PMT:env --- #\nfrom outils import g\n## {{ [md]snippets:table | N -> '3' }}\n"
        "# --- PMT:code --- #\ndef f(n):\n    ...\n"
        "# --- PMT:corr --- #\ndef f(n):\n    ## {{ :corps }}\n"
        "# --- PMT:corps --- #\nreturn g(n) + T[0]\n"
        "# --- PMT:tests --- #\nassert f(1) == 4\n## {{ [cwd]snippets:* }}\n"
    ),
    "snippets.py": "# --- PMT:table --- #\nT = [N]\n# --- PMT:secrets --- #\nassert f(2)\n",
    "outils.py": "def g(n):\n    return n\n",
    "mkdocs.yml": "extra_pyodide_sections: [corps]\n",
    "index.md": (
        "---\ntitle: Essai\n---\nÉcrire `f`.\n<details><summary>Solution</summary>\n\n"
        "```python\nreturn g(n) + T[0]\n```\n</details>\n## Corrigé\n{{ IDE('exo', SANS='sum') }}\n"
    ),
}
SCRAPS = [
    *("\n", "\t", "    ", "\r", "\f", "\0", "\ufeff", "\u2028", "é", "²", "\\", "#", "*", ";", "@"),
    *"()[]{}'\":|,=",
    *('"""', "...", "```", ">>> ", "... ", "->", "../", "a" * 300, "(" * 300, "9" * 5000),
    *("\n# --- PMT:corr --- #\n", "\n# --- PMT:code --- #\n", "\n# --- HDR --- #\n", "\n# Tests\n"),
    *(
        "\n## {{ :corr }}\n",
        "\n  ## {{ [py]:* }}\n",
        "\n## {{ ",
        " }}",
        "{{ IDE('",
        "{{ IDE('.') }}",
    ),
    *("<details>", "</div>", "<!--", '\n??? note "', "\n:::solution\n", "\n## Solution\n", "---\n"),
    *(
        "\n```python\n",
        "\n~~~\n",
        "\n```#9\n",
        "\n**Q1.** ",
        '\n!!! note "Exercice"\n',
        "\n%%time\n",
    ),
    *("![](", "![a](%00.png)", "<img src=", "![](data:image/png;base64,a)", "\n> ", "\n#\n"),
    *("async ", "lambda: ", "class ", "def ", "\nfrom . import *\n", "\nimport outils\n", "pass"),
    *("input()", "input().split(x)", "\nx = [input() for _ in y]\n", "# doctest: +RIEN"),
]


def damaged(text, chance):
    lines = text.splitlines(keepends=True) or [""]
    at, line = chance.randint(0, len(text)), chance.randrange(len(lines))
    other = chance.choice(list(chance.choice(SAMPLES)["files"].values()))
    words = re.findall(r"\w+", text) or ["a"]
    return chance.choice(
        [
            text[:at] + chance.choice(SCRAPS) + text[at:],
            text[:at] + text[at + chance.randint(1, 12) :],
            text.replace(chance.choice(words), chance.choice([*words, *SCRAPS])),
            "".join([*lines[:line], *lines[line + 1 :]]),
            "".join([*lines[:line], chance.choice([*lines, *SCRAPS]), *lines[line:]]),
            "".join([*lines[:line], other, *lines[line:]]),
            "".join(lines[:line]),
        ]
    )


def read(path):
    exercise_files("essai", path.parent)
    material = read_material(path)
    read_roles(assign_roles(material, page_of(material)))


def read_a_worksheet(path):
    exercise_files("essai", path.parent)
    sheet = Worksheet(path)
    sheet.refusal()
    if sheet.has_exercises:
        material, page = sheet.read()
        figures = read_figures(path, links_in(page.whole_prose), page.attached)
        FigureCopies("essai", path, figures).linked_in(page.whole_prose)
        read_roles(assign_roles(material, page))


def read_roles(roles):
    files_beside(roles)
    if roles.solution and is_a_program(roles):
        program_files(roles, "essai", "Essai", [], writing.program_statement(roles))
    for name in roles.asked:
        found = FoundExercise(roles.definition(name))
        statement = writing.statement_of(found, roles, is_alone=True)
        writing.other_subjects(found, roles, statement)
        writing.title_of(name, roles, is_alone=True)
        SolutionCode([found.definition.node]).copy_in(starter_of(found, roles), may_be_renamed=True)
        ast.parse(writing.correction_file(found, roles, {}))


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", range(8))
def test_damaged_files_are_read_or_refused(seed, tmp_path):
    chance = random.Random(seed)
    for turn in range(400):
        files = dict(SITE if turn % 3 == 0 else chance.choice(SAMPLES)["files"])
        for name in chance.choices(list(files), k=chance.randint(1, 3)):
            files[name] = damaged(files[name], chance)
        folder = write(tmp_path / str(turn), {name: x.encode() for name, x in files.items()})
        with contextlib.suppress(GraderError):
            read(folder / next(iter(files)))
        text_or_nothing.cache_clear()


def damaged_notebook(chance):
    notebook = json.loads(NOTEBOOK)
    for cell in chance.choices(notebook["cells"], k=chance.randint(1, 3)):
        cell["source"] = damaged("".join(cell["source"]), chance)
    key = chance.choice(["metadata", "attachments", "cell_type", "outputs"])
    odd = [None, 3, "a", [1], {"tags": 1}, {"a.png": {"image/png": "é"}}, {"a": 1}, "raw"]
    chance.choice(notebook["cells"])[key] = chance.choice(odd)
    text = json.dumps(notebook)
    return text if chance.random() < 0.9 else damaged(text, chance)


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", range(4))
def test_damaged_pages_and_notebooks_are_read_or_refused(seed, tmp_path):
    chance = random.Random(seed)
    for turn in range(150):
        page = damaged(damaged(damaged(PAGE, chance), chance), chance)
        for name, text in (("a.md", page), ("a.ipynb", damaged_notebook(chance))):
            folder = write(tmp_path / f"{turn}{name}", {name: text.encode()})
            with contextlib.suppress(GraderError):
                read_a_worksheet(folder / name)
