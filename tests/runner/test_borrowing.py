"""A notebook under Pyodide runs a copy in the user's own interpreter, and must leave no trace."""

import io
import os
import random
import sys
import time

from support import program

from grader.runner import protocol
from grader.runner.protocol import Allowance, Batch, Setting
from grader.runner.wasm.borrowing import borrowed_interpreter, in_a_scratch_folder
from grader.worker.requests import Executor


def interpreters_state():
    streams = (sys.stdin, sys.stdout, sys.stderr)
    replaced = (time.sleep, os.system, random.seed, random.Random.seed)
    copies = [name for name in sys.modules if name.startswith("copie_")]
    return streams, replaced, copies, random.getstate(), sys.getrecursionlimit(), os.getcwd()


def test_the_interpreter_and_the_folder_are_given_back_as_they_were(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawing = program("import random; return random.random(), open('table.csv').read()")
    drawing = drawing._replace(setting=Setting(files={"table.csv": b"a;b"}))
    request = protocol.as_message(Batch(drawing, [protocol.packed([])], Allowance(9, 9, 9)), True)
    replies = io.BytesIO()
    before = interpreters_state()
    with borrowed_interpreter(), in_a_scratch_folder():
        Executor(replies.write, sys.exit, silence=1, duration=1).serve(request)
    last = protocol.decode_untrusted(replies.getvalue().splitlines()[-1])
    assert last["value"] == (random.Random(0).random(), "a;b")
    assert interpreters_state() == before
    assert not os.listdir(tmp_path)
