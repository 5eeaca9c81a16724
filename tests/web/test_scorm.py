import base64
import json
import shutil
import zlib
from xml.etree import ElementTree

import pytest
from lms import DATA, SCORE, STATUS, noise, serving
from playwright.sync_api import expect
from screens import Pupil
from support import EX5, ROOT, run, write

from grader.storage.archives import unzipped

SLIP = (ROOT / "exemples/ex5.py").read_text("utf-8")  # 17/20
STRICT_PLAYER = """<script src="scorm12.min.js"></script>
<script>
  window.API = new Scorm12API({ autocommit: false, logLevel: 5 });
  window.refusals = [];
  const set = API.LMSSetValue.bind(API);
  API.LMSSetValue = (name, value) => set(name, value) === "true" ? "true" : refusals.push(name);
</script>
<iframe src="%s" width="1300" height="700"></iframe>"""


@pytest.fixture(scope="module")
def package(sites):
    done = run(sites, "site", "vingt", "--devoir", "ex5", "--scorm", "--note-max", "20")
    assert "« Note maximale » de l'activité doit être 20" in done.stdout
    return unzipped((sites / "vingt/scorm.zip").read_bytes())


@pytest.fixture
def lms(package):
    with serving(package["index.html"]) as lms:
        yield lms


def test_the_package_suits_a_standard_player(pupils_page, sites, node_modules, server, context):
    files = unzipped((pupils_page.parent / "scorm.zip").read_bytes())
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    [item], [resource] = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.findtext("{*}title") == "Exercices de Python (noté sur 100)"
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    write(sites / "moodle", {**files, "player.html": STRICT_PLAYER % resource.get("href")})
    shutil.copy(node_modules / "scorm-again/dist/scorm12.min.js", sites / "moodle")
    tab = context.new_page()
    tab.goto(f"{server.url}/moodle/player.html")
    assert "20/20" in Pupil(tab.frames[1]).grade(EX5)
    core = tab.evaluate("API.renderCMIToJSONObject().cmi.core")
    assert tab.evaluate("refusals") == []
    assert core["score"] == {"raw": "20", "min": "0", "max": "100"}  # one devoir of five
    assert core["lesson_status"] == "incomplete"


def test_the_command_says_the_maximum_and_the_size(tmp_path):
    said = run(tmp_path, "site", "a", "--devoir", "ex5", "--scorm").stdout
    for words in ("scorm.zip", "doit être 100", "--note-max 20", "Il pèse 7", "2 Mo"):
        assert words in said


def test_the_best_work_stands_and_completed_is_never_undone(lms, context, home):
    pupil = lms.open(context)
    pupil.grade(SLIP)
    assert lms.grade() == 17
    pupil.grade(f"# juste\n{EX5}")
    pupil.grade("# pire")
    expect(pupil.page.locator("#score")).to_have_text("20/20")
    again = lms.open(home)  # in review mode
    assert again.code == "# pire"
    again.grade(SLIP)
    assert lms.grade() == 20
    assert "incomplete" not in lms.statuses[lms.statuses.index("completed") :]
    assert lms.tracks["1", "zoe"][STATUS] == "completed"
    again.take_back("# juste")
    assert again.signs == "✓✓"


@pytest.mark.parametrize("has_one_address", [False, True])
def test_each_activity_and_each_pupil_has_its_own_work(has_one_address, lms, context):
    if has_one_address:
        lms.address = "/paquetage/index.html"
    lms.open(context).grade(f"# à moi\n{EX5}")
    for activity, name in (("2", "zoe"), ("1", "noe")):
        other = lms.open(context, activity, name)
        assert "à moi" not in other.code and other.signs == "○○"
        assert (has_one_address and name == "zoe") or other.versions() == []
        other.page.page.goto("about:blank")
        assert lms.grade(activity, name) is None
    assert "à moi" in lms.open(context).code


@pytest.mark.parametrize("trouble", ["offline", "down", "refusing"])
def test_a_lost_mark_is_told_until_it_is_sent_again(trouble, lms, context, home):
    context.clock.install()
    pupil = lms.open(context).wait_for_python()
    lms.trouble = None if trouble == "offline" else trouble
    context.set_offline(trouble == "offline")
    pupil.grade(EX5)
    notice = pupil.page.get_by_text("n'a pas encore reçu")
    expect(notice).to_be_visible()
    pupil.press("Quitter cet ordinateur")
    expect(pupil.page.get_by_text("n'a pas tout ton travail")).to_be_visible()
    pupil.press("Annuler")
    assert lms.grade() is None
    lms.trouble = None
    context.set_offline(False)
    context.clock.fast_forward(15_000)
    expect(notice).to_be_hidden()
    assert (lms.grade(), lms.tracks["1", "zoe"][STATUS]) == (20, "completed")
    assert lms.open(home).signs == "✓✓"


def test_work_that_never_reached_the_platform_opens_in_a_replaced_package(lms, context):
    lms.trouble = "refusing"
    pupil = lms.open(context)
    pupil.grade(SLIP)
    pupil.page.page.close()
    lms.recover()
    lms.address = lms.address.replace("/1/", "/2/")
    assert lms.open(context).signs == "✓◐"
    assert lms.grade() == 17


def test_after_leaving_no_tab_can_overwrite_what_the_platform_has(lms, context, home):
    pupil, other = lms.open(context), lms.open(context)
    pupil.grade(f"# à moi\n{SLIP}")
    pupil.leave()
    assert pupil.page.evaluate("localStorage.length") == 0
    for tab in (pupil, other):
        expect(tab.page.get_by_text("ne va plus à la plateforme")).to_be_visible()
        tab.grade(f"# le suivant\n{EX5}")
        tab.page.page.goto("about:blank")
    for computer in (home, context):
        again = lms.open(computer)
        assert "à moi" in again.code and again.signs == "✓◐" and lms.grade() == 17
    assert "le suivant" in again.versions()[0]


def test_leaving_takes_this_pupils_other_activities_and_nobody_elses(lms, context):
    tabs = {who: lms.open(context, *who) for who in (("1", "zoe"), ("2", "zoe"), ("1", "noe"))}
    for (activity, name), tab in tabs.items():
        tab.write(f"# {name} {activity}")
    for text in ("# zoe 2", "# noe 1"):
        tabs["1", "zoe"].wait_for_storage(text)
    files = tabs["1", "zoe"].leave()
    assert "# zoe 2" in files["autres-versions.md"] and "noe" not in "".join(files.values())
    expect(tabs["2", "zoe"].editor).not_to_contain_text("zoe")
    tabs["1", "noe"].wait_for_storage("zoe", is_there=False)
    tabs["1", "noe"].wait_for_storage("# noe 1")
    assert lms.open(context, "2").code == "# zoe 2"


def test_the_platforms_copy_and_this_computers_are_both_kept(lms, context, home):
    at_school = lms.open(context)  # the platform learns of this attempt, and then of nothing more
    lms.trouble = "refusing"
    at_school.write("# au lycée")
    at_school.page.page.close()
    lms.recover()
    at_home = lms.open(home)
    at_home.grade("# chez moi")
    at_home.press("Recommencer")
    at_home.leave()
    again = lms.open(context)
    assert (again.code, again.versions()) == ("# au lycée", ["# chez moi"])


@pytest.mark.parametrize("room", [64_000, 4096])
def test_the_larger_room_is_tried_first_and_the_best_code_comes_first(room, lms, context, home):
    lms.room = room
    pupil = lms.open(context)
    pupil.grade(f"# juste\n{EX5}")
    pupil.grade(noise(600))
    expect(pupil.page.get_by_text("trop long pour")).to_be_visible(visible=room == 4096)
    again = lms.open(home)
    assert again.code.startswith(noise(2) if room == 64_000 else "# juste")
    assert "# juste" in "".join([again.code, *again.versions()]) and lms.grade() == 20


def test_work_outlives_a_platform_that_empties_the_storage(lms, context):
    pupil = lms.open(context)
    pupil.write("# à moi")
    pupil.page.page.evaluate("localStorage.clear()")
    pupil.wait_for_storage("à moi")
    assert pupil.code == "# à moi"


def test_what_version_1_5_0_stored_opens_whole_in_its_own_activity(lms, context, home):
    statuses = {"distance2": "reussi", "vote": "partiel"}
    there = {"code": "# envoyé", "statuses": statuses, "share": 0.85, "savedAt": 1}
    here = {**there, "version": 1, "code": "# tapé ensuite", "replaced": "# avant", "savedAt": 2}
    data = base64.b64encode(zlib.compress(json.dumps({"ex5": there}).encode())[2:-4]).decode()
    for activity in "13":
        lms.tracks[activity, "zoe"] = {DATA: data, SCORE: "85", STATUS: "incomplete"}
    stored = json.dumps({"nsi-grader/travail/zoe/ex5/distance2,vote": json.dumps(here)})
    context.add_init_script(f"if (/player/.test(location)) Object.assign(localStorage, {stored})")
    pupil = lms.open(context)
    assert (pupil.code, pupil.signs, lms.grade()) == ("# tapé ensuite", "✓◐", 17)
    assert sorted(pupil.versions()) == ["# avant", "# envoyé"]
    other = lms.open(context, "2")
    assert "# tapé ensuite" in other.versions() and other.signs == "○○" and not lms.grade("2")
    elsewhere = lms.open(home, "3")
    assert (elsewhere.code, elsewhere.signs, lms.grade("3")) == ("# envoyé", "✓◐", 17)


def test_moodles_frame_shows_the_faulty_line_and_its_report_together(lms, context, node_modules):
    pupil = lms.open(context)
    pupil.grade(SLIP)
    for part in (".cm-faulty", ".verdict.partiel pre", "#grade", ".signature >> nth=0"):
        expect(pupil.page.locator(part)).to_be_in_viewport(ratio=0.9)
    assert pupil.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert pupil.faults_of_access(node_modules) == []
