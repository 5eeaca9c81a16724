"""Find, in one file, the function that answers an exercise, and whether it has been tackled."""

from __future__ import annotations

import re
from functools import lru_cache

from grader.common.record import NamedTuple
from grader.common.text import fold
from grader.model.exercise import Form, Item, Signature
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.submission.blanks import is_unwritten, shape
from grader.submission.linking import Helpers, link
from grader.submission.module import Function, Module, resolve
from grader.submission.pieces import Kind, Piece
from grader.submission.programs import PROGRAM
from grader.submission.supplied import supplied


class Task(NamedTuple):
    """An exercise to mark, and the function that answers it."""

    item: Item
    signature: Signature
    function: Function | None = None
    spelt: str = ""  # the name that the pupil gave it
    doubtful: bool = False  # a plural may be a helper: it counts only if it is sometimes right
    untouched: bool = False  # still empty, or still the starter's code
    starter: Function | None = None


def versions_in(pack: Pack, module: Module, item: Item) -> list[Task]:
    """Return the file's versions of an exercise: by their exact names, or else by close ones."""
    signature = pack.signatures[item.exercise]
    own = _item_in(pack, module, item.name)
    starters = _starters_of(
        signature, [item, own] if own and own.exercise == item.exercise else [item]
    )
    module.starters.update(shape(starter.piece) for starter in starters)
    tasks = _exactly_named(module, item, signature)
    are_all_empty = all(task.function and task.function.is_stub for task in tasks)
    if are_all_empty and signature.form is not Form.PROGRAM:
        near = _nearly_named(pack, module, item, signature)
        tasks += [task for task in near if not (tasks and task.doubtful)]
    return [
        task._replace(
            untouched=_is_untouched(pack, task, starters),
            starter=starters[0] if starters else None,
        )
        for task in tasks
    ]


def _item_in(pack: Pack, module: Module, name: str) -> Item | None:
    """Find a function's name in the assignment that the file is named after."""
    assignment = pack.assignment_of(module.file)
    items = assignment.items if assignment else []
    return next((item for item in items if item.name == name), None)


def means_another_exercise(pack: Pack, module: Module, name: str, exercise: str) -> bool:
    """Tell whether this file's assignment gives that name to another exercise."""
    item = _item_in(pack, module, name)
    return item is not None and item.exercise != exercise


def _starters_of(signature: Signature, items: list[Item]) -> list[Function]:
    """Return the starter of each item that has one, or else the exercise's own."""
    found = [
        _starter(item.starter, defined_as(signature, item.name))
        if item.starter
        else _starter(signature.starter, defined_as(signature, signature.name))
        for item in items
    ]
    return [starter for starter in found if starter]


def defined_as(signature: Signature, name: str) -> str:
    """Return the name under which a module knows it. A whole program has a name of ours."""
    return PROGRAM if signature.form is Form.PROGRAM else name


@lru_cache(maxsize=None)
def _starter(code: str, name: str) -> Function | None:
    return resolve(Module.of_text("depart", code), name) if code else None


def _exactly_named(module: Module, item: Item, signature: Signature) -> list[Task]:
    names = _accepted_names(item, signature)
    functions = {name: _pupils_own(module, defined_as(signature, name)) for name in names}
    return [
        Task(item, signature, function, name) for name, function in functions.items() if function
    ]


def _nearly_named(pack: Pack, module: Module, item: Item, signature: Signature) -> list[Task]:
    """Find the functions whose name differs only by its case, its accents or a plural."""
    accepted = _accepted_names(item, signature)
    singulars = set(map(_singular, accepted))
    taken = {other.name for other in pack.signatures.values()}
    tasks = []
    for name in reversed(module.names):
        if name in taken or _singular(name) not in singulars or not module.definitions(name):
            continue
        function = _pupils_own(module, name)
        if function and function.accepts(len(signature.parameters)):
            doubtful = naming.named(name, accepted) is None
            tasks.append(Task(item, signature, function, name, doubtful))
    return tasks


def _accepted_names(item: Item, signature: Signature) -> list[str]:
    return [item.name, *signature.aliases] if item.name == signature.name else [item.name]


def _pupils_own(module: Module, name: str) -> Function | None:
    function = resolve(module, name)
    return function if function and not function.module.given else None


def _singular(name: str) -> str:
    return re.sub("s(?=_|$)", "", fold(name))


def _is_untouched(pack: Pack, task: Task, starters: list[Function]) -> bool:
    function = task.function
    if function is None:
        return False
    given = supplied(task.signature.supplied).shapes
    if function.name == PROGRAM:
        own = [piece for piece in function.module.pieces if shape(piece) not in given]
        if all(piece.kind is Kind.IMPORT or _is_an_empty_function(piece) for piece in own):
            return True
    return function.is_stub or any(_repeats(pack, function, each, given) for each in starters)


def _is_an_empty_function(piece: Piece) -> bool:
    return piece.kind is Kind.DEFINITION and is_unwritten(piece)


def _repeats(pack: Pack, function: Function, starter: Function, given: set[str]) -> bool:
    """Tell whether the function, and all that it uses but other exercises, is the starter's."""
    if shape(function.piece) != shape(starter.piece):
        return False
    exercises = {signature.name for signature in pack.signatures.values()}
    others = exercises - {function.name, *starter.module.names}
    linked = link(function, Helpers(others, replaced=others, also=starter.module.names))
    pieces = [*linked.pieces, *(helper.piece for helper in linked.broken)]
    handed_out = {*map(shape, [starter.piece, *starter.module.pieces]), *given}
    return all(shape(piece) in handed_out for piece in pieces if piece.kind is not Kind.IMPORT)
