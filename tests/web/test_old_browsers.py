"""The pages are for Chrome 109, Firefox 115 and Safari 16.4. An older browser is told so."""

import re

import pytest
from playwright.sync_api import expect
from screens import Screen

from grader.toolchain.bundling import GLUE

# What came later in one of the three, by MDN's compatibility data.
TOO_RECENT = r"""(?x)
    \.(toSorted|toReversed|toSpliced|with|groupBy|withResolvers|fromAsync|canParse|isWellFormed
      |union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom
      |showPopover|checkVisibility|bytes)\(
  | \.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|forEach|reduce|flatMap|toArray)\(
  | \b(RegExp\.escape|Promise\.try|Iterator\.from|Uint8Array\.fromBase64|AbortSignal\.any)\b
  | \.(aria[A-Z]\w+|role)\b
"""


def test_our_scripts_use_nothing_more_recent():
    found = [
        f"{path.relative_to(GLUE)}: {match.group()}"
        for path in GLUE.rglob("*.ts")
        for match in re.finditer(TOO_RECENT, path.read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize("page", ["pupils_page", "teachers_page"])
@pytest.mark.parametrize(
    "ageing",
    [
        "delete window.WebAssembly",
        "delete WebAssembly.Tag",
        "delete window.DecompressionStream",
        "CSS.supports = () => false",
    ],
)
def test_an_older_browser_is_told_so_and_shown_nothing_else(page, ageing, context, request):
    context.add_init_script(ageing)
    screen = Screen.at(context, request.getfixturevalue(page).as_uri())
    expect(screen.page.locator("body > :visible")).to_have_text([re.compile("trop ancien")])
