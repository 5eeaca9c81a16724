import pytest

from grader.importing.draw.hints import Hints


@pytest.mark.parametrize(
    ("statement", "bounds"),
    [
        ("On a `0 <= n < 24`.", (0, 23)),
        (r"Pour $1 \leqslant n \leqslant 50$.", (1, 50)),
        ("Un entier x, et un entier n compris entre 0 et 200.", (0, 200)),
        ("Pour un entier naturel `n`.", (0, None)),
        ("n lignes (au moins 1), et m colonnes (au moins 2).", (1, None)),
        ("Si n < 2, elle renvoie False.", (None, None)),
        ("On a m < 100.", (None, None)),
    ],
)
def test_a_bound_is_read_for_its_own_number_if_the_tests_agree(statement, bounds):
    assert Hints(statement).bounds_of("n", 3, 12) == bounds


@pytest.mark.parametrize(
    ("statement", "is_unread"),
    [
        ("On garantit que le tableau est non vide.", False),
        ("On suppose la liste triée. Elle peut être longue.", False),
        ("Le système contient toujours la pièce 1.", True),
        ("On garantit qu'on ne retire jamais plus que le stock.", True),
    ],
)
def test_a_promise_that_a_guess_cannot_keep_is_seen(statement, is_unread):
    assert Hints(statement).has_an_unread_promise == is_unread
