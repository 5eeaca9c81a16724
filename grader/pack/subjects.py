"""A subject: the folder that pupils are given, and which file of a copy is which of its modules."""

from __future__ import annotations

import ast
import posixpath
import re
import textwrap
from functools import cached_property
from typing import Collection, Iterable, Mapping

from grader.common.files import text_of
from grader.common.text import fold
from grader.model.efforts import without_efforts
from grader.model.exercise import File, Signature
from grader.submission.blanks import is_unwritten, shape
from grader.submission.folder import Submission
from grader.submission.module import Function, Module, resolve

_DOCUMENTS = (".md", ".pdf", ".txt")  # from the one that is best read
_A_STATEMENT = r"sujet|enonce|consigne"
_TOP_NAME = r"(?:^|\\n|\"(?=def|class))(?:(?:def|class) +(\w+)|(\w+) *=[^=])"  # in a notebook too
_LEAST_LIKENESS = 0.5


class Subject:
    """The pupils' folder, as it is. Its paths are written with `/`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.modules = [name for name in files if name.endswith(".py") and "/" not in name]
        self.statement = statement_among(files)
        self._shapes: dict[str, set[str]] = {}

    @property
    def data(self) -> list[File]:
        """Return what a program may open."""
        others = [name for name in self.files if name not in (*self.modules, self.statement)]
        return [File(name, self.files[name]) for name in others]

    @cached_property
    def starter(self) -> Submission:
        """Return the folder as a copy that nobody has touched."""
        return Submission(self.files, homes={name: name for name in self.modules})

    @cached_property
    def code(self) -> str:
        """Return its modules, end to end."""
        return "\n".join(x.text for name in self.modules for x in self.starter.module(name).blocks)

    @cached_property
    def lines(self) -> set[str]:
        """Return the lines of its modules, without their margins."""
        return {line.strip() for line in self.code.split("\n")}

    def function(self, home: str, name: str) -> Function | None:
        """Return a function as it is handed out, if one of the modules has it."""
        return resolve(self.starter.module(home), name) if home in self.modules else None

    def shapes(self, module: str) -> set[str]:
        if module not in self._shapes:
            self._shapes[module] = set(map(shape, self.starter.module(module).pieces))
        return self._shapes[module]

    def has(self, path: str, data: bytes) -> bool:
        """Tell whether this is one of its files, wherever it is put and however it is saved."""
        own = self._by_name.get(fold(posixpath.basename(path)))
        return own is not None and (own == data or _plain(own) == _plain(data))

    @cached_property
    def _by_name(self) -> dict[str, bytes]:
        return {fold(posixpath.basename(name)): data for name, data in self.files.items()}

    def copy_of(self, files: Mapping[str, bytes], paths: Iterable[str]) -> Submission:
        """Read a copy whose programs are `paths`. The modules that it lacks are the subject's."""
        own = {path: files[path] for path in paths}
        unchanged = [path for path, data in own.items() if self.has(path, data)]
        homes = self._paired(own, [path for path in own if path not in unchanged])
        lacking = {name: self.files[name] for name in self.modules if name not in homes}
        shapes = set().union(*map(self.shapes, homes))
        homes.update(
            {
                name: f"sujet/{name}" if name in own and name not in unchanged else name
                for name in lacking
            }
        )
        given = {homes[name]: data for name, data in lacking.items()}
        submission = Submission({**own, **given}, [*given, *unchanged], homes)
        submission.starters = shapes
        return submission

    def _paired(self, files: Mapping[str, bytes], paths: Iterable[str]) -> dict[str, str]:
        """Return the path that is each module: by its name, or else by what it defines."""
        names = {path: _top_names(files[path]) for path in paths}
        pairs = []
        for module in self.modules:
            own = _top_names(self.files[module])
            for path, theirs in names.items():
                likeness = len(own & theirs) / max(len(own), 1) + _likeness_of_names(module, path)
                pairs.append((-likeness, path.count("/"), path, module))
        homes: dict[str, str] = {}
        for unlikeness, _, path, module in sorted(pairs):
            is_free = module not in homes and path not in homes.values()
            if is_free and -unlikeness >= _LEAST_LIKENESS:
                homes[module] = path
        return homes


def statement_among(names: Iterable[str]) -> str:
    """Return the file that holds the statement: one that is named so, or the only document."""
    documents = [x for kind in _DOCUMENTS for x in names if x.lower().endswith(kind)]
    named = [name for name in documents if re.search(_A_STATEMENT, fold(name))]
    others = [name for name in documents if not name.lower().endswith(".txt")]
    return named[0] if named else others[0] if len(others) == 1 else ""


def places_in(copy: Submission, home: str) -> list[Module]:
    """Return where a module's questions may be answered: in that module, or else in a new file."""
    own = copy.importable("", home[: -len(".py")])
    new = list(copy.programs(but=[*copy.given, *copy.homes.values()]))
    return [own, *new] if own else new


def answer_among(modules: list[Module], signature: Signature) -> Function | None:
    """Find the teacher's answer to a question. It may be mended under another name."""
    names = [*signature.aliases, signature.name]
    found = list(filter(None, (resolve(module, name) for name in names for module in modules)))
    own = [x for x in found if not x.is_as_given]
    return next(iter(own or found), None)


def put_back(module: Module, starter: Module, but: Collection[str]) -> list[str]:
    """Return the lines of a module's last block, with the functions that the subject supplies."""
    block = module.blocks[-1]
    lines = list(block.lines)
    for piece in reversed(module.pieces):
        name = getattr(piece.node, "name", "")
        given = [each for each in starter.definitions(name)[-1:] if not is_unwritten(each)]
        is_a_function = isinstance(piece.node, ast.FunctionDef) and not piece.fallback
        if given and is_a_function and piece.block is block and name not in but:
            margin = " " * (piece.node.col_offset if piece.node else 0)
            source = textwrap.indent(textwrap.dedent(given[0].source), margin)
            lines[piece.first - 1 : piece.last] = source.split("\n")
    return lines


def _plain(data: bytes) -> str | bytes:
    text = text_of(data)
    return data if text is None else without_efforts(text).strip("\ufeff\n ")


def _top_names(data: bytes) -> set[str]:
    found = re.findall(_TOP_NAME, text_of(data) or "", re.MULTILINE)
    return {name for names in found for name in names if name}


def _likeness_of_names(module: str, path: str) -> float:
    """Rate `analyse.py` above `analyse_corrige.py`, and that above any other name."""
    own, theirs = (fold(posixpath.basename(x)).partition(".")[0] for x in (module, path))
    return 2 if own == theirs else _LEAST_LIKENESS if own in theirs else 0
