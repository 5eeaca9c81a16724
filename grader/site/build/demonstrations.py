"""Read what pupils can try their function on, from the pack's `demonstrations.py`.

That script runs inside a boundary, and only the data that it gives goes into the page.
"""

from __future__ import annotations

import json
import math
import runpy
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.boundary import Boundary, StoppedError, sources_of
from grader.authoring.loading import describe, where
from grader.common.errors import GraderError
from grader.pack.layout import EXERCISES

_SCRIPT = "demonstrations.py"

Demonstration = dict[str, Any]  # as in `typescript/pupil/course.ts`


def demonstrations_of(root: Path) -> list[Demonstration]:
    """Run the script of the pack at `root`, if it has one, and return its demonstrations."""
    path = root.absolute() / EXERCISES / _SCRIPT
    if not path.is_file():
        return []
    try:
        with closing(Boundary(sources_of(root))) as boundary:
            return list(map(dict, boundary.run(_run, path)))
    except StoppedError as error:
        raise GraderError(f"{path} : {error}.") from None


def _run(path: Path) -> list[Demonstration]:
    page = DemonstrationsPage()
    try:
        runpy.run_path(str(path))["demonstrations"](page)
    except Exception as error:
        cause = describe(error)
        raise GraderError(f"{where(error, path)} : ce script a échoué ({cause}).") from None
    return page.demonstrations


class _Slider(NamedTuple):
    name: str
    low: int
    high: int
    value: int


class DemonstrationsPage:
    """The object that the pack's `demonstrations(page)` is given.

    Among a demonstration's `arguments`, `saisie` stands for the input that the pupil makes.
    """

    saisie = object()

    def __init__(self) -> None:
        self.demonstrations: list[Demonstration] = []

    def curseur(self, nom: str, minimum: int, maximum: int, valeur: int) -> _Slider:
        """Return an argument that the pupil sets with a slider."""
        return _Slider(nom, minimum, maximum, valeur)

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
        """Add a demonstration whose input is a point `[x, y]`, placed among labelled points."""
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
        """Add a demonstration whose input is a drawing, centred within the margin.

        The function gets it as a square of 0 and 1, row by row.
        """
        if not 2 * marge < cote <= 64:
            raise ValueError("le côté vaut au plus 64, et plus de deux fois la marge")
        models = [list(map(int, each)) for each in modeles]
        fields = {"kind": "drawing", "side": cote, "margin": marge, "models": models}
        self._add(titre, texte, exercice, arguments, source, fields)

    def _add(
        self,
        title: str,
        prose: str,
        exercise: str,
        given: Sequence[Any],
        credit: str,
        fields: Demonstration,
    ) -> None:
        arguments = list(map(self._argument, given))
        json.dumps(arguments, allow_nan=False)  # fail now, while the script's line is known
        shared = {"title": title, "prose": prose, "exercise": exercise, "credit": credit}
        self.demonstrations.append({**shared, "arguments": arguments, **fields})

    def _argument(self, value: Any) -> dict[str, object]:
        if value is self.saisie:
            return {"kind": "input"}
        if isinstance(value, _Slider):
            return {"kind": "slider", **value._asdict()}
        return {"kind": "fixed", "value": _as_json(value)}


def _as_json(value: Any) -> Any:
    """Write tuples as objects, because JSON has none. `site/engine/pupil.py` reads them back."""
    if isinstance(value, dict):
        raise TypeError("un argument est fait de nombres, de chaînes, de listes et de tuples")
    if isinstance(value, tuple):
        return {"tuple": list(map(_as_json, value))}
    return list(map(_as_json, value)) if isinstance(value, list) else value
