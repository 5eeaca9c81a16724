"""The French for a class's results, which is the same in every output."""

from __future__ import annotations

from dataclasses import replace

from grader.classroom.adjustments.lines import signed
from grader.classroom.exports.overview import Overview
from grader.classroom.gradebook import Gradebook
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.review import ClassQuestion
from grader.classroom.rows import STATE_LABELS, Row, State
from grader.common.text import counted, listed, number, some_of
from grader.model.result import Ground, Status, Verdict
from grader.report.feedback import mark_line, points_of

_GROUNDS = {
    Ground.BORROWING: "une étape à reprendre",
    Ground.PROGRESS: "estimation",
    Ground.METHODS: "méthodes justes",
    Ground.TABLE: "par cœur",
    Ground.MISTAKE: "erreur connue",
    Ground.STEP: "une étape juste",
    Ground.CRITERIA: "critères",
    Ground.GUESS: "au hasard",
    Ground.STARTER: "code de départ",
    Ground.TESTS: "erreurs attrapées",
    Ground.TEACHER: "vos points",
}
_NOT_FINAL = "Note non définitive"
_MAX_FILES = 10


def label(row: Row) -> str:
    """Return what stands in place of a mark, or nothing if there is a mark to show."""
    state = _NOT_FINAL if _waits_only_for_a_hand(row) else STATE_LABELS[row.state]
    return (row.adjustment.code if row.adjustment else "") or state


def _waits_only_for_a_hand(row: Row) -> bool:
    return bool(row.left_to_mark) and not row.doubts


def absence(row: Row) -> str:
    """Return what stands for a mark that was not computed, whatever the teacher has typed since."""
    untouched = replace(row, adjustment=None, revised=None)
    so_far = row.computed.so_far if row.computed and _waits_only_for_a_hand(untouched) else None
    return "/".join(map(number, so_far)) if so_far else STATE_LABELS[untouched.state]


def summary(book: Gradebook, overview: Overview) -> list[str]:
    """Return the lines that count the marks, and give the means."""
    unfinished = list(filter(_waits_only_for_a_hand, book.rows))
    states = [row.state for row in book.rows if not (row.is_adjusted or row in unfinished)]
    to_finish = f"{len(unfinished)} à finir de noter, " if unfinished else ""
    doubtful = sum(row.mark is not None and bool(row.to_review) for row in book.rows)
    among_them = f" dont {doubtful} à relire" if doubtful else ""
    counts = (
        f"{book.assignment.title} : {counted(len(overview.marks), 'note')}{among_them}, "
        f"{to_finish}{states.count(State.TO_CHECK)} à vérifier, "
        f"{counted(states.count(State.MISSING), 'non rendu')}."
    )
    if not overview.marks:
        return [counts]
    means = {f"Moyenne de {name}": mean for name, mean in overview.class_means.items()}
    means = {"Moyenne": overview.mean} | means
    return [counts, *(f"{of} : {number(mean)}/{number(book.scale)}." for of, mean in means.items())]


def comment(row: Row) -> str:
    """Return the comment beside a mark: an appraisal, then any lateness and bonus."""
    lateness = f"{row.lateness} ({signed(-row.penalty)})" if row.penalty else row.lateness
    bonus = f"{'Bonus' if row.bonus > 0 else 'Malus'} ({signed(row.bonus)})"
    extras = [lateness, bonus if row.bonus and row.mark is not None else ""]
    return ". ".join(filter(None, [_appraisal(row), *extras])).replace(".. ", ". ")


def _appraisal(row: Row) -> str:
    teachers = row.adjustment.comment if row.adjustment else ""
    if label(row) or teachers or not row.result:
        return ". ".join(filter(None, [label(row), teachers]))
    by_the_teacher = [
        x
        for x in row.result.verdicts
        if x.justification and x.justification.ground is Ground.TEACHER
    ]
    if row.is_adjusted or not all(each.by_hand for each in by_the_teacher):
        return "Note ajustée"
    failed = [each.name for each in row.result.verdicts if each.status is not Status.PASSED]
    return f"À revoir : {listed(failed)}" if failed else "Tout est juste"


def about_the_mark(row: Row, book: Gradebook) -> list[str]:
    """Tell the pupil all that stands between the exercises' points and their mark."""
    said = []
    if row.result and row.result.so_far and _waits_only_for_a_hand(row):
        said.append(mark_line(row.result))
    if row.adjustment and row.adjustment.worth is not None:
        why = f" ({row.adjustment.code})" if row.adjustment.code else ""
        said.append(f"Cette note a été fixée par ton professeur{why}.")
    if row.lateness:
        cost = f" : {points_of(row.penalty)} en moins" if row.penalty else ""
        said.append(f"Copie rendue {row.lateness[0].lower()}{row.lateness[1:]}{cost}.")
    if row.bonus and row.mark is not None:
        verb = "ajoute" if row.bonus > 0 else "retire"
        bounds = (
            "" if row.granted == row.bonus else f" La note reste entre 0 et {number(book.scale)}."
        )
        said.append(f"Ton professeur {verb} {points_of(abs(row.bonus))}.{bounds}")
    return said + ([row.adjustment.comment] if row.adjustment and row.adjustment.comment else [])


def which_attempt(row: Row, book: Gradebook) -> str:
    """Return why the attempt that counts is that one."""
    if row.adjustment and row.adjustment.attempt:
        return "choisi par le professeur"
    if book.assignment.terms.keeps_the_best:
        return "le meilleur"
    return "le dernier" if row.attempts.is_ordered else "tous ont la même note"


def ground(verdict: Verdict) -> str:
    """Return what an exercise's points rest on, in a word or two."""
    if verdict.justification is None:
        return ""
    return _GROUNDS.get(verdict.justification.ground) or counted(len(verdict.slips), "étourderie")


def to_look_at(book: Gradebook) -> list[str]:
    """Return a line for each thing that the teacher should check."""
    rows = [f"{row.name} : {' '.join(row.to_look_at)}" for row in book.rows if row.to_look_at]
    close = [
        f"Copies proches : {listed(each.names)}. {' '.join(each.evidence)}"
        for each in book.close_copies
    ]
    return [*book.warnings, *rows, *strays(book), *close]


def to_review(book: Gradebook) -> list[str]:
    """Return a line for each reason to read some copies of an exercise."""
    return [
        f"{function}, chez {some_of([row.name for row in rows])} : {reason}"
        for function, reason, rows in book.to_review
    ]


def left_to_mark(book: Gradebook) -> list[str]:
    """Return a line for each question that is still to be marked by hand."""
    return [
        f"{name}, sur {number(answers[0][1].out_of)} : {counted(len(answers), 'copie')}."
        for name, answers in book.left_to_mark.items()
    ]


def questions(book: Gradebook) -> list[str]:
    """Return a line for each open question, with one call."""
    lines = []
    for question in book.questions:
        text, call = question.calls[0].text, on_one_line(question.calls[0].call)
        said = [f"{question.function} :", text, f"« {call} » :" if call else "", stakes(question)]
        lines.append(" ".join(filter(None, said)))
    return lines


def on_one_line(call: str) -> str:
    """Keep only the commands of a session."""
    commands = [line.removeprefix(">>> ") for line in call.split("\n") if line.startswith(">>> ")]
    return " ; ".join(commands) or call


def stakes(question: ClassQuestion) -> str:
    """Say how many copies wait on a question, and what they suggest."""
    count = len(question.pupils)
    waiting = f"{counted(count, 'copie')} en {'dépendent' if count > 1 else 'dépend'}."
    return f"{waiting} {question.evidence}".strip()


def timing(book: Gradebook) -> list[str]:
    """Return a line for each pupil who is late, or has several attempts."""
    lines = []
    for row in book.rows:
        counted, count = row.attempts.counted, len(row.attempts.every)
        said = [f"{row.lateness}." if row.lateness else ""]
        if counted and count > 1:
            said.append(
                f"{count} essais : « {counted.place} » compte ({which_attempt(row, book)})."
            )
        if any(said):
            lines.append(f"{row.name} : {' '.join(filter(None, said))}")
    return lines


def strays(book: Gradebook) -> list[str]:
    """Return a line for each file that is nobody's, and that may be somebody's work."""
    entries = [entry for entry in book.strays if not entry.is_harmless]
    return [f"{entry.origin} n'est pas noté : {entry.why}." for entry in entries]


def files_for_the_pupil(row: Row) -> list[Entry]:
    """Return the pupil's files that were not graded, and that they may wonder about."""
    files = row.graded.files if row.graded else ()
    if row.result:
        shown = [entry for entry in files if entry.reason and not entry.is_harmless]
    else:
        shown = [entry for entry in files if entry.reason not in (Reason.KIT, Reason.TECHNICAL)]
    return shown[:_MAX_FILES]
