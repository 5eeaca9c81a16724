"""Turn a statement into strict Markdown, which any renderer shows as its author meant.

A statement may be a docstring as well as Markdown. So a sign is markup only where it can be
nothing else: `2*3*4`, `__init__`, `<None>` and `5 $` are escaped, and short lines stay apart.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from itertools import groupby, pairwise, takewhile
from urllib.parse import unquote

from markdown_it import MarkdownIt

# It gives the address of the figure at this path, or nothing if there is no such figure.
Addresses = Callable[[str], str]

BLOCK_TAGS = (
    "blockquote|caption|center|dd|details|div|dl|dt|figcaption|figure|h[1-6]|hr|li|ol|p|pre|"
    "summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
INLINE_TAGS = "b|code|em|i|kbd|mark|small|span|strong|sub|sup|u"

_BLOCKS = MarkdownIt("zero").enable(["code", "fence", "list", "table"])
_NARROWEST_WRAP = 60  # characters: a shorter line was ended on purpose
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"

_FENCE = r"^ *(?P<fence>```+|~~~+)[^`\n]*\n.*?^ *(?P=fence)"
_CODE = r"(?P<ticks>`+)(?:[^`\n]|\n(?!\n))+?(?P=ticks)"
_TABLE = r"(?<![\"'])<table\b.*?</table>"
_COMMENT = r"(?<![\"'])<!--.*?-->"
_DISPLAYED = r"(?<![\"'$])\$\$(?=[^$]*\w)[^$]+\$\$"
_FORMULA = (
    r"(?<![\w\"$])\$(?![\s\"',.)])[^$]+(?<![\s\"(])\$(?!\w)"
    r"|(?<![\w\"$])(?<!\d )\$ [^$\n]*(?:\\[a-z]{2}|\^)[^$\n]*\$"  # with spaces, as notebooks allow
)
_FIGURE = (
    r"!\[(?P<alt>(?:[^][]|\[[^][]*\])*)\]"
    r"\(<?(?P<path>(?:[^()<>\n]|\([^()\n]*\))+?)>?(?: +\"[^\"\n]*\")?\)"
    r"|(?<![\"'])<img\s[^<>]*>"
)
_LINK = r"(?<![\w\]])\[[^][]+\]\(https?://[^\s()]+\)|<https?://[^\s<>]+>"
_EMPHASIS = (
    r"(?<![^\s(«'’>|])(?P<stars>\*{1,3})(?=[\w`$«])(?P<stressed>[^*]+)(?<![\s(])(?P=stars)(?!\w)"
)
_PAIR = rf"(?<![\"'])<(?P<tag>{INLINE_TAGS})(?: [^<>]*)?>(?=\S)(?P<tagged>[^<]+)</(?P=tag)>"
_UNDERSCORED = r"(?<!\S)_[^\W_][^\s_*<$`]*(?:\s+[^\s_*<$`]+)+_(?!\w)"  # several words: no name
_KEPT = rf"{_CODE}|{_LINK}|{_UNDERSCORED}|\\[$*_|]|&nbsp;|(?<![\"'])<br ?/?>"
_KEPT_IN_HTML = rf"{_KEPT}|</?(?:{BLOCK_TAGS}|{INLINE_TAGS}|a)(?:\s[^<>]*|/)?>|&#?\w+;"
_SIGN = r"[*$~]|<(?=[^\s=])|(?<![^\W_])_|_(?![^\W_])|\\(?![\w ])|&(?=#?\w+;)|(?<=\])[(:]"
_RULE_OR_UNDERLINED = r"-{3,}|[^\W_][^\n*_<$]*\n(?:={3,}|-{3,})"
_LABEL = r"\s*[\w'’]+(?: \([^()]*\))? ?(?::|--|->) "
_ITEM = r"\s*(?:[a-z][.)] |[•–—] |[:@]\w)"


def strict(prose: str, addresses: Addresses) -> str:
    """Return a statement as CommonMark, with tables and `$` formulas."""
    lines = _with_blocks_apart("\n".join(prose.splitlines()).expandtabs(4)).split("\n")
    tokens = _BLOCKS.parse("\n".join(lines))
    for token, following in reversed(list(pairwise(tokens))):
        start, end = token.map or (0, 0)
        if token.type == "table_open":
            lines[start:end] = [_escaped(line, addresses) for line in lines[start:end]]
        elif token.type == "paragraph_open" and following.content:
            bullet = lines[start].partition(following.content.partition("\n")[0])[0]
            text = _paragraph(following.content, addresses)
            lines[start:end] = [bullet + text.replace("\n", "\n" + " " * len(bullet))]
    return "\n".join(lines).strip("\n")


def figures_in(prose: str) -> list[str]:
    """Return the path of each figure of a statement."""
    found = re.finditer(rf"(?ms){_FENCE}|{_CODE}|(?P<figure>{_FIGURE})", prose)
    return [_figure(each)[1] for each in found if each["figure"]]


def as_text(prose: str) -> str:
    """Return a statement for a docstring: a figure is its description, a table a line a row."""

    def plain(found: re.Match[str]) -> str:
        if found["table"]:
            rows = re.findall(r"(?s)<tr\b.*?(?=<tr\b|</table>)", found["table"])
            return "\n".join(map(_row_as_text, rows))
        return _described(_figure(found)[0]) if found["figure"] else found[0]

    return re.sub(rf"(?ms){_FENCE}|{_CODE}|(?P<figure>{_FIGURE})|(?P<table>{_TABLE})", plain, prose)


def _row_as_text(row: str) -> str:
    cells = re.split(r"<t[dh]\b[^>]*>", row)[1:]
    texts = [html.unescape(re.sub(r"</?[a-z][^<>]*>", "", as_text(cell))) for cell in cells]
    return " | ".join(" ".join(text.split()) for text in texts)


def _with_blocks_apart(prose: str) -> str:
    """Put each HTML table and displayed formula on one line, and each drawing in a fence."""

    def on_one_line(found: re.Match[str]) -> str:
        if found["comment"]:
            return ""
        if found["table"]:
            return f"\n\n{' '.join(found[0].split())}\n\n"
        return " ".join(found[0].split()) if found["formula"] else found[0]

    blocks = f"(?P<comment>{_COMMENT})|(?P<table>{_TABLE})|(?P<formula>{_DISPLAYED})"
    lines = re.sub(f"(?ms){_FENCE}|{_CODE}|{blocks}", on_one_line, prose).split("\n")
    tokens = _BLOCKS.parse("\n".join(lines))
    taken = [range(*x.map) for x in tokens if x.map and x.type in ("fence", "table_open")]

    def is_prose(rank: int) -> bool:
        return bool(lines[rank].strip()) and not any(rank in each for each in taken)

    result = []
    for is_so, ranks in groupby(range(len(lines)), is_prose):
        group = [lines[rank] for rank in ranks]
        result += _with_fences(group) if is_so else group
    return "\n".join(result)


def _with_fences(lines: list[str]) -> list[str]:
    """Fence the lines whose columns matter: several that hold no word, or a console's."""
    if all(line.startswith("    ") for line in lines):
        return lines
    prompts = [rank for rank, line in enumerate(lines) if line.lstrip().startswith(">>> ")]
    if prompts:
        before, rest = lines[: prompts[0]], lines[prompts[0] :]
        console = list(takewhile(lambda line: _margin(line) >= _margin(rest[0]), rest))
        return [*_with_fences(before), *_fenced(console), *_with_fences(rest[len(console) :])]
    result = []
    for is_drawn, each in groupby(lines, _is_drawn):
        group = list(each)
        result += _fenced(group) if is_drawn and len(group) > 1 else group
    return result


def _fenced(lines: list[str]) -> list[str]:
    return ["```", *lines, "```"]


def _is_drawn(line: str) -> bool:
    return not re.search(r"[^\W\d_]{2}|`|\$.*\w|^ *(?:[-*]|\d+[.)]) .*\w", line)


def _paragraph(text: str, addresses: Addresses) -> str:
    first, _, rest = text.partition("\n")
    if re.fullmatch(_RULE_OR_UNDERLINED, text):
        return text
    if re.match(r"#{1,6} ", first) and rest:
        return f"{_escaped(first, addresses)}\n\n{_paragraph(rest.lstrip(), addresses)}"
    if first.startswith("> "):
        quoted = strict(re.sub(r"(?m)^ *> ?", "", text), addresses)
        return re.sub(r"(?m)^", "> ", quoted)
    if re.search(rf"(?m)^ *</?(?:{BLOCK_TAGS})(?:\s[^<>]*)?>$|\A<(?:{BLOCK_TAGS})\b.*</", text):
        return _escaped(text, addresses, is_html=True)
    escaped = _escaped(_with_line_breaks(text), addresses)
    return re.sub(r"(?<=\n)(?=[#>]|[-=]+ *(?:\n|$))|^(?=>)", r"\\", escaped)


def _with_line_breaks(text: str) -> str:
    """Mark the line ends that are not those of wrapped prose, and keep the margins after them."""
    lines = text.split("\n")
    result = lines[0]
    for line, following in pairwise(lines):
        if _is_wrapped(line, following):
            result += f"\n{following.lstrip()}"
        else:
            result += f"  \n{_NO_BREAK_SPACE * _margin(following)}{following.lstrip()}"
    return result


def _is_wrapped(line: str, following: str) -> bool:
    """Tell whether a line ends only because the next word had no room on it."""
    next_word = following.lstrip().partition(" ")[0]
    if len(f"{line} {next_word}") < _NARROWEST_WRAP or re.match(_ITEM, following):
        return False
    if re.match(_LABEL, following) and (next_word.istitle() or re.match(_LABEL, line)):
        return False
    if line.endswith(":"):
        return _margin(following) == _margin(line)
    return _margin(following) >= _margin(line)


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _escaped(text: str, addresses: Addresses, is_html: bool = False) -> str:
    """Escape each sign that is no markup, and give each figure its address."""

    def written(found: re.Match[str]) -> str:
        if found["figure"]:
            alt, path = _figure(found)
            address = addresses(path)
            if not address:
                return _escaped(_described(alt), addresses, is_html)
            return "![{}]({})".format(re.sub(r"[][\\*_<`$]", r"\\\g<0>", alt), address)
        if found["formula"]:
            dollars = "$$" if found[0].startswith("$$") else "$"
            return dollars + " ".join(found[0].strip("$").split()) + dollars
        for name in ("stressed", "tagged"):
            if found[name]:
                before, after = text[found.start() : found.start(name)], found.end(name)
                return (
                    before + _escaped(found[name], addresses, is_html) + text[after : found.end()]
                )
        if found["sign"]:
            return f"&#{ord(found[0])};" if is_html else f"\\{found[0]}"
        return found[0]

    kept = _KEPT_IN_HTML if is_html else _KEPT
    markup = f"(?P<figure>{_FIGURE})|(?P<formula>{_DISPLAYED}|{_FORMULA})|{_EMPHASIS}|{_PAIR}"
    return re.sub(f"{kept}|{markup}|(?P<sign>{_SIGN})", written, text)


def _figure(found: re.Match[str]) -> tuple[str, str]:
    """Return the description and the path of a figure, written in Markdown or in HTML."""
    pairs = re.findall(r"""(\w+)=("[^"]*"|'[^']*'|[^\s>]+)""", found["figure"])
    attributes = {
        name: html.unescape(value[1:-1] if value[0] in "\"'" else value) for name, value in pairs
    }
    if found["path"]:
        attributes = {"alt": found["alt"], "src": found["path"]}
    return " ".join(attributes.get("alt", "").split()), unquote(attributes.get("src", "").strip())


def _described(alt: str) -> str:
    return f"[Figure : {alt}]" if alt else "[Figure]"
