from vote import vote


def test_vote():
    assert vote(["A"]) == "A"
    assert vote(["A", "A", "B"]) == "A"
    assert vote(["A", "B", "B"]) == "B"
    assert vote(["A", "B", "C", "B"]) == "B"
    assert vote(["A", "B", "B", "B", "C", "C"]) == "B"
    assert vote(["C", "A", "B", "A", "D"]) == "A"
    assert vote(["A", "B", "B", "C", "C"]) in ("B", "C")
