"""Read the code that a web page shows, such as Moodle's online text."""

from __future__ import annotations

import re
from html.parser import HTMLParser

_BLOCK_TAGS = ("p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN_TAGS = ("script", "style", "title")
_UNCLOSED_TAG = r"<(?=[^<>]*(?:<|\Z))(?!!--)"  # the parser would read on to the end from each one
# The parser raises on a marked section that it does not know, and on a very long number.
_UNREADABLE_HTML = r"<!\[(?:end)?if[^<>]*>|&#[xX]?\w{20,};?"


def shown_text(page: str) -> str:
    """Return the lines that a web page shows, with their margins."""
    reader = _PageReader()
    page = re.sub(_UNREADABLE_HTML, "", re.sub(_UNCLOSED_TAG, "&lt;", page))
    reader.feed(page.replace("<![", "&lt;!["))
    reader.close()
    return "".join(reader.parts).replace("\u00a0", " ")


class _PageReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts = [""]
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN_TAGS
        if tag == "br":
            self.parts.append("\n")
        elif tag in _BLOCK_TAGS:
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in _BLOCK_TAGS:
            self._end_line()

    def handle_data(self, data: str) -> None:
        if self.parts[-1] == "\n":  # editors break their own source after a tag
            data = re.sub(r"^\n", "", data)
        if data and not self._unseen:
            self.parts.append(data)

    def _end_line(self) -> None:
        if self.parts[-1] and not self.parts[-1].endswith("\n"):
            self.parts.append("\n")
