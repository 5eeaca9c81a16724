"""Add devoirs to the text of a `config.yml`, and keep the teacher's layout and comments."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping
from typing import Any

import yaml

from grader.authoring.documents import compose
from grader.authoring.schema import key
from grader.importing.yaml_text import dumped


def with_assignments(config: str, entries: Mapping[str, Any]) -> str:
    """The same text, comments included, with more entries under `devoirs`."""
    config = config.rstrip("\n") + "\n"
    root = compose(config)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    found = [(name, held) for name, held in pairs if key(name.value) == "devoirs"]
    if getattr(root, "flow_style", False) and not found:
        return _before_its_brace(config, root, {"devoirs": entries})
    if not found:
        return f"{config}\ndevoirs:\n{textwrap.indent(dumped(entries, is_inline=True), '  ')}"
    [(name, held)] = found
    if getattr(held, "flow_style", False):
        return _before_its_brace(config, held, entries)
    if isinstance(held, yaml.MappingNode):
        margin, end = held.start_mark.column, _after_its_last_entry(config, held)
    else:  # no devoir yet
        config = config[: held.start_mark.index] + config[held.end_mark.index :]
        margin, end = name.start_mark.column + 2, config.index("\n", name.end_mark.index) + 1
    added = textwrap.indent(dumped(entries, is_inline=True), " " * margin)
    return config[:end] + added + config[end:]


def _after_its_last_entry(config: str, mapping: yaml.MappingNode) -> int:
    """The comments that follow, in the margin, are about the next key."""
    up_to_the_next_key = config[: config.rfind("\n", 0, mapping.end_mark.index) + 1]
    return len(re.sub(r"(?m)(?:^(?:#.*)?\n)*\Z", "", up_to_the_next_key))


def _before_its_brace(config: str, mapping: Any, entries: Mapping[str, Any]) -> str:
    """At its start, where no comma can be in the way."""
    text = yaml.safe_dump(dict(entries), default_flow_style=True, allow_unicode=True, width=10**6)
    start = mapping.start_mark.index + 1
    return f"{config[:start]}{text.strip()[1:-1]}, {config[start:]}"
