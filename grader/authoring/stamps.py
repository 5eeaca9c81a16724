"""Fingerprints of an exercise's sources, which say how much of its bank must be made again."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from grader.authoring.drawing import VOCABULARY
from grader.authoring.outline import files_of, shared_names
from grader.authoring.scripts import may_stop_reading
from grader.authoring.solutions import ANSWERS
from grader.authoring.sources import Source
from grader.common.errors import GraderError
from grader.common.files import FolderFiles, read_bytes
from grader.model.exercise import Arguments, Limits
from grader.pack.layout import CORRECTIONS, EXERCISES, REVISION, digest
from grader.submission.folder import Submission
from grader.submission.linking import LoadingStep, link
from grader.submission.module import Function, Module, resolve
from grader.submission.names import modules_of

_MEANINGFUL_FIELDS = ("id", "attr", "arg", "name", "module", "value")


class Stamps(NamedTuple):
    stamp: str  # of everything
    drawn: str  # of what the inputs depend on
    proved: str  # of what the proof by mutants depends on


class Stamper:
    def __init__(self, root: Path, ids: Collection[str]) -> None:
        self._ids = ids
        self._corrections = Submission(FolderFiles(root / CORRECTIONS))
        self._vocabulary = Submission(FolderFiles(root / EXERCISES)).importable("", VOCABULARY)

    def stamps(self, source: Source) -> Stamps:
        correction = self._correction(source)
        drawn = self._drawing(source)
        whole_file = ast.Module([piece.node for piece in correction.pieces if piece.node], [])
        if source.spec.clavier and may_stop_reading(whole_file):
            drawn.append("tout le clavier")  # an earlier bank has lost the unread lines
        proved = [*drawn, *self._proof(source, correction)]
        modules = [*_imported(correction, {}).values(), *filter(None, [self._vocabulary])]
        whole = [*proved, source.spec.model_dump_json(), *(each.blocks[0].text for each in modules)]
        whole += [*shared_names(source), *map(repr, source.items), REVISION]
        if source.limits != Limits():  # the correction is held to them
            whole.append(repr(tuple(source.limits)))
        return Stamps(*(digest(map(str.encode, texts)) for texts in (whole, drawn, proved)))

    def _correction(self, source: Source) -> Module:
        path = source.root / CORRECTIONS / f"{source.signature.id}.py"
        read_bytes(path)
        correction = self._corrections.importable("", source.signature.id)
        if correction is None:
            raise GraderError(
                f"{path} : il faut ici un programme Python, "
                "et non un lien ou un autre type de fichier."
            )
        return correction

    def _drawing(self, source: Source) -> list[str]:
        spec = source.spec
        words = set(re.findall(r"\w+", " ".join([*spec.entrees.values(), spec.condition])))
        settings = (
            spec.entrees,
            spec.condition,
            spec.cas,
            source.signature.parameters,
            source.seed,
        )
        drawn = [repr(settings), *map(_meaning, _steps(self._vocabulary, sorted(words)))]
        drawn += filter(None, [*spec.methodes, spec.clavier])
        if spec.arguments is Arguments.IN_PLACE:
            drawn.append("en_place")
        return drawn

    def _proof(self, source: Source, correction: Module) -> list[str]:
        spec, signature = source.spec, source.signature
        reference = _steps(correction, [signature.name])
        for used in (Path(step.module.file).stem for step in reference):
            if used in self._ids and used not in (signature.id, *signature.uses):
                cause = f"la correction se sert de {used} : ajoutez-le à cette liste"
                raise source.document.error(cause, "utilise")
        tolerance = (spec.tolerance.relative, spec.tolerance.absolue)
        settings = (spec.exemples, spec.cas_limites, spec.comparaison.value, *tolerance)
        proof = [*map(_meaning, reference + _steps(correction, [ANSWERS])), repr(settings)]
        if signature.supplied:
            proof.append(signature.supplied)
        proof += [digest([file.name.encode(), file.data]) for file in files_of(source)]
        if spec.arguments is Arguments.FREE:
            proof.append("libres")
        if spec.ecarter_les_echecs:
            proof.append("ecarter")
        return proof


def _steps(module: Module | None, names: list[str]) -> list[LoadingStep]:
    """The code that these names depend on: the rest of the file may change freely."""
    steps = []
    for name in names:
        if module and module.binding(name):
            function = resolve(module, name) or Function(module, name, module.binding(name)[0])
            steps += link(function).steps
    return steps


def _meaning(step: LoadingStep) -> str:
    """The code without layout or comments, and the same on every Python, as `ast.dump` is not."""
    return repr([(type(node).__name__, _words_of(node)) for node in step.piece.walk()])


def _words_of(node: ast.AST) -> list[object]:
    held = [getattr(node, field, None) for field in _MEANINGFUL_FIELDS]
    return [value for value in held if isinstance(value, (str, int, float))]


def _imported(module: Module, found: dict[str, Module]) -> dict[str, Module]:
    found[module.file] = module
    for node in (node for piece in module.pieces for node in piece.imports):
        for neighbour in filter(None, map(module.neighbours, modules_of(node))):
            if neighbour.file not in found:
                _imported(neighbour, found)
    return found
