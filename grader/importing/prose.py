"""Keep, of a teacher's words, those that are meant for pupils."""

from __future__ import annotations

import inspect
import re
from collections.abc import Collection

from grader.submission.lexing import STRING_OR_COMMENT
from grader.text import fold

# These patterns read folded text: lower case, and no accent.
_ANSWER = r"(?:corrige|correction|solution|reponse)s?"
_TEACHERS = r"(?:le |les |l.)?(?:prof|enseign|colleg)"
_PRIVATE = re.compile(
    rf"^\W*(?:(?:la |le |ma |une )?{_ANSWER}(?: \w+)?\W*:|{_ANSWER}\W*$|todo\b|prof\w* *:)"
    rf"|(?:^|[.:(])\W*(?:(?:\w+ )?pour (?:moi|{_TEACHERS})|la {_ANSWER} (?:attendue )?est)"
    rf"|\b(?:note|remarque|memo)s? (?:perso|prive|interne|a moi|(?:du |de )?{_TEACHERS})"
    rf"|\breserve\w* (?:au|a|aux) {_TEACHERS}|\bpense-bete|^\W*(?:confidentiel|prive)\b"
    r"|\bne pas (?:\w+ )?(?:diffuser|distribuer|publier|divulguer|leur )"
    r"|\bpas (?:\w+ )?(?:pour|donner|dire|montrer)[^.]{0,30} (?:aux|les) eleves"
)
_HEADER = re.compile(
    r"^\W*(?:aut(?:eur|rice|hor)\w*|version|date|licen[cs]e|copyright|created|cree\w*|modifie\w*"
    r"|fichier|source|contact|lycee|etablissement|annee|niveau|nom|classe)\b"
    r" *(?::|\d|(?:le|du|on|par) )"
    r"|^\W*(?:lycee|copyright|©|(?:mme|m\.|mr) \w+)|@author|coding[:=]|^/usr/bin|\bcc[ -]by\b"
    r"|^\W*(?:corrige|correction) d|\brelue? (?:par|pour|le)\b"
)
_SETS_WORK = re.compile(
    r"\b(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|realise[rz]?|cree[rz]"
    r"|(?:renvoi|retourn|affich|demand|calcul|determin|represent|compt|cherch|trouv)e(?:r|z|e|s|es|nt)?"
    r"|renvoyer|lit|lire|saisi\w*|prend|recoit|doit|on \w+|est une?|sont|contient)\b"
)
_DESCRIBES = r"(?!.*(?:\b(?:tp|td|nsi|chapitre|seance|fichier)\b|\d{4})).*\b(?:d.une?|des) .*"
_TO_WRITE = r"(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|ajoute[rz]|code[rz])"


def without_private_notes(text: str) -> tuple[str, list[str]]:
    """Return the text, and the first line of each note taken out of it.

    A note runs until the text asks again for something to be written.
    """
    kept: list[str] = []
    notes: list[str] = []
    is_private = is_fenced = False
    for line in text.split("\n"):
        is_fenced ^= line.lstrip().startswith("```")
        is_an_example = is_fenced or line.startswith("    ")
        if _PRIVATE.search(fold(line)) and not is_an_example:
            notes += [] if is_private else [line.strip()]
            is_private = True
        elif re.match(rf"\W*{_TO_WRITE}\b", fold(line)) and kept[-1:] in ([], [""]):
            is_private = False
        if not is_private:
            kept.append(line)
        elif not line.strip() and kept[-1:] != [""]:
            kept.append("")
    return "\n".join(kept).strip(), notes


def without_private_remarks(code: str) -> str:
    """Return code without the notes that its comments and docstrings hold."""

    def kept(found: re.Match[str]) -> str:
        token, quotes = found[0], found[0][:3]
        if token.startswith("#"):
            return "" if without_private_notes(token)[1] else token
        starts_its_line = not code[: found.start()].rpartition("\n")[2].strip()
        text, notes = without_private_notes(inspect.cleandoc(token[3:-3]))
        is_a_docstring = starts_its_line and quotes in ('"""', "'''")
        return f"{quotes}{text} {quotes}" if is_a_docstring and notes else token

    return re.sub(STRING_OR_COMMENT, kept, code)


def without_header(text: str, names: Collection[str]) -> str:
    """Return what states an exercise, in the text at the top of a file.

    Its author, its date and its history do not, nor does a text that asks and describes nothing.
    """

    def states(part: str) -> bool:
        return bool(_SETS_WORK.search(fold(part)) or {*re.findall(r"\w+", part)} & {*names})

    lines = text.split("\n")
    rest = "\n".join("" if _HEADER.search(fold(line)) else line for line in lines)
    paragraphs = re.split(r"\n\s*\n", rest.strip())
    first = next((rank for rank, each in enumerate(paragraphs) if states(each)), None)
    if first is None:
        return text if re.fullmatch(_DESCRIBES, fold(text)) and rest == text else ""
    return text if rest == text else "\n\n".join(paragraphs[first:])


def asks_for(name: str, text: str) -> bool:
    """Say whether the text asks for this function, class or method to be written."""
    what = r"(?:la|une|les?) (?:fonction|methode|classe|procedure)s?(?: \w+)?"
    return bool(re.search(rf"\b{_TO_WRITE}(?: {what})? \W*{re.escape(fold(name))}\b", fold(text)))


def is_marked_as_to_write(remark: str) -> bool:
    """Say whether a comment or a docstring leaves the code beside it to the pupil."""
    mark = rf"(?m)^\W*(?:{_TO_WRITE} (?:la|cette|une) (?:fonction|methode|classe)|question \d)"
    return bool(re.search(rf"{mark}|\ba (?:completer|ecrire|faire)\W*$", fold(remark)))
