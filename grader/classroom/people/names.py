"""Read and compare people's names, whatever their case, accents, punctuation and order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from grader.common.text import fold

MAX_TEAM = 6  # pupils
_CLASS_WORD = (
    r"[12](re|ere|nde)?(g|nsi|sti\w*)?\d?|nsi|premiere|terminale|classe|groupe|[a-z]\d?|\d"
)
_SIGNS_OF_A_GROUP = {"groupe", "group", "gr", "grp", "binome", "trinome", "equipe", "team", "et"}
# Common first names that are also family names.
_EITHER_NAME = """
    adam adrien albert alexandre alexis ali andre antoine armand arnaud arthur aubin augustin
    baptiste barthelemy bastien benoit bernard bertrand blaise charles christophe claude clement
    colin daniel david denis edouard etienne fabien felix florent francois gabriel gaspard gauthier
    gautier georges gerard germain gilbert gilles gregoire guillaume henri henry hugo jacob jacques
    james jean jordan joseph julien lambert laurent leon leonard louis luc lucas marc marie marin
    martin mathias mathieu mathis matthieu maurice michel mohamed morgan nicolas noel olivier omar
    pascal paul philippe pierre quentin raphael raymond remi remy renaud rene richard robert robin
    roger roland romain rose said samuel simon thibault thibaut thierry thomas valentin victor
    vincent
"""


def words(name: str) -> list[str]:
    """Return the words of a name, in lower case and without accents or apostrophes."""
    plain = fold(name).replace("œ", "oe").replace("æ", "ae")
    return re.findall(r"[^\W_]+", re.sub("['’`]", "", plain))


def singular(word: str) -> str:
    return word.rstrip("s")


def name_key(name: str) -> str:
    """Return a text that is the same for all the names that are made of the same words."""
    return " ".join(sorted(words(name)))


def spellings(name: str) -> set[str]:
    """Return the keys under which a name is found.

    `LE GALL Anne` shares one with `anne le-gall`, and another with `AnneLegall`.
    """
    parts = words(name)
    unspaced = ("".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))
    return {name_key(name), *unspaced} - {""}


def first_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name to the first of these names that is a spelling of it."""
    by_spelling: dict[str, str] = {}
    first = {}
    for name in dict.fromkeys(names):
        own = sorted(spellings(name))
        first[name] = next((by_spelling[each] for each in own if each in by_spelling), name)
        for spelling in own:
            by_spelling.setdefault(spelling, first[name])
    return first


def without_copy_number(name: str) -> str:
    """Remove the `(1)` that a browser adds to the name of a second download."""
    return re.sub(r" ?\(\d\)", "", name)


def looks_like_a_group(name: str) -> bool:
    """Tell whether a name is like `Binôme 2`, `Léa et Tom` or `Les Pythons`."""
    found = [word.rstrip("0123456789") for word in words(name.replace("&", " et "))]
    return bool(_SIGNS_OF_A_GROUP.intersection(found)) or found[:1] in (["les"], ["the"])


def is_hidden(name: str) -> bool:
    """Tell whether it is what Moodle calls every pupil, in an anonymous assignment."""
    return words(name) == ["participant"]


def is_a_team(name: str, copies: Sequence[object]) -> bool:
    """Tell a team from a class. `copies` has what each member handed in, or None."""
    share_a_copy = len(copies) > 1 and copies[0] is not None and len(set(copies)) == 1
    return share_a_copy or (looks_like_a_group(name) and len(copies) <= MAX_TEAM)


def personal(found: Iterable[str]) -> list[str]:
    """Keep the words that could be part of a person's name."""
    return [word for word in found if word.isalpha() and len(word) > 1]


def is_a_full_name(name: str) -> bool:
    """Tell whether a name has two words. A first name alone is found in many classes."""
    return len(personal(words(name))) > 1


def may_be_either_name(word: str) -> bool:
    """Tell whether a word is common both as a first name and as a last name."""
    return word in _EITHER_NAME.split()


def capitalised(name: str) -> list[str]:
    """Return the words that are written in capitals, as a last name is."""
    return words(" ".join(word for word in re.split(r"[\W_]+", name) if word.isupper()))


def class_name(name: str) -> str:
    """Return the name if it is a class's, as `1G2`, `Première NSI` and `groupe A` are, or ""."""
    is_a_class = all(re.fullmatch(_CLASS_WORD, word) for word in words(name))
    return name if is_a_class and len(name) > 2 and not name.isdigit() else ""


def by_last_name(name: str) -> list[str]:
    """Return a key that sorts by last name, where capitals show which word that is."""
    parts = sorted(name.split(), key=lambda word: not (word.isupper() and len(word) > 1))
    return words(" ".join(parts))
