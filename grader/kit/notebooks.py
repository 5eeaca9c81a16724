"""Write a kit as notebooks, with the grader as one module to attach to each."""

from __future__ import annotations

import base64
import json
from pathlib import Path

from grader.common.errors import GraderError
from grader.html.statements import self_contained
from grader.kit.contents import (
    MODELS,
    NOTEBOOKS_MANIFEST,
    data_files,
    deliver,
    in_order,
    pupils_grader,
    refuse_solutions,
)
from grader.kit.starters import bare_starter, caveat, earlier_helpers, readme_section
from grader.model.exercise import Assignment
from grader.pack.full import FullPack
from grader.report.markdown import escape
from grader.storage.archives import zipped
from grader.storage.outputs import Delivery

MODULE = "correcteur"
_HOW_TO = (
    "Complète chaque cellule et exécute-la, puis exécute `corriger()`. Tu peux recommencer autant "
    "que tu veux."
)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FORMAT = {"metadata": {"kernelspec": _KERNEL}, "nbformat": 4, "nbformat_minor": 2}

_Cell = dict[str, object]


def write_notebooks(pack: FullPack, assignments: list[Assignment], folder: Path) -> Delivery:
    refuse_solutions(folder, "le kit")
    for subject in (each for each in assignments if each.subject):
        raise GraderError(
            f"Le devoir {subject.name} est un sujet : ses fichiers ne tiennent pas dans un "
            "notebook. Donnez-le dans un kit, sans --notebook, ou dans une page, avec grader site."
        )
    ordered = in_order(pack, assignments)
    files = data_files(pack, ordered)
    for rank, assignment in enumerate(ordered):
        files[f"{assignment.name}.ipynb"] = _notebook(pack, assignment, ordered[:rank])
    archive = base64.encodebytes(zipped(pupils_grader(pack, assignments), deflates=True))
    files[f"{MODULE}.py"] = (MODELS / "correcteur.txt").read_bytes().replace(b"{archive}", archive)
    return deliver(files.items(), folder, NOTEBOOKS_MANIFEST)


def _notebook(pack: FullPack, assignment: Assignment, earlier: list[Assignment]) -> bytes:
    supplied, *codes = bare_starter(pack, assignment, [])
    cells = [
        _text(f"# {escape(assignment.title)}", f"{_HOW_TO} {caveat(pack)}"),
        _code(f"from {MODULE} import corriger\n\nDEVOIR = {assignment.name!r}"),
    ]
    if supplied:
        cells.append(_code(supplied))
    # A notebook imports no other.
    for home, ids in earlier_helpers(pack, assignment, earlier).items():
        stubs = [f"{pack.signatures[id].header()}\n    ..." for id in ids]
        title = escape(pack.assignments[home].title)
        cells += [_text(f"Recopie ici ton travail de « {title} »."), _code("\n\n\n".join(stubs))]
    for item, code in zip(assignment.items, codes):
        cells += [_text(*readme_section(pack, item, self_contained)), _code(code)]
    cells.append(_code("corriger()"))
    return json.dumps({"cells": cells, **_FORMAT}, ensure_ascii=False, indent=1).encode()


def _text(*paragraphs: str) -> _Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(paragraphs)}


def _code(code: str) -> _Cell:
    fields: _Cell = {"execution_count": None, "metadata": {}, "outputs": []}
    return {"cell_type": "code", **fields, "source": code.strip("\n")}
