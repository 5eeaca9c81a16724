"""Who gets each copy of a download. The files are in memory, and nothing is graded."""

import pytest
from classes import moodle, worksheet
from support import EX5, RIGHT, WRONG_EX5, default_pack

from grader.classroom.intake.contents import Sniffer
from grader.classroom.intake.files import Reason, entry_at
from grader.classroom.intake.hand_ins import Course
from grader.classroom.intake.matching import match
from grader.classroom.intake.sources import recognise
from grader.classroom.people.lookup import RosterLookup
from grader.classroom.people.roster import read_roster

ROSTER = "Nom;Prénom\nOrme;Lila\nSaule;Nino\nDe la Haie;Ava\n"
LILA, NINO, AVA = "Orme Lila", "Saule Nino", "De la Haie Ava"
DOUBT = "?"


def lookup(table):
    return RosterLookup(read_roster("e.csv", table.encode()).pupils if table else [])


def matching(files, roster=None, scores=None):
    """`files` maps paths to their text. A list of paths stands for right copies."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, EX5)
    entries = [entry_at(tuple(path.split("/")), files[path].encode) for path in sorted(files)]
    pack = default_pack()
    course = Course(pack, Sniffer(pack, pack.assignment_named("ex5")), lookup(roster))
    return match(recognise(entries, "copies", course), course, lookup(scores))


def given(*arguments):
    """Return the label of each pupil's copy, or else `DOUBT` if some work may be theirs."""
    found = matching(*arguments)
    copies = {pupil.name: each.hand_in.label for each in found.matches for pupil in each.pupils}
    return copies | {pupil.name: DOUBT for pupil in found.doubts if pupil.name not in copies}


def names(*arguments):
    return sorted(each.name for each in matching(*arguments).matches)


@pytest.mark.parametrize(
    "path",
    [
        "ex5_ORME_SAULE.py",
        "Lila Orme et Nino Saule.py",
        "binome-lila-nino.py",
        "Nino Saule & Lila/ex5.py",
        "tp_saule_orme_v2.py",
        "orme_lila_saule_nino.py",
        "Orme Lila/ex5_orme_saule.py",
    ],
)
def test_two_names_on_one_file_both_get_it(path):
    label = path.split("/")[0]
    assert given([path, "haie.py"], ROSTER) == {LILA: label, NINO: label, AVA: "haie.py"}


@pytest.mark.parametrize(
    "path", ["lila_saule.py", "Paul Orme - Marie Saule.py", "Saule Lila/ex5.py"]
)
def test_a_stranger_who_shares_their_names_is_not_a_pair(path):
    assert given([path], ROSTER) == {LILA: DOUBT, NINO: DOUBT}


@pytest.mark.parametrize(
    ("path", "roster", "expected"),
    [
        ("LEA_MARTIN.py", "Nom;Prénom\nPetit;Léa\nDurand;Martin", [DOUBT, DOUBT]),
        ("lea_martin.py", "Léa\nMartin", [DOUBT, DOUBT]),
        ("lea/lea_martin.py", "Léa Petit\nMartin Durand", ["lea", DOUBT]),
    ],
)
def test_two_first_names_are_put_before_the_teacher(path, roster, expected):
    assert list(given([path], roster).values()) == expected


def test_a_pair_may_hand_in_the_same_work_twice():
    found = matching(["orme_saule.py", "saule_orme.py"], ROSTER)
    assert [len(each.versions) for each in found.matches] == [1]
    assert [entry.reason for entry in found.strays] == [Reason.DUPLICATE]


def test_a_pupil_whom_two_copies_claim_gets_neither():
    files = {"orme_saule.py": EX5, "lila_orme.py": WRONG_EX5}
    assert given(files, ROSTER) == {LILA: DOUBT, NINO: "orme_saule.py"}


def test_work_named_after_a_classmate_is_marked_for_neither():
    found = matching([f"{LILA}/tp.py", f"{LILA}/ex5_SAULE_Nino.py", f"{AVA}/ex5.py"], ROSTER)
    files = [entry for each in found.matches for entry in each.hand_in.files]
    assert [x.name for x in files if x.reason is Reason.MISFILED] == ["ex5_SAULE_Nino.py"]
    assert [pupil.name for pupil in found.doubts] == [NINO]


@pytest.mark.parametrize("path", ["ex5.py", "rattrapage/saulle.py", "saulle.py", "saulle.txt"])
def test_a_file_that_may_be_theirs_is_not_nothing(path):
    files = {"orme.py": EX5, "haie.py": EX5, path: "Pardon" if path.endswith("txt") else EX5}
    assert given(files, ROSTER) == {LILA: "orme.py", AVA: "haie.py", NINO: DOUBT}


def test_half_a_class_is_not_a_team():
    roster = "Nom;Prénom;Groupe\nOrme;Lila;Groupe A\nSaule;Nino;Groupe A\nRoux;Noé;Groupe B\n"
    found = given(["Groupe A/lila_orme.py", "Groupe B/noe_roux.py"], roster)
    assert found == {LILA: "lila_orme.py", NINO: DOUBT, "Roux Noé": "Groupe B"}


def test_a_newcomer_to_moodle_is_not_two_classmates():
    newcomer, known = moodle("Léa Martin", 15), moodle("Léa Orme", 11)
    sheet = worksheet((11, "Léa Orme"), (13, "Martin Roux"))
    found = given([f"{newcomer}/ex5.py", f"{known}/ex5.py"], sheet)
    assert found == {"Léa Orme": known, "Martin Roux": DOUBT}


def test_groups_may_differ_by_a_sign():
    sheet = worksheet((11, "Léa Martin", "C"), (12, "Tom Petit", "C++"))
    assert list(given([f"{moodle('C++', 2)}/ex5.py"], sheet)) == ["Tom Petit"]


@pytest.mark.parametrize("repository", ["nsi-ex5-group-1", "nsi-ex5-lo"])
@pytest.mark.parametrize("has_a_roster", [False, True])
def test_a_classroom_50_repository_is_each_members(repository, has_a_roster):
    url = f"https://example.org/org/{repository}/compare/a...b"
    scores = f"username,first_name,last_name,review_url\nlo,Lila,Orme,{url}\nns,Nino,Saule,{url}"
    files = [f"{repository}/ex5.py", f"{repository}/.classroom50.yaml"]
    found = given(files, ROSTER if has_a_roster else scores, scores)
    assert found == {LILA: repository, NINO: repository}


@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize("others", [".py", "/ex5.py"])
@pytest.mark.parametrize("folder", ["rattrapage", "mardi/rendus", "lot.zip"])
def test_a_folder_of_several_pupils_is_told_by_what_it_holds(folder, others, roster):
    files = [f"{folder}/orme_lila.py", f"{folder}/saule_nino.py"]
    files += [f"haie_ava{others}", f"roux_zoe{others}"]
    assert names(files, roster) == ["haie_ava", "orme_lila", "roux_zoe", "saule_nino"]


@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize("late", ["rattrapage/orme_lila.py", "infirmerie/orme_lila/ex5.py"])
def test_a_folder_of_one_late_pupil_is_looked_into(late, roster):
    found = names(["haie_ava.py", "saule_nino.py", late], roster)
    assert found == ["haie_ava", "orme_lila", "saule_nino"]


@pytest.mark.parametrize("roster", [None, ROSTER])
@pytest.mark.parametrize(
    "own",
    [
        ("brouillon.py", "final.py"),
        ("ex5_v1.py", "ex5_v2.py"),
        ("orme.py", "orme (1).py"),
        ("tp/a.py", "tp/b.py"),
    ],
)
def test_one_pupils_versions_stay_together(own, roster):
    found = matching([*(f"Orme/{name}" for name in own), "Saule/ex5.py"], roster)
    assert {each.name: len(each.versions) for each in found.matches} == {"Orme": 2, "Saule": 1}


def test_other_programs_and_data_do_not_split_a_pupils_folder():
    files = [f"Lila Orme/{name}.py" for name in ("ex5", "lundi", "mardi", "maison")]
    assert names([*files, "Nino Saule/ex5.py"]) == ["Lila Orme", "Nino Saule"]
    files = {"lrm/ex5.py": EX5, "lrm/saule.csv": "1;2", "haie/ex5.py": EX5}
    assert names(files, ROSTER) == ["haie", "lrm"]


def test_a_folder_that_may_be_several_pupils_is_put_before_the_teacher():
    halves = {"par mail/zoe_orme.py": RIGHT["vote"], "par mail/ali_ben.py": RIGHT["distance2"]}
    found = matching({"Léa Martin/ex5.py": EX5, "Noé Roux/ex5.py": EX5, **halves})
    assert [each.name for each in found.matches if each.hand_in.doubts] == ["par mail"]
