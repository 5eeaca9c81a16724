"""Grade one submission: select its exercises, examine each, weigh them."""

from __future__ import annotations

from typing import Iterable, NamedTuple, Sequence

from grader.errors import GraderError
from grader.grading.bench import Bench
from grader.grading.examiner import Examiner, Finding
from grader.grading.inquiry import Shrink
from grader.judge import points
from grader.judge.selection import Selection, Task, select
from grader.judge.symptoms import definition
from grader.judge.syntax import explain_syntax
from grader.model import Assignment
from grader.pack.opening import Pack
from grader.result import Problem, Result, Status, Verdict
from grader.sandbox.process import Process
from grader.sandbox.session import Policy, Sandbox, SandboxError
from grader.submission.module import Submission
from grader.submission.pieces import Kind, Piece
from grader.text import listed


class Engine(NamedTuple):
    """What all the submissions of one command share."""

    pack: Pack
    policy: Policy
    shrink: Shrink | None = None

    def grade(
        self,
        submission: Submission,
        assignment: Assignment | None = None,
        exercises: Sequence[str] = (),
        started: Process | None = None,
    ) -> Result:
        """Without an assignment or exercises, the file's name and its functions decide."""
        pack = self.pack
        with Sandbox(self.policy, started) as sandbox:
            selection = select(pack, submission, assignment, exercises)
            examiner = Examiner(Bench(pack, sandbox, function_names(pack, selection)), submission, self.shrink)
            helpers_first = sorted(selection.tasks, key=lambda task: len(task.signature.uses))
            findings = {task.signature.id: self._examine(examiner, task) for task in helpers_first}
        tasks = [t for t in selection.tasks if selection.asked or findings[t.signature.id].status is not Status.ABSENT]
        scale, total = pack.index.scale, sum(task.item.weight for task in tasks)
        weighed = [(task, findings[task.signature.id], scale * task.item.weight / total) for task in tasks]
        earned = sum(points.share(finding.criteria) * out_of for _, finding, out_of in weighed)
        complete = all(finding.status is not Status.UNGRADED for _, finding, _ in weighed)
        return Result(
            submission.name,
            selection.assignment.title if selection.assignment else "",
            [_verdict(*each) for each in weighed],
            points.rounded(earned, scale, pack.index.rounding) if complete else None,
            scale,
            [
                *_coverage(pack, selection._replace(tasks=tasks)),
                *_left_aside(submission, examiner.loaded, findings.values()),
            ],
            indicative=pack.root is None,
        )

    def _examine(self, examiner: Examiner, task: Task) -> Finding:
        try:
            return examiner.examine(task)
        except GraderError:
            raise
        except Exception as error:  # a fault of ours is never charged to the pupil
            examiner.bench.sandbox.close()
            why = str(error) if isinstance(error, SandboxError) else f"erreur interne, {type(error).__name__}"
            problem = Problem(f"Le correcteur n'a pas pu noter cette fonction ({why}). Préviens ton professeur.")
            return Finding(points.criteria(self.pack.exercise(task.signature.id)), problem, status=Status.UNGRADED)


def function_names(pack: Pack, selection: Selection) -> dict[str, str]:
    """The exercise behind each name: the pack's names, the assignment's, then the pupil's own spellings."""
    names = {name: id for id, signature in pack.signatures.items() for name in (signature.name, *signature.aliases)}
    assignment = selection.assignment or selection.namesake
    names.update({item.name: item.exercise for item in (assignment.items if assignment else [])})
    names.update({task.spelt: task.signature.id for task in selection.tasks if task.spelt})
    return names


def _verdict(task: Task, finding: Finding, out_of: float) -> Verdict:
    share = points.share(finding.criteria)
    unit = out_of / sum(criterion.out_of for criterion in finding.criteria)
    shown = round(out_of, 2)
    status = finding.status or (Status.PASSED if share == 1 else Status.PARTIAL if share else Status.FAILED)
    return Verdict(
        task.signature.id,
        task.item.name,
        status,
        points.rounded(share * shown, shown, 0.01),
        shown,
        [c._replace(points=round(c.points * unit, 2), out_of=round(c.out_of * unit, 2)) for c in finding.criteria],
        finding.problem,
        list(finding.remarks),
        definition(task.function) if task.function and status is not Status.ABSENT else None,
        finding.attempted,
    )


def _coverage(pack: Pack, selection: Selection) -> list[str]:
    """What the mark covers, where the title does not say it."""
    tasks, namesake = selection.tasks, selection.namesake
    if not tasks:
        signatures = (f"  def {signature.spelt()}:" for signature in pack.signatures.values())
        return [
            "\n".join(
                [
                    "Aucune fonction attendue n'est dans ce fichier. Voici celles qui sont notées :",
                    *signatures,
                ]
            )
        ]
    if selection.assignment:
        return []
    remarks = [f"La note porte sur {listed(task.item.name for task in tasks)}."]
    marked = {task.signature.id for task in tasks}
    expected = [item.name for item in namesake.items if item.exercise not in marked] if namesake else []
    if namesake and expected and not selection.asked:
        remarks.append(f"Le devoir {namesake.name} attend encore {listed(expected)} (option --devoir {namesake.name}).")
    return remarks


def _left_aside(submission: Submission, loaded: list[Piece], findings: Iterable[Finding]) -> list[str]:
    used = set(map(id, loaded))
    aside = [piece for module in submission.modules for piece in module.pieces if id(piece) not in used]
    problems = [explain_syntax(piece) for piece in [piece for piece in aside if piece.kind is Kind.BROKEN][:3]]
    told = [finding.problem for finding in findings]
    remarks = [f"{problem.place} : {problem.explanation}" for problem in problems if problem not in told]
    if any(piece.kind is Kind.STATEMENT for piece in aside):
        remarks.append(
            "Seules tes fonctions ont été exécutées : le reste du fichier (essais, print, input…) ne l'a pas été."
        )
    return remarks
