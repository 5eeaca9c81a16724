"""Only what is rare makes copies close, and only the teacher hears of it."""

import itertools
from pathlib import Path

import pytest
from classes import GOOD, results, text
from support import RIGHT, ROOT

pytestmark = pytest.mark.slow

LOOP = "def distance2(a, b):\n    s = 0\n    for {}:\n        s {}\n    return s\n"
DISTANCES = [
    RIGHT["distance2"],
    LOOP.format("i in range(len(a))", "= s + (b[i] - a[i]) ** 2"),
    LOOP.format("x, y in zip(a, b)", "+= (x - y) * (x - y)"),
    "def distance2(a, b):\n    return sum([(a[i] - b[i]) ** 2 for i in range(len(a))])\n",
]
VOTES = [
    RIGHT["vote"],
    "def vote(classes):\n    return max(set(classes), key=classes.count)\n",
    """def vote(classes):
    # on compte les occurrences de chaque classe
    d = {}
    for c in classes:
        if c in d:
            d[c] += 1
        else:
            d[c] = 1
    gagnante = None
    maxi = 0
    for c in d:
        if d[c] > maxi:
            maxi = d[c]
            gagnante = c
    return gagnante
""",
]
ODD = """def vote(classes):
    restantes = list(classes)
    tour = 0
    while len(set(restantes)) > 1:
        tour += 1
        for nom in sorted(set(restantes))[::-1]:
            if len(set(restantes)) != 1:
                del restantes[restantes.index(nom)]
    return restantes.pop()
"""
DISGUISED = """def vote(L):
    n = 0
    M = list(L)

    while 1 < len(set(M)):  # tant que
        for c in (sorted(set(M))[::-1]):
            if len(set(M)) != 1: del M[M.index(c)]
        n = n + 1
    return M.pop()
"""
ONE_LINER = "def vote(classes):\n    return sorted(classes, key=lambda c: classes.count(c))[-1]\n"


def usual_class(size):
    pairs = itertools.islice(zip(itertools.cycle(DISTANCES), itertools.cycle(VOTES)), size)
    return {f"poste{rank}.py": distance + vote for rank, (distance, vote) in enumerate(pairs)}


def groups():
    return [set(each["eleves"]) for each in results()["copies_proches"]]


@pytest.mark.parametrize("size", [0, 4, 28])
def test_a_renamed_and_reordered_copy_is_found_and_no_other(size, classe, capsys):
    copies = {"Lila Orme.py": DISTANCES[0] + ODD, "Nino Saule.py": DISGUISED + DISTANCES[2]}
    copies |= {f"court{rank}.py": DISTANCES[0] + ONE_LINER for rank in range(5 if size else 0)}
    assert set(classe(usual_class(size) | copies).values()) == {GOOD}
    assert groups() == [{"Lila Orme", "Nino Saule"}]
    assert "Copies proches : Lila Orme et Nino Saule. vote :" in capsys.readouterr().out
    assert "<mark>                del restantes" in text("out/index.html")
    for path in [*Path("out/retours").iterdir(), Path("out/notes.csv")]:
        assert "proches" not in text(path)
    assert "Saule" not in text("out/retours/lila-orme.html")


def test_two_who_write_the_same_usual_code_are_not_close(classe):
    pairs = itertools.product(DISTANCES[1:3], VOTES[1:])
    classe({f"poste{n}{x}.py": "".join(pair) for n, pair in enumerate(pairs) for x in "ab"})
    assert groups() == []


def test_an_odd_comment_is_enough_unless_many_have_it(classe):
    odd = "# bidouille soufflée par mon cousin, surtout ne pas toucher\n"
    handout = "# Lycée des Glycines, séance du mardi en salle polyvalente\n"
    copies = usual_class(30)
    for rank, comment in enumerate([odd, odd.upper(), *[handout] * 4]):
        copies[f"poste{rank}.py"] += comment
    classe(copies)
    assert groups() == [{"poste0", "poste1"}]
    assert "mon cousin" in results()["copies_proches"][0]["indices"][0]


def test_a_shared_mistake_is_named_and_a_syntax_error_hides_nothing(classe):
    wrong = ODD.replace("> 1", "> 2")
    broken = DISGUISED.replace("def vote(L):", "def vote(L)")
    classe(usual_class(6) | {"a.py": wrong, "b.py": wrong.replace("tour", "t"), "c.py": broken})
    assert groups() == [{"a", "b", "c"}]
    assert "la même erreur rare" in results()["copies_proches"][0]["indices"][-1]
    assert results()["copies_proches"][0]["indices"][-1].endswith("pour certaines.")


def test_the_same_odd_mistake_is_enough_in_different_code(classe):
    copies = {f"{name}.py": DISTANCES[n].rstrip() + " % 97\n" for name, n in (("a", 1), ("b", 3))}
    classe(usual_class(8) | copies)
    assert groups() == [{"a", "b"}]


def test_pupils_who_share_nothing_are_not_named_together(classe):
    odd = "# bidouille soufflée par mon cousin, surtout ne pas toucher\n"
    dead_line = ODD.replace("    tour = 0\n", "    tour = 0\n    inutile = 7\n    print(tour)\n")
    classe(usual_class(8) | {"a.py": dead_line, "b.py": DISGUISED + odd, "c.py": VOTES[1] + odd})
    assert sorted(map(sorted, groups())) == [["a", "b"], ["b", "c"]]


@pytest.mark.parametrize(
    ("files", "roster"),
    [
        (["orme.py", "saule.py"], "Nom;Prénom;Groupe\nOrme;Lila;Binôme 1\nSaule;Nino;Binôme 1\n"),
        (["orme_saule.py"], "Nom;Prénom\nOrme;Lila\nSaule;Nino\n"),
        (["orme_v1.py", "orme_v2.py"], None),
        (["orme.py", "orme (1).py"], None),
    ],
)
def test_a_group_and_one_pupils_versions_are_left_out(files, roster, classe):
    classe(usual_class(4) | dict(zip(files, (ODD, DISGUISED))), roster)
    assert groups() == []


def test_starters_and_statements_are_left_out(tmp_path, classe):
    from grader.cli import main

    assert main(["kit", "kit", "--devoir", "ex15"]) == 0
    starter = (tmp_path / "kit/ex15.py").read_text("utf-8")
    copies = {f"{name}.py": starter.replace("[:k]", "[0:k]") for name in "ab"}
    copies |= {f"poste{rank}.py": RIGHT["classer"] for rank in range(6)}
    classe(copies, options=["--devoir", "ex15"])
    assert groups() == []


@pytest.mark.parametrize(
    ("name", "close"), [("ex5", [{"PIXEL Sacha", "VIRGULE Rose"}]), ("ex6", []), ("ex7", [])]
)
def test_the_example_term_has_one_pair(name, close, classe):
    term = ROOT / "exemples/trimestre"
    roster = (term / "eleves.csv").read_text("utf-8")
    classe({}, roster, source=str(term / name), options=["--devoir", name])
    assert groups() == close
