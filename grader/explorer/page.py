"""Hand the pack's script a way to call the pupil's function and to add figures; make the page."""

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

    def __init__(
        self,
        function: Callable[[str], Calls | None],
        main: str,
        data: Path | None,
        progress: Progress,
    ) -> None:
        self.sections: list[Section] = []
        self.ignores_its_data = data is not None
        self._data = data
        self._function = function
        self._main = main
        self._progress = progress

    @property
    def donnees(self) -> Path | None:
        """The file that the teacher has named, if any."""
        self.ignores_its_data = False
        return self._data

    def est_juste(self, exercice: str) -> bool:
        """Whether the pupil's file also has this exercise's function, and it can be called."""
        return self._function(exercice) is not None

    def appeler(self, titre: str, appels: Sequence[Sequence[Any]], exercice: str = "") -> list[Any]:
        """The results of the pupil's function on each list of arguments."""
        return self._in_batches(titre, appels, self._calls(exercice).values)

    def compter(self, titre: str, appels: Sequence[Sequence[Any]], exercice: str = "") -> list[int]:
        """The number of steps that it takes on each."""
        return self._in_batches(titre, appels, self._calls(exercice).steps)

    def refuser(self, cause: str) -> NoReturn:
        """Stop, for a fault in the teacher's file."""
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
        starts = range(0, len(calls), _BATCH)
        for start in self._progress(starts, len(starts), title):
            values = work(calls[start : start + _BATCH])
            if isinstance(values, Problem):
                lead = f"{title} : ta fonction échoue sur ces données."
                raise GraderError("\n".join([lead, *feedback.evidence(values), values.explanation]))
            results += values
        return results

    def ajouter(self, titre: str, texte: str, figure: Any) -> None:
        """A section of the page, with a matplotlib figure."""
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110)
        self.sections.append(Section(titre, texte, base64.b64encode(image.getvalue()).decode()))


class Job(NamedTuple):
    files: Mapping[str, bytes]
    file: str  # the pupil's
    data: Path | None


def explore(grader: Grader, root: Path, job: Job, progress: Progress) -> str:
    path = root / EXERCISES / SCRIPT
    if not path.is_file():
        raise GraderError(f"{path} : ce pack n'a rien à explorer, car ce fichier manque.")
    try:
        return _draw(grader, runpy.run_path(str(path)), job, progress)
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(
            f"{where(error, path)} : le dessin a échoué ({describe(error)})."
        ) from None


def _draw(grader: Grader, script: dict[str, Any], job: Job, progress: Progress) -> str:
    main = script["EXERCICE"]
    result = grader.grade(job.files, Request([job.file], exercises=[main]))
    if not result.verdicts[0].points:
        report = feedback.render(result).rstrip()
        raise GraderError(f"Il faut d'abord une fonction qui marche.\n\n{report}")
    with contextlib.ExitStack() as workers:

        @cache
        def function(exercise: str) -> Calls | None:
            request = Request([job.file], exercises=[exercise])
            if exercise != main and not grader.grade(job.files, request).passed:
                return None
            return workers.enter_context(grader.calling(job.files, request, _PATIENCE))

        page = Page(function, main, job.data, progress)
        script["explorer"](page)
    if page.ignores_its_data:
        raise GraderError(f"{job.data} : le fichier {SCRIPT} de ce pack ne lit pas de --donnees.")
    credit = script.get("SOURCES", "")
    html = template("explorer").render(result=result, sections=page.sections, credit=credit)
    return html + SIGNATURE
