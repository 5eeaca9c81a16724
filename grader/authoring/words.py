"""Define the words that `entrees` may use. A pack adds its own in `exercices/vocabulaire.py`.

Wherever a word takes something to draw, a plain value stands for itself.
"""

from __future__ import annotations

import datetime
import itertools
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from grader.authoring.scripts import DrawnObject
from grader.model import quantities

Strategy = st.SearchStrategy[Any]


def drawable(thing: Any) -> Strategy:
    """Return the strategy that draws a value, in which there may be other strategies."""
    if isinstance(thing, st.SearchStrategy):
        return thing
    if _is_fixed(thing):
        return st.just(thing)
    if isinstance(thing, dict):
        # `fixed_dictionaries` would shuffle the keys.
        return drawable(tuple(thing.items())).map(dict)
    together = st.tuples(*map(drawable, thing))
    return together if isinstance(thing, tuple) else together.map(list)


def _is_fixed(thing: Any) -> bool:
    if isinstance(thing, (list, tuple, dict)):
        return all(map(_is_fixed, thing.values() if isinstance(thing, dict) else thing))
    return not isinstance(thing, st.SearchStrategy)


def _bounds(word: str, low: float, high: float) -> None:
    if low > high:
        raise ValueError(f"{word} : le minimum ({low}) dépasse le maximum ({high})")


def entier(mini: int, maxi: int) -> Strategy:
    _bounds("entier", mini, maxi)
    return st.integers(mini, maxi)


def decimal(mini: float, maxi: float, chiffres: int = 1) -> Strategy:
    _bounds("decimal", mini, maxi)
    unit = 10**chiffres
    counts = st.integers(math.ceil(mini * unit), math.floor(maxi * unit))
    return counts.map(lambda count: count / unit)


def texte(mini: int = 0, maxi: int = 10, lettres: str = "abcdefghijklmnopqrstuvwxyz") -> Strategy:
    _bounds("texte", mini, maxi)
    return st.lists(st.sampled_from(lettres), min_size=mini, max_size=maxi).map("".join)


def parmi(*choix: Any) -> Strategy:
    """Draw a choice: `parmi("a", "b")`, `parmi(entier(0, 9), None)`, or `parmi(table)`."""
    is_one_list = len(choix) == 1 and isinstance(choix[0], (list, tuple, range))
    options = choix[0] if is_one_list else choix
    if not options:
        return st.nothing()
    if _is_fixed(options):
        return st.sampled_from(options)
    return st.one_of([drawable(option) for option in options])


def liste(element: Any, mini: int = 0, maxi: int = 10, distincts: bool = False) -> Strategy:
    _bounds("liste", mini, maxi)
    unique_by = repr if distincts else None
    return st.lists(drawable(element), min_size=mini, max_size=maxi, unique_by=unique_by)


def couple(premier: Any, second: Any) -> Strategy:
    return uplet(premier, second)


def uplet(*elements: Any) -> Strategy:
    return drawable(elements)


def ensemble(element: Any, mini: int = 0, maxi: int = 10) -> Strategy:
    return liste(element, mini, maxi, distincts=True).map(set)


def dictionnaire(cle: Any, valeur: Any, mini: int = 0, maxi: int = 10) -> Strategy:
    _bounds("dictionnaire", mini, maxi)
    return st.dictionaries(drawable(cle), drawable(valeur), min_size=mini, max_size=maxi)


def fiche(**champs: Any) -> Strategy:
    """Draw a dictionary with fixed keys: one row of a table."""
    return drawable(champs)


def triee(elements: Any) -> Strategy:
    return drawable(elements).map(sorted)


def melange(elements: Any) -> Strategy:
    return st.permutations(list(elements))


def phrase(mot: Any, mini: int = 1, maxi: int = 6) -> Strategy:
    """Draw words, with one space between them."""
    return liste(mot, mini, maxi).map(" ".join)


def retouche(*textes: str) -> Strategy:
    """Draw one of these texts, with up to two characters removed, added, changed or swapped."""
    letters = sorted(set("".join(textes)))

    def edited(text: str) -> Strategy:
        edits = uplet(entier(0, len(text)), parmi(["", *letters]), entier(0, 2))
        changed = edits.map(lambda edit: text[: edit[0]] + edit[1] + text[edit[0] + edit[2] :])
        places = entier(0, len(text))
        return changed | places.map(lambda n: text[:n] + text[n : n + 2][::-1] + text[n + 2 :])

    once = parmi(list(textes)).flatmap(edited)
    return once | once.flatmap(edited)


def variante(*textes: str, seuils: Sequence[int] = ()) -> Strategy:
    """Draw one of these texts with the same signs, and other numbers and words: a time, a sum.

    A number stays under the first of the `seuils` that is beyond those of the texts.
    """
    cut = [re.findall(r"[0-9]+|[^\W\d]+|.", text, re.DOTALL) for text in textes]
    words = sorted({part for parts in cut for part in parts if part.isalpha()})

    def varied(parts: list[str], rank: int) -> Any:
        if not re.fullmatch("[0-9]+", parts[rank]):
            return parmi(words) if parts[rank].isalpha() else parts[rank]
        same_place = [other[rank] for other in cut if len(other) == len(parts)]
        seen = [each for each in same_place if re.fullmatch("[0-9]+", each)]
        numbers = list(map(int, seen))
        width = len(parts[rank]) if len(set(map(len, seen))) == 1 else 1
        most = min((each - 1 for each in seuils if each > max(numbers)), default=max(numbers))
        return entier(min(1, *numbers), most).map(lambda number: f"{number:0{width}}")

    shapes = [[varied(parts, rank) for rank in range(len(parts))] for parts in cut]
    return parmi([drawable(shape).map("".join) for shape in shapes])


def recursif(base: Any, etape: Callable[[Strategy], Any], profondeur: int = 4) -> Strategy:
    """Draw a nested value: `recursif(None, lambda sous: Noeud(entier(0, 9), sous, sous))`."""
    tree = drawable(base)
    for _ in range(profondeur):
        grown = drawable(etape(tree))
        tree = st.sampled_from([drawable(base), grown, grown]).flatmap(lambda chosen: chosen)
    return tree


def arbre_de_recherche(cles: Any, noeud: Callable[..., Any], vide: Any = None) -> Strategy:
    """Draw keys, and insert them in turn. `noeud` makes a node of `gauche`, `cle` and `droite`."""

    def grown(keys: list[Any]) -> Any:
        if not keys:
            return vide
        smaller, greater = [x for x in keys if x < keys[0]], [x for x in keys if x > keys[0]]
        return noeud(grown(smaller), keys[0], grown(greater))

    return drawable(cles).flatmap(lambda keys: drawable(grown(keys)))


def graphe(sommets: int | list[Any], oriente: bool = False) -> Strategy:
    """Draw adjacency lists: in a list for a number of vertices, in a dictionary for their names."""
    names = range(sommets) if isinstance(sommets, int) else sommets
    pairs = (itertools.permutations if oriente else itertools.combinations)(names, 2)

    def lists(arcs: list[Any]) -> Any:
        arcs = arcs if oriente else [*arcs, *(arc[::-1] for arc in arcs)]
        found = {start: [end for end in names if (start, end) in arcs] for start in names}
        return list(found.values()) if isinstance(sommets, int) else found

    arcs = list(pairs)
    return (liste(st.sampled_from(arcs), 0, 2 * len(names)) if arcs else st.just([])).map(lists)


def garni(objet: Any, methode: str, valeurs: Any) -> Strategy:
    """Draw an object, then fill it: `garni(Pile(), "empiler", liste(entier(0, 9)))`."""
    return uplet(objet, valeurs).map(
        lambda drawn: replace(drawn[0], filling=tuple((methode, value) for value in drawn[1]))
    )


def constructor(kind: str) -> Callable[..., Strategy]:
    """Return the word for a class, as in `Noeud(entier(0, 9), None, None)`."""
    return lambda *arguments: uplet(*arguments).map(lambda drawn: DrawnObject(kind, drawn))


class _Quantity:
    """The word for a date, a duration or a fraction: `date(2026, entier(1, 12), 1)`."""

    def __init__(self, kind: str) -> None:
        self._type = quantities.type_named(kind)

    def __call__(self, *given: Any, **named: Any) -> Any:
        if _is_fixed([given, named]):
            return self._type(*given, **named)
        return uplet(given, named).map(self._made).filter(lambda made: made is not None)

    def _made(self, drawn: tuple[Any, dict[str, Any]]) -> Any:
        try:
            return self._type(*drawn[0], **drawn[1])
        except (ValueError, ZeroDivisionError):  # the 30th of February is not drawn
            return None

    def __getattr__(self, name: str) -> Any:
        """Let `datetime` also be the library, as in `datetime.date(2026, 9, 1)`."""
        if self._type is datetime.datetime and name in QUANTITIES:
            return QUANTITIES[name]
        return getattr(self._type, name)


QUANTITIES: dict[str, Any] = {kind: _Quantity(kind) for kind in quantities.LIBRARIES}
_FUNCTIONS = (
    *(entier, decimal, texte, parmi, liste, couple, uplet, ensemble, dictionnaire, fiche),
    *(triee, melange, phrase, retouche, variante, recursif, arbre_de_recherche, graphe, garni),
)
WORDS: dict[str, Any] = {word.__name__: word for word in _FUNCTIONS} | {"booleen": st.booleans()}
