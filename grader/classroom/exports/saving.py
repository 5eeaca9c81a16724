"""The contents of `resultats.json`, made from a class's run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.classroom.attempts import Attempt
from grader.classroom.exports import wording
from grader.classroom.history import ClassRun, adjusted_version, said_by
from grader.classroom.intake.files import Entry
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.results import (
    BEST_ATTEMPT,
    LAST_ATTEMPT,
    SavedAdjustment,
    SavedAttempt,
    SavedCloseCopies,
    SavedCopy,
    SavedEffort,
    SavedExercise,
    SavedFile,
    SavedQuestion,
    SavedResults,
    SavedRow,
    dump_results,
)
from grader.classroom.review import ClassQuestion
from grader.classroom.rows import Row
from grader.model.result import Result
from grader.report.data import VERSION


def dumped(run: ClassRun, moodle_marks: Mapping[str, Sequence[float]], adjustments: str) -> bytes:
    """Return the file's bytes. `adjustments` is the fingerprint of the teacher's table."""
    book, terms = run.book, run.book.assignment.terms
    results = SavedResults(
        format=VERSION,
        assignment=book.assignment.name,
        title=book.assignment.title,
        stated_scale=book.scale,
        coefficient=terms.coefficient,
        counted_attempt=BEST_ATTEMPT if terms.keeps_the_best else LAST_ATTEMPT,
        skills=book.skills,
        pack=run.pack,
        source=run.source,
        warnings=book.warnings,
        rows=[_row(row, run) for row in book.rows],
        close_copies=[SavedCloseCopies(each.names, each.evidence) for each in book.close_copies],
        questions=[_question(each) for each in book.questions],
        strays=[_file(entry) for entry in book.strays],
        moodle_marks=moodle_marks,
        adjustments=adjustments,
    )
    earlier = run.history.editions
    if earlier[-1:] == (results.edition,):  # nothing has changed, so this is no new edition
        earlier = earlier[:-1]
    return dump_results(replace(results, earlier_editions=earlier))


def _row(row: Row, run: ClassRun) -> SavedRow:
    result = row.result or Result("", "", [], None, run.book.scale, [])
    return SavedRow(
        name=row.name,
        group=row.group,
        state=row.state,
        file=result.file,
        mark=row.mark,
        scale=result.scale,
        is_final=row.mark is not None,
        is_indicative=result.indicative,
        exercises=SavedExercise.all_of(result),
        remarks=result.remarks,
        computed_mark=row.computed_mark,
        code=row.code,
        lateness=row.lateness,
        penalty=row.penalty,
        attempts=[_attempt(each, row) for each in row.attempts.every],
        attempts_are_ordered=row.attempts.is_ordered,
        efforts=[SavedEffort(*effort) for effort in row.efforts.values()],
        comment=wording.comment(row),
        doubts=[*row.doubts, *row.reminders],
        to_review=row.to_review,
        in_the_roster=row.pupil is not None,
        identifier=row.identifier,
        copy=_copy(row.hand_in, row) if row.hand_in else None,
        adjustment=_adjustment(row, run),
    )


def _question(question: ClassQuestion) -> SavedQuestion:
    _, text, call, *_ = question.calls[0]
    return SavedQuestion(question.exercise, text, call, question.pupils, question.evidence)


def _attempt(attempt: Attempt, row: Row) -> SavedAttempt:
    is_counted = attempt is row.attempts.counted
    return SavedAttempt(attempt.place, attempt.computed_mark, attempt.lateness, is_counted)


def _copy(hand_in: HandIn, row: Row) -> SavedCopy:
    files = [_file(entry) for entry in row.files]
    return SavedCopy(hand_in.name, hand_in.label, row.is_group_work, row.attempts.digest, files)


def _file(entry: Entry) -> SavedFile:
    return SavedFile(entry.origin, entry.why)


def _adjustment(row: Row, run: ClassRun) -> SavedAdjustment | None:
    if row.adjustment is None:
        return None
    return replace(said_by(row.adjustment), version=adjusted_version(row, run.history))
