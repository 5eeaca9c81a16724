"""Make the parts: the files that an interpreter starts from.

`typescript/parts.ts` receives them, by name.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection, Mapping

from grader.common.errors import GraderError
from grader.common.installation import PACKAGE, ours
from grader.runner.wasm.deno import Host, Launch
from grader.storage.archives import unzipped, zipped
from grader.toolchain import bundling, machine
from grader.toolchain.cache import cached_bytes

Parts = dict[str, bytes]

LIBRARIES = ("numpy",)  # the libraries that pupils may use, and that exist for WebAssembly
_WORKER_MODULES = (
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
_SCRIPT = "toolchain/precompile.py"
_COMPILER = (_SCRIPT, "typescript/compile.ts", "typescript/deno.lock")
_NEEDLESS_FILES = r"(^|/)(tests|include|_pyinstaller|_examples)/|\.(pyi|pxd|a)$|/$"


def for_workers() -> Parts:
    """Return the parts of a WebAssembly worker."""
    sources = unzipped(bundling.package_file("pyodide/python_stdlib.zip").read_bytes())
    return {
        "wasm": bundling.package_file("pyodide/pyodide.asm.wasm").read_bytes(),
        "stdlib": compiled("stdlib", sources, _STANDARD_LIBRARY),
        "worker.js": (bundling.folder() / "worker.js").read_bytes(),
        "worker.zip": compiled("worker", ours(*_WORKER_MODULES)),
    }


def for_deno(libraries: Collection[str]) -> Launch:
    """Return what Deno starts workers from, with a snapshot of a fresh interpreter.

    A page takes that snapshot itself, because it is too big to be shipped.
    """
    script = str(bundling.folder() / "deno.js")
    launch = Launch(machine.deno(), script, bundling.environment(), for_workers())

    def take_snapshot() -> bytes:
        with contextlib.closing(Host(launch)) as host:
            try:
                return host.call({"order": "snapshot"}).lines
            except OSError:
                raise GraderError(
                    "Deno ne parvient pas à lancer Python sur cette machine."
                ) from None

    snapshot = cached_bytes("instantane", launch.parts.values(), take_snapshot)
    return launch._replace(parts={**launch.parts, **for_copies(libraries), "snapshot": snapshot})


def for_copies(allowed: Collection[str]) -> Parts:
    """Return those of these libraries that exist for WebAssembly."""
    return {f"library:{name}": library(name) for name in LIBRARIES if name in allowed}


def library(name: str) -> bytes:
    """Return a library as an archive of bytecode, without its tests and headers."""
    wheel = bundling.wheel(name)

    def make() -> bytes:
        files = unzipped(wheel)
        kept = {path: data for path, data in files.items() if not re.search(_NEEDLESS_FILES, path)}
        return _precompiled(kept, _SITE_PACKAGES)

    return cached_bytes(name, [wheel, _NEEDLESS_FILES.encode(), *_compiler_files()], make)


def compiled(slot: str, files: Mapping[str, bytes], home: str = _SITE_PACKAGES) -> bytes:
    """Return an archive of these files, with bytecode for their sources, to unpack in `home`."""
    sources = [*_compiler_files(), *map(str.encode, files), *files.values()]
    return cached_bytes(slot, sources, lambda: _precompiled(files, home))


def _precompiled(files: Mapping[str, bytes], home: str) -> bytes:
    script = (PACKAGE / _SCRIPT).read_bytes()
    return bundling.run_python(script, zipped(files, comment=home))


def _compiler_files() -> list[bytes]:
    """Return the files that decide the bytecode: the scripts, and the lock of Pyodide's version."""
    return [(PACKAGE / name).read_bytes() for name in _COMPILER]
