"""The pupil's page keeps its Python for the next visit, and nothing of the pupil with it."""

from playwright.sync_api import expect
from screens import Pupil
from support import EX5, ROOT, run

SLIP = (ROOT / "exemples/ex5.py").read_text("utf-8")
SECRET = "mot_de_passe_de_zoe"

# It gives `act` what is kept, if anything, and the store.
WITH_WHAT_IS_KEPT = """() => new Promise((resolve) => {
    const opening = indexedDB.open("keyval-store");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction("keyval", "readwrite");
        const store = transaction.objectStore("keyval");
        store.get("nsi-grader/python").onsuccess = ({ target: { result: kept } }) => {
            const answer = kept ? (%s)(kept, store) : null;
            transaction.oncomplete = () => resolve(answer);
        };
    };
})"""
# The number of parts that the page decodes shows which way it has started.
COUNTING_PARTS = """{
    const Stream = DecompressionStream;
    globalThis.decoded = 0;
    globalThis.DecompressionStream = function (kind) { return decoded++, new Stream(kind); };
}"""


def with_what_is_kept(pupil, act):
    return pupil.page.evaluate(WITH_WHAT_IS_KEPT % act)


def first_visit(context, page):
    pupil = Pupil.at(context, page.as_uri())
    assert "17/20" in pupil.grade(f"{SLIP}\n{SECRET} = '{SECRET}'\n")
    expect(pupil.page.locator("[data-part=wasm]")).to_have_count(0)  # it goes once it is kept
    return pupil


def test_another_page_of_the_release_starts_from_what_was_kept(context, pupils_page, tmp_path):
    first = first_visit(context, pupils_page)
    holding = """(kept) => Object.entries(kept.parts)
        .filter(([, bytes]) => new TextDecoder("latin1").decode(bytes).includes("%s"))
        .map(([name]) => name)"""
    assert with_what_is_kept(first, holding % SECRET) == []
    assert "engine.snapshot" in with_what_is_kept(first, holding % "grader.site.engine.pupil")
    assert with_what_is_kept(first, holding % "plus_grande_etiquette") == []
    first.page.close()

    run(tmp_path, "site", "test", "--devoir", "ex5", "--controle")
    context.add_init_script(COUNTING_PARTS)
    second = Pupil.at(context, (tmp_path / "test/index.html").as_uri()).wait_for_python()
    assert second.page.evaluate("decoded") == 1
    report = second.grade(SLIP)
    assert "vote" in report and "/20" not in report and "alphabet" not in report

    again = Pupil.at(context, pupils_page.as_uri()).wait_for_python()
    assert again.page.evaluate("decoded") == 1
    assert "17/20" in again.grade(SLIP)
    again.press("Exécuter")
    assert "3.0" in again.type_in_console("import decimal; decimal.Decimal('3.0')")


def test_what_is_damaged_or_from_another_release_is_replaced(context, pupils_page):
    pupil = first_visit(context, pupils_page)
    context.add_init_script(COUNTING_PARTS)
    for change in ("kept.edition = 'old'", "kept.parts['engine.snapshot'].fill(0, 4096)"):
        with_what_is_kept(
            pupil, f"(kept, store) => ({change}, store.put(kept, 'nsi-grader/python'), 0)"
        )
        pupil.page.reload()
        assert "20/20" in pupil.wait_for_python().grade(EX5)
        assert pupil.page.evaluate("decoded") > 1
        expect(pupil.page.locator("[data-part=wasm]")).to_have_count(0)
    pupil.page.reload()
    assert pupil.wait_for_python().page.evaluate("decoded") == 1


def test_a_browser_that_keeps_nothing_still_grades(context, pupils_page):
    context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    assert "17/20" in Pupil.at(context, pupils_page.as_uri()).grade(SLIP)
