import re

from support import ROOT

from grader.runner.wasm import clock


def test_a_workers_interrupt_ticker_has_the_numbers_that_the_clock_counts_on():
    source = (ROOT / "grader/typescript/wasm/child.ts").read_text("utf-8")
    numbers = dict(re.findall(r"(?m)^const (\w+) = (\d+);", source))
    assert numbers == {"TICK": str(clock.TICK), "PERIOD": str(clock.PERIOD)}
