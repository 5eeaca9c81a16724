"""`ajustements.csv`, where the teacher has the last word. It is created once, then only read."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.tables import heading, read_table
from grader.errors import GraderError
from grader.files import read_bytes
from grader.text import number

FILE = "ajustements.csv"
HEADER = ["Élève", "Note", "Commentaire"]
_HEADINGS = {
    **dict.fromkeys(("eleve", "nom"), "name"),
    "note": "mark",
    **dict.fromkeys(("commentaire", "commentaires", "appreciation", "remarque"), "comment"),
}
_CODES = {heading(code): code for code in ("Abs", "Disp", "N.Not", "Inap", "N.Rdu")} | {
    "absent": "Abs",
    "absente": "Abs",
}


@dataclass(frozen=True)
class Adjustment:
    line: int
    name: str
    mark: float | None
    code: str  # in place of a mark: absent, exempt…
    comment: str


def read_adjustments(path: Path, scale: float) -> list[Adjustment]:
    if not path.exists():
        return []
    table = read_table(str(path), read_bytes(path), _HEADINGS, {"name"})
    header = table.rows[table.header or 0] if table.rows else []
    if not {"name", "mark"} <= table.columns.keys() or ("comment" not in table.columns and any(header[2:])):
        raise GraderError(f"{path} : il faut une ligne d'en-tête « {';'.join(HEADER)} ».")
    adjustments = []
    for line, record in table.records():
        text, comment = record["mark"], record.get("comment", "")
        beyond = list(filter(None, map(str.strip, table.rows[line - 1][len(header) :])))
        if text.isdigit() and comment.isdigit():
            raise GraderError(f"{path}, ligne {line} : la note est-elle {text},{comment} ? Écrivez {text}.{comment}.")
        comment = ", ".join(filter(None, [comment, *beyond]))  # typed by hand, it may hold the separator
        found = re.fullmatch(rf"(\d+(?:[.,]\d*)?)(?: ?/ ?{number(scale)})?", text)
        mark = float(found[1].replace(",", ".")) if found else None
        code = _CODES.get(heading(text), "")
        if code and text.endswith("*"):  # Pronote counts a starred code as 0
            mark, code, comment = 0, "", ". ".join(filter(None, [f"{code}*", comment]))
        if (text and mark is None and not code) or (mark or 0) > scale:
            raise GraderError(
                f"{path}, ligne {line} : « {text} » n'est ni une note entre 0 et {number(scale)}, "
                f"ni l'un des codes {', '.join(dict.fromkeys(_CODES.values()))}. Rien n'a été modifié."
            )
        if text or comment:
            adjustments.append(Adjustment(line, record["name"], mark, code, comment))
    return adjustments
