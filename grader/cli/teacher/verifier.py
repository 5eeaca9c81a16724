"""`python -m grader verifier`."""

from __future__ import annotations

from argparse import Namespace

from grader.authoring.verifying import verify
from grader.cli.wiring import chosen_pack
from grader.errors import GraderError
from grader.pack.opening import find_root
from grader.report.console import say
from grader.text import counted, printable


def run(options: Namespace) -> int:
    root = find_root(options.pack)
    say(f"Vérification du pack {root}\n\n")
    try:
        pack = chosen_pack(options.pack)
    except GraderError as error:
        say(f"✗ {printable(str(error))}\n")
        return 1
    ids = [pack.signature_named(name).id for name in options.ids] or list(pack.signatures)
    faults = 0
    for review in verify(root, ids):
        caught = f"{counted(review.mutants, 'mutant')} dont {review.equivalent} sans effet"
        known = f"{counted(review.mistakes, 'erreur')} connue{'s' * (review.mistakes > 1)}"
        say(f"{'✗' if review.faults else '✓'} {review.id} : {review.cases} cas, {known}, {caught}\n")
        for fault in review.faults:
            say("    " + printable(fault).replace("\n", "\n      ") + "\n")
        faults += len(review.faults)
    say(f"\n{counted(faults, 'point')} à reprendre.\n" if faults else "\nRien à reprendre.\n")
    return int(faults > 0)
