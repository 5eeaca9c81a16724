"""An exercise without its cases: what its YAML says, and the files that it names."""

from __future__ import annotations

import ast
import re
from pathlib import Path, PurePosixPath

from grader.authoring.signatures import method_headers
from grader.authoring.sources import Source
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_bytes
from grader.model.exercise import Exercise, File, Input, Property, Tolerance, Weights
from grader.pack.layout import FILES
from grader.submission.module import Module
from grader.submission.pieces import Kind

MAX_FILES_SIZE = 8 * MEGABYTE


def outline(source: Source) -> Exercise:
    spec, weights = source.spec, source.spec.criteres
    return Exercise(
        signature=source.signature,
        statement=spec.enonce,
        reminder=" ".join(spec.rappel.split()),
        forbidden=spec.interdit,
        comparison=spec.comparaison,
        tolerance=Tolerance(spec.tolerance.relative, spec.tolerance.absolue),
        points=Weights(weights.exemples, weights.cas_limites, weights.tous_les_cas),
        properties=[
            Property(each.nom, each.verifie, each.points, [] if each.appel else None)
            for each in spec.proprietes
        ],
        inputs=[Input(*line) for line in spec.entrees.items()],
        condition=spec.condition,
        cases=[],
        arguments=spec.arguments,
        required=spec.exige,
        files=files_of(source),
        shared=shared_names(source),
        methods=method_headers(source.document),
        is_guessed=spec.a_confirmer,
        keyboard=spec.clavier,
        skips_failures=spec.ecarter_les_echecs,
    )


def files_of(source: Source) -> list[File]:
    files: dict[str, bytes] = {}
    for written in dict.fromkeys([*source.inherited_files, *source.spec.fichiers]):
        path = PurePosixPath(written.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in written:
            cause = f"« {written} » doit être un chemin à l'intérieur de {FILES.as_posix()}"
            raise source.document.error(cause, "fichiers")
        if path.name in files:
            raise source.document.error(f"deux fichiers s'appellent {path.name}", "fichiers")
        try:
            files[path.name] = read_bytes(Path(source.root, FILES, path), MAX_FILES_SIZE)
        except GraderError as error:
            raise source.document.error(str(error), "fichiers") from None
    if sum(map(len, files.values())) > MAX_FILES_SIZE:
        cause = f"ces fichiers dépassent ensemble {MAX_FILES_SIZE // MEGABYTE} Mo"
        raise source.document.error(cause, "fichiers")
    return [File(*each) for each in files.items()]


def shared_names(source: Source) -> list[str]:
    """The supplied classes, and what the pupil writes that the teacher's own code calls."""
    spec, signature = source.spec, source.signature
    given = Module.of_text("", signature.supplied).pieces
    classes = [x.node.name for x in given if isinstance(x.node, ast.ClassDef)]
    begun = [x for x in Module.of_text("", spec.depart).pieces if x.kind is not Kind.IMPORT]
    written = [*source.helper_names, *(name for piece in begun for name in sorted(piece.binds))]
    code = "\n".join([spec.exemples, spec.cas_limites, signature.supplied, *spec.entrees.values()])
    used = [name for name in written if re.search(rf"(?<![\w.]){name}\s*\(", code)]
    return [name for name in dict.fromkeys([*classes, *used]) if name != signature.name]
