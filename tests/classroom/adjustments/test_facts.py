import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.adjustments.facts import (
    NOT_THEM,
    Fact,
    Who,
    as_classmates,
    current,
    fact_from,
    facts_by_pupil,
    key_of,
    typed_over,
)

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
COMPUTER = st.integers(0, 2)
STEPS = st.lists(
    st.tuples(st.sampled_from(["type", "go on", "send"]), COMPUTER, COMPUTER, st.integers(0, 9)),
    max_size=25,
)


@SEEDED
@given(STEPS, st.permutations(range(3)))
def test_only_a_value_that_was_seen_is_replaced_whatever_the_clocks_say(steps, order):
    computers, last = [set(), set(), set()], {}
    typed, seen = set(), set()
    for rank, (step, here, there, when) in enumerate(steps):
        facts = computers[here]
        if step == "send":
            computers[there] |= facts
            continue
        shown = current(facts)
        fact = Fact(str(rank), "ex5", Who(), "mark", str(rank), 0, typed_over(shown), when=when)
        if step == "go on" and here in last:  # a browser keeps only the last turn
            fact = replace(fact, id=last[here].id, turn=last[here].turn + 1)
            facts.discard(last[here])
        last[here] = fact_from(json.loads(json.dumps(asdict(fact))))
        facts.add(last[here])
        typed.add(fact)
        seen.update(shown)
        assert current(facts) == [fact]
    merged = [fact for rank in order for fact in computers[rank]]
    assert set(current(merged)) == typed - seen
    assert current(merged) == current(merged[::-1] + merged)


def pupils(*rows, **common):
    """Each is `name`, who has no copy, or `name:work`, or `name:work:the name of the copy`."""
    found = []
    for row in rows:
        name, work, copy = f"{row}::".split(":")[:3]
        names, copies = ((name, copy or name), (key_of(work),)) if work else ((name,), ())
        fields = {"exercises": ("vote",), "place": work and (copy or name), **common}
        found.append(Who(name, names, copies, **fields))
    return as_classmates(found)


def listed(*rows, **common):
    return pupils(*rows, is_listed=True, **common)


CLASS = pupils("Lila:a", "Max:b", "Tom:c")
PAIR = listed("ORME Lila:a:orme_saule", "SAULE Nino:a:orme_saule")
APPLIED, OFFERED, KEPT = "applied", "offered", "kept"
CASES = {
    "a late copy has come": (CLASS, pupils("Lila:a", "Max:b", "Tom:c", "Zoé:d"), APPLIED),
    "it was graded alone": (pupils("Lila:a"), CLASS, APPLIED),
    "it is graded alone": (CLASS, pupils("Lila:a"), APPLIED),
    "the others have new copies": (CLASS, pupils("Lila:a", "Max:x", "Tom:y"), APPLIED),
    "she has a new copy": (CLASS, pupils("Lila:x", "Max:b", "Tom:c"), APPLIED),
    "a roster has come": (CLASS, listed("ORME Lila:a:Lila", "PY Max:b:Max", "IO Tom"), APPLIED),
    "she has changed groups": (
        pupils("Lila Orme:a", "Max:b"),
        pupils("Lila Orme:a", "Zoé:c"),
        APPLIED,
    ),
    "a whole namesake has the starter too": (
        pupils("Lila Orme:a", "Max:a"),
        pupils("Lila Orme:a", "Zoé:a"),
        OFFERED,
    ),
    "she was absent": (listed("Lila", "Max:b"), listed("Lila:a", "Max:x"), APPLIED),
    "Moodle knows her": (
        pupils("Lila:a", identifier="12"),
        pupils("Lila:x", identifier="12"),
        APPLIED,
    ),
    "Moodle knows another": (
        pupils("Lila:a", identifier="12"),
        pupils("Lila:a", identifier="13"),
        OFFERED,
    ),
    "another class": (CLASS, pupils("Lila:x", "Léa:y", "Zoé:z"), OFFERED),
    "another class, with her very code": (CLASS, pupils("Lila:a", "Léa:b", "Zoé:c"), OFFERED),
    "another class, with the same names": (CLASS, pupils("Lila:x", "Max:y", "Tom:z"), OFFERED),
    "another roster": (listed("Lila:a", "Max:b"), listed("Lila:x", "Zoé:y"), OFFERED),
    "another class by its name": (
        listed("Lila:a", group="1G1"),
        listed("Lila:a", group="1G2"),
        OFFERED,
    ),
    "another class's first group": (
        listed("Lila:a", "Max", group="Groupe 1"),
        listed("Lila:x", "Zoé", group="Groupe 1"),
        OFFERED,
    ),
    "another copy, alone": (CLASS, pupils("Lila:x"), OFFERED),
    "another pack": (CLASS, pupils("Lila:a", exercises=("somme",)), OFFERED),
    "her file is renamed": (CLASS, pupils("poste2:a", "Max:b", "Tom:c"), OFFERED),
    "a name alone, misspelt": ([Who("Lila Ormme")], pupils("Lila Orme:a"), OFFERED),
    "the other half": (CLASS, pupils("Zoé:x", "Léa:y"), KEPT),
    "code that many have": (pupils("Lila:a", "Max:a"), pupils("Zoé:a"), KEPT),
    "her partner": (PAIR, PAIR[::-1], KEPT),
    "her pair's copy": (pupils("orme_saule:a"), PAIR[::-1], APPLIED),
}


@pytest.mark.parametrize("case", CASES)
def test_a_fact_applies_by_itself_only_to_the_same_pupil(case):
    then, now, expected = CASES[case]
    found = facts_by_pupil([Fact("1", "ex5", then[0], "mark", "12")], now)[now[0]]
    assert (APPLIED if found.fields else OFFERED if found.offers else KEPT) == expected


def test_an_answer_settles_an_offer_and_takes_nothing_from_the_namesake():
    other = pupils("Lila:x", "Léa:y")
    hers = Fact("1", "ex5", CLASS[0], "mark", "12")
    yes = Fact("2", "ex5", other[0], "mark", "12", replaces=typed_over([hers]))
    no = Fact("2", "ex5", other[0], NOT_THEM, key_of(CLASS[0]))
    for answer, fields in ((yes, {"mark": [yes]}), (no, {})):
        found = facts_by_pupil([hers, answer], other)[other[0]]
        assert (found.fields, found.offers) == (fields, {})
        assert facts_by_pupil([hers, answer], CLASS)[CLASS[0]].fields == {"mark": [hers]}


@pytest.mark.parametrize(
    "damage", [{"value": 12}, {"who": None}, {"turn": float("inf")}, {"replaces": [["a"]]}]
)
def test_a_damaged_fact_is_refused(damage):
    with pytest.raises(ValueError):
        fact_from(asdict(Fact("1", "ex5", CLASS[0], "mark", "12")) | damage)
