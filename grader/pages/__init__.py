"""The HTML pages: each is one file that needs no network, and escapes all that pupils wrote."""

from __future__ import annotations

from functools import cache

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.report import feedback
from grader.text import counted, listed, number, printable

_LEXER = PythonLexer(stripnl=False)
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(
    linenos="inline", cssclass="code", style="friendly", wrapcode=True
)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


def _highlighted(code: str) -> Markup:
    return Markup(highlight(printable(code).rstrip(), _LEXER, _FORMATTER))


def templates_of(package: str) -> jinja2.Environment:
    """They escape what they are given, and fail on a name that they are not."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@cache
def _environment() -> jinja2.Environment:
    environment = templates_of("grader.pages")
    environment.finalize = _shown
    environment.filters.update(
        number=number, counted=counted, listed=listed, highlighted=_highlighted
    )
    colours = _FORMATTER.get_token_style_defs(".code")  # type: ignore[no-untyped-call]
    environment.globals.update(feedback=feedback, code_style=Markup("\n".join(colours)))
    return environment


def template(name: str) -> jinja2.Template:
    return _environment().get_template(f"{name}.html")
