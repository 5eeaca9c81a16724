/** The host that `runner/wasm/deno.py` starts. It serves one copy at a time. */

import { type Bytes, decode, encode, type Parts } from "../parts.ts";
import { WasmWorkers } from "./workers.ts";

async function read(size: number): Promise<Bytes> {
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size;) {
    filled += await Deno.stdin.read(bytes.subarray(filled)) ?? Deno.exit();
  }
  return bytes;
}

async function receive(): Promise<Bytes> {
  return await read(new DataView((await read(4)).buffer).getUint32(0));
}

function send(...frames: Bytes[]): void {
  for (const frame of frames) {
    const size = new Uint8Array(4);
    new DataView(size.buffer).setUint32(0, frame.length);
    for (let rest of [size, frame]) {
      while (rest.length) rest = rest.subarray(Deno.stdout.writeSync(rest));
    }
  }
}

async function main(): Promise<void> {
  const parts: Parts = {};
  for (const name of JSON.parse(decode(await receive()))) parts[name] = await receive();
  const megabytesUsed = () => Deno.memoryUsage().rss / 2 ** 20;
  const workers = new WasmWorkers({ workerType: "module", megabytesUsed });
  await workers.start(parts);
  while (true) {
    const { order, name, bounds } = JSON.parse(decode(await receive()));
    const request = await receive();
    if (order === "ask") {
      const { lines, stop } = await workers.ask(name, "grade", request, bounds);
      send(encode(lines), encode(stop));
    } else {
      workers.close(name);
      send(order === "snapshot" ? parts.snapshot : encode(""), encode(""));
    }
  }
}

main();
