"""Whatever a copy has become, it is graded, or refused in French. The grader never breaks down."""

import contextlib
import html
import json
import random
import re
import textwrap

import pytest
from support import RIGHT, grade_code, notebook, quick_grader, samples

from grader.common.errors import GraderError
from grader.diagnosis.syntax import explain_syntax
from grader.report import data, feedback, junit, markdown
from grader.submission.linking import link
from grader.submission.module import Module, resolve
from grader.submission.pieces import Kind
from grader.submission.programs import PROGRAM
from grader.submission.reading import read_blocks

pytestmark = pytest.mark.timeout(600)

SEEDS = range(4)
READ, GRADED = 1200, 30  # copies for each seed
SAMPLES = [
    sample
    for sample in samples()
    if sample.get("code") and sample.get("expect") and not sample.get("containment")
]
TOKENS = r"""
    def class return if else elif for while in import from lambda try except with as
    pass ... ??? ___ None global nonlocal yield await async del assert match case type
    ( ) [ ] { } : , . = == := -> * ** @ # ; \ ' " ''' f" f'{ >>> ``` % !
    input() print exit() self __name__ 0 -1 1e999 0x 007 é ² « » ’ … <<<<<<< =======
"""
WORDS = [
    *TOKENS.split(),
    *['"""', "<![x]>", "<![ ]>", "<!>", "<?", "&#" + "9" * 5000 + ";"],
    *["\n", "\n\n", " ", "    ", "\t", "\r", "\f", "\v", "\0", "\x1a", "\x85", "\u00a0", "\u2028"],
    *["\ufeff", "\u202e", "😀", "<p>", "</pre>", "<!--", "<![", "&#", "&#xD800;", "&nbsp;"],
    *["from . import x", "from math import *", "from __future__ import braces", "(" * 120],
    *['f"{d["a"]}"', "except A, B:", "def f[T](x):", "# coding: klingon", "9" * 5000],
]
JSON_VALUES = [None, 1, True, "", "x", "\ud800", [], [None], [1, "a"], [[]], {}, {"a": 1}, 1e999]


def code_of(sample):
    return "\n".join([*(RIGHT[name] for name in sample.get("with", [])), sample["code"]])


def with_other_tokens(text, chance):
    tokens = re.findall(r"\w+|\s|.", text) or [""]
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        start = chance.randrange(len(tokens) + 1)
        end = start + chance.choice([0, 1, 1, 1, 2, 10])
        new = chance.choice([[], [chance.choice(WORDS)], [chance.choice(tokens or [""])]])
        tokens[start:end] = new
    return "".join(tokens)


def with_other_lines(text, chance):
    lines = text.split("\n")
    rank = chance.randrange(len(lines))
    line = lines.pop(rank)
    new = [[], [line, line], [line.lstrip()], [" " * chance.randint(1, 5) + line], ["\t" + line]]
    rank = chance.choice([rank, rank, chance.randrange(len(lines) + 1)])
    return "\n".join([*lines[:rank], *chance.choice(new), *lines[rank:]])


def with_other_bytes(content, chance):
    start = chance.randrange(len(content) + 1)
    end = start + chance.choice([0, 1, 4, len(content)])
    return content[:start] + chance.randbytes(chance.choice([0, 1, 1, 3])) + content[end:]


def with_other_json(value, chance):
    if not value or not isinstance(value, (list, dict)) or chance.random() < 0.15:
        return chance.choice(JSON_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_other_json(value[key], chance)
    return value


def as_a_notebook(code, chance):
    cells = [*re.split(r"\n(?=\S)", code), {"cell_type": "markdown", "source": ["# Titre"]}]
    document = json.loads(notebook(*cells, "%timeit 1\n!ls"))
    document["metadata"] = {"kernelspec": {"language": "python"}}
    return json.dumps(with_other_json(document, chance) if chance.random() < 0.4 else document)


def as_a_page(code, chance):
    lines = [html.escape(line).replace("  ", "&nbsp; ") for line in code.split("\n")]
    page = chance.choice([f"<p>{'<br>'.join(lines)}</p>", f"<html><pre>{html.escape(code)}</pre>"])
    return page + chance.choice(WORDS)


def as_pasted(code, chance):
    numbered = "\n".join(f"{n:2} {line}" for n, line in enumerate(code.split("\n"), 1))
    prompted = re.sub(r"(?m)^(?= )", "... ", re.sub(r"(?m)^(?=\S)", ">>> ", code))
    margins = [textwrap.indent(code, margin) for margin in ("> ", " ", "    ")]
    return chance.choice([numbered, prompted, *margins])


FORMS = [
    *[(".py", lambda code, chance: code)] * 3,
    (".ipynb", as_a_notebook),
    (".md", lambda code, chance: f"# Mon travail\n\nVoici :\n\n```python\n{code}\n```\nMerci !"),
    (".txt", as_pasted),
    (".html", as_a_page),
]


def damaged_copies(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        sample, (suffix, form) = chance.choice(SAMPLES), chance.choice(FORMS)
        damage = chance.choice([with_other_tokens, with_other_lines])
        text = form(damage(code_of(sample), chance), chance)
        if chance.random() < 0.2:
            text = with_other_tokens(text, chance)
        content = text.encode(chance.choice([*["utf-8"] * 6, "cp1252", "utf-16"]), "replace")
        if chance.random() < 0.15:
            content = with_other_bytes(content, chance)
        yield f"copie{suffix}", content, next(iter(sample["expect"]))


@contextlib.contextmanager
def refused_at_worst(name, content):
    try:
        yield
    except GraderError as error:
        assert name.encode() in str(error).encode()
    except Exception as error:
        raise AssertionError(f"{name}: {content!r}") from error


def read(name, content):
    module = Module(name, read_blocks(name, content))
    for piece in module.of_kind(Kind.BROKEN):
        assert explain_syntax(piece).explanation
    for function in filter(None, (resolve(module, x) for x in [*module.names, PROGRAM])):
        link(function)


def graded(name, content, exercise):
    result = grade_code(content, name, quick_grader(), exercises=[exercise], traces=True)
    assert not result.crashes, result.crashes[0]
    assert result.mark is None or 0 <= result.mark <= 20
    for report in (data, feedback, junit, markdown):
        text = report.render(result)
        assert "panne" not in text and "erreur interne" not in text
        text.encode()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_copy_is_read_or_refused(seed):
    for name, content, _ in damaged_copies(seed, READ):
        with refused_at_worst(name, content):
            read(name, content)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_copy_is_graded_or_refused(seed):
    for name, content, exercise in damaged_copies(f"graded {seed}", GRADED):
        with refused_at_worst(name, content):
            graded(name, content, exercise)
