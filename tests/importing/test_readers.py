"""What is read of a teacher's files, before any of their code runs."""

import ast

import pytest
from support import write

from grader.authoring.scripts import may_stop_reading
from grader.common.errors import GraderError
from grader.importing.dependencies import RecordedStep
from grader.importing.prose import page_of, without_private_remarks
from grader.importing.roles import assign_roles
from grader.importing.sections import read_material
from grader.importing.sessions import sessions_of
from grader.importing.writing import solution_of, without_solutions

SOLVED = "def f(n):\n    return n + 1\nassert f(1) == 2\n"


def roles(folder, files):
    material = read_material(write(folder, files) / next(iter(files)))
    return assign_roles(material, page_of(material))


def sections(**contents):
    return "".join(f"# --- PMT:{name} --- #\n{text}\n" for name, text in contents.items())


@pytest.mark.parametrize(
    "aside",
    [
        "## Corrigé\nSECRET\n### Détail\n```python\n# SECRET\n```",
        "### Correction de l'exercice 2\nSECRET",
        "Éléments de réponse\n---\nSECRET",
        "**Solution proposée**\n\nSECRET\n\nOu encore :\n\nSECRET",
        "Réponse : SECRET `max(t)`",
        "Solution :\n\n```python\nfor x in SECRET:\n    print(x)\n```",
        "La solution est simple : il suffit de SECRET.",
        "<h3>Solution</h3>\nSECRET <code>n + 1</code>",
        "## Exercice 1 (corrigé)\nSECRET",
        "## Barème et corrigé\nSECRET",
        "## Question 2 – solution\n    return SECRET",
        '!!! note "Réponse"\n    `SECRET[::-1]`',
        "<details>\n<summary><b>Voir la réponse</b></summary><details>a</details>SECRET</details>",
        '<div class="corrige">SECRET</div>',
        '<p style="display: none">SECRET</p>',
        ":::{admonition} Solution\nSECRET\n:::",
        "> [!solution]\n> SECRET",
        '??? success "Solution"\n    SECRET',
        "Note pour moi : SECRET\n\nSECRET",
        "## Pour le professeur\nSECRET",
    ],
)
def test_a_page_loses_its_solutions_and_private_notes(aside, tmp_path):
    page = f"# Titre\nAvant.\n\n{aside}\n\n## Suite\nAprès.\n<!-- SECRET -->"
    read = roles(tmp_path, {"a.py": SOLVED, "sujet.md": page})
    assert read.page.prose.split() == ["Avant.", "##", "Suite", "Après."]
    assert "n'est pas repris" in read.material.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "## Solutions d'une équation\nLa fonction renvoie les solutions.",
        "## Correction d'erreurs\nUn code de Hamming corrige un bit.",
        "Le programme demande une réponse, puis affiche :\n```\nRéponse : 3\nSolution : 4\n```",
        "## Réponse attendue\n\nUne chaîne, comme `f(7)` ou `'neutre'`.\n```\n>>> f(1)\n2\n```",
        "Solutions : il y en a deux, ou une.\n\nRéponse attendue : un entier, 0, 1 ou 2.",
        "La réponse attendue est un entier.\n\nOn rappelle que `a % b` est un reste.",
        "## Détection et correction\nUn bit de parité suffit.",
        "| Appel | Réponse |\n|---|---|\n| `f(1)` | `2` |",
        "Le programme distribue les copies aux élèves.",
        "La fonction renvoie True si la réponse est juste.",
        "Barème : une bonne réponse vaut 3 points.",
        "Le dictionnaire donne la salle, pour le professeur choisi.",
    ],
)
def test_a_page_that_only_uses_these_words_is_whole(text, tmp_path):
    assert roles(tmp_path, {"a.py": SOLVED, "sujet.md": f"# Titre\n{text}"}).page.prose == text


@pytest.mark.parametrize(
    ("docstring", "kept"),
    [
        ("Auteur : C. Exemple\nVersion du 3 mars, relue pour la 1G4", ""),
        ("Created on Mon Mar  3 2025\n\n@author: cex", ""),
        ("TP 4, première NSI", ""),
        ("La somme des chiffres d'un entier.", "La somme des chiffres d'un entier."),
        ("Corrigé du TP 4\nLycée Exemple", ""),
        ("Note perso : f renvoie juste n + 1.", ""),
        ("Ne pas distribuer.\n\nOn ajoute 1, c'est tout.", ""),
        ("Mme Exemple\nÉcrire f, qui donne le suivant.", "Écrire f, qui donne le suivant."),
        ("Écrire f.\n\nRéponse : n + 1\n\nÉcris un test.", "Écrire f.\n\nÉcris un test."),
        ("Les suivants\n\nUn arbre est un triplet.", "Les suivants\n\nUn arbre est un triplet."),
    ],
)
def test_a_header_is_no_statement(docstring, kept, tmp_path):
    read = roles(tmp_path, {"a.py": f'"""{docstring}"""\n{SOLVED}'})
    assert read.introduction == kept
    assert bool(read.material.notes) == (kept != docstring)


def test_supplied_code_loses_its_private_remarks():
    code = 'def g():\n  """Un.\n  Pour moi : SECRET"""\n  return "Réponse : 1"  # Prof : SECRET\n'
    said = []
    kept = without_private_remarks(code, said.append)
    assert kept == 'def g():\n  """Un. """\n  return "Réponse : 1"  \n'
    assert said == ["Pour moi : SECRET", "# Prof : SECRET"]


def test_each_paragraph_that_a_note_takes_along_is_said(tmp_path):
    read = roles(tmp_path, {"a.py": SOLVED})
    assert read.for_pupils("Un.\n\nPour moi : deux,\ntrois.\n\nQuatre.") == "Un."
    assert [x.split("«")[1].split()[0] for x in read.material.notes] == ["Pour", "Quatre."]


@pytest.mark.parametrize(
    ("message", "is_kept"), [("Note pour moi : Lina", False), ("Réponse attendue : 2", True)]
)
def test_a_test_loses_its_message_if_it_is_private(message, is_kept, tmp_path):
    material = roles(tmp_path, {"a.py": SOLVED}).material
    step = RecordedStep(ast.parse("f(1)").body[0], material.path, 3, True)
    step.message, step.entered, step.is_a_test = message, ["f"], True
    [session] = sessions_of([[step]], material)
    assert (message in session.text) == is_kept == (not material.notes)


def test_a_table_loses_its_column_of_corrections(tmp_path):
    page = "| Question | Corrigé | Points |\n|---|---|---|\n| 1 | `a | b` | 2 |"
    read = roles(tmp_path, {"a.py": SOLVED, "sujet.md": page})
    assert read.page.prose == "| Question | Points |\n|---|---|\n| 1 | 2 |"
    assert "Corrigé" in read.material.notes[0]


OTHER = "def f(k):\n    k -= -1\n\n    return k"
BOX = "class Boite:\n    def __init__(self):\n        self.x = 0"
BOXES = f"{BOX}\n    def lire(self):\n        return self.x\nassert Boite().lire() == 0\n"


@pytest.mark.parametrize(
    ("file", "text", "stays"),
    [
        (SOLVED, f"## Autre méthode\nAvec k :\n```python\n{OTHER}\n```\n## Suite", False),
        (SOLVED, f"Elle lève une erreur sinon. Version améliorée :\n\n{OTHER}", False),
        (SOLVED, "> " + OTHER.replace("\n", "\n> "), False),
        (SOLVED, ">>> " + OTHER.replace("\n", "\n... "), False),
        (SOLVED, f"<pre><code>{OTHER}</code></pre>", False),
        (SOLVED, "Ou bien `def f(k): return -~k`, plus court.", False),
        (SOLVED, f"Corrige-la :\ndef f(n):\n    return n\n## Ensuite\n{OTHER}", False),
        (BOXES, f"{BOX}\n    def lire(self):\n        k = 0\n        return k", False),
        (BOXES, BOX, True),
        (SOLVED, 'def f(k):\n    """Le suivant."""', True),
        (SOLVED, "def f(k):\n    pass", True),
        (SOLVED, OTHER.replace("-1", "..."), True),
        (SOLVED, OTHER.replace("k -= -1", "..."), True),
        (SOLVED, OTHER.replace("k -= -1", "# à compléter"), True),
        (SOLVED, OTHER.replace("f(", "g("), True),
        (SOLVED, f"Cette fonction est trop lente.\n## Le code\n{OTHER}", True),
        (SOLVED, f"{OTHER}\n\nTrouve l'erreur.", True),
        (sections(code=OTHER, corr="def f(n):\n    return n + 1"), OTHER, True),
    ],
)
def test_a_statement_shows_no_finished_definition_of_what_it_asks(file, text, stays, tmp_path):
    read = roles(tmp_path, {"a.py": file})
    read = read.also_asking(read.doubtful) if read.doubtful else read
    statement = f"Avant.\n\n{text}\n\nAprès."
    kept = without_solutions(statement, solution_of(read), read)
    assert (kept == statement) == stays == (not read.material.notes)
    assert stays or ("k" not in kept and kept.startswith("Avant.") and kept.endswith("Après."))


LAMP = """class Lampe:
    def __init__(self):
        self.on = False
    {remark}
    def basculer(self):
        self.on = not self.on
def allumer(lampe):
    "Allume la lampe."
    lampe.basculer()
a = Lampe()
allumer(a)
assert a.on
"""


@pytest.mark.parametrize(
    ("remark", "tests", "asked"),
    [
        ("", "a.basculer()\nassert not a.on", ["allumer"]),
        ("", "b = Lampe()\nb.basculer()\nassert b.on", ["Lampe", "allumer"]),
        ("", "def test_b():\n  a = Lampe()\n  a.basculer()\n  assert a.on", ["Lampe", "allumer"]),
        ("# Écrire la méthode basculer", "", ["Lampe", "allumer"]),
        ("# à compléter", "", ["Lampe", "allumer"]),
    ],
)
def test_a_method_that_is_tested_or_asked_for_is_not_supplied(remark, tests, asked, tmp_path):
    read = roles(tmp_path, {"a.py": LAMP.format(remark=remark) + tests})
    assert read.asked == asked and ("Lampe" in read.supplied_names) == ("Lampe" not in asked)


def test_a_helper_that_the_statement_asks_for_is_not_supplied(tmp_path):
    code = "def g(n):\n    return n\ndef f(n):\n    return g(n)\nassert f(1) == 1\n"
    read = roles(tmp_path, {"a.py": code, "sujet.md": "Écrire `g(n)`, puis `f(n)`."})
    assert read.asked == ["g", "f"] and not read.supplied


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ({"outils.py": "def g(): pass", "outils_corr.py": "def g(): return 1"}, "outils_corr.py"),
        ({"outils.py": sections(code="def g(): return 0", corr="def g(): return 1")}, "exercice"),
        ({"outils.py": "def g(): pass"}, "g reste à écrire dans outils.py"),
    ],
)
def test_a_module_that_is_an_exercise_is_not_handed_out(module, cause, tmp_path):
    code = "from outils import g\ndef f():\n    return g()\nassert f() == 1\n"
    with pytest.raises(GraderError, match=f"a.py, ligne 1 : .*{cause}"):
        roles(tmp_path, {"a.py": code, **module})


SITE = {
    "mkdocs.yml": "build:\n  extra_pyodide_sections:\n    - corr_2\n",
    "docs/index.md": "{{ IDE('exo') }}",
    "docs/snippets.py": sections(corps="return A", suite="## {{ [py]:corr_2 }}"),
    "docs/tout.py": sections(tests="x += 1", env="x = 1"),
    "docs/vieux.py": "y = 2\n# Tests\nassert y\n",
}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("def f():\n    ## {{ [md]snippets:corps | A -> B }}\n", "def f(): return B"),
        ("def f():\n  x = 1\n  ## {{ [md]snippets:corps }}\n  x = 2", "def f(): x=1;return A;x=2"),
        ("""## {{ :corr_2 | "z = 3" -> 'z = "a|b->c"' | z -> w }}""", "w = 'a|b->c'"),
        (r'## {{ :corr_2 | "3" -> "3\nu = 4" }}', "z = 3; u = 4"),
        ("## {{ [cwd]docs/tout:* }}", "x = 1; x += 1"),
        ("## {{ ../../tout.py:tests:env }}", "x += 1; x = 1"),
        ("## {{ [md]snippets:suite }}", "z = 3"),
        ("## {{ [md]vieux:code }}", "y = 2"),
        ("t = dict(\n    ## {{ :corr_2 }}\n)", "t = dict(z=3)"),
        ("u = 1", "u = 1"),
    ],
)
def test_an_inclusion_is_read_as_the_theme_reads_it(written, meant, tmp_path):
    write(tmp_path, {**SITE, "docs/scripts/index/exo.py": sections(corr=written, corr_2="z = 3")})
    parts = read_material(tmp_path / "docs/scripts/index/exo.py").corr
    statements = [node for part in parts for node in ast.parse(part.text).body]
    assert list(map(ast.dump, statements)) == list(map(ast.dump, ast.parse(meant).body))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("## {{ :corr }}", "s'inclut elle-même"),
        ("## {{ absent:env }}", "introuvable"),
        ("## {{ :env }}", "n'a pas de section env"),
        ("## {{ :corr | a }}", "doit s'écrire comme"),
        ("# --- PMT:test --- #\nassert 1", "la section test est inconnue"),
    ],
)
def test_a_bad_inclusion_is_refused_at_its_line(written, cause, tmp_path):
    with pytest.raises(GraderError, match=f"a.py, ligne 3 : .*{cause}"):
        roles(tmp_path, {"a.py": sections(corr=f"x = 1\n{written}")})


@pytest.mark.parametrize(
    ("code", "may_stop"),
    [
        ("for _ in range(3):\n  if input() == 'a': break", True),
        ("while i < n and not vu:\n  vu = input()", True),
        ("if input():\n  print(input())", True),
        ("any(input() for _ in range(3))", True),
        ("while True:\n  if input() == 'fin': break", False),
        ("while x != 0:\n  x = int(input())", False),
    ],
)
def test_a_correction_that_may_stop_reading_is_told_from_the_others(code, may_stop):
    assert may_stop_reading(ast.parse(code)) == may_stop
