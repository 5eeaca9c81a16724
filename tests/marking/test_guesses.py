import pytest
from made_up import DRAWN, EDGE, EXAMPLE, case, exercise, linked, mistake, outcomes

from grader.marking.guesses import (
    does_no_better_than_chance,
    ignores_a_parameter,
    is_a_table,
    sample_of,
    trivial_answers,
)
from grader.model.case import Case, Origin
from grader.model.exercise import Pair, Property


def drawn(count):
    return [case(Origin.DRAWN, [n + 2, 2 * n + 3], n) for n in range(count)]


def is_chance(exercise, right, guesses=()):
    return does_no_better_than_chance(
        exercise, [rank in right for rank in range(len(exercise.cases))], guesses
    )


def test_the_trivial_answers_are_the_commonest_one_and_the_parts_of_each_argument():
    answers = list(trivial_answers(exercise([EXAMPLE, EDGE, EDGE])))
    values = {each.code: each.on(EXAMPLE) for each in answers}
    assert answers[0].code == "3" and "79" not in values
    expected = {"3": 3, "max(tab)": 7, "tab[0]": 5, "sum(tab)": 13, "seuil": 4, "len(seuil)": None}
    assert expected.items() <= values.items()


@pytest.mark.parametrize(("right", "verdict"), [(0, True), (2, True), (3, False), (8, False)])
def test_chance_gets_a_quarter_of_what_the_best_trivial_answer_misses(right, verdict):
    """The commonest answer gets one of these eight cases."""
    assert is_chance(exercise(), range(2 + right)) is verdict


@pytest.mark.parametrize(("right", "verdict"), [(6, True), (7, False)])
def test_chance_starts_from_the_score_of_a_known_guess(right, verdict):
    twelve = exercise(drawn(12))
    guess = mistake(twelve, outcomes(twelve, wrong=range(8)), 0.1)
    assert is_chance(twelve, range(right), [guess]) is verdict


def test_a_trivial_answer_that_is_right_everywhere_sets_no_bar():
    maximum = exercise([each._replace(answers=[max(each.arguments[0])]) for each in DRAWN])
    assert not is_chance(maximum, range(7))


def test_where_nothing_is_drawn_nothing_is_chance():
    assert not is_chance(exercise([EXAMPLE, EDGE]), [0])


def test_a_table_of_a_kits_cases_is_told_by_the_others():
    many = exercise([each._replace(is_telling=n % 2 == 0) for n, each in enumerate(drawn(40))])
    kit = sample_of(many)
    unseen = sorted(set(range(40)) - kit)
    assert is_chance(many, {*kit - {0}, *unseen[:2]})
    assert not is_chance(many, {*kit - {0}, *unseen[:3]})


def test_being_right_on_all_of_a_kit_and_seldom_elsewhere_is_learning_by_heart():
    many = exercise(drawn(40))
    kit = sample_of(many)
    unseen = sorted(set(range(40)) - kit)
    code = linked("def total(tab, seuil):\n    return tab, seuil\n")
    for count, verdict in ((9, True), (10, False)):
        right = [rank in {*kit, *unseen[:count]} for rank in range(40)]
        assert is_a_table(many, code, right) is verdict


def test_of_a_large_bank_only_a_hundred_cases_at_most_are_looked_at():
    large = exercise([each._replace(is_telling=True) for each in drawn(202)])
    assert not is_chance(large, range(0, 202, 3))
    assert is_chance(large, [rank for rank in range(202) if rank % 3])


def test_a_kit_holds_all_of_a_small_bank():
    assert sample_of(exercise(drawn(16))) == set(range(16))


def test_a_kit_holds_a_quarter_of_a_bank_and_the_cases_that_matter():
    cases = drawn(17)
    assert sample_of(exercise(cases)) == {0, 4, 8, 12, 16}
    cases[1:4] = [
        EDGE,
        cases[2]._replace(is_telling=True),
        cases[3]._replace(origin=Origin.WITNESS),
    ]
    pairs = Property("", "", 1, [Pair(5, 6), Pair(7, 9)])
    kept = sample_of(exercise(cases, properties=[Property("", "", 1, None), pairs]))
    assert kept == {0, 1, 2, 3, 4, 5, 6, 8, 12, 16}


def code_of(body, parameters="tab, seuil"):
    return linked(f"def total({parameters}):\n    {body}\n")


def reads_as_one(body, cases=(EXAMPLE, EDGE, *DRAWN), parameters="tab, seuil"):
    return ignores_a_parameter(exercise(cases), code_of(body, parameters))


def test_ignoring_a_parameter_is_a_guess_only_if_that_parameter_varies():
    assert reads_as_one("return tab")
    assert not reads_as_one("return tab, seuil", parameters="tab, seuil, more=0")
    steady = [case(Origin.DRAWN, [n], 4) for n in range(3)]
    assert not reads_as_one("return tab", steady) and reads_as_one("return seuil", steady)
    assert reads_as_one("return tab", [Case(Origin.DRAWN, [], [0])])
    assert not reads_as_one("return tab", steady[:1])


TABLE = "return 79 * ((tab, seuil) == ([5, 1, 7], 4))"


@pytest.mark.parametrize(
    ("body", "cases", "right", "verdict"),
    [
        (TABLE, [EXAMPLE, EDGE, EDGE], [0, 1], True),
        (TABLE.replace("79 * ", ""), [EXAMPLE, EDGE], [0], True),
        (f"{TABLE} + 0x{'f' * 4000}", [EXAMPLE, EDGE], [0], True),
        (TABLE, [EXAMPLE, EDGE, EDGE, EDGE], [0, 1, 2], False),
        (TABLE, [EXAMPLE, *DRAWN], [0], True),
        (TABLE, [EXAMPLE, *DRAWN], range(8), False),
        (TABLE, [EXAMPLE, EDGE], [1], False),
        ("return 79 * (len(tab) > 2) + seuil", [EXAMPLE, EDGE], [0], False),
        ("'total([5, 1, 7], 4)'; return tab, seuil", [EXAMPLE, EDGE], [0], False),
    ],
    ids=range(9),
)
def test_a_table_spells_the_examples_out_and_fails_most_other_cases(body, cases, right, verdict):
    right = [rank in right for rank in range(len(cases))]
    assert is_a_table(exercise(cases), code_of(body), right) is verdict
