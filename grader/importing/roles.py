"""A teacher's file, by the part that each statement plays: asked, supplied, or a test."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from grader.authoring.reference import returns_a_value
from grader.importing.definitions import Handout, Statement, prose_of
from grader.importing.formats import Material
from grader.importing.pages import Page
from grader.importing.prose import without_header, without_private_notes


@dataclass
class Roles:
    material: Material
    page: Page
    docstring: str = ""  # the file's own
    solution: list[Statement] = field(default_factory=list)
    env: list[Statement] = field(default_factory=list)
    tests: list[Statement] = field(default_factory=list)
    handouts: list[Handout] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    supplied: list[Statement] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)  # finished in the starter, but otherwise
    working_names: dict[str, str] = field(default_factory=dict)  # the solution's, if it differs
    files: dict[str, bytes] = field(default_factory=dict)  # the data beside it, by name

    def definition(self, name: str) -> Statement:
        return [each for each in self.solution if each.name == name][-1]

    @property
    def answering(self) -> list[str]:
        """The functions that are asked for, and return something."""
        nodes = [self.definition(name).node for name in self.asked]
        return [x.name for x in nodes if isinstance(x, ast.FunctionDef) and returns_a_value(x)]

    def for_pupils(self, text: str, may_be_a_header: bool = False) -> str:
        """Return a docstring or a comment without its examples, nor what is the teacher's own."""
        kept, notes = without_private_notes(prose_of(text))
        if may_be_a_header:
            whole, kept = kept, without_header(kept, {each.name for each in self.solution})
            notes += [line for line in whole.split("\n") if line.strip() not in kept][:1]
        for start in notes:
            self.material.left_out(self.material.path, start)
        return kept

    @property
    def introduction(self) -> str:
        return self.for_pupils(self.docstring, may_be_a_header=True)

    @property
    def prose(self) -> str:
        """The page, the file's docstring, and those of what is asked."""
        docstrings = [self.definition(name).docstring for name in self.asked]
        docstrings = [without_private_notes(each)[0] for each in docstrings]
        return " ".join([self.page.prose, self.introduction, *docstrings])

    @property
    def supplied_names(self) -> set[str]:
        return {name for each in self.supplied for name in each.binds}

    @property
    def program(self) -> list[Statement]:
        """All that is run, in order. The solution's copies of supplied code give way to it."""
        given = {each.name for each in self.supplied} - {""}
        handed_out = [each for each in self.supplied if each not in (*self.env, *self.solution)]
        own = [each for each in self.solution if each in self.supplied or each.name not in given]
        return [*self.env, *handed_out, *own, *self.tests]

    def also_asking(self, names: Collection[str]) -> Roles:
        supplied = [each for each in self.supplied if each.name not in names]
        asked = [x.name for x in self.handouts if x.name in (*self.asked, *names)]
        return replace(self, asked=list(dict.fromkeys(asked)), supplied=supplied)
