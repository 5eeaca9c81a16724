"""Read what a list says of a pupil's lateness. What is not understood is never a yes."""

from __future__ import annotations

import re

from grader.common.text import fold

LATE = "En retard"

_UNIT = r"s|secs?|mins?|minutes?|h|heures?|j|jours?|semaines?"
_DURATION = rf"(?:\d+(?:[.,]\d+)? ?(?:{_UNIT}) ?)+\d*"
_YES = (
    r"oui|o|x|yes|y|true|vrai|1|[✓✔☑]|late"
    rf"|(?:rendue? )?(?:en )?retard(?: de {_DURATION})?|{_DURATION}"
)
_NO = (
    r"non|no|n|false|faux|0|☐|ras|r\.a\.s|aucun(?: retard)?|on time"
    r"|(?:rendue? )?(?:a l'heure|a temps|dans les temps|dans les delais)"
    r"|(?:pas|sans) (?:de |en )?retard|(?:retard )?(?:excuse|justifie)e?"
)
# In Moodle, "Le devoir est en retard de…" is about work that has not come.
_LATE_IN_MOODLE = r"En retard de (.+)|(\d.*) late"
_ABOUT_LATENESS = r"(?<!est en )\bretard\b|\blate\b"


def lateness_in(cell: str) -> str | None:
    """Return how late the work is, "" if it is on time, or None if the cell says nothing.

    Raise `ValueError` if the cell is not understood.
    """
    said = fold(cell).replace("’", "'").strip(" .!-–—")
    if not said:
        return None
    is_no_time = re.fullmatch(_DURATION, said) and not re.search("[1-9]", said)
    if is_no_time or re.fullmatch(_NO, said):
        return ""
    if re.fullmatch(_YES, said):
        return LATE
    raise ValueError(cell)


def lateness_in_a_status(status: str) -> str | None:
    """The same, for a status, whose parts are mostly about something else."""
    for part in status.split(" - "):
        found = re.fullmatch(_LATE_IN_MOODLE, part)
        if found:
            return f"{LATE} de {found[1] or found[2]}"
        if re.search(_ABOUT_LATENESS, fold(part)):
            return lateness_in(part)
    return None
