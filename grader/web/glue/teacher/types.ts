/** What `browser/teacher.py` answers. */

/** A line of adjustments: `mark`, `comment`, `bonus`, `attempt`, and each exercise's field. */
export type Edit = Record<string, string>;

/** By the row's name. */
export type Edits = Record<string, Edit>;

export interface Row {
  name: string;
  shownName: string;
  computed: string;
  /** With the adjustments. */
  final: string;
  fields: Edit;
  exercises: { field: string; name: string; computed: string }[];
  attempts: string[];
  doubts: string;
}

export interface View {
  summary: string[];
  scale: string;
  rows: Row[];
  /** Where the results are, among the engine's files. */
  folder: string;
  /** Those of them that the next run reads. */
  memory: string[];
  /** Why an edit was not applied, by the row's name. */
  refusals: Record<string, string>;
}

export interface TermView {
  summary: string[];
  /** The lines of each of the teacher's tables, by its file's name. */
  tables: Record<string, string>;
}
