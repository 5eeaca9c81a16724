"""A mark that may leave some of the work out is withheld, and the teacher is told why."""

from dataclasses import replace

import pytest
from classes import ready_copy

from grader.classroom.doubts import handouts_among, with_its_doubts
from grader.classroom.intake.files import Entry, Reason
from grader.model.result import Status


def with_a_file(points, reason, digest="theirs"):
    copy, entry = ready_copy("a.py", points), Entry("autre", ("autre",), reason=reason)
    return replace(copy, files=(*copy.files, entry), digests={entry: digest})


@pytest.mark.parametrize(
    ("points", "reason", "mark", "is_told"),
    [
        (11, Reason.DOCUMENT, None, True),
        (20, Reason.DOCUMENT, 20, True),
        (11, Reason.PICTURE, 11, False),
        ((10, Status.ABSENT), Reason.PICTURE, None, True),
        (11, Reason.DATA, 11, False),
    ],
)
def test_an_unread_file_withholds_a_mark_that_it_could_raise(points, reason, mark, is_told):
    attempt = with_its_doubts(with_a_file(points, reason), handouts=())
    assert (attempt.mark, "Fichier non lu" in "".join(attempt.doubts)) == (mark, is_told)


@pytest.mark.parametrize(("having", "others", "mark"), [(3, 2, 11), (2, 0, None), (3, 3, None)])
def test_a_document_that_most_of_a_class_has_is_the_teachers(having, others, mark):
    copies = [with_a_file(11, Reason.DOCUMENT)] * having + [ready_copy("b.py", 20)] * others
    assert with_its_doubts(copies[0], handouts_among(copies)).mark == mark
