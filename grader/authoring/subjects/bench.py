"""One question of a subject, with its two sides at hand, and the means to run either."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Sequence
from functools import cached_property

from grader.authoring.sources import ExerciseSource, outline
from grader.authoring.subjects.cases import View, case_of
from grader.authoring.subjects.samples import Sample, things_in
from grader.execution.runs import program_of
from grader.instrument.turns import only_metered
from grader.judge.comparison import succeeds
from grader.model.case import Case, Origin
from grader.model.exercise import Arguments
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.values import MAX_ITEMS
from grader.pack.layout import CORRECTIONS, FILES, files_under
from grader.pack.subjects import Subject, answer_among, places_in, put_back
from grader.runner.protocol import MeteredCall, Trials, packed
from grader.runner.workers import Workers
from grader.submission.blanks import is_unwritten
from grader.submission.linking import Helpers, LinkedFunction, link
from grader.submission.module import Function, resolve

_TURNS_WHEN_WRITTEN, _TURNS = 200_000, 20_000  # so that a slower copy has time enough
_MAX_STOPS = 6
_STOPPED = Outcome(failure=Failure(Stop.CRASH))


class UnmarkableError(Exception):
    """The error for a question that is left to the teacher. Its message says why."""


class Bench:
    """A question's function, as the subject hands it out and as the correction writes it."""

    def __init__(self, source: ExerciseSource, workers: Workers) -> None:
        signature, self._workers = source.signature, workers
        self.name, self.statement = signature.name, source.spec.enonce
        self.allows_several = source.spec.plusieurs_reponses
        self.asked_before = {helper.signature.name for helper in source.helpers}
        self.subject = Subject(files_under(source.root / FILES / signature.subject))
        programs = files_under(source.root / CORRECTIONS / signature.subject)
        self.correction = self.subject.copy_of(programs, programs)
        self.exercise = outline(source)._replace(files=self.subject.data, arguments=Arguments.FREE)
        self.starter = self.subject.function(signature.home, self.name)
        found = answer_among(places_in(self.correction, signature.home), signature)
        if not (found and isinstance(found.node, ast.FunctionDef)) or found.is_stub:
            raise UnmarkableError(f"{signature.home} : la correction n'écrit pas {self.name}.")
        self.reference, self.node = found, found.node

    def refusal(self, cause: str) -> UnmarkableError:
        return UnmarkableError(f"{self.reference.place} : {self.name} {cause}.")

    @property
    def is_handed_out_written(self) -> bool:
        return self.starter is not None and not is_unwritten(self.starter.piece)

    @cached_property
    def words(self) -> set[str]:
        """Return all the words that pupils are given."""
        return set(re.findall(r"\w+", f"{self.statement} {self.subject.code}"))

    @cached_property
    def classes(self) -> dict[str, str]:
        """Return each class of the subject, as `Exercise.shared` names it."""
        return {
            piece.node.name: f"{name.removesuffix('.py')}:{piece.node.name}"
            for name, path in self.correction.homes.items()
            for piece in self.correction.module(path).pieces
            if isinstance(piece.node, ast.ClassDef)
        }

    def need_the_classes_of(self, samples: Sequence[Sample]) -> None:
        kinds = {thing.kind for sample in samples for thing in things_in(sample)}
        needed = {place for kind, place in self.classes.items() if kind in kinds}
        self.exercise = self.exercise._replace(shared=sorted({*self.exercise.shared, *needed}))

    def linked(self, function: Function) -> LinkedFunction:
        return link(function, Helpers(also=self.exercise.shared))

    def cases(self, samples: Sequence[Sample], origin: Origin, view: View) -> list[Case]:
        self.need_the_classes_of(samples)
        return [case_of(self.exercise, sample, origin, view) for sample in samples]

    def try_out(self, samples: Sequence[Sample], view: View) -> list[Outcome]:
        cases = self.cases(samples, Origin.DRAWN, view)
        return self.outcomes(self.linked(self.reference), cases)

    def failed_by(self, function: LinkedFunction, cases: Sequence[Case]) -> list[Case]:
        pairs = zip(cases, self.outcomes(function, cases))
        return [case for case, outcome in pairs if not succeeds(self.exercise, case, outcome)]

    def outcomes(self, function: LinkedFunction, cases: Sequence[Case]) -> list[Outcome]:
        """Return an outcome for each case. One that ends the worker costs no other."""
        program = program_of(only_metered(function), self.exercise)
        limits = [_TURNS_WHEN_WRITTEN if case.origin.is_written else _TURNS for case in cases]
        calls = [MeteredCall(packed(x.given), turns, MAX_ITEMS) for x, turns in zip(cases, limits)]
        found: list[Outcome] = []
        for _ in range(_MAX_STOPS):
            if len(found) < len(calls):
                trials = Trials.of(program, calls[len(found) :])._replace(is_careful=bool(found))
                result = self._workers.try_a_reference(trials)
                found += [*result.outcomes, *[_STOPPED] * bool(result.stop)]
        return [*found, *[_STOPPED] * len(calls)][: len(calls)]

    def as_handed_out(self) -> LinkedFunction:
        """Return the subject's own function, once the questions before it are answered."""
        return self.with_the_supplied_code(self.name, but=self.asked_before)

    def with_the_supplied_code(self, name: str, but: Collection[str]) -> LinkedFunction:
        """Return a function of the correction, beside the subject's own versions of the others."""
        submission = self.correction
        for home, path in self.correction.homes.items():
            module = submission.module(path)
            if not module.given:
                lines = put_back(module, self.subject.starter.module(home), but)
                submission = submission.rewritten(module.blocks[-1], lines)
        function = resolve(submission.module(self.reference.module.file), name)
        return self.linked(function or self.starter or self.reference)
