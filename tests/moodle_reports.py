"""Write what the pupils' page sends to Moodle, and Moodle's export of it."""

import csv
import html
import io
import json
import zlib

from classes import workbook

HEADINGS = {
    "fr": "Nom|Adresse de courriel|Tentative|Démarré le|Dernier accès le|Résultat|TP|Réponse",
    "en": "Name|Email address|Attempt|Started on|Last accessed on|Score|TP|Response",
}
DATE = "lundi 4 janvier 2027, 10:15"


def sent(files, room=5000, sending="0.a1", **fields):
    """Return the responses that hold one version of the work. A text is that of ex5.py."""
    files = {"ex5.py": files} if isinstance(files, str) else files
    work = {"version": 1, "devoirs": ["ex5"], "controle": False, "fichiers": files, **fields}
    return framed(json.dumps(work, separators=(",", ":")).replace("&", "\\u0026"), room, sending)


def framed(text, room=5000, sending="0.a1"):
    parts = [text[start : start + room - 36] for start in range(0, len(text), room - 36)]
    stamp = f"{zlib.adler32(text.encode()):x} {sending}"
    return [f"[nsi {rank}/{len(parts)} {stamp}]{part}|" for rank, part in enumerate(parts, 1)]


def attempt(name, responses=(), number=1, address=None, score="0"):
    """Return a row. With no number, the pupil has not opened the activity."""
    address = f"{name.split()[0].lower()}@example.org" if address is None else address
    about = [str(number), DATE, DATE, score, score] if number else [*"----", "Aucune tentative"]
    escaped = [html.escape(each).replace("&#x27;", "&#039;") for each in responses]
    return [name, address, *about, *escaped]


def report(*attempts, language="fr", kind="txt", separator="\t", encoding="utf-8"):
    *titles, response = HEADINGS[language].split("|")
    width = max(map(len, attempts))
    header = [*titles, *(f"{response} {rank}" for rank in range(width - len(titles)))]
    rows = [header, *([*row, *[""] * (width - len(row))] for row in attempts)]
    if kind == "xlsx":
        return workbook(*rows)
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue().encode(encoding)
