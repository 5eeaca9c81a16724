"""What pupils can try their function on, as the pack's `demonstrations.py` describes it.

That script runs here, and only the data that it gives goes into the page.
"""

from __future__ import annotations

import json
import math
import runpy
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.loading import describe, where
from grader.common.errors import GraderError
from grader.pack.layout import EXERCISES

SCRIPT = "demonstrations.py"

Demonstration = dict[str, Any]  # as in `typescript/pupil/course.ts`


class Slider(NamedTuple):
    name: str
    low: int
    high: int
    value: int


class Page:
    """What the pack's `demonstrations(page)` is given. In `arguments`, `saisie` is the input."""

    saisie = object()

    def __init__(self) -> None:
        self.demonstrations: list[Demonstration] = []

    def curseur(self, nom: str, minimum: int, maximum: int, valeur: int) -> Slider:
        """An argument that the pupil sets."""
        return Slider(nom, minimum, maximum, valeur)

    def placer(
        self,
        titre: str,
        texte: str,
        exercice: str,
        arguments: Sequence[Any],
        points: Sequence[tuple[Sequence[float], str]],
        axes: tuple[str, str],
        source: str = "",
    ) -> None:
        """The input is `[x, y]`, placed among labelled points."""
        across, up = axes
        cloud = [(float(x), float(y), str(label)) for (x, y), label in points]
        if not cloud or not all(math.isfinite(x + y) for x, y, _ in cloud):
            raise ValueError("il faut au moins un point, et des coordonnées finies")
        fields = {"kind": "cloud", "points": cloud, "axes": [across, up]}
        self._add(titre, texte, exercice, arguments, source, fields)

    def dessiner(
        self,
        titre: str,
        texte: str,
        exercice: str,
        arguments: Sequence[Any],
        cote: int,
        marge: int = 0,
        modeles: Sequence[Sequence[int]] = (),
        source: str = "",
    ) -> None:
        """The input is a square of 0 and 1, row by row: a drawing, centred within the margin."""
        if not 2 * marge < cote <= 64:
            raise ValueError("le côté vaut au plus 64, et plus de deux fois la marge")
        models = [list(map(int, each)) for each in modeles]
        fields = {"kind": "drawing", "side": cote, "margin": marge, "models": models}
        self._add(titre, texte, exercice, arguments, source, fields)

    def _add(
        self, title: str, prose: str, id: str, given: Sequence[Any], credit: str, own: Demonstration
    ) -> None:
        arguments = list(map(self._argument, given))
        json.dumps(arguments, allow_nan=False)
        shared = {"title": title, "prose": prose, "exercise": id, "credit": credit}
        self.demonstrations.append({**shared, "arguments": arguments, **own})

    def _argument(self, value: Any) -> dict[str, object]:
        if value is self.saisie:
            return {"kind": "input"}
        if isinstance(value, Slider):
            return {"kind": "slider", **value._asdict()}
        return {"kind": "fixed", "value": _as_json(value)}


def _as_json(value: Any) -> Any:
    """`site/engine/pupil.py` reads it back."""
    if isinstance(value, dict):
        raise TypeError("un argument est fait de nombres, de chaînes, de listes et de tuples")
    if isinstance(value, tuple):
        return {"tuple": list(map(_as_json, value))}
    return list(map(_as_json, value)) if isinstance(value, list) else value


def demonstrations_of(root: Path) -> list[Demonstration]:
    path, page = root / EXERCISES / SCRIPT, Page()
    if path.is_file():
        try:
            runpy.run_path(str(path))["demonstrations"](page)
        except Exception as error:
            cause = describe(error)
            raise GraderError(f"{where(error, path)} : ce script a échoué ({cause}).") from None
    return page.demonstrations
