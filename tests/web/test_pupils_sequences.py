"""Whatever a pupil does, in whichever order, nothing typed is lost and no mark is misplaced."""

import itertools
import random

import pytest
from lms import serving
from playwright.sync_api import expect
from screens import Pupil
from support import EX5

from grader.storage.archives import zipped

TITLES = {"ex5": "Exercice 5", "ex7": "Exercice 7"}
DEVOIRS = 5  # in the page
MOVES = "type type rewrite rewrite switch restart take_back open drop grade reload other_tab leave"
ROUNDS = 3  # each plays every move, in an order of its own


class Story:
    """Each move acts on the page, then says what must be there."""

    def __init__(self, launch, lms, folder, chance):
        self.launch, self.lms, self.folder, self.chance = launch, lms, folder, chance
        self.pupil = launch()
        self.numbers = itertools.count()
        self.starters = {}
        for name in reversed(TITLES):
            self.pupil.go_to(TITLES[name])
            self.starters[name] = self.pupil.code
        self.devoir = "ex5"
        self.codes = dict(self.starters)
        self.replaced = {name: set() for name in TITLES}
        self.right = set()  # the codes that have earned everything

    def new_code(self):
        is_right = self.devoir == "ex5" and self.chance.random() < 0.7
        return f"# {next(self.numbers)} é\n{EX5 if is_right else ''}"

    def put(self, code):
        self.replaced[self.devoir] |= {self.codes[self.devoir]} - {self.starters[self.devoir]}
        self.codes[self.devoir] = code

    def type(self):
        text = f"# {next(self.numbers)}\n"
        self.pupil.editor.press("ControlOrMeta+Home")
        self.pupil.editor.page.keyboard.insert_text(text)
        self.codes[self.devoir] = text + self.codes[self.devoir]

    def rewrite(self):
        self.put(self.new_code())
        self.pupil.write(self.codes[self.devoir])

    def switch(self):
        [self.devoir] = TITLES.keys() - {self.devoir}
        self.pupil.go_to(TITLES[self.devoir])

    def restart(self):
        self.put(self.starters[self.devoir])
        self.pupil.press("Recommencer")

    def take_back(self):
        if versions := self.pupil.versions():
            rank = self.chance.randrange(len(versions))
            self.put(versions[rank])
            self.pupil.button("Mes versions").click()
            self.pupil.button("Reprendre").nth(rank).click()
            expect(self.pupil.page.locator("#versions li")).to_have_count(0)

    def open(self):
        self.put(self.new_code())
        path = self.folder / f"{next(self.numbers)}-essai.py"
        path.write_text(self.codes[self.devoir], "utf-8")
        self.pupil.page.set_input_files("#opened", path)
        expect(self.pupil.status).to_contain_text(f"{path.name} est ouvert")

    def drop(self):
        """A ZIP, where the other devoir is still its starter."""
        self.put(self.new_code())
        files = self.starters | {self.devoir: self.codes[self.devoir]}
        path = self.folder / f"{next(self.numbers)}.zip"
        path.write_bytes(zipped({f"{name}.py": code.encode() for name, code in files.items()}))
        self.pupil.drop(path)
        expect(self.pupil.status).to_contain_text(f"{path.name} est ouvert")

    def grade(self):
        self.pupil.press("Corriger")
        if EX5 in self.codes[self.devoir]:
            self.right.add(self.codes[self.devoir])
            assert self.pupil.signs == "✓✓"

    def reload(self):
        self.pupil.editor.page.goto("about:blank")
        self.pupil.status.page.close()
        self.pupil = self.launch()
        self.pupil.go_to(TITLES[self.devoir])

    def other_tab(self):
        other = self.launch()
        other.go_to(TITLES[self.devoir])
        self.put(self.new_code())
        other.write(self.codes[self.devoir])
        expect(self.pupil.editor).to_contain_text(self.codes[self.devoir].partition("\n")[0])
        other.status.page.close()

    def leave(self):
        downloaded = "".join(self.pupil.leave().values())
        for name in TITLES:
            assert all(code in downloaded for code in {self.codes[name], *self.replaced[name]})
        assert self.pupil.page.evaluate("localStorage.length") == 0
        if self.lms:  # which gives it all back
            self.reload()
        else:
            self.codes, self.replaced = dict(self.starters), {name: set() for name in TITLES}

    def check(self):
        code, versions = self.pupil.code, self.pupil.versions()
        assert code == self.codes[self.devoir]
        assert self.replaced[self.devoir] <= {code, *versions}
        assert "✓" not in self.pupil.signs or code in self.right
        if self.lms:
            assert (self.lms.grade() or 0) == (100 / DEVOIRS if self.right else 0)


@pytest.mark.parametrize(("seed", "has_platform"), [(1, False), (2, True)])
def test_nothing_typed_is_ever_lost(seed, has_platform, context, pupils_page, tmp_path):
    chance = random.Random(seed)
    with serving(pupils_page.read_bytes()) as lms:
        lms.maximum = 100

        def launch():
            return lms.open(context) if has_platform else Pupil.at(context, pupils_page.as_uri())

        story = Story(launch, has_platform and lms, tmp_path, chance)
        moves = MOVES.split()
        rounds = [chance.sample(moves, len(moves)) for _ in range(ROUNDS)]
        for move in [*itertools.chain(*rounds), "switch"]:
            print(move)  # shown if it fails
            getattr(story, move)()
            story.check()
