"""Results for the tests of a term, written as the first release wrote them."""

import json

EXERCISES = {"ex5": ["distance2", "vote"], "ex6": ["plus_proche"], "knn": ["vote"], "tp": ["tri"]}
LILA, NINO, AVA = "ORME Lila", "SAULE Nino", "HAIE Ava"


def results(assignment, marks, group=None, scale=20, exercises=None, **fields):
    """A mark may be a code, None, or a mark and its copy's other fields."""
    ids = exercises or EXERCISES[assignment]
    copies = []
    for name, mark in marks.items():
        mark, own = mark if isinstance(mark, tuple) else (mark, {})
        code, mark = (mark, None) if isinstance(mark, str) else ("", mark)
        works = [] if mark is None else [work(id, mark / len(ids), scale / len(ids)) for id in ids]
        state = "non_rendu" if mark is None else "note"
        copy = {"eleve": name, "classe": group, "etat": state, "note": mark, "sur": scale}
        copy["note_calculee"] = mark
        copies.append(copy | {"exercices": works, "commentaire": code, "a_verifier": []} | own)
    return json.dumps({"version": 1, "devoir": assignment, "copies": copies} | fields)


def work(id, points, top):
    status = "reussi" if points == top else "partiel"
    fields = {"id": id, "fonction": id, "statut": status, "points": points, "sur": top}
    return fields | {"explication": f"Revois {id}.", "contre_exemple": None}
