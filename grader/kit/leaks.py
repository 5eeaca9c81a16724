"""Refuse to hand out anything that gives a solution away.

Starters and supplied code are meant to be read: they leak only if they hold a whole solution. Any
other text leaks if `passages` finds enough of one in it.
"""

from __future__ import annotations

import contextlib
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.common.files import MAX_FILE, read_text, text_of
from grader.common.text import shorten
from grader.kit.passages import (
    SearchedText,
    SolutionCode,
    SolutionLine,
    remarks_in,
    without_remarks,
)
from grader.model.case import Origin
from grader.model.exercise import Assignment, Exercise
from grader.model.mistakes import Mistake
from grader.model.values import Record
from grader.pack.full import FullPack
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES, FILES, sources
from grader.submission.linking import link

Banks = Mapping[str, tuple[Exercise, list[Mistake]]]  # as pupils get them, by exercise


# An exercise's fields: their keys in its YAML, and what a teacher calls them.
_FIELDS = {
    "title": ("titre", "le titre"),
    "statement": ("enonce", "l'énoncé"),
    "hints": ("indices", "un indice (clé « indices »)"),
    "reminder": ("rappel", "le rappel"),
    "starter": ("depart", "le code de départ"),
    "supplied": ("fourni", "le code fourni"),
    "properties": ("proprietes", "une propriété"),
    "cases": ("exemples|cas_limites", "un test"),
    "cost": ("cout", "le conseil sur le coût"),
}


class ShownText(NamedTuple):
    """Something that pupils would get, and where its author wrote it."""

    exercise: str
    what: str
    path: Path
    under: str  # a pattern for the line where it starts
    text: str
    is_code: bool = False


class Leak(NamedTuple):
    """A text that gives away the solution of an exercise, and the line that says most."""

    shown: ShownText
    solved: str  # the exercise that it gives away
    line: SolutionLine

    @property
    def cause(self) -> str:
        quoted = shorten(self.line.code, 80)
        return f"{self.shown.what} donnerait aux élèves la solution de {self.solved} (« {quoted} »)"

    @property
    def number(self) -> int:
        """Find the number of its line in the author's file."""
        source = text_of(self.shown.path.read_bytes()) or ""
        start = re.search(self.shown.under, source, re.MULTILINE)
        first = source.count("\n", 0, start.start()) + 1 if start else 1
        text = SearchedText(source)
        numbers = (text.numbers[each.start] for each in text.matches(self.line))
        return next((each for each in numbers if each >= first), first)


def refuse_leaks(pack: FullPack, assignments: list[Assignment], banks: Banks) -> None:
    """Raise a `GraderError` that says where the first leak is, and how to mend it."""
    for leak in leaks(pack, assignments, banks):
        advice = "Retirez ce passage. S'il doit être donné, mettez-le sous « depart » ou « fourni »"
        if leak.shown.is_code:
            advice = "Retirez ce code, ou mettez des pointillés (...) là où l'élève doit écrire"
        if not _are_together(leak.shown.exercise, leak.solved, assignments):
            advice = "Retirez ce passage, ou donnez ces deux devoirs séparément, avec --devoir"
        place = f"{leak.shown.path}, ligne {leak.number}"
        raise GraderError(f"{place} : {leak.cause}. Rien n'a été écrit.\n{advice}.")


def leaks(pack: FullPack, assignments: list[Assignment], banks: Banks) -> Iterator[Leak]:
    """Yield a leak for each text that pupils would get, and each solution that it gives away."""
    for assignment in (each for each in assignments if each.subject):
        yield from _in_a_subject(pack, assignment)
    assignments = [each for each in assignments if not each.subject]
    banks = {id: bank for id, bank in banks.items() if not pack.signatures[id].subject}
    everything = list(_everything_shown(pack, assignments, banks))
    solutions = {id: _solution_of(pack, id) for id in banks}
    code: dict[str, str] = defaultdict(str)  # what pupils are given, by exercise
    for shown in (each for each in everything if each.is_code):
        code[shown.exercise] += f"{shown.text}\n"

    @cache
    def searched(given: str) -> SearchedText:
        return SearchedText(without_remarks(given))

    for shown in everything:
        host = shown.exercise
        text = SearchedText(remarks_in(shown.text) if shown.is_code else shown.text)
        for id, solution in solutions.items():
            given = searched(code[id] + code[host])
            if passage := solution.passage_in(text, given, is_its_own=id == host):
                lines = [match.line for match in passage]
                yield Leak(shown, id, max(lines, key=lambda x: (x.is_distinctive, x.size)))
            header = _copy_of(pack, id, solution, shown) if shown.is_code else ""
            if header and not _may_be_given(pack, assignments, id, host):
                yield Leak(shown, id, SolutionLine.of(header, is_distinctive=True))


def _in_a_subject(pack: FullPack, assignment: Assignment) -> Iterator[Leak]:
    """Yield a subject's files and hints that hold a solution. Its banks hold only calls."""
    subject = pack.subject(assignment.subject)
    homes = {pack.signatures[item.exercise].home for item in assignment.items} - {""}
    texts = {
        name: _text_in(data) for name, data in subject.files.items() if not data.startswith(b"%PDF")
    }
    given = SearchedText(without_remarks("\n".join(texts[name] for name in sorted(homes))))
    solutions = {item.exercise: _solution_of(pack, item.exercise) for item in assignment.items}
    for name, text in texts.items():
        path = pack.root / FILES / assignment.subject / name
        searched = SearchedText(remarks_in(text) if name in homes else text)
        for id, solution in solutions.items():
            if passage := solution.passage_in(searched, given, is_its_own=False):
                yield Leak(
                    ShownText(id, f"le fichier {name}", path, "", text), id, passage[-1].line
                )
    key, what = _FIELDS["hints"]
    for host in (id for id in solutions if pack.signatures[id].hints):
        shown = ShownText(
            host, what, _yaml_files(pack)[host], f"^{key}", "\n".join(pack.signatures[host].hints)
        )
        for id, solution in solutions.items():
            if passage := solution.passage_in(SearchedText(shown.text), given, id == host):
                yield Leak(shown, id, passage[-1].line)


def _yaml_files(pack: FullPack) -> dict[str, Path]:
    return {path.stem: path for path in sources(pack.root / EXERCISES, ".yml", ".yaml")}


def _copy_of(pack: FullPack, id: str, solution: SolutionCode, shown: ShownText) -> str:
    """Return the first line of an exercise's whole solution, if this code holds it."""
    is_its_own = id == shown.exercise
    code = shown.text
    if not code or not (is_its_own or pack.signatures[id].name in code):
        return ""
    if is_its_own and not pack.signatures[id].header():  # a program's correction is a function
        code = f"def {pack.signatures[id].name}():\n " + code.replace("\n", "\n ")
    return solution.copy_in(code, may_be_renamed=is_its_own)


def _may_be_given(pack: FullPack, assignments: list[Assignment], id: str, host: str) -> bool:
    """Tell whether `host` needs as a helper what another assignment asks for."""
    if _are_together(id, host, assignments):
        return False
    exercise, name = pack.exercise(host), pack.signatures[id].name
    correction = read_text(pack.root / CORRECTIONS / f"{host}.py")
    text = _all_of([correction, exercise.signature, exercise.statement, exercise.cases])
    return bool(re.search(rf"(?<!def )(?<!class )\b{name}\b", text))


def _are_together(one: str, other: str, assignments: list[Assignment]) -> bool:
    """Tell whether a text of one exercise cannot be handed out without the other exercise."""
    groups = [{item.exercise for item in each.items} for each in assignments]
    return one in (other, "") or any({one, other} <= group for group in groups)


def revealing_tests(pack: FullPack, id: str) -> list[int]:
    """Return the ranks of the hidden tests that work their answer out as the solution does."""
    if pack.signatures[id].subject:
        return []
    exercise, solution = pack.exercise(id), _solution_of(pack, id)
    given = SearchedText(
        without_remarks(f"{exercise.signature.supplied}\n{exercise.signature.starter}")
    )
    return [
        rank
        for rank, case in enumerate(exercise.cases)
        if case.origin is Origin.EDGE
        and case.script
        and solution.passage_in(SearchedText(_all_of(case)), given)
    ]


def _solution_of(pack: FullPack, id: str) -> SolutionCode:
    """Return what an exercise's reference needs, except the other exercises that it uses."""
    others = {pack.signatures[used].name for used in pack.signatures[id].uses}
    reference = pack.reference(id)
    if reference is None:
        return SolutionCode([])
    pieces = [step.piece for step in link(reference).own_steps]
    helpers = [x for x in pieces if x is not reference.piece and not x.binds & others]
    return SolutionCode(x.node for x in (*helpers, reference.piece) if x.node)


def _everything_shown(
    pack: FullPack, assignments: list[Assignment], banks: Banks
) -> Iterator[ShownText]:
    """Yield every text of the banks: starters, statements and pages are written from them."""
    yaml = _yaml_files(pack)
    for id, (exercise, mistakes) in banks.items():
        fields = {**exercise._asdict(), **exercise.signature._asdict()}
        for field in (each for each in fields if each not in ("signature", "files")):
            key, what = _FIELDS.get(field, ("", "ce texte"))
            text = _all_of(fields[field])
            is_code = field in ("starter", "supplied")
            if text:
                yield ShownText(id, what, yaml[id], f"^(?:{key})", text, is_code)
        correction = pack.root / CORRECTIONS / f"{id}.py"
        for each in mistakes:
            text = "\n".join([each.hint, *each.questions.values()])
            yield ShownText(
                id, f"le conseil erreur_{each.id}", correction, f"erreur_{each.id}", text
            )
        for name, data in exercise.files:
            paths = (x for x in (pack.root / FILES).rglob("*") if x.name == name and x.is_file())
            path = next((x for x in paths if x.read_bytes() == data), yaml[id])
            yield ShownText(id, f"le fichier {name}", path, "", _text_in(data))
    config = pack.root / CONFIG
    for assignment in assignments:
        under = rf"\b{re.escape(assignment.name)}\W*:"
        for item in assignment.items:
            yield ShownText(item.exercise, "le titre du devoir", config, under, assignment.title)
            yield ShownText(item.exercise, "le code de départ", config, under, item.starter, True)
    for script in (pack.root / EXERCISES).glob("demonstrations.py"):
        yield ShownText("", "une démonstration", script, "", remarks_in(read_text(script)))


def _all_of(value: object) -> str:
    """Join the texts that a value holds, at any depth."""
    if isinstance(value, (dict, Record)):
        value = list((value if isinstance(value, dict) else vars(value)).items())
    if isinstance(value, (list, tuple, set)):
        return "\n".join(filter(None, map(_all_of, value)))
    return value if type(value) is str and not value.isalnum() else ""


def _text_in(data: bytes) -> str:
    """Read a data file, or the files in it if it is an archive, as office documents are."""
    parts = [data]
    with contextlib.suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) < MAX_FILE:
            parts = [archive.read(each) for each in archive.infolist()]
    texts = [text_of(part) or part.decode(errors="replace") for part in parts]
    return "\n".join(text for text in texts if re.search("[=(]|return", text))
