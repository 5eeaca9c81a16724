"""The orders of the pupil's page. `typescript/pupil/course.ts` has the types of their answers."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from grader.api import Grader, Request
from grader.common.errors import GraderError
from grader.common.text import printable, shorten
from grader.judge.display import literal
from grader.model.result import Problem, Result, Verdict
from grader.pack.compiled import open_kit
from grader.report import feedback
from grader.runner.interface import Backend
from grader.runner.wasm.page import patiently
from grader.storage.archives import files_in
from grader.submission.reading import CODE_SUFFIXES, read_blocks

_LIMIT_FACTOR = 5  # for demonstrations: real data is much larger than a bank's cases
_MAX_ANSWER_LENGTH = 80
_pack = open_kit()


async def grade(frame: Any, name: str, files: dict[str, str]) -> dict[str, object]:
    """Grade the file of the assignment `name`, and return the report to show."""
    request = Request([f"{name}.py"], name, traces=True)

    def work(backend: Backend) -> Result:
        return Grader(_pack, backend).grade(_encoded(files), request)

    result = await patiently(frame, work)
    if result.files[0].error:
        raise GraderError(result.files[0].error)
    return _report(result)


async def warm_up(frame: Any, name: str) -> None:
    """Grade a wrong function, to load the banks and the code that repairs and explains."""
    items = _pack.assignment_named(name).items
    headers = [_pack.signatures[item.exercise].header(item.name) for item in items]
    codes = [f"{header}\n    rien = 0\n    return rien\n" for header in headers[:1] if header]
    _pack.load(item.exercise for item in items)
    await grade(frame, name, {f"{name}.py": "".join(codes)})


async def call(
    frame: Any, name: str, files: dict[str, str], exercise: str, arguments: list[Any]
) -> str:
    """Call the pupil's function for a demonstration, and return its answer as text."""
    request = Request([f"{name}.py"], exercises=[exercise])
    given = [_with_tuples(arguments)]

    def work(backend: Backend) -> list[Any] | Problem:
        with Grader(_pack, backend).calling(_encoded(files), request, _LIMIT_FACTOR) as calls:
            return calls.values(given)

    values = await patiently(frame, work)
    if isinstance(values, Problem):
        raise GraderError(f"Ta fonction échoue sur ces données. {values.explanation}")
    [value] = values
    return printable(
        shorten(value if isinstance(value, str) else literal(value), _MAX_ANSWER_LENGTH)
    )


async def read(frame: Any, name: str, path: str, shown: str) -> dict[str, str]:
    """Return the code in a file or a ZIP that the pupil opens, by assignment.

    A single file whose name matches no assignment goes to the one that is `shown`.
    """
    if not name.lower().endswith(".zip"):
        assignment = _pack.assignment_of(name)
        return {assignment.name if assignment else shown: _code_in(name, Path(path).read_bytes())}
    found = {}
    for file, data in _programs_in(name, path):
        if assignment := _pack.assignment_of(file):
            found[assignment.name] = _code_in(file, data)
    if not found:
        raise GraderError(f"{name} : aucun fichier de cette archive ne porte le nom d'un devoir.")
    return found


def _programs_in(name: str, path: str) -> list[tuple[str, bytes]]:
    files = files_in(Path(path), name, lambda file: file.name.lower().endswith(CODE_SUFFIXES))
    return [(file.name, data) for file, data in files.items() if not file.name.startswith(".")]


def _code_in(name: str, data: bytes) -> str:
    """Return the code of a program or of a notebook, in any usual encoding."""
    codes = [block.text for block in read_blocks(name, data) if block.is_code]
    return "\n\n\n".join(code.rstrip() for code in codes if code.strip()) + "\n"


def _encoded(files: dict[str, str]) -> dict[str, bytes]:
    return {name: code.encode("utf-8", "replace") for name, code in files.items()}


def _with_tuples(value: Any) -> Any:
    """Restore the tuples that `site/build/demonstrations.py` wrote as objects."""
    if isinstance(value, dict):
        return tuple(map(_with_tuples, value["tuple"]))
    return list(map(_with_tuples, value)) if isinstance(value, list) else value


def _report(result: Result) -> dict[str, object]:
    earned = sum(verdict.points for verdict in result.verdicts)
    return {
        "share": (earned if result.mark is None else result.mark) / result.scale,
        "markLine": feedback.mark_line(result),
        "verdicts": [_verdict(verdict) for verdict in result.verdicts],
        "remarks": list(map(printable, result.remarks)),
    }


def _verdict(verdict: Verdict) -> dict[str, object]:
    problem = verdict.problem or Problem("")
    place, trace = problem.place, problem.trace
    return {
        "id": verdict.id,
        "name": verdict.name,
        "status": verdict.status.value,
        "isAttempted": verdict.attempted,
        "score": feedback.score(verdict),
        "quotations": feedback.quotations(problem._replace(place=None)),
        "place": place and {"file": place.file, "line": place.line, "code": printable(place.code)},
        "explanation": printable(problem.explanation),
        "justification": verdict.justification.sentence if verdict.justification else "",
        "remarks": list(map(printable, verdict.remarks)),
        "trace": trace and trace._asdict(),
    }
