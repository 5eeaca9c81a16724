"""Only what is rare makes copies close, and only the teacher hears of it."""

import itertools
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from classes import GOOD, ready_copy, ready_row, results, text
from support import RIGHT, ROOT, default_pack, write

from grader.classroom.people.roster import Pupil
from grader.classroom.similarity import close_copies
from grader.classroom.similarity.usual import idioms_of
from grader.cli import main
from grader.model.result import Listing, Place, Problem
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack, NoTools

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
ODD_COMMENT = "# bidouille soufflée par mon cousin, surtout ne pas toucher\n"
IDIOMS = "corrections/code_habituel.py"


def usual_class(size):
    pairs = itertools.islice(zip(itertools.cycle(DISTANCES), itertools.cycle(VOTES)), size)
    return {f"poste{rank}": distance + vote for rank, (distance, vote) in enumerate(pairs)}


def row_of(name, code, behaviour="", **fields):
    """Return the row of a copy with this code. `behaviour` is how its functions go wrong."""
    copy = ready_copy(f"{name}.py", GOOD, listings=(Listing("", code),))
    problem = Problem("") if behaviour else None
    verdicts = [
        verdict._replace(
            definition=Place("", None, 1, f"def {verdict.name}"),
            behaviour=behaviour,
            problem=problem,
        )
        for verdict in copy.result.verdicts
        if f"def {verdict.name}" in code
    ]
    return ready_row(name, replace(copy, result=copy.result._replace(verdicts=verdicts)), **fields)


def compared(copies, *rows, pack=None, assignment="ex5"):
    pack = pack or default_pack()
    rows = [*itertools.starmap(row_of, copies.items()), *rows]
    return close_copies(pack, pack.assignment_named(assignment), rows)


def groups(copies, *rows, **options):
    return sorted(sorted(each.names) for each in compared(copies, *rows, **options))


@pytest.mark.parametrize("size", [0, 4, 28])
def test_a_renamed_and_reordered_copy_is_found_and_no_other(size):
    copies = {"Lila Orme": DISTANCES[0] + ODD, "Nino Saule": DISGUISED + DISTANCES[2]}
    copies |= {f"court{rank}": DISTANCES[0] + ONE_LINER for rank in range(5 if size else 0)}
    assert groups(usual_class(size) | copies) == [["Lila Orme", "Nino Saule"]]


def test_two_who_write_the_same_usual_code_are_not_close():
    pairs = enumerate(itertools.product(DISTANCES[1:3], VOTES[1:]))
    assert groups({f"poste{n}{x}": "".join(pair) for n, pair in pairs for x in "ab"}) == []


def test_an_odd_comment_is_enough_unless_many_have_it():
    handout = "# Lycée des Glycines, séance du mardi en salle polyvalente\n"
    copies = usual_class(30)
    for rank, comment in enumerate([ODD_COMMENT, ODD_COMMENT.upper(), *[handout] * 4]):
        copies[f"poste{rank}"] += comment
    [found] = compared(copies)
    assert found.names == ["poste0", "poste1"] and "mon cousin" in found.evidence[0]


def test_a_shared_mistake_is_named_and_a_syntax_error_hides_nothing():
    wrong = ODD.replace("> 1", "> 2")
    broken = DISGUISED.replace("def vote(L):", "def vote(L)")
    rows = [row_of("a", wrong, "same"), row_of("b", wrong.replace("tour", "t"), "same")]
    [found] = compared(usual_class(6), *rows, row_of("c", broken))
    assert found.names == ["a", "b", "c"]
    assert re.fullmatch("vote : la même erreur rare.*pour certaines.", found.evidence[-1])


@pytest.mark.parametrize(("ending", "close"), [(" % 97", [["a", "b"]]), (" % 10", [])])
def test_the_same_mistake_in_different_code_is_enough_only_with_an_odd_number(ending, close):
    rows = [row_of(x, DISTANCES[n].rstrip() + ending, "same") for x, n in (("a", 1), ("b", 3))]
    assert groups(usual_class(8), *rows) == close


def test_pupils_who_share_nothing_are_not_named_together():
    dead_line = ODD.replace("    tour = 0\n", "    tour = 0\n    inutile = 7\n    print(tour)\n")
    copies = {"a": dead_line, "b": DISGUISED + ODD_COMMENT, "c": VOTES[1] + ODD_COMMENT}
    assert groups(usual_class(8) | copies) == [["a", "b"], ["b", "c"]]


@pytest.mark.parametrize(("team", "close"), [("Binôme 1", []), ("1G2", [["Orme", "Saule"]])])
def test_a_team_may_hand_in_the_same_work_but_not_a_class(team, close):
    copies = {"Orme": ODD, "Saule": DISGUISED}
    rows = [row_of(name, code, pupil=Pupil(name, team=team)) for name, code in copies.items()]
    assert groups(usual_class(4), *rows) == close


def test_one_copy_of_two_pupils_is_not_close_to_itself():
    row = row_of("Orme", ODD)
    assert groups(usual_class(4), row, replace(row, name="Saule")) == []


@pytest.mark.parametrize("names", [("orme_v1", "orme_v2"), ("orme", "orme (1)")])
def test_one_pupils_versions_are_not_close(names):
    assert groups(usual_class(4) | dict(zip(names, (ODD, DISGUISED)))) == []


def test_two_copies_that_both_bear_both_names_are_not_close():
    names = "# Orme et Saule\n"
    assert groups(usual_class(4) | {"Orme": names + ODD, "Saule": names + DISGUISED}) == []


def test_the_starter_of_an_assignment_is_usual():
    pack = default_pack()
    ex5 = pack.assignment_named("ex5")
    with_a_starter = ex5._replace(items=[item._replace(starter=ODD) for item in ex5.items])
    rows = [row_of("a", ODD), row_of("b", DISGUISED)]
    assert close_copies(pack, ex5, rows) and not close_copies(pack, with_a_starter, rows)


def pack_with(idioms, folder):
    """Return the default pack, with this file of idioms or with none."""
    files = ("commun.py", "distance2.py", "vote.py")
    write(folder / "corrections", {x: (ROOT / "corrections" / x).read_bytes() for x in files})
    write(folder, {} if idioms is None else {IDIOMS: idioms})
    return FullPack(folder, Compiled(default_pack().folder, default_pack().index), NoTools())


@pytest.mark.parametrize(
    ("idioms", "close", "warning"),
    [
        (None, [["a", "b"]], ""),
        (f"raise SystemExit\n{ODD}", [], ""),
        (f"x = 1\ndef f(:\n    pass\n{ODD}", [], f"{IDIOMS}, ligne 2 : erreur de syntaxe."),
        (bytes(100), [["a", "b"]], "ce n'est pas un fichier texte"),
    ],
    ids=["absent", "never run", "syntax error", "no text"],
)
def test_the_packs_idioms_are_usual_as_far_as_they_can_be_read(idioms, close, warning, tmp_path):
    pack = pack_with(idioms, tmp_path)
    assert groups({"a": ODD, "b": DISGUISED}, pack=pack) == close
    said = " ".join(idioms_of(pack).warnings)
    assert warning in said and bool(said) == bool(warning)


def test_our_own_idioms_are_sound_and_make_a_usual_distance_usual(tmp_path):
    code = LOOP.format("i in range(len(a))", "+= pow(a[i] - b[i], 2) + abs(a[i] - b[i])")
    copies = usual_class(30) | {"a": code, "b": code}
    assert groups(copies, pack=pack_with(None, tmp_path)) == [["a", "b"]]
    assert groups(copies) == [] and not idioms_of(default_pack()).warnings


@pytest.mark.slow
def test_broken_idioms_cost_no_mark_and_no_pupil_gets_them(classe, tmp_path, capsys):
    for name in ("exercices", "corrections"):
        shutil.copytree(ROOT / name, tmp_path / "pack" / name)
    broken = "def introuvable_ailleurs(:\n"
    write(tmp_path / "pack", {"config.yml": (ROOT / "config.yml").read_bytes(), IDIOMS: broken})
    assert classe({"a.py": DISTANCES[0] + ODD}, options=["--pack", "pack"]) == {"a": GOOD}
    assert f"{IDIOMS}, ligne 1 : erreur de syntaxe." in capsys.readouterr().out
    assert main(["kit", "kit", "--devoir", "ex5", "--pack", "pack"]) == 0
    files = [path for path in Path("kit").rglob("*") if path.is_file()]
    assert not any(b"introuvable_ailleurs" in path.read_bytes() for path in files)


@pytest.mark.slow
def test_the_teacher_alone_hears_of_the_examples_one_pair(classe, capsys):
    term = ROOT / "exemples/trimestre"
    classe({}, (term / "eleves.csv").read_text("utf-8"), source=str(term / "ex5"))
    assert [x["eleves"] for x in results()["copies_proches"]] == [["PIXEL Sacha", "VIRGULE Rose"]]
    assert "Copies proches : PIXEL Sacha et VIRGULE Rose." in capsys.readouterr().out
    assert "<mark>" in text("out/index.html")
    for path in [*Path("out/retours").iterdir(), Path("out/notes.csv")]:
        assert "proches" not in text(path)
    assert "VIRGULE" not in text("out/retours/pixel-sacha.html")
