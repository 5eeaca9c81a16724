/** `localStorage`, which a browser may forbid, or find full. */

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Whether it is stored. */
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
