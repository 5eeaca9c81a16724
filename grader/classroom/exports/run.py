"""Everything that the exports are made from."""

from __future__ import annotations

from dataclasses import dataclass

from grader.classroom.gradebook import Gradebook
from grader.classroom.history import History
from grader.classroom.people.roster import Roster
from grader.classroom.results import Provenance


@dataclass(frozen=True)
class ClassRun:
    """One run of `classe`: its gradebook, where it comes from, and the results before it."""

    book: Gradebook
    roster: Roster | None
    history: History
    pack: Provenance
    source: Provenance
