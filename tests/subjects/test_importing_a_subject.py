"""What `nouveau --depuis --depart` makes of two folders."""

import sqlite3

import pytest
from subject_files import nouveau, pack_of, points, sit, source, two_sides, verdict
from support import write

from grader.importing.subject.questions import questions_in
from grader.model.exercise import Form

EMPTY = "def double(x):\n    pass\n"
DOUBLE = "def double(x):\n    return 2 * x\n\n\nassert double(4) == 8\n"
LARGEST = """def plus_grand(t):
    record = %s
    for x in t:
        if x > record:
            record = x
    return record


assert plus_grand([3, 9, 4]) == 9
"""


def forms(pack):
    [assignment] = pack.assignments.values()
    return {x.name: (pack.signatures[x.exercise].form, x.weight) for x in assignment.items}


def test_what_differs_is_asked_in_round_points_and_the_rest_is_supplied(packs):
    assert forms(packs("navette")) == {
        "retard": (Form.FUNCTION, 5),
        "voyageurs_par_quai": (Form.FUNCTION, 5),
        "test_plus_longue_serie": (Form.TESTS, 5),
        "plus_longue_serie": (Form.FUNCTION, 4),
        "question_4": (Form.BY_HAND, 1),
    }


@pytest.mark.parametrize("name", ["navette", "parcelle"])
def test_the_correction_earns_everything_and_the_starter_nothing(packs, name):
    file = f"{name}.py"
    assert sit(packs(name), {file: source(name, "corrige", file)}).so_far == (19, 19)
    assert sit(packs(name), {file: source(name, "eleve", file)}).so_far == (0, 19)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("import random\n    return random.randint(1, x)", "dépend du hasard"),
        ("import turtle\n    turtle.forward(x)", "dessine ou ouvre une fenêtre (turtle)"),
        ("import pas_installee\n    return x", "a besoin de la bibliothèque pas_installee"),
        ("open('sortie.txt', 'w').write(str(x))\n    return x", "écrit un fichier"),
        ("import datetime\n    return datetime.date.today().year", "dépend de la date"),
    ],
)
def test_a_function_that_cannot_be_run_is_left_to_the_teacher_alone(tmp_path, body, cause):
    other = "\n\ndef autre(x):\n    %s\n\n\nautre(3)\n"
    done = nouveau(
        tmp_path, "tp", two_sides(tmp_path, EMPTY + other % "pass", DOUBLE + other % body)
    )
    assert f"code.py, ligne 8 : autre {cause}" in " ".join(done.stdout.split())
    assert "double (10 points) : 1 appel du sujet" in done.stdout
    assert not list(tmp_path.rglob("sortie.txt"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pupils", "corrected", "cause"),
    [
        (EMPTY, EMPTY, "ne diffèrent pas"),
        (EMPTY, "# À faire\n" + EMPTY, "ne diffèrent par aucune fonction"),
        (DOUBLE, EMPTY, "sont-ils inversés ?"),
        (EMPTY, DOUBLE.replace("== 8", "== 9"), "ligne 5 : la correction ne passe pas ce test"),
        (EMPTY, DOUBLE.replace("2 * x", "2 *"), "code.py, ligne 2 : erreur de syntaxe"),
        (LARGEST % "0", LARGEST % "1 - 1", "donne les mêmes résultats"),
    ],
)
def test_bad_folders_are_refused_and_nothing_is_written(tmp_path, pupils, corrected, cause):
    done = nouveau(tmp_path, "tp", two_sides(tmp_path, pupils, corrected))
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert cause in " ".join(done.stderr.split())
    assert not (tmp_path / "pack").exists()


@pytest.mark.slow
def test_the_correction_of_another_subject_is_refused(tmp_path):
    write(tmp_path / "eleve", {"code.py": EMPTY})
    write(tmp_path / "corrige", {"autre.py": LARGEST % "t[0]"})
    assert "ne semble pas corriger" in nouveau(tmp_path, "tp", tmp_path).stderr


@pytest.mark.slow
def test_a_bug_that_the_correction_leaves_is_told(tmp_path):
    statement = "## Question 1\nÉcrire `double`.\n## Question 2\nCorriger `plus_grand`.\n"
    sides = two_sides(tmp_path, EMPTY + LARGEST % "0", DOUBLE + LARGEST % "0", sujet_md=statement)
    said = " ".join(nouveau(tmp_path, "tp", sides).stdout.split())
    assert "parle de corriger plus_grand, que la correction laisse comme dans le sujet" in said


@pytest.mark.slow
def test_a_threshold_is_tried_on_its_very_value(tmp_path):
    code = "def est_lourd(colis):\n    %s\n"
    trial = "\n\nprint(est_lourd({'masse': 730}), est_lourd({'masse': 31}))\n"
    right = code % "return 4 * colis['masse'] > 1000"
    pack = pack_of(tmp_path, code % "pass", right + trial)
    assert points(sit(pack, right)) == {"est_lourd": 20}
    loose = verdict(sit(pack, right.replace(">", ">=")), "est_lourd")
    assert "250" in loose.problem.counterexample.call


@pytest.mark.slow
def test_a_choice_that_pupils_are_never_told_waits_for_the_teacher(tmp_path):
    code = "def moyenne(t):\n    %s\n    return sum(t) / len(t)\n"
    trials = "\n\nassert moyenne([2, 4]) == 3\nprint(moyenne([]))\n"
    pack = pack_of(tmp_path, code % "n = 0", code % "if not t: return 'vide'" + trials)
    assert verdict(sit(pack, code % "if not t: return None"), "moyenne").questions
    still_crashing = verdict(sit(pack, code % "n = 1"), "moyenne")
    assert not still_crashing.questions and still_crashing.points < 20


@pytest.mark.slow
def test_a_function_may_read_a_database(tmp_path):
    with sqlite3.connect(tmp_path / "base.db") as base:
        base.execute("CREATE TABLE chats (nom, age)")
        base.executemany("INSERT INTO chats VALUES (?, ?)", [("Félix", 3), ("Moka", 9), ("Io", 5)])
    code = "import sqlite3\n\n\ndef aines(age):\n    %s\n"
    query = (
        "return sqlite3.connect('base.db').execute('SELECT nom FROM chats WHERE age > ?', [age])"
    )
    right = code % f"{query}.fetchall()"
    data = (tmp_path / "base.db").read_bytes()
    pack = pack_of(tmp_path, code % "pass", right + "\n\nprint(aines(5))\n", base_db=data)
    assert points(sit(pack, right)) == {"aines": 20}
    assert points(sit(pack, right.replace(" > ", " >= ")))["aines"] < 20


@pytest.mark.slow
def test_a_method_that_the_constructor_calls_is_marked_by_what_it_sets(tmp_path):
    code = """class Trame:
    def __init__(self, bits):
        self.bits, self.valeur = bits, None
        self.decoder()

    def decoder(self):
        %s


trames = [Trame(bits) for bits in ("0110", "1011", "0001")]
"""
    pack = pack_of(tmp_path, code % "pass", code % "self.valeur = int(self.bits, 2)")
    assert points(sit(pack, code % "self.valeur = int('0' + self.bits, 2)"))["Trame.decoder"] == 20
    assert points(sit(pack, code % "self.valeur = int(self.bits)"))["Trame.decoder"] != 20


def test_questions_are_those_that_count_from_one():
    text = "Question 1\nÉcrire la fonctionma_sommequi ajoute.\nQuestion 3\nQuestion 2\nPourquoi ?"
    first, second = questions_in(text)
    assert first.asks_to_write("ma_somme") and not first.names("somme")
    assert second.asks_for_prose and not first.asks_for_prose


@pytest.mark.slow
def test_a_connection_may_be_an_argument_and_be_left_open(tmp_path):
    with sqlite3.connect(tmp_path / "base.db") as base:
        base.execute("CREATE TABLE chats (nom, age)")
        base.executemany("INSERT INTO chats VALUES (?, ?)", [(f"chat {x}", x) for x in range(90)])
    code = "import sqlite3\n\n\ndef age(base, nom):\n    %s\n"
    right = code % "return base.execute('SELECT age FROM chats WHERE nom = ?', [nom]).fetchone()"
    trial = "\n\nprint(age(sqlite3.connect('base.db'), 'chat 7'))\n"
    data = (tmp_path / "base.db").read_bytes()
    pack = pack_of(tmp_path, code % "pass", right + trial, base_db=data)
    assert len(pack.exercise("tp_age").cases) > 40
    assert points(sit(pack, right)) == {"age": 20}


@pytest.mark.slow
def test_a_tree_is_varied_in_its_shape_and_keeps_its_order(tmp_path):
    code = """class Noeud:
    def __init__(self, cle, gauche=None, droite=None):
        self.cle, self.gauche, self.droite = cle, gauche, droite


def minimum(arbre):
    %s


print(minimum(Noeud(5, Noeud(3, Noeud(1), Noeud(4)), Noeud(8, Noeud(7), Noeud(9)))))
"""
    everywhere = "return min([arbre.cle] + [minimum(x) for x in (arbre.gauche, arbre.droite) if x])"
    pack = pack_of(tmp_path, code % "pass", code % everywhere)
    leftmost = code % "return minimum(arbre.gauche) if arbre.gauche else arbre.cle"
    assert points(sit(pack, leftmost)) == {"minimum": 20}
    assert points(sit(pack, code % "return arbre.gauche.gauche.cle")) != {"minimum": 20}


@pytest.mark.slow
def test_a_branch_that_no_test_reaches_gets_a_case(tmp_path):
    code = "def retirer(solde, montant):\n    %s\n    return solde - montant\n"
    refusal = "if montant <= 0: raise ValueError"
    statement = "## Question 1\nModifier `retirer` : un montant négatif ou nul lève ValueError.\n"
    right = code % refusal + "\n\nassert retirer(50, 20) == 30\n"
    pack = pack_of(tmp_path, code % "solde += 0", right, sujet_md=statement)
    assert points(sit(pack, code % "if montant < 1: raise ValueError('non')")) == {"retirer": 20}
    assert points(sit(pack, code % "if montant < 0: raise ValueError")) != {"retirer": 20}


@pytest.mark.slow
def test_the_statement_may_free_the_order_or_the_answer(tmp_path):
    code = "def pairs(t):\n    %s\n\n\ndef mot(mots):\n    %s\n"
    statement = (
        "## Question 1\nÉcrire `pairs(t)`. L'ordre est sans importance.\n"
        "## Question 2\nÉcrire `mot(mots)`, qui renvoie un plus court mot.\n"
    )
    right = code % ("return [x for x in t if x % 2 == 0]", "return min(mots, key=len)")
    trials = "\n\nprint(pairs([4, 1, 8, 2]), mot(['mer', 'ciel', 'sol']))\n"
    pack = pack_of(tmp_path, code % ("pass", "pass"), right + trials, sujet_md=statement)
    result = sit(pack, right.replace("in t if", "in t[::-1] if").replace("(mots,", "(mots[::-1],"))
    assert points(result) == {"pairs": 10, "mot": None}


@pytest.mark.slow
def test_a_method_is_marked_on_the_other_object_that_it_changes(tmp_path):
    code = """class Compte:
    def __init__(self, solde):
        self.solde = solde

    def virer(self, autre, montant):
        %s


assert Compte(50).virer(Compte(5), 20)
"""
    right = code % "self.solde -= montant; autre.solde += montant; return True"
    pack = pack_of(tmp_path, code % "pass", right)
    assert points(sit(pack, right.replace("+= montant", "-= -montant"))) == {"Compte.virer": 20}
    assert points(sit(pack, right.replace("autre.solde += montant;", "")))["Compte.virer"] < 20


@pytest.mark.slow
def test_a_linked_queue_is_never_varied_into_an_impossible_one(tmp_path):
    code = """class Maillon:
    def __init__(self):
        self.suivant = None


class File:
    def __init__(self):
        self.tete = self.queue = Maillon()

    def allonger(self):
        self.queue.suivant = self.queue = Maillon()

    def longueur(self):
        maillon, n = self.tete, 0
        %s


file = File()
for _ in range(5):
    file.allonger()
    print(file.longueur())
"""
    walk = "while %s: maillon, n = maillon.suivant, n + 1\n        return n"
    pack = pack_of(tmp_path, code % "...", code % (walk % "maillon.suivant"))
    other_way = code % (walk % "maillon is not self.queue")
    assert points(sit(pack, other_way)) == {"File.longueur": 20}
