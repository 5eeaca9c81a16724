"""Keep, of a teacher's words, those that are meant for pupils."""

from __future__ import annotations

import ast
import builtins
import inspect
import re
import textwrap
import warnings
from collections.abc import Callable, Collection, Iterator

from grader.common.text import fold
from grader.kit.leaks import SAID_TO_NEED_WORK, Solution, without_markup
from grader.model.trees import called
from grader.submission.blanks import is_unwritten
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.module import Module

Teller = Callable[[str], None]  # is told how each passage that is left out starts

# These patterns read folded text: lower case, and no accent.
_ANSWER = r"(?:corrige|correction|solution|reponse)s?"
_TEACHERS = r"(?:le |les |l.)?(?:prof|enseign|colleg)"
_AN_ANSWER = re.compile(
    rf"^\W*(?:(?:la |le |ma |une )?{_ANSWER}(?: \w+)?\W*:|{_ANSWER}\W*$)"
    rf"|(?:^|[.:(])\W*la {_ANSWER} (?:attendue )?est"
)
_PLAINLY_A_CORRECTION = re.compile(
    r"\bcorriges?\b|(?<!et )\bcorrection|\b(?:prof|enseign|propos|detaill|comment|element|voir|ma )"
    r"|(?:solution|reponse)s? (?:q?\d|complet|en python|.*(?:exercice|question|tp|sujet))"
    r"|[(!]solution"
)
_PRIVATE = re.compile(
    rf"^\W*(?:todo\b|prof\w* *:)|(?:^|[.:(])\W*(?:\w+ )?pour (?:moi|{_TEACHERS})"
    rf"|\b(?:note|remarque|memo)s? (?:perso|prive|interne|a moi|(?:du |de )?{_TEACHERS})"
    rf"|\breserve\w* (?:au|a|aux) {_TEACHERS}|\bpense-bete|^\W*(?:confidentiel|prive)\b"
    r"|\bne pas (?:\w+ )?(?:diffuser|distribuer|publier|divulguer|leur )"
    r"|\bpas (?:\w+ )?(?:pour|donner|dire|montrer)[^.]{0,30} (?:aux|les) eleves"
)
_HEADER = re.compile(
    r"^\W*(?:aut(?:eur|rice|hor)\w*|version|date|licen[cs]e|copyright|created|cree\w*|modifie\w*"
    r"|fichier|source|contact|lycee|etablissement|annee|niveau|nom|classe)\b"
    r" *(?::|\d|(?:le|du|on|par) )"
    r"|^\W*(?:lycee|copyright|©|(?:mme|m\.|mr) \w+)|@author|coding[:=]|^/usr/bin|\bcc[ -]by\b"
    r"|^\W*(?:corrige|correction) d|\brelue? (?:par|pour|le)\b"
)
_SETS_WORK = re.compile(
    r"\b(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|realise[rz]?|cree[rz]"
    r"|(?:renvoi|retourn|affich|demand|calcul|determin|represent|compt|cherch|trouv)e(?:r|z|e|s|es|nt)?"
    r"|renvoyer|lit|lire|saisi\w*|prend|recoit|doit|on \w+|est une?|sont|contient)\b"
)
_DESCRIBES = r"(?!.*(?:\b(?:tp|td|nsi|chapitre|seance|fichier)\b|\d{4})).*\b(?:d.une?|des) .*"
_TO_WRITE = r"(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|ajoute[rz]|code[rz])"
_PARAGRAPH_AND_ITS_CODE = r"\s*(?:.+\n?)*(?:\s*```(?s:.*?)```|\s*\n(?:    |def ).*)*"
_ANOTHER_WAY = r"#+ \W*(?:une )?(?:(?:autre|deuxieme|seconde) (?:methode|version|facon)|variante)"
_COMPUTES = (ast.BinOp, ast.BoolOp, ast.IfExp, ast.Slice, ast.comprehension, ast.For, ast.While)


def is_a_correction(label: str, text: str) -> bool:
    """Tell it from an honest text: under « Réponse » or « Solutions » there may be either."""
    if _PLAINLY_A_CORRECTION.search(fold(label)) or "il suffit d" in fold(text):
        return True
    text = without_markup(re.sub(r"</?code\b.*?>", "`", f"{label}\n{text}"))
    parts = [*text.split("\n"), *re.split(r"(?m)[`\n]| :|\*\* |^> ", text)]
    return bool(re.search(r"\bdef \w+\(.*\n?.*\breturn\b", text)) or any(map(_computes, parts))


def _computes(line: str) -> bool:
    """Say whether this is Python that works something out, as a value or an example does not."""
    line = line.strip().rstrip(".")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(ast.parse(f"{line} pass" if line.endswith(":") else line)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    has_a_variable = sum(isinstance(x, ast.Name) - isinstance(x, ast.Call) for x in nodes) > 0
    return any(isinstance(x, ast.Return) for x in nodes) or (
        has_a_variable
        and any(isinstance(x, _COMPUTES) or called(x) in vars(builtins) for x in nodes)
    )


def _starts_a_note(lines: list[str]) -> bool:
    label = _AN_ANSWER.search(line := fold(lines[0]))
    if not label or _PRIVATE.search(line):
        return bool(_PRIVATE.search(line))
    under = re.match(_PARAGRAPH_AND_ITS_CODE, "\n".join([line[label.end() :], *lines[1:]]))
    return is_a_correction(label[0], under[0] if under else "")


def without_private_notes(text: str) -> tuple[str, list[str]]:
    """Return the text, and the first line of each paragraph of the notes taken out of it.

    A note runs until the text asks again for something to be written.
    """
    kept: list[str] = []
    notes: list[str] = []
    is_private = is_fenced = False
    lines = text.split("\n")
    for rank, line in enumerate(lines):
        was_private = is_private
        is_fenced ^= line.lstrip().startswith("```")
        is_an_example = is_fenced or line.startswith("    ")
        if not is_an_example and _starts_a_note(lines[rank:]):
            is_private = True
        elif re.match(rf"\W*{_TO_WRITE}\b", fold(line)) and kept[-1:] in ([], [""]):
            is_private = False
        if not is_private:
            kept.append(line)
        elif not line.strip() and kept[-1:] != [""]:
            kept.append("")
        if is_private and line.strip() and not is_an_example:
            notes += [] if was_private and lines[rank - 1].strip() else [line.strip()]
    return "\n".join(kept).strip(), notes


def without_private_remarks(code: str, leave_out: Teller) -> str:
    """Return code without the notes that its comments and docstrings hold."""

    def kept(found: re.Match[str]) -> str:
        token, quotes = found[0], found[0][:3]
        is_a_comment = token.startswith("#")
        starts_its_line = not code[: found.start()].rpartition("\n")[2].strip()
        is_a_docstring = starts_its_line and quotes in ('"""', "'''")
        text, notes = without_private_notes(
            token if is_a_comment else inspect.cleandoc(token[3:-3])
        )
        if not (notes and (is_a_comment or is_a_docstring)):
            return token
        for start in notes:
            leave_out(start)
        return "" if is_a_comment else f"{quotes}{text} {quotes}"

    return re.sub(STRING_OR_COMMENT, kept, code)


def finished_definitions(text: str, asked: ast.stmt, starter: str) -> Iterator[range]:
    """Yield the lines, from 1, where a text writes out in full what is asked for.

    The starter may be shown, and so may code that the words around it give to mend or to improve.
    """
    lines = [without_markup(line) for line in text.split("\n")]
    found = list(_definitions(lines, vars(asked)["name"]))
    words = ["" if any(n in at for at, _ in found) else x for n, x in enumerate(lines, 1)]
    headings = [n for n, line in enumerate(words) if re.match(r"#{2,6} ", line)]
    for at, code in found:
        start = max((n for n in headings if n < at.start), default=0)
        end = min((n for n in headings if n >= at.start), default=len(lines))
        is_another_way = re.match(_ANOTHER_WAY, fold(words[start]))
        near = words[start:end] if is_another_way or len(found) > 1 else words
        around = "\n".join([*near, *re.findall("#.*", code)])
        if not re.search(SAID_TO_NEED_WORK, around) and _is_finished(code, asked, starter):
            yield range(start + 1, end + 1) if is_another_way else at


def _definitions(lines: list[str], name: str) -> Iterator[tuple[range, str]]:
    """Yield the lines and the code of each, be it quoted, at a prompt or within a sentence."""
    for first, line in enumerate(lines):
        if header := re.search(rf"\b(?:def|class) {name} *[(:][^`]*", line):
            margin, code = header.start(), [header[0]]
            is_quoted = ">" in line[:margin]
            for following in lines[first + 1 :]:
                if following[: margin + 1].strip(" \t)>." if is_quoted else " \t)"):
                    break
                code.append(following[margin:])
            source = textwrap.dedent("\n".join(code)).partition("```")[0].rstrip()
            yield range(first + 1, first + 2 + source.count("\n")), source


def _is_finished(code: str, asked: ast.stmt, starter: str) -> bool:
    pieces = Module.of_text("", code).pieces
    node = pieces[0].node if pieces else None
    has_a_gap = re.search(r"(?m)^\s*\.\.\.\s*(?:#.*)?$", code)
    is_marked = any(map(is_marked_as_to_write, re.findall("#.*", code)))
    if node is None or has_a_gap or is_marked or is_unwritten(pieces[0]):
        return False
    is_the_starter = Solution([node]).copy_in(starter, may_be_renamed=False)
    return _methods(node) >= _methods(asked) and not is_the_starter


def _methods(node: ast.AST) -> set[str]:
    body = node.body if isinstance(node, ast.ClassDef) else []
    return {x.name for x in body if isinstance(x, ast.FunctionDef) and x.name[0] != "_"}


def without_header(text: str, names: Collection[str]) -> str:
    """Return what states an exercise, in the text at the top of a file.

    Its author, its date and its history do not, nor does a text that asks and describes nothing.
    """

    def states(part: str) -> bool:
        return bool(_SETS_WORK.search(fold(part)) or {*re.findall(r"\w+", part)} & {*names})

    lines = text.split("\n")
    rest = "\n".join("" if _HEADER.search(fold(line)) else line for line in lines)
    paragraphs = re.split(r"\n\s*\n", rest.strip())
    first = next((rank for rank, each in enumerate(paragraphs) if states(each)), None)
    if first is None:
        return text if re.fullmatch(_DESCRIBES, fold(text)) and rest == text else ""
    return text if rest == text else "\n\n".join(paragraphs[first:])


def asks_for(name: str, text: str) -> bool:
    """Say whether the text asks for this function, class or method to be written."""
    what = r"(?:la|une|les?) (?:fonction|methode|classe|procedure)s?(?: \w+)?"
    return bool(re.search(rf"\b{_TO_WRITE}(?: {what})? \W*{re.escape(fold(name))}\b", fold(text)))


def is_marked_as_to_write(remark: str) -> bool:
    """Say whether a comment or a docstring leaves the code beside it to the pupil."""
    mark = rf"(?m)^\W*(?:{_TO_WRITE} (?:la|cette|une) (?:fonction|methode|classe)|question \d)"
    return bool(re.search(rf"{mark}|\ba (?:completer|ecrire|faire)\W*$", fold(remark)))
