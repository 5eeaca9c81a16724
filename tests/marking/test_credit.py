import pytest
from made_up import EDGE, EXAMPLE, exercise, linked, mistake, outcomes, slip

from grader.marking.credit import (
    Repair,
    RepairReport,
    WrongRun,
    may_have_done_a_step,
    paid,
    partial_credit,
)
from grader.marking.criteria import check
from grader.model.exercise import Form, Weights
from grader.model.mistakes import Nature, Rates
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.result import Criterion, Ground

TOTAL = exercise()
NEARLY = outcomes(TOTAL, wrong=[9])  # it meets half of the criteria
NEVER = outcomes(TOTAL, wrong=range(10))
COLON, PRINT = slip(Nature.SYNTAX), slip(Nature.PRINT)
BOUND = slip(Nature.BOUND, "for i in range(1, n):")
START = slip(Nature.START, "s = 1")
SIGN = slip(Nature.OPERATOR, "return a - b")


def run(outcomes, mistakes=(), exercise=TOTAL, **fields):
    found = WrongRun(exercise, list(mistakes), linked(), outcomes, check(exercise, outcomes))
    return found._replace(**fields)


def repaired(*slips, **fields):
    return RepairReport(Repair(slips), **fields)


def earns(report, **rates):
    report = RepairReport(runs=[report]) if isinstance(report, WrongRun) else report
    credit = partial_credit(report, Rates(**rates))
    return credit.ground, credit.share


@pytest.mark.parametrize(
    ("slips", "share"),
    [([COLON], 0.8), ([BOUND], 0.7), ([COLON, BOUND], 0.5), ([BOUND] * 3, 0.1), ([BOUND] * 4, 0)],
)
def test_a_repair_costs_each_of_its_slips(slips, share):
    assert earns(repaired(*slips)) == (Ground.REPAIR, share)
    assert list(partial_credit(repaired(*slips), Rates()).slips) == slips


def test_a_repair_that_stays_costly_starts_from_what_it_earns():
    assert earns(RepairReport(Repair([BOUND], worth=0.6))) == (Ground.REPAIR, 0.3)


def test_a_wrong_function_never_earns_everything():
    assert earns(repaired(COLON), form=0) == (Ground.REPAIR, 0.99)


def test_with_no_ground_it_earns_nothing():
    assert earns(RepairReport()) == (Ground.CRITERIA, 0)


def test_it_earns_the_best_of_its_grounds_and_the_repair_wins_a_tie():
    assert earns(repaired(BOUND, START, runs=[run(NEARLY)])) == (Ground.CRITERIA, 0.5)
    assert earns(repaired(BOUND, COLON, runs=[run(NEARLY)])) == (Ground.REPAIR, 0.5)
    known = [mistake(TOTAL, NEARLY, 0.8)]
    assert earns(repaired(BOUND, runs=[run(NEARLY, known)])) == (Ground.MISTAKE, 0.8)


def test_of_several_known_mistakes_that_fit_the_cheapest_is_paid():
    known = [mistake(TOTAL, NEVER, worth, f"e{worth}") for worth in (0.6, 0.3, 0.5)]
    assert earns(run(NEVER, known)) == (Ground.MISTAKE, 0.3)


def test_a_known_mistake_pays_nothing_if_it_does_not_fit_or_has_no_worth():
    assert earns(run(NEVER, [mistake(TOTAL, NEARLY, 0.8)]))[1] == 0
    assert earns(run(NEVER, [mistake(TOTAL, NEVER, None)]))[1] == 0


def test_the_teacher_may_refuse_to_pay_known_mistakes():
    assert earns(run(NEVER, [mistake(TOTAL, NEVER, 0.4)]), pays_known_mistakes=False)[1] == 0


def test_slips_of_form_are_taken_off_what_the_mended_code_earns():
    assert earns(run(NEARLY, mended=[COLON])) == (Ground.CRITERIA, 0.3)
    known = [mistake(TOTAL, NEVER, 0.6)]
    assert earns(run(NEVER, known, mended=[COLON, PRINT])) == (Ground.MISTAKE, 0.2)


def test_mended_code_that_passes_is_paid_only_as_a_repair():
    assert earns(run(outcomes(TOTAL), mended=[COLON]))[1] == 0


@pytest.mark.parametrize(
    ("body", "share"),
    [
        ("return aide(tab, seuil)", 0),
        ("return aide(tab, seuil) + tab + seuil", 0),
        ("return aide(tab, seuil) + tab + -seuil", 0.4),
        ("return aide(lambda: tab)", 0.4),
        ("return aide(x for x in tab)", 0.4),
        ("return sum(tab)", 0.4),
    ],
)
def test_only_calling_a_supplied_helper_is_no_known_mistake_of_the_pupils(body, share):
    code = linked(f"def total(tab, seuil):\n    {body}\n", helpers=["aide"])
    assert earns(run(NEVER, [mistake(TOTAL, NEVER, 0.4)], linked=code))[1] == share


def test_a_function_that_ignores_a_parameter_earns_a_tenth():
    guess = linked("def total(tab, seuil):\n    return len(tab)\n")
    assert earns(run(NEARLY, linked=guess)) == (Ground.GUESS, 0.1)
    a_class = exercise(form=Form.CLASS)
    assert earns(run(NEARLY, exercise=a_class, linked=guess)) == (Ground.CRITERIA, 0.5)


def test_a_guess_earns_no_more_than_its_criteria():
    light = exercise(points=Weights(0.5, 0.5, 9))
    assert earns(run(outcomes(TOTAL, range(2, 10)), exercise=light)) == (Ground.CRITERIA, 0.1)


def test_a_table_of_the_examples_is_a_guess():
    written = exercise([EXAMPLE, EDGE, EDGE])
    table = linked("def total(tab, seuil):\n    return 79 * ((tab, seuil) == ([5, 1, 7], 4))\n")
    assert earns(run(outcomes(written, [1, 2]), exercise=written, linked=table))[0] is Ground.TABLE


@pytest.mark.parametrize(("worth", "share"), [(0.1, 0.1), (0.2, 0.5), (None, 0.5)])
def test_doing_no_better_than_a_known_guess_is_paid_as_one(worth, share):
    half = outcomes(TOTAL, wrong=range(6, 10))
    known = [mistake(TOTAL, outcomes(TOTAL, wrong=range(2, 6)), worth)]
    assert earns(run(half, known)) == (Ground.CRITERIA, share)


STEP = [mistake(TOTAL, NEVER, 0.6)]
NOTHING = [Outcome()] * len(TOTAL.cases)


def variables(**others):
    return [Outcome({**others, "gardes": each.value}) for each in NEVER]


def test_a_variable_that_holds_a_known_mistake_is_paid_less_a_slip_of_form():
    assert earns(run(NOTHING, STEP, variables=variables(i=0))) == (Ground.STEP, 0.4)
    assert earns(run(NOTHING, STEP, variables=NOTHING))[1] == 0


def test_a_step_pays_for_its_other_slips_but_not_twice_for_a_print():
    assert earns(run(NOTHING, STEP, variables=variables(), mended=[PRINT]))[1] == 0.4
    assert earns(run(NOTHING, STEP, variables=variables(), mended=[COLON]))[1] == 0.2


def test_a_crowd_of_variables_is_not_searched_for_a_step():
    crowd = {f"v{rank}": 0 for rank in range(30)}
    assert earns(run(NOTHING, STEP, variables=variables(**crowd)))[1] == 0


def test_variables_are_looked_at_only_if_they_could_earn_something():
    assert may_have_done_a_step(run(NOTHING, STEP), Rates())
    assert not may_have_done_a_step(run(NOTHING, STEP), Rates(form=0.6))
    assert not may_have_done_a_step(run(NOTHING, STEP), Rates(pays_known_mistakes=False))
    assert not may_have_done_a_step(run(NOTHING, [mistake(TOTAL, NEVER, None)]), Rates())
    stopped = [*NOTHING[:3], Outcome(failure=Failure(Stop.ENDLESS))]
    assert not may_have_done_a_step(run(stopped, STEP), Rates())


def from_a_starter(own, starter):
    return own._replace(starter=starter, is_made_from_the_starter=True)


def test_behaving_as_the_starter_does_earns_nothing_however_it_is_written():
    own, starter = repaired(SIGN, behaviour="same"), repaired(BOUND, behaviour="same")
    assert earns(own._replace(starter=starter)) == (Ground.STARTER, 0)
    assert earns(own._replace(starter=starter._replace(behaviour="other")))[1] == 0.7
    assert earns(own._replace(starter=starter._replace(repair=None)))[1] == 0.7
    assert earns(repaired(SIGN, starter=repaired(BOUND)))[1] == 0.7


@pytest.mark.parametrize(
    ("own", "planted", "credit"),
    [
        ([BOUND], [BOUND, START], (Ground.STARTER, 0.5)),
        ([BOUND, START], [BOUND, START], (Ground.STARTER, 0)),
        ([BOUND, SIGN], [BOUND, START], (Ground.STARTER, 0.2)),
        ([SIGN], [BOUND, START], (Ground.REPAIR, 0.7)),
        ([BOUND], [BOUND, START, SIGN, COLON], (Ground.STARTER, 0.7)),
        ([slip(Nature.BOUND, "while a:")], [BOUND], (Ground.STARTER, 0)),
        ([slip(Nature.CONSTANT, "s = 1")], [START], (Ground.STARTER, 0)),
        ([slip(Nature.SYNTAX, "s = 1")], [START], (Ground.REPAIR, 0.8)),
    ],
)
def test_a_starter_to_mend_pays_the_share_of_its_slips_that_are_gone(own, planted, credit):
    assert earns(from_a_starter(repaired(*own), repaired(*planted))) == credit


def test_with_no_repair_only_the_way_come_from_the_starter_is_paid():
    half = RepairReport(runs=[run(NEARLY)])
    assert earns(from_a_starter(repaired(COLON), half)) == (Ground.STARTER, 0.6)
    assert earns(from_a_starter(half, repaired(COLON))) == (Ground.STARTER, 0)
    assert partial_credit(from_a_starter(half, repaired(COLON)), Rates()).worth == 0
    assert earns(from_a_starter(half, RepairReport())) == (Ground.CRITERIA, 0.5)


@pytest.mark.parametrize(
    ("earned", "points"), [(0, [0, 0]), (0.1, [1, 0]), (0.2, [2, 0]), (0.6, [2, 4])]
)
def test_a_credit_is_spread_over_the_criteria(earned, points):
    criteria = [Criterion("a", True, 2, 2), Criterion("b", False, 0, 8)]
    assert [each.points for each in paid(criteria, earned)] == pytest.approx(points)
    assert [each.passed for each in paid(criteria, earned)] == [True, False]


@pytest.mark.parametrize("earned", [0, 0.5])
def test_a_credit_is_spread_over_criteria_that_all_fail(earned):
    assert [each.points for each in paid([Criterion("a", False, 0, 8)], earned)] == [8 * earned]
