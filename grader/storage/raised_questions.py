"""Remember the questions that copies have raised on a pack, so that `trancher` asks those first.

They hold no name, and no mark depends on them: losing them loses nothing.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.common.files import write_whole
from grader.model.result import Question
from grader.storage.user_folders import cache_folder

_FILE = "questions.json"


class RaisedQuestion(NamedTuple):
    """One question on an exercise, with each call that it was raised on."""

    exercise: str
    calls: Sequence[Question]
    remark: str = ""  # how many copies wait, and what they suggest

    @property
    def key(self) -> str:
        return self.calls[0].key


def raised_on(root: Path) -> list[RaisedQuestion]:
    """Return them from the latest. Some may have been answered since."""
    try:
        stored = json.loads((cache_folder(root) / _FILE).read_bytes())
        return [
            RaisedQuestion(id, [Question(*x) for x in calls], said) for id, calls, said in stored
        ]
    except (OSError, ValueError, TypeError):
        return []


def remember(root: Path, questions: Iterable[RaisedQuestion]) -> None:
    latest: dict[tuple[str, str], RaisedQuestion] = {}
    for each in (*questions, *raised_on(root)):
        latest.setdefault((each.exercise, each.key), each)
    with contextlib.suppress(OSError):
        write_whole(cache_folder(root) / _FILE, json.dumps(list(latest.values())).encode())
