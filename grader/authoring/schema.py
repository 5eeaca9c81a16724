"""Say what `config.yml` and an exercise's YAML may hold. Editors show teachers the descriptions."""

from __future__ import annotations

import json
import keyword
import re
from enum import Enum
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from grader.authoring.assumptions import Assumption
from grader.common.text import fold
from grader.judge import techniques
from grader.judge.constraints import CONSTRUCTS, RECURSION
from grader.model.exercise import Arguments, Comparison, Limits
from grader.model.mistakes import Rates

UNSETTLED = "à trancher"

_BANS = {
    **{word: word for word in (*CONSTRUCTS, RECURSION)},
    **dict.fromkeys(("recursivite", "recursif", "recursive"), RECURSION),
    **dict.fromkeys(("f_string", "f_strings", "fstrings", "f_chaine"), "fstring"),
}


class Standing(str, Enum):
    """What is known of an assumption."""

    OPEN = "a_trancher"
    GUARANTEED = "garantie"  # no input breaks it
    LIFTED = "levee"  # the inputs that break it count as any other


def key(text: str) -> str:
    """Return a key or a keyword as it is compared, whatever its case and accents."""
    return "_".join(fold(text).replace("-", " ").split())


def _name(text: str) -> str:
    if not text.isidentifier() or keyword.iskeyword(text):
        raise ValueError(f"« {text} » n'est pas un nom Python valable (lettres, chiffres et _)")
    return text


def _file_name(text: str) -> str:
    if not text.replace("-", "").replace("_", "").isalnum():
        raise ValueError(
            f"« {text} » doit pouvoir servir de nom de fichier (lettres, chiffres, - et _)"
        )
    return text


def ban(text: str, verb: str = "interdit") -> str:
    """Return the construct or the name that a word of `interdit` or `exige` means."""
    if key(text) in _BANS:
        return _BANS[key(text)]
    name = text.removesuffix("()").lstrip(".")
    if not all(part.isidentifier() and not keyword.iskeyword(part) for part in name.split(".")):
        constructs = ", ".join([*CONSTRUCTS, RECURSION])
        raise ValueError(f"« {text} » ne peut pas être {verb}. Il faut un nom, ou : {constructs}")
    return name


def _technique(text: str) -> str:
    """Return a key of `demarche` as it is compared."""
    if key(text) in techniques.BY_BEHAVIOUR:
        return key(text)
    first, _, rest = text.partition(" ")
    if fold(f"{first} ") == techniques.WITHOUT:
        return techniques.WITHOUT + ban(rest.strip())
    return ban(text, "exigé")


def _unless_unsettled(value: Any) -> Any:
    return None if key(str(value)) == key(UNSETTLED) else value


def _decimal_point(value: Any) -> Any:
    return value.replace(",", ".") if isinstance(value, str) else value


def _share(value: Any) -> Any:
    """Read `30 %` as 0.3."""
    found = re.fullmatch(r"(\d+(?:[.,]\d+)?)\s*%", str(value))
    if found:
        return float(_decimal_point(found[1])) / 100
    if re.fullmatch(r"\d+", str(value)) and int(value) > 1:
        raise ValueError(f"il faut un nombre d'au plus 1, ou un pourcentage : « {value} % »")
    return _decimal_point(value)


def _two_costs(value: Any) -> Any:
    example = "{ forme: 0.2, logique: 0.3 }"
    if not isinstance(value, dict):
        raise ValueError(f"il faut le coût de chaque sorte d'étourderie, comme {example}")
    if any(str(name).isdigit() for name in value):
        raise ValueError(f"entre accolades, un nombre s'écrit avec un point, comme {example}")
    return value


def _yes_or_no(value: Any) -> Any:
    return {"oui": True, "vrai": True, "non": False, "faux": False}.get(key(str(value)), value)


def _words(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lines(value: Any) -> Any:
    return "\n".join(map(str, value)) if isinstance(value, list) else value


def _one_to_a_line(value: Any) -> Any:
    return [line for line in value.split("\n") if line.strip()] if isinstance(value, str) else value


def _one_or_several(value: Any) -> Any:
    return _one_to_a_line(value.replace(";", "\n")) if isinstance(value, str) else value


def _which_attempt(value: Any) -> str:
    found = re.fullmatch(r"(?:l[ea]_)?(dernier|meilleur)e?", key(str(value)))
    if not found:
        raise ValueError("il faut « dernier » ou « meilleur »")
    return found[1]


def _penalty(value: Any) -> tuple[float, bool]:
    """Return how much a late copy loses, and whether that is a percentage of the scale."""
    found = re.fullmatch(r"-? ?(\d{1,6}(?:[.,]\d+)?)\s*(%|p(?:oin)?ts?)?", str(value))
    if not found:
        raise ValueError("il faut les points retirés, comme 2, ou une part du barème, comme 10 %")
    return float(_decimal_point(found[1])), found[2] == "%"


def _two_sizes(sizes: list[int]) -> list[int]:
    if len(sizes) != 2 or not 2 <= 8 * sizes[0] <= sizes[1] <= 20_000:
        raise ValueError("il faut deux tailles, la seconde 8 fois plus grande, et d'au plus 20000")
    return sizes


Name = Annotated[str, AfterValidator(_name)]
Expression = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Number = Annotated[float, Field(ge=0, le=1e6, allow_inf_nan=False), BeforeValidator(_decimal_point)]
Positive = Annotated[Number, Field(gt=0)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), BeforeValidator(_share)]
YesOrNo = Annotated[bool, BeforeValidator(_yes_or_no)]
Words = Annotated[list[str], BeforeValidator(_words)]
Lines = Annotated[str, BeforeValidator(_lines)]
Bans = Annotated[Words, AfterValidator(lambda words: list(map(ban, words)))]
Requirements = Annotated[Words, AfterValidator(lambda words: [ban(x, "exigé") for x in words])]
Rows = Annotated[list[str], BeforeValidator(_one_to_a_line)]
Phrases = Annotated[
    list[Annotated[str, AfterValidator(str.strip)]], BeforeValidator(_one_or_several)
]
ArgumentsWord = Annotated[Arguments, BeforeValidator(lambda text: key(str(text)))]
ComparisonWord = Annotated[Comparison, BeforeValidator(lambda text: key(str(text)))]
AssumptionKey = Annotated[str, AfterValidator(lambda text: Assumption.of(text).key)]
StandingWord = Annotated[
    Standing, BeforeValidator(lambda text: key(str(text))), WithJsonSchema({"type": "string"})
]
TechniqueKey = Annotated[str, AfterValidator(_technique)]
OpenShare = Annotated[
    Share | None, BeforeValidator(_unless_unsettled), WithJsonSchema({"type": ["string", "number"]})
]


class Section(BaseModel):
    """A mapping of the YAML, whose keys are read whatever their case and accents."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        known = {
            key(name): value for name, value in fields.items() if key(name) in cls.model_fields
        }
        unknown = {name: value for name, value in fields.items() if key(name) not in known}
        if len(known) + len(unknown) < len(fields):
            raise ValueError("une même clé est écrite deux fois")
        return {name: value for name, value in known.items() if value != ""} | unknown


class PropertySpec(Section):
    nom: str = Field(description="La règle, telle que l'élève la lit.")
    verifie: Expression = Field(
        description="Une expression Python sur les paramètres et `resultat`."
    )
    appel: str = Field(
        "",
        description="Un second appel de la fonction, dont `verifie` lit le résultat dans `autre`.",
    )
    points: Number = 1


class CriteriaSpec(Section):
    exemples: Number = 2
    cas_limites: Number = 2
    tous_les_cas: Number = 4


class ToleranceSpec(Section):
    relative: Number = 1e-9
    absolue: Number = 1e-6


class CostSpec(Section):
    croissance: Expression = Field(description="Une formule en n, comme `log(n)` ou `n * log(n)`.")
    appels: Lines = Field(description="Des appels, un par ligne, où `n` est la taille des données.")
    tailles: Annotated[list[int], BeforeValidator(_words), AfterValidator(_two_sizes)] = [32, 1024]
    conseil: str = Field("", description="Pour l'élève dont la fonction est juste, mais lente.")
    points: Positive = 4


class ExerciseSpec(Section):
    """Un exercice. Sa correction est le fichier .py de même nom, dans corrections/."""

    titre: str
    fonction: str = Field("", description="L'en-tête, par exemple `vote(classes)`.")
    classe: str = Field("", description="Ou bien une classe et ses paramètres : `Pile()`.")
    programme: str = Field("", description="Ou bien le nom d'un programme entier.")
    tests: str = Field("", description="Ou bien la fonction qui contient des tests à écrire.")
    a_la_main: str = Field("", description="Ou bien le nom d'une question que vous notez.")
    teste: str = Field("", description="Avec `tests` : l'exercice dont la fonction est testée.")
    reponse: Words = Field([], description="Avec `a_la_main` : les fonctions à vous montrer.")
    sujet: Annotated[str, AfterValidator(_file_name)] = Field(
        "", description="Le dossier des élèves, dans exercices/fichiers/."
    )
    module: str = Field("", description="Avec `sujet` : le fichier .py où l'élève répond.")
    methodes: Rows = Field([], description="Celles de la classe, sans self, et ses attributs.")
    arguments: ArgumentsWord = Field(
        Arguments.INTACT, description="Ce que la fonction peut faire de ses arguments."
    )
    autres_noms: Words = Field([], description="D'autres noms acceptés pour la fonction.")
    utilise: Words = Field([], description="Les exercices dont la fonction peut se servir.")
    competences: Phrases = Field([], description="Ce qu'il fait travailler, pour le bilan.")
    enonce: str
    indices: Rows = Field([], description="Des aides, que l'élève demande une à une.")
    rappel: str = Field(
        "",
        description="La forme des arguments, montrée quand la fonction échoue sur tous les appels.",
    )
    exemples: str = Field("", description="Des appels ou des sessions, au format doctest.")
    cas_limites: Lines = Field(
        "", description="Des appels, un par ligne, ou des sessions. Ils ne sont pas montrés."
    )
    entrees: dict[Name, Expression] = Field(
        {}, description="Comment tirer chaque paramètre. Une ligne voit celles du dessus."
    )
    clavier: Expression = Field("", description="La liste des saisies, d'après `entrees`.")
    ecarter_les_echecs: YesOrNo = Field(
        False, description="Ne pas tirer les entrées sur lesquelles la correction échoue."
    )
    a_confirmer: YesOrNo = Field(
        False, description="Les entrées sont devinées : à elles seules, elles ne coûtent rien."
    )
    plusieurs_reponses: YesOrNo = Field(
        False, description="Dans un sujet : une autre réponse que la vôtre vous est soumise."
    )
    hypotheses: dict[AssumptionKey, StandingWord] = Field(
        {}, description="Ce que supposent les entrées tirées : à trancher, garantie ou levée."
    )
    demarche: dict[TechniqueKey, OpenShare] = Field(
        {}, description="Celle que nomme l'énoncé, et la part d'un résultat juste obtenu autrement."
    )
    condition: Expression = Field(
        "", description="Une expression que les entrées tirées doivent vérifier."
    )
    cas: int = Field(200, ge=0, le=5000, description="Le nombre de cas tirés.")
    comparaison: ComparisonWord = Comparison.EQUAL
    tolerance: ToleranceSpec = ToleranceSpec()
    proprietes: list[PropertySpec] = []
    criteres: CriteriaSpec = Field(CriteriaSpec(), description="Le poids de chaque critère.")
    interdit: Bans = Field(
        [], description="Noms (sorted, math.dist) ou constructions (import, for, while…) interdits."
    )
    exige: Requirements = Field([], description="Noms ou constructions (recursion, while…) exigés.")
    cout: CostSpec | None = Field(None, description="Un critère sur le nombre d'étapes.")
    fourni: str = Field("", description="Du code (classes, fonctions, variables) toujours présent.")
    fichiers: Rows = Field([], description="Des fichiers de données, de exercices/fichiers/.")
    depart: str = Field(
        "", description="Le code de départ : des trous à remplir, ou une fonction à réparer."
    )


class ItemSpec(Section):
    poids: Positive = 1
    nom: Name | None = Field(None, description="Le nom de la fonction dans ce devoir.")
    depart: str = ""
    interdit: Bans = []
    exige: Requirements = []


def long_items(items: Any) -> Any:
    """Read `[a, b]` and `{a: 8, b: 12}`, which are short for `{a: {poids: 8}, …}`."""
    items = _words(items)
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return {item: {} for item in items}
    if isinstance(items, dict):
        return {id: _item(item) for id, item in items.items()}
    return items


def _item(item: Any) -> Any:
    return {"poids": item} if isinstance(item, str) else item


class SlipsSpec(Section):
    forme: Share | None = None
    logique: Share | None = None


class MarkingSpec(Section):
    """What a pack and an assignment may both say. What one leaves out is inherited."""

    etourderies: Annotated[SlipsSpec, BeforeValidator(_two_costs)] = SlipsSpec()
    vaut: YesOrNo | None = None
    essais: Annotated[str, BeforeValidator(_which_attempt)] | None = None
    retard: Annotated[tuple[float, bool], BeforeValidator(_penalty)] | None = None

    def over(self, inherited: Rates) -> Rates:
        """Return the inherited rates, with those that are given here in their place."""
        own = (self.etourderies.forme, self.etourderies.logique, self.vaut)
        return Rates._make(old if new is None else new for new, old in zip(own, inherited))


class AssignmentSpec(MarkingSpec):
    titre: str = ""
    bareme: Positive | None = None
    coefficient: Number = 1
    interdit: Bans = []
    exige: Requirements = []
    exercices: Annotated[dict[str, ItemSpec], BeforeValidator(long_items), Field(min_length=1)]


# Where exercises are listed without `exercices`, one of them may have any other name.
_OWN_KEYS = AssignmentSpec.model_fields.keys() - {"coefficient", "essais", "retard"}


def long_assignment(value: Any) -> Any:
    """Read an assignment that lists its exercises without the key `exercices`."""
    if not isinstance(value, dict):
        return {"exercices": value}
    if "exercices" in map(key, value):
        return value
    own = {name: held for name, held in value.items() if key(name) in _OWN_KEYS}
    return {**own, "exercices": {name: held for name, held in value.items() if name not in own}}


class LimitsSpec(Section):
    appel: Positive = Limits().call
    exercice: Positive = Limits().batch
    attente: Positive = Limits().waiting
    memoire: int = Field(default=Limits().memory, ge=128, le=2**20)


class ConfigSpec(MarkingSpec):
    bareme: Positive = 20
    arrondi: Positive = 0.1
    graine: int = 0
    limites: LimitsSpec = LimitsSpec()
    bibliotheques: Words = []
    kit: Words = []
    devoirs: dict[
        Annotated[str, AfterValidator(_file_name)],
        Annotated[AssignmentSpec, BeforeValidator(long_assignment)],
    ] = {}


_SECTIONS = [*Section.__subclasses__(), *MarkingSpec.__subclasses__()]
KEYS = {name for section in _SECTIONS for name in section.model_fields}


def json_schema() -> str:
    """Return the schema that a teacher's editor reads, without our enums' English docstrings."""
    schema = ExerciseSpec.model_json_schema()
    for definition in schema["$defs"].values():
        if "enum" in definition:
            definition.pop("description", None)
    return json.dumps(schema, ensure_ascii=False, indent=1) + "\n"
