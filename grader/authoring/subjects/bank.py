"""Build the bank of one question: the calls that the subject makes, then variations on them.

A question that cannot be marked by running it gets a flaw, which says why.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from grader.authoring import inside
from grader.authoring.bank import with_varied_answers
from grader.authoring.reference import returns_a_value
from grader.authoring.sources import ExerciseSource, outline
from grader.authoring.subjects.bench import Bench, UnmarkableError
from grader.authoring.subjects.cases import View, with_known_attributes
from grader.authoring.subjects.choices import with_free_choices
from grader.authoring.subjects.gaps import Reserves, fill_gaps
from grader.authoring.subjects.guessing import guessed_calls
from grader.authoring.subjects.hindrances import hindrance_of
from grader.authoring.subjects.recording import SeenCall, record
from grader.authoring.subjects.samples import Sample, text_of
from grader.authoring.subjects.variations import Varier
from grader.authoring.subjects.views import view_of
from grader.common.text import counted, fold
from grader.judge.comparison import same_items, succeeds
from grader.judge.display import identity, size
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise, Tolerance
from grader.model.outcome import Outcome
from grader.model.values import Raised, Transcript, encode
from grader.runner.interface import Policy
from grader.runner.workers import Workers
from grader.submission.linking import Helpers, link

FAILS_ITS_TEST = "la correction ne passe pas ce test"
SAME_AS_THE_STARTER = "donne les mêmes résultats que dans le sujet, sur tout ce qui a été essayé"
_MAX_WRITTEN, _MAX_BIG = 30, 2
_SMALL, _BIG, _ROOM = 2000, 60_000, 200_000  # characters: of a case, and of all the variations
_TO_LOOK_AT = 150
_FEW_CASES, _TELLING = 10, 100  # an answer of so many characters is not hit on by luck
_NEAR = Tolerance(1e-9, 1e-9)
_ASKS_FOR_A_REFUSAL = r"(une|d.) ?assertion|exception|\blev(e|er|era)\b|\braise\b|precondition"


def build(source: ExerciseSource) -> Exercise:
    """Return a question with its cases, or with its flaw. It belongs inside a boundary."""
    with Workers(inside.backend(), Policy(source.limits)) as workers:
        try:
            return _Builder(Bench(source, workers), source.spec.cas).build()
        except UnmarkableError as error:
            return outline(source)._replace(flaws=[str(error)])


class _Answered(NamedTuple):
    sample: Sample
    case: Case


class _Builder:
    def __init__(self, bench: Bench, wanted: int) -> None:
        self._bench, self._wanted = bench, wanted
        self._refuse_a_hindrance()
        home = bench.exercise.signature.home
        self._recording = record(bench.subject, bench.correction, home, bench.statement)
        self._view = View(result=True)

    def build(self) -> Exercise:
        bench = self._bench
        self._refuse_a_failed_test()
        calls = self._seen_calls()
        seeds = _to_vary(calls) or self._guessed_calls()
        bench.need_the_classes_of(seeds)
        self._refuse_a_hindrance()  # in the methods of the objects that it is given
        code = [x.node for x in link(bench.reference).pieces if isinstance(x.node, ast.FunctionDef)]
        varier = Varier(seeds, code, [value for _, value in self._recording.values])
        varied = varier.variations() if self._wanted else []
        self._view = view_of(bench, [*seeds, *varied][:_TO_LOOK_AT])
        shown, others = _to_keep(calls)
        written = self._answered(shown, Origin.EXAMPLE) + self._answered(others, Origin.EDGE)
        drawn = self._answered(varied if written else [*seeds, *varied], Origin.DRAWN)
        drawn = self._without_ties(self._without_stray_nones(drawn, written))
        if not (written or drawn):
            raise bench.refusal("échoue, ou ne donne rien de comparable, sur tous les essais")
        cases = [each.case for each in written] + self._chosen(drawn, written)
        reserves = self._reserves(written, drawn, varier)
        unreached: list[int] = []
        if self._wanted:
            cases, unreached = fill_gaps(bench, cases, reserves)
        if not bench.is_handed_out_written:
            cases = self._as_with_the_supplied_code(cases)
        elif self._is_to_mend():
            cases = self._with_a_witness(cases, reserves)
        cases = with_free_choices(bench, _with_a_refusal(cases), is_settled=not self._wanted)
        cases.sort(key=lambda x: (x.origin is not Origin.EXAMPLE, not x.origin.is_written, size(x)))
        return bench.exercise._replace(cases=cases, weakness=_weakness_of(cases, unreached))

    def _refuse_a_hindrance(self) -> None:
        hindrance = hindrance_of(self._bench.linked(self._bench.reference))
        if hindrance:
            step, reason = hindrance
            place = step.piece.block.place(step.piece.first)
            raise UnmarkableError(f"{place} : {self._bench.name} {reason}.")

    def _refuse_a_failed_test(self) -> None:
        name = self._bench.reference.name
        failures = [each for each in self._recording.failures if name in each.functions]
        for failure in (each for each in failures if each.is_run_by_the_file):
            raise UnmarkableError(f"{failure.file}, ligne {failure.line} : {FAILS_ITS_TEST}.")
        if failures:
            raise self._bench.refusal("échoue à l'un des tests, que la correction ne lance pas")

    def _seen_calls(self) -> dict[str, SeenCall]:
        """Return the distinct calls that both sides accept, by their text, from the plainest."""
        bench, recorded = self._bench, self._recording.calls
        calls = [x for name in sorted({bench.name, bench.reference.name}) for x in recorded[name]]
        calls.sort(key=lambda each: (not each.is_public, not each.is_direct))
        skipped = int(bench.name.endswith(".__init__"))
        sides = list(filter(None, (bench.starter, bench.reference)))
        distinct: dict[str, SeenCall] = {}
        for call in calls:
            if all(side.accepts(len(call.sample) + skipped) for side in sides):
                distinct.setdefault(text_of(call.sample), call)
        return distinct

    def _guessed_calls(self) -> list[Sample]:
        bench = self._bench
        view = View(True, arguments=() if returns_a_value(bench.node) else range(9))

        def ask(samples: list[Sample]) -> list[object]:
            return [None if each.failure else each.value for each in bench.try_out(samples, view)]

        kind, before = bench.name.rpartition(".")[0], bench.exercise
        guessed = guessed_calls(bench.node, kind, self._recording.values, bench.statement, ask)
        bench.exercise = before  # most of the classes that were tried are not needed
        if not guessed:
            raise bench.refusal("n'est appelée par aucun test ni essai qui puisse être refait")
        return guessed

    def _answered(self, samples: Sequence[Sample], origin: Origin) -> list[_Answered]:
        """Return the cases that the correction answers alike, in whichever order they come."""
        bench = self._bench
        cases = bench.cases(samples, origin, self._view)
        reference = bench.linked(bench.reference)
        first, again = (
            bench.outcomes(reference, cases),
            bench.outcomes(reference, cases[::-1])[::-1],
        )
        cases = [x._replace(answers=self._answer_in(outcome)) for x, outcome in zip(cases, first)]
        return [
            _Answered(sample, case)
            for sample, case, outcome in zip(samples, cases, again)
            if case.answers and succeeds(bench.exercise, case, outcome)
        ]

    def _answer_in(self, outcome: Outcome) -> list[Any]:
        """Return the one answer, or none if it cannot be asked of a copy."""
        if outcome.failure:
            if outcome.failure.kind not in self._refusals:
                return []
            if outcome.value is None:
                return [Raised([outcome.failure.kind])]
        text = encode(outcome.value)
        is_comparable = '{"o":' not in text and "NaN" not in text and len(text) < _BIG
        return [with_known_attributes(outcome.value, self._bench.words)] if is_comparable else []

    @cached_property
    def _refusals(self) -> set[str]:
        """Return the exceptions that the statement asks for, and that the correction raises."""
        statement = self._bench.statement
        named = set(re.findall(r"\w+Error", statement))
        is_asked = re.search(_ASKS_FOR_A_REFUSAL, fold(statement))
        is_about_tests = re.search(r"\btests?\b", statement)
        has_an_assert = any(isinstance(node, ast.Assert) for node in ast.walk(self._bench.node))
        if is_asked and has_an_assert and not is_about_tests:
            named.add("AssertionError")
        return named

    def _without_stray_nones(
        self, drawn: list[_Answered], written: list[_Answered]
    ) -> list[_Answered]:
        """Leave out the variations that give `None`, unless a test or the subject says it may."""
        starter = self._bench.starter
        told = self._bench.statement + (starter.piece.source if starter else "")
        if "None" in told or any(each.case.answers == [None] for each in written):
            return drawn
        return [each for each in drawn if each.case.answers != [None]]

    def _without_ties(self, drawn: list[_Answered]) -> list[_Answered]:
        """Leave out the few variations whose answer hangs on the order of a collection."""
        if not drawn or self._view.attributes or self._view.arguments:
            return drawn
        for rank in (n for n, x in enumerate(drawn[0].sample) if isinstance(x, (list, dict))):
            outcomes = self._bench.try_out([_mirrored(x.sample, rank) for x in drawn], self._view)
            alike = [
                each
                for each, outcome in zip(drawn, outcomes)
                if each.case.must_raise or _has_the_items(each.case.answers[0], outcome.value)
            ]
            if 5 * len(alike) > 3 * len(drawn):
                drawn = alike
        return drawn

    def _chosen(self, drawn: list[_Answered], written: list[_Answered]) -> list[Case]:
        """Take a case of each answer in turn, while there is room."""
        known = {identity(each.case) for each in written}
        new = [each.case for each in drawn if identity(each.case) not in known]
        cases = with_varied_answers(new)[: self._wanted or _MAX_WRITTEN]
        sizes = itertools.accumulate(len(identity(x)) + len(repr(x.answers)) for x in cases)
        return [case for case, total in zip(cases, sizes) if total < _ROOM]

    def _reserves(
        self, written: list[_Answered], drawn: list[_Answered], varier: Varier
    ) -> Reserves:
        def cases(samples: list[Sample]) -> list[Case]:
            answered = self._without_stray_nones(self._answered(samples, Origin.WITNESS), written)
            return [each.case for each in answered]

        return Reserves(
            lambda: sorted((each.case for each in drawn), key=size),
            cache(lambda: sorted(cases(varier.round_variations()), key=size)),
            cache(lambda: cases(varier.wide_variations())),
        )

    def _is_to_mend(self) -> bool:
        """Tell whether the correction changes it, or what it uses. If not, it is only tested."""
        others = self._bench.asked_before
        return not link(self._bench.reference, Helpers(others, replaced=others)).is_all_the_subjects

    def _with_a_witness(self, cases: list[Case], reserves: Reserves) -> list[Case]:
        """Make sure that the subject's own function fails a case."""
        failed = partial(self._bench.failed_by, self._bench.as_handed_out())
        written = [case for case in cases if case.origin.is_written]
        if failed(written):
            return cases
        shown = failed(reserves.usual())
        origin = Origin.EDGE if shown and written else Origin.WITNESS
        shown = shown or failed(cases) or failed(reserves.wide())
        if not shown:
            raise self._bench.refusal(SAME_AS_THE_STARTER)
        witness = shown[0]._replace(origin=origin)
        return [*(x for x in cases if identity(x) != identity(witness)), witness]

    def _as_with_the_supplied_code(self, cases: list[Case]) -> list[Case]:
        """Leave out the cases whose answer comes from a supplied function that was rewritten."""
        bench, name = self._bench, self._bench.reference.name
        function = bench.with_the_supplied_code(name, but={name, *bench.asked_before})
        pairs = zip(cases, bench.outcomes(function, cases))
        kept = [case for case, x in pairs if x.failure or succeeds(bench.exercise, case, x)]
        if 2 * len(kept) < len(cases):
            raise bench.refusal("dépend d'une fonction fournie, que la correction a changée")
        return kept


def _to_vary(calls: dict[str, SeenCall]) -> list[Sample]:
    """Return the calls that have the commonest number of arguments."""
    counts = [len(call.sample) for call in calls.values()]
    commonest = max(counts, key=counts.count, default=0)
    return [call.sample for call in calls.values() if len(call.sample) == commonest]


def _to_keep(calls: dict[str, SeenCall]) -> tuple[list[Sample], list[Sample]]:
    """Return the calls to keep as they are: those that pupils can read, then the others."""
    whole = {text: call for text, call in calls.items() if call.is_whole}
    small = [call for text, call in whole.items() if len(text) <= _SMALL][:_MAX_WRITTEN]
    big = [call for text, call in whole.items() if _SMALL < len(text) <= _BIG][:_MAX_BIG]
    shown = [call.sample for call in small if call.is_public and call.is_direct]
    hidden = [call for call in small if not (call.is_public and call.is_direct)]
    return shown, [call.sample for call in (*hidden, *big)]


def _with_a_refusal(cases: list[Case]) -> list[Case]:
    """Make sure of the plainest case that must raise, since the statement asks for it."""
    refused = sorted((case for case in cases if case.must_raise), key=size)[:1]
    unsure = [case for case in refused if not case.origin.is_written]
    return [x._replace(origin=Origin.EDGE) if x in unsure else x for x in cases]


def _weakness_of(cases: list[Case], unreached: list[int]) -> str:
    answers = Counter(repr(case.answers) for case in cases)
    unusual = len(cases) - max(answers.values())
    is_telling = max(map(len, answers)) > _TELLING
    if unreached:
        lack = f"Aucun test ne passe par la ligne {unreached[0]} de votre corrigé"
    elif len(cases) < (2 if is_telling else _FEW_CASES):
        lack = f"Cette question a seulement {counted(len(cases), 'test')}"
    elif unusual < (1 if is_telling else 3):
        lack = "Ses tests attendent presque tous la même réponse"
    else:
        return ""
    return f"{lack} : un code faux peut passer."


def _mirrored(sample: Sample, rank: int) -> Sample:
    value = sample[rank]
    if isinstance(value, dict):
        value = dict(reversed(value.items()))
    return [*sample[:rank], value[::-1] if isinstance(value, list) else value, *sample[rank + 1 :]]


def _has_the_items(answer: Any, value: Any) -> bool:
    if isinstance(answer, Transcript) and isinstance(value, Transcript):
        answer, value = answer.steps[-1], value.steps[-1]
    return same_items(value, answer, _NEAR)
