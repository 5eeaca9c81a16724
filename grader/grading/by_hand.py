"""A question that only the teacher can mark: find what the pupil has written for it."""

from __future__ import annotations

import re
from typing import Iterator

from grader.common.text import shorten
from grader.execution.tasks import Task
from grader.grading.appraisal import Appraisal
from grader.grading.selection import Job
from grader.marking.score import Score
from grader.model.result import Criterion, Problem, Status
from grader.submission.module import Module
from grader.submission.pieces import Kind, Piece
from grader.submission.tests import asserts, is_a_test

_MAX_ANSWER = 3000
_QUESTION = r"(?i)\b(?:questions?|q) ?(\d+)"
_PROSE = r"\s*(#|\"\"\"|''')"
_UNCHECKED = Score(Status.UNGRADED, [Criterion("Noté par le professeur", None, 0, 1)])
_LEFT = Problem("C'est ton professeur qui note cette question.", "a_la_main")


def appraise(job: Job, task: Task) -> Appraisal:
    modules = [candidate.module for candidate in job.selection.candidates]
    passages = [passage for module in modules for passage in _passages(job, task, module)]
    answer = shorten("\n\n".join(passages), _MAX_ANSWER)
    return Appraisal(_UNCHECKED, _LEFT, is_attempted=bool(answer), answer=answer)


def _passages(job: Job, task: Task, module: Module) -> Iterator[str]:
    """Yield the functions that the question is about, then the lines that were added for it."""
    asked = [x for name in task.signature.about for x in module.definitions(name)[-1:]]
    handed_out = _lines_handed_out(job, task)
    for piece in asked:
        if any(line.strip() not in handed_out for line in piece.source.split("\n")):
            yield piece.source
    own = re.findall(_QUESTION, task.signature.title)
    others = {
        name for each in job.selection.tasks for name in (each.item.name, *each.signature.about)
    }
    for block in [*module.blocks, *module.text_cells]:
        pieces = [piece for piece in module.pieces if piece.block is block]
        taken = {n for x in pieces if _is_anothers(x, others) for n in range(x.first, x.last + 1)}
        taken |= {n for x in asked if x.block is block for n in range(x.first, x.last + 1)}
        for heading, lines in _added(block.lines, handed_out, taken):
            named = re.findall(_QUESTION, f"{heading} {lines[0]}")
            if not (named and own) or own[0] in named:
                yield "\n".join(lines)


def _lines_handed_out(job: Job, task: Task) -> set[str]:
    pack, signature = job.runner.pack, task.signature
    if not signature.subject:
        return {line.strip() for line in signature.starter.split("\n")} | {""}
    subject = pack.subject(signature.subject)
    homes = job.runner.submission.homes
    changed = [x for x in subject.modules if homes[x] not in job.runner.submission.given]
    blocks = [block for name in changed for block in subject.starter.module(name).blocks]
    return {line.strip() for block in blocks for line in block.lines} | {""}


def _is_anothers(piece: Piece, asked: set[str]) -> bool:
    """Tell whether some code belongs to another question, or only tests one."""
    is_a_bare_test = piece.kind is Kind.STATEMENT and asserts(piece)
    return bool(piece.binds & asked) or is_a_bare_test or (is_a_test(piece) and asserts(piece))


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
