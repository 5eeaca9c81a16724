/** Take files and folders, whether they are dropped or picked. They add up, until removed. */

import { signal } from "@preact/signals";
import { attempt, order, python, tell } from "./steps.ts";

export type Zone = "exercises" | "pupils" | "corrected" | "copies" | "roster" | "earlier" | "term";

/** A file or a folder. The paths of a folder's files start with its name. */
export interface Item {
  name: string;
  files: Map<string, File>;
}

/** The items of each drop, by zone. */
export type Drops = Partial<Record<Zone, Item[][]>>;

/** What Chromium adds to a dropped item. */
interface WithHandle {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

const MAX_FILES = 50_000;
const MAX_MEGABYTES = 1000;
const TOO_MUCH = `C'est trop pour cette page : la limite est de ${MAX_FILES} fichiers et de ` +
  `${MAX_MEGABYTES} Mo. Déposez les copies en plusieurs corrections.`;
const RESULTS_NAME = /^(ajustements|saisies|relecture|\.?r[eé]sultats)|r[eé]sultats-.*\.zip$/i;
const ONE_DROP_ONLY: Zone[] = ["pupils", "corrected", "roster"];

let checks = 0;

export const drops = signal<Drops>({ copies: [], roster: [], earlier: [], term: [] });

export const itemsIn = (zone: Zone) => drops.value[zone]?.flat() ?? [];
export const isAFolder = ({ name, files }: Item) => !files.has(name);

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
export async function itemOf(dropped: DataTransferItem & WithHandle): Promise<Item> {
  const entry = dropped.webkitGetAsEntry();
  if (!entry?.isDirectory) return fileItem(dropped.getAsFile()!);
  const { name } = entry;
  const files: Item["files"] = new Map();
  const handle = location.protocol === "file:" && await dropped.getAsFileSystemHandle?.();
  await (handle ? readHandle(handle, name, files) : readEntry(entry, files));
  return { name, files };
}

const fileItem = (file: File): Item => ({ name: file.name, files: new Map([[file.name, file]]) });

export function pickedItems(field: HTMLInputElement): Item[] {
  const files = [...field.files!];
  if (!field.webkitdirectory || files.length === 0) return files.map(fileItem);
  const name = files[0].webkitRelativePath.split("/")[0];
  return [{ name, files: new Map(files.map((file) => [file.webkitRelativePath, file])) }];
}

function looksLikeResults({ name, files }: Item): boolean {
  const paths = [...files.keys()];
  const isNamedSo = RESULTS_NAME.test(name.normalize()) || paths.includes(`${name}/resultats.json`);
  return isNamedSo && !paths.some((path) => /\.(py|ipynb)$/i.test(path));
}

const isATable = (item: Item) => !isAFolder(item) && /\.(csv|xlsx)$/i.test(item.name);

/** Return the tables that are Moodle's reports, which hold copies. */
async function reportsAmong(tables: Item[]): Promise<Item[]> {
  if (tables.length === 0) return [];
  const folder = `checked${checks++}`;
  await copyToEngine({ [folder]: tables.map((table) => [table]) });
  const areReports = await order<boolean[]>("reports_among", { folder });
  return tables.filter((_, rank) => areReports[rank]);
}

/** Guess the zone of each item that is dropped on the copies, or beside the zones. */
async function zonesOf(items: Item[]): Promise<Zone[]> {
  const tables = items.filter((item) => isATable(item) && !looksLikeResults(item));
  const reports = await reportsAmong(tables);
  const zones = items.map((item): Zone => {
    if (looksLikeResults(item)) return "earlier";
    return tables.includes(item) && !reports.includes(item) ? "roster" : "copies";
  });
  // Among several copies, what is named like results may be a pupil's.
  const areCopies = zones.filter((zone) => zone === "copies").length > 1;
  return zones.map((zone) => areCopies && zone === "earlier" ? "copies" : zone);
}

/** Refuse a drop that is empty, or that would be too much with the others. */
export function check(items: Item[]): void {
  const all = [...Object.values(drops.value).flat(2), ...items];
  const files = all.flatMap((item) => [...item.files.values()]);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > MAX_FILES || size > MAX_MEGABYTES * 2 ** 20) throw new Error(TOO_MUCH);
  if (items.length === 0) throw new Error("Il n'y a aucun fichier dans ce que vous avez déposé.");
}

/** Add a drop to its zone, or to those that its items seem to be for. */
export async function add(items: Item[], target: Zone): Promise<void> {
  const zones = target === "copies" ? await zonesOf(items) : items.map(() => target);
  if (zones.filter((zone) => zone === "roster").length > 1) {
    throw new Error("Déposez une seule liste de la classe.");
  }
  for (const zone of new Set(zones)) {
    const drop = items.filter((_, rank) => zones[rank] === zone);
    const hasNamesakes = new Set(drop.map(({ name }) => name)).size < drop.length;
    const added = hasNamesakes ? drop.map((item) => [item]) : [drop];
    const before = drops.value[zone] ?? [];
    setDrops(zone, ONE_DROP_ONLY.includes(zone) ? [drop] : [...before, ...added]);
    refuseIfBad(zone, drop, before);
  }
}

/** Have the engine look at a drop, and take it out again if it can be of no use. */
async function refuseIfBad(zone: Zone, drop: Item[], before: Item[][]): Promise<void> {
  tell(zone, "");
  const isOneArchive = drop.length === 1 && !isAFolder(drop[0]) && /\.zip$/i.test(drop[0].name);
  if (!(zone === "roster" || zone === "earlier" || (zone === "copies" && isOneArchive))) return;
  const folder = `checked${checks++}`;
  const isGood = await attempt(zone, async () => {
    await copyToEngine({ [folder]: [drop] });
    await order("check", { zone, folder });
  });
  if (isGood) return;
  takeOut(zone, [drop]);
  if (zone === "roster" && !itemsIn(zone).length) setDrops(zone, before);
}

export function setDrops(zone: Zone, contents: Item[][]): void {
  drops.value = { ...drops.value, [zone]: contents };
}

export function takeOut(zone: Zone, gone: Item[][] = []): void {
  const items = new Set(gone.flat());
  const rest = (drops.value[zone] ?? []).map((drop) => drop.filter((item) => !items.has(item)));
  setDrops(zone, rest.filter((drop) => drop.length));
}

/** Give the engine these zones' files, in the place of those that it had there. */
export async function copyToEngine(given: Drops): Promise<void> {
  const { engine } = await python;
  await order("forget", { zones: Object.keys(given) });
  for (const [zone, contents] of Object.entries(given)) {
    for (const [rank, drop] of contents.entries()) {
      for (const { name, files } of drop) {
        for (const [path, file] of files) {
          const data = await file.arrayBuffer().catch(() => {
            const advice = `Retirez ${name}, puis déposez-le de nouveau.`;
            throw new Error(`${path} a changé, ou ne peut pas être lu. ${advice}`);
          });
          await engine.write(`/depot/${zone}/${rank}/${path}`, new Uint8Array(data));
        }
      }
    }
  }
}
