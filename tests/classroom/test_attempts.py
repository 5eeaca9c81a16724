"""Which versions of a copy are attempts, which are late, and which one counts."""

import pytest
from classes import ready_copy, ready_row

from grader.classroom.people.roster import Pupil, Push
from grader.model.exercise import Terms
from grader.model.result import Status

UNMARKED = (10, Status.UNGRADED)
LATE = "En retard de 2 jours"


def attempts(versions, lateness="", pupil=None, pushes=(), **terms):
    """Each version is a path, with its points."""
    copies = [ready_copy(path, points) for path, points in versions.items()]
    listed = {"lateness": lateness, "pupil": pupil, "pushes": pushes}
    return ready_row("Lila", *copies, terms=Terms(**terms), **listed).attempts


def places(found):
    return [attempt.place for attempt in found.every]


def test_the_latest_counts_even_if_it_is_worse():
    found = attempts({"v10.py": 11, "v9.py": 20, "v2.py": 5})
    assert places(found) == ["v2.py", "v9.py", "v10.py"] and found.is_ordered
    assert (found.counted.mark, found.doubts) == (11, ())


def test_without_an_order_the_teacher_chooses():
    found = attempts({"brouillon.py": 20, "final.py": 11})
    assert (found.counted, found.is_ordered) == (None, False)
    assert len(found.copies) == 2
    assert (
        "laquelle est la dernière : « brouillon.py » (20) et « final.py » (11)" in found.doubts[0]
    )


def test_without_an_order_attempts_that_earn_the_same_need_no_choice():
    assert attempts({"a.py": (10, 5), "b.py": (5, 10)}).counted.mark == 15
    assert attempts({"a.py": UNMARKED, "b.py": (5, Status.UNGRADED)}).counted is None


@pytest.mark.parametrize(
    ("versions", "place"),
    [
        ({"a.py": 20, "b.py": 11}, "a.py"),
        ({"v1.py": 11, "v2.py": 15, "v3.py": 0}, "v2.py"),
        ({"v1.py": (10, 5), "v2.py": (5, 10), "v3.py": 3}, "v2.py"),
        ({"v1.py": UNMARKED, "v2.py": 19}, "v1.py"),
        ({"v1.py": 20, "v2.py": UNMARKED}, "v1.py"),
    ],
    ids=["no order", "ordered", "a tie", "one may be better", "none can be better"],
)
def test_the_best_counts_if_the_assignment_says_so(versions, place):
    assert attempts(versions, keeps_the_best=True).counted.place == place


@pytest.mark.parametrize(("penalty", "mark"), [(1.5, 18.5), (10, 11)])
def test_the_best_is_judged_after_its_penalty(penalty, mark):
    found = attempts({"a.py": 11, "retards/a.py": 20}, keeps_the_best=True, late_points=penalty)
    assert found.counted.mark == mark


def test_work_that_is_sent_again_unchanged_is_no_new_attempt_and_is_not_late():
    for paths in (["a.py", "retards/a.py"], ["retards/a.py", "a.py", "a (1).py"]):
        found = attempts(dict.fromkeys(paths, 20), late_points=2)
        assert (places(found), found.counted.mark, found.is_ordered) == (["a.py"], 20, True)
        assert sorted(copy.hand_in.place for copy in found.copies) == sorted(paths)


def test_going_back_to_earlier_work_is_an_attempt():
    assert len(attempts({"v1.py": 20, "v2.py": 11, "v3.py": 20}).every) == 3


def test_a_version_that_holds_no_work_is_no_attempt():
    found = attempts({"v1.py": 11, "v2.py": None})
    assert (places(found), found.counted.mark) == (["v1.py"], 11)


def test_a_version_that_could_not_be_graded_is_an_attempt_with_no_mark():
    failed = ready_copy("v2.py", None, failure="panne.")
    found = ready_row("Lila", ready_copy("v1.py", 11), failed).attempts
    assert (found.counted.place, found.counted.mark) == ("v2.py", None)


def test_a_mark_that_may_leave_work_out_is_withheld():
    starter = ready_copy("a.py", (Status.ABSENT, Status.ABSENT), has_starter=True)
    counted = ready_row("Lila", starter).attempts.counted
    assert (counted.computed_mark, counted.mark) == (0, None)


def test_a_pupil_who_hands_in_no_work_is_not_late():
    found = attempts({"retards/v1.py": None, "retards/v2.py": None}, LATE, late_points=2)
    assert [(x.mark, x.lateness, x.penalty) for x in found.every] == [(None, "", 0)]


@pytest.mark.parametrize(
    ("points", "penalty", "mark"), [(20, 0, 20), (20, 2, 18), (1, 2, 0), (0.3, 0.1, 0.2)]
)
def test_a_late_copy_loses_what_the_teacher_has_set_down_to_zero(points, penalty, mark):
    counted = attempts({"retards/a.py": points}, late_points=penalty).counted
    assert (counted.lateness, counted.computed_mark, counted.mark) == ("En retard", points, mark)


def test_the_lateness_of_a_list_is_that_of_the_latest_attempt():
    found = attempts({"v1.py": 5, "v2.py": 11, "v3.py": 20}, LATE, late_points=2)
    assert [(x.lateness, x.mark) for x in found.every] == [("", 5), ("", 11), (LATE, 18)]


def test_a_penalty_waits_until_it_is_known_which_attempt_is_late():
    versions = {"a.py": 20, "b.py": 11}
    found = attempts(versions, LATE, keeps_the_best=True, late_points=2)
    assert found.counted is None and [attempt.mark for attempt in found.every] == [20, 11]
    assert "Sa dernière copie est en retard" in found.doubts[0]
    assert attempts(versions, LATE, keeps_the_best=True).counted.lateness == LATE


def test_a_pupil_who_is_excused_is_not_late():
    found = attempts({"retards/a.py": 20}, pupil=Pupil("Lila", is_excused=True), late_points=2)
    assert (found.counted.lateness, found.counted.mark) == ("", 20)


def test_a_last_attempt_that_drops_a_function_is_pointed_out():
    found = attempts({"v1.py": 20, "v2.py": (Status.ABSENT, 10)})
    assert found.doubts == ("L'essai qui compte, « v2.py », n'a pas distance2. Un autre l'a.",)


@pytest.mark.parametrize(
    ("shares", "keeps_the_best", "is_told"),
    [([0.5, 1, 0.5], True, True), ([None, 0.5], True, False), ([1, 0.5], False, False)],
)
def test_a_better_push_whose_code_is_missing_is_pointed_out(shares, keeps_the_best, is_told):
    pushes = tuple(Push("", "", share, is_late=False) for share in shares)
    found = attempts({"a.py": 11}, pushes=pushes, keeps_the_best=keeps_the_best)
    assert ("envoi plus ancien" in "".join(found.doubts)) == is_told


def test_the_digest_changes_with_any_of_the_attempts():
    works = [{"v1.py": 20}, {"v1.py": 20, "v2.py": 5}, {"v1.py": 11, "v2.py": 5}]
    digests = [attempts(versions).digest for versions in works]
    assert len(set(digests)) == 3 and digests[0] == ready_copy("v1.py", 20).digest


def test_a_better_push_is_pointed_out_even_if_the_last_one_is_empty():
    pushes = tuple(Push("", "", share, is_late=False) for share in (1, 0))
    row = ready_row("Lila", None, terms=Terms(keeps_the_best=True), pushes=pushes)
    assert "a mieux noté un envoi plus ancien" in "".join(row.doubts)
    assert row.state.value == "a_verifier"
