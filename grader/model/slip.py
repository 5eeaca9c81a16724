"""A slip is one small edit to a pupil's own code. A repair is the fewest that make it right."""

from __future__ import annotations

from enum import Enum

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

    @property
    def is_of_form(self) -> bool:
        return self in (Nature.SYNTAX, Nature.NAME, Nature.IMPORT, Nature.PRINT)


class Rates(NamedTuple):
    """How a teacher marks a wrong function."""

    form: float = 0.2  # the share of its points that a slip of form costs
    logic: float = 0.3  # and any other slip
    pays_known_mistakes: bool = True

    def of(self, nature: Nature) -> float:
        return self.form if nature.is_of_form else self.logic
