"""Play a teacher who does things in any order, and see that nothing they type is ever lost."""

import json
import random

import pytest
from playwright.sync_api import expect
from screens import Teacher
from support import EX5, ROOT, write

from grader.storage.archives import unzipped

# The last one is another class, which has its own Lila.
DROPS = {
    "mardi": ["Ana Roy", "Eli Fay", "Lila"],
    "jeudi": ["Max Os", "Tom Io", "Ugo Rey"],
    "Zoé Tard.py": ["Zoé Tard"],
    "autres": ["Lila", "Nino Saule", "Léa Py"],
}
GRADINGS = [["mardi"], ["jeudi"], ["Zoé Tard.py"], ["mardi", "jeudi"], [*DROPS][:3], ["autres"]]
FIELDS = {"Note de": ["", "3", "12,5", "17", "Abs"], "Commentaire pour": ["", "Vu ; bien", "=1"]}
STEPS = 30


class Day:
    def __init__(self, context, url, folder, seed):
        self.random, self.folder = random.Random(seed), folder
        self.tabs = [Teacher.at(context, url) for _ in range(2)]
        self.graded = dict.fromkeys(self.tabs, ())  # the drops that each tab shows
        self.typed = {}  # by drop, pupil and field
        self.downloads = []
        for drop, names in DROPS.items():
            home = folder if drop.endswith(".py") else folder / drop
            write(home, {f"{name}.py": f"{EX5}# {drop} {name}\n" for name in names})

    def places(self, drops):
        return [(drop, name, field) for drop in drops for name in DROPS[drop] for field in FIELDS]

    def field(self, tab, place):
        return tab.page.get_by_label(f"{place[2]} {place[1]}", exact=True)

    def grade(self, tab, drops=None):
        drops = drops or self.random.choice(GRADINGS)
        tab.empty("copies")
        for drop in drops:
            tab.drop("copies", self.folder / drop)
        tab.page.select_option("#assignment", "ex5")
        tab.press("Corriger la classe")
        self.graded[tab] = drops

    def type(self, tab):
        place = self.random.choice(self.places(self.graded[tab]))
        old = self.typed.get(place, "")
        self.typed[place] = self.random.choice([x for x in FIELDS[place[2]] if x != old])
        self.field(tab, place).clear()
        self.field(tab, place).press_sequentially(self.typed[place])

    def type_then_reload(self, tab):
        """The field is never left."""
        self.type(tab)
        tab.page.reload()
        self.grade(tab)

    def type_in_both(self, tab):
        """One tab goes on typing, and has not seen what the other typed meanwhile."""
        other = next(each for each in self.tabs if each is not tab)
        self.grade(other, self.graded[tab])
        drop, name, _ = self.random.choice(self.places(self.graded[tab]))
        place = (drop, name, "Commentaire pour")
        self.field(tab, place).fill("Ici")
        # The news must not arrive between the two steps of `fill`, which selects and then types.
        expect(self.field(other, place)).to_have_value("Ici")
        self.field(other, place).fill("Là")
        self.field(tab, place).press("!")
        tab.settle()
        other.settle()
        expect(tab.button("« Ici! »")).to_be_visible()
        expect(tab.button("« Là »")).to_be_visible()
        self.typed[place] = self.random.choice(["Ici!", "Là"])
        tab.button(f"« {self.typed[place]} »").click()

    def download(self, tab):
        data = tab.archive()
        home = write(self.folder / f"envoi{len(self.downloads)}", {"resultats-ex5.zip": data})
        self.downloads.append(home / "resultats-ex5.zip")
        rows = {x["eleve"]: x for x in json.loads(unzipped(data)["ex5/resultats.json"])["copies"]}
        for place in self.places(self.graded[tab]):
            row, typed = rows[place[1]], self.typed.get(place, "")
            if place[2] == "Note de":
                assert (row["code"] or str(row["note"]).replace(".", ",")) == (typed or "20")
            else:
                assert typed in row["commentaire"]

    def drop_results(self, tab):
        if not self.downloads:
            self.download(tab)
        tab.drop("earlier", self.random.choice(self.downloads))
        tab.press("Corriger la classe")

    def check(self, tab):
        tab.settle()
        for place in self.places(self.graded[tab]):
            expect(self.field(tab, place)).to_have_value(self.typed.get(place, ""))
        expect(tab.page.locator("#questions").get_by_text("quelle saisie garder")).to_have_count(0)


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_that_is_typed_is_ever_lost(seed, context, home, teachers_page, tmp_path):
    day = Day(context, teachers_page.as_uri(), tmp_path, seed)
    others = [day.grade, day.type_then_reload, day.type_in_both, day.download, day.drop_results]
    steps = [day.type, *others] * 3
    steps += [day.type] * (STEPS - len(steps))
    day.random.shuffle(steps)
    for tab in day.tabs:
        day.grade(tab)
    for step in steps:
        tab = day.random.choice(day.tabs)
        step(tab)
        for each in sorted(day.tabs, key=lambda each: each is not tab):
            day.check(each)
    for drops in GRADINGS[-2:]:
        day.grade(tab, drops)
        day.download(tab)
    day.random.shuffle(day.downloads)
    tab = Teacher.at(home, teachers_page.as_uri())
    tab.drop("earlier", *day.downloads)
    for drops in GRADINGS[-2:]:
        day.grade(tab, drops)
        day.check(tab)


def test_marks_show_as_they_come_and_a_second_grading_runs_only_the_late_copy(
    context, teachers_page, tmp_path
):
    code = (ROOT / "exemples/ex5.py").read_text("utf-8")
    write(tmp_path / "copies", {f"{name * 3}.py": f"# {name}\n{code}" for name in "abcdefgh"})
    teacher = Teacher.at(context, teachers_page.as_uri()).wait_for_python()
    teacher.pick("copies", tmp_path / "copies")
    teacher.page.select_option("#assignment", "ex5")
    teacher.button("Corriger la classe").click()
    expect(teacher.page.locator("#first-marks tbody td").first).to_have_text("17/20")
    teacher.wait()
    expect(teacher.page.locator("#first-marks")).to_have_count(0)
    expect(teacher.page.locator("#summary")).to_contain_text("8 notes")

    started = []
    teacher.page.on("worker", lambda worker: started.append(worker))
    write(tmp_path / "copies", {"zoe.py": EX5})
    teacher.grade(tmp_path / "copies", "ex5")
    expect(teacher.page.locator("#summary")).to_contain_text("9 notes")
    assert len(started) == 1
