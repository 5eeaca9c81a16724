"""Turn a teacher's file into the files of an assignment, and verify them in a pack of their own.

The file is read here, its code is run inside a boundary, and what comes back is checked.
"""

from __future__ import annotations

import base64
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from grader.authoring.boundary import Boundary, StoppedError
from grader.authoring.compiling import compile_pack
from grader.authoring.documents import read_document
from grader.authoring.schema import ExerciseSpec
from grader.authoring.soundness import VARY_THE_CASES
from grader.authoring.verifying import ExerciseReview, verify
from grader.common.errors import GraderError
from grader.common.text import listed
from grader.importing.draw.exercises import FoundExercise, complete, exercises_of
from grader.importing.read.definitions import needed_by
from grader.importing.read.documents import DOCUMENT_SUFFIXES
from grader.importing.read.figures import FigureCopies, links_in, read_figures
from grader.importing.read.prose import StatementPage, page_of, pages_beside
from grader.importing.read.roles import Roles, assign_roles, is_a_program
from grader.importing.read.sections import (
    SNIPPETS,
    Material,
    main_file,
    read_material,
    text_or_nothing,
)
from grader.importing.read.worksheets import Worksheet
from grader.importing.record.running import (
    RecordedTests,
    files_beside,
    is_named,
    run_tests,
    with_constants_worked_out,
)
from grader.importing.record.sessions import sessions_of
from grader.importing.write import writing
from grader.importing.write.installing import NewAssignment, TargetPack, exercise_id
from grader.judge.techniques import BY_BEHAVIOUR, phrase_of
from grader.kit.contents import pupils_banks
from grader.kit.leaks import leaks
from grader.pack import banks
from grader.pack.full import FullPack, NoTools
from grader.pack.layout import BANKS, CORRECTIONS, EXERCISES, FILES, is_pack, sources
from grader.pack.naming import named
from grader.runner.protocol import MALFORMED

_MAX_FILES = 1000
_LONGEST_NAME = 70
_NOT_THEIRS = re.compile(r"^[._~#]|^(site-packages|node_modules|venv)$")


class ExerciseSummary(NamedTuple):
    """What the teacher is told of one imported exercise."""

    header: str
    tests: int
    drawn: int
    techniques: list[str]
    weakness: str
    review: ExerciseReview


@dataclass
class ImportedAssignment(NewAssignment):
    """The result of importing one file, which is not yet in the pack."""

    notes: list[str]
    summaries: list[ExerciseSummary] = field(default_factory=list)


def import_file(
    target: TargetPack, boundary: Boundary, name: str, path: Path
) -> ImportedAssignment:
    """Import one file, or raise `GraderError`. Nothing is written in the pack.

    The boundary need not be allowed to read any file.
    """
    importing = partial(_import_material, target, boundary, name)
    try:
        if path.suffix.lower() in DOCUMENT_SUFFIXES:
            return _import_worksheet(importing, Worksheet(path))
        material = read_material(path)
        return importing(material, page_of(material))
    except RecursionError:
        raise GraderError(f"{path} : une de ses expressions est trop longue.") from None


def _import_worksheet(
    importing: Callable[[Material, StatementPage], ImportedAssignment], sheet: Worksheet
) -> ImportedAssignment:
    """Import a page or a notebook, without the exercises that cannot be marked."""
    while sheet.has_exercises:
        try:
            imported = importing(*sheet.read())
        except GraderError as error:
            sheet.give_up(error)
        else:
            return replace(imported, notes=[*sheet.notes, *imported.notes])
    raise sheet.refusal()


def _import_material(
    target: TargetPack, boundary: Boundary, name: str, material: Material, page: StatementPage
) -> ImportedAssignment:
    path = material.path
    roles = assign_roles(material, page)
    if not roles.solution:
        raise GraderError(f"{path}, ligne 1 : ce fichier ne contient pas de solution.")
    roles.files = files_beside(roles)
    texts = [page.whole_prose, *(part.text for part in (*material.code, *material.corr))]
    links = [link for text in texts for link in links_in(text)]
    roles.figures = read_figures(page.path or path, links, page.attached)
    words = {x.name: x.read_bytes() for x in sources(target.root / EXERCISES, ".py")}
    try:
        fields = boundary.run(_import, _Importer(target, words), name, roles)
    except StoppedError as error:
        raise GraderError(f"{path} : {error}.") from None
    try:
        return _checked(name, fields)
    except MALFORMED:
        raise GraderError(f"{path} : son code a altéré ce que l'import préparait.") from None


def _import(importer: _Importer, name: str, roles: Roles) -> dict[str, object]:
    made = importer.imported(name, roles)
    return vars(made) | {"files": list(made.files.items())}


def _checked(name: str, fields: dict[str, Any]) -> ImportedAssignment:
    """Refuse a result that adds more than its own exercises: the file's code may have forged it."""
    files = {Path(path): base64.b64decode(data) for path, data in fields["files"]}
    made = TypeAdapter(ImportedAssignment).validate_python(fields | {"name": name, "files": files})
    base = exercise_id(name)
    expected = set()
    for id in made.functions:
        if not id.isidentifier() or not f"{id}_".startswith(f"{base}_"):
            raise ValueError("the name of an exercise")
        yaml = Path(EXERCISES, f"{id}.yml")
        if _has_properties(files[yaml]):
            raise ValueError("properties are worked out with no boundary")
        expected |= {yaml, Path(CORRECTIONS, f"{id}.py")}
        expected |= {BANKS / banks.cases_file(id), BANKS / banks.mistakes_file(id)}
    for path in files.keys() - expected:
        if path.parent != FILES / base or path.name == "..":
            raise ValueError("a file outside its own folder")
    return made


def _has_properties(text: bytes) -> bool:
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        path = Path(folder, "exercice.yml")
        path.write_bytes(text)
        return bool(read_document(path, ExerciseSpec).spec.proprietes)


class _Importer(NamedTuple):
    """The part of an import that runs the teacher's code, and so belongs inside a boundary."""

    target: TargetPack
    words: dict[str, bytes]  # the pack's Python files that `entrees` may use, by name

    def imported(self, name: str, roles: Roles) -> ImportedAssignment:
        """Return the assignment of this name, with its files verified and its banks drawn."""
        if is_a_program(roles):
            return self._of_a_program(name, roles)
        roles = with_constants_worked_out(roles)
        if not roles.asked:
            cause = "il n'y a ni fonction, ni classe, ni programme à faire écrire"
            raise roles.solution[0].refusal(cause)
        run = run_tests(roles)
        found = exercises_of(roles, sessions_of(run.chains, roles.material))
        return self._of_definitions(name, roles, run, found)

    def _of_a_program(self, name: str, roles: Roles) -> ImportedAssignment:
        id = exercise_id(name)
        data = _data_files(id, roles.files, roles)
        [statement], figures = _with_figures(id, [writing.program_statement(roles)], roles)
        title = writing.assignment_title(name, roles)
        exercise, correction = writing.program_files(roles, id, title, _listed(data), statement)
        files = data | figures | _texts(id, exercise, correction)
        imported = ImportedAssignment(name, title, {id: id}, files, [])
        faults = self._verified(imported)
        if faults:
            raise roles.solution[0].refusal(_of_guessed_keys(faults[id]))
        _note_what_is_handed_out(replace(roles, supplied=[]), data)
        imported.notes = roles.material.notes
        return imported

    def _of_definitions(
        self, name: str, roles: Roles, run: RecordedTests, found: list[FoundExercise]
    ) -> ImportedAssignment:
        base = exercise_id(name)
        ids = _ids_of([each.name for each in found], base)
        texts = [writing.statement_of(each, roles, len(found) == 1) for each in found]
        texts, figures = _with_figures(base, texts, roles)
        statements = dict(zip(ids, texts))
        data = _data_files(base, _needed_files(run, roles, found, statements), roles)
        for each in found:
            complete(each, roles, run, statements[each.name])

        def written() -> ImportedAssignment:
            files = data | figures
            for each in found:
                _refuse_what_nothing_checks(each)
                statement = statements[each.name]
                exercise = writing.exercise_file(each, roles, ids, _listed(data), statement)
                correction = writing.correction_file(each, roles, ids)
                files |= _texts(ids[each.name], exercise, correction)
            title = writing.assignment_title(name, roles, list(ids))
            functions = {id: function for function, id in ids.items()}
            return ImportedAssignment(name, title, functions, files, roles.material.notes)

        imported = self._with_what_works(written, {ids[x.name]: x for x in found})
        for each in found:
            _note_what_is_missing(each, roles, statements[each.name])
        _note_what_is_handed_out(roles, data)
        return imported

    def _with_what_works(
        self, written: Callable[[], ImportedAssignment], found: dict[str, FoundExercise]
    ) -> ImportedAssignment:
        """Write and verify the files, without the techniques or the inputs that make them fail."""
        while True:
            imported = written()
            faults = self._verified(imported)
            if not faults:
                pairs = zip(found.values(), imported.summaries)
                useless = [each for each, summary in pairs if each.inputs and not summary.drawn]
                if not useless:
                    return imported
                for each in useless:
                    each.inputs = None
                continue
            id = min(faults, key=lambda id: len(found[id].uses))
            faulty = found[id]
            by_behaviour = [word for word in faulty.techniques if word in BY_BEHAVIOUR]
            if by_behaviour:
                faulty.techniques.remove(by_behaviour[-1])
                faulty.unchecked.append(by_behaviour[-1])
            elif faulty.inputs and faulty.sessions:
                faulty.inputs = None
            else:
                raise faulty.definition.refusal(
                    f"{faulty.name} ne peut pas être importé. {faults[id]}"
                )

    def _verified(self, imported: ImportedAssignment) -> dict[str, str]:
        """Return what is wrong with each exercise. If nothing is, add their banks to the files."""
        self.target.refuse_taken_names(imported.name, imported.functions)
        with tempfile.TemporaryDirectory(prefix="grader-") as folder:
            root = Path(folder).resolve()
            self.target.lay_out_a_trial(root, imported, list(imported.functions))
            for name, data in self.words.items():
                (root / EXERCISES / name).write_bytes(data)
            try:
                pack = FullPack(root, compile_pack(root), NoTools())
                faults = dict(pack.unfinished.exercises)
            except GraderError as error:
                faults = dict.fromkeys(imported.functions, str(error))
            if not faults:
                reviews = list(verify(pack, list(imported.functions), seeks_holes=False))
                faults = {each.id: " ".join(each.faults) for each in reviews if each.faults}
            faults = faults or _what_it_gives_away(pack)
            if faults:
                return {id: _without_its_place(fault, root) for id, fault in faults.items()}
            imported.summaries = [_summary(pack, review) for review in reviews]
            imported.take_its_banks(root)
        return {}


def _ids_of(names: list[str], base: str) -> dict[str, str]:
    """Give each definition an exercise of its own, though files ignore case and accents."""
    if len(names) == 1:
        return {names[0]: base}
    ids: dict[str, str] = {}
    for name in names:
        ids[name] = unused_name(f"{base}_{name.lower()}", ids.values())
    return ids


def _of_guessed_keys(fault: str) -> str:
    """Reword a fault of the import's own guesses, which are not the teacher's to mend."""
    if not re.search("« (entrees|condition|clavier) »|^Aucune entrée", fault):
        return fault
    return (
        "l'import ne devine pas ce qu'il faut saisir : ce programme échoue sur tout ce qui a été "
        "essayé. S'il est juste, écrivez-le à la main, avec sa clé « clavier »"
    )


def _what_it_gives_away(pack: FullPack) -> dict[str, str]:
    """Return the leaks of the imported file. A kit tells of those in the pack's demonstrations."""
    assignments = list(pack.assignments.values())
    found = leaks(pack, assignments, pupils_banks(pack, assignments))
    own = [each for each in found if each.shown.exercise]
    return {x.shown.exercise: f"{x.cause}. Retirez-la de ce fichier." for x in own}


def _needed_files(
    run: RecordedTests, roles: Roles, found: list[FoundExercise], statements: dict[str, str]
) -> dict[str, bytes]:
    """Return the data files to hand out. One that only the tests read may hold their answers."""
    texts = [*statements.values(), *(each.source for each in (*roles.supplied, *roles.env))]
    texts += [session.text for each in found for session in each.sessions]
    texts += [each.source for each in needed_by(roles.asked, roles.solution)]
    names = [x for x in run.files if x in run.opened or is_named(x, "\n".join(texts))]
    return {name: run.files[name] for name in names}


def _note_what_is_handed_out(roles: Roles, data: dict[Path, bytes]) -> None:
    """Tell the teacher what pupils will get that the file's own starter does not show."""
    shown = {each.name for each in roles.starter}
    names = [each.name for each in roles.supplied if each.name and each.name not in shown]
    names += [path.name for path in data]
    if names:
        roles.material.notes.append(f"les élèves recevront {listed(names)}.")


def _data_files(id: str, files: dict[str, bytes], roles: Roles) -> dict[Path, bytes]:
    for name in files:
        if PurePosixPath(name).name != name:
            cause = f"{name} doit être dans le même dossier que ce fichier, et nommé sans chemin"
            naming_it = (each for each in roles.program if name in each.source)
            raise next(naming_it, roles.solution[0]).refusal(cause)
    return {FILES / id / name: data for name, data in files.items()}


def _with_figures(
    id: str, statements: list[str], roles: Roles
) -> tuple[list[str], dict[Path, bytes]]:
    """Return the statements with links to the copies of their figures, and those copies."""
    copies = FigureCopies(id, roles.page.path or roles.material.path, roles.figures)
    linked = list(map(copies.linked_in, statements))
    for note in copies.notes:
        roles.material.tell(note)
    return linked, {FILES / link: data for link, data in copies.files.items()}


def _listed(data: dict[Path, bytes]) -> list[str]:
    return [path.relative_to(FILES).as_posix() for path in data]


def _texts(id: str, exercise: str, correction: str) -> dict[Path, bytes]:
    return {
        Path(EXERCISES, f"{id}.yml"): exercise.encode(),
        Path(CORRECTIONS, f"{id}.py"): correction.encode(),
    }


def _refuse_what_nothing_checks(found: FoundExercise) -> None:
    if not (found.sessions or found.inputs):
        cause = f"{found.name} n'a aucun test, et ses entrées ne se devinent pas. Ajoutez un assert"
        raise found.definition.refusal(cause)


def _note_what_is_missing(found: FoundExercise, roles: Roles, statement: str) -> None:
    def note(text: str) -> None:
        roles.material.note(found.definition.path, found.definition.line, text)

    if not statement:
        note(f"{found.name} n'a pas d'énoncé : écrivez-le dans son fichier .yml")
    for other in writing.other_subjects(found, roles, statement)[:1]:
        note(f"l'énoncé parle de {other}, et jamais de {found.name} : vérifiez que c'est le bon")
    if not found.sessions:
        note(f"{found.name} n'a aucun test : ajoutez-en un, que les élèves liront")
    if not found.inputs:
        note(f"les entrées de {found.name} ne se devinent pas : seuls vos tests la vérifient")
    for word in found.unchecked:
        note(f"l'énoncé semble demander {phrase_of(word)}, ce qui ne sera pas vérifié")
    for helper in found.helpers:
        note(f"{helper} n'a pas de test à part : sa note est comprise dans celle de {found.name}")


def _without_its_place(fault: str, root: Path) -> str:
    """Reword a fault for the teacher's file: the pack that it names is thrown away."""
    place = rf"{re.escape(str(root))}\S*?\.(?:py|yml)(?:, ligne \d+)?(?:, clé « \w+ »)?"
    text = re.sub(rf", dans {place}|{place} : |{place}", "", fault.split("\n")[0])
    if VARY_THE_CASES in text:  # an imported file has tests, and no examples or properties
        text = text.partition(VARY_THE_CASES)[0] + "ajoutez des tests variés."
    return text[:1].upper() + text[1:]


def _summary(pack: FullPack, review: ExerciseReview) -> ExerciseSummary:
    exercise = pack.exercise(review.id)
    tests = sum(case.origin.is_written for case in exercise.cases)
    drawn = len(exercise.cases) - tests
    techniques = [each.word for each in exercise.techniques]
    header = exercise.signature.spelt()
    return ExerciseSummary(header, tests, drawn, techniques, exercise.weakness, review)


def exercise_files(name: str, folder: Path) -> dict[str, Path]:
    """Return a folder's files, each by its assignment: `name`, then what sets the file apart."""
    paths = sorted(filter(_may_be_an_exercise, _files_under(folder)), key=_in_natural_order)
    if not paths or len(paths) > _MAX_FILES:
        none = "aucun fichier .py, ni page ou notebook avec sa solution"
        holds = f"contient plus de {_MAX_FILES} fichiers" if paths else f"ne contient {none}"
        raise GraderError(f"{folder} : ce dossier {holds}.")
    paths = [path for path in paths if main_file(path) == path and not _is_a_module(path, paths)]
    stems = Counter(path.stem for path in paths)
    beside = Counter(path.parent for path in paths)
    found: dict[str, Path] = {}
    for path in paths:
        folders = path.relative_to(folder).parts[:-1]
        if stems[path.stem] == 1:
            words = [path.stem]
        elif folders and beside[path.parent] == 1:
            words = list(folders)
        else:
            words = [*folders, path.stem]
        wanted = exercise_id("_".join([name, *words]))[:_LONGEST_NAME]
        found[unused_name(wanted, found)] = path
    return found


def unused_name(wanted: str, taken: Collection[str]) -> str:
    name, rank = wanted, 1
    while named(name, taken):
        rank += 1
        name = f"{wanted}_{rank}"
    return name


def _files_under(folder: Path) -> list[Path]:
    found = []
    for path in folder.iterdir():
        if _NOT_THEIRS.search(path.name):
            continue
        if path.is_dir() and not path.is_symlink() and not is_pack(path):
            found += _files_under(path)
        else:
            found.append(path)
    return found


def _may_be_an_exercise(path: Path) -> bool:
    """Tell whether it is a program, or a page or a notebook that holds a solution of its own."""
    if path.suffix.lower() not in DOCUMENT_SUFFIXES:
        return path.suffix == ".py" and path.name != SNIPPETS
    if path.stem.endswith("_REM") or any(path in pages_beside(x) for x in path.parent.glob("*.py")):
        return False
    try:
        return Worksheet(path).has_exercises
    except (GraderError, RecursionError):
        return True  # its import says what is wrong


def _in_natural_order(path: Path) -> list[str]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", str(path))]


def _is_a_module(path: Path, paths: list[Path]) -> bool:
    """Tell whether another file takes its supplied code from this one, which has no test."""
    if path.suffix != ".py" or not path.stem.isidentifier():
        return False
    texts = {other: text_or_nothing(other) for other in paths if other.parent == path.parent}
    is_imported = any(re.search(rf"(?m)^from {path.stem} import", text) for text in texts.values())
    return is_imported and not re.search(r"(?m)^assert|>>>", texts[path])
