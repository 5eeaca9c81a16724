"""Which function of a file answers an exercise, and whether the pupil has tackled it."""

import pytest
from support import default_pack

from grader.execution.tasks import versions_in
from grader.model.exercise import Item
from grader.submission.module import Module

VOTE = Item("vote", "vote")
STARTER = "def vote(classes):\n    return premiere(classes)\n\ndef premiere(t):\n    return t[0]\n"


def defining(*names, parameters="classes"):
    return "".join(f"def {name}({parameters}):\n    return 1 + 1\n" for name in names)


def versions(code, item=VOTE):
    return versions_in(default_pack(), Module.of_text("copie.py", code), item)


@pytest.mark.parametrize(
    "code, found",
    [
        (defining("vote"), [("vote", False)]),
        (defining("Vote"), [("Vote", False)]),
        (defining("voté"), [("voté", False)]),
        (defining("votes"), [("votes", True)]),
        (defining("voter"), []),
        (defining("Vote", parameters="classes, k"), []),
        (defining("vote", "Vote"), [("vote", False)]),
        ("def vote(classes):\n    ...\n" + defining("Vote"), [("vote", False), ("Vote", False)]),
        ("def vote(classes):\n    ...\n" + defining("votes"), [("vote", False)]),
    ],
)
def test_a_close_name_answers_only_when_the_exact_one_is_unwritten(code, found):
    assert [(task.spelt, task.doubtful) for task in versions(code)] == found


def test_an_assignment_that_renames_an_exercise_accepts_that_name_alone():
    code = defining("distance_hamming", "ecart", parameters="a, b")
    [by_its_alias] = versions(code, Item("hamming", "hamming"))
    [renamed] = versions(code, Item("hamming", "ecart"))
    assert (by_its_alias.spelt, renamed.spelt) == ("distance_hamming", "ecart")


@pytest.mark.parametrize(
    "code, is_untouched",
    [
        (STARTER, True),
        ("# Léa Martin\n" + STARTER.replace("t[0]", "t[ 0 ]  # à revoir"), True),
        ("def vote(classes):\n    pass\n", True),
        (STARTER.replace("return premiere(classes)", "return premiere(sorted(classes))"), False),
        (STARTER.replace("t[0]", "max(t, key=t.count)"), False),
    ],
)
def test_a_starter_is_tackled_once_the_function_or_its_helper_changes(code, is_untouched):
    [task] = versions(code, VOTE._replace(starter=STARTER))
    assert task.untouched is is_untouched
