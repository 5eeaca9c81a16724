"""Recognise how a download is laid out, and group its files into hand-ins.

A kind of source is a module with `take(folder, course)`. It takes the files that it recognises,
and leaves the others to the next one in `SOURCES`.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from grader.classroom.intake.files import Entry, Parts
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Take
from grader.classroom.intake.sources import capytale, folders, moodle, named_files, repositories

SOURCES: list[Take] = [
    capytale.take,
    moodle.take,
    repositories.take,
    folders.take,
    named_files.take,
]


def recognise(entries: list[Entry], name: str, course: Course) -> Download:
    download = Download()
    pending = [Folder(name, tuple(entries), is_top=True)]
    while pending:
        folder = pending.pop(0)
        for take in SOURCES:
            taken = take(folder, course)
            download += taken.download
            pending += taken.inner
            is_alone = folder.is_top and not taken.download.hand_ins
            folder = replace(folder, entries=taken.rest, is_top=is_alone)
    return replace(download, hand_ins=tuple(map(with_distinct_paths, download.hand_ins)))


def with_distinct_paths(hand_in: HandIn) -> HandIn:
    """An archive may hold two files of the same name."""
    seen: Counter[Parts] = Counter()
    distinct = []
    for entry in hand_in.files:
        seen[entry.parts] += 1
        count = seen[entry.parts]
        distinct.append(entry if count == 1 else entry.at(f"doublon {count}", *entry.parts))
    return replace(hand_in, files=tuple(distinct))
