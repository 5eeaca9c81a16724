"""Put a page together as one HTML file, with the licences of all that it holds.

The screen comes first in the file, so that it can be used while Python's parts still load.
"""

from __future__ import annotations

import base64
import gzip
import importlib.metadata
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.common.errors import GraderError
from grader.html import templates_of
from grader.storage.archives import unzipped
from grader.storage.outputs import Outputs
from grader.toolchain import bundling
from grader.toolchain.cache import cached_bytes
from grader.toolchain.parts import Parts

PAGE = "index.html"

_TEMPLATES = templates_of("grader.site.build")
_NOT_SHIPPED = ("ws", "@types/emscripten")
# Pyodide's package has no licence file.
_PYODIDE_LICENCE = (Path(__file__).parent / "templates" / "runtime.txt").read_text("utf-8")


def render(reader: str, parts: Parts, **fields: object) -> bytes:
    """Return a page's HTML. `reader` is `pupil` or `teacher`: each has a template and a script."""
    scripts = {name: (bundling.folder() / name).read_bytes() for name in ("frame.js", "engine.js")}
    packed = {name: _packed(f"{reader}-{name}", data) for name, data in (scripts | parts).items()}
    script = (bundling.folder() / f"{reader}.js").read_text("utf-8")
    return (
        template(f"{reader}.html").render(parts=packed, script=_inline(script), **fields).encode()
    )


def template(name: str) -> jinja2.Template:
    return _TEMPLATES.get_template(name)


def _packed(name: str, data: bytes) -> Markup:
    """Compress a part, and encode it in base 64."""
    slot = "gzip-" + re.sub(r"\W", "-", name)
    gzipped = cached_bytes(slot, [data], lambda: gzip.compress(data, mtime=0))
    return Markup(base64.b64encode(gzipped).decode())


def _inline(script: str) -> Markup:
    """Escape what would end or derail the `<script>` element that holds this JavaScript."""
    return Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script))


def refuse_somebodys_page(folder: Path, manifest: str) -> None:
    """Raise an error if the folder has an `index.html` that we did not write."""
    if Outputs(folder, manifest).is_somebodys(PAGE):
        raise GraderError(
            f"{folder / PAGE} existe déjà, et n'est pas une page que le correcteur a écrite. "
            "Choisissez un autre dossier."
        )


def licences(distributions: Iterable[str], wheels: Iterable[str] = ()) -> str:
    """Return the licences of Pyodide, of the npm packages, and of these Python libraries."""
    texts = [*map(_installed_licence, distributions), _PYODIDE_LICENCE, *_npm_licences()]
    texts += [_licence_in(name, unzipped(bundling.wheel(name))) for name in wheels]
    return f"\n\n{'=' * 80}\n\n".join(text.strip() for text in texts) + "\n"


def _npm_licences() -> Iterator[str]:
    for folder in bundling.npm_packages():
        package = json.loads((folder / "package.json").read_bytes())
        if package["name"] not in (*_NOT_SHIPPED, "pyodide"):
            files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
            yield _licence_in(f"{package['name']} {package['version']}", files)


def _installed_licence(name: str) -> str:
    files = {
        str(file): file.read_binary()
        for file in importlib.metadata.files(name) or []
        if file.parts[0].endswith(".dist-info") and _is_a_licence(file.name)
    }
    return _licence_in(name, files)


def _licence_in(title: str, files: Mapping[str, bytes]) -> str:
    """Return the title, followed by the text of each licence among these files."""
    paths = sorted(filter(_is_a_licence, files))
    texts = [files[path].decode(errors="replace") for path in paths]
    return "\n\n".join([title, *dict.fromkeys(texts)])


def _is_a_licence(path: str) -> bool:
    return path.rpartition("/")[2].upper().startswith(("LICEN", "COPYING"))
