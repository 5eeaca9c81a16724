"""The report in Markdown, for a job summary or a release."""

from __future__ import annotations

import html
import re

from grader.common.text import printable
from grader.model.result import Result, Trace, Verdict
from grader.report import feedback


def render(result: Result) -> str:
    paragraphs = [f"# {escape(feedback.heading(result))}", f"**{feedback.mark_line(result)}**"]
    for verdict in result.verdicts:
        paragraphs += _section(verdict)
    paragraphs += map(escape, result.remarks)
    return "\n\n".join(paragraphs) + "\n"


def _section(verdict: Verdict) -> list[str]:
    paragraphs = [f"## {feedback.sign(verdict)} {escape(verdict.name)} : {feedback.score(verdict)}"]
    if verdict.problem:
        quotations = feedback.quotations(verdict.problem)
        if quotations:
            paragraphs.append(fenced(quotations))
        paragraphs.append(escape(verdict.problem.explanation))
    if verdict.answer:
        paragraphs.append(fenced(printable(verdict.answer).split("\n")))
    if verdict.justification:
        paragraphs.append(escape(verdict.justification.sentence))
    paragraphs += [f"Remarque : {escape(remark)}" for remark in verdict.remarks]
    trace = verdict.problem and verdict.problem.trace
    return paragraphs + (_folded(trace) if trace else [])


def _folded(trace: Trace) -> list[str]:
    """Put a trace in a section that is closed until the reader opens it."""
    summary = f"<details><summary>{html.escape(printable(trace.title))}</summary>"
    return [summary, fenced(feedback.table(trace)), "</details>"]


def escape(prose: str) -> str:
    """Escape prose, so that it makes no markup, link, mention or formula."""
    inert = re.sub(r"([\\`*_[\]<>&|~#$!])", r"\\\1", printable(prose))
    return re.sub(r"@|:(?=//)|(?<=www)\.", "\\g<0>\u200b", inert).replace("\n", "  \n")


def fenced(lines: list[str], language: str = "text") -> str:
    """Put lines in a code block, whose fence is longer than any that they hold."""
    code = "\n".join(lines)
    longest = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{code}\n{fence}"
