"""Run one order from the screen. The answer is always JSON, and its errors are French."""

from __future__ import annotations

import gc
import importlib
import json
from collections.abc import Awaitable, Callable
from functools import partial
from types import ModuleType
from typing import Any

from grader.common.errors import GraderError, traceback_of
from grader.runner.wasm.page import Cancelled

_OUR_FAULT = "Erreur interne du correcteur ({}). Ce n'est pas une erreur de la copie."


def server_of(name: str) -> Callable[[str, Any, str], Awaitable[str]]:
    """Return the function that runs orders, for `typescript/engine.ts`.

    An order is a function of this module, or else `module.function`, which is loaded when needed.
    It takes the link to the frame, then its own fields.
    """
    main = importlib.import_module(f"grader.site.engine.{name}")
    gc.freeze()
    gc.set_threshold(100_000)  # as the command line does: many objects, and little garbage
    return partial(_serve, main)


async def _serve(main: ModuleType, name: str, frame: Any, fields: str) -> str:
    answer: dict[str, object]
    try:
        home, _, function = name.rpartition(".")
        module = importlib.import_module(f"grader.site.engine.{home}") if home else main
        answer = {"value": await getattr(module, function)(frame, **json.loads(fields))}
    except Cancelled:
        answer = {"error": "Arrêté."}
    except GraderError as error:
        answer = {"error": getattr(main, "as_on_the_screen", str)(str(error))}
    except Exception as error:
        answer = {"error": _OUR_FAULT.format(type(error).__name__), "trace": traceback_of(error)}
    return json.dumps(answer)
