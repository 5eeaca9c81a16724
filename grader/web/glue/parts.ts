/** What Python is started from. `web/runtime.py` makes these. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** By name: `wasm`, `stdlib`, a worker's script, a ZIP of modules, or `library:numpy`. */
export type Parts = Record<string, Bytes>;

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const decode = (bytes: Bytes): string => new TextDecoder().decode(bytes);

export function joined(chunks: Bytes[]): Bytes {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

export function scriptUrl(script: Bytes): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
