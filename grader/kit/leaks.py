"""Refuse to hand out anything that gives a solution away.

Starters and supplied code are meant to be read: they leak only if they hold a whole solution. Any
other text leaks if it holds a telling passage of one, however it is spaced, quoted or renamed,
unless that passage is itself code to complete or to mend.
"""

from __future__ import annotations

import ast
import contextlib
import html
import io
import keyword
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.common.files import MAX_FILE, read_text, text_of
from grader.common.text import shorten
from grader.model.case import Origin
from grader.model.exercise import Assignment, Exercise
from grader.model.mistakes import Mistake
from grader.model.values import Record
from grader.pack.full import FullPack
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES, FILES, sources
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.linking import link
from grader.submission.module import Module
from grader.submission.names import FUNCTIONS, IMPORTS

Banks = Mapping[str, tuple[Exercise, list[Mistake]]]  # as pupils get them, by exercise

# Sizes are in words and signs: `return 2 * n` has 4, and `for i in range(len(t)):` has 11.
_SHORT, _LONG = 9, 25
_PLAIN = 14  # below it, two functions may be alike by chance, as two that make an empty list are
_MANY_LINES = 3
_FARTHEST = 80  # from one line of a passage to the next
_NEAR = 12  # lines
_MAX_MATCHES = 200  # of one line in one text

_TAG = r"""</?[A-Za-z][\w:]*(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'))*\s*/?>"""
_MARGIN = r"^\s*(?:(?:#+|>+|\.\.\.(?= ))\s*)+"
_WORD_OR_SIGN = r"\w+|[^\w\s()\\\"'‘’“”]"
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
_VARIABLE = "VARIABLE__"
_CARRIES_ON = set("+-*/%[")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)
# An exercise's fields: their keys in its YAML, and what a teacher calls them.
_FIELDS = {
    "title": ("titre", "le titre"),
    "statement": ("enonce", "l'énoncé"),
    "reminder": ("rappel", "le rappel"),
    "starter": ("depart", "le code de départ"),
    "supplied": ("fourni", "le code fourni"),
    "properties": ("proprietes", "une propriété"),
    "cases": ("exemples|cas_limites", "un test"),
    "cost": ("cout", "le conseil sur le coût"),
}


def without_markup(line: str) -> str:
    return html.unescape(re.sub(_TAG, "", line))


def _words(line: str) -> list[str]:
    """Return a line's words and signs, without its markup, escapes, quotes and parentheses."""
    line = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), line)
    line = html.unescape(re.sub(_TAG, " ", line))
    parts = [re.sub(_MARGIN, "", part) for part in re.split(r"\\[nrt]", line)]
    return ["if" if x == "elif" else x for x in re.findall(_WORD_OR_SIGN, " ".join(parts))]


class SolutionLine(NamedTuple):
    """One statement of a solution, or the header of a block."""

    code: str
    words: list[str]  # those that may be renamed start with `_VARIABLE`
    fixed: set[str]  # the others
    is_telling: bool  # it is neither a formula, nor a line that any function has

    @classmethod
    def of(cls, code: str, is_telling: bool) -> SolutionLine:
        words = _words(code)
        fixed = {word for word in words if not word.startswith(_VARIABLE)}
        return cls(code.replace(_VARIABLE, ""), words, fixed, is_telling)

    @property
    def size(self) -> int:
        return len(re.findall(r"\w+|\S", self.code))


class LineMatch(NamedTuple):
    line: SolutionLine
    start: int
    names: dict[str, str]  # what the text calls each variable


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
        self._places: dict[str, list[int]] = {}
        for place, word in enumerate(self.words):
            self._places.setdefault(word, []).append(place)
        self.functions = {x for n in self._places.get("def", ()) for x in self.words[n + 1 : n + 2]}

    def leaves_work_around(self, passage: list[LineMatch]) -> bool:
        """Say whether this passage is in code that has blanks, or is said to be wrong or slow."""
        first, last = self.numbers[passage[0].start], self.numbers[passage[-1].start]
        around = "\n".join(self._lines[max(0, first - _NEAR) : last + _NEAR])
        is_to_mend = "def " in around and re.search(SAID_TO_NEED_WORK, around)
        return bool(is_to_mend or re.search(_BLANK, around))

    def matches(self, line: SolutionLine) -> list[LineMatch]:
        if not (line.fixed and self._places.keys() >= line.fixed):
            return []
        rarest = min(line.fixed, key=lambda word: len(self._places[word]))
        rank = line.words.index(rarest)
        found = (self._match(line, place - rank) for place in self._places[rarest] if place >= rank)
        return list(filter(None, found))[:_MAX_MATCHES]

    def _match(self, line: SolutionLine, start: int) -> LineMatch | None:
        end = start + len(line.words)
        if end > len(self.words):
            return None
        names: dict[str, str] = {}
        for own, word in zip(line.words, self.words[start:end]):
            is_a_name = own not in line.fixed and word.isidentifier()
            if word != (names.setdefault(own, word) if is_a_name else own):
                return None
        is_on_the_same_line = self.numbers[end : end + 1] == [self.numbers[end - 1]]
        is_longer = is_on_the_same_line and self.words[end] in _CARRIES_ON
        return LineMatch(line, start, names) if _is_a_renaming(names) and not is_longer else None

    def passages(self, lines: Sequence[SolutionLine]) -> Iterator[list[LineMatch]]:
        """Yield runs of these lines that follow each other here, under one renaming."""
        matches = list(map(self.matches, lines))
        for rank, firsts in enumerate(matches):
            for first in firsts:
                passage = [first]
                for candidates in matches[rank + 1 :]:
                    passage += [x for x in candidates if _follows(x, passage)][:1]
                yield passage


def _is_a_renaming(names: Mapping[str, str]) -> bool:
    new = set(names.values())
    return len(new) == len(names) and not any(map(keyword.iskeyword, new))


def _follows(match: LineMatch, passage: list[LineMatch]) -> bool:
    if not 0 < match.start - passage[-1].start <= len(passage[-1].line.words) + _FARTHEST:
        return False
    names = {own: word for each in passage for own, word in each.names.items()}
    return match.names | names == names | match.names and _is_a_renaming(names | match.names)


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
    ) -> list[LineMatch]:
        """Find what a text gives away, beyond the code that pupils are `given`.

        The text of another exercise may well share a short line with it.
        """
        runs = [list(text.passages(lines)) for _, lines in self._functions]
        longest = [max(map(len, each), default=0) for each in runs]
        is_whole = longest == [len(lines) for _, lines in self._functions]
        for (name, lines), passages in zip(self._functions, runs):
            is_named = name in text.functions or (is_its_own and bool(text.functions))
            is_named &= name != "__init__"  # a statement may show which attributes to have
            for passage in sorted(passages, key=lambda x: (-len(x), x[-1].start - x[0].start)):
                found = [each.line for each in passage]
                is_worth_a_look = is_named or len(found) > 1 or found[0].is_telling
                if not (is_worth_a_look and _is_recognisable(passage, is_named, is_its_own)):
                    continue
                is_a_starter = not is_whole and text.leaves_work_around(passage)
                if not is_a_starter and _gives_away(found, _hidden(lines, given), lines, is_named):
                    return passage
        return []

    def copy_in(self, code: str, may_be_renamed: bool) -> str:
        """Return the first line of the whole solution, if this code holds it."""
        pieces = [each for each in Module.of_text("", code).pieces if each.node]
        nodes = [node for piece in pieces for node in piece.walk() if isinstance(node, ast.stmt)]
        copies = []
        for own in self.statements:
            is_plain = len(_words(ast.unparse(own))) < _PLAIN
            name = getattr(own, "name", None)
            named = [x for x in nodes if getattr(x, "name", None) == name]
            candidates = nodes if may_be_renamed and not is_plain else named
            same = [x for x in candidates if type(x) is type(own) and _shape(x) == _shape(own)]
            if not same:
                return ""
            copies.append(same[0])
        return ast.unparse(copies[-1]).split("\n")[0] if copies else ""


def _hidden(lines: list[SolutionLine], given: SearchedText) -> list[SolutionLine]:
    """Return the lines that the given code lacks. It may name its variables otherwise."""
    sure = [each for each in given.passages(lines) if len(each) > 1 or _keeps_its_names(each)]
    there = {each.line.code for passage in sure for each in passage}
    return [line for line in lines if line.code not in there]


def _keeps_its_names(passage: list[LineMatch]) -> bool:
    return all(own == _VARIABLE + word for each in passage for own, word in each.names.items())


def _is_recognisable(passage: list[LineMatch], is_named: bool, is_its_own: bool) -> bool:
    signs = [_keeps_its_names(passage), sum(each.line.size for each in passage) >= _SHORT]
    if is_named or is_its_own:
        return is_named or any(signs)
    return all(signs) or (len(passage) >= _MANY_LINES and signs[1])


def _gives_away(
    found: list[SolutionLine], hidden: list[SolutionLine], lines: list[SolutionLine], is_named: bool
) -> bool:
    def size(some: list[SolutionLine]) -> int:
        return sum(line.size for line in some)

    shown = [line for line in found if line in hidden]
    telling = [line for line in shown if line.is_telling]
    is_code = is_named or any(x.is_telling or keyword.iskeyword(x.words[0]) for x in found)
    if shown and len(found) == len(lines) and is_code:
        return True
    is_most_of_it = 2 * size(shown) >= size(hidden) and 3 * size(found) >= size(lines)
    is_long = any(line.size >= _LONG and {"for", "if"} & {*line.words} for line in telling)
    return len(telling) >= _MANY_LINES or is_long or (is_most_of_it and size(telling) >= _SHORT)


def _variables_of(function: ast.AST) -> set[str]:
    nodes = list(ast.walk(function))
    stored = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    parameters = {x.arg for x in nodes if isinstance(x, ast.arg)}
    return stored | parameters | {x.name for x in nodes if isinstance(x, FUNCTIONS)}


def _marked(function: ast.AST, variables: set[str]) -> ast.AST:
    tree = deepcopy(function)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in variables:
            node.id = _VARIABLE + node.id
        elif isinstance(node, ast.arg):
            node.arg = _VARIABLE + node.arg
    return tree


def _is_idle(node: ast.AST) -> bool:
    is_a_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_a_text or isinstance(node, (ast.Pass, ast.Global, *IMPORTS))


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
        return SolutionLine.of(ast.unparse(value), is_telling=True)
    return SolutionLine.of(ast.unparse(node).split("\n")[0], is_telling=not _is_ordinary(node))


def _is_ordinary(node: ast.AST) -> bool:
    if isinstance(node, _ASSIGNMENTS):
        targets = getattr(node, "targets", None) or [vars(node)["target"]]
        return not any(isinstance(x, ast.Subscript) for each in targets for x in ast.walk(each))
    if isinstance(node, ast.Return):
        return node.value is None or isinstance(node.value, (ast.Name, ast.Constant))
    return not isinstance(node, (ast.If, ast.While, ast.Expr))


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


class ShownText(NamedTuple):
    """Something that pupils would get, and where its author wrote it."""

    exercise: str
    what: str
    path: Path
    under: str  # a pattern for the line where it starts
    text: str
    is_code: bool = False


class Leak(NamedTuple):
    shown: ShownText
    solved: str  # the exercise that it gives away
    line: SolutionLine

    @property
    def cause(self) -> str:
        quoted = shorten(self.line.code, 80)
        return f"{self.shown.what} donnerait aux élèves la solution de {self.solved} (« {quoted} »)"

    @property
    def number(self) -> int:
        """Find its line in the author's file."""
        source = text_of(self.shown.path.read_bytes()) or ""
        start = re.search(self.shown.under, source, re.MULTILINE)
        first = source.count("\n", 0, start.start()) + 1 if start else 1
        text = SearchedText(source)
        numbers = (text.numbers[each.start] for each in text.matches(self.line))
        return next((each for each in numbers if each >= first), first)


def telling_tests(pack: FullPack, id: str) -> list[int]:
    """Return the ranks of the hidden tests that work their answer out as the solution does."""
    exercise, solution = pack.exercise(id), _solution_of(pack, id)
    given = SearchedText(
        without_remarks(f"{exercise.signature.supplied}\n{exercise.signature.starter}")
    )
    return [
        rank
        for rank, case in enumerate(exercise.cases)
        if case.origin is Origin.EDGE
        and case.script
        and solution.passage_in(SearchedText(_all_of(case)), given)
    ]


def refuse_leaks(pack: FullPack, assignments: list[Assignment], banks: Banks) -> None:
    for leak in leaks(pack, assignments, banks):
        advice = "Retirez ce passage. S'il doit être donné, mettez-le sous « depart » ou « fourni »"
        if leak.shown.is_code:
            advice = "Retirez ce code, ou mettez des pointillés (...) là où l'élève doit écrire"
        if not _are_together(leak.shown.exercise, leak.solved, assignments):
            advice = "Retirez ce passage, ou donnez ces deux devoirs séparément, avec --devoir"
        place = f"{leak.shown.path}, ligne {leak.number}"
        raise GraderError(f"{place} : {leak.cause}. Rien n'a été écrit.\n{advice}.")


def leaks(pack: FullPack, assignments: list[Assignment], banks: Banks) -> Iterator[Leak]:
    everything = list(_everything_shown(pack, assignments, banks))
    solutions = {id: _solution_of(pack, id) for id in banks}
    code: dict[str, str] = defaultdict(str)
    for shown in (each for each in everything if each.is_code):
        code[shown.exercise] += f"{shown.text}\n"
    givens: dict[str, SearchedText] = {}
    for shown in everything:
        host = shown.exercise
        text = SearchedText(_remarks_in(shown.text) if shown.is_code else shown.text)
        for id, solution in solutions.items():
            given = code[id] + code[host]
            if given not in givens:
                givens[given] = SearchedText(without_remarks(given))
            passage = solution.passage_in(text, givens[given], is_its_own=id == host)
            if passage:
                lines = [each.line for each in passage]
                yield Leak(shown, id, max(lines, key=lambda line: (line.is_telling, line.size)))
            header = _copy_of(pack, id, solution, shown) if shown.is_code else ""
            if header and not _may_be_given(pack, assignments, id, host):
                yield Leak(shown, id, SolutionLine.of(header, is_telling=True))


def _copy_of(pack: FullPack, id: str, solution: SolutionCode, shown: ShownText) -> str:
    is_its_own = id == shown.exercise
    code = shown.text
    if not code or not (is_its_own or pack.signatures[id].name in code):
        return ""
    if is_its_own and not pack.signatures[id].header():  # a program's correction is a function
        code = f"def {pack.signatures[id].name}():\n " + code.replace("\n", "\n ")
    return solution.copy_in(code, may_be_renamed=is_its_own)


def _are_together(one: str, other: str, assignments: list[Assignment]) -> bool:
    groups = [{item.exercise for item in each.items} for each in assignments]
    return one in (other, "") or any({one, other} <= group for group in groups)


def _may_be_given(pack: FullPack, assignments: list[Assignment], id: str, host: str) -> bool:
    """Say whether `host` needs as a helper what another devoir asks for."""
    if _are_together(id, host, assignments):
        return False
    exercise, name = pack.exercise(host), pack.signatures[id].name
    correction = read_text(pack.root / CORRECTIONS / f"{host}.py")
    text = _all_of([correction, exercise.signature, exercise.statement, exercise.cases])
    return bool(re.search(rf"(?<!def )(?<!class )\b{name}\b", text))


def _solution_of(pack: FullPack, id: str) -> SolutionCode:
    """Gather what its reference needs, but for the other exercises that it uses."""
    others = {pack.signatures[used].name for used in pack.signatures[id].uses}
    reference = pack.reference(id)
    pieces = [x for x in link(reference).pieces if x.node and x is not reference.piece]
    own = [each for each in pieces if not each.binds & others]
    return SolutionCode(each.node for each in (*own, reference.piece) if each.node)


def _is_a_remark(token: str) -> bool:
    return token.startswith(("#", '"""', "'''"))


def _remarks_in(code: str) -> str:
    """Return its comments, and all its strings: a solution may be quoted in any."""
    return "\n".join(re.findall(STRING_OR_COMMENT, code))


def without_remarks(code: str) -> str:
    return re.sub(STRING_OR_COMMENT, lambda x: "" if _is_a_remark(x[0]) else x[0], code)


def _everything_shown(
    pack: FullPack, assignments: list[Assignment], banks: Banks
) -> Iterator[ShownText]:
    """Yield every text of the banks: starters, statements and pages are written from them."""
    yaml = {path.stem: path for path in sources(pack.root / EXERCISES, ".yml", ".yaml")}
    for id, (exercise, mistakes) in banks.items():
        fields = {**exercise._asdict(), **exercise.signature._asdict()}
        for field in (each for each in fields if each not in ("signature", "files")):
            key, what = _FIELDS.get(field, ("", "ce texte"))
            text = _all_of(fields[field])
            is_code = field in ("starter", "supplied")
            if text:
                yield ShownText(id, what, yaml[id], f"^(?:{key})", text, is_code)
        correction = pack.root / CORRECTIONS / f"{id}.py"
        for each in mistakes:
            text = "\n".join([each.hint, *each.causes.values()])
            yield ShownText(
                id, f"le conseil erreur_{each.id}", correction, f"erreur_{each.id}", text
            )
        for name, data in exercise.files:
            paths = (x for x in (pack.root / FILES).rglob("*") if x.name == name and x.is_file())
            path = next((x for x in paths if x.read_bytes() == data), yaml[id])
            yield ShownText(id, f"le fichier {name}", path, "", _text_in(data))
    config = pack.root / CONFIG
    for assignment in assignments:
        under = rf"\b{re.escape(assignment.name)}\W*:"
        for item in assignment.items:
            yield ShownText(item.exercise, "le titre du devoir", config, under, assignment.title)
            yield ShownText(item.exercise, "le code de départ", config, under, item.starter, True)
    for script in (pack.root / EXERCISES).glob("demonstrations.py"):
        yield ShownText("", "une démonstration", script, "", _remarks_in(read_text(script)))


def _all_of(value: object) -> str:
    """Join the texts that a value holds, at any depth."""
    if isinstance(value, (dict, Record)):
        value = list((value if isinstance(value, dict) else vars(value)).items())
    if isinstance(value, (list, tuple, set)):
        return "\n".join(filter(None, map(_all_of, value)))
    return value if type(value) is str and not value.isalnum() else ""


def _text_in(data: bytes) -> str:
    """Read a data file, or the files in it if it is an archive, as office documents are."""
    parts = [data]
    with contextlib.suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) < MAX_FILE:
            parts = [archive.read(each) for each in archive.infolist()]
    texts = [text_of(part) or part.decode(errors="replace") for part in parts]
    return "\n".join(text for text in texts if re.search("[=(]|return", text))
