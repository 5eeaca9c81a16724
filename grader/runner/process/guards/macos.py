"""macOS and the BSDs: resource limits alone."""

from __future__ import annotations

import contextlib
import resource

from grader.runner.process.guards import unix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

close_silent_doors = unix.close_silent_doors


def contain(settings: dict[str, Any]) -> list[str]:
    if "rlimits" not in settings["guards"]:
        return []
    with contextlib.suppress(ValueError):  # macOS refuses a bound below what it has mapped
        unix.limit_memory(settings["memory"])
    unix.limit_files(settings["disk"])
    unix.limit(resource.RLIMIT_NPROC, 0)  # unlike Linux's, it does not count threads
    return ["rlimits"]
