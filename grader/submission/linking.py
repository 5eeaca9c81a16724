"""Pick the pieces that one function depends on. The rest of the pupil's file is never run."""

from __future__ import annotations

import ast
import builtins
from types import CodeType
from typing import Collection, Iterable, NamedTuple

from grader.submission.module import Function, Module, is_library, resolve
from grader.submission.pieces import Kind, Piece, with_forgiving_defaults


class Step(NamedTuple):
    module: Module
    piece: Piece
    code: CodeType
    spare: CodeType | None = None  # to run if `code` fails


class Plan(NamedTuple):
    """How to load one function."""

    entry: Function
    steps: list[Step]
    modules: dict[str, str]  # the name that a neighbour is imported under, and its file
    supplied: list[tuple[str, str]]  # a file, and a helper's name to bind there to the reference
    helpers: dict[str, Function]  # the pupil's own helpers that it reaches
    broken: list[Function]  # what it reaches that does not parse
    shadows: list[Function]  # top-level variables, left out, that hide a built-in function

    @property
    def pieces(self) -> list[Piece]:
        return [step.piece for step in self.steps]


def link(entry: Function, helpers: Collection[str] = (), replaced: Collection[str] = ()) -> Plan:
    """`helpers` are the names that the reference can stand for: when missing, or when `replaced`."""
    return _Linker(entry, helpers, replaced).plan()


class _Linker:
    def __init__(self, entry: Function, helpers: Collection[str], replaced: Collection[str]) -> None:
        self.result = Plan(entry, [], {}, [], {}, [], [])
        self.helpers = helpers
        self.replaced = replaced
        self.files = {entry.module.file: entry.module}
        self.chosen: dict[tuple[int, str], Step] = {}
        self.needed: set[tuple[str, str]] = set()
        self.pending = [(entry.module, entry.name)]
        self.data: list[tuple[Module, str]] = []

    def plan(self) -> Plan:
        while self.pending:
            while self.pending:
                module, name = self.pending.pop()
                if (module.file, name) not in self.needed:
                    self.needed.add((module.file, name))
                    self._need(module, name)
            self._fill_data()
        ranks = {id(piece): rank for module in self.files.values() for rank, piece in enumerate(module.pieces)}
        order = list(self.files)
        steps = sorted(
            self.chosen.values(),
            key=lambda step: (
                -order.index(step.module.file),
                step.piece.kind is not Kind.IMPORT,
                ranks[id(step.piece)],
            ),
        )
        return self.result._replace(steps=steps)

    def _need(self, module: Module, name: str) -> None:
        if name in self.helpers:
            found = resolve(module, name)
            if found is None or found.is_stub or name in self.replaced:
                self.result.supplied.append((module.file, name))
                return
            self.result.helpers.setdefault(name, found)
        definitions = module.definitions(name)
        variables = module.binding(name)
        if definitions:
            self._define(module, name, definitions)
        elif variables and hasattr(builtins, name) and self._is_called(module, name):
            self.result.shadows.append(Function(module, name, variables[0]))
        elif variables or any(name in piece.changes for piece in module.pieces if piece.kind is Kind.DEFINITION):
            # `for p in …`, in the pupil's own trials, is not meant to change the constant `p`.
            meant = [piece for piece in variables if not _loops_over(piece, name)]
            self._include(module, meant or variables)
            self.data.append((module, name))
        else:
            self._take_from_stars(module, name)

    def _define(self, module: Module, name: str, definitions: list[Piece]) -> None:
        last = definitions[-1]
        if last.kind is Kind.DEFINITION:  # `distance.appels = 0`
            self._include(module, (p for p in module.pieces if name in p.changes and isinstance(p.node, ast.Assign)))
        if last.kind is Kind.BROKEN:
            self.result.broken.append(Function(module, name, last))
        elif last.kind is Kind.DEFINITION and not self._is_aliased(module, name, last):
            self._include(module, [last])
        else:  # `import a.b` and `import a.c` both bind `a`, and a later import may fail
            self._include(module, definitions)

    def _is_aliased(self, module: Module, name: str, last: Piece) -> bool:
        """`ancien = vote`, before `vote` is defined again, needs the earlier definition."""
        earlier = module.pieces[: next(n for n, piece in enumerate(module.pieces) if piece is last)]
        return any(piece.binds and piece.reads == {name} and not piece.calls for piece in earlier)

    def _is_called(self, module: Module, name: str) -> bool:
        return any(step.module is module and name in step.piece.calls for step in self.chosen.values())

    def _fill_data(self) -> None:
        """Add the statements that fill a global variable: `TABLE.append(…)`, `remplir(TABLE)`, `preparer()`."""
        for module, name in self.data:
            spare = {
                function: piece
                for piece in module.pieces
                if piece.kind is Kind.DEFINITION
                for function in piece.binds
                if (module.file, function) not in self.needed
            }
            self._include(
                module,
                (
                    piece
                    for piece in module.pieces
                    if piece.kind is Kind.STATEMENT
                    if name in piece.changes
                    or any(
                        name in spare[function].changes or (name in piece.reads and not piece.binds)
                        for function in piece.calls & spare.keys()
                    )
                ),
            )
        self.data = []

    def _take_from_stars(self, module: Module, name: str) -> None:
        stars = [(piece, node) for piece in module.binding("*") for node in piece.imports]
        for piece, node in reversed(stars):
            if isinstance(node, ast.ImportFrom) and self._neighbour(module, node.module or "", [name]):
                neighbour = self.files[self.result.modules[node.module or ""]]
                if neighbour.binding(name) or neighbour.binding("*"):
                    line = "\n" * (piece.first - 1) + f"from {node.module} import {name}"
                    step = Step(module, piece, compile(line, piece.block.key, "exec"))
                    self.chosen[id(piece), name] = step
                    self.pending.append((neighbour, name))
            elif piece.code and not hasattr(builtins, name):
                self.chosen.setdefault((id(piece), ""), Step(module, piece, piece.code))

    def _include(self, module: Module, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            asks = piece.kind is Kind.STATEMENT and "input" in piece.calls
            if piece.code is None or asks or (id(piece), "") in self.chosen:
                continue
            self.chosen[id(piece), ""] = Step(module, piece, piece.code, with_forgiving_defaults(piece))
            self.pending += [(module, name) for name in sorted(piece.reads)]
            for node in piece.imports:
                self._follow(module, node)

    def _follow(self, module: Module, node: ast.Import | ast.ImportFrom) -> None:
        if isinstance(node, ast.ImportFrom):
            wanted = {node.module or "": [alias.name for alias in node.names]}
        else:
            wanted = {alias.name: _attributes_of(module, alias.asname or alias.name) for alias in node.names}
        for source, names in wanted.items():
            if self._neighbour(module, source, names):
                self.pending += [(self.files[self.result.modules[source]], name) for name in names]

    def _neighbour(self, module: Module, source: str, names: list[str]) -> bool:
        """Whether `source` is to be read as the pupil's file rather than as a library, to find `names`."""
        if source in self.result.modules:
            return True
        neighbour = module.neighbours(source)
        if neighbour is None or neighbour.file == module.file:
            neighbour = Module([], f"{source}.py (absent)", module.neighbours)
        # A neighbour named `math.py` does not hide `math.sqrt`; last week's file may be missing altogether.
        holds = any(neighbour.binding(name) for name in names)
        if not holds and (is_library(source) or not (neighbour.pieces or set(names) & set(self.helpers))):
            return False
        self.result.modules[source] = neighbour.file
        self.files.setdefault(neighbour.file, neighbour)
        return True


def _loops_over(piece: Piece, name: str) -> bool:
    return any(isinstance(node, ast.For) and getattr(node.target, "id", "") == name for node in piece.walk())


def _attributes_of(module: Module, name: str) -> list[str]:
    nodes = (node for piece in module.pieces if name in piece.reads or piece.imports for node in piece.walk())
    return sorted(
        {node.attr for node in nodes if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name}
    )
