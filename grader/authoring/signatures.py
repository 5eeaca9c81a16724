"""Read an exercise's header, and check that its keys agree with each other."""

from __future__ import annotations

import ast

from grader.authoring.documents import Document
from grader.authoring.schema import ExerciseSpec
from grader.model.exercise import Comparison, Signature
from grader.submission.functions import resolve
from grader.submission.module import Module

_RESERVED = ("resultat", "autre")


def signature_of(id: str, document: Document[ExerciseSpec]) -> Signature:
    """Its `uses` are the ones that it names, and not yet theirs."""
    spec = document.spec
    name, parameters = _header(document)
    for parameter in parameters:
        if parameter in _RESERVED:
            raise document.error(f"le nom « {parameter} » est réservé aux propriétés", "fonction")
        if parameter not in spec.entrees:
            cause = f"il manque une ligne pour le paramètre « {parameter} »"
            raise document.error(cause, "entrees")
    _check_criteria(document)
    if spec.depart and not defines(spec.depart, name):
        raise document.error(f"le code de départ doit définir {name}", "depart")
    return Signature(id, spec.titre, name, parameters, spec.autres_noms, spec.utilise, spec.depart)


def _header(document: Document[ExerciseSpec]) -> tuple[str, list[str]]:
    written = document.spec.fonction.removeprefix("def ").rstrip(": ")
    try:
        [header] = ast.parse(f"def {written}: pass").body
        assert isinstance(header, ast.FunctionDef)
        assert not (header.args.vararg or header.args.kwonlyargs)
        parameters = [parameter.arg for parameter in header.args.args]
        assert 0 < len(set(parameters)) == len(parameters)
    except (SyntaxError, ValueError, AssertionError):
        cause = "il faut un nom et au moins un paramètre, comme « vote(classes) »"
        raise document.error(cause, "fonction") from None
    if header.args.defaults:
        cause = "tous les arguments sont passés à chaque appel : retirez les valeurs par défaut"
        raise document.error(cause, "fonction")
    return header.name, parameters


def _check_criteria(document: Document[ExerciseSpec]) -> None:
    spec, weights = document.spec, document.spec.criteres
    if spec.comparaison is Comparison.PROPERTIES and all(each.appel for each in spec.proprietes):
        raise document.error("il faut au moins une propriété sans second appel", "comparaison")
    points = [weights.tous_les_cas, *(property.points for property in spec.proprietes)]
    if spec.exemples:
        points.append(weights.exemples)
    if spec.cas_limites:
        points.append(weights.cas_limites)
    if not any(points):
        raise document.error("au moins un critère doit rapporter des points", "criteres")


def defines(code: str, name: str) -> bool:
    return resolve(Module.of_text("depart", code), name) is not None
