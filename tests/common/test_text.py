import pytest

from grader.common.text import counted, decode, listed, nearest, number, printable


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_text_is_read_whatever_its_encoding_and_its_line_ends(encoding):
    assert decode("élève = 1\r\nnœud = 2\r".encode(encoding)) == "élève = 1\nnœud = 2\n"


def test_numbers_nouns_and_lists_are_written_in_french():
    assert [number(value) for value in (2.5, 10, 0, 1 / 3)] == ["2,5", "10", "0", "0,333"]
    assert counted(1, "copie non rendue") == "1 copie non rendue"
    assert counted(2, "copie non rendue") == "2 copies non rendues"
    assert (listed("a"), listed("abc", "ou")) == ("a", "a, b ou c")


def test_a_pupils_text_cannot_drive_a_terminal():
    assert printable("\x1b[2J\u202eé\n\t") == "\\x1b[2J\\u202eé\n\t"


def test_only_a_close_word_is_suggested():
    assert nearest("Votte", ["vote", "distance"]) == "vote"
    assert nearest("tri", ["vote", "distance"]) is None
