"""What an interpreter is started from, by the names that `typescript/parts.ts` knows."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection, Mapping

from grader.common.errors import GraderError
from grader.common.installation import PACKAGE, ours
from grader.runner.wasm.deno import Host, Launch
from grader.storage.archives import unzipped, zipped
from grader.toolchain import bundling, machine
from grader.toolchain.cache import remembered

Parts = dict[str, bytes]

LIBRARIES = ("numpy",)  # those of pupils that exist for WebAssembly
_IN_A_CELL = (
    "__init__.py",
    "common/__init__.py",
    "common/record.py",
    "common/text.py",
    "site/__init__.py",
    "site/engine/__init__.py",
    "site/engine/console.py",
    "diagnosis/__init__.py",
    "diagnosis/translations.py",
    "model/*.py",
    "runner/__init__.py",
    "runner/scratch.py",
    "runner/wasm/*.py",
    "worker/*.py",
)
_STANDARD_LIBRARY = "/lib/python314.zip"
_SITE_PACKAGES = "/lib/python3.14/site-packages"
_COMPILER = ("toolchain/precompile.py", "typescript/compile.ts", "typescript/deno.lock")
_NEEDLESS = r"(^|/)(tests|include|_pyinstaller|_examples)/|\.(pyi|pxd|a)$|/$"


def for_cells(libraries: Collection[str]) -> Parts:
    """`libraries` are those that the pack allows."""
    sources = unzipped(bundling.package_file("pyodide/python_stdlib.zip").read_bytes())
    parts = {
        "wasm": bundling.package_file("pyodide/pyodide.asm.wasm").read_bytes(),
        "stdlib": compiled("stdlib", sources, _STANDARD_LIBRARY),
        "cell.js": (bundling.folder() / "cell.js").read_bytes(),
        "cell.zip": compiled("cellule", ours(*_IN_A_CELL)),
    }
    return parts | _libraries(libraries)


def _libraries(allowed: Collection[str]) -> Parts:
    return {f"library:{name}": library(name) for name in LIBRARIES if name in allowed}


def library(name: str) -> bytes:
    wheel = bundling.wheel(name)

    def make() -> bytes:
        kept = {path: x for path, x in unzipped(wheel).items() if not re.search(_NEEDLESS, path)}
        return _precompiled(kept, _SITE_PACKAGES)

    return remembered(name, [wheel, _NEEDLESS.encode(), *_compiler()], make)


def compiled(slot: str, files: Mapping[str, bytes], home: str = _SITE_PACKAGES) -> bytes:
    """An archive of these files, to unpack in `home`."""
    sources = [*_compiler(), *map(str.encode, files), *files.values()]
    return remembered(slot, sources, lambda: _precompiled(files, home))


def _compiler() -> list[bytes]:
    """Its script, and what says its version."""
    return [(PACKAGE / name).read_bytes() for name in _COMPILER]


def _precompiled(files: Mapping[str, bytes], home: str) -> bytes:
    return bundling.run_python(_compiler()[0], zipped(files, comment=home))


def for_deno(libraries: Collection[str]) -> Launch:
    """With the snapshot that a page takes for itself, as it is too big to be shipped."""
    script = str(bundling.folder() / "deno.js")
    launch = Launch(machine.deno(), script, bundling.environment(), for_cells(()))

    def take_snapshot() -> bytes:
        with contextlib.closing(Host(launch)) as host:
            try:
                return host.call({"order": "snapshot"}).lines
            except OSError:
                raise GraderError(
                    "Deno ne parvient pas à lancer Python sur cette machine."
                ) from None

    snapshot = remembered("instantane", launch.parts.values(), take_snapshot)
    return launch._replace(parts={**launch.parts, **_libraries(libraries), "snapshot": snapshot})
