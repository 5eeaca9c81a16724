"""Explain a call that had to be stopped, on the loop that was running."""

from __future__ import annotations

import ast

from grader.diagnosis import clues
from grader.model.exercise import Limits
from grader.model.outcome import Failure, Frame, Stop
from grader.model.result import Place, Problem
from grader.submission.linking import Plan

_ENDLESS = "Y a-t-il une boucle infinie ?"
_PROBLEMS = {
    Stop.STUCK: Problem(
        "Ta fonction tourne sans se rapprocher de la fin : c'est sans doute une boucle infinie. "
        "Qu'est-ce qui change à chaque tour, et rapproche de la fin ?",
        "boucle_infinie",
    ),
    Stop.ENDLESS: Problem(
        "Ta fonction ne s'arrête jamais : c'est une boucle infinie. "
        "Qu'est-ce qui change à chaque tour, et rapproche de la fin ?",
        "boucle_infinie",
    ),
    Stop.SLOW: Problem(
        "Ta fonction est trop lente : elle calcule encore après des dizaines de millions d'étapes.",
        "trop_lent",
    ),
    Stop.TIME: Problem(f"Ta fonction n'a pas répondu à temps. {_ENDLESS}", "trop_lent"),
    Stop.WAITING: Problem("Ta fonction reste bloquée à attendre, sans rien calculer.", "attente"),
    Stop.MEMORY: Problem(
        f"Ta fonction remplit la mémoire (plus de {{memory}} Mo). {_ENDLESS}", "memoire"
    ),
    Stop.SIZE: Problem(
        "Le résultat est beaucoup trop gros, ou se contient lui-même.", "resultat_trop_gros"
    ),
    Stop.DISK: Problem(f"Ta fonction écrit trop de données sur le disque. {_ENDLESS}", "disque"),
    Stop.CRASH: Problem("Python s'est arrêté brutalement pendant cet appel.", "arret"),
}


def explain_stop(failure: Failure, limits: Limits) -> Problem:
    problem = _PROBLEMS[Stop(failure.kind)]
    return problem._replace(explanation=problem.explanation.format(memory=limits.memory))


def running_loop(plan: Plan, failure: Failure) -> Place | None:
    """The outermost `while` if there is one, as a `for` nearly always ends."""
    loops = [loop for frame in failure.frames for loop in _loops_around(plan, frame)]
    whiles = [loop for loop in loops if isinstance(loop.node, ast.While)]
    if failure.kind in (Stop.ENDLESS, Stop.STUCK) and loops:  # it is stopped on its own line
        whiles = [loop for loop in loops if loop.place.line == failure.frames[-1].line]
    return (whiles or loops)[0].place if loops else None


def _loops_around(plan: Plan, frame: Frame) -> list[clues.Found]:
    return [
        clues.Found(node, piece)
        for node, piece in clues.nodes(plan)
        if isinstance(node, (ast.While, ast.For)) and piece.block.key == frame.block
        if node.lineno <= frame.line <= (node.end_lineno or frame.line)
    ]
