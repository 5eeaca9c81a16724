/** The buttons that open, download, take back and erase the pupil's work, with their dialogs. */

import { zipSync } from "fflate";
import { type Bytes, encode } from "../parts.ts";
import { byId, download, make, showDialog } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { type Assignment, course, fileOf } from "./course.ts";
import { statusIcon } from "./report.ts";
import type { Platform } from "./scorm.ts";
import {
  distinct,
  isMarked,
  isOwnCode,
  isSameCode,
  latestFirst,
  type StoredWork,
  type Version,
  versionsIn,
} from "./work.ts";
import type { Workspace } from "./workspace.ts";

const MAX_MEGABYTES = 50;
/** Neither `grader classe` nor « Ouvrir » takes a file of this name for a copy. */
const OTHER_VERSIONS = "autres-versions.md";

/** Each dialog that downloads has a field for the pupil's name, and they all show the same. */
const nameFields = [...document.querySelectorAll<HTMLInputElement>(".pupil-name")];
nameFields.forEach((field) => field.addEventListener("input", () => setPupilsName(field.value)));

export function setPupilsName(name: string): void {
  for (const field of nameFields) if (field.value !== name) field.value = name;
}

/**
 * Open the files that are dropped anywhere. Otherwise the browser would leave the page for them.
 */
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

/**
 * Put a file's code in its assignments, and return the message to show.
 *
 * A file whose name matches no assignment goes to the one that is `shown`.
 */
export async function openFile(
  file: File,
  grader: Grader,
  workspace: Workspace,
  shown: Assignment,
  isWanted: () => boolean,
): Promise<string> {
  const codes = await codesIn(file, grader, shown);
  if (!isWanted()) return "";
  const found = course.assignments.filter(({ name }) => codes.has(name));
  const targets = found.filter((target) => isOwnCode(target, codes.get(target.name)!));
  if (targets.length === 0) {
    return `${file.name} est vide, ou n'a que le code de départ : rien n'est remplacé.`;
  }
  let hasReplacedWork = false;
  for (const target of targets) {
    const [before, code] = [workspace.store.read(target).code, codes.get(target.name)!];
    if (isSameCode(before, code)) continue;
    hasReplacedWork ||= isOwnCode(target, before);
    workspace.replace(target, code);
  }
  if (!targets.includes(workspace.assignment)) workspace.visit(targets[0]);
  const opened = `${file.name} est ouvert, dans ${targets.map(fileOf).join(", ")}.`;
  return hasReplacedWork ? `${opened} Ton code d'avant est dans « Mes versions ».` : opened;
}

/** Have the engine read a file, and return its code by assignment. */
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

/** Put the pupil's name before a file's, in the form that `grader classe` knows. */
function withPupilsName(file: string): string {
  const name = nameFields[0].value.replace(/[^\p{L}\p{N}'-]+/gu, " ").trim();
  return name ? `${name}_${file}` : file;
}

export async function downloadWork(workspace: Workspace): Promise<void> {
  const file = fileOf(workspace.assignment);
  const showName = () => byId("download-name").textContent = withPupilsName(file);
  byId("pupil-name").oninput = showName;
  showName();
  const answer = await showDialog("download-dialog");
  if (answer === "one") download(withPupilsName(file), workspace.editor.code);
  if (answer === "all") downloadZip(workspace.files);
}

function downloadZip(files: Record<string, string>): void {
  const encoded = Object.entries(files).map(([file, text]) => [file, encode(text)]);
  download(withPupilsName("exercices.zip"), zipSync(Object.fromEntries(encoded)) as Bytes);
}

function dateOf({ savedAt }: Version): string {
  return new Date(savedAt).toLocaleString("fr", { dateStyle: "long", timeStyle: "short" });
}

/** « Mes versions » shows the replaced versions of an assignment, and lets one be taken back. */
export async function offerHistory(workspace: Workspace): Promise<void> {
  const { assignment } = workspace;
  const versions = workspace.store.history(assignment);
  byId("versions").replaceChildren(
    ...versions.map((each, rank) => versionView(assignment, each, rank)),
  );
  const answer = await showDialog("history-dialog");
  byId("versions").replaceChildren();
  const chosen = answer ? versions[Number(answer)] : undefined;
  if (chosen) workspace.replace(assignment, chosen.code, chosen);
}

function versionView({ exercises }: Assignment, version: Version, rank: number): HTMLElement {
  const signs = isMarked(version) ? exercises.map((id) => statusIcon(version.statuses[id])) : [];
  const title = make("span", {}, dateOf(version), " ", ...signs);
  return make(
    "li",
    {},
    make("p", { className: "buttons" }, title, make("button", { value: `${rank}` }, "Reprendre")),
    make("pre", { tabIndex: 0 }, version.code),
  );
}

/** Say what « Quitter » would erase, offer to download it, and tell whether the pupil agrees. */
export async function agreesToErase(workspace: Workspace, platform?: Platform): Promise<boolean> {
  const { store } = workspace;
  const isOurs = ({ key }: StoredWork) => course.assignments.some((each) => store.holds(each, key));
  const others = new Set(store.erasable().filter((entry) => !isOurs(entry)).map(fileOfEntry));
  byId("clear-others").hidden = others.size === 0;
  byId("clear-files").textContent = [...others].sort().join(", ");
  byId("clear-shared").hidden = !store.isShared;
  byId("clear-apart").hidden = location.protocol !== "file:" ||
    !/Firefox/.test(navigator.userAgent);
  byId("clear-kept").hidden = byId("clear-not-kept").hidden = true;
  byId("clear-download").onclick = (event) => {
    event.preventDefault(); // it submits, so that Enter in the name's field erases nothing
    downloadZip(filesToOffer(workspace));
  };
  if (platform && !platform.hasLeft) {
    await platform.sendIfDue();
    byId(platform.mayBeUnsent || platform.isTruncated ? "clear-not-kept" : "clear-kept").hidden =
      false;
  }
  return await showDialog("clear-dialog") === "clear";
}

const fileOfEntry = ({ name }: StoredWork) => `${name}.py`;

/** Return this page's files, then those of other pages, then every other version in one text. */
function filesToOffer(workspace: Workspace): Record<string, string> {
  const entries = workspace.store.erasable().sort((one, other) =>
    latestFirst(one.work, other.work)
  );
  const files = workspace.files;
  for (const entry of entries.filter(({ isCurrent }) => isCurrent)) {
    files[fileOfEntry(entry)] ??= entry.work.code;
  }

  const text = [...new Set(entries.map(fileOfEntry))].flatMap((file) => {
    const own = entries.filter((entry) => fileOfEntry(entry) === file);
    return distinct(own.flatMap(({ work }) => versionsIn(work)))
      .filter(({ code }) => code !== files[file])
      .map((version) => `## ${file}, ${dateOf(version)}\n\n~~~python\n${version.code}\n~~~\n\n`);
  }).join("");
  return text ? { ...files, [OTHER_VERSIONS]: text } : files;
}
