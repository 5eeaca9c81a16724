"""Say what each file of a copy held, and what the mark covers."""

from __future__ import annotations

import ast
from typing import Collection

from grader.diagnosis import missing
from grader.grading.selection import Candidate, Selection
from grader.grading.versions import Task
from grader.model.result import FileUse, Listing
from grader.pack.compiled import Pack
from grader.pack.naming import Fit
from grader.submission.blanks import is_stub, shape
from grader.submission.functions import Function
from grader.submission.module import Module
from grader.submission.pieces import Kind, Piece
from grader.text import listed


def coverage(pack: Pack, selection: Selection, strangers: list[Function]) -> list[str]:
    """What the mark covers, where the title does not say it."""
    if selection.assignment:
        return []
    marked = {task.signature.id for task in selection.tasks}
    unmarked = [each for each in pack.signatures.values() if each.id not in marked]
    guesses = [] if selection.asked else missing.renamings(unmarked, strangers)
    if not marked:
        return missing.nothing_expected(unmarked, guesses)
    said = [f"La note porte sur {listed(task.item.name for task in selection.tasks)}.", *guesses]
    namesake = selection.namesake
    if namesake and not selection.asked:
        expected = [item.name for item in namesake.items if item.exercise not in marked]
        if expected:
            option = f"option --devoir {namesake.name}"
            said.append(f"Le devoir {namesake.name} attend encore {listed(expected)} ({option}).")
    return said


def choices(selection: Selection) -> list[str]:
    """Where a function was taken from, if that could be a surprise."""
    said = []
    contested = {task.item.name: _rivals(selection, task) for task in selection.tasks}
    contested = {name: files for name, files in contested.items() if files}
    if contested:
        rivals = dict.fromkeys(file for files in contested.values() for file in files)
        used = {task.function.module.file for task in selection.tasks if task.function}
        said.append(
            f"{listed(sorted(contested))} : plusieurs fichiers en ont une version "
            f"({listed(rivals)}). La note porte sur {listed(sorted(used))}."
        )
    for candidate in selection.candidates[1:]:
        taken = [task.item.name for task in candidate.work if task in selection.tasks]
        if taken and candidate.fit is Fit.ANOTHER:
            said.append(
                f"{listed(taken)} : la note porte sur {candidate.module.file}, "
                "qui a le nom d'un autre devoir."
            )
    return said


def _rivals(selection: Selection, task: Task) -> list[str]:
    """The files that have tackled the exercise, if they differ."""
    shapes = {
        candidate.module.file: shape(version.function.piece)
        for candidate in selection.candidates
        for version in candidate.work
        if version.item == task.item and version.function and len(selection.candidates) > 1
        if candidate.fit is not Fit.ANOTHER or version is task
    }
    return list(shapes) if len(set(shapes.values())) > 1 else []


def use_of(candidate: Candidate, names: Collection[str], is_used: bool) -> FileUse:
    """`names` are those of the functions that were asked for."""
    module = candidate.module
    has_starter = candidate.has_starter
    functions = list(dict.fromkeys(task.item.name for task in candidate.work))
    other_code = has_other_code(candidate, names)
    shown = listings(module) if is_used else []
    return FileUse(module.file, "", functions, other_code, has_starter, is_used, shown)


def has_other_code(candidate: Candidate, names: Collection[str]) -> bool:
    """Whether, having tackled nothing that was asked, it still holds something of the pupil's."""
    module = candidate.module
    if candidate.work:
        return False
    if any(missing.explain_hidden(name, [module]) for name in names):
        return True
    if candidate.fit is Fit.ANOTHER:
        return False
    starters = [task.starter.module for task in candidate.tasks if task.starter]
    handed_out = {shape(piece) for starter in starters for piece in starter.pieces}
    return any(
        shape(piece) not in handed_out and not (candidate.has_starter and _is_a_trial(piece))
        for piece in module.pieces
        if piece.kind is not Kind.IMPORT and not is_stub(piece)
    )


def _is_a_trial(piece: Piece) -> bool:
    """Handouts end with calls and assertions."""
    return isinstance(piece.node, (ast.Expr, ast.Assert))


def listings(module: Module) -> list[Listing]:
    return [
        Listing(f"{block.file}, cellule {block.cell}" if block.cell else block.file, block.text)
        for block in module.blocks
        if any(block.lines)
    ]
