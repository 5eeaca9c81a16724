"""Read a YAML file against its schema, and say in French which line and key are wrong."""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from grader.authoring.schema import KEYS, key
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_text
from grader.common.text import suggestion

_MAX_NODES = 20_000
_MAX_DEPTH = 20

Spec = TypeVar("Spec", bound=BaseModel)
_Keys = tuple[str, ...]

_YAML_CAUSES = {
    r"'\\t'": "une tabulation sert à indenter, alors que YAML n'accepte que des espaces",
    "'`'": "un accent grave (`) commence la ligne. Retirez les ``` copiés avec le texte",
    "mapping values are not allowed": (
        "un deux-points est mal placé. Vérifiez l'indentation ; "
        "si la valeur contient « : », mettez-la entre guillemets"
    ),
    "could not find expected ':'": "il manque « : », suivi d'une espace, après une clé",
    "end of stream": "un guillemet ou un crochet n'est pas refermé",
    "single document|another document": "le fichier contient plusieurs documents (---)",
    "": "vérifiez l'indentation, les crochets et les guillemets",
}
_SCHEMA_CAUSES = {
    "missing": "cette clé est obligatoire, et il lui faut une valeur",
    "string_type": "il faut un texte. S'il commence par [ ou {{, mettez-le entre guillemets",
    "too_short": "il faut au moins une valeur",
    "string_too_short": "il faut une valeur",
    "list_type": "il faut une liste",
    "dict_type": "il faut des lignes de la forme « clé: valeur »",
    "model_type": "il faut des lignes de la forme « clé: valeur »",
    "int_parsing": "il faut un nombre entier",
    "int_type": "il faut un nombre entier",
    "float_parsing": "il faut un nombre",
    "float_type": "il faut un nombre",
    "bool_parsing": "il faut oui ou non",
    "bool_type": "il faut oui ou non",
    "finite_number": "il faut un nombre",
    "greater_than": "il faut un nombre plus grand que {gt}",
    "greater_than_equal": "il faut un nombre d'au moins {ge}",
    "less_than_equal": "il faut un nombre d'au plus {le}",
    "enum": "les valeurs possibles sont {expected}",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Document(Generic[Spec]):
    """A YAML file that fits its schema, with the line of each of its keys."""

    path: Path
    spec: Spec
    lines: dict[_Keys, int]

    def error(self, cause: str, *keys: object, below: int = 0) -> GraderError:
        """Return an error at the line of these keys, or `below` lines into their block of text."""
        return _error(self.path, self.lines, cause, keys, below)


def read_document(path: Path, model: type[Spec]) -> Document[Spec]:
    """Read a YAML file, or raise a `GraderError` that gives the line and the key to mend."""
    reader = _NodeReader(path)
    root = _compose_file(path)
    fields = reader.plain(root, ()) if root else {}
    try:
        return Document(path, model.model_validate(fields), reader.lines)
    except ValidationError as invalid:
        # A misspelt key also makes the right one missing: the first is the one to mend.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise _error(path, reader.lines, _schema_cause(error), error["loc"]) from None


def _error(
    path: Path, lines: dict[_Keys, int], cause: str, keys: tuple[object, ...], below: int = 0
) -> GraderError:
    found: _Keys = ()
    for part in keys:  # a short form leaves some keys of the schema unwritten
        longer = (*found, key(str(part)))
        if longer in lines:
            found = longer
    place = f"{path}, ligne {lines.get(found, 1) + below}"
    named = [part for part in keys if isinstance(part, str) and part != "[key]"]
    if named:
        place += f", clé « {named[-1]} »"
    sentence = cause if cause.endswith("?") else f"{cause.rstrip('.')}."
    return GraderError(f"{place} : {sentence}")


def _schema_cause(error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return f"clé inconnue.{suggestion(str(error['loc'][-1]), KEYS)}"
    cause = _SCHEMA_CAUSES.get(error["type"], "valeur incorrecte")
    return cause.format(**error.get("ctx", {})).replace("' or '", "' ou '")


def compose(text: str) -> yaml.Node | None:
    """Parse YAML, despite French no-break spaces around colons. Every character keeps its place."""
    typed_colon = r"(?m)^([ -]*\w+)([\u00a0\u202f]?):[\u00a0\u202f]"
    plain = re.sub(typed_colon, lambda found: f"{found[1]}{' ' * len(found[2])}: ", text)
    node: yaml.Node | None = yaml.compose(plain, yaml.BaseLoader)
    return node


def entry_of(mapping: Any, name: str) -> Any:
    """Return the nodes of a key and of its value, or None if a mapping lacks that key."""
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else []
    return next((pair for pair in pairs if key(pair[0].value) == key(name)), None)


def with_value(text: str, value: str, name: str, rank: int | None = None) -> str:
    """Return the same YAML with another value for one key, or for the entry of that rank in it."""
    pair = entry_of(compose(text), name)
    if pair is None:
        return f"{text.rstrip()}\n{name}: {value}\n"
    its_key, old = pair if rank is None else pair[1].value[rank]
    return f"{text[: its_key.end_mark.index]}: {value}{text[old.end_mark.index :]}"


def _compose_file(path: Path) -> yaml.Node | None:
    text = read_text(path, MEGABYTE)
    try:
        return compose(text)
    except yaml.MarkedYAMLError as error:
        line, cause = _yaml_fault(error)
    except yaml.reader.ReaderError as error:
        line, cause = text.count("\n", 0, error.position) + 1, "un caractère de contrôle s'y trouve"
    except RecursionError:
        raise GraderError(f"{path} : plus de {_MAX_DEPTH} niveaux d'imbrication.") from None
    raise GraderError(f"{path}, ligne {line} : YAML illisible, {cause}.")


def _yaml_fault(error: yaml.MarkedYAMLError) -> tuple[int, str]:
    problem = error.problem or ""
    cause = next(cause for pattern, cause in _YAML_CAUSES.items() if re.search(pattern, problem))
    began_earlier = re.search("scanning|flow", error.context or "")
    mark = error.context_mark if began_earlier and error.context_mark else error.problem_mark
    return mark.line + 1 if mark else 1, cause


class _NodeReader:
    """A reader that keeps scalars as typed: `non`, `1.10` and `None` mean what the schema says."""

    def __init__(self, path: Path) -> None:
        self.lines: dict[_Keys, int] = {}
        self._path = path
        self._count = itertools.count()

    def plain(self, node: yaml.Node, keys: _Keys) -> Any:
        if next(self._count) > _MAX_NODES or len(keys) > _MAX_DEPTH:
            raise GraderError(
                f"{self._path} : plus de {_MAX_NODES} valeurs "
                f"ou de {_MAX_DEPTH} niveaux d'imbrication."
            )
        self.lines.setdefault(keys, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self.plain(item, (*keys, str(rank))) for rank, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            is_null = not node.style and node.value in ("~", "null")
            return "" if is_null else node.value.strip("\n" if node.style == "|" else None)
        return self._fields(node, keys)

    def _fields(self, node: yaml.Node, keys: _Keys) -> dict[str, Any]:
        fields = {}
        for name_node, value in node.value:
            name = str(name_node.value).strip()
            self.lines[(*keys, key(name))] = name_node.start_mark.line + 1
            if name in fields:
                raise _error(
                    self._path, self.lines, "cette clé est écrite deux fois", (*keys, name)
                )
            fields[name] = self.plain(value, (*keys, key(name)))
        return fields
