"""What the teacher must check before trusting a mark: in a copy, and among a pupil's attempts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from grader.classroom.attempts import Attempt, Attempts
from grader.classroom.grading import Graded
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Layout
from grader.common.text import counted, listed, number
from grader.model.exercise import Terms
from grader.model.result import Result, Status

_MAX_NAMED_FILES = 3
_MIN_HANDOUT_COPIES = 3
_FOR_THE_TEACHER = {
    "operation_refusee": "a tenté une opération refusée (fichier, réseau ou processus)",
    "cellule_de_texte": "est écrite dans une cellule de texte (Markdown), et compte pour 0",
    "conflit_git": "contient un conflit Git, et compte pour 0",
}


def with_its_doubts(graded: Graded, handouts: Collection[str]) -> Attempt:
    """Return a copy as an attempt, whose mark is withheld if it may leave some of the work out."""
    known = graded.hand_in.doubts
    if graded.failure:
        failure = f"Le correcteur n'a pas pu noter cette copie : {graded.failure}"
        return Attempt(graded, (*known, failure))
    own = [entry for entry in graded.files if not _is_a_handout(graded, entry, handouts)]
    result = graded.result
    if result is None:
        return Attempt(graded, (*known, *_about_nothing_to_grade(graded, own)))
    unopened = [entry for entry in own if _may_hold_more(entry, result)]
    unread = _about_files("Fichier non lu", unopened)
    doubts = (*known, *unread, *result.choices, *_about_verdicts(result))
    is_begun = any(verdict.attempted for verdict in result.verdicts)
    is_withheld = (bool(unopened) and not result.passed) or (graded.has_starter and not is_begun)
    return Attempt(graded, doubts, is_withheld)


def about_attempts(attempts: Attempts, terms: Terms) -> Iterator[str]:
    """Yield the doubts about which attempt should count."""
    if attempts.is_lateness_unclear:
        yield (
            "Sa dernière copie est en retard, et rien ne dit laquelle c'est : "
            f"{_with_their_marks(attempts.every)}. Numérotez-les (v1, v2), "
            "pour que la pénalité aille à la bonne."
        )
        return
    if attempts.counted is None:
        yield (
            "Plusieurs copies, et rien ne dit laquelle est la dernière : "
            f"{_with_their_marks(attempts.every)}. Donnez "
            "l'essai qui compte dans vos ajustements, ou numérotez-les (v1, v2)."
        )
        return
    if attempts.left_out:
        place, left_out = attempts.counted.place, listed(attempts.left_out)
        yield f"L'essai qui compte, « {place} », n'a pas {left_out}. Un autre l'a."
    if attempts.counted.graded.hand_in.layout is Layout.SCORM:
        yield from _about_a_draft(attempts.counted, attempts.every)
    if terms.keeps_the_best and attempts.has_a_better_push:
        yield (
            "Classroom 50 a mieux noté un envoi plus ancien, dont le code n'est pas dans le "
            "téléchargement. Seul le dernier est noté ici : ajustez la note, si elle est à garder."
        )


def _about_a_draft(counted: Attempt, every: Sequence[Attempt]) -> Iterator[str]:
    """A platform gets the code as it is typed: the pupil may not have meant the last to count."""
    marks = [attempt.standing or 0 for attempt in every]
    if counted.standing is not None and counted.standing < max(marks):
        yield (
            f"C'est son dernier code qui compte, mais un autre vaut {number(max(marks))}. Pour "
            f"garder celui-là, choisissez l'essai {marks.index(max(marks)) + 1}."
        )


def handouts_among(copies: Sequence[Graded]) -> set[str]:
    """Return the digests of the documents that most of the class has: the teacher gave them."""
    counts = Counter(digest for copy in copies for digest in set(copy.digests.values()))
    enough = max(_MIN_HANDOUT_COPIES, len(copies) // 2 + 1)
    return {digest for digest, count in counts.items() if digest and count >= enough}


def _with_their_marks(attempts: Iterable[Attempt]) -> str:
    return listed(
        f"« {attempt.place} » ({'pas de note' if attempt.mark is None else number(attempt.mark)})"
        for attempt in attempts
    )


def _is_a_handout(graded: Graded, entry: Entry, handouts: Collection[str]) -> bool:
    """Tell whether the teacher gave this file. With no program, it is what the pupil hands in."""
    is_beside_a_program = graded.result is not None or graded.has_starter
    is_a_document = entry.reason is not Reason.UNREADABLE and "archive" not in entry.why
    return is_beside_a_program and is_a_document and graded.digests.get(entry) in handouts


def _may_hold_more(entry: Entry, result: Result) -> bool:
    """Tell whether an unread file may hold some of the work.

    Programs draw pictures, so a picture matters only where a function is missing.
    """
    if entry.reason in (Reason.PICTURE, Reason.LINK):
        return not all(verdict.attempted for verdict in result.verdicts)
    return entry.reason in (Reason.DOCUMENT, Reason.UNREADABLE, Reason.MISFILED)


def _about_nothing_to_grade(graded: Graded, own: list[Entry]) -> list[str]:
    """Return a doubt that names the files which may be the pupil's work, if there are any."""
    suspects = [entry for entry in own if not entry.is_harmless]
    if not any(entry.reason is Reason.NO_WORK for entry in own):  # so they came with no starter
        suspects += [entry for entry in own if entry.may_hide_work or _is_their_data(entry)]
    elif graded.hand_in.layout is Layout.MOODLE and not graded.has_starter:  # the wrong file?
        suspects += [entry for entry in own if entry.reason is Reason.NO_WORK]
    return _about_files("Aucun programme à noter", suspects)


def _is_their_data(entry: Entry) -> bool:
    return entry.reason is Reason.DATA and not entry.name.lower().startswith(("readme", "licen"))


def _about_files(opening: str, entries: list[Entry]) -> list[str]:
    if not entries:
        return []
    files = [f"{entry.path} : {entry.why}." for entry in entries[:_MAX_NAMED_FILES]]
    if len(entries) > _MAX_NAMED_FILES:
        files.append(f"Et {counted(len(entries) - _MAX_NAMED_FILES, 'autre')}.")
    return [f"{opening}. {' '.join(files)}"]


def _about_verdicts(result: Result) -> Iterator[str]:
    for verdict in result.marked:
        problem = verdict.problem
        if verdict.questions:
            yield f"{verdict.name} attend votre réponse à une question."
        elif problem and verdict.status is Status.UNGRADED:
            yield f"{verdict.name} n'est pas évaluée. L'élève lit : « {problem.explanation} »"
        elif problem and problem.mistake in _FOR_THE_TEACHER:
            yield f"{verdict.name} {_FOR_THE_TEACHER[problem.mistake]}."
    if not any(verdict.attempted for verdict in result.verdicts):
        yield "La copie contient du code, mais aucune des fonctions demandées."
