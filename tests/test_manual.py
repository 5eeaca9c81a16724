"""Run what the manual shows: each `console` block, and each file that a comment names."""

import re
import shlex
import shutil
import sys

import pytest
from support import ROOT, run, slow_if, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = r"(?:<!-- (\+ )?(\S+) -->\n)?```(\w+)\n(.*?)```"


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=slow_if(page.name != "README.md"))
        for page in PAGES
        if "```console" in page.read_text("utf-8")
    ],
)
def test_the_commands_of_a_page_work(page, tmp_path):
    shutil.copytree(ROOT / "exemples", tmp_path / "exemples")
    shutil.copy(ROOT / "exemples/ex5.py", tmp_path)
    for appended, file, language, body in re.findall(BLOCK, page.read_text("utf-8"), re.DOTALL):
        if file:
            write(
                tmp_path, {file: ((tmp_path / file).read_text("utf-8") if appended else "") + body}
            )
        for shown in re.split(r"(?m)^\$ ", body)[1:] if language == "console" else []:
            command, _, output = shown.partition("\n")
            words = shlex.split(command.removeprefix("python -m "))
            done = run(tmp_path, *words, python=(sys.executable, "-m"))
            grades_a_file = words[1].endswith((".py", "/copie"))
            assert done.returncode <= grades_a_file, (command, done.stdout, done.stderr)
            assert output in done.stdout.replace("\\", "/")


def test_the_readme_shows_the_real_first_output():
    command, output = re.search(
        r"grader (\S+)\n```\n\n```text\n(.*?)```", PAGES[0].read_text("utf-8"), re.S
    ).groups()
    assert run(ROOT, command).stdout == output


def test_each_form_is_shown_by_lines_of_the_exercise_that_it_links_to():
    page = (ROOT / "docs/format.md").read_text("utf-8")
    excerpts = re.findall(r"\]\(\.\./(exercices/\w+\.yml)\).*?```yaml\n(.*?)```", page, re.S)
    assert len(excerpts) == 9
    for file, excerpt in excerpts:
        assert set(excerpt.split("\n")) <= set((ROOT / file).read_text("utf-8").split("\n")), file


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def anchors_of(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
