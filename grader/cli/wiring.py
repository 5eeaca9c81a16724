"""Open the pack and make the engine, giving them the teacher's half where this installation has it."""

from __future__ import annotations

import contextlib
import importlib
import sys
from pathlib import Path
from typing import Callable, Iterator

from grader.errors import GraderError
from grader.grading.engine import Engine
from grader.model import Case, Exercise
from grader.pack.opening import KIT_BANKS, Pack, find_root, open_kit, open_pack
from grader.report.console import say
from grader.sandbox.session import Policy


@contextlib.contextmanager
def teachers_half(what: str) -> Iterator[None]:
    """Surrounds an import that a kit, an old Python or a partial installation cannot do."""
    if KIT_BANKS.is_dir():
        raise GraderError(f"{what} demande le correcteur complet, et ce dossier est un kit d'élève.")
    if sys.version_info < (3, 10):
        raise GraderError(f"{what} demande Python 3.10 ou plus récent.")
    try:
        yield
    except ImportError as error:
        raise GraderError(
            f"{what} demande la bibliothèque {error.name}. Dans le dossier du correcteur, "
            "lancez : python -m pip install ."
        ) from None


def rebuild(root: Path) -> Path:
    with teachers_half("Le pack a changé, et le recompiler"):
        from grader.authoring.compiling import compile_pack
    return compile_pack(root, _announce)


def _announce(id: str) -> None:
    say(f"Préparation des cas de {id}…\n", sys.stderr)


def chosen_pack(option: str | None) -> Pack:
    return (open_kit() if option is None else None) or open_pack(find_root(option), rebuild)


def engine_for(pack: Pack, *hidden: Path) -> Engine:
    """`hidden` are folders that pupils' code must not read, even if they lie among the libraries."""

    def shrink(exercise: Exercise, fails: Callable[[Case], bool | None]) -> None:
        try:
            with teachers_half(""):
                from grader.authoring import drawing
        except GraderError:
            return  # the smallest case of the bank will do
        assert pack.root
        drawing.shrink(pack.root, exercise, fails)

    return Engine(pack, Policy.hiding([*pack.secrets, *hidden], pack.index.limits), shrink if pack.root else None)


def load_teachers_command(name: str) -> Callable[..., int]:
    with teachers_half(f"La commande {name}"):
        command: Callable[..., int] = importlib.import_module(f"grader.cli.teacher.{name}").run
    return command
