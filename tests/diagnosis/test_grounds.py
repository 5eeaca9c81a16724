import pytest

from grader.diagnosis.grounds import justification_of
from grader.marking.credit import Credit
from grader.model.mistakes import Nature
from grader.model.result import Ground, Place, Slip

PLACE = Place("copie.py", None, 2, "")
OF_FORM, OF_LOGIC = Slip(Nature.SYNTAX, PLACE), Slip(Nature.BOUND, PLACE)


@pytest.mark.parametrize(
    ("credit", "sentence"),
    [
        (
            Credit(Ground.REPAIR, 1, [OF_LOGIC], 0.25),
            "Presque juste : 1 étourderie de logique, soit 25 % des points en moins.",
        ),
        (
            Credit(Ground.REPAIR, 1, [OF_LOGIC, OF_FORM], 0.35),
            "À reprendre : 1 étourderie de forme et 1 étourderie de logique, "
            "soit 35 % des points en moins.",
        ),
        (
            Credit(Ground.MISTAKE, 0.5, [OF_FORM], 0.1),
            "Cette erreur connue laisse 50 % des points, moins 10 % pour 1 étourderie de forme.",
        ),
        (Credit(Ground.CRITERIA, 0.125), "Les critères réussis rapportent 12,5 % des points."),
    ],
)
def test_the_sentence_gives_the_figures_of_the_credit(credit, sentence):
    assert justification_of(credit, None, raises=False).sentence == sentence
