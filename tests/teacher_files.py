"""Small files as a teacher writes them: an exercise of a pack, and a solution to import."""

from support import write

from grader.importing.read.prose import page_of
from grader.importing.read.roles import assign_roles
from grader.importing.read.sections import read_material

EXERCISE = """\
titre: Le plus grand
fonction: sommet(valeurs)
enonce: Renvoie le plus grand élément.
exemples: |
  >>> sommet([1, 3, 2])
  3
entrees:
  valeurs: liste(entier(-9, 9), 1, 4)
cas: 25
"""
CORRECTION = '''\
def sommet(valeurs):
    record = valeurs[0]
    for valeur in valeurs:
        if valeur > record:
            record = valeur
    return record

def erreur_zero(valeurs):
    """Pars-tu de 0 ?"""
    return max([0, *valeurs])
'''
YAML, PYTHON, BANK = (
    "exercices/sommet.yml",
    "corrections/sommet.py",
    "exercices/banques/sommet.json",
)
SOLVED = "def f(n):\n    return n + 1\nassert f(1) == 2\n"


def roles(folder, files):
    material = read_material(write(folder, files) / next(iter(files)))
    return assign_roles(material, page_of(material))


def sections(**contents):
    return "".join(f"# --- PMT:{name} --- #\n{text}\n" for name, text in contents.items())
