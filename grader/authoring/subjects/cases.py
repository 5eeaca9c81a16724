"""Write a sample as a case: a plain call, or a session that makes objects and looks at them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from grader.authoring.subjects.samples import Sample, Thing, Writer, can_change, things_in
from grader.model.case import Case, Command, Origin, Script
from grader.model.exercise import Exercise
from grader.model.values import Instance, Record, with_leaves

_SPECIAL = {"__str__": "str({})", "__repr__": "repr({})", "__len__": "len({})"}


class View(NamedTuple):
    """What a case looks at."""

    result: bool
    attributes: Sequence[str] = ()  # of the object whose method it is
    arguments: Collection[int] = ()  # the ranks of those that are looked at after the call
    also_before: bool = False  # and before it, to see which ones change


def case_of(exercise: Exercise, sample: Sample, origin: Origin, view: View) -> Case:
    """Return a plain call if that will do, or else a session. It has no answer yet."""
    name, parameters = exercise.signature.name, exercise.signature.parameters
    looked_at = [n for n in view.arguments if n < len(sample) and can_change(sample[n])]
    kind, _, method = name.rpartition(".")
    if not (kind or looked_at or things_in(sample)):
        return Case(origin, sample, [])
    if method == "__init__":
        return _of_a_constructor(kind, sample, origin, view)
    writer = Writer(sample, taken=[name])
    named = [*looked_at, *([0] if kind else [])]
    names = dict(enumerate(parameters))
    passed = [
        writer.named(value, names.get(rank, "valeur")) if rank in named else writer.code(value)
        for rank, value in enumerate(sample)
    ]
    if kind:
        code = _SPECIAL.get(method, f"{{}}.{method}({{}})").format(passed[0], ", ".join(passed[1:]))
    else:
        code = f"{name}({', '.join(passed)})"
    looks = [Command(passed[rank], shows=True) for rank in looked_at]
    looks += [Command(f"{passed[0]}.{each}", shows=True) for each in view.attributes]
    before = looks if view.also_before else []
    commands = [*map(Command, writer.lines), *before, Command(code, view.result), *looks]
    return Case(origin, [], [], Script(commands))


def _of_a_constructor(kind: str, sample: Sample, origin: Origin, view: View) -> Case:
    thing = Thing(kind, sample)
    writer = Writer([thing])
    name = writer.named(thing, "")
    looks = [f"{name}.{each}" for each in view.attributes] or [name]
    commands = [*map(Command, writer.lines), *(Command(each, shows=True) for each in looks)]
    return Case(origin, [], [], Script(commands))


def with_known_attributes(value: Any, words: Collection[str]) -> Any:
    """Leave out of each object the attributes that pupils are never told of."""

    def without_the_others(leaf: Any) -> Any:
        if isinstance(leaf, Instance):
            known = {name: held for name, held in leaf.attributes.items() if name in words}
            return Instance(leaf.kind, with_known_attributes(known, words))
        if isinstance(leaf, Record):
            return type(leaf)(*with_known_attributes(list(vars(leaf).values()), words))
        return leaf

    return with_leaves(value, without_the_others)
