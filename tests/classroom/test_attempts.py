"""Several versions of a copy: which counts, what is asked of the teacher, and late work."""

import shutil

import pytest
from classes import GOOD, WRONG, archive, moodle, results, rows, text
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EX5, RIGHT, ROOT, WRONG_EX5, write

from grader.classroom.intake.chronology import in_order, undated

slow = pytest.mark.slow
ROSTER = "Nom;Prénom\nOrme;Lila\nSaule;Nino\n"
LILA = "Orme Lila"


@pytest.fixture
def with_terms(tmp_path):
    """The options that grade with these lines added to the assignment."""

    def options(*lines):
        for name in ("exercices", "corrections"):
            shutil.copytree(ROOT / name, tmp_path / "pack" / name, dirs_exist_ok=True)
        title = "    titre: Exercice 5\n"
        added = title + "".join(f"    {line}\n" for line in lines)
        config = (ROOT / "config.yml").read_text("utf-8").replace(title, added)
        write(tmp_path / "pack", {"config.yml": config})
        return ["--pack", "pack"]

    return options


@pytest.mark.parametrize(
    "paths",
    [
        "a_v1.py a_v2.py a_v10.py",
        "a.py a_v2.py",
        "aV1.py aV2.py",
        "a_v1.2.py a_v1.10.py",
        "essai1/a.py Essai_2/a.py",
        "a_2026-12-31.py a_2027-01-05.py",
        "a_31-12-2026.py a_05-01-2027.py",
        "20270105_0930/a.py 20270105_1015/a.py",
        "a_2026-12-01_9h15.py a_2026-12-01_10h30.py",
        "a.py retards/a.py",
        "ex5/ ex5-rattrapage/",
    ],
)
def test_paths_that_give_an_order(paths):
    assert in_order(paths.split()[::-1], str) == paths.split()


@pytest.mark.parametrize(
    "paths",
    [
        "a.py a(1).py",
        "brouillon.py final.py",
        "a.py a_v1.py",
        "a.py a_2027-01-05.py",
        "a_v2_2027-01-05.py a_v1_2027-01-06.py",
        "a_v2.py retards/a.py",
        "a_v3.py essai2/a.py",
        "gustav1.py gustav2.py",
    ],
)
def test_paths_that_give_none(paths):
    assert in_order(paths.split(), str) is None


@settings(derandomize=True, max_examples=30, database=None)
@given(st.lists(st.integers(1, 999), min_size=2, max_size=6, unique=True))
def test_numbers_are_ordered_as_numbers_and_leave_the_name(numbers):
    names = [f"orme_v{number}" for number in numbers]
    assert in_order(names, str) == [f"orme_v{number}" for number in sorted(numbers)]
    assert set(map(undated, names)) == {"orme"}


@slow
@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Orme Lila_v1.py", "Orme Lila_v2.py"),
        ("Orme Lila v9/ex5.py", "Orme Lila v10/ex5.py"),
        ("Orme Lila/ex5.py", "Orme Lila/ex5_v2.py"),
        ("Orme Lila/v1/ex5.py", "Orme Lila/v2/ex5.py"),
        ("2027-01-05/Orme Lila.py", "2027-01-12/Orme Lila.py"),
        (f"essai 1/{moodle(LILA, 7)}/ex5.py", f"essai 2/{moodle(LILA, 7)}/ex5.py"),
    ],
)
def test_the_latest_counts_even_if_it_is_worse(first, last, roster, classe):
    marks = classe({first: EX5, last: WRONG_EX5, "Saule Nino.py": EX5}, roster)
    assert marks == {LILA: WRONG, "Saule Nino": GOOD}
    tries = [(each["note_calculee"], each["retenu"]) for each in rows()[LILA]["essais"]]
    assert tries == [(GOOD, False), (WRONG, True)]
    for page in ("out/index.html", "out/retours/orme-lila.html"):
        assert first in text(page) and last in text(page)


@slow
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("orme.py", "orme (1).py"),
        ("Orme/ex5.py", "Orme/ex5 (1).py"),
        ("Orme/ex5.py", "Orme/ex5_corrigé.py"),
        ("orme_lila_1.py", "orme_lila_2.py"),
        ("Orme/brouillon.py", "Orme/final.py"),
        (f"a/{moodle(LILA, 7)}/ex5.py", f"b/{moodle(LILA, 7)}/ex5.py"),
    ],
)
def test_without_an_order_the_teacher_chooses(one, other, classe, tmp_path, capsys):
    files = {one: EX5, other: WRONG_EX5, "saule.py": EX5}
    assert classe(files, ROSTER) == {LILA: "a_verifier", "Saule Nino": GOOD}
    assert "laquelle est la dernière" in capsys.readouterr().out
    for path, mark in ((one, GOOD), (other, WRONG)):
        write(tmp_path / "out", {"ajustements.csv": f"Élève;Note;Essai\n{LILA};;{path}\n"})
        assert classe({}, ROSTER)[LILA] == mark
        assert rows()[LILA]["a_verifier"] == []
    write(tmp_path / "out", {"ajustements.csv": f"Élève;Note;Essai\n{LILA};;2\n"})
    classe({}, ROSTER, status=2)
    assert f"« {other} »" in capsys.readouterr().err


@slow
def test_the_same_work_twice_is_one_attempt_and_is_not_late(classe, with_terms):
    files = {"orme.py": EX5, "orme (1).py": EX5, "retards/orme.py": EX5}
    assert classe(files, ROSTER, options=with_terms("retard: 2"))[LILA] == GOOD
    assert len(rows()[LILA]["essais"]) == 1
    assert len(rows()[LILA]["copie"]["fichiers"]) == 3


@slow
@pytest.mark.parametrize(
    "paths",
    [
        ("martin.py", "martin (1).py"),
        ("2027-01-05/martin.py", "2027-01-12/martin.py"),
        ("1G2/martin_v1.py", "1G5/martin_v2.py"),
        (f"{moodle('Léa Martin', 1)}/ex5_v1.py", f"{moodle('Léa Martin', 2)}/ex5_v2.py"),
    ],
)
def test_possible_namesakes_are_never_versions(paths, classe):
    assert sorted(classe(dict(zip(paths, (EX5, WRONG_EX5)))).values()) == [WRONG, GOOD]


@slow
def test_each_file_of_a_copy_has_its_own_versions(classe):
    wrong_vote = "def vote(classes):\n    return max(classes)\n"
    files = {"d.py": RIGHT["distance2"], "vote_v1.py": wrong_vote, "vote_v2.py": RIGHT["vote"]}
    assert classe({f"Orme/{name}": code for name, code in files.items()}, ROSTER)[LILA] == GOOD


@slow
def test_a_last_attempt_that_drops_a_function_is_pointed_out(classe):
    assert classe({"orme_v1.py": EX5, "orme_v2.py": RIGHT["vote"]}, ROSTER)[LILA] == 10
    assert "n'a pas distance2" in rows()[LILA]["a_verifier"][0]


@slow
def test_the_best_needs_no_order_and_is_judged_after_its_penalty(classe, with_terms):
    files = {"orme.py": EX5, "orme (1).py": WRONG_EX5}
    files |= {"saule.py": WRONG_EX5, "retards/saule.py": EX5}
    for penalty, mark in (("1,5", 18.5), ("10 %", 18), ("50 %", WRONG)):
        options = with_terms("essais: la meilleure", f"retard: {penalty}")
        assert classe(files, ROSTER, options=options) == {LILA: GOOD, "Saule Nino": mark}


@slow
@pytest.mark.parametrize("line", ["retard: 25", "retard: beaucoup", "essais: premier"])
def test_terms_that_mean_nothing_are_refused(line, classe, with_terms, capsys):
    classe({"orme.py": EX5}, options=with_terms(line), status=2)
    assert "config.yml, ligne" in capsys.readouterr().err


def sheet(first_id=1):
    statuses = {
        "Lila Orme": "Remis pour évaluation - En retard de 2 jours 3 heures - Noté",
        "Nino Saule": "Submitted for grading - 5 mins late",
        "Ava Haie": "Pas de travail remis - Le devoir est en retard de 3 jours",
        "Max Roux": "Remis pour évaluation",
    }
    lines = [f"Participant{n},{x},{y},,20" for n, (x, y) in enumerate(statuses.items(), first_id)]
    return "\n".join(["Identifiant,Nom complet,Statut,Note,Note maximale", *lines])


@slow
def test_moodle_says_who_is_late_and_only_the_teacher_sets_a_penalty(classe, with_terms, tmp_path):
    names = {1: "Lila Orme", 2: "Nino Saule", 4: "Max Roux"}
    files = archive({f"{moodle(name, id)}/ex5.py": EX5 for id, name in names.items()})
    assert list(classe(files, sheet()).values()) == [GOOD, GOOD, "non_rendu", GOOD]
    lateness = [copy["retard"] for copy in results()["copies"]]
    assert lateness == ["En retard de 2 jours 3 heures", "En retard de 5 mins", None, None]
    shutil.rmtree(tmp_path / "out")
    options = with_terms("retard: 2")
    assert list(classe(files, sheet(), options=options).values()) == [18, 18, "non_rendu", GOOD]
    assert "2 points en moins" in text("out/retours/lila-orme.html")
    assert "18.00" in text("out/moodle-notes.csv")
    shutil.rmtree(tmp_path / "out")
    assert classe(files, sheet(first_id=11), options=options)["Lila Orme"] == GOOD


@slow
def test_a_penalty_waits_until_it_is_known_which_attempt_is_late(classe, with_terms):
    options = with_terms("retard: 2", "essais: meilleur")
    for source, mark in (("a b", "a_verifier"), ("v1 v2", GOOD)):
        codes = zip(source.split(), (EX5, WRONG_EX5))
        files = {f"{folder}/{moodle('Lila Orme', 1)}/ex5.py": code for folder, code in codes}
        assert classe(files, sheet(), source=source, options=options)["Lila Orme"] == mark


@slow
@pytest.mark.parametrize("roster", [None, ROSTER])
def test_classroom_50_lists_pushes_but_gives_no_mark(roster, classe, with_terms):
    url = "https://example.org/o/nsi-ex5-lila/pull/1"
    scores = (
        "username,first_name,last_name,score,max_score,datetime,review_url,late\n"
        f"lila,Lila,Orme,200,200,2027-01-04T08:00:00Z,{url},false\n"
        f"lila,Lila,Orme,110,200,2027-01-06T08:00:00Z,{url},true\n"
    )
    files = {"scores.csv": scores, "nsi-ex5-lila/ex5.py": WRONG_EX5}
    files["nsi-ex5-lila/.classroom50.yaml"] = "x"
    assert classe(files, roster, options=with_terms("essais: meilleur"))[LILA] == WRONG
    assert rows()[LILA]["retard"] and "envoi plus ancien" in rows()[LILA]["a_verifier"][0]
    assert "200/200" in text("out/index.html")


def test_two_classes_get_a_mean_each_and_an_ambiguous_copy_counts_in_none(classe, capsys):
    roster = "Nom;Prénom;Classe\nOrme;Lila;1G2\nSaule;Nino;1G5\nRoux;Max;1G2\nRoux;Ava;1G5\n"
    classe({"orme.py": EX5, "saule.py": WRONG_EX5, "roux.py": EX5}, roster)
    means = "Moyenne : 15,5/20.\nMoyenne de 1G2 : 20/20.\nMoyenne de 1G5 : 11/20.\n"
    assert means in capsys.readouterr().out


@slow
def test_a_no_in_the_list_lifts_the_penalty_of_a_folder(classe, with_terms):
    roster = "Nom;Prénom;En retard\nOrme;Lila;non\nSaule;Nino;\n"
    files = {"retards/orme.py": EX5, "retards/saule.py": EX5}
    assert classe(files, roster, options=with_terms("retard: 2")) == {LILA: GOOD, "Saule Nino": 18}
