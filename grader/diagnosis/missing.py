"""Explain a function that is not there: where it hides, or what the pupil may have called it."""

from __future__ import annotations

import ast
import re
from typing import Collection, Iterable, Sequence

from grader.common.installation import COMMAND
from grader.common.record import NamedTuple
from grader.common.text import fold, nearest
from grader.model.exercise import Form, Signature
from grader.model.result import Problem
from grader.submission.blocks import Block
from grader.submission.module import Function, Module
from grader.submission.pieces import Kind

_MAX_STRANGERS = 50  # more than any pupil writes
_SMALL_WORDS = {"de", "du", "des", "la", "le", "les", "en", "d", "l"}


def explain_absence(
    signature: Signature, name: str, modules: Sequence[Module], known: Collection[str]
) -> Problem:
    """`known` are the names that mean an exercise already."""
    if signature.form is Form.PROGRAM:
        return Problem("Ce programme reste à écrire.")
    hidden = explain_hidden(name, modules)
    if hidden:
        return hidden
    explanation = f"La {signature.form.value} {signature.spelt(name)} est absente."
    meant = _most_alike(signature._replace(name=name), strangers(modules, known))
    if meant:
        explanation += f" Si c'est {meant}, donne-lui le nom et les paramètres de l'énoncé."
    return Problem(explanation)


def explain_hidden(name: str, modules: Sequence[Module]) -> Problem | None:
    """The function is written, but where Python does not define it."""
    for module in modules:
        problem = _nested(name, module) or _in_text(name, [*module.text_cells, *module.blocks])
        if problem:
            return problem
    return None


def _nested(name: str, module: Module) -> Problem | None:
    for piece in module.pieces:
        for node in piece.walk():
            if isinstance(node, ast.FunctionDef) and node.name == name and node is not piece.node:
                return Problem(
                    f"La fonction {name} est écrite à l'intérieur d'un autre bloc : "
                    "son def doit commencer en début de ligne.",
                    place=piece.block.place(node.lineno),
                )
    return None


def _in_text(name: str, blocks: list[Block]) -> Problem | None:
    for block in blocks:
        found = re.search(rf"(?m)^[ \t#>]*def +{name} *\(", block.text)
        if found is None:
            continue
        place = block.place(block.text.count("\n", 0, found.end()) + 1)
        if not block.is_code:
            return Problem(
                f"La fonction {name} est écrite dans une cellule de texte (Markdown), que Python "
                "n'exécute pas. Change le type de cette cellule : choisis « Code ».",
                "cellule_de_texte",
                place=place,
            )
        if "#" in found.group():
            explanation = f"La fonction {name} est en commentaire : Python ne la lit pas."
            return Problem(explanation, place=place)
    return None


def strangers(modules: Sequence[Module], known: Collection[str]) -> list[Function]:
    """The functions whose name means no exercise."""
    functions = [
        Function(module, name, piece)
        for module in modules
        for piece in module.of_kind(Kind.DEFINITION)
        for name in sorted(piece.binds)
        if name not in known
    ]
    return functions[:_MAX_STRANGERS]


class _Likeness(NamedTuple):
    """How much a function looks like an exercise's. The fields compare in this order."""

    is_plausible: bool
    shared_words: int
    has_its_parameters: bool
    is_spelt_alike: bool


def _most_alike(signature: Signature, functions: list[Function]) -> str | None:
    plausible = [each for each in functions if _likeness(signature, each).is_plausible]
    best = max(plausible, key=lambda each: _likeness(signature, each), default=None)
    return best.name if best else None


def _likeness(signature: Signature, function: Function) -> _Likeness:
    words, wanted = _words(function.name), _words(signature.name)
    is_spelt_alike = nearest(signature.name, [function.name], 0.7) is not None
    has_its_parameters = function.parameters == signature.parameters
    are_they_telling = len("".join(signature.parameters)) > 4  # `a, b` could be anybody's
    is_plausible = is_spelt_alike or wanted <= words or (has_its_parameters and are_they_telling)
    shared_words = len(words & wanted) - len(wanted - words)
    return _Likeness(is_plausible, shared_words, has_its_parameters, is_spelt_alike)


def _words(name: str) -> set[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    return {word.rstrip("s") for word in fold(spaced).split("_") if word not in _SMALL_WORDS}


def renamings(signatures: Iterable[Signature], functions: list[Function]) -> list[str]:
    """For each function that looks like an exercise's, the header that would get it marked."""
    sentences = []
    wanted = [each for each in signatures if each.form is Form.FUNCTION]
    for function in functions:
        fitting = [each for each in wanted if function.accepts(len(each.parameters))]
        alike = [each for each in fitting if _likeness(each, function).is_plausible]
        if alike:
            signature = max(alike, key=lambda each: _likeness(each, function))
            sentences.append(
                f"La fonction {signature.spelt()} est absente. "
                f"Si c'est {function.name}, donne-lui ce nom pour qu'elle soit notée."
            )
    return sentences


def nothing_expected(signatures: Collection[Signature], guesses: list[str]) -> list[str]:
    """For a file in which no exercise was recognised."""
    fact = "Aucune fonction attendue n'est dans ce fichier."
    if guesses:
        return [fact, *guesses, f"Pour la liste des fonctions attendues : {COMMAND} exercices"]
    headers = [f"  {each.header()}" for each in signatures if each.form is not Form.PROGRAM]
    programs = [
        f"  le programme {each.name}, avec l'option --exercice {each.id}"
        for each in signatures
        if each.form is Form.PROGRAM
    ]
    return ["\n".join([f"{fact} Voici celles qui sont notées :", *headers, *programs])]
