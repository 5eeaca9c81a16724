"""The stored form of a compiled pack: an index, and for each exercise its cases and its mistakes."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NamedTuple

from grader.model import (
    Assignment,
    Case,
    Comparison,
    Exercise,
    Item,
    Limits,
    Mistake,
    Origin,
    Property,
    Signature,
)
from grader.values import encode, revive

FORMAT = 1
INDEX = "_index.json"


class Index(NamedTuple):
    """`config.yml` compiled, and the exercises' signatures."""

    fingerprint: str
    scale: float
    rounding: float
    seed: int
    limits: Limits
    libraries: list[str]
    handed_out: list[str]  # the assignments that a kit holds by default
    assignments: list[Assignment]
    signatures: list[Signature]
    stamps: list[list[str]]  # an exercise, and the fingerprint that its two files must bear


def cases_file(exercise: str) -> str:
    return f"{exercise}.json"


def mistakes_file(exercise: str) -> str:
    return f"{exercise}.erreurs.json"


def read(path: Path) -> dict[str, Any]:
    """A stored file's fields, or none if it is missing, damaged or of another format."""
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes(), object_hook=revive)
        return fields if fields["format"] == FORMAT else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _dump(fields: dict[str, Any], key: str, rows: list[str]) -> bytes:
    """One field or row to a line, for the sake of diffs."""
    lines = [f'"{name}": {json.dumps(value, ensure_ascii=False)},' for name, value in fields.items()]
    return "\n".join([f'{{"format": {FORMAT},', *lines, f'"{key}": [', ",\n".join(rows), "]}\n"]).encode()


def dump_index(index: Index) -> bytes:
    fields = index._asdict()
    return _dump(fields, "stamps", [json.dumps(stamp) for stamp in fields.pop("stamps")])


def load_index(fields: dict[str, Any]) -> Index:
    index = Index(*(fields[name] for name in Index._fields))
    return index._replace(
        limits=Limits(*index.limits),
        assignments=[
            Assignment(name, title, [Item(*item) for item in items]) for name, title, items in index.assignments
        ],
        signatures=[Signature(*signature) for signature in index.signatures],
    )


def dump_exercise(exercise: Exercise, stamps: dict[str, str]) -> bytes:
    fields = {**stamps, **exercise._asdict()}
    del fields["signature"], fields["cases"]
    rows = [encode([case.origin.value, case.arguments, case.answers]) for case in exercise.cases]
    return _dump(fields, "cases", rows)


def load_exercise(fields: dict[str, Any], signature: Signature) -> Exercise:
    exercise = Exercise(signature, *(fields[name] for name in Exercise._fields[1:]))
    return exercise._replace(
        comparison=Comparison(exercise.comparison),
        properties=[Property(*row) for row in exercise.properties],
        cases=load_cases(fields),
    )


def load_cases(fields: dict[str, Any]) -> list[Case]:
    origins = {origin.value: origin for origin in Origin}
    return [Case(origins[origin], arguments, answers) for origin, arguments, answers in fields.get("cases", [])]


def dump_mistakes(mistakes: list[Mistake], stamp: str) -> bytes:
    rows = []
    for mistake in mistakes:
        variants = ",\n".join(f"[{','.join(map(encode, variant))}]" for variant in mistake.variants)
        rows.append(f"[{encode(mistake.id)}, {json.dumps(mistake.hint, ensure_ascii=False)}, [\n{variants}]]")
    return _dump({"stamp": stamp}, "mistakes", rows)


def load_mistakes(fields: dict[str, Any]) -> list[Mistake]:
    return [Mistake(*row) for row in fields["mistakes"]]
