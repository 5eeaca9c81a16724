"""Choose the pack. Some of a pack's code runs uncontained, so being in its folder is not enough."""

from __future__ import annotations

import atexit
import contextlib
from pathlib import Path

from grader.cli.tools import LazyTools, MissingHalfError, teachers_half
from grader.common.errors import GraderError
from grader.common.installation import IS_KIT
from grader.pack.compiled import Pack, open_kit
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES, fingerprint, installed_root, is_pack
from grader.report.terminal import warn

_UNKNOWN = "Ce dossier contient un pack que vous n'avez jamais désigné"
_IF_YOURS = "S'il est à vous, ajoutez une fois l'option --pack ."


def installed_pack() -> Pack:
    """Open the pack that came with this grader, or with this kit."""
    return open_kit() if IS_KIT else open_pack(installed_root(), LazyTools())


def chosen_pack(option: str | None) -> Pack:
    """Open the pack that `--pack` names, or else the kit's, the trusted one here, or our own."""
    return installed_pack() if IS_KIT and option is None else full_pack(option)


def full_pack(option: str | None, strict: bool = False) -> FullPack:
    """Open a pack with its sources.

    `strict` is for commands that write results: they stop rather than use another pack than that of
    the working folder.
    """
    if option is None:
        root = _working_root(strict)
    else:
        root = _unpacked(Path(option)) if _is_an_archive(option) else named_root(option)
    return open_pack(root, LazyTools())


def _is_an_archive(option: str) -> bool:
    return option.lower().endswith(".zip") and Path(option).is_file()


def _unpacked(archive: Path) -> Path:
    """Lay a desk out until the command ends: it holds pupils' names and marks."""
    with teachers_half("Ouvrir un bureau"):
        import tempfile

        from grader.classroom.desks import unpack

    folder = tempfile.TemporaryDirectory(prefix="grader-")
    atexit.register(folder.cleanup)
    root = Path(folder.name, archive.stem).resolve()
    unpack(archive, root)
    return root


def authors_root(option: str | None) -> Path:
    """Return the pack to verify or extend. Doing so to the working folder's pack trusts it."""
    if option is None and not is_pack(Path.cwd()):
        return installed_root()
    return named_root(option or ".")


def named_root(option: str) -> Path:
    """Return the folder of the pack that the user names, and trust it from now on."""
    root = Path(option).resolve()
    if _is_an_archive(option):
        raise GraderError(f"{option} : cette commande ne modifie pas un ZIP. Décompressez-le.")
    if not is_pack(root):
        raise GraderError(
            f"{option} : ce dossier n'est pas un pack. "
            f"Il y faut {CONFIG}, {EXERCISES}/ et {CORRECTIONS}/."
        )
    if root != installed_root():
        with contextlib.suppress(MissingHalfError, OSError), teachers_half(""):
            from grader.storage.user_folders import trust

            trust(root)
    return root


def _working_root(strict: bool) -> Path:
    here = Path.cwd().resolve()
    if here == installed_root() or not is_pack(here):
        return installed_root()
    if _is_trusted(here):
        return here
    if is_the_installed_one(here):
        return installed_root()
    if strict:
        raise GraderError(
            f"{_UNKNOWN}. Rien n'a été fait, car une partie de son code n'est pas confinée.\n"
            f"{_IF_YOURS}\nSinon, lancez la commande depuis un autre dossier."
        )
    warn(f"{_UNKNOWN} : c'est le pack d'origine qui sert.\n{_IF_YOURS}\n")
    return installed_root()


def _is_trusted(root: Path) -> bool:
    with contextlib.suppress(MissingHalfError), teachers_half(""):
        from grader.storage.user_folders import is_trusted

        return is_trusted(root)
    return False


def is_the_installed_one(root: Path) -> bool:
    """Tell whether a pack is the installed one or a copy of it, such as its source folder."""
    try:
        return fingerprint(root) == fingerprint(installed_root())
    except GraderError:
        return False
