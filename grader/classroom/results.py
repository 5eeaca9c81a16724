"""The model of `resultats.json`, for the module that writes it and for all that read it.

Fields are written in their order here. A default stands for a key that an earlier release did not
write, so a new key needs one.
"""

# ruff: noqa: RUF009 (`key` returns a `dataclasses.field`)

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.rows import State
from grader.common.errors import GraderError
from grader.model.result import Result, Status
from grader.pack.full import FullPack
from grader.pack.layout import digest, installed_root
from grader.report import data
from grader.storage.json_records import IfEmpty, NumberOrNaN, from_json, key, to_json, whole_object

RESULTS = "resultats.json"
USUAL_FOLDER = "resultats"  # where `classe` writes by default
MAX_RESULTS = 2**30  # bytes
BEST_ATTEMPT, LAST_ATTEMPT = "meilleur", "dernier"
_LARGEST_SCALE = 1e6
_ROUNDING_ERROR = 1e-6


@dataclass(frozen=True)
class Provenance:
    """Where a pack, or a class's download, comes from."""

    name: str = key("nom", "", IfEmpty.LEFT_OUT)
    place: str = key("emplacement", "", IfEmpty.LEFT_OUT)  # the digest of its path
    contents: str = key("empreinte", "", IfEmpty.LEFT_OUT)  # the fingerprint of a pack

    @classmethod
    def of(cls, path: Path, contents: str = "") -> Provenance:
        return cls(path.resolve().name, digest([os.fsencode(path.resolve())]), contents)

    @classmethod
    def of_pack(cls, pack: FullPack) -> Provenance:
        """Return a pack's provenance. The installed pack is the same everywhere, in any release."""
        if pack.root == installed_root():
            return cls("celui d'origine", "origine", pack.index.fingerprint)
        return cls.of(pack.root, pack.index.fingerprint)


@dataclass(frozen=True)
class _Versioned:
    """What every format of the file has, past or to come."""

    format: int = key("version")


@dataclass(frozen=True, kw_only=True)
class SavedResults(_Versioned):
    """The whole file: one assignment, for the pupils who were graded together."""

    assignment: str = key("devoir")
    title: str = key("titre", "")
    stated_scale: NumberOrNaN | None = key("sur", None)
    coefficient: NumberOrNaN = key("coefficient", 1.0)
    counted_attempt: str = key("essai_retenu", LAST_ATTEMPT)
    skills: Mapping[str, Sequence[str]] = key("competences", {})  # by exercise
    pack: Provenance = key("pack", Provenance())
    source: Provenance = key("source", Provenance())
    warnings: Sequence[str] = key("avertissements", ())
    rows: Sequence[SavedRow] = key("copies")
    close_copies: Sequence[SavedCloseCopies] = key("copies_proches", ())
    questions: Sequence[SavedQuestion] = key("questions", ())
    strays: Sequence[SavedFile] = key("autres_fichiers", ())
    # Every mark that we have written for Moodle, by participant.
    moodle_marks: Mapping[str, Sequence[float]] | None = key("notes_moodle", None)
    adjustments: str = key("ajustements", "")  # their fingerprint
    earlier_editions: Sequence[str] = key("precedents", ())

    @property
    def scale(self) -> float:
        return self.rows[0].scale if self.stated_scale is None else self.stated_scale

    @property
    def exercises(self) -> frozenset[str]:
        """Return the ids of the exercises that some copy was graded on."""
        return frozenset(exercise.id for row in self.rows for exercise in row.exercises)

    @property
    def edition(self) -> str:
        """Return a digest that changes with any name, mark or comment."""
        marks = [
            [row.name, data.tidy(row.mark), data.tidy(row.computed_mark), row.comment]
            for row in self.rows
        ]
        return digest([json.dumps(marks).encode()])

    @property
    def editions(self) -> tuple[str, ...]:
        """Every edition that the folder has held, from the first to this one."""
        return (*self.earlier_editions, self.edition)


@dataclass(frozen=True, kw_only=True)
class SavedRow:
    """One pupil's row. Its keys from `version` to `remarques` are those of one copy's report."""

    name: str = key("eleve")
    group: str = key("classe", "", IfEmpty.NULL)
    state: State = key("etat")
    format: int = key("version", data.VERSION)
    file: str = key("fichier", "")
    mark: NumberOrNaN | None = key("note")
    scale: NumberOrNaN = key("sur")
    is_final: bool = key("definitive", True)
    is_indicative: bool = key("indicative", False)
    exercises: Sequence[SavedExercise] = key("exercices")
    remarks: Sequence[str] = key("remarques", ())
    computed_mark: float | None = key("note_calculee")
    code: str = key("code", "", IfEmpty.NULL)  # in place of a mark: absent, exempt…
    lateness: str = key("retard", "", IfEmpty.NULL)
    penalty: float = key("penalite", 0)
    attempts: Sequence[SavedAttempt] = key("essais", ())
    attempts_are_ordered: bool = key("essais_ordonnes", True)
    efforts: Sequence[SavedEffort] = key("parcours", (), IfEmpty.LEFT_OUT)
    comment: str = key("commentaire")
    doubts: Sequence[str] = key("a_verifier")
    to_review: Sequence[str] = key("a_relire", ())
    in_the_roster: bool | None = key("dans_la_liste", None)
    identifier: str = key("identifiant", "", IfEmpty.NULL)
    copy: SavedCopy | None = key("copie", None)
    adjustment: SavedAdjustment | None = key("ajustement", None)

    @property
    def is_of_the_first_release(self) -> bool:
        """Tell whether it is from 1.0.0, which recorded no roster, copy or adjustment."""
        return self.in_the_roster is None

    @property
    def is_listed(self) -> bool:
        return bool(self.in_the_roster)

    @property
    def had_a_copy(self) -> bool:
        return bool(self.exercises or self.copy)

    @property
    def copy_name(self) -> str:
        return self.copy.name if self.copy else ""

    @property
    def copy_label(self) -> str:
        return self.copy.label if self.copy else ""

    @property
    def version(self) -> Version:
        if self.copy:
            return Version(self.copy.digest, self.computed_mark)
        return Version(None if self.is_of_the_first_release else "", self.computed_mark)

    @property
    def points(self) -> dict[str, float | None]:
        return {exercise.id: exercise.points for exercise in self.exercises}

    @property
    def is_adjusted(self) -> bool:
        if self.is_of_the_first_release and not self.adjustment:
            return self.mark != self.computed_mark
        return self.adjustment is not None

    @property
    def adjusted_as(self) -> str:
        return self.adjustment.name if self.adjustment else ""

    @property
    def adjusted_mark(self) -> float | None:
        return self.adjustment.mark if self.adjustment else None

    @property
    def adjusted_version(self) -> Version | None:
        return self.adjustment.version if self.adjustment else None

    @property
    def bonus(self) -> float | None:
        return self.adjustment.bonus if self.adjustment else None


@dataclass(frozen=True)
class SavedExercise:
    """One exercise of a copy, as `report.data` writes it. Only the keys read back have a field."""

    report: Mapping[str, object] = whole_object()
    id: str = key("id")
    function: str = key("fonction")
    status: Status = key("statut")
    points: NumberOrNaN | None = key("points")
    out_of: NumberOrNaN = key("sur")
    counterexample: SavedCounterexample | None = key("contre_exemple")
    explanation: str = key("explication", "", IfEmpty.NULL)

    @classmethod
    def all_of(cls, result: Result) -> list[SavedExercise]:
        return [from_json(cls, each) for each in data.as_data(result)["exercices"]]


@dataclass(frozen=True)
class SavedCounterexample:
    """A call that goes wrong."""

    call: str = key("appel")
    expected: str = key("attendu")
    got: str = key("obtenu")


@dataclass(frozen=True)
class SavedAttempt:
    """One of the versions that a pupil has handed in."""

    place: str = key("chemin")
    computed_mark: float | None = key("note_calculee")
    lateness: str = key("retard", "", IfEmpty.NULL)
    is_counted: bool = key("retenu", False)


@dataclass(frozen=True)
class SavedEffort:
    """The tries and the hints that a copy tells of, for one exercise."""

    function: str = key("fonction")
    tries: int = key("essais")
    hints: int = key("indices")


@dataclass(frozen=True)
class SavedCopy:
    """What a pupil has handed in."""

    name: str = key("nom", "")
    label: str = key("chemin", "")
    is_group_work: bool = key("en_groupe", False)
    digest: str = key("empreinte", "")
    files: Sequence[SavedFile] = key("fichiers", ())


@dataclass(frozen=True)
class SavedFile:
    """A file of the download."""

    origin: str = key("chemin")
    why_not_graded: str = key("non_note", "", IfEmpty.NULL)


@dataclass(frozen=True)
class SavedAdjustment:
    """A line of the teacher's adjustments. Two are equal if they give the same things."""

    name: str = key("nom", "", compare=False)  # as the teacher wrote it
    mark: float | None = key("note", None)
    code: str = key("code", "", IfEmpty.NULL)
    comment: str = key("commentaire", "", IfEmpty.NULL)
    bonus: float | None = key("bonus", None)
    points: Mapping[str, str] = key("points", {}, IfEmpty.NULL)  # by exercise, as they are typed
    attempt: str = key("essai", "", IfEmpty.NULL)
    version: Version | None = key("copie", None, compare=False)  # that the line was written for


@dataclass(frozen=True)
class Version:
    """A copy as it was at some time. The first release recorded no digest."""

    digest: str | None = key("empreinte")
    mark: float | None = key("note_calculee")


@dataclass(frozen=True)
class SavedCloseCopies:
    """Pupils whose copies share something rare."""

    names: Sequence[str] = key("eleves")
    evidence: Sequence[str] = key("indices")


@dataclass(frozen=True)
class SavedQuestion:
    """A question that some pupils' marks wait on."""

    exercise: str = key("exercice")
    text: str = key("question")
    call: str = key("appel", "", IfEmpty.NULL)
    pupils: Sequence[str] = key("eleves", ())
    evidence: str = key("indice", "", IfEmpty.NULL)  # what the class suggests


def dump_results(results: SavedResults) -> bytes:
    return data.dumps(to_json(results)).encode()


def load_results(file: str, contents: str | bytes, counts_marks: bool = True) -> SavedResults:
    """Read the results of any release, or raise a GraderError that says how `file` is damaged.

    A mark above its scale is damage only to a reader that `counts_marks`.
    """
    try:
        stored = json.loads(contents)
        if from_json(_Versioned, stored).format > data.VERSION:
            raise GraderError(f"{file} : il vient d'une version plus récente du correcteur.")
        results = from_json(SavedResults, stored)
        _check_bounds(results, counts_marks)
        return results
    except json.JSONDecodeError as error:
        raise GraderError(f"{file}, ligne {error.lineno} : ce fichier est abîmé.") from None
    except KeyError as error:
        raise GraderError(f"{file} : ce fichier est abîmé, il y manque la clé {error}.") from None
    except _OutOfBoundsError as error:
        raise GraderError(f"{file} : ce fichier est abîmé, {error}.") from None
    except (ValueError, TypeError, RecursionError):
        raise GraderError(
            f"{file} : ce fichier est abîmé, ou ne vient pas de « classe »."
        ) from None


class _OutOfBoundsError(ValueError):
    pass


def _check_bounds(results: SavedResults, counts_marks: bool) -> None:
    if not results.rows:
        raise ValueError("a class has at least one row")
    _check(results.scale, "le barème")
    _check(results.coefficient, "le coefficient")
    if not results.scale:
        raise _OutOfBoundsError("son barème est de 0")
    for row in results.rows:
        _check(row.mark, f"la note de {row.name}", results.scale if counts_marks else None)
        for each in row.exercises:
            _check(each.out_of, f"le barème de {each.function}")
            top = each.out_of if counts_marks else None
            _check(each.points, f"la note de {row.name} à {each.function}", top)


def _check(value: float | None, what: str, top: float | None = None) -> None:
    most = _LARGEST_SCALE if top is None else top
    if value is not None and not 0 <= value <= most + _ROUNDING_ERROR:
        raise _OutOfBoundsError(f"{what} n'est pas un nombre possible")
