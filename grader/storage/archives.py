"""ZIP archives, made and read in memory. The same files always give the same bytes."""

from __future__ import annotations

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from grader.common.errors import GraderError
from grader.common.files import MAX_FILE, too_big

# What reading a damaged archive may raise.
DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    ValueError,
    OSError,
    NotImplementedError,
)


def zipped(files: Mapping[str, bytes], deflates: bool = False, comment: str = "") -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment.encode()
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            entry.compress_type = zipfile.ZIP_DEFLATED if deflates else zipfile.ZIP_STORED
            archive.writestr(entry, contents)
    return data.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(path: Path, name: str, is_wanted: Callable[[Path], bool]) -> dict[Path, bytes]:
    """Read the wanted files of a user's archive. Errors call it `name`, as the user does."""
    try:
        with zipfile.ZipFile(path) as archive:
            files = [each for each in archive.infolist() if not each.is_dir()]
            wanted = [each for each in files if is_wanted(Path(each.filename))]
            if sum(each.file_size for each in wanted) > MAX_FILE:
                raise too_big(name, MAX_FILE)
            return {Path(each.filename): archive.read(each) for each in wanted}
    except (*DAMAGED, RuntimeError):
        raise GraderError(f"{name} : cette archive est abîmée, ou protégée.") from None
