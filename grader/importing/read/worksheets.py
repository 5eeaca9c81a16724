"""Find the exercises of a page or a notebook that holds their solutions.

Each function or class that the text asks for is one, and so is each whole program. They are given
as the `Material` and the page that a `.py` file would have.
"""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from grader.common.errors import GraderError
from grader.common.text import fold, readable, shorten
from grader.importing.read import outline
from grader.importing.read.documents import read_document
from grader.importing.read.outline import FENCED, Part
from grader.importing.read.prose import (
    TO_WRITE,
    PagePart,
    StatementPage,
    note_lost_figures,
    without_site_markup,
)
from grader.importing.read.roles import FOR_A_SCREEN, is_a_test, libraries_of, named_as_code
from grader.importing.read.sections import EDITOR_CALL, Material, refusal
from grader.importing.read.snippets import (
    Snippet,
    needed_for,
    pieces_of,
    trials_of,
    with_their_set_up,
)
from grader.kit.passages import SAID_TO_NEED_WORK

# These patterns read folded text.
_SETS = rf"\b(?:{TO_WRITE}|(?:cree|propose|realise|redige|modifie)[rz]?|defini[rs]|definissez)\b"
_SOMETHING_ELSE = r"\b(?:utilis|aide|appel|avec\b|grace|partir|qui\b|pren|dont\b|pour\b|test)"
_GIVES = (
    r"\b(?:fournie?s?\b|on (?:vous |te )?(?:donne|fournit|dispose|considere|rappelle)"
    r"|voici|deja ecrit)"
)
_A_PROGRAM = rf"{_SETS} (?:\w+ ){{1,2}}(?:programme|script)\b"
_LEADS_TO_NOTHING = r"#{1,6} .*|[-*_\s]*|.{0,60}:[*\s]*"  # at the end of a text
_TOOLS = {"matplotlib", "pylab", "time", "timeit", "IPython", "graphviz", "tutor", "metakernel"}
_IS_ELSEWHERE = r"NameError|n'est pas installé|FileNotFoundError|n'est pas défini"


class Worksheet:
    """A document's exercises. `asked` has the solution of each function or class, by name."""

    def __init__(self, path: Path) -> None:
        self._document = read_document(path)
        self._said = Material(path)
        self._refusals: list[GraderError] = []
        self._cut(outline.parts_of(self._document))
        self._cut([each for part in self._parts for each in self._by_function(part)])
        self.asked: dict[str, Snippet] = {}
        self._stated_in: dict[str, list[Part]] = {}
        self.programs: list[Part] = []
        if not EDITOR_CALL.search("\n".join(self._document.lines)):  # or its files are imported
            for part in self._parts:
                self._find_the_work(part)
        self._solved = {*self.programs, *(x for each in self._stated_in.values() for x in each)}
        self._note_what_is_no_exercise()

    @property
    def notes(self) -> list[str]:
        return self._said.notes

    @property
    def title(self) -> str:
        """Return the document's first heading if it has no equal, or else what its header says."""
        first, *others = self._parts[1:] or [self._parts[0]]
        is_above_all = first.level == 1 and not first.is_an_exercise
        is_above_all &= all(each.level > 1 or each.is_an_exercise for each in others)
        return (first.heading if is_above_all else "") or self._document.title

    # Reading the document.

    def _cut(self, parts: list[Part]) -> None:
        self._parts = parts
        self._snippets = [each for part in parts for each in self._snippets_of(part)]

    def _snippets_of(self, part: Part) -> Iterator[Snippet]:
        for rank in part.blocks:
            block, words = self._document.blocks[rank], part.words_before(rank)
            is_shown = block.is_shown or not (block.is_a_cell or block.is_a_solution)
            for code in pieces_of(block, is_public=is_shown and words is not None):
                yield Snippet(code, block, part, words)

    def _in(self, *parts: Part) -> list[Snippet]:
        return [each for each in self._snippets if each.part in parts]

    def _by_function(self, part: Part) -> list[Part]:
        """Cut a part that asks for a function, gives its solution, and then asks for another."""
        solutions = {x.name: x for x in reversed(self._in(part)) if _may_solve(x)}
        shown = {line.strip() for line in FENCED.sub("", part.shown).split("\n")}
        starts: list[int] = []
        after_code = -1  # the first line of prose since the last block
        pending: set[str] = set()  # asked for, and not solved yet
        rank_of_block = -1
        for rank, line in enumerate(each.strip() for each in part.lines):
            if line.startswith("```#"):
                block, after_code = self._document.blocks[int(line[4:])], -1
                solved = {name for name, x in solutions.items() if x.block is block}
                pending -= solved
                solutions = {name: x for name, x in solutions.items() if name not in solved}
                rank_of_block = rank
            elif line and line in shown and not _is_in_code(part.lines, rank_of_block, rank):
                after_code = rank if after_code < 0 else after_code
                names = _named_in(line) & solutions.keys()
                if names and not pending:
                    starts.append(after_code if starts else _paragraph_of(part.lines, rank))
                pending |= names
        return outline.cut_before(part, starts) if len(starts) > 1 else [part]

    def _find_the_work(self, part: Part) -> None:
        """Note the functions and classes that a part solves, or else its program."""
        written = [each for each in self._in(part) if _may_solve(each)]
        found = [(each, self._stating(each)) for each in written]
        stated = [(each, stating) for each, stating in found if stating]
        if not stated and self._solves_a_program(part):
            self.programs.append(part)
            return
        for snippet, stating in stated or [(x, part) for x in self._unnamed_work(part, written)]:
            self._ask_for(snippet, stating)

    def _stating(self, solution: Snippet) -> Part | None:
        """Return the part that asks for a definition. Corrections may all be at the end."""
        name, part = solution.name, solution.part
        earlier = self._parts[: self._parts.index(part)][::-1]
        is_begun = any(x.name == name and x.has_blanks for x in self._in(part))
        if is_begun or _asks_for(name, part.prose):
            return None if self._is_to_mend(solution) else part
        if not (solution.is_hidden or solution.block.is_a_cell) or self._is_given(solution):
            return None
        if name in self.asked:
            return part if self._is_extended_by(solution) else None
        if self._is_repeated(solution):
            return None
        if not solution.is_hidden:
            is_tested = any(x.is_a_check and name in x.reads for x in self._in(part))
            is_work = is_tested and self._may_be_work(part) and name in _named_in(part.prose)
            return part if is_work else None
        asking = [each for each in earlier if _asks_for(name, each.prose)]
        naming = [each for each in (part, *earlier) if name in _named_in(self._text_of(each))]
        return next(iter([*asking, *naming]), None)

    def _unnamed_work(self, part: Part, written: list[Snippet]) -> list[Snippet]:
        """Return the definitions that answer a part that plainly asks for none of them."""
        own = [x for x in written if x.name not in self.asked and not self._is_given(x)]
        own = [each for each in own if not self._is_repeated(each)]
        hidden = [each for each in own if each.is_hidden]
        is_for_pupils = any(each.name and each.has_blanks for each in self._in(part))
        cells = [each for each in own if each.block.is_a_cell and not is_for_pupils]
        own = hidden or (cells if self._may_be_work(part) else [])
        named = [each for each in own if each.name in _named_in(part.prose)]
        used = {name for each in own for name in each.reads - each.binds}
        return named or [each for each in own if each.name not in used]

    def _may_be_work(self, part: Part) -> bool:
        """Tell whether a cell that nothing calls a solution may be one, in this part."""
        if any(each.is_hidden and each.name for each in self._snippets):
            return False
        around = [part, *outline.above(part, self._parts)]
        has_no_label = not any(each.is_an_exercise for each in self._parts)
        return has_no_label or any(each.is_an_exercise for each in around)

    def _is_given(self, snippet: Snippet) -> bool:
        """Tell whether a comment, or the words around it, say that pupils are given this code."""
        if any(each.is_said_to_be_given for each in snippet.statements):
            return True
        words = fold(snippet.words_before or "")
        is_announced = re.search(_GIVES, words) and not re.search(rf"{_SETS}|solution|corri", words)
        return bool(is_announced) and not snippet.is_hidden

    def _is_repeated(self, snippet: Snippet) -> bool:
        """Tell whether a correction only repeats what the text shows, or says that it gives."""
        shown = [x for x in self._snippets if x.name == snippet.name and self._is_shown(x)]
        sentences = re.split(r"[.\n]", snippet.part.prose)
        naming = [fold(each) for each in sentences if snippet.name in _named_in(each)]
        is_said = any(re.search(_GIVES, x) and not re.search(_SETS, x) for x in naming)
        return is_said or any(each.shape == snippet.shape for each in shown)

    def _is_shown(self, snippet: Snippet) -> bool:
        """Tell whether pupils read this code in the text. They read few of a notebook's cells."""
        return not snippet.is_hidden and (not snippet.block.is_a_cell or self._is_given(snippet))

    def _is_to_mend(self, snippet: Snippet) -> bool:
        """Tell whether it is finished code that pupils start from, since it is wrong or partial."""
        if snippet.is_hidden:
            return False
        others = [x for x in self._in(snippet.part) if x.name == snippet.name and _may_solve(x)]
        is_wrong = re.search(SAID_TO_NEED_WORK, snippet.part.prose)
        is_partial = _methods(snippet) < _methods(others[-1]) if others else False
        is_the_first = others[:1] == [snippet] and len(others) > 1
        is_quoted = not snippet.block.is_a_cell and len(others) == 1
        return bool((is_wrong or is_partial) and is_the_first) or bool(is_wrong and is_quoted)

    def _is_extended_by(self, snippet: Snippet) -> bool:
        return _methods(snippet) > _methods(self.asked[snippet.name])

    def _ask_for(self, solution: Snippet, part: Part) -> None:
        """Keep a name's first solution, unless a later one adds methods, or is said to be it."""
        name = solution.name
        known = self.asked.get(name)
        if known is None or self._is_extended_by(solution):
            self.asked[name] = solution
            self._stated_in[name] = list(dict.fromkeys([*self._stated_in.get(name, []), part]))
        elif part in self._stated_in[name] and not known.is_hidden:
            self.asked[name] = solution  # the last cell to be run prevails

    def _solves_a_program(self, part: Part) -> bool:
        talks = any(each.reads & {"input", "print"} for each in self._program_of(part))
        return talks and bool(re.search(_A_PROGRAM, fold(part.prose)))

    def _program_of(self, part: Part) -> list[Snippet]:
        """Return the statements of a part's first block that may be a solution."""
        hidden = [each for each in self._in(part) if each.is_hidden]
        cells = [x for x in self._in(part) if x.block.is_a_cell and not self._is_given(x)]
        blanks = [each.block for each in self._in(part) if each.has_blanks]
        written = [x for x in hidden or cells if x.block not in blanks and not x.code.is_public]
        return [each for each in written if each.block is written[0].block]

    def _note_what_is_no_exercise(self) -> None:
        kept = {each for part in self._solved for each in self._extent(part)}
        for part in (each for each in self._parts if each.is_an_exercise and each not in kept):
            if self._solved.isdisjoint(outline.with_those_under(part, self._parts)):
                said = "cette partie n'est pas reprise : elle ne résout rien de nouveau en Python"
                self._said.note(*self._document.places[part.start], said)

    # Giving it as a file's material.

    def of_its_definitions(self) -> tuple[Material, StatementPage]:
        """Return the functions and classes that are still asked for, with all that they need."""
        usable = self._usable()
        trials = trials_of(self.asked, usable)
        given = needed_for(self.asked, [each for each in usable if each not in trials])
        tests = [each for each in with_their_set_up(trials, usable) if each not in given]
        definitions = [x for x in usable if (x.name or x.is_an_import) and x not in trials]
        given += needed_for({name for each in tests for name in each.reads}, definitions)
        given = [each for each in usable if each in given]
        material = Material(self._document.path, asked=list(self.asked))
        for each in given:
            is_supplied = self._is_shown(each) and each.name not in self.asked
            (material.env if is_supplied else material.corr).append(
                each.code._replace(example=None)
            )
        material.code = [each.code for name in self.asked for each in self._starters(name)[:1]]
        material.secrets = [each.code for each in tests]
        parts = {name: self._page_part(material, name) for name in self.asked}
        return material, self._page()._replace(title=self.title, parts=parts)

    def of_a_program(self, part: Part) -> tuple[Material, StatementPage]:
        """Return the whole program that a part asks for."""
        material = Material(self._document.path, corr=[x.code for x in self._program_of(part)])
        material.corr = [each._replace(example=None) for each in material.corr]
        own = self._extent(part)
        title = own[0].title or (self.title if len(self._solved) == 1 else own[0].heading)
        prose = self._statement(material, [part])
        return material, self._page()._replace(title=title, prose=prose)

    def _page(self) -> StatementPage:
        return StatementPage(path=self._document.path, attached=self._document.attached)

    def _extent(self, part: Part) -> list[Part]:
        return outline.extent(part, self._parts, self._solved)

    def _usable(self) -> list[Snippet]:
        """Return the code that an exercise may need, with one definition of each name."""
        own = {x for name in self.asked for p in self._stated_in[name] for x in self._extent(p)}
        own |= {each.part for each in self.asked.values()}
        finished = [x for x in self._snippets if not x.has_blanks and _is_meant_as_code(x)]
        chosen = {x.name: x for x in sorted(finished, key=lambda x: x.part in own) if x.name}
        chosen |= self.asked
        tools = {name for x in finished if _imports_a_tool(x) for name in x.binds}

        def is_usable(each: Snippet) -> bool:
            if each.name:
                return chosen[each.name] is each
            if each.reads & tools and each.reads & self.asked.keys() and not each.is_a_check:
                return False  # it plots or times the solution
            draws = FOR_A_SCREEN & {name for x in each.statements for name in libraries_of(x)}
            is_a_trial = each.code.example or each.is_a_check or each.reads & self.asked.keys()
            is_elsewhere = each.part not in own and (
                each.part.is_an_exercise or each.code.is_public
            )
            return not (draws and each.part not in own) and not (is_a_trial and is_elsewhere)

        return list(filter(is_usable, finished))

    def _starters(self, name: str) -> list[Snippet]:
        shown = [x for x in self._in(*self._stated_in[name]) if x.name == name and not x.is_hidden]
        begun = [each for each in shown if each.has_blanks or self._is_to_mend(each)]
        return [each for each in begun if each is not self.asked[name]]

    def _page_part(self, material: Material, name: str) -> PagePart:
        stating = self._stated_in[name]
        is_alone = sum(stating[0] in each for each in self._stated_in.values()) == 1
        title = self._extent(stating[0])[0].title if is_alone and len(stating) == 1 else ""
        title = title or (readable(name) if len(self._solved) > 1 else "")
        return PagePart(title, self._statement(material, stating))

    def _statement(self, material: Material, stating: list[Part]) -> str:
        """Return the text of these parts and of what introduces them, and say what it lacks."""
        own = [each for part in stating for each in self._extent(part)]
        before = outline.introductions(own[0], self._parts, self._solved)
        leading = [own[0], *outline.above(own[0], self._parts)]
        texts = []
        for part in dict.fromkeys([*before, *own]):
            text = self._text_of(part)
            for start in part.omissions:
                material.left_out(material.path, start)
            note_lost_figures(material, material.path, "\n".join(part.lines), text)
            has_a_heading = part.heading and text.strip() and part not in leading
            texts.append(f"### {part.heading}\n\n{text}" if has_a_heading else text)
        statement = "\n\n".join(map(without_site_markup, texts))
        statement = re.sub(r"(?im)^[ée]nonc[ée] :$", "", statement)  # the name of a tab
        return re.sub(r"\n{3,}", "\n\n", statement).strip()

    def _text_of(self, part: Part) -> str:
        """Return what pupils read of a part: no solution, and of its cells only those it quotes."""

        def written(fence: re.Match[str]) -> str:
            block = self._document.blocks[int(fence[2])]
            inside = [each for each in self._snippets if each.block is block]
            is_quoted = inside and all(self._is_given(x) or _is_a_lesson(x) for x in inside)
            is_quoted = is_quoted and not any(each.is_a_check for each in inside)
            solves = block.is_a_solution or any(each in self.asked.values() for each in inside)
            if solves or (block.is_a_cell and not is_quoted):
                return ""
            return textwrap.indent(f"```{block.language}\n{block.text}\n```", fence[1])

        lines = FENCED.sub(written, part.shown).split("\n")
        while lines and re.fullmatch(_LEADS_TO_NOTHING, lines[-1]):
            lines.pop()
        return "\n".join(lines)

    # Doing without what cannot be marked.

    def give_up(self, error: GraderError) -> None:
        """Leave out the exercise or the statement that an error names, and tell the teacher.

        A solution that does not parse or fails a test is theirs to mend: the error is raised.
        """
        blamed = next((each for each in self._snippets if each.is_blamed_by(error)), None)
        if blamed is None or not blamed.statements:
            raise error
        is_a_trial = blamed in trials_of(self.asked, self._usable())
        if is_a_trial and blamed.is_a_check and not re.search(_IS_ELSEWHERE, str(error)):
            raise error
        usable = self._usable()
        names = [name for name in self.asked if blamed in needed_for([name], usable)]
        beside = [name for name in names if self.asked[name].part is blamed.part]
        names = [blamed.name] if blamed.name in self.asked else beside or names
        for name in names:
            del self.asked[name]
            self._tell(error, f"L'exercice {name} n'est pas repris.")
        if not names:
            self._snippets.remove(blamed)
            self._tell(error, "Cette ligne n'est pas reprise.")

    def give_up_a_program(self, error: GraderError) -> None:
        """Tell the teacher why a program is left out, unless it is theirs to mend."""
        if any(each.is_blamed_by(error) and not each.statements for each in self._snippets):
            raise error
        self._tell(error, "Ce programme n'est pas repris.")

    def _tell(self, error: GraderError, outcome: str) -> None:
        self._refusals.append(error)
        path = self._document.path
        self._said.tell(f"{str(error).replace(str(path), path.name, 1)} {outcome}")

    def refusal(self) -> GraderError:
        """Return why nothing can be imported."""
        path = self._document.path
        if self._refusals:
            return self._refusals[0]
        for rank, line in enumerate(self._document.lines):
            if call := EDITOR_CALL.search(line):
                cause = (
                    f"cette page est l'énoncé de {shorten(call[1], 60)} : importez ce fichier .py"
                )
                return refusal(*self._document.places[rank], f"{cause}, ou son dossier")
        where = (
            "dans une cellule de code"
            if path.suffix.lower() == ".ipynb"
            else "sous un titre « Correction »"
        )
        return GraderError(
            f"{path} : ce fichier ne contient pas de solution. "
            f"Écrivez, {where}, la fonction, la classe ou le programme que l'énoncé demande."
        )


def _may_solve(snippet: Snippet) -> bool:
    """Tell whether it is a finished function or class, other than a test."""
    is_a_suite = any(map(is_a_test, snippet.statements))
    if re.search(r"(?m)^def \w+ *\( *self\b", snippet.text):  # a method without its class
        return False
    return (
        bool(snippet.name) and _is_meant_as_code(snippet) and not (snippet.has_blanks or is_a_suite)
    )


def _is_meant_as_code(snippet: Snippet) -> bool:
    """Tell Python, even with a syntax error, from an output or a sketch."""
    is_run = snippet.is_hidden or snippet.block.is_a_cell
    return bool(snippet.statements) or (is_run and bool(snippet.name or snippet.is_a_check))


def _is_a_lesson(snippet: Snippet) -> bool:
    """Tell whether it is an example that a colon announces, in a part that sets no work."""
    is_announced = (snippet.words_before or "").endswith(":") and not snippet.name
    return is_announced and not (snippet.part.is_an_exercise or re.search(_SETS, fold(snippet.part.prose)))


def _imports_a_tool(snippet: Snippet) -> bool:
    libraries = [name for each in snippet.statements for name in libraries_of(each)]
    return snippet.is_an_import and not _TOOLS.isdisjoint(libraries)


def _methods(snippet: Snippet) -> set[str]:
    classes = [x.node for x in snippet.statements if isinstance(x.node, ast.ClassDef)]
    return {x.name for each in classes for x in each.body if isinstance(x, ast.FunctionDef)}


def _named_in(text: str) -> set[str]:
    return named_as_code(text) | set(re.findall(r"(?:\*\*|<code>)(\w+)[*<]", text))


def _asks_for(name: str, text: str) -> bool:
    """Tell whether a sentence goes from a verb like « écrire » straight to this name."""
    words = rf"(?:(?!{_SOMETHING_ELSE})[^.:\n]){{0,80}}"
    asks = re.search(rf"{_SETS}{words}\b{re.escape(fold(name))}\b", fold(text))
    return bool(asks) and name in _named_in(text)


def _is_in_code(lines: list[str], fence: int, rank: int) -> bool:
    return fence >= 0 and not any(line.strip() == "```" for line in lines[fence:rank])


def _paragraph_of(lines: list[str], rank: int) -> int:
    """Return the rank of the first line of the paragraph that holds this one."""
    while rank and lines[rank - 1].strip() not in ("", "```"):
        rank -= 1
    return rank
