"""A class that is read back from its snapshot gives the files that it gave."""

import json
import zlib

import pytest
from support import ROOT, run

from grader.classroom import pipeline, snapshots
from grader.classroom.history import read_history
from grader.common.errors import GraderError

TERM = ROOT / "exemples/trimestre"


def files_in(folder):
    paths = [path for path in folder.rglob("*.*") if path.suffix != ".xlsx"]
    return {x.relative_to(folder): x.read_bytes() for x in paths if not x.name.startswith(".")}


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ["ex5", "ex6"])
def test_it_holds_all_that_the_results_need(assignment, tmp_path):
    options = ("--devoir", assignment, "--eleves", TERM / "eleves.csv", "--sortie", "first")
    assert run(tmp_path, "classe", TERM / assignment, *options).returncode == 0
    stored = (tmp_path / "first" / snapshots.SNAPSHOT).read_bytes()
    book, roster = snapshots.loaded("", stored)
    pack = read_history(tmp_path / "first", False).pack
    job = pipeline.ClassJob(book.assignment, TERM / assignment, tmp_path / "second", None, pack)
    job.folder.mkdir()
    pipeline.write(book, job, roster)
    first, second = files_in(tmp_path / "first"), files_in(job.folder)
    assert len(first) > 10 and first.keys() == second.keys()
    assert [x for x in first if first[x] != second[x] and x.name != snapshots.SNAPSHOT] == []
    assert str(ROOT).encode() not in stored


@pytest.mark.parametrize(
    "kind",
    [
        "subprocess:Popen",
        "grader.classroom.pipeline:grade_class",
        "grader.classroom.pipeline:Path",
        "grader.classroom.intake.contents:Sniffer",
        "grader.classroom.gone:Row",
    ],
)
def test_it_makes_nothing_but_our_own_records(kind):
    records = json.dumps([[kind, {}]], separators=(",", ":"))
    data = f'{{"somme":{zlib.crc32(records.encode())},"objets":{records}}}'.encode()
    with pytest.raises(GraderError, match=r"^r\.json : .* Déposez aussi les copies"):
        snapshots.loaded("r.json", data)


@pytest.mark.parametrize("data", [b"", b"[]", b'{"somme":1,"objets":[]}', b"[" * 10**5], ids=len)
def test_a_damaged_one_is_named(data):
    with pytest.raises(GraderError, match="abîmé"):
        snapshots.loaded("r.json", data)
