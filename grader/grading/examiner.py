"""Decide one exercise's verdict, so that one mistake costs once and no fault of ours costs anything."""

from __future__ import annotations

import ast
import itertools
from typing import NamedTuple

from grader.grading.bench import Bench, Trial
from grader.grading.blame import blame_helper
from grader.grading.inquiry import Inquiry, Shrink
from grader.judge import points, symptoms
from grader.judge.exceptions import is_typo, missing_name
from grader.judge.forbidden import breach
from grader.judge.selection import Task
from grader.judge.syntax import explain_syntax
from grader.model import Exercise
from grader.result import Criterion, Problem, Status
from grader.submission.module import Function, Submission
from grader.submission.pieces import Kind, Piece, modules_of
from grader.text import listed, nearest

_VOIDED = {
    "constant": "Une fonction qui renvoie toujours la même chose ne rapporte aucun point.",
    "argument": "Une fonction qui rend son argument tel quel ne rapporte aucun point.",
}


class Finding(NamedTuple):
    """A verdict before it is weighed. Its criteria are in the exercise's own points."""

    criteria: list[Criterion]
    problem: Problem | None = None
    remarks: tuple[str, ...] = ()
    status: Status | None = None  # unless the points decide
    attempted: bool = True


class Examiner:
    """Examines a submission's tasks, helpers first, and remembers which were wrong."""

    def __init__(self, bench: Bench, submission: Submission, shrink: Shrink | None) -> None:
        self.bench = bench
        self.submission = submission
        self.shrink = shrink
        self.loaded: list[Piece] = []
        self._marked: set[str] = set()
        self._wrong: set[str] = set()
        self._endless: set[str] = set()

    def examine(self, task: Task) -> Finding:
        exercise = self.bench.pack.exercise(task.signature.id)
        function = task.function
        nothing = points.criteria(exercise)
        if function is None:
            return self._absent(task, exercise)
        finding = self._without_running(function, exercise)
        if finding is None:
            trial, replaced = self._best_trial(function, exercise)
            if task.doubtful and not any(trial.marking.right):
                return self._absent(task, exercise)
            self.loaded += [*trial.plan.pieces, *(helper.piece for helper in trial.plan.broken)]
            if trial.stopped:
                self._endless.add(task.signature.id)
            finding = self._judge(task, trial, replaced)
            if task.untouched:
                finding = Finding(
                    nothing, finding.problem, ("Le code de départ n'a pas été modifié.",), attempted=False
                )
        self._marked.add(task.signature.id)
        if not all(criterion.passed for criterion in finding.criteria):
            self._wrong.add(task.signature.id)
        if task.spelt not in (task.item.name, *task.signature.aliases):
            remark = f"Ta fonction s'appelle {task.spelt} : l'énoncé demande exactement {task.item.name}."
            finding = finding._replace(remarks=(remark, *finding.remarks))
        return finding

    def _absent(self, task: Task, exercise: Exercise) -> Finding:
        name = task.item.name
        explanation = f"La fonction {task.signature.spelt(name)} est absente."
        pieces = [piece for module in self.submission.modules for piece in module.pieces]
        others = {other for piece in pieces if piece.kind is Kind.DEFINITION for other in piece.binds}
        close = nearest(name, others - set(self.bench.names), 0.7)
        place = None
        for piece in pieces:
            inner = [node for node in piece.walk() if isinstance(node, ast.FunctionDef) and node.name == name]
            if inner:
                place = piece.block.place(inner[0].lineno)
        if place:
            explanation += " Elle est écrite à l'intérieur d'un autre bloc : son def doit commencer en début de ligne."
        elif close:
            explanation += f" Si c'est {close}, donne-lui le nom et les paramètres de l'énoncé."
        return Finding(
            points.criteria(exercise),
            Problem(explanation, place=place),
            status=Status.ABSENT,
            attempted=False,
        )

    def _without_running(self, function: Function, exercise: Exercise) -> Finding | None:
        nothing = points.criteria(exercise)
        if function.piece.kind is Kind.BROKEN:
            self.loaded.append(function.piece)
            return Finding(nothing, explain_syntax(function.piece))
        if function.is_stub:
            problem = Problem("Cette fonction reste à écrire.", "a_ecrire", place=symptoms.definition(function))
            return Finding(nothing, problem, attempted=False)
        if exercise.forbidden:  # each helper answers to its own exercise's rules
            forbidden = breach(self.bench.plan(function, exercise, replaced=self.bench.names), exercise.forbidden)
            if forbidden:
                return Finding(nothing, forbidden)
        return None

    def _best_trial(self, function: Function, exercise: Exercise) -> tuple[Trial, tuple[str, ...]]:
        """Replace the helpers that have already lost points; failing that, keep those that it may be written for."""
        names = self.bench.names
        reached = self.bench.plan(function, exercise).helpers if self._wrong and self.bench.pack.root else {}
        wrong = sorted(name for name in reached if names[name] in self._wrong)
        endless = {name for name in wrong if names[name] in self._endless}
        choices = (choice for size in range(len(wrong), -1, -1) for choice in itertools.combinations(wrong, size))
        trials = []
        for replaced in itertools.islice((choice for choice in choices if endless <= set(choice)), 16):
            trials.append((self.bench.trial(function, exercise, replaced), replaced))
            if trials[-1][0].marking.passed or trials[0][0].stopped:
                break
        return max(trials, key=lambda each: (each[0].marking.passed, each[0].marking.share))

    def _judge(self, task: Task, trial: Trial, replaced: tuple[str, ...]) -> Finding:
        marking = trial.marking
        remarks = self._remarks(trial, replaced)
        if marking.passed:
            return Finding(marking.criteria, remarks=remarks)
        obstacle = self._missing_library(trial) or self._missing_reference(trial)
        if obstacle:
            return Finding(points.criteria(trial.exercise), Problem(obstacle), status=Status.UNGRADED)
        inquiry = Inquiry(self.bench, trial, task.spelt, self.shrink)
        problem = blame_helper(inquiry, self._marked, replaced) or inquiry.problem()
        voided = (_VOIDED[marking.voided],) if marking.voided in _VOIDED and not trial.stopped else ()
        return Finding(marking.criteria, problem, remarks + voided)

    def _remarks(self, trial: Trial, replaced: tuple[str, ...]) -> tuple[str, ...]:
        supplied = sorted({name for _, name in trial.plan.supplied if self.bench.pack.root})
        remarks = [
            f"Testée avec une version juste de {name}, pour que la même erreur ne compte pas deux fois."
            if name in replaced
            else f"{name} n'est pas écrite dans ta copie : le correcteur a fourni la sienne."
            for name in supplied
        ]
        remarks += [
            f"Ligne {shadow.piece.first}, ta variable {shadow.name} masque la fonction {shadow.name} de Python : "
            "donne-lui un autre nom."
            for shadow in trial.plan.shadows
        ]
        if trial.marking.passed and trial.marking.reorders:
            remarks.append(
                "Ta fonction change l'ordre d'une liste qu'elle reçoit : mieux vaut travailler sur une copie."
            )
        return tuple(remarks)

    def _missing_library(self, trial: Trial) -> str | None:
        """A library that the pack allows, that the function needs, and that this machine lacks."""
        failures = [outcome.failure for outcome in trial.outcomes if outcome.failure]
        names = filter(None, {missing_name(failure) for failure in failures})
        undefined = [name for name in names if trial.plan.entry.module.binding(name) or not is_typo(trial.plan, name)]
        imports = [failure for failure in failures if failure.kind in ("ModuleNotFoundError", "ImportError")]
        if not (imports or (trial.load_failures and (undefined or trial.stopped))):
            return None
        failed = {id(trial.plan.steps[rank].piece) for rank in trial.load_failures}
        needed = {
            module.partition(".")[0]
            for piece in trial.plan.pieces
            if id(piece) in failed or (imports and piece.kind is not Kind.IMPORT)
            for node in piece.imports
            for module in modules_of(node)
        }
        for library in self.bench.pack.index.libraries:
            if library in needed and self.bench.lacks(library):
                return (
                    f"Ta fonction semble avoir besoin de la bibliothèque {library}, qui n'est pas installée sur cette "
                    "machine. Ce n'est pas ta faute : elle pourra être notée là où la bibliothèque est installée."
                )
        return None

    def _missing_reference(self, trial: Trial) -> str | None:
        """A kit has no reference to stand in for a helper."""
        if self.bench.pack.root:
            return None
        missing = sorted({name for _, name in trial.plan.supplied})
        if missing:
            return f"Écris d'abord {listed(missing)} : ta fonction en a besoin."
        wrong = sorted(name for name in trial.plan.helpers if self.bench.names[name] in self._wrong)
        return f"Corrige d'abord {listed(wrong)} : ta fonction en a besoin." if wrong else None
