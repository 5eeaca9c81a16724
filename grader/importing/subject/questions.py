"""Cut a subject's statement into its numbered questions, and tell what each asks for."""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from grader.common.files import text_of
from grader.common.text import fold
from grader.pack.subjects import Subject

_HEADINGS = (
    r"(?m)^[#*_> \t-]*(?:Question|QUESTION|Q)[ \xa0]*(?:n° ?)?(\d+)\b[*_ \t.:)]*",
    r"(?m)^[#*_> \t-]*(?:Exercice|Partie|[ÉE]tape)[ \xa0]*(\d+)\b[*_ \t.:)]*",
    r"(?m)^[#*_ \t]*(\d+)[.)] ",
)
_CALL_THE_EXAMINER = r"(?im)^.*\bappele[rz] (le|votre) (professeur|examinateur).*$"
_LIST_OF_FILES = r"(?im)^[#*_ \t]*description du dossier"
_PAGE_NUMBER = r"(?m)^\d+ ?/ ?\d+$\n?"
_MAX_PAGES = 50
_GLUED = "pour|qui|de|du|et|dans|afin|en|est"

_WRITE = r"\b(ecri|complet|implement|program|code[rz]\b|defini|cree|ajout|realis|redig|propos)"
_MEND = r"\b(corrig|correction|repar|modifi|rectifi|debog|amelior|reecri|resolution|resoudre)"
_IS_WRONG = r"\b(erreur|incorrect|bogue|bug|fau(x|sse)|probleme|faille|anomalie|defaut|errone)"
_EXPLAIN = (
    r"\b(expliqu|justifi|pourquoi|documenter|documentation|commenter|commentaires?\b|decri[rv])"
)
_WRITE_TESTS = (
    r"\b(ecri|complet|ajout|redig|propos|concev|elabor|cree|constru)\w*"
    r"((?! qui | pass| valid| fourni| afin | pour | a l.aide)[^.]){0,60}?"
    r"[ `](tests?(?![a-z])|assertions)"
)
_ONLY_TO_LOOK = r"\b(pourra|pourrez|peut|pouvez|afficher|fournis?)\b"


class Question(NamedTuple):
    """One numbered question."""

    number: int
    text: str
    preamble: str = ""  # what leads up to it, since the last question ended

    @property
    def whole(self) -> str:
        return f"{self.preamble}\n\n{self.text}".strip()

    def names(self, name: str, is_in_the_preamble: bool = False) -> bool:
        """Tell whether it names a function, and does not merely use the same French word."""
        text = self.preamble if is_in_the_preamble else self.text
        return bool(re.search(_as_code(name), _flat(text)))

    def asks_to_write(self, name: str) -> bool:
        return bool(re.search(rf"{_WRITE}[^.]{{0,70}}?({_as_code(name)})", _flat(self.text)))

    @property
    def asks_to_mend(self) -> bool:
        return bool(re.search(_MEND, _flat(self.text)))

    @property
    def tells_of_a_fault(self) -> bool:
        return bool(re.search(_IS_WRONG, _flat(self.text)))

    @property
    def asks_for_prose(self) -> bool:
        return bool(re.search(_EXPLAIN, _flat(self.text)))

    @property
    def asks_for_tests(self) -> bool:
        sentences = re.split(r"\. ", _flat(self.text))
        return any(
            re.search(_WRITE_TESTS, x) and not re.search(_ONLY_TO_LOOK, x) for x in sentences
        )


def _flat(text: str) -> str:
    return " ".join(fold(text).replace("\\_", "_").split())


def _as_code(name: str) -> str:
    word = re.escape(fold(name.rpartition(".")[2]))
    if "_" in word.strip("_"):  # a PDF may glue it to the words around
        return rf"(?:(?<!\w)|(?<=fonction)|(?<=methode)){word}(?:{_GLUED})?(?!\w)"
    if "_" in word or re.search(r"\d", word):
        return rf"(?<!\w){word}(?!\w)"
    introduced = r"(fonction|methode|classe)s? (\w+ ){0,2}?\W?|`|\w\."
    return rf"(?:{introduced}){word}(?!\w)|(?<!\w){word}\("


def statement_of(subject: Subject) -> str:
    """Return the text of a subject's statement, or nothing if it has none that can be read."""
    data = subject.files.get(subject.statement, b"")
    return _text_of_a_pdf(data) if data.startswith(b"%PDF") else text_of(data) or ""


def _text_of_a_pdf(data: bytes) -> str:
    import pypdfium2  # it is slow to load

    try:
        document = pypdfium2.PdfDocument(data)
        pages = [x.get_textpage().get_text_range() for x in itertools.islice(document, _MAX_PAGES)]
    except pypdfium2.PdfiumError:
        return ""
    text = "\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "")  # a hyphen at a line's end
    return re.sub(_PAGE_NUMBER, "", text)


def questions_in(statement: str) -> list[Question]:
    """Return the questions, under the first kind of heading that counts from 1."""
    statement = re.split(_LIST_OF_FILES, statement)[0]
    headings = next(filter(None, (_counting(x, statement) for x in _HEADINGS)), [])
    ends = [*(each.start() for each in headings[1:]), len(statement)]
    preamble = statement[: headings[0].start()] if headings else ""
    questions = []
    for heading, end in zip(headings, ends):
        text, *after = re.split(_CALL_THE_EXAMINER, statement[heading.end() : end])
        questions.append(Question(int(heading[1]), text.strip(), preamble.strip()))
        preamble = after[-1] if after else ""
    return questions


def _counting(pattern: str, statement: str) -> list[re.Match[str]]:
    found: list[re.Match[str]] = []
    for heading in re.finditer(pattern, statement):
        if int(heading[1]) == len(found) + 1:
            found.append(heading)
    return found


def title_in(statement: str) -> str:
    found = re.match(r"\s*# +(.+)", statement)
    return found[1].strip(" #*") if found else ""
