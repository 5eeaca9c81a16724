"""Cut a teacher's file into its parts: a plain solution, or pyodide-mkdocs-theme's formats."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.files import MEGABYTE, read_text
from grader.text import suggestion

COMPANIONS = ("_corr", "_test")
_MARKER = re.compile(r"#[\t ]*-+[\t ]*(?:PMT|PYODIDE)[\t ]*:[\t ]*(\w+)[\t ]*-+[\t ]*#[\t ]*")
_NEARLY_A_MARKER = re.compile(r"(?i)\s*#[\s-]*(?:PMT|PYODIDE)\s*:\s*\w+[\s#-]*")
_HEADER = re.compile(r"#\s*-+\s*(?:HDR|ENV)\s*-+\s*#?\s*", re.IGNORECASE)
_TESTS = re.compile(r"#\s*tests?\s*:?\s*", re.IGNORECASE)
_INCLUSION = re.compile(r"\s*##\s*\{\{\s*(.*?)\s*\}\}\s*")
_READ = ("env", "code", "corr", "tests", "secrets")
_FOR_THE_SITE = ("env_term", "post_term", "post", "REM", "VIS_REM")
_MAX_INCLUSIONS = 10  # in each other


def refusal(path: Path, line: int, cause: str) -> GraderError:
    return GraderError(f"{path}, ligne {line} : {cause.rstrip('.')}.")


class Part(NamedTuple):
    """Some lines of a file. Those above are left empty, so that each keeps its number."""

    path: Path
    text: str

    @classmethod
    def of(cls, path: Path, first: int, lines: list[str]) -> Part:
        return cls(path, "\n" * (first - 1) + "\n".join(lines) + "\n")


@dataclass
class Material:
    """A file's parts, each under the name that pyodide-mkdocs-theme gives to its section."""

    path: Path
    env: list[Part] = field(default_factory=list)  # hidden code, run before the pupil's
    code: list[Part] = field(default_factory=list)  # the starter
    corr: list[Part] = field(default_factory=list)  # the solution
    tests: list[Part] = field(default_factory=list)  # those that pupils are shown
    secrets: list[Part] = field(default_factory=list)  # the other tests
    notes: list[str] = field(default_factory=list)  # what the teacher is told

    @property
    def is_plain(self) -> bool:
        return not self.code

    def note(self, path: Path, line: int, text: str) -> None:
        said = f"{path.name}, ligne {line} : {text}."
        if said not in self.notes:
            self.notes.append(said)


def main_file(path: Path) -> Path:
    """`exo.py`, for `exo_corr.py` or `exo_test.py`."""
    for suffix in COMPANIONS:
        main = path.with_stem(path.stem.removesuffix(suffix) or path.stem)
        if main != path and main.is_file():
            return main
    return path


def read_material(path: Path) -> Material:
    material = Material(path)
    lines = _lines(path)
    solution, secrets = (path.with_stem(path.stem + suffix) for suffix in COMPANIONS)
    if any(map(_MARKER.fullmatch, lines)):
        _read_sections(material)
    elif solution.is_file():
        _read_starter(material, lines)
        material.corr = [Part.of(solution, 1, _lines(solution))]
    else:
        material.corr = [Part.of(path, 1, lines)]
    if secrets.is_file() and not material.secrets:
        material.secrets = [Part.of(secrets, 1, _lines(secrets))]
    return material


@cache
def text_or_nothing(path: Path) -> str:
    """For a search among many files, which an unreadable one must not stop."""
    try:
        return read_text(path, MEGABYTE)
    except GraderError:
        return ""


def _lines(path: Path) -> list[str]:
    return read_text(path, MEGABYTE).lstrip("\ufeff").split("\n")


def _read_starter(material: Material, lines: list[str]) -> None:
    """Of the older format: a hidden header, the starter, then the public tests."""
    path, start = material.path, 0
    headers = [rank for rank, line in enumerate(lines) if _HEADER.fullmatch(line)]
    if len(headers) == 1:
        raise refusal(path, headers[0] + 1, "cet en-tête caché n'est pas refermé")
    if headers:
        material.env = [Part.of(path, 1, lines[: headers[1]])]
        start = headers[1]
    end = next((n for n in range(start, len(lines)) if _TESTS.fullmatch(lines[n])), len(lines))
    material.code = [Part.of(path, start + 1, lines[start:end])]
    material.tests = [Part.of(path, end + 1, lines[end:])]


class _Section(NamedTuple):
    name: str
    first: int  # the line after its marker
    lines: list[str]


def _sections(path: Path) -> list[_Section]:
    sections = [_Section("", 1, [])]
    for number, line in enumerate(_lines(path), 1):
        marker = _MARKER.fullmatch(line)
        if marker:
            sections.append(_Section(marker[1], number + 1, []))
        elif _NEARLY_A_MARKER.fullmatch(line):
            model = "# --- PYODIDE:code --- #"
            raise refusal(path, number, f"ce début de section doit s'écrire comme « {model} »")
        else:
            sections[-1].lines.append(line)
    return sections


def _first_code(section: _Section) -> int | None:
    written = (n for n, line in enumerate(section.lines) if line.strip()[:1] not in ("", "#"))
    return next((section.first + rank for rank in written), None)


def _read_sections(material: Material) -> None:
    path = material.path
    for section in _sections(path):
        name, line = section.name, _first_code(section)
        if name in _READ and getattr(material, name):
            raise refusal(path, section.first - 1, f"la section {name} est écrite deux fois")
        if name in _READ:
            setattr(material, name, _with_inclusions(path, section, depth=0))
        elif name in _FOR_THE_SITE and line:
            material.note(path, line, f"la section {name} ne sert qu'au site, et n'est pas reprise")
        elif not name and line:
            raise refusal(path, line, "ce code n'est dans aucune section")
        elif name not in ("", "ignore", *_FOR_THE_SITE):
            near = suggestion(name, [*_READ, *_FOR_THE_SITE])
            raise refusal(path, section.first - 1, f"la section {name} est inconnue.{near}")
    if not any(part.text.strip() for part in material.corr):
        raise refusal(path, 1, "il manque la section corr, qui contient la solution")


def _with_inclusions(path: Path, section: _Section, depth: int) -> list[Part]:
    parts, start = [], 0
    for rank, line in enumerate(section.lines):
        inclusion = _INCLUSION.fullmatch(line)
        if inclusion:
            parts.append(Part.of(path, section.first + start, section.lines[start:rank]))
            if depth > _MAX_INCLUSIONS or line[0] != "#":
                cause = "cette inclusion est indentée, ou s'inclut elle-même"
                raise refusal(path, section.first + rank, cause)
            parts += _included(path, section.first + rank, inclusion[1], depth)
            start = rank + 1
    return [*parts, Part.of(path, section.first + start, section.lines[start:])]


def _included(path: Path, line: int, order: str, depth: int) -> list[Part]:
    """`[cwd]folder/file:section | NAME -> value`."""
    target, *substitutions = (each.strip() for each in order.split("|"))
    file, *names = re.sub(r"^\[\w+\]", "", target).split(":")
    candidates = [folder / f"{file.removesuffix('.py')}.py" for folder in path.absolute().parents]
    source = next((each for each in candidates if each.is_file()), None) if file else path
    if source is None:
        raise refusal(path, line, f"le fichier à inclure, {file}, est introuvable")
    sections = {section.name: section for section in _sections(source)}
    if not names or not sections.keys() >= set(names):
        raise refusal(path, line, f"{source.name} n'a pas la section à inclure")
    parts = [x for name in names for x in _with_inclusions(source, sections[name], depth + 1)]
    for old, _, new in (each.partition("->") for each in substitutions):
        parts = [x._replace(text=x.text.replace(old.strip(), new.strip())) for x in parts]
    return parts
