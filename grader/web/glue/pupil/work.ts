/** The pupil's work, kept in this browser as it is typed. Every tab sees the same. */

import { store, storedKeys } from "../screen/storage.ts";
import type { Assignment, Verdict } from "./course.ts";

/** What is stored. Later releases must go on reading it. */
export interface Work {
  version: 1;
  code: string;
  /** What « Recommencer » or « Ouvrir » has replaced. */
  replaced?: string;
  /** The last file that was opened: the pupil has it elsewhere. */
  opened?: string;
  statuses: Record<string, Verdict["status"]>;
  share: number;
  savedAt: number;
}

export class Store {
  /** What the browser has refused to store. */
  #unsaved = new Map<string, Work>();
  #prefix: string;

  /** `owner` tells pupils apart, where a platform says who they are. */
  constructor(owner: string, private onRefusal: () => void) {
    this.#prefix = `nsi-grader/travail/${encodeURIComponent(owner)}/`;
  }

  get hasUnsavedWork(): boolean {
    return this.#unsaved.size > 0;
  }

  read(assignment: Assignment): Work {
    const stored = this.#keysOf(assignment).map(parsed).filter((work) => work !== undefined);
    const latest = stored.sort((one, other) => other.savedAt - one.savedAt)[0];
    const fresh: Work = {
      version: 1,
      code: assignment.starter,
      statuses: {},
      share: 0,
      savedAt: 0,
    };
    return this.#unsaved.get(assignment.name) ?? latest ?? fresh;
  }

  write(assignment: Assignment, changes: Partial<Work>): void {
    const before = this.read(assignment);
    const work = { ...before, savedAt: Math.max(Date.now(), before.savedAt + 1), ...changes };
    const key = `${this.#prefix}${assignment.name}/${assignment.exercises.join(",")}`;
    if (store(key, work)) {
      this.#unsaved.delete(assignment.name);
    } else {
      this.#unsaved.set(assignment.name, work);
      this.onRefusal();
    }
  }

  clear(assignment: Assignment): void {
    this.#unsaved.delete(assignment.name);
    this.#keysOf(assignment).forEach((key) => localStorage.removeItem(key));
  }

  /**
   * Pages of one site share their storage, as do all local files. So an assignment is known by its
   * name and by any one of its exercises: its teacher may have added or removed some since.
   */
  isAbout(assignment: Assignment, key: string): boolean {
    const start = `${this.#prefix}${assignment.name}/`;
    const isIts = (id: string) => assignment.exercises.includes(id);
    return key.startsWith(start) && key.slice(start.length).split(",").some(isIts);
  }

  #keysOf(assignment: Assignment): string[] {
    return storedKeys(this.#prefix).filter((key) => this.isAbout(assignment, key));
  }
}

function parsed(key: string): Work | undefined {
  try {
    const work = JSON.parse(localStorage.getItem(key)!);
    return typeof work.code === "string" ? { statuses: {}, share: 0, ...work } : undefined;
  } catch {
    return undefined;
  }
}
