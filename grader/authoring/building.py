"""Build one exercise's bank: written cases, drawn ones, and a witness for each mistake and mutant."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from grader.authoring.calls import arguments_of, written_cases
from grader.authoring.drawing import DrawError, Inputs, draw, search
from grader.authoring.mutation import survivors
from grader.authoring.running import describe
from grader.authoring.solutions import Function, Solutions
from grader.authoring.sources import Source
from grader.judge.comparison import predicate
from grader.judge.display import call, literal, size
from grader.judge.mistakes import showing_cases
from grader.model import Case, Exercise, Mistake, Origin, Property
from grader.text import shorten

SECOND_CALLS = 30
POOL = 6  # how many cases are drawn for each one that is kept
MIN_POOL = 300


def build(source: Source, stored: list[Case], prove: bool, fresh: bool = False) -> tuple[Exercise, list[Mistake]]:
    """Keep the inputs of `stored`. `prove` closes the holes that mutants show; `fresh` draws, and does no more."""
    try:
        return _Builder(source, fresh).build(stored, prove)
    except DrawError as error:
        raise source.document.error(error.cause, *error.keys) from None


def outline(source: Source) -> Exercise:
    """The exercise without its cases."""
    spec = source.spec
    return Exercise(
        source.signature,
        spec.enonce,
        " ".join(spec.rappel.split()),
        spec.interdit,
        spec.comparaison,
        [spec.tolerance.relative, spec.tolerance.absolue],
        [spec.criteres.exemples, spec.criteres.cas_limites, spec.criteres.tous_les_cas],
        [Property(p.nom, p.verifie, p.points, [] if p.appel else None) for p in spec.proprietes],
        [list(line) for line in spec.entrees.items()],
        spec.condition,
        [],
    )


class _Builder:
    def __init__(self, source: Source, fresh: bool) -> None:
        self.source = source
        self.fresh = fresh
        self.exercise = outline(source)
        self.solutions = Solutions(source.root, self.exercise)
        self.inputs = Inputs(source.root, self.exercise)
        self.cases: dict[str, Case] = {}

    @cached_property
    def pool(self) -> list[Case]:
        count = self.source.spec.cas
        return draw(self.inputs, self.solutions, count if self.fresh else max(count * POOL, MIN_POOL), self.source.seed)

    def build(self, stored: list[Case], prove: bool) -> tuple[Exercise, list[Mistake]]:
        self._add(written_cases(self.source, self.solutions, self.inputs.words))
        self._check_properties(list(self.cases.values()))
        kept = [case for case in stored if case.origin in (Origin.DRAWN, Origin.WITNESS)]
        self._add(self.solutions.case(case.origin, case.arguments) for case in kept)
        if prove or self.fresh:
            self._top_up()
        self._check_properties(list(self.cases.values()))
        known = self.solutions.mistakes()
        for mistake in [] if self.fresh else known:
            for variant in mistake.variants:
                shows = partial(self._shows, variant)
                if not (kept and any(map(shows, self.cases.values()))):
                    self._witness(shows)
        for mutant in survivors(self.solutions, list(self.cases.values())) if prove else []:
            wrong = partial(self.solutions.is_wrong, mutant.function)
            if not any(map(wrong, self.cases.values())):
                self._pin(filter(wrong, self.pool))
        exercise = self._with_second_calls()
        expect = self.solutions.expectations
        return exercise, [
            Mistake(m.id, m.hint, [expect(variant, exercise.cases) for variant in m.variants]) for m in known
        ]

    def _add(self, cases: Iterable[Case | None]) -> None:
        for case in filter(None, cases):
            self.cases.setdefault(literal(case.arguments), case)

    def _top_up(self) -> None:
        """Hypothesis starts with tiny inputs and repeats itself, so cases are picked from all over a large pool."""
        missing = self.source.spec.cas - sum(case.origin is Origin.DRAWN for case in self.cases.values())
        if missing > 0:
            new = [case for case in self.pool if literal(case.arguments) not in self.cases]
            self._add(random.Random(self.source.seed).sample(new, min(missing, len(new))))

    def _shows(self, variant: Function, case: Case) -> bool:
        return bool(showing_cases([self.solutions.expectation(variant, case)]))

    def _witness(self, shows: Callable[[Case], bool]) -> None:
        found = []

        def record(case: Case) -> bool:
            shown = shows(case)
            found.extend([case] * shown)
            return shown

        search(self.inputs, self.solutions, record, tries=200, budget=400)
        self._pin(found[::-1] or filter(shows, self.pool))

    def _pin(self, cases: Iterable[Case]) -> None:
        """Keep the shortest, and of those the first."""
        smallest = min(cases, key=lambda case: (len(case.answers) > 1, size(case.arguments)[0]), default=None)
        self._add([smallest and smallest._replace(origin=Origin.WITNESS)])

    def _with_second_calls(self) -> Exercise:
        by_size = sorted(self.cases.values(), key=lambda case: size(case.arguments))
        firsts = by_size[:: max(1, len(by_size) // SECOND_CALLS)]
        links = [
            [(first, second) for first in firsts for second in self._second_call(rank, first)] if spec.appel else None
            for rank, spec in enumerate(self.source.spec.proprietes)
        ]
        self._add(second for pairs in links for _, second in pairs or [])
        examples = [case for case in self.cases.values() if case.origin is Origin.EXAMPLE]
        others = [case for case in self.cases.values() if case.origin is not Origin.EXAMPLE]
        cases = examples + sorted(others, key=lambda case: size(case.arguments))
        ranks = {literal(case.arguments): rank for rank, case in enumerate(cases)}
        properties = list(self.exercise.properties)
        for rank, pairs in enumerate(links):
            if pairs:
                ranked = [[ranks[literal(case.arguments)] for case in pair] for pair in pairs]
                properties[rank] = properties[rank]._replace(pairs=ranked)
        return self.exercise._replace(cases=cases, properties=properties)

    def _second_call(self, rank: int, first: Case) -> list[Case]:
        scope = {**self.inputs.words, **dict(zip(self.source.signature.parameters, first.arguments))}
        try:
            arguments = arguments_of(self.source, self.source.spec.proprietes[rank].appel, scope) or []
        except Exception as error:
            raise self.source.document.error(
                f"appel illisible ({describe(error)})", "proprietes", rank, "appel"
            ) from None
        second = self.solutions.case(Origin.SECOND, arguments)
        if second:
            self._check(rank, first, self._values(first)[0], self._values(second)[0])
        return [second] if second else []

    def _values(self, case: Case) -> list[object]:
        reference = self.solutions.namespace[self.solutions.name]
        return case.answers or [next(self.solutions.outcomes(reference, case)).value]

    def _check_properties(self, cases: list[Case]) -> None:
        for rank, property in enumerate(self.exercise.properties):
            for case in cases if property.pairs is None else []:
                for value in self._values(case):
                    self._check(rank, case, value, None)

    def _check(self, rank: int, case: Case, value: object, other: object) -> None:
        try:
            if predicate(self.exercise, self.exercise.properties[rank].expression)(*case.arguments, value, other):
                return
            cause = "cette propriété est fausse"
        except Exception as error:
            cause = f"cette propriété ne se calcule pas ({describe(error)})"
        shown = f"{shorten(call(self.solutions.name, case.arguments), 300)}, qui donne {shorten(literal(value), 200)}"
        raise self.source.document.error(f"{cause} pour {shown}", "proprietes", rank, "verifie")
