"""Talk to one worker at a time: send it a request, read the outcomes, and replace it if it ends."""

from __future__ import annotations

from typing import Callable

from grader.common.record import NamedTuple
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.runnable import Runnable
from grader.runner import protocol
from grader.runner.interface import Backend, Policy, RunnerError, Worker
from grader.runner.protocol import MALFORMED, Allowance, Batch, Program, Question, Reply, Trials

_MAX_REPLY = 2 * 2**20
_MAX_BATCH_REPLIES = 8 * 2**20
_MAX_HUNG_STEPS = 3  # top-level statements that are stopped and skipped, before the function pays
_REPLY_OVERHEAD = 16  # so that empty lines use the budget up too
_START_ATTEMPTS = 2  # the current worker may be spoilt; a new one is not


class BatchResult(NamedTuple):
    """What a program gave on a batch of calls."""

    outcomes: list[Outcome]  # shorter than the inputs if a call was stopped
    load_failures: dict[int, Failure]  # by the step's rank
    questions: list[Question]


class TrialsResult(NamedTuple):
    """What each candidate gave on each call, in that order."""

    outcomes: list[Outcome]  # those that are alike are one object
    turns: int = 0
    stop: Stop | None = None  # why the worker had to be stopped, in one of the next calls


class Channel:
    """The link to a worker, which is started on first use and again after a stop."""

    def __init__(
        self, backend: Backend, policy: Policy, hung: dict[Runnable, Failure], stops: set[Stop]
    ) -> None:
        self.chores: list[Callable[[], object]] = []  # one is done while each request is served
        self.references: set[str] = set()  # those that the current worker has held
        self._backend = backend
        self._policy = policy
        self._hung = hung  # the steps that had to be stopped, and are not run again
        self._stops = stops  # why workers have ended so far
        self._worker: Worker | None = None
        self._budget = 0
        self._loading: int | None = None  # the rank of the step that is being loaded

    def close(self) -> None:
        worker, self._worker = self._worker, None
        self.references = set()
        if worker:
            worker.close()

    def run(self, program: Program, calls: list[bytes], allowance: Allowance) -> BatchResult:
        """Run a batch. If a top-level statement has to be stopped, run it again without it."""
        while True:
            run = self._run_once(program, calls, allowance)
            if self._loading is None or len(self._hung) >= _MAX_HUNG_STEPS:
                return run
            code, failure = program.steps[self._loading].code, run.outcomes[-1].failure
            if failure is None or code in self._hung:
                return run
            self._hung[code] = failure

    def _run_once(self, program: Program, calls: list[bytes], allowance: Allowance) -> BatchResult:
        steps = [step for step in program.steps if step.code not in self._hung]
        skipped = [step for step in program.steps if step.code in self._hung]
        worker = self._send(Batch(program._replace(steps=steps), calls, allowance))
        self.references |= program.references
        run = BatchResult([], {step.rank: self._hung[step.code] for step in skipped}, [])
        try:
            self._read_loading(worker, program, run)
            self._read_calls(worker, len(calls), run)
        except (_StoppedError, *MALFORMED) as error:
            run.outcomes.append(self._end(worker, error))
        else:
            worker.rest()
        return run

    def try_out(self, trials: Trials) -> TrialsResult:
        worker = self._send(trials)
        self.references |= trials.program.references
        outcomes: list[Outcome] = []
        try:
            self._read_loading(worker, trials.program, BatchResult([], {}, []))
            self._read_trials(worker, len(trials.candidates) * len(trials.calls), outcomes)
            turns = max(0, int(self._read(worker)["turns"]))
        except (_StoppedError, *MALFORMED) as error:
            return TrialsResult(outcomes, stop=self._end(worker, error).stop)
        worker.rest()
        return TrialsResult(outcomes, turns)

    def _end(self, worker: Worker, error: Exception) -> Outcome:
        """Close a worker whose replies have broken off, and return why they have."""
        has_said_why = isinstance(error, _StoppedError)
        outcome: Outcome = error.args[0] if has_said_why else _stopped(worker.stop or Stop.CRASH)
        assert outcome.stop
        self._stops.add(outcome.stop)
        self.close()
        return outcome

    def _read_trials(self, worker: Worker, count: int, outcomes: list[Outcome]) -> None:
        known: dict[bytes, Outcome] = {}
        for _ in range(count):
            line = self._read_line(worker)
            if line not in known:
                known[line] = protocol.trial_of(_decoded(line))
            outcomes.append(known[line])

    def _send(self, request: Batch | Trials) -> Worker:
        """Return a worker that has taken the request. A second one is tried if the first fails."""
        self._loading = None
        for _ in range(_START_ATTEMPTS):
            self._budget = _MAX_BATCH_REPLIES
            try:
                worker = self._worker = self._worker or self._backend.start(self._policy)
                worker.send(protocol.as_message(request, worker.reads_bytecode))
                if self.chores:
                    self.chores.pop(0)()
                if self._read(worker)["kind"] == "ready":
                    return worker
            except (OSError, _StoppedError, *MALFORMED):
                pass
            self.close()
        if request.program.setting.supplied:
            raise RunnerError("le code fourni avec l'exercice ne se charge pas sur cette machine")
        raise RunnerError("le processus isolé qui exécute les copies n'a pas pu démarrer")

    def _read_loading(self, worker: Worker, program: Program, run: BatchResult) -> None:
        while (reply := self._read(worker))["kind"] != "loaded":
            rank = self._loading = program.steps[reply["rank"]].rank
            if reply["kind"] == "failed":
                run.load_failures[rank] = protocol.failure_of(reply["failure"])
            else:
                run.load_failures.pop(rank, None)  # a step that failed is being tried again
        self._loading = None

    def _read_calls(self, worker: Worker, count: int, run: BatchResult) -> None:
        for _ in range(count):
            reply = self._read(worker)
            question = protocol.question_of(reply)
            run.outcomes.append(protocol.outcome_of(reply))
            if question:
                run.questions.append(question)

    def _read(self, worker: Worker) -> Reply:
        return _decoded(self._read_line(worker))

    def _read_line(self, worker: Worker) -> bytes:
        line = b"\n"
        while line == b"\n":
            line = worker.read(_MAX_REPLY)
            self._budget -= len(line) + _REPLY_OVERHEAD
            if self._budget < 0 or len(line) >= _MAX_REPLY:
                raise _StoppedError(_stopped(Stop.SIZE))
        return line


class _StoppedError(Exception):
    """The worker was stopped. Its argument is the outcome that says why."""


def _stopped(why: Stop) -> Outcome:
    return Outcome(failure=Failure(why))


def _decoded(line: bytes) -> Reply:
    reply: Reply = protocol.decode_untrusted(line)
    if reply["kind"] == "stopped":
        raise _StoppedError(protocol.stop_of(reply))
    return reply
