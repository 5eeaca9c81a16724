/** Take files and folders, whether they are dropped or picked. They add up, until removed. */

import { button, byId, make } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";

export type Zone = "copies" | "roster" | "earlier" | "term";

/** A file or a folder. The paths of a folder's files start with its name. */
interface Item {
  name: string;
  files: Map<string, File>;
}

/** What Chromium adds to a dropped item. */
interface WithHandle {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

const MAX_FILES = 50_000;
const MAX_MEGABYTES = 1000;
const TOO_MUCH = `C'est trop pour cette page : la limite est de ${MAX_FILES} fichiers et de ` +
  `${MAX_MEGABYTES} Mo. Déposez les copies en plusieurs corrections.`;
const UNREADABLE = "Ces fichiers n'ont pas pu être lus. Essayez avec un bouton « Choisir ».";
const RESULTS_NAME = /^(ajustements|saisies|\.?r[eé]sultats)|r[eé]sultats-.*\.zip$/i;

/** The items of each drop, by zone. */
const drops: Record<Zone, Item[][]> = { copies: [], roster: [], earlier: [], term: [] };
let onChange: (zone: Zone) => void;

export const isFilled = (zone: Zone) => drops[zone].flat().length > 0;

async function readEntry(entry: FileSystemEntry, files: Item["files"]): Promise<void> {
  if (files.size > MAX_FILES) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...then) => (entry as FileSystemFileEntry).file(...then));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const inner of batch) await readEntry(inner, files);
  }
}

async function readHandle(folder: FileSystemDirectoryHandle, path: string, files: Item["files"]) {
  for await (const inner of folder.values()) {
    if (files.size > MAX_FILES) return;
    if (inner.kind === "file") files.set(`${path}/${inner.name}`, await inner.getFile());
    else await readHandle(inner, `${path}/${inner.name}`, files);
  }
}

/** Read a dropped item. On a page opened from a file, Chromium reads folders by handle only. */
async function itemOf(dropped: DataTransferItem & WithHandle): Promise<Item> {
  const entry = dropped.webkitGetAsEntry();
  if (!entry?.isDirectory) return fileItem(dropped.getAsFile()!);
  const { name } = entry;
  const files: Item["files"] = new Map();
  const handle = location.protocol === "file:" && await dropped.getAsFileSystemHandle?.();
  await (handle ? readHandle(handle, name, files) : readEntry(entry, files));
  return { name, files };
}

const fileItem = (file: File): Item => ({ name: file.name, files: new Map([[file.name, file]]) });

function pickedItems(field: HTMLInputElement): Item[] {
  const files = [...field.files!];
  if (!field.webkitdirectory || files.length === 0) return files.map(fileItem);
  const name = files[0].webkitRelativePath.split("/")[0];
  return [{ name, files: new Map(files.map((file) => [file.webkitRelativePath, file])) }];
}

/** Guess the zone of each item that is dropped on the copies, or beside the zones. */
function zonesOf(items: Item[]): Zone[] {
  const zones = items.map(({ name }): Zone => {
    if (RESULTS_NAME.test(name.normalize()) && !/\.(py|ipynb)$/i.test(name)) return "earlier";
    return /\.(csv|xlsx)$/i.test(name) ? "roster" : "copies";
  });
  // Among several copies, what is named like results may be a pupil's.
  const areCopies = zones.filter((zone) => zone === "copies").length > 1;
  return zones.map((zone) => areCopies && zone === "earlier" ? "copies" : zone);
}

function add(items: Item[], target?: Zone): void {
  const files = [...Object.values(drops).flat(2), ...items].flatMap((x) => [...x.files.values()]);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > MAX_FILES || size > MAX_MEGABYTES * 2 ** 20) throw new Error(TOO_MUCH);
  if (items.length === 0) throw new Error("Il n'y a aucun fichier dans ce que vous avez déposé.");
  const zones = target && target !== "copies" ? items.map(() => target) : zonesOf(items);
  if (zones.filter((zone) => zone === "roster").length > 1) {
    throw new Error("Déposez une seule liste de la classe.");
  }
  for (const zone of new Set(zones)) {
    const drop = items.filter((_, rank) => zones[rank] === zone);
    const hasNamesakes = new Set(drop.map(({ name }) => name)).size < drop.length;
    const earlier = zone === "roster" ? [] : drops[zone];
    setDrops(zone, [...earlier, ...hasNamesakes ? drop.map((item) => [item]) : [drop]]);
  }
}

function setDrops(zone: Zone, contents: Item[][]): void {
  drops[zone] = contents;
  const items = contents.flat();
  const lines = items.map((item) => {
    const without = () => setDrops(zone, drops[zone].map((drop) => drop.filter((x) => x !== item)));
    const remove = button("Retirer", without, "quiet");
    remove.setAttribute("aria-label", `Retirer ${item.name}`);
    return make("li", { className: "personal" }, make("strong", {}, item.name), " ", remove);
  });
  const all = items.length > 1 &&
    make("li", {}, button("Tout retirer", () => empty(zone), "quiet"));
  const list = byId(`${zone}-name`);
  list.replaceChildren(...all ? [all] : [], ...lines);
  list.closest(".zone")!.classList.toggle("filled", items.length > 0);
  onChange(zone);
}

export const empty = (zone: Zone) => setDrops(zone, []);

/** Copy these zones' files to the engine. Return a function that takes those out of a zone. */
export async function copyToEngine(grader: Grader, zones: Zone[]): Promise<(zone: Zone) => void> {
  const given = { ...drops };
  await grader.order("forget", { zones });
  for (const zone of zones) {
    for (const [rank, drop] of given[zone].entries()) {
      for (const { name, files } of drop) {
        for (const [path, file] of files) {
          const data = await file.arrayBuffer().catch(() => {
            const advice = `Retirez ${name}, puis déposez-le de nouveau.`;
            throw new Error(`${path} a changé, ou ne peut pas être lu. ${advice}`);
          });
          await grader.engine.write(`/depot/${zone}/${rank}/${path}`, new Uint8Array(data));
        }
      }
    }
  }
  return (zone) => setDrops(zone, drops[zone].filter((drop) => !given[zone].includes(drop)));
}

/** Accept drops and picks from now on, and call `changed` whenever a zone changes. */
export function listen(changed: (zone: Zone) => void, fail: (error: unknown) => void): void {
  onChange = changed;
  async function accept(target: EventTarget | null, coming: Item[] | Promise<Item[]>) {
    const zone = (target as Element).closest?.("[data-zone]")?.getAttribute("data-zone") as Zone;
    try {
      add((await coming).filter(({ files }) => files.size > 0), zone);
    } catch (error) {
      fail(error instanceof DOMException ? UNREADABLE : error);
    }
  }
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const items = [...event.dataTransfer!.items].filter(({ kind }) => kind === "file");
    accept(event.target, Promise.all(items.map(itemOf)));
  });
  for (const field of document.querySelectorAll<HTMLInputElement>("[type=file]")) {
    byId(`${field.id}-button`).onclick = () => field.click();
    field.onchange = () => {
      accept(field, pickedItems(field));
      field.value = "";
    };
  }
}
