/** The screen's way to Python: the engine, and the sandboxed frame where pupils' code runs. */

import { proxy, type Remote, transfer, wrap } from "comlink";
import type { WasmWorkers } from "../wasm/workers.ts";
import type { Engine, Progress } from "../engine.ts";
import { type Bytes, decode, fromBase64, isOfTheEngine, type Parts, scriptUrl } from "../parts.ts";
import { make } from "./dom.ts";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const FOR_WORKERS = /^(worker\.|library:|snapshot$)/;
const FOR_BOTH = /^(wasm|stdlib)$/;
const FOR_THE_SCREEN = /^(pack|pupil\.\w+)$/;
const NO_PYTHON =
  "Python n'a pas pu démarrer : la page est incomplète, la mémoire manque, ou un réglage le bloque.";
const BROKEN = "Le correcteur s'est arrêté. Il faut recharger la page : rien n'est perdu.";

export class Grader {
  private constructor(readonly engine: Remote<Engine>, readonly frame: Remote<WasmWorkers>) {}

  static async start(module: "pupil" | "teacher", coming: Promise<Parts>): Promise<Grader> {
    try {
      const parts = await coming;
      const runsJobs = (name: string) => module === "teacher" && isOfTheEngine(name);
      const [ours, theirs] = [new MessageChannel(), new MessageChannel()];
      const engine = new Worker(scriptUrl(parts["engine.js"]));
      const failure = new Promise((_, reject) => engine.onerror = reject);
      const grader = new Grader(wrap(engine), wrap(ours.port1));
      const forEngine = selectParts(parts, (name) => !FOR_WORKERS.test(name));
      const forFrame = selectParts(parts, (name) => FOR_WORKERS.test(name) || runsJobs(name));
      const starts = [
        openFrame(parts["frame.js"], [ours.port2, theirs.port2]),
        grader.engine.start(forEngine, transfer(theirs.port1, [theirs.port1]), module),
        grader.frame.start(forFrame).then(() => grader.frame.prepare()),
      ];
      await Promise.race([Promise.all(starts), failure]);
      return grader;
    } catch (cause) {
      console.error(cause);
      throw new Error(NO_PYTHON);
    }
  }

  /** Call a function of the engine's module, and return its value. Its errors are French. */
  async order<Value>(name: string, fields: object, progress?: Progress): Promise<Value> {
    const asked = this.engine.order(name, JSON.stringify(fields), progress && proxy(progress));
    const answer = JSON.parse(await asked.catch((cause) => JSON.stringify({ trace: `${cause}` })));
    if ("value" in answer) return answer.value;
    if (answer.trace) console.error(answer.trace);
    throw new Error(answer.error ?? BROKEN);
  }
}

/** Return a part as the page holds it, compressed. */
export function packedPart(name: string): Bytes {
  return fromBase64(elementOf(name)!.textContent!);
}

export async function unpackedPart(name: string): Promise<Bytes> {
  const stream = new Response(packedPart(name)).body!.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const elementOf = (name: string) => document.querySelector(`[data-part="${name}"]`);

/** Return the wanted parts of the runtime, which are at the end of the page. */
export async function readParts(isWanted = (_name: string) => true): Promise<Parts> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const names = namesOfParts();
  const parts = names.filter(isWanted).map(async (name) => [name, await unpackedPart(name)]);
  return Object.fromEntries(await Promise.all(parts));
}

/** Free the memory that the runtime's parts take in the page, but for those that are `kept`. */
export function dropParts(kept: string[] = []): void {
  for (const name of namesOfParts()) if (!kept.includes(name)) elementOf(name)!.remove();
}

function namesOfParts(): string[] {
  const elements = [...document.querySelectorAll<HTMLElement>("[data-part]")];
  return elements.map((x) => x.dataset.part!).filter((name) => !FOR_THE_SCREEN.test(name));
}

async function openFrame(script: Bytes, ports: MessagePort[]): Promise<void> {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const frame = make("iframe", { hidden: true, title: "Python" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<!doctype html>${policy}<script>${decode(script)}</script>`;
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  frame.contentWindow!.postMessage("", "*", ports);
}

/** Return the wanted parts, with those that every interpreter needs. */
function selectParts(parts: Parts, isWanted: (name: string) => boolean): Parts {
  const wanted = (name: string) => FOR_BOTH.test(name) || isWanted(name);
  return Object.fromEntries(Object.entries(parts).filter(([name]) => wanted(name)));
}
