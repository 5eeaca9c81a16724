"""Give each difference its question, and each question its parts: code, tests, or prose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from grader.common.text import fold
from grader.importing.subject.differences import Change, Unit
from grader.importing.subject.folders import Sides
from grader.importing.subject.questions import Question
from grader.model.exercise import Form
from grader.pack.subjects import places_in
from grader.submission.linking import link
from grader.submission.tests import asserts, has_its_own_assert, mentions, tests_in

_NO_QUESTION = Question(0, "")


@dataclass(eq=False)
class Part:
    """One exercise of the subject."""

    question: Question
    form: Form
    unit: Unit  # the function to write, to mend or to test
    test: Unit | None = None  # the function that holds the tests, if the subject has one
    is_surely_asked: bool = True  # if not, a function that only reads otherwise is supplied
    reasons: list[str] = field(default_factory=list)  # why it is left to the teacher

    @property
    def name(self) -> str:
        """Return the name of the function that the pupil writes."""
        if self.form is not Form.TESTS:
            return self.unit.name
        return (
            self.test.name if self.test else f"test_{self.unit.name.rpartition('.')[2].strip('_')}"
        )


def parts_of(sides: Sides, units: list[Unit], questions: list[Question]) -> list[Part]:
    """Return the parts that might be marked by running them, in the statement's order."""
    code = [unit for unit in units if not unit.is_a_test]
    parts = [*_to_write(sides, code, questions)]
    parts += _to_mend(code, questions, parts)
    parts += _to_test(sides, units, questions, parts)
    order = [unit.name for unit in units]

    def rank(part: Part) -> tuple[float, bool, int, int]:
        where = fold(part.question.text).find(fold(part.unit.name.rpartition(".")[2]))
        return (
            part.question.number or float("inf"),
            part.form is Form.TESTS,
            where,
            order.index(part.unit.name),
        )

    return sorted(parts, key=rank)


def _first(questions: list[Question], *tests: Callable[[Question], bool]) -> Question | None:
    """Return the first question that passes the first test, or else the second, and so on."""
    return next((each for test in tests for each in questions if test(each)), None)


def _naming(name: str, questions: list[Question]) -> Question | None:
    return _first(questions, lambda x: x.names(name), lambda x: x.names(name, True))


def _to_write(sides: Sides, units: list[Unit], questions: list[Question]) -> Iterator[Part]:
    """Yield the empty functions, and the new ones that the statement or the subject calls for."""
    handed_out = Question(0, sides.subject.code)
    for unit in units:
        question = next((each for each in questions if _asks_for(each, unit.name)), None)
        naming = _naming(unit.name, questions)
        if unit.change in (Change.WRITTEN, Change.LEFT_EMPTY):
            yield Part(question or naming or _NO_QUESTION, Form.FUNCTION, unit)
        elif unit.change is Change.ADDED and not unit.function.is_stub:
            is_named = (naming or handed_out.names(unit.name)) and not unit.name.endswith("__")
            is_a_helper = any(unit.name in other.reach for other in units if other is not unit)
            if question or is_named or not (questions or is_a_helper):
                yield Part(question or naming or _NO_QUESTION, Form.FUNCTION, unit)


def _asks_for(question: Question, name: str) -> bool:
    kind, _, method = name.rpartition(".")
    is_a_constructor = method == "__init__" and re.search(rf"\b{kind}\b", question.text)
    if is_a_constructor and ("constructeur" in question.text or question.asks_to_write(kind)):
        return True
    return question.asks_to_write(name)


def _to_mend(units: list[Unit], questions: list[Question], written: list[Part]) -> list[Part]:
    """Return the functions that were rewritten, where the statement may have asked for it."""
    parts, unnamed = [], []
    for unit in (each for each in units if each.change is Change.REWRITTEN):
        question = _about_a_fault_in(unit.name, questions)
        if question or not questions:
            parts.append(Part(question or _NO_QUESTION, Form.FUNCTION, unit, None, bool(question)))
        else:
            unnamed.append(unit)
    taken = [part.question for part in (*written, *parts)]
    for question in (x for x in questions if x.asks_to_mend and x not in taken):
        named = [x for x in units if question.names(x.name) or question.names(x.name, True)]
        hidden = {unit.name for unit in unnamed}
        found = [x for x in named if x.change is Change.NONE and x.reach & hidden] or unnamed
        if found:
            parts.append(Part(question, Form.FUNCTION, found[0]))
            unnamed = [x for x in unnamed if x.name not in {found[0].name, *found[0].reach}]
    for unit in unnamed:
        question = next((x for x in questions if x not in taken and x.names(unit.name)), None)
        if question:
            parts.append(Part(question, Form.FUNCTION, unit, is_surely_asked=False))
    return parts


def _about_a_fault_in(name: str, questions: list[Question]) -> Question | None:
    return _first(
        questions,
        lambda each: each.names(name) and each.asks_to_mend,
        lambda each: each.asks_to_write(name),
        lambda each: each.names(name, is_in_the_preamble=True) and each.asks_to_mend,
        lambda each: each.names(name) and each.tells_of_a_fault,
    )


def _to_test(
    sides: Sides, units: list[Unit], questions: list[Question], asked: list[Part]
) -> list[Part]:
    """Return the tests that the subject leaves empty, and those that a question asks for."""
    code = [unit for unit in units if not unit.is_a_test]
    on_tests = [question for question in questions if question.asks_for_tests]
    parts: list[Part] = []
    for test in (each for each in units if each.is_a_test and each.change is not Change.NONE):
        question = next((each for each in on_tests if each.names(test.name)), None)
        is_expected = test.change is Change.WRITTEN or (test.given and not questions)
        tested = _tested_by(test, code)
        if tested and asserts(test.function.piece) and (question or is_expected):
            question = question or _naming(test.name, questions) or _naming(tested.name, on_tests)
            question = question or next(iter(on_tests), None)
            part = Part(question or _NO_QUESTION, Form.TESTS, tested, test, bool(question))
            if not any((x.question, x.unit) == (part.question, tested) for x in parts):
                parts.append(part)  # it gathers all the tests of that function
    for question in on_tests:
        own = [part.unit for part in asked if part.question is question]
        named = [x for x in code if question.names(x.name)] or [
            x for x in code if question.names(x.name, True)
        ]
        earlier = [x.unit for x in asked if x.question.number == question.number - 1]
        done = [part.unit for part in parts]
        found = [x for x in [*own, *named] or earlier if x not in done and _is_tested(x, sides)]
        if found and not any(part.question is question for part in parts):
            tests = [
                x for x in units if x.is_a_test and x.given and _tested_by(x, code) is found[0]
            ]
            parts.append(Part(question, Form.TESTS, found[0], tests[0] if tests else None))
    return parts


def _tested_by(test: Unit, code: list[Unit]) -> Unit | None:
    """Return the function that a test is named after, or else the last one that it calls."""
    called = [x for x in code if mentions(test.function.piece, [x.name, x.function.name])]
    named = [x for x in called if fold(x.name.rpartition(".")[2].strip("_")) in fold(test.name)]
    changed = [x for x in called if x.change is not Change.NONE and not x.name.endswith("__")]
    return max(named, key=lambda x: len(x.name), default=None) or next(
        iter(changed[::-1] or called[::-1]), None
    )


def _is_tested(unit: Unit, sides: Sides) -> bool:
    """Tell whether the correction has asserts of its own about a function."""
    modules = places_in(sides.correction, unit.home)
    found = [tests_in(x, [unit.name, unit.function.name], f"test_{unit.name}") for x in modules]
    return any(has_its_own_assert(link(tests)) for tests in found if tests)
