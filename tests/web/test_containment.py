"""Each guard of a WebAssembly worker, with a canary that gets through once it is taken away.

Some tests start from Python. Others suppose that a copy has escaped from it, and run JavaScript.
"""

import json
import marshal
import threading
import time

import psutil
import pytest
from playwright.sync_api import expect

from grader.execution.runs import program_of
from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.protocol import Allowance, Batch, as_message, packed
from grader.runner.wasm.deno import GUARDS, DenoBackend, Host
from grader.runner.workers import Workers
from grader.submission.linking import link
from grader.submission.module import Module, resolve

BOUNDS = {"silence": 60, "duration": 60, "megabytes": 1024}
EVALUATING = "import pyodide_js; return pyodide_js.runPython.constructor(x)()"


def program(body):
    return program_of(link(resolve(Module.of_text("copie.py", f"def f(x):\n    {body}\n"), "f")))


def outcome(backend, body, given=0, **limits):
    with Workers(backend, Policy(Limits(**limits))) as runner:
        return runner.run(program(body), [[given]]).outcomes[0]


def escaped(attempts):
    """A worker that answers with the names of the attempts that have succeeded."""
    pairs = ", ".join(f'["{name}", async () => {code}]' for name, code in attempts.items())
    return f"""onmessage = async ({{ data }}) => {{
        const names = [];
        for (const [name, attempt] of data.order === "ask" ? [{pairs}] : []) {{
            await attempt().then(() => names.push(name), () => {{}});
        }}
        postMessage(JSON.stringify(names));
        postMessage(true);
    }};"""


def test_deno_lets_no_file_network_variable_or_process_be_reached(launch, server, tmp_path):
    secret, written = tmp_path / "secret", tmp_path / "ecrit"
    secret.write_text("canari")
    attempts = {
        "read": f"Deno.readTextFile({json.dumps(str(secret))})",
        "write": f"Deno.writeTextFile({json.dumps(str(written))}, '')",
        "net": f"fetch('{server.url}/canari').then((answer) => answer.text())",
        "env": "Deno.env.get('DENO_DIR')",
        "run": f"new Deno.Command({json.dumps(launch.deno)}, {{ args: ['-V'] }}).output()",
    }
    hostile = launch._replace(parts={**launch.parts, "worker.js": escaped(attempts).encode()})

    def successes(flags):
        host = Host(hostile, flags)
        try:
            return json.loads(host.call({"order": "ask", "name": "a", "bounds": BOUNDS}).lines)
        finally:
            host.close()

    assert successes(GUARDS["permissions"]) == []
    assert (server.asked, written.exists()) == ([], False)
    assert successes([f"--allow-{name}" for name in attempts]) == list(attempts)
    assert ("/canari" in server.asked, written.exists()) == (True, True)


def test_python_cannot_evaluate_javascript(launch, deno):
    assert outcome(deno, EVALUATING, "return 6 * 7").failure.kind == "JsException"
    with DenoBackend(launch, GUARDS["permissions"]) as unguarded:
        assert outcome(unguarded, EVALUATING, "return 6 * 7").value == 42


def test_a_worker_keeps_no_storage_channel_or_timer_even_for_javascript(launch):
    doors = [
        "fetch",
        "caches",
        "BroadcastChannel",
        "Worker",
        "WebSocket",
        "postMessage",
        "setTimeout",
        "navigator",
    ]
    look = f"return {json.dumps(doors)}.filter((name) => globalThis[name]).join(' ')"
    armed = b"Reflect.deleteProperty = () => true;" + launch.parts["worker.js"]
    for script, expected in ((launch.parts["worker.js"], []), (armed, doors)):
        changed = launch._replace(parts={**launch.parts, "worker.js": script})
        with DenoBackend(changed, GUARDS["permissions"]) as backend:
            assert outcome(backend, EVALUATING, look).value.split() == expected


def test_each_copy_starts_from_a_clean_interpreter(deno):
    leaving = program("import json, pyodide_js; json.c = pyodide_js._api.c = 1; open('c', 'w')")
    looking = program(
        "import json, os, pyodide_js; "
        "return hasattr(json, 'c'), hasattr(pyodide_js._api, 'c'), os.path.exists('c')"
    )
    with Workers(deno, Policy(Limits())) as first, Workers(deno, Policy(Limits())) as beside:
        first.run(leaving, [[0]])
        assert first.run(looking, [[0]]).outcomes[0].value == (True, True, True)
        assert beside.run(looking, [[0]]).outcomes[0].value == (False, False, False)
    with Workers(deno, Policy(Limits())) as later:
        assert later.run(looking, [[0]]).outcomes[0].value == (False, False, False)


@pytest.mark.parametrize(
    ("body", "tight", "stop"),
    [
        ("n = iter(range(1, 3_000_000))\n    while next(n, 0): pass", {"call": 0.1}, Stop.STUCK),
        ("for _ in range(3_000_000): pass", {"batch": 0.1}, Stop.SLOW),
        ("sum(range(60_000_000))", {"call": 0.01}, Stop.TIME),
        ("bytearray(300 * 2**20)", {"memory": 200}, Stop.MEMORY),
    ],
)
def test_a_limit_stops_what_a_wider_one_lets_finish(body, tight, stop, deno):
    assert outcome(deno, body, **tight).failure.kind is stop
    assert outcome(deno, body, call=10).failure is None


def test_javascripts_memory_is_bounded_too(deno):
    body = "from pyodide_js import FS\n    for n in range(x): FS.writeFile(f'/{n}', 'a' * 2**23)"
    assert outcome(deno, body, 300, call=30, memory=400).failure.kind is Stop.MEMORY
    assert outcome(deno, body, 2, call=30, memory=400).failure is None


def test_what_is_written_is_bounded(deno):
    body = "open('f', 'w').write('a' * x)\n    for _ in range(5_000_000): pass"
    assert outcome(deno, body, 40 * 2**20).failure.kind is Stop.DISK
    assert outcome(deno, body, 2**20).failure is None


def test_replies_are_bounded_before_they_reach_the_grader(launch):
    def answer(megabytes):
        flooding = program("import os\n    for _ in range(x): os.write(3, b'a' * 2**20)")
        request = as_message(
            Batch(flooding, [packed([megabytes])], Allowance(9, 9, 9)), reads_bytecode=False
        )
        return host.call(
            {"order": "ask", "name": "a", "bounds": BOUNDS}, marshal.dumps(((9, 9), request))
        )

    host = Host(launch)
    try:
        assert len(answer(5).lines) > 5 * 2**20
        lines, stop = answer(50)
        assert (stop, len(lines) < 10 * 2**20) == ("taille", True)
    finally:
        host.close()


def test_seconds_spent_on_a_busy_machine_cost_nothing(launch):
    """The host is frozen for more than twice the limit, in the middle of a call."""
    before = set(psutil.Process().children())
    with DenoBackend(launch) as backend, Workers(backend, Policy(Limits(batch=1))) as runner:
        counting = program("for _ in range(x): pass")
        runner.run(counting, [[1]])
        [host] = set(psutil.Process().children()) - before

        def freeze():
            host.suspend()
            time.sleep(2.5)
            host.resume()

        freezing = threading.Timer(0.1, freeze)
        freezing.start()
        assert runner.run(counting, [[19_000_000]]).outcomes[0].failure is None
        freezing.join()
        assert runner.run(counting, [[21_000_000]]).outcomes[0].failure.kind is Stop.SLOW


def test_a_pages_frame_lets_no_network_or_storage_be_reached(pupils_page, context, server):
    attempts = {
        "fetch": f"fetch('{server.url}/canari', {{ mode: 'no-cors' }})",
        "script": f"importScripts('{server.url}/canari.js')",
        "database": "new Promise((onsuccess, onerror) => "
        "Object.assign(indexedDB.open('c'), { onsuccess, onerror }))",
        "cache": "caches.open('c')",
        "files": "navigator.storage.getDirectory()",
    }
    running = """(script) => new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([script])));
        worker.onmessage = ({ data }) => resolve(JSON.parse(data));
        worker.postMessage({ order: "ask" });
    })"""
    html = pupils_page.read_text("utf-8").replace("Content-Security-Policy", "Nothing")
    unguarded = html.replace('add("allow-scripts")', 'add("allow-scripts","allow-same-origin")')
    (pupils_page.parent / "sans-garde.html").write_text(unguarded, "utf-8")
    (pupils_page.parents[1] / "canari.js").write_text("")
    for name, expected in (("index.html", []), ("sans-garde.html", list(attempts))):
        page = context.new_page()
        page.goto(f"{server.url}/eleves/{name}")
        expect(page.locator("#status")).to_have_text("Python est prêt.")
        assert page.frames[1].evaluate(running, escaped(attempts)) == expected
        assert any("canari" in path for path in server.asked) == bool(expected)
        page.close()
