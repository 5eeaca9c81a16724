"""Write YAML as a teacher would: text in blocks, keys in order, and none that is empty."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def dumped(fields: Mapping[str, Any], is_inline: bool = False) -> str:
    """Without the keys that have nothing to say."""
    said = {key: value for key, value in fields.items() if value or value == 0}
    style = None if is_inline else False
    options: Any = {"allow_unicode": True, "sort_keys": False, "width": 10**6}
    return str(yaml.dump(said, Dumper=_Dumper, default_flow_style=style, **options)) if said else ""


def block(text: str) -> str:
    """As YAML shows it best: with neither tabs nor trailing spaces."""
    lines = [
        re.sub(r"^\s+", lambda x: x[0].expandtabs(4), line).rstrip() for line in text.split("\n")
    ]
    return "\n".join(lines).strip("\n") + "\n" if text.strip() else ""
