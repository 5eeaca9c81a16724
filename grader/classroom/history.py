"""The last results of a folder, read back, and what has changed since."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.classroom.adjustment import Adjustment
from grader.classroom.gradebook import Gradebook
from grader.classroom.row import Row
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import number
from grader.pack.full import FullPack
from grader.pack.layout import digest, installed_root
from grader.report.data import tidy

RESULTS = "resultats.json"
MAX_RESULTS = 2**30
_LARGEST_MARK = 10**8


@dataclass(frozen=True)
class Provenance:
    """A pack, or a class's download. `place` is the digest of its path."""

    name: str = ""
    place: str = ""
    contents: str = ""

    @classmethod
    def of(cls, path: Path, contents: str = "") -> Provenance:
        return cls(path.resolve().name, digest([os.fsencode(path.resolve())]), contents)

    @classmethod
    def of_pack(cls, pack: FullPack) -> Provenance:
        """The installed pack is the same one from one version, and one machine, to the next."""
        if pack.root == installed_root():
            return cls("celui d'origine", "origine", pack.index.fingerprint)
        return cls.of(pack.root, pack.index.fingerprint)


@dataclass(frozen=True)
class Version:
    """A copy as it was at some time. The first release's results have no digest."""

    digest: str | None
    mark: float | None


@dataclass(frozen=True)
class Earlier:
    """One row of the last results."""

    name: str
    mark: float | None
    version: Version
    had_a_copy: bool
    group: str = ""
    is_listed: bool = False  # in a roster
    identifier: str = ""
    copy_name: str = ""
    copy_label: str = ""
    adjusted_as: str = ""  # the name on its line of adjustments
    adjustment: Mapping[str, object] = field(default_factory=dict)  # what that line said
    bonus: float | None = None
    points: Mapping[str, float | None] = field(default_factory=dict)  # by exercise
    adjusted_version: Version | None = None  # the copy that it was written for


@dataclass(frozen=True)
class History:
    """What the first release did not record is left empty."""

    rows: dict[str, Earlier] = field(default_factory=dict)
    assignment: str = ""
    scale: float | None = None
    exercises: frozenset[str] = frozenset()
    pack: Provenance = Provenance()
    source: Provenance = Provenance()
    moodle_marks: dict[str, list[float]] | None = None  # all that we wrote, by participant
    editions: tuple[str, ...] = ()  # of the folder's results, from the first to these


def read_history(folder: Path, has_adjustments: bool) -> History:
    path = folder / RESULTS
    if not os.path.lexists(path):
        return History()
    try:
        return _history(json.loads(read_bytes(path, MAX_RESULTS)))
    except (GraderError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if not has_adjustments:
            return History()  # the file will be set aside, as one that is not ours
    raise GraderError(
        f"{path} : ce fichier est abîmé, et lui seul dit pour quelle classe sont vos ajustements. "
        "Rien n'a été modifié. S'ils sont bien pour ces copies, supprimez-le ; "
        "sinon, choisissez une autre --sortie."
    )


def _history(fields: dict[str, Any]) -> History:
    copies = fields["copies"]
    marks = fields.get("notes_moodle")
    return History(
        {row.name: row for row in map(_earlier, copies)},
        str(fields["devoir"]),
        next((_number(copy["sur"]) for copy in copies), None),
        frozenset(str(each["id"]) for copy in copies for each in copy["exercices"]),
        origin_in(fields.get("pack", {})),
        origin_in(fields.get("source", {})),
        None if marks is None else {id: list(map(_number, x)) for id, x in marks.items()},
        editions_in(fields),
    )


def editions_in(fields: dict[str, Any]) -> tuple[str, ...]:
    """Return a digest for each state of a folder's results, from the first to these."""
    keys = ("eleve", "note", "note_calculee", "commentaire")
    marks = json.dumps([[copy.get(key) for key in keys] for copy in fields["copies"]])
    return (*map(str, fields.get("precedents", ())), digest([marks.encode()]))


def origin_in(fields: dict[str, Any]) -> Provenance:
    return Provenance(*(str(fields.get(key, "")) for key in ("nom", "emplacement", "empreinte")))


def _earlier(copy: dict[str, Any]) -> Earlier:
    hand_in, adjustment = copy.get("copie") or {}, copy.get("ajustement") or {}
    is_recorded = "copie" in copy
    return Earlier(
        name=str(copy["eleve"]),
        mark=_mark(copy["note"]),
        version=Version(
            str(hand_in.get("empreinte", "")) if is_recorded else None, _mark(copy["note_calculee"])
        ),
        had_a_copy=bool(copy["exercices"] or hand_in),
        group=str(copy["classe"] or ""),
        is_listed=bool(copy.get("dans_la_liste")),
        identifier=str(copy.get("identifiant") or ""),
        copy_name=str(hand_in.get("nom", "")),
        copy_label=str(hand_in.get("chemin", "")),
        adjusted_as=str(adjustment.get("nom", "")),
        adjustment={key: adjustment.get(key) for key in said_by(Adjustment("", ""))},
        bonus=_mark(adjustment.get("bonus")),
        points={str(each["id"]): _mark(each.get("points")) for each in copy["exercices"]},
        adjusted_version=_version(adjustment["copie"]) if adjustment else None,
    )


def _version(fields: dict[str, Any]) -> Version:
    digest = fields["empreinte"]
    return Version(None if digest is None else str(digest), _mark(fields["note_calculee"]))


def _mark(value: Any) -> float | None:
    return None if value is None else _number(value)


def _number(value: Any) -> float:
    if not abs(value) < _LARGEST_MARK:
        raise ValueError(value)
    return float(value)


def version_of(row: Row) -> Version:
    return Version(row.attempts.digest, row.computed_mark)


def said_by(line: Adjustment) -> dict[str, object]:
    """As the results record it."""
    return {
        "note": tidy(line.worth),
        "code": line.code or None,
        "commentaire": line.comment or None,
        "bonus": tidy(line.bonus.value) if line.bonus else None,
        "points": {id: str(amount) for id, amount in line.points.items()} or None,
        "essai": line.attempt or None,
    }


def changes(history: History, book: Gradebook) -> list[str]:
    now = {row.name: row.mark for row in book.rows}
    # A roster renames the rows, and not the copies.
    newcomers = [row for row in book.rows if row.name not in history.rows]
    renamed = {row.hand_in.label: row.name for row in newcomers if row.hand_in}
    before = {
        name if name in now else renamed.pop(earlier.copy_label, name): earlier.mark
        for name, earlier in history.rows.items()
    }
    changed = [name for name in now | before if before.get(name) != now.get(name)]
    lines = [_change(name, before.get(name), now.get(name)) for name in changed]
    if history.scale not in (None, book.scale):
        return [
            f"Le barème est passé de {number(history.scale or 0)} à {number(book.scale)}.",
            *lines,
        ]
    return lines


def _change(name: str, before: float | None, now: float | None) -> str:
    shown = "pas de note" if now is None else number(now)
    return (
        f"{name} : nouvelle note, {shown}"
        if before is None
        else f"{name} : {number(before)} → {shown}"
    )
