"""A page or a notebook gives its exercises, each with its code and its part of the statement."""

import pytest
from support import write
from teacher_files import NOTEBOOK, PAGE, SOLVED, code, notebook

from grader.common.errors import GraderError
from grader.importing.importer import exercise_files
from grader.importing.read.roles import assign_roles
from grader.importing.read.worksheets import Worksheet

F = "def f(n):\n    return n + 1"
G = "def g(n):\n    return n * 7"


def fenced(text, margin=""):
    return "".join(f"{margin}{line}\n" for line in f"```python\n{text}\n```".split("\n"))


def sheet_of(folder, text):
    name = "a.ipynb" if text.startswith('{"') else "a.md"
    return Worksheet(write(folder, {name: text}) / name)


def read(folder, text):
    return assign_roles(*sheet_of(folder, text).read())


def statements(roles):
    return {name: part.prose for name, part in roles.page.parts.items()}


def test_a_notebook_gives_each_exercise_its_own_text_and_tests(tmp_path):
    roles = read(tmp_path, NOTEBOOK)
    assert roles.page.title == "TP 4 : les listes"
    assert [each.title for each in roles.page.parts.values()] == ["Le total", "Moyenne"]
    assert statements(roles)["moyenne"] == (
        "Les listes ont des entiers.\n\n"
        "En utilisant `somme`, écrire `moyenne(t)` pour une liste non vide."
    )
    assert [each.source for each in roles.tests] == [
        *("t = [4, 5]", "somme(t)", "assert somme([]) == 0"),
        *("t = [10, 20]", "assert moyenne(t) == 15", "assert moyenne([1, 2, 6]) == 3"),
    ]
    assert not roles.supplied


def test_a_page_gives_its_starter_its_public_tests_and_keeps_its_helper(tmp_path):
    roles = read(tmp_path, PAGE)
    assert roles.asked == ["compte", "est_palindrome"] and not roles.supplied
    assert [each.name for each in roles.starter] == ["compte"]
    assert [each.line for each in roles.tests if each.is_public] == [19, 38, 39]
    assert [each.line for each in roles.tests if not each.is_public] == [30]
    assert statements(roles)["compte"].startswith(
        "Écrire `compte(lettre, mot)`.\nElle renvoie un entier.\n\n| mot | résultat |\n|---|---|\n"
    )
    assert "dit si $m = \\bar m$." in statements(roles)["est_palindrome"]
    assert "SECRET" not in roles.page.whole_prose


@pytest.mark.parametrize(
    "solution",
    [
        "### Correction\nSECRET\n{0}",
        "## Solution\n### Étape 1\nSECRET\n{0}",
        "**Solution :**\n\nSECRET\n\n{0}",
        '??? tip "Corrigé"\n    SECRET\n\n    **Question 4.** SECRET\n{1}',
        '=== "Correction"\n    SECRET\n{1}',
        "<details>\n<summary>Voir la réponse</summary>\n\n## Méthode\nSECRET\n\n{0}</details>",
        ":::solution\n## Méthode\nSECRET\n{0}:::",
        '{{{{ correction(True,\n"""\n??? success \\"Correction\\"\n    SECRET\n{1}"""\n) }}}}',
        "> **Solution :** \n> SECRET\n{2}",
        "{0}### Tests cachés\n```python\nassert f(len('SECRET')) == 7\n```",
    ],
)
def test_a_solution_is_found_and_hidden_however_it_is_set_apart(solution, tmp_path):
    first, second = (solution.format(*(fenced(x, m) for m in ("", "    ", "> "))) for x in (F, G))
    page = f"## Exercice 1\nÉcrire `f`.\n\n{first}\n\n## Exercice 2\nÉcrire `g`.\n\n{second}\n"
    assert statements(read(tmp_path, page)) == {"f": "Écrire `f`.", "g": "Écrire `g`."}


@pytest.mark.parametrize(
    "text",
    [
        "**Exercice 1 :** Écrire `f`.\n\n**Exercice 2 :** Écrire `g`.\n\n## Corrigés\n"
        f"**Exercice 1**\n\nSECRET\n{fenced(F)}### Exercice 2\nSECRET\n{fenced(G)}",
        f'Écrire `f`.\n??? "Solution"\n{fenced(F, "    ")}\nÉcrire `g`.\n'
        f'??? "Solution"\n{fenced(G, "    ")}',
        "**Q1.** Écrire `f`.\n\n**Q2.** Écrire `g`.\n\n**Corrigé**\n\n"
        f"**Q1.** SECRET\n{fenced(F)}\n**Q2.** SECRET\n{fenced(G)}",
        notebook("Écrire `f`.", code(F), "Écrire `g`.", code(G)),
        notebook("Écrire `f`.", "### Correction\nSECRET", code(F), "Écrire `g`.", code(G)),
        notebook(
            "Q1. Écrire `f`.", code(F, "solution"), "Q2. Écrire `g`.", code(f"# Corrigé\n{G}")
        ),
    ],
)
def test_exercises_are_told_apart_without_headings(text, tmp_path):
    assert statements(read(tmp_path, text)) == {"f": "Écrire `f`.", "g": "Écrire `g`."}


@pytest.mark.parametrize(
    "text",
    [
        f"On donne :\n{fenced(G)}\nÉcrire `f`.\n### Correction\n" + fenced(f"{G}\n{F} + g(n)"),
        notebook("On vous donne cette fonction :", code(G), "Écrire `f`.", code(f"{F} + g(n)")),
    ],
)
def test_what_the_text_gives_is_supplied_even_if_the_correction_repeats_it(text, tmp_path):
    roles = read(tmp_path, text)
    assert roles.asked == ["f"] and roles.supplied_names == {"g"}
    assert G in statements(roles)["f"] and F not in statements(roles)["f"]


def test_code_may_be_indented_and_not_fenced(tmp_path):
    page = (
        "Écrire `f` :\n\n    >>> f(1)\n    2\n\n## Corrigé\n\n    def f(n):\n        return n + 1\n"
    )
    roles = read(tmp_path, page)
    assert statements(roles) == {"f": "Écrire `f` :\n\n```\n>>> f(1)\n2\n```"}
    assert roles.definition("f").source == F and roles.tests[0].example.want == "2\n"


def test_code_to_mend_is_the_starter(tmp_path):
    wrong = F.replace("+", "-")
    roles = read(tmp_path, f"`f` est fausse.\n{fenced(wrong)}## Correction\n{fenced(F)}")
    assert roles.starter[0].piece.source == wrong and roles.definition("f").source == F


def test_the_marks_of_nbgrader_set_the_solution_and_the_hidden_tests_apart(tmp_path):
    solved = "def f(n):\n    r = n\n    ### BEGIN SOLUTION\n    return r + 1\n    ### END SOLUTION"
    tests = "assert f(1) == 2\n### BEGIN HIDDEN TESTS\nassert f(2) == 3\n### END HIDDEN TESTS"
    roles = read(tmp_path, notebook("Compléter `f`.", code(solved), code(tests)))
    assert roles.starter[0].piece.source == "def f(n):\n    r = n\n    ..."
    assert [(each.line, each.is_public) for each in roles.tests] == [(1, True), (3, False)]


def test_a_program_is_taken_only_where_no_function_is(tmp_path):
    assert "ligne 55 : ce programme n'est pas repris" in sheet_of(tmp_path, PAGE).notes[0]
    roles = read(tmp_path, PAGE[PAGE.index("## Exercice 3") :])
    assert roles.page.prose == "Écrire un programme qui demande un entier et affiche son double."
    assert [each.source for each in roles.solution] == ['print(2 * int(input("Un entier ? ")))']


def test_the_docstring_of_a_cell_states_it_unless_it_is_a_correction(tmp_path):
    told = 'def f(n):\n    """Le suivant."""\n    return n + 1'
    for tags, docstring in (([], "Le suivant."), (["solution"], "")):
        roles = read(tmp_path, notebook("Compléter `f`.", code(told, *tags)))
        assert roles.page.parts["f"].docstring == docstring


def test_a_class_that_grows_is_one_exercise(tmp_path):
    first = "class A:\n    def un(self):\n        return 1"
    whole = f"{first}\n    def deux(self):\n        return 2"
    text = notebook("Q1. Créer `A`.", code(first), "Q2. Ajouter `deux`.", code(whole))
    roles = read(tmp_path, text)
    assert roles.definition("A").source == whole
    assert statements(roles) == {"A": "Créer `A`.\n\n### Q2\n\nAjouter `deux`."}


def test_a_lesson_is_neither_an_exercise_nor_a_statement(tmp_path):
    lesson = "## Le cours\n" + "La fonction `g` multiplie. " * 60
    roles = read(tmp_path, notebook(lesson, code(G), "## Exercice\nÉcrire `f`.", code(F)))
    assert statements(roles) == {"f": "Écrire `f`."}
    assert "« Le cours » n'est pas repris" in roles.material.notes[0]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (notebook("Écrire `f`.", code("def f(n):\n    return n +")), "a.ipynb, cellule 2, ligne 2"),
        ("Écrire `f`.\n## Correction\n" + fenced("def f(n):\n    return n +"), "a.md, ligne 5"),
    ],
)
def test_a_syntax_error_is_placed(text, place, tmp_path):
    with pytest.raises(GraderError, match=f"{place} : erreur de syntaxe dans « return n \\+ »"):
        read(tmp_path, text)


def test_a_folder_gives_only_the_documents_that_hold_a_solution_of_their_own(tmp_path):
    solved = f"Écrire `f`.\n## Correction\n{fenced(F)}"
    files = {
        **{"page.md": solved, "tp.ipynb": NOTEBOOK, "abime.ipynb": "{", "exo.py": SOLVED},
        **{"exo.md": solved, "sujet.md": solved, "site.md": solved + "{{ IDE('exo') }}"},
        **{"cours.md": f"Un exemple :\n{fenced(F)}", ".ipynb_checkpoints/tp.ipynb": NOTEBOOK},
        "eleve.ipynb": notebook("Écrire `f` avec `g`.", code(f"{G}\ndef f(n):\n    ...")),
    }
    found = exercise_files("a", write(tmp_path, files))
    assert list(found) == ["a_abime", "a_exo", "a_page", "a_tp"]
