"""Build the bank of one question: the calls that the subject makes, then variations on them.

A question that cannot be marked by running it gets a flaw, which says why.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from grader.authoring.inside import BorrowedBackend
from grader.authoring.reference import returns_a_value
from grader.authoring.sources import ExerciseSource, outline
from grader.authoring.subjects.cases import Caller, View, case_of, with_known_attributes
from grader.authoring.subjects.guessing import guessed_calls
from grader.authoring.subjects.hindrances import hindrance_of
from grader.authoring.subjects.recording import Recording, record
from grader.authoring.subjects.samples import Sample, text_of, things_in
from grader.authoring.subjects.variations import Varier
from grader.common.text import counted, fold
from grader.judge.comparison import same_items, succeeds
from grader.judge.display import identity, size
from grader.model.case import Case, Origin
from grader.model.exercise import Arguments, Exercise, Tolerance
from grader.model.outcome import Outcome
from grader.model.values import Instance, Raised, Transcript, encode
from grader.pack.layout import CORRECTIONS, FILES, files_under
from grader.pack.subjects import Subject, answer_among, places_in, put_back
from grader.runner.interface import Policy
from grader.runner.workers import Workers
from grader.submission.blanks import is_unwritten
from grader.submission.linking import Helpers, link
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind

FAILS_ITS_TEST = "la correction ne passe pas ce test"
SAME_AS_THE_STARTER = "donne les mêmes résultats que dans le sujet, sur tout ce qui a été essayé"
_MAX_WRITTEN, _MAX_BIG = 30, 2
_SMALL, _BIG, _ROOM = 2000, 60_000, 200_000  # characters: of a case, and of all the variations
_TRIES, _WIDE_TRIES = 900, 600
_FEW_CASES = 10
_NEAR = Tolerance(1e-9, 1e-9)
_ASKS_FOR_A_REFUSAL = r"(une|d.) ?assertion|exception|\blev(e|er|era)\b|\braise\b|precondition"


class _UnmarkableError(Exception):
    """The error for a question that is left to the teacher. Its message says why."""


def build(source: ExerciseSource) -> Exercise:
    """Return a question with its cases, or with its flaw. It belongs inside a boundary."""
    with Workers(BorrowedBackend(), Policy(source.limits)) as workers:
        try:
            return _Builder(source, workers).build()
        except _UnmarkableError as error:
            return outline(source)._replace(flaws=[str(error)])


class _Answered(NamedTuple):
    sample: Sample
    case: Case


class _Builder:
    def __init__(self, source: ExerciseSource, workers: Workers) -> None:
        self._source, self._signature, self._workers = source, source.signature, workers
        self._name, subject = source.signature.name, source.signature.subject
        self._subject = Subject(files_under(source.root / FILES / subject))
        files = files_under(source.root / CORRECTIONS / subject)
        self._correction = self._subject.copy_of(files, files)
        self._starter = self._subject.function(source.signature.home, self._name)
        self._reference = self._find_the_reference()
        self._exercise = outline(source)._replace(
            files=self._subject.data, arguments=Arguments.FREE
        )
        self._view = View(result=True)

    def _find_the_reference(self) -> Function:
        signature = self._signature
        function = answer_among(places_in(self._correction, signature.home), signature)
        if function and isinstance(function.node, ast.FunctionDef) and not function.is_stub:
            return function
        raise _UnmarkableError(f"{signature.home} : la correction n'écrit pas {signature.name}.")

    def _refusal(self, cause: str) -> _UnmarkableError:
        return _UnmarkableError(f"{self._reference.place} : {self._name} {cause}.")

    @cached_property
    def _node(self) -> ast.FunctionDef:
        assert isinstance(self._reference.node, ast.FunctionDef)
        return self._reference.node

    @cached_property
    def _recording(self) -> Recording:
        home, statement = self._signature.home, self._source.spec.enonce
        return record(self._subject, self._correction, home, statement)

    @cached_property
    def _classes(self) -> dict[str, str]:
        """Return each class of the subject, as `Exercise.shared` names it."""
        homes = self._correction.homes
        modules = {name: self._correction.module(path) for name, path in homes.items()}
        return {
            piece.node.name: f"{name.removesuffix('.py')}:{piece.node.name}"
            for name, module in modules.items()
            for piece in module.pieces
            if isinstance(piece.node, ast.ClassDef)
        }

    def _caller(self, function: Function, samples: Sequence[Sample]) -> Caller:
        kinds = {thing.kind for sample in samples for thing in things_in(sample)}
        needed = [place for kind, place in self._classes.items() if kind in kinds]
        self._exercise = self._exercise._replace(shared=sorted({*self._exercise.shared, *needed}))
        return Caller(
            self._workers, self._exercise, link(function, Helpers(also=self._exercise.shared))
        )

    def build(self) -> Exercise:
        self._refuse_what_cannot_be_run()
        seen, seeds = self._seen_calls()
        seeds = seeds or self._guessed_calls()
        if not seeds:
            raise self._refusal(
                "n'est appelée par aucun test ni essai dont les arguments se gardent"
            )
        code = [piece.node for piece in link(self._reference).pieces if _is_a_function(piece.node)]
        varier = Varier(seeds, list(filter(None, code)), [x for _, x in self._recording.values])
        varied = varier.variations(_TRIES) if self._source.spec.cas else []
        self._view = self._what_to_look_at([*seeds, *varied][:150])
        written = [
            x
            for origin in (Origin.EXAMPLE, Origin.EDGE)
            for x in self._answered(seen[origin], origin)
        ]
        guessed = [] if written else seeds
        drawn = self._plausible(self._answered([*guessed, *varied], Origin.DRAWN), written)
        if not (written or drawn):
            raise self._refusal(
                "échoue, ou ne donne rien de comparable, sur tous les appels essayés"
            )
        cases = [each.case for each in written] + self._chosen(drawn, written)
        if self._starter and not is_unwritten(self._starter.piece):
            cases = self._with_a_witness(cases, drawn, varier, is_sure=bool(written))
        cases = self._as_with_the_supplied_code(cases)
        return self._with(cases)

    def _refuse_what_cannot_be_run(self) -> None:
        hindrance = hindrance_of(link(self._reference))
        if hindrance:
            step, reason = hindrance
            raise _UnmarkableError(
                f"{step.piece.block.place(step.piece.first)} : {self._name} {reason}."
            )
        failures = [x for x in self._recording.failures if self._reference.name in x.functions]
        for failure in sorted(failures, key=lambda each: not each.is_run_by_the_file):
            if failure.is_run_by_the_file:
                raise _UnmarkableError(f"{failure.file}, ligne {failure.line} : {FAILS_ITS_TEST}.")
            raise self._refusal("échoue à l'un des tests, que la correction ne lance pas")

    def _seen_calls(self) -> tuple[dict[Origin, list[Sample]], list[Sample]]:
        """Return the calls to keep as they are, and those to vary."""
        calls = [
            x for name in {self._name, self._reference.name} for x in self._recording.calls[name]
        ]
        calls.sort(key=lambda each: (not each.is_public, not each.is_direct))
        skipped = int(self._name.endswith(".__init__"))
        for function in filter(None, (self._starter, self._reference)):
            calls = [x for x in calls if function.accepts(len(x.sample) + skipped)]
        distinct = {text_of(call.sample): call for call in reversed(calls)}
        texts = sorted(distinct, key=lambda text: calls.index(distinct[text]))
        whole = [text for text in texts if distinct[text].is_whole]
        kept = [x for x in whole if len(x) <= _SMALL][:_MAX_WRITTEN]
        kept += [x for x in whole if _SMALL < len(x) <= _BIG][:_MAX_BIG]
        seen: dict[Origin, list[Sample]] = {Origin.EXAMPLE: [], Origin.EDGE: []}
        for text in kept:
            is_shown = distinct[text].is_public and distinct[text].is_direct and len(text) <= _SMALL
            seen[Origin.EXAMPLE if is_shown else Origin.EDGE].append(distinct[text].sample)
        counts = Counter(len(call.sample) for call in calls).most_common(1)
        return seen, [
            x.sample for x in map(distinct.__getitem__, texts) if len(x.sample) == counts[0][0]
        ]

    def _guessed_calls(self) -> list[Sample]:
        def ask(samples: list[Sample]) -> list[object]:
            view = View(True, arguments=() if returns_a_value(self._node) else range(9))
            outcomes = self._outcomes(self._reference, samples, view)
            return [None if each.failure else each.value for each in outcomes]

        kind, values = self._name.rpartition(".")[0], self._recording.values
        return guessed_calls(self._node, kind, values, self._source.spec.enonce, ask)

    def _outcomes(self, function: Function, samples: Sequence[Sample], view: View) -> list[Outcome]:
        caller = self._caller(function, samples)
        return caller.outcomes([case_of(self._exercise, x, Origin.DRAWN, view) for x in samples])

    def _what_to_look_at(self, samples: list[Sample]) -> View:
        """Look at its result, at what a method changes of its object, and at a procedure's work."""
        changed: set[int] = set()
        attributes: dict[str, None] = {}
        has_a_result = returns_a_value(self._node)
        for rank in range(len(samples[0])) if not self._name.endswith(".__init__") else [0]:
            is_the_object = rank == 0 and "." in self._name
            view = View(False, arguments=[rank], also_before=True)
            for outcome in (
                self._outcomes(self._reference, samples, view)
                if is_the_object or not has_a_result
                else ()
            ):
                steps = outcome.value.steps if isinstance(outcome.value, Transcript) else []
                *before, after = [step for step in steps if step is not None] or [None]
                if is_the_object and isinstance(after, Instance):
                    old = before[0].attributes if before and isinstance(before[0], Instance) else {}
                    attributes |= {
                        x: None for x, y in after.attributes.items() if old.get(x, ...) != y
                    }
                elif before and before != [after] and not outcome.failure:
                    changed.add(rank)
        view = View(has_a_result, [x for x in attributes if x in self._words], changed)
        if not any(view):
            raise self._refusal("ne renvoie rien, et ne modifie rien que le sujet nomme")
        return view

    @cached_property
    def _words(self) -> set[str]:
        """Return all the words that pupils are given."""
        blocks = [
            x for name in self._subject.modules for x in self._subject.starter.module(name).blocks
        ]
        return set(
            re.findall(r"\w+", " ".join([self._source.spec.enonce, *(x.text for x in blocks)]))
        )

    def _answered(self, samples: Sequence[Sample], origin: Origin) -> list[_Answered]:
        """Return the cases that the correction answers alike, in whichever order they come."""
        caller = self._caller(self._reference, samples)
        cases = [case_of(self._exercise, sample, origin, self._view) for sample in samples]
        first, again = caller.outcomes(cases), caller.outcomes(cases[::-1])[::-1]
        found = []
        for sample, case, outcome, other in zip(samples, cases, first, again):
            answer = self._answer_in(outcome)
            case = case._replace(answers=answer)
            if answer and succeeds(self._exercise, case, other):
                found.append(_Answered(sample, case))
        return found

    def _answer_in(self, outcome: Outcome) -> list[Any]:
        """Return the one answer, or none if it cannot be asked of a copy."""
        if outcome.failure:
            is_a_refusal = outcome.failure.kind in self._refusals and outcome.value is None
            return [Raised([outcome.failure.kind])] if is_a_refusal else []
        text = encode(outcome.value)
        is_comparable = '{"o":' not in text and "NaN" not in text and len(text) < _BIG
        return [with_known_attributes(outcome.value, self._words)] if is_comparable else []

    @cached_property
    def _refusals(self) -> set[str]:
        """Return the exceptions that the statement asks for, and that the correction raises."""
        statement = self._source.spec.enonce
        asks = re.search(_ASKS_FOR_A_REFUSAL, fold(statement)) and not re.search(
            r"\btests?\b", statement
        )
        has_an_assert = any(isinstance(node, ast.Assert) for node in ast.walk(self._node))
        return {
            *re.findall(r"\w+Error", statement),
            *["AssertionError"] * bool(asks and has_an_assert),
        }

    def _plausible(self, drawn: list[_Answered], written: list[_Answered]) -> list[_Answered]:
        """Leave out the variations that give `None` where no test does, and those that are ties."""
        if not any(each.case.answers == [None] for each in written) and not self._may_give_none():
            drawn = [each for each in drawn if each.case.answers != [None]]
        ranks = (
            [n for n, x in enumerate(drawn[0].sample) if isinstance(x, (list, dict))]
            if drawn
            else []
        )
        for rank in ranks if self._view == View(True, [], set()) else ():
            mirrored = [_mirrored(each.sample, rank) for each in drawn]
            outcomes = self._outcomes(self._reference, mirrored, self._view)
            alike = [
                _has_the_items(x.case.answers[0], y.value) or x.case.must_raise
                for x, y in zip(drawn, outcomes)
            ]
            if 5 * sum(alike) > 3 * len(alike):
                drawn = list(itertools.compress(drawn, alike))
        return drawn

    def _may_give_none(self) -> bool:
        told = f"{self._source.spec.enonce} {self._starter.piece.source if self._starter else ''}"
        return "None" in told

    def _chosen(self, drawn: list[_Answered], written: list[_Answered]) -> list[Case]:
        """Take a case of each answer in turn, while there is room."""
        known = {identity(each.case) for each in written}
        by_answer: dict[str, list[Case]] = {}
        for case in (x.case for x in drawn if identity(x.case) not in known):
            by_answer.setdefault(repr(case.answers), []).append(case)
        rounds = itertools.zip_longest(*by_answer.values())
        cases = [case for each in rounds for case in each if case][
            : self._source.spec.cas or _MAX_WRITTEN
        ]
        sizes = itertools.accumulate(len(identity(x)) + len(repr(x.answers)) for x in cases)
        cases = [case for case, total in zip(cases, sizes) if total < _ROOM]
        refused = sorted((x for x in cases if x.must_raise), key=size)[:1]  # the statement asks
        return [x._replace(origin=Origin.EDGE) if x in refused else x for x in cases]

    def _with_a_witness(
        self, cases: list[Case], drawn: list[_Answered], varier: Varier, is_sure: bool
    ) -> list[Case]:
        """Make sure that the subject's own function fails a case, if it is to be mended."""
        if not self._is_to_mend():
            return cases
        if list(self._failed_by_the_starter([x for x in cases if x.origin.is_written])):
            return cases
        shown = list(self._failed_by_the_starter([each.case for each in drawn]))
        origin = Origin.EDGE if shown and is_sure else Origin.WITNESS
        if not shown:
            wide = self._answered(varier.variations(_WIDE_TRIES, is_wide=True), Origin.DRAWN)
            shown = list(self._failed_by_the_starter([each.case for each in wide]))
        if not shown:
            raise self._refusal(SAME_AS_THE_STARTER)
        witness = min(shown, key=size)
        return [x for x in cases if identity(x) != identity(witness)] + [
            witness._replace(origin=origin)
        ]

    def _is_to_mend(self) -> bool:
        """Tell whether the correction changes it, or what it uses. If not, it is only tested."""
        steps = link(self._reference, Helpers(self._others, replaced=self._others)).steps
        code = [step for step in steps if step.piece.kind is not Kind.IMPORT]
        return not all(step.module.is_as_in_the_subject(step.piece) for step in code)

    @property
    def _others(self) -> set[str]:
        return {helper.signature.name for helper in self._source.helpers}

    def _failed_by_the_starter(self, cases: list[Case]) -> Iterator[Case]:
        caller = self._caller(self._with_the_supplied_code(self._name, but=self._others), [])
        pairs = zip(cases, caller.outcomes(cases))
        return (case for case, outcome in pairs if not succeeds(self._exercise, case, outcome))

    def _with_the_supplied_code(self, name: str, but: set[str]) -> Function:
        """Return a function of the correction, beside the subject's own versions of the others."""
        submission = self._correction
        for home, path in self._correction.homes.items():
            module = submission.module(path)
            if not module.given:
                lines = put_back(module, self._subject.starter.module(home), but)
                submission = submission.rewritten(module.blocks[-1], lines)
        function = resolve(submission.module(self._reference.module.file), name)
        return function or self._starter or self._reference

    def _as_with_the_supplied_code(self, cases: list[Case]) -> list[Case]:
        """Leave out the cases whose answer comes from a supplied function that was rewritten."""
        if self._starter and not is_unwritten(self._starter.piece):
            return cases
        name = self._reference.name
        caller = self._caller(self._with_the_supplied_code(name, but={name, *self._others}), [])
        pairs = list(zip(cases, caller.outcomes(cases)))
        kept = [
            x for x, outcome in pairs if outcome.failure or succeeds(self._exercise, x, outcome)
        ]
        if 2 * len(kept) < len(cases):
            raise self._refusal("dépend d'une fonction fournie, que la correction a changée")
        return kept

    def _with(self, cases: list[Case]) -> Exercise:
        cases.sort(key=lambda x: (x.origin is not Origin.EXAMPLE, not x.origin.is_written, size(x)))
        answers = {repr(case.answers) for case in cases}
        weakness = ""
        if len(cases) < _FEW_CASES or len(answers) < 2:
            only = counted(len(cases), "test") if len(answers) > 1 else "des tests de même résultat"
            weakness = f"Cette question n'a que {only} : un code faux peut les réussir."
        return self._exercise._replace(cases=cases, weakness=weakness)


def _is_a_function(node: ast.AST | None) -> bool:
    return isinstance(node, ast.FunctionDef)


def _mirrored(sample: Sample, rank: int) -> Sample:
    value = sample[rank]
    if isinstance(value, dict):
        value = dict(reversed(value.items()))
    return [*sample[:rank], value[::-1] if isinstance(value, list) else value, *sample[rank + 1 :]]


def _has_the_items(answer: Any, value: Any) -> bool:
    if isinstance(answer, Transcript) and isinstance(value, Transcript):
        answer, value = answer.steps[-1], value.steps[-1]
    return same_items(value, answer, _NEAR)
