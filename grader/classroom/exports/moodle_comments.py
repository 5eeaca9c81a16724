"""Our comment in a worksheet's cell, which the teacher may have written in since the last run."""

from __future__ import annotations

import html
import re

from grader.classroom.exports import wording
from grader.classroom.people.names import words
from grader.classroom.row import Row
from grader.pack.layout import digest
from grader.report import feedback

_START, _END = "Correction automatique.", "Fin de la correction automatique"
# A download may lose the tags, and the first release wrote no seal.
_OURS = (
    rf"(?s)(?:<p>)?{_START}(?P<text>(?:(?!{_START}).)*?)"
    rf"{_END}(?: \((?P<seal>\w+)(?:-(?P<mark>\w+))?\))?\.(?:</p>)?"
)


def with_our_comment(cell: str, row: Row, mark: float | None) -> str:
    """An earlier comment of ours is replaced, unless the teacher has changed a word of it.

    Its seal also remembers the `mark` that we write beside it, if any.
    """
    theirs = re.sub(_OURS, lambda found: "" if _is_intact(found) else found.group(), cell)
    text = _comment(row)
    seal = _seal(text) if mark is None else f"{_seal(text)}-{_seal_of_a_mark(mark)}"
    return f"{theirs}<p>{_START}{text}{_END} ({seal}).</p>"


def came_with(cell: str, mark: float) -> bool:
    """Whether we wrote that mark beside a comment of this cell."""
    return any(found["mark"] == _seal_of_a_mark(mark) for found in re.finditer(_OURS, cell))


def _seal_of_a_mark(mark: float) -> str:
    return digest([f"{mark:.2f}".encode()])[:6]


def _is_intact(found: re.Match[str]) -> bool:
    return found["seal"] in (None, _seal(found["text"]))


def _seal(text: str) -> str:
    """Depends on the letters and digits alone, whatever Moodle does to tags and spaces."""
    shown = html.unescape(re.sub(r"</?(?:p|pre|br)\b[^<>]*>", "", text))
    return digest(["".join(words(shown)).encode()])[:6]


def _comment(row: Row) -> str:
    lines = []
    for verdict in row.result.verdicts if row.result else []:
        lines.append(f"{verdict.name} : {feedback.score(verdict)}")
        lines += [f"    {line}" for line in feedback.lines(verdict)]
    details = html.escape("\n".join(lines)).replace("\n", "<br>")
    block = details and f'<pre style="white-space: pre-wrap">{details}</pre>'
    return f" {html.escape(wording.comment(row))}</p>{block}<p>"
