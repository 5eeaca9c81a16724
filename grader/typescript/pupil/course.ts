/** The data that `site/build/pupils_page.py` writes, and that `site/engine/pupil.py` answers. */

import { byId } from "../screen/dom.ts";

/** The folder of an exam subject. */
export interface Subject {
  /** The name and the text of each module that the pupil may edit. */
  modules: [string, string][];
  /** Its other files, in base 64. */
  files: Record<string, string>;
  /** The name of the one that is its statement, if any. */
  statement: string;
}

export interface Assignment {
  name: string;
  title: string;
  exercises: string[];
  /** Its code before any edit, which `modules.ts` reads. */
  starter: string;
  /** The names of the files that can only be looked at. */
  previews: string[];
  subject: Subject | null;
}

export type Argument =
  | { kind: "input" }
  | { kind: "fixed"; value: unknown }
  | { kind: "slider"; name: string; low: number; high: number; value: number };

export interface Cloud {
  kind: "cloud";
  points: [number, number, string][];
  axes: [string, string];
}

export interface Drawing {
  kind: "drawing";
  side: number;
  margin: number;
  models: number[][];
}

export type Demonstration = (Cloud | Drawing) & {
  title: string;
  prose: string;
  exercise: string;
  credit: string;
  arguments: Argument[];
};

export interface Course {
  assignments: Assignment[];
  /** The data files of the assignments that are no subjects, in base 64. */
  files: Record<string, string>;
  /** Whether it is a graded test, which gives no mark and whose work is kept apart. */
  isATest: boolean;
  /** A digest of the parts that do not depend on the exercises. */
  runtime: string;
  megabytes: number;
  /** The maximum grade of the SCORM activity. */
  maximum: number;
  demonstrations: Demonstration[];
}

export interface Trace {
  title: string;
  columns: string[];
  rows: string[][];
  file: string;
  lines: number[];
}

export interface Verdict {
  id: string;
  name: string;
  /** Which question of a subject it is. */
  title: string;
  status: "reussi" | "partiel" | "echoue" | "absent" | "non_evalue" | "a_la_main";
  isAttempted: boolean;
  score: string;
  quotations: string[];
  place: { file: string; line: number; code: string } | null;
  explanation: string;
  justification: string;
  remarks: string[];
  trace: Trace | null;
  percentage: number;
  /** One that the pupil has not asked for is null. */
  hints: (string | null)[];
}

/** The tries and the hints of one assignment. */
export interface Effort {
  /** What `report/hints.py` keeps of them. */
  journal: object;
  /** What is handed in with the code. */
  lines: string[];
}

export interface Report {
  /** The mark, from 0 to 1. An exercise that could not be marked counts for nothing. */
  share: number;
  markLine: string;
  verdicts: Verdict[];
  remarks: string[];
  /** The name of the assignment to offer, once this one is right. */
  nextUp: string;
  effort: Effort;
  /** After a hint was asked for: the exercise and the rank of the new one, or why there is none. */
  newHint?: string;
  noHint?: string;
}

export const course: Course = JSON.parse(byId("course").textContent!);

export const fileOf = (assignment: Assignment) => `${assignment.name}.py`;
