import pytest
from made_up import DRAWN, EDGE, ERROR, EXAMPLE, exercise, outcomes

from grader.marking.criteria import NoCredit, all_failed, all_unchecked, check
from grader.model.case import Case, Command, Origin, Script
from grader.model.exercise import Arguments, Comparison, Cost, Form, Pair, Property
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.values import Transcript

TOTAL = exercise()
STOPPED = Outcome(failure=Failure(Stop.ENDLESS))
POSITIVE = Property("Positif", "resultat >= 0", 4, None)
GROWS = Property("Croît", "resultat < autre", 4, [Pair(2, 3), Pair(3, 4)])
COST = Cost("n", "", 6, None, None)


def passed(exercise, outcomes, **options):
    return [each.passed for each in check(exercise, outcomes, **options).criteria]


def changed(outcomes, **by_rank):
    return [by_rank.get(f"at{rank}", each) for rank, each in enumerate(outcomes)]


def test_a_right_function_meets_every_criterion():
    full = exercise(properties=[POSITIVE, GROWS], cost=COST)
    checklist = check(full, outcomes(full))
    assert checklist.criteria == [
        ("Exemples de l'énoncé", True, 2, 2),
        ("Cas limites", True, 3, 3),
        ("Positif", True, 4, 4),
        ("Croît", True, 4, 4),
        ("Tous les cas, sans modifier les arguments", True, 5, 5),
        ("Un nombre d'étapes qui croît comme n", True, 6, 6),
    ]
    assert checklist.passed and checklist.is_flawless and checklist.share == 1
    assert checklist[2:6] == ([], None, False, None)


@pytest.mark.parametrize(
    ("wrong", "found", "share"),
    [(0, [False, True, False], 0.3), (1, [True, False, False], 0.2), (5, [True, True, False], 0.5)],
)
def test_one_wrong_case_fails_its_own_criterion_and_that_of_all_cases(wrong, found, share):
    checklist = check(TOTAL, outcomes(TOTAL, [wrong]))
    assert [each.passed for each in checklist.criteria] == found
    assert (checklist.share, checklist.wrong, checklist.passed) == (share, [wrong], False)


def test_a_criterion_that_has_no_case_does_not_exist():
    drawn = exercise(DRAWN, arguments=Arguments.FREE)
    assert [each.name for each in check(drawn, outcomes(drawn)).criteria] == ["Tous les cas"]


def test_what_a_stop_kept_from_being_tried_is_unchecked():
    with_a_property = exercise(properties=[POSITIVE])
    assert passed(with_a_property, [STOPPED]) == [False, None, None, False]
    assert passed(with_a_property, outcomes(TOTAL)[:1]) == [True, None, None, False]


def test_the_cost_counts_only_for_a_function_that_is_right():
    costly = exercise(cost=COST)
    assert passed(costly, outcomes(costly), is_cheap=False) == [True, True, True, False]
    assert passed(costly, outcomes(costly, [5])) == [True, True, False, None]


def test_changing_an_argument_fails_all_cases_but_reordering_it_does_not():
    emptied = changed(outcomes(TOTAL), at0=Outcome(79, after=[[], 4]))
    assert (passed(TOTAL, emptied), check(TOTAL, emptied).altering) == ([True, True, False], [0])
    assert check(TOTAL, emptied).share == 0.5
    in_order = changed(outcomes(TOTAL), at0=Outcome(79, after=[[1, 5, 7], 4]))
    assert check(TOTAL, in_order).passed and check(TOTAL, in_order).reorders
    assert not check(exercise(arguments=Arguments.FREE), in_order).reorders
    assert not check(TOTAL, changed(in_order, at0=Outcome(79, after=[[5, 1, 7], 4]))).reorders


@pytest.mark.parametrize(("error", "holds"), [(1000, True), (-1000, False)])
def test_a_wrong_result_may_still_have_a_property(error, holds):
    positive = exercise(properties=[POSITIVE])
    assert passed(positive, outcomes(positive, [5], error))[2] is holds


def test_a_right_answer_has_every_property():
    absurd = [Property("Non", "False", 1, None), Property("Non", "False", 1, [Pair(2, 3)])]
    assert check(exercise(properties=absurd), outcomes(TOTAL)).passed


def test_a_property_must_show_on_a_drawn_case_if_some_calls_raise():
    positive = exercise(properties=[POSITIVE])
    assert passed(positive, [*outcomes(TOTAL)[:2], *[ERROR] * 8])[2] is False
    assert passed(positive, [*outcomes(TOTAL)[:3], *[ERROR] * 7])[2] is True
    written = exercise([EXAMPLE, EDGE], properties=[POSITIVE])
    assert check(written, outcomes(written)).passed


@pytest.mark.parametrize(
    ("wrong", "broken"),
    [
        ({"at2": Outcome(1000)}, Pair(2, 3)),
        ({"at4": Outcome(0)}, Pair(3, 4)),
        ({"at2": ERROR, "at4": Outcome(0)}, Pair(3, 4)),
        ({"at2": Outcome(0)}, None),
    ],
)
def test_a_property_of_two_calls_names_the_pair_that_breaks_it(wrong, broken):
    checklist = check(exercise(properties=[GROWS]), changed(outcomes(TOTAL), **wrong))
    assert checklist.broken_pair == (broken and (GROWS, broken))
    assert checklist.criteria[2].passed is (broken is None)


def test_where_properties_alone_decide_a_broken_pair_is_a_flaw():
    cases = [each._replace(answers=[]) for each in TOTAL.cases]
    free = exercise(cases, comparison=Comparison.PROPERTIES, properties=[POSITIVE, GROWS])
    assert check(free, outcomes(TOTAL)).is_flawless
    assert not check(free, outcomes(TOTAL, [2])).is_flawless


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (outcomes(TOTAL, range(10)), NoCredit.NEVER_RIGHT),
        ([Outcome(79)] * 10, NoCredit.CONSTANT),
        ([Outcome(79)] * 6 + [ERROR] * 4, NoCredit.CONSTANT),
        ([Outcome(79)] * 5 + [ERROR] * 5, NoCredit.SELDOM_RETURNS),
        ([Outcome(79), *(Outcome([[79]] * n) for n in range(1, 10))], NoCredit.UNIFORM),
        ([Outcome(each.arguments[1]) for each in TOTAL.cases], NoCredit.ARGUMENT),
    ],
)
def test_a_trivial_function_earns_nothing_for_the_criteria_that_it_meets(given, reason):
    checklist = check(TOTAL, given)
    assert (checklist.no_credit, checklist.share) == (reason, 0)


def test_a_function_with_no_parameter_cannot_be_returning_its_argument():
    bare = exercise([EXAMPLE._replace(arguments=[], answers=[n]) for n in range(3)], parameters="")
    assert check(bare, [Outcome(0), Outcome(1), Outcome(7)]).no_credit is None


def test_a_constant_that_is_the_right_answer_earns_everything_unless_it_does_harm():
    constant = exercise([EXAMPLE, EXAMPLE])
    assert check(constant, [Outcome(79)] * 2).share == 1
    assert check(constant, [Outcome(79, after=[[], 4])] * 2).share == 0


def session(*answers, methods=("taille", "sommet")):
    script = Script(Command(f"p.{name}()", shows=True, method=name) for name in methods)
    return Case(Origin.DRAWN, [], [Transcript(list(answers))], script)


def test_a_constant_is_seen_on_single_calls_whatever_longer_sessions_give():
    mixed = exercise([EXAMPLE, EDGE, session(1, 2)])
    given = [Outcome(79), Outcome(79), Outcome(Transcript([1, 2]))]
    assert check(mixed, given).no_credit is NoCredit.CONSTANT
    one_call = exercise([EXAMPLE, session(1, 2), session(3, 4)])
    given = [Outcome(79), Outcome(Transcript([1, 2])), Outcome(Transcript([3, 5]))]
    assert check(one_call, given).no_credit is None


STACK = exercise(
    [session(1, "a"), session(2, "b")], Form.CLASS, methods=["taille(self)", "sommet(self)"]
)


def test_a_class_earns_its_right_methods_even_if_no_session_passes():
    given = [Outcome(Transcript([1, "?"])), Outcome(Transcript([2, "?"]))]
    assert check(STACK, given).criteria == [
        ("Les réponses de taille", True, 2, 2),
        ("Les réponses de sommet", False, 0, 2),
        ("Tous les cas", False, 0, 5),
    ]


def test_a_right_class_earns_a_method_whose_answers_never_vary():
    steady = STACK._replace(cases=[session(1, "a"), session(1, "b")])
    assert check(steady, [Outcome(each.answers[0]) for each in steady.cases]).passed


@pytest.mark.parametrize(("criteria", "found"), [(all_failed, False), (all_unchecked, None)])
def test_a_function_that_is_not_run_has_every_criterion_and_no_point(criteria, found):
    full = STACK._replace(cases=[EXAMPLE, EDGE, *STACK.cases], properties=[POSITIVE], cost=COST)
    assert [(each.passed, each.points) for each in criteria(full)] == [(found, 0)] * 7
