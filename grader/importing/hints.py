"""What a statement's own words allow or rule out. A guess follows them where the tests are silent."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.text import fold

_NUMBERS = {"deux": "2", "trois": "3", "quatre": "4"}
_AT_LEAST = r"(?:superieure?s? ou egale?s? a|>=|≥|\\geq?\w*|au moins|a partir de)[\s$`]*(\d+)"
_ABOVE = r"(?:superieure?s? a|plus grande?s? que|[^>=-]>)[\s$`]*(\d+)"
_UP_TO = r"(?:\d[\s$`]*(?:inclus )?(?:a|et)|<=?|≤|\\leq?\w*|inferieure?s? (?:ou egale?s? )?a|au plus)[\s$`]*(\d+)"


@dataclass
class Hints:
    statement: str = ""
    code: Sequence[ast.AST] = ()  # the solution, and what is supplied
    tables: Sequence[str] = ()  # the texts of the data files
    synonyms: Mapping[str, str] = field(default_factory=dict)  # the solution's name for each
    _text: str = field(init=False)

    def __post_init__(self) -> None:
        prose = re.sub(r"(?s)```.*?```|>>>[^\n]*", " ", self.statement)
        self._text = " ".join(_NUMBERS.get(word, word) for word in fold(prose).split())

    def _says(self, pattern: str) -> bool:
        return re.search(pattern, self._text.replace("*", "")) is not None

    @property
    def is_silent(self) -> bool:
        return len(self._text) < 40

    @property
    def allows_empty(self) -> bool:
        allowed = (
            r"(peu\w+ etre|eventuellement|possiblement|meme|parfois) vide|\bsi [^.]{0,30}est vide"
        )
        return self._says(allowed) and not self._says(r"non.vide|pas vide|jamais vide")

    @property
    def allows_negatives(self) -> bool:
        return self._says(r"negati|relatif") and not self._says(
            r"(non|pas|jamais|aucun)[^.]{0,20}negati"
        )

    @property
    def allows_zero(self) -> bool:
        return self._says(r"ou nul")

    @property
    def rules_out_duplicates(self) -> bool:
        return self._says(
            r"distinct|tou\w+ different|sans (doublon|repetition)|pas de doublon|uniques"
        )

    @property
    def settles_ties(self) -> bool:
        is_free = self._says(r"n.importe|l.une? d(es|.entre)|quelconque|pas d.(ex|egalite)")
        return (
            self._says(r"doublon|egalite|ex.?(ae|æ)|plusieurs fois|premier|dernier") and not is_free
        )

    @property
    def speaks_of_order(self) -> bool:
        return self.is_silent or self._says(
            r"\btri(e|ee|es|ees)\b|croissant|ordonne|range|dichotom"
        )

    @property
    def frees_the_order(self) -> bool:
        return self._says(
            r"ordre[^.]{0,40}(importe|quelconque|libre|importance|indifferent)|importe quel ordre"
        )

    @property
    def speaks_of_absence(self) -> bool:
        is_promised = self._says(r"garanti|suppose[^.]{0,40}(present|appartient|figure)")
        return self._says(r"absent|none|-1|sinon|n.\w+ pas") and not is_promised

    @property
    def compares_parameters(self) -> bool:
        return self.is_silent or self._says(
            r"<|≤|>|≥|\\[lg]e|inferieur|superieur|entre|plus (grand|petit)"
        )

    @property
    def wants_well_formed_input(self) -> bool:
        return self._says(r"(suppose|garanti)\w*[^.]{0,60}(valide|correct|bien )")

    def least(self, seen: float) -> int:
        """The lower bound that it states, of those that the tests agree with."""
        bounds = [*map(int, re.findall(_AT_LEAST, self._text))]
        bounds += [int(each) + 1 for each in re.findall(_ABOVE, self._text)]
        return max((bound for bound in bounds if bound <= seen), default=0)

    def most(self, seen: float) -> int | None:
        bounds = [*map(int, re.findall(_UP_TO, self._text))]
        return min((bound for bound in bounds if bound >= seen), default=None)

    def _nodes(self) -> Iterable[ast.AST]:
        return (node for tree in self.code for node in ast.walk(tree))

    @property
    def texts(self) -> set[str]:
        """Those that the code knows."""
        nodes = list(self._nodes())
        idle = {node.value for node in nodes if isinstance(node, ast.Expr)}
        idle |= {
            x for node in nodes if isinstance(node, (ast.Assert, ast.Raise)) for x in ast.walk(node)
        }
        constants = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in idle]
        return {each for each in constants if isinstance(each, str) and each}

    @property
    def reads_characters(self) -> bool:
        """Whether it makes a difference between one character and another."""
        names = {getattr(node, "attr", getattr(node, "id", "")) for node in self._nodes()}
        telling = {"ord", "int", "float", "split", "lower", "upper", "isalpha", "isdigit"}
        return bool(self.texts or names & telling)

    @property
    def thresholds(self) -> set[int]:
        tests = [node for node in self._nodes() if isinstance(node, ast.Compare)]
        constants = [
            x.value for test in tests for x in ast.walk(test) if isinstance(x, ast.Constant)
        ]
        return {each for each in constants if type(each) is int and each > 3}

    def is_an_index(self, name: str) -> bool:
        name = self.synonyms.get(name, name)
        places = [node.slice for node in self._nodes() if isinstance(node, ast.Subscript)]
        is_used_so = any(getattr(x, "id", "") == name for place in places for x in ast.walk(place))
        return is_used_so or bool(re.fullmatch(r"[ijkgd]\d?|(ind|pos|debut|fin|lig|col).*", name))

    def column_of(self, values: set[str]) -> list[str]:
        """The other values of a data file's column that holds one of these."""
        for table in self.tables:
            rows = [re.split("[;,\t]", line) for line in table.splitlines()[1:200] if line.strip()]
            for column in zip(*rows):
                if values & set(column):
                    return list(dict.fromkeys(column))[:12]
        return []
