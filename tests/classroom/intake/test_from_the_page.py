from support import write

from grader.classroom.intake.files import PUPILS_PAGE_MANIFEST, list_files
from grader.storage.archives import zipped


def test_the_pages_package_and_a_pupils_old_drafts_are_no_copies(tmp_path):
    code = b"def vote(classes):\n    return 1\n"
    files = {
        "Zoé_exercices.zip": zipped({"ex5.py": code, "autres-versions.md": code}),
        "scorm.zip": zipped({"index.html": code}),
        PUPILS_PAGE_MANIFEST: "{}",
    }
    write(tmp_path, files)
    assert [entry.name for entry in list_files(tmp_path) if not entry.reason] == ["ex5.py"]
