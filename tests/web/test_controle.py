"""The page of a graded test, in a platform where the same devoir was first given as practice."""

from lms import DATA, SCORE, serving
from playwright.sync_api import expect
from support import EX5, RIGHT, run

WRONG = RIGHT["distance2"] + "def vote(classes):\n    return 'aucune'\n"


def page_of(sites, name, *options):
    done = run(sites, "site", name, "--devoir", "ex5", "--scorm", *options)
    assert done.returncode == 0, done.stderr
    return (sites / name / "index.html").read_bytes()


def test_a_test_checks_the_examples_sends_no_mark_and_keeps_its_work_apart(sites, context, home):
    practice, test = page_of(sites, "entrainement"), page_of(sites, "controle", "--controle")
    with serving(practice) as lms:
        pupil = lms.open(context)
        pupil.grade(f"# entraînement\n{EX5}")
        expect(pupil.page.locator("#sent")).to_be_visible()
        pupil.page.page.close()
        track = lms.tracks["1", "zoe"]
        sent = track[DATA]

        lms.page = test
        lms.tracks["1", "zoe"] = track = {DATA: sent}
        pupil = lms.open(context)
        assert "entraînement" not in pupil.code and pupil.versions() == []
        report = pupil.grade(WRONG)
        assert "exemples réussis" in report and "obtenu : 'aucune'" in report
        assert not any(words in report for words in ("/10", "Note", "ligne", "Dérouler"))
        assert pupil.signs == "✓✗"
        expect(pupil.page.locator("#sent")).to_be_hidden()
        assert track[DATA] != sent and SCORE not in track
        assert "'aucune'" in lms.open(home).code

        lms.page = practice
        pupil = lms.open(context)
        assert "entraînement" in pupil.code and "aucune" not in "".join(pupil.versions())
