import pytest
from support import default_pack

from grader.diagnosis.observations import when_wrong
from grader.model.case import Case, Origin

LISTS = [[], *([n, n + 1] for n in range(1, 9)), *([n, n] for n in range(1, 9))]


def said_of(is_wrong):
    cases = [Case(Origin.DRAWN, [items], [0]) for items in LISTS]
    exercise = default_pack().exercise("vote")._replace(cases=cases)
    return when_wrong(exercise, [not is_wrong(items) for items in LISTS])


@pytest.mark.parametrize(
    ("is_wrong", "ending"),
    [
        (lambda t: not t, "quand la liste est vide."),
        (lambda t: len(set(t)) == 1, "quand la liste contient des doublons."),
        (lambda t: len(set(t)) < 2, "des doublons, ou quand la liste est vide."),
    ],
)
def test_the_trait_of_the_failing_cases_is_named(is_wrong, ending):
    assert said_of(is_wrong).endswith(ending)


@pytest.mark.parametrize("is_wrong", [lambda t: t in ([1, 1], [2, 2]), lambda t: True])
def test_a_trait_that_may_be_a_coincidence_is_not_named(is_wrong):
    assert said_of(is_wrong) == ""
