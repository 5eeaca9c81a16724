"""Python's messages and type names, in French.

The console of the pupil's page loads this module alone, so it imports no other of the package.
"""

from __future__ import annotations

import re

from grader.common.text import shorten
from grader.model.outcome import Failure

_TYPES = {
    "date": "une date",
    "timedelta": "une durée",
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
    "type": "le nom d'un type",
    "ellipsis": "des pointillés (...)",
}

# A pattern for the exception and its message, then the cause, in the order in which they are tried.
# `{0}` is a group of the match, and `{t0}` that group as a type.
_CAUSES = {
    "IndexError: .*assignment": (
        "Tu affectes une case qui n'existe pas encore. Une liste s'allonge avec append."
    ),
    "IndexError: pop": "Tu retires un élément d'une liste vide, ou à un indice qui n'existe pas.",
    "IndexError: string index": (
        "Un indice sort de la chaîne de caractères. Pour n caractères, ils vont de 0 à n - 1."
    ),
    "IndexError: tuple index": "Un indice sort du tuple. Pour n éléments, ils vont de 0 à n - 1.",
    "IndexError": (
        "Un indice sort de la liste. Les indices d'une liste de n éléments vont de 0 à n - 1."
    ),
    "KeyError: (.*)": (
        "La clé {0} n'est pas dans le dictionnaire. Existe-t-elle déjà quand tu la lis ?"
    ),
    "ZeroDivisionError": "Il y a une division par zéro. Dans quel cas le diviseur vaut-il 0 ?",
    r"UnboundLocalError: .*'(\w+)'": (
        "La variable {0} est lue avant d'avoir reçu une valeur. "
        "Est-elle initialisée dans la fonction, et dans tous les cas ?"
    ),
    "AssertionError": "Cette assertion est fausse pour un appel que l'énoncé autorise.",
    "FileNotFoundError": (
        "Ta fonction ouvre un fichier. Elle doit travailler sur ses paramètres seulement."
    ),
    "ModuleNotFoundError: .*'(.+?)'": "Le module {0} est introuvable. Son nom est-il bien écrit ?",
    r"ImportError: cannot import name '(\w+)'": "Le module importé ne contient pas {0}.",
    "OverflowError": "Un calcul donne un nombre trop grand.",
    "RuntimeError: .*changed size": (
        "Tu ajoutes ou retires des éléments pendant que tu les parcours."
    ),
    "ValueError: .*(math domain|nonnegative)": (
        "Un calcul est impossible, comme la racine d'un nombre négatif."
    ),
    "ValueError: .*unpack": "Il n'y a pas autant de valeurs que de variables pour les recevoir.",
    r"ValueError: (\w+)\(\).* empty": "{0} reçoit une liste vide.",
    "ValueError: .*not in list": "La valeur cherchée n'est pas dans la liste.",
    "ValueError: .*(?:convert|invalid literal).*?: ('.*')": (
        "Le texte {0} ne peut pas être converti en nombre."
    ),
    "ValueError: .*(convert|invalid literal)": "Ce texte ne peut pas être converti en nombre.",
    r"AttributeError: module '(\w+)' has no attribute '(\w+)'": (
        "Le module {0} ne contient pas {1}."
    ),
    r"AttributeError: '(\w+)' object has no attribute '(\w+)'": ".{1} n'existe pas pour {t0}.",
    r"TypeError: .*?(\w+)\(\) got an unexpected keyword argument '(\w+)'": (
        "{0} n'a pas de paramètre qui s'appelle {1}."
    ),
    r"TypeError: .*?(\w+)\(\) got multiple values for argument '(\w+)'": (
        "{0} reçoit deux valeurs pour son paramètre {1}."
    ),
    r"TypeError: .*?(\w+)\(\) takes no keyword": "{0} n'accepte pas d'argument nommé.",
    r"TypeError: .*?(\w+)\(\) (?:missing|takes|got)": (
        "{0} n'est pas appelée avec le bon nombre d'arguments."
    ),
    r"TypeError: '(\w+)' object is not callable": (
        "Des parenthèses suivent {t0}, qui n'est pas une fonction. "
        "Voulais-tu des crochets, ou manque-t-il un opérateur ?"
    ),
    r"TypeError: '(\w+)' object is not subscriptable": (
        "Des crochets suivent {t0}, qui n'a pas d'indices."
    ),
    r"TypeError: cannot unpack non-iterable (\w+) object": (
        "Tu répartis entre plusieurs variables {t0}, alors qu'il faut un tuple ou une liste."
    ),
    r"TypeError: '(\w+)' object is not iterable": (
        "Tu parcours {t0}, alors qu'il faut une liste ou un range."
    ),
    r"TypeError: argument of type '(\w+)' is not": (
        "in cherche dans {t0}, alors qu'il faut une liste."
    ),
    r"TypeError: object of type '(\w+)' has no len": "len reçoit {t0}, qui n'a pas de longueur.",
    r"TypeError: '(\w+)' object cannot be interpreted as an integer": (
        "Il faut ici un entier, et non {t0}."
    ),
    r"TypeError: .*indices must be integers.*not '?(\w+)": (
        "Un indice doit être un entier, et non {t0}. Confonds-tu un élément et son indice ?"
    ),
    r"TypeError: unsupported operand type\(s\) for (\S+?):? .*?'(\w+)' and '(\w+)'": (
        "L'opération {0} est impossible entre {t1} et {t2}."
    ),
    r"TypeError: '(\S+)' not supported between instances of '(\w+)' and '(\w+)'": (
        "La comparaison {0} est impossible entre {t1} et {t2}."
    ),
    r'TypeError: can only concatenate (\w+) \(not "(\w+)': (
        "L'opération + est impossible entre {t0} et {t1}."
    ),
    r"TypeError: .*unhashable type: '(\w+)'": (
        "Une clé de dictionnaire ou un élément d'ensemble ne peut pas être {t0}."
    ),
    r"TypeError: '(\w+)' object does not support item assignment": (
        "On ne peut pas modifier une case dans {t0}."
    ),
    "TypeError": "Une valeur n'a pas le type qu'il faut pour cette opération.",
}


def cause_of(failure: Failure) -> str:
    """Explain an exception in French, or else quote its message."""
    cause = known_cause(failure)
    if cause:
        return cause
    if failure.message:
        return f"Ta fonction s'arrête sur cette erreur : « {shorten(failure.message, 150)} »."
    return "Ta fonction s'arrête sur cette erreur."


def known_cause(failure: Failure) -> str:
    """Explain an exception in French, or return "" if its message is not a known one."""
    for pattern, cause in _CAUSES.items():
        found = re.match(pattern, f"{failure.kind}: {failure.message}")
        if found:
            groups = [shorten(group, 60) for group in found.groups()]
            types = {f"t{rank}": type_name(group) for rank, group in enumerate(groups)}
            return cause.format(*groups, **types)
    return ""


def type_name(name: str) -> str:
    """Name a type in French, with its article."""
    return _TYPES.get(name, f"un objet {name}")
