"""What goes into a page, checked without building one. `tests/web` plays the pages."""

import re

import pytest

from grader.common.installation import PACKAGE, ours
from grader.site.build import document, runtimes
from grader.toolchain import bundling, parts

OUR_FILES = {path.relative_to(PACKAGE.parent).as_posix() for path in PACKAGE.rglob("*.py")}
# What came later than Chrome 109, Firefox 115 or Safari 16.4, by MDN's compatibility data.
TOO_RECENT = r"""(?x)
    \.(toSorted|toReversed|toSpliced|with|groupBy|withResolvers|fromAsync|canParse|isWellFormed
      |union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom
      |showPopover|checkVisibility|bytes)\(
  | \.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|forEach|reduce|flatMap|toArray)\(
  | \b(RegExp\.escape|Promise\.try|Iterator\.from|Uint8Array\.fromBase64|AbortSignal\.any)\b
  | \.(aria[A-Z]\w+|role)\b
"""


def files_imported_by(source):
    """Yield our files that a module imports as it loads."""
    lines = re.findall(r"(?m)^from (grader[\w.]*) import (\([^)]*|.*)", source.decode())
    for module, names in lines:
        for name in re.findall(r"\w+", names):
            steps = [*module.split("."), name]
            for length in range(1, len(steps) + 1):
                stem = "/".join(steps[:length])
                yield from {f"{stem}.py", f"{stem}/__init__.py"} & OUR_FILES


@pytest.mark.parametrize(
    ("patterns", "entries"),
    [
        (parts._WORKER_MODULES, ["runner/wasm/child.py", "site/engine/console.py"]),
        (
            runtimes.PUPILS_ENGINE,
            ["site/engine/serving.py", "site/engine/pupil.py", "storage/archives.py"],
        ),
        (
            runtimes.PUPILS_ENGINE + runtimes.TEACHERS_ENGINE,
            [f"site/engine/{x}.py" for x in ("teacher", "exercises", "showing", "workshop")],
        ),
    ],
    ids=["worker", "pupil", "teacher"],
)
def test_an_interpreter_is_given_every_module_that_it_starts_with(patterns, entries):
    assert [pattern for pattern in patterns if not any(PACKAGE.glob(pattern))] == []
    given = ours(*patterns)
    needed = [f"grader/{entry}" for entry in entries]
    for file in needed:
        assert file in given
        needed += set(files_imported_by(given[file])).difference(needed)
    assert len(needed) > 10


def test_a_script_cannot_close_its_own_element():
    assert document._inline('"</SCRIPT><!--" + (a < b)') == r'"\x3c/SCRIPT>\x3c!--" + (a < b)'


def test_the_licences_of_an_installed_library_are_found():
    assert "MIT License" in runtimes._installed_licence("charset-normalizer")


def test_our_scripts_use_nothing_too_recent_for_the_oldest_browsers():
    found = [
        f"{path.relative_to(bundling.TYPESCRIPT)}: {match.group()}"
        for path in bundling.TYPESCRIPT.rglob("*.ts*")
        for match in re.finditer(TOO_RECENT, path.read_text("utf-8"))
    ]
    assert found == []
