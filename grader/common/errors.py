"""The error that users read, and the report of a crash of ours."""

from __future__ import annotations

import os
import sys
import tempfile
import traceback
from typing import Sequence


class GraderError(Exception):
    """The job cannot be done. Its French message names the file, the place and the cause."""

    @property
    def reason(self) -> str:
        """Return the cause alone, for a list that already names the file."""
        return str(self).split(" : ", 1)[-1].rstrip(".")


def traceback_of(error: BaseException) -> str:
    return "".join(traceback.format_exception(type(error), error, error.__traceback__))


def how_to_report(tracebacks: Sequence[str]) -> str:
    """Write tracebacks to a temporary file, and return the sentences that say how to report it."""
    header = f"Python {sys.version}, {sys.platform}\n\n"
    try:
        descriptor, path = tempfile.mkstemp(prefix="nsi-grader-erreur-", suffix=".txt")
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace") as file:
            file.write(header + "\n".join(dict.fromkeys(tracebacks)))
    except OSError:
        return "Le détail de l'erreur n'a pas pu être écrit dans le dossier temporaire."
    return (
        f"Le détail de l'erreur (traceback) est dans {path}\n"
        "Pour la signaler : ouvrir un ticket (issue) sur la page du projet nsi-grader, "
        "avec ce fichier et la commande lancée."
    )
