from classes import text

STARTS_AT = """\
def distance2(a, b):
    s = {}
    for u, v in zip(a, b):  # <b>
        s += (u - v) ** 2
    return s
"""
ODD = "def distance2({0}, b):\n    return len({0}) * {1}\n"


def test_unknown_mistakes_are_grouped_and_only_the_teacher_sees_the_patch(classe):
    marks = classe(
        {
            "ana.py": STARTS_AT.format(2),
            "bob.py": STARTS_AT.format(-1),
            "cam.py": ODD.format("a", 7),
            "dan.py": ODD.format("point", 7),
            "eva.py": ODD.format("a", 8),
        }
    )
    assert list(marks.values()) == [7, 7, 0, 0, 0]
    page = text("out/index.html")
    cards = page.split('<section class="card">')[1:4]
    titles = ["une valeur de départ", "mêmes réponses fausses", "erreurs diverses"]
    for card, title, count in zip(cards, titles, ["2 élèves", "2 élèves", "1 élève"]):
        assert title in card and count in card
    assert "<del>-    s = 2</del><ins>+    s = 0</ins>" in cards[0]
    assert "1 étourderie de logique" in cards[0] and "# &lt;b&gt;" in cards[0]
    sheet = text("out/retours/ana.html")
    assert "1 étourderie de logique" in sheet and '<details class="trace">' in sheet
    assert "s = 0" not in sheet + text("out/resultats.json")
