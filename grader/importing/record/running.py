"""Run all of a teacher's file, among its data files, and say at which line it fails."""

from __future__ import annotations

import ast
import contextlib
import copy
import doctest
import os
import re
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.doctests import exception_of, in_one_line, names_read
from grader.authoring.loading import STOPS, describe
from grader.authoring.sources import MAX_FILES_SIZE
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, write_whole
from grader.common.text import shorten
from grader.importing.read.definitions import FileStatement, needed_by, statements_of, tree_of
from grader.importing.read.figures import FIGURE_SUFFIXES
from grader.importing.read.roles import Roles, docstrings_of, is_a_test
from grader.importing.read.sections import FilePart, refusal
from grader.importing.record.dependencies import RecordedStep, literal_of, state_of
from grader.importing.record.recording import as_announced, on_the_console
from grader.importing.record.replaying import Replayer
from grader.importing.record.watching import Sample, Watcher
from grader.judge.comparison import same
from grader.model.exercise import Tolerance
from grader.worker.loading import SQLITE_HEADER
from grader.worker.playing import InputCalled

TRIED = " tried"  # after a function's name, for the samples that no test has made
_LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
_ROOM_FOR_A_CONSTANT = 20_000  # items
_MAX_QUOTED = 200  # characters
_OF_THE_SITE = {"__USER_CODE__", "copy_from_server"}
_FILE_NAME = re.compile(r"[\w-]+(?:/[\w-]+)*\.[A-Za-z]\w{0,5}")
_NO_DATA = (".py", ".md", ".pdf", ".ipynb", *FIGURE_SUFFIXES)


class RecordedTests(NamedTuple):
    """What a file's tests did, when they were run on its solution."""

    chains: list[list[RecordedStep]]
    samples: dict[str, list[Sample]]
    files: dict[str, bytes]
    opened: list[str]  # those of them that the solution reads
    call: Callable[[str, list[Any]], Any]  # one of the solution's functions, once more
    scope: dict[str, Any]  # the file's variables, at its end


def run_tests(roles: Roles) -> RecordedTests:
    """Run the file in a folder of its own. A test that the solution fails refuses the file."""
    watcher = Watcher()
    files = roles.files
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        for name, data in files.items():
            write_whole(Path(folder, name), data)
        with watcher.watching_in(Path(folder)):
            runner = _FileRunner(roles, Replayer(roles, watcher))
            with _refusing_chance(roles, watcher):
                runner.run()
        watcher.written += [x for x in files if _is_a_changed_base(Path(folder, x), files[x])]
    unsorted = runner.replay.dependencies.chains
    chains = [sorted(each.steps, key=lambda step: step.number) for each in unsorted]
    opened = _files_read(roles, watcher)
    samples = copy.deepcopy(dict(watcher.samples))

    def call(name: str, arguments: list[Any]) -> Any:
        empty = tempfile.TemporaryDirectory(prefix="grader-")
        with empty, watcher.watching_in(Path(empty.name)), _refusing_chance(roles, watcher):
            result = runner.replay.quick_call(name, arguments)
        samples.setdefault(f"{name}{TRIED}", []).append(watcher.samples[name].pop())
        return result

    return RecordedTests(chains, samples, files | opened, list(opened), call, runner.replay.scope)


def _run_without_notes(roles: Roles) -> RecordedTests:
    """Run the file as a trial, of which the teacher is told nothing."""
    return run_tests(replace(roles, material=replace(roles.material, notes=[])))


def with_constants_worked_out(roles: Roles) -> Roles:
    """Supply the value of a constant that the solution computes with what pupils must write."""
    asked, needed = set(roles.asked), needed_by(roles.asked, roles.solution)
    read = {name for each in needed if each.name for name in each.reads} - roles.supplied_names
    steps = [x for x in needed if not (x.name or x.is_an_import or x in roles.supplied)]
    names = sorted(read & {name for each in steps for name in each.binds})
    names = [x for x in names if asked & {each.name for each in needed_by([x], roles.solution)}]
    if not (names and roles.material.is_plain):
        return roles
    scope = _run_without_notes(roles).scope
    solution, supplied = list(roles.solution), list(roles.supplied)
    for name in names:
        first, *others = [each for each in steps if name in each.gives]
        value = literal_of(scope.get(name), _ROOM_FOR_A_CONSTANT)
        if value is None:
            cause = "est calculé avec le code demandé aux élèves, et sa valeur ne peut pas être"
            raise first.refusal(
                f"{name} {cause} fournie : calculez-le dans la fonction qui s'en sert"
            )
        [constant] = statements_of([FilePart.of(first.path, first.line, [f"{name} = {value}"])])
        solution = [x for x in solution if x is not first and x not in others]
        solution.insert(0, constant)
        supplied.append(constant)
    return replace(roles, solution=solution, supplied=supplied)


class _FileRunner:
    """A runner of a whole file: its statements, its test functions, then its doctests."""

    def __init__(self, roles: Roles, replay: Replayer) -> None:
        self.replay = replay
        self._roles = roles
        self._note = roles.material.note
        self._unknown = set(_OF_THE_SITE)  # what statements that were left out would have defined

    def run(self) -> None:
        roles, replay = self._roles, self.replay
        states: dict[str, object] = {}
        for statement in roles.program:
            self._run(statement)
            if statement in roles.supplied or statement.gives & states.keys():
                states.update({name: state_of(replay.scope.get(name)) for name in statement.gives})
        for statement in filter(is_a_test, roles.program):
            takes_nothing = not vars(statement.node)["args"].args
            if statement.name not in {*replay.has_run, *roles.asked} and takes_nothing:
                with self._refusing_errors_at(statement.path, statement.line, statement.is_public):
                    replay.call(statement.name)
        if roles.material.is_plain or not any(x.is_the_pupils for x in replay.dependencies.chains):
            self._doctests()
        self._refuse_changed_globals(states)

    def _run(self, statement: FileStatement) -> None:
        if statement.reads & self._unknown and statement.name not in self._roles.asked:
            self._leave_out(statement, "ceci a besoin du clavier ou du site, et n'est pas repris")
            return
        self._unknown -= statement.binds
        limit = sys.getrecursionlimit()
        with self._refusing_errors_at(statement.path, statement.line, statement.is_public):
            try:
                if statement.example:
                    self._check(statement.path, [statement.node], statement.example)
                else:
                    self.replay.run(statement.node)
            except InputCalled as error:
                if error.args or isinstance(statement.node, ast.Assert):
                    raise
                self._leave_out(statement, "ceci attend le clavier, et n'est pas repris")
        if statement.sets_the_recursion_limit:  # a call that is watched takes two frames
            sys.setrecursionlimit(max(limit, 2 * sys.getrecursionlimit()))

    def _leave_out(self, statement: FileStatement, why: str) -> None:
        self._unknown |= statement.binds
        if self.replay.last:
            self.replay.last.is_a_test = False
        self._note(statement.path, statement.line, why)

    @contextlib.contextmanager
    def _refusing_errors_at(self, path: Path, line: int, is_public: bool) -> Iterator[None]:
        """Turn any error of the teacher's code into a refusal at its line."""
        replay = self.replay
        replay.path, replay.line, replay.is_public, replay.got = path, line, is_public, None
        try:
            yield
        except GraderError:
            raise
        except (Exception, SystemExit, *STOPS) as error:
            raise refusal(path, replay.line, self._cause(error)) from None

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, ModuleNotFoundError):
            return f"le module {error.name} n'est pas installé"
        if isinstance(error, SyntaxError):
            return "cette instruction ne peut pas être exécutée hors du site"
        last = self.replay.last
        if last is None and not isinstance(error, AssertionError):
            return f"cette instruction échoue ({describe(error)})"
        if isinstance(error, AssertionError) and not (last and last.raises):
            got = shorten(self.replay.got or "", _MAX_QUOTED)
            gives = f" : elle donne {got}" if got and last else ""
            return f"la solution ne passe pas ce test{gives}"
        own = {str(each.path) for each in self._roles.solution}
        frames = [x for x in traceback.extract_tb(error.__traceback__) if x.filename in own]
        inside = [x for x in frames if x.name != "<module>" and (x.lineno or 0) > 1]
        place = f", ligne {inside[-1].lineno} de {Path(inside[-1].filename).name}" if inside else ""
        return f"sur ce test, la solution échoue{place} ({describe(error)})"

    def _refuse_changed_globals(self, states: dict[str, object]) -> None:
        roles = self._roles
        used = {name for x in map(roles.definition, roles.asked) for name in x.reads | x.binds}
        for statement in roles.supplied:
            for name in statement.binds & used:
                before, now = states.get(name), state_of(self.replay.scope.get(name))
                if isinstance(before, str) and now != before:
                    self._changed(statement, name)

    def _changed(self, statement: FileStatement, name: str) -> None:
        """Refuse a supplied variable that the solution changes, unless it is only its own cache.

        A copy may have a cache too, so that variable is no longer supplied.
        """
        roles = self._roles
        is_shown = any(
            name in names_read(step.node)
            for x in self.replay.dependencies.chains
            for step in x.steps
        )
        is_its_own = any(name in each.binds for each in roles.solution)
        is_told = roles.material.is_plain and name in re.findall(r"\w+", roles.prose)
        is_promised = statement in roles.env or is_told
        if is_its_own and not (is_shown or is_promised):
            roles.supplied = [each for each in roles.supplied if name not in each.gives]
            return
        cause = f"la solution modifie la variable globale {name}, ce qui ne peut pas être noté"
        raise statement.refusal(cause)

    def _doctests(self) -> None:
        roles, material = self._roles, self._roles.material
        tree = tree_of(material.corr[0])
        texts = []
        if roles.docstring:
            texts.append((material.corr[0].path, vars(tree.body[0])["value"]))
        for statement in (each for each in roles.solution if each.name not in roles.supplied_names):
            texts += [(statement.path, text) for text in docstrings_of(statement)]
        for path, text in sorted(texts, key=lambda each: each[1].lineno):
            try:
                examples = doctest.DocTestParser().get_examples(text.value)
            except ValueError:
                cause = "un exemple de cette docstring est mal indenté, ou sans espace après >>>"
                raise refusal(path, text.lineno, cause) from None
            for example in examples:
                line = text.lineno + example.lineno
                with self._refusing_errors_at(path, line, is_public=True):
                    self._example(path, line, example)

    def _example(self, path: Path, line: int, example: doctest.Example) -> None:
        if example.options.get(doctest.SKIP):
            self._note(path, line, "cet exemple est marqué SKIP, et n'est pas repris")
            return
        try:
            body = ast.increment_lineno(ast.parse(example.source), line - 1).body
        except SyntaxError:
            cause = f"erreur de syntaxe dans « {example.source.strip()} »"
            raise refusal(path, line, cause) from None
        self._check(path, body, example)

    def _check(self, path: Path, body: list[ast.stmt], example: doctest.Example) -> None:
        """Run an example's statements, and refuse them if they show what it does not announce."""
        line = self.replay.line
        self.replay.last = None
        try:
            shown, value = self._shown_by(body)
        except Exception as error:
            kinds = [kind.__name__ for kind in type(error).__mro__]
            if exception_of(example) not in kinds:
                raise
            return
        if not _is_as_announced(example, shown, value):
            announced = in_one_line(example.exc_msg or example.want or "rien", _MAX_QUOTED)
            gives = f"donne {in_one_line(shown, _MAX_QUOTED)}" if shown.strip() else "ne donne rien"
            raise refusal(path, line, f"l'exemple annonce {announced}, mais la solution {gives}")
        last = self.replay.last
        if last and last.is_a_test and not last.announced and value is not None:
            last.announced = shown.strip("\n") if "\n\n" not in shown else ""

    def _shown_by(self, body: list[ast.stmt]) -> tuple[str, Any]:
        """Run statements, and return what the console shows of them and the last one's value."""
        replay, shown, value = self.replay, "", None
        for node in body:
            if isinstance(node, ast.Expr):
                value, effects = replay.step(node, is_shown=True)
                shown += on_the_console(effects, value)
                self._keep_output(effects.all_printed, effects.printed)
            else:
                with replay.collecting_output() as outputs:
                    replay.run(node)
                shown += "".join(outputs)
        return shown, value

    def _keep_output(self, all_printed: str, printed: str) -> None:
        """Make what an example itself prints a part of its answer."""
        last = self.replay.last
        if last and all_printed.strip() and all_printed != printed:
            last.announced = as_announced(all_printed)


def _is_as_announced(example: doctest.Example, shown: str, value: Any) -> bool:
    if example.exc_msg:
        return False
    if doctest.OutputChecker().check_output(example.want, shown, _LENIENT):
        return True
    if " object at " in example.want and " object at " in shown:
        return True
    try:
        announced = ast.literal_eval(example.want.strip())
    except (ValueError, SyntaxError):
        return False
    return literal_of(value) is not None and same(announced, value, Tolerance(1e-9, 1e-9))


@contextlib.contextmanager
def _refusing_chance(roles: Roles, watcher: Watcher) -> Iterator[None]:
    """Refuse a solution that depends on chance, whatever else has failed since."""
    try:
        yield
    finally:
        if watcher.random:
            name = watcher.random[0]
            cause = f"{name} dépend du hasard : ses résultats ne peuvent pas être comparés"
            raise roles.definition(name).refusal(cause)


def files_beside(roles: Roles) -> dict[str, bytes]:
    """Return the data files that the file or its statement names. No code is run."""
    material = roles.material
    parts = [*material.env, *material.code, *material.corr, *material.tests, *material.secrets]
    code = [re.sub(r"(?m)(^|\s)#[^\n\"']*$", "", part.text) for part in parts]
    text = "\n".join([roles.page.whole_prose, *code])
    folder = material.path.absolute().parent
    near = [name for name in os.listdir(folder) if "." in name[1:] and is_named(name, text)]
    names = [x for x in [*near, *_FILE_NAME.findall(text)] if not x.lower().endswith(_NO_DATA)]
    found = {name: folder / name for name in names if os.path.isfile(folder / name)}
    for name, path in found.items():
        if not path.resolve().is_relative_to(folder.resolve()):
            cause = f"{name} est un lien vers un autre dossier : mettez le fichier lui-même ici"
            raise refusal(material.path, _first_line_with(name, parts), cause)
        if path.stat().st_size > MAX_FILES_SIZE:
            line = _first_line_with(name, parts)
            raise refusal(material.path, line, f"{name} dépasse {MAX_FILES_SIZE // MEGABYTE} Mo")
    return {name: path.read_bytes() for name, path in found.items()}


def is_named(file: str, text: str) -> bool:
    """Tell whether a text holds this file's name as a whole word."""
    return bool(re.search(rf"(?<![\w-]){re.escape(file)}(?![\w-])", text))


def _first_line_with(name: str, parts: list[FilePart]) -> int:
    for part in parts:
        if name in part.text:
            return part.text.count("\n", 0, part.text.index(name)) + 1
    return 1  # only the statement names it


def _files_read(roles: Roles, watcher: Watcher) -> dict[str, bytes]:
    """Return the files that the solution has read, some of which the tests may have written."""
    first = roles.definition(roles.asked[0]) if roles.asked else roles.solution[0]
    if watcher.written:
        name = watcher.written[0]
        raise first.refusal(f"la solution écrit le fichier {name}, ce qui ne peut pas être noté")
    for name, contents in watcher.files.items():
        if os.path.isabs(name) or ".." in Path(name).parts:
            raise first.refusal(f"{name} doit être dans le dossier du fichier, et nommé depuis là")
        if len(contents) > 1:
            raise first.refusal(f"le contenu de {name} change d'un test à l'autre")
    return {Path(name).as_posix(): min(contents) for name, contents in watcher.files.items()}


def _is_a_changed_base(path: Path, before: bytes) -> bool:
    """Tell whether SQLite has changed a file, which it does without the `open` that is watched."""
    return before.startswith(SQLITE_HEADER) and path.is_file() and path.read_bytes() != before
