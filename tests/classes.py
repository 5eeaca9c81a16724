"""What the tests of a class share. Every pupil here is invented."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl

GOOD, WRONG = 20, 11
WORKSHEET = "Identifiant,Nom complet,Groupe,Note,Note maximale,Feedback par commentaires"


def archive(files, encoding=None):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(Unflagged(name) if encoding else name, content)
    return data.getvalue()


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def moodle(name, id):
    return f"{name}_{id}_assignsubmission_file"


def worksheet(*pupils):
    """Each pupil is a number, a name, and maybe a group and a mark."""
    lines = [WORKSHEET]
    for pupil in pupils:
        id, name, group, mark = (*pupil, "", "")[:4]
        lines.append(f'Participant{id},{name},{group},"{mark}","100,00",')
    return "\n".join(lines)


def text(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return file.read()


def results(folder="out"):
    return json.loads(Path(folder, "resultats.json").read_bytes())


def rows(folder="out"):
    return {copy["eleve"]: copy for copy in results(folder)["copies"]}


def moodle_marks():
    lines = list(csv.reader(io.StringIO(text("out/moodle-notes.csv"))))
    column = lines[0].index("Note")
    return {line[0]: line[column] for line in lines[1:]}


def feedback_files():
    """By participant number."""
    if not Path("out/moodle-retours.zip").exists():
        return {}
    with zipfile.ZipFile("out/moodle-retours.zip") as zipped:
        return {name.split("_")[1]: zipped.read(name).decode() for name in zipped.namelist()}


def snapshot(folder="out"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
