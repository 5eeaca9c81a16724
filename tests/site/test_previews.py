import re
import sqlite3

from grader.site.build.previews import preview


def rows_of(html):
    return [re.findall(r"<t[dh][^>]*>(.*?)</t", row) for row in re.findall("<tr>(.*?)</tr>", html)]


def test_a_csv_is_a_table_whatever_its_separator_and_encoding():
    html = preview("villes.csv", 'nom;note\r\nNîmes;2,5\r\n"a;b";<b>\r\n'.encode("cp1252"))
    assert rows_of(html) == [["nom", "note"], ["Nîmes", "2,5"], ["a;b", "&lt;b&gt;"]]
    assert "Séparateur : « ; » · 2 lignes<" in html


def test_a_long_file_is_cut_and_says_so():
    table = preview("n.csv", "".join(f"{n},{n}\n" for n in range(5001)).encode())
    assert rows_of(table)[-1] == ["200", "200"]
    assert "5000 lignes, dont voici les 200 premières" in table
    text = preview("n.json", b"[1, 2]\n" * 50_000)
    assert len(text) < 21_000 and "En voici le début" in text


def test_a_database_shows_the_first_rows_of_each_table(tmp_path):
    base = sqlite3.connect(tmp_path / "club.db")
    base.execute('CREATE TABLE "les membres" (id INTEGER PRIMARY KEY AUTOINCREMENT, nom TEXT)')
    base.executemany('INSERT INTO "les membres" (nom) VALUES (?)', [[None], *[["Ada"]] * 29])
    base.commit()
    base.close()
    html = preview("club.db", (tmp_path / "club.db").read_bytes())
    assert rows_of(html)[:3] == [["id", "nom"], ["1", "NULL"], ["2", "Ada"]]
    assert re.findall("<caption.*?>(.*?)<", html) == [
        "Table les membres · 30 lignes, dont voici les 20 premières"
    ]


def test_an_image_is_an_image_even_in_svg():
    assert '<img src="data:image/svg+xml;base64,PHN2Zy8+"' in preview("a.svg", b"<svg/>")


def test_what_cannot_be_shown_says_so():
    for data in (bytes(500), b"SQLite format 3\0 damaged"):
        assert "ne peut pas être montré" in preview("a.db", data)
    assert "est vide" in preview("a.csv", b"")
