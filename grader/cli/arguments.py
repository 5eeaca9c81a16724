"""The commands' arguments, with help and usage errors in French."""

from __future__ import annotations

import argparse
import re
from typing import Any, NoReturn

from grader.cli import COMMANDS
from grader.errors import GraderError
from grader.report.console import say

_PROGRAM = "python -m grader"
_OTHERS = """autres commandes (chacune a son --help) :
  exercices [ID]             la liste des exercices, ou un énoncé
  classe SOURCE              corriger toutes les copies d'une classe
  kit DOSSIER                préparer le dossier à donner aux élèves
  ci                         corriger un dépôt à chaque push
  verifier [ID ...]          vérifier un pack d'exercices
  nouveau ID                 commencer un exercice
  explorer FICHIER           voir sa fonction à l'œuvre sur de vraies données"""

_ERRORS = {
    "the following arguments are required: (.*)": r"il manque \1",
    "unrecognized arguments: (.*)": r"argument inconnu ou en trop : \1",
    r"argument (\S+): expected .*": r"\1 attend une valeur",
    r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)": r"\1 ne peut pas valoir \2. Valeurs possibles : \3",
    r"argument (\S+): invalid int value: (.*)": r"\1 attend un nombre entier, et non \2",
    r"argument (\S+): not allowed with argument (.*)": r"\1 et \2 ne vont pas ensemble",
    r"argument (\S+): ignored explicit argument .*": r"\1 n'attend pas de valeur",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        found = ((re.fullmatch(pattern, message, re.DOTALL), french) for pattern, french in _ERRORS.items())
        cause = next((match.expand(french) for match, french in found if match), "arguments incorrects")
        raise GraderError(f"Commande incorrecte : {cause}.\nPour l'aide : {self.prog} --help")

    def print_help(self, file: Any = None) -> None:
        say(self.format_help().replace("usage: ", "usage : ", 1).replace("arguments:", "arguments :", 1))


def parse(arguments: list[str]) -> argparse.Namespace:
    command = arguments[0] if arguments and arguments[0] in COMMANDS else ""
    parser = _Parser(
        f"{_PROGRAM} {command}".strip(),
        add_help=False,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    group = parser.add_argument_group("arguments")
    add = group.add_argument
    if command == "":
        parser.description, parser.epilog = "Note un fichier, et explique ce qui ne va pas.", _OTHERS
        add("fichier", metavar="FICHIER", help="le fichier .py ou .ipynb à noter")
        either = group.add_mutually_exclusive_group().add_argument
        either("--devoir", metavar="NOM", help="noter sur ce devoir (par défaut, le nom du fichier décide)")
        either("--exercice", metavar="ID", nargs="+", action="extend", help="noter ces exercices seulement")
        add(
            "--format",
            choices=["texte", "json", "markdown", "junit"],
            default="texte",
            help="la forme du rapport",
        )
        add("--graine", metavar="N", type=int, help="noter sur des cas tirés à neuf")
    elif command == "exercices":
        parser.description = "Donne la liste des exercices et des devoirs, ou un énoncé."
        add("id", metavar="ID", nargs="?", help="l'exercice ou le devoir à lire")
    elif command == "classe":
        parser.description = "Corrige toutes les copies d'une classe : notes, retours et bilan."
        add("source", metavar="SOURCE", help="le dossier ou le ZIP des copies")
        add("--devoir", metavar="NOM", required=True, help="le devoir à noter")
        add("--sortie", metavar="DOSSIER", help="où écrire (par défaut : resultats/NOM)")
        add("--eleves", metavar="LISTE", help="la liste de la classe (CSV ou XLSX)")
    elif command == "kit":
        parser.description = "Prépare un dossier pour les élèves : le correcteur sans les solutions."
        add("dossier", metavar="DOSSIER", help="le dossier à écrire")
        add("--devoir", metavar="NOM", nargs="+", action="extend", help="les devoirs à y mettre")
        add("--classroom50", action="store_true", help="écrire le dossier à déposer dans autograders/")
    elif command == "ci":
        parser.description = "Corrige le dépôt d'un élève, dans GitHub Actions ou GitLab CI."
        add("--devoir", metavar="NOM", help="le devoir à noter (par défaut : tous ceux du kit)")
    elif command == "verifier":
        parser.description = "Vérifie un pack : corrections, erreurs connues, force des banques."
        add("ids", metavar="ID", nargs="*", help="les exercices à vérifier (par défaut : tous)")
    elif command == "nouveau":
        parser.description = "Écrit un exercice complet et commenté, à modifier."
        add("id", metavar="ID", help="le nom de l'exercice et de sa fonction")
        add("--depuis", metavar="ID", help="partir d'une copie de cet exercice")
    else:
        parser.description = "Dessine ce que fait la fonction d'un élève sur de vraies données."
        add("fichier", metavar="FICHIER", help="le fichier .py ou .ipynb de l'élève")
        add("--sortie", metavar="PAGE", required=True, help="la page HTML à écrire")
    add(
        "--pack",
        metavar="DOSSIER",
        help="le pack d'exercices (par défaut : celui du dossier courant, sinon celui d'origine)",
    )
    add("-h", "--help", "--aide", action="help", help="afficher cette aide")
    if not arguments:
        parser.print_help()
        raise SystemExit(2)
    return parser.parse_args(arguments[bool(command) :], argparse.Namespace(command=command))
