"""The functions of `repair/slips.yml`, each with what its report must say."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

OF_FORM = ("syntaxe", "nom", "import", "print")


class Planted(NamedTuple):
    code: str
    exercise: str
    slips: list[tuple[int, str]]

    @property
    def id(self):
        return "+".join(nature for _, nature in self.slips)

    def check(self, result):
        [exercise] = result["exercices"]
        assert sorted((s["ligne"], s["nature"]) for s in exercise["etourderies"]) == self.slips
        assert exercise["lieu"]["ligne"] in dict(self.slips)
        assert result["note"] == 20 - sum(4 if each in OF_FORM else 6 for _, each in self.slips)


def planted():
    for code in yaml.safe_load((Path(__file__).parent / "repair/slips.yml").read_text("utf-8")):
        lines = enumerate(code.split("\n"), 1)
        slips = [(rank, line.split("  # ")[1]) for rank, line in lines if "  # " in line]
        yield Planted(re.sub("  # .*", "", code), re.findall(r"(?m)^def (\w+)", code)[-1], slips)
