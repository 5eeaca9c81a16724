/** The work on one part of the screen, one task at a time. That part is busy meanwhile. */

import { byId } from "../screen/dom.ts";

export class Queue {
  #last = Promise.resolve();
  #count = 0;
  #awaitsRefresh = false;

  constructor(private id: string, private fail: (error: unknown) => void) {}

  add(task: () => Promise<unknown>): Promise<void> {
    this.#showBusy(1);
    return this.#last = this.#last.then(task).catch(this.fail).then(() => this.#showBusy(-1));
  }

  /** Add it, unless one has yet to start: another tab asks for one at each key. */
  refresh(task: () => Promise<unknown>): Promise<void> {
    if (this.#awaitsRefresh) return this.#last;
    this.#awaitsRefresh = true;
    return this.add(() => {
      this.#awaitsRefresh = false;
      return task();
    });
  }

  #showBusy(change: number): void {
    this.#count += change;
    byId(this.id).setAttribute("aria-busy", `${this.#count > 0}`);
  }
}
