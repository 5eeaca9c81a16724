"""The teacher is reminded of a line that may be out of date, or that has no effect yet."""

import pytest
from classes import ready_row


@pytest.fixture
def lila(adjust):
    return lambda cells, *copies: adjust(f"Lila;{cells}", ready_row("Lila", *copies)).rows[0]


def test_a_better_copy_is_pointed_out_until_the_line_is_changed(lila):
    assert lila("8", 11).to_look_at == ()
    for _ in ("at once", "and at the next run"):
        row = lila("8", 20)
        assert row.mark == 8
        assert "Sa copie a changé depuis votre ajustement, et vaudrait 20" in row.to_look_at[0]
    assert lila("15", 20).to_look_at == ()


def test_a_bonus_follows_a_new_copy_and_the_teacher_is_told(lila):
    lila("-2", 11)
    row = lila("-2", 20)
    assert row.mark == 18 and "a changé" in row.to_look_at[0]


def test_a_code_is_pointed_out_once_a_copy_has_come(lila):
    assert lila("Abs").to_look_at == ()
    assert "A rendu une copie" in lila("Abs", 11).to_look_at[0]


@pytest.mark.parametrize(
    ("cells", "words"), [("+2", "sans effet"), (";;;7", "manque encore les points de vote")]
)
def test_a_line_that_makes_no_mark_yet_is_pointed_out(cells, words, lila):
    row = lila(cells)
    assert row.mark is None and words in row.to_look_at[0]
