/**
 * The console. `site/engine/console.py` runs the code, in a new WebAssembly worker for each run.
 */

import { encode, toBase64 } from "../parts.ts";
import { byId, make } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { course } from "./course.ts";

interface Reply {
  kind: "printed" | "value" | "error" | "question" | "notice" | "typed";
  text: string;
  line?: number | null;
}

export interface Program {
  main: string;
  files: Record<string, string>;
  /** The files that it may open, in base 64. */
  data: Record<string, string>;
}

const WORKER_NAME = "console";
const POLLING_PERIOD = 60; // milliseconds
const PROMPT = ">>>";
const BOUNDS = { silence: Infinity, duration: Infinity, megabytes: course.megabytes };

export class Console {
  #screen = byId("screen");
  #field = byId<HTMLInputElement>("command");
  #history: string[] = [];
  #recalled = 0;
  #running = ""; // the program that the worker has run
  #main = "";
  #question: string | undefined;
  #isStopped = false;

  constructor(private onError: (file: string, line: number) => void) {
    this.#field.onkeydown = (event) => {
      const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!move) return;
      event.preventDefault();
      this.#recalled = Math.min(Math.max(this.#recalled + move, 0), this.#history.length);
      this.#field.value = this.#history[this.#recalled] ?? "";
    };
  }

  get isAsking(): boolean {
    return this.#question !== undefined;
  }

  async run(grader: Grader, { main, files, data }: Program): Promise<void> {
    await grader.frame.close(WORKER_NAME);
    this.clear();
    this.#running = JSON.stringify({ main, files, data });
    this.#main = main;
    const own = Object.entries(files).map(([name, code]) => [name, toBase64(encode(code))]);
    await this.#send(grader, { main, files: { ...data, ...Object.fromEntries(own) } });
    if (!this.#screen.hasChildNodes() && !this.isAsking) {
      this.#show({ kind: "notice", text: `${main} est exécuté. Tu peux appeler tes fonctions.` });
    }
  }

  /** Send what is typed: an answer to `input`, or a command on the program as it now is. */
  async submit(grader: Grader, program: Program): Promise<void> {
    const text = this.#field.value;
    if (this.isAsking) {
      this.#field.value = "";
      this.#show({ kind: "typed", text: `${this.#question}${text}\n` });
      return await this.#send(grader, { key: text });
    }
    if (!text.trim()) return;
    if (this.#running !== JSON.stringify(program)) await this.run(grader, program);
    if (this.isAsking || !this.#running) return;
    this.#field.value = "";
    this.#recalled = this.#history.push(text);
    this.#show({ kind: "typed", text: `${PROMPT} ${text}\n` });
    await this.#send(grader, { command: text.trim() });
  }

  async #send(grader: Grader, request: object): Promise<void> {
    this.#ask(undefined);
    this.#isStopped = false;
    const asked = grader.frame.ask(
      WORKER_NAME,
      "converse",
      encode(JSON.stringify(request)),
      BOUNDS,
    );
    const poll = () => grader.frame.takeReplies(WORKER_NAME).then(this.#receive);
    const polling = setInterval(poll, POLLING_PERIOD);
    const { lines, hasEnded } = await asked.finally(() => clearInterval(polling));
    this.#receive(lines);
    if (hasEnded && !this.#isStopped) this.#end("Python s'est arrêté brutalement.");
  }

  #receive = (lines: string): void => {
    if (this.#isStopped || !lines) return;
    lines.split("\n").flatMap(parseReply).forEach((reply) => this.#show(reply));
    this.#screen.scrollTop = this.#screen.scrollHeight;
  };

  stop(grader: Grader): void {
    this.#isStopped = true;
    grader.frame.close(WORKER_NAME);
    this.#end("Programme arrêté.");
  }

  #end(text: string): void {
    this.#running = "";
    this.#ask(undefined);
    this.#show({ kind: "notice", text });
    this.#screen.scrollTop = this.#screen.scrollHeight;
  }

  clear(): void {
    this.#running = "";
    this.#ask(undefined);
    this.#screen.replaceChildren();
  }

  forget(): void {
    this.clear();
    this.#history = [];
    this.#field.value = "";
  }

  #show({ kind, text, line }: Reply): void {
    const last = this.#screen.lastElementChild;
    if (kind === "question") this.#ask(text);
    else if (kind === "printed" && last?.className === kind) last.append(text);
    else this.#screen.append(make("span", { className: kind }, this.#withLineBreaks(kind, text)));
    if (line) this.onError(this.#main, line);
  }

  /** Put values, errors and notices on lines of their own. */
  #withLineBreaks(kind: Reply["kind"], text: string): string {
    if (kind === "printed" || kind === "typed") return text;
    const last = this.#screen.lastChild?.lastChild?.textContent ?? "\n";
    return `${last.endsWith("\n") ? "" : "\n"}${text.trimEnd()}\n`;
  }

  /** Show the question of an `input` as the prompt, or the usual prompt if there is none. */
  #ask(question: string | undefined): void {
    this.#question = question;
    byId("prompt").textContent = question === undefined
      ? PROMPT
      : question.trim() || "Ta réponse :";
    if (question === undefined) this.#field.setAttribute("aria-label", "Une instruction Python");
    else this.#field.removeAttribute("aria-label");
    this.#field.placeholder = question === undefined ? "un appel de ta fonction, puis Entrée" : "";
    if (question !== undefined) this.#field.focus();
  }
}

/** Return the reply on this line, if it is one: the pupil's code can write there too. */
function parseReply(line: string): Reply[] {
  try {
    const { kind, text, line: place } = JSON.parse(line);
    return [{ kind, text: `${text}`, line: Number(place) }];
  } catch {
    return [];
  }
}
