"""`resultats.json`: all the detail, and what `history` reads to recognise the next run."""

from __future__ import annotations

from typing import Any

from grader.classroom.adjusting import adjusted_version
from grader.classroom.entries import Entry
from grader.classroom.exports import wording
from grader.classroom.exports.run import ClassRun
from grader.classroom.gradebook import Row
from grader.classroom.grading import Graded
from grader.classroom.history import Provenance
from grader.model.result import Result
from grader.report import data


def dumped(run: ClassRun, moodle_marks: dict[str, list[float]]) -> bytes:
    book = run.book
    fields = {
        "version": data.VERSION,
        "devoir": book.assignment.name,
        "sur": data.tidy(book.scale),
        "pack": _origin(run.pack),
        "source": _origin(run.source),
        "avertissements": book.warnings,
        "copies": [_row(row, run) for row in book.rows],
        "autres_fichiers": [_file(entry) for entry in book.strays],
        "notes_moodle": moodle_marks,
    }
    return data.dumps(fields).encode()


def _origin(origin: Provenance) -> dict[str, str]:
    fields = {"nom": origin.name, "emplacement": origin.place, "empreinte": origin.contents}
    return {key: value for key, value in fields.items() if value}


def _row(row: Row, run: ClassRun) -> dict[str, Any]:
    computed = data.as_data(row.result or Result("", "", [], None, run.book.scale, []))
    return {
        "eleve": row.name,
        "classe": row.group or None,
        "etat": row.state.value,
        **computed,
        "note": data.tidy(row.mark),
        "note_calculee": computed["note"],
        "commentaire": wording.comment(row),
        "a_verifier": [*row.doubts, *row.reminders],
        "dans_la_liste": row.pupil is not None,
        "identifiant": row.identifier or None,
        "copie": row.graded and _copy(row.graded, row.is_group_work),
        "ajustement": _adjustment(row, run),
    }


def _copy(graded: Graded, is_group_work: bool) -> dict[str, Any]:
    return {
        "nom": graded.hand_in.name,
        "chemin": graded.hand_in.label,
        "en_groupe": is_group_work,
        "empreinte": graded.digest,
        "fichiers": [_file(entry) for entry in graded.files],
    }


def _file(entry: Entry) -> dict[str, str | None]:
    return {"chemin": entry.origin, "non_note": entry.why or None}


def _adjustment(row: Row, run: ClassRun) -> dict[str, Any] | None:
    if row.adjustment is None:
        return None
    version = adjusted_version(row, run.history)
    return {
        "nom": row.adjustment.name,
        "note": data.tidy(row.adjustment.mark),
        "code": row.adjustment.code or None,
        "commentaire": row.adjustment.comment or None,
        "copie": {"empreinte": version.digest, "note_calculee": data.tidy(version.mark)},
    }
