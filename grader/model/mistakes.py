"""What can be wrong in a function: a slip that one edit mends, or a mistake that the pack knows."""

from __future__ import annotations

from enum import Enum
from typing import Any, List, Mapping

from grader.common.record import NamedTuple


class Nature(str, Enum):
    """What was amiss. The values are what JSON says, and what a hint's `Cause` lines name."""

    SYNTAX = "syntaxe"
    NAME = "nom"
    IMPORT = "import"
    PRINT = "print"
    COMPARISON = "comparaison"
    CONDITION = "condition"
    VARIABLE = "variable"
    CONSTANT = "constante"
    START = "valeur_de_depart"
    BOUND = "borne"
    INDEX = "indice"
    OPERATOR = "operateur"
    PARENTHESES = "parentheses"
    ORDER = "ordre"
    FUNCTION = "fonction"
    ASSIGNMENT = "affectation"
    LOST_RESULT = "resultat_perdu"
    RETURN = "return"
    INDENTATION = "indentation"
    PLACE = "place"
    FLOW = "deroulement"
    UPDATE = "mise_a_jour"
    ADVANCE = "avancement"
    INITIALISATION = "initialisation"
    SPECIAL_CASE = "cas_particulier"
    COPY = "copie"
    SORT = "tri"
    MISSING_STEP = "etape_oubliee"
    EXTRA_STEP = "etape_en_trop"
    CALCULATION = "calcul"
    MISSING_LINE = "instruction_oubliee"

    @property
    def is_of_form(self) -> bool:
        """Tell whether it is a slip of form, and not of logic."""
        return self in (Nature.SYNTAX, Nature.NAME, Nature.IMPORT, Nature.PRINT)


class Rates(NamedTuple):
    """How a teacher marks a wrong function."""

    form: float = 0.2  # the share of its points that a slip of form costs
    logic: float = 0.3  # and any other slip
    pays_known_mistakes: bool = True

    def of(self, nature: Nature) -> float:
        """Return the share of its points that a slip of that nature costs."""
        return self.form if nature.is_of_form else self.logic


class Expect(str, Enum):
    """The kinds of thing that a wrong solution may do on a case."""

    RIGHT = "="
    ANYTHING = "?"  # it depends on a tie
    AMONG = "m"  # it shows only on ties: the detail lists the values that it may give
    ALTERS = "a"  # the right answer, but the arguments are changed
    VALUE = "v"  # the detail is the wrong value
    RAISES = "e"  # the detail is the exception's name
    BREAKS = "p"  # properties alone decide: the detail lists those that it lacks


class Expectation(NamedTuple):
    """What a wrong solution does on one case."""

    kind: Expect
    detail: Any = None

    @property
    def depends_on_ties(self) -> bool:
        return self.kind in (Expect.ANYTHING, Expect.AMONG)

    @property
    def is_surely_wrong(self) -> bool:
        return self.kind is not Expect.RIGHT and not self.depends_on_ties


Variant = List[Expectation]  # one for each case of the bank


class Mistake(NamedTuple):
    """A mistake that the pack knows, with what each of its wrong solutions does on the bank."""

    id: str
    hint: str
    variants: list[Variant]
    worth: float | None = None  # the share of the points that it leaves, if its author says
    questions: Mapping[Nature, str] = {}  # what to ask, if the repair is of that nature
