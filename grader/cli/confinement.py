"""Choose what stands between a copy and this machine."""

from __future__ import annotations

import contextlib
import sys
from typing import Iterator

from grader.api import Grader
from grader.cli.tools import teachers_half
from grader.common.errors import GraderError
from grader.runner.interface import Backend
from grader.runner.process.backend import LIGHT_GUARDS, ProcessBackend

_KERNEL, _WASM, _LIGHT = CONFINEMENTS = ("noyau", "wasm", "leger")

_NO_KERNEL = (
    "Le noyau de ce système ne peut pas confiner les copies : il y faut Linux, "
    "avec Landlock et seccomp."
)
_AT_YOUR_OWN_RISK = (
    "Rien n'a été corrigé. Pour des copies de confiance, --confinement leger s'en passe : "
    "il arrête les accidents et les farces, mais pas un expert."
)


@contextlib.contextmanager
def confined(grader: Grader, choice: str | None, is_own_code: bool) -> Iterator[Grader]:
    """Yield the grader with the back end that was chosen, or else with one that is safe enough.

    `grader` comes with the process back end, which takes all that the kernel offers.
    """
    if choice == _LIGHT:
        with ProcessBackend(LIGHT_GUARDS) as light:
            yield grader._replace(backend=light)
    elif choice != _WASM and ((is_own_code and not choice) or kernel_holds(grader)):
        yield grader
    elif choice == _KERNEL:
        raise GraderError(f"{_NO_KERNEL} Employez --confinement wasm.")
    else:
        with _under_deno(grader, is_chosen=choice == _WASM) as backend:
            yield grader._replace(backend=backend)


def kernel_holds(grader: Grader) -> bool:
    """Tell whether a worker gets all of Linux's guards on this machine."""
    if sys.platform != "linux":
        return False
    try:
        worker = grader.backend.start(grader.policy)
    except OSError:
        raise GraderError(
            "Le processus isolé qui exécute les copies n'a pas pu démarrer."
        ) from None
    with contextlib.closing(worker):
        return not worker.missing_guards


def _under_deno(grader: Grader, is_chosen: bool) -> contextlib.AbstractContextManager[Backend]:
    with teachers_half("Le confinement wasm"):
        from grader.runner.wasm.deno import DenoBackend
        from grader.toolchain.parts import for_deno
    try:
        return DenoBackend(for_deno(grader.pack.index.libraries))
    except GraderError as error:
        if is_chosen:
            raise
        raise GraderError(f"{_NO_KERNEL}\n{error}\n{_AT_YOUR_OWN_RISK}") from None
