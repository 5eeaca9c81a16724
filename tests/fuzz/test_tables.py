"""Whatever a table or some results have become, they are read, or refused in French."""

import contextlib
import csv
import datetime
import io
import json
import random
import shutil
from dataclasses import replace

import pytest
from classes import archive, moodle, text, workbook, worksheet
from moodle_reports import attempt as moodle_attempt
from moodle_reports import framed, report, sent
from support import EX5, ROOT, WRONG_EX5, grader_of, write

from grader.classroom import pipeline
from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.reading import read_adjustments
from grader.classroom.exports import moodle as for_moodle
from grader.classroom.exports import saving, wording
from grader.classroom.grading import being_graded
from grader.classroom.history import ClassRun, History, changes, difference, read_history
from grader.classroom.people.roster import read_roster
from grader.classroom.results import Provenance
from grader.classroom.term.columns import CurrentPack
from grader.classroom.term.exports import publish
from grader.classroom.term.report import report_on
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.pack.full import open_pack
from grader.storage.archives import unzipped

pytestmark = pytest.mark.timeout(600)

SHEET = worksheet((1, "Lila Orme", "1G2"), (2, "Nino Saule", "1G2", "55,00"), (3, "Ava Haie"))
ROSTERS = [
    SHEET,
    "Nom;Prénom;Classe;En retard\nORME;Lila;1G2;non\nSAULE;Nino;1G2;oui",
    "username,first_name,last_name,datetime,late,score,max_score,review_url\n"
    "lo,Lila,Orme,2027-01-02,false,8,10,https://example.org/a/b-lo/pull/1\nlo,Lila,Orme,,true,,,",
    "Lila Orme\nNino Saule",
]
ADJUSTMENTS = (
    "Élève;Note;Commentaire;Bonus;Points vote (sur 10);Essai\n"
    "Lila Orme;12,5;Bien;;;\nNino Saule;;;-1;7;ex5.py\nAva Haie;Abs*;;;;"
)
TERMS_FILES = {
    "coefficients.csv": "Devoir;Coefficient;Classe\nex5;2;\nex5;0,5;1G2",
    "identites.csv": "Élève;Vrai nom;Classe;Résultats\nLila Orme;ORME Lila;;ex5\n*;;1G5;1G2",
}
CELLS = [
    *("", " ", "*", "-", "0", "-0", "3/0", "0/0", "+2", "1/2", "²", "٣", "9" * 5000, "1e9", "nan"),
    *("12 %", "=B2", "#REF!", '"', "a\nb;1", "\0", "\ud7ff", "İ", "((", "{0}", "Abs*", "oui"),
    *("Lila Orme", "Note", "Note sur 0", "Élève", "Classe", "Participant1", "Devoir", "ex5"),
    *(0, -1.5, 1e308, True, None, datetime.date(2027, 1, 2), datetime.timedelta(hours=30)),
]
VALUES = [
    *(None, True, 0, -1, 1e308, 10**400, float("nan"), float("inf"), 1e-320),
    *("", " ", "x", "()", "\ud800", "\0", "a" * 300, [], {}, [None], [[]], {"a": None}, {"1": [1]}),
]


def with_other_bytes(data, draw):
    data = bytearray(data)
    for _ in range(draw.randint(1, 3)):
        start = draw.randint(0, len(data))
        piece = draw.choice([b"", b'"', b";", b"\n", b"\0", draw.randbytes(2), data[:start][-20:]])
        data[start : start + draw.choice([0, 1, 1, 8, len(data)])] = piece
    return bytes(data)


def with_other_cells(table, draw):
    rows = list(csv.reader(table.split("\n"), delimiter=";" if ";" in table else ","))
    for _ in range(draw.randint(1, 3)):
        items = draw.choice([rows, *rows, *rows])
        new = list(draw.choice(rows or [[]])) if items is rows else draw.choice(CELLS)
        start = draw.randint(0, len(items))
        items[start : start + draw.choice([0, 1, 1])] = draw.choice([[], [new], [new], [new]])
    return rows


def mutated_table(table, draw):
    rows = with_other_cells(table, draw)
    if draw.random() < 0.7:
        file = io.StringIO()
        csv.writer(file, delimiter=draw.choice(";;,\t")).writerows(rows)
        data = file.getvalue().encode(draw.choice(["utf-8-sig", "cp1252", "utf-16"]), "replace")
    else:
        data = workbook(*([None if cell == "\0" else cell for cell in row] for row in rows))
        if draw.random() < 0.3:
            parts = unzipped(data)
            name = draw.choice([*parts, *["xl/worksheets/sheet1.xml"] * 5])
            data = archive(parts | {name: with_other_bytes(parts[name], draw)})
    return with_other_bytes(data, draw) if draw.random() < 0.2 else data


def slots_of(value):
    keys = value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    for key in keys:
        yield value, key
        if key not in ("trace", "criteres", "fichiers"):  # which nothing reads back
            yield from slots_of(value[key])


def mutated_results(recorded, draw):
    if draw.random() < 0.1:
        return with_other_bytes(recorded.encode(), draw)
    fields = json.loads(recorded)
    holder, key = draw.choice(list(slots_of(fields)))
    if draw.random() < 0.2:
        del holder[key]
    else:
        holder[key] = draw.choice(VALUES)
    return json.dumps(fields).encode()


def outcomes(count, attempt):
    """Both must occur, or the mutations would prove little."""
    read = 0
    for seed in range(count):
        print("seed", seed)
        with contextlib.suppress(GraderError):
            attempt(random.Random(seed))
            read += 1
    assert count / 20 < read < count


class Class:
    """Graded once, then sorted and adjusted again and again."""

    def __init__(self, folder):
        self.pack = open_pack(ROOT, LazyTools())
        self.course = CurrentPack(self.pack, Provenance.of_pack(self.pack))
        files = {moodle("Lila Orme", 1): EX5, moodle("Nino Saule", 2): WRONG_EX5}
        write(folder / "copies", {f"{name}/ex5.py": code for name, code in files.items()})
        write(folder, {"liste.csv": SHEET, "out/ajustements.csv": ADJUSTMENTS})
        paths = (folder / "copies", folder / "out", folder / "liste.csv")
        self.job = pipeline.ClassJob(self.pack.assignment_named("ex5"), *paths, self.course.origin)
        sorting = pipeline.sort_out(self.pack, self.job)
        grader = grader_of(self.pack)
        with being_graded(grader, self.job.assignment, sorting.hand_ins) as copies:
            self.copies = list(copies)
        self.book = pipeline.gradebook(self.pack, self.job, sorting, self.copies)
        self.roster = sorting.roster
        pipeline.write(self.book, self.job, self.roster)
        self.recorded = text(folder / "out/resultats.json")
        self.filled = text(folder / "out/moodle-notes.csv")

    def export(self, book, roster, history):
        run = ClassRun(book, roster, history, Provenance(), Provenance())
        json.loads(saving.dumped(run, for_moodle.prepared(run).marks, ""))
        return wording.to_look_at(book), changes(history, book)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return Class(tmp_path_factory.mktemp("class"))


def test_rosters_and_worksheets(graded, tmp_path):
    job = replace(graded.job, roster=tmp_path / "liste.csv")
    by_label = {each.hand_in.label: each for each in graded.copies}

    def attempt(draw):
        job.roster.write_bytes(mutated_table(draw.choice([*ROSTERS, graded.filled]), draw))
        read_roster("liste.csv", job.roster.read_bytes())
        sorting = pipeline.sort_out(graded.pack, job)
        copies = [replace(by_label[each.label], hand_in=each) for each in sorting.hand_ins]
        book = pipeline.gradebook(graded.pack, job, sorting, copies)
        graded.export(book, sorting.roster, History())

    outcomes(300, attempt)


def test_adjustments(graded, tmp_path):
    def attempt(draw):
        write(tmp_path, {"ajustements.csv": mutated_table(ADJUSTMENTS, draw)})
        book = adjusted(graded.book, read_adjustments(tmp_path, graded.job.assignment), History())
        assert all(0 <= (row.mark or 0) <= book.scale for row in book.rows)
        graded.export(book, graded.roster, History())

    outcomes(1000, attempt)


def test_results_before_a_new_run(graded, tmp_path):
    lines = read_adjustments(graded.job.folder, graded.job.assignment)

    def attempt(draw):
        write(tmp_path, {"resultats.json": mutated_results(graded.recorded, draw)})
        history = read_history(tmp_path, has_adjustments=True)
        difference(history, graded.book, graded.job.pack, Provenance.of(graded.job.source))
        graded.export(adjusted(graded.book, lines, history), graded.roster, history)

    outcomes(5000, attempt)


def test_a_terms_files(graded, tmp_path):
    def attempt(draw):
        folder = tmp_path / "term"
        shutil.rmtree(folder, ignore_errors=True)
        damaged = mutated_results(graded.recorded, draw)
        name = draw.choice(list(TERMS_FILES))
        files = [
            {"b/resultats.json": damaged},
            {"b.zip": with_other_bytes(archive({"resultats.json": damaged}), draw)},
            {name: mutated_table(TERMS_FILES[name], draw)},
        ]
        write(folder, {"ex5/resultats.json": graded.recorded} | draw.choices(files, [3, 1, 3])[0])
        publish(report_on(folder, graded.course), folder)

    outcomes(300, attempt)


def test_moodles_reports(tmp_path):
    pack = open_pack(ROOT, LazyTools())
    work = {"version": 1, "devoirs": ["ex5"], "controle": False, "fichiers": {"ex5.py": EX5}}
    job = pipeline.ClassJob(
        pack.assignments["ex5"], tmp_path / "r.csv", tmp_path / "out", None, None
    )

    def attempt(draw):
        forged = mutated_results(json.dumps(work), draw).decode("ascii", "ignore")
        forged = framed("".join(filter(str.isprintable, forged)), 255)
        rows = [moodle_attempt("Lila Orme", forged), moodle_attempt("Nino Saule", sent(EX5, 255))]
        table = report(*rows, separator=";").decode()
        job.source.write_bytes(mutated_table(table, draw))
        for hand_in in pipeline.sort_out(pack, job).hand_ins:
            assert all(isinstance(file.read(), bytes) for file in hand_in.files)

    outcomes(400, attempt)
