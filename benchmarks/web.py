"""Time the pages and Deno beside the command line. It needs `[web,web-tests]`, and Chromium."""

from __future__ import annotations

import argparse
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from benchmarks.copies import COPIES, GRADER, folder_with, pupils, source, whole_class
from benchmarks.measuring import ROOT, Job
from benchmarks.speed import Key, compare

SOLUTION = ROOT / "exemples/maximum.py"
FILES = {"right file": source({}), "one slip": source(COPIES["timed"]["known"])}
# Seconds from the click to the first mark of a class, and to the end, by the page's own clock.
CLICK = """(selector) => new Promise((resolve) => {
    const button = document.querySelector(selector ?? "#grade"), start = performance.now();
    const elapsed = () => (performance.now() - start) / 1000;
    const busy = document.querySelector("[aria-busy]") ?? button;
    let first;
    const look = () => {
        if (document.querySelector("#first-marks")) first ??= elapsed();
        if ([busy.ariaBusy, busy.ariaDisabled].includes("false")) resolve([first, elapsed()]);
    };
    button.click();
    new MutationObserver(look).observe(busy, { attributes: true, childList: true, subtree: true });
})"""
# Seconds from the start of the page's loading.
READY = """() => new Promise((resolve) => setInterval(() => {
    const isReady = document.querySelector("#status")?.textContent.includes("Python est prêt");
    if (isReady) resolve(performance.now() / 1000);
}, 10))"""


class Round:
    """One visit of each kind to a checkout's pages, in a browser that has never seen them."""

    def __init__(self, browser: BrowserContext, sites: Path, checkout: Path) -> None:
        self.took: dict[Key, float] = {}
        self._browser, self._sites, self._checkout = browser, sites, checkout

    def _note(self, work: str, seconds: float, doer: str = "") -> None:
        self.took[work, doer or self._checkout.name] = seconds

    def _beside(self, work: str, command: Job) -> None:
        if self._checkout == ROOT:
            self._note(work, command.seconds(), "command")

    def _open(self, site: str, address: str) -> Page:
        for page in self._browser.pages[1:]:
            page.close()
        time.sleep(1)
        page = self._browser.new_page()
        page.goto(f"{(self._sites / site / 'index.html').as_uri()}#{address}", wait_until="commit")
        return page

    def as_a_pupil(self) -> None:
        page = self._open("eleves", "knn")
        self._note("pupil's page, first visit", page.evaluate(READY))
        for name, code in FILES.items():
            page.locator(".cm-content").press("ControlOrMeta+a")
            page.keyboard.insert_text(code.decode())
            time.sleep(3)  # a pupil reads, and types
            self._note(name, page.evaluate(CLICK)[1])
            assert "Note indicative" in page.inner_text("#status")
            time.sleep(1)
            self._beside(name, Job([*GRADER, "knn.py"], folder_with(self._sites, code)))
        page = self._open("eleves", "knn")
        ready = page.evaluate(READY)
        self._note("pupil's page, second visit", ready)
        self._note("second visit, and a slip graded at once", ready + page.evaluate(CLICK)[1])

    def with_a_class(self) -> None:
        job = whole_class(self._sites, pupils(35), self._checkout)
        page = self._open("professeur", "classe")
        self._note("teacher's page, opened", page.evaluate(READY))
        page.set_input_files("#copies-folder", job.folder / "copies")
        page.select_option("#assignment", "knn")
        first, whole = page.evaluate(CLICK)
        assert "35 notes" in page.inner_text("#summary")
        self._note("35 copies, page", whole)
        self._note("35 copies, page, first mark", first or whole)
        self._note("35 copies, page, again", page.evaluate(CLICK)[1])
        page.close()
        self._beside("35 copies, page", job)
        under_deno = replace(job, command=[*job.command, "--confinement", "wasm"])
        self._note("35 copies, Deno", under_deno.seconds())
        self._beside("35 copies, Deno", job)

    def with_a_solution(self) -> None:
        page = self._open("professeur", "exercices")
        page.evaluate(READY)
        page.fill("#solution", SOLUTION.read_text("utf-8"))
        self._note("import", page.evaluate(CLICK, "main .main")[1])
        assert "✓ Devoir" in page.inner_text(".summary")
        words = ["nouveau", "maximum", "--depuis", str(SOLUTION)]
        self._beside("import", Job([*GRADER, *words], Path(tempfile.mkdtemp(dir=self._sites))))


def played(playwright: Playwright, sites: Path, checkout: Path) -> dict[Key, float]:
    profile, chromium = tempfile.mkdtemp(dir=sites), shutil.which("chromium")
    with playwright.chromium.launch_persistent_context(profile, executable_path=chromium) as opened:
        visits = Round(opened, sites, checkout)
        visits.as_a_pupil()
        visits.with_a_class()
        if checkout == ROOT:
            visits.with_a_solution()
    return visits.took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--against", type=Path, nargs="*", default=[], help="earlier checkouts")
    options = parser.parse_args()
    times: dict[Key, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        checkouts = [ROOT, *map(Path.resolve, options.against)]
        sites = {checkout: folder_with(Path(root), source({})) for checkout in checkouts}
        for checkout, folder in sites.items():
            for words in (
                "site eleves",
                "site professeur --professeur",
                "knn.py --confinement wasm",
            ):
                Job([*GRADER, *words.split()], folder, checkout).seconds()
        for _ in range(options.rounds):
            for checkout, folder in sites.items():
                for key, seconds in played(playwright, folder, checkout).items():
                    times[key].append(seconds)
    compare("Work", {key: statistics.median(each) for key, each in times.items()})


main()
