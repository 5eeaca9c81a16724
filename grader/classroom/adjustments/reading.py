"""Read the teacher's lines from `ajustements.csv`, which we write once and then only read."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.classroom.adjustments.lines import (
    CODES,
    NUMBER,
    Adjustment,
    FieldFault,
    TypedField,
    amount_of,
    decimal,
    is_a_mark,
    signed,
    with_numbers,
)
from grader.classroom.people.names import words
from grader.classroom.tables import (
    SEPARATORS,
    TABLE_SUFFIXES,
    Line,
    Table,
    heading,
    read_tables,
    refuse_errors,
    tidy,
    unclosed_quote,
)
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import fold, number
from grader.model.exercise import Assignment
from grader.pack.layout import digest
from grader.storage.cells import as_typed

STEM = "ajustements"
FILE, WORKBOOK = f"{STEM}.csv", f"{STEM}.xlsx"
_FILE_NAME = re.compile(rf"{STEM}(\.(csv|xlsx|txt|tsv))*")
FIRST_TITLES = ["Élève", "Note", "Commentaire"]
_HEADER = ";".join(FIRST_TITLES)
_TITLES = {
    "name": "eleve nom nomcomplet nomprenom",
    "first": "prenom",
    "mark": "note notesur",
    "comment": "commentaire commentaires appreciation remarque",
    "bonus": "bonus bonussur bonusmalus bonusoumalus bonuspoints bonuspts pointsbonus",
    "attempt": "essai",
}
_HEADINGS = {title: meaning for meaning, titles in _TITLES.items() for title in titles.split()}
_SCALE = rf"(?:[/(]|(?i:sur))[ _]?({NUMBER}) ?\)?$"
# `Note`, `Note sur 20`, `Note /20` or `Note (20)`, but neither `Note (%)` nor `Note 05/10`.
_WORDS_THEN_SCALE = rf"[^\d%]*?(?:{_SCALE})?"
_MEANT_TO_COUNT = r"bonus|malus|penalite|^points?\b"
_DATE = r"\d{4}-\d\d-\d\d( .*)?|\d\d?/\d\d?/\d{2,4}|\d\d?-[^\W\d]{3,5}\.?"
_STARRED = rf"((?:{'|'.join(map(re.escape, CODES))})\*)(?:\. |$)"


@dataclass(frozen=True)
class Adjustments:
    """All the lines of a folder's files of adjustments."""

    lines: list[Adjustment]
    file: Path | None  # the one to edit
    warnings: list[str]


def read_adjustments(folder: Path, assignment: Assignment) -> Adjustments:
    """Read every file and sheet of adjustments in a folder. They must agree with each other."""
    paths, warnings = _files(folder)
    versions = {}
    for path in paths:
        for rank, table in enumerate(read_tables(str(path), read_bytes(path), _HEADINGS, {"name"})):
            name = f"{path}, feuille {rank + 1}" if rank else str(path)
            if table.header or not rank:
                reader = _SheetReader(replace(table, name=name), assignment)
                versions[path, rank] = reader.lines()
                warnings += reader.unread_columns()
            elif table.body():
                warnings.append(f"{name} n'est pas lue : elle n'a pas l'en-tête « {_HEADER} ».")
    filled = {key: lines for key, lines in versions.items() if not all(x.is_blank for x in lines)}
    _refuse_disagreement(list(filled.values()))
    lines = [line for version in versions.values() for line in version]
    file = next((path for path, _ in [*filled, *reversed(versions)]), None)  # a workbook, if blank
    return Adjustments(lines, file, warnings)


def fingerprint(folder: Path) -> str:
    """Return a digest that changes when the adjustments do. It is empty if there are none."""
    paths, _ = _files(folder)
    return digest(map(read_bytes, paths)) if paths else ""


def header(assignment: Assignment, tops: Mapping[str, float]) -> list[str]:
    """Return a blank file's titles. A bonus has its column, as a spreadsheet drops `+2`'s sign."""
    points = [f"Points {x.name} (sur {number(tops[x.exercise])})" for x in assignment.items]
    return [*FIRST_TITLES, "Bonus", *points, "Essai"]


def _files(folder: Path) -> tuple[list[Path], list[str]]:
    """Return the files to read, whatever their name's case, and a warning for each look-alike."""
    paths, warnings = [], []
    for name in sorted(os.listdir(folder)):
        folded = fold(name)
        if _FILE_NAME.fullmatch(folded):
            paths.append(folder / name)
        elif not folded.endswith(TABLE_SUFFIXES) or name.startswith((".", "~")):
            continue
        elif Path(folded).stem == STEM:
            raise GraderError(
                f"{folder / name} : ce format n'est pas lu. Enregistrez ce fichier au format CSV "
                "ou XLSX, puis retirez-le de ce dossier. Rien n'a été modifié."
            )
        elif STEM[:-1] in folded:
            warnings.append(f"{name} n'est pas lu : seuls {FILE} et {WORKBOOK} le sont.")
    return paths, warnings


def _refuse_disagreement(versions: list[list[Adjustment]]) -> None:
    """Refuse two files or sheets that differ about a pupil, even if one leaves them blank."""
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


class _SheetReader:
    """The reader of one table of adjustments: a CSV file, or one sheet of a workbook."""

    def __init__(self, table: Table, assignment: Assignment) -> None:
        self._titles = table.titles
        columns = dict(table.columns)
        headings = list(map(heading, self._titles))
        if "commentaire" in headings:  # so a `Remarque` beside it is the teacher's own
            columns["comment"] = headings.index("commentaire")
        self._table = replace(table, columns=columns)
        others = {rank: x for rank, x in enumerate(self._titles) if rank not in columns.values()}
        self._exercises = _exercises_among(others, assignment)
        self._read_columns = {*columns.values(), *self._exercises}

    def lines(self) -> list[Adjustment]:
        table = self._table
        if table.header is None and not table.body():
            return []
        refuse_errors(table)  # `read_tables` has seen neither every sheet nor the final columns
        self._check_header()
        return [self._adjustment(line) for line in table.body()]

    def unread_columns(self) -> list[str]:
        """Return a warning for each filled column that is the teacher's own: no pupil reads it."""
        width = len(self._titles) if self._table.separator else None
        first_lines: dict[int, Line] = {}
        for line in reversed(self._table.body()):
            cells = enumerate(line.cells[:width])
            first_lines |= {
                rank: line for rank, cell in cells if tidy(cell) and rank not in self._read_columns
            }
        return [
            f"{self._table.place(line)} : la colonne {rank + 1} n'est pas lue."
            for rank, line in sorted(first_lines.items())
        ]

    def _check_header(self) -> None:
        table = self._table
        can_change_a_mark = self._exercises or any(map(table.has, ("mark", "bonus", "attempt")))
        if table.header is None or not can_change_a_mark:
            raise GraderError(f"{table.name} : il faut une ligne d'en-tête « {_HEADER} ».")
        meanings = [_HEADINGS.get(heading(title)) for title in self._titles]
        if meanings.count("mark") > 1:
            table.refuse(table.header, "il y a deux colonnes de notes.")
        if meanings.count("bonus") > 1 or len(set(self._exercises.values())) < len(self._exercises):
            table.refuse(table.header, "une même colonne est écrite deux fois.")
        self._check_titles(table.header)
        unknown = [x for rank, x in enumerate(self._titles) if x and rank not in self._read_columns]
        if not table.has("comment") and any(heading(title) not in _HEADINGS for title in unknown):
            table.refuse(table.header, f"il faut une ligne d'en-tête « {_HEADER} ».")
        for line in table.lines[: table.lines.index(table.header)]:
            if is_a_mark(self._as_meant(line).text(1)):
                table.refuse(line, "placez cette ligne sous l'en-tête.")

    def _check_titles(self, header: Line) -> None:
        """Refuse a unit that we do not know, and a column of points that we would not read."""
        table = self._table
        for meaning, advice in (("mark", "« Note », ou « Note sur 10 »"), ("bonus", "« Bonus »")):
            title = self._titles[table.columns[meaning]] if table.has(meaning) else ""
            if not re.fullmatch(_WORDS_THEN_SCALE, title):
                table.refuse(header, f"l'en-tête « {title} » n'est pas compris. Écrivez {advice}.")
        for rank, title in enumerate(self._titles):
            is_unread = rank not in self._read_columns and re.search(_MEANT_TO_COUNT, fold(title))
            if is_unread and any(amount_of(line.text(rank)) for line in table.body()):
                table.refuse(
                    header,
                    f"l'en-tête « {title} » n'est pas compris. Écrivez « Bonus » (un malus y est "
                    "négatif), ou « Points » et le nom d'un exercice du devoir.",
                )

    def _as_meant(self, line: Line) -> Line:
        """Return a line in its cells, even if it was typed with another separator than the rest."""
        if self._table.separator and any(map(_swallows_a_line, line.cells)):
            raise unclosed_quote(self._table.name, line.number)
        if any(map(tidy, line.cells[1:])) or not line.cells:
            return self._with_its_whole_comment(line)
        for separator in sorted(SEPARATORS, key=lambda each: each == ","):
            cells = line.cells[0].split(separator, 2)
            if len(cells) > 1 and (
                separator != "," or not tidy(cells[1]) or is_a_mark(tidy(cells[1]))
            ):
                return replace(line, cells=cells)
        return line

    def _with_its_whole_comment(self, line: Line) -> Line:
        """Move what follows a comment's own separator out of the columns of numbers.

        Only a line that is typed by hand is concerned: a spreadsheet would have filled every cell.
        """
        table = self._table
        if not (table.separator and table.cell(line, "comment") and table.has("bonus")):
            return line
        end = table.columns["comment"] + 1
        rest = [cell for cell in map(tidy, line.cells[end:]) if cell]
        is_short = table.columns["bonus"] == end < len(line.cells) < len(self._titles)
        if not is_short or not line.text(end) or any(re.search(r"\d", x) for x in rest):
            return line
        padding = ["" for _ in self._titles[end:]]
        return replace(line, cells=[*line.cells[:end], *padding, *rest])

    def _adjustment(self, typed: Line) -> Adjustment:
        table, line = self._table, self._as_meant(typed)
        name = as_typed(f"{table.cell(line, 'name')} {table.cell(line, 'first')}".strip())
        found = Adjustment(table.place(line), name, attempt=table.cell(line, "attempt"))
        may_be_cut_at_commas = table.separator == "," or line is not typed
        self._refuse_shifted_cells(found, line, may_be_cut_at_commas)
        # A comment that is typed by hand may hold the separator.
        parts = [as_typed(table.cell(line, "comment")), *self._beyond_the_header(line)]
        separator = ", " if table.separator == "," else " ; "
        found = replace(found, comment=separator.join(filter(None, parts)))
        found = _without_our_code(self._with_numbers(found, line))
        if not (name or found.is_blank):
            found.refuse("il manque le nom de l'élève.")
        return found

    def _refuse_shifted_cells(
        self, found: Adjustment, line: Line, may_be_cut_at_commas: bool
    ) -> None:
        """Refuse a line whose cells seem to have moved, as a decimal comma would move them."""
        mark = as_typed(self._table.cell(line, "mark"))
        comment = self._table.cell(line, "comment")
        beyond = self._beyond_the_header(line)
        following = comment or next(iter(beyond), "")
        decimals = r"\d+(,.*)?" if may_be_cut_at_commas else r"\d+"
        if re.fullmatch(r"=?[-+]?\d+", mark) and re.fullmatch(decimals, following):
            digits = following.partition(",")[0]
            found.refuse(f"la note est-elle {mark},{digits} ? Écrivez {mark}.{digits}.")
        if not mark and is_a_mark(comment):
            found.refuse(f"« {comment} » est dans la colonne du commentaire. Est-ce la note ?")
        if any(map(is_a_mark, beyond)) or (len(beyond) > 1 and "" in beyond[:-1]):
            found.refuse("cette ligne a trop de cases. Deux lignes sont-elles collées ?")

    def _with_numbers(self, found: Adjustment, line: Line) -> Adjustment:
        table = self._table
        mark, bonus = (
            self._field(line, table.columns[meaning]) if table.has(meaning) else TypedField()
            for meaning in ("mark", "bonus")
        )
        points = {id: self._field(line, rank) for rank, id in self._exercises.items()}
        explain = partial(_explain, may_be_a_comment=bool(found.comment and table.separator))
        return with_numbers(found, mark, bonus, points, explain)

    def _field(self, line: Line, rank: int) -> TypedField:
        text, title = as_typed(line.text(rank)), self._titles[rank]
        return TypedField(text, title, _scale_in(title), is_verbatim=rank in line.verbatim)

    def _beyond_the_header(self, line: Line) -> list[str]:
        cells = list(map(tidy, line.cells[len(self._titles) :])) if self._table.separator else []
        while cells and not cells[-1]:
            cells.pop()
        return cells


def _explain(fault: FieldFault, typed: TypedField, may_be_a_comment: bool) -> str:
    """Say why a cell is refused. One that follows a comment may be the rest of that comment."""
    text = typed.text
    if fault is FieldFault.SIGNED_POINTS and typed.amount:
        return (
            f"« {signed(typed.amount.value)} » : un tableur effacerait ce signe. Écrivez tous les "
            "points de cet exercice, ou bien ce nombre dans la colonne « Bonus »."
        )
    if re.fullmatch(_DATE, text):
        return (
            f"le tableur a fait une date de cette case, « {text} ». Écrivez-la sans / : "
            "« 8 sur 10 », ou « 0,5 »."
        )
    if fault is FieldFault.NOT_A_MARK:
        codes = ", ".join(CODES)
        return f"« {text} » n'est ni une note, ni un bonus (+2, -1,5), ni un code ({codes})."
    cause = f"« {text} », dans la colonne « {typed.title} », n'est pas un nombre de points."
    advice = "Si c'est la suite du commentaire, mettez-le entre guillemets."
    return f"{cause} {advice}" if may_be_a_comment else cause


def _without_our_code(line: Adjustment) -> Adjustment:
    """Take `Abs*` off the start of a comment: our own tables put it there, not the teacher."""
    starred = re.match(_STARRED, line.comment)
    if starred is None or not line.sets_the_mark:
        return line
    line = replace(line, comment=line.comment[starred.end() :])
    return replace(line, mark=None, out_of=None, code=starred[1]) if line.mark == 0 else line


def _exercises_among(titles: dict[int, str], assignment: Assignment) -> dict[int, str]:
    """Return the exercise of each column that is titled `vote`, or `Points vote (sur 10)`."""
    ids = {fold(item.exercise): item.exercise for item in assignment.items}
    ids |= {fold(item.name): item.exercise for item in assignment.items}
    pattern = rf"(?:points? (?:de |pour )?)?(\w+?)(?:(?: | ?[(/] ?)(?:sur ?|/ ?)?{NUMBER}\)?)?"
    found = {rank: re.fullmatch(pattern, fold(title)) for rank, title in titles.items()}
    return {rank: ids[name[1]] for rank, name in found.items() if name and name[1] in ids}


def _scale_in(title: str) -> float | None:
    found = re.search(_SCALE, title)
    return decimal(found[1]) if found else None


def _swallows_a_line(cell: str) -> bool:
    """Tell whether a cell of several lines holds one that reads as another pupil's."""
    for line in cell.split("\n")[1:]:
        if re.search(r"\S[;\t|]+\S|;;|\S;$", line):
            return True
        fields = [tidy(field) for field in re.split(f"[{SEPARATORS}]", line)]
        if len(fields) > 1 and (is_a_mark(fields[1]) or (len(fields) > 2 and not fields[1])):
            return True
    return False
