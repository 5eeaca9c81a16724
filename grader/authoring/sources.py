"""Read a pack's YAML files: its assignments, and each exercise without its cases.

The keys of a file must agree with each other. An exercise with a fault is set apart, with all that
uses it.
"""

from __future__ import annotations

import ast
import graphlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.authoring.assumptions import Assumption
from grader.authoring.documents import Document, read_document
from grader.authoring.schema import ConfigSpec, ExerciseSpec
from grader.authoring.scripts import Method
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, FolderFiles, read_bytes
from grader.common.text import suggestion
from grader.model.exercise import (
    Assignment,
    Comparison,
    Exercise,
    File,
    Form,
    Input,
    Item,
    Limits,
    Property,
    Signature,
    Technique,
    Terms,
    Tolerance,
    Weights,
)
from grader.model.mistakes import Rates
from grader.pack.compiled import Unfinished
from grader.pack.layout import CONFIG, EXERCISES, FILES, sources
from grader.pack.naming import named
from grader.submission.module import Module, resolve
from grader.submission.names import parameters_of
from grader.submission.pieces import Kind
from grader.submission.programs import PROGRAM

Faults = dict[str, str]  # an exercise or an assignment, and the message that says what is wrong
_RESERVED = ("resultat", "autre")
_NOT_FOR = {
    Form.FUNCTION: ["methodes"],
    Form.CLASS: ["proprietes", "clavier", "cout", "arguments"],
    Form.PROGRAM: ["methodes", "proprietes", "cout", "arguments", "autres_noms"],
}
_OF_ANY_EXERCISE = {"titre", "enonce", "indices", "competences", "sujet", "module"}
_OF_A_QUESTION = {"fonction", "autres_noms", "utilise", "arguments", "a_confirmer", "cas"}
_ONLY_FOR = {
    Form.TESTS: {"tests", "teste", "autres_noms", "utilise"},
    Form.BY_HAND: {"a_la_main", "reponse"},
    Form.FUNCTION: {*_OF_A_QUESTION, "comparaison", "tolerance", "interdit", "exige", "demarche"}
    | {"plusieurs_reponses"},
}
MAX_FILES_SIZE = 8 * MEGABYTE


@dataclass(frozen=True)
class ExerciseSource:
    """One exercise as its author wrote it."""

    root: Path
    document: Document[ExerciseSpec]
    signature: Signature
    seed: int
    limits: Limits
    helpers: Sequence[ExerciseSource] = ()  # the exercises that it uses
    items: Sequence[Item] = ()  # of the assignments that give it a starter of their own

    @property
    def spec(self) -> ExerciseSpec:
        return self.document.spec


@dataclass(frozen=True)
class PackSources:
    """A pack as its author wrote it, and what in it cannot be used yet."""

    config: ConfigSpec
    exercises: dict[str, ExerciseSource]
    assignments: list[Assignment]
    unfinished: Unfinished

    def without(self, faults: Faults) -> PackSources:
        """Set these exercises apart, with the exercises and assignments that use them."""
        exercises, assignments, functions = map(dict, self.unfinished)
        for id, source in self.exercises.items():
            reason = _first_fault([id, *source.signature.uses], faults)
            if reason:
                exercises[id] = functions[source.signature.name] = reason
        for assignment in self.assignments:
            reason = _first_fault([item.exercise for item in assignment.items], exercises)
            if reason:
                assignments[assignment.name] = reason
        return PackSources(
            self.config,
            {id: source for id, source in self.exercises.items() if id not in exercises},
            [each for each in self.assignments if each.name not in assignments],
            Unfinished(exercises, assignments, functions),
        )


def read_sources(root: Path) -> PackSources:
    """Read every exercise and assignment. No code of the pack is run."""
    config = read_document(root / CONFIG, ConfigSpec)
    for name in config.spec.kit:
        if name not in config.spec.devoirs:
            cause = f"devoir inconnu : « {name} ».{suggestion(name, config.spec.devoirs)}"
            raise config.error(cause, "kit")
    read, faults = _read_exercises(root, config.spec)
    faults |= _name_clashes(read, [set(x.exercices) for x in config.spec.devoirs.values()])
    exercises = _with_their_helpers(read, faults)
    assignments, broken = _assignments(config, exercises, faults)
    items = [item for assignment in assignments for item in assignment.items]
    for item in (item for item in items if item.starter):
        source = exercises[item.exercise]
        exercises[item.exercise] = replace(source, items=[*source.items, item])
    asked = [item.exercise for item in items]
    in_order = {id: exercises[id] for id in [*asked, *read] if id in exercises}
    functions = {read[id].signature.name if id in read else id: why for id, why in faults.items()}
    for source in exercises.values():
        functions.pop(source.signature.name, None)
    return PackSources(config.spec, in_order, assignments, Unfinished(faults, broken, functions))


def yaml_files(root: Path) -> list[Path]:
    """Return the file of each exercise of the pack, whether or not it can be read."""
    return sources(root / EXERCISES, ".yml", ".yaml")


def _first_fault(ids: list[str], faults: Faults) -> str | None:
    return next((faults[id] for id in ids if id in faults), None)


def _read_exercises(root: Path, config: ConfigSpec) -> tuple[dict[str, ExerciseSource], Faults]:
    paths = yaml_files(root)
    if not paths:
        raise GraderError(f"{root / EXERCISES} : aucun exercice (fichier .yml) dans ce dossier.")
    given = config.limites
    limits = Limits(given.appel, given.exercice, given.attente, given.memoire)
    read: dict[str, ExerciseSource] = {}
    faults = {}
    for path in paths:
        id = path.stem
        try:
            _check_file_name(path, read)
            document = read_document(path, ExerciseSpec)
            signature = _signature_of(id, document)
            read[id] = ExerciseSource(root, document, signature, config.graine, limits)
        except GraderError as error:
            faults[id] = str(error)
    return read, faults


def _check_file_name(path: Path, earlier: dict[str, ExerciseSource]) -> None:
    if not path.stem.isidentifier() or path.stem[0] == "_" or named(path.stem, earlier):
        raise GraderError(
            f"{path} : le nom du fichier est l'identifiant de l'exercice. Il doit être unique, "
            "commencer par une lettre, et ne contenir que des lettres, des chiffres et _."
        )


def _name_clashes(read: dict[str, ExerciseSource], groups: list[set[str]]) -> Faults:
    """Return a fault for each exercise whose function's name belongs to another.

    Two exercises may ask for one name, as an assignment tells them apart. One that is in none, or
    in the same one, is a copy being edited: the other keeps the name.
    """
    asked = {id for group in groups for id in group}

    def precedence(source: ExerciseSource) -> tuple[bool, bool]:
        return source.signature.id != source.signature.name, source.signature.id not in asked

    owners: dict[str, ExerciseSource] = {}
    faults = {}
    for source in sorted((x for x in read.values() if not x.spec.sujet), key=precedence):
        signature = source.signature
        for name in (signature.name, *signature.aliases):
            owner = owners.setdefault(name, source)
            are_together = any({signature.id, owner.signature.id} <= group for group in groups)
            if owner is not source and (are_together or signature.id not in asked):
                cause = (
                    f"la fonction « {name} » est déjà celle de {owner.document.path.name}. "
                    "Un devoir peut la renommer"
                )
                faults[signature.id] = str(source.document.error(cause, "fonction"))
    return faults


def _with_their_helpers(
    read: dict[str, ExerciseSource], faults: Faults
) -> dict[str, ExerciseSource]:
    """Return the sound exercises, each with all that it may use, even indirectly."""
    done: dict[str, ExerciseSource] = {}
    for id in _helpers_first(read, faults):
        source = read[id]
        direct = source.signature.uses
        reason = _first_fault([id, *direct], faults) or _unknown_helper(source, read)
        if reason:
            faults[id] = reason
            continue
        reached = {helper for used in direct for helper in (used, *done[used].signature.uses)}
        uses = [helper for helper in done if helper in reached]
        helpers = [done[helper] for helper in uses]
        codes = dict.fromkeys(each.spec.fourni for each in (*helpers, source) if each.spec.fourni)
        done[id] = replace(
            source,
            signature=source.signature._replace(uses=uses, supplied="\n\n\n".join(codes)),
            helpers=helpers,
        )
    return done


def _unknown_helper(source: ExerciseSource, read: dict[str, ExerciseSource]) -> str | None:
    for id in source.signature.uses:
        key = "teste" if id == source.spec.teste else "utilise"
        if id not in read:
            cause = f"exercice inconnu : « {id} ».{suggestion(id, read)}"
            return str(source.document.error(cause, key))
        if read[id].signature.form is Form.PROGRAM:
            return str(source.document.error(f"{id} est un programme entier", key))
        if not read[id].signature.form.has_cases:
            return str(source.document.error(f"{id} n'est ni une fonction ni une classe", key))
        if read[id].spec.sujet != source.spec.sujet:
            return str(source.document.error(f"{id} n'est pas du même sujet", key))
    return None


def _helpers_first(read: dict[str, ExerciseSource], faults: Faults) -> list[str]:
    """Return the exercises, each after those that it uses. A cycle is a fault."""
    graph = {id: source.signature.uses for id, source in read.items()}
    while True:
        try:
            return [id for id in graphlib.TopologicalSorter(graph).static_order() if id in read]
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            cause = f"ces exercices s'utilisent en boucle : {' → '.join(cycle)}"
            faults[cycle[0]] = str(read[cycle[0]].document.error(cause, "utilise"))
            graph[cycle[0]] = []


def _assignments(
    config: Document[ConfigSpec], known: dict[str, ExerciseSource], faults: Faults
) -> tuple[list[Assignment], Faults]:
    assignments, broken = [], {}
    for name, spec in config.spec.devoirs.items():
        try:
            reason = _first_fault(list(spec.exercices), faults)
            if reason:
                raise GraderError(reason)
            items = _items(config, name, known)
            rates = spec.over(config.spec.over(Rates()))
            title = spec.titre or f"Devoir {name}"
            terms = _terms(config, name)
            subject, *others = {known[id].spec.sujet for id in spec.exercices}
            if others:
                raise config.error("un sujet occupe un devoir à lui seul", "devoirs", name)
            assignments.append(Assignment(name, title, items, rates, spec.bareme, terms, subject))
        except GraderError as error:
            broken[name] = str(error)
    return assignments, broken


def _terms(config: Document[ConfigSpec], name: str) -> Terms:
    pack, own = config.spec, config.spec.devoirs[name]
    scale = own.bareme or pack.bareme
    amount, is_a_percentage = own.retard or pack.retard or (0, False)
    points = round(amount * scale / 100, 2) if is_a_percentage else amount
    if points > scale:
        keys = ("devoirs", name, "retard") if own.retard else ("retard",)
        raise config.error(f"c'est plus que le barème du devoir {name}", *keys)
    return Terms(own.coefficient, (own.essais or pack.essais) == "meilleur", points)


def _items(config: Document[ConfigSpec], name: str, known: dict[str, ExerciseSource]) -> list[Item]:
    items: list[Item] = []
    assignment = config.spec.devoirs[name]
    for id, spec in assignment.exercices.items():
        keys = ("devoirs", name, "exercices", id)
        if id not in known:
            raise config.error(f"exercice inconnu.{suggestion(id, known)}", *keys)
        signature = known[id].signature
        function = spec.nom or signature.name
        if signature.form is Form.PROGRAM and len(assignment.exercices) > 1:
            cause = "un programme occupe tout son fichier : il lui faut un devoir à lui seul"
            raise config.error(cause, *keys)
        if any(other.name == function for other in items):
            raise config.error(f"deux fonctions de ce devoir s'appellent {function}", *keys)
        if spec.depart and not _defines(spec.depart, signature, function):
            raise config.error(f"le code de départ doit définir {function}", *keys, "depart")
        forbidden, required = assignment.interdit + spec.interdit, assignment.exige + spec.exige
        own = known[id].spec
        for word in {*required, *own.exige} & {*forbidden, *own.interdit}:
            raise config.error(f"« {word} » est à la fois exigé et interdit", *keys)
        items.append(Item(id, function, spec.poids, spec.depart, forbidden, required))
    return items


def _signature_of(id: str, document: Document[ExerciseSpec]) -> Signature:
    """Read an exercise's header, and check its keys. Its `uses` are only those that it names."""
    spec = document.spec
    form = _form(document)
    written = getattr(spec, form.value)
    name, parameters = _header(document, written, form.value, needs_brackets=form is Form.FUNCTION)
    if form is Form.PROGRAM and parameters:
        raise document.error("un programme a un nom, et pas de paramètre", form.value)
    if spec.sujet or not form.has_cases:
        return _signature_of_a_question(id, document, form, name, parameters)
    methods = _methods(document)
    of_methods = [each for method in methods for each in method.parameters or ()]
    for parameter in [*parameters, *of_methods]:
        if parameter in _RESERVED and spec.proprietes:
            raise document.error(f"le nom « {parameter} » est réservé aux propriétés", form.value)
        if parameter not in spec.entrees and spec.cas:
            cause = f"il manque une ligne pour le paramètre « {parameter} »"
            raise document.error(cause, "entrees")
    _refuse_keys(document, ["module", "reponse", "teste"], form.value)
    _check_keys(document, form)
    _check_criteria(document)
    starter = spec.depart or (_skeleton(name, parameters, methods) if form is Form.CLASS else "")
    signature = Signature(
        id,
        spec.titre,
        name,
        parameters,
        spec.autres_noms,
        spec.utilise,
        starter,
        form,
        spec.fourni,
        spec.competences,
        hints=spec.indices,
    )
    if spec.depart and not _defines(spec.depart, signature, name):
        raise document.error(f"le code de départ doit définir {name}", "depart")
    _check_supplied_code(document, name)
    return signature


def _signature_of_a_question(
    id: str, document: Document[ExerciseSpec], form: Form, name: str, parameters: list[str]
) -> Signature:
    """Read an exercise whose inputs are not drawn: tests, or a question of a subject."""
    spec = document.spec
    misplaced = spec.model_fields_set - _OF_ANY_EXERCISE - _ONLY_FOR.get(form, set())
    _refuse_keys(document, sorted(misplaced), "sujet" if form.has_cases else form.value)
    if form is Form.TESTS and not spec.teste:
        raise document.error("il faut la clé « teste », qui nomme l'exercice testé", "tests")
    folder = document.path.parent.parent / FILES / spec.sujet
    if spec.sujet and not folder.is_dir():
        raise document.error(f"le dossier {FILES.as_posix()}/{spec.sujet} est introuvable", "sujet")
    if spec.sujet and form is not Form.BY_HAND and spec.module not in FolderFiles(folder):
        raise document.error("il faut ici l'un des fichiers .py du sujet", "module")
    tested = [spec.teste] if spec.teste else []
    uses = list(dict.fromkeys([*spec.utilise, *tested]))
    signature = Signature(id, spec.titre, name, parameters, spec.autres_noms, uses, "", form)
    about = tested or spec.reponse
    return signature._replace(
        skills=spec.competences,
        subject=spec.sujet,
        home=spec.module,
        about=about,
        hints=spec.indices,
    )


def _form(document: Document[ExerciseSpec]) -> Form:
    forms = [form for form in Form if getattr(document.spec, form.value)]
    if not forms:
        cause = "cette clé est obligatoire (ou bien « classe », ou bien « programme »)"
        raise document.error(cause, "fonction")
    _refuse_keys(document, [other.value for other in forms[1:]], forms[0].value)
    return forms[0]


def _refuse_keys(document: Document[ExerciseSpec], keys: Sequence[str], beside: str) -> None:
    """Refuse the first of these keys that the file has, as they do not go with `beside`."""
    for key in keys:
        if key in document.spec.model_fields_set:
            raise document.error(f"cette clé ne va pas avec « {beside} »", key)


def _header(
    document: Document[ExerciseSpec], written: str, key: str, needs_brackets: bool = False
) -> tuple[str, list[str]]:
    written = written.strip().removeprefix("def ").removeprefix("class ").rstrip(": ")
    if "(" not in written and not needs_brackets:
        written += "()"
    kind = re.match(r"\w+\.", written) if document.spec.sujet else None  # of a method
    written = written[kind.end() :] if kind else written
    try:
        [header] = ast.parse(f"def {written}: pass").body
        assert isinstance(header, ast.FunctionDef)
        assert not (header.args.vararg or header.args.kwonlyargs)
        parameters = parameters_of(header)
        assert len(set(parameters)) == len(parameters)
    except (SyntaxError, ValueError, AssertionError):
        cause = "il faut un nom et ses paramètres, comme « vote(classes) »"
        raise document.error(cause, key) from None
    if header.args.defaults:
        cause = "tous les arguments sont passés à chaque appel : retirez les valeurs par défaut"
        raise document.error(cause, key)
    if key != "fonction" and parameters[:1] == ["self"]:
        parameters = parameters[1:]
    return (kind[0] if kind else "") + header.name, parameters


def _methods(document: Document[ExerciseSpec]) -> list[Method]:
    methods = []
    for line in document.spec.methodes:
        name, parameters = _header(document, line, "methodes")
        methods.append(Method(name, parameters if "(" in line else None))
    return methods


def _skeleton(name: str, parameters: list[str], methods: list[Method]) -> str:
    """Return the starter of a class that has none: its methods, all empty."""
    blocks = []
    for method in [Method("__init__", parameters), *methods]:
        if method.parameters is not None:
            with_self = Method(method.name, ["self", *method.parameters])
            blocks.append(f"    def {with_self.header}:\n        ...\n")
    return f"class {name}:\n" + "\n".join(blocks)


def _check_keys(document: Document[ExerciseSpec], form: Form) -> None:
    spec = document.spec
    if form is Form.CLASS and spec.cas and not spec.methodes:
        raise document.error("il faut la clé « methodes », pour savoir quoi appeler", "classe")
    _refuse_keys(document, _NOT_FOR[form], form.value)
    if not (spec.cas or spec.exemples or spec.cas_limites):
        raise document.error("sans cas tirés, il faut des exemples ou des cas limites", "cas")
    for word in set(spec.exige) & set(spec.interdit):
        raise document.error(f"« {word} » est à la fois exigé et interdit", "exige")
    for written in spec.hypotheses:
        names = Assumption.of(written).names
        if not names or not set(names) <= spec.entrees.keys():
            cause = "une hypothèse porte sur des lignes de « entrees »"
            raise document.error(cause, "hypotheses", written)


def _check_supplied_code(document: Document[ExerciseSpec], name: str) -> None:
    module = Module.of_text("fourni", document.spec.fourni)
    if module.binding(name):
        raise document.error(f"ce code définit {name}, que l'élève doit écrire", "fourni")
    try:
        compile(document.spec.fourni, "fourni", "exec")
    except SyntaxError as error:
        cause = "ce code a une erreur de syntaxe"
        raise document.error(cause, "fourni", below=error.lineno or 0) from None


def _check_criteria(document: Document[ExerciseSpec]) -> None:
    spec, weights = document.spec, document.spec.criteres
    if spec.comparaison is Comparison.PROPERTIES and all(each.appel for each in spec.proprietes):
        raise document.error("il faut au moins une propriété sans second appel", "comparaison")
    points = [weights.tous_les_cas, *(property.points for property in spec.proprietes)]
    if spec.exemples:
        points.append(weights.exemples)
    if spec.cas_limites:
        points.append(weights.cas_limites)
    if not any(points):
        raise document.error("au moins un critère doit rapporter des points", "criteres")


def _defines(code: str, signature: Signature, name: str) -> bool:
    """Tell whether a starter defines the exercise's function or class, under this name."""
    name = PROGRAM if signature.form is Form.PROGRAM else name
    return resolve(Module.of_text("depart", code), name) is not None


def outline(source: ExerciseSource) -> Exercise:
    """Return an exercise without its cases: what its YAML says, and the files that it names."""
    spec, weights = source.spec, source.spec.criteres
    return Exercise(
        signature=source.signature,
        statement=spec.enonce,
        reminder=" ".join(spec.rappel.split()),
        forbidden=spec.interdit,
        comparison=spec.comparaison,
        tolerance=Tolerance(spec.tolerance.relative, spec.tolerance.absolue),
        points=Weights(weights.exemples, weights.cas_limites, weights.tous_les_cas),
        properties=[
            Property(each.nom, each.verifie, each.points, [] if each.appel else None)
            for each in spec.proprietes
        ],
        inputs=[Input(*line) for line in spec.entrees.items()],
        condition=spec.condition,
        cases=[],
        arguments=spec.arguments,
        required=spec.exige,
        files=files_of(source),
        shared=shared_names(source),
        methods=[method.header for method in _methods(source.document)],
        is_guessed=spec.a_confirmer,
        keyboard=spec.clavier,
        skips_failures=spec.ecarter_les_echecs,
        assumptions=list(spec.hypotheses),
        techniques=[Technique(word, share) for word, share in spec.demarche.items() if share != 1],
    )


def files_of(source: ExerciseSource) -> list[File]:
    """Read an exercise's data files, and those of its helpers."""
    files: dict[str, bytes] = {}
    names = [name for each in (*source.helpers, source) for name in each.spec.fichiers]
    for written in dict.fromkeys(names):
        path = PurePosixPath(written.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in written:
            cause = f"« {written} » doit être un chemin à l'intérieur de {FILES.as_posix()}"
            raise source.document.error(cause, "fichiers")
        if path.name in files:
            raise source.document.error(f"deux fichiers s'appellent {path.name}", "fichiers")
        try:
            files[path.name] = read_bytes(Path(source.root, FILES, path), MAX_FILES_SIZE)
        except GraderError as error:
            raise source.document.error(str(error), "fichiers") from None
    if sum(map(len, files.values())) > MAX_FILES_SIZE:
        cause = f"ces fichiers dépassent ensemble {MAX_FILES_SIZE // MEGABYTE} Mo"
        raise source.document.error(cause, "fichiers")
    return [File(*each) for each in files.items()]


def shared_names(source: ExerciseSource) -> list[str]:
    """Return the supplied classes, and what the pupil writes that the teacher's own code calls."""
    spec, signature = source.spec, source.signature
    given = Module.of_text("", signature.supplied).pieces
    classes = [x.node.name for x in given if isinstance(x.node, ast.ClassDef)]
    begun = [x for x in Module.of_text("", spec.depart).pieces if x.kind is not Kind.IMPORT]
    written = [helper.signature.name for helper in source.helpers]
    written += [name for piece in begun for name in sorted(piece.binds)]
    code = "\n".join([spec.exemples, spec.cas_limites, signature.supplied, *spec.entrees.values()])
    used = [name for name in written if re.search(rf"(?<![\w.]){name}\s*\(", code)]
    return [name for name in dict.fromkeys([*classes, *used]) if name != signature.name]
