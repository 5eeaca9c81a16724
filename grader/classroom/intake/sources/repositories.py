"""Cloned repositories, named `<classroom>-<assignment>-<login>`, and Classroom 50's scores."""

from __future__ import annotations

import re
from itertools import takewhile

from grader.classroom.intake.files import Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken

_MARKERS = (".git", ".github", ".classroom50.yaml", ".gitlab-ci.yml")
_SCORES = "scores.csv"


def is_repository(folder: Folder) -> bool:
    return any(entry.name in _MARKERS for entry in folder.files)


def take(folder: Folder, course: Course) -> Taken:
    clones = [inner for inner in folder.folders if is_repository(inner)]
    if len(folder.folders) == 1 and clones:
        # Alone, it may well be the teacher's own repository, with the class in it.
        clones = clones if any(map(course.is_named_after_an_assignment, clones[0].files)) else []
    lists = [entry for entry in folder.files if entry.name == _SCORES and not entry.reason]
    lists = lists if folder.folders else []
    prefix = _prefix([clone.title for clone in clones], course)
    hand_ins = [
        HandIn(
            Layout.REPOSITORY,
            re.sub(prefix, "", clone.title),
            clone.title,
            clone.entries,
            folder.group,
        )
        for clone in clones
    ]
    strays = [entry.aside(Reason.LIST) for entry in lists]
    rest = tuple(entry for entry in folder.without(clones) if entry not in lists)
    return Taken(rest, Download(tuple(hand_ins), tuple(strays), lists=tuple(lists)))


def _prefix(names: list[str], course: Course) -> str:
    """A pattern for what comes before the login. Each part of a name may hold hyphens."""
    columns = zip(*(name.split("-")[:-1] for name in names)) if len(names) > 1 else ()
    shared = takewhile(lambda parts: len(set(parts)) == 1, columns)
    whole_parts = "".join(f"{parts[0]}-" for parts in shared).removesuffix("group-")
    assignments = [f"(?:.*-)?{re.escape(name)}-" for name in course.pack.assignment_names]
    return f"^(?:{'|'.join([*assignments, re.escape(whole_parts)])})"
