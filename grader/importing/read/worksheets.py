"""Give a page or a notebook that holds its solutions as the material and page of a `.py` file."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from grader.common.errors import GraderError
from grader.common.text import fold, readable, shorten
from grader.importing.read import outline
from grader.importing.read.documents import read_document
from grader.importing.read.outline import FENCED, Part
from grader.importing.read.prose import (
    PagePart,
    StatementPage,
    note_lost_figures,
    without_site_markup,
)
from grader.importing.read.requests import SETS_WORK, Requests, is_read_by_pupils
from grader.importing.read.sections import EDITOR_CALL, Material, refusal
from grader.importing.read.snippets import Snippet, needed_for, trials_of, with_their_set_up
from grader.submission.known_names import FOR_A_SCREEN

_LONGEST_INTRODUCTION = 1500  # characters: more is a lesson
_LEADS_TO_NOTHING = r"#{1,6} .*|[-*_\s]*|.{0,60}:[*\s]*"  # at the end of a text
_NEEDS_SOMETHING_ELSE = r"NameError|n'est pas installé|est introuvable"


class Worksheet:
    """A document's exercises, less those that were given up."""

    def __init__(self, path: Path) -> None:
        self._document = read_document(path)
        self._found = found = Requests(self._document)
        self._asked = dict(found.solutions)
        self._programs = list(found.programs)
        self._solved = {*found.programs, *(x for each in found.stated_in.values() for x in each)}
        self._said = Material(path)
        self._refusals: list[GraderError] = []
        self._left_out: set[Snippet] = set()
        self._note_what_is_no_exercise()

    @property
    def has_exercises(self) -> bool:
        return bool(self._asked or self._programs)

    @property
    def notes(self) -> list[str]:
        """Return what the teacher is told of all that `read` leaves out."""
        said = replace(self._said, notes=list(self._said.notes))
        for part in self._programs if self._asked else self._programs[1:]:
            why = "il lui faut un devoir à lui seul, et donc son propre fichier"
            said.note(*self._document.places[part.start], f"ce programme n'est pas repris : {why}")
        return said.notes

    def read(self) -> tuple[Material, StatementPage]:
        """Return its functions and classes, or else its first program."""
        return self._of_its_definitions() if self._asked else self._of_a_program(self._programs[0])

    @property
    def _title(self) -> str:
        """Return the document's first heading if it has no equal, or else what its header says."""
        tops = [x.heading for x in self._found.parts if x.level == 1 and not x.is_an_exercise]
        return tops[0] if len(tops) == 1 else self._document.title

    def _of_its_definitions(self) -> tuple[Material, StatementPage]:
        """Return the functions and classes that are still asked for, with all that they need."""
        usable = self._usable()
        trials = trials_of(self._asked, usable)
        others = [each for each in usable if each not in trials]
        needed = needed_for(self._asked, others)
        tests = [each for each in with_their_set_up(trials, usable) if each not in needed]
        definitions = [each for each in others if each.name or each.is_an_import]
        needed += needed_for({name for each in tests for name in each.reads}, definitions)
        material = Material(self._document.path, asked=list(self._asked))
        for each in (x for x in usable if x in needed):
            is_supplied = is_read_by_pupils(each) and each.name not in self._asked
            (material.env if is_supplied else material.corr).append(each.plain_code)
        starters = filter(None, map(self._found.starter_of, self._asked))
        material.code = [each.code for each in starters]
        material.secrets = [each.code for each in tests]
        parts = {name: self._page_part(material, name) for name in self._asked}
        return material, self._page(self._title)._replace(parts=parts)

    def _of_a_program(self, part: Part) -> tuple[Material, StatementPage]:
        """Return the whole program that a part asks for."""
        code = [each.plain_code for each in self._found.program_of(part)]
        material = Material(self._document.path, corr=code)
        first = self._extent(part)[0]
        title = first.title or (self._title if len(self._solved) == 1 else first.heading)
        return material, self._page(title)._replace(prose=self._statement(material, [part]))

    def _page(self, title: str) -> StatementPage:
        return StatementPage(title, path=self._document.path, attached=self._document.attached)

    def _extent(self, *parts: Part) -> list[Part]:
        return [x for each in parts for x in outline.extent(each, self._found.parts, self._solved)]

    def _parts_of(self, names: Collection[str]) -> set[Part]:
        """Return the parts that state or solve these functions and classes."""
        stating = [part for name in names for part in self._found.stated_in[name]]
        return {*self._extent(*stating), *(self._found.solutions[name].part for name in names)}

    def _usable(self) -> list[Snippet]:
        """Return the code that an exercise may need, with one definition of each name."""
        own = self._parts_of(self._asked)
        foreign = {*self._parts_of(self._found.solutions), *self._found.programs} - own
        finished = [x for x in self._found.snippets if x.is_finished and x not in self._left_out]
        chosen = {x.name: x for x in sorted(finished, key=lambda x: x.part in own) if x.name}
        chosen |= self._asked

        def is_usable(each: Snippet) -> bool:
            if each.name:
                return chosen[each.name] is each
            if each.libraries & FOR_A_SCREEN:
                return each.part in own
            is_a_demonstration = each.part in foreign or self._found.plots_or_times(each)
            return not (is_a_demonstration and each.reads & self._found.solutions.keys())

        return list(filter(is_usable, finished))

    def _page_part(self, material: Material, name: str) -> PagePart:
        stating = self._found.stated_in[name]
        sharing = [each for each in self._found.stated_in.values() if stating[0] in each]
        title = self._extent(*stating)[0].title if len(sharing) == len(stating) == 1 else ""
        title = title or (readable(name) if len(self._solved) > 1 else "")
        prose = self._statement(material, stating)
        first = self._found.starter_of(name) or self._asked[name]
        is_for_pupils = not prose or not (first.is_shown or first.is_hidden)
        return PagePart(title, prose, first.docstring if is_for_pupils else "")

    def _statement(self, material: Material, stating: list[Part]) -> str:
        """Return the text of these parts and of what introduces them, and say what it lacks."""
        own = self._extent(*stating)
        leading = [own[0], *outline.above(own[0], self._found.parts)]
        texts = []
        for part in dict.fromkeys([*self._introduction(material, own[0]), *own]):
            text = self._text_of(part)
            for start in part.omissions:
                material.left_out(material.path, start)
            note_lost_figures(material, material.path, "\n".join(part.lines), text)
            has_a_heading = part.heading and text.strip() and part not in leading
            texts.append(f"### {part.heading}\n\n{text}" if has_a_heading else text)
        statement = "\n\n".join(map(without_site_markup, texts))
        statement = re.sub(r"(?im)^[ée]nonc[ée] :$", "", statement)  # the name of a tab
        return re.sub(r"\n{3,}", "\n\n", statement).strip()

    def _introduction(self, material: Material, first: Part) -> list[Part]:
        """Return the parts that lead to an exercise. Of a lesson, only the nearest are kept."""
        parts = outline.introductions(first, self._found.parts, self._solved)
        for nearer in (*reversed(outline.above(first, self._found.parts)), first):
            kept = [each for each in parts if each.start >= nearer.start]
            if sum(len(" ".join(each.prose.split())) for each in kept) <= _LONGEST_INTRODUCTION:
                break
        for lost in [each for each in parts if each not in kept and each.shown.strip()][:1]:
            start = lost.prose.strip().partition("\n")[0]
            material.left_out(material.path, start, ", ni le cours qui suit, car il est trop long")
        return kept

    def _text_of(self, part: Part) -> str:
        """Return what pupils read of a part: no solution, and of its cells only those it quotes."""

        def written(fence: re.Match[str]) -> str:
            block = self._document.blocks[int(fence[2])]
            inside = [each for each in self._found.code_in(part) if each.block is block]
            solves = any(each in self._found.solutions.values() for each in inside)
            is_quoted = inside and all(map(_is_quoted, inside))
            if solves or block.is_a_solution or (block.is_a_cell and not is_quoted):
                return ""
            return textwrap.indent(f"```\n{block.text}\n```", fence[1])

        lines = FENCED.sub(written, part.shown).split("\n")
        while lines and re.fullmatch(_LEADS_TO_NOTHING, lines[-1]):
            lines.pop()
        return "\n".join(lines)

    def _note_what_is_no_exercise(self) -> None:
        parts, kept = self._found.parts, self._extent(*self._solved)
        for part in (each for each in parts if each.is_an_exercise and each not in kept):
            if self._solved.isdisjoint(outline.with_those_under(part, parts)):
                said = "cette partie n'est pas reprise : elle ne résout rien de nouveau en Python"
                self._said.note(*self._document.places[part.start], said)

    def give_up(self, error: GraderError) -> None:
        """Leave out the exercise or the statement that an error names, and tell the teacher.

        A solution that does not parse or fails its tests is theirs to mend: the error is raised.
        """
        usable = self._usable() if self._asked else self._found.program_of(self._programs[0])
        blamed = next((each for each in usable if each.is_blamed_by(error)), None)
        if blamed is None or not blamed.statements:
            raise error
        if not self._asked:
            del self._programs[0]
            self._tell(error, "Ce programme n'est pas repris.")
            return
        needing = [name for name in self._asked if blamed in needed_for([name], usable)]
        beside = [name for name in needing if self._asked[name].part is blamed.part]
        names = [blamed.name] if blamed.name in self._asked else beside or needing
        is_its_test = blamed.is_a_check and blamed.part in self._parts_of(self._asked)
        if is_its_test and not (names or re.search(_NEEDS_SOMETHING_ELSE, str(error))):
            raise error
        for name in names:
            del self._asked[name]
            self._tell(error, f"L'exercice {name} n'est pas repris.")
        if not names:
            self._left_out.add(blamed)
            self._tell(error, "Cette instruction n'est pas reprise.")

    def _tell(self, error: GraderError, outcome: str) -> None:
        self._refusals.append(error)
        path = self._document.path
        self._said.tell(f"{str(error).replace(str(path), path.name, 1)} {outcome}")

    def refusal(self) -> GraderError:
        """Return why nothing can be imported."""
        if self._refusals:
            return self._refusals[0]
        for place, line in zip(self._document.places, self._document.lines):
            if call := EDITOR_CALL.search(line):
                cause = f"cette page est l'énoncé de {shorten(call[1], 60)}"
                return refusal(*place, f"{cause} : importez ce fichier .py, ou son dossier")
        path = self._document.path
        is_a_page = path.suffix.lower() == ".md"
        where = "sous un titre « Correction »" if is_a_page else "dans une cellule de code"
        return GraderError(
            f"{path} : ce fichier ne contient pas de solution. "
            f"Écrivez, {where}, la fonction, la classe ou le programme que l'énoncé demande."
        )


def _is_quoted(snippet: Snippet) -> bool:
    """Tell whether a cell's statement is given, or is an example in a part that sets no work."""
    part = snippet.part
    is_announced = (snippet.words_before or "").endswith(":") and not snippet.name
    is_a_lesson = not (part.is_an_exercise or re.search(SETS_WORK, fold(part.prose)))
    return not snippet.is_a_check and (is_read_by_pupils(snippet) or (is_announced and is_a_lesson))
