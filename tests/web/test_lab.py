"""An hour in the lab: hints in the page, and a platform that collects the work."""

import json

import pytest
from lms import noise, serving
from moodle_reports import attempt, report
from playwright.sync_api import expect
from screens import Pupil, Teacher
from support import EX5, ROOT, WRONG_EX5, run, write

from grader.classroom.intake.interactions import works_in
from grader.common.text import fold
from grader.model.efforts import efforts_in, without_efforts

SLIP = (ROOT / "exemples/ex5.py").read_text("utf-8")  # 17/20
CLASS = [("Zoé", "Petit"), ("Noé", "Roy"), ("Eli", "Fay")]
ODD = EX5 + '# é "<b>" & &#39; =1+1 😀 _x0041_ \\\n'


@pytest.fixture
def lms(pupils_page):
    with serving(pupils_page.read_bytes()) as lms:
        yield lms


def hints_of(pupil):
    return pupil.page.locator(".opened-hint").all_inner_texts()


def ask(pupil):
    pupil.page.click("#hint")
    pupil.wait()


def is_told_that(pupil, state):
    expect(pupil.page.locator(f"#code-{state}")).to_be_visible()


def row_of(lms, name, pupil="zoe"):
    return attempt(name, lms.listed("interactions", "student_response", pupil=pupil))


def codes_in(lms):
    """Return each version of ex5 that the teacher would read, or why it cannot be."""
    works = works_in(row_of(lms, "Zoé Petit"))
    return [work.fault or without_efforts(work.files["ex5.py"]) for work in works]


def test_hints_come_one_at_a_time_and_the_file_tells_of_them(pupils_page, context, node_modules):
    pupil = Pupil.at(context, pupils_page.as_uri())
    ask(pupil)
    assert [hint[:27] for hint in hints_of(pupil)] == ["Indice 1 sur 3. Pour a = [1"]
    assert "que compare max" not in pupil.grade(SLIP) and hints_of(pupil) == []
    pupil.page.locator("#report").get_by_role("button", name="Un indice").click()
    expect(pupil.page.locator(".opened-hint")).to_be_focused()
    pupil.press("Un autre indice")
    question, step = hints_of(pupil)
    assert "que compare max" in question and "return de la ligne 12" in step
    assert pupil.faults_of_access(node_modules) == []
    pupil.page.reload()
    pupil.press("Corriger")
    assert hints_of(pupil) == [question, step]

    pupil.grade(EX5)
    ask(pupil)
    expect(pupil.status).to_contain_text("pas besoin d'indice")
    pupil.button("Télécharger").click()
    name, data = pupil.download("Télécharger ce fichier")
    assert efforts_in(data.decode())["vote"] == ("vote", 2, 2)
    files = [{"name": name, "mimeType": "text/x-python", "buffer": data}]
    pupil.press("Recommencer")
    pupil.page.set_input_files("#opened", files)
    expect(pupil.status).to_contain_text("est ouvert")
    assert pupil.code == EX5
    pupil.press("Corriger")
    pupil.page.locator(".next-up").get_by_role("link", name="Exercice 7").click()
    expect(pupil.page.locator("#file")).to_have_text("ex7.py")


@pytest.mark.parametrize("room", [64_000, 255])
def test_the_platform_has_the_table_of_the_class_and_its_code(room, lms, context):
    lms.room_in_a_line = room
    pupil = lms.open(context)
    pupil.grade(ODD + noise(300))
    is_told_that(pupil, "received")
    assert codes_in(lms) == [ODD + noise(300)]
    pupil.grade(SLIP)
    is_told_that(pupil, "received")
    statuses = lms.objectives()
    assert (statuses.pop("ex5.distance2"), statuses.pop("ex5.vote")) == ("passed", "failed")
    assert set(statuses.values()) == {"not attempted"} and "ex7.classer" in statuses
    assert lms.objectives("score.raw")["ex5.vote"] == "70"
    pupil.write(EX5)
    pupil.button("L'envoyer tout de suite").click()
    is_told_that(pupil, "received")
    assert codes_in(lms) == [ODD + noise(300), EX5]  # the best, then the last
    pupil.press("Corriger")
    is_told_that(pupil, "received")
    assert codes_in(lms) == [EX5]


def test_what_was_lost_on_the_way_is_sent_again_before_it_is_called_received(lms, context):
    lms.trouble = "refusing"
    context.clock.install()
    pupil = lms.open(context)
    pupil.grade(SLIP)
    expect(pupil.page.locator("#unsent")).to_be_visible()
    expect(pupil.page.locator("#code-received")).to_be_hidden()
    lms.trouble = None
    context.clock.fast_forward(15_000)
    is_told_that(pupil, "received")
    assert codes_in(lms) == [SLIP] and lms.objectives()["ex5.vote"] == "failed"


def test_what_a_hidden_tab_sends_is_sent_again_once_it_is_shown(lms, context):
    show = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    pupil = lms.open(context).wait_for_python()
    lms.trouble = "deaf"  # as to a beacon, which has no answer
    pupil.write(EX5)
    with pupil.page.page.expect_response("**/commit/**"):
        pupil.page.evaluate(show, True)
    assert codes_in(lms) == []
    lms.trouble = None
    pupil.page.evaluate(show, False)
    is_told_that(pupil, "received")
    assert codes_in(lms) == [EX5]


def test_a_page_that_the_player_will_not_start_says_so(lms, context):
    pupil = lms.open(context)
    expect(pupil.page.locator("#detached")).to_be_hidden()
    pupil.page.page.evaluate("() => { API.LMSInitialize = () => null.objectives; }")
    pupil.page.evaluate("location.reload()")
    expect(pupil.page.locator("#detached")).to_be_visible()


def test_small_limits_never_cut_the_code_nor_write_over_it(lms, context, home):
    lms.room, lms.room_in_a_line = 4096, 255
    long = EX5 + noise(600)
    pupil = lms.open(context)
    pupil.grade(long)
    is_told_that(pupil, "received")
    pupil.page.page.close()
    elsewhere = lms.open(home)
    assert "zip(a, b)" not in elsewhere.code
    elsewhere.grade(WRONG_EX5)
    is_told_that(elsewhere, "received")
    assert codes_in(lms) == [long, WRONG_EX5]
    elsewhere.grade(EX5 + noise(3000))
    is_told_that(elsewhere, "refused")
    *kept, last = codes_in(lms)
    assert kept == [long, WRONG_EX5] and "trop long" in last


def test_the_teachers_page_grades_the_report_as_classe_does(
    lms, context, home, teachers_page, tmp_path
):
    for name, code in (("zoe", ODD), ("noe", SLIP)):
        pupil = lms.open(context, pupil=name)
        pupil.grade(code)
        ask(pupil)
        ask(pupil)
        is_told_that(pupil, "received")
    idle = lms.open(context, pupil="eli")
    for _ in range(3):
        ask(idle)
    attempts = [row_of(lms, f"{x} {y}", fold(x)) for x, y in CLASS]
    roster = "Nom;Prénom\nPETIT;Zoé\nROY;Noé\nFAY;Eli"
    write(tmp_path, {"tp.xlsx": report(*attempts, kind="xlsx"), "liste.csv": roster})
    teacher = Teacher.at(home, teachers_page.as_uri())
    teacher.go_to("Classe")
    teacher.drop("copies", tmp_path / "tp.xlsx", tmp_path / "liste.csv")
    teacher.page.select_option("#assignment", "ex5")
    teacher.press("Corriger la classe")
    run(tmp_path, "classe", "tp.xlsx", "--devoir", "ex5", "--eleves", "liste.csv", "--sortie", "o")
    for data in (teacher.results()["resultats.json"], (tmp_path / "o/resultats.json").read_bytes()):
        rows = json.loads(data)["copies"]
        assert [row["note"] or row["etat"] for row in rows] == [20, 17, "non_rendu"]
    teacher.go_to("Bilan")
    struggles = teacher.visible_text().partition("Qui a peiné")[2]
    assert "1 essai, 2 indices" in struggles and "0 essai, 3 indices" in struggles
