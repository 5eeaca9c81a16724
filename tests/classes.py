"""What the tests of a class share. Every pupil here is invented."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl

from grader.classroom.gradebook import Gradebook, row_of
from grader.classroom.grading import Graded
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import HandIn, Layout
from grader.classroom.intake.matching import Attribution
from grader.classroom.rows import Row
from grader.model.exercise import Assignment, Item, Terms
from grader.model.result import Result, Status, Verdict

GOOD, WRONG = 20, 11
WORKSHEET = "Identifiant,Nom complet,Groupe,Note,Note maximale,Feedback par commentaires"
ASSIGNMENT = Assignment("ex5", "Exercice 5", [Item("distance2", "distance2"), Item("vote", "vote")])


def ready_result(points, scale=20):
    """Return a result of ASSIGNMENT, with nothing graded.

    `points` is a mark, which the two exercises share equally, or else the points of each. In place
    of its points, an exercise may have `Status.ABSENT` or `Status.UNGRADED`.
    """
    if not isinstance(points, tuple):
        points = (points / 2, points / 2)
    verdicts = [_verdict(item, own, scale / 2) for item, own in zip(ASSIGNMENT.items, points)]
    mark = None if Status.UNGRADED in points else sum(each.points for each in verdicts)
    return Result("", ASSIGNMENT.title, verdicts, mark, scale, [])


def _verdict(item, points, top):
    if isinstance(points, Status):
        status, points = points, 0
    else:
        status = {0: Status.FAILED, top: Status.PASSED}.get(points, Status.PARTIAL)
    is_begun = status is not Status.ABSENT
    return Verdict(item.exercise, item.name, status, points, top, [], None, [], None, is_begun)


def ready_copy(path, points, scale=20, moodle_id="", **fields):
    """Return the graded copy of one file, which is empty if `points` is None.

    Two copies with the same points hold the same work, unless they are given a `digest`.
    """
    files = (Entry(path, (Path(path).name,), reason=Reason.EMPTY if points is None else None),)
    hand_in = HandIn(Layout.FILES, Path(path).stem, Path(path).name, files, moodle_id=moodle_id)
    if points is None:
        return Graded(hand_in, files, **fields)
    return Graded(hand_in, files, ready_result(points, scale), **{"digest": str(points), **fields})


def ready_row(name, *copies, terms=ASSIGNMENT.terms, pupil=None, **attribution):
    """Return a pupil's row. Each copy is a `ready_copy`, or the points of their only file."""
    group = pupil.group if pupil else ""
    if not copies:
        return Row(name, group, pupil)
    copies = [x if isinstance(x, Graded) else ready_copy(f"{name}.py", x) for x in copies]
    versions = tuple(copy.hand_in for copy in copies)
    match = Attribution(versions[0], (pupil,) if pupil else (), versions=versions, **attribution)
    return replace(row_of(match, copies, (), terms), name=name, group=group, pupil=pupil)


def ready_book(*rows, scale=20, **terms):
    """Return the gradebook of these rows, before any adjustment."""
    return Gradebook(ASSIGNMENT._replace(terms=Terms(**terms)), scale, 0.5, list(rows), [], [], {})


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
