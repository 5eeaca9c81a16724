"""Read what a statement settles: bounds, assumptions, the technique, and how free the answer is.

A misreading costs no pupil a point. It draws fewer inputs, or it leaves a question to the teacher.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.authoring.assumptions import TIES, Assumption
from grader.authoring.schema import Standing
from grader.common.text import fold
from grader.judge.constraints import RECURSION
from grader.judge.techniques import DICHOTOMY, MEMOISATION, READY_MADE_SORTS, WITHOUT

_SPELLINGS = {
    r"(?s)```.*?```|>>>[^\n]*|[*$`]|\\,": " ",
    r"≤|⩽|\\le\w*|inferieure?s? ou egale?s? a|au plus": "<=",
    r"≥|⩾|\\ge\w*|superieure?s? ou egale?s? a|au moins|a partir de": ">=",
    r"\\lt|(strictement )?inferieure?s? a": "<",
    r"\\gt|(strictement )?superieure?s? a": ">",
    r"\bdeux\b": "2",
    r"\btrois\b": "3",
    r"\s+": " ",
}
_SETTLES_TIES = r"egalite|ex.?(ae|æ)|plusieurs fois|premier|dernier"
_ANY_ANSWER = (
    r"n.importe (le|la|les)quel|l.une? (quelconque|d.entre|des)|au choix|est libre"
    r"|plusieurs (reponse|solution|resultat)|une? (seule? )?(solution|reponse) (possible|suffit)"
)
_ANY_ORDER = (
    r"ordre[^.]{0,40}(importe|quelconque|libre|importance|indifferent|choix)|importe quel ordre"
)
_IN_ORDER = r"\btriee?s?\b|croissant|ordonne|\brangee?s\b|dichotom"
_STRICTLY = r"strictement positi|non nul|a partir de 1|>= 1\b|> 0\b"
_NO_TWO_ALIKE = r"\b(pas|jamais) 2 .*\bmemes?\b|(tous|toutes|2 a 2) (different|distinct)"
_IS_VALID = r"\b(est|sont|soit) (bien )?(une?|2|des) (sommet|case|indice|position)|\bvalides?\b"
# For each assumption: the words that guarantee it, then those that lift it. `{}` is its number.
_SETTLING = {
    "positifs": (rf"positi[fv]|naturel|ou nul|{_STRICTLY}", r"relatif|(etre|ou|des) negati"),
    "non_nuls": (_STRICTLY, r"ou nul|naturel"),
    "non_vide": (r"(non|pas|jamais).vide", r"(peu\w+ etre|eventuellement|meme|\bsi .* est) vide"),
    "distincts": (r"distinct|different|(sans|pas de) (doublon|repetition)|unique", "doublon"),
    "triee": (_IN_ORDER, ""),
    "decroissante": (_IN_ORDER, ""),
    "abr": (r"de recherche|\babr\b", ""),
    "taille": (r"\b{}\b", ""),
    "largeur": (r"\b{}\b", ""),
    "contient": (r"(contient|comporte|toujours).*\b{}\b", ""),
    "meme_taille": (r"meme (longueur|taille|nombre)", ""),
    "carree": (r"carre|matrice d.adjacence|\bn ?(x|×|\\times) ?n\b", "rectang"),
    "triangle": (r"triang|pyramid", ""),
    "symetrique": (r"symetri|non.oriente", ""),
    "non_oriente": (r"non.oriente|reciproque|symetri", ""),
    "connexe": (r"(?<!non )(?<!pas )connexe|\barbre", ""),
    "sans_cycle": (r"sans (cycle|circuit)|acyclique|\barbre", r"des cycles"),
    "dans": (rf"(suppose|garanti|precondition).*(present|appartien|figure)|{_IS_VALID}", "absent"),
    "indice": (_IS_VALID, ""),
    "colonne": (_IS_VALID, ""),
    "differents": (r"distinct|different", ""),
    TIES: (rf"pas d.(ex|egalite)|unique|{_NO_TWO_ALIKE}", _SETTLES_TIES),
}
_SETTLING["cles_distinctes"] = _SETTLING["distincts"]
_DENIED = r"\b(non|pas|ni|sans|jamais|aucun\w*)\b"
_IS_OPTIONAL = r"\b(pourr\w+|peu\w+|ou|non|libre\w*)\b"
_TECHNIQUES = {
    RECURSION: r"(?:fonction|maniere|facon|methode|algorithme|version)[^,]{0,25}recursi"
    r"|recursi(?:vement|vite|on)|^\W*recursi|recursi\w+ \w+\(|recursi\w+$",
    "comprehension": r"(?:en|par) comprehension",
    DICHOTOMY: "dichotom",
    MEMOISATION: "memoi?[sz]|programmation dynamique",
    "tri_insertion": r"\btri\b.*insertion",
    "tri_selection": r"\btri\b.*selection",
    "tri_bulles": r"\btri\b.*bulle",
    "tri_fusion": r"\btri (?:par )?fusion",
    "tri_rapide": r"\btri rapide|quick ?sort",
}
_A_BAN = r"(?:interdi|\bsans\b|n.utilis|pas (?:utiliser|employer|le droit|autoris)|se passer)"
_ANY_LOOP = r".{0,15}boucles?\b(?!\W*(for|while|imbriq))"
_USUAL_BANS = (
    r"\b(min|max|sum|sorted|sort|count|index|reversed?|split|join|len|bin|hex|int|abs|pow|set"
    r"|replace|find|for|while|eval|counter)\b"
)
_LEAST = r"(?:(-?\d+) ?(<=?) ?{0}|{0}[^,;<]{{0,30}}?(>=?|\bde|entre) ?(-?\d+))\b"
_MOST = r"{0}[^,;]{{0,40}}?(<=?|\d+ (?:inclus )?(?:a|et)) ?(\d+)\b(?! ?\^)"


class Statement:
    """An exercise's statement, with the name of what is asked and those of its parameters."""

    def __init__(self, text: str, title: str = "", names: Sequence[str] = ()) -> None:
        self.written = text
        self.names = list(dict.fromkeys(map(fold, names)))
        self._text = fold(re.sub(r"\n\s*[-\n]", ". ", text))
        for spelling, plain in _SPELLINGS.items():
            self._text = re.sub(spelling, plain, self._text)
        self._sentences = [
            *re.split(r"[.;](?: |$)|, (?=les? |la )", self._text),
            fold(title).replace("_", " "),
        ]

    def _says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text))

    @property
    def frees_the_order(self) -> bool:
        return self._says(_ANY_ORDER)

    @property
    def frees_the_answer(self) -> bool:
        return self._says(_ANY_ANSWER)

    @property
    def asks_for_one_of_the_best(self) -> bool:
        is_one = self._says(r"renvo\w+ une? (des )?(plus |meilleur)|une? plus (court|long)")
        return is_one and not self._says(_SETTLES_TIES)

    @property
    def asks_for_an_approximation(self) -> bool:
        return self._says(r"approch|approxim|\ba \W*[a-z_]+\W* pres\b")

    @property
    def has_distinct_values(self) -> bool:
        return self._says(_NO_TWO_ALIKE)

    def standing_of(self, assumption: Assumption, is_alone: bool) -> Standing:
        """Say what it settles. `is_alone` tells that no other parameter has this assumption."""
        guarantees, lifts = _SETTLING.get(assumption.word, ("", ""))
        guarantees = guarantees.replace("{}", assumption.subjects[-1])
        name = fold(assumption.names[0])
        about_it = [x for x in self._sentences if name in self._named(x) or not self._named(x)]
        for sentence in about_it if lifts else ():
            found = re.search(lifts, sentence)
            is_denied = found and re.search(_DENIED, sentence[: found.end()][-40:])
            if found and not is_denied and (is_alone or self._named(sentence) == [name]):
                return Standing.LIFTED
        is_guaranteed = guarantees and any(re.search(guarantees, x) for x in about_it)
        return Standing.GUARANTEED if is_guaranteed else Standing.OPEN

    def _named(self, sentence: str) -> list[str]:
        return [name for name in self.names if re.search(rf"\b{name}s?\b(?!')", sentence)]

    def bounds_of(self, name: str) -> list[tuple[bool, int, int]]:
        """Return its bounds on a number: whether each is the upper, as written, and as included."""
        subject = rf"\b{fold(name)}\b" if len(self.names) > 1 else ""
        bounds = []
        for sentence in self._sentences:
            for before, sign, other_sign, after in re.findall(_LEAST.format(subject), sentence):
                written = int(before or after)
                bounds.append((False, written, written + ((sign or other_sign) in "<>")))
            for sign, written in re.findall(_MOST.format(subject), sentence):
                bounds.append((True, int(written), int(written) - (sign == "<")))
        return bounds

    @property
    def techniques(self) -> list[str]:
        """Return the keys of `demarche` that it seems to name. The solution sorts them out."""
        found = []
        for sentence in self._sentences:
            if re.search(_A_BAN, sentence):
                names = re.findall(_USUAL_BANS, sentence)
                names += READY_MADE_SORTS if set(names) & set(READY_MADE_SORTS) else []
                names += [RECURSION] if re.search(f"{_A_BAN}.*recursi", sentence) else []
                names += ["for", "while"] if re.search(_A_BAN + _ANY_LOOP, sentence) else []
                found += [WITHOUT + name.replace("counter", "Counter") for name in names]
            elif re.search(r"(fonction|maniere|facon|version) iterati", sentence):
                found.append(WITHOUT + RECURSION)
            for word, pattern in _TECHNIQUES.items():
                named = re.search(pattern, sentence)
                near = sentence[max(0, named.start() - 20) : named.end() + 8] if named else ""
                found += [word] if named and not re.search(_IS_OPTIONAL, near) else []
        if any(word.startswith("tri_") for word in found):
            found = [*(WITHOUT + name for name in READY_MADE_SORTS), *found]
        return list(dict.fromkeys(found))
