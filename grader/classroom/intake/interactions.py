"""Put together the code that the pupils' page has sent to a platform, as SCORM interactions.

`typescript/pupil/interactions.ts` gives their format. A pupil can send anything in their place.
"""

from __future__ import annotations

import html
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.classroom.intake.files import bad_path

MARKER = "[nsi "
_FRAME = re.compile(r"\[nsi (\d{1,3})/(\d{1,3}) ([\da-f]{1,8}) (\d+)\]")
_END = "|"
_TOO_LONG = "il était trop long pour la plateforme, et l'élève a été invité à rendre un fichier"
_ALTERED = "il est coupé ou modifié dans l'export. Refaites celui-ci, sans l'ouvrir dans un tableur"
_UNKNOWN = "il vient d'une version plus récente du correcteur, ou a été falsifié"


@dataclass(frozen=True)
class SentWork:
    """One version of a pupil's work, in one package."""

    files: Mapping[str, str] = field(default_factory=dict)  # `ex5.py`, or `subject/module.py`
    assignments: Sequence[str] = ()  # those of the package, if that much can be read
    is_a_test: bool = False
    is_the_best: bool = False  # it had the best mark, and was edited since
    fault: str = ""  # why its code cannot be read


def works_in(cells: Iterable[str]) -> list[SentWork]:
    """Return the versions in a row of the platform's report, from the earliest."""
    parts: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for cell in (html.unescape(cell).strip() for cell in cells):
        if frame := _FRAME.match(cell):
            parts[frame.group(2, 3, 4)][int(frame[1])] = cell[frame.end() :].removesuffix(_END)
    return [_joined(found, int(count), int(sum, 16)) for (count, sum, _), found in parts.items()]


def _joined(parts: Mapping[int, str], count: int, checksum: int) -> SentWork:
    for rank in (rank for rank in range(1, count + 1) if rank not in parts):
        return SentWork(fault=f"il en manque la partie {rank} sur {count}. Refaites l'export")
    text = "".join(parts[rank] for rank in range(1, count + 1))
    if zlib.adler32(text.encode("utf-8", "replace")) != checksum:
        return SentWork(fault=_ALTERED)
    try:
        return _decoded(text)
    except (ValueError, RecursionError):
        return SentWork(fault=_UNKNOWN)


def _decoded(text: str) -> SentWork:
    match json.loads(text):
        case {"version": 1, "devoirs": [*names], "controle": bool(is_a_test), **rest}:
            assignments, files = list(map(str, names)), rest.get("fichiers")
        case _:
            raise ValueError("not our format")
    if files is None:
        return SentWork({}, assignments, is_a_test, fault=_TOO_LONG)
    if not isinstance(files, dict) or not all(_is_a_program(*file) for file in files.items()):
        raise ValueError("not programs")
    return SentWork(files, assignments, is_a_test, is_the_best="meilleure" in rest)


def _is_a_program(path: str, code: object) -> bool:
    return (
        isinstance(code, str) and path.endswith(".py") and path.isprintable() and not bad_path(path)
    )
