"""Ask the pupil about the lines that a repair changes, without saying how it changes them."""

from __future__ import annotations

import re
from typing import Mapping, Sequence

from grader.model.mistakes import Nature
from grader.model.result import Place, Problem, Slip

_QUESTIONS = {
    Nature.SYNTAX: "Python ne peut pas lire cette ligne. Que manque-t-il, ou qu'y a-t-il en trop ?",
    Nature.NAME: "chaque nom est-il écrit exactement comme là où il est défini ?",
    Nature.IMPORT: "tout ce que cette ligne utilise a-t-il été importé ?",
    Nature.PRINT: "afficher un résultat, est-ce la même chose que le renvoyer ?",
    Nature.COMPARISON: (
        "ta comparaison dit-elle ce que tu veux ? Vérifie son sens, et le cas de l'égalité."
    ),
    Nature.CONDITION: "dans quels cas, exactement, cette condition est-elle vraie ?",
    Nature.VARIABLE: "que contient chaque variable ici, et est-ce bien celle qu'il faut ?",
    Nature.CONSTANT: "la valeur écrite ici est-elle bien celle qu'il faut, et du bon type ?",
    Nature.START: "cette valeur de départ convient-elle, quelles que soient les données ?",
    Nature.BOUND: "le compte est-il juste ? Regarde où tu commences, et où tu t'arrêtes.",
    Nature.INDEX: "prends-tu ici le bon élément ? Distingue un indice, et ce qu'il désigne.",
    Nature.OPERATOR: "chaque opérateur fait-il bien le calcul que tu as en tête ?",
    Nature.PARENTHESES: "dans quel ordre Python fait-il ces opérations ?",
    Nature.ORDER: "les éléments de cette ligne sont-ils écrits dans le bon ordre ?",
    Nature.FUNCTION: "que fait, exactement, chaque fonction ou méthode dont tu as besoin ici ?",
    Nature.ASSIGNMENT: (
        "que contient ta variable avant cette ligne, et que doit-elle contenir après ?"
    ),
    Nature.LOST_RESULT: "que renvoie ce calcul, et que devient ce qu'il renvoie ?",
    Nature.RETURN: "après cette ligne, ta fonction peut-elle finir sans avoir rien renvoyé ?",
    Nature.INDENTATION: (
        "quand, et combien de fois, cette ligne doit-elle s'exécuter ? Regarde son indentation."
    ),
    Nature.PLACE: "à quel moment, et combien de fois, cette ligne doit-elle s'exécuter ?",
    Nature.FLOW: "après cette ligne, Python va-t-il bien là où tu le veux ?",
    Nature.UPDATE: "à ce moment, mets-tu à jour tout ce qui doit l'être ?",
    Nature.ADVANCE: "qu'est-ce qui change à chaque tour, et rapproche cette boucle de sa fin ?",
    Nature.INITIALISATION: "tout ce que tu lis ici a-t-il déjà une valeur, dans tous les cas ?",
    Nature.SPECIAL_CASE: "cette ligne convient-elle à tous les cas que l'énoncé permet ?",
    Nature.COPY: "travailles-tu sur une nouvelle liste, ou sur une liste qui sert aussi ailleurs ?",
    Nature.SORT: "à cet endroit, d'après quoi les éléments sont-ils rangés ou comparés ?",
    Nature.MISSING_STEP: "ce calcul va-t-il jusqu'au bout de ce que demande l'énoncé ?",
    Nature.EXTRA_STEP: "tout ce que fait cette ligne est-il demandé par l'énoncé ?",
    Nature.CALCULATION: "que vaut ce calcul sur cet appel, et que devrait-il valoir ?",
    Nature.MISSING_LINE: "ne manque-t-il pas une instruction, juste avant ou juste après ?",
}
_A_LATER_QUESTION = r"(?<=[.?] )[^.?]*(?:\.\w[^.?]*)*\?\s*"


def with_questions(problem: Problem, slips: Sequence[Slip]) -> Problem:
    """Add a question on each slip that the problem does not already cover.

    If it covers none, its own questions were beside the point, and they go.
    """
    said = [slip for slip in slips if _covers(problem, slip)]
    if slips and not said:
        problem = problem._replace(explanation=without_its_questions(problem.explanation))
    return at_the_slips(problem, [slip for slip in slips if slip not in said], {}, said)


def without_its_questions(explanation: str) -> str:
    """Remove the questions that follow an explanation's first sentence."""
    return re.sub(_A_LATER_QUESTION, "", explanation).strip()


def _covers(problem: Problem, slip: Slip) -> bool:
    is_there = problem.place is None or problem.place == slip.place
    return is_there and slip.nature is problem.covers


def at_the_slips(
    problem: Problem, slips: Sequence[Slip], own: Mapping[Nature, str], said: Sequence[Slip] = ()
) -> Problem:
    """Point the problem at the first slip's line, and ask a question about each of `slips`.

    `own` are the teacher's questions, and `said` the slips that need none.
    """
    if not (slips or said):
        return problem
    place = [*said, *slips][0].place
    sentences = [problem.explanation]
    raised_at = problem.counterexample and problem.counterexample.raised_at
    if raised_at and raised_at != place:
        position = _position(raised_at, place)
        sentences.append(f"Python s'arrête {position[0].lower()}{position[1:]}.")
    questions = [
        f"{_position(slip.place, place)} : {own.get(slip.nature) or _QUESTIONS[slip.nature]}"
        for slip in slips
    ]
    questions = list(dict.fromkeys(questions))
    explanation = "\n".join(filter(None, [" ".join(sentences).strip(), *questions]))
    asked = (*problem.questions, *questions)
    return problem._replace(explanation=explanation, place=place, questions=asked)


def _position(place: Place, shown: Place) -> str:
    if (place.file, place.cell) == (shown.file, shown.cell):
        return f"Ligne {place.line}"
    return f"Dans {place}"
