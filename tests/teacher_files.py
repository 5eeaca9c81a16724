"""Small files as a teacher writes them: an exercise of a pack, and a solution to import."""

import json

from support import write

from grader.importing.read.prose import page_of
from grader.importing.read.roles import assign_roles
from grader.importing.read.sections import read_material

EXERCISE = """\
titre: Le plus grand
fonction: sommet(valeurs)
enonce: Renvoie le plus grand élément.
exemples: |
  >>> sommet([1, 3, 2])
  3
entrees:
  valeurs: liste(entier(-9, 9), 1, 4)
cas: 25
"""
CORRECTION = '''\
def sommet(valeurs):
    record = valeurs[0]
    for valeur in valeurs:
        if valeur > record:
            record = valeur
    return record

def erreur_zero(valeurs):
    """Pars-tu de 0 ?"""
    return max([0, *valeurs])
'''
YAML, PYTHON, BANK = (
    "exercices/sommet.yml",
    "corrections/sommet.py",
    "exercices/banques/sommet.json",
)
SOLVED = "def f(n):\n    return n + 1\nassert f(1) == 2\n"


def roles(folder, files):
    material = read_material(write(folder, files) / next(iter(files)))
    return assign_roles(material, page_of(material))


def sections(**contents):
    return "".join(f"# --- PMT:{name} --- #\n{text}\n" for name, text in contents.items())


def notebook(*cells):
    """A cell is Markdown, unless it is a dictionary: `code(…)` makes one."""
    cells = [{"cell_type": "markdown", "source": x} if isinstance(x, str) else x for x in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def code(source, *tags):
    stale = [{"output_type": "stream", "name": "stdout", "text": ["999\n"]}]
    return {"cell_type": "code", "source": source, "metadata": {"tags": tags}, "outputs": stale}


NOTEBOOK = notebook(
    "# TP 4 : les listes (corrigé)\nLes listes ont des entiers.",
    code("%matplotlib inline\n!pip install rien\nimport matplotlib.pyplot as plt"),
    {
        "cell_type": "markdown",
        "source": "## Exercice 1 : le total\nÉcrire `somme(t)`, soit $\\sum t_i$.\n"
        "![Un dessin](attachment:image.png)",
        "attachments": {"image.png": {"image/png": "UE5H"}},
    },
    code("def somme(t):\n    s = 0\n    for x in t:\n        s += x\n    return s"),
    code("t = [4, 5]\nsomme(t)"),
    "Vérifie avec :",
    code("assert somme([]) == 0"),
    "## Exercice 2\nEn utilisant `somme`, écrire `moyenne(t)` pour une liste non vide.",
    code("%%time\ndef moyenne(t):\n    return somme(t) / len(t)"),
    code("t = [10, 20]\nassert moyenne(t) == 15\nassert moyenne([1, 2, 6]) == 3"),
    code("plt.plot([moyenne([n]) for n in range(9)])"),
    "## Exercice 3\nExpliquer pourquoi.",
)
PAGE = """\
# Les mots

!!! example "Exercice 1 : compter"
    Écrire ```compte(lettre, mot)```.
    Elle renvoie un entier.

    | mot | résultat |
    |---|---|
    | `'baba'` | 2 |

    <img src="images/Schéma 1.png" alt="Un schéma" width=200>

    ```python
    def compte(lettre, mot):
        return len([c for c in ... if ...])
    ```

    ```pycon
    >>> compte('a', 'baba')
    2
    ```

??? success "Correction"
    SECRET ![](images/secret.png)

    ```python
    def compte(lettre, mot):
        return len([c for c in mot if c == lettre])

    assert compte('z', '') == 0
    ```

## Exercice 2

La fonction `est_palindrome(mot)` dit si \\(m = \\bar m\\).

~~~python
assert est_palindrome("kayak")
assert not est_palindrome("nsi")
~~~

<details><summary>Solution</summary>

SECRET

```py
def envers(mot):
    return mot[::-1]

def est_palindrome(mot):
    return mot == envers(mot)
```
</details>

## Exercice 3

Écrire un programme qui demande un entier et affiche son double.

### Correction

```python
print(2 * int(input("Un entier ? ")))
```
"""
