"""Find what differs from one machine to the next: a Deno that starts, and the system's proxy."""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sys
import urllib.request
from functools import cache
from urllib.parse import urlsplit

from grader.common.errors import GraderError
from grader.common.files import cause

_OLDEST_DENO = (2, 9)
_OLDEST_MACOS = 12  # Deno's wheels install on older ones, where it does not start
_OLDEST_GLIBC = (2, 27)
# Where `pyproject.toml` asks for Deno. Its markers cannot tell one C library from another.
_WITH_A_WHEEL = {
    "win32": ("AMD64",),
    "darwin": ("x86_64", "arm64"),
    "linux": ("x86_64", "aarch64"),
}
_TIMEOUT = 120  # seconds, as an antivirus may read the whole program first

_NEEDED = "Python en WebAssembly demande Deno {}.{} ou plus récent".format(*_OLDEST_DENO)
_FROM_PIP = 'Dans le dossier du correcteur, lancez : pip install ".[web]"'
_FROM_ITS_MAKERS = (
    "pip ne le fournit pas pour ce système. Installez-le vous-même, s'il existe pour lui "
    "(deno.com, ou les paquets de votre Linux), puis relancez la commande dans un nouveau terminal."
)
_ELSEWHERE = (
    "Sinon, écrivez vos pages sur un autre ordinateur : celle de « grader site --professeur » "
    "corrige ensuite une classe dans votre navigateur, sans Deno."
)


@cache
def deno() -> str:
    """Return the path of a Deno that starts: the one from pip, or else the user's own."""
    program = _from_pip() or _on_the_path()
    if not program:
        raise GraderError(f"{_NEEDED}, qui n'est pas installé.\n{_how_to_install()}")
    if _version_of(program) < _OLDEST_DENO:
        raise GraderError(f"{_NEEDED}, et {program} est plus ancien.\n{_how_to_install()}")
    return program


def _from_pip() -> str | None:
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        return None


def _on_the_path() -> str | None:
    """Look for Deno in the PATH, but not in the current folder as Windows does.

    That folder may hold what pupils handed in.
    """
    name = "deno.exe" if os.name == "nt" else "deno"
    folders = filter(os.path.isabs, os.get_exec_path())
    return next(filter(None, (shutil.which(os.path.join(x, name)) for x in folders)), None)


def _version_of(program: str) -> tuple[int, ...]:
    try:
        done = subprocess.run(
            [program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT
        )
    except OSError as error:
        raise _does_not_start(program, cause(error)) from None
    except subprocess.TimeoutExpired:
        raise _does_not_start(program, "il ne répond pas") from None
    if done.returncode:
        first_line = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise _does_not_start(program, first_line or f"code {done.returncode}")
    return _major_and_minor(done.stdout.decode(errors="replace"))


def _major_and_minor(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def _does_not_start(program: str, detail: str) -> GraderError:
    macos = _major_and_minor(platform.mac_ver()[0])
    if macos and macos[0] < _OLDEST_MACOS:
        advice = f"Il demande macOS {_OLDEST_MACOS} ou plus récent : mettez ce Mac à jour."
    else:
        advice = "Si un antivirus ou une règle du lycée bloque ce programme, faites-le autoriser."
    return GraderError(
        f"Deno ne démarre pas sur cet ordinateur ({program} : {detail}).\n{advice}\n{_ELSEWHERE}"
    )


def _how_to_install() -> str:
    has_a_wheel = platform.machine() in _WITH_A_WHEEL.get(sys.platform, ())
    if sys.platform == "linux":
        library, version = platform.libc_ver()
        has_a_wheel &= library == "glibc" and _major_and_minor(version) >= _OLDEST_GLIBC
    return _FROM_PIP if has_a_wheel else f"{_FROM_ITS_MAKERS}\n{_ELSEWHERE}"


def proxy_variables() -> dict[str, str]:
    """Return the system's proxy as variables, which are all that Deno reads.

    The system's exceptions are patterns that Deno does not know, so they are applied here, to a
    registry that the user has named.
    """
    registry = urlsplit(os.environ.get("NPM_CONFIG_REGISTRY") or "https:")
    proxy = urllib.request.getproxies().get(registry.scheme)
    if not proxy or (registry.netloc and urllib.request.proxy_bypass(registry.netloc)):
        return {}
    return {f"{registry.scheme.upper()}_PROXY": proxy}
