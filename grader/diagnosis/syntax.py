"""Explain a syntax error. The causes are read from the code, as old Pythons say little."""

from __future__ import annotations

import keyword
import re

from grader.common.record import NamedTuple
from grader.model.mistakes import Nature
from grader.model.result import Place, Problem
from grader.submission.blanks import TYPED_BLANK
from grader.submission.lexing import CONFLICT_END, CONFLICT_START, bare, indentation
from grader.submission.novelties import Novelty, newer_syntax
from grader.submission.pieces import Piece

_CONFLICT = (
    "Il reste un conflit Git : deux versions de ton code sont écrites l'une sous l'autre, entre "
    "les lignes <<<<<<<, ======= et >>>>>>>. Gardes-en une seule, et efface ces trois lignes."
)
_HEADER = r"\s*(def|if|elif|else|for|while|try|except|finally|with|class)\b"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_UNCLOSED = {
    "(": "La parenthèse ( ouverte sur cette ligne n'est pas fermée : il manque un ).",
    "[": "Le crochet [ ouvert sur cette ligne n'est pas fermé : il manque un ].",
    "{": "L'accolade { ouverte sur cette ligne n'est pas fermée : il manque un }.",
}
_TABS = (
    "L'indentation mélange des tabulations et des espaces. "
    "Refais-la avec des espaces seulement, quatre par niveau."
)
_UNKNOWN = (
    "Python ne comprend pas cette ligne. Manque-t-il une virgule, un opérateur ou une valeur ?"
)
_TRIPLE_QUOTES = "Un texte ouvert par trois guillemets n'est jamais refermé."

_BY_CHARACTER = {
    "[‘’“”«»]": (
        "Il y a des guillemets typographiques ({0}), sans doute copiés d'un PDF. "
        "Retape-les au clavier : Python ne connaît que ' et \"."
    ),
    "[²³]": "Python ne lit pas {0} : une puissance s'écrit avec **.",
    "[×÷≤≥≠√]": "Python ne connaît pas le signe {0}. Il utilise *, /, <=, >=, != et sqrt.",
}
_BY_MESSAGE = {
    "inconsistent use of tabs": _TABS,
    "expected an indented block": (
        "Il manque un bloc indenté : après une ligne qui finit par deux-points, "
        "la suivante doit être décalée vers la droite."
    ),
    "unexpected indent": (
        "Erreur d'indentation : cette ligne est décalée vers la droite sans raison."
    ),
    "unindent does not match": (
        "Erreur d'indentation : cette ligne n'est alignée sur aucune des précédentes."
    ),
    "'return' outside": "Ce return est en dehors de toute fonction. Vérifie son indentation.",
    "outside loop|not properly in loop": (
        "break et continue ne s'emploient qu'à l'intérieur d'une boucle."
    ),
    "triple-quoted": _TRIPLE_QUOTES,
    "EOL while|unterminated": (
        "Une chaîne de caractères n'est pas refermée. Manque-t-il un guillemet, "
        "ou le texte contient-il une apostrophe ?"
    ),
    "duplicate argument": "Deux paramètres portent le même nom.",
    "too many": "Cette instruction a trop de niveaux d'imbrication.",
}
_BY_LINE = {
    r"\s*>>>": (
        "Les chevrons >>> viennent de la console : ils n'ont pas leur place dans un programme."
    ),
    r"\s*(?!def\b)(?i:d[eé]f)\s": "Le mot-clé s'écrit def, en minuscules et sans accent.",
    r"\s*else\s+if\b": "En Python, « sinon si » s'écrit elif.",
    r"\s*else\s+[^:\s]": "else ne prend pas de condition. Voulais-tu écrire elif ?",
    r".*=!": "« Différent de » s'écrit !=, le signe = en second.",
    r"\s*return\s*=": "return s'écrit sans signe = : la valeur le suit directement.",
    r"\s*def\w+\s*\([\w ,]*\)\s*:\s*$": "Il manque une espace entre def et le nom de la fonction.",
    r"\s*def\s[^(]*$": "Il manque les parenthèses, autour des paramètres de la fonction.",
    r"\s*(?!(if|elif|while|for|print)\b)\w+\s*\([\w ,]*\)\s*:\s*$": (
        "Il manque le mot def, en début de ligne."
    ),
    r".*=[<>]": "Les comparaisons s'écrivent <= et >=, le signe = en second.",
    r"\s*print\s+[\w\"]": "print est une fonction : il lui faut des parenthèses.",
    r".*(\w\+\+\s*$|&&|\|\|)": "Python n'a ni ++, ni &&, ni || : il utilise += 1, and et or.",
    r"\s*def\s+\w+[ -]+\w": "Le nom d'une fonction ne contient ni espace ni tiret : utilise _.",
    r"\s*(?i:return|if|for|while|else|elif)\b(?<=[A-Z])|\s*(Return|If|For|While|Else|Elif)\b": (
        "Les mots-clés de Python s'écrivent en minuscules."
    ),
}


class _SyntaxError(NamedTuple):
    """A syntax error in a piece."""

    lines: list[str]  # the piece's lines, without strings or comments
    at: int  # the rank of the line that Python blames
    message: str

    @property
    def line(self) -> str:
        return self.lines[self.at]


class _Cause(NamedTuple):
    """An explanation, and the rank of the line that it is about."""

    at: int
    text: str


def explain_syntax(piece: Piece) -> Problem:
    """Explain why a broken piece does not parse, on the line that is at fault."""
    error = _error_of(piece)
    for rank, line in enumerate(piece.source.split("\n")):
        if line.startswith((CONFLICT_START, CONFLICT_END)):
            return Problem(_CONFLICT, "conflit_git", place=piece.block.place(piece.first + rank))
    novelty = newer_syntax(piece.source)
    if novelty:
        return Problem(too_recent(novelty), place=piece.block.place(piece.first + novelty.line - 1))
    if re.search(TYPED_BLANK, error.line):
        return explain_blank(piece.block.place(piece.first + error.at))
    cause = (
        _foreign_character(error)
        or _mixed_margins(error)
        or _unclosed_docstring(error)
        or _pythons_message(error)
        or _unbalanced_bracket(error)
        or _common_mistake(error)
        or _keyword_as_a_name(error)
        or _faulty_header(error)
        or _Cause(error.at, _UNKNOWN)
    )
    place = piece.block.place(piece.first + cause.at)
    return Problem(f"Erreur de syntaxe. {cause.text}", "syntaxe", place=place, covers=Nature.SYNTAX)


def too_recent(novelty: Novelty) -> str:
    """Say that the code may be right on another Python."""
    return (
        f"Ton code emploie {novelty.what}, que Python ne connaît que depuis sa version "
        f"3.{novelty.version}. Celui du correcteur est plus ancien : ce n'est pas ta faute."
    )


def explain_blank(place: Place) -> Problem:
    """Name what stands for the pupil's code there: dots, another blank, or an empty method."""
    blank = re.search(TYPED_BLANK, bare(place.code))
    explanation = "Cette méthode reste à écrire."
    if blank:
        what = "des pointillés (...)" if blank[0] in ("...", "…") else f"un blanc ({blank[0]})"
        explanation = f"Il reste {what} à remplacer par ton code."
    return Problem(explanation, "trou", place=place)


def _error_of(piece: Piece) -> _SyntaxError:
    assert piece.error
    lines = [line[:500] for line in bare(piece.source).split("\n")]
    at = max(0, min(piece.error.line - piece.first, len(lines) - 1))
    while at and not lines[at].strip(" \t"):
        at -= 1
    return _SyntaxError(lines, at, piece.error.message)


def _foreign_character(error: _SyntaxError) -> _Cause | None:
    for pattern, text in _BY_CHARACTER.items():
        found = re.search(pattern, error.line)
        if found:
            return _Cause(error.at, text.format(found.group()))
    return None


def _mixed_margins(error: _SyntaxError) -> _Cause | None:
    margins = "".join(indentation(line) for line in error.lines if line.strip())
    is_mixed = "\t" in margins and " " in margins
    return _Cause(error.at, _TABS) if is_mixed and "indent" in error.message else None


def _unclosed_docstring(error: _SyntaxError) -> _Cause | None:
    if re.search("indent|EOL|unterminated string", error.message):
        return None
    ranks = [rank for rank, line in enumerate(error.lines) if '"""' in line]
    return _Cause(ranks[0], _TRIPLE_QUOTES) if ranks else None


def _pythons_message(error: _SyntaxError) -> _Cause | None:
    for pattern, text in _BY_MESSAGE.items():
        if re.search(pattern, error.message):
            return _Cause(error.at, text)
    return None


def _unbalanced_bracket(error: _SyntaxError) -> _Cause | None:
    """Find a bracket that closes nothing or is never closed, up to the line that Python blames."""
    opened: list[tuple[int, str]] = []
    symbols = [
        (at, each) for at, line in enumerate(error.lines) for each in re.findall(r"[][(){}]", line)
    ]
    for at, symbol in symbols:
        if symbol in _CLOSERS:
            opened.append((at, symbol))
        elif not opened:
            text = f"Il y a un {symbol} en trop : il ne ferme rien."
            return _Cause(at, text) if at <= error.at else None
        elif _CLOSERS[opened[-1][1]] == symbol:
            opened.pop()
        else:
            break
    if not opened:
        return None
    at, symbol = opened[-1]
    return _Cause(at, _UNCLOSED[symbol]) if at <= error.at else None


def _common_mistake(error: _SyntaxError) -> _Cause | None:
    for pattern, text in _BY_LINE.items():
        if re.match(pattern, error.line):
            return _Cause(error.at, text)
    return None


def _keyword_as_a_name(error: _SyntaxError) -> _Cause | None:
    assigned = re.match(r"\s*(?:for\s+)?(\w+)\s*(?:=[^=]|in\b)", error.line)
    if not assigned or not keyword.iskeyword(assigned[1]) or assigned[1] == "for":
        return None
    text = f"{assigned[1]} est un mot réservé de Python : choisis un autre nom de variable."
    return _Cause(error.at, text)


def _faulty_header(error: _SyntaxError) -> _Cause | None:
    """Recognise `=` in a condition, or a missing colon."""
    outer = re.sub(r"\b(if|while)\(", r"\1 (", error.line)
    for _ in range(5):  # hide calls and indices, whose `=` and `:` are their own
        outer = re.sub(r"(?<=[\w§])\([^()]*\)|\[[^][]*\]", "§", outer)
    if re.match(r"\s*(if|elif|while|assert)\b[^:]*(?<![=!<>:])=(?!=)", outer):
        text = "Pour comparer deux valeurs, écris == : un seul = sert à affecter une variable."
        return _Cause(error.at, text)
    if re.match(_HEADER, error.line) and ":" not in outer:
        return _Cause(error.at, "Il manque les deux-points (:) à la fin de cette ligne.")
    return None
