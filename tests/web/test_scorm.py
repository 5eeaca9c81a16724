import random
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from support import EX5, write

from grader.archives import unzipped

PLAYER = """<script src="scorm12.min.js"></script>
<script>
  window.API = new Scorm12API({ autocommit: false, logLevel: 5 });
  API.loadFromJSON({ cmi: JSON.parse(decodeURIComponent(location.search.slice(1))) });
  window.refusals = [];
  const set = API.LMSSetValue.bind(API);
  API.LMSSetValue = (name, value) => set(name, value) === "true" ? "true" : refusals.push(name);
</script>
<iframe src="%s" width="1300" height="700"></iframe>"""


@pytest.fixture
def player(pupils_page, sites, node_modules, server):
    """The package, unpacked and launched as its manifest says."""
    files = unzipped((pupils_page.parent / "scorm.zip").read_bytes())
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    [item], [resource] = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    write(sites / "moodle", {**files, "player.html": PLAYER % resource.get("href")})
    shutil.copy(node_modules / "scorm-again/dist/scorm12.min.js", sites / "moodle")
    return f"{server.url}/moodle/player.html"


def test_the_platform_gets_the_mark_and_keeps_the_work_of_each_pupil(player, context):
    page = context.new_page()
    lesson = page.frame_locator("iframe")
    editor = lesson.get_by_role("textbox", name="Ton programme")

    def launch(pupil, kept=""):
        cmi = {"core": {"student_id": pupil}, "suspend_data": kept}
        page.goto(player + "?" + page.evaluate("(x) => encodeURIComponent(JSON.stringify(x))", cmi))

    launch("1")
    editor.press("ControlOrMeta+a")
    page.keyboard.insert_text(f"# à moi\n{EX5}")
    lesson.get_by_role("button", name="Corriger").click()
    expect(lesson.locator("#status")).to_contain_text("20/20")
    cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
    assert page.evaluate("refusals") == []
    assert cmi["core"]["score"] == {"raw": "20", "min": "0", "max": "100"}  # one devoir of five
    assert cmi["core"]["lesson_status"] == "incomplete"
    launch("2")
    expect(editor).to_contain_text("def vote")
    expect(editor).not_to_contain_text("à moi")
    page.evaluate("localStorage.clear()")
    launch("1", cmi["suspend_data"])
    expect(editor).to_contain_text("à moi")
    expect(lesson.locator("#link-ex5").get_by_label("réussi")).to_have_count(2)

    lesson.get_by_role("link", name="Exercice 7").click()
    expect(editor).to_contain_text("def classer")
    editor.press("ControlOrMeta+a")
    page.keyboard.insert_text("".join(f"# {random.Random(n).random()}\n" for n in range(600)))
    lesson.get_by_role("button", name="Corriger").click()
    expect(lesson.get_by_role("alert")).to_contain_text("trop long")
    for name in ("Quitter cet ordinateur", "Tout effacer"):
        lesson.get_by_role("button", name=name).click()
    expect(lesson.locator("#status")).to_contain_text("effacé")
    page.frames[1].evaluate("dispatchEvent(new Event('pagehide'))")
    cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
    assert cmi["core"]["score"]["raw"] == "20"
    launch("1", cmi["suspend_data"])
    expect(editor).to_contain_text("à moi")
