"""Recognise what a newer Python accepts, in code that this one refuses or fails on."""

from __future__ import annotations

import builtins
import re
import sys
from typing import Iterator

from grader.common.record import NamedTuple
from grader.model.outcome import Failure
from grader.submission.lexing import STRING_OR_COMMENT, bare
from grader.submission.splitting import parses


class Novelty(NamedTuple):
    """Something in the code that came with a later version of Python."""

    what: str  # in French
    version: int  # the x of the first Python 3.x that has it
    line: int = 1


# What is looked for in code without its strings, what to call it, and its version.
_SYNTAX = [
    (r"for .+ in \*.+,.*:", "une étoile après in", 9),
    (r".*\w\[\w+ *:=.+\]", ":= dans un indice", 9),
    (r"with \([^:]*? as \w+[^:]*?\) *:", "un with entre parenthèses", 9),
    (r"match\b[^=\n].*: *\n\s+case\b", "match", 10),
    (r"except *\* *[\w(].*:", "except*", 11),
    (r".*\w\[\*\w+(?:, *\*?\w+)*\]", "une étoile dans un indice", 11),
    (r"type +\w+ *(?:\[.+\] *)?= *[^=\s]", "l'instruction type", 12),
    (r"def +\w+ *\[ *\*{0,2}\w.*\] *\(|class +\w+ *\[.+\] *[(:]", "des paramètres de type", 12),
    (r"(?:def|class|type) +\w+ *\[[^]\n(]*=.*\] *[(:=]", "un type par défaut", 13),
    (r"except +[\w.]+(?: *, *[\w.]+)+ *:", "except sans parenthèses", 14),
    (r'(?:.*[(\[,=] *|return +)?(?:t|rt|tr)""(?!\w)', "une t-string", 14),
    (r"lazy +(?:import|from) +\w", "lazy import", 15),
    (r".*[\[({] *\*{1,2}[\w(\[][^,\n]*? for .+ in ", "une étoile dans une compréhension", 15),
]
# By version: the names that came with it, in the libraries that pupils use.
_NAMES = {
    9: "math.lcm math.nextafter math.ulp functools.cache random.randbytes typing.Annotated "
    "str.removeprefix str.removesuffix graphlib zoneinfo",
    10: "itertools.pairwise statistics.correlation statistics.covariance typing.TypeAlias "
    "statistics.linear_regression typing.ParamSpec dataclasses.KW_ONLY int.bit_count Counter.total",
    11: "math.cbrt math.exp2 operator.call typing.Self typing.Never typing.NotRequired "
    "typing.assert_never enum.StrEnum datetime.UTC contextlib.chdir tomllib ExceptionGroup",
    12: "math.sumprod itertools.batched random.binomialvariate typing.override int.is_integer "
    "Fraction.is_integer",
    13: "math.fma statistics.kde copy.replace typing.ReadOnly warnings.deprecated re.PatternError",
    14: "functools.Placeholder operator.is_none operator.is_not_none heapq.heapify_max "
    "heapq.heappop_max heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max "
    "float.from_number Fraction.from_number Decimal.from_number date.strptime time.strptime",
    15: "math.fmax math.fmin math.isnormal math.signbit math.integer re.prefixmatch frozendict",
}
# An older Python's error, what the code then holds, what to call it, and its version.
_USAGES = [
    (r"'(type|ABCMeta)' object is not subscr", r"=.*\b(list|dict|tuple|set)\[", "list[…]", 9),
    (r"for \|=?: '\w*(?i:dict)' and '\w*(?i:dict)'", "", "| entre dictionnaires", 9),
    (r"gcd(\(\) takes exactly| expected) 2 arg", "", "gcd de plusieurs nombres", 9),
    (r"unexpected keyword argument 'counts'", "sample", "sample(counts=…)", 9),
    (r"for \|: '(type|NoneType)' and '(type|NoneType)'", "", "| entre types", 10),
    (r"zip\(\) takes no keyword", r"strict *=", "zip(strict=…)", 10),
    (r"(bisect|insort)\w*\(\) takes at most|'key' is an inv.*(bisect|insort)", "key", "key=", 10),
    (r"dataclass\(\) got .* '(slots|kw_only)'", "", "cette option de dataclass", 10),
    (r"fmean\(\) (got .* 'weights'|takes 1 pos)", "", "fmean(weights=…)", 11),
    (r"(to|from)_bytes\(\) missing required", "", "un ordre des octets par défaut", 11),
    (r"format string passed to Fraction", "", "le format d'une fraction", 12),
    (r"replace\(\) takes no keyword", r"count *=", "replace(count=…)", 13),
    (r"batched\(\) takes (at most|no key)", r"strict *=", "batched(strict=…)", 13),
    (r"map\(\) takes no keyword", r"strict *=", "map(strict=…)", 14),
    (r"reduce\(\) takes no keyword", r"initial *=", "reduce(initial=…)", 14),
]
_F_STRING = r"""(?i)(?<!\w)(?:f|rf|fr)("{3}|'{3}|["'])"""
_MAX_NESTING = 10


def newer_syntax(source: str) -> Novelty | None:
    """Find a construct that is well written, but too recent for this Python."""
    found = [*_f_strings_of_312(source)]
    code = "\n".join(line[:500] for line in bare(source).split("\n")[:2000])
    for pattern, what, version in _SYNTAX:
        match = version > sys.version_info[1] and re.search(rf"(?m)^[ \t]*(?:{pattern})", code)
        if match:
            found.append(Novelty(what, version, 1 + code.count("\n", 0, match.start())))
    return max(found, key=lambda novelty: novelty.version, default=None)


def newer_library(failure: Failure, source: str) -> Novelty | None:
    """Find the function or the option whose absence is the cause of this exception."""
    words = set(re.findall(r"\w+", failure.message))
    if failure.kind == "NameError":  # after `from math import *`
        words.update(re.findall(r"from +(\w+) +import +\*", source))
    if failure.kind in ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError"):
        for version, names in _NAMES.items():
            for name in names.split():
                if _is_the_missing_one(name, failure, words):
                    return Novelty(name, version)
    for message, code, what, version in _USAGES if failure.kind == "TypeError" else ():
        if re.search(message, failure.message) and re.search(code, source):
            return Novelty(what, version)
    return None


def newer_name(source: str, imports: str) -> Novelty | None:
    """Find a library's function that this Python lacks, in code that may fail before its call."""
    code = bare(source)
    for version, names in _NAMES.items():
        for name in names.split() if version > sys.version_info[1] else ():
            library, _, member = name.rpartition(".")
            if library and _uses(library, member, code, imports):
                return Novelty(name, version)
    return None


def _uses(library: str, member: str, code: str, imports: str) -> bool:
    """Tell whether the code uses this member of the library, and not that of a namesake."""
    if library == "time" and re.search(r"(?m)^\s*(import .*|from +)\btime\b", imports):
        return False  # the module, where the novelty is in the class of `datetime`
    if re.search(rf"from +{library} +import .*\b{member}\b", imports):
        return bool(re.search(rf"(?<!def )(?<![\w.]){member}\b(?!\s*=)", code))
    is_known = hasattr(builtins, library) or re.search(rf"\bimport .*\b{library}\b", imports)
    if not is_known and re.search(rf"(?<!from )\b{library}\b(?!\s*[.(])", code):
        return False  # a variable, such as `copy`
    return bool(re.search(rf"\b{library}\.{member}\b(?!\s*=)", code))


def _is_the_missing_one(name: str, failure: Failure, words: set[str]) -> bool:
    """Tell whether the error is about this name.

    A library that was not imported is a slip on any version, and does not count.
    """
    is_a_library = name.endswith(("lib", "info"))
    if "." not in name and is_a_library != (failure.kind == "ModuleNotFoundError"):
        return False
    return set(name.split(".")) <= words


def _f_strings_of_312(source: str) -> Iterator[Novelty]:
    """Find the f-strings that need 3.12: a field holds their own quotes, a backslash or a break."""
    starts = re.compile(f"{_F_STRING}|{STRING_OR_COMMENT}")
    token = starts.search(source) if sys.version_info < (3, 12) else None
    while token:
        end = _end_of_text(source, token.end(), token[1], 0) if token[1] else None
        if end and not parses(source[token.start() : end]):
            what = "cette façon d'écrire une f-string"
            yield Novelty(what, 12, 1 + source.count("\n", 0, token.start()))
        if token[1] and not end:
            end = source.find("\n", token.end()) + 1 or len(source)
        token = starts.search(source, end or token.end())


def _end_of_text(source: str, at: int, closer: str, depth: int) -> int | None:
    """Find where an f-string's text or a field's format ends in 3.12, or None if it is wrong."""
    escaped = r"\\N\{|\\[^{}]" + ("" if closer == "}" else r"|\{\{|\}\}")
    signs = re.compile(rf"{escaped}|{re.escape(closer)}|[{{}}\n]")
    while depth < _MAX_NESTING:
        sign = signs.search(source, at)
        if sign is None or sign[0] == closer:
            return sign.end() if sign else None
        if sign[0] == "}" or (sign[0] == "\n" and len(closer) == 1):
            return None
        end = _end_of_field(source, sign.end(), depth + 1) if sign[0] == "{" else sign.end()
        if sign[0] == "\\N{":
            end = source.find("}", sign.end()) + 1
        if not end:
            return None
        at = end
    return None


def _end_of_field(source: str, at: int, depth: int) -> int | None:
    """Find where an f-string's field ends in 3.12, or None if it is wrong."""
    tokens = re.compile(rf"{_F_STRING}|{STRING_OR_COMMENT}|[][(){{}}:]")
    expression, opened = "", 0
    while len(expression) < 2000:
        token = tokens.search(source, at)
        if token is None:
            return None
        end = _end_of_text(source, token.end(), token[1], depth) if token[1] else token.end()
        if end is None:
            return None
        expression += source[at : token.start()]
        if token[0] in "}:" and not opened:
            expression = re.sub(r"=?\s*(![rsa]\s*)?\Z", "", expression)
            if not (expression.strip() and parses(f"({expression}\n)")):
                return None
            return end if token[0] == "}" else _end_of_text(source, end, "}", depth)
        opened += (token[0] in "([{") - (token[0] in ")]}")
        expression += '""' if token[1] else token[0]
        at = end
    return None
