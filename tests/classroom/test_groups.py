"""Pairs and groups get their mark, each member in every output, and nobody else does."""

import pytest
from classes import GOOD, WRONG, feedback_files, moodle, moodle_marks, rows, text, worksheet
from support import EX5, WRONG_EX5

ROSTER = "Nom;Prénom\nOrme;Lila\nSaule;Nino\nDe la Haie;Ava\n"
GROUPS = {f"{moodle('Binôme A', 12)}/ex5.py": EX5, f"{moodle('Binôme B', 13)}/ex5.py": WRONG_EX5}


def test_moodle_groups_are_marked_under_each_members_own_number(classe):
    pupils = [
        (11, "Léa M", "Binôme A"),
        (12, "Zoé A", "Binôme B"),
        (13, "Tom P", "Binôme A"),
        (14, "Noé R", "C"),
    ]
    assert classe(GROUPS, worksheet(*pupils)) == {
        "Léa M": GOOD,
        "Zoé A": WRONG,
        "Tom P": GOOD,
        "Noé R": "non_rendu",
    }
    assert list(moodle_marks().values()) == ["100.00", "55.00", "100.00", ""]
    assert feedback_files() == {}  # 12 is Zoé in one Moodle, and Léa's group in another
    assert text("out/moodle-notes.csv").count("À revoir : ") == 1


def test_a_group_named_after_a_pupil_is_still_a_group(classe):
    sheet = worksheet(
        (1, "Léa Martin", "Léa Martin"), (2, "Tom Petit", "Léa Martin"), (3, "Zoé Arc", "B")
    )
    assert list(classe({f"{moodle('Léa Martin', 3)}/ex5.py": EX5}, sheet).values()) == [
        GOOD,
        GOOD,
        "non_rendu",
    ]
    assert feedback_files() == {}


@pytest.mark.slow
@pytest.mark.parametrize("roster", [None, "Léa Martin\nZoé Arc"])
@pytest.mark.parametrize("name", ["Binôme A", "Groupe 3", "Les Pythons", "Martin", "Martin et Arc"])
def test_without_the_worksheet_a_groups_number_addresses_nothing(name, roster, classe, capsys):
    marks = classe({f"{moodle(name, 12)}/ex5.py": EX5}, roster)
    assert feedback_files() == {} and "feuille d'évaluation" in capsys.readouterr().out
    assert GOOD in marks.values() and marks.get("Léa Martin") != "non_rendu"


def test_anonymous_marking_is_matched_by_number(classe):
    sheet = "Identifiant,Statut,Note,Note maximale\n" + "".join(
        f"Participant{n},Remis,,20\n" for n in (11, 12, 13)
    )
    files = {
        f"{moodle('Participant', 11)}/ex5.py": EX5,
        f"{moodle('Participant', 12)}/ex5.py": WRONG_EX5,
    }
    assert list(classe(files, sheet).values()) == [GOOD, WRONG, "non_rendu"]
    assert moodle_marks() == {
        "Participant11": "20.00",
        "Participant12": "11.00",
        "Participant13": "",
    }
    assert feedback_files().keys() == {"11", "12"}


def test_a_worksheet_with_a_scale_gets_a_message(classe, capsys, tmp_path):
    sheet = 'Identifiant,Nom complet,Note,Barème\nParticipant1,Léa Octet,,"Non acquis\nAcquis"\n'
    assert classe({f"{moodle('Léa Octet', 1)}/ex5.py": EX5}, sheet) == {"Léa Octet": GOOD}
    assert "barème de Moodle" in capsys.readouterr().out
    assert not (tmp_path / "out/moodle-notes.csv").exists()


def test_two_names_on_one_file_both_get_the_mark(classe, capsys):
    marks = classe({"ex5_ORME_SAULE.py": WRONG_EX5, "haie.py": EX5}, ROSTER)
    assert marks == {"Orme Lila": WRONG, "Saule Nino": WRONG, "De la Haie Ava": GOOD}
    assert "Orme Lila" in capsys.readouterr().out
    assert "Saule Nino;11;" in text("out/notes.csv") and "11/20" in text(
        "out/retours/saule-nino.html"
    )


def test_a_pair_may_hand_in_twice_but_not_two_different_things(classe):
    assert set(classe({"orme_saule.py": EX5, "saule_orme.py": EX5}, ROSTER).values()) == {
        GOOD,
        "non_rendu",
    }
    marks = classe({"saule_orme.py": WRONG_EX5}, ROSTER)
    assert (marks["Orme Lila"], marks["Saule Nino"]) == ("a_verifier", "a_verifier")


def test_a_partner_named_in_a_comment_is_put_before_the_teacher(classe):
    marks = classe({"orme.py": "# Lila Orme et Nino SAULE\n" + EX5}, ROSTER)
    assert marks == {"Orme Lila": GOOD, "Saule Nino": "a_verifier", "De la Haie Ava": "non_rendu"}


def test_two_copies_that_claim_one_pupil_give_them_neither(classe, capsys):
    marks = classe({"lila_orme.py": EX5, "ORME Lila/ex5.py": WRONG_EX5}, ROSTER)
    assert marks["Orme Lila"] == "a_verifier"
    assert {each["note_calculee"] for each in rows()["Orme Lila"]["essais"]} == {WRONG, GOOD}
    assert "Plusieurs copies" in capsys.readouterr().out
    assert "def vote" not in text("out/retours/orme-lila.html")
