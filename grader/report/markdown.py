"""The report in Markdown, for a job summary or a release."""

from __future__ import annotations

import re

from grader.report import text
from grader.result import Result
from grader.text import printable


def escape(prose: str) -> str:
    """Prose that makes no markup, link, mention or formula."""
    inert = re.sub(r"([\\`*_[\]<>&|~#$!])", r"\\\1", printable(prose))
    return re.sub(r"@|:(?=//)|(?<=www)\.", "\\g<0>\u200b", inert).replace("\n", "  \n")


def fenced(lines: list[str], language: str = "text") -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
    return [fence + language, *lines, fence, ""]


def render(result: Result) -> str:
    lines = [f"# {escape(text.heading(result))}", "", f"**{text.mark_line(result)}**", ""]
    for verdict in result.verdicts:
        lines += [f"## {text.sign(verdict)} {escape(verdict.name)} : {text.score(verdict)}", ""]
        if verdict.problem:
            evidence = text.evidence(verdict.problem)
            lines += [*(fenced(evidence) if evidence else []), escape(verdict.problem.explanation), ""]
        for remark in verdict.remarks:
            lines += [f"Remarque : {escape(remark)}", ""]
    for remark in result.remarks:
        lines += [escape(remark), ""]
    return "\n".join(lines)
