"""The pages are for Chrome 109, Firefox 115 and Safari 16.4. An older browser is told so."""

import re

import pytest
from playwright.sync_api import expect
from screens import Screen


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
