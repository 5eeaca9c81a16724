"""Read a known mistake's docstring: its hint, its possible causes, and what it is worth.

Ta fonction oublie le dernier élément.
Cause (borne, comparaison) : où s'arrête ta boucle ?
Vaut : 60 %
"""

from __future__ import annotations

import re
from typing import NamedTuple

from grader.authoring.schema import key
from grader.common.text import suggestion
from grader.model.mistakes import Nature

_WORTH = re.compile(r"(?im)(?:^|(?<=[.?!]))\s*\bvau[tx]\s*(?:[:=]|(?=[\d.,]+\s*%\W*$))(.*)$")
_CAUSE = re.compile(r"(?im)^\s*cause\s*\(([^()]*)\)\s*:")
_PERCENTAGE = re.compile(r"(\d{1,3}(?:[.,]\d+)?)\s*%\s*\.?")
_NATURES = {nature.value: nature for nature in Nature}


class Hint(NamedTuple):
    text: str
    causes: dict[Nature, str]
    worth: float | None


def read_hint(docstring: str) -> Hint:
    """It raises `ValueError`, with the cause in French."""
    worths = [_share(text.strip()) for text in _WORTH.findall(docstring)]
    if len(worths) > 1:
        raise ValueError("« Vaut » est écrit deux fois")
    text, *parts = (" ".join(part.split()) for part in _CAUSE.split(_WORTH.sub("", docstring)))
    causes = {
        _nature(word): question
        for words, question in zip(parts[::2], parts[1::2])
        for word in words.split(",")
    }
    return Hint(text, causes, worths[0] if worths else None)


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
