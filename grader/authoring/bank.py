"""Build one exercise's bank: written cases, drawn ones, a witness for each mistake and mutant."""

from __future__ import annotations

import itertools
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property, partial

from grader.authoring import soundness
from grader.authoring.assumptions import Assumption
from grader.authoring.drawing import DrawError, InputDrawer, draw, search
from grader.authoring.known_mistakes import KnownMistake
from grader.authoring.loading import TURN_LIMIT, describe
from grader.authoring.mutation import Mutant, mutants, out_of_reach
from grader.authoring.reference import Solution
from grader.authoring.schema import Standing
from grader.authoring.scripts import DrawnInput
from grader.authoring.solutions import Solutions
from grader.authoring.sources import ExerciseSource, outline
from grader.authoring.techniques import with_its_calls
from grader.authoring.written import arguments_of, cost_of, written_cases
from grader.common.text import shorten
from grader.judge.comparison import predicate, result_of
from grader.judge.display import call, identity, is_plain, length, literal, size
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise, OpenQuestion, Pair, Property
from grader.model.mistakes import Mistake
from grader.submission.supplied import supplied

_SECOND_CALLS = 30
_POOL = 4  # how many cases are drawn for each one that is kept
_POOL_OF_GUESSES = 1  # a folder of them is imported at once
_MIN_POOL = 300
_FRESH_CASES, _FRESH_GUESSES = 600, 300
_BREAKING_CASES, _BREAKING_POOL = 24, 72  # for each assumption


class Effort(Enum):
    """How much of a bank is made again."""

    REFRESH = auto()  # keep the stored inputs, and work their answers out again
    PROVE = auto()  # also draw what is missing, and close the holes that mutants show
    REDRAW = auto()  # draw, and do no more


def build(
    source: ExerciseSource, stored: list[Case], effort: Effort
) -> tuple[Exercise, list[Mistake]]:
    """Return an exercise with its cases, and its mistakes. The inputs of `stored` are kept."""
    try:
        return _Builder(source, effort).build(stored)
    except DrawError as error:
        raise source.document.error(error.cause, *error.keys) from None


def _redrawn(source: ExerciseSource) -> tuple[Exercise, list[Mistake]]:
    return build(source, [], Effort.REDRAW)


def fresh_cases(inputs: InputDrawer, seed: int) -> list[Case]:
    """Draw other cases than a bank's, to check it against."""
    count = _FRESH_GUESSES if inputs.exercise.skips_failures else _FRESH_CASES
    return draw(inputs, count, seed + 1)


class _Builder:
    def __init__(self, source: ExerciseSource, effort: Effort) -> None:
        self.source = source
        self.effort = effort
        self.exercise = outline(source)
        self.solutions = Solutions(source.root, self.exercise)
        self.inputs = InputDrawer(source.root, self.solutions)
        self.cases: dict[str, Case] = {}  # by their identity

    @cached_property
    def pool(self) -> list[Case]:
        """Return the drawn cases that the bank's are chosen from."""
        count = self.source.spec.cas
        if not count:
            return []
        if self.effort is not Effort.REDRAW:
            factor = _POOL_OF_GUESSES if self.exercise.is_guessed else _POOL
            count = max(count * factor, _MIN_POOL)
        return draw(self.inputs, count, self.source.seed)

    @cached_property
    def fresh(self) -> list[Case]:
        return fresh_cases(self.inputs, self.source.seed) if self.pool else []

    @cached_property
    def mutants(self) -> list[Mutant]:
        return list(mutants(self.solutions))

    def build(self, stored: list[Case]) -> tuple[Exercise, list[Mistake]]:
        self._add(written_cases(self.source, self.solutions, self.inputs.words))
        self._check_properties()
        kept = [case for case in stored if case.origin in (Origin.DRAWN, Origin.WITNESS)]
        if self.effort is Effort.PROVE:  # what a session observes follows the examples
            kept = [case for case in kept if case.is_a_call]
        again = list(filter(None, map(self.solutions.again, kept)))
        self._add(case for case in again if not case.breaks)
        if self.effort is not Effort.REFRESH:
            self._add_drawn_cases()
        questions = list(self._add_what_breaks_an_assumption(again))
        self._check_properties()
        known = self.solutions.mistakes()
        if self.effort is not Effort.REDRAW:
            self._add_witnesses_of_mistakes(known, has_witnesses=bool(kept))
        is_unproved = not any(case.is_telling for case in stored)  # as older banks are
        if self.effort is Effort.PROVE or (self.effort is Effort.REFRESH and is_unproved):
            self._add_witnesses_of_mutants()
        self._check_methods()
        cost = cost_of(self.source, self.solutions, self.inputs.words)
        exercise = self._with_second_calls()._replace(cost=cost, questions=questions)
        techniques = [
            with_its_calls(x, self.solutions, exercise.cases) for x in exercise.techniques
        ]
        exercise = exercise._replace(techniques=techniques)
        exercise = exercise._replace(changes_its_tables=self._changes_its_tables(exercise))
        mistakes = [self._compiled(mistake, exercise.cases) for mistake in known]
        if self.effort is Effort.REDRAW:
            return exercise, mistakes
        flaws = [
            *soundness.flaws_of_the_bank(self.solutions, exercise, mistakes),
            *self._unpaid_holes(exercise),
        ]
        if not flaws:
            flaws += soundness.flaws_as_copies(self.source, (exercise, mistakes), _redrawn)
        cases = self._with_the_telling_ones(exercise.cases)
        exercise = exercise._replace(cases=cases, flaws=list(dict.fromkeys(flaws)))
        undrawn = out_of_reach(self.solutions)
        weakness = soundness.weakness_of(exercise, self._live_mutants(cases), undrawn)
        return exercise._replace(weakness=weakness), mistakes

    def _live_mutants(self, cases: list[Case]) -> Iterator[Mutant]:
        for mutant in mutants(self.solutions):
            if not any(self.solutions.is_wrong(mutant.function, case) for case in cases):
                yield mutant

    def _changes_its_tables(self, exercise: Exercise) -> bool:
        """Tell whether the reference changes one, or is given one to use as it likes."""
        variables = supplied(exercise.signature.supplied).variables
        code = " ".join(command.code for case in exercise.cases for command in case.script)
        if set(variables) & set(re.findall(r"\w+", code)) and not exercise.keeps_its_arguments:
            return True
        for case in exercise.cases if variables else ():
            self.solutions.runner.call(self.solutions.reference, case.given, TURN_LIMIT)
            if self.solutions.runner.stage.has_changed_a_table:
                return True
        return False

    def _with_the_telling_ones(self, cases: list[Case]) -> list[Case]:
        """Flag a few cases that catch every mutant together. A kit keeps those."""
        shown = [n for n, case in enumerate(cases) if not case.may_hold_a_solution]
        shown.sort(key=lambda n: cases[n].origin in (Origin.DRAWN, Origin.SECOND))
        telling: list[int] = []
        for mutant in self.mutants:
            tried = dict.fromkeys([*telling, *shown])
            catching = (n for n in tried if self.solutions.is_wrong(mutant.function, cases[n]))
            rank = next(catching, None)
            if rank is not None and rank not in telling:
                telling.append(rank)
        return [case._replace(is_telling=n in telling) for n, case in enumerate(cases)]

    def _unpaid_holes(self, exercise: Exercise) -> Iterator[str]:
        """Yield a flaw for each mutant that fails a case, and yet keeps every point.

        That can happen where `tous_les_cas` is worth nothing.
        """
        for mutant in () if exercise.points.all_cases else self.mutants:
            is_wrong = partial(self.solutions.is_wrong, mutant.function)
            proof = next(filter(is_wrong, exercise.cases), None)
            if proof and soundness.keeps_every_point(self.solutions, exercise, mutant):
                yield soundness.hole(self.solutions, mutant, proof)

    def _check_methods(self) -> None:
        tried = {command.method for case in self.cases.values() for command in case.script}
        for header in self.exercise.methods if self.source.spec.cas else ():
            if header.partition("(")[0] not in tried:
                cause = f"avec la correction, aucun appel de {header} ne réussit"
                raise self.source.document.error(cause, "methodes")

    def _compiled(self, mistake: KnownMistake, cases: list[Case]) -> Mistake:
        variants = [self.solutions.expectations(variant, cases) for variant in mistake.variants]
        hint = mistake.hint
        return Mistake(mistake.id, hint.text, variants, hint.worth, hint.questions)

    def _add(self, cases: Iterable[Case | None]) -> None:
        for case in filter(None, cases):
            self.cases.setdefault(identity(case), case)

    def _add_drawn_cases(self) -> None:
        """Pick the missing cases all over a large pool: Hypothesis starts tiny, and repeats."""
        drawn = sum(case.origin is Origin.DRAWN for case in self.cases.values())
        missing = self.source.spec.cas - drawn
        if missing > 0:
            new = [case for case in self.pool if identity(case) not in self.cases]
            chance = random.Random(self.source.seed)
            if self.exercise.is_guessed:
                self._add(with_varied_answers(chance.sample(new, len(new)))[:missing])
            else:
                self._add(chance.sample(new, min(missing, len(new))))

    def _add_what_breaks_an_assumption(self, stored: list[Case]) -> Iterator[OpenQuestion]:
        """Add the cases of each assumption that is lifted, and yield those of the open ones."""
        for key, standing in self.source.spec.hypotheses.items():
            if standing is Standing.GUARANTEED or not self.source.spec.cas:
                continue
            cases = [case for case in stored if case.breaks == key]
            if not cases:
                inputs = InputDrawer(self.source.root, self.solutions, key)
                cases = self._most_telling(draw(inputs, _BREAKING_POOL, self.source.seed))
            if standing is Standing.LIFTED:
                self._add(cases)
            elif cases:
                yield OpenQuestion(key, Assumption.of(key).question, sorted(cases, key=size))

    def _most_telling(self, pool: list[Case]) -> list[Case]:
        """Keep a few cases of varied answers, and one for each mutant that needs such a case."""
        kept = with_varied_answers(pool)[:_BREAKING_CASES]
        for mutant in self.mutants:
            is_wrong = partial(self.solutions.is_wrong, mutant.function)
            if not any(map(is_wrong, (*kept, *self.cases.values()))):
                kept += itertools.islice(filter(is_wrong, pool), 1)
        return kept

    def _add_witnesses_of_mistakes(self, known: list[KnownMistake], has_witnesses: bool) -> None:
        for variant in (variant for mistake in known for variant in mistake.variants):
            shows = partial(self._shows, variant)
            known_cases = [x for x in self.cases.values() if has_witnesses or _is_a_fit_witness(x)]
            if not any(map(shows, known_cases)):
                self._find_witness(shows)

    def _shows(self, variant: Solution, case: Case) -> bool:
        return self.solutions.expectation(variant, case).is_surely_wrong

    def _find_witness(self, shows: Callable[[Case], bool]) -> None:
        """Add the smallest case that can be found to show a mistake."""
        found = []

        def record(case: Case) -> bool:
            if not shows(case):
                return False
            found.append(case)
            return True

        if self.source.spec.cas:
            search(self.inputs, record, tries=200, budget=400)
        self._add_witness(found[::-1] or filter(shows, self.pool))

    def _add_witnesses_of_mutants(self) -> None:
        """Add a witness for each mutant that no case catches, and forget those that do no harm."""
        for mutant in list(self.mutants):
            is_wrong = partial(self.solutions.is_wrong, mutant.function)
            if not any(map(is_wrong, self.cases.values())):
                proofs = list(filter(is_wrong, self.pool)) or list(filter(is_wrong, self.fresh))
                self._add_witness(proofs)
                if not proofs:
                    self.mutants.remove(mutant)

    def _add_witness(self, cases: Iterable[Case]) -> None:
        """Add the shortest of these cases that has one answer, and of those the first."""
        smallest = min(cases, key=lambda case: (len(case.answers) > 1, length(case)), default=None)
        if smallest:
            self._add([smallest._replace(origin=Origin.WITNESS)])

    def _with_second_calls(self) -> Exercise:
        """Return the exercise with its cases in order, and the pairs that properties compare."""
        by_size = sorted(self.cases.values(), key=size)
        by_size = [case for case in by_size if case.is_a_call and not case.must_raise]
        firsts = by_size[:: max(1, len(by_size) // _SECOND_CALLS)]
        properties = self.exercise.properties
        links = [self._second_calls(rank, firsts) for rank in range(len(properties))]
        self._add(second for pairs in links for _, second in pairs)
        cases = self._in_order()
        ranks = {identity(case): rank for rank, case in enumerate(cases)}
        paired = [_paired(property, pairs, ranks) for property, pairs in zip(properties, links)]
        return self.exercise._replace(cases=cases, properties=paired)

    def _in_order(self) -> list[Case]:
        examples = [case for case in self.cases.values() if case.origin is Origin.EXAMPLE]
        others = [case for case in self.cases.values() if case.origin is not Origin.EXAMPLE]
        others.sort(key=size)
        if self.exercise.is_guessed:  # an endless loop on a guess must not hide a written case
            others.sort(key=lambda case: (not case.origin.is_written, bool(case.breaks)))
        return examples + others

    def _second_calls(self, rank: int, firsts: list[Case]) -> list[tuple[Case, Case]]:
        if not self.source.spec.proprietes[rank].appel:
            return []
        pairs = []
        for first in firsts:
            arguments = self._second_arguments(rank, first)
            second = self.solutions.case(Origin.SECOND, DrawnInput(arguments))
            if second and not second.must_raise:
                self._check(rank, first, self._values(first)[0], self._values(second)[0])
                pairs.append((first, second))
        return pairs

    def _second_arguments(self, rank: int, first: Case) -> list[object]:
        given = dict(zip(self.source.signature.parameters, first.arguments))
        code = self.source.spec.proprietes[rank].appel
        try:
            return arguments_of(self.source, code, {**self.inputs.words, **given}) or []
        except Exception as error:
            cause = f"appel illisible ({describe(error)})"
            raise self.source.document.error(cause, "proprietes", rank, "appel") from None

    def _values(self, case: Case) -> list[object]:
        values = case.answers or [self.solutions.outcome(self.solutions.reference, case).value]
        return [result_of(case, value) for value in values]

    def _check_properties(self) -> None:
        single = [n for n, each in enumerate(self.exercise.properties) if each.pairs is None]
        for rank in single:
            for case in self.cases.values():
                for value in self._values(case) if case.is_a_call and not case.must_raise else ():
                    self._check(rank, case, value, None)

    def _check(self, rank: int, case: Case, value: object, other: object) -> None:
        """Refuse a property that the reference's own result does not have."""
        try:
            holds = predicate(self.exercise, self.exercise.properties[rank])
            if holds(value, other, *case.arguments):
                return
            cause = "cette propriété est fausse"
        except Exception as error:
            cause = f"cette propriété ne se calcule pas ({describe(error)})"
        shown = shorten(call(self.solutions.name, case.arguments), 300)
        cause += f" pour {shown}, qui donne {shorten(literal(value), 200)}"
        raise self.source.document.error(cause, "proprietes", rank, "verifie")


def with_varied_answers(cases: list[Case]) -> list[Case]:
    """Take a case of each answer in turn, as wide inputs mostly give `False`, or nothing found."""
    by_answer = defaultdict(list)
    for case in cases:
        by_answer[repr(case.answers)].append(case)
    rounds = itertools.zip_longest(*by_answer.values())
    return [case for each_round in rounds for case in each_round if case]


def _is_a_fit_witness(case: Case) -> bool:
    """Tell whether a case is simple enough to spare the search for a smaller one.

    Shrinking is most of the work, and one small case often shows several mistakes.
    """
    return len(case.answers) < 2 and is_plain(case)


def _paired(property: Property, links: list[tuple[Case, Case]], ranks: dict[str, int]) -> Property:
    pairs = [Pair(*(ranks[identity(case)] for case in link)) for link in links]
    return property._replace(pairs=pairs) if pairs else property
