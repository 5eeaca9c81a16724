import ast

import pytest

from grader.judge.comparison import same
from grader.model.values import KEY_PRESSED, Printed
from grader.submission.programs import without_the_last_pause

LAST = [
    "print(1)\n{}",
    "{}\nprint()\nsys.exit(0)",
    "if a:\n    {}\n    exit()\nprint(1)",
    "if a:\n    print(1)\nelse:\n    {}",
    "try:\n    {}\nexcept EOFError:\n    pass",
    "try:\n    print(1)\nfinally:\n    {}",
    "while True:\n    if a:\n        {}\n        break",
    "def main():\n    if a:\n        {}\n        return\n    print(1)\nmain()",
]
NOT_LAST = [
    "{}\nprint(1)",
    "for i in a:\n    {}",
    "while True:\n    {}\n    break\nprint(1)",
    "def lire():\n    {}\nlire()\nprint(1)",
    "try:\n    {}\nfinally:\n    print(x)",
]
PAUSES = ["input('Fin')", "x = str(input())", "os.system('PAUSE')", "msvcrt.getch()"]


def stripped(code):
    return ast.unparse(ast.Module(without_the_last_pause(ast.parse(code).body), []))


@pytest.mark.parametrize("pause", PAUSES)
def test_only_a_pause_that_ends_the_program_is_taken_out(pause):
    for program in LAST:
        assert stripped(program.format(pause)) == stripped(program.format("pass"))
    for program in NOT_LAST:
        assert pause in stripped(program.format(pause))


@pytest.mark.parametrize(
    ("last", "is_free"),
    [
        ("Appuyez sur Entrée pour quitter...\n", True),
        ("\nAppuie sur une touche", True),
        ("Press ENTER to exit\n", True),
        ("[Entrée] pour fermer\n", True),
        ("Total : 19\n", False),
        ("Entrée gratuite\n", False),
    ],
)
def test_a_last_line_may_say_to_press_a_key(last, is_free):
    shown = f"{KEY_PRESSED}Total : 18\n"
    assert same(Printed(shown + last, None), Printed(shown, None)) is is_free
