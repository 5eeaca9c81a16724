"""A page is one file: its screen first, so that it can be used while Python's parts still load."""

from __future__ import annotations

import base64
import gzip
import re
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.common.errors import GraderError
from grader.html import templates_of
from grader.storage.outputs import Outputs
from grader.toolchain import bundling
from grader.toolchain.cache import remembered
from grader.toolchain.parts import Parts

PAGE = "index.html"

_TEMPLATES = templates_of("grader.site.build")


def template(name: str) -> jinja2.Template:
    return _TEMPLATES.get_template(name)


def render(reader: str, parts: Parts, **fields: object) -> bytes:
    """`reader` is `pupil` or `teacher`, which each have a template and a script."""
    scripts = {name: (bundling.folder() / name).read_bytes() for name in ("frame.js", "engine.js")}
    packed = {name: _packed(f"{reader}-{name}", data) for name, data in (scripts | parts).items()}
    script = (bundling.folder() / f"{reader}.js").read_text("utf-8")
    inert = Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script))
    return template(f"{reader}.html").render(parts=packed, script=inert, **fields).encode()


def _packed(name: str, data: bytes) -> Markup:
    slot = "gzip-" + re.sub(r"\W", "-", name)
    return Markup(base64.b64encode(remembered(slot, [data], lambda: _gzipped(data))).decode())


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def refuse_somebodys_page(folder: Path, manifest: str) -> None:
    if Outputs(folder, manifest).is_somebodys(PAGE):
        raise GraderError(
            f"{folder / PAGE} existe déjà, et n'est pas une page que le correcteur a écrite. "
            "Choisissez un autre dossier."
        )
