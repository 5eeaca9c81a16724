import json
import re

import pytest
from support import ROOT, Frozen, grade_code, grader_of, run, write
from teacher_files import BANK, CORRECTION, EXERCISE, PYTHON, YAML

from grader.authoring import compiling
from grader.authoring.compiling import RedrawnPack
from grader.authoring.sources import read_sources
from grader.authoring.verifying import verify
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.pack import banks
from grader.pack.full import open_pack

GOOD = "def sommet(v):\n    return max(v)\n"


def pack(folder, changes=None):
    write(
        folder,
        {
            "config.yml": "devoirs:\n  d: [sommet]\n",
            YAML: EXERCISE,
            PYTHON: CORRECTION,
            **(changes or {}),
        },
    )
    return open_pack(folder, LazyTools())


def faults(opened):
    [review] = verify(opened, ["sommet"])
    return review.faults


def inputs(opened):
    return [case.arguments for case in opened.exercise("sommet").cases]


@pytest.mark.slow
def test_inputs_are_kept_until_they_are_asked_for_otherwise(tmp_path):
    first = inputs(pack(tmp_path))
    mended = pack(
        tmp_path,
        {
            PYTHON: CORRECTION.replace("Pars-tu", "Débutes-tu"),
            YAML: EXERCISE + "criteres: {exemples: 0}",
        },
    )
    assert inputs(mended) == first and mended.mistakes("sommet")[0].hint == "Débutes-tu de 0 ?"
    assert inputs(pack(tmp_path, {"config.yml": "graine: 7\n"})) != first
    assert inputs(RedrawnPack(pack(tmp_path), 1)) != first


@pytest.mark.slow
def test_line_ends_are_no_change_and_a_damaged_bank_is_rebuilt(tmp_path):
    pack(tmp_path)
    write(tmp_path, {YAML: EXERCISE.replace("\n", "\r\n"), BANK: "{"})
    open_pack(tmp_path, Frozen())
    assert len(inputs(open_pack(tmp_path, LazyTools()))) > 25


@pytest.mark.slow
def test_a_read_only_pack_is_rebuilt_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    writable = compiling._is_writable
    monkeypatch.setattr(
        compiling, "_is_writable", lambda folder: folder.name != "banques" and writable(folder)
    )
    assert pack(tmp_path / "pack").folder.is_relative_to(tmp_path / "cache")
    open_pack(tmp_path / "pack", Frozen())


BROKEN = [
    ({YAML: EXERCISE.replace("enonce", "enonse")}, "sommet.yml, ligne 3, clé « enonse ».*enonce"),
    ({YAML: EXERCISE.replace("cas: 25", "cas: beaucoup")}, "ligne 9, clé « cas ».*entier"),
    ({YAML: EXERCISE + "cas: 3\n"}, "ligne 10.*deux fois"),
    ({YAML: EXERCISE.replace("  valeurs", "\tvaleurs")}, "ligne 8.*tabulation"),
    ({YAML: EXERCISE + "utilise: [sommet]\n"}, "ligne 10.*en boucle"),
    ({YAML: EXERCISE.replace("1, 4)", "0, 4)")}, r"sommet.py, ligne 2.*sommet\(\[\]\).*IndexError"),
    ({YAML: EXERCISE + "interdit: [break]\n"}, "ligne 10.*ne peut pas être interdit"),
    ({"config.yml": "a: &a [*a]\n"}, "config.yml.*imbrication"),
]


@pytest.mark.parametrize(("changes", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_pack_names_the_file_the_line_and_the_cause(changes, message, tmp_path):
    with pytest.raises(GraderError, match=message):
        pack(tmp_path, changes).assignment_named("d")


def test_an_assignment_of_an_unknown_exercise_is_set_apart(tmp_path):
    write(tmp_path, {YAML: EXERCISE, "config.yml": "devoirs:\n  d:\n    somet: 2\n"})
    reason = read_sources(tmp_path).unfinished.assignments["d"]
    assert re.search("config.yml, ligne 3, clé « somet ».*sommet", reason)


def test_yaml_is_read_as_teachers_type_it(tmp_path):
    typed = (
        EXERCISE.replace("enonce:", "Énoncé :")
        .replace("titre: ", "TITRE\u00a0:\u00a0")
        .encode("cp1252")
    )
    config = "Barème: 10\narrondi: 0,5\ndevoirs:\n  d: sommet\n"
    read = read_sources(write(tmp_path, {YAML: typed, "config.yml": config}))
    assert (read.config.bareme, read.config.arrondi) == (10, 0.5)
    assert read.exercises["sommet"].signature.title == "Le plus grand"


@pytest.mark.slow
def test_weights_share_the_mark(tmp_path):
    twin = {
        "exercices/pic.yml": EXERCISE.replace("sommet", "pic"),
        "corrections/pic.py": GOOD.replace("sommet", "pic"),
    }
    opened = pack(tmp_path, {**twin, "config.yml": "devoirs:\n  d: {sommet: 8, pic: 12}\n"})
    assert grade_code(GOOD, "d.py", using=grader_of(opened)).mark == 8


@pytest.mark.slow
def test_nested_values_and_few_possible_inputs_just_work(tmp_path):
    drawn = "fiche(a=parmi(None, booleen), b=ensemble(entier(0, 1), 1, 1), "
    drawn += "c=dictionnaire(couple(1, 'x'), texte(1, 1, 'y'), 1, 1))"
    exercise = f"titre: T\nfonction: sommet(v)\nenonce: E\nentrees:\n  v: {drawn}\n"
    code = "def sommet(v):\n    return {'tout': (v['a'], v['b'], v['c'])}\n"
    opened = pack(tmp_path, {YAML: exercise, PYTHON: code})
    assert len(inputs(opened)) == 6
    assert grade_code(code, using=grader_of(opened)).mark == 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "mark"),
    [
        (GOOD, 0),
        ("import heapq as h\ndef sommet(v):\n    return h.nlargest(1, v)[0]\n", 0),
        ("from heapq import *\ndef sommet(v):\n    return nlargest(1, v)[0]\n", 0),
        ("f = max\ndef sommet(v):\n    return f(v)\n", 0),
        ("def sommet(v):\n    return eval('ma' + 'x')(v)\n", 0),
        (
            (
                "def sommet(v):\n    v = list(v)\n    while v[1:]:\n        v.remove(min(v))\n"
                "    return v[0]\n"
            ),
            0,
        ),
        ("def sommet(v):\n    max = sorted(v)[-1]  # while\n    return max\nprint(max([1]))\n", 20),
    ],
)
def test_a_ban_holds_for_what_the_function_uses(code, mark, tmp_path):
    opened = pack(tmp_path, {YAML: EXERCISE + "interdit: [max, heapq.nlargest, while]\n"})
    result = grade_code(code, using=grader_of(opened))
    assert result.mark == mark and (mark or result.verdicts[0].problem.mistake == "interdit")


@pytest.mark.slow
def test_verifier_fails_on_a_weak_bank_and_shows_the_input(tmp_path):
    opened = pack(tmp_path, {PYTHON: CORRECTION.partition("def erreur")[0]})
    assert run(tmp_path, "verifier").returncode == 0
    exercise = opened.exercise("sommet")
    weak = exercise._replace(
        cases=[
            case
            for case in exercise.cases
            if case.arguments[0][-1] <= max(case.arguments[0][:-1], default=9)
        ]
    )
    write(
        tmp_path,
        {
            BANK: banks.dump_exercise(
                weak, {"stamp": json.loads((tmp_path / BANK).read_bytes())["stamp"]}
            )
        },
    )
    done = run(tmp_path, "verifier")
    assert (
        done.returncode == 1
        and "Trou dans la banque" in done.stdout
        and re.search(r"sommet\(\[", done.stdout)
    )


@pytest.mark.slow
def test_compiling_closes_the_holes_that_too_few_cases_leave(tmp_path):
    few = {
        YAML: EXERCISE.replace("cas: 25", "cas: 1"),
        PYTHON: CORRECTION.partition("def erreur")[0],
    }
    assert faults(pack(tmp_path, few)) == []


@pytest.mark.slow
def test_verifier_finds_mistakes_that_cost_nothing_or_look_alike(tmp_path):
    more = (
        'def erreur_bis(v):\n    "B"\n    return erreur_zero(v)\ndef erreur_juste(v):\n'
        '    "J"\n    return max(v)\n'
    )
    said = " ".join(faults(pack(tmp_path, {PYTHON: CORRECTION + more})))
    assert "erreur_bis ne se distingue pas de erreur_zero" in said
    assert "erreur_juste garde tous les points" in said


@pytest.mark.slow
def test_a_new_exercise_works_as_it_is_and_overwrites_nothing(tmp_path):
    assert run(tmp_path, "nouveau", "compter").returncode == 0
    assert run(tmp_path, "nouveau", "ecarts", "--depuis", "hamming").returncode == 0
    assert run(tmp_path, "verifier", "compter", "ecarts").returncode == 0
    assert run(tmp_path, "nouveau", "vote").returncode == 2
    assert (tmp_path / "corrections/vote.py").read_bytes() == (
        ROOT / "corrections/vote.py"
    ).read_bytes()


@pytest.mark.slow
def test_verifier_finds_a_starter_that_is_already_right(tmp_path):
    opened = pack(tmp_path, {YAML: EXERCISE + "depart: |\n  def sommet(v):\n      return max(v)\n"})
    assert "déjà juste" in " ".join(faults(opened))


@pytest.mark.slow
def test_removing_an_example_does_not_remove_its_case(tmp_path):
    few = EXERCISE.replace("liste(entier(-9, 9), 1, 4)", "parmi([[1, 3, 2], [-1], [5, 4]])")
    pack(tmp_path, {YAML: few})
    assert [[1, 3, 2]] in inputs(
        pack(tmp_path, {YAML: few.replace("[1, 3, 2])\n  3", "[7])\n  7")})
    )
