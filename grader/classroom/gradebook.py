"""One row per pupil: the roster, the graded copies and the teacher's adjustments, joined without guessing."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from grader.classroom.adjustments import FILE, Adjustment
from grader.classroom.grading import Graded
from grader.classroom.inventory import Entry
from grader.classroom.layouts import NOT_CODE, HandIn
from grader.classroom.names import Directory, words
from grader.classroom.roster import Pupil, Roster
from grader.model import Assignment
from grader.result import Result, Status
from grader.text import fold, listed


class State(str, Enum):
    MARKED = "note"
    MISSING = "non_rendu"
    TO_CHECK = "a_verifier"


@dataclass(eq=False)
class Row:
    name: str
    group: str = ""
    pupil: Pupil | None = None
    graded: Graded | None = None
    adjustment: Adjustment | None = None
    doubts: list[str] = field(default_factory=list)

    @property
    def result(self) -> Result | None:
        return self.graded.result if self.graded else None

    @property
    def is_adjusted(self) -> bool:
        return bool(self.adjustment and (self.adjustment.mark is not None or self.adjustment.code))

    @property
    def mark(self) -> float | None:
        if self.adjustment and self.is_adjusted:
            return self.adjustment.mark
        return self.result.mark if self.result else None

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.MARKED
        unsure = self.result or self.doubts or (self.graded and self.graded.unreadable)
        return State.TO_CHECK if unsure and not self.is_adjusted else State.MISSING

    @property
    def label(self) -> str:
        """What stands where there is no mark."""
        code = self.adjustment.code if self.adjustment else ""
        return code or {State.MISSING: "Non rendu", State.TO_CHECK: "À vérifier"}.get(self.state, "")

    @property
    def comment(self) -> str:
        own = self.adjustment.comment if self.adjustment else ""
        if self.label or own or not self.result:
            return ". ".join(filter(None, [self.label, own]))
        failed = [verdict.name for verdict in self.result.verdicts if verdict.status is not Status.PASSED]
        return "Note ajustée" if self.is_adjusted else f"À revoir : {listed(failed)}" if failed else "Tout est juste"


@dataclass
class Gradebook:
    assignment: Assignment
    scale: float
    rows: list[Row]
    strays: list[Entry]
    warnings: list[str] = field(default_factory=list)

    @property
    def doubtful(self) -> list[Row]:
        return [row for row in self.rows if row.doubts and not row.is_adjusted]


def join(book: Gradebook, copies: list[Graded], roster: Roster | None) -> None:
    rows = {pupil: Row(pupil.name, pupil.group, pupil) for pupil in (roster.pupils if roster else [])}
    others = []
    for graded, doubt in _assign(book, copies, rows) if roster else [(graded, "") for graded in copies]:
        hand_in = graded.hand_in
        if hand_in.loose:
            is_data = not hand_in.loose.startswith(NOT_CODE) or hand_in.label.lower().endswith(
                (".csv", ".xlsx", ".md", ".yml")
            )
            harmless = is_data and not hand_in.files[0].refusal
            book.strays.append(Entry((hand_in.label,), refusal=hand_in.loose, harmless=harmless))
        else:
            others.append(Row(hand_in.name, hand_in.group, graded=graded, doubts=[doubt] if doubt else []))
    book.rows = [*rows.values(), *sorted(others, key=_alphabetical)]
    _tell_namesakes_apart(book.rows)
    for row in book.rows:
        row.doubts += _doubts(row.graded) if row.graded else []


def _alphabetical(row: Row) -> tuple[list[str], str]:
    """By last name where capitals show which it is."""
    parts = sorted(row.name.split(), key=lambda word: not (word.isupper() and len(word) > 1))
    return words(" ".join(parts)), row.graded.hand_in.label if row.graded else ""


def _assign(book: Gradebook, copies: list[Graded], rows: dict[Pupil, Row]) -> list[tuple[Graded, str]]:
    """Give each pupil their copy, and return the copies that are nobody's for sure, with the reason."""
    directory = Directory((pupil.name, pupil) for pupil in rows)
    ids = {pupil.moodle_id: pupil for pupil in rows if pupil.moodle_id}
    logins = {pupil.login.lower(): pupil for pupil in rows if pupil.login}

    def candidates(hand_in: HandIn) -> list[Pupil]:
        # Another assignment's worksheet, or a group's folder, has the same numbers for other people.
        if hand_in.moodle_id in ids and ids[hand_in.moodle_id] in directory.partly(hand_in.name):
            return [ids[hand_in.moodle_id]]
        parts = hand_in.label.lower().split("-")
        for login in (*("-".join(parts[cut:]) for cut in range(len(parts))), hand_in.name.lower()):
            if login in logins and len(login) >= len(hand_in.name):
                return [logins[login]]
        is_login = bool(logins) and hand_in.name != hand_in.label and hand_in.label.endswith(f"-{hand_in.name}")
        found = directory.exactly(hand_in.name) or ([] if is_login else directory.partly(hand_in.name))
        return [pupil for pupil in found if hand_in.group and fold(pupil.group) == fold(hand_in.group)] or found

    matches = [(graded, candidates(graded.hand_in)) for graded in copies]
    claims = Counter(found[0] for graded, found in matches if len(found) == 1 and not graded.hand_in.loose)
    left, partial = [], []
    for graded, found in sorted(matches, key=lambda match: match[0].hand_in.loose):
        hand_in = graded.hand_in
        rivals = claims[found[0]] - (0 if hand_in.loose else 1) if found else 0
        if len(found) == 1 and not rivals and rows[found[0]].graded is None:
            row = rows[found[0]]
            row.graded, row.group = graded, row.group or hand_in.group
            if found[0] in directory.partly(hand_in.name) and not (found[0].login or directory.exactly(hand_in.name)):
                partial.append(f"{hand_in.label} → {row.name}")
            continue
        for pupil in [] if hand_in.loose else found:
            rows[pupil].doubts.append(f"La copie « {hand_in.label} » est peut-être la sienne.")
        whose = listed((pupil.name for pupil in found), "ou") if found else ""
        if len(found) == 1:
            left.append((graded, f"Plusieurs copies peuvent être celle de {whose} : n'en gardez qu'une."))
        else:
            left.append((graded, f"Nom ambigu : est-ce {whose} ?" if found else "Ce nom n'est pas dans la liste."))
    if partial:
        book.warnings.append(f"Ces noms ne correspondent qu'en partie, mais à un seul élève : {' ; '.join(partial)}.")
    return left


def _tell_namesakes_apart(rows: list[Row]) -> None:
    """By what will not change when a late copy comes, if possible."""
    counts = Counter(fold(row.name) for row in rows)
    groups = Counter((fold(row.name), row.group) for row in rows)
    ranks: Counter[str] = Counter()
    taken: set[str] = set()
    for row in rows:
        if counts[fold(row.name)] > 1:
            pupil, hand_in = row.pupil or Pupil(""), row.graded.hand_in if row.graded else HandIn("", [])
            group = row.group if groups[fold(row.name), row.group] == 1 else ""
            ranks[fold(row.name)] += 1
            rank = f"n° {ranks[fold(row.name)]}" if row.pupil else ""
            if not (row.pupil or hand_in.moodle_id or group or row.doubts or hand_in.doubts):
                row.doubts.append("Une autre copie porte ce nom : un homonyme, ou une seconde version ?")
            row.name += f" ({pupil.moodle_id or pupil.login or group or rank or hand_in.moodle_id or hand_in.label})"
        while fold(row.name) in taken:
            row.name += " bis"
        taken.add(fold(row.name))


def _doubts(graded: Graded) -> list[str]:
    doubts, result = list(graded.doubts), graded.result
    if result is None:
        documents = [file for file, why in graded.unused if why.startswith(NOT_CODE)]
        return doubts or ([f"Aucun programme à noter, mais : {listed(documents[:3])}."] if graded.unreadable else [])
    for verdict in result.verdicts:
        problem = verdict.problem
        if problem and verdict.status is Status.UNGRADED:
            doubts.append(f"{verdict.name} n'est pas évaluée. L'élève lit : « {problem.explanation} »")
        elif problem and problem.mistake == "operation_refusee":
            doubts.append(f"{verdict.name} a tenté une opération refusée (fichier, réseau ou processus).")
    if not any(verdict.attempted for verdict in result.verdicts):
        doubts.append("La copie contient du code, mais aucune des fonctions demandées.")
    return doubts


def adjust(book: Gradebook, adjustments: list[Adjustment]) -> None:
    by_name = {" ".join(row.name.split()): row for row in book.rows}
    spelt = [(row.name, row) for row in book.rows] + [(row.graded.hand_in.name, row) for row in book.rows if row.graded]
    directory = Directory(spelt)
    for adjustment in adjustments:
        found = [by_name[adjustment.name]] if adjustment.name in by_name else directory.exactly(adjustment.name)
        if len(found) == 1 and found[0].adjustment is None:
            found[0].adjustment = adjustment
            if adjustment.code and found[0].result:
                book.warnings.append(
                    f"{found[0].name} a rendu une copie, mais {FILE} dit toujours « {adjustment.code} »."
                )
            continue
        why = "a déjà une ligne" if len(found) == 1 else "est un nom ambigu" if found else "n'est pas dans la classe"
        book.warnings.append(
            f"{FILE}, ligne {adjustment.line} : « {adjustment.name} » {why}. Cette ligne est sans effet."
        )
