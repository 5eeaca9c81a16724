"""Explain a function that is not there: where it hides, or what the pupil may have called it.

Throughout, `known` are the names that already mean an exercise.
"""

from __future__ import annotations

import ast
import re
from functools import partial
from typing import Collection, Iterable, Sequence

from grader.common.installation import COMMAND
from grader.common.record import NamedTuple
from grader.common.text import fold, nearest
from grader.model.exercise import Form, Signature
from grader.model.result import Problem
from grader.submission.blocks import Block
from grader.submission.module import Function, Module
from grader.submission.pieces import Kind

_MAX_UNKNOWN_FUNCTIONS = 50  # more than any pupil writes
_SMALL_WORDS = {"de", "du", "des", "la", "le", "les", "en", "d", "l"}


def explain_absence(
    signature: Signature, name: str, modules: Sequence[Module], known: Collection[str]
) -> Problem:
    """Say that the function is missing, with a hint if it is hidden or has another name."""
    if signature.form is Form.PROGRAM:
        return Problem("Ce programme reste à écrire.")
    hidden = explain_hidden(name, modules)
    if hidden:
        return hidden
    noun = "méthode" if "." in name else signature.form.value
    explanation = f"La {noun} {signature.spelt(name)} est absente."
    resemblance = partial(_resemblance, signature._replace(name=name))
    meant = max(strangers(modules, known), key=resemblance, default=None)
    if meant and resemblance(meant).is_plausible:
        explanation += f" Si c'est {meant.name}, donne-lui le nom et les paramètres de l'énoncé."
    return Problem(explanation)


def explain_hidden(name: str, modules: Sequence[Module]) -> Problem | None:
    """Explain a function that is written where Python does not define it, if it is."""
    for module in modules:
        problem = _nested(name, module) or _in_text(name, [*module.text_cells, *module.blocks])
        if problem:
            return problem
    return None


def _nested(name: str, module: Module) -> Problem | None:
    """Find the function inside another block."""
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
    """Find the function in a comment, or in a notebook's text cell."""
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
    """Return the functions whose name means no exercise."""
    functions = [
        Function(module, name, piece)
        for module in modules
        for piece in module.of_kind(Kind.DEFINITION)
        for name in sorted(piece.binds)
        if name not in known
    ]
    return functions[:_MAX_UNKNOWN_FUNCTIONS]


def renamings(signatures: Iterable[Signature], functions: list[Function]) -> list[str]:
    """Suggest, for each function that looks like an exercise's, the name that gets it marked."""
    sentences = []
    wanted = [each for each in signatures if each.form is Form.FUNCTION]
    for function in functions:
        fitting = [each for each in wanted if function.accepts(len(each.parameters))]
        alike = [each for each in fitting if _resemblance(each, function).is_plausible]
        if alike:
            signature = max(alike, key=lambda each: _resemblance(each, function))
            sentences.append(
                f"La fonction {signature.spelt()} est absente. "
                f"Si c'est {function.name}, donne-lui ce nom pour qu'elle soit notée."
            )
    return sentences


def nothing_expected(signatures: Collection[Signature], guesses: list[str]) -> list[str]:
    """Return the remarks for a file in which no exercise was recognised."""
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


class _Resemblance(NamedTuple):
    """How much a function looks like an exercise's. The fields compare in this order."""

    is_plausible: bool
    shared_words: int
    has_its_parameters: bool
    is_spelt_alike: bool


def _resemblance(signature: Signature, function: Function) -> _Resemblance:
    words, wanted = _words(function.name), _words(signature.name)
    is_spelt_alike = nearest(signature.name, [function.name], 0.7) is not None
    has_its_parameters = function.parameters == signature.parameters
    are_distinctive = len("".join(signature.parameters)) > 4  # `a, b` could be anybody's
    is_plausible = is_spelt_alike or wanted <= words or (has_its_parameters and are_distinctive)
    shared_words = len(words & wanted) - len(wanted - words)
    return _Resemblance(is_plausible, shared_words, has_its_parameters, is_spelt_alike)


def _words(name: str) -> set[str]:
    """Split a name into its words, without accents, plurals or articles."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    return {word.rstrip("s") for word in fold(spaced).split("_") if word not in _SMALL_WORDS}
