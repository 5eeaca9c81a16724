/** The buttons that open, download, take back and erase the pupil's work, with their dialogs. */

import { byId, download, make, showDialog } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { type Assignment, course } from "./course.ts";
import { dateOf, erasableFiles, handIn, handInName, pagesFiles, zipped } from "./downloads.ts";
import { type Modules, modulesIn, startersOf, withModules } from "./modules.ts";
import { statusIcon } from "./report.ts";
import type { Platform } from "./scorm.ts";
import { isMarked, isSameCode, type StoredWork, type Version } from "./work.ts";
import type { Workspace } from "./workspace.ts";

const MAX_MEGABYTES = 50;
const ALL_FILES = "exercices.zip";

/** The names of what is on the screen. */
interface Shown {
  assignment: string;
  module: string;
}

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
 * Put a file's code in its modules, and return the message to show.
 *
 * A file that matches no module goes to the one that is `shown`.
 */
export async function openFile(
  file: File,
  grader: Grader,
  workspace: Workspace,
  shown: Shown,
  isWanted: () => boolean,
): Promise<string> {
  const found = await modulesFrom(file, grader, shown);
  if (!isWanted()) return "";
  const targets = course.assignments.flatMap((assignment) => {
    const modules = withWork(assignment, found.get(assignment.name) ?? {});
    return Object.keys(modules).length ? [{ assignment, modules }] : [];
  });
  if (targets.length === 0) {
    return `${file.name} est vide, ou n'a que le code de départ : rien n'est remplacé.`;
  }
  const losses = targets.map(({ assignment, modules }) => putIn(workspace, assignment, modules));
  const target = targets.find((each) => each.assignment === workspace.assignment) ?? targets[0];
  workspace.visit(target.assignment);
  const isShown = workspace.module in target.modules;
  workspace.showFile(isShown ? workspace.module : Object.keys(target.modules)[0]);
  const names = targets.flatMap(({ modules }) => Object.keys(modules));
  const opened = `${file.name} est ouvert, dans ${names.join(", ")}.`;
  return losses.includes(true) ? `${opened} Ton code d'avant est dans « Mes versions ».` : opened;
}

/** Keep the modules that may be edited, and are neither blank nor as they were handed out. */
function withWork(assignment: Assignment, modules: Modules): Modules {
  const starters = startersOf(assignment);
  const hasWork = ([file, text]: [string, string]) =>
    file in starters && text.trim() !== "" && !isSameCode(text, starters[file]);
  return Object.fromEntries(Object.entries(modules).filter(hasWork));
}

/** Put these modules in their assignment, and tell whether they replace some work. */
function putIn(workspace: Workspace, assignment: Assignment, modules: Modules): boolean {
  const { code } = workspace.store.read(assignment);
  const before = modulesIn(assignment, code);
  const changed = Object.entries(modules).filter(([file, text]) => !isSameCode(before[file], text));
  if (changed.length === 0) return false;
  workspace.replace(assignment, withModules(assignment, code, Object.fromEntries(changed)));
  return changed.some(([file]) => file in withWork(assignment, before));
}

/** Have the engine read a file, and return its modules by assignment. */
async function modulesFrom(file: File, grader: Grader, shown: Shown) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} : fichier trop gros (la limite est de ${MAX_MEGABYTES} Mo).`);
  }
  const data = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} ne peut pas être lu. Si c'est un dossier, ouvre ses fichiers.`);
  });
  const path = "/tmp/ouvert";
  await grader.engine.write(path, new Uint8Array(data));
  const fields = { name: file.name, path, ...shown };
  return new Map(Object.entries(await grader.order<Record<string, Modules>>("read", fields)));
}

/** Put the pupil's name before a file's, in the form that `grader classe` knows. */
function withPupilsName(file: string): string {
  const name = nameFields[0].value.replace(/[^\p{L}\p{N}'-]+/gu, " ").trim();
  return name ? `${name}_${file}` : file;
}

export async function downloadWork(workspace: Workspace): Promise<void> {
  const { assignment } = workspace;
  const file = handInName(assignment);
  const showName = () => byId("download-name").textContent = withPupilsName(file);
  byId("pupil-name").oninput = showName;
  showName();
  byId("download-effort").hidden = !workspace.store.read(assignment).effort?.lines.length;
  const answer = await showDialog("download-dialog");
  if (answer === "one") {
    download(withPupilsName(file), handIn(assignment, workspace.store.read(assignment)));
  }
  if (answer === "all") download(withPupilsName(ALL_FILES), zipped(pagesFiles(workspace.store)));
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
    download(withPupilsName(ALL_FILES), zipped(erasableFiles(store)));
  };
  if (platform && !platform.hasLeft) {
    await platform.sendIfDue();
    byId(platform.mayBeUnsent || platform.isTruncated ? "clear-not-kept" : "clear-kept").hidden =
      false;
  }
  return await showDialog("clear-dialog") === "clear";
}

const fileOfEntry = ({ name }: StoredWork) => `${name}.py`;
