"""Read a pack's YAML files. An exercise with a fault is set apart, with all that uses it."""

from __future__ import annotations

import graphlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.documents import Document, read_document
from grader.authoring.schema import ConfigSpec, ExerciseSpec
from grader.authoring.signatures import defines, signature_of
from grader.common.errors import GraderError
from grader.common.text import suggestion
from grader.model.exercise import Assignment, Form, Item, Limits, Signature, Terms
from grader.model.mistakes import Rates
from grader.pack.compiled import Unfinished
from grader.pack.layout import CONFIG, EXERCISES, sources
from grader.pack.naming import named

Faults = dict[str, str]  # an exercise or an assignment, and the message that says what is wrong


@dataclass(frozen=True)
class Source:
    """One exercise as its author wrote it."""

    root: Path
    document: Document[ExerciseSpec]
    signature: Signature
    seed: int
    limits: Limits
    helpers: Sequence[Source] = ()  # the exercises that it uses
    items: Sequence[Item] = ()  # of the assignments that give it a starter of their own

    @property
    def spec(self) -> ExerciseSpec:
        return self.document.spec

    @property
    def helper_names(self) -> list[str]:
        return [helper.signature.name for helper in self.helpers]

    @property
    def inherited_files(self) -> list[str]:
        return [file for helper in self.helpers for file in helper.spec.fichiers]


@dataclass(frozen=True)
class Sources:
    config: ConfigSpec
    exercises: dict[str, Source]
    assignments: list[Assignment]
    unfinished: Unfinished

    def without(self, faults: Faults) -> Sources:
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
        return Sources(
            self.config,
            {id: source for id, source in self.exercises.items() if id not in exercises},
            [each for each in self.assignments if each.name not in assignments],
            Unfinished(exercises, assignments, functions),
        )


def _first_fault(ids: list[str], faults: Faults) -> str | None:
    return next((faults[id] for id in ids if id in faults), None)


def read_sources(root: Path) -> Sources:
    config = read_document(root / CONFIG, ConfigSpec)
    for name in config.spec.kit:
        if name not in config.spec.devoirs:
            cause = f"devoir inconnu : « {name} ».{suggestion(name, config.spec.devoirs)}"
            raise config.error(cause, "kit")
    faults: Faults = {}
    read = _read_exercises(root, config.spec, faults)
    _check_function_names(read, [set(x.exercices) for x in config.spec.devoirs.values()], faults)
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
    return Sources(config.spec, in_order, assignments, Unfinished(faults, broken, functions))


def _read_exercises(root: Path, config: ConfigSpec, faults: Faults) -> dict[str, Source]:
    paths = sources(root / EXERCISES, ".yml", ".yaml")
    if not paths:
        raise GraderError(f"{root / EXERCISES} : aucun exercice (fichier .yml) dans ce dossier.")
    given = config.limites
    limits = Limits(given.appel, given.exercice, given.attente, given.memoire)
    read: dict[str, Source] = {}
    for path in paths:
        id = path.stem
        try:
            _check_file_name(path, read)
            document = read_document(path, ExerciseSpec)
            read[id] = Source(root, document, signature_of(id, document), config.graine, limits)
        except GraderError as error:
            faults[id] = str(error)
    return read


def _check_file_name(path: Path, earlier: dict[str, Source]) -> None:
    if not path.stem.isidentifier() or path.stem[0] == "_" or named(path.stem, earlier):
        raise GraderError(
            f"{path} : le nom du fichier est l'identifiant de l'exercice. Il doit être unique, "
            "commencer par une lettre, et ne contenir que des lettres, des chiffres et _."
        )


def _check_function_names(read: dict[str, Source], groups: list[set[str]], faults: Faults) -> None:
    """Two exercises may ask for one name, as an assignment tells them apart.

    One that is in none, or in the same one, is a copy being edited: the other keeps the name.
    """
    asked = {id for group in groups for id in group}

    def precedence(source: Source) -> tuple[bool, bool]:
        return source.signature.id != source.signature.name, source.signature.id not in asked

    owners: dict[str, Source] = {}
    for source in sorted(read.values(), key=precedence):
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


def _with_their_helpers(read: dict[str, Source], faults: Faults) -> dict[str, Source]:
    """The sound exercises, each with all that it may use, even indirectly."""
    done: dict[str, Source] = {}
    for id in _helpers_first(read, faults):
        source = read[id]
        direct = source.spec.utilise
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


def _unknown_helper(source: Source, read: dict[str, Source]) -> str | None:
    for id in source.spec.utilise:
        if id not in read:
            cause = f"exercice inconnu : « {id} ».{suggestion(id, read)}"
            return str(source.document.error(cause, "utilise"))
        if read[id].signature.form is Form.PROGRAM:
            return str(source.document.error(f"{id} est un programme entier", "utilise"))
    return None


def _helpers_first(read: dict[str, Source], faults: Faults) -> list[str]:
    graph = {id: source.spec.utilise for id, source in read.items()}
    while True:
        try:
            return [id for id in graphlib.TopologicalSorter(graph).static_order() if id in read]
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            cause = f"ces exercices s'utilisent en boucle : {' → '.join(cycle)}"
            faults[cycle[0]] = str(read[cycle[0]].document.error(cause, "utilise"))
            graph[cycle[0]] = []


def _assignments(
    config: Document[ConfigSpec], known: dict[str, Source], faults: Faults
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
            assignments.append(Assignment(name, title, items, rates, spec.bareme, terms))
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


def _items(config: Document[ConfigSpec], name: str, known: dict[str, Source]) -> list[Item]:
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
        if spec.depart and not defines(spec.depart, signature, function):
            raise config.error(f"le code de départ doit définir {function}", *keys, "depart")
        forbidden, required = assignment.interdit + spec.interdit, assignment.exige + spec.exige
        own = known[id].spec
        for word in {*required, *own.exige} & {*forbidden, *own.interdit}:
            raise config.error(f"« {word} » est à la fois exigé et interdit", *keys)
        items.append(Item(id, function, spec.poids, spec.depart, forbidden, required))
    return items
