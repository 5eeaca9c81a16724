"""Put a page together as one HTML file.

The screen comes first in the file, so that it can be used while Python's parts still load.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import re
from collections.abc import Mapping
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from grader.html import templates_of

PAGE = "index.html"
# A runtime is handed to the teacher's page as its parts, and these two more.
SCRIPT, LICENCES = "pupil.js", "pupil.txt"

_TEMPLATES = templates_of("grader.site.build")


class Runtime(NamedTuple):
    """What a page holds, whatever its exercises."""

    script: str  # the screen's
    parts: Mapping[str, bytes]  # compressed, by name
    licences: str

    @classmethod
    def of_parts(cls, parts: Mapping[str, bytes]) -> Runtime:
        others = {name: data for name, data in parts.items() if name not in (SCRIPT, LICENCES)}
        script, licences = (gzip.decompress(parts[name]).decode() for name in (SCRIPT, LICENCES))
        return cls(script, others, licences)

    @property
    def digest(self) -> str:
        parts = [self.parts[name] for name in sorted(self.parts)]
        return hashlib.sha256(b"".join(parts)).hexdigest()[:16]

    def as_parts(self) -> dict[str, bytes]:
        texts = {SCRIPT: self.script, LICENCES: self.licences}
        return {**self.parts, **{name: compressed(text.encode()) for name, text in texts.items()}}


def render(reader: str, runtime: Runtime, own: Mapping[str, bytes], **fields: object) -> bytes:
    """Return the HTML of a page with these parts of its own. `reader` is `pupil` or `teacher`."""
    parts = {**runtime.parts, **{name: compressed(data) for name, data in own.items()}}
    page = template(f"{reader}.html").render(
        fields,
        parts={name: Markup(base64.b64encode(data).decode()) for name, data in parts.items()},
        script=_inline(runtime.script),
        licences=runtime.licences,
    )
    return page.encode()


def template(name: str) -> jinja2.Template:
    return _TEMPLATES.get_template(name)


def compressed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _inline(script: str) -> Markup:
    """Escape what would end or derail the `<script>` element that holds this JavaScript."""
    return Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script))
