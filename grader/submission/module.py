"""A pupil's file as an index of pieces: which one gives each name its meaning."""

from __future__ import annotations

import ast
import copy
import re
import sys
from functools import cached_property
from importlib.machinery import PathFinder
from itertools import islice
from typing import Callable, Iterator

from grader.common.errors import GraderError
from grader.common.record import NamedTuple
from grader.common.text import fold
from grader.model.result import Place
from grader.model.trees import name_of
from grader.submission.blanks import is_stub, is_unwritten, shape
from grader.submission.blocks import Block
from grader.submission.methods import with_methods_apart
from grader.submission.names import parameters_of
from grader.submission.pieces import Kind, Piece, pieces_of
from grader.submission.programs import PROGRAM, whole_program
from grader.submission.splitting import split

_MAX_PIECES = 5000
_MENDED = r"corr\w*|v?\d|bis|ok|fix\w*|new|nouve\w*|amelior\w*|modifi\w*|repar\w*|juste"


class Module:
    """One file's pieces, indexed by name and by kind.

    `neighbours` finds the files that it may import. A file that is `given` is the teacher's. In
    one that is `of_a_subject`, each method is a piece.
    """

    def __init__(
        self,
        file: str,
        blocks: list[Block],
        neighbours: Callable[[str], Module | None] = lambda name: None,
        given: bool = False,
        of_a_subject: bool = False,
    ) -> None:
        self.of_a_subject = of_a_subject
        self.file = file
        self.neighbours = neighbours
        self.given = given
        self.starters: set[str] = set()  # the shapes of handed-out code
        self._keeps_handouts = False
        self.text_cells = [block for block in blocks if not block.is_code]
        self.blocks: list[Block] = []
        self.pieces = list(islice(self._read(blocks), _MAX_PIECES + 1))
        if len(self.pieces) > _MAX_PIECES:
            raise GraderError(
                f"{file} : programme trop long "
                f"(la limite est de {_MAX_PIECES} instructions hors fonctions)."
            )
        self._binding: dict[str, list[Piece]] = {}
        self._by_kind: dict[Kind, list[Piece]] = {kind: [] for kind in Kind}
        for piece in self.pieces:
            self._by_kind[piece.kind].append(piece)
            for name in piece.binds:
                self._binding.setdefault(name, []).append(piece)

    @classmethod
    def of_text(cls, file: str, text: str) -> Module:
        return cls(file, [Block(file, None, text.split("\n"))])

    def with_its_handouts(self) -> Module:
        """Return the same file, in which the last `def` prevails even if it seems unwritten."""
        module = copy.copy(self)
        module._keeps_handouts = True
        return module

    def with_piece(self, piece: Piece) -> Module:
        """Return the same file, with one more definition."""
        module = copy.copy(self)
        module.pieces = [*self.pieces, piece]
        module._binding = {**self._binding, **{name: [piece] for name in piece.binds}}
        return module

    def _read(self, blocks: list[Block]) -> Iterator[Piece]:
        cut = with_methods_apart if self.of_a_subject else pieces_of
        for block in blocks:
            if block.is_code:
                mended, statements = split(block)
                self.blocks.append(mended)
                for statement in statements:
                    yield from cut(mended, statement)

    @property
    def names(self) -> list[str]:
        return list(self._binding)

    def methods(self, kind: str) -> list[str]:
        """Return the names of a class's methods that are pieces, such as `Pile.empiler`."""
        return [name for name in self._binding if name.startswith(f"{kind}.")]

    def of_kind(self, kind: Kind) -> list[Piece]:
        return self._by_kind[kind]

    @cached_property
    def with_effects(self) -> list[Piece]:
        """Return the top-level statements that may change what a variable holds."""
        return [piece for piece in self.of_kind(Kind.STATEMENT) if piece.calls or piece.changes]

    def binding(self, name: str) -> list[Piece]:
        """Return the pieces that give this name any value, in their order."""
        return _without_fallbacks(self._binding.get(name, []))

    def definitions(self, name: str) -> list[Piece]:
        """Return the pieces that make `name` a function, a class or an import.

        `vote = vote(x)` is not one. A handout's `def` is left out if the pupil has written another.
        """
        if name == PROGRAM:
            return self._as_a_program
        pieces = [piece for piece in self._binding.get(name, []) if self._defines(piece, name)]
        if len(pieces) > 1 and not self._keeps_handouts:
            written = [piece for piece in pieces if not self._is_handed_out(piece)]
            if any(piece.kind is Kind.DEFINITION for piece in written):
                pieces = written
        return _without_fallbacks(pieces)

    def last_definitions(self) -> dict[str, Piece]:
        """Return the definition that prevails, for each name that has one."""
        return {name: piece for name in self.names for piece in self.definitions(name)[-1:]}

    @cached_property
    def _as_a_program(self) -> list[Piece]:
        whole = whole_program(self.blocks, self.pieces)
        return [whole] if whole else []

    def _is_handed_out(self, piece: Piece) -> bool:
        return is_unwritten(piece) or shape(piece) in self.starters

    def is_as_in_the_subject(self, piece: Piece) -> bool:
        """Tell whether one of its pieces is the subject's own code."""
        return self.of_a_subject and (self.given or shape(piece) in self.starters)

    def _defines(self, piece: Piece, name: str) -> bool:
        if piece.kind is not Kind.STATEMENT:
            return True
        if not isinstance(piece.node, ast.Assign) or not name_of(piece.node.targets[0]):
            return False
        # `normaliser = normalisation` and `distance = math.dist` define; `distance = d` may not.
        value = piece.node.value
        if isinstance(value, ast.Lambda):
            return True
        source = name_of(value.value if isinstance(value, ast.Attribute) else value)
        origins = self._binding.get(source, [])
        return source != name and any(origin.kind is not Kind.STATEMENT for origin in origins)

    def extended_by(self, piece: Piece) -> list[Piece]:
        """Return what `class Pile(Pile)` builds on: a notebook adds methods to a class this way."""
        node = piece.node
        if not isinstance(node, ast.ClassDef) or node.name not in map(name_of, node.bases):
            return []
        return [each for each in self.before(piece) if node.name in each.binds]

    def before(self, piece: Piece) -> list[Piece]:
        """Return the pieces that come before this one."""
        rank = next((rank for rank, other in enumerate(self.pieces) if other is piece), 0)
        return self.pieces[:rank]

    def after(self, piece: Piece) -> Piece | None:
        """Return the next piece of the same block."""
        neighbours = (other for other in self.pieces if other.block is piece.block)
        return next((other for other in neighbours if other.first > piece.last), None)


def _without_fallbacks(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not piece.fallback] or pieces


class Function(NamedTuple):
    """What a name means in a module: a function, a class or a whole program, even a broken one."""

    module: Module
    name: str
    piece: Piece

    @property
    def node(self) -> ast.FunctionDef | ast.Lambda | None:
        node = self.piece.node
        inner = getattr(node, "value", node)
        return inner if isinstance(inner, (ast.FunctionDef, ast.Lambda)) else None

    @property
    def parameters(self) -> list[str]:
        return parameters_of(self.node) if self.node else []

    @property
    def unused_parameters(self) -> list[str]:
        names = [node for node in self.piece.walk() if isinstance(node, ast.Name)]
        updated = [node.target for node in self.piece.walk() if isinstance(node, ast.AugAssign)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load) or node in updated}
        return [parameter for parameter in self.parameters if parameter not in read]

    @property
    def place(self) -> Place:
        """Return its `def` line, under any decorator."""
        return self.piece.block.place(getattr(self.piece.node, "lineno", self.piece.first))

    @property
    def is_stub(self) -> bool:
        return is_stub(self.piece)

    @property
    def is_as_given(self) -> bool:
        """Tell whether it is empty, or is the subject's own."""
        return self.is_stub or self.module.is_as_in_the_subject(self.piece)

    def accepts(self, count: int) -> bool:
        """Tell whether it takes that many positional arguments, as far as its header shows."""
        if self.node is None:
            return True
        header = self.node.args
        total = len(header.posonlyargs) + len(header.args)
        required = total - len(header.defaults)
        return required <= count and (count <= total or header.vararg is not None)


def resolve(module: Module, name: str, seen: set[tuple[str, str]] | None = None) -> Function | None:
    """Find the last definition of `name`, in the module or in the neighbour that it comes from."""
    seen = set() if seen is None else seen
    if (module.file, name) in seen:
        return None
    seen.add((module.file, name))
    own = module.definitions(name) or _made_by_a_call(module, name)
    if not own:
        return _through_stars(module, name, seen)
    for piece in reversed(own):
        if not isinstance(piece.node, ast.ImportFrom):
            return Function(module, name, piece)
        source = piece.node.module or ""
        neighbour = module.neighbours(source)
        if neighbour is None and is_library(source):
            return Function(module, name, piece)
        found = neighbour and resolve(neighbour, piece.node.names[0].name, seen)
        if found:
            return found
    return None


def _through_stars(module: Module, name: str, seen: set[tuple[str, str]]) -> Function | None:
    for piece in reversed(module.binding("*")):
        if not isinstance(piece.node, ast.ImportFrom):
            return None
        neighbour = module.neighbours(piece.node.module or "")
        found = neighbour and resolve(neighbour, name, seen)
        if found:
            return found
    return None


def _made_by_a_call(module: Module, name: str) -> list[Piece]:
    """Find `distance = partial(minkowski, p=2)` or `fabrique(2)`, but not `… = ecart(a, b)`."""
    return [
        piece
        for piece in module.binding(name)
        if isinstance(piece.node, ast.Assign) and name not in piece.reads
        if _makes_a_function(module, piece.node.value)
    ]


def _makes_a_function(module: Module, call: ast.expr) -> bool:
    if not isinstance(call, ast.Call):
        return False
    for value in (*call.args, *(keyword.value for keyword in call.keywords)):
        if isinstance(value, (ast.Lambda, ast.Attribute)) or module.definitions(name_of(value)):
            return True
    return any(map(_holds_a_function, module.definitions(name_of(call.func))))


def _holds_a_function(factory: Piece) -> bool:
    body = factory.node.body if isinstance(factory.node, (ast.FunctionDef, ast.ClassDef)) else []
    held = (node.value if isinstance(node, ast.Return) else node for node in body)
    return any(isinstance(node, (ast.FunctionDef, ast.Lambda)) for node in held)


def is_another_version(name: str, asked: str) -> bool:
    """Tell whether a name is like `Moyenne` or `moyenne_corrigee`, for `moyenne`."""
    own, wanted = fold(name), re.escape(fold(asked))
    return name != asked and bool(
        re.fullmatch(rf"{wanted}s?(_?({_MENDED}))?|({_MENDED})_{wanted}", own)
    )


def is_library(name: str) -> bool:
    """Tell whether this Python can import a module of that name."""
    top = name.partition(".")[0]
    return top in sys.builtin_module_names or PathFinder.find_spec(top) is not None
