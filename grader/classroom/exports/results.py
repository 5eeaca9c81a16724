"""`resultats.json`: all the detail, and what `history` reads to recognise the next run."""

from __future__ import annotations

from typing import Any

from grader.classroom.adjustments.applying import adjusted_version
from grader.classroom.exports import wording
from grader.classroom.exports.run import ClassRun
from grader.classroom.history import Provenance, editions_in, said_by
from grader.classroom.intake.files import Entry
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.rows import Row, SubmittedVersion
from grader.model.result import Result
from grader.report import data


def dumped(run: ClassRun, moodle_marks: dict[str, list[float]], edition: str) -> bytes:
    """`edition` is the fingerprint of the adjustments."""
    book = run.book
    fields = {
        "version": data.VERSION,
        "devoir": book.assignment.name,
        "titre": book.assignment.title,
        "sur": data.tidy(book.scale),
        "coefficient": data.tidy(book.assignment.terms.coefficient),
        "essai_retenu": "meilleur" if book.assignment.terms.keeps_the_best else "dernier",
        "competences": book.skills,
        "pack": _origin(run.pack),
        "source": _origin(run.source),
        "avertissements": book.warnings,
        "copies": [_row(row, run) for row in book.rows],
        "copies_proches": [{"eleves": x.names, "indices": x.evidence} for x in book.close_copies],
        "autres_fichiers": [_file(entry) for entry in book.strays],
        "notes_moodle": moodle_marks,
        "ajustements": edition,
    }
    earlier = run.history.editions
    is_unchanged = earlier[-1:] == editions_in(fields)
    fields["precedents"] = earlier[:-1] if is_unchanged else earlier
    return data.dumps(fields).encode()


def _origin(origin: Provenance) -> dict[str, str]:
    fields = {"nom": origin.name, "emplacement": origin.place, "empreinte": origin.contents}
    return {key: value for key, value in fields.items() if value}


def _row(row: Row, run: ClassRun) -> dict[str, Any]:
    result = data.as_data(row.result or Result("", "", [], None, run.book.scale, []))
    return {
        "eleve": row.name,
        "classe": row.group or None,
        "etat": row.state.value,
        **result,
        "note": data.tidy(row.mark),
        "note_calculee": data.tidy(row.computed_mark),
        "code": row.code or None,
        "retard": row.lateness or None,
        "penalite": data.tidy(row.penalty),
        "essais": [_attempt(each, row) for each in row.attempts.every],
        "essais_ordonnes": row.attempts.is_ordered,
        "commentaire": wording.comment(row),
        "a_verifier": [*row.doubts, *row.reminders],
        "dans_la_liste": row.pupil is not None,
        "identifiant": row.identifier or None,
        "copie": row.hand_in and _copy(row.hand_in, row),
        "ajustement": _adjustment(row, run),
    }


def _attempt(attempt: SubmittedVersion, row: Row) -> dict[str, Any]:
    return {
        "chemin": attempt.place,
        "note_calculee": data.tidy(attempt.computed_mark),
        "retard": attempt.lateness or None,
        "retenu": attempt is row.attempts.counted,
    }


def _copy(hand_in: HandIn, row: Row) -> dict[str, Any]:
    return {
        "nom": hand_in.name,
        "chemin": hand_in.label,
        "en_groupe": row.is_group_work,
        "empreinte": row.attempts.digest,
        "fichiers": [_file(entry) for entry in row.files],
    }


def _file(entry: Entry) -> dict[str, str | None]:
    return {"chemin": entry.origin, "non_note": entry.why or None}


def _adjustment(row: Row, run: ClassRun) -> dict[str, Any] | None:
    if row.adjustment is None:
        return None
    version = adjusted_version(row, run.history)
    return {
        "nom": row.adjustment.name,
        **said_by(row.adjustment),
        "copie": {"empreinte": version.digest, "note_calculee": data.tidy(version.mark)},
    }
