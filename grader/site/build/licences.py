"""The licences of what a page holds."""

from __future__ import annotations

import importlib.metadata
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.storage.archives import unzipped
from grader.toolchain import bundling

_NOT_SHIPPED = ("ws", "@types/emscripten")
# Pyodide's package has no licence file.
_RUNTIME = (Path(__file__).parent / "templates" / "runtime.txt").read_text("utf-8")


def notices(distributions: Iterable[str], wheels: Iterable[str] = ()) -> str:
    texts = [*map(_of_distribution, distributions), _RUNTIME, *_of_npm_packages()]
    texts += [_titled(name, unzipped(bundling.wheel(name))) for name in wheels]
    return f"\n\n{'=' * 80}\n\n".join(text.strip() for text in texts) + "\n"


def _of_npm_packages() -> Iterator[str]:
    for folder in bundling.npm_packages():
        package = json.loads((folder / "package.json").read_bytes())
        if package["name"] not in (*_NOT_SHIPPED, "pyodide"):
            files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
            yield _titled(f"{package['name']} {package['version']}", files)


def _of_distribution(name: str) -> str:
    files = {
        str(file): file.read_binary()
        for file in importlib.metadata.files(name) or []
        if file.parts[0].endswith(".dist-info") and _is_a_licence(file.name)
    }
    return _titled(name, files)


def _titled(title: str, files: Mapping[str, bytes]) -> str:
    licences = sorted(filter(_is_a_licence, files))
    texts = [files[path].decode(errors="replace") for path in licences]
    return "\n\n".join([title, *dict.fromkeys(texts)])


def _is_a_licence(path: str) -> bool:
    return path.rpartition("/")[2].upper().startswith(("LICEN", "COPYING"))
