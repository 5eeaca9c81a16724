"""What any two pupils may write without having met, however small their class.

Part of it is common to every Python course, and is written here. The pack gives the rest.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.classroom.people.names import singular, words
from grader.classroom.similarity.fingerprints import routines_in, traits_of
from grader.common.errors import GraderError
from grader.common.files import read_text
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.pack.full import FullPack
from grader.pack.layout import CORRECTIONS
from grader.report import statements
from grader.submission.blocks import Block
from grader.submission.splitting import Broken, split

# The idioms of a pack's own subject. It lies among the corrections, because it holds answers.
_PACKS_IDIOMS = Path(CORRECTIONS, "code_habituel.py")


class Usual(NamedTuple):
    """What never counts as rare."""

    traits: set[int]
    shapes: set[tuple[int, ...]]  # of whole routines
    words: set[str]
    numbers: set[float]


class Idioms(NamedTuple):
    """The code that a pack declares usual, and what is wrong with its file."""

    code: str = ""
    warnings: tuple[str, ...] = ()


def usual_in(pack: Pack, assignment: Assignment) -> Usual:
    """Gather the idioms, and all that the teacher has written: statements, starters, solutions."""
    ids = {id for x in assignment.items for id in (x.exercise, *pack.signatures[x.exercise].uses)}
    code = [item.starter for item in assignment.items]
    prose = [_COMMON_WORDS, assignment.title]
    modules = {}
    if assignment.subject:
        subject = pack.subject(assignment.subject)
        modules = dict.fromkeys(map(subject.starter.module, subject.modules))
    for exercise in map(pack.exercise, ids):
        signature = exercise.signature
        code += [signature.starter, signature.supplied]
        modules.update(dict.fromkeys(pack.corrections(signature)))  # with the known mistakes
        prose.append(statements.page(exercise, signature.name))
    code += [block.text for module in modules for block in module.blocks]
    routines = routines_in(code, keeps_all=True)
    idioms = routines_in([_COMMON_IDIOMS, idioms_of(pack).code], keeps_all=True)
    written = words(" ".join([*prose, *code]))
    return Usual(
        traits=traits_of([*routines, *idioms]),
        shapes={routine.shape for routine in routines},
        words=set(map(singular, written)),
        numbers={*_SMALL_NUMBERS, *_ROUND_NUMBERS, *_numbers_among(written)},
    )


def _numbers_among(written: Iterable[str]) -> set[float]:
    return {float(word[:_MAX_DIGITS]) for word in written if word.isdecimal()}


def idioms_of(pack: Pack) -> Idioms:
    """Read the pack's file of idioms, if it has one. It is parsed, and never run."""
    if not (isinstance(pack, FullPack) and (pack.root / _PACKS_IDIOMS).exists()):
        return Idioms()
    name = _PACKS_IDIOMS.as_posix()
    risk = "D'ici là, des copies peuvent être dites proches à tort. Aucune note n'en dépend."
    try:
        code = read_text(pack.root / _PACKS_IDIOMS)
        _, parts = split(Block(name, None, code.split("\n")))
    except GraderError as error:
        return Idioms("", (f"{error} Corrigez ce fichier. {risk}",))
    lines = [part.line for part in parts if isinstance(part, Broken)]
    warnings = [f"{name}, ligne {line} : erreur de syntaxe. Corrigez-la. {risk}" for line in lines]
    return Idioms(code, tuple(warnings[:1]))


# Only the form of each line counts, so this code need make no sense.
_COMMON_IDIOMS = """
def accumulate(a, b, n):
    assert len(a) == len(b)
    total = 0
    total = 0.0
    n = len(a)
    for i in range(len(a)):
        total += a[i]
    for x, y in zip(a, b):
        total += x * y
        total += x**2
    i = 0
    while i < len(a) and a[i] < x:
        i += 1
    while i < n:
        i -= 1

def count(items):
    counts = {}
    counts = dict()
    for x in items:
        if x in counts:
            counts[x] += 1
        else:
            counts[x] = 1
        if x not in counts:
            counts[x] = 0
        if x in counts.keys():
            counts[x] = counts.get(x, 0) + 1
        counts[x] = items.count(x)
    counts = {x: items.count(x) for x in set(items)}
    return max(counts, key=counts.get)
    return max(counts, key=lambda x: counts[x])
    return max(counts.items(), key=lambda x: x[1])[0]
    return max(set(items), key=items.count)
    return Counter(items).most_common(1)[0][0]

def champion(items, counts):
    best = None
    best = items[0]
    best, record = None, 0
    best = ""
    record = -1
    record = float("inf")
    record = max(counts.values())
    for x, n in counts.items():
        if n > record:
            best, record = x, n
        if best is None or counts[x] > counts[best]:
            best = x
    for x in set(items):
        n = items.count(x)
        if items.count(x) > items.count(best) or items.count(x) > record:
            record = items.count(x)
        if counts[x] > record or counts[x] == record or counts[x] >= record:
            record = counts[x]
    for i in range(1, len(items)):
        if items[i] < items[best]:
            items[i], items[best] = items[best], items[i]
    return items[counts.index(max(counts))]

def search(items, x):
    if len(items) == 0 or items == [] or not items:
        return 0
    elif x > items[-1] or x <= items[0]:
        return len(items)
    for i, y in enumerate(items):
        if x <= y:
            return i
        elif x == items[i] or x <= items[i]:
            break
        else:
            continue
    for i in range(0, len(items)):
        for j in range(i + 1, len(items) - 1):
            if x != items[j]:
                return False
    return True

def by_index(a, b, counts):
    if len(a) != len(b):
        return None
        raise ValueError("")
    for i in range(len(a)):
        if a[i] in counts or a[i] in counts.keys() or a[i] not in counts:
            counts[a[i]] += 1
        else:
            counts[a[i]] = 1
        for j in range(len(a[0])):
            if a[i][j] < b[j]:
                b[j] = a[i][j]
    for x in counts.keys():
        y = total / len(a)
    return sum(b)

def table(rows):
    columns = list(zip(*rows))
    copy = [[0 for j in range(len(rows[0]))] for i in range(len(rows))]

def build(items, k):
    found = []
    for y in items:
        if y not in found:
            found.append(y)
            found += [y]
    found.sort()
    found.sort(key=lambda y: y[0])
    found = [y[k] for y in items]
    low, high = min(found), max(found)
    print(found)
"""

# The words of ordinary comments, and of the headers that editors write.
_COMMON_WORDS = """
    jai nai cest ca reussi arrive compris comprends sais marche fonctionne temps finir fini pourquoi
    desole mais rien comment juste bon faux erreur probleme essaye crois pense sur ok
    on je il elle nous tu se ce cet cette ces le la les un une des du de au aux et ou si sinon
    alors que qui quoi dont est sont pas ne plus moins tres tout tous toute toutes chaque dans par
    pour sur avec sans entre puis ensuite enfin fin debut ici son sa ses leur meme autre deja
    encore bien etre avoir fait faire faut peut doit va mettre met prend prendre garde garder
    stocke stocker cree creer creation calcule calculer calcul renvoie renvoyer retourne retourner
    parcourt parcours parcourir ajoute ajouter ajout initialise initialiser initialisation
    incremente incrementer compte compter compteur cherche chercher recherche trouve trouver
    compare comparer verifie verifier trie trier tri affiche afficher teste tester test utilise
    utiliser recupere recuperer permet contient completer fonction variable valeur liste tableau
    dictionnaire dico cle element indice index boucle somme total resultat nombre fois vide
    premier premiere dernier derniere grand grande petit petite maximum minimum max min meilleur
    meilleure frequent frequente occurrence entier chaine longueur taille difference ecart carre
    racine moyenne ordre croissant egal egale cas exemple exercice question partie code ecris
    ecrire parametre argument entree sortie nom prenom classe nsi the of to and in is if for this
    that not it your here write function return returns list value args param def print assert
    import from int float str bool dict tuple none true false range len coding utf python env usr
    bin created author spyder editor editeur temporary temporaire script file fichier ceci
"""

_SMALL_NUMBERS = (*range(11), 0.5)
_ROUND_NUMBERS = tuple(10**n - less for n in range(2, 20) for less in (0, 1))  # 99, 100, 999…
_MAX_DIGITS = 20
