"""A name that could be read in two ways never gives a pupil another's work, mark or comment."""

from pathlib import Path

import pytest
from classes import GOOD, moodle, rows, snapshot, text, worksheet
from support import EX5, RIGHT, WRONG_EX5, write

ROSTER = "Nom;Prénom\nMARTIN;Léa\nPETIT;Tom\nROUX;Noé\n"
LEA, TOM, NOE = "MARTIN Léa", "PETIT Tom", "ROUX Noé"
CHECK = "a_verifier"


def adjust(*lines, header="Élève;Note;Commentaire"):
    write(Path("out"), {"ajustements.csv": "\n".join([header, *lines])})


def test_a_folder_that_has_one_members_name_is_not_the_pairs_name(classe, capsys):
    assert classe({"martin/ex5_MARTIN_PETIT.py": EX5, "roux/ex5.py": EX5}, ROSTER)[TOM] == GOOD
    adjust("martin;5;Tiers-temps")
    classe({}, ROSTER, status=2)
    assert "ligne 2 : « martin » est un nom ambigu" in capsys.readouterr().err


def test_a_login_is_one_pupils_even_if_the_repository_is_shared(classe):
    scores = "username,first_name,last_name,review_url\n" + "".join(
        f"{who},https://example.org/lycee/1g2-ex5-lmartin/pull/1\n"
        for who in ("lmartin,Léa,MARTIN", "tpetit,Tom,PETIT")
    )
    files = {"scores.csv": scores, "1g2-ex5-lmartin/.git/HEAD": "", "1g2-ex5-lmartin/ex5.py": EX5}
    classe(files)
    adjust("lmartin;5/20;")
    assert classe({}) == {LEA: 5, TOM: GOOD}


@pytest.mark.parametrize("names", ["Binôme un,Binôme deux,Binôme trois", "poste1,poste2,poste3"])
def test_every_class_has_the_same_labels(names, classe):
    first, *others = names.split(",")
    classe({f"{name}/ex5.py": f"# {name}\n{EX5}" for name in (first, *others)})
    before = snapshot()
    classe({f"{name}/ex5.py": f"# {name}\n{WRONG_EX5}" for name in others}, status=2)
    assert snapshot() == before


def test_a_comment_does_not_stay_with_a_name_that_its_copy_has_left(classe, capsys):
    classe({f"{name}.py": f"# {name}\n{EX5}" for name in ("lea", "tom", "noe", "zoe")})
    adjust("lea;;Voir tes parents")
    Path("copies/lea.py").rename("copies/lea_martin.py")
    classe({"lea.py": WRONG_EX5}, status=2)
    assert "s'appelle maintenant « lea_martin »" in capsys.readouterr().err


def test_work_named_after_a_classmate_is_marked_for_neither(classe):
    files = {f"{LEA}/tp.py": WRONG_EX5, f"{LEA}/ex5_PETIT_Tom.py": EX5, f"{NOE}/ex5.py": EX5}
    assert classe(files, ROSTER) == {LEA: CHECK, TOM: CHECK, NOE: GOOD}


def test_a_folder_that_may_be_several_pupils_is_put_before_the_teacher(classe):
    halves = {"par mail/zoe_orme.py": RIGHT["vote"], "par mail/ali_ben.py": RIGHT["distance2"]}
    classe({"Léa Martin/ex5.py": EX5, "Noé Roux/ex5.py": EX5, **halves})
    assert "noms d'élèves" in rows()["par mail"]["a_verifier"][0]


def test_a_link_or_the_wrong_file_in_moodle_is_put_before_the_teacher(classe):
    files = {
        f"{moodle('Léa Martin', 11)}/ex5.py": RIGHT["vote"],
        f"{moodle('Léa Martin', 11)}/suite.txt": "La suite : https://example.org/a",
        f"{moodle('Noé Roux', 12)}/ex6.py": "def plus_proche(e, x):\n    return e[0][1]\n",
    }
    assert classe(files) == {"Léa Martin": CHECK, "Noé Roux": CHECK}


@pytest.mark.parametrize("title", ["Note Sur 10", "NOTE SUR 10", "Note (10)", "Note /10"])
def test_a_columns_scale_is_read_however_it_is_written(title, classe):
    classe({"lea.py": EX5})
    adjust("lea;8;", header=f"Élève;{title};Commentaire")
    assert classe({}) == {"lea": 16}


def test_the_teachers_own_remarks_are_not_published(classe):
    classe({"lea.py": EX5})
    adjust("lea;8;À surveiller;Bien", header="Élève;Note;Remarque;Commentaire")
    classe({})
    assert "Bien" in text("out/notes.csv")
    assert "surveiller" not in text("out/notes.csv")


def test_words_typed_inside_our_moodle_comment_stay(classe):
    classe({f"{moodle('Léa Martin', 11)}/ex5.py": WRONG_EX5}, worksheet((11, "Léa Martin")))
    filled = text("out/moodle-notes.csv")
    classe({}, filled)
    assert text("out/moodle-notes.csv") == filled
    classe({}, filled.replace("</p><pre", " Viens me voir.</p><pre"))
    assert "Viens me voir" in text("out/moodle-notes.csv")


def test_an_adjustment_outlives_anonymity(classe):
    classe({f"{moodle('Participant', 12)}/ex5.py": EX5}, worksheet((12, "")))
    adjust("Participant 12;15;")
    named = {f"{moodle('Tom Petit', 12)}/ex5.py": EX5}
    assert classe(named, worksheet((12, "Tom Petit")), source="nommées") == {"Tom Petit": 15}


def test_another_assignments_worksheet_is_not_filled(classe, capsys):
    files = {f"{moodle(name, id)}/ex5.py": EX5 for name, id in (("Léa Orme", 21), ("Tom Ray", 22))}
    classe(files, worksheet((11, "Léa Orme"), (12, "Tom Ray")))
    assert "un autre devoir" in capsys.readouterr().out
    assert not Path("out/moodle-notes.csv").exists()


def test_adding_the_roster_changes_no_mark(classe, capsys):
    classe({"lea_martin.py": EX5, "tom_petit.py": WRONG_EX5})
    classe({}, ROSTER)
    assert "aucune note n'a changé" in capsys.readouterr().out
