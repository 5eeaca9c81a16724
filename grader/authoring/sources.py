"""Read a pack's YAML files, and check that they agree with each other."""

from __future__ import annotations

import ast
import graphlib
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.documents import Document, read_document
from grader.authoring.schema import AssignmentSpec, ConfigSpec, ExerciseSpec
from grader.errors import GraderError
from grader.model import Assignment, Comparison, Item, Signature
from grader.pack.opening import CONFIG, EXERCISES, sources
from grader.submission.module import Module, resolve
from grader.text import fold, suggestion


@dataclass(frozen=True)
class Source:
    """One exercise as its author wrote it."""

    root: Path
    document: Document[ExerciseSpec]
    signature: Signature
    seed: int

    @property
    def spec(self) -> ExerciseSpec:
        return self.document.spec


@dataclass(frozen=True)
class Sources:
    config: ConfigSpec
    exercises: dict[str, Source]
    assignments: list[Assignment]


def read_sources(root: Path) -> Sources:
    config = read_document(root / CONFIG, ConfigSpec)
    documents: dict[str, Document[ExerciseSpec]] = {}
    for path in sources(root / EXERCISES, ".yml", ".yaml"):
        if not path.stem.isidentifier() or path.stem[0] == "_" or fold(path.stem) in map(fold, documents):
            raise GraderError(
                f"{path} : le nom du fichier est l'identifiant de l'exercice. Il doit être unique, commencer par "
                "une lettre, et ne contenir que des lettres, des chiffres et _."
            )
        documents[path.stem] = read_document(path, ExerciseSpec)
    if not documents:
        raise GraderError(f"{root / EXERCISES} : aucun exercice (fichier .yml) dans ce dossier.")
    exercises: dict[str, Source] = {}
    for id in _helpers_first(documents):
        signature = _signature(id, documents[id], exercises)
        exercises[id] = Source(root, documents[id], signature, config.spec.graine)
    assignments = [_assignment(config, name, spec, exercises) for name, spec in config.spec.devoirs.items()]
    for name in set(config.spec.kit) - set(config.spec.devoirs):
        raise config.error(f"devoir inconnu : « {name} ».{suggestion(name, config.spec.devoirs)}", "kit")
    order = dict.fromkeys([*(item.exercise for each in assignments for item in each.items), *documents])
    return Sources(config.spec, {id: exercises[id] for id in order}, assignments)


def _helpers_first(documents: dict[str, Document[ExerciseSpec]]) -> list[str]:
    for document in documents.values():
        for id in set(document.spec.utilise) - set(documents):
            raise document.error(f"exercice inconnu : « {id} ».{suggestion(id, documents)}", "utilise")
    try:
        return list(graphlib.TopologicalSorter({id: d.spec.utilise for id, d in documents.items()}).static_order())
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        cause = f"ces exercices s'utilisent en boucle : {' → '.join(cycle)}"
        raise documents[cycle[0]].error(cause, "utilise") from None


def _signature(id: str, document: Document[ExerciseSpec], earlier: dict[str, Source]) -> Signature:
    spec = document.spec
    try:
        [header] = ast.parse(f"def {spec.fonction.removeprefix('def ').rstrip(': ')}: pass").body
        assert isinstance(header, ast.FunctionDef) and not (header.args.vararg or header.args.kwonlyargs)
        parameters = [parameter.arg for parameter in header.args.args]
        assert 0 < len(set(parameters)) == len(parameters)
    except (SyntaxError, ValueError, AssertionError):
        raise document.error("il faut un nom et au moins un paramètre, comme « vote(classes) »", "fonction") from None
    if header.args.defaults:
        raise document.error(
            "tous les arguments sont passés à chaque appel : retirez les valeurs par défaut", "fonction"
        )
    for name in {"resultat", "autre"} & set(parameters):
        raise document.error(f"le nom « {name} » est réservé aux propriétés", "fonction")
    for name in parameters:
        if name not in spec.entrees:
            raise document.error(f"il manque une ligne pour le paramètre « {name} »", "entrees")
    for other in earlier.values():
        for name in {header.name, *spec.autres_noms} & {other.signature.name, *other.signature.aliases}:
            cause = f"la fonction « {name} » est déjà celle de {other.document.path.name}. Un devoir peut la renommer"
            raise document.error(cause, "fonction")
    if spec.comparaison is Comparison.PROPERTIES and all(property.appel for property in spec.proprietes):
        raise document.error("il faut au moins une propriété sans second appel", "comparaison")
    weights = spec.criteres
    own = (
        weights.exemples * bool(spec.exemples),
        weights.cas_limites * bool(spec.cas_limites),
        weights.tous_les_cas,
    )
    if not any([*own, *(property.points for property in spec.proprietes)]):
        raise document.error("au moins un critère doit rapporter des points", "criteres")
    if spec.depart and not _defines(spec.depart, header.name):
        raise document.error(f"le code de départ doit définir {header.name}", "depart")
    reached = {helper for used in spec.utilise for helper in (used, *earlier[used].signature.uses)}
    uses = [helper for helper in earlier if helper in reached]
    return Signature(id, spec.titre, header.name, parameters, spec.autres_noms, uses, spec.depart)


def _assignment(config: Document[ConfigSpec], name: str, spec: AssignmentSpec, known: dict[str, Source]) -> Assignment:
    items: list[Item] = []
    for id, item in spec.exercices.items():
        keys = ("devoirs", name, "exercices", id)
        if id not in known:
            raise config.error(f"exercice inconnu.{suggestion(id, known)}", *keys)
        function = item.nom or known[id].signature.name
        if any(other.name == function for other in items):
            raise config.error(f"deux fonctions de ce devoir s'appellent {function}", *keys)
        if item.depart and not _defines(item.depart, function):
            raise config.error(f"le code de départ doit définir {function}", *keys, "depart")
        items.append(Item(id, function, item.poids, item.depart))
    return Assignment(name, spec.titre or f"Devoir {name}", items)


def _defines(code: str, name: str) -> bool:
    return resolve(Module.of_text("depart", code), name) is not None
