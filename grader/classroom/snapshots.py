"""Keep a graded class beside its results, so that the teacher's page can review it without grading.

The file holds nothing that the teacher has typed. A release that cannot read it asks for the copies
again.
"""

from __future__ import annotations

from typing import NamedTuple

from grader.classroom import records
from grader.classroom.gradebook import Gradebook
from grader.classroom.people.roster import Roster
from grader.common.errors import GraderError

SNAPSHOT = "relecture.json"


class Snapshot(NamedTuple):
    """A class before any adjustment. Its files are named, but can no longer be read."""

    book: Gradebook
    roster: Roster | None


def dumped(snapshot: Snapshot) -> bytes:
    return records.dumped(snapshot)


def loaded(name: str, data: bytes) -> Snapshot:
    """Read a snapshot. `name` is what an error calls it."""
    try:
        return Snapshot(*records.loaded(data))
    except records.DAMAGE:
        raise GraderError(
            f"{name} : ce fichier est abîmé, ou vient d'une autre version du correcteur. "
            "Déposez aussi les copies, pour les corriger ici."
        ) from None
