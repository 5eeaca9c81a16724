"""Every small edit of a piece of code. None knows an exercise.

A kind of edit is a function from a scope and a node to edits. Its module's `KINDS` says which
nodes it is for. `form` has the edits that cost less, and that are tried first.
"""

from __future__ import annotations

from typing import Any, Callable, Dict, Iterable, Iterator, Sequence

from grader.repair.code import Edit
from grader.repair.edits import assignments, calls, moves, omissions, operators, values
from grader.repair.scope import Scope

Kinds = Dict[type, Sequence[Callable[[Scope, Any], Iterable[Edit]]]]

_KINDS: list[Kinds] = [
    values.KINDS,
    operators.KINDS,
    calls.KINDS,
    assignments.KINDS,
    moves.KINDS,
    omissions.KINDS,
]


def edits_of(scope: Scope) -> Iterator[Edit]:
    for node in scope.code.nodes:
        for kinds in _KINDS:
            for kind in kinds.get(type(node), ()):
                yield from kind(scope, node)
