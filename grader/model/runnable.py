"""Compiled code, in the forms that a worker can load."""

from __future__ import annotations

import ast
from functools import cached_property


class Runnable:
    """Code for a worker. It keeps its tree, as another Python cannot use its bytecode."""

    def __init__(self, tree: ast.Module, file: str, flags: int = 0) -> None:
        self.bytecode = compile(tree, file, "exec", flags, dont_inherit=True, optimize=0)
        self.tree, self.file, self._flags = tree, file, flags

    def with_tree(self, tree: ast.Module) -> Runnable:
        return Runnable(tree, self.file, self._flags)

    @cached_property
    def portable(self) -> bytes:
        """Return the tree, its file and its flags, pickled. Only a worker unpickles them."""
        import pickle  # only WebAssembly needs it

        return pickle.dumps((self.tree, self.file, self._flags), 4)

    def __reduce__(self) -> tuple[object, ...]:
        return Runnable, (self.tree, self.file, self._flags)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Runnable) and self.bytecode == other.bytecode

    def __hash__(self) -> int:
        return hash(self.bytecode)
