"""Run one order from the screen. The answer is always JSON, and its errors are French."""

from __future__ import annotations

import gc
import importlib
import json
from collections.abc import Awaitable, Callable
from typing import Any

from grader.common.errors import GraderError, traceback_of
from grader.runner.wasm.page import Cancelled

_Order = Callable[..., Awaitable[object]]  # it takes the link to the frame, then its own fields

_OUR_FAULT = "Erreur interne du correcteur ({}). Ce n'est pas une erreur de la copie."


def server_of(name: str) -> Callable[[str, Any, str], Awaitable[str]]:
    """Return the function that runs the orders of this module, for `typescript/engine.ts`."""
    module = importlib.import_module(f"grader.site.engine.{name}")
    gc.freeze()
    gc.set_threshold(100_000)  # as the command line does: many objects, and little garbage
    return lambda order, frame, fields: _serve(getattr(module, order), frame, fields)


async def _serve(order: _Order, frame: Any, fields: str) -> str:
    answer: dict[str, object]
    try:
        answer = {"value": await order(frame, **json.loads(fields))}
    except Cancelled:
        answer = {"error": "Arrêté."}
    except GraderError as error:
        answer = {"error": str(error)}
    except Exception as error:
        answer = {"error": _OUR_FAULT.format(type(error).__name__), "trace": traceback_of(error)}
    return json.dumps(answer)
