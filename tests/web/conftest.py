"""The tests that need Deno, npm's packages or a browser. Run them with `pytest tests/web`."""

import contextlib
import functools
import http.server
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import default_pack, run

from grader.runner.wasm.deno import DenoBackend
from grader.toolchain import machine, parts

TIMEOUT = 90_000  # milliseconds
expect.set_options(timeout=TIMEOUT)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.timeout(900))  # the first one builds everything


@pytest.fixture(autouse=True, scope="session")
def _one_cache(_user_folders, pytestconfig):
    """Share one cache between the test processes, and keep it for the next run."""
    os.environ["XDG_CACHE_HOME"] = str(pytestconfig.cache.mkdir("web"))


@pytest.fixture(scope="session")
def launch():
    return parts.for_deno(default_pack().index.libraries)


@pytest.fixture(scope="session")
def deno(launch):
    with DenoBackend(launch) as backend:
        yield backend


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    return tmp_path_factory.mktemp("sites")


def _site(sites, name, *options):
    done = run(sites, "site", name, *options)
    assert done.returncode == 0, done.stderr
    return sites / name / "index.html"


@pytest.fixture(scope="session")
def pupils_page(sites):
    devoirs = ("ex5", "ex7", "knn", "fleur", "donnees")
    return _site(sites, "eleves", "--scorm", "--devoir", *devoirs)


@pytest.fixture(scope="session")
def teachers_page(sites):
    return _site(sites, "professeur", "--professeur")


@pytest.fixture(scope="session")
def empty_page(sites):
    return _site(sites, "vide", "--professeur", "--vide")


class _Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *ignored):
        self.server.asked.append(getattr(self, "path", "?"))


@pytest.fixture
def server(sites):
    """Serve the sites on loopback. `asked` holds every path that was asked for."""
    handler = functools.partial(_Handler, directory=sites)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextlib.contextmanager
def _computer(browser):
    """Give a browser with a storage of its own. A test fails if one of its pages has thrown."""
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(TIMEOUT)
        context.on("weberror", lambda event: errors.append(event.error))
        yield context
    assert errors == []


@pytest.fixture
def context(browser):
    with _computer(browser) as context:
        yield context


@pytest.fixture
def home(browser):
    """Give another computer than `context`."""
    with _computer(browser) as context:
        yield context


@pytest.fixture(scope="session")
def node_modules(tmp_path_factory):
    """Install the npm packages that only the tests use."""
    folder = tmp_path_factory.mktemp("npm")
    shutil.copytree(Path(__file__).parent / "npm", folder, dirs_exist_ok=True)
    command = [machine.deno(), "install", "--frozen", "--node-modules-dir=auto"]
    variables = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ}
    subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)
    return folder / "node_modules"
