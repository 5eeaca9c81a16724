/** `localStorage`, doubled in memory: a browser may refuse a value, and Moodle empties it all. */

import { store, storedKeys, unstore } from "../screen/storage.ts";

export class Shelf<Value extends object> {
  #seen = new Map<string, Value>();
  #refused = new Map<string, Value>();

  /** `checked` gives what was parsed as a value, or nothing if it is not one. */
  constructor(
    private checked: (parsed: Partial<Value>) => Value | undefined,
    private onWrite: () => void,
  ) {}

  get hasRefused(): boolean {
    return this.#refused.size > 0;
  }

  /** A key comes twice if its last value was refused. */
  entries(prefix: string): [string, Value][] {
    for (const key of storedKeys(prefix)) {
      const value = this.#parsed(key);
      if (value) this.#seen.set(key, value);
    }
    return [...this.#refused, ...this.#seen].filter(([key]) => key.startsWith(prefix));
  }

  set(key: string, value: Value): void {
    const isStored = store(key, value);
    this.#refused.delete(key);
    (isStored ? this.#seen : this.#refused).set(key, value);
    this.onWrite();
  }

  remove(key: string): void {
    this.#refused.delete(key);
    this.forget(key);
    unstore(key);
    this.onWrite();
  }

  /** Another tab has removed this key. What was refused is this tab's alone, and stays. */
  forget(key: string): void {
    this.#seen.delete(key);
  }

  /** Store again what has gone from under `prefix`. */
  refill(prefix: string): void {
    const stored = storedKeys(prefix);
    for (const [key, value] of this.#seen) {
      if (key.startsWith(prefix) && !stored.includes(key)) store(key, value);
    }
  }

  #parsed(key: string): Value | undefined {
    try {
      return this.checked(JSON.parse(localStorage.getItem(key)!));
    } catch {
      return undefined;
    }
  }
}
