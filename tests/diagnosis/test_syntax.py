import pytest

from grader.diagnosis.syntax import explain_syntax
from grader.submission.module import Module
from grader.submission.pieces import Kind

BODIES = [
    ("for c in classes\n        pass", 2, "deux-points"),
    ("if len(classes) = 1:\n        pass", 2, "écris =="),
    ("if (classes[0:1] = []):\n        pass", 2, "écris =="),
    ("if max(classes, key=len) == 1\n        pass", 2, "deux-points"),
    ("if len(classes) =! 1:\n        pass", 2, "!="),
    ("return = 1", 2, "sans signe ="),
    ("n = len(classes\n    return n", 2, "parenthèse ( ouverte"),
    ("n = [1, 2\n    return n", 2, "crochet [ ouvert"),
    ("return len(classes))", 2, "en trop"),
    ("n = 1\n      return n", 3, "décalée vers la droite sans raison"),
    ("for c in classes:\n    return c", 3, "bloc indenté"),
    ("n = 1\n\treturn n", 3, "tabulations"),
    ("return “A", 2, "guillemets typographiques"),
    ("return 'A", 2, "n'est pas refermée"),
    ("class = classes[0]", 2, "mot réservé"),
    ("if classes:\n        pass\n    else if 1:\n        pass", 4, "s'écrit elif"),
    ("return ???", 2, "un blanc (???)"),
]


@pytest.mark.parametrize(("body", "line", "words"), BODIES)
def test_a_syntax_error_is_explained_on_its_line(body, line, words):
    module = Module.of_text("copie.py", f"def vote(classes):\n    {body}\n")
    problem = explain_syntax(module.of_kind(Kind.BROKEN)[0])
    assert words in problem.explanation
    assert problem.place.line == line
