"""A statement's figures are copied from the teacher's folder, and from nowhere else."""

import pytest
from support import write

from grader.importing.read.figures import FigureCopies, links_in, read_figures, with_inline_links

FILES = {"prof/a.png": "A", "prof/plus/a.png": "B", "prof/Mon été (1).JPG": "C", "dehors.png": "D"}


def copied(folder, text):
    page = write(folder, FILES) / "prof/sujet.md"
    copies = FigureCopies("tp", page, read_figures(page, links_in(text), {}))
    return copies.linked_in(text), copies


@pytest.mark.parametrize(
    ("typed", "linked", "files"),
    [
        ('![Un](a.png "titre"){: .center}', "![Un](tp/a.png)", {"tp/a.png": b"A"}),
        ("<IMG width=9 src='./a.png' alt=\"Un\"/>", "![Un](tp/a.png)", {"tp/a.png": b"A"}),
        ("![Un][r]\n\n[r]: a.png", "![Un](tp/a.png)", {"tp/a.png": b"A"}),
        ("![](Mon%20été (1).JPG)", "![](tp/mon_ete_1.jpg)", {"tp/mon_ete_1.jpg": b"C"}),
        ("![](data:image/png;base64,UE5H)", "![](tp/figure.png)", {"tp/figure.png": b"PNG"}),
        (
            "![](a.png) ![](plus/a.png)",
            "![](tp/a.png) ![](tp/a_2.png)",
            {"tp/a.png": b"A", "tp/a_2.png": b"B"},
        ),
        ("`![](a.png)`\n```\n<img src=a.png>\n```", "`![](a.png)`\n```\n<img src=a.png>\n```", {}),
    ],
)
def test_a_figure_is_linked_to_its_copy(typed, linked, files, tmp_path):
    text, copies = copied(tmp_path, with_inline_links(typed))
    assert (text, copies.files, copies.notes) == (linked, files, [])


@pytest.mark.parametrize(
    ("link", "left", "why"),
    [
        ("../dehors.png", "", "hors du dossier de sujet.md"),
        ("absente.png", "", "introuvable"),
        ("sujet.md", "", "ce n'est pas un fichier .png"),
        ("https://exemple.invalid/a.png", "[Un](https://exemple.invalid/a.png)", "sur un site"),
    ],
)
def test_a_figure_that_is_not_copied_is_said(link, left, why, tmp_path):
    text, copies = copied(tmp_path, f"![Un]({link})")
    assert (text, copies.files) == (left, {})
    assert link in copies.notes[0] and why in copies.notes[0]


def test_a_site_shares_its_figures_among_its_pages(tmp_path):
    write(tmp_path, {"mkdocs.yml": ""})
    assert copied(tmp_path, "![](../dehors.png)")[1].files == {"tp/dehors.png": b"D"}
