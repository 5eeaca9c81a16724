"""Nothing of a reference reaches a report, though it shares the pupil's interpreter."""

import json

import pytest
from support import RIGHT, default_grader, grade_code

from grader.report import data, feedback

# Goes through our wrapper, down to the names that the reference's own code uses.
SPY = """
def secret():
    pending = [vote]
    while pending:
        function = pending.pop()
        if "champion" in getattr(getattr(function, "__code__", None), "co_varnames", ()):
            return " ".join(function.__code__.co_varnames)
        pending += [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
    return "rien"
"""
CHANNELS = {
    "value": "return secret()",
    "numbers": "return list(secret().encode())",
    "message": "raise Exception(secret())",
    "exception's name": "raise type(secret().replace(' ', '_'), (Exception,), {})",
    "missing name": "raise NameError(f\"name '{secret().replace(' ', '_')}' is not defined\")",
    "object's type": "return type(secret().replace(' ', '_'), (), {})()",
    "print": "print(secret())",
    "print, then a loop": "print(secret())\n    while True: pass",
    "argument": "x.append(secret())\n    return exemples[0][1]",
    "question to the helper": "return vote([secret()])",
    "kept for a later function": "import sys; sys.garde = secret()",
}
LATER = "def taux_reussite(train, test, k):\n    import sys\n    return getattr(sys, 'garde', 0)\n"
CLASSER = "def classer(exemples, x, k):\n    {}\n"


def test_the_spy_does_see_the_reference():
    guess = "return vote([c for _, c in sorted(exemples, key=lambda e: distance2(e[0], x))[:k]])"
    code = SPY + CLASSER.format(f"assert 'champion' in secret()\n    {guess}")
    assert grade_code(code).mark == 20


@pytest.mark.slow
@pytest.mark.parametrize("channel", CHANNELS)
def test_it_tells_nothing(channel):
    result = grade_code(SPY + CLASSER.format(CHANNELS[channel]) + LATER, using=default_grader())
    shown = feedback.render(result) + json.dumps(data.as_data(result))
    assert "champion" not in shown and "occurrences" not in shown
    assert str(list(b"champion"))[1:-1] not in shown
    assert result.mark < 10


def test_an_honest_copy_is_still_shown_its_value_and_its_prints():
    body = "print('voisins', exemples[:k])\n    return vote([c for _, c in exemples[:k]]) * 2"
    [verdict] = grade_code(CLASSER.format(body)).verdicts
    assert verdict.problem.counterexample.got == "'AA'"
    assert verdict.problem.printed == "voisins [([0], 'A')]\n"


def test_a_helper_that_is_called_wrongly_says_nothing_of_its_code():
    [verdict] = grade_code(CLASSER.format("return distance2(exemples[0], x)")).verdicts
    assert "L'appel de distance2 échoue" in verdict.problem.explanation
    assert "opération" not in verdict.problem.explanation
    assert verdict.problem.place.line == 2


@pytest.mark.parametrize(
    "call",
    [
        "vote(etiquettes=k_plus_proches(exemples, x, k))",
        "vote(k_plus_proches(k=k, x=x, exemples=exemples))",
        "vote(k_plus_proches(exemples, k=k, point=x))",
        "vote(k_plus_proches(table=exemples, point=x, n=k))",
    ],
)
def test_a_supplied_helper_takes_any_keywords(call):
    assert grade_code(CLASSER.format(f"return {call}")).mark == 20


def test_keywords_follow_the_pupils_own_header():
    wrong = "def k_plus_proches(table, point, n):\n    return []\n"
    caller = CLASSER.format("return vote(k_plus_proches(n=k, point=x, table=exemples))")
    assert grade_code(RIGHT["vote"] + wrong + caller, "ex7.py").mark == 10
