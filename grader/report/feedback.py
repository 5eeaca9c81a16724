"""The report that a pupil reads in a terminal. Every other format uses its feedback lines too."""

from __future__ import annotations

import re
import textwrap

from grader.common.text import number, printable, shorten
from grader.model.case import Script
from grader.model.result import Problem, Result, Status, Trace, Verdict

UNCHECKED = "non vérifié : les essais ont été arrêtés avant"

_SIGNS = {Status.PASSED: "✓", Status.UNGRADED: "?"}
_WITHOUT_POINTS = {
    Status.PASSED: "exemples réussis",
    Status.FAILED: "exemples non réussis",
    Status.ABSENT: "à écrire",
}
_NO_MARK = "Contrôle : seuls les exemples de l'énoncé sont vérifiés. Ton professeur notera."
_BOLD, _RED = "1", "31"
_COLOURS = {Status.PASSED: "32", Status.UNGRADED: "33"}
_WIDTH = 96
_PRINTED_LINES = 4
_SHOWN_OF_AN_ANSWER = 6  # lines: enough to see that it was found


def render(result: Result, colour: bool = False, traces: bool = False) -> str:
    """Write the whole report. `traces` adds the table of values under each problem that has one."""

    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    report = [paint(heading(result), _BOLD), ""]
    width = max((len(verdict.name) for verdict in result.verdicts), default=0)
    for verdict in result.verdicts:
        title = f"{sign(verdict)} {verdict.name:{width}}   {score(verdict)}"
        report.append(paint(title, _COLOURS.get(verdict.status, _RED)))
        said = [*lines(verdict), *(_trace(verdict) if traces else [])]
        report += [f"    {line}" if line else "" for line in said]
    if result.verdicts:
        if report[-1]:
            report.append("")
        report.append(paint(mark_line(result), _BOLD))
    for remark in result.remarks:
        report += wrap(remark)
    return "\n".join(report) + "\n"


def heading(result: Result) -> str:
    """Write the file's name and the assignment's title, on one line."""
    return printable(" · ".join(filter(None, [result.file, result.title]))).replace("\n", " ")


def sign(verdict: Verdict) -> str:
    return "✎" if verdict.awaits_the_teacher else _SIGNS.get(verdict.status, "✗")


def score(verdict: Verdict) -> str:
    """Write an exercise's points, as in « 3/4 », or in a graded test how its examples went."""
    if not verdict.has_points:
        return _WITHOUT_POINTS.get(verdict.status, "non vérifié ici")
    if verdict.awaits_the_teacher:
        return f"à noter sur {number(verdict.out_of)}"
    if verdict.status is Status.UNGRADED:
        return "non évalué"
    return f"{number(verdict.points)}/{number(verdict.out_of)}"


def mark_line(result: Result) -> str:
    if result.is_a_test:
        return _NO_MARK
    if result.verdicts and not result.marked:
        return "Pas de note : tout est à noter à la main."
    if result.so_far is None:
        return "Pas de note tant qu'un exercice n'est pas évalué."
    label = "Note indicative" if result.indicative else "Note"
    if result.mark is None:
        mark, scale = result.so_far
        left = f"il reste {points_of(result.scale - scale)} à noter à la main"
        return f"{label} : {number(mark)}/{number(scale)}, non définitive : {left}."
    return f"{label} : {number(result.mark)}/{number(result.scale)}{before_rounding(result)}"


def points_of(count: float) -> str:
    return f"{number(count)} point{'s' if count >= 2 else ''}"


def before_rounding(result: Result) -> str:
    """Write what the points add up to, or return "" if that is the mark."""
    total = number(sum(verdict.points for verdict in result.verdicts))
    if result.mark is None or total == number(result.mark):
        return ""
    return f" ({total} avant arrondi)"


def lines(verdict: Verdict) -> list[str]:
    """Return all that is said of one exercise: its problem, its points' ground, its remarks."""
    problem = verdict.problem
    said = [*quotations(problem), *wrap(problem.explanation)] if problem else []
    if verdict.answer:
        written = list(filter(str.strip, printable(verdict.answer).split("\n")))
        written[_SHOWN_OF_AN_ANSWER:] = ["…"] * (len(written) > _SHOWN_OF_AN_ANSWER)
        said += ["Ta réponse :", *(f"    {line}" for line in written)]
    if verdict.justification:
        said += wrap(verdict.justification.sentence)
    for remark in verdict.remarks:
        said += wrap(f"Remarque : {remark}")
    return said


def quotations(problem: Problem) -> list[str]:
    """Return the call, what it printed and the faulty line, as lines to show without wrapping."""
    lines = []
    if problem.counterexample:
        call, expected, got, *_ = problem.counterexample
        is_a_session = isinstance(problem.counterexample.given, Script)
        lines += call.split("\n") if is_a_session else [call]
        for label, text in (("attendu", expected), ("obtenu", got)):
            lines += _labelled(label, text.split("\n") if is_a_session else [text])
    if problem.printed.strip():
        lines += _printed(problem.printed.strip("\n").split("\n"))
    if problem.place:
        lines += [f"{problem.place} :", f"    {shorten(problem.place.code.strip(), 200)}"]
    return [printable(line).replace("\n", "\\n") for line in lines]


def _printed(lines: list[str]) -> list[str]:
    shown = [shorten(line, 80) for line in lines[:_PRINTED_LINES]]
    return _labelled("affiché", [*shown, "…"] if len(lines) > _PRINTED_LINES else shown)


def _labelled(label: str, lines: list[str]) -> list[str]:
    first, *others = lines
    return [f"{label:7} : {first}", *(f"          {line}" for line in others)]


def table(trace: Trace) -> list[str]:
    """Draw a trace in aligned columns."""
    rows = [list(map(printable, row)) for row in (trace.columns, *trace.rows)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    head, *body = [" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    rule = "-+-".join("-" * width for width in widths)
    return [line.replace("\n", " ") for line in (head, rule, *body)]


def _trace(verdict: Verdict) -> list[str]:
    trace = verdict.problem and verdict.problem.trace
    return ["", f"{printable(trace.title)} :", *table(trace), ""] if trace else []


def wrap(prose: str) -> list[str]:
    """Cut prose into lines, never at a space that French puts inside its punctuation."""
    unbreakable = re.sub(r" (?=[:;?!»%])|(?<=«) ", "\0", printable(prose))
    wrapper = textwrap.TextWrapper(_WIDTH, break_on_hyphens=False, break_long_words=False)
    lines = [line for paragraph in unbreakable.split("\n") for line in wrapper.wrap(paragraph)]
    return [line.replace("\0", " ") for line in lines]
