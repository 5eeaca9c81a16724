/** Take files and folders, whether they are dropped or picked. */

import { byId } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";

export type Kind = "copies" | "roster" | "earlier" | "term";

/** By their paths, which start with their folder's name if they came in one. */
export type Files = Map<string, File>;

const MAX_FILES = 50_000;
const MAX_MEGABYTES = 1000;
const TOO_MUCH = `C'est trop pour cette page : la limite est de ${MAX_FILES} fichiers et de ` +
  `${MAX_MEGABYTES} Mo. La commande grader classe en accepte davantage.`;

async function gather(entry: FileSystemEntry, files: Files): Promise<void> {
  if (files.size > MAX_FILES) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...then) => (entry as FileSystemFileEntry).file(...then));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const inner of batch) await gather(inner, files);
  }
}

async function dropped({ items }: DataTransfer): Promise<Files> {
  const files: Files = new Map();
  const held = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  for (const each of held) {
    if (each instanceof File) files.set(each.name, each);
    else if (each) await gather(each, files);
  }
  return files;
}

function bounded(files: Files): Files {
  const size = [...files.values()].reduce((sum, file) => sum + file.size, 0);
  if (files.size > MAX_FILES || size > MAX_MEGABYTES * 2 ** 20) throw new Error(TOO_MUCH);
  return files;
}

/** The one file or folder that they are, if they are one. */
export function topOf(files: Files): string | undefined {
  const tops = new Set([...files.keys()].map((path) => path.split("/")[0]));
  return tops.size === 1 ? [...tops][0] : undefined;
}

/** Write them among the engine's files. */
export async function handOver(grader: Grader, files: Files, place: string): Promise<void> {
  for (const [path, file] of files) {
    const data = await file.arrayBuffer().catch(() => {
      throw new Error(`${path} a changé, ou ne peut pas être lu. Déposez-le de nouveau.`);
    });
    await grader.engine.write(`${place}/${path}`, new Uint8Array(data));
  }
}

/** For what is dropped beside the zones, or on the first. */
function sorted(files: Files): [Kind, Files][] {
  const kindOf = (path: string): Kind => {
    if (/^(ajustements|\.?r[eé]sultats)/i.test(path.normalize())) return "earlier";
    return /^[^/]*\.(csv|xlsx)$/i.test(path) ? "roster" : "copies";
  };
  const groups = Map.groupBy(files, ([path]) => kindOf(path));
  return [...groups].map(([kind, entries]) => [kind, new Map(entries)]);
}

export function listen(take: (kind: Kind, files: Files) => void, fail: (error: unknown) => void) {
  async function accept(target: EventTarget | null, coming: Files | Promise<Files>) {
    const zone = (target as Element).closest("[data-kind]")?.getAttribute("data-kind") as Kind;
    try {
      const files = bounded(await coming);
      if (files.size === 0) throw new Error("Il n'y a aucun fichier dans ce que vous avez déposé.");
      if (zone && zone !== "copies") take(zone, files);
      else sorted(files).forEach((each) => take(...each));
    } catch (error) {
      fail(error instanceof DOMException ? "Ces fichiers n'ont pas pu être lus." : error);
    }
  }
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    accept(event.target, dropped(event.dataTransfer!));
  });
  for (const field of document.querySelectorAll<HTMLInputElement>("[type=file]")) {
    byId(`${field.id}-button`).onclick = () => field.click();
    field.onchange = () => {
      const files = [...field.files!].map((x) => [x.webkitRelativePath || x.name, x] as const);
      field.value = "";
      accept(field, new Map(files));
    };
  }
}
