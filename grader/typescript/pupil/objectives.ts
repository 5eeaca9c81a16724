/** Report each exercise as a SCORM objective: the platform's own table then shows who is where. */

import { type Assignment, course, type Verdict } from "./course.ts";
import type { Lms } from "./lms.ts";
import { isMarked, type WorkStore } from "./work.ts";

const LIST = "cmi.objectives";
const NEGLIGIBLE = 1e-6; // points, which Moodle's gradebook rounds away
const DECOY = "~"; // ends an id that is about to be sent again
const STATUSES: Record<Verdict["status"], string> = {
  reussi: course.isATest ? "completed" : "passed",
  partiel: "failed",
  echoue: course.isATest ? "incomplete" : "failed",
  absent: "not attempted",
  non_evalue: "incomplete",
  a_la_main: "incomplete",
};

export const nearly = (score: number) => Math.abs(score - NEGLIGIBLE).toFixed(6);

/** SCORM takes only ASCII in an id. */
function idOf(assignment: Assignment, exercise: string): string {
  const id = `${course.isATest ? "controle." : ""}${assignment.name}.${exercise}`;
  return encodeURIComponent(id.normalize("NFD").replace(/\p{M}/gu, "")).slice(0, 250);
}

/** Set each objective as it was last graded. Decoys differ from the true values in every way. */
export function setObjectives(lms: Lms, store: WorkStore, asDecoys = false): void {
  const idAt = (rank: number) => lms.get(`${LIST}.${rank}.id`).replace(/~$/, "");
  const known = Array.from({ length: lms.count(LIST) }, (_, rank) => idAt(rank));
  for (const assignment of course.assignments) {
    const work = store.read(assignment);
    const { statuses, percentages } = isMarked(work) ? work : store.best(assignment) ?? work;
    for (const exercise of assignment.exercises) {
      const id = idOf(assignment, exercise);
      if (!known.includes(id)) known.push(id);
      const objective = `${LIST}.${known.indexOf(id)}`;
      const score = course.isATest ? undefined : percentages?.[exercise];
      // It may have been graded on another computer, whose work could not be brought here.
      const before = lms.get(`${objective}.status`) || STATUSES.absent;
      const status = STATUSES[statuses[exercise]] ?? before;
      lms.set(`${objective}.id`, asDecoys ? id + DECOY : id);
      lms.set(`${objective}.status`, asDecoys && exercise in statuses ? "browsed" : status);
      if (score !== undefined) {
        lms.set(`${objective}.score.raw`, asDecoys ? nearly(score) : `${score}`);
      }
    }
  }
}
