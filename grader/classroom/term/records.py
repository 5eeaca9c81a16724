"""What a term needs of one `resultats.json`, whichever release has written it."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.classroom.adjustments.lines import code_before
from grader.classroom.history import Provenance, editions_in, origin_in
from grader.classroom.people.names import is_a_team
from grader.classroom.rows import State
from grader.common.errors import GraderError
from grader.common.files import text_of
from grader.model.result import Status
from grader.report.data import VERSION

_BESIDE_A_NAMESAKE = r"(?: \((?:[^()]|\([^()]*\))*\))?(?: bis)*$"


@dataclass(frozen=True)
class Work:
    """One exercise of a copy."""

    id: str
    name: str
    status: Status
    share: float  # of its points
    explanation: str
    example: str  # the call that goes wrong


@dataclass(frozen=True, eq=False)
class Results:
    """One assignment, for the pupils who were graded together."""

    place: str  # its folder, from the term's
    assignment: str
    title: str
    scale: float
    exercises: frozenset[str]
    coefficient: float
    keeps_the_best: bool
    skills: Mapping[str, Sequence[str]]  # by exercise
    pack: Provenance
    adjustments: str  # their fingerprint
    source: str  # the digest of the place of its copies
    editions: tuple[str, ...]  # of its folder, from the first to this one
    lines: list[Line] = field(default_factory=list, repr=False)

    def follows(self, other: Results) -> bool:
        """Whether these results were written over those, in one folder."""
        count = len(other.editions)
        return len(self.editions) > count and self.editions[:count] == other.editions


@dataclass(frozen=True, eq=False)
class Line:
    """One pupil's, in some results."""

    results: Results
    written: str  # the name, with what tells it from a namesake's
    name: str
    group: str
    identifier: str
    is_listed: bool  # False for a copy that is nobody's of the roster
    state: State
    mark: float | None
    code: str
    is_late: bool
    attempts: int
    works: list[Work]
    digest: str  # of the copy, which the first release did not record
    is_adjusted: bool
    is_confirmed: bool = False  # the teacher has said whose it is

    @property
    def share(self) -> float | None:
        return None if self.mark is None else self.mark / self.results.scale

    def has_the_work_of(self, other: Line) -> bool:
        if self.digest and other.digest:
            return self.digest == other.digest
        return bool(self.works) and self.works == other.works

    @property
    def own_name(self) -> str:
        """Before the teacher has changed it."""
        return _without_suffix(self.written) if self.is_confirmed else self.name

    @property
    def login(self) -> str:
        """A participant's number changes with the assignment."""
        return "" if self.identifier.isdigit() else self.identifier.lower()


def read_results(place: str, file: str, data: bytes) -> Results:
    try:
        fields = json.loads(text_of(data) or "")
        if fields["version"] > VERSION:
            raise GraderError(f"{file} : il vient d'une version plus récente du correcteur.")
        return _results(place, fields)
    except json.JSONDecodeError as error:
        raise GraderError(f"{file}, ligne {error.lineno} : ce fichier est abîmé.") from None
    except KeyError as error:
        raise GraderError(f"{file} : ce fichier est abîmé, il y manque la clé {error}.") from None
    except _BadValueError as error:
        raise GraderError(f"{file} : ce fichier est abîmé, {error}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise GraderError(
            f"{file} : ce fichier est abîmé, ou ne vient pas de « classe »."
        ) from None


class _BadValueError(ValueError):
    pass


def _results(place: str, fields: dict[str, Any]) -> Results:
    copies, skills = fields["copies"], fields.get("competences", {})
    scale = _number(fields.get("sur", copies[0]["sur"]), "le barème")
    results = Results(
        place,
        assignment=_text(fields["devoir"]),
        title=_text(fields.get("titre", "")),
        scale=scale,
        exercises=frozenset([*skills, *(_text(x["id"]) for y in copies for x in y["exercices"])]),
        coefficient=_number(fields.get("coefficient", 1), "le coefficient"),
        keeps_the_best=fields.get("essai_retenu") == "meilleur",
        skills={id: list(map(_text, names)) for id, names in skills.items()},
        pack=origin_in(fields.get("pack", {})),
        adjustments=_text(fields.get("ajustements", "")),
        source=origin_in(fields.get("source", {})).place,
        editions=editions_in(fields),
    )
    if not scale:
        raise _BadValueError("son barème est de 0")
    teams, outsiders = _teams(copies), _outsiders(copies)
    for rank, copy in enumerate(copies):
        line = _line(results, copy, is_listed=rank not in outsiders)
        results.lines.append(replace(line, group="") if line.group in teams else line)
    return results


def _line(results: Results, copy: dict[str, Any], is_listed: bool) -> Line:
    name = _text(copy["eleve"])
    mark = copy["note"]
    mark = None if mark is None else _number(mark, f"la note de {name}", results.scale)
    return Line(
        results,
        written=name,
        name=_without_suffix(name),
        group=_text(copy["classe"] or ""),
        identifier=_text(copy.get("identifiant") or ""),
        is_listed=is_listed,
        state=State(copy["etat"]),
        mark=mark,
        code=code_before(_text(copy["commentaire"]), mark),
        is_late=bool(copy.get("retard")),
        attempts=len(copy.get("essais", ())),
        works=[_work(each, name) for each in copy["exercices"]],
        digest=_text((copy.get("copie") or {}).get("empreinte", "")),
        is_adjusted=bool(copy.get("ajustement", mark != copy.get("note_calculee", mark))),
    )


def _without_suffix(name: str) -> str:
    return re.sub(_BESIDE_A_NAMESAKE, "", name, count=1) or name


def _work(fields: dict[str, Any], pupil: str) -> Work:
    name = _text(fields["fonction"])
    top = _number(fields["sur"], f"le barème de {name}")
    points = _number(fields["points"] or 0, f"la note de {pupil} à {name}", top)
    status = Status(fields["statut"])
    share = points / top if top else float(status is Status.PASSED)
    explanation, shown = _text(fields["explication"] or ""), fields["contre_exemple"]
    example = "{appel}\nattendu : {attendu}\nobtenu  : {obtenu}".format_map(shown) if shown else ""
    return Work(_text(fields["id"]), name, status, share, explanation, example)


def _teams(copies: list[dict[str, Any]]) -> set[str]:
    """The groups that are no classes."""
    handed_in = defaultdict(list)
    for copy in copies:
        hand_in = copy.get("copie") or {}
        handed_in[copy["classe"]].append(hand_in["chemin"] if hand_in.get("en_groupe") else None)
    return {group for group, own in handed_in.items() if group and is_a_team(group, own)}


def _outsiders(copies: list[dict[str, Any]]) -> set[int]:
    """The first release does not say who is in the roster, but gives the others no class."""
    if any(copy.get("dans_la_liste") for copy in copies):
        return {rank for rank, copy in enumerate(copies) if not copy["dans_la_liste"]}
    if "dans_la_liste" in copies[0] or not any(copy["classe"] for copy in copies):
        return set()
    return {rank for rank, x in enumerate(copies) if x["a_verifier"] and not x["classe"]}


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _number(value: object, what: str, top: float = 1e6) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, (int, float))
        or not 0 <= value <= top + 1e-6
    ):
        raise _BadValueError(f"{what} n'est pas un nombre possible")
    return float(value)
