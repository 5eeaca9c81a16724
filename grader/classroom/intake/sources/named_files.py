"""Files named after their pupils. This source comes last, and takes all that is left."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken
from grader.common.text import fold


@dataclass
class _Pile:
    """The files of one name."""

    name: str
    files: list[Entry] = field(default_factory=list)
    topics: set[str | None] = field(default_factory=set)  # what its programs mention

    def accepts(self, entry: Entry, topic: str | None) -> bool:
        """`dupont_ex5.py` goes with `dupont_vote.py`; two `dupont_ex5` may be namesakes'."""
        if not (entry.is_code and self.topics):
            return True
        return topic is not None and not self.topics & {None, topic}


def take(folder: Folder, course: Course) -> Taken:
    strays, piles = [], []
    latest: dict[str, _Pile] = {}
    for entry in folder.files:
        name, topic = course.name_in(entry.name), course.topic_of(entry.name)
        if entry.is_harmless or "/" in entry.name or re.fullmatch(r"\W*(\(\d+\))?", name):
            strays.append(entry.aside(Reason.DATA if entry.is_data else Reason.NAMELESS))
            continue
        pile = latest.get(fold(name))
        if pile is None or not pile.accepts(entry, topic):
            pile = latest[fold(name)] = _Pile(name)
            piles.append(pile)
        pile.files.append(entry)
        if entry.is_code:
            pile.topics.add(topic)
    hand_ins = [_hand_in(pile, folder, course) for pile in piles]
    return Taken((), Download(tuple(hand_ins), tuple(strays)))


def _hand_in(pile: _Pile, folder: Folder, course: Course) -> HandIn:
    files = tuple(map(course.sniffer.sorted_out, pile.files))
    programs = [
        each
        for each in files
        if not each.reason or (each.is_code and each.reason is not Reason.KIT)
    ]
    label = (programs or files)[0].name
    return HandIn(Layout.FILES, pile.name, label, files, folder.group, is_loose=not programs)
