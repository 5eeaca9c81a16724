"""A question that only the teacher can mark: find what the pupil has written for it."""

from __future__ import annotations

import re
import textwrap
from typing import Iterator

from grader.common.text import shorten
from grader.execution.tasks import Task
from grader.grading.appraisal import Appraisal
from grader.grading.selection import Job
from grader.marking.score import Score
from grader.model.exercise import Form
from grader.model.result import Criterion, Problem, Status
from grader.submission.module import Module
from grader.submission.pieces import Kind, Piece
from grader.submission.tests import asserts, is_a_test, mentions

_MAX_ANSWER = 3000
_QUESTION = r"(?i)\b(?:questions?|q) ?(\d+)"
_PROSE = r"\s*(#|\"\"\"|''')"
_UNCHECKED = Score(Status.UNGRADED, [Criterion("Noté par le professeur", None, 0, 1)])
_LEFT = Problem("C'est ton professeur qui note cette question.", "a_la_main")


def appraise(job: Job, task: Task) -> Appraisal:
    modules = [candidate.module for candidate in job.selection.candidates]
    passages = [passage for module in modules for passage in _passages(job, task, module)]
    passages.sort(key=lambda passage: not re.match(_PROSE, passage))
    answer = shorten("\n\n".join(passages), _MAX_ANSWER)
    return Appraisal(_UNCHECKED, _LEFT, is_attempted=bool(answer), answer=answer)


def _passages(job: Job, task: Task, module: Module) -> Iterator[str]:
    """Yield the functions that the question is about, then the lines that were added for it."""
    about, handed_out = task.signature.about, _lines_handed_out(job, task)
    asked = [piece for name in about for piece in module.definitions(name)[-1:]]
    marked = [x.signature.about[0] for x in job.selection.tasks if x.signature.form is Form.TESTS]
    untested = set(about) - {job.runner.pack.signatures[id].name for id in marked}
    tests = [piece for piece in module.pieces if asserts(piece) and mentions(piece, [*untested])]
    asked += [piece for piece in tests if piece not in asked]
    for piece in asked:
        if any(line.strip() not in handed_out for line in piece.source.split("\n")):
            yield textwrap.dedent(piece.source)
    own = re.findall(_QUESTION, task.signature.title)
    elsewhere = [*asked, *_of_other_questions(job, task, module)]
    for block in [*module.blocks, *module.text_cells]:
        taken = {n for x in elsewhere if x.block is block for n in range(x.first, x.last + 1)}
        for heading, lines in _added(block.lines, handed_out, taken):
            named = re.findall(_QUESTION, f"{heading} {lines[0]}")
            if not (named and own) or own[0] in named:
                yield textwrap.dedent("\n".join(lines))


def _of_other_questions(job: Job, task: Task, module: Module) -> list[Piece]:
    """Return the code that answers a question, what it calls, and what only tests it."""
    tasks = job.selection.tasks
    names = {name for each in tasks for name in (each.item.name, *each.signature.about)}
    names |= {name for piece in module.pieces if piece.binds & names for name in piece.calls}
    tests = [piece for piece in module.pieces if is_a_test(piece)]
    marked = {each.item.name for each in tasks} - set(task.signature.about)
    marked |= {name for piece in tests for name in piece.binds}
    trials = [x for x in module.of_kind(Kind.STATEMENT) if asserts(x) or marked & set(x.calls)]
    answers = [piece for piece in module.pieces if piece.binds & names]
    return [*answers, *filter(asserts, tests), *trials, *module.of_kind(Kind.IMPORT)]


def _lines_handed_out(job: Job, task: Task) -> set[str]:
    pack, signature = job.runner.pack, task.signature
    if not signature.subject:
        return {line.strip() for line in signature.starter.split("\n")} | {""}
    return pack.subject(signature.subject).lines | {""}


def _added(
    lines: list[str], handed_out: set[str], taken: set[int]
) -> Iterator[tuple[str, list[str]]]:
    """Yield each run of new lines, with the comment of the subject's that it is written under."""
    heading, run = "", []
    for number, line in enumerate([*lines, ""], 1):
        if line.strip() not in handed_out and number not in taken:
            run.append(line)
            continue
        if run:
            yield heading, run
            run = []
        if line.strip():
            heading = line if re.match(_PROSE, line) else ""
