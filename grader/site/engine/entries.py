"""Facts as the teacher's page and its downloads hold them.

The page declares the same shapes in `typescript/teacher/types.ts`.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from grader.classroom.adjustments.facts import Fact, Who, fact_from, typed_over
from grader.common.errors import GraderError

FACTS = "saisies.json"

View = dict[str, object]
Cells = dict[str, dict[str, str]]  # what a table says, by the name of a line, then by field


class Saved(NamedTuple):
    """The file of facts, which a download holds beside the tables that they gave."""

    facts: Collection[Fact]
    cells: Cells  # so that what is then changed by hand can be told
    edition: str = ""  # the digest of the table


def dumped(saved: Saved) -> bytes:
    """Return the contents of the file of facts, which are the same for the same facts."""
    ordered = sorted(saved.facts, key=lambda fact: (fact.id, fact.turn))
    return json.dumps(saved._asdict() | {"facts": list(map(asdict, ordered))}).encode()


def loaded(path: Path, data: bytes) -> Saved:
    """Read a file of facts. `path` only names it, if it is damaged."""
    try:
        fields = json.loads(data)
        cells = {name: dict(line) for name, line in fields.get("cells", {}).items()}
        return Saved(list(map(fact_from, fields["facts"])), cells, str(fields.get("edition", "")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise GraderError(f"{path.as_posix()} : ce fichier est abîmé.") from None


def entry(field: str, value: str, over: Iterable[Fact]) -> View:
    """Return what a field shows. The page makes a fact of it, with what is typed there."""
    return {"field": field, "value": value, "replaces": typed_over(over)}


def about(assignment: str, who: Who, scale: float | None = None) -> View:
    """Return what all the facts of one row have in common."""
    return {"assignment": assignment, "who": asdict(who), "scale": scale}


def question(text: str, choices: Mapping[str, list[View]]) -> View:
    """Return a question, with the facts that each of its answers stands for."""
    return {"text": text, "choices": [{"label": x, "facts": choices[x]} for x in choices]}
