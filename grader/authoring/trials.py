"""Grade an exercise's own correction and starters, as copies, before its bank is stored."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from grader.api import Grader, Request
from grader.authoring.inside import BorrowedBackend
from grader.authoring.sources import Source
from grader.common.errors import GraderError
from grader.common.files import FolderFiles
from grader.model.exercise import Assignment, Exercise, Form
from grader.model.mistakes import Mistake
from grader.model.result import Status
from grader.pack.banks import Index
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import BANKS, CORRECTIONS
from grader.report.feedback import evidence
from grader.submission.linking import link

Bank = tuple[Exercise, list[Mistake]]

_NAMELESS = "_.py"  # it mentions no assignment, so none renames its function
_FAILING_CORRECTION = "La correction, notée comme une copie, n'a pas tous les points."
_SOLVED_STARTER = "Le code de départ est déjà juste : le kit donnerait la solution."
_PAID_STARTER = (
    "Le code de départ rapporte des points dès qu'on y ajoute une ligne qui ne fait rien. "
    "Mettez des pointillés (...) là où l'élève doit écrire."
)


class _UnstoredPack(FullPack):
    """One exercise and its helpers, whose own banks are drawn only if they are asked for."""

    def __init__(self, source: Source, bank: Bank, draw: Callable[[Source], Bank]) -> None:
        self._sources = {each.signature.id: each for each in (*source.helpers, source)}
        signatures = [each.signature for each in self._sources.values()]
        assignments = [Assignment(f"devoir{n}", "", [x]) for n, x in enumerate(source.items)]
        index = Index("", 20, 0.01, source.seed, source.limits, [], [], assignments, signatures, {})
        super().__init__(source.root, Compiled(source.root / BANKS, index), NoTools())
        self._banks = {source.signature.id: bank}
        self._draw = draw

    def exercise(self, id: str) -> Exercise:
        return self._bank(id)[0]

    def mistakes(self, id: str) -> list[Mistake]:
        return self._bank(id)[1]

    def _bank(self, id: str) -> Bank:
        if id not in self._banks:
            self._banks[id] = self._draw(self._sources[id])
        return self._banks[id]


def flaws_as_copies(source: Source, bank: Bank, draw: Callable[[Source], Bank]) -> Iterator[str]:
    """Say what is wrong if the correction loses points, or a starter earns some."""
    pack = _UnstoredPack(source, bank, draw)
    grader, id = Grader(pack, BorrowedBackend()), source.signature.id
    yield from _of_the_correction(grader, pack, id)
    starters = {f"{name}.py": each.items[0].starter for name, each in pack.assignments.items()}
    for file, code in {_NAMELESS: source.signature.starter, **starters}.items():
        if code:
            yield from _of_a_starter(grader, id, file, code)


def _of_the_correction(grader: Grader, pack: FullPack, id: str) -> Iterator[str]:
    """One that gets no mark at all may only have met a busy machine: nothing is then stored."""
    corrections, real = FolderFiles(pack.root / CORRECTIONS), f"{id}.py"
    files = {**corrections, _NAMELESS: corrections[real]}
    if pack.signatures[id].form is Form.PROGRAM:
        files[_NAMELESS] = _as_a_program(pack, id).encode()
    [verdict] = grader.grade(files, Request([_NAMELESS], exercises=[id])).verdicts
    if verdict.problem:
        told = " ".join([*evidence(verdict.problem), verdict.problem.explanation])
        told = told.replace(f"{_NAMELESS},", f"{real},")
        flaw = f"{_FAILING_CORRECTION} L'élève lirait : {told}"
        if verdict.status is Status.UNGRADED:
            raise GraderError(f"{pack.root / CORRECTIONS / real} : {flaw}")
        yield flaw


def _as_a_program(pack: FullPack, id: str) -> str:
    """Give what its function needs, each on its own lines, then a call to it."""
    reference = pack.reference(id)
    steps = [step for step in link(reference).steps if step.module is reference.module]
    lines = [""] * len(reference.piece.block.lines)
    for piece in (step.piece for step in steps):
        lines[piece.first - 1 : piece.last] = piece.source.split("\n")
    return "\n".join([*lines, f"{reference.name}()\n"])


def _of_a_starter(grader: Grader, id: str, file: str, code: str) -> Iterator[str]:
    """With a `pass` before each `return`, it no longer passes for untouched."""
    changed = re.sub(r"(?m)^([ \t]+)return\b", r"\1pass\n\1return", code)
    result = grader.grade({file: changed.encode()}, Request([file], exercises=[id]))
    if result.passed:
        yield _SOLVED_STARTER
    elif any(verdict.points for verdict in result.verdicts):
        yield _PAID_STARTER
