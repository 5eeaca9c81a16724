"""Find the most useful thing to tell a pupil whose function has failed, running it again where that helps."""

from __future__ import annotations

import ast
import itertools
import sys
from typing import Any, Callable, Iterable, Optional, Tuple

from grader.grading.bench import Bench, Trial
from grader.judge import display, symptoms
from grader.judge.comparison import succeeds
from grader.judge.exceptions import caret, explain_failure, missing_name
from grader.judge.mistakes import recognise
from grader.judge.points import alters
from grader.judge.syntax import explain_syntax
from grader.model import Case, Exercise, Outcome
from grader.result import Problem
from grader.submission.pieces import Kind

Evidence = Tuple[Case, Outcome]
# Given a test that says whether a case fails (None: stop trying), feeds it smaller and smaller cases.
Shrink = Callable[[Exercise, Callable[[Case], Optional[bool]]], None]

_ALTERS = (
    "Ta fonction modifie ce qu'elle reçoit : celui qui l'appelle perd ses données. "
    "Travaille sur une copie, ou construis une nouvelle liste."
)


class Inquiry:
    def __init__(self, bench: Bench, trial: Trial, name: str, shrink: Shrink | None) -> None:
        self.bench = bench
        self.trial = trial
        self.name = name
        self.shrink = shrink
        self.exercise = trial.exercise
        self.plan = trial.plan
        self.faults = trial.marking.faults

    def problem(self) -> Problem:
        if not self.faults:
            return self._broken_pair()
        evidence = self._smallest(self.faults)
        stopped = self._smallest([len(self.trial.outcomes) - 1])
        return (
            self._show(symptoms.wrong_parameters(self.plan.entry, self.exercise, self.name), evidence)
            or self._syntax()
            or symptoms.blank(self.plan)
            or (self._show(self._describe(stopped), stopped) if self.trial.stopped else None)
            or self._show(symptoms.returns_nothing(self.plan, self.trial.outcomes, self.faults), evidence)
            or self._known_mistake()
            or self._show(self._general(evidence), evidence)
            or self._unknown(evidence)
        )

    def _smallest(self, ranks: Iterable[int]) -> Evidence:
        cases = self.exercise.cases
        # Past the examples, cases are in order of size: the first few of each kind are enough.
        ranks = list(ranks)
        sure = [rank for rank in ranks if len(cases[rank].answers) < 2]
        rank = min((sure or ranks)[:25], key=lambda n: display.clutter(cases[n]))
        return cases[rank], self.trial.outcomes[rank]

    def _show(self, problem: Problem | None, evidence: Evidence) -> Problem | None:
        return problem and self._with(problem, evidence)

    def _with(self, problem: Problem, evidence: Evidence) -> Problem:
        case, outcome = evidence
        return problem._replace(
            counterexample=display.counterexample(self.name, case, outcome), printed=outcome.printed
        )

    def _syntax(self) -> Problem | None:
        """A helper that does not parse, or the function's own last line, fallen out of it."""
        failure = self.trial.outcomes[self.faults[0]].failure
        if self.plan.broken and failure:
            helper = self.plan.broken[0]
            problem = explain_syntax(helper.piece)
            return problem._replace(explanation=f"Ta fonction a besoin de {helper.name}. {problem.explanation}")
        following = self.plan.entry.module.after(self.plan.entry.piece)
        if following and following.kind is Kind.BROKEN and not following.binds:
            fell_out = following.source[:1].isspace() or "return" in following.source
            return explain_syntax(following) if fell_out else None
        return None

    def _known_mistake(self) -> Problem | None:
        mistakes = self.bench.pack.mistakes(self.exercise.signature.id)
        found = recognise(self.exercise, mistakes, self.trial.outcomes, self.trial.marking.right)
        if found is None:
            return None
        evidence = self._smallest(found[1])
        failure = evidence[1].failure
        place = explain_failure(self.plan, failure, self.bench.pack.index.limits).place if failure else None
        changed = display.alteration(self.exercise.signature.parameters, *evidence)
        return self._with(Problem(f"{found[0].hint} {changed}".strip(), found[0].id, place=place), evidence)

    def _general(self, evidence: Evidence) -> Problem | None:
        if all(self.trial.marking.right[rank] for rank in self.faults):
            return self._describe(evidence)
        return (
            symptoms.uses_global(self.plan, self.exercise)
            or self._keeps_state(evidence[0])
            or self._compares_identity()
            or symptoms.written_in(self.plan, *evidence)
            or symptoms.rounds(self.plan, self.exercise, self.trial.outcomes, self.faults)
            or caret(self.plan)
            or self._swaps_parameters()
        )

    def _passes(self, cases: list[Case], inputs: Iterable[list[Any]], shared: bool = False) -> bool | None:
        """Whether these inputs give the cases' answers. None if a call had to be stopped."""
        outcomes = self.bench.again(self.trial, inputs, shared)
        if outcomes[-1].stopped:
            return None
        return all(succeeds(self.exercise, case, outcome) for case, outcome in zip(cases, outcomes))

    def _keeps_state(self, case: Case) -> Problem | None:
        if not self._passes([case], [case.arguments]) or self.trial.marking.right[self.exercise.cases.index(case)]:
            return None
        variables = symptoms.global_variables(self.plan)
        where = f"la variable globale {variables[0]}" if variables else "une variable globale ou une valeur par défaut"
        return Problem(
            "Seul, cet appel donne le bon résultat ; après d'autres appels, il ne le donne plus. "
            f"Ta fonction garde quelque chose d'un appel à l'autre : est-ce dans {where} ? "
            "Crée tes variables à l'intérieur de la fonction.",
            "etat_entre_appels",
        )

    def _compares_identity(self) -> Problem | None:
        places = [
            piece.block.place(node.lineno)
            for piece in self.plan.pieces
            for node in piece.walk()
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Is, ast.IsNot))
            if getattr(node.comparators[0], "value", "") is not None
        ]
        cases = [self.exercise.cases[rank] for rank in self.faults]
        if not places or not self._passes(cases, (_interned(case.arguments) for case in cases), shared=True):
            return None
        return Problem(
            "Tu compares avec is, qui teste si c'est le même objet en mémoire. Utilise ==. Dans la console, cet appel "
            "peut marcher par chance : deux textes égaux lus dans un fichier sont, eux, des objets différents.",
            "is_au_lieu_de_egal",
            place=places[0],
        )

    def _swaps_parameters(self) -> Problem | None:
        ranks = range(len(self.exercise.signature.parameters))
        cases = self.exercise.cases
        for order in list(itertools.permutations(ranks))[1:] if len(ranks) <= 4 else []:
            passed: bool | None = True
            for sample in ([cases[self.faults[0]]], cases):
                passed = passed and self._passes(sample, ([case.arguments[n] for n in order] for case in sample))
            if passed is None:
                break
            if passed:
                return symptoms.swapped(self.plan.entry, self.exercise, self.name)
        return None

    def _unknown(self, evidence: Evidence) -> Problem:
        problem = self._describe(evidence)
        if problem.mistake is None and self.shrink:
            evidence = self._shrunk(evidence, self.shrink)
            problem = self._describe(evidence)._replace(mistake=None)
        if problem.mistake is None and all(outcome.failure for outcome in self.trial.outcomes):
            problem = problem._replace(explanation=f"{problem.explanation} {self.exercise.reminder}".strip())
        return self._with(problem, evidence)

    def _shrunk(self, evidence: Evidence, shrink: Shrink) -> Evidence:
        found: list[Evidence] = [evidence]

        def fails(case: Case) -> bool | None:
            [outcome] = self.bench.again(self.trial, [case.arguments])
            if outcome.stopped:
                return None
            if not succeeds(self.exercise, case, outcome):
                found.append((case, outcome))
                return True
            return False

        shrink(self.exercise, fails)
        return min(found[::-1], key=lambda each: (len(each[0].answers) > 1, display.clutter(each[0])))

    def _describe(self, evidence: Evidence) -> Problem:
        case, outcome = evidence
        changed = display.alteration(self.exercise.signature.parameters, case, outcome)
        if outcome.failure is None:
            if alters(case, outcome):
                return Problem(f"{changed} {_ALTERS}".strip(), "arguments_modifies")
            return Problem(symptoms.observation(self.plan, self.exercise, case, outcome))
        limits = self.bench.pack.index.limits
        name = missing_name(outcome.failure)
        for rank, failure in self.trial.load_failures.items():
            if name in self.plan.steps[rank].piece.binds:
                problem = explain_failure(self.plan, failure, limits)
                return Problem(
                    f"Ta fonction a besoin de {name}, mais la ligne qui le crée a échoué. {problem.explanation}",
                    place=problem.place,
                )
        if name and self.plan.entry.module.binding(name):
            return Problem(
                f"Ta fonction a besoin de la variable globale {name}, qui vient du clavier ou d'une partie du "
                "fichier qui n'est pas lancée. Elle doit travailler sur ses paramètres seulement.",
                "variable_globale",
                place=explain_failure(self.plan, outcome.failure, limits).place,
            )
        return explain_failure(self.plan, outcome.failure, limits)

    def _broken_pair(self) -> Problem:
        assert self.trial.marking.broken_pair
        property, first, second = self.trial.marking.broken_pair
        other = display.counterexample(self.name, self.exercise.cases[second], self.trial.outcomes[second])
        explanation = f"Or {other.call} donne {other.got}, ce qui contredit la règle « {property.name} »."
        return self._with(Problem(explanation), self._smallest([first]))


def _interned(value: Any) -> Any:
    if isinstance(value, (list, tuple, set, frozenset)):
        return type(value)(map(_interned, value))
    if isinstance(value, dict):
        return {_interned(key): _interned(item) for key, item in value.items()}
    return sys.intern(value) if isinstance(value, str) else value
