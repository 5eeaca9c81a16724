"""The report that a pupil reads in a terminal. Its feedback lines are those of every other format too."""

from __future__ import annotations

import re
import textwrap

from grader.result import Problem, Result, Status, Verdict
from grader.text import number, printable, shorten

SIGNS = {Status.PASSED: "✓", Status.UNGRADED: "?"}
_COLOURS = {Status.PASSED: "32", Status.UNGRADED: "33"}
_WIDTH = 96


def heading(result: Result) -> str:
    return printable(" · ".join(filter(None, [result.file, result.title]))).replace("\n", " ")


def sign(verdict: Verdict) -> str:
    return SIGNS.get(verdict.status, "✗")


def score(verdict: Verdict) -> str:
    return "non évalué" if verdict.status is Status.UNGRADED else f"{number(verdict.points)}/{number(verdict.out_of)}"


def mark_line(result: Result) -> str:
    if result.mark is None:
        return "Pas de note tant qu'un exercice n'est pas évalué."
    return f"Note{' indicative' * result.indicative} : {number(result.mark)}/{number(result.scale)}"


def evidence(problem: Problem) -> list[str]:
    """The call, the line and what was printed: lines to show as they are."""
    lines = []
    if problem.counterexample:
        call, expected, got = problem.counterexample
        lines += [call, f"attendu : {expected}", f"obtenu  : {got}"]
    if problem.printed.strip():
        printed = problem.printed.strip("\n").split("\n")
        shown = [shorten(line, 80) for line in printed[:4]] + ["…"] * (len(printed) > 4)
        lines += [f"{'affiché :' if rank == 0 else '':9} {line}" for rank, line in enumerate(shown)]
    if problem.place:
        lines += [f"{problem.place} :", f"    {shorten(problem.place.code.strip(), 200)}"]
    return [printable(line).replace("\n", "\\n") for line in lines]


def feedback(verdict: Verdict) -> list[str]:
    problem = verdict.problem
    lines = [*evidence(problem), *wrap(problem.explanation)] if problem else []
    return lines + [line for remark in verdict.remarks for line in wrap(f"Remarque : {remark}")]


def wrap(prose: str) -> list[str]:
    # French punctuation must not start a line.
    glued = re.sub(r" (?=[:;?!»])|(?<=«) ", "\0", printable(prose))
    return [
        line.replace("\0", " ")
        for paragraph in glued.split("\n")
        for line in textwrap.wrap(paragraph, _WIDTH, break_on_hyphens=False, break_long_words=False)
    ]


def render(result: Result, colour: bool = False) -> str:
    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    lines = [paint(heading(result), "1"), ""]
    width = max((len(verdict.name) for verdict in result.verdicts), default=0)
    for verdict in result.verdicts:
        lines.append(
            paint(
                f"{sign(verdict)} {verdict.name:{width}}   {score(verdict)}",
                _COLOURS.get(verdict.status, "31"),
            )
        )
        lines += [f"    {line}" for line in feedback(verdict)]
    if result.verdicts:
        lines += ["", paint(mark_line(result), "1")]
    lines += [line for remark in result.remarks for line in wrap(remark)]
    return "\n".join(lines) + "\n"
