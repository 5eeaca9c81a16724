"""Write a subject's parts as exercises, and leave to the teacher those that cannot be marked.

They are tried in a pack of their own, where the correction must earn every point.
"""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.api import Grader, Request
from grader.authoring.compiling import compile_pack
from grader.authoring.scaffold import already_taken
from grader.authoring.schema import UNSETTLED
from grader.authoring.subjects.bank import FAILS_ITS_TEST, SAME_AS_THE_STARTER
from grader.common.errors import GraderError
from grader.common.text import counted, listed, readable
from grader.importing.draw.statement import Statement
from grader.importing.subject.differences import Change, Unit, units_of
from grader.importing.subject.folders import Sides, place_in, read_sides
from grader.importing.subject.parts import Part, parts_of
from grader.importing.subject.questions import Question, questions_in, statement_of, title_in
from grader.importing.write.installing import NewAssignment, TargetPack, exercise_id, round_shares
from grader.importing.write.writing import SCHEMA, as_a_block, to_yaml
from grader.judge.techniques import BY_BEHAVIOUR, is_written_with
from grader.kit.contents import pupils_banks
from grader.kit.leaks import leaks
from grader.model.exercise import Exercise, Form
from grader.model.result import Status
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import CORRECTIONS, EXERCISES, FILES
from grader.runner.interface import Backend
from grader.submission.linking import link

_SHARE_OF_PROSE = 1 / 3  # of an explanation, beside the code of its question


@dataclass
class ImportedSubject(NewAssignment):
    """A subject that is not yet in the pack."""

    questions: list[dict[str, float]]  # the weight of each part, by its exercise
    summary: dict[str, tuple[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def asked(self) -> list[str]:
        return [id for weights in self.questions for id in weights]

    def points(self, scale: float) -> dict[str, float]:
        """Give each question the same points, then share those among its parts."""
        points: dict[str, float] = {}
        for weights, total in zip(self.questions, round_shares(scale, [1] * len(self.questions))):
            points |= zip(weights, round_shares(total, list(weights.values())))
        return points


def import_subject(
    target: TargetPack, backend: Backend, name: str, corrected: Path, pupils: Path
) -> ImportedSubject:
    """Import a subject, or raise `GraderError`. Nothing is written in the pack."""
    for top in (FILES, CORRECTIONS):
        if (target.root / top / exercise_id(name)).exists():
            raise already_taken(name)
    importer = _Importer(target, name, read_sides(corrected, pupils))
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        return importer.imported(Path(folder).resolve(), backend)


class _Importer:
    def __init__(self, target: TargetPack, name: str, sides: Sides) -> None:
        self._target, self._name, self._sides = target, name, sides
        self._base = exercise_id(name)
        self._statement = statement_of(sides.subject)
        self._questions = questions_in(self._statement)
        self._units = units_of(sides)
        self._parts = parts_of(sides, self._units, self._questions)
        self._refuse_what_asks_nothing()
        for part in self._parts:
            if part.unit.change is Change.LEFT_EMPTY:
                place = sides.place_of(sides.correction.homes[part.unit.home])
                part.reasons.append(f"{place} : la correction n'écrit pas {part.unit.name}.")

    def _refuse_what_asks_nothing(self) -> None:
        sides = self._sides
        emptied = [x for x in self._units if x.change is Change.REWRITTEN and x.function.is_stub]
        if len(emptied) > sum(unit.change is Change.WRITTEN for unit in self._units):
            raise GraderError(
                f"{sides.place_of(emptied[0].function.module.file)} : {emptied[0].name} y reste à "
                "écrire, et pas chez les élèves. Les deux sont-ils inversés ?"
            )
        if all(unit.change in (Change.NONE, Change.LEFT_EMPTY) for unit in self._units):
            raise GraderError(
                f"{sides.corrected_path} et {sides.pupils_path} ne diffèrent par aucune fonction : "
                "il n'y a rien à demander."
            )

    def imported(self, root: Path, backend: Backend) -> ImportedSubject:
        """Write and try the exercises, until all of those that are left to the grader hold."""
        while True:
            imported = self._written()
            pack = self._compiled(root, imported)
            if not (self._set_the_flawed_apart(pack) or self._set_apart_what_fails(pack, backend)):
                break
        self._refuse_leaks(pack)
        imported.summary = {id: _summary_of(pack.exercise(id)) for id in imported.asked}
        imported.take_its_banks(root)
        imported.notes = list(dict.fromkeys(self._notes()))
        return imported

    # Writing

    @property
    def _marked(self) -> list[Part]:
        return [part for part in self._parts if not part.reasons]

    @property
    def _functions(self) -> list[Unit]:
        """Return the functions that are asked for or tested, each after those that it needs."""
        units = {part.unit.name: part.unit for part in self._marked}
        return sorted(units.values(), key=lambda unit: len(unit.reach & units.keys()))

    def _id(self, name: str) -> str:
        return exercise_id(f"{self._base}_{name}").replace("__", "_").replace("__", "_")

    def _written(self) -> ImportedSubject:
        sides, functions = self._sides, self._functions
        exercises = {
            self._id(unit.name): self._of_a_function(unit, functions[:rank])
            for rank, unit in enumerate(functions)
        }
        tests = [part for part in self._marked if part.form is Form.TESTS]
        exercises |= {self._id(part.name): self._of_tests(part) for part in tests}
        questions = []
        for question in dict.fromkeys([*self._questions, *(x.question for x in self._parts)]):
            own = [part for part in self._parts if part.question == question]
            weights = {self._id(part.name): 1.0 for part in own if not part.reasons}
            left = sum(bool(part.reasons) for part in own) + self._lacks_its_tests(question)
            left_over = left or (not own) or _SHARE_OF_PROSE * question.asks_for_prose
            if left_over:
                name = f"question_{question.number}" if question.number else "le_reste"
                exercises[self._id(name)] = self._by_hand(name, question, own)
                weights[self._id(name)] = left_over
            questions += [weights] if question.number else [{id: 1.0} for id in weights]
        if not questions:
            raise GraderError(
                f"{sides.corrected_path} donne les mêmes résultats que {sides.pupils_path} : "
                "il n'y a rien à demander."
            )
        texts = {id: SCHEMA + to_yaml(fields) for id, fields in exercises.items()}
        files = {Path(EXERCISES, f"{id}.yml"): text.encode() for id, text in texts.items()}
        files |= {FILES / self._base / name: data for name, data in sides.subject.files.items()}
        files |= {Path(CORRECTIONS, self._base, name): x for name, x in sides.programs.items()}
        title = title_in(self._statement) or readable(self._name)
        return ImportedSubject(self._name, title, {id: id for id in exercises}, files, questions)

    def _lacks_its_tests(self, question: Question) -> bool:
        has_some = any(x.form is Form.TESTS and x.question == question for x in self._parts)
        return question.asks_for_tests and not has_some

    def _common(self, question: Question, name: str, home: str = "") -> dict[str, object]:
        title, text = f"Question {question.number}", question.text
        if not question.number:
            title = name if home else "Le reste du sujet"
            text = f"Complète ou corrige `{name}`, dans {home}." if home else ""
        return {
            "titre": title,
            "enonce": as_a_block(text or title),
            "sujet": self._base,
            "module": home,
        }

    def _of_a_function(self, unit: Unit, earlier: list[Unit]) -> dict[str, object]:
        parts = sorted(
            (x for x in self._parts if x.unit is unit), key=lambda x: x.form is Form.TESTS
        )
        question, function = parts[0].question, unit.function
        header = unit.given if unit.given and unit.given.node else function
        said = Statement(question.text if parts[0].form is Form.FUNCTION else "")
        named = said.techniques
        is_free = said.frees_the_answer or said.asks_for_one_of_the_best
        techniques = [
            x for x in named if x not in BY_BEHAVIOUR and is_written_with(link(function), x)
        ]
        return {
            **self._common(question._replace(text=question.whole), unit.name, unit.home),
            "fonction": f"{unit.name}({', '.join(header.parameters)})",
            "autres_noms": [function.name] if function.name != unit.name else [],
            "utilise": [self._id(each.name) for each in earlier],
            "demarche": dict.fromkeys(techniques if self._is_alone(parts[0]) else [], UNSETTLED),
            "comparaison": "sans_ordre" if said.frees_the_order else "",
            "plusieurs_reponses": is_free,
            "a_confirmer": True,
            "cas": 120,
        }

    def _is_alone(self, part: Part) -> bool:
        return [
            x for x in self._parts if x.question == part.question and x.form is Form.FUNCTION
        ] == [part]

    def _of_tests(self, part: Part) -> dict[str, object]:
        return {
            **self._common(part.question, part.name, (part.test or part.unit).home),
            "tests": f"{part.name}()",
            "teste": self._id(part.unit.name),
            "utilise": [self._id(each.name) for each in self._functions if each is not part.unit],
        }

    def _by_hand(self, name: str, question: Question, parts: list[Part]) -> dict[str, object]:
        shown = [part.name for part in parts if part.reasons or question.asks_for_prose]
        if not parts or self._lacks_its_tests(question):
            shown += [unit.name for unit in self._units if question.names(unit.name)]
        return {
            **self._common(question, name),
            "a_la_main": name,
            "reponse": list(dict.fromkeys(shown)),
        }

    # Trying

    def _compiled(self, root: Path, imported: ImportedSubject) -> FullPack:
        self._target.refuse_taken_names(imported.name, imported.functions)
        for stale in (root / EXERCISES).glob("*.yml"):
            stale.unlink()
        self._target.lay_out_a_trial(root, imported, imported.asked)
        try:
            return FullPack(root, compile_pack(root), NoTools())
        except GraderError as error:
            cause = str(error).split("\n")[0].rpartition(" : ")[2]
            raise GraderError(f"{self._sides.corrected_path} : {cause}") from None

    def _set_the_flawed_apart(self, pack: FullPack) -> bool:
        """Leave to the teacher the functions that have no sound bank, and tell if there are any."""
        before = len(self._marked)
        for unit in self._functions:
            id = self._id(unit.name)
            if id in pack.unfinished.exercises:
                cause = pack.unfinished.exercises[id].rpartition(" : ")[2]
                self._leave(unit, f"{unit.function.place} : {cause}")
                break  # those that use it are unfinished too, through no fault of their own
            for flaw in pack.exercise(id).flaws:
                self._leave(unit, flaw)
        return len(self._marked) < before

    def _leave(self, unit: Unit, flaw: str) -> None:
        file, separator, rest = re.split("(, ligne | : )", flaw, maxsplit=1)
        flaw = f"{self._sides.place_of(file)}{separator}{rest}"
        if FAILS_ITS_TEST in flaw and unit.change is not Change.NONE:
            raise GraderError(f"{flaw} Rien n'a été écrit.")
        for part in [each for each in self._parts if each.unit is unit]:
            if SAME_AS_THE_STARTER in flaw and not part.is_surely_asked:
                self._parts.remove(part)
            else:
                part.reasons.append(flaw)

    def _set_apart_what_fails(self, pack: FullPack, backend: Backend) -> bool:
        """Grade the correction as a copy, and leave to the teacher what it does not earn."""
        programs = self._sides.programs
        result = Grader(pack, backend).grade(programs, Request(list(programs), self._name))
        failed = {x.id for x in result.marked if x.status is not Status.PASSED}
        parts = [part for part in self._marked if self._id(part.name) in failed]
        for part in parts:
            function = (part.test or part.unit).function
            place = f"{self._sides.place_of(function.module.file)}, ligne {function.place.line}"
            cause = f"{part.name} ne donne pas les mêmes résultats quand on le note comme une copie"
            if part.form is Form.TESTS:
                cause = f"vos tests de {part.unit.name} n'attrapent aucune erreur de plus"
            part.reasons.append(f"{place} : {cause}.")
            if not part.is_surely_asked:
                self._parts.remove(part)
        return bool(parts)

    def _refuse_leaks(self, pack: FullPack) -> None:
        assignments = list(pack.assignments.values())
        for leak in leaks(pack, assignments, pupils_banks(pack, assignments)):
            file = leak.shown.path.relative_to(pack.root / FILES / self._base)
            place = place_in(self._sides.pupils_path, file.as_posix())
            raise GraderError(
                f"{place}, ligne {leak.number} : ce fichier donnerait aux élèves la solution de "
                f"{pack.signatures[leak.solved].name}. Retirez-la. Rien n'a été écrit."
            )

    def _notes(self) -> Iterator[str]:
        sides = self._sides
        for part in self._parts:
            number = part.question.number
            which = f"la question {number}" if number else part.name
            yield from (f"{reason} C'est à vous de noter {which}." for reason in part.reasons)
        for question in self._questions:
            named = [x for x in self._units if question.names(x.name) and not x.is_a_test]
            code = [part for part in self._parts if part.form is Form.FUNCTION]
            is_mended = any(part.question == question or part.unit in named for part in code)
            if question.asks_to_mend and named and not is_mended:
                place = sides.place_of(named[0].function.module.file)
                yield (
                    f"{place} : la question {question.number} parle de corriger "
                    f"{listed((x.name for x in named), 'ou')}, que la correction laisse comme "
                    "dans le sujet. C'est à vous de la noter."
                )
        if not self._questions:
            where = f"dans {sides.subject.statement}" if sides.subject.statement else "ni énoncé"
            yield f"Aucune question numérotée {where} : tout ce qui diffère est demandé."
        yield f"Les élèves recevront {listed(sides.subject.files)}."


def _summary_of(exercise: Exercise) -> tuple[str, str]:
    """Return what an exercise is, and how it is marked."""
    signature = exercise.signature
    if signature.form is Form.BY_HAND:
        return signature.title, "à noter à la main."
    is_numbered = signature.title[-1].isdigit()
    what = f"{signature.title}, {signature.name}" if is_numbered else signature.name
    if signature.form is Form.TESTS:
        return what, "notés par les erreurs qu'ils attrapent."
    seen = sum(case.origin.is_written for case in exercise.cases)
    made = len(exercise.cases) - seen
    how = f"{counted(made, 'essai')} sur les données du sujet, faute de test"
    if seen:
        how = f"{counted(seen, 'appel')} du sujet" + f", {counted(made, 'variante')}" * bool(made)
    return what, f"{how}. {exercise.weakness}".strip()
