/** « Quitter cet ordinateur »: say all that would be erased, and offer to download it all first. */

import { answerTo, byId } from "../screen/dom.ts";
import { course } from "./course.ts";
import type { Desk } from "./desk.ts";
import { downloadZip } from "./files.ts";
import { dateOf } from "./history.ts";
import type { Platform } from "./scorm.ts";
import { distinct, type Entry, latestFirst, versionsIn } from "./work.ts";

/** Neither `grader classe` nor « Ouvrir » takes it for a copy. */
const OTHER_VERSIONS = "autres-versions.md";

export async function agreesToErase(desk: Desk, platform?: Platform): Promise<boolean> {
  const { store } = desk;
  const isOurs = ({ key }: Entry) => course.assignments.some((each) => store.holds(each, key));
  const others = new Set(store.erasable().filter((entry) => !isOurs(entry)).map(fileOfEntry));
  byId("clear-others").hidden = others.size === 0;
  byId("clear-files").textContent = [...others].sort().join(", ");
  byId("clear-shared").hidden = !store.isShared;
  byId("clear-apart").hidden = location.protocol !== "file:" ||
    !/Firefox/.test(navigator.userAgent);
  byId("clear-kept").hidden = byId("clear-not-kept").hidden = true;
  byId("clear-download").onclick = (event) => {
    event.preventDefault(); // it submits, so that Enter in the name's field erases nothing
    downloadZip(everything(desk));
  };
  if (platform && !platform.hasLeft) {
    await platform.catchUp();
    byId(platform.isInDoubt || platform.isCut ? "clear-not-kept" : "clear-kept").hidden = false;
  }
  return await answerTo("clear-dialog") === "clear";
}

const fileOfEntry = ({ name }: Entry) => `${name}.py`;

/** This page's files, then those of other pages, then every other version in one text. */
function everything(desk: Desk): Record<string, string> {
  const entries = desk.store.erasable().sort((one, other) => latestFirst(one.work, other.work));
  const files = desk.files;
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
