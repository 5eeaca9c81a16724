"""Tell by its contents whether a file is work to grade, and if not, what it is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable

from grader.classroom.intake.files import Entry, Reason
from grader.common.errors import GraderError
from grader.common.text import fold
from grader.model.exercise import Assignment, Form
from grader.pack.compiled import Pack
from grader.pack.subjects import Subject
from grader.submission.reading import WEB_PAGE, other_format, readable_text

_OF_A_KIT = ("enonces.html", "result.json", "results.json", "release-body.md", "rapport.xml")
_IN_A_LAUNCHER = rb"from grader\.(cli\.launcher|notebook) import"
_IN_A_PAGE = b'<meta name="generator" content="nsi-grader site">'
_LONGEST_HEADER = 300
_MAX_SEARCHED = 20  # files
# A body is code on the header's line, a next line that is indented or pasted, or a notebook's `\n`.
_BODY = re.compile(r".*(?::[^\S\n]*[\w(\[]|\n\s*?(?:[^\S\n]|\.\.\.|\d|return)|\\n)")


class Sniffer:
    """A search for an assignment's functions in any text, which parses nothing."""

    def __init__(self, pack: Pack, assignment: Assignment) -> None:
        self.assignment = assignment
        self.subject = pack.subject(assignment.subject) if assignment.subject else Subject({})
        self._subjects_data = {posixpath.basename(name) for name, _ in self.subject.data}
        names = []
        for item in assignment.items:
            signature = pack.signatures[item.exercise]
            own = signature.about if signature.form is Form.BY_HAND else signature.aliases
            names += [name.rpartition(".")[2] for name in (item.name, *own)]
        with_def = rf"d[eé]f\s+(?=(?:{_any_of(names)})s?\b)"
        with_lambda = rf"^[ \t]*(?=(?:{_any_of(names)})s? *= *lambda\b)"
        self._header = re.compile(rf"(?im)(?:{with_def}|{with_lambda})(\w+)")

    def functions_in(self, entry: Entry) -> set[str]:
        return self.functions_of(text_in(entry))

    def functions_of(self, text: str) -> set[str]:
        """Return the assignment's functions in a text. A header with no body is a statement's."""
        found = set()
        for match in self._header.finditer(text):
            if _BODY.match(text[match.end() : match.end() + _LONGEST_HEADER]):
                found.add(fold(match[1]))
        return found

    def sorted_out(self, entry: Entry) -> Entry:
        """Return the entry as it is if it is to be graded, or else with the reason why not."""
        if entry.reason:
            return entry
        if entry.name in _OF_A_KIT:
            return entry.aside(Reason.KIT)
        try:
            data = entry.read()
        except GraderError as error:
            return entry.aside(Reason.UNREADABLE, error.reason)
        if not data.strip():
            return entry.aside(Reason.EMPTY)
        if entry.is_code:
            return entry.aside(Reason.KIT) if re.search(_IN_A_LAUNCHER, data) else entry
        if _IN_A_PAGE in data[:1000]:
            return entry.aside(Reason.KIT)
        if self.subject.has(entry.name, data) or entry.name in self._subjects_data:
            return entry.aside(Reason.KIT, "fait partie du sujet")
        text = readable_text(entry.name, data)
        return entry if self.functions_of(text or "") else _not_a_program(entry, data, text)


def worth_searching(entries: Iterable[Entry]) -> list[Entry]:
    """Return a few of one copy's files, its programs first."""
    return sorted(entries, key=lambda entry: not entry.is_code)[:_MAX_SEARCHED]


def text_in(entry: Entry) -> str:
    """Return a file's text, or "" if it is set aside or cannot be read."""
    try:
        return "" if entry.reason else readable_text(entry.name, entry.read()) or ""
    except GraderError:
        return ""


def _any_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(name.removesuffix("s")) for name in names)


def _not_a_program(entry: Entry, data: bytes, text: str | None) -> Entry:
    kind = other_format(data) or "un fichier binaire"
    if entry.is_data:
        return entry.aside(Reason.DATA)
    if text is not None or kind == WEB_PAGE:
        return entry.aside(Reason.LINK if b"https://" in data else Reason.TEXT)
    reason = Reason.PICTURE if re.search("image|photo", kind) else Reason.DOCUMENT
    return entry.aside(reason, f"c'est {kind}, que le correcteur ne lit pas")
