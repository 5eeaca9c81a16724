"""The class list, from Pronote, Moodle, Classroom 50, or typed."""

from __future__ import annotations

import re
from dataclasses import dataclass

from grader.classroom.tables import Table, heading, read_table
from grader.errors import GraderError

_TITLES = {
    "last": "nom, noms, nom de famille, nom d'usage, nom élève, nom de l'élève, last name, surname",
    "first": "prénom, prénoms, prénom usuel, prénom d'usage, prénom élève, prénom de l'élève, first name",
    "full": "élève, élèves, nom complet, full name, nom prénom, prénom nom, nom et prénom, "
    "noms et prénoms, name, étudiant, roster identifier",
    "login": "username, usernames, github username, login, pseudo, github, compte github",
    "group": "classe, division, section",
    "team": "groupe, groupes, group",
    "id": "identifiant, identifier",
    "role": "role",
    "grade": "note, grade",
    "maximum": "note maximale, maximum grade",
    "feedback": "feedback par commentaires, feedback comments",
}
_HEADINGS = {heading(title): meaning for meaning, titles in _TITLES.items() for title in titles.split(",")}
# Rules, comments, titles and totals. A pupil may well be called Liste or Total: those have a first name.
_NOT_A_NAME = re.compile(
    r"(?i)\W*$|#|(total|totaux|moyenne|effectif|liste|classe)\b\W*($|\d|(de|des|du|générale?|élèves)\b)|\d+ *élèves?$"
)


@dataclass(frozen=True, eq=False)
class Pupil:
    name: str
    group: str = ""
    login: str = ""
    moodle_id: str = ""
    line: int = 0


@dataclass(frozen=True)
class Roster:
    pupils: list[Pupil]
    worksheet: Table | None  # if it is Moodle's grading worksheet


def read_roster(name: str, data: bytes) -> Roster:
    table = read_table(name, data, _HEADINGS, {"last", "first", "full", "login"})
    pupils = _typed(table) if table.header is None else _listed(table)
    if not pupils:
        raise GraderError(
            f"{name} : aucun élève trouvé. Il faut un nom par ligne, ou des colonnes « Nom » et « Prénom »."
        )
    is_worksheet = {"grade", "maximum"} <= table.columns.keys() and any(pupil.moodle_id for pupil in pupils)
    for line, record in table.records() if is_worksheet else []:
        if record["id"].startswith("Participant") and not maximum(record):
            raise GraderError(f"{name}, ligne {line} : la note maximale « {record['maximum']} » n'est pas un nombre.")
    return Roster(pupils, table if is_worksheet else None)


def maximum(record: dict[str, str]) -> float:
    found = re.fullmatch(r"\d+([.,]\d+)?", record["maximum"].strip("' "))
    return float(found.group().replace(",", ".")) if found else 0


def _listed(table: Table) -> list[Pupil]:
    pupils: dict[object, Pupil] = {}
    for line, record in table.records():
        cell = {meaning: record.get(meaning, "") for meaning in _TITLES}
        participant = re.fullmatch(r"(?i)participant\D*(\d+)", cell["id"])
        split = f"{cell['last']} {cell['first']}".strip()
        name = (cell["last"] and cell["first"] and split) or cell["full"] or split
        name = name or (cell["id"] if participant or cell["login"] else "") or cell["login"]
        is_staff = cell["role"].lower() in ("teacher", "ta", "hta", "instructor")
        if not (is_staff or _NOT_A_NAME.match(name) or _NOT_A_NAME.match(f"{cell['first']} {cell['last']} {name}")):
            pupil = Pupil(
                name, cell["group"] or cell["team"], cell["login"], participant[1] if participant else "", line
            )
            pupils.setdefault(pupil.login.lower() or line, pupil)  # Classroom 50 has one line per attempt
    return list(pupils.values())


def _typed(table: Table) -> list[Pupil]:
    """No header: the name is in the first cell or two, and a cell like `1G2` is the class."""
    pupils = []
    for line, row in enumerate(table.rows, 1):
        cells = [
            " ".join(cell.split())
            for cell in row
            if re.search(r"[^\W\d]", cell) and cell.strip() not in ("F", "M", "G") and "@" not in cell
        ]
        groups = [cell for cell in cells[1:] if re.search(r"\d", cell)]
        name = re.sub(r"^(\d+[.)]?|[-*•]) +", "", " ".join([cell for cell in cells if cell not in groups][:2]))
        if not _NOT_A_NAME.match(name) and not re.search(r"(?i)^sep=|^groupe \w{1,2}$|^[12][a-z]+\d|\b20\d\d\b", name):
            pupils.append(Pupil(name, groups[0] if groups else "", line=line))
    return pupils
