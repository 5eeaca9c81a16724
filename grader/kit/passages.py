"""Find a solution in a text, however it is spaced, quoted or renamed.

The solution is cut into lines, and each line, like the text, into words and signs. A passage is a
series of the solution's lines that the text holds in order, under one renaming of the variables.
It gives the solution away if it can be recognised, is not code to complete or to mend, and shows
enough of what pupils are not given.
"""

from __future__ import annotations

import ast
import html
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from grader.model.trees import is_a_docstring
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.module import Module
from grader.submission.names import FUNCTIONS, IMPORTS

# Sizes are in words and signs: `return 2 * n` has 4, and `for i in range(len(t)):` has 11.
_SHORT_SIZE = 9  # a smaller passage may be in any text
_LONG_SIZE = 25  # one loop or test of this size says too much
_PLAIN_SIZE = 14  # smaller functions may be alike by chance, as two that make an empty list are
_MANY_LINES = 3
_MAX_WORDS_BETWEEN = 80  # one line of a passage and the next
_LINES_AROUND = 12  # a passage, where blanks or a request to mend it are looked for
_MAX_MATCHES = 200  # of one line in one text

_TAG = r"""</?[A-Za-z][\w:]*(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'))*\s*/?>"""
_MARGIN = r"^\s*(?:(?:#+|>+|\.\.\.(?= ))\s*)+"  # of a comment, a quotation or a prompt
_WORD_OR_SIGN = r"\w+|[^\w\s()\\\"'‘’“”]"
_OPERATORS = set("+-*/%[")  # after a line of the solution, they make another expression of it
_BLANK = (  # alone, or where a line of code needs a value
    r"(?m)(?:^|^\w+ *=|^[ \t]+(?:[^>\n]*[=(\[,+*-]|return|if|while|for .* in))"
    r"[ \t]*(?:\.\.\.+|…|_{3,}|\?{3,})(?! +\w|\.)"
)
SAID_TO_NEED_WORK = (
    r"(?i)\b(?:(?<!ve une )(?<!ver une )(?<!d['’])(?<!sans )erreurs?|bugs?|bogues?|fausse"
    r"|(?:incorrect|erroné|bogué|buggé|lent|inefficac|pas correct)e?|se trompe"
    r"|ne (?:marche|fonctionne|(?:se )?termine) (?:pas|jamais)|corrige(?:[rz]|-l.| ce\w*| l.)"
    r"|(?:répar|débogu|amélior|optimis|accél[éè]r|simplifi)e[rz]?|réé?cri(?:re|s|vez))\b"
)
_REMARKS = ("#", '"""', "'''")
_VARIABLE = "VARIABLE__"  # marks a word that a text may have renamed
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)


class SolutionCode:
    """An exercise's function or class, with the helpers and constants that it needs."""

    def __init__(self, statements: Iterable[ast.AST]) -> None:
        self.statements = [each for each in statements if not isinstance(each, IMPORTS)]
        members = [x for node in self.statements for x in (node, *getattr(node, "body", ()))]
        functions = [each for each in members if isinstance(each, FUNCTIONS)]
        variables = {name for each in self.statements for name in _variables_of(each)}
        self._functions = [(x.name, list(_lines_of(_marked(x, variables)))) for x in functions]

    def passage_in(
        self, text: SearchedText, given: SearchedText, is_its_own: bool = True
    ) -> Passage:
        """Find what a text gives away, beyond the code that pupils are `given`.

        The text of another exercise may well share a short line with it.
        """
        found = [(name, lines, list(text.passages(lines))) for name, lines in self._functions]
        is_whole = all(max(map(len, each), default=0) == len(lines) for _, lines, each in found)
        for name, lines, passages in found:
            is_defined = _is_defined(name, text, is_its_own)
            for passage in sorted(passages, key=_longest_then_closest):
                if not (is_defined or _is_recognisable(passage, is_its_own)):
                    continue
                if not is_whole and text.leaves_work_around(passage):
                    continue
                if _gives_away(passage, lines, given, is_defined):
                    return passage
        return []

    def copy_in(self, code: str, may_be_renamed: bool) -> str:
        """Return the first line of the whole solution, if this code holds it."""
        pieces = [each for each in Module.of_text("", code).pieces if each.node]
        nodes = [node for piece in pieces for node in piece.walk() if isinstance(node, ast.stmt)]
        header = ""
        for own in self.statements:
            copy = _copy_among(nodes, own, may_be_renamed)
            if copy is None:
                return ""
            header = ast.unparse(copy).split("\n")[0]
        return header


def _is_defined(name: str, text: SearchedText, is_its_own: bool) -> bool:
    """Tell whether the text defines this function. The exercise's own text may have renamed it."""
    if name == "__init__":  # a statement may show which attributes to have
        return False
    return name in text.functions or (is_its_own and bool(text.functions))


def _longest_then_closest(passage: Passage) -> tuple[int, int]:
    return -len(passage), passage[-1].start - passage[0].start


def _is_recognisable(passage: Passage, is_its_own: bool) -> bool:
    """Tell whether a reader would know these lines for the solution's, with no `def` to say so."""
    if len(passage) == 1 and not passage[0].line.is_distinctive:
        return False
    keeps_its_names = _keeps_its_names(passage)
    is_long_enough = _size(match.line for match in passage) >= _SHORT_SIZE
    if is_its_own:
        return keeps_its_names or is_long_enough
    return is_long_enough and (keeps_its_names or len(passage) >= _MANY_LINES)


def _gives_away(
    passage: Passage, lines: list[SolutionLine], given: SearchedText, is_defined: bool
) -> bool:
    """Tell whether a passage shows too much of a function's `lines`, beyond the `given` code."""
    found = [match.line for match in passage]
    hidden = _lines_not_in(given, lines)
    revealed = [line for line in found if line in hidden]
    distinctive = [line for line in revealed if line.is_distinctive]

    looks_like_code = any(line.is_distinctive or keyword.iskeyword(line.words[0]) for line in found)
    is_all_of_it = bool(revealed) and len(found) == len(lines) and (is_defined or looks_like_code)

    is_half_of_the_hidden = _size(revealed) >= _size(hidden) / 2
    is_a_third_of_it = _size(found) >= _size(lines) / 3
    is_most_of_it = is_half_of_the_hidden and is_a_third_of_it and _size(distinctive) >= _SHORT_SIZE

    has_a_long_line = any(x.size >= _LONG_SIZE and {"for", "if"} & {*x.words} for x in distinctive)
    return is_all_of_it or is_most_of_it or has_a_long_line or len(distinctive) >= _MANY_LINES


def _lines_not_in(given: SearchedText, lines: list[SolutionLine]) -> list[SolutionLine]:
    """Return the lines that the given code lacks. It may name its variables otherwise."""
    sure = [each for each in given.passages(lines) if len(each) > 1 or _keeps_its_names(each)]
    there = {match.line.code for passage in sure for match in passage}
    return [line for line in lines if line.code not in there]


def _keeps_its_names(passage: Passage) -> bool:
    return all(own == _VARIABLE + word for match in passage for own, word in match.names.items())


def _size(lines: Iterable[SolutionLine]) -> int:
    return sum(line.size for line in lines)


def _copy_among(nodes: list[ast.stmt], own: ast.AST, may_be_renamed: bool) -> ast.stmt | None:
    """Return the first of these statements that is the same as one of the solution's."""
    is_plain = len(_words(ast.unparse(own))) < _PLAIN_SIZE
    if is_plain or not may_be_renamed:
        nodes = [x for x in nodes if getattr(x, "name", None) == getattr(own, "name", None)]
    return next((x for x in nodes if type(x) is type(own) and _shape(x) == _shape(own)), None)


class SolutionLine(NamedTuple):
    """One statement of a solution, or the header of a block."""

    code: str
    words: list[str]  # those that may be renamed start with `_VARIABLE`
    fixed: set[str]  # the others
    is_distinctive: bool  # it is neither a formula, nor a line that any function has

    @classmethod
    def of(cls, code: str, is_distinctive: bool) -> SolutionLine:
        words = _words(code)
        fixed = {word for word in words if not word.startswith(_VARIABLE)}
        return cls(code.replace(_VARIABLE, ""), words, fixed, is_distinctive)

    @property
    def size(self) -> int:
        """Count its words and signs."""
        return len(re.findall(r"\w+|\S", self.code))


class LineMatch(NamedTuple):
    """A place where a text holds a line of the solution."""

    line: SolutionLine
    start: int  # among the text's words
    names: dict[str, str]  # what the text calls each variable


Passage = list[LineMatch]


class SearchedText:
    """Any text, in which lines of code are looked for."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self.words: list[str] = []
        self.numbers: list[int] = []  # the line of each word, from 1
        for number, line in enumerate(self._lines, 1):
            words = _words(line)
            self.words += words
            self.numbers += [number] * len(words)
        self._places: dict[str, list[int]] = {}  # where each word is, among `words`
        for place, word in enumerate(self.words):
            self._places.setdefault(word, []).append(place)
        self.functions = {name for word, name in pairwise(self.words) if word == "def"}

    def leaves_work_around(self, passage: Passage) -> bool:
        """Tell whether this passage is in code that has blanks, or is said to be wrong or slow."""
        first, last = self.numbers[passage[0].start], self.numbers[passage[-1].start]
        around = "\n".join(self._lines[max(0, first - _LINES_AROUND) : last + _LINES_AROUND])
        is_to_mend = "def " in around and re.search(SAID_TO_NEED_WORK, around)
        return bool(is_to_mend or re.search(_BLANK, around))

    def matches(self, line: SolutionLine) -> list[LineMatch]:
        """Return the places where the text holds this line. Its rarest word is sought first."""
        if not (line.fixed and self._places.keys() >= line.fixed):
            return []
        rarest = min(line.fixed, key=lambda word: len(self._places[word]))
        rank = line.words.index(rarest)
        found = (self._match(line, place - rank) for place in self._places[rarest] if place >= rank)
        return list(filter(None, found))[:_MAX_MATCHES]

    def _match(self, line: SolutionLine, start: int) -> LineMatch | None:
        """Match a line at this place, unless the text goes on to make another expression of it."""
        end = start + len(line.words)
        if end > len(self.words):
            return None
        names: dict[str, str] = {}
        for own, word in zip(line.words, self.words[start:end]):
            is_a_name = own not in line.fixed and word.isidentifier()
            if word != (names.setdefault(own, word) if is_a_name else own):
                return None
        is_on_the_same_line = self.numbers[end : end + 1] == [self.numbers[end - 1]]
        is_longer = is_on_the_same_line and self.words[end] in _OPERATORS
        return LineMatch(line, start, names) if _is_a_renaming(names) and not is_longer else None

    def passages(self, lines: Sequence[SolutionLine]) -> Iterator[Passage]:
        """Yield runs of these lines that follow each other here, under one renaming."""
        matches = list(map(self.matches, lines))
        for rank, firsts in enumerate(matches):
            for first in firsts:
                passage = [first]
                for candidates in matches[rank + 1 :]:
                    passage += [x for x in candidates if _follows(x, passage)][:1]
                yield passage


def _follows(match: LineMatch, passage: Passage) -> bool:
    """Tell whether a match comes soon after a passage, and gives its variables the same names."""
    last = passage[-1]
    if not 0 < match.start - last.start <= len(last.line.words) + _MAX_WORDS_BETWEEN:
        return False
    names = {own: word for each in passage for own, word in each.names.items()}
    agrees = all(names.get(own, word) == word for own, word in match.names.items())
    return agrees and _is_a_renaming(names | match.names)


def _is_a_renaming(names: Mapping[str, str]) -> bool:
    """Tell whether each variable has a name of its own, which is no keyword."""
    new = set(names.values())
    return len(new) == len(names) and not any(map(keyword.iskeyword, new))


def _variables_of(function: ast.AST) -> set[str]:
    """Return the names that a function's author chose: variables, parameters and functions."""
    nodes = list(ast.walk(function))
    stored = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    parameters = {x.arg for x in nodes if isinstance(x, ast.arg)}
    return stored | parameters | {x.name for x in nodes if isinstance(x, FUNCTIONS)}


def _marked(function: ast.AST, variables: set[str]) -> ast.AST:
    """Return a copy of a function, with `_VARIABLE` before each name that may be renamed."""
    tree = deepcopy(function)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in variables:
            node.id = _VARIABLE + node.id
        elif isinstance(node, ast.arg):
            node.arg = _VARIABLE + node.arg
    return tree


def _lines_of(block: ast.AST) -> Iterator[SolutionLine]:
    for node in ast.iter_child_nodes(block):
        is_a_line = isinstance(node, ast.stmt) and not isinstance(node, (*FUNCTIONS, ast.Try))
        if is_a_line and not _is_idle(node):
            yield _line(node)
        yield from _lines_of(node)


def _line(node: ast.AST) -> SolutionLine:
    """Make a line of a statement. A comprehension says as much without `return` or `x =`."""
    value = getattr(node, "value", None)
    if value and any(isinstance(each, _COMPREHENSIONS) for each in ast.walk(value)):
        return SolutionLine.of(ast.unparse(value), is_distinctive=True)
    return SolutionLine.of(ast.unparse(node).split("\n")[0], is_distinctive=not _is_ordinary(node))


def _is_ordinary(node: ast.AST) -> bool:
    """Tell whether a statement is a formula, or a line that any function may have."""
    if isinstance(node, _ASSIGNMENTS):
        targets = getattr(node, "targets", None) or [vars(node)["target"]]
        return not any(isinstance(x, ast.Subscript) for each in targets for x in ast.walk(each))
    if isinstance(node, ast.Return):
        return node.value is None or isinstance(node.value, (ast.Name, ast.Constant))
    return not isinstance(node, (ast.If, ast.While, ast.Expr))


def _is_idle(node: ast.AST) -> bool:
    return is_a_docstring(node) or isinstance(node, (ast.Pass, ast.Global, *IMPORTS))


def _shape(statement: ast.AST) -> str:
    """Dump a statement without its docstrings, its annotations and its variables' names."""
    tree = deepcopy(statement)
    variables = _variables_of(tree) if isinstance(tree, (*FUNCTIONS, ast.ClassDef)) else set()
    ranks: dict[str, str] = {}
    for node in ast.walk(tree):
        fields = vars(node)
        for field in fields.keys() & {"id", "arg", "name"}:
            if fields[field] in variables:
                fields[field] = ranks.setdefault(fields[field], str(len(ranks)))
        fields.update(dict.fromkeys(fields.keys() & {"annotation", "returns"}))
        if isinstance(fields.get("body"), list):
            fields["body"] = [each for each in fields["body"] if not _is_idle(each)]
    return ast.dump(tree)


def _words(line: str) -> list[str]:
    """Return a line's words and signs, without its markup, escapes, quotes and parentheses."""
    line = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), line)
    line = html.unescape(re.sub(_TAG, " ", line))
    parts = [re.sub(_MARGIN, "", part) for part in re.split(r"\\[nrt]", line)]
    return ["if" if x == "elif" else x for x in re.findall(_WORD_OR_SIGN, " ".join(parts))]


def without_markup(line: str) -> str:
    return html.unescape(re.sub(_TAG, "", line))


def without_remarks(code: str) -> str:
    """Return code without its comments and its docstrings."""
    return re.sub(STRING_OR_COMMENT, lambda x: "" if x[0].startswith(_REMARKS) else x[0], code)


def remarks_in(code: str) -> str:
    """Return the comments and all the strings of some code: a solution may be quoted in any."""
    return "\n".join(re.findall(STRING_OR_COMMENT, code))
