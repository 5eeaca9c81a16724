"""The stored form of a compiled pack: an index, and each exercise's cases and mistakes."""

from __future__ import annotations

import binascii
import json
from pathlib import Path
from typing import Any, Iterable

from grader.common.record import NamedTuple
from grader.model.case import NO_SCRIPT, Case, Command, Origin, Script
from grader.model.exercise import (
    Arguments,
    Assignment,
    Comparison,
    Cost,
    Exercise,
    File,
    Form,
    Input,
    Item,
    Limits,
    OpenQuestion,
    Pair,
    Property,
    Signature,
    Technique,
    Terms,
    Tolerance,
    Weights,
    Workload,
)
from grader.model.mistakes import Expect, Expectation, Mistake, Nature, Rates, Variant
from grader.model.values import encode, revive

FORMAT = 1
INDEX = "_index.json"

_ORIGINS = {origin.value: origin for origin in Origin}
_WITH_DETAIL = {kind.value: kind for kind in Expect}
_WITHOUT_DETAIL = {
    kind.value: Expectation(kind) for kind in (Expect.RIGHT, Expect.ANYTHING, Expect.ALTERS)
}


class Index(NamedTuple):
    """The compiled form of `config.yml`, with the exercises' signatures."""

    fingerprint: str
    scale: float
    rounding: float
    seed: int
    limits: Limits
    libraries: list[str]
    handed_out: list[str]  # the assignments that a kit holds by default
    assignments: list[Assignment]
    signatures: list[Signature]
    stamps: dict[str, str]  # for each exercise, the fingerprint that its two files must bear
    rates: Rates = Rates()  # outside any assignment
    is_a_test: bool = False  # it was handed out with --controle


def cases_file(exercise: str) -> str:
    return f"{exercise}.json"


def mistakes_file(exercise: str) -> str:
    return f"{exercise}.erreurs.json"


def subject_file(subject: str) -> str:
    return f"{subject}.sujet.json"


def read(path: Path) -> dict[str, Any]:
    """Return a stored file's fields, or none if it is missing, damaged or of another format."""
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes(), object_hook=revive)
        return fields if fields["format"] == FORMAT else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _dump(fields: dict[str, Any], key: str, rows: list[str]) -> bytes:
    """Write one field or one row to a line, for the sake of diffs."""
    lines = [f'{{"format": {FORMAT},']
    for name, value in fields.items():
        lines.append(f'"{name}": {json.dumps(value, ensure_ascii=False)},')
    lines += [f'"{key}": [', ",\n".join(rows), "]}\n"]
    return "\n".join(lines).encode()


def dump_index(index: Index) -> bytes:
    fields = index._asdict()
    del fields["stamps"]
    if not index.is_a_test:
        del fields["is_a_test"]
    fields["signatures"] = [each if each.hints else each[:-1] for each in index.signatures]
    return _dump(fields, "stamps", [json.dumps(stamp) for stamp in index.stamps.items()])


def load_index(fields: dict[str, Any]) -> Index:
    stored = Index(*(fields[name] for name in Index._fields if name in fields))
    return stored._replace(
        limits=Limits(*stored.limits),
        assignments=[_assignment(Assignment(*row)) for row in fields["assignments"]],
        signatures=[_signature(Signature(*row)) for row in stored.signatures],
        stamps=dict(stored.stamps),
        rates=Rates(*stored.rates),
    )


def _signature(stored: Signature) -> Signature:
    return stored._replace(form=Form(stored.form))


def _assignment(stored: Any) -> Assignment:
    items = [Item(*item) for item in stored.items]
    assignment: Assignment = stored._replace(items=items, terms=Terms(*stored.terms))
    return assignment._replace(rates=Rates(*stored.rates))


def dump_exercise(exercise: Exercise, stamps: dict[str, str]) -> bytes:
    """Write an exercise's bank. The fields that have their default value are left out."""
    fields = {**stamps, **exercise._asdict()}
    del fields["signature"], fields["cases"]
    fields["files"] = [] if exercise.signature.subject else _dump_files(exercise.files)
    fields["cost"] = exercise.cost and _dump_cost(exercise.cost)
    fields["questions"] = [[*x[:2], list(map(dump_case, x.cases))] for x in exercise.questions]
    fields["techniques"] = [[*x[:2], x.cost and _dump_cost(x.cost)] for x in exercise.techniques]
    for name, default in Exercise._field_defaults.items():
        if (fields[name] or None) == (default or None):
            del fields[name]
    return _dump(fields, "cases", list(map(dump_case, exercise.cases)))


def _dump_files(files: Iterable[tuple[str, bytes]]) -> list[list[str]]:
    return [[name, binascii.b2a_base64(data).decode()] for name, data in files]


def load_files(fields: dict[str, Any]) -> list[File]:
    return [File(name, binascii.a2b_base64(text)) for name, text in fields.get("files", [])]


def dump_subject(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Write a subject's files for a kit, where pupils change their own copy of them."""
    return _dump({}, "files", [json.dumps(row) for row in _dump_files(files)])


def dump_case(case: Case) -> str:
    row: list[object] = [case.origin.value, case.arguments, case.answers]
    if case.script or case.message or case.is_telling or case.breaks:
        row += [[[*each[:3], list(each.keys), *each[4:]] for each in case.script], case.message]
    if case.is_telling or case.breaks:
        row += [case.is_telling, case.breaks] if case.breaks else [True]
    return f"[{','.join(map(encode, row))}]"


def _dump_cost(cost: Cost) -> list[object]:
    workloads = [[*each[:2], list(map(dump_case, each.cases))] for each in cost[3:]]
    return [*cost[:3], *workloads]


def _load_cost(growth: str, hint: str, points: float, *stored: Any) -> Cost:
    workloads = [Workload(size, steps, list(map(load_case, rows))) for size, steps, rows in stored]
    return Cost(growth, hint, points, *workloads)


def load_exercise(fields: dict[str, Any], signature: Signature) -> Exercise:
    stored = Exercise(signature, **{key: fields[key] for key in Exercise._fields if key in fields})
    return stored._replace(
        comparison=Comparison(stored.comparison),
        tolerance=Tolerance(*stored.tolerance),
        points=Weights(*stored.points),
        properties=[_property(*row) for row in fields["properties"]],
        inputs=[Input(*row) for row in stored.inputs],
        cases=load_cases(fields),
        arguments=Arguments(stored.arguments),
        files=load_files(fields),
        cost=stored.cost and _load_cost(*fields["cost"]),
        questions=[_question(*row) for row in fields.get("questions", [])],
        techniques=[_technique(*row) for row in fields.get("techniques", [])],
    )


def _question(key: str, text: str, rows: list[str]) -> OpenQuestion:
    return OpenQuestion(key, text, list(map(load_case, rows)))


def _technique(word: str, share: float | None, cost: Any) -> Technique:
    return Technique(word, share, cost and _load_cost(*cost))


def _property(name: str, expression: str, points: float, pairs: Any) -> Property:
    return Property(name, expression, points, pairs and [Pair(*pair) for pair in pairs])


def load_cases(fields: dict[str, Any]) -> list[Case]:
    return [_case(*row) for row in fields.get("cases", [])]


def every_case(fields: dict[str, Any]) -> list[Case]:
    """Return a bank's cases, with those of its open questions."""
    asked = [case for row in fields.get("questions", []) for case in _question(*row).cases]
    return [*load_cases(fields), *asked]


def load_case(row: str) -> Case:
    return _case(*json.loads(row, object_hook=revive))


def _case(origin: str, arguments: Any, answers: Any, script: Any = (), *others: Any) -> Case:
    commands = Script(Command(*row) for row in script) if script else NO_SCRIPT
    return Case(_ORIGINS[origin], arguments, answers, commands, *others)


def dump_mistakes(mistakes: list[Mistake], stamp: str) -> bytes:
    rows = []
    for mistake in mistakes:
        hint = json.dumps(mistake.hint, ensure_ascii=False)
        variants = ",\n".join(map(_dump_variant, mistake.variants))
        marking = json.dumps([mistake.worth, list(mistake.questions.items())], ensure_ascii=False)
        rows.append(f"[{encode(mistake.id)}, {hint}, [\n{variants}],\n{marking[1:]}")
    return _dump({"stamp": stamp}, "mistakes", rows)


def _dump_variant(variant: Variant) -> str:
    rows = [[kind] if kind.value in _WITHOUT_DETAIL else [kind, detail] for kind, detail in variant]
    return f"[{','.join(map(encode, rows))}]"


def load_mistakes(fields: dict[str, Any]) -> list[Mistake]:
    return [_mistake(*row) for row in fields["mistakes"]]


def _mistake(id: str, hint: str, variants: Any, worth: Any = None, questions: Any = ()) -> Mistake:
    asked = {Nature(nature): question for nature, question in questions}
    return Mistake(id, hint, list(map(_load_variant, variants)), worth, asked)


def _load_variant(rows: list[Any]) -> Variant:
    return [
        _WITHOUT_DETAIL.get(row[0]) or Expectation(_WITH_DETAIL[row[0]], row[1]) for row in rows
    ]
