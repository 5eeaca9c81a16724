"""Make a function count its turns, as trials need."""

from __future__ import annotations

from grader.instrument.turns import metered
from grader.model.trees import rebuilt
from grader.submission.linking import LinkedFunction, LoadingStep
from grader.submission.names import IMPORTS
from grader.submission.pieces import compiled


def only_metered(linked: LinkedFunction) -> LinkedFunction:
    return linked._replace(steps=list(map(_metered, linked.steps)))


def _metered(step: LoadingStep) -> LoadingStep:
    piece = step.piece
    if piece.node is None or isinstance(piece.node, IMPORTS):
        return step
    return step._replace(code=compiled(piece.block, [rebuilt(piece.node, metered)]))
