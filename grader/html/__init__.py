"""The HTML pages: each is one file that needs no network, and escapes all that pupils wrote.

This module renders `templates/`, and `sheets` writes a page for each pupil. `statements` renders
a statement, once `prose` has made strict Markdown of it. `drawings` draws trees and graphs.
"""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.common.text import counted, fold, listed, number, printable
from grader.report import feedback

_LEXER = PythonLexer(stripnl=False)
_WORD = r"[A-ZÀ-Ý]?[^\W\d_A-ZÀ-Ý]{2,}|[A-ZÀ-Ý]{2,}"  # `LeaMartin` and `lea_martin` each have two
_NOT_NAMES = {*dir(builtins), *keyword.kwlist, "le", "la", "les", "de", "du", "des", "et", "un"}


def template(name: str) -> jinja2.Template:
    return _environment().get_template(f"{name}.html")


def templates_of(package: str) -> jinja2.Environment:
    """Return a package's templates, which escape their values and fail on an unknown name."""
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
    environment = templates_of("grader.html")
    environment.finalize = _printable
    environment.filters.update(
        number=number,
        counted=counted,
        listed=listed,
        highlighted=_highlighted,
        names_marked=_names_marked,
    )
    colours = _formatter().get_token_style_defs(".code")  # type: ignore[no-untyped-call]
    environment.globals.update(feedback=feedback, code_style=Markup("\n".join(colours)))
    return environment


def _printable(value: object) -> object:
    return printable(value) if type(value) is str else value


def _highlighted(code: str, marked: Collection[int] = ()) -> Markup:
    return Markup(highlight(printable(code).rstrip(), _LEXER, _formatter(*marked)))


@lru_cache
def _formatter(*marked: int) -> HtmlFormatter[str]:
    return HtmlFormatter(
        linenos="inline", cssclass="code", style="friendly", wrapcode=True, hl_lines=marked
    )


def _names_marked(html: Markup, everybody: Iterable[str], authors: Iterable[str]) -> Markup:
    """Mark the names that pupils' code or files may bring into some HTML, so that they can hide.

    A word in lower case counts only if it is its authors' name: a class may have an Iris.
    """
    names, own = (set(re.findall(_WORD, fold(" ".join(x)))) for x in (everybody, authors))

    def marked(found: re.Match[str]) -> str:
        word = found[0]
        is_a_name = fold(word) in (own - _NOT_NAMES if word.islower() else names)
        return f'<span class="name"><span>{word}</span></span>' if is_a_name else word

    return Markup(re.sub(rf"<[^>]*>|&#?\w+;|{_WORD}", marked, html))
