"""What a statement and a solution allow or rule out, where the tests are silent."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.common.text import fold

_NUMBERS = {"deux": "2", "trois": "3", "quatre": "4"}
_NUMBER = r"[\s$`]*(\d+)"
_AT_LEAST = r"(?:superieure?s? ou egale?s? a|>=|≥|\\ge\w*|au moins|a partir de)" + _NUMBER
_ABOVE = r"(?:superieure?s? a|plus grande?s? que|[^>=-]>)" + _NUMBER
_BELOW = r"<=?|≤|\\le\w*|inferieure?s? (?:ou egale?s? )?a|au plus"
_UP_TO = rf"(?:\d[\s$`]*(?:inclus )?(?:a|et)|{_BELOW}){_NUMBER}"
_COMPARED = r"<|≤|>|≥|\\[lg]e|inferieur|superieur|plus (?:grand|petit)"
_MAY_BE_EMPTY = r"(peu\w+ etre|eventuellement|possiblement|meme|parfois|\bsi [^.]{0,30}est) vide"
_NO_DUPLICATE = r"distinct|tou\w+ different|sans (doublon|repetition)|pas de doublon|uniques"
_TIES = r"doublon|egalite|ex.?(ae|æ)|plusieurs fois|premier|dernier"
_ANY_ORDER = (
    r"ordre[^.]{0,40}(importe|quelconque|libre|importance|indifferent|choix)|importe quel ordre"
)
_ANY_ANSWER = (
    r"n.importe (le|la|les)quel|l.une? (quelconque|d.entre|des)|au choix|est libre"
    r"|plusieurs (reponse|solution|resultat)|une? (seule? )?(solution|reponse) (possible|suffit)"
)
_ONE_OF_THE_BEST = r"renvo\w+ une? (des )?(plus |meilleur)|une? plus (court|long)"
_APPROXIMATE = r"approch|approxim|\ba \W*[a-z_]+\W* pres\b"
_PROMISE = (
    r"\b(?:on (?:\w+ )?(?:garanti|suppose)\w*|garanties? :"
    r"|(?:contient|comporte|existe) toujours)([^.]*)"
)
_NEGATIVES = r"\b(entier|nombre|valeur|element|etre|ou)\w*[^.`]{0,30}negati|relatif"
# The promises that a guess knows how to keep.
_UNDERSTOOD = (
    r"vide|\btrie|croissant|distinct|doublon|meme (longueur|taille)|positi|entier|present"
    r"|appartien|figure|au moins|valide|correct|bien |[<>]|egalite|minuscule|majuscule|de recherche"
)
_SIGNS = {r"≤|⩽|\\le\w*": "<=", r"≥|⩾|\\ge\w*": ">=", r"\\lt": "<", r"\\gt": ">", r"[$`]|\\,": ""}
_SHORTEST_STATEMENT = 40
_MAX_VALUES = 30


@dataclass
class Hints:
    statement: str = ""
    code: Sequence[ast.AST] = ()  # the solution, and what is supplied
    tables: Mapping[str, str] = field(default_factory=dict)  # the data files, by their name
    synonyms: Mapping[str, str] = field(default_factory=dict)  # the solution's name for each

    @cached_property
    def _text(self) -> str:
        prose = re.sub(r"(?s)```.*?```|>>>[^\n]*|\*", " ", self.statement)
        return " ".join(_NUMBERS.get(word, word) for word in fold(prose).split())

    def _says(self, pattern: str, but: str = "") -> bool:
        return bool(re.search(pattern, self._text)) and not (but and re.search(but, self._text))

    @property
    def is_silent(self) -> bool:
        return len(self._text) < _SHORTEST_STATEMENT

    @property
    def allows_empty(self) -> bool:
        return self._says(_MAY_BE_EMPTY, but=r"non.vide|pas vide|jamais vide")

    @property
    def allows_negatives(self) -> bool:
        return self._says(_NEGATIVES, but=r"(non|pas|jamais|aucun)[^.]{0,20}negati")

    @property
    def allows_zero(self) -> bool:
        return self._says(r"ou nul")

    @property
    def rules_out_duplicates(self) -> bool:
        return self._says(_NO_DUPLICATE)

    @property
    def settles_ties(self) -> bool:
        return self._says(_TIES, but=r"n.importe|l.une? d(es|.entre)|quelconque|pas d.(ex|egalite)")

    @property
    def speaks_of_order(self) -> bool:
        return self._says(r"\btriee?s?\b|croissant|ordonne|\brangee?s\b|dichotom")

    @property
    def frees_the_order(self) -> bool:
        return self._says(_ANY_ORDER)

    @property
    def frees_the_answer(self) -> bool:
        return self._says(_ANY_ANSWER)

    @property
    def asks_for_one_of_the_best(self) -> bool:
        return self._says(_ONE_OF_THE_BEST) and not self.settles_ties

    @property
    def asks_for_an_approximation(self) -> bool:
        return self._says(_APPROXIMATE)

    @property
    def has_an_unread_promise(self) -> bool:
        """About its inputs, which a guess would then break."""
        promises = [x for each in re.findall(_PROMISE, self._text) for x in each.split("; -")]
        return not all(re.search(_UNDERSTOOD, promise) for promise in promises)

    @property
    def allows_rectangles(self) -> bool:
        oblong = r"rectang|largeur|lignes et [^.]{0,12}colonnes|meme (longueur|taille)"
        return self._says(oblong, but=r"carre|\bn\W*(x|×|times)\W*n\b")

    @property
    def speaks_of_graphs(self) -> bool:
        return self._says(r"graphe")

    @property
    def speaks_of_absence(self) -> bool:
        promised = r"garanti|suppose[^.]{0,40}(present|appartient|figure)"
        return self.is_silent or self._says(r"absent|none|-1|sinon|n.\w+ pas", but=promised)

    @property
    def speaks_of_search(self) -> bool:
        return self.is_silent or self._says(r"de recherche|\babr\b")

    @property
    def restricts_trees(self) -> bool:
        kinds = r"\btas\b|arbres?( binaires?)? (parfait|complet|entier|equilibre)|expression"
        return self._says(kinds)

    @property
    def restricts_graphs(self) -> bool:
        return self._says(r"connexe|sans cycle|acyclique|\barbre")

    @property
    def wants_well_formed_input(self) -> bool:
        return self._says(r"(suppose|garanti)\w*[^.]{0,60}(valide|correct|bien )|sont valides")

    def compares(self, one: str, other: str) -> bool:
        either = f"(?:{fold(one)}|{fold(other)})"
        return self._says(rf"\b{either}\b[^.]{{0,12}}(?:{_COMPARED})[^.]{{0,24}}\b{either}\b")

    def bounds_of(self, name: str, least: float, most: float) -> tuple[int | None, int | None]:
        """Those that it states for one number, if the tests agree with them."""
        text, name = self._text, rf"\b{re.escape(fold(name))}\b"
        for sign, plain in _SIGNS.items():
            text = re.sub(sign, plain, text)
        said = " ".join(re.findall(rf"(?:entier [a-z ]{{0,16}})?{name}[^.;,)]{{0,40}}", text))
        lows = [int(n) + (s == "<") for n, s in re.findall(rf"(-?\d+) ?(<=?) ?{name}", text)]
        lows += [int(n) + (s == ">") for s, n in re.findall(rf"{name} ?(>=?) ?(-?\d+)", text)]
        highs = [int(n) - (s == "<") for s, n in re.findall(rf"{name} ?(<=?) ?(\d+)\b(?!\^)", text)]
        lows += map(int, re.findall(r"(?:de|entre|au moins) (-?\d+)\b", said))
        highs += map(int, re.findall(r"(?:de|entre) -?\d+ (?:inclus )?(?:a|et) (\d+)\b", said))
        if re.search(r"naturel(?! non nul)|ou nul", said):
            lows.append(0)
        low = max((each for each in lows if each <= least), default=None)
        return low, min((each for each in highs if each >= most), default=None)

    def least(self, seen: float) -> int:
        """The lower bound that it states, of those that the tests agree with."""
        bounds = [*map(int, re.findall(_AT_LEAST, self._text))]
        bounds += [int(each) + 1 for each in re.findall(_ABOVE, self._text)]
        return max((bound for bound in bounds if bound <= seen), default=0)

    def most(self, seen: float) -> int | None:
        bounds = [*map(int, re.findall(_UP_TO, self._text))]
        return min((bound for bound in bounds if bound >= seen), default=None)

    @property
    def nodes(self) -> list[ast.AST]:
        return [node for tree in self.code for node in ast.walk(tree)]

    @property
    def texts(self) -> set[str]:
        """Those that the code knows."""
        nodes = self.nodes
        idle: set[ast.AST] = {node.value for node in nodes if isinstance(node, ast.Expr)}
        checks = [node for node in nodes if isinstance(node, (ast.Assert, ast.Raise))]
        idle.update(*map(ast.walk, checks))
        constants = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in idle]
        return {each for each in constants if isinstance(each, str) and each}

    @property
    def separators(self) -> set[str]:
        """The characters, other than letters and digits, that mean something to it."""
        names = {getattr(node, "attr", "") for node in self.nodes}
        signs = {sign for text in self.texts for sign in text if not sign.isalnum()}
        return signs | {" "} if "split" in names else signs

    @property
    def compared_constants(self) -> list[object]:
        """Those that the code writes anywhere in a comparison."""
        comparisons = [node for node in self.nodes if isinstance(node, ast.Compare)]
        parts = [part for comparison in comparisons for part in ast.walk(comparison)]
        return [part.value for part in parts if isinstance(part, ast.Constant)]

    @property
    def thresholds(self) -> set[int]:
        return {each for each in self.compared_constants if type(each) is int and each > 3}

    def is_an_index(self, name: str) -> bool:
        name = self.synonyms.get(name, name)
        places = [node.slice for node in self.nodes if isinstance(node, ast.Subscript)]
        is_used_so = any(getattr(x, "id", "") == name for place in places for x in ast.walk(place))
        return is_used_so or bool(re.fullmatch(r"[ijkgd]\d?|(ind|pos|debut|fin|lig|col).*", name))

    def column_of(self, values: set[str]) -> list[str]:
        """The other values of a data file's column that holds one of these, or its other words."""
        for table in self.tables.values():
            rows = [re.split("[;,\t]", line) for line in table.splitlines()[1:200] if line.strip()]
            for column in zip(*rows):
                if values & set(column):
                    return list(dict.fromkeys(column))[:_MAX_VALUES]
            if values & set(table.split()):
                return list(dict.fromkeys(table.split()))[:_MAX_VALUES]
        return []
