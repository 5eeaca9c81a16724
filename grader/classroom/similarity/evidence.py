"""What close copies share, in words and in their own lines."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.similarity.clues import Pair, Prints, Rarity, Shared
from grader.classroom.similarity.fingerprints import Comment
from grader.common.text import shorten

_MAX_LINES, _MAX_COMMENTS = 80, 3


def in_words(pairs: dict[Pair, Shared], rarity: Rarity) -> Iterator[str]:
    """What only some of a group share is said to be so."""
    clues = [list(_of_a_pair(pair, shared, rarity)) for pair, shared in pairs.items()]
    said: dict[object, list[str]] = {}
    for about, sentence in (clue for own in clues for clue in own):
        said.setdefault(about, []).append(sentence)
    for sentences in said.values():
        yield max(sentences, key=len) + (
            "." if len(sentences) >= len(clues) else ", pour certaines."
        )


def _of_a_pair(pair: Pair, shared: Shared, rarity: Rarity) -> Iterator[tuple[object, str]]:
    """Each sentence, after what it is about."""
    one, other = pair
    if shared.is_whole:
        yield (
            "whole",
            "Toutes leurs fonctions ont les mêmes instructions, aux noms et à l'ordre près",
        )
    for first, second in sorted(shared.routines):
        mine, theirs = one.routines[first], other.routines[second]
        same = "les mêmes" if mine.shape == theirs.shape else "presque les mêmes"
        sentence = (
            f"{mine.name or 'Le programme'} : {same} instructions, aux noms et à l'ordre près, "
            "et une construction rare dans la classe"
        )
        yield mine.name, sentence
    comments = {rarity.odd_words(each): each for each in _comments(one, shared, rarity)}
    for odd, comment in list(comments.items())[:_MAX_COMMENTS]:
        yield odd, f"Le même commentaire, ou le même message : « {shorten(comment.written, 120)} »"
    for name in sorted(shared.mistakes):
        sentence = (
            f"{name} : la même erreur rare, avec les mêmes réponses fausses sur les mêmes cas"
        )
        yield sentence, sentence


def _comments(copy: Prints, shared: Shared, rarity: Rarity) -> list[Comment]:
    return [each for each in copy.comments if rarity.odd_words(each) in shared.comments]


def lines_of(copy: Prints, pairs: dict[Pair, Shared], rarity: Rarity) -> list[tuple[str, bool]]:
    """The copy's routines that hold a clue, and whether each line is one."""
    marked: set[tuple[int, int]] = set()
    names: set[str] = set()
    for pair, shared in pairs.items():
        if copy in pair:
            marked.update(_clues(pair.index(copy), pair, shared, rarity))
            names.update(
                x.name for x in copy.routines if shared.is_whole or x.name in shared.mistakes
            )
    shown = set(marked)
    for routine in copy.routines:
        lines = {(routine.text, line) for line in routine.lines}
        if routine.name in names or lines & marked:
            shown |= lines
    texts = [text.split("\n") for text in copy.texts]
    places = [(text, line) for text, line in sorted(shown) if line <= len(texts[text])][:_MAX_LINES]
    return [(shorten(texts[text][line - 1], 200), (text, line) in marked) for text, line in places]


def _clues(side: int, pair: Pair, shared: Shared, rarity: Rarity) -> Iterator[tuple[int, int]]:
    """The text and the line of each, in one of the two copies."""
    for ranks in shared.routines:
        own, other = pair[side].routines[ranks[side]], pair[1 - side].routines[ranks[1 - side]]
        shapes = set(other.shape)
        for statement in own.statements:
            if statement.shape in shapes and rarity.rare(statement.traits):
                yield from ((own.text, line) for line in statement.lines)
    yield from ((each.text, each.line) for each in _comments(pair[side], shared, rarity))
