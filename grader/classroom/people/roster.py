"""Read the class list, whether it comes from Pronote, Moodle or Classroom 50, or was typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import partial

from grader.classroom.adjustments.lines import decimal
from grader.classroom.tables import Line, Table, heading, read_tables, tidy, unclosed_quote
from grader.common.errors import GraderError
from grader.common.text import fold

_TITLES = {
    "last": "nom, noms, nom de famille, nom d'usage, nom élève, nom de l'élève, last name, surname",
    "first": "prénom, prénoms, prénom usuel, prénom d'usage, prénom élève, prénom de l'élève, "
    "first name",
    "full": "élève, élèves, nom complet, full name, nom prénom, prénom nom, nom et prénom, "
    "noms et prénoms, name, étudiant, roster identifier",
    "login": "username, usernames, github username, login, pseudo, github, compte github",
    "group": "classe, division, section",
    "team": "groupe, groupes, group, binôme, équipe, team",
    "id": "identifiant, identifier",
    "role": "role",
    "review": "review url, review",
    "grade": "note, grade",
    "maximum": "note maximale, maximum grade",
    "feedback": "feedback par commentaires, feedback comments",
    "marked at": "dernière modification (note), last modified (grade)",
    "status": "statut, status",
    "late": "late, en retard, retard, rendu en retard, en retard oui non",
    "date": "datetime, submitted at",
    "score": "score",
    "top": "max score",
}
_HEADINGS = {
    heading(title): meaning for meaning, titles in _TITLES.items() for title in titles.split(",")
}
_NAMING = {"last", "first", "full", "login", "id"}
_SCORE = r"\d{1,9}(?:[.,]\d+)?"
_STAFF = ("teacher", "ta", "hta", "instructor")
# This matches ruled lines, comments, titles and totals. A pupil whose last name is Liste or Total
# does not match, because a first name follows.
_NOT_A_NAME = re.compile(
    r"(?i)\W*$|#|\d+ *élèves?$"
    r"|(total|totaux|moyenne|effectif|liste|classe)\b\W*($|\d|(de|des|du|générale?|élèves)\b)"
)
_A_TITLE = r"(?i)^sep=|^groupe \w{1,2}$|^[12][a-z]+\d|\b20\d\d\b"
LATE = "En retard"
_UNIT = r"s|secs?|mins?|minutes?|h|heures?|j|jours?|semaines?"
_DURATION = rf"(?:\d+(?:[.,]\d+)? ?(?:{_UNIT}) ?)+\d*"
_YES = (
    r"oui|o|x|yes|y|true|vrai|1|[✓✔☑]|late"
    rf"|(?:rendue? )?(?:en )?retard(?: de {_DURATION})?|{_DURATION}"
)
_NO = (
    r"non|no|n|false|faux|0|☐|ras|r\.a\.s|aucun(?: retard)?|on time"
    r"|(?:rendue? )?(?:a l'heure|a temps|dans les temps|dans les delais)"
    r"|(?:pas|sans) (?:de |en )?retard|(?:retard )?(?:excuse|justifie)e?"
)
# In Moodle, "Le devoir est en retard de…" is about work that has not come.
_LATE_IN_MOODLE = r"En retard de (.+)|(\d.*) late"
_ABOUT_LATENESS = r"(?<!est en )\bretard\b|\blate\b"


class _UnclearError(Exception):
    """A cell is not understood. The caller adds its file and its line."""


@dataclass(frozen=True)
class Push:
    """One of a pupil's submissions, as Classroom 50 lists it."""

    date: str
    score: str  # as in `8/10`
    share: float | None  # of the points
    is_late: bool


@dataclass(frozen=True, eq=False)
class Pupil:
    """A line of the roster. Two with the same fields may still be two namesakes."""

    name: str
    group: str = ""  # the class
    login: str = ""
    moodle_id: str = ""  # the participant number, which changes with the assignment
    team: str = ""  # the name of those who hand in together
    repository: str = ""
    is_anonymous: bool = False
    line: int = 0
    last_name: str = ""  # if it has its own column
    lateness: str = ""  # of their latest work
    is_excused: bool = False  # the teacher says that they are not late, wherever their copy is
    pushes: tuple[Push, ...] = ()  # from the earliest


@dataclass(frozen=True)
class Roster:
    """A class list, as it was read from a file."""

    pupils: list[Pupil]
    worksheet: Table | None  # if it is Moodle's grading worksheet


def read_roster(name: str, data: bytes) -> Roster:
    """Read the contents of the file `name`, and refuse whatever is not clear in it."""
    table = read_tables(name, data, _HEADINGS, _NAMING)[0]
    _refuse_swallowed_lines(table)
    _refuse_unread_lateness(table)
    pupils = _under_a_header(table) if table.header else _without_a_header(table)
    if not pupils:
        raise GraderError(
            f"{name} : aucun élève trouvé. "
            "Il faut un nom par ligne, ou des colonnes « Nom » et « Prénom »."
        )
    is_worksheet = table.has("grade") and any(pupil.moodle_id for pupil in pupils)
    return Roster(pupils, table if is_worksheet else None)


def _refuse_swallowed_lines(table: Table) -> None:
    """Refuse a name of several lines: two stray quotes make one cell of all between them."""
    if not table.separator:
        return
    naming = [table.columns[meaning] for meaning in _NAMING if table.has(meaning)]
    for line in table.body():
        cells = [line.cells[rank] for rank in naming if rank < len(line.cells)]
        if any("\n" in cell and table.separator in cell for cell in cells):
            raise unclosed_quote(table.name, line.number)


def _refuse_unread_lateness(table: Table) -> None:
    """Refuse a column such as `Retard (jours)`, which is meant to count but would not be read.

    Pronote's `Retards` is about coming to class, and is ignored.
    """
    for rank, title in enumerate(table.titles):
        is_unread = re.search(r"\bretard\b", fold(title)) and not table.has("late")
        if table.header and is_unread and any(line.text(rank) for line in table.body()):
            cause = f"l'en-tête « {title} » n'est pas compris. Écrivez « En retard »."
            table.refuse(table.header, cause)


def _under_a_header(table: Table) -> list[Pupil]:
    lines: dict[object, list[Pupil]] = {}
    for line in table.body():
        try:
            pupil = _pupil(table, line)
        except _UnclearError as error:
            table.refuse(line, str(error))
        if pupil:
            lines.setdefault(pupil.login.lower() or pupil.line, []).append(pupil)
    return list(map(_as_one, lines.values()))


def _as_one(lines: list[Pupil]) -> Pupil:
    """Merge the lines of one login.

    Classroom 50 has one line for each push, the newest first unless the file was sorted since.
    """
    pushes = [push for line in reversed(lines) for push in line.pushes]
    if all(re.match(r"\d{4}-\d\d-\d\d", push.date) for push in pushes):
        pushes.sort(key=lambda push: push.date)
    repository = next((line.repository for line in lines if line.repository), "")
    lateness = (LATE if pushes[-1].is_late else "") if pushes else lines[0].lateness
    return replace(lines[0], repository=repository, lateness=lateness, pushes=tuple(pushes))


def _pupil(table: Table, line: Line) -> Pupil | None:
    """Return the pupil of a line, or None if it is a teacher's, a title or a total."""
    cell = partial(table.cell, line)
    participant = re.fullmatch(r"(?i)participant\D*(\d+)", cell("id"))
    moodle_id = participant[1] if participant else ""
    last, first = cell("last"), cell("first")
    written = f"{last} {first}" if last and first else cell("full") or last or first
    name = written or (f"Participant {moodle_id}" if moodle_id else cell("id") or cell("login"))
    other_way_round = f"{first} {last} {name}"
    if cell("role").lower() in _STAFF or any(map(_NOT_A_NAME.match, (name, other_way_round))):
        return None
    repository = re.match(r"\w+://[^/]+/[^/]+/([^/#?]+)", cell("review"))
    lateness = _lateness_in_a_cell(cell("late"))
    if lateness is None:
        lateness = _lateness_in_a_status(cell("status"))
    has_a_push = bool(cell("date"))
    return Pupil(
        name,
        group=cell("group") or cell("team"),
        team=cell("team"),
        login=cell("login"),
        repository=repository[1] if repository else "",
        moodle_id=moodle_id,
        is_anonymous=not written,
        line=line.number,
        last_name=last if first else "",
        lateness=lateness or "",
        is_excused=lateness == "" and not has_a_push,
        pushes=(_push(cell("date"), cell("score"), cell("top"), lateness),) if has_a_push else (),
    )


def _push(date: str, score: str, top: str, lateness: str | None) -> Push:
    for text in (score, top):
        if text and not re.fullmatch(_SCORE, text):
            raise _UnclearError(f"« {text} » n'est pas un nombre de points.")
    points, out_of = decimal(score or "0"), decimal(top or "0")
    if not (score and out_of):
        return Push(date, "", None, bool(lateness))
    return Push(date, f"{score}/{top}", points / out_of, bool(lateness))


def _without_a_header(table: Table) -> list[Pupil]:
    """Take each name from the first cell or two, and the class from a cell such as `1G2`."""
    pupils = []
    for line in table.lines:
        cells = list(filter(_may_name, map(tidy, line.cells)))
        groups = [cell for cell in cells[1:] if re.search(r"\d", cell)]
        name = " ".join([cell for cell in cells if cell not in groups][:2])
        name = re.sub(r"^(\d+[.)]?|[-*•]) +", "", name)
        if not (_NOT_A_NAME.match(name) or re.search(_A_TITLE, name)):
            pupils.append(Pupil(name, groups[0] if groups else "", line=line.number))
    return pupils


def _may_name(cell: str) -> bool:
    """Tell whether a cell is something other than a number, a sex or an e-mail address."""
    return bool(re.search(r"[^\W\d]", cell)) and cell not in ("F", "M", "G") and "@" not in cell


def _lateness_in_a_cell(cell: str) -> str | None:
    """Return how late the work is, "" if it is on time, or None if the cell says nothing."""
    said = fold(cell).replace("’", "'").strip(" .!-–—")
    if not said:
        return None
    is_no_time = re.fullmatch(_DURATION, said) and not re.search("[1-9]", said)
    if is_no_time or re.fullmatch(_NO, said):
        return ""
    if re.fullmatch(_YES, said):
        return LATE
    raise _UnclearError(
        f"« {cell} » ne dit pas si la copie est en retard. Écrivez « oui » ou « non » dans "
        "une colonne « En retard »."
    )


def _lateness_in_a_status(status: str) -> str | None:
    """Return how late a status says that the work is. Most of its parts are about other things."""
    for part in status.split(" - "):
        found = re.fullmatch(_LATE_IN_MOODLE, part)
        if found:
            return f"{LATE} de {found[1] or found[2]}"
        if re.search(_ABOUT_LATENESS, fold(part)):
            return _lateness_in_a_cell(part)
    return None
