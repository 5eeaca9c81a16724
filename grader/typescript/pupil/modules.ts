/**
 * An assignment's work is stored as one text, its code. This gives the modules that it stands for.
 *
 * An ordinary assignment's code is its one module. A subject's holds only the modules that were
 * edited, each under a line that names it. Later releases must go on reading it:
 *
 *     # ▼ controle.py
 *     import edition
 *
 * A line of the pupil's that looks like such a heading is stored with one more `#`.
 */

import { type Assignment, type Effort, fileOf } from "./course.ts";

/** The text of each module, by the name of its file. */
export type Modules = Record<string, string>;

/** Return the modules that the pupil may edit, as they are handed out. */
export function startersOf(assignment: Assignment): Modules {
  const { subject, starter } = assignment;
  return Object.fromEntries(subject?.modules ?? [[fileOf(assignment), starter]]);
}

/** Return every module that the pupil may edit, as this code has it. */
export function modulesIn(assignment: Assignment, code: string): Modules {
  if (!assignment.subject) return { [fileOf(assignment)]: code };
  const edited = editedIn(code);
  const starters = assignment.subject.modules;
  return Object.fromEntries(starters.map(([file, text]) => [file, edited[file] ?? text]));
}

/** Return this code, with these modules in place of its own. */
export function withModules(assignment: Assignment, code: string, changed: Modules): string {
  if (!assignment.subject) return changed[fileOf(assignment)] ?? code;
  const starters = startersOf(assignment);
  return Object.entries({ ...editedIn(code), ...changed })
    .filter(([file, text]) => text !== starters[file])
    .sort(([one], [other]) => one < other ? -1 : 1)
    .map(([file, text]) => `# ▼ ${file}\n${text.replace(/^(?=#+ ▼ )/gm, "#")}\n`)
    .join("");
}

/** Return the modules in a subject's code. Any other code has none. */
export function editedIn(code: string): Modules {
  const sections = code.startsWith("# ▼ ") ? code.split(/^# ▼ /m).slice(1) : [];
  return Object.fromEntries(sections.map((section) => {
    const [file, ...lines] = section.slice(0, -1).split("\n");
    return [file, lines.join("\n").replace(/^#(?=#+ ▼ )/gm, "")];
  }));
}

/** End the first of these modules with comments that give the pupil's tries and hints. */
export function withEffort(modules: Modules, effort?: Effort): Modules {
  const [file] = Object.keys(modules);
  if (!file || !effort?.lines.length) return modules;
  const comments = effort.lines.map((line) => `# ${line}\n`).join("");
  return { ...modules, [file]: `${modules[file].replace(/\n?$/, "\n")}\n${comments}` };
}
