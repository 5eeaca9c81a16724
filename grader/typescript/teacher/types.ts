/** The types of what `site/engine/teacher.py` answers. */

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

export type FactContent = About & Entry;

/**
 * One thing that the teacher has typed or answered.
 *
 * It is stored in this form, so later releases must go on reading it.
 */
export interface Fact extends FactContent {
  id: string;
  turn: number;
  is_confirmed: boolean;
  when: number;
}

export interface Question {
  text: string;
  choices: { label: string; facts: FactContent[] }[];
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
  /** The mark with its adjustments. */
  final: string;
  /** The keys are `mark`, `comment`, `bonus`, `attempt`, and each exercise's field. */
  entries: Record<string, Entry>;
  exercises: { field: string; name: string; computed: string; answer: string }[];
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
  /** The questions about facts that may be these pupils'. */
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
  facts: FactContent[];
}

export interface TermView extends Report {
  about: About;
  /** The keys are the names of the tables' files. */
  entries: Record<string, Entry>;
  error: string;
}
