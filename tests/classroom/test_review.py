"""The questions and the doubtful marks of a class, on ready-made results."""

from dataclasses import replace

import pytest
from classes import ready_book, ready_copy, ready_row

from grader.classroom.adjustments.arithmetic import with_adjustment
from grader.classroom.adjustments.lines import Adjustment, Amount
from grader.classroom.exports import wording
from grader.classroom.exports.overview import overview_of
from grader.model.result import Question, Status


def row(name, points, **vote):
    copy = ready_copy(f"{name}.py", (10, points))
    first, second = copy.result.verdicts
    result = copy.result._replace(verdicts=[first, second._replace(**vote)])
    return ready_row(name, replace(copy, result=result))


def waiting(name, behaviour="", call="vote([])"):
    question = Question("non_vide(classes)", "Vide ?", call, "None", "0", behaviour)
    return row(name, Status.UNGRADED, questions=[question])


def test_one_question_gathers_its_copies_with_the_shortest_call():
    book = ready_book(waiting("Ana", call="vote([1, 2])"), row("Eli", 10), waiting("Zoé", "a"))
    [question] = book.questions
    assert (question.exercise, question.pupils) == ("vote", ["Ana", "Zoé"])
    assert wording.questions(book)[0].startswith(
        "vote : Vide ? « vote([]) » : 2 copies en dépendent."
    )


@pytest.mark.parametrize(
    ("behaviours", "following", "says"),
    [
        ("aaa", 2, "peut-être elle qui se trompe. En ce cas, relisez aussi la copie de F0 et F1."),
        ("aaa", 3, ""),
        ("a", 0, ""),
        ("abc", 0, "l'énoncé exclut peut-être ce cas."),
        (["", ""], 0, "l'énoncé exclut peut-être ce cas."),
    ],
)
def test_the_class_speaks_only_where_most_of_it_departs_from_the_solution(
    behaviours, following, says
):
    rows = [waiting(f"W{n}", each) for n, each in enumerate(behaviours)]
    [question] = ready_book(*rows, *(row(f"F{n}", 10) for n in range(following))).questions
    assert question.evidence.endswith(says) and bool(question.evidence) == bool(says)


def test_doubtful_marks_are_counted_and_grouped_by_their_reason():
    book = ready_book(*(row(name, 4, to_review=["Estimée."]) for name in "AB"), row("C", 7))
    assert wording.to_review(book) == ["vote, chez A et B : Estimée."]
    assert "3 notes dont 2 à relire" in wording.summary(book, overview_of(book))[0]


@pytest.mark.parametrize(
    ("typed", "is_settled"),
    [
        ({"mark": 12}, True),
        ({"points": {"vote": Amount(5)}}, True),
        ({"points": {"distance2": Amount(5)}}, False),
        ({"comment": "Vu."}, False),
    ],
)
def test_the_teachers_own_points_settle_a_doubt(typed, is_settled):
    rows = [waiting("Ana"), row("Eli", 4, to_review=["Estimée."])]
    book = ready_book(*rows)
    book = ready_book(
        *(with_adjustment(x, Adjustment("", x.name, **typed), None, book) for x in rows)
    )
    assert (not book.questions, not book.to_review) == (is_settled, is_settled)
