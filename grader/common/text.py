"""Text as people save it and read it: decoding, folding, French numbers and lists."""

from __future__ import annotations

import difflib
import re
import unicodedata
from typing import Iterable

# Controls, lone surrogates, and the marks that reverse the direction of writing.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_MAX_NAMED = 10


def decode(data: bytes, encodings: tuple[str, ...] = ("utf_8", "cp1252", "utf_16")) -> str | None:
    """Return the text of a UTF-8, Windows-1252 or UTF-16 file, with `\\n` line ends, or None."""
    from charset_normalizer import from_bytes  # a WebAssembly worker does not have it

    match = from_bytes(
        data,
        cp_isolation=list(encodings),
        threshold=100,  # code is no prose, so it is never too "messy"
        preemptive_behaviour=False,  # `coding:` lines often outlive a change of editor
    ).best()
    if match is None:
        return None
    return str(match).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def fold(text: str) -> str:
    """Return the text in lower case, without accents: `fold("Élève") == "eleve"`."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def readable(name: str) -> str:
    """Write a name of the code as a title: `readable("CompteBancaire") == "Compte bancaire"`.

    An acronym keeps its capitals: `readable("taille_ABR") == "Taille ABR"`.
    """
    spaced = re.sub(r"(?<=[a-zà-ÿ\d])(?=[A-ZÀ-Ý])|(?<=[A-Z])(?=[A-ZÀ-Ý][a-zà-ÿ]{2})|_", " ", name)
    title = " ".join(word if word.isupper() else word.lower() for word in spaced.split())
    return title[:1].upper() + title[1:] or name


def printable(text: str) -> str:
    """Spell out a text's control characters, so that it cannot drive a terminal."""
    return re.sub(_UNPRINTABLE, lambda match: ascii(match.group())[1:-1], text)


def shorten(text: str, size: int) -> str:
    return text if len(text) <= size else text[: size - 1] + "…"


def number(value: float) -> str:
    """Write a number in French: `number(2.5) == "2,5"`, `number(10.0) == "10"`."""
    return f"{value:.3f}".rstrip("0").rstrip(".").replace(".", ",")


def counted(count: int, noun: str) -> str:
    """Make a noun agree: `counted(2, "erreur connue") == "2 erreurs connues"`. « non » does not."""
    if count < 2:
        return f"{count} {noun}"
    return f"{count} " + " ".join(word if word == "non" else f"{word}s" for word in noun.split())


def listed(words: Iterable[str], link: str = "et") -> str:
    """Write a list in French: `listed("abc") == "a, b et c"`."""
    *first, last = words
    return f"{', '.join(first)} {link} {last}" if first else last


def some_of(names: list[str]) -> str:
    """List these names, or only the first ones if they are many."""
    return listed(names if len(names) <= _MAX_NAMED else [*names[:_MAX_NAMED], "d'autres"])


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that `word` is probably a misspelling of, if there is one."""
    folded = {fold(candidate): candidate for candidate in sorted(known) if candidate != word}
    matches = difflib.get_close_matches(fold(word), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return the sentence that suggests a known word for an unknown one, or nothing."""
    match = nearest(word, known)
    return f" Le nom le plus proche est « {match} »." if match else ""
