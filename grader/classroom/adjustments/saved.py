"""The file of facts that lies among results. Later releases must go on reading it."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from grader.classroom.adjustments.facts import Fact, fact_from
from grader.common.errors import GraderError
from grader.common.files import read_bytes

FACTS = "saisies.json"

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


def saved_in(folder: Path) -> Saved:
    path = folder / FACTS
    return loaded(path, read_bytes(path)) if path.is_file() else Saved((), {})
