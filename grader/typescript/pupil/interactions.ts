/**
 * Hand the code in as SCORM interactions, which the teacher exports from the platform's report.
 *
 * `classroom/intake/interactions.py` reads them, and later releases must go on doing so. Each
 * version of the work is a `HandIn`, in JSON and in ASCII, cut into responses such as this one:
 *
 *     [nsi PART/PARTS CHECKSUM FIRST.SENDING]{"version":1,"devoirs":["ex5"],"fichiers":{"ex5.py|
 *
 * The frame keeps a spreadsheet from trimming a part, or from taking it for a formula. FIRST is the
 * rank where the sending begins. SENDING is new each time: Moodle never sends a lost value again.
 */

import { type Assignment, course } from "./course.ts";
import type { Lms } from "./lms.ts";
import { editedIn, type Modules, modulesIn, withEffort } from "./modules.ts";
import { isOwnCode, type WorkStore } from "./work.ts";

const LIST = "cmi.interactions";
// A cell of a workbook holds 32,767 characters, and Moodle writes `"` in six. Then, the standard's.
const CAPACITIES = [5000, 255];
const FRAME_LENGTH = 36;
const MAX_PARTS = 250;
// What HTML, a workbook or another encoding would not give back as it is.
const FRAGILE = /[^ -~]|&|_(?=x[\da-f]{4}_)/gi;

interface HandIn {
  version: 1;
  devoirs: string[];
  controle: boolean;
  /** By path: `ex5.py`, or `subject/module.py`. There are none if they were too long. */
  fichiers: Modules | null;
  /** Whether it is the code of the best mark, and not the latest. */
  meilleure?: true;
}

/** Where in the list a package writes. What comes before is left as it is. */
export interface Place {
  first: number;
  assignments: string;
}

export class Interactions {
  readonly place: Place;
  /** Whether the platform takes no interaction, or too few for this code. */
  isRefused = false;
  /** The rank after the last one that holds some code. */
  #end: number;
  #sent = "";

  /** `place` is where the last visit wrote, if its code is all here and so may be written over. */
  constructor(private lms: Lms, private store: WorkStore, place?: Place) {
    this.#end = lms.count(LIST);
    const assignments = JSON.stringify(handInOf(null));
    const isOurs = place?.assignments === assignments && place.first <= this.#end;
    this.place = isOurs ? place : { first: this.#end, assignments };
  }

  get hasWork(): boolean {
    return course.assignments.some((each) => isOwnCode(each, this.store.read(each).code));
  }

  get isUpToDate(): boolean {
    return this.#sent === this.#codes;
  }

  get #codes(): string {
    return course.assignments.map((each) => this.store.read(each).code).join("\0");
  }

  /** Set the latest code, after the best if there is room for both. Never set only a part of it. */
  set(): void {
    const latest = this.#filesOf((assignment) => this.store.read(assignment).code);
    const best = this.#filesOf((assignment) => this.#bestCode(assignment));
    const versions = [handInOf(latest)];
    if (JSON.stringify(best) !== JSON.stringify(latest)) {
      versions.unshift({ ...handInOf(best), meilleure: true });
    }
    this.#sent = this.#codes;
    if (Object.keys(best).length === 0 && this.#end === this.place.first) return;
    const { first } = this.place;
    for (const capacity of CAPACITIES) {
      for (const some of [versions, versions.slice(-1)]) {
        const count = this.#write(first, some, capacity);
        this.isRefused = count === 0;
        if (this.isRefused) continue;
        this.#end = first + count;
        return;
      }
    }
    this.#write(this.#end, [handInOf(null)], Math.min(...CAPACITIES));
  }

  #bestCode(assignment: Assignment): string {
    const best = this.store.best(assignment);
    return best?.share && !course.isATest ? best.code : this.store.read(assignment).code;
  }

  /** Return the modules that the pupil has written in, or only asked hints for. */
  #filesOf(codeOf: (assignment: Assignment) => string): Modules {
    const files = course.assignments.flatMap((assignment) => {
      const code = codeOf(assignment);
      const { effort } = this.store.read(assignment);
      const isBegun = isOwnCode(assignment, code);
      if (!isBegun && !effort?.lines.length) return [];
      const folder = assignment.subject ? `${assignment.name}/` : "";
      const modules = assignment.subject && isBegun ? editedIn(code) : modulesIn(assignment, code);
      const entries = Object.entries(withEffort(modules, effort));
      return entries.map(([file, text]) => [folder + file, text]);
    });
    return Object.fromEntries(files);
  }

  /** Set versions from the rank `first`, and blank what follows. Return how many parts they took. */
  #write(first: number, versions: HandIn[], capacity: number): number {
    const sending = `${first}.${Math.random().toString(36).slice(2, 7)}`;
    const responses = responsesOf(versions, capacity, sending);
    if (responses.length > MAX_PARTS) return 0;
    const end = Math.max(first + responses.length, this.lms.count(LIST));
    for (let rank = first; rank < end; rank++) {
      const response = responses[rank - first] ?? `[nsi ${sending}]`;
      if (!this.lms.set(`${LIST}.${rank}.id`, `code-${rank + 1}.${sending}`)) return 0;
      if (!this.lms.set(`${LIST}.${rank}.student_response`, response)) return 0;
    }
    return responses.length;
  }
}

function handInOf(fichiers: Modules | null): HandIn {
  const devoirs = course.assignments.map(({ name }) => name);
  return { version: 1, devoirs, controle: course.isATest, fichiers };
}

function responsesOf(versions: HandIn[], capacity: number, sending: string): string[] {
  return versions.flatMap((version) => {
    const text = JSON.stringify(version).replace(FRAGILE, escaped);
    const parts = text.match(new RegExp(`.{1,${capacity - FRAME_LENGTH}}`, "g"))!;
    const stamp = `${adler32(text).toString(16)} ${sending}`;
    return parts.map((part, rank) => `[nsi ${rank + 1}/${parts.length} ${stamp}]${part}|`);
  });
}

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

function adler32(ascii: string): number {
  let [low, high] = [1, 0];
  for (const character of ascii) {
    low = (low + character.charCodeAt(0)) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}
