"""Choose what answers each question of a subject, in a copy that may be several files."""

from __future__ import annotations

import posixpath
from typing import Mapping, Sequence

from grader.common.errors import GraderError
from grader.common.text import listed
from grader.execution.tasks import Task
from grader.grading.selection import CandidateFile, Selection, read_modules
from grader.model.exercise import Assignment, Item, Signature
from grader.model.result import FileUse
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.pack.subjects import places_in
from grader.submission.folder import Submission
from grader.submission.linking import Helpers, link
from grader.submission.module import Function, Module, is_another_version, resolve
from grader.submission.pieces import Kind


def subject_meant(pack: Pack, file: str, exercises: Sequence[str]) -> Assignment | None:
    """Return the subject that these exercises are in, or that a file is a module of, if any."""
    subjects = [each for each in pack.assignments.values() if each.subject]
    named = [x for x in subjects if any(item.exercise in exercises for item in x.items)]
    namesake = pack.assignment_of(file)
    if named or namesake:
        return next((each for each in (*named, namesake) if each in subjects), None)
    name = posixpath.basename(file)
    found = [x for x in subjects if name in [pack.signatures[i.exercise].home for i in x.items]]
    if len(found) > 1:
        names = listed((each.name for each in found), "ou")
        raise GraderError(
            f"Plusieurs sujets ont un {name}. L'option --devoir dit lequel : {names}."
        )
    return found[0] if found else None


def select(
    pack: Pack,
    assignment: Assignment,
    files: Mapping[str, bytes],
    paths: Sequence[str],
    exercises: Sequence[str] = (),
) -> tuple[Submission, Selection, list[FileUse]]:
    """Read a copy, and select the whole subject or some of its exercises.

    Also return what is known of the files that hold no work: unchanged, or unreadable.
    """
    subject = pack.subject(assignment.subject)
    if len(paths) == 1 and paths[0] in subject.modules:  # it comes with its neighbours
        paths = [*paths, *(x for x in subject.modules if x in files and x not in paths)]
    submission = subject.copy_of(files, paths)
    unchanged = [FileUse(path, has_starter=True) for path in paths if path in submission.given]
    modules, unread = read_modules(submission, [x for x in paths if x not in submission.given])
    items = [_named(assignment, name) for name in exercises] or assignment.items
    tasks = [_task(pack, assignment, item, submission, modules) for item in items]
    candidates = [CandidateFile(x, naming.Fit.NEUTRAL, tasks) for x in modules]
    selection = Selection(tasks, candidates, None if exercises else assignment, assignment)
    return submission, selection, [*unchanged, *unread]


def _named(assignment: Assignment, name: str) -> Item:
    items = {key: item for item in assignment.items for key in (item.exercise, item.name)}
    found = naming.named(name, items)
    if found is None:
        names = listed(item.name for item in assignment.items)
        raise GraderError(f"Exercice inconnu : « {name} ». Ce sujet demande {names}.")
    return items[found]._replace(weight=1)


def _task(
    pack: Pack, assignment: Assignment, item: Item, submission: Submission, modules: list[Module]
) -> Task:
    """Return the first version that has been tackled: in its own module, or else in any other."""
    signature = pack.signatures[item.exercise]
    starter = pack.subject(signature.subject).function(signature.home, signature.name)
    others = set(pack.function_names(assignment)) - {signature.name, *signature.aliases}
    is_to_mend = starter is not None and not starter.is_stub
    places = dict.fromkeys([*places_in(submission, signature.home), *modules])
    tasks = [
        Task(item, signature, function, item.name, False, _is_untouched(function, others), starter)
        for module in places
        for function in _versions(module, signature, others, is_to_mend)
    ]
    tackled = [task for task in tasks if not task.untouched]
    return next(iter(tackled or tasks), Task(item, signature))


def _versions(
    module: Module, signature: Signature, others: set[str], is_to_mend: bool
) -> list[Function]:
    """Return a module's versions. What is to be mended may be left beside `…_corrige`."""
    near = [name for name in module.names if is_another_version(name, signature.name)]
    near = [name for name in [*signature.aliases, *reversed(near)] if name not in others]
    names = [*near, signature.name] if is_to_mend else [signature.name, *near]
    return list(filter(None, (resolve(module, name) for name in names)))


def _is_untouched(function: Function, others: set[str]) -> bool:
    """Tell whether it is empty, or is the subject's own with all that it uses."""
    if function.is_stub or function.piece.kind is Kind.BROKEN:
        return function.is_as_given
    linked = link(function, Helpers(others, replaced=others))
    return not linked.broken and linked.is_all_the_subjects
