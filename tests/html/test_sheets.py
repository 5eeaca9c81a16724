"""Each pupil's page has a file name that every system accepts."""

from grader.html.sheets import write_sheets
from grader.storage.outputs import Outputs


def test_pages_get_plain_names_that_differ(tmp_path):
    names = dict(enumerate(["Zoé D'Arc", "zoe d arc", "CON", "../", "李", "a" * 300]))
    with Outputs(tmp_path, ".manifeste") as outputs:
        paths = write_sheets(outputs, "retours", "Titre", names, lambda rank: f"page {rank}")
        assert not outputs.deliver(set_aside=True).failed
    assert paths[0] == "retours/zoe-d-arc.html" and paths[2].startswith("retours/con-")
    for rank, path in paths.items():
        assert f"page {rank}" in (tmp_path / path).read_text("utf-8")
    assert (tmp_path / "retours/_tout-imprimer.html").read_text("utf-8").count("page 5") == 1
