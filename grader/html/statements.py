"""Render a statement as HTML in which nothing can run, or fetch anything.

The teacher's page imports this module in WebAssembly, so its libraries must be pure Python.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from justhtml import Decide, EditAttrs, JustHTML, Node
from justhtml.transforms import TransformSpec
from justhtml.transforms.spec import DecideAction
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.html.prose import BLOCK_TAGS, INLINE_TAGS, strict

IMAGES = {
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_MATH_TAGS = (
    "math|menclose|mfrac|mi|mn|mo|mover|mpadded|mphantom|mroot|mrow|mspace|msqrt|mstyle|msub|"
    "msubsup|msup|mtable|mtd|mtext|mtr|munder|munderover"
)
_MATH_ATTRIBUTES = (
    "accent|columnalign|display|displaystyle|fence|form|linethickness|lspace|mathvariant|maxsize|"
    "minsize|movablelimits|rspace|scriptlevel|stretchy|width"
)
# No tag here may hold raw text, as `style` does: text is then escaped wherever a browser puts it.
_TAGS = {"html": f"{BLOCK_TAGS}|{INLINE_TAGS}|a|br|img", "math": _MATH_TAGS}  # by namespace
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"alt", "src"},
    "ol": {"start"},
    "td": {"colspan", "rowspan", "style"},
    "th": {"colspan", "rowspan", "scope", "style"},
    **{tag: set(_MATH_ATTRIBUTES.split("|")) for tag in _MATH_TAGS.split("|")},
}
_ADDRESSES = {"href": r"https?://", "src": r"data:image/[\w+]+;base64,"}
_ALIGNMENT = r"(?i)(?:^|;)\s*text-align\s*:\s*([a-z-]+)\s*(?:;|!|$)"
_OPENS_APART = {"target": "_blank", "rel": "noopener noreferrer"}
_MAX_CLEANINGS = 5
_TOP_HEADING = 3  # the page and the devoir have the levels above


def render(prose: str, figures: Mapping[str, bytes]) -> Markup:
    """Return a statement's HTML, which holds its figures. They are given by their paths."""
    html = _settled(_MARKDOWN.render(self_contained(prose, figures)))
    return Markup(_with_lower_headings(html.replace("<p></p>", "")))


def self_contained(prose: str, figures: Mapping[str, bytes]) -> str:
    """Return a statement as strict Markdown, which holds its figures."""

    def address(path: str) -> str:
        if re.fullmatch(rf"{_ADDRESSES['src']}[\w+/=]+", path):
            return path
        return image_address(path, figures[path]) if path in figures else ""

    return strict(prose, address)


def image_address(name: str, data: bytes) -> str:
    """Return the `data:` address of an image, or nothing if this file is not named as one."""
    kind = IMAGES.get(PurePosixPath(name).suffix.lower())
    return f"data:{kind};base64,{base64.b64encode(data).decode()}" if kind else ""


def _settled(html: str) -> str:
    """Clean some HTML until it stays the same: with a tag removed, the others may nest anew."""
    for _ in range(_MAX_CLEANINGS):
        before, html = html, _cleaned(html)
        if html == before:
            break
    return html


def _cleaned(html: str) -> str:
    """Return some HTML with its tags balanced, and only the allowed tags and attributes.

    The library's own policy would drop all MathML, so ours takes its place.
    """
    policy: list[TransformSpec] = [Decide("*", _fate_of), EditAttrs("*", _harmless_attributes)]
    return JustHTML(html, fragment=True, sanitize=False, transforms=policy).to_html(pretty=False)


def _fate_of(node: Node) -> DecideAction:
    """Keep text and allowed tags. Another tag leaves what it holds, unless that is code."""
    if node.name in ("#document-fragment", "#text"):
        return Decide.KEEP
    if node.namespace in _TAGS and re.fullmatch(_TAGS[node.namespace], node.name):
        return Decide.KEEP
    is_shown = node.children and node.name not in ("script", "style")
    return Decide.UNWRAP if is_shown else Decide.DROP


def _harmless_attributes(node: Node) -> dict[str, str | None]:
    kept: dict[str, str | None] = {}
    for name, value in (node.attrs or {}).items():
        if name in _ATTRIBUTES.get(node.name, ()):
            kept[name] = _if_harmless(name, value or "")
    if node.name == "a":
        kept.update(_OPENS_APART)
    return {name: value for name, value in kept.items() if value is not None}


def _if_harmless(attribute: str, value: str) -> str | None:
    if attribute == "style":
        alignment = re.search(_ALIGNMENT, value)
        return f"text-align:{alignment[1]}" if alignment else None
    return value if re.match(_ADDRESSES.get(attribute, ""), value) else None


def _with_lower_headings(html: str) -> str:
    shift = _TOP_HEADING - int(min(re.findall(r"<h(\d)>", html), default=1))
    return re.sub(r"<(/?)h(\d)>", lambda tag: f"<{tag[1]}h{min(int(tag[2]) + shift, 6)}>", html)


def _formula(latex: str, options: dict[str, Any]) -> str:
    """Return a formula as MathML, or as it is written if it cannot be read."""
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the library's errors have no common base
        return f"<code>{escape(latex)}</code>"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Let an SVG figure through. Every address is checked once the HTML is written."""
        return True


# With no HTML blocks, a formula or a figure is also read in a cell of an HTML table.
_MARKDOWN = _Markdown("commonmark").enable("table").disable("html_block")
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
