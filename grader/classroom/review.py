"""What a class leaves to its teacher: the questions that copies wait on, and the marks to read.

The class is evidence for the teacher, and never for a mark.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.classroom.rows import Row
from grader.common.text import listed
from grader.model.result import Question, Status, Verdict

_MAX_CALLS = 4


class ClassQuestion(NamedTuple):
    """One question, with all the copies that wait on it."""

    exercise: str
    function: str
    calls: Sequence[Question]  # the same question on different calls, the shortest first
    pupils: Sequence[str]
    evidence: str  # what the class suggests, in French


class ToReview(NamedTuple):
    """The marks of one exercise that are doubtful for the same reason."""

    function: str
    reason: str
    rows: Sequence[Row]


def open_questions(rows: Sequence[Row]) -> list[ClassQuestion]:
    """Return the questions that these rows wait on, from the one that most of them do."""
    waiting: dict[tuple[str, str, str], list[tuple[Row, Question]]] = defaultdict(list)
    verdicts = [(row, verdict) for row in rows for verdict in row.unsigned]
    for row, verdict in verdicts:
        for question in verdict.questions:
            waiting[verdict.id, verdict.name, question.key].append((row, question))
    found = []
    for (id, name, _), members in waiting.items():
        questions = [question for _, question in members]
        calls = sorted({x.call: x for x in questions}.values(), key=lambda x: len(x.call))
        following = [row.name for row, x in verdicts if x.id == id and x.status is Status.PASSED]
        evidence = _evidence(questions, following)
        pupils = [row.name for row, _ in members]
        found.append(ClassQuestion(id, name, calls[:_MAX_CALLS], pupils, evidence))
    return sorted(found, key=lambda each: -len(each.pupils))


def _evidence(questions: Sequence[Question], following: Sequence[str]) -> str:
    """Speak only where more copies depart from the solution than follow it."""
    enough = max(2, len(following) + 1)
    if len(questions) < enough or not questions[0].call:
        return ""
    answers = Counter(question.behaviour for question in questions if question.behaviour)
    agreeing = max(answers.values(), default=0)
    if agreeing >= enough:
        others = f" En ce cas, relisez aussi la copie de {listed(following)}." if following else ""
        return (
            f"{agreeing} copies réussissent vos tests, et s'accordent entre elles contre votre "
            f"solution : c'est peut-être elle qui se trompe.{others}"
        )
    return "Ces copies ne s'accordent pas sur une réponse : l'énoncé exclut peut-être ce cas."


def marks_to_review(rows: Sequence[Row]) -> list[ToReview]:
    """Return the doubtful marks of these rows, exercise by exercise."""
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        for verdict in row.unsigned:
            for reason in verdict.to_review:
                groups[verdict.name, reason].append(row)
    return [ToReview(*key, groups[key]) for key in sorted(groups)]


def left_to_mark(rows: Sequence[Row]) -> dict[str, list[tuple[Row, Verdict]]]:
    """Return the answers that the teacher has still to mark by hand, question by question."""
    answers: dict[str, list[tuple[Row, Verdict]]] = defaultdict(list)
    for row in rows:
        for verdict in row.left_to_mark:
            answers[verdict.name].append((row, verdict))
    return dict(answers)
