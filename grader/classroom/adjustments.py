"""Read `ajustements.csv`, where the teacher has the last word. It is created once, then only read.

Every line is understood or refused: none is skipped.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from grader.classroom.names import words
from grader.classroom.tables import (
    SEPARATORS,
    Line,
    Table,
    heading,
    read_tables,
    tidy,
    unclosed_quote,
)
from grader.errors import GraderError
from grader.files import read_bytes
from grader.text import fold

STEM = "ajustements"
FILE = f"{STEM}.csv"
HEADER = ["Élève", "Note", "Commentaire"]
CODES = ("Abs", "Disp", "N.Not", "Inap", "N.Rdu")

_TITLES = {
    "name": "eleve nom nomcomplet nomprenom",
    "first": "prenom",
    "mark": "note notesur",
    "comment": "commentaire commentaires appreciation remarque",
}
_HEADINGS = {title: meaning for meaning, titles in _TITLES.items() for title in titles.split()}
_CODES = {heading(code): code for code in CODES} | {"absent": "Abs", "absente": "Abs"}
_NUMBER = r"\d{1,7}(?:[.,]\d*)?"
_MARK = re.compile(rf"({_NUMBER})(?: ?(?:/|sur) ?({_NUMBER}))?")
_READ = re.compile(rf"{STEM}(\.(csv|xlsx|txt|tsv))*")
_MADE_INERT = r"^'(?=[-+=@])"  # so that a spreadsheet takes it for no formula
_TABLES = (".csv", ".xlsx", ".txt", ".tsv", ".ods", ".xls", ".xlsm", ".numbers")


@dataclass(frozen=True)
class Adjustment:
    place: str  # the file and the line
    name: str
    mark: float | None = None
    out_of: float | None = None  # if the teacher wrote it
    code: str = ""  # in place of a mark: absent, exempt…
    comment: str = ""

    @property
    def sets_the_mark(self) -> bool:
        return self.mark is not None or bool(self.code)

    @property
    def content(self) -> tuple[object, ...]:
        return self.mark, self.out_of, self.code, self.comment

    @property
    def is_blank(self) -> bool:
        return not (self.sets_the_mark or self.comment)

    def refuse(self, cause: str) -> NoReturn:
        raise RefusedLineError(self, cause)


class RefusedLineError(GraderError):
    def __init__(self, line: Adjustment, cause: str) -> None:
        super().__init__(f"{line.place} : {cause} Rien n'a été modifié.")
        self.name, self.cause = line.name, cause


@dataclass(frozen=True)
class Adjustments:
    lines: list[Adjustment]
    file: Path | None  # the one to edit
    warnings: list[str]


def read_adjustments(folder: Path) -> Adjustments:
    paths, warnings = _files(folder)
    versions = {}
    for path in paths:
        for rank, table in enumerate(read_tables(str(path), read_bytes(path), _HEADINGS, {"name"})):
            reader = _Reader(f"{path}, feuille {rank + 1}" if rank else str(path), table)
            if rank and table.header is None:
                warnings += reader.unread_sheet()
                continue
            versions[path, rank] = reader.lines()
            warnings += reader.unread_columns()
    filled = {key: lines for key, lines in versions.items() if not all(x.is_blank for x in lines)}
    _refuse_disagreement(list(filled.values()))
    lines = [line for version in versions.values() for line in version]
    file = next((path for path, _ in [*filled, *versions]), None)
    return Adjustments(lines, file, warnings)


def _files(folder: Path) -> tuple[list[Path], list[str]]:
    """Those to read, whatever the case of their name, and a warning for each look-alike."""
    paths, warnings = [], []
    for name in sorted(os.listdir(folder)):
        folded = fold(name)
        if _READ.fullmatch(folded):
            paths.append(folder / name)
        elif not folded.endswith(_TABLES) or name.startswith((".", "~")):
            continue
        elif Path(folded).stem == STEM:
            raise GraderError(
                f"{folder / name} : ce format n'est pas lu. Enregistrez ce fichier au format CSV "
                "ou XLSX, puis retirez-le de ce dossier. Rien n'a été modifié."
            )
        elif STEM[:-1] in folded:
            warnings.append(f"{name} n'est pas lu : seuls {FILE} et {STEM}.xlsx le sont.")
    return paths, warnings


def _refuse_disagreement(versions: list[list[Adjustment]]) -> None:
    """A line left blank in one file and filled in the other is a disagreement too."""
    first_seen: dict[str, Adjustment] = {}
    for version in versions:
        by_name = sorted(version, key=lambda line: not line.is_blank)
        for name, line in {" ".join(words(each.name)): each for each in by_name}.items():
            other = first_seen.setdefault(name, line)
            if other.content != line.content:
                line.refuse(
                    f"pour {line.name}, cette ligne ne dit pas la même chose que {other.place}. "
                    "Ne gardez qu'un seul fichier d'ajustements, d'une seule feuille."
                )


def is_a_mark(text: str) -> bool:
    return bool(_MARK.fullmatch(text) or _code(text))


def _code(text: str) -> str:
    return "" if re.search(r"\d", text) else _CODES.get(heading(text), "")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


class _Reader:
    def __init__(self, file: str, table: Table) -> None:
        self._file = file
        self._titles = list(map(tidy, table.header.cells)) if table.header else []
        columns = dict(table.columns or {})
        headings = list(map(heading, self._titles))
        if "commentaire" in headings:  # so a `Remarque` beside it is the teacher's own
            columns["comment"] = headings.index("commentaire")
        self._table = replace(table, columns=columns)
        self._read = set(columns.values())

    def lines(self) -> list[Adjustment]:
        table = self._table
        if table.header is None and not table.body():
            return []
        self._check_header()
        return [self._adjustment(line) for line in table.body()]

    def unread_sheet(self) -> list[str]:
        warning = f"{self._file} n'est pas lue : elle n'a pas l'en-tête « {';'.join(HEADER)} »."
        return [warning] if self._table.body() else []

    def unread_columns(self) -> list[str]:
        """The teacher's own columns are theirs, and go to no pupil."""
        width = len(self._titles) if self._table.separator else None
        first_lines: dict[int, Line] = {}
        for line in reversed(self._table.body()):
            cells = enumerate(line.cells[:width])
            first_lines |= {
                rank: line for rank, cell in cells if tidy(cell) and rank not in self._read
            }
        return [
            f"{self._file}, ligne {line.number} : la colonne {rank + 1} n'est pas lue."
            for rank, line in sorted(first_lines.items())
        ]

    def _check_header(self) -> None:
        table = self._table
        if table.header is None or not table.has("mark"):
            raise GraderError(f"{self._file} : il faut une ligne d'en-tête « {';'.join(HEADER)} ».")
        here = Adjustment(self._place(table.header), "")
        meanings = [_HEADINGS.get(heading(title)) for title in self._titles]
        if meanings.count("mark") > 1:
            here.refuse("il y a deux colonnes de notes.")
        title = self._titles[table.column("mark")]
        if re.search(r"\d", title) and not self._scale_of_the_column():
            here.refuse(f"« {title} » : écrivez « Note », ou par exemple « Note sur 10 ».")
        if not table.has("comment") and any(
            title and not x for title, x in zip(self._titles, meanings)
        ):
            here.refuse(f"il faut une ligne d'en-tête « {';'.join(HEADER)} ».")
        for line in table.lines[: table.lines.index(table.header)]:
            if any(is_a_mark(tidy(cell)) for cell in self._as_meant(line).cells[1:2]):
                Adjustment(self._place(line), "").refuse("placez cette ligne sous l'en-tête.")

    def _place(self, line: Line) -> str:
        return f"{self._file}, ligne {line.number}"

    def _as_meant(self, line: Line) -> Line:
        """A line that was typed with another separator than the header's is split on that one."""
        if self._table.separator and any(map(_swallows_a_line, line.cells)):
            raise unclosed_quote(self._file, line.number)
        if any(map(tidy, line.cells[1:])) or not line.cells:
            return line
        for separator in sorted(SEPARATORS, key=lambda each: each == ","):
            cells = line.cells[0].split(separator, 2)
            if len(cells) > 1 and (
                separator != "," or not tidy(cells[1]) or is_a_mark(tidy(cells[1]))
            ):
                return replace(line, cells=cells)
        return line

    def _adjustment(self, typed: Line) -> Adjustment:
        table, line = self._table, self._as_meant(typed)
        name = f"{table.cell(line, 'name')} {table.cell(line, 'first')}".strip()
        name = re.sub(_MADE_INERT, "", name)
        found = Adjustment(self._place(line), name)
        text = re.sub(_MADE_INERT, "", table.cell(line, "mark"))
        comment = table.cell(line, "comment")
        beyond = self._beyond_the_header(line)
        following = comment or next(iter(beyond), "")
        may_be_cut_at_commas = table.separator == "," or line is not typed
        decimals = r"\d+(,.*)?" if may_be_cut_at_commas else r"\d+"
        if text.isdigit() and re.fullmatch(decimals, following):
            digits = following.partition(",")[0]
            found.refuse(f"la note est-elle {text},{digits} ? Écrivez {text}.{digits}.")
        if not text and is_a_mark(comment):
            found.refuse(f"« {comment} » est dans la colonne du commentaire. Est-ce la note ?")
        if any(map(is_a_mark, beyond)) or (len(beyond) > 1 and "" in beyond[:-1]):
            found.refuse("cette ligne a trop de cases. Deux lignes sont-elles collées ?")
        glue = ", " if table.separator == "," else " ; "  # typed by hand, it may hold the separator
        comment = glue.join(filter(None, [re.sub(_MADE_INERT, "", comment), *beyond]))
        if not name and (text or comment):
            found.refuse("il manque le nom de l'élève.")
        return self._with_mark(replace(found, comment=comment), text)

    def _beyond_the_header(self, line: Line) -> list[str]:
        cells = list(map(tidy, line.cells[len(self._titles) :])) if self._table.separator else []
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def _with_mark(self, found: Adjustment, text: str) -> Adjustment:
        mark, code = _MARK.fullmatch(text), _code(text)
        if mark:
            out_of = mark[2] or self._scale_of_the_column()
            return replace(found, mark=_number(mark[1]), out_of=_number(out_of) if out_of else None)
        if code and text.endswith("*"):  # Pronote counts a starred code as 0
            comment = ". ".join(filter(None, [f"{code}*", found.comment]))
            return replace(found, mark=0, comment=comment)
        if re.fullmatch(r"\d{4}-\d\d-\d\d .*", text):
            found.refuse("le tableur a fait une date de cette note. Écrivez « 8 sur 10 », sans /.")
        if text and not code:
            found.refuse(f"« {text} » n'est ni une note, ni l'un des codes {', '.join(CODES)}.")
        return replace(found, code=code)

    def _scale_of_the_column(self) -> str:
        """`Note sur 20`, `Note /20` or `Note (20)`."""
        title = self._titles[self._table.column("mark")]
        found = re.search(rf"(?i)(?:[/(]|sur)[ _]?({_NUMBER})", title)
        return found[1] if found else ""


def _swallows_a_line(cell: str) -> bool:
    """A comment may have several lines, but none that reads as another pupil's."""
    for line in cell.split("\n")[1:]:
        if re.search(r"\S[;\t|]+\S|;;|\S;$", line):
            return True
        fields = [tidy(field) for field in re.split(f"[{SEPARATORS}]", line)]
        if len(fields) > 1 and (is_a_mark(fields[1]) or (len(fields) > 2 and not fields[1])):
            return True
    return False
