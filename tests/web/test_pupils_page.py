import base64
import gzip
import json
import re

import pytest
from playwright.sync_api import expect
from screens import Pupil, without_jspi
from support import EX5, RIGHT, ROOT, notebook, run, write

from grader.storage.archives import unzipped, zipped

SLIP = (ROOT / "exemples/ex5.py").read_text("utf-8")


@pytest.fixture
def pupil(context, pupils_page):
    return Pupil.at(context, pupils_page.as_uri())


@pytest.mark.parametrize("way", ["file", "server", "no JSPI"])
def test_a_slip_is_shown_at_its_line_then_mended(way, context, pupils_page, server):
    if way == "no JSPI":
        without_jspi(context)
    url = f"{server.url}/eleves/" if way == "server" else pupils_page.as_uri()
    pupil = Pupil.at(context, url)
    page = pupil.page
    assert "def vote(classes):" in pupil.code
    report = pupil.grade(SLIP)
    for words in ("17/20", "vote(['A', 'A', 'B'])", "attendu : 'A'", "dans l'alphabet"):
        assert words in report
    expect(page.locator(".cm-faulty")).to_have_text("    return max(compte)")
    page.get_by_text("Dérouler vote").click()
    pupil.button("Suivant").click()
    expect(page.locator(".trace [aria-current]")).to_contain_text("{'A': 1}")
    expect(page.locator(".cm-current")).to_have_text("    for c in classes:")
    assert "20/20" in pupil.grade(EX5)
    expect(page.locator(".cm-faulty")).to_have_count(0)
    expect(page.locator("#link-ex5").get_by_label("réussi")).to_have_count(2)
    assert server.asked == (["/eleves/"] if way == "server" else [])
    engine = next(x for x in page.workers if x.evaluate("typeof fetch === 'function'"))
    assert engine.evaluate("'Suspending' in WebAssembly") == (way != "no JSPI")


def test_the_page_is_light_and_holds_no_solution(pupils_page):
    html = pupils_page.read_text("utf-8")
    assert len(html) < 12e6
    parts = dict(re.findall(r'data-part="(.*?)">(.*?)<', html))
    engine = unzipped(gzip.decompress(base64.b64decode(parts["engine.zip"])))
    assert not [name for name in engine if re.search("authoring|corrections|classroom", name)]
    everything = html.encode() + b"".join(engine.values())
    for name in ("vote", "distance2", "k_plus_proches"):
        body = (ROOT / f"corrections/{name}.py").read_text("utf-8")
        line = max((x.strip() for x in body.split("\n") if x.startswith("    ")), key=len)
        assert line.encode() not in everything
    for licence in ("Mozilla Public License", "@codemirror/view", "Apache License"):
        assert licence in html


def test_the_console_runs_asks_and_shows_errors(pupil):
    pupil.write(
        "import random\nn = random.random()\nprint(n, '<b>')\nnom = input('Ton nom ? ')\n"
        "print(n, nom)\ndef f(x):\n    return 1 / x\n"
    )
    pupil.press("Exécuter")
    expect(pupil.page.locator("#prompt")).to_have_text("Ton nom ?")
    first, question, second = pupil.type_in_console("Zoé").splitlines()
    assert (question, first.replace("<b>", "Zoé")) == ("Ton nom ? Zoé", second)
    assert pupil.type_in_console("f(4)").endswith(">>> f(4)\n0.25\n")
    assert "ZeroDivisionError" in pupil.type_in_console("f(0)")
    expect(pupil.page.locator(".cm-faulty")).to_have_text("    return 1 / x")


def test_an_answer_is_taken_whatever_catches_the_question(pupil):
    ask = "n = int(input('n ? '))"
    for code in (
        f"while True:\n    try:\n        {ask}\n        break\n    except:\n        pass\n",
        f"n = 0\nwhile not n:\n    try: {ask}\n    finally: continue\n",
        f"def f():\n    try: {ask}\n    except BaseException: n = f()\n    return n\nn = f()\n",
    ):
        pupil.write(f"{code}print(2 * n)")
        pupil.press("Exécuter")
        pupil.type_in_console("douze")
        assert pupil.type_in_console("12").endswith("n ? douze\nn ? 12\n24\n")
        assert pupil.type_in_console("n + 1").endswith("13\n")


def test_no_loop_freezes_the_page(pupil):
    pupil.wait_for_python().write("while True:\n    print('encore')\n")
    pupil.button("Exécuter").click()
    expect(pupil.page.locator("#screen")).to_contain_text("trop de texte")
    pupil.press("Arrêter")
    expect(pupil.page.locator("#screen")).to_contain_text("Programme arrêté.")
    pupil.write("def vote(classes):\n    return sum(range(10**15))\n")
    pupil.button("Corriger").click()
    expect(pupil.status).to_have_text("Correction en cours…")
    pupil.press("Arrêter")
    expect(pupil.status).to_have_text("Arrêté.")
    for turn, said in (("pass", "s'arrête jamais"), ("n += 1", "sans se rapprocher")):
        code = f"def vote(classes):\n    n = 1\n    while n:\n        {turn}\n"
        report = pupil.grade(RIGHT["distance2"] + code)
        assert said in report and "10/20" in report


def test_work_survives_a_reload_and_a_second_tab_until_it_is_cleared(pupil, context, pupils_page):
    starter = pupil.code
    pupil.write("# un")
    pupil.page.reload()
    assert pupil.code == "# un"
    other = Pupil.at(context, pupils_page.as_uri())
    other.write("# deux")
    expect(pupil.editor).to_have_text("# deux")
    pupil.press("Recommencer")
    assert pupil.code == starter
    pupil.press("Recommencer")
    pupil.page.reload()
    assert pupil.versions() == ["# deux", "# un"]
    pupil.take_back("# deux")
    expect(other.editor).to_have_text("# deux")  # or else its starter could be the earlier one
    assert pupil.leave()["ex5.py"] == "# deux"
    for each in (pupil, other):
        expect(each.editor).not_to_contain_text("deux")
        each.editor.press("ControlOrMeta+z")
        assert each.code == starter
    assert pupil.page.evaluate("localStorage.length") == 0


def test_work_that_version_1_stored_opens_even_if_the_assignment_has_grown(pupil):
    work = {
        "version": 1,
        "code": "# gardé",
        "statuses": {"vote": "reussi"},
        "share": 1,
        "savedAt": 1,
        "replaced": "# avant",
    }
    stored = {"nsi-grader/travail//ex5/vote": work, "nsi-grader/travail//ex7/autre": work}
    pupil.page.evaluate(
        "(all) => Object.assign(localStorage, all)", {k: json.dumps(x) for k, x in stored.items()}
    )
    pupil.page.reload()
    assert (pupil.code, pupil.signs) == ("# gardé", "○✓")
    pupil.press("Recommencer")
    assert sorted(pupil.versions()) == ["# avant", "# gardé"]
    pupil.go_to("Exercice 7")
    assert "def classer" in pupil.code


def test_a_browser_that_stores_nothing_says_so_and_still_grades(context, pupils_page):
    context.add_init_script("Storage.prototype.setItem = () => { throw new Error('plein'); };")
    pupil = Pupil.at(context, pupils_page.as_uri())
    assert "20/20" in pupil.grade(EX5)
    expect(pupil.page.get_by_role("alert")).to_contain_text("Télécharge-le")


def test_a_file_is_opened_then_downloaded_for_the_class(pupil, tmp_path):
    files = {
        "a.py": f"# é\n{EX5}".encode("cp1252"),
        "b.ipynb": notebook("x = 1"),
        "c.py": b"%PDF-1.4\0",
    }
    write(tmp_path, files)
    for name, said in (("b.ipynb", "ouvert"), ("c.py", "PDF"), ("a.py", "a.py est ouvert")):
        pupil.page.set_input_files("#opened", tmp_path / name)
        expect(pupil.status).to_contain_text(said)
    assert pupil.code.startswith("# é\n")
    pupil.press("Télécharger")
    pupil.page.get_by_label("Tes nom et prénom").fill("D'Arc/ Zoé")
    name, data = pupil.download("Télécharger ce fichier")
    write(tmp_path, {f"copies/{name}": data})
    run(tmp_path, "classe", "copies", "--devoir", "ex5")
    assert "D'Arc Zoé;20" in (tmp_path / "resultats/ex5/notes.csv").read_text("utf-8-sig").replace(
        ";;", ";"
    )


def test_files_go_to_their_own_assignments_and_typed_work_comes_back(pupil, tmp_path):
    archive = zipped({"a/ex7.py": b"# sept", "a/knn.py": b"# knn"})
    write(tmp_path, {"un.py": "# un", "deux.py": "# deux", "tout.zip": archive})
    pupil.write("# tapé")
    for name in ("un.py", "deux.py", "tout.zip"):
        pupil.page.set_input_files("#opened", tmp_path / name)
        expect(pupil.status).to_contain_text(f"{name} est ouvert")
    pupil.go_to("Exercice 7")
    assert pupil.code == "# sept\n"
    pupil.go_to("Exercice 5")
    pupil.press("Recommencer")
    assert pupil.versions() == ["# deux\n", "# un\n", "# tapé"]


def test_a_starter_replaces_no_work_and_a_mark_follows_its_code(pupil, tmp_path):
    pupil.go_to("Exercice 7")
    pupil.write("# sept")
    pupil.press("Télécharger")
    earlier = pupil.download("Tous mes fichiers (ZIP)")[1]
    blank = unzipped(earlier)["ex5.py"].replace(b"\n", b"\r\n")
    write(tmp_path, {"avant.zip": earlier, "ex5.py": blank, "vide.py": "", "autre.py": "# autre"})
    pupil.go_to("Exercice 5")
    pupil.grade(EX5)
    pupil.drop(*(tmp_path / name for name in ("ex5.py", "vide.py", "avant.zip")))
    expect(pupil.status).to_contain_text("avant.zip est ouvert, dans ex7.py.")
    pupil.go_to("Exercice 5")
    assert (pupil.code, pupil.signs) == (EX5, "✓✓")
    pupil.drop(tmp_path / "autre.py")
    expect(pupil.editor).to_have_text("# autre")
    assert pupil.signs == "○○" and "20/20" not in pupil.page.inner_text("#work")
    pupil.take_back("def vote")
    assert pupil.signs == "✓✓"
    pupil.press("Corriger")
    pupil.editor.press("x")
    expect(pupil.sign_icons).to_have_text(["✎", "✎"])
    assert "20/20" not in pupil.page.inner_text("#work")
    pupil.editor.press("Backspace")
    expect(pupil.sign_icons).to_have_text(["✓", "✓"])
    pupil.drop(tmp_path)
    expect(pupil.status).to_contain_text("dossier")


def test_a_file_opens_while_a_program_runs(pupil, tmp_path):
    write(tmp_path, {"un.py": "# un"})
    pupil.write("print('parti')\nwhile True:\n    pass")
    pupil.button("Exécuter").click()
    expect(pupil.page.locator("#screen")).to_contain_text("parti")
    pupil.page.set_input_files("#opened", tmp_path / "un.py")
    expect(pupil.editor).to_have_text("# un")
    pupil.press("Arrêter")
    expect(pupil.status).to_contain_text("un.py est ouvert")


def test_leaving_names_offers_and_erases_the_work_of_other_pages(pupil, context, tmp_path):
    assert run(tmp_path, "site", "autre", "--devoir", "ex14").returncode == 0
    other = Pupil.at(context, (tmp_path / "autre/index.html").as_uri())
    other.write("# quatorze")
    pupil.write("# brouillon")
    pupil.write(EX5)
    pupil.wait_for_storage("quatorze")
    pupil.press("Quitter cet ordinateur")
    expect(pupil.page.locator("#clear-others")).to_contain_text("ex14.py")
    pupil.page.get_by_label("Ton nom, pour").fill("Zoé")
    with pupil.page.expect_download() as coming:
        pupil.page.keyboard.press("Enter")
    assert coming.value.suggested_filename == "Zoé_exercices.zip"
    files = unzipped(coming.value.path().read_bytes())
    assert files["ex14.py"] == b"# quatorze" and b"# brouillon" in files["autres-versions.md"]
    assert pupil.code == EX5
    pupil.press("Tout effacer")
    expect(other.editor).not_to_contain_text("quatorze")
    assert pupil.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("ending", ["", "#%", "#inconnu"])
def test_any_address_loads_and_back_goes_back(ending, context, pupils_page):
    pupil = Pupil.at(context, pupils_page.as_uri() + ending)
    pupil.go_to("Exercice 7")
    pupil.write("# sept")
    pupil.page.go_back()
    expect(pupil.page.locator("#file")).to_have_text("ex5.py")
    pupil.page.go_forward()
    expect(pupil.editor).to_have_text("# sept")


def test_a_trace_stays_put_and_its_current_values_stay_in_view(pupil):
    page = pupil.page
    names = "".join(f"    une_longue_variable_{n} = list(classes) * 2\n" for n in range(2))
    loop = "    for tour in range(9):\n        double = 2 * tour\n"
    pupil.write(f"{RIGHT['distance2']}def vote(classes):\n{names}{loop}    return max(classes)\n")
    for width, height in ((360, 640), (714, 600), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        pupil.press("Corriger")
        page.get_by_text("Dérouler vote").click()
        expect(page.locator(".trace [aria-current]")).to_be_in_viewport()
        place = pupil.button("Suivant").bounding_box()
        for _ in range(7):
            page.mouse.click(place["x"] + 9, place["y"] + 9)
            assert pupil.button("Suivant").bounding_box() == place
            for value in page.locator(".trace [aria-current] .changed").all():
                expect(value).to_be_in_viewport(ratio=0.95)
        expect(page.locator(".trace [role=status]")).to_contain_text("8 sur")


def test_once_it_works_the_function_classifies_a_flower_and_a_digit(pupil):
    page = pupil.page
    pupil.write(EX5)
    pupil.go_to("Exercice 7")
    page.get_by_role("tab", name="À l'œuvre").click()
    expect(page.locator("#try")).to_contain_text("Quand ta fonction aura tous les points")
    assert "20/20" in pupil.grade(
        "from ex5 import vote\n" + RIGHT["distance"] + RIGHT["k_plus_proches"] + RIGHT["classer"]
    )
    page.get_by_role("tab", name="À l'œuvre").click()
    flower, digit = page.locator(".answer").all()
    page.locator(".cloud").click(position={"x": 110, "y": 210})
    expect(flower).to_contain_text("setosa")
    for label, value in (("longueur", "6"), ("largeur", "2.2")):
        page.get_by_role("spinbutton", name=label).fill(value)
    page.keyboard.press("Tab")
    expect(flower).to_contain_text("virginica")
    page.locator("canvas.sheet").scroll_into_view_if_needed()
    box = page.locator("canvas.sheet").bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 38, box["y"] + 90)
    page.mouse.up()
    expect(digit.locator("strong")).to_have_text("1")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1366, "light")])
def test_it_can_be_used_by_keyboard_and_read_aloud(width, scheme, pupil, node_modules):
    page = pupil.page
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for key in ("Tab", "Enter", "ControlOrMeta+a"):
        page.keyboard.press(key)
    page.keyboard.insert_text(SLIP)
    for key in ("Escape", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status").first).to_contain_text("17/20")
    page.get_by_text("Dérouler vote").press("Enter")
    expect(page.locator(".trace [aria-current]")).to_be_visible()
    assert pupil.faults_of_access(node_modules) == []
    page.get_by_role("tab", name="Correction").press("ArrowRight")
    expect(page.locator("#command")).to_be_visible()
    assert pupil.faults_of_access(node_modules) == []


def test_it_prints_every_statement_and_no_code(pupil):
    pupil.page.emulate_media(media="print")
    expect(pupil.editor).to_be_hidden()
    expect(pupil.page.get_by_role("heading", level=2)).to_have_count(5)


def test_the_manuals_commands_write_their_pages(tmp_path):
    pages = [ROOT / "README.md", *(ROOT / f"docs/{x}.md" for x in ("navigateur", "tp", "controle"))]
    manual = "".join(page.read_text("utf-8") for page in pages)
    commands = re.findall(r"(?m)(?:^ *|`)grader (site [\w -]+)", manual)
    assert len(commands) == 7
    for command in commands:
        words = command.split()
        assert run(tmp_path, *words).returncode == 0
        assert (tmp_path / words[1] / "index.html").is_file()
