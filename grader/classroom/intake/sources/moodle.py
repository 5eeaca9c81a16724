"""Moodle's and Éléa's archive: `Léa Martin_4821_assignsubmission_file`, a folder or a prefix."""

from __future__ import annotations

import re
from dataclasses import replace

from grader.classroom.intake.files import Entry
from grader.classroom.intake.hand_ins import Course, Download, Folder, HandIn, Layout, Taken

_NAME = re.compile(
    r"(?P<prefix>(?P<name>[^_]*)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+)(?:_(?P<file>.*))?"
)


def is_named_by_moodle(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def take(folder: Folder, course: Course) -> Taken:
    found: dict[tuple[str, ...], tuple[HandIn, list[Entry]]] = {}
    rest = []
    for entry in folder.entries:
        matches = [_NAME.fullmatch(part) for part in entry.parts]
        match = next(filter(None, matches), None)
        if match is None:
            rest.append(entry)
            continue
        name, id = match["name"], match["id"] or ""
        hand_in = HandIn(Layout.MOODLE, name, match["prefix"], (), moodle_id=id)
        depth = matches.index(match)
        download, below = entry.parts[:depth], entry.parts[depth + 1 :]
        inside = (match["file"], *below) if match["file"] else below or ("",)
        _, files = found.setdefault((*download, id, name), (hand_in, []))
        files.append(entry.at(*inside))
    hand_ins = [replace(hand_in, files=tuple(files)) for hand_in, files in found.values()]
    return Taken(tuple(rest), Download(tuple(hand_ins)))
