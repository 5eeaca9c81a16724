"""What can be said for sure without knowing the cause: how a call fails, and when calls fail."""

from __future__ import annotations

import itertools
from typing import Any, Callable, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.common.text import listed, shorten
from grader.diagnosis import differences
from grader.diagnosis.evidence import Evidence, shrunk_example
from grader.diagnosis.exceptions import explain_failure, missing_name, place_of
from grader.diagnosis.translations import type_name
from grader.judge.comparison import altered, broken_properties, result_of
from grader.judge.display import has_an_empty_argument, literal
from grader.judge.sessions import steps_of
from grader.marking.criteria import leaves
from grader.marking.guesses import unused_parameters
from grader.model.case import Case
from grader.model.exercise import Arguments, Exercise
from grader.model.outcome import Example, Failure
from grader.model.result import Problem
from grader.model.values import Opaque, Printed, Raised

WHY_NONE = (
    "Finit-elle sans passer par un return, "
    "ou renvoie-t-elle une variable restée à sa valeur de départ ?"
)
_BY_HAND = "Déroule ta fonction à la main sur cet appel, pour voir où elle s'écarte de l'énoncé."

# What `when_wrong` may say of the arguments.
_NOUNS: dict[type, str] = {
    list: "la liste",
    tuple: "la liste",
    str: "la chaîne",
    dict: "le dictionnaire",
    set: "l'ensemble",
}
_NUMBERS = (int, float)
_MIN_FAILURES = 6  # fewer share a trait by chance
_MIN_PRECISION = 0.5  # of the cases that have the trait, the share that fail
_MAX_SHARE = 0.9  # of all the cases, for a trait to say anything
_SAMPLE = 100  # cases that are read, to tell whether one argument is looked for in another
_OF_A_TINY_COLLECTION: dict[str, Callable[[Any], object]] = {
    "est vide": lambda items: len(items) == 0,
    "n'a qu'un élément": lambda items: len(items) == 1,
    "a moins de deux éléments": lambda items: len(items) < 2,
}
_OF_A_COLLECTION: dict[str, Callable[[Any], object]] = {
    "a plusieurs éléments": lambda items: len(items) > 1,
    "a plus de deux éléments": lambda items: len(items) > 2,
    "a un nombre pair d'éléments": lambda items: len(items) % 2 == 0,
    "a un nombre impair d'éléments": lambda items: len(items) % 2 == 1,
    "contient des doublons": lambda items: len(set(map(repr, items))) < len(items),
    "n'a aucun doublon": lambda items: len(set(map(repr, items))) == len(items),
    "contient trois fois le même élément": lambda items: max(map(items.count, items)) > 2,
    "n'est pas dans l'ordre croissant": lambda items: list(items) != sorted(items),
    "contient un nombre négatif": lambda items: any(each < 0 for each in _numbers(items)),
    "contient un zéro": lambda items: 0 in _numbers(items),
}
_OF_A_NUMBER: dict[str, Callable[[Any], object]] = {
    "vaut 0": lambda value: value == 0,
    "vaut 1": lambda value: value == 1,
    "dépasse 1": lambda value: value > 1,
    "est négatif": lambda value: value < 0,
    "est pair": lambda value: value % 2 == 0,
    "est impair": lambda value: value % 2 == 1,
}
_OF_A_VALUE_AMONG: dict[str, Callable[[Any, Any], object]] = {
    "est dans": lambda value, items: value in items,
    "n'est pas dans": lambda value, items: value not in items,
    "est le dernier élément de": lambda value, items: value == items[-1],
    "est le premier élément de": lambda value, items: value == items[0],
    "dépasse tous les éléments de": lambda value, items: value > max(items),
    "est en dessous de tous les éléments de": lambda value, items: value < min(items),
}


def describe(evidence: Evidence, example: Example) -> Problem:
    """Say how this call goes wrong. The problem does not hold the call yet."""
    outcome = example.outcome
    if outcome.withheld:
        return Problem(_BY_HAND)
    last = _last_steps(example)
    got, expected = last or (None, next(iter(example.case.answers), None))
    if isinstance(expected, Raised) and not outcome.stopped:
        return _of_a_refusal(evidence, example, expected, got)
    if outcome.failure:
        return _of_a_failure(evidence, example, outcome.failure)
    if last:
        return Problem(_of_a_step(evidence, example.case, got, expected))
    return Problem(_of_a_value(evidence, example.case, outcome.value))


def of_the_smallest_failure(evidence: Evidence) -> Problem:
    """Describe the smallest call that fails, which is the best help when no rule answers."""
    problem = describe(evidence, evidence.example)
    if problem.mistake:
        return if_only_when_empty(evidence, evidence.with_counterexample(problem))
    example = shrunk_example(evidence)
    problem = describe(evidence, example)
    when = when_wrong(evidence.exercise, evidence.run.checklist.right)
    sentences = [when] if when and problem.explanation == _BY_HAND else [when, problem.explanation]
    if evidence.slips:
        sentences = [each for each in sentences if each != _BY_HAND]
    elif all(outcome.failure for outcome in evidence.outcomes):
        sentences.append(evidence.exercise.reminder)
    explanation = " ".join(filter(None, sentences))
    return evidence.with_counterexample(
        problem._replace(explanation=explanation, mistake=None), example
    )


def if_only_when_empty(evidence: Evidence, problem: Problem) -> Problem:
    """Say when the function fails, if that is only on empty arguments.

    Such a call is shown only if nothing else fails, and the pupil should know it.
    """
    cases = evidence.exercise.cases
    if not all(has_an_empty_argument(cases[rank]) for rank in evidence.wrong):
        return problem
    when = when_wrong(evidence.exercise, evidence.run.checklist.right)
    return problem._replace(explanation=f"{when} {problem.explanation}".strip())


def alteration(exercise: Exercise, example: Example) -> str:
    """Say what the call has made of an argument, or return "" if it changed none."""
    ranks = altered(exercise, example.case, example.outcome)
    after = example.outcome.after or []
    if not ranks or len(after) != len(example.case.arguments):
        return ""
    name = exercise.signature.parameters[ranks[0]]
    return f"Après l'appel, l'argument {name} vaut {shorten(literal(after[ranks[0]]), 200)}."


def _last_steps(example: Example) -> tuple[Any, Any] | None:
    """Return what a session's last command gave and should have, if the session got there."""
    case, outcome = example.case, example.outcome
    got = steps_of(case, outcome.value)
    return (got[-1], case.answers[0].steps[-1]) if got and case.answers else None


def _of_a_refusal(evidence: Evidence, example: Example, expected: Raised, got: object) -> Problem:
    """Describe a call that must raise an exception, and does not raise that one."""
    failure, value = example.outcome.failure, got or example.outcome.value
    if failure or isinstance(got, Raised):
        fact = "Ta fonction s'arrête sur une autre erreur."
    elif isinstance(value, Opaque) and expected.kinds[0] in literal(value):
        fact = "Ta fonction renvoie cette exception comme un résultat, sans la lever."
    else:
        fact = "Ta fonction l'accepte."
    explanation = f"L'énoncé demande de refuser cet appel, en levant {expected.kinds[0]}. {fact}"
    place = failure and place_of(evidence.linked, failure, evidence.right_helpers)
    return Problem(explanation, place=place)


def _of_a_step(evidence: Evidence, case: Case, got: Any, expected: Any) -> str:
    """Describe what the last command of a session gave."""
    if isinstance(got, Raised):
        return f"Cette instruction s'arrête sur une erreur ({got.kinds[0]})."
    if isinstance(got, Printed) and isinstance(expected, Printed):
        said = differences.of_an_output(evidence.exercise, got, expected)
        return said or _of_a_step(evidence, case, got.value, expected.value)
    said = _of_a_changed_argument(evidence.exercise, case)
    if said:
        return said
    alone = Case(case.origin, case.arguments, [expected])
    if not case.script[-1].code.isidentifier():
        return _of_a_value(evidence, alone, got)
    return differences.of_one_call(evidence.exercise, alone._replace(arguments=[]), got) or _BY_HAND


def _of_a_changed_argument(exercise: Exercise, case: Case) -> str:
    """Describe a last command that finds an argument changed, or return ""."""
    name = case.script[-1].code
    call = f"{exercise.signature.name}("
    is_passed = any(call in command.code for command in case.script[:-1])
    assignments = [each.code for each in case.script if each.code.startswith(f"{name} = ")]
    is_a_result = bool(assignments) and call in assignments[0]
    is_an_argument = name.isidentifier() and is_passed and not is_a_result
    if is_an_argument and exercise.arguments is Arguments.INTACT:
        return f"Ta fonction modifie {name} : celui qui l'appelle perd ses données."
    return ""


def _of_a_failure(evidence: Evidence, example: Example, failure: Failure) -> Problem:
    """Describe an exception or a stop, going back to a line that failed as the file loaded."""
    linked, limits = evidence.linked, evidence.run.limits
    said = _of_the_setting(evidence.exercise, example.case, failure)
    if said:
        return Problem(said, place=place_of(linked, failure, evidence.right_helpers))
    name = missing_name(failure)
    for rank, earlier in example.load_failures.items():
        if name in linked.steps[rank].piece.binds:
            cause = explain_failure(linked, earlier, limits)
            lead = f"Ta fonction a besoin de {name}, mais la ligne qui le crée a échoué."
            return Problem(f"{lead} {cause.explanation}", place=cause.place)
    if name and linked.entry.module.binding(name):
        return Problem(
            f"Ta fonction a besoin de la variable globale {name}, qui vient du clavier ou d'une "
            "partie du fichier qui n'est pas lancée. Elle doit travailler sur ses paramètres "
            "seulement.",
            "variable_globale",
            place=place_of(linked, failure),
        )
    return explain_failure(linked, failure, limits, evidence.right_helpers)


def _of_the_setting(exercise: Exercise, case: Case, failure: Failure) -> str:
    """Describe an exception that the keyboard, a file or a teacher's assertion explains, if any."""
    keys = [key for command in case.script for key in command.keys]
    if failure.kind == "InputCalled" and keys:
        return (
            "Ta fonction demande plus de saisies que l'énoncé n'en prévoit : ici, il y en a "
            f"{len(keys)}. Cet input est-il de trop, ou ta boucle fait-elle un tour de trop ?"
        )
    if failure.kind in ("FileNotFoundError", "SandboxRefusal") and exercise.files:
        names = listed(file.name for file in exercise.files)
        return (
            f"Ce fichier est introuvable. L'exercice fournit {names}, dans le dossier courant : "
            "son nom suffit, sans chemin."
        )
    if failure.kind == "AssertionError" and case.script and not failure.frames:
        message = f" : « {shorten(failure.message, 300)} »" if failure.message else ""
        return f"Une assertion de ce test est fausse{message}."
    return ""


def _of_a_value(evidence: Evidence, case: Case, value: Any) -> str:
    """Describe a wrong result, by the most useful fact that holds."""
    exercise, value = evidence.exercise, result_of(case, value)
    if value is None and not case.script:
        return f"Ici, ta fonction renvoie None. {WHY_NONE}"
    if case.answers and _family(value) not in map(_family, case.answers):
        got = type_name(_kind_of(value))
        return f"Ta fonction renvoie {got}, alors qu'on attend {_family(case.answers[0])}."
    unused = unused_parameters(evidence.linked.entry, exercise)
    if unused:
        return f"Ta fonction n'utilise pas son paramètre {unused[0]}."
    is_a_whole_call = len(case.arguments) == len(exercise.signature.parameters)
    broken = broken_properties(exercise, case, value) if is_a_whole_call else []
    if broken:
        return f"Ce résultat ne respecte pas la règle « {broken[0]} »."
    return differences.of_one_call(exercise, case, value) or _of_every_value(evidence) or _BY_HAND


def _of_every_value(evidence: Evidence) -> str:
    if evidence.run.is_beside_references:
        return ""  # only an `Example` may be quoted
    returned = []
    for rank in evidence.wrong:
        case, value = evidence.exercise.cases[rank], evidence.outcomes[rank].value
        if value is not None and not case.script:
            returned.append((case, value))
    return differences.of_all_calls(returned)


def _kind_of(value: object) -> str:
    """Return the name of a value's type. An `Opaque` gives that of the value it stands for."""
    return getattr(value, "kind", type(value).__name__)


def _family(value: object) -> str:
    """Name a value's type in French, taking all numbers as one, and a tuple as a list."""
    kind = _kind_of(value)
    if kind in ("int", "float", "Decimal", "Fraction"):
        return "un nombre"
    return type_name("list" if kind == "tuple" else kind)


class _Trait(NamedTuple):
    """Something that may be true of a call's arguments, such as « la liste est vide »."""

    words: str
    test: Callable[..., object]
    parameters: Sequence[int]
    is_tiny: bool = False  # an empty or one-item collection is worth naming, even for one case

    def holds_for(self, case: Case) -> bool:
        try:
            return bool(self.test(*(case.arguments[rank] for rank in self.parameters)))
        except (TypeError, ValueError, LookupError, AttributeError):
            return False


def when_wrong(exercise: Exercise, right: Sequence[bool]) -> str:
    """Name a trait that every failing case has and few others do, or return ""."""
    cases = exercise.cases
    wrong = [case for case, is_right in zip(cases, right) if not is_right]
    if not wrong or len(right) != len(cases) or not any(case.arguments for case in cases):
        return ""
    traits = list(_traits(exercise))
    words = _shared_trait(traits, wrong, cases) or _shared_trait_or_empty(traits, wrong, cases)
    if not words and all(len(case.answers) > 1 for case in wrong) and len(wrong) >= _MIN_FAILURES:
        words = "plusieurs réponses sont à égalité"
    return words and f"Sur nos essais, ta fonction ne se trompe que quand {words}."


def _shared_trait(traits: list[_Trait], wrong: list[Case], cases: list[Case]) -> str:
    """Name the rarest trait that all the failing cases have, if it is no coincidence."""
    counts = {}
    for trait in traits:
        if (trait.is_tiny or len(wrong) >= _MIN_FAILURES) and all(map(trait.holds_for, wrong)):
            count = sum(map(trait.holds_for, cases))
            is_precise = trait.is_tiny or len(wrong) >= _MIN_PRECISION * count
            if is_precise and count <= _MAX_SHARE * len(cases):
                counts[trait.words] = count
    return min(counts, key=counts.__getitem__, default="")


def _shared_trait_or_empty(traits: list[_Trait], wrong: list[Case], cases: list[Case]) -> str:
    """Name a trait that all the failing cases have, but for those with an empty argument."""
    emptinesses = [each for each in traits if each.is_tiny and each.words.endswith("vide")]
    for empty in emptinesses:
        others = [case for case in wrong if not empty.holds_for(case)]
        words = _shared_trait(traits, others, cases) if 0 < len(others) < len(wrong) else ""
        if words and not words.endswith("éléments"):
            return f"{words}, ou quand {empty.words}"
    return ""


def _traits(exercise: Exercise) -> Iterator[_Trait]:
    """Yield the traits that suit the types of the exercise's arguments."""
    cases, names = exercise.cases, exercise.signature.parameters
    first = next(case.arguments for case in cases if case.arguments)
    nouns = {rank: _NOUNS.get(type(value)) for rank, value in enumerate(first)}
    collections = [rank for rank in nouns if nouns[rank]]
    numbers = [rank for rank in nouns if type(first[rank]) in _NUMBERS]
    for rank in collections:
        subject = f"{nouns[rank]} {names[rank]}" if len(collections) > 1 else nouns[rank]
        for words, test in {**_OF_A_TINY_COLLECTION, **_OF_A_COLLECTION}.items():
            yield _Trait(f"{subject} {words}", test, [rank], words in _OF_A_TINY_COLLECTION)
    for rank, (words, test) in itertools.product(numbers, _OF_A_NUMBER.items()):
        yield _Trait(f"{names[rank]} {words}", test, [rank])
    for value, items in itertools.product(nouns, collections):
        is_among = _Trait("", _OF_A_VALUE_AMONG["est dans"], [value, items])
        if value != items and any(map(is_among.holds_for, cases[:_SAMPLE])):
            for words, among in _OF_A_VALUE_AMONG.items():
                yield _Trait(f"{names[value]} {words} {names[items]}", among, [value, items])


def _numbers(items: object) -> list[Any]:
    return [leaf for leaf in leaves(items) if type(leaf) in _NUMBERS]
