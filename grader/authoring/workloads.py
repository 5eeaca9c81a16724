"""Compile an exercise's `cout`: the calls that measure it, at two sizes."""

from __future__ import annotations

import math
from typing import Any

from grader.authoring.loading import describe
from grader.authoring.schema import CostSpec
from grader.authoring.scripts import Draw
from grader.authoring.solutions import Solutions
from grader.authoring.sources import Source
from grader.authoring.written import arguments_of
from grader.model.case import Case, Origin
from grader.model.exercise import Cost, Workload

_WORDS = {"log": math.log2, "log2": math.log2, "racine": math.sqrt, "sqrt": math.sqrt}


def cost_of(source: Source, solutions: Solutions, words: dict[str, Any]) -> Cost | None:
    spec = source.spec.cout
    if spec is None:
        return None
    small, large = (
        Workload(size, _steps(source, spec, size), _cases(source, solutions, {**words, "n": size}))
        for size in spec.tailles
    )
    return Cost(spec.croissance, " ".join(spec.conseil.split()), spec.points, small, large)


def _steps(source: Source, spec: CostSpec, size: int) -> float:
    try:
        if "^" in spec.croissance:
            raise ValueError("une puissance s'écrit **")
        return max(1.0, float(eval(spec.croissance, {**_WORDS, "n": size})))
    except Exception as error:
        cause = f"il faut une formule en n, comme log(n) ou n * log(n) ({describe(error)})"
        raise source.document.error(cause, "cout", "croissance") from None


def _cases(source: Source, solutions: Solutions, scope: dict[str, Any]) -> list[Case]:
    assert source.spec.cout
    cases = []
    for line in filter(None, map(str.strip, source.spec.cout.appels.split("\n"))):
        try:
            arguments = arguments_of(source, line, scope)
        except Exception as error:
            cause = f"« {line} » est illisible pour n = {scope['n']} ({describe(error)})"
            raise source.document.error(cause, "cout", "appels") from None
        if arguments is not None:
            cases.append(solutions.case(Origin.EDGE, Draw(arguments)))
    if not cases or not all(cases):
        cause = "il faut au moins un appel, et que la fonction reponses n'en écarte aucun"
        raise source.document.error(cause, "cout", "appels")
    return list(filter(None, cases))
