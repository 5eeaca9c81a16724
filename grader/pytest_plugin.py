"""`pytest --copie ex5.py`: one test per criterion. Without that option, this plugin does nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterator

import pytest

if TYPE_CHECKING:
    from grader.result import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grader", "correction d'une copie").addoption(
        "--copie", metavar="FICHIER", help="noter ce fichier ; accepte alors --devoir, --exercice et --pack"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, parser: pytest.Parser) -> None:
    options = early_config.known_args_namespace
    if options.copie:
        options.noconftest = True  # a pupil's `conftest.py` would run uncontained
        add = parser.getgroup("grader").addoption
        add("--devoir", metavar="NOM", help="noter sur ce devoir")
        add("--exercice", metavar="ID", nargs="+", action="extend", help="noter ces exercices seulement")
        add("--pack", metavar="DOSSIER", help="le pack d'exercices")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    if config.option.copie:
        config.pluginmanager.register(_Grading())


class _Grading:
    result: Result | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        """Nothing else is collected, and the copy is graded here, where no test's timeout runs."""
        from grader.cli.commands import grade_file
        from grader.errors import GraderError

        config, options = session.config, session.config.option
        try:
            self.result = grade_file(options.copie, options.pack, options.devoir, options.exercice)
        except GraderError as error:
            pytest.exit(str(error), returncode=2)
        path = Path(options.copie).absolute()
        parent = _Copy.from_parent(session, path=path, nodeid=path.name, result=self.result)
        session.items = list(parent.collect())
        for item in session.items:
            config.hook.pytest_itemcollected(item=item)
        config.hook.pytest_collectreport(report=pytest.CollectReport(parent.nodeid, "passed", None, [*session.items]))
        config.hook.pytest_collection_modifyitems(session=session, config=config, items=session.items)
        config.hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        from grader.report.text import mark_line

        if self.result:
            terminalreporter.write_line(mark_line(self.result))


class _Copy(pytest.File):
    def __init__(self, *, result: Result, **details: Any) -> None:
        super().__init__(**details)
        self.result = result

    def collect(self) -> Iterator[_Criterion]:
        from grader.report.criteria import outcomes

        for outcome in outcomes(self.result):
            yield _Criterion.from_parent(self, name=outcome.name, failure=outcome.failure)


class _Criterion(pytest.Item):
    def __init__(self, *, failure: str, **details: Any) -> None:
        super().__init__(**details)
        self.failure = failure

    def runtest(self) -> None:
        if self.failure:
            pytest.fail(self.failure, pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        return self.failure or str(excinfo.value)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
