"""Cut a teacher's file into its parts: supplied code, starter, solution and tests.

The file is a plain solution, or is in one of the formats of pyodide-mkdocs-theme. Its `## {{ … }}`
inclusions are read, and their files found, as the theme does.
"""

from __future__ import annotations

import ast
import contextlib
import doctest
import os
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_text
from grader.common.text import shorten, suggestion
from grader.submission.lexing import bare

COMPANIONS = ("_corr", "_test")
_MARKER = re.compile(r"#[\t ]*-+[\t ]*(?:PMT|PYODIDE)[\t ]*:[\t ]*(\w+)[\t ]*-+[\t ]*#[\t ]*")
_NEARLY_A_MARKER = re.compile(r"(?i)\s*#[\s-]*(?:PMT|PYODIDE)\s*:\s*\w+[\s#-]*")
_HEADER = re.compile(r"#\s*-+\s*(?:HDR|ENV)\s*-+\s*#?\s*", re.IGNORECASE)
_TESTS = re.compile(r"#\s*tests?\s*:?\s*", re.IGNORECASE)
_CARRIES_ON = re.compile(r"[ \t]|(?:else|elif|except|finally)\b")
_IN_ORDER = ("env", "env_term", "code", "corr", "tests", "secrets", "post_term", "post")
_READ = ("env", "code", "corr", "tests", "secrets")
_FOR_THE_SITE = ("env_term", "post_term", "post", "REM", "VIS_REM")
_MAX_INCLUSIONS = 200

# What the theme reads in a site's pages, settings and inclusions.
EDITOR_CALL = re.compile(
    r"""\{\{\s*IDEv?\(\s*(?:py_name\s*=\s*)?["']([^"']+)["'](.*?)\)\s*\}\}""", re.S
)
_INCLUSION = re.compile(r"(?m)^([ \t]*)##\s*\{\{([^}]*)\}\}")
SNIPPETS = "snippets.py"  # its sections have any name, and are only there to be included
_VALUE = r"""\w+|"{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_REPLACEMENT = re.compile(rf"\s*\|\s*({_VALUE})\s*->\s*({_VALUE})", re.S)
_TARGET = re.compile(r"\s*(?:\[(py|src|md|cwd)\])?([^:\s\0]*)(\s*:\s*\*|(?:\s*:\s*\w+)+)")
_SETTINGS = ("mkdocs.yml", "mkdocs.yaml")
_FOLDERS_ABOVE = 3
_MAX_PAGES = 500  # in one folder


class FilePart(NamedTuple):
    """Some lines of a file, below as many empty lines as keep their numbers."""

    path: Path
    text: str
    is_public: bool = False  # a test that its page shows
    example: doctest.Example | None = None  # if it is typed at a console, what that shows

    @classmethod
    def of(cls, path: Path, first: int, lines: list[str]) -> FilePart:
        return cls(path, "\n" * (first - 1) + "\n".join(lines) + "\n")


@dataclass
class Material:
    """A file's parts, each under the name that pyodide-mkdocs-theme gives to its section."""

    path: Path
    env: list[FilePart] = field(default_factory=list)  # hidden code, run before the pupil's
    code: list[FilePart] = field(default_factory=list)  # the starter
    corr: list[FilePart] = field(default_factory=list)  # the solution
    tests: list[FilePart] = field(default_factory=list)  # those that pupils are shown
    secrets: list[FilePart] = field(default_factory=list)  # the other tests
    notes: list[str] = field(default_factory=list)  # what the teacher is told
    asked: list[str] = field(default_factory=list)  # what a page or a notebook sets as work

    @property
    def is_plain(self) -> bool:
        """Tell whether the file is a solution in which no starter says what is asked for."""
        return not self.code or bool(self.asked)

    def note(self, path: Path, line: int, text: str) -> None:
        """Tell the teacher something about a line, once."""
        self.tell(f"{path.name}, ligne {line} : {text}.")

    def left_out(self, path: Path, start: str, why: str = "") -> None:
        """Tell the teacher that the passage that starts so is not in the statement."""
        quoted = shorten(start.strip(), 60)
        self.tell(f"{path.name} : « {quoted} » n'est pas repris dans l'énoncé{why}.")

    def tell(self, said: str) -> None:
        """Tell the teacher something, once."""
        if said not in self.notes:
            self.notes.append(said)


def read_material(path: Path) -> Material:
    """Read a file and its companions. A file that cannot be read raises `GraderError`."""
    material, reader, sections = Material(path), _Includer(path), _sections(path)
    has_markers = any(map(_MARKER.fullmatch, _lines(path)))
    if not (has_markers or "corr" in sections):
        sections["corr"] = sections.pop("")._replace(name="corr")
    for name in (each for each in _READ if each in sections):
        setattr(material, name, reader.parts(sections[name]))
    for section in (each for each in sections.values() if each.name not in _READ):
        _account_for(section, material, is_included=(path, section.name) in reader.included)
    if has_markers and not any(part.text.strip() for part in material.corr):
        raise refusal(path, 1, "il manque la section corr, qui contient la solution")
    return material


def main_file(path: Path) -> Path:
    """Return `exo.py` for `exo_corr.py` or `exo_test.py`, and any other path as it is."""
    for suffix in COMPANIONS if path.suffix.lower() == ".py" else ():
        main = path.with_stem(path.stem.removesuffix(suffix) or path.stem)
        if main != path and main.is_file():
            return main
    return path


def refusal(path: Path, line: int, cause: str) -> GraderError:
    """Return the error that refuses a file for what is at this line."""
    sentence = cause if cause.endswith("?") else f"{cause.rstrip('.')}."
    return GraderError(f"{path}, ligne {line} : {sentence}")


class _Section(NamedTuple):
    name: str  # none for what comes before any marker
    path: Path
    first: int  # the line after its marker
    lines: list[str]


def _sections(path: Path) -> dict[str, _Section]:
    lines = _lines(path)
    solution, secrets = (path.with_stem(path.stem + suffix) for suffix in COMPANIONS)
    if any(map(_MARKER.fullmatch, lines)):
        found = _marked_sections(path, lines)
    elif os.path.isfile(solution):
        found = [*_of_a_starter(path, lines), _Section("corr", solution, 1, _lines(solution))]
    else:
        found = [_Section("", path, 1, lines)]
    sections: dict[str, _Section] = {}
    for section in (each for each in found if each.name != "ignore"):
        if sections.setdefault(section.name, section) is not section:
            raise refusal(
                path, section.first - 1, f"la section {section.name} est écrite deux fois"
            )
    if os.path.isfile(secrets) and "secrets" not in sections:
        sections["secrets"] = _Section("secrets", secrets, 1, _lines(secrets))
    return sections


def _marked_sections(path: Path, lines: list[str]) -> list[_Section]:
    sections = [_Section("", path, 1, [])]
    for number, line in enumerate(lines, 1):
        marker = _MARKER.fullmatch(line)
        if marker:
            sections.append(_Section(marker[1], path, number + 1, []))
        elif _NEARLY_A_MARKER.fullmatch(line):
            model = "# --- PYODIDE:code --- #"
            raise refusal(path, number, f"ce début de section doit s'écrire comme « {model} »")
        else:
            sections[-1].lines.append(line)
    return sections


def _of_a_starter(path: Path, lines: list[str]) -> list[_Section]:
    """Cut a file of the older format: a hidden header, the starter, then the public tests."""
    headers = [rank for rank, line in enumerate(lines) if _HEADER.fullmatch(line)]
    if len(headers) == 1:
        raise refusal(path, headers[0] + 1, "cet en-tête caché n'est pas refermé")
    start = headers[1] if headers else 0
    end = next((n for n in range(start, len(lines)) if _TESTS.fullmatch(lines[n])), len(lines))
    bounds = {"env": (0, start), "code": (start, end), "tests": (end, len(lines))}
    return [_Section(name, path, a + 1, lines[a:b]) for name, (a, b) in bounds.items()]


def _lines(path: Path) -> list[str]:
    return read_text(path, MEGABYTE).lstrip("\ufeff").split("\n")


def _account_for(section: _Section, material: Material, is_included: bool) -> None:
    """Say what becomes of a section that is not read. One that looks misspelt is refused."""
    name, path = section.name, section.path
    written = (n for n, line in enumerate(section.lines) if line.strip()[:1] not in ("", "#"))
    line = next((section.first + rank for rank in written), None)
    if is_included or line is None:
        return
    if not name:
        raise refusal(path, line, "ce code n'est dans aucune section")
    near = suggestion(name, _READ)
    if near and name not in (*_FOR_THE_SITE, *_declared_sections(path)):
        raise refusal(path, section.first - 1, f"la section {name} est inconnue.{near}")
    material.note(path, line, f"la section {name} ne sert qu'au site, et n'est pas reprise")


class _Includer:
    """A reader of sections, which replaces each inclusion with what it names."""

    def __init__(self, exercise: Path) -> None:
        self.included: list[tuple[Path, str]] = []
        self._exercise = exercise
        self._open: list[tuple[Path, str]] = []  # the sections that are being read

    def parts(self, section: _Section) -> list[FilePart]:
        text = FilePart.of(section.path, section.first, section.lines).text
        parts, start = [], 0
        self._open.append((section.path.resolve(), section.name))
        for found in _INCLUSION.finditer(text):
            parts += _parts_between(section.path, text, start, found.start())
            parts += self._included(section.path, text.count("\n", 0, found.start()) + 1, found)
            start = found.end()
        self._open.pop()
        return _rejoined([*parts, *_parts_between(section.path, text, start, len(text))])

    def _included(self, path: Path, line: int, found: re.Match[str]) -> list[FilePart]:
        inclusion = _Inclusion.of(found[2])
        if inclusion is None:
            model = """## {{ fichier:section | nom -> "texte" }}"""
            raise refusal(path, line, f"cette inclusion doit s'écrire comme « {model} »")
        source = inclusion.source(path, self._exercise)
        if source is None:
            raise refusal(
                path, line, f"le fichier à inclure, « {inclusion.file} », est introuvable"
            )
        sections = _sections(source)
        if len(sections) == 1 and "" in sections:  # the theme takes a bare file for a starter
            sections = {each.name: each for each in _of_a_starter(source, sections[""].lines)}
        every_name = [*_IN_ORDER, *_declared_sections(self._exercise)]
        parts = []
        for name in inclusion.sections or [each for each in every_name if each in sections]:
            if name not in sections:
                raise refusal(path, line, f"{source.name} n'a pas de section {name} à inclure")
            if (sections[name].path.resolve(), name) in self._open:
                raise refusal(path, line, f"la section {name} s'inclut elle-même")
            self.included.append((source, name))
            if len(self.included) > _MAX_INCLUSIONS:
                raise refusal(path, line, f"il y a plus de {_MAX_INCLUSIONS} inclusions")
            parts += self.parts(sections[name])
        for old, new in inclusion.replacements:
            if sum(len(x.text) + x.text.count(old) * len(new) for x in parts) > MEGABYTE:
                raise refusal(path, line, "cette inclusion dépasse 1 Mo")
            parts = [x._replace(text=x.text.replace(old, new)) for x in parts]
        return [x._replace(text=textwrap.indent(x.text, found[1])) for x in parts]


def _parts_between(path: Path, text: str, start: int, end: int) -> list[FilePart]:
    """Return what lies between two inclusions. It is cut where the code surely starts afresh."""
    afresh = start and re.compile(r"(?m)^(?:def |class |assert |@)").search(text, start, end)
    cuts = [start, afresh.start(), end] if afresh else [start, end]
    return [FilePart(path, "\n" * text.count("\n", 0, a) + text[a:b]) for a, b in pairwise(cuts)]


def _rejoined(parts: list[FilePart]) -> list[FilePart]:
    """Join to the one before each part that carries on its block or its brackets."""
    whole: list[FilePart] = []
    for part in parts:
        code = re.sub(r"(?m)^[ \t]*(?:#.*)?\n", "", part.text)
        if whole and (not code or _CARRIES_ON.match(code) or _is_left_open(whole[-1].text)):
            text = whole[-1].text.rstrip() + "\n" + part.text.lstrip("\n")
            whole[-1] = whole[-1]._replace(text=text)
        elif whole and not bare(whole[-1].text).strip():
            whole[-1] = part
        else:
            whole.append(part)
    return whole


def _is_left_open(text: str) -> bool:
    """Tell whether the code ends inside brackets, after a docstring or after a decorator."""
    code = bare(text).rstrip()
    is_in_brackets = sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))
    return is_in_brackets or code.endswith('"""') or code.rpartition("\n")[2].startswith("@")


class _Inclusion(NamedTuple):
    """What an inclusion, `[origin]file:section:section | old -> new`, asks for."""

    origin: str
    file: str
    sections: list[str]  # none for `*`, which means all
    replacements: list[tuple[str, str]]

    @classmethod
    def of(cls, order: str) -> _Inclusion | None:
        """Read an inclusion, or return None if it is malformed."""
        target = _TARGET.match(order)
        if target is None:
            return None
        rest, replacements = order[target.end() :], []
        while replacement := _REPLACEMENT.match(rest):
            old, new = map(_value_of, replacement.groups())
            if not old or new is None:
                return None
            replacements.append((old, new))
            rest = rest[replacement.end() :]
        sections = re.findall(r"\w+", target[3])
        return None if rest.strip() else cls(target[1] or "", target[2], sections, replacements)

    def source(self, holder: Path, exercise: Path) -> Path | None:
        """Find the file to include. `holder`, where it is written, may itself be included."""
        if not self.file:
            return {"": holder, "py": exercise, "src": exercise}.get(self.origin)
        starts = [exercise if self.origin else holder]
        if self.origin in ("md", "cwd"):
            page = calling_page(exercise)
            start = site_settings(exercise) if self.origin == "cwd" else page and page[0]
            # An exercise that was copied out of its site is not far from what it includes.
            starts = [start] if start else [exercise.absolute(), *exercise.absolute().parents]
        return next((path for start in starts for path in _seen_from(start, self.file)), None)


def _value_of(written: str) -> str | None:
    if written[0] not in "\"'":
        return written
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of an escape that Python does not know
        return str(ast.literal_eval(written))
    return None


def calling_page(path: Path) -> tuple[Path, int] | None:
    """Find the page whose editor shows this file, and the rank of that editor in it."""
    for folder in islice(path.absolute().parents, _FOLDERS_ABOVE):
        with contextlib.suppress(OSError):
            for page in sorted(folder.glob("*.md"))[:_MAX_PAGES]:
                for rank, call in enumerate(EDITOR_CALL.finditer(text_or_nothing(page))):
                    if any(map(path.samefile, _seen_from(page, call[1]))):
                        return page, rank
    return None


def _declared_sections(path: Path) -> list[str]:
    """Return the sections that the site around this file adds to the theme's own."""
    settings = site_settings(path)
    text = re.sub(r"#.*", "", text_or_nothing(settings)) if settings else ""
    names = re.search(
        r"extra_pyodide_sections\s*:\s*(\[.*?\]|(?:-[ \t]+\W?\w+\W?\s*)+)", text, re.S
    )
    return re.findall(r"\w+", names[1]) if names else []


@cache
def text_or_nothing(path: Path) -> str:
    """Return a file's text, or nothing: an unreadable file must not stop a search among many."""
    try:
        return read_text(path, MEGABYTE)
    except GraderError:
        return ""


def _seen_from(source: Path, name: str) -> Iterator[Path]:
    """Yield the files that this name may mean, when it is written in `source`."""
    file = f"{name.removesuffix('.py')}.py"
    for folder in (source.parent, source.parent / "scripts" / source.stem):
        if os.path.isfile(folder / file):
            yield Path(os.path.normpath(folder / file))


def site_settings(path: Path) -> Path | None:
    """Return the `mkdocs.yml` of the site around this file, if it is in one."""
    files = (folder / name for folder in path.absolute().parents for name in _SETTINGS)
    return next(filter(os.path.isfile, files), None)
