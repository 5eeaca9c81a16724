"""A row's state in French, the same in every output."""

from __future__ import annotations

from dataclasses import replace

from grader.classroom.entries import Entry, Reason
from grader.classroom.exports.overview import Overview
from grader.classroom.gradebook import Gradebook, Row, State
from grader.model.result import Ground, Status, Verdict
from grader.text import counted, listed, number

_STATES = {State.MARKED: "", State.MISSING: "Non rendu", State.TO_CHECK: "À vérifier"}
_GROUNDS = {
    Ground.MISTAKE: "erreur connue",
    Ground.STEP: "une étape juste",
    Ground.CRITERIA: "critères",
    Ground.GUESS: "au hasard",
    Ground.STARTER: "code de départ",
}
_MAX_FILES = 10


def label(row: Row) -> str:
    """What stands where there is no mark."""
    return (row.adjustment.code if row.adjustment else "") or _STATES[row.state]


def absence(row: Row) -> str:
    """Why no mark was computed, whatever the teacher has typed since."""
    return _STATES[replace(row, adjustment=None).state]


def summary(book: Gradebook, overview: Overview) -> list[str]:
    states = [row.state for row in book.rows if not row.is_adjusted]
    counts = (
        f"{book.assignment.title} : {counted(len(overview.marks), 'note')}, "
        f"{states.count(State.TO_CHECK)} à vérifier, "
        f"{counted(states.count(State.MISSING), 'non rendu')}."
    )
    if not overview.marks:
        return [counts]
    return [counts, f"Moyenne : {number(overview.mean)}/{number(book.scale)}."]


def comment(row: Row) -> str:
    teachers = row.adjustment.comment if row.adjustment else ""
    if label(row) or teachers or not row.result:
        return ". ".join(filter(None, [label(row), teachers]))
    if row.is_adjusted:
        return "Note ajustée"
    failed = [each.name for each in row.result.verdicts if each.status is not Status.PASSED]
    return f"À revoir : {listed(failed)}" if failed else "Tout est juste"


def ground(verdict: Verdict) -> str:
    """What its points rest on, in a word or two."""
    if verdict.basis is None:
        return ""
    return _GROUNDS.get(verdict.basis.ground) or counted(len(verdict.slips), "étourderie")


def to_look_at(book: Gradebook) -> list[str]:
    rows = [f"{row.name} : {' '.join(row.to_look_at)}" for row in book.rows if row.to_look_at]
    return [*book.warnings, *rows, *strays(book)]


def strays(book: Gradebook) -> list[str]:
    entries = [entry for entry in book.strays if not entry.is_harmless]
    return [f"{entry.origin} n'est pas noté : {entry.why}." for entry in entries]


def files_for_the_pupil(row: Row) -> list[Entry]:
    """Those of their files that were not graded, and that they may wonder about."""
    files = row.graded.files if row.graded else ()
    if row.result:
        return [entry for entry in files if entry.reason and not entry.is_harmless][:_MAX_FILES]
    return [each for each in files if each.reason not in (Reason.KIT, Reason.TECHNICAL)][
        :_MAX_FILES
    ]
