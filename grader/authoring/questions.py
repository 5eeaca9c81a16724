"""An exercise's open questions, and their answers, for `trancher` and the teacher's page."""

from __future__ import annotations

from collections.abc import Iterator

from grader.diagnosis.evidence import plainest_call
from grader.judge.techniques import question_on
from grader.model.exercise import Exercise
from grader.model.result import Question
from grader.storage.raised_questions import RaisedQuestion

YES, NO, SEVERAL, WRONG = "oui", "non", "plusieurs", "fausse"
CHOICES = {
    YES: "ce cas compte, et tout autre résultat que le mien perd des points",
    NO: "l'énoncé exclut ce cas : il ne compte pas",
    SEVERAL: "d'autres résultats y sont justes : il ne compte pas non plus",
    WRONG: "c'est ma solution qui se trompe",
}
ONLY_THE_TESTS = "Avec « non » ou « plusieurs », seuls vos propres tests compteront désormais."


def foreseen(exercise: Exercise) -> Iterator[RaisedQuestion]:
    """Yield every open question of an exercise, whether or not a copy depends on it."""
    id = exercise.signature.id
    for key, text, cases in exercise.questions:
        yield RaisedQuestion(id, [Question(key, text, *plainest_call(exercise, cases))])
    for each in exercise.techniques:
        if each.share is None:
            yield RaisedQuestion(id, [Question(each.word, question_on(each))])
