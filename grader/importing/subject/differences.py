"""Find the functions and the methods that a correction writes or mends. No code is run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.importing.subject.folders import Sides
from grader.pack.subjects import places_in
from grader.submission.blanks import is_unwritten, shape
from grader.submission.lexing import outline
from grader.submission.linking import link
from grader.submission.module import Function, Module, is_another_version
from grader.submission.pieces import Kind
from grader.submission.tests import is_a_test

_ALIKE = 0.7


class Change(Enum):
    NONE = auto()
    WRITTEN = auto()  # the subject has it empty
    REWRITTEN = auto()  # mended, or only worded otherwise
    ADDED = auto()  # asked for with no stub, or only a helper
    LEFT_EMPTY = auto()


class Unit(NamedTuple):
    """A function or a method, on both sides."""

    name: str
    home: str
    given: Function | None
    corrected: Function | None  # which may have another name

    @property
    def change(self) -> Change:
        given, corrected = self.given, self.corrected
        if given is None:
            return Change.ADDED
        if is_unwritten(given.piece):
            is_written = corrected and not is_unwritten(corrected.piece)
            return Change.WRITTEN if is_written else Change.LEFT_EMPTY
        is_the_same = corrected is None or shape(corrected.piece) == shape(given.piece)
        return Change.NONE if is_the_same else Change.REWRITTEN

    @property
    def function(self) -> Function:
        """Return its last version."""
        function = self.corrected or self.given
        assert function
        return function

    @property
    def is_a_test(self) -> bool:
        return is_a_test(self.function.piece)

    @property
    def reach(self) -> set[str]:
        """Return the other names that it needs."""
        pieces = link(self.function).pieces
        return {name for piece in pieces for name in piece.binds} - {self.name, self.function.name}


def units_of(sides: Sides) -> list[Unit]:
    """Return every function of either side, in the subject's order. Of namesakes, the first."""
    units: dict[str, Unit] = {}
    for home in sides.subject.modules:
        given = _functions_in(sides.subject.starter.module(home))
        corrected: dict[str, Function] = {}
        for module in reversed(places_in(sides.correction, home)):
            own = _functions_in(module).items()
            corrected |= {x: y for x, y in own if x not in corrected or not y.is_as_given}
        for name in given | corrected:
            unit = Unit(name, home, given.get(name), corrected.get(name))
            _refuse_a_syntax_error(unit, sides)
            if name not in units or _matters(unit) > _matters(units[name]):
                units[name] = unit
    return list(_with_other_names(list(units.values())))


def _matters(unit: Unit) -> tuple[bool, bool]:
    return unit.given is not None, unit.change is not Change.NONE


def _functions_in(module: Module) -> dict[str, Function]:
    return {
        name: Function(module, name, piece)
        for name, piece in module.last_definitions().items()
        if isinstance(piece.node, ast.FunctionDef) or piece.kind is Kind.BROKEN
    }


def _refuse_a_syntax_error(unit: Unit, sides: Sides) -> None:
    piece = unit.corrected.piece if unit.corrected else None
    if piece and piece.error and unit.change is not Change.NONE and not is_unwritten(piece):
        file, _, line, code = piece.block.place(piece.error.line)
        cause = f"erreur de syntaxe dans « {code.strip()} »"
        raise GraderError(f"{sides.place_of(file)}, ligne {line} : {cause}.")


def _with_other_names(units: list[Unit]) -> Iterator[Unit]:
    """Take `moyenne_corrigee` for the correction of `moyenne`, if that one is left as it was."""
    added = [unit for unit in units if unit.change is Change.ADDED and not unit.is_a_test]
    renamed = {}
    for unit in (each for each in units if each.change in (Change.NONE, Change.LEFT_EMPTY)):
        for other in (each for each in added if _is_a_version(each, unit)):
            renamed[unit.name] = other.corrected
    taken = {function.name for function in renamed.values() if function}
    for unit in (each for each in units if each.name not in taken):
        yield unit._replace(corrected=renamed.get(unit.name, unit.corrected))


def _is_a_version(new: Unit, old: Unit) -> bool:
    if is_another_version(new.name, old.name):
        return True
    if old.is_a_test or len(new.function.parameters) != len(old.function.parameters):
        return False
    is_named_alike = SequenceMatcher(None, new.name, old.name).ratio() > _ALIKE
    if old.change is Change.LEFT_EMPTY or old.corrected is None:
        return is_named_alike
    own, theirs = (outline(each.function.piece.source) for each in (new, old))
    return (
        new.name.startswith(f"{old.name}_") and SequenceMatcher(None, own, theirs).ratio() > _ALIKE
    )
