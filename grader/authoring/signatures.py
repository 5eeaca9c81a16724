"""Read an exercise's header, and check that its keys agree with each other."""

from __future__ import annotations

import ast

from grader.authoring.documents import Document
from grader.authoring.schema import ExerciseSpec
from grader.authoring.scripts import Method
from grader.model.exercise import Comparison, Form, Signature
from grader.submission.module import Module, resolve
from grader.submission.programs import PROGRAM

_RESERVED = ("resultat", "autre")
_NOT_FOR = {
    Form.FUNCTION: ["methodes"],
    Form.CLASS: ["proprietes", "clavier", "cout", "arguments"],
    Form.PROGRAM: ["methodes", "proprietes", "cout", "arguments", "autres_noms"],
}


def signature_of(id: str, document: Document[ExerciseSpec]) -> Signature:
    """Its `uses` are the ones that it names, and not yet theirs."""
    spec = document.spec
    form = _form(document)
    written = getattr(spec, form.value)
    name, parameters = _header(document, written, form.value, needs_brackets=form is Form.FUNCTION)
    if form is Form.PROGRAM and parameters:
        raise document.error("un programme a un nom, et pas de paramètre", form.value)
    methods = _methods(document)
    of_methods = [each for method in methods for each in method.parameters or ()]
    for parameter in [*parameters, *of_methods]:
        if parameter in _RESERVED and spec.proprietes:
            raise document.error(f"le nom « {parameter} » est réservé aux propriétés", form.value)
        if parameter not in spec.entrees and spec.cas:
            cause = f"il manque une ligne pour le paramètre « {parameter} »"
            raise document.error(cause, "entrees")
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
    )
    if spec.depart and not defines(spec.depart, signature, name):
        raise document.error(f"le code de départ doit définir {name}", "depart")
    _check_supplied_code(document, name)
    return signature


def _form(document: Document[ExerciseSpec]) -> Form:
    forms = [form for form in Form if getattr(document.spec, form.value)]
    if not forms:
        cause = "cette clé est obligatoire (ou bien « classe », ou bien « programme »)"
        raise document.error(cause, "fonction")
    if len(forms) > 1:
        raise document.error(f"cette clé ne va pas avec « {forms[0].value} »", forms[1].value)
    return forms[0]


def _header(
    document: Document[ExerciseSpec], written: str, key: str, needs_brackets: bool = False
) -> tuple[str, list[str]]:
    written = written.strip().removeprefix("def ").removeprefix("class ").rstrip(": ")
    if "(" not in written and not needs_brackets:
        written += "()"
    try:
        [header] = ast.parse(f"def {written}: pass").body
        assert isinstance(header, ast.FunctionDef)
        assert not (header.args.vararg or header.args.kwonlyargs)
        parameters = [parameter.arg for parameter in header.args.args]
        assert len(set(parameters)) == len(parameters)
    except (SyntaxError, ValueError, AssertionError):
        cause = "il faut un nom et ses paramètres, comme « vote(classes) »"
        raise document.error(cause, key) from None
    if header.args.defaults:
        cause = "tous les arguments sont passés à chaque appel : retirez les valeurs par défaut"
        raise document.error(cause, key)
    starts_with_self = key != "fonction" and parameters[:1] == ["self"]
    return header.name, parameters[1:] if starts_with_self else parameters


def _methods(document: Document[ExerciseSpec]) -> list[Method]:
    methods = []
    for line in document.spec.methodes:
        name, parameters = _header(document, line, "methodes")
        methods.append(Method(name, parameters if "(" in line else None))
    return methods


def method_headers(document: Document[ExerciseSpec]) -> list[str]:
    return [method.header for method in _methods(document)]


def _skeleton(name: str, parameters: list[str], methods: list[Method]) -> str:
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
    for key in _NOT_FOR[form]:
        if key in spec.model_fields_set:
            raise document.error(f"cette clé ne va pas avec « {form.value} »", key)
    if not (spec.cas or spec.exemples or spec.cas_limites):
        raise document.error("sans cas tirés, il faut des exemples ou des cas limites", "cas")
    for word in set(spec.exige) & set(spec.interdit):
        raise document.error(f"« {word} » est à la fois exigé et interdit", "exige")


def _check_supplied_code(document: Document[ExerciseSpec], name: str) -> None:
    module = Module.of_text("fourni", document.spec.fourni)
    if module.binding(name):
        raise document.error(f"ce code définit {name}, que l'élève doit écrire", "fourni")
    try:
        compile(document.spec.fourni, "fourni", "exec")
    except SyntaxError as error:
        raise document.error(
            "ce code a une erreur de syntaxe", "fourni", below=error.lineno or 0
        ) from None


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


def defines(code: str, signature: Signature, name: str) -> bool:
    name = PROGRAM if signature.form is Form.PROGRAM else name
    return resolve(Module.of_text("depart", code), name) is not None
