"""Pick the pieces that one function depends on. The rest of the pupil's file is not run."""

from __future__ import annotations

import ast
import builtins
from typing import Callable, Collection, Iterable, Sequence

from grader.common.record import NamedTuple
from grader.model.runnable import Runnable
from grader.model.trees import name_of
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.methods import is_special
from grader.submission.module import Function, Module, is_library, resolve
from grader.submission.names import attachment, is_operand
from grader.submission.pieces import Kind, Piece, with_forgiving_defaults
from grader.submission.splitting import parse

_WHOLE = ""
# They change how Python computes, though they touch none of the file's names.
_SETTINGS = {"setrecursionlimit", "set_int_max_str_digits", "getcontext", "setcontext"}


class LoadingStep(NamedTuple):
    """One piece to run, in its module, before the function can be called."""

    module: Module
    piece: Piece
    code: Runnable
    spare: Runnable | None = None  # to run if `code` fails

    @property
    def is_the_subjects(self) -> bool:
        return self.module.is_as_in_the_subject(self.piece)


class MissingHelper(NamedTuple):
    """A helper that the function needs, and that is missing, empty or replaced."""

    file: str
    name: str
    parameters: list[str]  # as the pupil's own version names them, if there is one


class Helpers(NamedTuple):
    """The functions that are exercises of their own, and that another may stand in for."""

    names: Collection[str] = ()
    replaced: Collection[str] = ()
    elsewhere: Callable[[str], Function | None] = lambda name: None  # finds one in another file
    also: Sequence[str] = ()  # names to load beside the function, even if it does not use them
    is_supplied: Callable[[Piece], bool] = lambda piece: False  # whether it is the teacher's


class LinkedFunction(NamedTuple):
    """A function, the steps that load it, and what was found while looking for them."""

    entry: Function
    steps: list[LoadingStep]
    modules: dict[str, str]  # the name that a neighbour is imported under, and its file
    missing_helpers: list[MissingHelper]
    helpers: dict[str, Function]  # the pupil's own helpers that it reaches
    borrowed: list[Function]  # those of them that were found elsewhere
    broken: list[Function]  # what it reaches that does not parse
    shadows: list[Function]  # top-level variables, left out, that hide a built-in function
    variables: list[str]  # the global variables that it reaches

    @property
    def pieces(self) -> list[Piece]:
        return [step.piece for step in self.steps]

    @property
    def own_steps(self) -> list[LoadingStep]:
        """Return the function's own step, and those of the others that are not the subject's."""
        return [x for x in self.steps if x.piece is self.entry.piece or not x.is_the_subjects]

    @property
    def is_all_the_subjects(self) -> bool:
        """Tell whether it is the subject's own code, with all that it uses but its imports."""
        return all(x.is_the_subjects for x in self.steps if x.piece.kind is not Kind.IMPORT)


def link(entry: Function, helpers: Helpers = Helpers(), whole_file: bool = False) -> LinkedFunction:  # noqa: B008
    """Find all that a function needs.

    With `whole_file`, run every statement too, as Python would.
    """
    module = entry.module
    statements = module.of_kind(Kind.STATEMENT)
    first = [piece for piece in statements if _is_a_setting(piece)]
    if whole_file:
        decorated = [each for each in module.pieces if getattr(each.node, "decorator_list", None)]
        first += [*statements, *decorated]
    return _Linker(entry, helpers).link(first)


class _Linker:
    """The search for one function's pieces: each name that a piece reads brings in others."""

    def __init__(self, entry: Function, helpers: Helpers) -> None:
        self._linked = LinkedFunction(
            entry,
            steps=[],
            modules={},
            missing_helpers=[],
            helpers={},
            borrowed=[],
            broken=[],
            shadows=[],
            variables=[],
        )
        self._helpers = helpers
        self._files = {entry.module.file: entry.module}
        # A key is a piece's id, then `_WHOLE` or the one name taken from its `import *`.
        self._steps: dict[tuple[int, str], LoadingStep] = {}
        self._needed: set[tuple[str, str]] = set()
        self._pending = [*map(self._located, helpers.also), (entry.module, entry.name)]
        self._attributes: set[str] = set()  # in a subject, those that are read
        self._classes: list[tuple[Module, str]] = []
        self._imported: list[Module] = []
        self._variables_to_fill: list[tuple[Module, str]] = []

    def _located(self, name: str) -> tuple[Module, str]:
        """Find a name. `Sommet:Point` is the `Point` of a neighbour, unless this file has one."""
        source, _, name = name.rpartition(":")
        module = self._linked.entry.module
        is_own = any(piece.kind is Kind.DEFINITION for piece in module.binding(name))
        home = module.neighbours(source) if source and not is_own else None
        return self._files.setdefault(home.file, home) if home else module, name

    def link(self, first: list[Piece]) -> LinkedFunction:
        """Include these pieces of the function's file, then follow every needed name."""
        self._include(self._linked.entry.module, first)
        while self._pending or self._add_the_attributes() or self._variables_to_fill:
            if not self._pending:
                self._fill(*self._variables_to_fill.pop(0))
                continue
            module, name = self._pending.pop()
            if (module.file, name) not in self._needed:
                self._needed.add((module.file, name))
                self._need(module, name)
        return self._linked._replace(steps=self._in_order())

    def _add_the_attributes(self) -> bool:
        """Ask for the attributes that are read of classes and modules. Tell whether one is new."""
        for module, kind in self._classes:
            asked = [name for name in self._helpers.names if name.startswith(f"{kind}.")]
            for name in [*module.methods(kind), *sorted(asked)]:
                is_named = name.partition(".")[2] in self._attributes
                if (module.file, name) not in self._needed and (
                    is_named or self._is_implied(module, name)
                ):
                    self._pending.append((module, name))
        for module in self._imported:
            read = sorted(self._attributes & {*module.names, *self._helpers.names})
            self._pending += [(module, x) for x in read if (module.file, x) not in self._needed]
        return bool(self._pending)

    def _is_implied(self, module: Module, method: str) -> bool:
        """Tell whether Python may call it. An unfinished `__str__` is no fault of the others."""
        if not is_special(method):
            return False
        own = module.definitions(method)
        return method.endswith(".__init__") or any(not _is_unfinished(x) for x in own)

    def _in_order(self) -> list[LoadingStep]:
        """Order the steps: imported files first, then in a file its imports, then as written."""
        files = list(self._files)
        pieces = (piece for module in self._files.values() for piece in module.pieces)
        ranks = {id(piece): rank for rank, piece in enumerate(pieces)}

        def order(step: LoadingStep) -> tuple[int, bool, int]:
            is_later = step.piece.kind is not Kind.IMPORT
            return -files.index(step.module.file), is_later, ranks.get(id(step.piece), 0)

        return sorted(self._steps.values(), key=order)

    def _need(self, module: Module, name: str) -> None:
        """Include whatever gives this name its meaning in the module."""
        if "." in name:
            self._pending.append((module, name.partition(".")[0]))
        is_a_helper = name in self._helpers.names and not _is_data(module, name)
        if is_a_helper and not self._has_own_helper(module, name):
            return
        definitions = module.definitions(name)
        variables = module.binding(name)
        if variables and self._is_as_supplied(module, name, variables):
            return
        if definitions:
            self._define(module, name, definitions)
        elif variables and hasattr(builtins, name) and self._is_called(module, name):
            self._linked.shadows.append(Function(module, name, variables[0]))
        elif variables or any(name in each.changes for each in module.of_kind(Kind.DEFINITION)):
            self._include_variable(module, name, variables)
        else:
            self._take_from_stars(module, name)

    def _is_as_supplied(self, module: Module, name: str, bindings: list[Piece]) -> bool:
        """Tell whether the copy only repeats the supplied code, which is then run in its place."""
        is_supplied = self._helpers.is_supplied
        if module is not self._linked.entry.module or not all(map(is_supplied, bindings)):
            return False
        changes = [piece for piece in module.of_kind(Kind.STATEMENT) if name in piece.changes]
        return all(map(is_supplied, changes))

    def _has_own_helper(self, module: Module, name: str) -> bool:
        """Tell whether the module's version is used. If not, borrow one or note it as missing."""
        own = resolve(module, name)
        is_replaced = name in self._helpers.replaced
        if own and not own.is_stub and not is_replaced:
            self._linked.helpers.setdefault(name, own)
            return True
        other = None if is_replaced else self._helpers.elsewhere(name)
        if other:
            self._borrow(module, name, other)
        else:
            missing = MissingHelper(module.file, name, own.parameters if own else [])
            self._linked.missing_helpers.append(missing)
        return False

    def _borrow(self, module: Module, name: str, function: Function) -> None:
        """Import a helper from another of the pupil's files."""
        alias = f"__file_{len(self._linked.modules)}"
        self._linked.modules[alias] = function.module.file
        self._linked.borrowed.append(function)
        self._files.setdefault(function.module.file, function.module)
        self._pending.append((function.module, function.name))
        [piece] = Module.of_text("", f"from {alias} import {function.name} as {name}").pieces
        assert piece.code
        self._steps[id(piece), _WHOLE] = LoadingStep(module, piece, piece.code)

    def _define(self, module: Module, name: str, definitions: list[Piece]) -> None:
        last = definitions[-1]
        if module.of_a_subject and isinstance(last.node, ast.ClassDef):
            self._classes.append((module, name))
        if last.kind is Kind.BROKEN:
            self._linked.broken.append(Function(module, name, last))
            return
        if last.kind is Kind.DEFINITION:  # `distance.appels = 0`
            changes = [each for each in module.with_effects if name in each.changes]
            self._include(module, filter(_is_an_assignment, changes))
        if last.kind is Kind.DEFINITION and not _is_aliased(module, name, last):
            self._include(module, [*module.extended_by(last), last])
        else:  # `import a.b` and `import a.c` both bind `a`, and a later import may fail
            self._include(module, definitions)

    def _is_called(self, module: Module, name: str) -> bool:
        steps = self._steps.values()
        return any(step.module is module and name in step.piece.calls for step in steps)

    def _include_variable(self, module: Module, name: str, variables: list[Piece]) -> None:
        # `for p in …`, in the pupil's own trials, is not meant to change the constant `p`.
        meant = [piece for piece in variables if not _loops_over(piece, name)]
        written = [piece for piece in meant if not first_blank([piece])]
        self._include(module, written or meant or variables)
        self._linked.variables.append(name)
        self._variables_to_fill.append((module, name))

    def _fill(self, module: Module, name: str) -> None:
        """Add what fills a global variable: `TABLE.append(…)`, `remplir(TABLE)`, `preparer()`."""
        unused = {
            function: piece
            for piece in module.of_kind(Kind.DEFINITION)
            for function in piece.binds
            if (module.file, function) not in self._needed
        }
        for piece in (each for each in module.with_effects if not _closes(each)):
            called = [unused[function] for function in piece.calls if function in unused]
            is_passed = called and name in piece.reads and not piece.binds
            if is_passed or any(name in each.changes for each in (piece, *called)):
                self._include(module, [piece])

    def _take_from_stars(self, module: Module, name: str) -> None:
        """Include each `import *` that may bring this name."""
        stars = [(piece, node) for piece in module.binding("*") for node in piece.imports]
        for piece, node in reversed(stars):
            source = getattr(node, "module", None) or ""
            neighbour = self._neighbour(module, source, [name]) if source else None
            if neighbour is None:
                if piece.code and not hasattr(builtins, name):
                    step = LoadingStep(module, piece, piece.code)
                    self._steps.setdefault((id(piece), _WHOLE), step)
            elif neighbour.binding(name) or neighbour.binding("*"):
                line = "\n" * (piece.first - 1) + f"from {source} import {name}"
                code = Runnable(parse(line), piece.block.key)
                self._steps[id(piece), name] = LoadingStep(module, piece, code)
                self._pending.append((neighbour, name))

    def _include(self, module: Module, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            reads_the_keyboard = piece.kind is Kind.STATEMENT and "input" in piece.calls
            if piece.code is None or reads_the_keyboard or (id(piece), _WHOLE) in self._steps:
                continue
            spare = with_forgiving_defaults(piece)
            self._steps[id(piece), _WHOLE] = LoadingStep(module, piece, piece.code, spare)
            self._pending += [(module, name) for name in sorted(piece.reads)]
            for node in piece.imports:
                self._follow(module, node)
            if module.of_a_subject:
                self._attributes.update(
                    x.attr for x in piece.walk() if isinstance(x, ast.Attribute)
                )

    def _follow(self, module: Module, node: ast.Import | ast.ImportFrom) -> None:
        """Ask the pupil's other files for the names that this import takes from them."""
        for source, names in _wanted_by(module, node).items():
            neighbour = self._neighbour(module, source, names)
            if neighbour and module.of_a_subject and isinstance(node, ast.Import):
                self._imported.append(neighbour)
            elif neighbour:
                self._pending += [(neighbour, name) for name in names]

    def _neighbour(self, module: Module, source: str, names: list[str]) -> Module | None:
        """Return the pupil's file that `source` means, or None if it means a library."""
        if source in self._linked.modules:
            return self._files[self._linked.modules[source]]
        neighbour = module.neighbours(source)
        if neighbour is None or neighbour.file == module.file:
            neighbour = Module(f"{source}.py (absent)", [], module.neighbours)
        if not self._may_provide(neighbour, source, names):
            return None
        self._linked.modules[source] = neighbour.file
        return self._files.setdefault(neighbour.file, neighbour)

    def _may_provide(self, neighbour: Module, source: str, names: list[str]) -> bool:
        if any(neighbour.binding(name) for name in names):
            return True
        if is_library(source):  # a neighbour named `math.py` does not hide `math.sqrt`
            return False
        # Last week's file may be missing altogether.
        return bool(neighbour.pieces) or any(name in self._helpers.names for name in names)


def _is_unfinished(piece: Piece) -> bool:
    return piece.kind is Kind.BROKEN or is_unwritten(piece)


def _is_an_assignment(piece: Piece) -> bool:
    return isinstance(piece.node, ast.Assign) or attachment(piece.node) is not None


def _closes(piece: Piece) -> bool:
    """Tell whether it is like `base.close()`, which ends the pupil's trials and would end ours."""
    return isinstance(piece.node, ast.Expr) and piece.source.partition("(")[0].endswith(".close")


def _is_a_setting(piece: Piece) -> bool:
    return any(f"{name}(" in piece.source for name in _SETTINGS)


def _is_data(module: Module, name: str) -> bool:
    """Tell whether a name is not meant as a function: `distance = []`, or `distance < best`."""
    readers = [piece for piece in module.of_kind(Kind.DEFINITION) if name in piece.reads]
    if not readers or any(name in piece.calls for piece in readers) or resolve(module, name):
        return False
    is_a_variable = any(piece.kind is Kind.STATEMENT for piece in module.binding(name))
    return is_a_variable or any(is_operand(name, piece.walk()) for piece in readers)


def _is_aliased(module: Module, name: str, last: Piece) -> bool:
    """Tell whether an earlier definition is kept, as by `ancien = vote` before a new `vote`."""
    earlier = module.before(last)
    return any(piece.binds and piece.reads == {name} and not piece.calls for piece in earlier)


def _loops_over(piece: Piece, name: str) -> bool:
    return any(isinstance(node, ast.For) and name_of(node.target) == name for node in piece.walk())


def _wanted_by(module: Module, node: ast.Import | ast.ImportFrom) -> dict[str, list[str]]:
    """Return each module that the statement imports, and the names that the file takes from it."""
    if isinstance(node, ast.ImportFrom):
        return {node.module or "": [alias.name for alias in node.names]}
    return {alias.name: _attributes_of(module, alias.asname or alias.name) for alias in node.names}


def _attributes_of(module: Module, name: str) -> list[str]:
    pieces = [piece for piece in module.pieces if name in piece.reads or piece.imports]
    nodes = [node for piece in pieces for node in piece.walk() if isinstance(node, ast.Attribute)]
    return sorted({node.attr for node in nodes if name_of(node.value) == name})
