"""Find what a page or a notebook asks pupils to write, and which of its code is the solution."""

from __future__ import annotations

import re
from collections.abc import Iterator

from grader.common.text import fold
from grader.importing.read import outline
from grader.importing.read.documents import Document
from grader.importing.read.outline import FENCED, Part
from grader.importing.read.prose import TO_WRITE
from grader.importing.read.roles import named_as_code
from grader.importing.read.sections import EDITOR_CALL
from grader.importing.read.snippets import Snippet, pieces_of
from grader.kit.passages import SAID_TO_NEED_WORK

# These patterns read folded text.
SETS_WORK = rf"\b(?:{TO_WRITE}|(?:cree|propose|realise|redige|modifie)[rz]?|defini(?:r|s|ssez))\b"
_SOMETHING_ELSE = r"\b(?:utilis|aide|appel|avec\b|grace|partir|qui\b|pren|dont\b|pour\b|test)"
_GIVES = (
    r"\b(?:fournie?s?\b|on (?:vous |te )?(?:donne|fournit|dispose|considere|rappelle)"
    r"|voici|deja ecrit)"
)
_A_PROGRAM = rf"{SETS_WORK} (?:\w+ ){{1,2}}(?:programme|script)\b"
_TOOLS = {"matplotlib", "pylab", "time", "timeit", "IPython", "graphviz", "tutor", "metakernel"}


class Requests:
    """A document's parts and code, and the work that it sets and solves."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.solutions: dict[str, Snippet] = {}  # of each function or class, by name
        self.stated_in: dict[str, list[Part]] = {}  # by the same names
        self.programs: list[Part] = []  # the parts that ask for a whole program
        self._cut(outline.parts_of(document))
        self._cut([each for part in self.parts for each in self._by_function(part)])
        tools = [x for x in self.snippets if x.is_an_import and x.libraries & _TOOLS]
        self._tools = {name for each in tools for name in each.binds} - {"*"}
        if not EDITOR_CALL.search("\n".join(document.lines)):  # or else it only states `.py` files
            for part in self.parts:
                self._find_the_work(part)

    def code_in(self, *parts: Part) -> list[Snippet]:
        return [each for each in self.snippets if each.part in parts]

    def plots_or_times(self, snippet: Snippet) -> bool:
        return bool(snippet.reads & self._tools) and not snippet.is_a_check

    def starter_of(self, name: str) -> Snippet | None:
        """Return the code that pupils start from, if the text gives some."""
        shown = [x for x in self.code_in(*self.stated_in[name]) if not x.is_hidden]
        others = [x for x in shown if x.name == name and x is not self.solutions[name]]
        return next((x for x in others if x.has_blanks or self._is_to_mend(x)), None)

    def program_of(self, part: Part) -> list[Snippet]:
        """Return the statements of a part's first block that may be a solution."""
        code = self.code_in(part)
        hidden = [each for each in code if each.is_hidden]
        cells = [each for each in code if each.block.is_a_cell and not is_given(each)]
        begun = [each.block for each in code if each.has_blanks]
        written = [each for each in hidden or cells if each.block not in begun]
        return [each for each in written if each.block is written[0].block]

    def _cut(self, parts: list[Part]) -> None:
        self.parts = parts
        self.snippets = [each for part in parts for each in self._snippets_of(part)]

    def _snippets_of(self, part: Part) -> Iterator[Snippet]:
        for rank in part.blocks:
            block, words = self._document.blocks[rank], part.words_before(rank)
            is_for_pupils = block.is_shown or not (block.is_a_cell or block.is_a_solution)
            for code in pieces_of(block, is_public=is_for_pupils and words is not None):
                yield Snippet(code, block, part, words)

    def _by_function(self, part: Part) -> list[Part]:
        """Cut a part that asks for a function, gives its solution, and then asks for another."""
        unsolved = {x.name: x.block for x in reversed(self.code_in(part)) if x.may_solve}
        shown = {line.strip() for line in FENCED.sub("", part.shown).split("\n")} - {""}
        starts: list[int] = []
        words_since_code: list[int] = []
        pending: set[str] = set()  # named, and not solved yet
        for rank in outline.outside_code(part.lines):
            line = part.lines[rank].strip()
            if line.startswith("```#"):
                block = self._document.blocks[int(line.removeprefix("```#"))]
                unsolved = {name: each for name, each in unsolved.items() if each is not block}
                pending &= unsolved.keys()
                names = {x.name for x in self.code_in(part) if x.block is block and x.has_blanks}
            else:
                words_since_code += [rank] if line in shown else []
                names = _named_in(line) if line in shown else set()
            names &= unsolved.keys()
            if names and words_since_code and not pending:
                last_paragraph = _paragraph_of(part, words_since_code[-1])
                starts.append(words_since_code[0] if starts else last_paragraph)
            pending |= names
            if line.startswith("```#"):
                words_since_code = []
        return outline.cut_before(part, starts) if len(starts) > 1 else [part]

    def _find_the_work(self, part: Part) -> None:
        """Note the functions and classes that a part solves, or else its program."""
        written = [x for x in self.code_in(part) if x.may_solve and not self.plots_or_times(x)]
        stated = [(each, stating) for each in written if (stating := self._stating(each))]
        if not stated and self._solves_a_program(part):
            self.programs.append(part)
            return
        for solution, stating in stated or [(x, part) for x in self._unnamed_work(part, written)]:
            self._ask_for(solution, stating)

    def _stating(self, solution: Snippet) -> Part | None:
        """Return the part that asks for a definition. Corrections may all be at the end."""
        name, part = solution.name, solution.part
        is_begun = any(each.name == name and each.has_blanks for each in self.code_in(part))
        if is_begun or _asks_for(name, part.prose):
            return None if self._is_to_mend(solution) else part
        if solution.is_shown or is_given(solution):
            return None
        if name in self.solutions:
            return part if solution.methods > self.solutions[name].methods else None
        if self._is_repeated(solution):
            return None
        if not solution.is_hidden:
            is_tested = any(x.is_a_check and name in x.reads for x in self.code_in(part))
            is_work = is_tested and self._may_be_work(part) and name in _named_in(part.prose)
            return part if is_work else None
        earlier = self.parts[: self.parts.index(part)][::-1]
        asking = [each for each in earlier if _asks_for(name, each.prose)]
        naming = [each for each in (part, *earlier) if name in _named_in(each.shown + each.heading)]
        return next(iter([*asking, *naming]), None)

    def _unnamed_work(self, part: Part, written: list[Snippet]) -> list[Snippet]:
        """Return the definitions that answer a part that plainly asks for none of them."""
        new = [each for each in written if each.name not in self.solutions]
        own = [each for each in new if not (is_given(each) or self._is_repeated(each))]
        is_unsolved = any(each.name and each.has_blanks for each in self.code_in(part))
        cells = [each for each in own if each.block.is_a_cell and not is_unsolved]
        own = [x for x in own if x.is_hidden] or (cells if self._may_be_work(part) else [])
        named = [each for each in own if each.name in _named_in(part.prose)]
        used = {name for each in own for name in each.reads - each.binds}
        return named or [each for each in own if each.name not in used]

    def _may_be_work(self, part: Part) -> bool:
        """Tell whether a cell that nothing calls a solution may be one, in this part."""
        corrected = {each.part for each in self.snippets if each.is_hidden and each.name}
        if any(each.is_an_exercise for each in (part, *outline.above(part, self.parts))):
            return part not in corrected
        return not corrected and not any(each.is_an_exercise for each in self.parts)

    def _is_repeated(self, snippet: Snippet) -> bool:
        """Tell whether a correction only repeats what the text shows, or says that it gives."""
        shown = [x for x in self.snippets if x.name == snippet.name and is_read_by_pupils(x)]
        sentences = re.split(r"[.\n]", snippet.part.prose)
        naming = [fold(each) for each in sentences if snippet.name in _named_in(each)]
        is_said = any(re.search(_GIVES, x) and not re.search(SETS_WORK, x) for x in naming)
        return is_said or any(each.shape == snippet.shape for each in shown)

    def _is_to_mend(self, snippet: Snippet) -> bool:
        """Tell whether it is finished code that pupils start from, since it is wrong or partial."""
        versions = [x for x in self.code_in(snippet.part) if x.name == snippet.name and x.may_solve]
        if snippet.is_hidden or versions[:1] != [snippet]:
            return False
        if re.search(SAID_TO_NEED_WORK, snippet.part.prose):
            return len(versions) > 1 or not snippet.block.is_a_cell
        return snippet.methods < versions[-1].methods

    def _ask_for(self, solution: Snippet, part: Part) -> None:
        """Keep a name's first solution, unless a later one adds methods, or is a later cell."""
        name = solution.name
        known = self.solutions.get(name)
        if known is None or solution.methods > known.methods:
            self.solutions[name] = solution
            self.stated_in[name] = list(dict.fromkeys([*self.stated_in.get(name, []), part]))
        elif part in self.stated_in[name] and not known.is_hidden:
            self.solutions[name] = solution

    def _solves_a_program(self, part: Part) -> bool:
        talks = any(each.reads & {"input", "print"} for each in self.program_of(part))
        return talks and bool(re.search(_A_PROGRAM, fold(part.prose)))


def is_given(snippet: Snippet) -> bool:
    """Tell whether a comment, or the words before it, say that pupils are given this code."""
    if any(each.is_said_to_be_given for each in snippet.statements):
        return True
    words = fold(snippet.words_before or "")
    is_announced = re.search(_GIVES, words) and not re.search(f"{SETS_WORK}|solution|corri", words)
    return bool(is_announced) and not snippet.is_hidden


def is_read_by_pupils(snippet: Snippet) -> bool:
    """Tell whether pupils read this code in the text. They read few of a notebook's cells."""
    return snippet.is_shown or (is_given(snippet) and not snippet.is_hidden)


def _named_in(text: str) -> set[str]:
    return named_as_code(text) | set(re.findall(r"(?:\*\*|<code>)(\w+)[*<]", text))


def _asks_for(name: str, text: str) -> bool:
    """Tell whether a sentence goes from a verb like « écrire » straight to this name."""
    words = rf"(?:(?!{_SOMETHING_ELSE})[^.:\n]){{0,80}}"
    asks = re.search(rf"{SETS_WORK}{words}\b{re.escape(fold(name))}\b", fold(text))
    return bool(asks) and name in _named_in(text)


def _paragraph_of(part: Part, rank: int) -> int:
    """Return the rank of the first line of the paragraph that holds this one."""
    while rank and part.lines[rank - 1].strip() not in ("", "```"):
        rank -= 1
    return rank
