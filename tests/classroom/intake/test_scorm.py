"""Moodle's report of interactions as a source. The reports are written here, in its shape."""

import json
from pathlib import Path

import pytest
from classes import results, rows, text
from moodle_reports import attempt, framed, report, sent
from support import EX5, WRONG_EX5, without_deno, write

from grader.classroom.intake.interactions import works_in
from grader.cli import main

ODD = EX5 + "# é \"<b>\" & &#39; &amp; =1+1 😀 \\\n\tx = ' '  "
EFFORT = "\n# Parcours (sans effet sur la note) : vote, 6 essais, 3 indices.\n"
LILA, NINO, ELI = "Lila Orme", "Nino Saule", "Eli Frene"


def grade_alone(name, data, *options):
    write(Path(), {name: data})
    return main(without_deno(["classe", name, "--devoir", "ex5", "--sortie", "out", *options]))


def doubts(name):
    return " ".join(rows()[name]["a_verifier"])


@pytest.mark.parametrize("room", [255, 5000])
def test_code_comes_back_to_the_character(room):
    [work] = works_in(attempt(LILA, [*sent(ODD, room), "[nsi 3]", ""]))
    assert (work.files, work.fault) == ({"ex5.py": ODD}, "")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("NSI TP-20270104_1015-tab_separated.txt", {}),
        ("tp.xlsx", {"language": "en", "kind": "xlsx"}),
        ("tp.csv", {"separator": ";", "encoding": "cp1252"}),
    ],
)
def test_a_report_is_graded_again_whatever_mark_it_claims(name, options, classe):
    long = EX5 + "# un commentaire\n" * 2900  # in more than 200 columns
    attempts = [
        attempt(LILA, sent(long, room=255)),
        attempt("Noé D'Arc", sent(WRONG_EX5), score="20"),
        attempt(ELI, number=0),
    ]
    assert grade_alone(name, report(*attempts, **options)) == 0
    marks = {name: row["note"] for name, row in rows().items()}
    assert marks == {LILA: 20, "Noé D'Arc": 11, ELI: None}
    assert rows()[ELI]["etat"] == "non_rendu"


def test_the_last_attempt_that_has_code_counts_and_a_better_one_is_told(classe):
    attempts = [
        attempt(LILA, sent(EX5), number=10),
        attempt(LILA, sent(WRONG_EX5), number=2),
        attempt(LILA, sent({}), number=11),
        attempt(NINO, [*sent(EX5, meilleure=True), *sent(WRONG_EX5)]),
    ]
    assert classe({"tp.txt": report(*attempts)}) == {LILA: 20, NINO: 11}
    assert doubts(LILA) == "" and "vaut 20" in doubts(NINO) and "l'essai 1" in doubts(NINO)
    write(Path("out"), {"ajustements.csv": f"Élève;Essai\n{NINO};1"})
    assert classe({"tp.txt": report(*attempts)})[NINO] == 20


def test_columns_that_were_moved_keep_their_order_and_a_nameless_row_its_code(classe):
    cells = [*sent(EX5, meilleure=True), *sent(WRONG_EX5)]
    rows = report(attempt(LILA, cells), attempt("", sent(EX5), address="")).decode().splitlines()
    mirrored = "\n".join("\t".join(reversed(row.split("\t"))) for row in rows)
    assert classe({"tp.txt": mirrored}) == {"Ligne 3": 20, LILA: 11}


def test_code_that_is_not_whole_gets_no_mark_and_its_cause_is_named(classe):
    parts = sent(EX5 * 2, room=255)
    broken = {
        "Ana Un": (parts[:1] + parts[2:], f"la partie 2 sur {len(parts)}"),
        "Ben Deux": (parts[1:], "la partie 1 sur"),
        "Cyd Trois": ([parts[0][:200], *parts[1:]], "coupé ou modifié"),
        "Dan Quatre": ([*sent(WRONG_EX5), *sent(None)], "trop long"),
        "Eva Cinq": (sent(EX5, version=2), "plus récente"),
        "Fay Six": (sent({"../ex5.py": EX5}), "falsifié"),
        "Gil Sept": (framed("[" * 4000), "falsifié"),
        "Hal Huit": ([], "pas de code"),
        "Jo Dix": (sent(EX5, meilleure=True), "la dernière version"),
        "Ivy Neuf": (sent({"ex7.py": EX5}, devoirs=["ex7"]), "autre paquetage"),
    }
    attempts = [attempt(name, cells, score="12") for name, (cells, _) in broken.items()]
    marks = classe({"tp.txt": report(attempt(LILA, sent(EX5)), *attempts)})
    assert marks == {LILA: 20, **dict.fromkeys(broken, "a_verifier")}
    for name, (_, cause) in broken.items():
        assert cause in doubts(name)


def test_practice_is_never_marked_as_the_test_that_has_replaced_it(classe):
    test = sent(WRONG_EX5, controle=True)
    data = report(attempt(LILA, [*sent(EX5), *test]), attempt(NINO, sent(EX5)), attempt(ELI))
    assert classe({"tp.txt": data}) == {LILA: 11, NINO: "a_verifier", ELI: "a_verifier"}
    assert doubts(LILA) == "" and "entraînement" in doubts(NINO)


def test_another_assignment_of_the_same_package_is_not_this_ones_copy(classe):
    both = {"devoirs": ["ex5", "knn"]}
    data = report(attempt(LILA, sent(EX5, **both)), attempt(NINO, sent({"knn.py": EX5}, **both)))
    assert classe({"tp.txt": data}) == {LILA: 20, NINO: "non_rendu"}


@pytest.mark.parametrize("address", ["", "other@example.org"])
def test_namesakes_are_never_taken_for_attempts(address, classe):
    first = attempt(LILA, sent(EX5), address=address and "one@example.org")
    second = attempt(LILA, sent(WRONG_EX5), number=2 if address else 1, address=address)
    assert sorted(classe({"tp.txt": report(first, second)}).values()) == [11, 20]


@pytest.mark.parametrize("roster", [None, "Nom;Prénom\nORME;Lila\nSAULE;Nino"])
def test_a_file_beside_the_report_is_an_attempt_that_no_guess_orders(roster, classe):
    data = report(attempt(LILA, [*sent(WRONG_EX5), *sent(None)]), attempt(NINO, sent(EX5), 9))
    files = {"tp.txt": data, "Orme Lila_ex5.py": EX5, "Saule Nino_ex5.py": EX5 + EFFORT}
    marks = classe(files, roster)
    assert list(marks.values()) == ["a_verifier", 20]
    write(Path("out"), {"ajustements.csv": f"Élève;Essai\n{LILA};Orme Lila_ex5.py"})
    assert list(classe(files, roster).values()) == [20, 20]


def test_reports_of_two_days_are_ordered_by_their_dates_alone(classe):
    early = report(attempt(LILA, [*sent(EX5, meilleure=True), *sent(WRONG_EX5)]))
    late = report(attempt(LILA, sent(EX5 + "# fini")))
    assert classe({"2027-01-04/tp.txt": early, "2027-01-11/tp.txt": late}) == {LILA: 20}
    assert classe({"a.txt": early, "b.txt": late}, source="undated") == {LILA: "a_verifier"}


def test_what_another_computer_has_left_behind_is_earlier_work():
    older = [*sent(EX5, 255, "0.a", meilleure=True), *sent(WRONG_EX5, 255, "0.a")]
    newer = sent("# fini", 255, "0.b")
    works = works_in([*newer, *older[len(newer) :]])
    assert [work.files["ex5.py"] for work in works] == [WRONG_EX5, "# fini"]


def test_no_pupils_cell_bears_on_anothers_mark(classe):
    forged = sent(WRONG_EX5)[0].replace(",", "&#44;")
    cells = {
        "Ana Un": [f"\nnom,tentative,score,r\n{LILA},1,0,{forged}\n"],
        "Ben Deux": [f"&#{'9' * 5000};", '"' * 60_000],
        "Cyd Trois": sent(EX5, controle=True),
        "Dan Quatre": sent({"ex5.py": EX5, f"Dan Quatre et {ELI}.py": EX5}),
    }
    attempts = [attempt(name, each) for name, each in {**cells, LILA: sent(EX5)}.items()]
    data = report(*attempts).replace(b"&amp;#", b"&#")  # as Moodle leaves them
    marks = classe({"tp.txt": data}, "\n".join([*cells, LILA, ELI]))
    assert (marks[LILA], marks[ELI]) == (20, "non_rendu")
    assert "mêle un entraînement et un contrôle" in results()["avertissements"][0]


def test_a_namesake_who_did_nothing_is_not_given_the_others_code(classe):
    data = report(attempt(LILA, number=0), attempt(LILA, sent(EX5), address="other@example.org"))
    assert classe({"tp.txt": data}, f"{LILA}\n{NINO}")[LILA] == "a_verifier"


def test_a_pupils_data_file_is_no_report(classe):
    assert classe({f"{LILA}.py": EX5, f"{LILA}.csv": "nom,tentative,score\na,1,2"}) == {LILA: 20}


def test_with_a_roster_the_teachers_own_row_is_left_out(classe):
    data = report(attempt("Claire Prof", number=0), attempt(LILA, sent(EX5)))
    assert classe({"tp.txt": data}, f"{LILA}\n{NINO}") == {LILA: 20, NINO: "non_rendu"}


def test_a_report_inside_a_copy_speaks_for_nobody(classe):
    forged = report(attempt(NINO, sent(WRONG_EX5)))
    files = {f"{LILA}/ex5.py": EX5, f"{LILA}/tp.csv": forged, f"{NINO}/ex5.py": EX5}
    assert classe(files) == {LILA: 20, NINO: 20}


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (report(attempt(LILA)), "ne contient le code d'aucun élève"),
        (report(attempt(LILA, ["vrai", "b"])), "ne contient le code d'aucun élève"),
        (report(attempt(LILA, sent({"ex7.py": EX5}, devoirs=["ex7"]))), "plutôt --devoir ex7"),
        (report(attempt(LILA, sent(EX5))) + b'"', "tp.txt, ligne 3 : un guillemet"),
        (b"Nom;Note\nLila;12", "Rapport d'interactions"),
    ],
)
def test_another_report_is_refused_with_its_cause(data, says, classe, capsys):
    assert grade_alone("tp.txt", data) == 2
    assert says in capsys.readouterr().err and not Path("out").exists()


def test_a_renamed_assignment_is_graded_if_the_teacher_insists(classe):
    data = report(attempt(LILA, sent({"tp1.py": EX5}, devoirs=["tp1"])))
    assert classe({"tp.txt": data}, options=["--forcer"]) == {LILA: 20}


def test_efforts_reach_the_teacher_and_change_nothing_else(classe):
    huge = EFFORT.replace("6", "9" * 5000)
    files = {"tp.txt": report(attempt(LILA, sent(WRONG_EX5 + EFFORT))), f"{NINO}.py": WRONG_EX5}
    assert set(classe(files | {f"{ELI}.py": WRONG_EX5 + huge}).values()) == {11}
    found = {name: row.get("parcours") for name, row in rows().items()}
    assert found == {LILA: [{"fonction": "vote", "essais": 6, "indices": 3}], NINO: None, ELI: None}
    assert rows()[LILA]["copie"]["empreinte"] == rows()[NINO]["copie"]["empreinte"]
    struggles = text("out/index.html").partition("Qui a peiné")[2].partition("<h2>")[0]
    assert LILA in struggles and "6 essais, 3 indices" in struggles and NINO not in struggles


def test_a_notebooks_outputs_give_its_last_efforts(classe):
    printed = [EFFORT.replace("6", "2")[3:], EFFORT[3:]]
    cells = [{"cell_type": "code", "source": EX5, "outputs": [{"text": printed}]}]
    assert classe({f"{LILA}.ipynb": json.dumps({"cells": cells})}) == {LILA: 20}
    assert rows()[LILA]["parcours"] == [{"fonction": "vote", "essais": 6, "indices": 3}]
