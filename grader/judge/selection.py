"""Which exercises a submission is marked on, and which of its functions answers each."""

from __future__ import annotations

import re
from typing import NamedTuple, Sequence

from grader.model import Assignment, Item, Signature
from grader.pack.opening import Pack
from grader.submission.module import Function, Module, Submission, resolve
from grader.submission.pieces import Kind
from grader.text import fold


class Task(NamedTuple):
    item: Item
    signature: Signature
    function: Function | None
    spelt: str = ""  # the name that the pupil gave it
    doubtful: bool = False  # `distances` may be a helper: it counts only if it is sometimes right
    untouched: bool = False  # still empty, or still the starter's code


class Selection(NamedTuple):
    tasks: list[Task]
    assignment: Assignment | None  # the one that the mark is for
    namesake: Assignment | None  # the one that the file is named after
    asked: bool  # whether a missing function earns 0


def select(pack: Pack, submission: Submission, assignment: Assignment | None, exercises: Sequence[str]) -> Selection:
    namesake = pack.assignment_of(submission.name)
    # A file named after an assignment follows its names and starters, whatever it is marked on.
    own = {item.exercise: item._replace(weight=1) for item in namesake.items} if namesake else {}
    items = {id: own.get(id, Item(id, signature.name)) for id, signature in pack.signatures.items()}
    if exercises:
        tasks = [_task(pack, submission, items[id]) for id in dict.fromkeys(exercises)]
        return Selection(tasks, None, namesake, asked=True)
    if assignment is None:
        renamed = {item.name for item in own.values()}
        candidates = [item for id, item in items.items() if id in own or item.name not in renamed]
        defined = [task for task in (_task(pack, submission, item) for item in candidates) if _is_own(task, submission)]
        related = {*own, *(helper for id in own for helper in pack.signatures[id].uses)}
        strays = [task for task in defined if task.signature.id not in related and not task.doubtful]
        if namesake is None or (strays and pack.root is not None):
            return Selection(defined, None, namesake, asked=False)
        assignment = namesake
    return Selection([_task(pack, submission, item) for item in assignment.items], assignment, namesake, asked=True)


def _is_own(task: Task, submission: Submission) -> bool:
    """Defined in the file itself, and not merely imported or assigned."""
    function = task.function
    return (
        function is not None
        and function.module in submission.modules
        and function.piece.kind is not Kind.IMPORT
        and bool(function.module.definitions(function.name))
    )


def _task(pack: Pack, submission: Submission, item: Item) -> Task:
    """The first file that has really tackled the exercise, else the first that has its starter."""
    starter = item.starter or pack.signatures[item.exercise].starter
    tasks = [
        task._replace(untouched=task.function is not None and task.function.is_untouched(starter))
        for module in submission.modules
        for task in _tasks_in(pack, module, item)
    ]
    worked = [task for task in tasks if not task.untouched]
    sure = [task for task in worked if not task.doubtful]
    return next(iter(sure or worked or tasks), Task(item, pack.signatures[item.exercise], None))


def _tasks_in(pack: Pack, module: Module, item: Item) -> list[Task]:
    signature = pack.signatures[item.exercise]
    exact = [item.name, *(signature.aliases if item.name == signature.name else [])]
    tasks = [Task(item, signature, function, name) for name in exact for function in _own(module, name)]
    if tasks:
        return tasks
    taken = {other.name for other in pack.signatures.values()}
    wanted = {_singular(name) for name in exact}
    return [
        Task(item, signature, function, name, doubtful=fold(name) not in map(fold, exact))
        for name in reversed(module.names)
        if _singular(name) in wanted and name not in taken and module.definitions(name)
        for function in _own(module, name)
        if function.accepts(len(signature.parameters))
    ]


def _own(module: Module, name: str) -> list[Function]:
    function = resolve(module, name)
    return [function] if function and not function.module.given else []


def _singular(name: str) -> str:
    return re.sub("s(?=_|$)", "", name.lower() if name.isascii() else fold(name))
