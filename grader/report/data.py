"""The JSON result, whose keys are a promise to the programs that read it."""

from __future__ import annotations

import json
from typing import Any

from grader.model.result import (
    Counterexample,
    Criterion,
    Justification,
    Place,
    Problem,
    Result,
    Slip,
    Trace,
    Verdict,
)

VERSION = 1


def render(result: Result) -> str:
    return dumps(as_data(result))


def as_data(result: Result) -> dict[str, Any]:
    """Return the result as plain lists and dictionaries, under its French keys."""
    mark, scale = result.so_far or (None, None if result.is_a_test else result.scale)
    return {
        "version": VERSION,
        "fichier": result.file,
        "note": tidy(mark),
        "sur": tidy(scale),
        "definitive": result.mark is not None,
        "indicative": result.indicative,
        **({"controle": True} if result.is_a_test else {}),
        "exercices": [_verdict(verdict) for verdict in result.verdicts],
        "remarques": result.remarks,
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    problem = verdict.problem or Problem("")
    return {
        "id": verdict.id,
        "fonction": verdict.name,
        "statut": verdict.status.value,
        **_points(verdict, verdict.has_points),
        "erreur_connue": problem.mistake,
        "contre_exemple": problem.counterexample and _counterexample(problem.counterexample),
        "explication": problem.explanation or None,
        "lieu": problem.place and _place(problem.place),
        "etourderies": [_slip(slip) for slip in verdict.slips],
        "fondement": verdict.justification and _justification(verdict.justification),
        "trace": problem.trace and _table(problem.trace),
        "criteres": [_criterion(each, verdict.has_points) for each in verdict.criteria],
        "remarques": verdict.remarks,
        "a_relire": list(verdict.to_review),
        "a_la_main": verdict.by_hand,
        "reponse": verdict.answer or None,
    }


def _counterexample(example: Counterexample) -> dict[str, Any]:
    return {"appel": example.call, "attendu": example.expected, "obtenu": example.got}


def _place(place: Place) -> dict[str, Any]:
    return {"fichier": place.file, "cellule": place.cell, "ligne": place.line}


def _slip(slip: Slip) -> dict[str, Any]:
    return {"ligne": slip.place.line, "nature": slip.nature.value}


def _justification(justification: Justification) -> dict[str, Any]:
    return {"nature": justification.ground.value, "texte": justification.sentence}


def _table(table: Trace) -> dict[str, Any]:
    return {"titre": table.title, "colonnes": table.columns, "lignes": table.rows}


def _criterion(criterion: Criterion, has_points: bool) -> dict[str, Any]:
    return {
        "nom": criterion.name,
        "reussi": bool(criterion.passed),
        "verifie": criterion.passed is not None,
        **_points(criterion, has_points),
    }


def _points(part: Verdict | Criterion, has_points: bool) -> dict[str, Any]:
    figures = {"points": tidy(part.points), "sur": tidy(part.out_of)}
    return figures if has_points else dict.fromkeys(figures)


def tidy(value: float | None) -> float | None:
    """Turn a whole float into an integer, so that JSON holds `3` and not `3.0`."""
    return int(value) if value is not None and value == int(value) else value


def dumps(data: object) -> str:
    """Write JSON that always encodes as UTF-8, even when a string holds half a character."""
    return json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "replace").decode() + "\n"
