"""Run a pupil's function on real data, and make a page of figures from its results.

The pack's `explorateur.py` says what to call and what to draw.
"""

from __future__ import annotations

import base64
import contextlib
import io
import runpy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from grader.api import Calls, Grader, Request
from grader.authoring.loading import describe, where
from grader.common.errors import GraderError
from grader.html import template
from grader.model.result import Problem
from grader.pack.layout import EXERCISES
from grader.report import feedback

_SCRIPT = "explorateur.py"
SIGNATURE = "<!-- nsi-grader: explorateur -->"
_CALLS_PER_BATCH = 25
_LIMIT_FACTOR = 10  # real data is much larger than a bank's cases

ProgressBar = Callable[[Iterable[Any], int, str], Iterable[Any]]


class Exploration(NamedTuple):
    """The pupil's files, and the data to run them on."""

    files: Mapping[str, bytes]
    file: str  # the name of the pupil's file, among `files`
    data: Path | None


def explore(grader: Grader, root: Path, exploration: Exploration, progress: ProgressBar) -> str:
    """Run the script of the pack at `root`, and return the HTML of its page."""
    path = root / EXERCISES / _SCRIPT
    if not path.is_file():
        raise GraderError(f"{path} : ce pack n'a rien à explorer, car ce fichier manque.")
    try:
        return _draw(grader, runpy.run_path(str(path)), exploration, progress)
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(
            f"{where(error, path)} : le dessin a échoué ({describe(error)})."
        ) from None


def _draw(
    grader: Grader, script: dict[str, Any], exploration: Exploration, progress: ProgressBar
) -> str:
    main = script["EXERCICE"]
    result = grader.grade(exploration.files, Request([exploration.file], exercises=[main]))
    if not result.verdicts[0].points:
        report = feedback.render(result).rstrip()
        raise GraderError(f"Il faut d'abord une fonction qui marche.\n\n{report}")
    with contextlib.ExitStack() as workers:

        @cache
        def function(exercise: str) -> Calls | None:
            request = Request([exploration.file], exercises=[exercise])
            if exercise != main and not grader.grade(exploration.files, request).passed:
                return None
            return workers.enter_context(grader.calling(exploration.files, request, _LIMIT_FACTOR))

        page = ExplorerPage(function, main, exploration.data, progress)
        script["explorer"](page)
    if page.ignores_its_data:
        raise GraderError(
            f"{exploration.data} : le fichier {_SCRIPT} de ce pack ne lit pas de --donnees."
        )
    credit = script.get("SOURCES", "")
    html = template("explorer").render(result=result, sections=page.sections, credit=credit)
    return html + SIGNATURE


class _Section(NamedTuple):
    title: str
    prose: str
    image: str  # a PNG, in base 64


class ExplorerPage:
    """The object that the pack's `explorer(page)` is given, to call functions and add figures."""

    def __init__(
        self,
        function: Callable[[str], Calls | None],
        main: str,
        data: Path | None,
        progress: ProgressBar,
    ) -> None:
        self.sections: list[_Section] = []
        self.ignores_its_data = data is not None
        self._data = data
        self._function = function
        self._main = main
        self._progress = progress

    @property
    def donnees(self) -> Path | None:
        """Return the data file that the teacher has named, if any."""
        self.ignores_its_data = False
        return self._data

    def est_juste(self, exercice: str) -> bool:
        """Tell whether the pupil's file also has a right function for this exercise."""
        return self._function(exercice) is not None

    def appeler(self, titre: str, appels: Sequence[Sequence[Any]], exercice: str = "") -> list[Any]:
        """Return the result of the pupil's function on each list of arguments."""
        return self._in_batches(titre, appels, self._calls(exercice).values)

    def compter(self, titre: str, appels: Sequence[Sequence[Any]], exercice: str = "") -> list[int]:
        """Return the number of steps that the pupil's function takes on each list of arguments."""
        return self._in_batches(titre, appels, self._calls(exercice).steps)

    def ajouter(self, titre: str, texte: str, figure: Any) -> None:
        """Add a section to the page, with a matplotlib figure."""
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110)
        self.sections.append(_Section(titre, texte, base64.b64encode(image.getvalue()).decode()))

    def refuser(self, cause: str) -> NoReturn:
        """Stop with an error about the teacher's data file."""
        raise GraderError(f"{self.donnees} : {cause}.")

    def _calls(self, exercise: str) -> Calls:
        calls = self._function(exercise or self._main)
        if calls is None:
            raise ValueError(f"la copie n'a pas de fonction juste pour l'exercice {exercise}")
        return calls

    def _in_batches(
        self, title: str, calls: Sequence[Sequence[Any]], work: Callable[[Any], list[Any] | Problem]
    ) -> list[Any]:
        results = []
        starts = range(0, len(calls), _CALLS_PER_BATCH)
        for start in self._progress(starts, len(starts), title):
            values = work(calls[start : start + _CALLS_PER_BATCH])
            if isinstance(values, Problem):
                lead = f"{title} : ta fonction échoue sur ces données."
                raise GraderError(
                    "\n".join([lead, *feedback.quotations(values), values.explanation])
                )
            results += values
        return results
