/** What `browser/teacher.py` answers. */

export interface Edit {
  mark: string;
  comment: string;
}

/** By the row's name. */
export type Edits = Record<string, Edit>;

export interface Row extends Edit {
  name: string;
  shownName: string;
  computed: string;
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
