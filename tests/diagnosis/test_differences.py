import pytest
from support import default_pack

from grader.diagnosis import differences
from grader.model.case import Case, Origin
from grader.model.outcome import Outcome
from grader.model.values import Printed


@pytest.fixture
def exercise():
    return default_pack().exercise("normalisation")


def expecting(answer):
    return Case(Origin.DRAWN, [[7, 8]], [answer])


@pytest.mark.parametrize(
    ("got", "answer", "words"),
    [
        ([2, 1], [1, 2], "pas leur ordre"),
        ([7, 8], [1, 2], "sans changement"),
        ([1], [1, 2], "il manque 1 élément : 2"),
        ([1, 2, 3, 3], [1, 2], "en trop 2 éléments : 3, 3"),
        ([5], [1, 2], "1 élément, au lieu de 2"),
        ([0.1 + 0.2, 2.0], [0.3, 1.0], "à l'indice 1."),
        ({}, {"a": 1}, "il manque la clé 'a'"),
        ({"a": 1, "b": 2}, {"a": 1}, "en trop la clé 'b'"),
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, "pas la valeur de 'b'"),
        ("a  b", "a b", "ses espaces"),
        ("Ab", "ab", "ses majuscules"),
        ("abc", "cba", "à l'envers"),
    ],
)
def test_a_wrong_value_is_compared_with_the_answer(exercise, got, answer, words):
    assert words in differences.of_one_call(exercise, expecting(answer), got)


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("", "rien n'est affiché"),
        ("un\n", "1 ligne, au lieu de 2"),
        ("un\ntrois\n", "La ligne 2 de ton affichage n'est pas"),
    ],
)
def test_a_wrong_output_is_compared_line_by_line(exercise, printed, words):
    expected = Printed("un\ndeux\n", None)
    assert words in differences.of_an_output(exercise, Printed(printed, None), expected)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda n: n + 1, "toujours trop grand de 1."),
        (lambda n: -n, "l'opposé"),
        (lambda n: n / 2, "toujours trop petit."),
        (lambda n: "A", "répond toujours 'A'"),
    ],
)
def test_what_wrong_values_share_is_said_only_when_there_are_enough(function, words):
    calls = [(expecting(n), function(n)) for n in range(1, 8)]
    assert words in differences.of_all_calls(calls)
    assert differences.of_all_calls(calls[:4]) == ""


@pytest.mark.parametrize(
    ("values", "decimals"),
    [([0.33, 1.67], 2), ([0.3, 1.6], 1), ([0, 1], 0), ([0.33, 1.5], None)],
)
def test_results_that_are_all_rounded_or_all_truncated_are_recognised(values, decimals):
    cases, outcomes = [expecting(1 / 3), expecting(5 / 3)], list(map(Outcome, values))
    assert differences.decimals_kept(cases, outcomes, wrong=[0, 1]) == decimals
