"""Hand the pack's script a way to call the pupil's function and to add figures; make the page."""

from __future__ import annotations

import base64
import io
import runpy
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.api import Calls, Grader, Request
from grader.authoring.loading import describe, where
from grader.errors import GraderError
from grader.model.result import Problem
from grader.pack.layout import EXERCISES
from grader.pages import template
from grader.report import feedback

SCRIPT = "explorateur.py"
SIGNATURE = "<!-- nsi-grader: explorateur -->"
_BATCH = 25
_PATIENCE = 10  # real data is much larger than a bank's cases

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


class Section(NamedTuple):
    title: str
    prose: str
    image: str  # a PNG, in base 64


class Page:
    """What the pack's `explorer(page)` is given."""

    def __init__(self, function: Calls, progress: Progress) -> None:
        self.sections: list[Section] = []
        self._function = function
        self._progress = progress

    def appeler(self, titre: str, appels: Sequence[Sequence[Any]]) -> list[Any]:
        """The results of the pupil's function on each list of arguments."""
        results = []
        starts = range(0, len(appels), _BATCH)
        for start in self._progress(starts, len(starts), titre):
            values = self._function(appels[start : start + _BATCH])
            if isinstance(values, Problem):
                lead = f"{titre} : ta fonction échoue sur ces données."
                raise GraderError("\n".join([lead, *feedback.evidence(values), values.explanation]))
            results += values
        return results

    def ajouter(self, titre: str, texte: str, figure: Any) -> None:
        """A section of the page, with a matplotlib figure."""
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110)
        self.sections.append(Section(titre, texte, base64.b64encode(image.getvalue()).decode()))


def explore(
    grader: Grader, root: Path, files: Mapping[str, bytes], file: str, progress: Progress
) -> str:
    path = root / EXERCISES / SCRIPT
    if not path.is_file():
        raise GraderError(f"{path} : ce pack n'a rien à explorer, car ce fichier manque.")
    try:
        return _draw(grader, runpy.run_path(str(path)), files, file, progress)
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(
            f"{where(error, path)} : le dessin a échoué ({describe(error)})."
        ) from None


def _draw(
    grader: Grader,
    script: dict[str, Any],
    files: Mapping[str, bytes],
    file: str,
    progress: Progress,
) -> str:
    request = Request([file], exercises=[script["EXERCICE"]])
    result = grader.grade(files, request)
    if not result.verdicts[0].points:
        report = feedback.render(result).rstrip()
        raise GraderError(f"Il faut d'abord une fonction qui marche.\n\n{report}")
    with grader.calling(files, request, _PATIENCE) as function:
        page = Page(function, progress)
        script["explorer"](page)
    credit = script.get("SOURCES", "")
    html = template("explorer").render(result=result, sections=page.sections, credit=credit)
    return html + SIGNATURE
