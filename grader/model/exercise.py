"""What is asked: exercises, and the assignments (devoirs) that gather them."""

from __future__ import annotations

from enum import Enum
from functools import wraps
from typing import Callable, Sequence, TypeVar

from grader.common.record import NamedTuple
from grader.model.case import Case
from grader.model.mistakes import Rates

_Derived = TypeVar("_Derived")

# The one question that is open while `a_confirmer` is: its key, and its text.
DRAWN_INPUTS = "a_confirmer"
DRAWN_INPUTS_QUESTION = (
    "L'énoncé permet-il un tel cas, avec votre résultat pour seule réponse juste ?"
)

# The work that one second of a limit stands for.
_TURNS_IN_A_SECOND = 20_000_000
_TURNS_IN_VAIN_IN_A_SECOND = 5_000_000
_CALLS_IN_A_SECOND = 3_000_000
# How many times a limit's seconds the clock waits, as it must fire after the count of work.
_SILENCE_FACTOR, _DURATION_FACTOR = 10, 6
_MOST_IN_WEBASSEMBLY = 2**31 - 1
_MAX_BANKS = 64


class Limits(NamedTuple):
    """The limits that a pack states, in seconds. Code is held to the work that they stand for."""

    call: float = 1.0  # for a loop that gets no closer to its end
    batch: float = 15.0  # for all of an exercise's cases
    waiting: float = 2.0  # seconds spent blocked
    memory: int = 1024  # megabytes

    @property
    def patience(self) -> int:
        """Return the turns that a loop may take without getting closer to its end."""
        return round(self.call * _TURNS_IN_VAIN_IN_A_SECOND)

    @property
    def turns(self) -> int:
        """Return the turns that all the loops of a batch may take."""
        return min(round(self.batch * _TURNS_IN_A_SECOND), _MOST_IN_WEBASSEMBLY)

    @property
    def calls(self) -> int:
        """Return the calls that a batch may make to the copy's functions."""
        return min(round(self.batch * _CALLS_IN_A_SECOND), _MOST_IN_WEBASSEMBLY)

    @property
    def disk(self) -> int:
        """Return the megabytes that a worker's folder may hold."""
        return 32

    @property
    def silence(self) -> float:
        """Return the processor seconds that may pass with no reply and next to no work counted."""
        return self.call * _SILENCE_FACTOR

    @property
    def duration(self) -> float:
        """Return the processor seconds that a whole batch may take, as a last resort."""
        return self.batch * _DURATION_FACTOR


class Form(str, Enum):
    """What the pupil writes."""

    FUNCTION = "fonction"
    CLASS = "classe"
    PROGRAM = "programme"
    TESTS = "tests"  # of another exercise's function
    BY_HAND = "a_la_main"  # anything that only the teacher can mark

    @property
    def has_cases(self) -> bool:
        """Tell whether it is marked by being run on a bank."""
        return self not in (Form.TESTS, Form.BY_HAND)


class Signature(NamedTuple):
    """What is known of an exercise without opening its bank."""

    id: str
    title: str
    name: str
    parameters: list[str]
    aliases: list[str]
    uses: list[str]  # transitive, each helper before those that use it
    starter: str
    form: Form = Form.FUNCTION
    supplied: str = ""  # the teacher's code, which is there when the pupil's runs
    skills: Sequence[str] = ()
    subject: str = ""  # the folder that pupils work in, if it is a question of a subject
    home: str = ""  # the module of that folder where it is written
    about: Sequence[str] = ()  # the exercise that it tests, or the functions that a teacher reads
    hints: Sequence[str] = ()  # the teacher's, which a pupil opens one at a time

    @property
    def is_drawn(self) -> bool:
        """Tell whether its cases are drawn. Those of a subject are recorded."""
        return self.form.has_cases and not self.subject

    def header(self, name: str | None = None) -> str:
        """Return the first line of what the pupil writes."""
        if self.form is Form.CLASS:
            return f"class {name or self.name}:"
        is_a_def = self.form in (Form.FUNCTION, Form.TESTS) and "." not in self.name
        return f"def {self.spelt(name)}:" if is_a_def else ""

    def spelt(self, name: str | None = None) -> str:
        """Return its name, with its parameters if it has any."""
        if self.form in (Form.PROGRAM, Form.BY_HAND):
            return name or self.name
        return f"{name or self.name}({', '.join(self.parameters)})"


class Item(NamedTuple):
    """An exercise as an assignment asks for it."""

    exercise: str
    name: str
    weight: float = 1
    starter: str = ""
    forbidden: Sequence[str] = ()  # beside the exercise's own
    required: Sequence[str] = ()


class Terms(NamedTuple):
    """How an assignment counts, in a class and in a term."""

    coefficient: float = 1
    keeps_the_best: bool = False  # of a pupil's attempts, rather than the latest
    late_points: float = 0  # what a late copy loses


class Assignment(NamedTuple):
    """A devoir: exercises that are handed in together, and get one mark."""

    name: str
    title: str
    items: list[Item]
    rates: Rates = Rates()
    scale: float | None = None  # if it is not the pack's
    terms: Terms = Terms()
    subject: str = ""  # that of its exercises


class Arguments(str, Enum):
    """What a function may do to its arguments."""

    INTACT = "intacts"
    FREE = "libres"
    IN_PLACE = "en_place"  # their state after the call is the answer


class Comparison(str, Enum):
    """How an answer is compared with the expected one."""

    EQUAL = "egalite"
    UNORDERED = "sans_ordre"
    PROPERTIES = "proprietes"


class Tolerance(NamedTuple):
    """How far a number may be from the expected one."""

    relative: float = 0
    absolute: float = 0


class Weights(NamedTuple):
    """The points of the criteria that every exercise has."""

    examples: float
    edges: float
    all_cases: float


class Pair(NamedTuple):
    """The ranks of two cases that a property compares."""

    first: int
    second: int


class Property(NamedTuple):
    """A criterion that holds for every right answer, written as an expression."""

    name: str
    expression: str
    points: float
    pairs: list[Pair] | None  # None if it is about one call


class Input(NamedTuple):
    """A line of `entrees`."""

    name: str
    expression: str


class Workload(NamedTuple):
    """The calls that measure a cost, at one size."""

    size: int
    steps: float  # what the statement's formula gives for that size
    cases: list[Case]


class Cost(NamedTuple):
    """A criterion on how the number of steps grows."""

    growth: str  # a formula in n
    hint: str
    points: float
    small: Workload
    large: Workload


class OpenQuestion(NamedTuple):
    """An assumption that the teacher has yet to settle, with the cases that break it."""

    key: str  # as `hypotheses` writes it
    text: str
    cases: list[Case]


class Technique(NamedTuple):
    """A way to work that the statement names: recursion, a dichotomy, doing without `sum`."""

    word: str  # as `demarche` writes it
    share: float | None = None  # of the points, for a right result by another way; None if open
    cost: Cost | None = None  # the calls that show it, if it is known by how its steps grow


class File(NamedTuple):
    """A data file, in the working folder when the pupil's code runs."""

    name: str
    data: bytes


class Exercise(NamedTuple):
    """An exercise with its bank: all that marking needs, but for its known mistakes."""

    signature: Signature
    statement: str
    reminder: str  # what the arguments look like, for a function written for other ones
    forbidden: list[str]
    comparison: Comparison
    tolerance: Tolerance
    points: Weights
    properties: list[Property]
    inputs: list[Input]  # in drawing order
    condition: str
    cases: list[Case]  # the examples, then the others from the smallest
    arguments: Arguments = Arguments.INTACT
    required: Sequence[str] = ()
    files: Sequence[File] = ()
    shared: Sequence[str] = ()  # what sessions and supplied code take from the copy, if it has it
    methods: Sequence[str] = ()  # the headers that a class must have
    cost: Cost | None = None
    is_guessed: bool = False  # nobody has confirmed that the drawn inputs suit the statement
    keyboard: str = ""  # an expression of the inputs: what is typed
    skips_failures: bool = False  # an input on which the reference fails is not drawn
    changes_its_tables: bool = False  # a right copy may change a supplied list or dictionary
    flaws: Sequence[str] = ()  # why it may mark nobody. They are for its author's eyes only
    assumptions: Sequence[str] = ()  # what its ordinary drawn inputs all keep
    questions: Sequence[OpenQuestion] = ()  # their cases are not among `cases`, and cost nothing
    techniques: Sequence[Technique] = ()
    weakness: str = ""  # why its cases are too few to vouch for full marks

    @property
    def is_drawn(self) -> bool:
        """Tell whether some of its cases were not written by hand."""
        return not all(case.origin.is_written for case in self.cases)

    @property
    def method_names(self) -> list[str]:
        return [header.partition("(")[0] for header in self.methods]

    @property
    def keeps_its_arguments(self) -> bool:
        """Tell whether the statement says that the arguments must be left as they are."""
        has_some = self.signature.form is Form.FUNCTION and bool(self.signature.parameters)
        return has_some and self.arguments is Arguments.INTACT

    @property
    def renews_its_tables(self) -> bool:
        """Tell whether each call finds the supplied data whole, even if the last one emptied it."""
        return self.changes_its_tables or self.signature.form is Form.PROGRAM

    def asked_as(self, item: Item) -> Exercise:
        """Return the exercise with the rules that an assignment adds to it."""
        return self._replace(
            forbidden=list(dict.fromkeys([*self.forbidden, *item.forbidden])),
            required=list(dict.fromkeys([*self.required, *item.required])),
        )


def once_per_bank(derive: Callable[[Exercise], _Derived]) -> Callable[[Exercise], _Derived]:
    """Remember what a function derives from each bank.

    An exercise holds lists, which `lru_cache` cannot hash: the identity of its cases is the key.
    """
    known: dict[int, tuple[Exercise, _Derived]] = {}

    @wraps(derive)
    def remembered(exercise: Exercise) -> _Derived:
        found = known.get(id(exercise.cases))
        if found is None:
            if len(known) >= _MAX_BANKS:
                known.clear()
            found = known[id(exercise.cases)] = (exercise, derive(exercise))
        return found[1]

    return remembered
