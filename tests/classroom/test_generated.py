"""Seeded classes of every layout, with namesakes, groups, edited adjustments and reruns.

Each pupil's code and each comment of the teacher's carries a token. Every file must be accounted
for, and no token may reach the outputs of a pupil that it was not meant for.
"""

import csv
import html
import io
import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from classes import (
    GOOD,
    WRONG,
    archive,
    feedback_files,
    moodle,
    results,
    rows,
    snapshot,
    text,
    workbook,
)
from support import EX5, WRONG_EX5, slow_if, without_deno, write

from grader.cli import main

FIRST_NAMES = ["Léa", "Tom", "Zoé", "Noé"]
LAST_NAMES = ["Octet", "Pixel", "Orme", "Saule", "De la Pile", "D'Arc"]
LAYOUTS = ["flat", "folders", "late folder", "moodle", "moodle groups", "repositories", "pairs"]
ALLOW_NAMESAKES = ("moodle", "moodle groups", "repositories")
QUICK = (3, 6)  # the seeds of plain `pytest`: namesakes in Moodle, and pairs


@dataclass
class Pupil:
    id: int
    name: str
    team: str = ""
    mark: object = "non_rendu"
    tokens: set = field(default_factory=set)  # of what they may read


class Classe:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.layout = LAYOUTS[seed % len(LAYOUTS)]
        self.is_zipped = self.chance.random() < 0.5
        names = self.chance.sample([f"{a} {b}" for a in FIRST_NAMES for b in LAST_NAMES], 5)
        if self.layout in ALLOW_NAMESAKES:
            names[3] = names[0]
        self.pupils = [Pupil(id, name) for id, name in enumerate(names, 1)]
        self.files = {}
        together = self.layout in ("moodle groups", "repositories", "pairs")
        self.teams = (
            [self.pupils[:2], self.pupils[2:4], self.pupils[4:]]
            if together
            else [[x] for x in self.pupils]
        )
        for rank, team in enumerate(self.teams):
            for pupil in team:
                pupil.team = f"group-{rank}"
        for team in self.teams[:-1]:
            self.hand_in(team)

    def hand_in(self, team):
        code, mark = self.chance.choice([(EX5, GOOD), (WRONG_EX5, WRONG)])
        token = f"code{team[0].id}x"
        path = self.path_of(team)
        self.files[path] = f"# {token}\n{code}"
        if path.endswith("/ex5.py"):
            extra = self.chance.choice(
                ["iris.csv", ".DS_Store", "__pycache__/a.pyc", "ex6.py", "lisez-moi.txt"]
            )
            self.files[path.replace("ex5.py", extra)] = "x = 1"
        for pupil in team:
            pupil.mark = mark
            pupil.tokens.add(token)

    def path_of(self, team):
        first = team[0]
        spelt = self.chance.choice([first.name, first.name.upper().replace(" ", "_")])
        if self.layout == "repositories":
            self.files[f"nsi-ex5-{first.team}/.classroom50.yaml"] = "x"
        return {
            "flat": f"{spelt}_ex5.py",
            "folders": f"{spelt}/ex5.py",
            "late folder": f"rattrapage/{spelt}.py" if first.id > 3 else f"{spelt}.py",
            "moodle": f"{moodle(first.name, first.id)}/ex5.py",
            "moodle groups": f"{moodle(first.team, first.id % 5 + 1)}/ex5.py",  # another's number
            "repositories": f"nsi-ex5-{first.team}/ex5.py",
            "pairs": " et ".join(pupil.name for pupil in team) + ".py",
        }[self.layout]

    def roster(self):
        if self.layout == "repositories":
            lines = [
                f"u{x.id},{x.name},https://example.org/o/nsi-ex5-{x.team}/c" for x in self.pupils
            ]
            return "\n".join(["username,name,review_url", *lines])
        if self.layout.startswith("moodle"):
            lines = [
                f"Participant{x.id},{x.name},{x.team if 'groups' in self.layout else ''},,20,"
                for x in self.pupils
            ]
            return "\n".join(
                [
                    "Identifiant,Nom complet,Groupe,Note,Note maximale,Feedback par commentaires",
                    *lines,
                ]
            )
        return "\n".join(pupil.name for pupil in self.pupils)

    def run(self):
        shutil.rmtree("copies", ignore_errors=True)
        source = "copies.zip" if self.is_zipped else "copies"
        files = {f"copies/{path}": content for path, content in self.files.items()}
        write(Path(), {source: archive(self.files)} if self.is_zipped else files)
        write(Path(), {"liste.csv": self.roster()})
        words = ["classe", source, "--devoir", "ex5", "--sortie", "out", "--eleves", "liste.csv"]
        return main(without_deno(words))

    def adjustments(self):
        """Rows follow the roster, so the blank file gives each pupil's name."""
        lines = []
        for pupil, name in zip(self.pupils, rows()):
            mark = self.chance.choice(["", "7", "12,5"])
            lines.append([name, mark, f"prive{pupil.id}x, à lui seul"])
        return self.chance.sample(lines, len(lines))

    def type_in(self, lines):
        header = ["Élève", "Note", "Commentaire"]
        style = self.chance.choice([";", ",", "\t", "xlsx"])
        if style == "xlsx":
            return write(Path("out"), {"ajustements.xlsx": workbook(header, *lines)})
        saved = io.StringIO()
        csv.writer(saved, delimiter=style).writerows([["Mes ajustements"], [], header, *lines])
        encoding = self.chance.choice(["utf-8", "cp1252", "utf-16"])
        return write(Path("out"), {"ajustements.csv": saved.getvalue().encode(encoding)})

    def check(self, adjusted):
        found = list(rows().values())
        assert [row["note"] if row["note"] is not None else row["etat"] for row in found] == [
            adjusted.get(pupil.id, pupil.mark) for pupil in self.pupils
        ]
        listed = [
            *results()["autres_fichiers"],
            *(x for row in found if row["copie"] for x in row["copie"]["fichiers"]),
        ]
        accounted = {file["chemin"]: file["non_note"] for file in listed}
        for path, content in self.files.items():
            [reason] = [
                why for place, why in accounted.items() if f"{path}/".startswith(f"{place}/")
            ]
            assert (reason is None) == content.startswith("# code")
        every_token = set().union(*(pupil.tokens for pupil in self.pupils))
        for pupil, row in zip(self.pupils, found):
            seen = self.read_by(pupil, row)
            assert {token for token in every_token if token in seen} == pupil.tokens

    def read_by(self, pupil, row):
        pages = [text(path) for path in Path("out/retours").glob("[!_]*.html")]
        seen = [page for page in pages if f"<h1>{row['eleve']}</h1>" in html.unescape(page)]
        seen += [row["commentaire"], feedback_files().get(str(pupil.id), "")]
        if self.layout.startswith("moodle"):
            sheet = csv.reader(io.StringIO(text("out/moodle-notes.csv")))
            seen += [" ".join(line) for line in sheet if line[0] == f"Participant{pupil.id}"]
            has_a_file = pupil.mark != "non_rendu" and "Devoir en groupe" not in text(
                "out/index.html"
            )
            assert (str(pupil.id) in feedback_files()) == has_a_file
        return " ".join(seen)


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=slow_if(n not in QUICK)) for n in range(21)]
)
def test_every_file_is_accounted_for_and_nothing_reaches_another_pupil(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    classe = Classe(seed)
    assert classe.run() == 0
    classe.check({})

    lines = classe.adjustments()
    damaged = [";".join(line) for line in lines]
    for rank in classe.chance.sample(range(5), classe.chance.choice([1, 2])):
        damaged[rank] = damaged[rank].replace(";prive", ';"prive')
    blank = Path("out/ajustements.csv").read_bytes()
    write(Path("out"), {"ajustements.csv": "\n".join(["Élève;Note;Commentaire", *damaged])})
    before = snapshot()
    assert classe.run() == 2
    assert snapshot() == before

    write(Path("out"), {"ajustements.csv": blank})
    classe.type_in(lines)
    classe.hand_in(classe.teams[-1])
    adjusted = {}
    for _, mark, comment in lines:
        pupil = classe.pupils[int(comment[len("prive")]) - 1]
        pupil.tokens.add(f"prive{pupil.id}x")
        if mark:
            adjusted[pupil.id] = float(mark.replace(",", "."))
    assert classe.run() == 0
    classe.check(adjusted)
