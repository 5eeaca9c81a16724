"""A criterion that holds is never shown as failed, whatever it earns."""

import json
from xml.etree import ElementTree

import pytest
from support import RIGHT, grade_code, grader_of, write

from grader.cli.tools import LazyTools
from grader.pack.full import open_pack
from grader.report import data, feedback, junit

SUM = """\
titre: Somme des carrés
fonction: somme(tab)
enonce: Complète.
exemples: |
  >>> somme([1, 2])
  5
cas_limites: somme([])
entrees:
  tab: liste(entier(0, 9), 0, 4)
cas: 20
proprietes:
  - {nom: Positive, verifie: resultat >= 0}
"""
SOLUTION = "def somme(tab):\n    return sum(x * x for x in tab)\n"
IN_A_HELPER = (
    "def carre(x):\n    return ...\ndef somme(tab):\n    return sum(carre(x) for x in tab)\n"
)
TWO_BLANKS = """\
def somme(tab):
    if not tab:
        return 0
    if len(tab) < 3:
        return ...
    return ...
"""


def pack(folder, more="", correction=SOLUTION):
    files = {"exercices/somme.yml": SUM + more, "corrections/somme.py": correction}
    return grader_of(
        open_pack(write(folder, {**files, "config.yml": "devoirs: {d: somme}"}), LazyTools())
    )


def findings(result):
    return [(criterion.passed, criterion.points > 0) for criterion in result.verdicts[0].criteria]


def test_a_function_marked_0_keeps_the_properties_that_it_has():
    result = grade_code("def distance(A, B):\n    return 1\n")
    assert [passed for passed, _ in findings(result)] == [False, False, True, True, False]
    assert result.mark == 0 and "aucun point" in feedback.render(result)
    assert len(ElementTree.fromstring(junit.render(result)).findall(".//failure")) == 3


def test_what_a_stop_kept_from_being_tried_is_unchecked_and_not_failed():
    code = RIGHT["vote"].replace(
        "    gagnante = classes[0]", "    gagnante = classes[0]\n    while len(classes) == 1: pass"
    )
    result = grade_code(code.replace("== 1", "== 2"))
    assert [passed for passed, _ in findings(result)][2:] == [None, None, False]
    assert [each["verifie"] for each in data.as_data(result)["exercices"][0]["criteres"]][
        2
    ] is False
    assert len(ElementTree.fromstring(junit.render(result)).findall(".//skipped")) >= 2


def test_a_function_that_raises_on_all_but_one_case_is_not_called_constant(tmp_path):
    result = grade_code(
        "def somme(tab):\n    return tab.somme if tab else 0\n", using=pack(tmp_path)
    )
    assert result.mark == 0 and "même chose" not in feedback.render(result)
    assert findings(result)[1] == (True, False) and "aucun résultat" in feedback.render(result)


def test_a_ban_voids_criteria_that_hold_and_fails_a_test_of_its_own(tmp_path):
    without = "def somme(tab):\n    return tab[0] ** 2 + somme(tab[1:]) if tab else 0\n"
    result = grade_code(SOLUTION, using=pack(tmp_path, "interdit: [sum]\n", without))
    assert result.mark == 0 and findings(result) == [(True, False)] * 4 + [(False, False)]
    assert "sum" in ElementTree.fromstring(junit.render(result)).find(".//failure").text


@pytest.mark.parametrize(
    ("ban", "code", "mark"),
    [
        ("format", 'int(f"{s:b}", 2)', 0),
        ("format", 'int("%x" % s, 16)', 0),
        ("format", 'int(s.__format__("d"))', 0),
        ("format", 'int(f"{s}") + int("%d" % 0) + s % 1', 20),
        ("f-string", 'int(f"{s}")', 0),
    ],
)
def test_formatting_can_be_forbidden_however_it_is_written(ban, code, mark, tmp_path):
    copy = f"def somme(tab):\n    s = sum(x * x for x in tab)\n    return {code}\n"
    assert grade_code(copy, using=pack(tmp_path, f"interdit: [bin, {ban}]\n")).mark == mark


def test_blanks_may_be_in_a_helper_or_a_constant(tmp_path):
    grader = pack(tmp_path, f"depart: {json.dumps(IN_A_HELPER)}\n")
    assert grade_code(IN_A_HELPER.replace("...", "x * x"), using=grader).mark == 20
    nearly, untouched = (
        grade_code(IN_A_HELPER.replace("...", blank), using=grader).verdicts[0]
        for blank in ("x", "...")
    )
    assert nearly.attempted and nearly.points > 0
    assert not untouched.attempted and untouched.points == 0


def test_a_function_with_a_blank_earns_only_beyond_its_starter(tmp_path):
    grader = pack(tmp_path, f"depart: {json.dumps(TWO_BLANKS)}\n")
    half = TWO_BLANKS.replace("...", "sum(x * x for x in tab)", 1)
    assert findings(grade_code(half, using=grader))[:2] == [(True, True), (True, False)]
    assert grade_code(half, using=pack(tmp_path)).mark == 0


@pytest.mark.parametrize("wrong", [0, 1, 3, 5])
def test_six_exercises_add_up(wrong):
    names = ["distance2", "distance", "vote", "k_plus_proches", "classer", "normalisation"]
    stubs = [f"def {name}(*arguments):\n    ...\n" for name in names[:wrong]]
    result = grade_code("".join(stubs + [RIGHT[name] for name in names[wrong:]]))
    assert sum(verdict.out_of for verdict in result.verdicts) == pytest.approx(20)
    assert result.mark == round(20 * (6 - wrong) / 6, 1)
    total = round(sum(verdict.points for verdict in result.verdicts), 2)
    assert total == result.mark or f"({total:g} avant arrondi)".replace(
        ".", ","
    ) in feedback.render(result)
