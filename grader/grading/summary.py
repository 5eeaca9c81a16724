"""Say what each file of a copy held, and what the mark covers."""

from __future__ import annotations

import ast

from grader.common.text import listed
from grader.diagnosis import missing, remarks
from grader.execution.runs import FunctionRunner
from grader.execution.tasks import Task
from grader.grading.selection import CandidateFile, Selection
from grader.model.result import FileUse, Listing, Verdict
from grader.pack.naming import Fit
from grader.submission.blanks import is_stub, shape
from grader.submission.folder import Submission
from grader.submission.module import Module
from grader.submission.pieces import Kind, Piece
from grader.submission.programs import PROGRAM
from grader.submission.supplied import supplied


def used_modules(submission: Submission, selection: Selection, loaded: list[Piece]) -> list[Module]:
    """Return the pupil's files that the mark rests on, the one that prevails first."""
    candidates = [candidate.module for candidate in selection.candidates]
    files = {piece.block.file for piece in loaded}
    if len(candidates) == 1:
        files.add(candidates[0].file)
    files.update(submission.homes.values())
    modules = dict.fromkeys([*candidates, *submission.opened.values()])
    used = [module for module in modules if module.file in files and not module.given]
    return used or _closest_to_work(selection)


def _closest_to_work(selection: Selection) -> list[Module]:
    with_code = [each for each in selection.candidates if _has_other_code(each, selection)]
    return [candidate.module for candidate in (with_code or selection.candidates)[:1]]


def remarks_on(
    runner: FunctionRunner,
    selection: Selection,
    used: list[Module],
    loaded: list[Piece],
    verdicts: list[Verdict],
) -> list[str]:
    """Return what is worth saying of the copy as a whole."""
    modules = [each.module for each in selection.candidates if each.module in used]
    run = set(map(id, loaded))
    own = [x for module in modules for x in module.pieces if not module.is_as_in_the_subject(x)]
    aside = [piece for piece in own if id(piece) not in run]
    if any(PROGRAM in piece.binds for piece in loaded):
        aside = []
    told = [verdict.problem for verdict in verdicts]
    return [
        *_coverage(runner, selection, modules, run),
        *remarks.of_pasting(used),
        *remarks.of_what_was_not_run(aside, told),
    ]


def _coverage(
    runner: FunctionRunner, selection: Selection, modules: list[Module], run: set[int]
) -> list[str]:
    """Say what the mark covers, where the title does not."""
    if selection.assignment:
        return []
    what = "La vérification" if runner.pack.index.is_a_test else "La note"
    covered = [f"{what} porte sur {listed(_names(selection))}."] if selection.tasks else []
    if selection.asked:
        return covered
    marked = {task.signature.id for task in selection.tasks}
    unmarked = [each for each in runner.pack.signatures_for(None).values() if each.id not in marked]
    unmarked = [each for each in unmarked if each.form.has_cases]
    unused = [
        each for each in missing.strangers(modules, runner.names) if id(each.piece) not in run
    ]
    guesses = missing.renamings(unmarked, unused)
    if not covered:
        return missing.nothing_expected(unmarked, guesses)
    return covered + guesses + _still_expected(selection, marked)


def _still_expected(selection: Selection, marked: set[str]) -> list[str]:
    namesake = selection.namesake
    if namesake is None:
        return []
    expected = [item.name for item in namesake.items if item.exercise not in marked]
    if not expected:
        return []
    option = f"option --devoir {namesake.name}"
    return [f"Le devoir {namesake.name} attend encore {listed(expected)} ({option})."]


def _names(selection: Selection) -> list[str]:
    return [task.item.name for task in selection.tasks]


def choices(selection: Selection) -> list[str]:
    """Say where a function was taken from, if that could be a surprise."""
    if len(selection.candidates) < 2:
        return []
    return _between_versions(selection) + _from_other_assignments(selection)


def _between_versions(selection: Selection) -> list[str]:
    contested: list[str] = []
    files: list[str] = []
    for task in selection.tasks:
        shapes = _shapes_by_file(selection, task)
        if len(set(shapes.values())) > 1:
            contested.append(task.item.name)
            files += shapes
    if not contested:
        return []
    used = {task.function.module.file for task in selection.tasks if task.function}
    return [
        f"{listed(sorted(contested))} : plusieurs fichiers en ont une version "
        f"({listed(dict.fromkeys(files))}). La note porte sur {listed(sorted(used))}."
    ]


def _shapes_by_file(selection: Selection, task: Task) -> dict[str, str]:
    """Return each file's version of a function. Another assignment's file is no rival."""
    shapes = {}
    for candidate in selection.candidates:
        for version in candidate.work:
            is_a_rival = candidate.fit is not Fit.ANOTHER or version is task
            if version.item == task.item and version.function and is_a_rival:
                shapes[candidate.module.file] = shape(version.function.piece)
    return shapes


def _from_other_assignments(selection: Selection) -> list[str]:
    said = []
    for candidate in selection.candidates:
        taken = [task.item.name for task in candidate.work if task in selection.tasks]
        if taken and candidate.fit is Fit.ANOTHER:
            said.append(
                f"{listed(taken)} : la note porte sur {candidate.module.file}, "
                "qui a le nom d'un autre devoir."
            )
    return said


def uses(selection: Selection, used: list[Module]) -> list[FileUse]:
    """Say what each file turned out to hold."""
    found = {each.module: _use_of(each, selection) for each in selection.candidates}
    for module in used:
        use = found.get(module, FileUse(module.file))
        found[module] = use._replace(is_used=True, listings=_listings(module))
    return list(found.values())


def _use_of(candidate: CandidateFile, selection: Selection) -> FileUse:
    return FileUse(
        candidate.module.file,
        functions=list(dict.fromkeys(task.item.name for task in candidate.work)),
        other_code=_has_other_code(candidate, selection),
        has_starter=candidate.has_starter,
    )


def _has_other_code(candidate: CandidateFile, selection: Selection) -> bool:
    """Tell whether a file that tackles nothing asked still holds something of the pupil's."""
    if candidate.work:
        return False
    if any(missing.explain_hidden(name, [candidate.module]) for name in _names(selection)):
        return True
    return candidate.fit is not Fit.ANOTHER and bool(_own_pieces(candidate))


def _own_pieces(candidate: CandidateFile) -> list[Piece]:
    """Return a file's code, without its imports, empty functions, starters and test calls."""
    if candidate.module.of_a_subject:
        return [x for x in candidate.module.pieces if _is_added(x, candidate.module)]
    starters = [task.starter.module for task in candidate.tasks if task.starter]
    handed_out = {shape(piece) for starter in starters for piece in starter.pieces}
    handed_out.update(*(supplied(task.signature.supplied).shapes for task in candidate.tasks))
    own = []
    for piece in candidate.module.pieces:
        is_a_test = candidate.has_starter and isinstance(piece.node, (ast.Expr, ast.Assert))
        if not (piece.kind is Kind.IMPORT or is_stub(piece) or is_a_test):
            own.append(piece)
    return [piece for piece in own if shape(piece) not in handed_out]


def _is_added(piece: Piece, module: Module) -> bool:
    return piece.kind is not Kind.IMPORT and not module.is_as_in_the_subject(piece)


def _listings(module: Module) -> list[Listing]:
    return [
        Listing(f"{block.file}, cellule {block.cell}" if block.cell else block.file, block.text)
        for block in module.blocks
        if any(block.lines)
    ]
