/** What `site/engine/teacher.py` answers. */

/** What all the facts of one row have in common. */
export interface About {
  assignment: string;
  who: { name: string };
}

/** What a field shows, with the facts that typing there replaces. */
export interface Entry {
  field: string;
  value: string;
}

export type Draft = About & Entry;

/** See `classroom/facts.py`. It is what is stored: later releases must go on reading it. */
export interface Fact extends Draft {
  id: string;
  turn: number;
  is_confirmed: boolean;
  when: number;
}

export interface Question {
  text: string;
  choices: { label: string; facts: Draft[] }[];
}

export type Grading = { facts: Fact[] } | Doubt;

/** Why nothing was graded. `likely` is the assignment that the copies seem to answer, if any. */
export interface Doubt {
  doubt: string;
  likely: string;
}

export interface Row {
  name: string;
  about: About;
  computed: string;
  /** With the adjustments. */
  final: string;
  /** By field: `mark`, `comment`, `bonus`, `attempt`, and each exercise's. */
  entries: Record<string, Entry>;
  exercises: { field: string; name: string; computed: string }[];
  attempts: string[];
  doubts: string;
  /** Why what is typed in this row was not applied. */
  refusal: string;
}

interface Report {
  summary: string[];
  conflicts: Question[];
  /** Where its files are, among the engine's. */
  folder: string;
}

export interface View extends Report {
  scale: string;
  rows: Row[];
  /** About facts that may be these pupils'. */
  offers: Question[];
  /** The facts that are kept for other pupils. */
  others: string[];
  /** Whether one of them has only a name, which a dropped table gave and no class has. */
  hasStrays: boolean;
  /** What to do with each file for Moodle. */
  moodle: Record<string, string>;
}

export interface Archive {
  path: string;
  facts: Draft[];
}

export interface TermView extends Report {
  about: About;
  /** By the name of each table's file. */
  entries: Record<string, Entry>;
  error: string;
}
