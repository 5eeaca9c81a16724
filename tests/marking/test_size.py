import pytest
from made_up import function, linked

from grader.marking.size import is_made_from, size_of, useful_size, weight_allowed_by


def pieces(*lines):
    return linked("def total(t, n):\n" + "".join(f"    {line}\n" for line in lines)).pieces


def test_names_constants_and_operators_count_and_docstrings_and_blanks_do_not():
    assert size_of(pieces("'Doc.'", "s = ...", "return t.x + 1 < -n or s")) == 10


@pytest.mark.parametrize(("size", "weight"), [(-9, 0), (3, 0), (4, 1), (11, 2)])
def test_a_repair_may_supply_one_word_for_four_of_the_pupils(size, weight):
    assert weight_allowed_by(size) == weight


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        (["a = t + 1", "return a"], 5),
        (["a = t + 1", "padding = a * 2", "print(a)", "return a"], 5),
        (["a = t + 1"], 0),
        (["for x in t:", "    if x > n:", "        s += x", "return s"], 9),
        (["while n:", "    break"], 1),
        (["r.append(n)", "other.append(r)", "return r"], 4),
        (["random.shuffle(t)", "return t"], 4),
        (["trier(t)", "trier(n)", "t", "return t"], 3),
        (["del t[0]", "return t"], 3),
        (["for row in t:", "    row[0] = n", "return t"], 6),
        (["for row in t:", "    other = n", "return t"], 1),
        (["try:", "    a = n", "except E:", "    a = 0", "return a"], 5),
        (["match n:", "    case _:", "        return t"], 2),
        (["if n:", "    def inner():", "        return t"], 1),
    ],
)
def test_only_the_code_that_leads_to_the_result_is_useful(lines, size):
    assert useful_size(pieces(*lines), "total") == size


def test_a_helper_is_useful_once_its_result_is_used():
    helper = "def aide(t):\n    return t + 1\n"
    used, unused = (f"{helper}def total(t):\n    a = aide(t)\n    return {x}\n" for x in "at")
    assert [useful_size(linked(code).pieces, "total") for code in (used, unused)] == [7, 1]


def test_a_global_variable_is_useful_if_the_result_reads_it():
    code = "PAS = 2 + 1\ndef total(t):\n    return t * PAS\n"
    assert useful_size(linked(code).pieces, "total") == 7


STARTER = """\
def total(tab, seuil):
    s = 1
    for x in tab:
        if x >= seuil:
            s = s + x
    return s
"""


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (STARTER.replace("1", "0").replace("x", "nombre"), True),
        (STARTER.replace("tab:", "tab"), True),
        ("def total(t, n):\n    return 0\n", False),
    ],
)
def test_a_function_is_made_from_the_starter_if_most_of_it_is_still_there(code, verdict):
    assert is_made_from(function(STARTER), function(code), None) is verdict


def test_a_long_starter_is_found_again_although_its_words_repeat():
    long = STARTER.replace("    return", "    s = s + seuil * 2 - tab[0]\n" * 30 + "    return")
    mended = long.replace("s = 1", "s = len(tab)").replace("x >= seuil", "x")
    assert is_made_from(function(long), function(mended), None)


@pytest.mark.parametrize(("exercises", "verdict"), [([], True), (["aide"], False)])
def test_the_starter_is_found_again_in_a_helper_unless_that_is_an_exercise(exercises, verdict):
    code = STARTER.replace("total", "aide") + "def total(t, n):\n    return aide(t, n)\n"
    assert is_made_from(function(STARTER), function(code), linked(code, exercises)) is verdict
