"""Explain an exception or a stop on the pupil's own line, with its likely cause."""

from __future__ import annotations

import ast
import builtins
import re
from typing import Sequence

from grader.common.text import nearest
from grader.diagnosis import clues
from grader.diagnosis.translations import cause_of, type_name
from grader.model.exercise import Limits
from grader.model.mistakes import Nature
from grader.model.outcome import Failure, Frame, Stop
from grader.model.result import Place, Problem
from grader.submission.known_names import LIBRARY_OF, MATH_CONSTANTS, PYTHONS_NAMES, import_for
from grader.submission.lexing import bare
from grader.submission.linking import LinkedFunction
from grader.submission.names import IN_PLACE, LOOPS
from grader.submission.pieces import Piece

CARET = Problem(
    "En Python, ^ n'est pas la puissance : elle s'écrit **.",
    "accent_circonflexe",
    covers=Nature.OPERATOR,
)
_BY_KIND = {
    "InputCalled": Problem(
        "Ta fonction appelle input. Ses données sont ses paramètres : elle n'a rien à demander.",
        "input",
    ),
    "SystemExit": Problem(
        "Ta fonction arrête le programme (exit ou quit). Termine-la avec return.", "arret"
    ),
    "RecursionError": Problem(
        "RecursionError. Une fonction s'appelle elle-même sans fin, ou trop de fois de suite. "
        "Cette récursion a-t-elle un cas d'arrêt, et s'en rapproche-t-elle à chaque appel ?",
        "recursion_infinie",
        covers=Nature.SPECIAL_CASE,
    ),
}
_REFUSALS = {
    "fichier": "de lire ou d'écrire un fichier",
    "reseau": "de se servir du réseau",
    "processus": "de lancer un autre programme",
    "fenetre": "d'ouvrir une fenêtre",
}
_TYPE_AS_A_VALUE = r"(?<![.\w])(list|dict|set|tuple|str|int|float|type|range)\b(?!\s*[(=])"
_ENDLESS = "Y a-t-il une boucle infinie ?"
_WHAT_CHANGES = "Qu'est-ce qui change à chaque tour, et rapproche de la fin ?"
_BY_STOP = {
    Stop.STUCK: Problem(
        "Ta fonction tourne sans se rapprocher de la fin : c'est sans doute une boucle infinie. "
        f"{_WHAT_CHANGES}",
        "boucle_infinie",
    ),
    Stop.ENDLESS: Problem(
        f"Ta fonction ne s'arrête jamais : c'est une boucle infinie. {_WHAT_CHANGES}",
        "boucle_infinie",
    ),
    Stop.SLOW: Problem(
        "Ta fonction est trop lente : elle calcule encore après des dizaines de millions d'étapes.",
        "trop_lent",
    ),
    Stop.TIME: Problem(f"Ta fonction n'a pas répondu à temps. {_ENDLESS}", "trop_lent"),
    Stop.WAITING: Problem("Ta fonction reste bloquée à attendre, sans rien calculer.", "attente"),
    Stop.MEMORY: Problem(
        f"Ta fonction remplit la mémoire (plus de {{memory}} Mo). {_ENDLESS}", "memoire"
    ),
    Stop.SIZE: Problem(
        "Le résultat est beaucoup trop gros, ou se contient lui-même.", "resultat_trop_gros"
    ),
    Stop.DISK: Problem(f"Ta fonction écrit trop de données sur le disque. {_ENDLESS}", "disque"),
    Stop.CRASH: Problem("Python s'est arrêté brutalement pendant cet appel.", "arret"),
}


def explain_failure(
    linked: LinkedFunction, failure: Failure, limits: Limits, right_helpers: Sequence[Piece] = ()
) -> Problem:
    """Explain a failure by the first sure cause, or else by Python's message in French."""
    place = place_of(linked, failure, right_helpers)
    if failure.stops:
        stop = _BY_STOP[Stop(failure.kind)]
        explanation = stop.explanation.format(memory=limits.memory)
        return Problem(explanation, stop.mistake, place=running_loop(linked, failure) or place)
    helpers = [name for name, helper in linked.helpers.items() if helper.piece in right_helpers]
    called = [name for name in helpers if place and re.search(rf"\b{name}\s*\(", place.code)]
    if called and place != place_of(linked, failure):
        return _in_a_right_helper(linked, failure, called)._replace(place=place)
    line = place.code if place else ""
    problem = (
        _in_a_supplied_helper(linked, failure)
        or _undefined_name(linked, failure)
        or _BY_KIND.get(failure.kind)
        or _refusal(failure)
        or _none_as_a_value(linked, failure)
        or _hidden_function(linked, failure, line)
        or _type_for_a_variable(linked, failure, line)
        or _key_of_a_list(failure, line)
        or _caret(linked, failure)
        or Problem(f"{failure.kind}. {cause_of(failure)}")
    )
    return problem._replace(place=place)


def _in_a_right_helper(linked: LinkedFunction, failure: Failure, called: list[str]) -> Problem:
    places = [place_of(linked, failure._replace(frames=(frame,))) for frame in failure.frames]
    running = [name for name in called if any(map(linked.helpers[name].piece.holds, places))]
    return Problem(
        f"{failure.kind}. L'appel de {(running or called)[0]} échoue, alors que cette fonction est "
        "juste. Lui passes-tu les arguments que prévoit son énoncé ?"
    )


def place_of(
    linked: LinkedFunction, failure: Failure, right_helpers: Sequence[Piece] = ()
) -> Place | None:
    """Return the pupil's last line that was running, or the one that called a right helper."""
    blocks = {piece.block.key: piece.block for piece in linked.pieces}
    found = None
    for frame in failure.frames:
        if frame.block not in blocks:
            continue
        place = blocks[frame.block].place(frame.line)
        if found and any(piece.holds(place) for piece in right_helpers):
            break
        found = place
    return found


def none_from_method(linked: LinkedFunction) -> Problem | None:
    """Recognise code that uses the result of a method such as `sort`, which is None."""
    for found in clues.nodes(linked):
        method = _method_whose_result_is_used(found.node)
        if method in IN_PLACE and not re.search(rf"\b(np|numpy)\.{method}", found.place.code):
            return Problem(
                f".{method}() modifie la liste et renvoie None. N'utilise pas son résultat : "
                "écris cet appel seul sur sa ligne.",
                "none_d_une_methode",
                place=found.place,
                covers=Nature.LOST_RESULT,
            )
    return None


def _method_whose_result_is_used(node: ast.AST) -> str:
    if isinstance(node, (ast.Assign, ast.Return, ast.Subscript)):
        value = node.value
    else:
        value = getattr(node, "iter", None)
    return getattr(value.func, "attr", "") if isinstance(value, ast.Call) else ""


def _in_a_supplied_helper(linked: LinkedFunction, failure: Failure) -> Problem | None:
    helper = failure.helper
    if helper not in [missing.name for missing in linked.missing_helpers]:
        return None
    return Problem(
        f"{failure.kind}. L'appel de {helper} échoue, alors que le correcteur en fournit "
        "une version juste. Lui passes-tu les arguments que prévoit son énoncé ?"
    )


def _refusal(failure: Failure) -> Problem | None:
    if failure.kind not in ("SandboxRefusal", "PermissionError"):
        return None
    what = _REFUSALS.get(failure.message, "de sortir de son calcul")
    return Problem(
        f"Ta fonction essaie {what}, ce que le correcteur refuse. "
        "Elle doit travailler sur ses paramètres seulement.",
        "operation_refusee",
    )


def _none_as_a_value(linked: LinkedFunction, failure: Failure) -> Problem | None:
    if "NoneType" not in failure.message:
        return None
    return none_from_method(linked) or Problem(
        f"{failure.kind}. Une valeur vaut None à cet endroit. "
        "Une de tes fonctions se termine-t-elle sans return ?"
    )


def _hidden_function(linked: LinkedFunction, failure: Failure, line: str) -> Problem | None:
    """Recognise `max = 0`, followed by a call to `max`."""
    kind = failure.kind
    is_unbound = kind == "UnboundLocalError"
    if not (is_unbound or "not callable" in failure.message):
        return None
    for called in re.findall(r"(?<![.\w])(\w+)\s*\(", bare(line)):
        if called in clues.variables(linked) and (is_unbound or hasattr(builtins, called)):
            return Problem(
                f"{kind}. Ta variable {called} masque la fonction {called}, que tu ne peux donc "
                "plus appeler. Donne un autre nom à cette variable.",
                "nom_masque",
                covers=Nature.NAME,
            )
    return None


def _type_for_a_variable(linked: LinkedFunction, failure: Failure, line: str) -> Problem | None:
    """Recognise `for v in list`, where the parameter is `lst`."""
    if not re.search(r"'type'|GenericAlias|^type '|descriptor|unbound method", failure.message):
        return None
    variables = clues.variables(linked)
    names = [name for name in re.findall(_TYPE_AS_A_VALUE, bare(line)) if name not in variables]
    if not names:
        return None
    meant = nearest(names[0], variables)
    question = f"Voulais-tu écrire {meant} ?" if meant else "Quelle variable voulais-tu écrire ?"
    return Problem(
        f"{failure.kind}. Ici, {names[0]} est le nom d'un type de Python, et non celui de "
        f"l'une de tes variables. {question}",
        "nom_inconnu",
        covers=Nature.NAME,
    )


def _key_of_a_list(failure: Failure, line: str) -> Problem | None:
    """Recognise `p["poids"]`, where `p` is a list."""
    message = failure.message
    by_key = re.match(r"(list|tuple|string) indices must be integers.*str", message)
    key = re.search(r"""[\w\])]\[\s*("[^"]{1,40}"|'[^']{1,40}')\s*\]""", line)
    by_method = re.match(
        r"'(list|tuple)' object has no attribute '(keys|values|items|get)'", message
    )
    if by_key and key:
        kind, what = by_key[1].replace("string", "str"), f"la clé {key[1]}"
    elif by_method:
        kind, what = by_method[1], f".{by_method[2]}()"
    else:
        return None
    return Problem(
        f"{failure.kind}. Avec {what}, ta fonction s'attend à un dictionnaire, mais elle a "
        f"ici {type_name(kind)}. Un indice doit être un entier : 0, 1, 2…"
    )


def _caret(linked: LinkedFunction, failure: Failure) -> Problem | None:
    is_named = re.search(r"for \^=?:", failure.message)
    return CARET if is_named and clues.caret(linked) else None


def missing_name(failure: Failure) -> str | None:
    """Return the name that a `NameError` is about."""
    found = re.match(r"name '(\w+)' is not defined", failure.message)
    return found[1] if found and failure.kind == "NameError" else None


def is_typo(linked: LinkedFunction, name: str) -> bool:
    """Tell whether a name is more likely a misspelt variable than a library's function."""
    return nearest(name, clues.variables(linked), 0.8) is not None


def _undefined_name(linked: LinkedFunction, failure: Failure) -> Problem | None:
    name = missing_name(failure)
    if name is None:
        return None
    fact = f"NameError. Le nom {name} n'est pas défini."
    line = _missing_import(linked, name)
    if line:
        return Problem(
            f"{fact} Il manque la ligne « {line} ».", "import_oublie", covers=Nature.IMPORT
        )
    meant = _meant(linked, name)
    if meant:
        return Problem(f"{fact} Voulais-tu écrire {meant} ?", "nom_inconnu", covers=Nature.NAME)
    question = "Est-il bien écrit, et reçoit-il une valeur avant cette ligne ?"
    return Problem(f"{fact} {question}", "nom_inconnu", covers=Nature.NAME)


def _missing_import(linked: LinkedFunction, name: str) -> str | None:
    if name not in LIBRARY_OF:
        return import_for(name)
    is_used_as_such = _is_called(linked, name) or name in MATH_CONSTANTS
    return import_for(name) if is_used_as_such and not is_typo(linked, name) else None


def _is_called(linked: LinkedFunction, name: str) -> bool:
    return any(name in piece.calls for piece in linked.pieces)


def _meant(linked: LinkedFunction, name: str) -> str | None:
    """Guess the name that was meant: first a function if it is called, and else a variable."""
    variables = clues.variables(linked)
    defined = set(linked.entry.module.names) - {linked.entry.name}
    if _is_called(linked, name):
        functions = defined.union(PYTHONS_NAMES) - variables
        return nearest(name, functions, 0.7) or nearest(name, variables, 0.7)
    return nearest(name, variables | defined, 0.7) or nearest(name, PYTHONS_NAMES, 0.85)


def running_loop(linked: LinkedFunction, failure: Failure) -> Place | None:
    """Return the loop that was stopped, preferring a `while`: a `for` nearly always ends."""
    loops = [loop for frame in failure.frames for loop in _loops_around(linked, frame)]
    whiles = [loop for loop in loops if isinstance(loop.node, ast.While)]
    if failure.kind in (Stop.ENDLESS, Stop.STUCK) and loops:  # it is stopped on its own line
        whiles = [loop for loop in loops if loop.place.line == failure.frames[-1].line]
    return (whiles or loops)[0].place if loops else None


def _loops_around(linked: LinkedFunction, frame: Frame) -> list[clues.FoundNode]:
    return [
        clues.FoundNode(node, piece)
        for node, piece in clues.nodes(linked)
        if isinstance(node, LOOPS) and piece.block.key == frame.block
        if node.lineno <= frame.line <= (node.end_lineno or frame.line)
    ]
