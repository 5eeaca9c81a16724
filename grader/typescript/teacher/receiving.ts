/** What becomes of a drop, by the zone that gets it. */

import { signal } from "@preact/signals";
import { take, takeASubject } from "./desk.ts";
import {
  add,
  check,
  drops,
  isAFolder,
  type Item,
  itemOf,
  itemsIn,
  setDrops,
  type Zone,
} from "./dropping.ts";
import { go, route, tell } from "./steps.ts";

const UNREADABLE = "Ces fichiers n'ont pas pu être lus. Essayez avec un bouton « Choisir ».";
const DESK_NAME = /^(bureau|mes-exercices)( ?\(\d+\))?(\.zip)?$/;

/** The name that is typed for the next assignment. */
export const nextName = signal("");
/** Two folders that were dropped together, and may be a subject's. */
export const pair = signal<Item[]>([]);

export const importFiles = (items: Item[], place = "exercises") =>
  take(place, { exercises: [items] }, nextName.value.trim()).then(forgetTheName);

export async function importASubject(pupils: Item[][], corrected: Item[][]): Promise<void> {
  const isDone = await takeASubject({ pupils, corrected }, nextName.value.trim());
  if (isDone) (["pupils", "corrected"] as const).forEach((zone) => setDrops(zone, []));
  forgetTheName(isDone);
}

export function forgetTheName(isDone: boolean): void {
  if (isDone) nextName.value = "";
}

export async function receive(zone: Zone, coming: Item[] | Promise<Item[]>): Promise<void> {
  tell(zone, "");
  pair.value = [];
  try {
    const items = (await coming).filter(({ files }) => files.size > 0);
    check(items);
    const isADesk = items.length === 1 && DESK_NAME.test(items[0].name);
    if (zone === "exercises" && items.length === 2 && items.every(isAFolder)) pair.value = items;
    else if (zone === "exercises" || isADesk) importFiles(items, zone);
    else await add(items, zone);
  } catch (error) {
    return tell(zone, error instanceof DOMException ? UNREADABLE : error);
  }
  const sides: Zone[] = ["pupils", "corrected"];
  if (sides.includes(zone) && sides.every((side) => itemsIn(side).length)) {
    importASubject(drops.value.pupils!, drops.value.corrected!);
  }
}

/** Return the zone of a drop. Beside any, it is the view's main one, which is then shown. */
function zoneAt(target: EventTarget | null): Zone {
  const zone = (target as Element).closest?.("[data-zone]")?.getAttribute("data-zone");
  if (zone) return zone as Zone;
  const isAboutExercises = route.value[0] === "exercices";
  go(isAboutExercises ? "#exercices" : "#classe");
  return isAboutExercises ? "exercises" : "copies";
}

export function listenForDrops(): void {
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const items = [...event.dataTransfer!.items].filter(({ kind }) => kind === "file");
    receive(zoneAt(event.target), Promise.all(items.map(itemOf)));
  });
}
