/** Read and write `localStorage`, which a browser may forbid, or find full. */

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Return the value that some parsed JSON holds, or nothing if it is not a valid one. */
export type Validator<Value> = (parsed: Partial<Value>) => Value | undefined;

/** Return the keys that start with `prefix`, with their values. Damaged ones are left out. */
export function storedEntries<Value>(
  prefix: string,
  validate: Validator<Value>,
): [string, Value][] {
  return storedKeys(prefix).flatMap((key): [string, Value][] => {
    try {
      const value = validate(JSON.parse(localStorage.getItem(key)!));
      return value ? [[key, value]] : [];
    } catch {
      return [];
    }
  });
}

/** Store a value as JSON, and tell whether the browser has accepted it. */
export function store(key: string, value: object): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function unstore(key: string): void {
  if (storedKeys(key).includes(key)) localStorage.removeItem(key);
}

/** `localStorage`, with a copy in memory: a browser may refuse a value, and Moodle empties it. */
export class MirroredStorage<Value extends object> {
  #seen = new Map<string, Value>();
  #refused = new Map<string, Value>();

  constructor(private validate: Validator<Value>, private onWrite: () => void) {}

  get hasRefused(): boolean {
    return this.#refused.size > 0;
  }

  /** Return the entries under `prefix`. A key comes twice if its last value was refused. */
  entries(prefix: string): [string, Value][] {
    for (const [key, value] of storedEntries(prefix, this.validate)) this.#seen.set(key, value);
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

  /** Forget a key that another tab has removed. A refused value is this tab's alone, and stays. */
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
}
