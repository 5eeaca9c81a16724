"""Of a teacher's words, only those that are meant for pupils are kept."""

import pytest
from teacher_files import SOLVED, roles

from grader.importing.read.prose import without_private_remarks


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


def test_a_table_loses_its_column_of_corrections(tmp_path):
    page = "| Question | Corrigé | Points |\n|---|---|---|\n| 1 | `a | b` | 2 |"
    read = roles(tmp_path, {"a.py": SOLVED, "sujet.md": page})
    assert read.page.prose == "| Question | Points |\n|---|---|\n| 1 | 2 |"
    assert "Corrigé" in read.material.notes[0]
