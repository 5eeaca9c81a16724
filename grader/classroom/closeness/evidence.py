"""What close copies share, in words and in their own lines."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.closeness.clues import Pair, Prints, Rarity, Shared
from grader.classroom.closeness.fingerprints import Routine
from grader.text import shorten

_MAX_LINES, _MAX_COMMENTS = 80, 3


def in_words(pairs: dict[Pair, Shared]) -> Iterator[str]:
    routines: dict[str, list[bool]] = {}
    comments: set[str] = set()
    for (one, other), shared in pairs.items():
        for ranks in shared.routines:
            mine, theirs = one.routines[ranks[0]], other.routines[ranks[1]]
            routines.setdefault(mine.name, []).append(_shapes(mine) == _shapes(theirs))
        comments.update(each.written for each in one.comments if each.words in shared.comments)
    for name, are_the_same in sorted(routines.items()):
        same = "les mêmes" if all(are_the_same) else "presque les mêmes"
        yield (
            f"{name or 'Le programme'} : {same} instructions, aux noms et à l'ordre près, "
            "et une construction rare dans la classe."
        )
    for comment in sorted(comments)[:_MAX_COMMENTS]:
        yield f"Le même commentaire : « {shorten(comment, 120)} »."
    for name in sorted({name for shared in pairs.values() for name in shared.mistakes}):
        yield f"{name} : la même erreur rare, avec les mêmes réponses fausses sur les mêmes cas."


def _shapes(routine: Routine) -> list[int]:
    return sorted(statement.shape for statement in routine.statements)


def lines_of(copy: Prints, pairs: dict[Pair, Shared], rarity: Rarity) -> list[tuple[str, bool]]:
    """The copy's routines and comments that are among the clues."""
    shown: set[tuple[int, int]] = set()
    marked: set[tuple[int, int]] = set()
    for pair, shared in pairs.items():
        if copy not in pair:
            continue
        side = pair.index(copy)
        for ranks in shared.routines:
            own, other = copy.routines[ranks[side]], pair[1 - side].routines[ranks[1 - side]]
            shapes = set(_shapes(other))
            clues = [x for x in own.statements if x.shape in shapes and rarity.rare(x.traits)]
            shown.update((own.text, line) for line in own.lines)
            marked.update((own.text, line) for clue in clues for line in clue.lines)
        marked.update((x.text, x.line) for x in copy.comments if x.words in shared.comments)
    for routine in copy.routines:
        if any((routine.text, line) in marked for line in routine.lines):
            shown.update((routine.text, line) for line in routine.lines)
    texts = [text.split("\n") for text in copy.texts]
    places = sorted(shown | marked)[:_MAX_LINES]
    return [(shorten(texts[text][line - 1], 200), (text, line) in marked) for text, line in places]
