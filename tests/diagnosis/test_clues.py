import pytest

from grader.diagnosis import clues
from grader.submission.linking import link
from grader.submission.module import Module, resolve


def linked(body):
    return link(resolve(Module.of_text("copie.py", f"def f(t):\n {body}\n"), "f"))


@pytest.mark.parametrize(
    ("find", "body", "line"),
    [
        (clues.identity_test, "return t is 'A'", 2),
        (clues.identity_test, "return t is None", None),
        (clues.loop_of_one_turn, "for x in t:\n  if x: return 1\n  else: return 0", 4),
        (clues.loop_of_one_turn, "for x in t:\n  if x: return 1", None),
        (clues.loop_of_one_turn, "for x in t:\n  if x: continue\n  return 1", None),
        (clues.removal_while_looping, "for x in t:\n  if x:\n   t.remove(x)", 4),
        (clues.removal_while_looping, "for x in t:\n  if x:\n   t.remove(x)\n   break", None),
        (clues.removal_while_looping, "for x in t[:]:\n  t.remove(x)", None),
    ],
)
def test_a_way_of_writing_is_found_only_where_it_is_wrong(find, body, line):
    place = find(linked(body))
    assert (place and place.line) == line


def test_reordering_an_argument_is_not_taken_for_the_line_that_changes_it():
    assert clues.change_to_an_argument(linked("t.sort()\n t[0] = 1").entry).line == 3


@pytest.mark.parametrize(
    ("body", "does"),
    [
        ("print(t)", True),
        ("return print(t)", True),
        ("print('fini')", False),
        ("print(t)\n return t", False),
    ],
)
def test_a_print_stands_for_a_return_only_if_no_value_is_returned(body, does):
    assert clues.prints_its_result(linked(body).entry.piece) is does
