/** Open a file, and download the work under the names that `grader classe` knows. */

import { zipSync } from "fflate";
import { type Bytes, encode } from "../parts.ts";
import { answerTo, byId, download } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { type Assignment, course, fileOf } from "./course.ts";
import type { Desk } from "./desk.ts";
import { isSame, isWork } from "./work.ts";

const MAX_MEGABYTES = 50;

/** Each dialog that downloads has one, and they all say the same. */
const nameFields = [...document.querySelectorAll<HTMLInputElement>(".pupil-name")];
nameFields.forEach((field) => field.addEventListener("input", () => setName(field.value)));

export function setName(name: string): void {
  for (const field of nameFields) if (field.value !== name) field.value = name;
}

/** Files dropped anywhere are opened. Otherwise the browser would leave the page to show them. */
export function onDrop(open: (files: File[]) => void): void {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // the editor would paste their text
    if (event.type === "drop") open([...event.dataTransfer.files]);
  };
  addEventListener("dragover", take, { capture: true });
  addEventListener("drop", take, { capture: true });
}

/** Gives what to say of it. A file whose name says no assignment is for `shown`. */
export async function openFile(
  file: File,
  grader: Grader,
  desk: Desk,
  shown: Assignment,
  isWanted: () => boolean,
): Promise<string> {
  const codes = await codesIn(file, grader, shown);
  if (!isWanted()) return "";
  const found = course.assignments.filter(({ name }) => codes.has(name));
  const homes = found.filter((home) => isWork(home, codes.get(home.name)!));
  if (homes.length === 0) {
    return `${file.name} est vide, ou n'a que le code de départ : rien n'est remplacé.`;
  }
  let hasReplacedWork = false;
  for (const home of homes) {
    const [before, code] = [desk.store.read(home).code, codes.get(home.name)!];
    if (isSame(before, code)) continue;
    hasReplacedWork ||= isWork(home, before);
    desk.replace(home, code);
  }
  if (!homes.includes(desk.assignment)) desk.visit(homes[0]);
  const opened = `${file.name} est ouvert, dans ${homes.map(fileOf).join(", ")}.`;
  return hasReplacedWork ? `${opened} Ton code d'avant est dans « Mes versions ».` : opened;
}

async function codesIn(file: File, grader: Grader, shown: Assignment) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} : fichier trop gros (la limite est de ${MAX_MEGABYTES} Mo).`);
  }
  const data = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} ne peut pas être lu. Si c'est un dossier, ouvre ses fichiers.`);
  });
  const path = "/tmp/ouvert";
  await grader.engine.write(path, new Uint8Array(data));
  const fields = { name: file.name, path, shown: shown.name };
  return new Map(Object.entries(await grader.order<Record<string, string>>("read", fields)));
}

function withName(file: string): string {
  const name = nameFields[0].value.replace(/[^\p{L}\p{N}'-]+/gu, " ").trim();
  return name ? `${name}_${file}` : file;
}

export async function downloadWork(desk: Desk): Promise<void> {
  const file = fileOf(desk.assignment);
  const showName = () => byId("download-name").textContent = withName(file);
  byId("pupil-name").oninput = showName;
  showName();
  const answer = await answerTo("download-dialog");
  if (answer === "one") download(withName(file), desk.editor.code);
  if (answer === "all") downloadZip(desk.files);
}

export function downloadZip(files: Record<string, string>): void {
  const encoded = Object.entries(files).map(([file, text]) => [file, encode(text)]);
  download(withName("exercices.zip"), zipSync(Object.fromEntries(encoded)) as Bytes);
}
