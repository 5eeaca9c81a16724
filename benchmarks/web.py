"""Time the pages and Deno beside the command line. It needs `[web,web-tests]`, and Chromium."""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.copies import COPIES, folder_with, pupils, source, whole_class
from benchmarks.measuring import Job, table

GRADER = [sys.executable, "-m", "grader"]
SOLUTION = Path(__file__).parent.parent / "exemples/maximum.py"
FILES = {"right file": source({}), "one slip": source(COPIES["timed"]["known"])}
# Seconds from the click to the end of the work, by the page's own clock.
CLICK = """(selector) => new Promise((resolve) => {
    const button = document.querySelector(selector ?? "#grade"), start = performance.now();
    const stop = () => resolve((performance.now() - start) / 1000);
    const busy = document.querySelector("[aria-busy]") ?? button;
    const look = () => [busy.ariaBusy, busy.ariaDisabled].includes("false") && stop();
    new MutationObserver(look).observe(busy, { attributes: true });
    button.click();
})"""

Times = dict[str, list[float]]


def wait_for_python(page: Page) -> None:
    page.get_by_text("Python est prêt").wait_for(timeout=120_000)


def time_the_pupil(browser: Browser, root: Path, times: Times) -> None:
    with browser.new_context() as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(f"{(root / 'eleves/index.html').as_uri()}#knn", wait_until="commit")
        page.locator(".cm-content").press("a")
        times["editor"].append(time.perf_counter() - start)
        wait_for_python(page)
        times["Python"].append(time.perf_counter() - start)
        for name, code in FILES.items():
            page.locator(".cm-content").press("ControlOrMeta+a")
            page.keyboard.insert_text(code.decode())
            for attempt in ("first ", ""):
                time.sleep(2)  # a pupil reads, and types
                times[f"{attempt}{name}, page"].append(page.evaluate(CLICK))
            assert "Note indicative" in page.inner_text("#status")
            time.sleep(1)
            command = Job([*GRADER, "knn.py"], folder_with(root, code))
            times[f"{name}, native"].append(command.seconds())


def time_the_class(browser: Browser, root: Path, times: Times) -> None:
    job = whole_class(root, pupils(35))
    times["class, native"].append(job.seconds())
    times["class, Deno"].append(Job([*job.command, "--confinement", "wasm"], job.folder).seconds())
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((root / "professeur/index.html").as_uri())
        wait_for_python(page)
        page.set_input_files("#copies-folder", job.folder / "copies")
        page.select_option("#assignment", "knn")
        times["class, page"].append(page.evaluate(CLICK))
        assert "35 notes" in page.inner_text("#summary")


def time_an_import(browser: Browser, root: Path, times: Times) -> None:
    with tempfile.TemporaryDirectory() as pack:
        words = ["nouveau", "maximum", "--depuis", str(SOLUTION), "--pack", pack]
        times["import, native"].append(Job([*GRADER, *words], root).seconds())
    with browser.new_context() as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(f"{(root / 'professeur/index.html').as_uri()}#exercices")
        wait_for_python(page)
        times["teacher's page, Python ready"].append(time.perf_counter() - start)
        page.fill("#solution", SOLUTION.read_text("utf-8"))
        times["import, page"].append(page.evaluate(CLICK, "main .main"))
        assert "✓ Devoir" in page.inner_text(".summary")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        root = Path(name)
        for words in (["eleves"], ["professeur", "--professeur"]):
            Job([*GRADER, "site", *words], root).seconds()
        Job([*GRADER, "knn.py", "--confinement", "wasm"], folder_with(root, source({}))).seconds()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(parser.parse_args().rounds):
            time_the_pupil(browser, root, times)
            time_the_class(browser, root, times)
            time_an_import(browser, root, times)
        size = (root / "eleves/index.html").stat().st_size / 1e6
    took = {name: statistics.median(each) for name, each in times.items()}
    table(["Work", "Seconds"], [[name, f"{seconds:.2f}"] for name, seconds in took.items()])
    targets = [
        ("editor, in seconds", took["editor"], 1),
        ("pupil's page, in MB", size, 12),
        *((f"{x}, page / native", took[f"{x}, page"] / took[f"{x}, native"], 1) for x in FILES),
        ("class, Deno / native", took["class, Deno"] / took["class, native"], 4),
        ("class, page / native", took["class, page"] / took["class, native"], 4),
        ("import, page / native", took["import, page"] / took["import, native"], 4),
    ]
    rows = [
        [name, f"{value:.3g}", f"{bound}", "met" if value <= bound else "MISSED"]
        for name, value, bound in targets
    ]
    table(["Measure", "Value", "At most", ""], rows)


main()
