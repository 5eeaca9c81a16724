"""A question as the teacher's page shows it, whether copies wait on it or not yet."""

from __future__ import annotations

from collections.abc import Sequence

from grader.authoring.questions import CHOICES, ONLY_THE_TESTS
from grader.common.text import number, printable
from grader.judge.techniques import share_of
from grader.model.exercise import DRAWN_INPUTS
from grader.model.result import Question
from grader.site.engine.entries import View
from grader.site.engine.open_desk import CURRENT


def view_of(exercise: str, function: str, calls: Sequence[Question], remark: str = "") -> View:
    """Return a question. It has no choice if the open pack does not ask it."""
    stored, key = CURRENT.exercise(exercise), calls[0].key
    shares = {each.word: share_of(each) for each in stored.techniques} if stored else {}
    is_about_inputs = stored and key in (DRAWN_INPUTS, *(x.key for x in stored.questions))
    shown = [{"call": x.call, "expected": x.expected, "got": x.got} for x in calls if x.call]
    return {
        "exercise": exercise,
        "key": key,
        "function": function,
        "text": printable(calls[0].text),
        "calls": [{name: printable(text) for name, text in each.items()} for each in shown],
        "remark": printable(remark),
        "warning": ONLY_THE_TESTS if key == DRAWN_INPUTS else "",
        "choices": list(CHOICES.items()) if is_about_inputs else [],
        "share": number(100 * shares[key]) if key in shares else "",
    }
