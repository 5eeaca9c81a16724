"""Ready-made exercises, outcomes and slips, to test the rules of a mark without running a copy."""

from grader.marking.criteria import check
from grader.model.case import Case, Origin
from grader.model.exercise import Comparison, Exercise, Form, Signature, Tolerance, Weights
from grader.model.mistakes import Expect, Expectation, Mistake
from grader.model.outcome import Failure, Outcome
from grader.model.result import Place, Slip
from grader.submission.linking import Helpers, link
from grader.submission.module import Module, resolve

ERROR = Outcome(failure=Failure("ValueError"))


def right(tab, seuil):
    return sum(x * x for x in tab) + seuil


def case(origin, *arguments):
    return Case(origin, list(arguments), [right(*arguments)])


EXAMPLE = case(Origin.EXAMPLE, [5, 1, 7], 4)
EDGE = case(Origin.EDGE, [], 3)
DRAWN = [case(Origin.DRAWN, [n + 2, 2 * n + 3], n) for n in range(8)]


def exercise(cases=(EXAMPLE, EDGE, *DRAWN), form=Form.FUNCTION, parameters="tab seuil", **fields):
    """By default, it is worth 10 points: 2 for its example, 3 for its edge, 5 for all cases."""
    return Exercise(
        signature=Signature("total", "Total", "total", parameters.split(), [], [], "", form),
        statement="",
        reminder="",
        forbidden=[],
        comparison=Comparison.EQUAL,
        tolerance=Tolerance(),
        points=Weights(2, 3, 5),
        properties=[],
        inputs=[],
        condition="",
        cases=list(cases),
    )._replace(**fields)


def outcomes(exercise, wrong=(), error=1000):
    """The right answers, but for the cases of these ranks."""
    return [
        Outcome(each.answers[0] + error * (rank in wrong))
        for rank, each in enumerate(exercise.cases)
    ]


def checklist(wrong=()):
    return check(exercise(), outcomes(exercise(), wrong))


def mistake(exercise, outcomes, worth, id="erreur"):
    """A known mistake that gives these outcomes."""
    variant = [
        Expectation(Expect.RIGHT)
        if got.value in each.answers
        else Expectation(Expect.VALUE, got.value)
        for each, got in zip(exercise.cases, outcomes)
    ]
    return Mistake(id, "", [variant], worth)


def function(code, name="total"):
    return resolve(Module.of_text("copie.py", code), name)


def linked(code="def total(tab, seuil):\n    return len(tab) + seuil\n", helpers=()):
    return link(function(code), Helpers(helpers))


def slip(nature, code="s = 0", line=1):
    return Slip(nature, Place("copie.py", None, line, code))
