/** The script of the sandboxed frame, whose workers inherit its policy and its lack of an origin. */

import { expose } from "comlink";
import { Cells } from "./cells.ts";

// Chromium starts no module worker in such a frame.
const cells = new Cells({ workerType: "classic", megabytesUsed: () => 0 });

addEventListener("message", ({ source, ports }) => {
  if (source === parent) ports.forEach((port) => expose(cells, port));
});
