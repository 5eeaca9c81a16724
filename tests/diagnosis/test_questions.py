from grader.diagnosis.questions import at_the_slips, with_questions
from grader.model.mistakes import Nature
from grader.model.result import Place, Problem, Slip

NO_RETURN = Problem(
    "Elle renvoie None. Manque-t-il un return ?", "sans_return", covers=Nature.RETURN
)


def slip(nature, line):
    return Slip(nature, Place("copie.py", None, line, ""))


def test_a_rules_question_gives_way_to_one_on_each_slip():
    problem = with_questions(NO_RETURN, [slip(Nature.BOUND, 3), slip(Nature.INDEX, 5)])
    fact, first, second = problem.explanation.split("\n")
    assert fact == "Elle renvoie None."
    assert first.startswith("Ligne 3 : ") and second.startswith("Ligne 5 : ")
    assert problem.place.line == 3


def test_a_slip_that_the_rule_has_explained_only_gives_its_line():
    forgotten = slip(Nature.RETURN, 4)
    assert with_questions(NO_RETURN, [forgotten]) == NO_RETURN._replace(place=forgotten.place)


def test_without_a_repair_the_rules_question_stays():
    assert with_questions(NO_RETURN, []) == NO_RETURN


def test_the_teachers_question_replaces_ours():
    problem = at_the_slips(Problem("Indice."), [slip(Nature.BOUND, 3)], {Nature.BOUND: "et k ?"})
    assert problem.explanation == "Indice.\nLigne 3 : et k ?"
