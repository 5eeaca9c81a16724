"""Keep the answer to a question in its exercise's YAML. The rest stays as it was typed."""

from __future__ import annotations

from grader.authoring.compiling import compile_pack
from grader.authoring.documents import with_value
from grader.authoring.schema import UNSETTLED, Standing
from grader.authoring.sources import ExerciseSource
from grader.common.errors import GraderError
from grader.common.files import read_bytes, read_text, write_whole
from grader.common.text import number
from grader.model.exercise import DRAWN_INPUTS


def is_open(source: ExerciseSource, key: str) -> bool:
    """Tell whether the question that has this key still lacks its answer."""
    spec = source.spec
    if key in spec.demarche:
        return spec.demarche[key] is None
    if key == DRAWN_INPUTS:
        return spec.a_confirmer and spec.cas > 0
    return spec.hypotheses.get(key) is Standing.OPEN and spec.cas > 0


def settle_inputs(source: ExerciseSource, key: str, are_allowed: bool) -> str:
    """Say whether the inputs that a question is about count. Return the line that undoes it."""
    if key != DRAWN_INPUTS:
        rank = list(source.spec.hypotheses).index(key)
        _keep(source, "levée" if are_allowed else "garantie", "hypotheses", rank)
        return f"{key}: {UNSETTLED}"
    if are_allowed:
        _keep(source, "non", DRAWN_INPUTS)
        return f"{DRAWN_INPUTS}: oui"
    _keep(source, "0", "cas")
    return f"cas: {source.spec.cas}"


def settle_technique(source: ExerciseSource, word: str, share: float) -> str:
    """Say what a right result earns without this technique. Return the line that undoes it."""
    rank = list(source.spec.demarche).index(word)
    _keep(source, f"{number(100 * share)} %", "demarche", rank)
    return f"{word}: {UNSETTLED}"


def reopen(source: ExerciseSource, key: str) -> None:
    """Forget the answer about an assumption or a technique."""
    name = "demarche" if key in source.spec.demarche else "hypotheses"
    _keep(source, UNSETTLED, name, list(getattr(source.spec, name)).index(key))


def _keep(source: ExerciseSource, value: str, key: str, rank: int | None = None) -> None:
    """Write the value and rebuild the bank. If that fails, the file is put back as it was."""
    path = source.document.path
    before = read_bytes(path)
    write_whole(path, with_value(read_text(path), value, key, rank).encode())
    try:
        fault = compile_pack(source.root).unfinished.exercises.get(source.signature.id)
    except GraderError as error:
        fault = str(error)
    if fault:
        write_whole(path, before)
        raise GraderError(f"Cette réponse n'est pas gardée. Avec elle, on aurait :\n{fault}")
