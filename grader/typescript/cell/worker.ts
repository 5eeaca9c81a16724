/** Inside a cell: one interpreter, for one copy. It is the same under Deno and in a page. */

import { install, type Python, startPython, writeFile } from "../python.ts";
import type { Bytes } from "../parts.ts";
import { boundMemory, disarm } from "./guards.ts";
import type { Answer, Order } from "./messages.ts";
import { pulse } from "./pulse.ts";

const TO_BEGIN = `
from grader.site.engine.console import Console
from grader.runner.wasm.child import Cell
cell = Cell(Console)
del Cell, Console
`;

const post: (message: Answer) => void = globalThis.postMessage.bind(globalThis);
const decoder = new TextDecoder();
let python: Python;
let cell: Record<string, () => void>;
let megabytes = Infinity;

async function obey(message: Order): Promise<void> {
  if (message.order === "snapshot") {
    python = await startPython({ ...message.start, makesSnapshot: true });
    install(python, message.modules);
    python.runPython(TO_BEGIN);
    post(python.makeMemorySnapshot() as Bytes);
  } else if (message.order === "start") {
    python = await startPython(message.start);
    cell = python.runPython("globals().pop('cell')");
    python.setStdout({ write: (bytes) => (post(decoder.decode(bytes)), bytes.length) });
    python.setInterruptBuffer(pulse());
    boundMemory(() => megabytes);
    disarm();
  } else {
    for (const library of message.libraries) install(python, library);
    writeFile(python, "/tmp/request", message.request);
    megabytes = message.megabytes;
    cell[message.entry]();
  }
}

addEventListener("message", ({ data }) => {
  obey(data).then(() => post(true), () => post(false));
});
