/** Open a file, and download the work under the names that `grader classe` knows. */

import { zipSync } from "fflate";
import { type Bytes, encode } from "../parts.ts";
import { answerTo, byId, download } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { course, fileOf } from "./course.ts";
import type { Desk } from "./desk.ts";

const MAX_MEGABYTES = 50;

/** Gives what to say of it. */
export async function openFile(file: File, grader: Grader, desk: Desk): Promise<string> {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} : fichier trop gros (la limite est de ${MAX_MEGABYTES} Mo).`);
  }
  const path = "/tmp/ouvert";
  await grader.engine.write(path, new Uint8Array(await file.arrayBuffer()));
  const fields = { name: file.name, path, shown: desk.assignment.name };
  const codes = new Map(Object.entries(await grader.order<Record<string, string>>("read", fields)));
  const homes = course.assignments.filter(({ name }) => codes.has(name));
  for (const home of homes) {
    desk.visit(home);
    desk.replace(codes.get(home.name)!);
    desk.store.write(home, { opened: desk.editor.code });
  }
  return `${file.name} est ouvert, dans ${homes.map(fileOf).join(", ")}.`;
}

export async function downloadWork(desk: Desk): Promise<void> {
  const field = byId<HTMLInputElement>("pupil-name");
  const withName = (file: string) => {
    const name = field.value.replace(/[^\p{L}\p{N}'-]+/gu, " ").trim();
    return name ? `${name}_${file}` : file;
  };
  const file = fileOf(desk.assignment);
  field.oninput = () => byId("download-name").textContent = withName(file);
  byId("download-name").textContent = withName(file);
  const answer = await answerTo("download-dialog");
  if (answer === "one") download(withName(file), desk.editor.code);
  if (answer === "all") downloadAll(desk, withName("exercices.zip"));
}

export function downloadAll(desk: Desk, name = "exercices.zip"): void {
  const files = Object.entries(desk.files).map(([file, code]) => [file, encode(code)]);
  download(name, zipSync(Object.fromEntries(files)) as Bytes);
}
