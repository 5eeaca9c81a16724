"""The orders of the pupil's page. `typescript/pupil/course.ts` has the types of their answers."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from grader.api import Grader, Request
from grader.common.errors import GraderError
from grader.common.text import fold, printable, shorten
from grader.judge.display import literal
from grader.model.exercise import Form
from grader.model.result import Problem, Result, Verdict
from grader.pack.compiled import open_kit
from grader.report import feedback, hints
from grader.runner.interface import Backend
from grader.runner.wasm.page import patiently
from grader.site.engine import opening

_LIMIT_FACTOR = 5  # for demonstrations: real data is much larger than a bank's cases
_MAX_ANSWER_LENGTH = 80
_pack = cache(open_kit)  # not at once: a snapshot of this module serves pages with other exercises
_last: dict[str, Any] = {}  # the last grading, which a hint need not do again


async def grade(
    frame: Any,
    name: str,
    files: dict[str, str],
    journal: dict[str, Any] | None = None,
    stuck_on: str | None = None,
) -> dict[str, object]:
    """Grade the assignment `name`, and return the report to show, with the updated journal.

    Open a hint for the exercise `stuck_on`. If that is "", choose the exercise.
    """
    if stuck_on is None or _last.get("graded") != (name, files):
        _last.update(result=await _result_of(frame, name, files), graded=(name, files))
    result: Result = _last["result"]
    kept = hints.Journal(journal)
    kept.count_tries(result)
    hinted = {} if stuck_on is None else _with_a_hint(result, kept, stuck_on)
    return _report(hints.held_back(result), kept) | hinted


async def _result_of(frame: Any, name: str, files: dict[str, str]) -> Result:
    request = Request(_to_mark(name, files), name, traces=True, hints=True)

    def work(backend: Backend) -> Result:
        return Grader(_pack(), backend).grade(_encoded(files), request)

    result = await patiently(frame, work)
    for error in filter(None, (file.error for file in result.files)):
        raise GraderError(error)
    return result


def _with_a_hint(result: Result, journal: hints.Journal, id: str) -> dict[str, object]:
    """Open a hint. Return which one it is, or else why there is none."""
    verdict = next((each for each in result.verdicts if each.id == id), hints.stuck_on(result))
    if verdict and (rank := journal.open_the_next(verdict)):
        return {"newHint": f"{verdict.id}-{rank}"}
    return {"noHint": hints.why_no_hint(result)}


def _to_mark(name: str, files: dict[str, str]) -> list[str]:
    """Return all of a subject's modules. Another assignment comes with its neighbours' files."""
    return list(files) if _pack().assignments[name].subject else [f"{name}.py"]


async def warm_up(frame: Any, name: str) -> None:
    """Grade a wrong function, to load the banks and the code that repairs and explains."""
    items = _pack().assignment_named(name).items
    _pack().load(item.exercise for item in items)
    first = _pack().signatures[items[0].exercise]
    header = first.header(items[0].name)
    code = header and f"{header}\n    rien = 0\n    return rien\n"
    await grade(frame, name, {first.home or f"{name}.py": code})


async def call(
    frame: Any, name: str, files: dict[str, str], exercise: str, arguments: list[Any]
) -> str:
    """Call the pupil's function for a demonstration, and return its answer as text."""
    request = Request([f"{name}.py"], exercises=[exercise])
    given = [_with_tuples(arguments)]

    def work(backend: Backend) -> list[Any] | Problem:
        with Grader(_pack(), backend).calling(_encoded(files), request, _LIMIT_FACTOR) as calls:
            return calls.values(given)

    values = await patiently(frame, work)
    if isinstance(values, Problem):
        raise GraderError(f"Ta fonction échoue sur ces données. {values.explanation}")
    [value] = values
    return printable(
        shorten(value if isinstance(value, str) else literal(value), _MAX_ANSWER_LENGTH)
    )


async def read(frame: Any, name: str, path: str, assignment: str, module: str) -> opening.Found:
    """Return the code in a file or a ZIP, which the pupil opens while this module is shown."""
    shown = opening.Place(assignment, module)
    if name.lower().endswith(".zip"):
        return opening.in_archive(_pack(), name, Path(path), shown)
    return opening.in_file(_pack(), name, Path(path).read_bytes(), shown)


def _encoded(files: dict[str, str]) -> dict[str, bytes]:
    return {name: code.encode("utf-8", "replace") for name, code in files.items()}


def _with_tuples(value: Any) -> Any:
    """Restore the tuples that `site/build/demonstrations.py` wrote as objects."""
    if isinstance(value, dict):
        return tuple(map(_with_tuples, value["tuple"]))
    return list(map(_with_tuples, value)) if isinstance(value, list) else value


def _report(result: Result, journal: hints.Journal) -> dict[str, object]:
    earned = sum(verdict.points for verdict in result.verdicts)
    mark, scale = result.so_far or (earned, sum(each.out_of for each in result.marked))
    return {
        "share": mark / scale if scale else 0,
        "markLine": feedback.mark_line(result),
        "verdicts": [_verdict(verdict, journal.opened(verdict)) for verdict in result.verdicts],
        "nextUp": result.next_up.name if result.passed and result.next_up else "",
        "effort": {"journal": journal.stored, "lines": [each.line for each in journal.efforts]},
        "remarks": list(map(printable, result.remarks)),
    }


def _title(verdict: Verdict) -> str:
    """Return the title of a subject's question, unless it only repeats its function's name."""
    signature = _pack().signatures[verdict.id]
    is_its_name = fold(signature.title).replace(" ", "_") == fold(verdict.name)
    is_nameless = signature.form is Form.BY_HAND
    return signature.title if is_nameless or (signature.subject and not is_its_name) else ""


def _verdict(verdict: Verdict, opened: list[str]) -> dict[str, object]:
    problem = verdict.problem or Problem("")
    place, trace = problem.place, problem.trace
    answer = ["Ta réponse :", *printable(verdict.answer).split("\n")] if verdict.answer else []
    return {
        "id": verdict.id,
        "name": "" if _pack().signatures[verdict.id].form is Form.BY_HAND else verdict.name,
        "title": _title(verdict),
        "status": "a_la_main" if verdict.by_hand else verdict.status.value,
        "isAttempted": verdict.attempted or verdict.by_hand,
        "score": feedback.score(verdict),
        "quotations": [*feedback.quotations(problem._replace(place=None)), *answer],
        "place": place and {"file": place.file, "line": place.line, "code": printable(place.code)},
        "explanation": printable(problem.explanation),
        "justification": verdict.justification.sentence if verdict.justification else "",
        "remarks": list(map(printable, verdict.remarks)),
        "trace": trace and trace._asdict(),
        "percentage": round(100 * verdict.points / verdict.out_of) if verdict.out_of else 0,
        "hints": [printable(hint) if hint in opened else None for hint in verdict.hints],
    }
