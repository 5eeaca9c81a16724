"""Every small edit of a piece of code. None knows an exercise.

A kind of edit is a function from the code and a node to edits. To add one, write it in the module
for its sort of slip, and list it in that module's `KINDS`, under each type of node that it is for.
`repair.code` explains an edit's unlikeliness and weight.

- `values`, `indices`, `texts`, `operators` and `calls` change an expression.
- `assignments` changes what is stored, and `moves` where a statement stands.
- `omissions` adds what was left out.
- `effects` is for what must be printed, stored or raised, and `attributes` for classes.
- `names` stands apart: its edits are tried first, and one by one.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections import defaultdict
from typing import Iterator

from grader.model.mistakes import Nature
from grader.model.trees import name_of
from grader.repair.code import RARE, Edit, Where, is_read
from grader.repair.edits import (
    assignments,
    attributes,
    calls,
    effects,
    indices,
    moves,
    omissions,
    operators,
    texts,
    values,
)
from grader.repair.scope import ScopedCode

# For one node, edits come in this order, which decides between those that are as likely.
_MODULES = (
    values,
    indices,
    texts,
    operators,
    calls,
    assignments,
    moves,
    omissions,
    effects,
    attributes,
)
# The slips that a pupil tends to repeat.
_HABITS = (
    Nature.PRINT,
    Nature.INDEX,
    Nature.BOUND,
    Nature.CONSTANT,
    Nature.FUNCTION,
    Nature.COMPARISON,
)
_MAX_EDITS = 6000
_WASTE = 2  # added to the unlikeliness of an edit that makes some of the pupil's code useless


def edits_of(code: ScopedCode) -> Iterator[Edit]:
    """Yield every edit of a piece, from its last line up.

    Of two lines that disagree, the earlier is more often the right one.
    """
    found = (
        edit
        for node in code.nodes
        for module in _MODULES
        for kind in module.KINDS.get(type(node), ())
        for edit in kind(code, node)
    )
    edits = list(itertools.islice(found, _MAX_EDITS))
    edits += _repeated_slips(edits)
    read_once = _read_once(code)
    for edit in sorted(edits, key=lambda edit: -edit.line):
        is_wasteful = _empties_a_block(edit) or _drops_a_variable(edit, read_once)
        yield edit._replace(unlikeliness=edit.unlikeliness + _WASTE) if is_wasteful else edit


def without_waste(code: ScopedCode, edits: list[Edit]) -> list[Edit]:
    """Keep the edits that leave every variable of the pupil's in use."""
    read_once = _read_once(code)
    return [edit for edit in edits if not _drops_a_variable(edit, read_once)]


def _repeated_slips(edits: list[Edit]) -> list[Edit]:
    """Join the edits that mend the same slip in a line or in the function: it counts once."""
    alike: dict[object, list[Edit]] = defaultdict(list)
    for edit in edits:
        if len(edit.changes) == 1 and edit.nature in _HABITS and edit.unlikeliness < RARE:
            for key in _repetition_keys(edit):
                alike[key].append(edit)
    return [_together(group) for group in alike.values() if len(group) > 1]


def _repetition_keys(edit: Edit) -> list[object]:
    """Return the keys that this edit shares with those that mend the same slip."""
    if edit.nature is Nature.PRINT:
        return [Nature.PRINT]
    [change] = edit.changes
    habit = (edit.code.text(change.node), change.text)
    return [habit, (habit, edit.line)]


def _together(edits: list[Edit]) -> Edit:
    changes = {edit.changes[0].node: edit.changes[0] for edit in reversed(edits)}
    return edits[0]._replace(changes=list(changes.values()), unlikeliness=edits[0].unlikeliness + 1)


def _empties_a_block(edit: Edit) -> bool:
    """Tell whether it empties a block. An `else` that only returns is a common slip, and may go."""
    return any(not isinstance(block[0], ast.Return) for block in edit.emptied)


def _read_once(code: ScopedCode) -> dict[ast.AST, set[str]]:
    """Return, for each node, the variables that are read there and nowhere else."""
    found: dict[ast.AST, set[str]] = {}
    for node in code.nodes:
        name = name_of(node)
        if code.is_variable(name) and list(filter(is_read, code.uses(name))) == [node]:
            for holder in (node, *code.ancestors(node)):
                found.setdefault(holder, set()).add(name)
    return found


def _drops_a_variable(edit: Edit, read_once: dict[ast.AST, set[str]]) -> bool:
    """Tell whether the edit removes the only reading of a variable."""
    replaced = [change.node for change in edit.changes if change.where is Where.INSTEAD]
    at_stake = {name for node in replaced for name in read_once.get(node, ())}
    if not at_stake:
        return False
    return not at_stake.issubset(re.findall(r"\w+", " ".join(each.text for each in edit.changes)))
