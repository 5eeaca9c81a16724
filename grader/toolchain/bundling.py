"""Fetch the pinned npm packages and wheels, and bundle our TypeScript. Deno and pip do it all."""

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
from grader.toolchain.cache import built, remembered
from grader.toolchain.machine import deno, proxy_variables

GLUE = PACKAGE / "typescript"
_BUNDLES = {
    "cell.js": "cell/worker.ts",
    "deno.js": "cell/deno.ts",
    "frame.js": "cell/frame.ts",
    "engine.js": "engine.ts",
    "pupil.js": "pupil/main.ts",
    "teacher.js": "teacher/main.ts",
}
_BUNDLING = "--platform=browser --format=iife --minify --external=node:* --external=ws"
# Without links or nesting: Windows allows a path 260 characters, and a cache's may take 170.
_MODULES = ("--node-modules-dir=manual", "--node-modules-linker=hoisted")
_WHEELS = {
    "hypothesis": ("6.179.0", "8185c64fb220b50f54442d7d6578d44564c6403880e7b3a923c2d4ef797a1b58"),
    "numpy": ("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
}
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_QUIET = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "RUST_BACKTRACE": "0"}
_PATIENCE = 900  # seconds
_NO_NETWORK = (
    "Le téléchargement de {what} a échoué. Il faut une connexion à Internet la première fois, "
    "et plus jamais ensuite. Vérifiez-la, puis relancez la commande. Si votre proxy est réglé par "
    "un script (PAC), donnez son adresse dans la variable HTTPS_PROXY."
)
_NOT_BUILT = "La préparation de Python en WebAssembly a échoué."
_NOT_BUNDLED = f"{_NOT_BUILT} Elle demande Internet, la première fois, pour télécharger un outil."


def environment() -> dict[str, str]:
    """For a Deno that runs copies: none of the user's variables, but what Windows needs."""
    system = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {**system, **_QUIET, "DENO_DIR": str(web_cache() / "deno")}


@cache
def folder() -> Path:
    """Our sources, with `node_modules` and the bundles beside them."""
    deno()
    return built("outils", map(Path.read_bytes, [Path(__file__), *_sources()]), _build)


def _sources() -> list[Path]:
    return sorted(path for path in GLUE.rglob("*") if path.suffix in (".ts", ".json", ".lock"))


def package_file(name: str) -> Path:
    return folder() / "node_modules" / name


def _build(place: Path) -> None:
    warn("Première utilisation : téléchargement et préparation de Python en WebAssembly…")
    for path in _sources():  # without their rights, as the package may be read-only
        write_whole(place / path.relative_to(GLUE), path.read_bytes())
    offline = _NO_NETWORK.format(what="Pyodide et de l'éditeur")
    proxy = proxy_variables()
    _run([deno(), "install", "--frozen", *_MODULES], place, offline, proxy)
    for name, entry in _BUNDLES.items():  # the first one downloads the bundler
        bundle = [deno(), "bundle", "--frozen", *_MODULES, *_BUNDLING.split()]
        _run([*bundle, "-o", name, entry], place, _NOT_BUNDLED, proxy)


def run_python(script: bytes, archive: bytes) -> bytes:
    """What our own script makes of an archive, under Pyodide. See `typescript/compile.ts`."""
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        place = Path(name).resolve()
        (place / "script.py").write_bytes(script)
        (place / "sources.zip").write_bytes(archive)
        rights = ["--allow-read", "--allow-write", *_MODULES, "--no-prompt"]
        _run([deno(), "run", *rights, "compile.ts", str(place)], folder(), _NOT_BUILT)
        return (place / "compiled.zip").read_bytes()


def wheel(name: str) -> bytes:
    """Its build for WebAssembly, from the index that pip is set to use."""
    version, sha256 = _WHEELS[name]

    def download() -> bytes:
        with tempfile.TemporaryDirectory(prefix="grader-") as place:
            Path(place, "pinned.txt").write_text(f"{name}=={version} --hash=sha256:{sha256}")
            pip = [sys.executable, "-m", "pip", "download", "--retries=1", "--no-deps"]
            command = [*pip, "--only-binary=:all:", *_PLATFORM, "-r", "pinned.txt"]
            _run(command, Path(place), _NO_NETWORK.format(what=name))
            return next(Path(place).glob("*.whl")).read_bytes()

    return remembered(f"roue-{name}", [sha256.encode()], download)


def npm_packages() -> list[Path]:
    """The folder of each package of the lock file."""
    locked = json.loads((GLUE / "deno.lock").read_bytes())["npm"]
    return [package_file(spec.rpartition("@")[0]) for spec in locked]


def _run(command: Sequence[str], place: Path, failure: str, proxy: Mapping[str, str] = {}) -> None:
    variables = {"DENO_TLS_CA_STORE": "mozilla,system", **proxy, **os.environ, **environment()}
    try:
        subprocess.run(
            command,
            cwd=place,
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_PATIENCE,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        said = (error.stderr or b"").decode(errors="replace").strip().splitlines()
        details = "".join(f"\n  {line}" for line in said[-4:])
        raise GraderError(f"{failure}\nDétail, en anglais :{details}") from None
