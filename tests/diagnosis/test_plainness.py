import pytest
from support import RIGHT, grade_code, quick_grader

from grader.diagnosis.plainness import remarks_on
from grader.submission.module import Module

FILLING = "r = []\nfor x in t:\n    if x:\n        r.append(x)\nreturn r"
INDEXING = "s = 0\nfor i in range(len(t)):\n    s += t[i]\nreturn s"


def said(body, given=(), may_choose_its_loops=True):
    code = "def f(t):\n" + "".join(f"    {line}\n" for line in body.split("\n"))
    [piece] = Module.of_text("f.py", code).pieces
    return " ".join(remarks_on(piece, given, may_choose_its_loops))


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("n = len(t)\nreturn t", "ligne 2 : la variable n"),
        ("return t.isdigit() == True", "== True est de trop"),
        ("return t.isdigit() == False", "avec not"),
        ("if t > 0:\n    return True\nelse:\n    return False", "ligne 2 : cette condition"),
        ("if t > 0:\n    return True\nreturn False", "ligne 2 : cette condition"),
        (INDEXING, "ligne 3 : i ne sert qu'à lire t[i]"),
        (FILLING, "ligne 3 : cette boucle ne fait que remplir r"),
    ],
)
def test_a_plainer_way_is_offered(body, says):
    assert says in said(body)


@pytest.mark.parametrize(
    "body",
    [
        "a, b = t\n_ = a\nreturn a",
        "n = 2\nreturn [x * n for x in t]",
        "n = 2\nreturn eval('n')",
        "x = t.pop()\nreturn t",
        "global n\nn = 2",
        "return t == 1",
        "if t:\n    return True\nreturn False",
        "for x in t:\n    if x > 0:\n        return True\nreturn False",
        "for i in range(len(t)):\n    t[i] = t[i] + 1",
        "for i in range(len(t)):\n    if t[i] == 0:\n        return i",
        "for i in range(len(t)):\n    t.append(t[i])",
        "for i in range(len(t)):\n    if t[i]:\n        break\nreturn i",
        "r = []\nfor x in t:\n    if x not in r:\n        r.append(x)\nreturn r",
        "r = [0]\nfor x in t:\n    r.append(x)\nreturn r",
    ],
)
def test_code_that_needs_its_form_is_left_alone(body):
    assert said(body) == ""


def test_neither_the_teachers_lines_nor_the_loops_that_they_ask_for_are_remarked_on():
    assert said(INDEXING, given={"for i in range(len(t)):"}) == ""
    assert said(FILLING, may_choose_its_loops=False) == ""


def test_a_statement_that_says_how_to_loop_is_not_contradicted(monkeypatch):
    code = "def vote(t):\n    r = []\n    for x in t:\n        r.append(x)\n"
    code += "    return max(r, key=r.count)\n"
    assert "compréhension" in grade_code(code).verdicts[0].remarks[0]
    pack = quick_grader().pack
    strict = pack.exercise("vote")._replace(statement="Pas de liste en Compréhension.")
    monkeypatch.setattr(pack, "exercise", lambda id: strict)
    [verdict] = grade_code(code).verdicts
    assert (verdict.points, verdict.remarks) == (20, [])


def test_a_copy_gets_two_remarks_at_most_on_its_right_functions_and_loses_nothing():
    def cluttered(code):
        return code.replace(":\n", ":\n    x = 1\n    y = 2\n    z = 3\n", 1)

    result = grade_code(cluttered(RIGHT["distance2"]) + cluttered(RIGHT["vote"]), "ex5.py")
    assert result.mark == 20 and [len(each.remarks) for each in result.verdicts] == [2, 0]
    [wrong] = grade_code(cluttered("def vote(classes):\n    return max(classes)\n")).verdicts
    assert wrong.remarks == []
