"""An invented exercise and an invented class, for the tests of the teacher's desk."""

import json

from support import write

_RIGHT = """def maximum(tab):
    m = tab[0]
    for x in tab:
        if x > m:
            m = x
    return m
"""
SOLUTION = (
    _RIGHT.replace(":\n", ':\n    """Renvoie le plus grand élément de tab."""\n', 1)
    + """
assert maximum([3, 8, 5]) == 8
assert maximum([7]) == 7
assert maximum([9, 2, 4, 1]) == 9
"""
)
COPIES = {
    "right": _RIGHT,
    "reversed": _RIGHT.replace("x > m", "x < m"),
    "begun": _RIGHT.replace("if x > m:\n            m = x", "pass"),
    "printing": "def maximum(tab):\n    m = tab[0]\n    for x in tab:\n        print(x)\n",
    "from 0": _RIGHT.replace("m = tab[0]", "m = 0"),
}
NAMES = [
    f"{first} {last}"
    for last in ("Accolade", "Boucle", "Crochet", "Octet")
    for first in ("Ana", "Eli", "Léa", "Max", "Tom", "Zoé")
]


def class_of_24(home):
    """Write a class in which a third of the marks are estimates."""
    kinds = ["right", "reversed", "begun", "printing", "right", "right"] * 4
    files = {f"{name}.py": f"{COPIES[kind]}# {name}\n" for name, kind in zip(NAMES, kinds)}
    return write(home / "1g2", files)


def marks_in(results):
    rows = json.loads(results)["copies"]
    return {row["eleve"]: (row["note"], row["commentaire"], row["a_relire"]) for row in rows}
