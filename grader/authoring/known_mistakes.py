"""Read the known mistakes of a correction: the wrong functions that it defines, with their hints.

`erreur_x` is the mistake `x`, and `erreur_x__y` is a variant of it. The docstring gives the hint,
a question for each possible cause, and what the mistake is worth:

    Ta fonction oublie le dernier élément.
    Cause (borne, comparaison) : où s'arrête ta boucle ?
    Vaut : 60 %
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.reference import Solution
from grader.authoring.schema import key
from grader.common.errors import GraderError
from grader.common.text import suggestion
from grader.model.mistakes import Nature

MISTAKE = "erreur_"
_VARIANT = "__"
_WORTH = re.compile(r"(?im)(?:^|(?<=[.?!]))\s*\bvau[tx]\s*(?:[:=]|(?=[\d.,]+\s*%\W*$))(.*)$")
_CAUSE = re.compile(r"(?im)^\s*cause\s*\(([^()]*)\)\s*:")
_PERCENTAGE = re.compile(r"(\d{1,3}(?:[.,]\d+)?)\s*%\s*\.?")
_NATURES = {nature.value: nature for nature in Nature}


class Hint(NamedTuple):
    """What a known mistake's docstring says."""

    text: str
    questions: dict[Nature, str]
    worth: float | None


@dataclass(frozen=True)
class KnownMistake:
    """A mistake that a correction defines, with the functions that make it."""

    id: str
    hint: Hint
    variants: list[Solution]


def read_mistakes(namespace: Mapping[str, Any], path: Path) -> list[KnownMistake]:
    """Return the mistakes among the names that the correction at `path` defines."""
    variants: dict[str, list[Solution]] = {}
    for name, function in namespace.items():
        if name.startswith(MISTAKE) and callable(function):
            id = name.removeprefix(MISTAKE).split(_VARIANT)[0]
            variants.setdefault(id, []).append(function)
    return [KnownMistake(id, _shared_hint(id, each, path), each) for id, each in variants.items()]


def _shared_hint(id: str, variants: list[Solution], path: Path) -> Hint:
    """Return the first hint that a variant gives, with the worth that any of them gives."""
    hints = [_hint_of(id, variant, path) for variant in variants]
    worths = {hint.worth for hint in hints} - {None}
    if len(worths) > 1:
        raise GraderError(
            f"{path} : les variantes de {MISTAKE}{id} n'ont pas le même « Vaut ». "
            "Gardez-en un seul."
        )
    for hint in hints:
        if hint.text:
            return hint._replace(worth=next(iter(worths), None))
    raise GraderError(
        f"{path} : {MISTAKE}{id} n'a pas de docstring, qui est le conseil lu par l'élève."
    )


def _hint_of(id: str, variant: Solution, path: Path) -> Hint:
    try:
        return read_hint(inspect.cleandoc(variant.__doc__ or ""))
    except ValueError as error:
        code = getattr(variant, "__code__", None)
        place = f"{code.co_filename}, ligne {code.co_firstlineno}" if code else path
        raise GraderError(f"{place}, docstring de {MISTAKE}{id} : {error}.") from None


def read_hint(docstring: str) -> Hint:
    """Read a mistake's docstring, or raise `ValueError` with the cause in French."""
    worths = [_share(text.strip()) for text in _WORTH.findall(docstring)]
    if len(worths) > 1:
        raise ValueError("« Vaut » est écrit deux fois")
    text, *parts = (" ".join(part.split()) for part in _CAUSE.split(_WORTH.sub("", docstring)))
    questions = {
        _nature(word): question
        for words, question in zip(parts[::2], parts[1::2])
        for word in words.split(",")
    }
    return Hint(text, questions, worths[0] if worths else None)


def _share(text: str) -> float:
    found = _PERCENTAGE.fullmatch(text)
    if found is None:
        raise ValueError(f"« Vaut : {text} » n'est pas un pourcentage, comme « Vaut : 40 % »")
    share = float(found[1].replace(",", ".")) / 100
    if share >= 1:
        raise ValueError(f"« Vaut : {text} » : une fonction fausse n'a jamais tous les points")
    return share


def _nature(word: str) -> Nature:
    if key(word) not in _NATURES:
        near = suggestion(key(word), _NATURES) or f" Il y a : {', '.join(_NATURES)}."
        raise ValueError(f"« {word.strip()} » n'est pas une nature d'étourderie.{near[:-1]}")
    return _NATURES[key(word)]
