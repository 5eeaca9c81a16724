"""The orders that show an assignment of the open pack, try a copy on it, and hand it out."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.api import Grader, Request
from grader.authoring.assumptions import Assumption
from grader.authoring.questions import foreseen
from grader.authoring.schema import Standing
from grader.authoring.sources import ExerciseSource, read_sources
from grader.common.errors import GraderError
from grader.common.files import read_text, write_whole
from grader.common.text import counted, number, printable, shorten
from grader.html.drawings import drawings_of
from grader.importing.write.editing import corrections_of
from grader.judge import display
from grader.judge.constraints import RECURSION
from grader.judge.techniques import WITHOUT, is_written_with, phrase_of
from grader.kit.contents import pupils_bank_files
from grader.kit.starters import bare_starter
from grader.marking.points import shared_out
from grader.model.case import Case
from grader.model.exercise import Assignment, Exercise, Form, Item
from grader.pack.full import FullPack
from grader.report import feedback
from grader.site.build import document, pupils_page, subjects
from grader.site.engine import asking
from grader.site.engine.drops import as_on_the_screen
from grader.site.engine.entries import View
from grader.site.engine.hosting import hosted
from grader.site.engine.open_desk import CURRENT, ROOT
from grader.submission.linking import link

_RUNTIME, _HANDOUT = Path("/runtime"), Path("/tmp/pour-les-eleves")
_INPUTS_SHOWN, _LONGEST_INPUT = 4, 400
# The rules that are offered, where the solution keeps them.
_USUAL_RULES = {
    "interdit": [
        "sorted",
        "sort",
        "min",
        "max",
        "sum",
        "count",
        "index",
        "import",
        "while",
        RECURSION,
    ],
    "exige": [RECURSION, "while", "for", "comprehension"],
}


async def assignment(frame: Any, name: str) -> View:
    pack = CURRENT.pack
    found = pack.assignment_named(name)
    sources = read_sources(ROOT).exercises
    tops = shared_out(pack.scale_of(found), [item.weight for item in found.items])
    return {
        "name": found.name,
        "title": found.title,
        "scale": number(pack.scale_of(found)),
        "sheet": pupils_page.sheet_of(pack, found),
        "obstacle": _obstacle(pack, found),
        "starters": _starters(pack, found),
        "exercises": [
            _exercise(pack, sources[item.exercise], item) | {"points": number(top)}
            for item, top in zip(found.items, tops)
        ],
    }


def _obstacle(pack: FullPack, found: Assignment) -> str:
    """Return why pupils cannot be given this assignment, if so."""
    try:
        pupils_bank_files(pack, [found])
    except GraderError as error:
        return as_on_the_screen(str(error))
    return ""


def _starters(pack: FullPack, found: Assignment) -> dict[str, str]:
    if found.subject:
        return subjects.editable_modules(pack, found)
    return {f"{found.name}.py": "\n\n".join(filter(None, bare_starter(pack, found, [])))}


def _exercise(pack: FullPack, source: ExerciseSource, item: Item) -> View:
    spec, exercise = source.spec, pack.exercise(item.exercise)
    written = sum(case.origin.is_written for case in exercise.cases)
    counts = f"{counted(written, 'test')} à vous, {len(exercise.cases) - written} cas de plus."
    subject = exercise.signature.subject
    return {
        "id": item.exercise,
        "name": item.name,
        "title": spec.titre,
        "statement": None if subject and pack.subject(subject).statement else spec.enonce,
        "tests": {"shown": spec.exemples, "hidden": spec.cas_limites}
        if source.signature.is_drawn
        else None,
        "hints": "\n".join(exercise.signature.hints),
        "solutions": {path.name: read_text(path) for path in corrections_of(source)},
        "counts": counts if exercise.cases else "",
        "weakness": exercise.weakness,
        "inputs": [_input(exercise, item, case) for case in _some_inputs(exercise)],
        "questions": [
            asking.view_of(item.exercise, item.name, x.calls) for x in foreseen(exercise)
        ],
        "answers": list(_answers(source)),
        "rules": list(_rules(pack, source)),
    }


def _some_inputs(exercise: Exercise) -> list[Case]:
    """Return a few drawn cases, from small to middling: a bank has them from the smallest."""
    drawn = [case for case in exercise.cases if not case.origin.is_written]
    step = max(1, len(drawn) // (_INPUTS_SHOWN + 2))
    return drawn[step // 2 :: step][:_INPUTS_SHOWN]


def _input(exercise: Exercise, item: Item, case: Case) -> View:
    if case.script:
        steps = case.answers[0].steps if case.answers else []
        lines = display.dialogue(exercise.signature, item.name, case.script, steps)
    else:
        answers = [line for answer in case.answers[:1] for line in display.answered(answer)]
        lines = [f">>> {display.call(item.name, case.arguments)}", *answers]
    text = printable(shorten("\n".join(lines), _LONGEST_INPUT))
    return {"text": text, "drawings": "".join(drawings_of(case))}


def _answers(source: ExerciseSource) -> Iterator[View]:
    """Yield the questions that are settled, by the statement or by the teacher."""
    for key, standing in source.spec.hypotheses.items():
        if standing is not Standing.OPEN:
            answer = "Oui" if standing is Standing.LIFTED else "Non"
            yield {"key": key, "text": f"{Assumption.of(key).question} {answer}."}
    for word, share in source.spec.demarche.items():
        if share is not None:
            worth = f"autrement, un résultat juste vaut {number(100 * share)} %"
            yield {"key": word, "text": f"L'énoncé demande {phrase_of(word)} : {worth}."}


def _rules(pack: FullPack, source: ExerciseSource) -> Iterator[View]:
    """Yield the constraints to tick: those that it has, and the usual ones that it could have."""
    spec, signature = source.spec, source.signature
    for word in spec.demarche:
        yield {"key": "demarche", "word": word, "label": phrase_of(word), "holds": True}
    reference = pack.reference(signature.id) if signature.form is Form.FUNCTION else None
    linked = link(reference) if reference else None
    for key, usual in _USUAL_RULES.items():
        own, prefix = getattr(spec, key), WITHOUT if key == "interdit" else ""
        kept = [x for x in usual if linked and is_written_with(linked, prefix + x)]
        for word in dict.fromkeys([*kept, *own]):
            if word in own or prefix + word not in spec.demarche:
                label = "récursion" if word == RECURSION else word
                yield {"key": key, "word": word, "label": label, "holds": word in own}


async def try_a_copy(frame: Any, name: str, files: dict[str, str]) -> str:
    """Return the report that this copy would get in a class."""
    encoded = {file: code.encode(errors="replace") for file, code in files.items()}
    request = Request(list(files), name)
    result = await hosted(
        frame, lambda backend: Grader(CURRENT.pack, backend).grade(encoded, request)
    )
    reasons = [f"À relire, {x.name} : {why}" for x in result.verdicts for why in x.to_review]
    asked = [f"À trancher, {x.name} : {each.text}" for x in result.verdicts for each in x.questions]
    return "\n".join([feedback.render(result), *reasons, *asked]).strip()


async def hand_out(frame: Any, names: list[str], is_a_test: bool, maximum: str | None) -> str:
    """Return the path of the pupils' page, or with a `maximum` that of its SCORM package.

    The screen has written the parts of the pupils' runtime under `_RUNTIME`.
    """
    pack, most = CURRENT.pack, pupils_page.USUAL_MAXIMUM
    if maximum is not None and not (maximum.isdecimal() and 1 <= int(maximum) <= most):
        raise GraderError(f"La note maximale de l'activité est un nombre entier, de 1 à {most}.")
    out_of = None if maximum is None else int(maximum)
    runtime = document.Runtime.of_parts({x.name: x.read_bytes() for x in _RUNTIME.iterdir()})
    chosen = list(map(pack.assignment_named, names))
    files = await hosted(
        frame, lambda _: pupils_page.files(pack, chosen, runtime, out_of, is_a_test)
    )
    write_whole(_HANDOUT, files[pupils_page.SCORM if out_of else document.PAGE])
    return str(_HANDOUT)
