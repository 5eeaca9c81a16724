"""Explain in French an exception or a stop, on the pupil's own line, with its likely cause."""

from __future__ import annotations

import ast
import builtins
import math
import re

from grader.model import Failure, Limits, Stop
from grader.result import Place, Problem
from grader.submission.linking import Plan
from grader.submission.splitting import bare
from grader.text import nearest, number, shorten

_TYPES = {
    "int": "un entier",
    "float": "un nombre décimal",
    "complex": "un nombre complexe",
    "bool": "un booléen",
    "str": "une chaîne de caractères",
    "list": "une liste",
    "tuple": "un tuple",
    "dict": "un dictionnaire",
    "set": "un ensemble",
    "NoneType": "None",
    "function": "une fonction",
    "builtin_function_or_method": "une fonction",
    "module": "un module",
    "ellipsis": "des pointillés (...)",
}
_LIBRARY_OF = {
    **{name: "math" for name in dir(math) if len(name) > 1},
    **dict.fromkeys(("randint", "choice", "shuffle", "sample"), "random"),
    **dict.fromkeys(("Counter", "defaultdict"), "collections"),
    **dict.fromkeys(("mean", "mode", "median"), "statistics"),
    "itemgetter": "operator",
    "deepcopy": "copy",
}
_MODULES = {
    **{
        name: name
        for name in (
            "math",
            "random",
            "numpy",
            "statistics",
            "collections",
            "operator",
            "heapq",
            "copy",
            "csv",
        )
    },
    "np": "numpy as np",
}
_REFUSALS = {
    "fichier": "de lire ou d'écrire un fichier",
    "reseau": "de se servir du réseau",
    "processus": "de lancer un autre programme",
    "fenetre": "d'ouvrir une fenêtre",
}

# The exception and its message, then the cause. `{0}` is a group of the match, `{t0}` that group as a type.
_CAUSES = {
    "IndexError: .*assignment": "Tu affectes une case qui n'existe pas encore. Une liste s'allonge avec append.",
    "IndexError: pop": "Tu retires un élément d'une liste vide, ou à un indice qui n'existe pas.",
    "IndexError": "Un indice sort de la liste. Les indices d'une liste de n éléments vont de 0 à n - 1.",
    "KeyError: (.*)": "La clé {0} n'est pas dans le dictionnaire. Existe-t-elle déjà quand tu la lis ?",
    "ZeroDivisionError": "Il y a une division par zéro. Dans quel cas le diviseur vaut-il 0 ?",
    "UnboundLocalError: .*'(\\w+)'": "La variable {0} est lue avant d'avoir reçu une valeur. "
    "Est-elle initialisée dans la fonction, et dans tous les cas ?",
    "AssertionError": "Cette assertion est fausse pour un appel que l'énoncé autorise.",
    "FileNotFoundError": "Ta fonction ouvre un fichier. Elle doit travailler sur ses paramètres seulement.",
    "ModuleNotFoundError: .*'(.+?)'": "Le module {0} est introuvable. Son nom est-il bien écrit ?",
    "ImportError: cannot import name '(\\w+)'": "Le module importé ne contient pas {0}.",
    "OverflowError": "Un calcul donne un nombre trop grand.",
    "RuntimeError: .*changed size": "Tu ajoutes ou retires des éléments pendant que tu les parcours.",
    "ValueError: .*(math domain|nonnegative)": "Un calcul est impossible, comme la racine d'un nombre négatif.",
    "ValueError: .*unpack": "Il n'y a pas autant de valeurs que de variables pour les recevoir.",
    "ValueError: (\\w+)\\(\\).* empty": "{0} reçoit une liste vide.",
    "ValueError: .*not in list": "La valeur cherchée n'est pas dans la liste.",
    "ValueError: .*(convert|invalid literal)": "Ce texte ne peut pas être converti en nombre.",
    "AttributeError: module '(\\w+)' has no attribute '(\\w+)'": "Le module {0} ne contient pas {1}.",
    "AttributeError: '(\\w+)' object has no attribute '(\\w+)'": ".{1} n'existe pas pour {t0}.",
    "TypeError: .*?(\\w+)\\(\\) (?:missing|takes|got)": "{0} n'est pas appelée avec le bon nombre d'arguments.",
    "TypeError: '(\\w+)' object is not callable": "Des parenthèses suivent {t0}, qui n'est pas une fonction. "
    "Voulais-tu des crochets, ou manque-t-il un opérateur ?",
    "TypeError: '(\\w+)' object is not subscriptable": "Des crochets suivent {t0}, qui n'a pas d'indices.",
    "TypeError: .*?(?:'|non-iterable )(\\w+)'? object(?: is not iterable|$)": (
        "Tu parcours {t0}, alors qu'il faut une liste ou un range."
    ),
    "TypeError: object of type '(\\w+)' has no len": "len reçoit {t0}, qui n'a pas de longueur.",
    "TypeError: '(\\w+)' object cannot be interpreted as an integer": "Il faut ici un entier, et non {t0}.",
    "TypeError: .*indices must be integers.*not '?(\\w+)": "Un indice doit être un entier, et non {t0}. "
    "Confonds-tu un élément et son indice ?",
    "TypeError: unsupported operand type\\(s\\) for (\\S+).*: '(\\w+)' and '(\\w+)'": (
        "L'opération {0} est impossible entre {t1} et {t2}."
    ),
    "TypeError: '(\\S+)' not supported between instances of '(\\w+)' and '(\\w+)'": (
        "La comparaison {0} est impossible entre {t1} et {t2}."
    ),
    'TypeError: can only concatenate (\\w+) \\(not "(\\w+)': "L'opération + est impossible entre {t0} et {t1}.",
    "TypeError: .*unhashable type: '(\\w+)'": "Une clé de dictionnaire ou un élément d'ensemble ne peut pas être {t0}.",
    "TypeError: '(\\w+)' object does not support item assignment": "On ne peut pas modifier une case dans {t0}.",
    "TypeError": "Une valeur n'a pas le type qu'il faut pour cette opération.",
}


def type_name(name: str) -> str:
    return _TYPES.get(name, f"un objet {name}")


def place_of(plan: Plan, failure: Failure) -> Place | None:
    blocks = {piece.block.key: piece.block for piece in plan.pieces}
    return next((blocks[key].place(line) for key, line in reversed(failure.frames) if key in blocks), None)


def missing_name(failure: Failure) -> str | None:
    found = failure.kind == "NameError" and re.match(r"name '(\w+)' is not defined", failure.message)
    return found.group(1) if found else None


def explain_failure(plan: Plan, failure: Failure, limits: Limits) -> Problem:
    if failure.stops:
        return _explain_stop(plan, failure, limits)
    place = place_of(plan, failure)
    problem = _particular(plan, failure, bare(place.code) if place else "")
    return (problem or Problem(f"{failure.kind}. {_cause(failure)}"))._replace(place=place)


def _cause(failure: Failure) -> str:
    for pattern, cause in _CAUSES.items():
        found = re.match(pattern, f"{failure.kind}: {failure.message}")
        if found:
            groups = [shorten(group, 60) for group in found.groups()]
            return cause.format(*groups, **{f"t{rank}": type_name(group) for rank, group in enumerate(groups)})
    return "Ta fonction s'arrête sur cette erreur" + (f" : {shorten(failure.message, 150)}" if failure.message else ".")


def _particular(plan: Plan, failure: Failure, line: str) -> Problem | None:
    """The errors whose cause is sure enough to have a name."""
    kind, message = failure.kind, failure.message
    name = missing_name(failure)
    if name:
        return _undefined(plan, name)
    if kind == "InputCalled":
        return Problem(
            "Ta fonction appelle input. Ses données sont ses paramètres : elle n'a rien à demander.", "input"
        )
    if kind == "SystemExit":
        return Problem("Ta fonction arrête le programme (exit ou quit). Termine-la avec return.", "arret")
    if kind in ("SandboxRefusal", "PermissionError"):
        return Problem(
            f"Ta fonction essaie {_REFUSALS.get(message, 'de sortir de son calcul')}, ce que le correcteur refuse. "
            "Elle doit travailler sur ses paramètres seulement.",
            "operation_refusee",
        )
    if kind == "RecursionError":
        return Problem(
            "RecursionError. Une fonction s'appelle elle-même sans fin. "
            "Cette récursion a-t-elle un cas d'arrêt, et s'en rapproche-t-elle à chaque appel ?",
            "recursion_infinie",
        )
    if "NoneType" in message:
        return none_from_method(plan) or Problem(
            f"{kind}. Une valeur vaut None à cet endroit. Une de tes fonctions se termine-t-elle sans return ?"
        )
    if "not callable" in message or kind == "UnboundLocalError":
        for called in re.findall(r"(?<![.\w])(\w+)\s*\(", line):
            if called in _variables(plan) and (hasattr(builtins, called) or kind == "UnboundLocalError"):
                return Problem(
                    f"{kind}. Ta variable {called} masque la fonction {called}, que tu ne peux donc plus appeler. "
                    "Donne un autre nom à cette variable.",
                    "nom_masque",
                )
    return caret(plan) if "for ^" in message else None


def _nodes(plan: Plan) -> list[tuple[ast.AST, Place]]:
    return [
        (node, piece.block.place(getattr(node, "lineno", piece.first)))
        for piece in plan.pieces
        for node in piece.walk()
    ]


def _variables(plan: Plan) -> set[str]:
    nodes = [node for node, _ in _nodes(plan)]
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def is_typo(plan: Plan, name: str) -> bool:
    """Whether an undefined name is more likely one of the pupil's variables than a library's function."""
    return nearest(name, _variables(plan), 0.8) is not None


def _undefined(plan: Plan, name: str) -> Problem:
    start = f"NameError. Le nom {name} n'est pas défini."
    known = {
        *_variables(plan),
        *plan.entry.module.names,
        *(word for word in dir(builtins) if word.islower()),
        "True",
        "False",
        "None",
    }
    if name in _MODULES:
        return Problem(f"{start} Il manque la ligne « import {_MODULES[name]} ».", "import_oublie")
    if name in _LIBRARY_OF and not is_typo(plan, name):
        return Problem(f"{start} Il manque la ligne « from {_LIBRARY_OF[name]} import {name} ».", "import_oublie")
    close = nearest(name, known - {plan.entry.name}, 0.7)
    if close:
        return Problem(f"{start} Voulais-tu écrire {close} ?", "nom_inconnu")
    return Problem(f"{start} Est-il bien écrit, et reçoit-il une valeur avant cette ligne ?", "nom_inconnu")


def caret(plan: Plan) -> Problem | None:
    for node, place in _nodes(plan):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            return Problem("En Python, ^ n'est pas la puissance : elle s'écrit **.", "accent_circonflexe", place=place)
    return None


def none_from_method(plan: Plan) -> Problem | None:
    for node, place in _nodes(plan):
        value = node.value if isinstance(node, (ast.Assign, ast.Return, ast.Subscript)) else getattr(node, "iter", None)
        method = getattr(value.func, "attr", "") if isinstance(value, ast.Call) else ""
        changes_in_place = method in ("sort", "append", "reverse", "extend", "insert", "remove", "shuffle")
        if changes_in_place and not re.search(rf"\b(np|numpy)\.{method}", place.code):
            return Problem(
                f".{method}() modifie la liste et renvoie None. N'utilise pas son résultat : "
                "écris cet appel seul sur sa ligne.",
                "none_d_une_methode",
                place=place,
            )
    return None


def _explain_stop(plan: Plan, failure: Failure, limits: Limits) -> Problem:
    endless = "Y a-t-il une boucle infinie ?"
    mistake, explanation = {
        Stop.TIME: (
            "boucle_infinie",
            f"Ta fonction calcule encore après {number(limits.call)} s : c'est sans doute une boucle infinie. "
            "Qu'est-ce qui change à chaque tour, et rapproche de la fin ?",
        ),
        Stop.SLOW: (
            "trop_lent",
            f"Ta fonction est trop lente : les essais ont dépassé {number(limits.batch)} s de calcul.",
        ),
        Stop.WAITING: ("attente", "Ta fonction reste bloquée à attendre, sans rien calculer."),
        Stop.MEMORY: ("memoire", f"Ta fonction remplit la mémoire (plus de {limits.memory} Mo). {endless}"),
        Stop.SIZE: ("resultat_trop_gros", "Le résultat est beaucoup trop gros, ou se contient lui-même."),
        Stop.DISK: ("disque", f"Ta fonction écrit trop de données sur le disque. {endless}"),
        Stop.CRASH: ("arret", "Python s'est arrêté brutalement pendant cet appel."),
    }[Stop(failure.kind)]
    return Problem(explanation, mistake, place=_loop(plan, failure) or place_of(plan, failure))


def _loop(plan: Plan, failure: Failure) -> Place | None:
    """The loop that was running: the outermost `while` if there is one, as a `for` nearly always ends."""
    loops = [
        (not isinstance(node, ast.While), piece.block.place(node.lineno))
        for key, line in failure.frames
        for piece in plan.pieces
        if piece.block.key == key
        for node in piece.walk()
        if isinstance(node, (ast.While, ast.For)) and node.lineno <= line <= (node.end_lineno or line)
    ]
    return min(loops, key=lambda loop: loop[0])[1] if loops else None
