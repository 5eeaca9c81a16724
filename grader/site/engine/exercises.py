"""The orders that change the open pack: an import, an answer, an edit.

Each calls what the command line calls, and returns what `desk.changed` does.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from grader.authoring import settling
from grader.authoring.questions import YES
from grader.authoring.sources import ExerciseSource, read_sources
from grader.classroom.adjustments.lines import amount_of
from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.importing import adding
from grader.importing.importer import unused_name
from grader.importing.write import editing
from grader.importing.write.installing import TargetPack, exercise_id
from grader.importing.write.writing import as_a_block
from grader.pack.full import FullPack
from grader.runner.interface import Backend
from grader.site.engine import desk
from grader.site.engine.drops import DROPPED, as_on_the_screen, source_in
from grader.site.engine.entries import View
from grader.site.engine.open_desk import CURRENT, ROOT, reopened

Item = TypeVar("Item")
_Import = Callable[[TargetPack, Backend], adding.Addition]

_LONGEST_NAME = 40


async def paste(frame: Any, name: str, used: list[str], code: str) -> View:
    defined = re.findall(r"(?m)^(?:def|class) +(\w+)", code)
    name = name or _new_name(defined[0] if defined else "programme", used)
    path = DROPPED / "pasted/0/solution.py"
    write_whole(path, code.encode(errors="replace"))
    return await _add(frame, lambda target, backend: adding.file(target, name, path))


async def take(frame: Any, name: str, used: list[str]) -> View:
    """Import what was dropped. In a folder, each file is named after itself."""
    source = source_in("exercises")

    def progress(outcomes: Iterable[Item], total: int) -> Iterator[Item]:
        for done, outcome in enumerate(outcomes, 1):
            frame.progress(done, total)
            yield outcome

    def work(target: TargetPack, backend: Backend) -> adding.Addition:
        if source.is_dir():
            return adding.folder(target, name, source, progress)
        return adding.file(target, name or _new_name(source.stem, used), source)

    return await _add(frame, work)


async def take_a_subject(frame: Any, name: str, used: list[str]) -> View:
    corrected, pupils = source_in("corrected"), source_in("pupils")
    name = name or _new_name("sujet", used)
    return await _add(
        frame, lambda target, backend: adding.subject(target, backend, name, corrected, pupils)
    )


def _new_name(wanted: str, used: list[str]) -> str:
    """Return a name that the pack lacks. `used` are those that typed marks would come back to."""
    pack = CURRENT.opened
    taken = [*pack.assignment_names, *pack.signatures, *pack.function_names(None)] if pack else []
    return unused_name(exercise_id(wanted[:_LONGEST_NAME]), [*taken, *used])


async def _add(frame: Any, work: _Import) -> View:
    def edit(backend: Backend) -> adding.Addition:
        target = TargetPack(ROOT)
        added = work(target, backend)
        if not added.assignments:
            raise GraderError("\n".join(added.summary).strip())
        with target.installing(added.assignments):
            return added

    added = await CURRENT.change(frame, edit)
    summary = as_on_the_screen("\n".join(added.summary))
    return desk.changed() | {"name": added.assignments[0].name, "summary": summary}


async def answer(frame: Any, exercise: str, key: str, word: str) -> View:
    """Keep the answer to a question: a choice, or a percentage. An empty one opens it again."""

    def edit(source: ExerciseSource) -> None:
        if not word:
            settling.reopen(source, key)
        elif not settling.is_open(source, key):
            raise GraderError("Cette question a déjà sa réponse. Corrigez de nouveau les copies.")
        elif key in source.spec.demarche:
            settling.settle_technique(source, key, _share(word))
        else:
            settling.settle_inputs(source, key, word == YES)

    return await _edit(frame, exercise, edit)


def _share(word: str) -> float:
    percentage = word.strip("% ")
    if not (percentage.isdecimal() and int(percentage) <= 100):
        raise GraderError(f"« {word} » : il faut un pourcentage entier, de 0 à 100.")
    return int(percentage) / 100


async def set_text(frame: Any, exercise: str, key: str, text: str) -> View:
    """Set an exercise's `titre`, its `indices`, or a text of several lines."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if not lines and key in ("titre", "enonce"):
        raise GraderError("Ce texte ne peut pas être vide.")
    value = {"titre": " ".join(lines), "indices": lines}.get(key, as_a_block(text))
    return await _edit(frame, exercise, lambda source: editing.set_key(source, key, value))


async def set_rule(frame: Any, exercise: str, key: str, word: str, holds: bool) -> View:
    """Add a word to `interdit` or `exige`, or remove one from them or from `demarche`."""

    def edit(source: ExerciseSource) -> None:
        if key == "demarche":
            editing.drop_technique(source, word)
        else:
            others = [each for each in getattr(source.spec, key) if each != word]
            editing.set_key(source, key, [*others, word] if holds else others)

    return await _edit(frame, exercise, edit)


async def set_solution(frame: Any, exercise: str, file: str, code: str) -> View:
    def edit(source: ExerciseSource) -> None:
        [path] = [path for path in editing.corrections_of(source) if path.name == file]
        write_whole(path, code.encode(errors="replace"))

    return await _edit(frame, exercise, edit)


async def set_title(frame: Any, name: str, text: str) -> View:
    return await _change(frame, lambda: editing.set_title(ROOT, name, " ".join(text.split())))


async def set_points(frame: Any, name: str, texts: dict[str, str]) -> View:
    points = {}
    for id, text in texts.items():
        amount = amount_of(text.strip())
        if not (amount and amount.is_bare and amount.value >= 0.01):
            raise GraderError(f"« {text} » n'est pas un nombre de points plus grand que 0.")
        points[id] = amount.value
    return await _change(frame, lambda: editing.set_points(ROOT, name, points))


async def remove(frame: Any, name: str) -> View:
    await CURRENT.change(frame, lambda backend: editing.remove(ROOT, read_sources(ROOT), name))
    return desk.changed()


async def _edit(frame: Any, id: str, edit: Callable[[ExerciseSource], None]) -> View:
    return await _change(frame, lambda: edit(read_sources(ROOT).exercises[id]))


async def _change(frame: Any, edit: Callable[[], None]) -> View:
    """Make a change, unless it leaves unusable something that was not."""

    def checked(backend: Backend) -> None:
        edit()
        try:
            fault = next(_new_faults(reopened(), before), "")
        except GraderError as error:
            fault = str(error)
        if fault:
            raise GraderError(f"Ce changement n'est pas gardé. {fault}")

    before = CURRENT.pack
    await CURRENT.change(frame, checked)
    return desk.changed()


def _new_faults(now: FullPack, before: FullPack) -> Iterator[str]:
    for faults, earlier in zip(now.unfinished, before.unfinished):
        yield from (fault for name, fault in faults.items() if name not in earlier)
    for id, stamp in now.index.stamps.items():
        if stamp != before.index.stamps.get(id):
            yield from now.exercise(id).flaws
