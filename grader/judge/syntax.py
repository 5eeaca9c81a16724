"""Explain a syntax error in French. The causes are read from the code, as old Pythons say little."""

from __future__ import annotations

import keyword
import re

from grader.result import Problem
from grader.submission.pieces import Piece
from grader.submission.splitting import bare

_HEADER = r"\s*(def|if|elif|else|for|while|try|except|finally|with|class)\b"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BRACKETS = {"(": "La parenthèse", "[": "Le crochet", "{": "L'accolade"}

_CHARACTERS = {
    "[‘’“”«»]": "Il y a des guillemets typographiques ({0}), sans doute copiés d'un PDF. "
    "Retape-les au clavier : Python ne connaît que ' et \".",
    "[\u00a0\u202f\u2000-\u200d\ufeff]": "Il y a une espace insécable, invisible, sans doute copiée d'un PDF. "
    "Efface les espaces de cette ligne et retape-les.",
    "[−–—]": "Le tiret {0} n'est pas le signe moins du clavier. Retape-le : -.",
    "[²³]": "Python ne lit pas {0} : une puissance s'écrit avec **.",
    "[×÷≤≥≠√∗]": "Python ne connaît pas le signe {0}. Il utilise *, /, <=, >=, != et sqrt.",
}
_BY_MESSAGE = {
    "inconsistent use of tabs": "L'indentation mélange des tabulations et des espaces. "
    "Refais-la avec des espaces seulement, quatre par niveau.",
    "expected an indented block": "Il manque un bloc indenté : après une ligne qui finit par deux-points, "
    "la suivante doit être décalée vers la droite.",
    "unexpected indent": "Erreur d'indentation : cette ligne est décalée vers la droite sans raison.",
    "unindent does not match": "Erreur d'indentation : cette ligne n'est alignée sur aucune des précédentes.",
    "'return' outside": "Ce return est en dehors de toute fonction. Vérifie son indentation.",
    "outside loop|not properly in loop": "break et continue ne s'emploient qu'à l'intérieur d'une boucle.",
    "triple-quoted": "Un texte ouvert par trois guillemets n'est jamais refermé.",
    "EOL while|unterminated": "Une chaîne de caractères n'est pas refermée. Manque-t-il un guillemet, "
    "ou le texte contient-il une apostrophe ?",
    "duplicate argument": "Deux paramètres portent le même nom.",
    "too many": "Cette instruction a trop de niveaux d'imbrication.",
}
_BY_LINE = {
    r"\s*>>>": "Les chevrons >>> viennent de la console : ils n'ont pas leur place dans un programme.",
    r"\s*(?!def\b)(?i:d[eé]f)\s": "Le mot-clé s'écrit def, en minuscules et sans accent.",
    r"\s*else\s+if\b": "En Python, « sinon si » s'écrit elif.",
    r"\s*else\s+[^:\s]": "else ne prend pas de condition. Voulais-tu écrire elif ?",
    r".*=!": "« Différent de » s'écrit !=, le signe = en second.",
    r"\s*return\s*=": "return s'écrit sans signe = : la valeur le suit directement.",
    r"\s*(?!(if|elif|while|for|print)\b)\w+\s*\([\w ,]*\)\s*:\s*$": "Il manque le mot def, en début de ligne.",
    r".*=[<>]": "Les comparaisons s'écrivent <= et >=, le signe = en second.",
    r"\s*print\s+[\w\"]": "print est une fonction : il lui faut des parenthèses.",
    r".*(\w\+\+\s*$|&&|\|\|)": "Python n'a ni ++, ni &&, ni || : il utilise += 1, and et or.",
    r"\s*\.\.\.\s*[-+*/]?=|\s*for\s+\.\.\.": "Il reste des pointillés (...) à remplacer par ton code.",
    r"\s*def\s+\w+[ -]+\w": "Le nom d'une fonction ne contient ni espace ni tiret : utilise _.",
    r"\s*(?i:return|if|for|while|else|elif)\b(?<=[A-Z])|\s*(Return|If|For|While|Else|Elif)\b": (
        "Les mots-clés de Python s'écrivent en minuscules."
    ),
}


def explain_syntax(piece: Piece) -> Problem:
    assert piece.error
    lines = [line[:500] for line in bare(piece.source).split("\n")]
    at = max(0, min(piece.error.line - piece.first, len(lines) - 1))
    at, cause = _cause(lines, at, piece.error.message)
    return Problem(f"Erreur de syntaxe. {cause}", "syntaxe", place=piece.block.place(piece.first + at))


def _cause(lines: list[str], at: int, message: str) -> tuple[int, str]:
    while at and not lines[at].strip(" \t"):
        at -= 1
    line = lines[at]
    for pattern, cause in _CHARACTERS.items():
        found = re.search(pattern, line)
        if found:
            return at, cause.format(found.group())
    margins = "".join(text[: len(text) - len(text.lstrip())] for text in lines if text.strip())
    if "indent" in message and "\t" in margins and " " in margins:
        message = "inconsistent use of tabs"
    if '"""' in "".join(lines) and not re.search("indent|EOL|unterminated string", message):
        message, at = "triple-quoted", next((n for n, text in enumerate(lines) if '"""' in text), at)
    for pattern, cause in _BY_MESSAGE.items():
        if re.search(pattern, message):
            return at, cause
    unbalanced = _unbalanced(lines)
    if unbalanced and unbalanced[0] <= at:
        return unbalanced
    for pattern, cause in _BY_LINE.items():
        if re.match(pattern, line):
            return at, cause
    assigned = re.match(r"\s*(?:for\s+)?(\w+)\s*(?:=[^=]|in\b)", line)
    if assigned and keyword.iskeyword(assigned.group(1)) and assigned.group(1) != "for":
        return at, f"{assigned.group(1)} est un mot réservé de Python : choisis un autre nom de variable."
    outer = line
    for _ in range(5):  # calls and indices, whose `=` and `:` are their own
        outer = re.sub(r"(?<=[\w§])\([^()]*\)|\[[^][]*\]", "§", re.sub(r"\b(if|while)\(", r"\1 (", outer))
    if re.match(r"\s*(if|elif|while|assert)\b[^:]*(?<![=!<>:])=(?!=)", outer):
        return at, "Pour comparer deux valeurs, écris == : un seul = sert à affecter une variable."
    if re.match(_HEADER, line) and ":" not in outer:
        return at, "Il manque les deux-points (:) à la fin de cette ligne."
    return at, "Python ne comprend pas cette ligne. Manque-t-il une virgule, un opérateur ou une valeur ?"


def _unbalanced(lines: list[str]) -> tuple[int, str] | None:
    opened: list[tuple[int, str]] = []
    for rank, line in enumerate(lines):
        for symbol in re.findall(r"[][(){}]", line):
            if symbol in _CLOSERS:
                opened.append((rank, symbol))
            elif not opened:
                return rank, f"Il y a un {symbol} en trop : il ne ferme rien."
            elif _CLOSERS[opened[-1][1]] != symbol:
                return _unclosed(*opened[-1])
            else:
                opened.pop()
    return _unclosed(*opened[-1]) if opened else None


def _unclosed(rank: int, symbol: str) -> tuple[int, str]:
    ending = "" if symbol == "[" else "e"
    return rank, (
        f"{_BRACKETS[symbol]} {symbol} ouvert{ending} sur cette ligne n'est pas fermé{ending} : "
        f"il manque un {_CLOSERS[symbol]}."
    )
