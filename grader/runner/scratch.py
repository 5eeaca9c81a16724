"""A worker's own folder: make it, measure it, and remove it whatever was made in it."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile

_MAX_FILES = 500


def create() -> str:
    return os.path.realpath(tempfile.mkdtemp(prefix="grader-"))


def is_overfull(scratch: str, megabytes: int) -> bool:
    """Tell whether the folder holds too many bytes or files, or cannot be measured."""
    size = count = 0
    pending = [scratch]
    while pending and count <= _MAX_FILES:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if _is_folder(entry):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that we cannot measure could hold anything
            return True
    return size > megabytes * 2**20 or count > _MAX_FILES


def remove(scratch: str) -> None:
    """Remove a scratch folder, with all that is in it.

    Its folders are first moved to the top: they may lack rights, or lie deeper than a path goes.
    """
    pending = [scratch]
    with contextlib.suppress(OSError):
        while pending:
            with os.scandir(pending.pop()) as entries:
                folders = [entry.path for entry in entries if _is_folder(entry)]
            for folder in folders:
                os.chmod(folder, 0o700)
                pending.append(os.path.join(scratch, os.urandom(8).hex()))
                os.rename(folder, pending[-1])
    shutil.rmtree(scratch, ignore_errors=True)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """Tell whether it is a true folder: `is_dir` takes a Windows junction for one."""
    if not entry.is_dir(follow_symlinks=False):
        return False
    return not getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
