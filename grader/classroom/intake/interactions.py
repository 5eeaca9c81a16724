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
from typing import NamedTuple

from grader.classroom.intake.files import bad_path

MARKER = "[nsi "
_FRAME = re.compile(r"\[nsi (\d{1,3})/(\d{1,3}) ([\da-f]{1,8}) (\d{1,5})\.(\w{1,8})\]")
_END = "|"
_TOO_LONG = "il était trop long pour la plateforme, et l'élève a été invité à rendre un fichier"
_AGAIN = "Téléchargez de nouveau le rapport, ou demandez son fichier à l'élève"
_ALTERED = f"il est coupé ou modifié. {_AGAIN}"
_UNKNOWN = "il vient d'une version plus récente du correcteur, ou a été falsifié"


@dataclass(frozen=True)
class SentWork:
    """One version of a pupil's work, in one package."""

    files: Mapping[str, str] = field(default_factory=dict)  # `ex5.py`, or `subject/module.py`
    assignments: Sequence[str] = ()  # those of the package, if that much can be read
    is_a_test: bool = False
    is_the_best: bool = False  # it had the best mark, and was edited since
    fault: str = ""  # why its code cannot be read


class _Stamp(NamedTuple):
    """What the parts of one version have in common."""

    parts: int
    checksum: int
    first: int  # the rank of the interaction where its sending began
    sending: str


def unescaped(cell: str) -> str:
    return html.unescape(re.sub(r"&#\w{9,}", "", cell))  # it raises on a very long number


def works_in(cells: Iterable[str]) -> list[SentWork]:
    """Return the versions in a row of the platform's report, from the earliest.

    A sending writes over the last one. If that was longer and came from another computer, its end
    is still there: only what is whole in it is kept, as earlier work.
    """
    found: dict[_Stamp, dict[int, str]] = defaultdict(dict)
    latest: dict[int, str] = {}
    for cell in (unescaped(cell).strip() for cell in cells):
        if frame := _FRAME.match(cell):
            stamp = _Stamp(int(frame[2]), int(frame[3], 16), int(frame[4]), frame[5])
            found[stamp][int(frame[1])] = cell[frame.end() :].removesuffix(_END)
            latest.setdefault(stamp.first, stamp.sending)
    stamps = sorted(found, key=lambda each: (each.first, each.sending == latest[each.first]))
    works = {stamp: _joined(found[stamp], stamp.parts, stamp.checksum) for stamp in stamps}
    kept = [x for stamp, x in works.items() if stamp.sending == latest[stamp.first] or not x.fault]
    if kept and kept[-1].is_the_best:  # the latest is always sent after it
        kept.append(SentWork(fault=f"il en manque la dernière version. {_AGAIN}"))
    return kept


def _joined(parts: Mapping[int, str], count: int, checksum: int) -> SentWork:
    missing = [rank for rank in range(1, count + 1) if rank not in parts]
    if missing:
        return SentWork(fault=f"il en manque la partie {missing[0]} sur {count}. {_AGAIN}")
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
