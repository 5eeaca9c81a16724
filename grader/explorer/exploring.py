"""Hand the pack's script a way to call the pupil's function and to add figures, then make the page."""

from __future__ import annotations

import base64
import io
import runpy
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from grader.authoring.running import Folder, describe
from grader.classroom.pages import template
from grader.errors import GraderError
from grader.grading.bench import Bench, Trial
from grader.grading.engine import Engine, function_names
from grader.judge.exceptions import explain_failure
from grader.judge.selection import select
from grader.pack.opening import EXERCISES
from grader.report import text
from grader.sandbox.session import Sandbox
from grader.submission.module import Submission

SCRIPT = "explorateur.py"
SIGNATURE = "<!-- nsi-grader: explorateur -->"
_BATCH = 25
_PATIENCE = 10  # real data is much larger than a bank's cases

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


class Page:
    """What the pack's `explorer(page)` is given."""

    def __init__(self, bench: Bench, trial: Trial, progress: Progress) -> None:
        self.sections: list[tuple[str, str, str]] = []
        self._bench, self._trial, self._progress = bench, trial, progress

    def appeler(self, titre: str, appels: Sequence[Sequence[Any]]) -> list[Any]:
        """The results of the pupil's function on each list of arguments."""
        results = []
        starts = range(0, len(appels), _BATCH)
        for start in self._progress(starts, len(starts), titre):
            for outcome in self._bench.again(self._trial, appels[start : start + _BATCH]):
                if outcome.failure:
                    problem = explain_failure(
                        self._trial.plan, outcome.failure, _patient(self._bench.pack.index.limits)
                    )
                    lines = [
                        f"{titre} : ta fonction échoue sur ces données.",
                        *text.evidence(problem),
                        problem.explanation,
                    ]
                    raise GraderError("\n".join(lines))
                results.append(outcome.value)
        return results

    def ajouter(self, titre: str, texte: str, figure: Any) -> None:
        """A section of the page, with a matplotlib figure."""
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110)
        self.sections.append((titre, texte, base64.b64encode(image.getvalue()).decode()))


def _patient(limits: Any) -> Any:
    return limits._replace(call=limits.call * _PATIENCE, batch=limits.batch * _PATIENCE)


def explore(engine: Engine, submission: Submission, progress: Progress) -> str:
    pack = engine.pack
    assert pack.root
    path = pack.root / EXERCISES / SCRIPT
    if not path.is_file():
        raise GraderError(f"{path} : ce pack n'a rien à explorer, car ce fichier manque.")
    try:
        script = runpy.run_path(str(path))
        id = pack.signature_named(script["EXERCICE"]).id
        result = engine.grade(submission, exercises=[id])
        selection = select(pack, submission, None, [id])
        function = selection.tasks[0].function
        if function is None or not result.verdicts[0].points:
            raise GraderError(f"Il faut d'abord une fonction qui marche.\n\n{text.render(result)}".rstrip())
        with Sandbox(engine.policy._replace(limits=_patient(engine.policy.limits))) as sandbox:
            bench = Bench(pack, sandbox, function_names(pack, selection))
            page = Page(bench, bench.trial(function, pack.exercise(id)), progress)
            script["explorer"](page)
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(
            f"{Folder(path.parent).where(error, path)} : le dessin a échoué ({describe(error)})."
        ) from None
    return (
        template("explorer").render(result=result, sections=page.sections, credit=script.get("SOURCES", "")) + SIGNATURE
    )
