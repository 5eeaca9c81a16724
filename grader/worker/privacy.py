"""Keep our modules out of a copy's way, and notice when it has changed what the next one shares."""

from __future__ import annotations

import builtins
import math
import sys


def hide_our_modules() -> None:
    for name in list(sys.modules):
        if name.partition(".")[0] == "grader":
            del sys.modules[name]


def shared_state() -> list[object]:
    contents = [list(map(id, vars(module).values())) for module in (builtins, math)]
    return [*contents, sys.gettrace()]
