"""Stop before any grading if the copies seem to be another assignment's, or another class's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.intake.contents import Sniffer, text_in, worth_searching
from grader.classroom.intake.hand_ins import Course, Download, HandIn, Layout
from grader.classroom.intake.matching import Attribution
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.names import looks_like_a_group
from grader.common.errors import GraderError
from grader.common.text import listed, shorten
from grader.pack import naming


class UnlikelyJobError(GraderError):
    """A doubt that the teacher may overrule. It names the likelier assignment, if there is one."""

    def __init__(self, doubt: str, advice: str, assignment: str = "") -> None:
        super().__init__(
            f"{doubt} Rien n'a été modifié.\n{advice} Pour corriger quand même, ajoutez --forcer."
        )
        self.doubt, self.assignment = doubt, assignment


def refuse_another_activity(download: Download, course: Course) -> None:
    """Refuse the job if the download itself says that it is for other assignments."""
    others = download.other_assignments
    if not others:
        return
    known = next((name for name in others if name in course.pack.assignments), "")
    raise UnlikelyJobError(
        f"Ce rapport vient d'une activité sur {shorten(listed(others), 100)}, "
        f"et non sur {course.sniffer.assignment.name}.",
        f"Écrivez plutôt --devoir {known}." if known else "Changez de rapport, ou de --pack.",
        known,
    )


def refuse_another_assignment(matches: Sequence[Attribution], course: Course) -> None:
    """Refuse the job if most copies rather answer another assignment.

    Copies that hold nothing, or this assignment's starter, are only those of an idle class.
    """
    asked = course.sniffer.assignment.name
    copies = [each.versions[-1] for each in matches if _programs(each.versions[-1])]
    others = [Sniffer(course.pack, x) for x in course.pack.assignments.values() if x.name != asked]
    likely = Counter(filter(None, (_other_assignment(copy, others, course) for copy in copies)))
    if 2 * likely.total() > len(copies):
        [(name, _)] = likely.most_common(1)
        which = (
            f"{likely.total()} copies sur {len(copies)} semblent"
            if copies[1:]
            else "La copie semble"
        )
        doubt = f"{which} répondre au devoir {name}, et non à {asked}."
        raise UnlikelyJobError(doubt, f"Écrivez plutôt --devoir {name}.", name)


def _programs(copy: HandIn) -> list[str]:
    return [entry.path for entry in copy.files if not (entry.reason or entry.is_data)]


def _other_assignment(copy: HandIn, others: list[Sniffer], course: Course) -> str | None:
    """Return the assignment that the copy rather answers, by its files' names or its functions."""
    named = {naming.mentioned(path, course.pack.assignment_names) for path in _programs(copy)}
    if course.sniffer.assignment.name in named:
        return None
    text = "\n".join(map(text_in, worth_searching(copy.files)))
    own = course.sniffer.functions_of(text)
    if len(own) >= len(course.sniffer.assignment.items):
        return None
    fits = {}
    for other in others:
        name, found = other.assignment.name, other.functions_of(text)
        is_named = name in named
        if (found - own and (is_named or not own)) or (is_named and not own):
            fits[name] = (is_named, len(found) / len(other.assignment.items), len(found))
    return max(fits, key=fits.__getitem__, default=None)


def refuse_another_list(matches: Sequence[Attribution], course: Course, file: Path) -> None:
    """Refuse the job if most copies are of pupils who are not in the roster.

    Two classes share a few first names, and a class may have a newcomer.
    """
    with_a_copy = {pupil for each in matches for pupil in each.pupils}
    strangers = [each for each in matches if _is_a_stranger(each, course)]
    known = [each for each in matches if each.basis is not MatchBasis.NONE]
    if len(strangers) > len(known) + 1 and 2 * len(with_a_copy) <= len(course.roster.pupils):
        raise UnlikelyJobError(
            f"{len(strangers)} copies sur {len(matches)}, dont « {strangers[0].name} », ne portent "
            f"aucun nom de la liste {file.name}. Est-ce celle d'une autre classe ?",
            "Changez --eleves.",
        )


def _is_a_stranger(match: Attribution, course: Course) -> bool:
    """Tell whether the roster should know a copy's name, and does not.

    A list of names need not know the groups, nor the logins.
    """
    is_a_login = match.hand_in.layout is Layout.REPOSITORY and not course.roster.by_login
    may_be_a_group = looks_like_a_group(match.name) or course.roster.may_be_several(match.name)
    return match.basis is MatchBasis.NONE and not (is_a_login or may_be_a_group)
