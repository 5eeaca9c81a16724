"""Each format, on a ready-made result."""

from xml.etree import ElementTree

from grader.model.result import Counterexample, Criterion, Place, Problem, Result, Status, Verdict
from grader.report import data, feedback, junit

PLACE = Place("copie.py", None, 2, "    return t[1]")
PROBLEM = Problem("Un indice sort.", "indice", Counterexample("f([1])", "1", "une erreur"), PLACE)
CRITERIA = [
    Criterion("Exemples", True, 1.5, 1.5),
    Criterion("Limites", False, 0, 1),
    Criterion("Coût", None, 0, 1.5),
]
WRONG = Verdict("f", "f", Status.PARTIAL, 1.5, 4.0, CRITERIA, PROBLEM, ["Bis."], PLACE, True)
RESULT = Result("copie.py", "TP", [WRONG], 1.5, 4.0, [])
UNGRADED = RESULT._replace(verdicts=[WRONG._replace(status=Status.UNGRADED)], mark=None)


def states(result):
    cases = ElementTree.fromstring(junit.render(result)).iter("testcase")
    return [case[0].tag if len(case) else "passed" for case in cases]


def test_the_call_and_the_line_come_before_the_explanation():
    assert feedback.render(RESULT).splitlines() == [
        "copie.py · TP",
        "",
        "✗ f   1,5/4",
        "    f([1])",
        "    attendu : 1",
        "    obtenu  : une erreur",
        "    copie.py, ligne 2 :",
        "        return t[1]",
        "    Un indice sort.",
        "    Remarque : Bis.",
        "",
        "Note : 1,5/4",
    ]


def test_a_rounded_mark_says_what_the_points_add_up_to():
    assert feedback.mark_line(RESULT._replace(mark=2)) == "Note : 2/4 (1,5 avant arrondi)"


def test_an_ungraded_exercise_shows_neither_points_nor_a_mark():
    report = feedback.render(UNGRADED)
    assert "? f   non évalué" in report and "Pas de note" in report and "1,5" not in report


def test_no_line_starts_with_french_punctuation():
    lines = feedback.wrap("a" * 90 + " quoi ? oui")
    assert lines[1:] == ["quoi ? oui"]


def test_json_tells_a_failed_criterion_from_an_unchecked_one():
    criteria = data.as_data(RESULT)["exercices"][0]["criteres"]
    found = [(each["reussi"], each["verifie"]) for each in criteria]
    assert found == [(True, True), (False, True), (False, False)]


def test_junit_has_a_test_for_each_criterion():
    assert states(RESULT) == ["passed", "failure", "skipped"]
    assert states(UNGRADED) == ["passed", "error", "error"]


def test_a_copy_with_no_exercise_is_no_success_in_junit():
    assert states(RESULT._replace(verdicts=[])) == ["failure"]
