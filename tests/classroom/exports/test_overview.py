"""What ready-made results say as a whole."""

from dataclasses import replace

import pytest
from classes import ready_book, ready_copy, ready_row

from grader.classroom.exports.overview import overview_of
from grader.model.mistakes import Nature
from grader.model.result import Counterexample, Criterion, Place, Problem, Slip, Status


def row_with(name, **fields):
    """Return a row whose `vote` is wrong, and has these fields."""
    copy = ready_copy(f"{name}.py", (10, 0))
    right, wrong = copy.result.verdicts
    verdicts = [right, wrong._replace(**{"problem": Problem(""), **fields})]
    return ready_row(name, replace(copy, result=copy.result._replace(verdicts=verdicts)))


def repaired(name, nature, **fields):
    return row_with(name, patch=["+"], slips=[Slip(nature, Place("", None, 1, ""))], **fields)


def mistakes(*rows):
    groups = overview_of(ready_book(*rows)).mistakes
    return [(each.title, "".join(x.row.name for x in each.members)) for each in groups]


def test_marks_are_spread_over_ten_bars_and_a_missing_copy_counts_in_none():
    rows = [ready_row(str(mark), mark) for mark in (0, 1.9, 2, 20)]
    overview = overview_of(ready_book(*rows, ready_row("absent")))
    assert [bar.pupils for bar in overview.bars] == [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]
    assert (overview.mean, overview.median) == (6, 1.9)


def test_a_criterion_is_rated_among_the_copies_where_it_was_checked():
    states = [True, False, None, True]
    rows = [row_with("x", criteria=[Criterion("cas", state, 0, 1)]) for state in states]
    rows[0] = row_with("x", criteria=[Criterion("cas", True, 0, 1), Criterion("ban", False, 0, 0)])
    rows.append(ready_row("ungraded", (10, Status.UNGRADED)))
    rates = overview_of(ready_book(*rows)).criteria["vote"]
    assert rates == pytest.approx({"cas": 2 / 3, "ban": 3 / 4})


def test_mistakes_are_grouped_by_name_then_by_repair_then_by_answers():
    known = Problem("", "egalite", is_the_packs=True)
    assert mistakes(
        row_with("a", behaviour="alone"),
        row_with("b"),
        *(row_with(name, behaviour="same") for name in "cd"),
        *(repaired(name, Nature.BOUND, problem=Problem("", name)) for name in "efg"),
        *(repaired(name, Nature.BOUND, problem=known) for name in "hijk"),
        row_with("l", attempted=False),
    ) == [
        ("", "hijk"),
        ("une borne", "efg"),
        ("mêmes réponses fausses, sur les mêmes cas", "cd"),
        ("erreurs diverses, dont :", "ba"),
    ]


def test_a_group_shows_its_shortest_counterexample():
    problems = [Problem("", "m", Counterexample(call, "", "")) for call in ("f([1, 2])", "f([])")]
    rows = [row_with("x", problem=problem) for problem in (Problem("", "m"), *problems)]
    [group] = overview_of(ready_book(*rows)).mistakes
    assert group.example == problems[1]


def test_every_nature_of_slip_has_its_own_label():
    assert len(mistakes(*(repaired("x", nature) for nature in Nature))) == len(Nature)
