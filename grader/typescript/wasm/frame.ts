/** The sandboxed frame's script. Its workers inherit its policy and its lack of an origin. */

import { expose } from "comlink";
import { WasmWorkers } from "./workers.ts";

// Chromium starts no module worker in such a frame.
const workers = new WasmWorkers({ workerType: "classic", megabytesUsed: () => 0 });

addEventListener("message", ({ source, ports }) => {
  if (source === parent) ports.forEach((port) => expose(workers, port));
});
