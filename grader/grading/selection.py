"""Choose the exercises that a copy is marked on, and the function that answers each."""

from __future__ import annotations

from collections import Counter
from typing import Iterable, Sequence

from grader.common.errors import GraderError
from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRunner
from grader.execution.tasks import Task, means_another_exercise, versions_in
from grader.model.exercise import Assignment, Form, Item
from grader.model.mistakes import Rates
from grader.model.result import FileUse
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.pack.naming import Fit
from grader.submission.folder import Submission
from grader.submission.module import Module
from grader.submission.pieces import Kind

_DEFINED = (Form.FUNCTION, Form.CLASS)  # a file that defines one of these is meant for it


class CandidateFile(NamedTuple):
    """A file that may be marked, with its versions of what is asked."""

    module: Module
    fit: Fit
    tasks: list[Task]

    @property
    def work(self) -> list[Task]:
        """Return the exercises that this very file has tackled."""
        own = [task for task in self.tasks if task.function and task.function.module is self.module]
        return [task for task in own if not task.untouched]

    @property
    def has_starter(self) -> bool:
        return any(task.untouched for task in self.tasks)


class Selection(NamedTuple):
    """The exercises to mark, and the files that their functions were looked for in."""

    tasks: list[Task]
    candidates: list[CandidateFile]  # the one that prevails first
    assignment: Assignment | None = None  # the one that the mark is for
    namesake: Assignment | None = None  # the one that the file's name mentions
    asked: bool = True  # whether a missing function earns 0


class Job(NamedTuple):
    """A copy to grade, and what all its exercises share."""

    runner: FunctionRunner
    selection: Selection
    rates: Rates
    traces: bool  # whether to follow each failing call, step by step
    hints: bool  # whether a pupil may ask for some


def read_modules(
    submission: Submission, paths: Sequence[str]
) -> tuple[list[Module], list[FileUse]]:
    """Return the files that can be read, and why each of the others cannot."""
    modules, unread = [], []
    for path in paths:
        try:
            modules.append(submission.module(path))
        except GraderError as error:
            unread.append(FileUse(path, str(error)))
    return modules, unread


def for_assignment(pack: Pack, modules: Sequence[Module], assignment: Assignment) -> Selection:
    """Select all of an assignment, from one or more files.

    A file named after it prevails, then one that holds more of it, then the least deep.
    """
    candidates = [_candidate(pack, module, assignment, len(modules) == 1) for module in modules]
    candidates = _with_programs_by_name(candidates)
    candidates.sort(key=lambda each: (each.fit, -len(each.work), each.module.file.count("/")))
    tasks = [_best(pack, item, candidates) for item in assignment.items]
    return Selection(tasks, candidates, assignment)


def _with_programs_by_name(candidates: list[CandidateFile]) -> list[CandidateFile]:
    """Look for a program only in the best named files, since any file is a program."""
    best = min((each.fit for each in candidates), default=Fit.NEUTRAL)
    worst_meant = Fit.MENTIONS if best <= Fit.MENTIONS else Fit.NEUTRAL
    return [
        each._replace(tasks=[x for x in each.tasks if x.signature.form is not Form.PROGRAM])
        if each.fit > worst_meant and len(candidates) > 1
        else each
        for each in candidates
    ]


def _candidate(pack: Pack, module: Module, assignment: Assignment, is_alone: bool) -> CandidateFile:
    """Read a file's versions. One that is handed in alone counts, whatever its name."""
    fit = naming.fit(module.file, assignment.name, pack.assignment_names)
    items = assignment.items if is_alone else _meant_by(pack, module, assignment.items)
    return CandidateFile(module, fit, _versions(pack, module, items))


def _meant_by(pack: Pack, module: Module, items: Iterable[Item]) -> list[Item]:
    return [
        item for item in items if not means_another_exercise(pack, module, item.name, item.exercise)
    ]


def for_exercises(pack: Pack, module: Module, names: Sequence[str]) -> Selection:
    """Select the exercises that the user has named."""
    namesake = pack.assignment_of(module.file)
    items = _items(pack, namesake)
    ids = dict.fromkeys(pack.signature_named(name, module.file).id for name in names)
    asked = [items[id] for id in ids]
    candidates = [CandidateFile(module, Fit.NEUTRAL, _versions(pack, module, asked))]
    return Selection([_best(pack, item, candidates) for item in asked], candidates, None, namesake)


def by_its_contents(pack: Pack, module: Module) -> Selection:
    """Select the assignment that a file's name mentions, or else what the file defines."""
    _refuse_unfinished(pack, module)
    namesake = pack.assignment_of(module.file)
    items = _meant_by(pack, module, _items(pack, namesake).values())
    named = {item.exercise for item in namesake.items} if namesake else set()
    known_by_name = {id for id, each in pack.signatures.items() if each.form in _DEFINED}
    items = [item for item in items if item.exercise in known_by_name | named]
    candidates = [CandidateFile(module, Fit.NEUTRAL, _versions(pack, module, items))]
    tasks = [_best(pack, item, candidates) for item in items]
    defined = [task for task in tasks if _is_defined_in(module, task)]
    if namesake and _is_meant_for(pack, namesake, defined):
        return for_assignment(pack, [module], namesake)
    for name, count in Counter(task.spelt for task in defined).items():
        if count > 1 and len(pack.namesakes(name)) > 1:
            raise pack.ambiguous(name)
    return Selection(defined, candidates, None, namesake, asked=False)


def _is_meant_for(pack: Pack, assignment: Assignment, defined: list[Task]) -> bool:
    """Trust the file's name if it has all the assignment's functions, or none from outside it."""
    asked = {item.exercise for item in assignment.items}
    related = asked.union(*(pack.signatures[id].uses for id in asked))
    found = {task.signature.id for task in defined if not task.doubtful}
    return pack.hands_files_out or asked <= found or found <= related


def _refuse_unfinished(pack: Pack, module: Module) -> None:
    """Refuse a file that is meant for something that the pack has not finished."""
    name = naming.mentioned(module.file, pack.assignment_names)
    if name:
        pack.assignment_named(name)  # which says why, if it is unfinished
        return
    for function, reason in pack.unfinished.functions.items():
        if module.definitions(function):
            raise GraderError(reason)


def _items(pack: Pack, namesake: Assignment | None) -> dict[str, Item]:
    """Return every exercise, with the names and starters that this assignment gives them."""
    items = {id: Item(id, signature.name) for id, signature in pack.signatures_for(None).items()}
    for item in namesake.items if namesake else []:
        items[item.exercise] = item._replace(weight=1)
    return items


def _versions(pack: Pack, module: Module, items: list[Item]) -> list[Task]:
    return [task for item in items for task in versions_in(pack, module, item)]


def _best(pack: Pack, item: Item, candidates: list[CandidateFile]) -> Task:
    """Return the first version that has really been tackled, or else the first one."""
    tasks = [task for candidate in candidates for task in candidate.tasks if task.item == item]
    tackled = [task for task in tasks if not task.untouched]
    sure = [task for task in tackled if not task.doubtful]
    return next(iter(sure or tackled or tasks), Task(item, pack.signatures[item.exercise]))


def _is_defined_in(module: Module, task: Task) -> bool:
    """Tell whether the file defines the function, and does not merely import or assign it."""
    function = task.function
    if function is None or function.module is not module:
        return False
    return function.piece.kind is not Kind.IMPORT and bool(module.definitions(function.name))


def function_names(pack: Pack, selection: Selection) -> dict[str, str]:
    """Map each function's name to its exercise: the pack's, the assignment's, then the pupil's."""
    names = pack.function_names(selection.assignment or selection.namesake)
    for id in (id for task in selection.tasks for id in task.signature.uses):
        if len(pack.namesakes(pack.signatures[id].name)) > 1:
            names[pack.signatures[id].name] = id
    names.update({task.spelt: task.signature.id for task in selection.tasks if task.spelt})
    return names
