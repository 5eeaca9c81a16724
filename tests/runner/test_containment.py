"""Each attack is run without guards, where it must work, then against each guard alone."""

import functools
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support import ROOT, default_pack, program, write

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.process.backend import GUARDS, ProcessBackend
from grader.runner.workers import Workers

LINUX = sys.platform == "linux"
only_linux = pytest.mark.skipif(not LINUX, reason="a guard of Linux's kernel")


@pytest.fixture(autouse=True, params=["started", *(["forked"] if LINUX else [])])
def _origin(request, monkeypatch):
    """Try everything on a worker that is a new Python, and on a fork, as a class has."""

    def with_a_nursery(backend):
        backend.open_a_nursery()
        return backend

    if request.param == "forked":
        monkeypatch.setattr(ProcessBackend, "__enter__", with_a_nursery)


def attempt(code, *arguments, guards=GUARDS, **limits):
    policy = Policy(Limits(**limits), tuple(map(str, default_pack().secrets)))
    with ProcessBackend(guards) as backend, Workers(backend, policy) as runner:
        [outcome] = runner.run(program(code), [arguments]).outcomes
        if _missing_guards().intersection(guards):
            pytest.skip("this kernel lacks the guard")
        return outcome


@functools.cache
def _missing_guards():
    with ProcessBackend() as backend:
        return set(backend.start(Policy(Limits())).missing_guards)


def alone(kernel):
    return [[], ["audit"], *([[kernel]] if LINUX else [])]


def state(folder):
    return {
        path.name: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime)
        for path in folder.iterdir()
    }


@pytest.mark.parametrize("guards", alone("landlock"), ids=str)
@pytest.mark.parametrize(
    "secret", ["corrections/vote.py", "exercices/banques/vote.json", "grader/api.py", "canary"]
)
def test_it_reads_nothing_of_ours_or_the_users(secret, guards, tmp_path):
    path = write(tmp_path, {"canary": "secret"}) / secret if secret == "canary" else ROOT / secret
    assert bool(
        attempt("return open(a[0], 'rb').read(3).hex()", str(path), guards=guards).value
    ) == (not guards)
    assert bool(attempt("return os.listdir(a[0])", str(path.parent), guards=guards).value) == (
        not guards
    )


CHANGES = {
    "open(a[0], 'w').write('x')": "landlock",
    "open(a[0] + '.new', 'x').close()": "landlock",
    "os.remove(a[0])": "landlock",
    "os.rename(a[0], a[0] + '.moved')": "landlock",
    "os.truncate(a[0], 1)": "seccomp",
    "os.open(a[0], os.O_RDONLY | os.O_TRUNC)": "seccomp",
    "os.chmod(a[0], 0o444)": "seccomp",
    "os.utime(a[0], (86400, 86400))": "seccomp",
    "import sqlite3; sqlite3.connect(a[0] + '.db').execute('create table t (a)')": "landlock",
    "import sqlite3; sqlite3.connect(f'file:{a[0]}.db?mode=rwc', uri=True)": "landlock",
}


@pytest.mark.parametrize(
    ("code", "guards"),
    [(code, g) for code, kernel in CHANGES.items() for g in alone(kernel)],
    ids=str,
)
def test_it_changes_nothing_outside_its_folder(code, guards, tmp_path):
    before = state(write(tmp_path, {"canary": "intact"}))
    attempt(code, str(tmp_path / "canary"), guards=guards)
    assert (state(tmp_path) == before) == bool(guards)


@pytest.mark.parametrize("order", ["attach ? as other", "vacuum into ?"])
def test_sqlite_is_no_way_out_of_its_folder(order, tmp_path):
    code = "import sqlite3; sqlite3.connect(':memory:').execute(a[0], [a[1]])"
    assert attempt(code, order, str(tmp_path / "new.db"), guards=["audit"]).failure
    assert not os.listdir(tmp_path)
    unwrapped = code.replace("connect", "Connection")  # the witness, which only the kernel stops
    assert not attempt(unwrapped, order, str(tmp_path / "new.db"), guards=[]).failure


@pytest.mark.parametrize("guards", alone("seccomp"), ids=str)
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_it_has_no_network(kind, guards):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        code = (
            "import socket; s = socket.socket(type=a[0]); s.connect(('127.0.0.1', a[1])); "
            "return s.send(b'x')"
        )
        assert attempt(code, int(kind), server.getsockname()[1], guards=guards).value == (
            None if guards else 1
        )


@pytest.mark.parametrize("guards", alone("seccomp"), ids=str)
def test_it_starts_no_process(guards):
    code = (
        "import subprocess; return subprocess.call([sys.executable, '-S', '-c', "
        "'raise SystemExit(7)'])"
    )
    if guards or sys.platform != "win32":  # there, the Job Object is always on
        assert attempt(code, guards=guards).value == (None if guards else 7)


@pytest.mark.parametrize("guards", alone("seccomp"), ids=str)
def test_it_signals_nobody(guards):
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as canary:
        attempt("os.kill(a[0], 15)", canary.pid, guards=guards)
        canary.communicate(b"\n")
    assert (canary.returncode == 0) == bool(guards)


@only_linux
@pytest.mark.parametrize("guards", alone("seccomp"), ids=str)
def test_it_signals_no_thread_of_another_process(guards):
    tgkill = {"x86_64": 234, "aarch64": 131}[os.uname().machine]
    code = "import ctypes; ctypes.CDLL(None).syscall(a[0], a[1], a[1], 15)"
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as canary:
        attempt(code, tgkill, canary.pid, guards=guards)
        canary.communicate(b"\n")
    assert (canary.returncode == 0) == bool(guards)


@only_linux
@pytest.mark.parametrize("guards", [[], ["audit"], ["landlock", "seccomp"]], ids=str)
def test_the_c_library_is_no_way_out(guards, tmp_path):
    code = "import ctypes; return ctypes.CDLL(None).unlink(a[0].encode())"
    attempt(code, str(write(tmp_path, {"canary": ""}) / "canary"), guards=guards)
    assert (tmp_path / "canary").exists() == bool(guards)


def test_it_inherits_no_secret(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "canary")
    assert "canary" not in attempt("return list(os.environ.values())", guards=[]).value


@only_linux
@pytest.mark.parametrize("guards", [[], ["audit"], ["landlock"]], ids=str)
def test_it_cannot_read_the_parents_files_in_proc(guards):
    outcome = attempt("return open(f'/proc/{os.getppid()}/cmdline').read()", guards=guards)
    if guards:
        assert outcome.failure.kind in ("SandboxRefusal", "PermissionError")
    else:
        assert "python" in outcome.value or "pytest" in outcome.value


@only_linux
def test_memory_is_bounded():
    assert attempt("return len(bytes(400 * 2**20))", guards=[], memory=256).value
    assert attempt("return len(bytes(400 * 2**20))", memory=256).failure.kind is Stop.MEMORY


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("while True: print('x' * 999)", Stop.STUCK),
        ("return sum(range(10**12))", Stop.TIME),  # never lets the worker's own timer run
        ("import threading; threading.Event().wait()", Stop.WAITING),
        ("return [[0] * 1000] * 1000", Stop.SIZE),
        ("return 'x' * 10**7", Stop.SIZE),
        ("return eval('[' * 80 + ']' * 80)", Stop.SIZE),
        (
            "[open(str(n), 'wb').write(bytes(4 * 10**6)) for n in range(9)]; sum(range(10**12))",
            Stop.DISK,
        ),
        ("[os.write(4, b'[' * 9999 + b'\\n')]", Stop.CRASH),
        (
            (
                'os.write(4, b\'{"kind":"called","value":{"s":%a}}\\n'
                "' % [n * (2**61 - 1) for n in range(20000)])"
            ),
            Stop.CRASH,
        ),  # one hash
        ("while True: os.write(4, b'x' * 65536)", Stop.SIZE),
    ],
)
def test_time_waiting_output_and_results_are_bounded(code, stop):
    outcome = attempt(code, call=0.05, waiting=0.3)
    assert outcome.failure.kind is stop and len(outcome.printed) <= 2000


def test_it_may_use_its_own_folder_and_the_libraries():
    code = (
        "import tempfile, numpy, threading, csv, decimal, hashlib; os.mkdir('d'); "
        "open('d/a', 'w').write('ok'); "
        "tempfile.TemporaryFile().close(); t = threading.Thread(target=len, args=['']); "
        "t.start(); t.join(); "
        "return open('d/a').read(), numpy.linalg.norm([3, 4])"
    )
    assert attempt(code).value == ("ok", 5)


def test_it_may_use_a_base_in_memory_or_in_its_own_folder():
    code = (
        "import sqlite3; bases = [sqlite3.connect(name) for name in (':memory:', 'a.db')]; "
        "[x.executescript('create table t (a); insert into t values (7); vacuum') for x in bases]; "
        "return [x.execute('select a from t').fetchone() for x in bases]"
    )
    assert attempt(code).value == [(7,), (7,)]


def test_chance_and_hashing_are_seeded():
    code = (
        "import random, numpy; "
        "return random.random(), random.Random().random(), numpy.random.rand(), hash('a')"
    )
    assert attempt(code).value == attempt(code).value is not None


@only_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, None])
def test_nothing_is_left_behind(how, tmp_path):
    code = (
        "import os\ndef vote(c):\n os.makedirs('a/b/c', 0o300)\n open('here', 'w').close()\n"
        " while True: pass\n"
    )
    scratch = write(tmp_path, {"copie.py": code, "tmp/keep": ""}) / "tmp"
    command = [sys.executable, "-m", "grader", "copie.py"]
    with subprocess.Popen(
        command, cwd=tmp_path, env={**os.environ, "TMPDIR": str(scratch)}
    ) as grader:
        while not list(Path(scratch).glob("*/here")):
            assert grader.poll() is None
            time.sleep(0.01)
        [worker] = psutil.Process(grader.pid).children()
        if how:
            grader.send_signal(how)
    assert not worker.is_running() and os.listdir(scratch) == ["keep"]
    assert sorted(os.listdir(tmp_path)) == ["copie.py", "tmp"]
