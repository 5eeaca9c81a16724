"""Download the pinned npm packages and wheels, and bundle our TypeScript, with Deno and pip."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.common.installation import PACKAGE
from grader.report.terminal import warn
from grader.storage.user_folders import web_cache
from grader.toolchain.cache import cached_bytes, cached_folder
from grader.toolchain.machine import deno, proxy_variables

TYPESCRIPT = PACKAGE / "typescript"
_ENTRY_POINTS = {
    "worker.js": "wasm/child.ts",
    "deno.js": "wasm/deno.ts",
    "frame.js": "wasm/frame.ts",
    "engine.js": "engine.ts",
    "pupil.js": "pupil/main.ts",
    "teacher.js": "teacher/main.tsx",
}
_BUNDLE_FLAGS = "--platform=browser --format=iife --minify --external=node:* --external=ws"
# These avoid links and nesting: a path has 260 characters on Windows, and the cache may take 170.
_NODE_MODULES_FLAGS = ("--node-modules-dir=manual", "--node-modules-linker=hoisted")
_WHEELS = {  # the version, and the SHA-256
    "annotated-types": (
        "0.9.0",
        "aaec44242fa1ca64010f6ee8b9f5c19108ad9d0ffed1bdf51a6676c639261ed0",
    ),
    "hypothesis": (
        "6.179.0",
        "8185c64fb220b50f54442d7d6578d44564c6403880e7b3a923c2d4ef797a1b58",
    ),
    "numpy": (
        "2.6.0",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    "pydantic": (
        "2.14.4",
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    "pydantic-core": (
        "2.50.5",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    "pypdfium2": (
        "5.16.1",
        "6ab3e96d6b0607ac50c10a02a28bdd1ed40480fc94c14077aa08b1a6300597aa",
    ),
    "typing-extensions": (
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    "typing-inspection": (
        "0.4.5",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
}
TEACHERS_WHEELS = [name for name in _WHEELS if name != "numpy"]
_WHEEL_FLAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_QUIET = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "RUST_BACKTRACE": "0"}
_TIMEOUT = 900  # seconds
_NO_NETWORK = (
    "Le téléchargement de {what} a échoué. Il faut une connexion à Internet la première fois, "
    "et plus jamais ensuite. Vérifiez-la, puis relancez la commande. Si votre proxy est réglé par "
    "un script (PAC), donnez son adresse dans la variable HTTPS_PROXY."
)
_NOT_BUILT = "La préparation de Python en WebAssembly a échoué."
_NOT_BUNDLED = f"{_NOT_BUILT} Elle demande Internet, la première fois, pour télécharger un outil."


@cache
def folder() -> Path:
    """Return the folder that holds our TypeScript, its `node_modules` and its bundles."""
    deno()  # a missing Deno is reported before anything is downloaded
    return cached_folder("outils", map(Path.read_bytes, [Path(__file__), *_sources()]), _build)


def _sources() -> list[Path]:
    return sorted(
        path for path in TYPESCRIPT.rglob("*") if path.suffix in (".ts", ".tsx", ".json", ".lock")
    )


def _build(directory: Path) -> None:
    warn("Première utilisation : téléchargement et préparation de Python en WebAssembly…")
    for path in _sources():  # without their modes, as the package may be read-only
        write_whole(directory / path.relative_to(TYPESCRIPT), path.read_bytes())
    offline = _NO_NETWORK.format(what="Pyodide et de l'éditeur")
    proxy = proxy_variables()
    _run([deno(), "install", "--frozen", *_NODE_MODULES_FLAGS], directory, offline, proxy)
    for name, entry in _ENTRY_POINTS.items():  # the first one downloads the bundler
        bundle = [deno(), "bundle", "--frozen", *_NODE_MODULES_FLAGS, *_BUNDLE_FLAGS.split()]
        _run([*bundle, "-o", name, entry], directory, _NOT_BUNDLED, proxy)


def package_file(name: str) -> Path:
    """Return the path of a file or a folder of `node_modules`."""
    return folder() / "node_modules" / name


def npm_packages() -> list[Path]:
    """Return the folder of each package in the lock file."""
    locked = json.loads((TYPESCRIPT / "deno.lock").read_bytes())["npm"]
    return [package_file(spec[: spec.index("@", 1)]) for spec in locked]


def wheel(name: str) -> bytes:
    """Return a library's wheel for WebAssembly, from the index that pip is set to use."""
    version, sha256 = _WHEELS[name]

    def download() -> bytes:
        with tempfile.TemporaryDirectory(prefix="grader-") as directory:
            Path(directory, "pinned.txt").write_text(f"{name}=={version} --hash=sha256:{sha256}")
            pip = [sys.executable, "-m", "pip", "download", "--retries=1", "--no-deps"]
            command = [*pip, "--only-binary=:all:", *_WHEEL_FLAGS, "-r", "pinned.txt"]
            _run(command, Path(directory), _NO_NETWORK.format(what=name))
            return next(Path(directory).glob("*.whl")).read_bytes()

    return cached_bytes(f"roue-{name}", [sha256.encode()], download)


def run_python(script: bytes, archive: bytes) -> bytes:
    """Run one of our scripts on an archive, under Pyodide, and return the archive that it writes.

    `typescript/compile.ts` starts the interpreter.
    """
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        directory = Path(name).resolve()
        (directory / "script.py").write_bytes(script)
        (directory / "sources.zip").write_bytes(archive)
        permissions = ["--allow-read", "--allow-write", *_NODE_MODULES_FLAGS, "--no-prompt"]
        _run([deno(), "run", *permissions, "compile.ts", str(directory)], folder(), _NOT_BUILT)
        return (directory / "compiled.zip").read_bytes()


def environment() -> dict[str, str]:
    """Return the variables for a Deno that runs copies: of the user's, only what Windows needs."""
    system = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {**system, **_QUIET, "DENO_DIR": str(web_cache() / "deno")}


def _run(
    command: Sequence[str], directory: Path, failure: str, proxy: Mapping[str, str] = {}
) -> None:
    """Run a tool. If it fails, raise `failure` with the last lines that the tool wrote."""
    variables = {"DENO_TLS_CA_STORE": "mozilla,system", **proxy, **os.environ, **environment()}
    try:
        subprocess.run(
            command,
            cwd=directory,
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_TIMEOUT,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        lines = (error.stderr or b"").decode(errors="replace").strip().splitlines()
        details = "".join(f"\n  {line}" for line in lines[-4:])
        raise GraderError(f"{failure}\nDétail, en anglais :{details}") from None
