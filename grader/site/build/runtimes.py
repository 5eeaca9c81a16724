"""Gather what each page holds whatever its exercises: Python, our code, and their licences."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from grader.common.installation import ours
from grader.kit.contents import PUPILS_HALF
from grader.site.build.document import Runtime, compressed
from grader.storage.archives import unzipped
from grader.toolchain import bundling, parts
from grader.toolchain.cache import cached_bytes

PUPILS_ENGINE = (
    *PUPILS_HALF,
    "site/__init__.py",
    "site/engine/__init__.py",
    "site/engine/opening.py",
    "site/engine/pupil.py",
    "site/engine/serving.py",
    "storage/__init__.py",
    "storage/archives.py",
)
TEACHERS_ENGINE = (
    "authoring/**/*.py",
    "classroom/**/*.py",
    "html/*.py",
    "html/templates/*",
    "importing/**/*.py",
    "kit/*.py",
    "kit/templates/*",
    "site/**/*.py",
    "site/build/templates/*.*",
    "storage/*.py",
)
# These work without their compiled parts, so a page takes these files from the installed ones.
_PUPILS_LIBRARIES = {"charset_normalizer": ["*.py"]}
_TEACHERS_LIBRARIES = {
    "et_xmlfile": ["*.py"],
    "filelock": ["**/*.py"],
    "jinja2": ["*.py"],
    "justhtml": ["**/*.py"],
    "latex2mathml": ["*.py", "*.txt", "../latex2mathml-*.dist-info/METADATA"],  # for its version
    "markdown_it": ["**/*.py"],
    "markupsafe": ["*.py"],
    "mdit_py_plugins": ["*.py", "dollarmath/*.py"],
    "mdurl": ["*.py"],
    "openpyxl": ["**/*.py"],
    "platformdirs": ["*.py"],
    "pygments": ["*.py", "filters/*.py", "formatters/*.py", "styles/*.py", "lexers/[_p][_my]*.py"],
    "sortedcontainers": ["*.py"],
    "yaml": ["*.py"],
}
_DISTRIBUTIONS = {"markdown_it": "markdown-it-py", "yaml": "pyyaml"}
_NOT_SHIPPED = ("ws", "@types/emscripten")
# Pyodide's package has no licence file.
_PYODIDE_LICENCE = (Path(__file__).parent / "templates" / "runtime.txt").read_text("utf-8")


def for_pupils() -> Runtime:
    modules = ours(*PUPILS_ENGINE) | _sources_of(_PUPILS_LIBRARIES)
    own = {name: _bundle(name) for name in ("frame.js", "engine.js")}
    own["engine.zip"] = parts.compiled("moteur-eleve", modules)
    script = _bundle("pupil.js").decode()
    return Runtime(script, _packed(own | parts.for_workers()), _licences(_PUPILS_LIBRARIES))


def for_teachers(libraries: Collection[str]) -> Runtime:
    """Return the rest of the teacher's, whose page also holds the pupils' runtime to write theirs.

    `libraries` are those that copies may use.
    """
    pupils = ours(*PUPILS_ENGINE)
    modules = {path: data for path, data in ours(*TEACHERS_ENGINE).items() if path not in pupils}
    modules |= _sources_of(_TEACHERS_LIBRARIES)
    own = {"teacher.zip": parts.compiled("moteur-professeur", modules)}
    own |= {f"{name}.zip": parts.library(name) for name in bundling.TEACHERS_WHEELS}
    wheels = [*bundling.TEACHERS_WHEELS, *(x for x in parts.LIBRARIES if x in libraries)]
    licences = _licences([*_PUPILS_LIBRARIES, *_TEACHERS_LIBRARIES], wheels)
    script = _bundle("teacher.js").decode()
    return Runtime(script, _packed(own | parts.for_copies(libraries)), licences)


def _bundle(name: str) -> bytes:
    return (bundling.folder() / name).read_bytes()


def _packed(given: parts.Parts) -> parts.Parts:
    def pack(name: str, data: bytes) -> bytes:
        return cached_bytes("gzip-" + re.sub(r"\W", "-", name), [data], lambda: compressed(data))

    return {name: pack(name, data) for name, data in given.items()}


def _sources_of(libraries: Mapping[str, list[str]]) -> dict[str, bytes]:
    files = {}
    for name, patterns in libraries.items():
        spec = importlib.util.find_spec(name)
        assert spec and spec.origin
        home = Path(spec.origin).parent
        for path in sorted(path for pattern in patterns for path in home.glob(pattern)):
            files[posixpath.normpath(path.relative_to(home.parent).as_posix())] = path.read_bytes()
    return files


def _licences(libraries: Iterable[str], wheels: Iterable[str] = ()) -> str:
    """Return the licences of Pyodide, of the npm packages, and of these Python libraries."""
    distributions = ["nsi-grader", *(_DISTRIBUTIONS.get(name, name) for name in libraries)]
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
    is_named_so = path.rpartition("/")[2].upper().startswith(("LICEN", "COPYING"))
    return is_named_so or ".dist-info/licenses/" in path
