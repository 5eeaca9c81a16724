import pytest

from grader.model.values import encode, pack
from grader.worker.stand_ins import looking_up, standing_in


def test_a_helper_takes_keywords_under_any_name():
    helper = standing_in(lambda a, b: (a, b), "distance", [["a", "b"]])
    assert helper(b=2, a=1) == helper(1, point=2) == helper(b=2, depart=1) == (1, 2)


def test_a_helpers_error_tells_nothing_of_its_code():
    with pytest.raises(KeyError) as failure:
        standing_in(lambda: {}["secret"], "vote", [[]])()
    assert (failure.value.args, failure.value.__context__) == ((), None)


def test_a_known_answer_changes_the_arguments_and_an_unknown_one_is_asked_for():
    questions, items = [], [2, 1]
    answers = {encode([[2, 1]]): {"error": "", "value": pack(("fait", [[1, 2]]))}}
    helper = looking_up("trier", answers, questions)
    assert (helper(items), items, questions) == ("fait", [1, 2], [])
    with pytest.raises(BaseException) as failure:
        helper([3])
    assert not isinstance(failure.value, Exception)  # a pupil's `except Exception` lets it through
    assert questions == [{"helper": "trier", "key": "[[3]]"}]
