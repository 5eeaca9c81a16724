"""The commands' arguments, with help and usage errors in French."""

from __future__ import annotations

import argparse
import contextlib
from typing import Any, Callable, Iterator, NoReturn

from grader.cli import COMMANDS
from grader.cli.confinement import CONFINEMENTS
from grader.common.errors import GraderError
from grader.common.installation import COMMAND
from grader.common.text import fold
from grader.report.terminal import say

_OTHERS = """autres commandes (chacune a son --help) :
  exercices [ID]             la liste des exercices, ou un énoncé
  classe SOURCE              corriger toutes les copies d'une classe
  trancher [ID ...]          répondre aux questions dont dépendent des notes
  bilan [DOSSIER]            réunir les notes de plusieurs devoirs, classe par classe
  kit DOSSIER                préparer le dossier à donner aux élèves
  site DOSSIER               écrire la page web des élèves, ou la vôtre
  ci                         corriger un dépôt à chaque push
  verifier [ID ...]          vérifier un pack d'exercices
  nouveau ID                 importer vos exercices, ou en commencer un
  explorer FICHIER           voir sa fonction à l'œuvre sur de vraies données"""

# argparse's own messages, as it hands them to gettext.
_FRENCH = {
    "usage: ": "usage : ",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s %(message)s",
    "the following arguments are required: %s": "il manque %s",
    "unrecognized arguments: %s": "argument inconnu ou en trop : %s",
    "expected one argument": "attend une valeur",
    "expected at least one argument": "attend une valeur",
    "invalid %(type)s value: %(value)r": "attend un nombre entier, et non %(value)r",
    "not allowed with argument %s": "et %s ne vont pas ensemble",
    "ignored explicit argument %r": "n'attend pas de valeur (%r)",
}
_FORMATS = ("texte", "json", "markdown", "junit")
_A_TEST = "pour un contrôle : les exemples de l'énoncé seuls, sans aide ni note"

_Group = argparse._ArgumentGroup


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GraderError(f"Commande incorrecte : {message}.\nPour l'aide : {self.prog} --help")

    def print_help(self, file: Any = None) -> None:
        say(self.format_help())


def parse(arguments: list[str]) -> argparse.Namespace:
    """Return a command's options, with its name as `command`. Grading one file has no name."""
    command = arguments[0] if arguments and arguments[0] in COMMANDS else ""
    parser = _Parser(
        f"{COMMAND} {command}".strip(),
        description=_DESCRIPTIONS[command],
        epilog=None if command else _OTHERS,
        add_help=False,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    group = parser.add_argument_group("arguments ")
    _ARGUMENTS[command](group)
    group.add_argument("--pack", metavar="DOSSIER", help="votre pack, ou le ZIP de votre page")
    group.add_argument("-h", "--help", "--aide", action="help", help="afficher cette aide")
    with _in_french():
        if not arguments:
            parser.print_help()
            raise SystemExit(2)
        words = arguments[1:] if command else arguments
        if words[0:1] == ["--indice"] and not "".join(words[1:2]).isdecimal():
            words = ["--indice=1", *words[1:]]  # what follows is the file, and not its number
        return parser.parse_args(words, argparse.Namespace(command=command))


@contextlib.contextmanager
def _in_french() -> Iterator[None]:
    gettext = vars(argparse)["_"]
    vars(argparse)["_"] = lambda message: _FRENCH.get(message, message)
    try:
        yield
    finally:
        vars(argparse)["_"] = gettext


def _one_of(choices: tuple[str, ...]) -> Callable[[str], str]:
    def choice(word: str) -> str:
        if fold(word) not in choices:
            raise argparse.ArgumentTypeError(
                f"ne peut pas valoir {word!r}. Valeurs possibles : {', '.join(choices)}"
            )
        return fold(word)

    return choice


def _confinement(group: _Group) -> None:
    group.add_argument(
        "--confinement",
        metavar="MODE",
        type=_one_of(CONFINEMENTS),
        help="noyau, wasm ou leger : ce qui isole le code des élèves",
    )


def _one_file(group: _Group) -> None:
    add, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("fichier", metavar="FICHIER", help="le fichier .py ou .ipynb à noter, ou un dossier")
    either("--devoir", metavar="NOM", help="noter sur ce devoir (sinon, le nom du fichier décide)")
    either("--exercice", metavar="ID", nargs="+", action="extend", help="noter ces exercices seuls")
    add("--format", type=_one_of(_FORMATS), default="texte", help="texte, json, markdown ou junit")
    add("--trace", action="store_true", help="dérouler pas à pas l'appel qui échoue")
    add("--indice", metavar="N", type=int, nargs="?", const=1, help="un indice, ou les N premiers")
    add("--graine", metavar="N", type=int, help="noter sur des cas tirés à neuf")
    _confinement(group)


def _exercises(group: _Group) -> None:
    group.add_argument("id", metavar="ID", nargs="?", help="l'exercice ou le devoir à lire")


def _class(group: _Group) -> None:
    add = group.add_argument
    add("source", metavar="SOURCE", help="le dossier ou le ZIP des copies, ou le rapport de Moodle")
    add("--devoir", metavar="NOM", required=True, help="le devoir à noter")
    add("--sortie", metavar="DOSSIER", help="où écrire (par défaut : resultats/NOM)")
    add("--eleves", metavar="LISTE", help="la liste de la classe (CSV ou XLSX)")
    add("--forcer", action="store_true", help="corriger même si le devoir ou la liste semble faux")
    _confinement(group)


def _term(group: _Group) -> None:
    where = "le dossier des résultats, où écrire (par défaut : resultats, ou celui-ci)"
    group.add_argument("dossier", metavar="DOSSIER", nargs="?", help=where)


def _kit(group: _Group) -> None:
    add = group.add_argument
    add("dossier", metavar="DOSSIER", help="le dossier à écrire")
    add("--devoir", metavar="NOM", nargs="+", action="extend", help="les devoirs à y mettre")
    add("--controle", action="store_true", help=_A_TEST)
    either = group.add_mutually_exclusive_group().add_argument
    either("--notebook", action="store_true", help="pour Capytale, Basthon ou Jupyter")
    either("--classroom50", action="store_true", help="le dossier à déposer dans autograders/")


def _site(group: _Group) -> None:
    add, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("dossier", metavar="DOSSIER", help="le dossier où écrire index.html")
    add("--devoir", metavar="NOM", nargs="+", action="extend", help="les devoirs à y mettre")
    add("--controle", action="store_true", help=_A_TEST)
    either("--scorm", action="store_true", help="écrire aussi scorm.zip, pour Moodle ou Éléa")
    either("--professeur", action="store_true", help="écrire votre page : votre bureau")
    add("--vide", action="store_true", help="avec --professeur : sans exercice, pour la publier")
    add("--note-max", metavar="N", type=int, help="celle de l'activité SCORM ; sinon, demandée")


def _ci(group: _Group) -> None:
    group.add_argument("--devoir", metavar="NOM", help="le devoir à noter (par défaut : tous)")
    _confinement(group)


def _some_exercises(group: _Group) -> None:
    group.add_argument("ids", metavar="ID", nargs="*", help="les exercices (par défaut : tous)")


def _new(group: _Group) -> None:
    add = group.add_argument
    add("id", metavar="ID", help="le nom du devoir à importer, ou de l'exercice à commencer")
    add(
        "--depuis",
        metavar="SOURCE",
        help="votre fichier, un dossier, ou un exercice du pack",
    )
    add("--depart", metavar="ELEVE", help="le dossier des élèves, dont SOURCE est le corrigé")


def _explore(group: _Group) -> None:
    group.add_argument("fichier", metavar="FICHIER", help="le fichier .py ou .ipynb de l'élève")
    group.add_argument("--sortie", metavar="PAGE", required=True, help="la page HTML à écrire")
    group.add_argument(
        "--donnees", metavar="FICHIER", help="d'autres données, comme celles d'EMNIST"
    )
    _confinement(group)


_DESCRIPTIONS = {
    "": "Note un fichier, et explique ce qui ne va pas.",
    "exercices": "Donne la liste des exercices et des devoirs, ou un énoncé.",
    "classe": "Corrige toutes les copies d'une classe : notes, retours et bilan.",
    "trancher": "Pose les questions dont dépendent des notes, et garde vos réponses dans le pack.",
    "bilan": "Réunit les devoirs corrigés : moyennes, compétences, et une fiche par élève.",
    "kit": "Prépare un dossier pour les élèves : le correcteur sans les solutions.",
    "site": "Écrit une page qui corrige dans le navigateur, sans rien installer ni envoyer.",
    "ci": "Corrige le dépôt d'un élève, dans GitHub Actions ou GitLab CI.",
    "verifier": "Vérifie un pack : corrections, erreurs connues, force des banques.",
    "nouveau": "Importe vos propres fichiers, ou écrit un exercice commenté, à modifier.",
    "explorer": "Dessine ce que fait la fonction d'un élève sur de vraies données.",
}
_ARGUMENTS = {
    "": _one_file,
    "exercices": _exercises,
    "classe": _class,
    "trancher": _some_exercises,
    "bilan": _term,
    "kit": _kit,
    "site": _site,
    "ci": _ci,
    "verifier": _some_exercises,
    "nouveau": _new,
    "explorer": _explore,
}
