"""Invented exam subjects, and the ways to import and to sit them."""

from support import SAMPLES, grader_of, run, write

from grader.api import Request
from grader.pack.full import NoTools, open_pack

SUBJECTS = SAMPLES / "subjects"


def source(name, side, file):
    return (SUBJECTS / name / side / file).read_text("utf-8")


def nouveau(folder, name, subject):
    sides = ("--depuis", subject / "corrige", "--depart", subject / "eleve")
    return run(folder, "nouveau", name, *sides, "--pack", "pack")


def imported(folder, name, subject):
    done = nouveau(folder, name, subject)
    assert done.returncode == 0, done.stderr
    return folder / "pack"


def two_sides(folder, pupils, corrected, **beside):
    """Write a subject of one module. The keywords are other files, as in `sujet_md`."""
    files = {".".join(name.rsplit("_", 1)): content for name, content in beside.items()}
    write(folder / "eleve", {"code.py": pupils, **files})
    write(folder / "corrige", {"code.py": corrected})
    return folder


def pack_of(folder, pupils, corrected, **beside):
    root = imported(folder, "tp", two_sides(folder, pupils, corrected, **beside))
    return open_pack(root, NoTools())


def sit(pack, files):
    """Grade a copy of a pack's only subject. A text alone is its `code.py`."""
    files = files if isinstance(files, dict) else {"code.py": files}
    data = {name: text.encode() for name, text in files.items()}
    [name] = pack.assignments
    return grader_of(pack).grade(data, Request(list(data), name))


def points(result):
    return {x.name: None if x.status.value == "non_evalue" else x.points for x in result.verdicts}


def verdict(result, name):
    return next(each for each in result.verdicts if each.name == name)
