"""What a wrong function earns, on a small pack whose banks are drawn once."""

import json
import shutil

import pytest
from support import RIGHT as KNN
from support import default_pack, grade_code, grader_of, write

from grader.authoring.known_mistakes import read_hint
from grader.authoring.verifying import verify
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.model.mistakes import Nature
from grader.model.result import Ground
from grader.pack.full import open_pack
from grader.report import feedback

EXERCISE = """\
titre: Au-dessus du seuil
fonction: total(tab, seuil)
enonce: Additionne les nombres qui dépassent le seuil.
exemples: |
  >>> total([5, 1, 7], 4)
  12
cas_limites: total([], 3)
entrees:
  tab: liste(entier(-9, 9), 0, 6)
  seuil: entier(-5, 5)
cas: 40
interdit: [abs]
"""
RIGHT = """\
def total(tab, seuil):
    s = 0
    for x in tab:
        if x > seuil:
            s = s + x
    return s
"""
CORRECTION = f'''{RIGHT}
def erreur_liste(tab, seuil):
    """Il reste à additionner.
    Vaut : 50 %"""
    return [x for x in tab if x > seuil]

def erreur_seuil_compris(tab, seuil):
    """Le seuil compte.
    Cause (comparaison) : et en cas d'égalité ?
    Cause (borne) : pourquoi retirer 1 ?"""
    return sum(x for x in tab if x >= seuil)
'''
ONE = RIGHT.replace("x > seuil", "x >= seuil")
TWO = ONE.replace("s = 0", "s = 1")
TWO_IN_A_LINE = "def total(t, n):\n    return 1 + sum(x for x in t if x >= n)\n"
NO_COLON = RIGHT.replace("tab:", "tab")
HALF = "def total(tab, seuil):\n    gardes = [x for x in tab if x > seuil]\n"
BLANKS = RIGHT.replace("x > seuil", "...").replace("s + x", "...")
ASSIGNMENTS = {
    "d": ["total"],
    "strict": {"total": 1, "etourderies": {"forme": 1, "logique": "100 %"}, "vaut": "non"},
    "doux": {"exercices": ["total"], "etourderies": {"forme": 0}},
    "repare": {"total": {"depart": TWO}},
    "trous": {"total": {"depart": BLANKS}},
    "un_trou": {"total": {"depart": RIGHT.replace("s + x", "...")}},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "config.yml": json.dumps({"bareme": 10, "devoirs": ASSIGNMENTS}),
        "exercices/total.yml": EXERCISE,
        "corrections/total.py": CORRECTION,
    }
    root = write(tmp_path_factory.mktemp("pack"), files)
    open_pack(root, LazyTools())
    return root


def edited(folder, tmp_path, files):
    return open_pack(write(shutil.copytree(folder, tmp_path / "pack"), files), LazyTools())


def verdict(pack, code, assignment="d"):
    pack = pack if hasattr(pack, "index") else open_pack(pack, LazyTools())
    return grade_code(code, using=grader_of(pack), assignment=assignment).verdicts[0]


@pytest.mark.parametrize(
    ("code", "assignment", "points", "ground"),
    [
        (TWO, "d", 4, Ground.REPAIR),
        (HALF + "    return gardes\n", "d", 5, Ground.MISTAKE),
        (HALF + "    print(gardes)\n", "d", 3, Ground.MISTAKE),
        (HALF.replace("):", ")") + "    return gardes\n", "d", 3, Ground.MISTAKE),
        (HALF, "d", 3, Ground.STEP),
        (
            "def total(t, seuil):\n    return 12 if t == [5, 1, 7] else sum(t)\n",
            "d",
            1,
            Ground.TABLE,
        ),
        (ONE, "strict", 5, Ground.CRITERIA),
        (NO_COLON, "strict", 0, Ground.REPAIR),
        (HALF + "    return gardes\n", "strict", 0, Ground.REPAIR),
        (NO_COLON, "doux", 9.9, Ground.REPAIR),
        (ONE, "doux", 7, Ground.REPAIR),
        (TWO.replace("x", "nombre"), "repare", 0, Ground.STARTER),
        (TWO.replace("s = 1", "s = 2"), "repare", 0, Ground.STARTER),
        (ONE, "repare", 5, Ground.STARTER),
        (NO_COLON, "repare", 8, Ground.REPAIR),
        (RIGHT.replace("s + x", "s - x"), "repare", 7, Ground.REPAIR),
        (
            "def total(t, n):\n    return 1 + sum(x for x in t if x >= n)\n",
            "repare",
            0,
            Ground.STARTER,
        ),
        (RIGHT.replace("s + x", "s"), "trous", 4, Ground.PROGRESS),
        (RIGHT.replace("s + x", "..."), "trous", 4, Ground.PROGRESS),
        (RIGHT.replace("s + x", "max(s, seuil) * 2"), "d", 6, Ground.BORROWING),
        (RIGHT.replace("s + x", "s"), "un_trou", 0, Ground.CRITERIA),
        (BLANKS.replace("if ...", "if True"), "trous", 0, Ground.STARTER),
        (NO_COLON.replace("+ x", "+ abs(x)"), "d", 0, Ground.CRITERIA),
    ],
)
def test_a_wrong_function_earns_the_best_of_its_grounds(code, assignment, points, ground, folder):
    found = verdict(folder, code, assignment)
    assert (found.points, found.justification.ground) == (points, ground)
    assert sum(each.points for each in found.criteria) == pytest.approx(points)
    assert all(each.points <= each.out_of for each in found.criteria)


def test_the_packs_rates_hold_where_an_assignment_has_none(folder, tmp_path):
    config = {"bareme": 10, "etourderies": {"logique": "0,1"}, "devoirs": ASSIGNMENTS}
    pack = edited(folder, tmp_path, {"config.yml": json.dumps(config)})
    assert [verdict(pack, TWO, name).points for name in ("d", "doux", "strict")] == [8, 8, 0]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("etourderies: {forme: 20}", "20 %"),
        ("etourderies: {forme: 0,1}", "un point"),
        ("vaut: parfois", "oui ou non"),
    ],
)
def test_a_bad_rate_is_named(setting, words, folder, tmp_path):
    with pytest.raises(GraderError, match=f"config.yml, ligne 1.*{words}"):
        edited(folder, tmp_path, {"config.yml": f"{setting}\ndevoirs: {{d: total}}\n"})


def test_a_hint_keeps_only_the_cause_that_the_repair_shows(folder):
    said = verdict(folder, ONE).problem.explanation
    assert said == "Le seuil compte.\nLigne 4 : et en cas d'égalité ?"


@pytest.mark.parametrize(
    "code",
    [
        "def vote(classes):\n    return max(classes)\n",
        "def vote(classes):\n    return min(classes, key=classes.index)\n",
        "def vote(c):\n    n = 0\n    for x in c:\n        n += len(x)\n    return c[n % 1]\n",
        "def classer(exemples, x, k):\n    return exemples[k - 1][1]\n",
    ],
)
def test_a_guess_earns_a_tenth_at_most_and_is_given_no_cause(code):
    result = grade_code(code)
    assert result.mark <= 2 and "Ligne" not in feedback.render(result)


def test_the_starter_to_repair_earns_nothing_under_other_names():
    starter = default_pack().assignments["ex15"].items[0].starter
    assert grade_code(starter.replace("couples", "liste"), "ex15.py").mark == 0
    own = "def classer(exemples, x, k):\n    return vote(k_plus_proches(exemples, x, 3))\n"
    assert grade_code(own, "ex15.py").mark == 14


def test_only_calling_a_helper_that_we_supply_earns_no_worth():
    call = "def classer(exemples, x, k):\n    return k_plus_proches(exemples, x, k)\n"
    own = KNN["distance"] + KNN["k_plus_proches"] + call
    assert [grade_code(code, exercises=["classer"]).mark for code in (call, own)] == [0, 8]


def test_every_known_mistake_of_our_pack_says_what_it_is_worth():
    pack = default_pack()
    assert all(each.worth is not None for id in pack.signatures for each in pack.mistakes(id))


@pytest.mark.parametrize("line", ["\nVaut : 40 %", " vaut 40%", "\nVAUT\xa0: 40,0\xa0%."])
def test_worth_is_read_as_it_is_typed(line):
    hint = read_hint(f"Il vaut mieux : trier.\ncause (Tri, étape oubliée) : où ?{line}")
    assert hint == (
        "Il vaut mieux : trier.",
        {Nature.SORT: "où ?", Nature.MISSING_STEP: "où ?"},
        0.4,
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [("Vaut : 0.4", "pourcentage"), ("Vaut : 100 %", "jamais"), ("Cause (bornes) : où ?", "borne")],
)
def test_a_bad_docstring_is_named_with_its_line(line, words, folder, tmp_path):
    with pytest.raises(GraderError, match=f"total.py, ligne 8.*erreur_liste.*{words}"):
        edited(folder, tmp_path, {"corrections/total.py": CORRECTION.replace("Vaut : 50 %", line)})


def test_verifier_refuses_a_worth_that_pays_a_guess(folder, tmp_path):
    guess = 'def erreur_tout(tab, seuil):\n    "Tout compte. Vaut : 30 %"\n    return sum(tab)\n'
    pack = edited(folder, tmp_path, {"corrections/total.py": CORRECTION + guess})
    [review] = verify(pack, ["total"])
    [fault] = review.faults
    assert "return sum(tab)" in fault and "erreur_tout" in fault


def test_banks_without_rates_or_worths_open_with_their_defaults(folder, tmp_path):
    banks = shutil.copytree(folder, tmp_path / "pack") / "exercices/banques"
    index, known = (
        json.loads((banks / x).read_bytes()) for x in ("_index.json", "total.erreurs.json")
    )
    del index["rates"]
    index["assignments"] = [row[:3] for row in index["assignments"]]
    known["mistakes"] = [row[:3] for row in known["mistakes"]]
    write(banks, {"_index.json": json.dumps(index), "total.erreurs.json": json.dumps(known)})
    assert verdict(tmp_path / "pack", ONE, "strict").points == 7
    assert verdict(tmp_path / "pack", HALF + "    return gardes\n").problem.mistake == "liste"


@pytest.mark.parametrize(
    ("code", "call", "words"),
    [
        (RIGHT.replace("s = 0", "s = 0 * tab[0]"), "total([], ", "que quand la liste est vide"),
        (RIGHT.replace("s = 0", "s = tab[0]"), "total([5, 1, 7], 4)", "Ligne 2"),
    ],
)
def test_the_empty_case_is_shown_only_when_nothing_else_fails(code, call, words, folder):
    problem = verdict(folder, code).problem
    assert problem.counterexample.call.startswith(call) and words in problem.explanation
