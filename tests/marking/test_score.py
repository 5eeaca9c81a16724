import pytest
from made_up import checklist, exercise, slip

from grader.judge.constraints import Breach
from grader.marking.credit import Repair, RepairReport
from grader.marking.score import Findings, mark
from grader.model.mistakes import Nature, Rates
from grader.model.result import Ground, Status

RIGHT = Findings(exercise(), checklist())
WRONG = Findings(exercise(), checklist(wrong=[9]))
MISSING = Findings(exercise(), is_missing=True)
UNREADABLE = Findings(exercise())
BAN = Breach("sum", None)
OMISSION = Breach("while", None, is_missing=True)


def scored(findings, repairs=None):
    score = mark(findings, repairs, Rates())
    return score.status, [(each.passed, each.points) for each in score.criteria]


@pytest.mark.parametrize("findings", [RIGHT, RIGHT._replace(is_untouched=True, has_a_blank=True)])
def test_a_right_function_earns_everything_even_if_it_is_the_starter(findings):
    assert scored(findings) == (Status.PASSED, [(True, 2), (True, 3), (True, 5)])
    assert findings.is_attempted and not findings.is_wrong and not findings.may_earn_credit
    assert mark(findings, None, Rates()).credit is None


def test_a_wrong_function_keeps_the_criteria_that_it_meets():
    assert scored(WRONG) == (Status.PARTIAL, [(True, 2), (True, 3), (False, 0)])
    assert WRONG.is_attempted and WRONG.is_wrong and WRONG.may_earn_credit


def test_a_missing_function_is_absent_and_is_no_wrong_helper():
    assert scored(MISSING) == (Status.ABSENT, [(False, 0)] * 3)
    assert not (MISSING.is_attempted or MISSING.is_wrong or MISSING.may_earn_credit)


def test_a_function_that_does_not_parse_fails_but_may_be_repaired():
    assert scored(UNREADABLE) == (Status.FAILED, [(False, 0)] * 3)
    assert UNREADABLE.may_earn_credit


def test_an_untouched_starter_earns_nothing_for_what_it_meets():
    untouched = WRONG._replace(is_untouched=True)
    assert scored(untouched) == (Status.FAILED, [(True, 0), (True, 0), (False, 0)])
    assert not untouched.is_attempted


@pytest.mark.parametrize(("breach", "word"), [(BAN, "interdit"), (OMISSION, "exige")])
def test_a_breach_voids_every_point_and_fails_a_criterion_of_its_own(breach, word):
    findings = RIGHT._replace(breach=breach, is_only_costly=True)
    assert scored(findings) == (Status.FAILED, [(True, 0)] * 3 + [(False, 0)])
    assert word in mark(findings, None, Rates()).criteria[-1].name
    assert findings.is_wrong


def test_an_obstacle_withholds_the_mark_unless_nothing_was_done():
    findings = WRONG._replace(obstacle="Il manque numpy.")
    assert scored(findings) == (Status.UNGRADED, [(None, 0)] * 3)
    assert scored(findings._replace(is_untouched=True))[0] is Status.FAILED


def test_with_a_blank_left_only_what_the_starter_fails_is_paid():
    findings = WRONG._replace(has_a_blank=True)
    assert scored(findings)[1] == [(True, 0), (True, 0), (False, 0)]
    beyond = findings._replace(starter=checklist(wrong=[0, 9]))
    assert scored(beyond) == (Status.PARTIAL, [(True, 2), (True, 0), (False, 0)])


@pytest.mark.parametrize(
    "reason",
    [
        {"breach": BAN},
        {"obstacle": "Il manque numpy."},
        {"is_untouched": True},
        {"is_only_costly": True},
    ],
)
def test_no_repair_is_sought_where_it_would_not_be_paid(reason):
    assert not WRONG._replace(**reason).may_earn_credit


def test_a_function_that_is_only_costly_is_still_a_good_helper():
    assert not WRONG._replace(is_only_costly=True).is_wrong


def test_a_repair_is_paid_at_the_teachers_rates():
    repairs = RepairReport(Repair([slip(Nature.BOUND)]))
    score = mark(WRONG, repairs, Rates(logic=0.25))
    assert (score.status, score.credit.ground) == (Status.PARTIAL, Ground.REPAIR)
    assert [each.points for each in score.criteria] == [2, 3, 2.5]


def test_a_free_slip_still_keeps_a_function_from_passing():
    repairs = RepairReport(Repair([slip(Nature.SYNTAX)]))
    assert mark(UNREADABLE, repairs, Rates(form=0)).status is Status.PARTIAL


def test_a_report_with_no_ground_takes_back_what_the_criteria_gave():
    assert scored(WRONG, RepairReport()) == (Status.FAILED, [(True, 0), (True, 0), (False, 0)])
