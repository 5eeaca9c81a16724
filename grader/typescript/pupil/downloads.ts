/** What goes into the files that a pupil downloads. */

import { zipSync } from "fflate";
import { type Bytes, encode, fromBase64 } from "../parts.ts";
import { type Assignment, course, fileOf } from "./course.ts";
import { editedIn, type Modules, modulesIn, withEffort } from "./modules.ts";
import {
  distinct,
  latestFirst,
  type Version,
  versionsIn,
  type Work,
  type WorkStore,
} from "./work.ts";

type Files = Record<string, Bytes>;

/** Neither `grader classe` nor « Ouvrir » takes a file of this name for a copy. */
const OTHER_VERSIONS = "autres-versions.md";

export const zipped = (files: Files) => zipSync(files) as Bytes;

export function dateOf({ savedAt }: Version): string {
  return new Date(savedAt).toLocaleString("fr", { dateStyle: "long", timeStyle: "short" });
}

export function handInName(assignment: Assignment): string {
  return assignment.subject ? `${assignment.name}.zip` : fileOf(assignment);
}

/** Return what is handed in: a module, or a ZIP of a subject's modules. */
export function handIn(assignment: Assignment, work: Work): Bytes {
  const programs = programsOf(assignment, work);
  return assignment.subject ? zipped(programs) : programs[fileOf(assignment)];
}

/** Return the modules of every assignment of this page. Each subject has a folder. */
export function pagesFiles(store: WorkStore): Files {
  const files = course.assignments.map((each) => {
    const programs = programsOf(each, store.read(each));
    return each.subject ? inFolder(each.name, programs) : programs;
  });
  return Object.assign({}, ...files);
}

/** Return this page's files, then those of other pages, then every other version in one text. */
export function erasableFiles(store: WorkStore): Files {
  const entries = store.erasable().sort((one, other) => latestFirst(one.work, other.work));
  const files = pagesFiles(store);
  const codes = new Map(course.assignments.map((each) => [each.name, store.read(each).code]));
  for (const { name, work, isCurrent } of entries) {
    if (!isCurrent || codes.has(name)) continue;
    codes.set(name, work.code);
    Object.assign(files, otherPagesFiles(name, work.code));
  }

  const text = [...new Set(entries.map(({ name }) => name))].flatMap((name) => {
    const own = entries.filter((entry) => entry.name === name);
    return distinct(own.flatMap(({ work }) => versionsIn(work)))
      .filter(({ code }) => code !== codes.get(name))
      .map((version) => `## ${name}.py, ${dateOf(version)}\n\n~~~python\n${version.code}\n~~~\n\n`);
  }).join("");
  return text ? { ...files, [OTHER_VERSIONS]: encode(text) } : files;
}

/** Return an assignment's modules, with those of a subject that hold only data. */
function programsOf(assignment: Assignment, { code, effort }: Work): Files {
  const supplied = Object.entries(assignment.subject?.files ?? {})
    .filter(([file]) => file.endsWith(".py"))
    .map(([file, data]) => [file, fromBase64(data)]);
  return {
    ...encoded(withEffort(modulesIn(assignment, code), effort)),
    ...Object.fromEntries(supplied),
  };
}

function otherPagesFiles(name: string, code: string): Files {
  const edited = editedIn(code);
  const isASubject = Object.keys(edited).length > 0;
  return isASubject ? inFolder(name, encoded(edited)) : { [`${name}.py`]: encode(code) };
}

function encoded(modules: Modules): Files {
  return Object.fromEntries(Object.entries(modules).map(([file, text]) => [file, encode(text)]));
}

function inFolder(folder: string, files: Files): Files {
  const entries = Object.entries(files).map(([file, data]) => [`${folder}/${file}`, data]);
  return Object.fromEntries(entries);
}
