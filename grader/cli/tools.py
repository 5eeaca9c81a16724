"""The teacher's half, loaded when first needed. A kit, an old Python or a bare one lacks it."""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path
from typing import Iterator

from grader.common.errors import GraderError
from grader.common.installation import IS_KIT
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.pack.compiled import Compiled, Fails
from grader.report.terminal import warn

_RECOMPILING = "Le pack a changé, et le recompiler"


class MissingHalfError(GraderError):
    """The teacher's half cannot be loaded: this is a kit, an old Python or a bare one."""


@contextlib.contextmanager
def teachers_half(what: str) -> Iterator[None]:
    """Turn a failed import of the teacher's half into a message, whose subject is `what`."""
    if IS_KIT:
        raise MissingHalfError(
            f"{what} demande le correcteur complet, et ce dossier est un kit d'élève."
        )
    if sys.version_info < (3, 10):
        raise MissingHalfError(f"{what} demande Python 3.10 ou plus récent.")
    try:
        yield
    except ImportError as error:
        raise MissingHalfError(
            f"{what} demande la bibliothèque {error.name}. Il faut réinstaller le correcteur, "
            "comme l'indique son README."
        ) from None


class LazyTools:
    """A full pack's `Tools`, which import the teacher's half when they are first used."""

    def cache_folder(self, root: Path) -> Path:
        with teachers_half(_RECOMPILING):
            from grader.storage.user_folders import cache_folder
        return cache_folder(root)

    def compile(self, root: Path) -> Compiled:
        with teachers_half(_RECOMPILING):
            from grader.authoring.compiling import compile_pack
        return compile_pack(root, _announce)

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        try:
            with teachers_half(""):
                from grader.authoring.shrinking import shrink
        except MissingHalfError:
            return  # the smallest case of the bank will do
        shrink(root, exercise, failed, fails)


def _announce(id: str) -> None:
    warn(f"Préparation des cas de {id}…")
