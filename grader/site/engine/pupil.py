"""The orders of the pupil's page. Its types are those of `typescript/pupil/course.ts`."""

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
from grader.submission.reading import CODE_SUFFIXES, read_blocks

_PATIENCE = 5  # real data is much larger than a bank's cases
_pack = open_kit()


async def grade(frame: Any, name: str, files: dict[str, str]) -> dict[str, object]:
    request = Request([f"{name}.py"], name, traces=True)
    result = await patiently(frame, lambda x: Grader(_pack, x).grade(_encoded(files), request))
    if result.files[0].error:
        raise GraderError(result.files[0].error)
    return _report(result)


async def warm_up(frame: Any, name: str) -> None:
    """Grade wrong functions, which loads the banks, and compiles what repairs and explains."""
    items = _pack.assignment_named(name).items
    headers = [_pack.signatures[item.exercise].header(item.name) for item in items]
    codes = [f"{header}\n    rien = 0\n    return rien\n" for header in headers[:1] if header]
    _pack.load(item.exercise for item in items)
    await grade(frame, name, {f"{name}.py": "".join(codes)})


async def call(
    frame: Any, name: str, files: dict[str, str], exercise: str, arguments: list[Any]
) -> str:
    """What the pupil's function gives, for a demonstration."""
    request = Request([f"{name}.py"], exercises=[exercise])
    given = [_with_tuples(arguments)]

    def work(backend: Backend) -> list[Any] | Problem:
        with Grader(_pack, backend).calling(_encoded(files), request, _PATIENCE) as calls:
            return calls.values(given)

    values = await patiently(frame, work)
    if isinstance(values, Problem):
        raise GraderError(f"Ta fonction échoue sur ces données. {values.explanation}")
    [value] = values
    return printable(shorten(value if isinstance(value, str) else literal(value), 80))


async def read(frame: Any, name: str, path: str, shown: str) -> dict[str, str]:
    """The code that the pupil opens, by assignment. A file whose name says none is for `shown`."""
    if not name.lower().endswith(".zip"):
        home = _pack.assignment_of(name)
        return {home.name if home else shown: _code_in(name, Path(path).read_bytes())}
    homes = {file: (_pack.assignment_of(file), data) for file, data in _programs_in(name, path)}
    found = {home.name: _code_in(file, data) for file, (home, data) in homes.items() if home}
    if not found:
        raise GraderError(f"{name} : aucun fichier de cette archive ne porte le nom d'un devoir.")
    return found


def _programs_in(name: str, path: str) -> list[tuple[str, bytes]]:
    from grader.storage.archives import files_in  # slow to import, and seldom needed

    files = files_in(Path(path), name, lambda file: file.name.lower().endswith(CODE_SUFFIXES))
    return [(file.name, data) for file, data in files.items() if not file.name.startswith(".")]


def _code_in(name: str, data: bytes) -> str:
    """Be it a notebook, and in any usual encoding."""
    codes = [block.text for block in read_blocks(name, data) if block.is_code]
    return "\n\n\n".join(code.rstrip() for code in codes if code.strip()) + "\n"


def _encoded(files: dict[str, str]) -> dict[str, bytes]:
    return {name: code.encode("utf-8", "replace") for name, code in files.items()}


def _with_tuples(value: Any) -> Any:
    """JSON has none: `web/demonstrations.py` writes one as an object."""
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
        "evidence": feedback.evidence(problem._replace(place=None)),
        "place": place and {"file": place.file, "line": place.line, "code": printable(place.code)},
        "explanation": printable(problem.explanation),
        "basis": verdict.basis.sentence if verdict.basis else "",
        "remarks": list(map(printable, verdict.remarks)),
        "trace": trace and trace._asdict(),
    }
