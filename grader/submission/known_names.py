"""The names that pupils use without defining them: Python's own, and its usual libraries'.

They are spelt out, since each version of Python has a few more.
"""

from __future__ import annotations

_BUILT_IN = """
    abs all any bin bool chr dict divmod enumerate filter float format hex input int isinstance
    iter len list map max min next open ord pow print range reversed round set sorted str sum
    tuple type zip True False None
"""
PYTHONS_NAMES = _BUILT_IN.split()
MATH_CONSTANTS = ("inf", "pi", "nan")
FOR_A_SCREEN = {"turtle", "tkinter", "pygame", "pyxel", "p5", "js", "pyodide", "kandinsky"}
_MEMBERS = {
    "math": "sqrt dist hypot fabs fsum floor ceil trunc exp log log2 log10 cos sin tan acos asin "
    "atan atan2 degrees radians gcd factorial comb prod isqrt isclose isinf isnan inf pi nan",
    "random": "randint randrange choice shuffle sample uniform",
    "collections": "Counter defaultdict OrderedDict deque",
    "statistics": "mean mode median",
    "operator": "itemgetter",
    "copy": "deepcopy",
}
LIBRARY_OF = {name: library for library, names in _MEMBERS.items() for name in names.split()}
_METHODS = """
    append extend insert remove pop clear index count sort reverse copy get keys values items
    update setdefault add discard lower upper strip split join replace find startswith endswith
"""
METHODS = [*_METHODS.split(), *LIBRARY_OF]
_MODULES = {**{name: name for name in (*_MEMBERS, "numpy", "heapq", "csv")}, "np": "numpy"}


def import_for(name: str) -> str | None:
    """Return the import line that would define this name, if it is a known one."""
    library = _MODULES.get(name) or LIBRARY_OF.get(name)
    if library is None:
        return None
    if name in LIBRARY_OF:
        return f"from {library} import {name}"
    return f"import {library}" if name == library else f"import {library} as {name}"
