/** The parts that Python starts from, which `toolchain/parts.py` makes, and helpers for bytes. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** A part's name is `wasm`, `stdlib`, a worker's script, a ZIP of modules, a snapshot, or `library:numpy`. */
export type Parts = Record<string, Bytes>;

/** Tell whether a part is a ZIP of the engine's modules, which a job of the teacher's needs too. */
export const isOfTheEngine = (name: string) => name.endsWith(".zip") && name !== "worker.zip";

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const decode = (bytes: Bytes): string => new TextDecoder().decode(bytes);

export function scriptUrl(script: Bytes): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let rank = 0; rank < bytes.length; rank++) bytes[rank] = characters.charCodeAt(rank);
  return bytes;
}
