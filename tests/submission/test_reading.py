import io
import json
import zipfile

import pytest
from support import EX5, RIGHT, grade_code, notebook, write

from grader.common.errors import GraderError
from grader.model.result import Status


def word_document():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("word/document.xml", "")
    return data.getvalue()


REFUSED = {
    "PDF": b"%PDF-1.7\n\xff\xfe",
    "image PNG": b"\x89PNG\r\n\x1a\n\0\0",
    "traitement de texte": word_document(),
    "binaire": bytes(range(256)) * 9,
    "trop long": "x = 1\n" * 200_000,
    "20000 instructions": "x\n" * 50_000,
    "5000 instructions": notebook(*["x;" * 100] * 60),
    "90 parenthèses": "x = " + "(" * 5000 + ")" * 5000,
    "2000 opérations": "x = " + "1 + " * 100_000 + "1",
    "erreurs de syntaxe": "pas du tout python\n" * 600,
    "abîmé": notebook(EX5)[:-9],
    "imbrication": '{"cells": ' + "[" * 200_000,
    "cellules sont introuvables": '{"metadata": {}, "nbformat": 4}',
    "page web": "<!doctype html><title>Connexion</title><p>Votre session a expiré.",
    "écrit en sql": json.dumps({"metadata": {"kernelspec": {"language": "sql"}}, "cells": []}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_is_no_program_is_refused_by_name(words, tmp_path):
    with pytest.raises(GraderError, match=f"^copie.py.*{words}"):
        grade_code(REFUSED[words])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("header", ["", "# -*- coding: cp1252 -*-\n", "# -*- coding: utf-8 -*-\n"])
def test_the_bytes_decide_the_encoding(encoding, header, tmp_path):
    assert (
        grade_code(f"{header}def vote(é):\n    return max(é, key=é.count)\n".encode(encoding)).mark
        == 20
    )


def test_a_notebook_with_large_pictures_and_a_large_table_is_graded(tmp_path):
    picture = {"cell_type": "markdown", "source": "", "attachments": {"a.png": "A" * 8_000_000}}
    table = "iris = [\n" + "    ([-1.5, 2.5], 'setosa'),\n" * 3000 + "]"
    assert grade_code(notebook(picture, table, EX5), "ex5.ipynb").mark == 20


def test_a_neighbour_that_is_a_link_is_not_read(tmp_path):
    (tmp_path / "secret.txt").write_text(RIGHT["vote"])
    (tmp_path / "outils.py").symlink_to(tmp_path / "secret.txt")
    assert grade_code("from outils import vote\n", "ex5.py").verdicts[1].status is Status.ABSENT


@pytest.mark.parametrize(
    "junk",
    ["'" + "\\'" * 200_000, "\r" * 500_000, '"""' + '\\"""' * 100_000],
    ids=["quotes", "returns", "triples"],
)
def test_long_junk_is_read_in_one_pass(junk, tmp_path):
    assert (
        grade_code(EX5 + junk).mark == 20
    )  # in quadratic time, this would outlast the suite's timeout


def test_files_that_all_import_each_other_are_each_read_once(tmp_path):
    imports = "".join(f"from m{n} import *\n" for n in range(15))
    write(tmp_path, {f"m{n}.py": imports for n in range(15)})
    assert grade_code(imports + EX5).mark == 20
