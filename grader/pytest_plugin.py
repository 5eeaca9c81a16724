"""The option `pytest --copie=ex5.py`, which makes one test of each criterion.

Without that option, this plugin does nothing and imports nothing of the grader.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from grader.model.result import Result
    from grader.report.junit import CriterionTest

_OPTIONS = ("--copie", "--devoir", "--exercice")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grader", "correction d'une copie").addoption(
        "--copie",
        metavar="FICHIER",
        help="noter cette copie (écrivez --copie=FICHIER) ; accepte --devoir, --exercice et --pack",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, parser: pytest.Parser) -> None:
    options = early_config.known_args_namespace
    if not options.copie:
        return
    options.noconftest = True  # a pupil's `conftest.py` would run uncontained
    _refuse_unsafe_spelling([str(word) for word in early_config.invocation_params.args])
    if not options.inifilename:
        _refuse_pupils_settings(early_config, Path(options.copie).absolute())
    add = parser.getgroup("grader").addoption
    add("--devoir", metavar="NOM", help="noter sur ce devoir")
    add(
        "--exercice", metavar="ID", nargs="+", action="extend", help="noter ces exercices seulement"
    )
    add("--pack", metavar="DOSSIER", help="le pack d'exercices")


def _refuse_unsafe_spelling(words: list[str]) -> None:
    """Refuse `--copie PATH`, written with a space, for a file of another folder.

    Before any plugin loads, pytest looks for settings beside each word that is a path. They can
    name a plugin to run. We come too late to prevent it, so we refuse the habit.
    """
    for option, value in pairwise(words):
        path = Path(value)
        if option in _OPTIONS and (path.is_dir() or path.absolute().parent != Path.cwd()):
            raise pytest.UsageError(
                f"Écrivez {option}={value}, avec un signe =. Avec une espace, pytest lit la "
                "configuration du dossier de l'élève, et peut exécuter son code sans confinement."
            )


def _refuse_pupils_settings(config: pytest.Config, copy: Path) -> None:
    settings = config.inipath
    if settings is None or not config.getini("addopts"):
        return
    if settings.parent in (copy, copy.parent) or not Path.cwd().is_relative_to(settings.parent):
        raise pytest.UsageError(
            f"{settings} se trouve avec la copie, et change les options de pytest. Lancez pytest "
            f"depuis votre propre dossier ou, si ce fichier est à vous, ajoutez -c {settings.name}."
        )


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    if config.option.copie:
        config.pluginmanager.register(_Grading())


class _Grading:
    result: Result | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        """Collect the copy alone, and grade it here, where no test's timeout runs."""
        config, hook = session.config, session.config.hook
        self.result = _grade(config.option)
        path = Path(config.option.copie).absolute()
        copy = _Copy.from_parent(session, path=path, nodeid=path.name, result=self.result)
        session.items = list(copy.collect())
        for item in session.items:
            hook.pytest_itemcollected(item=item)
        report = pytest.CollectReport(copy.nodeid, "passed", None, [*session.items])
        hook.pytest_collectreport(report=report)
        hook.pytest_collection_modifyitems(session=session, config=config, items=session.items)
        hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        from grader.report.feedback import mark_line

        if self.result:
            terminalreporter.write_line(mark_line(self.result))


def _grade(options: Any) -> Result:
    from grader.api import Grader
    from grader.cli.copies import grade_file
    from grader.cli.packs import chosen_pack
    from grader.common.errors import GraderError
    from grader.runner.process.backend import ProcessBackend

    try:
        with ProcessBackend() as backend, warnings.catch_warnings():
            warnings.simplefilter("ignore", SyntaxWarning)  # about the copy, or an edit of it
            grader = Grader(chosen_pack(options.pack), backend)
            return grade_file(grader, options.copie, options.devoir, options.exercice or ())
    except GraderError as error:
        pytest.exit(str(error), returncode=2)


class _Copy(pytest.File):
    def __init__(self, *, result: Result, **details: Any) -> None:
        super().__init__(**details)
        self.result = result

    def collect(self) -> Iterator[_Criterion]:
        from grader.report.junit import tests_of

        for test in tests_of(self.result):
            yield _Criterion.from_parent(self, name=test.name, test=test)


class _Criterion(pytest.Item):
    def __init__(self, *, test: CriterionTest, **details: Any) -> None:
        super().__init__(**details)
        self.test = test

    def runtest(self) -> None:
        if self.test.state == "skipped":
            pytest.skip(self.test.message)
        if self.test.state != "passed":
            pytest.fail(self.test.message, pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        return self.test.message or str(excinfo.value)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
