/** The types of what the page is given, and of what the orders of `site/engine/` answer. */

/** Where a pack comes from. `contents` is its fingerprint. */
export interface Origin {
  name: string;
  place: string;
  contents: string;
}

/** What `site/build/writing.py` says of the page. */
export interface Given {
  origin: Origin;
  /** The assignments to list first. */
  first: string[];
  /** The parts that a pupils' page is made of. */
  forPupils: string[];
}

// Exercises

export interface AssignmentSummary {
  name: string;
  title: string;
  /** It changes whenever marks may. It is empty if the assignment cannot be used. */
  version: string;
}

/** The pack after a change. An import also gives its assignment's `name`, and a `summary`. */
export interface Changed {
  path: string;
  assignments: AssignmentSummary[];
  name?: string;
  summary?: string;
}

/** A desk or a pack that was dropped. Its `path` is empty if its exercises are those that are open. */
export interface FoundDesk {
  path: string;
  origin: Origin;
  facts: Fact[];
}

export interface Assignment {
  name: string;
  title: string;
  scale: string;
  /** The HTML of its statements. */
  sheet: string;
  /** Why it cannot be handed out. */
  obstacle: string;
  starters: Record<string, string>;
  exercises: Exercise[];
}

export interface Exercise {
  id: string;
  name: string;
  title: string;
  points: string;
  /** Null if pupils read a subject's own statement instead. */
  statement: string | null;
  /** As the pack writes them. Null for a question of a subject, whose cases are recorded. */
  tests: { shown: string; hidden: string } | null;
  hints: string;
  solutions: Record<string, string>;
  counts: string;
  weakness: string;
  inputs: { text: string; drawings: string }[];
  questions: OpenQuestion[];
  answers: { key: string; text: string }[];
  rules: { key: string; word: string; label: string; holds: boolean }[];
}

/** A question on an exercise. It is answered by one of its `choices`, or by a percentage. */
export interface OpenQuestion {
  exercise: string;
  key: string;
  function: string;
  text: string;
  calls: { call: string; expected: string; got: string }[];
  remark: string;
  warning: string;
  choices: [word: string, meaning: string][];
  /** The percentage that is proposed. */
  share: string;
}

// What is typed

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

/** A question on what was typed. */
export interface Choice {
  text: string;
  choices: { label: string; facts: FactContent[] }[];
}

// A class

/** A class is open, as that `version` of its assignment has graded it. */
export interface Opened {
  name: string;
  version: string;
  facts: Fact[];
}

/** Why nothing was graded. `likely` is the assignment that the copies seem to answer, if any. */
export interface Doubt {
  doubt: string;
  likely: string;
}

export interface Row {
  name: string;
  /** What stands for the name, while names are hidden. */
  number: number;
  about: About;
  computed: string;
  /** The mark with its adjustments. */
  final: string;
  /** Whether a typed mark replaces the points. */
  isAdjusted: boolean;
  /** The keys are `mark`, `comment`, `bonus`, `attempt`, and `points`, `comment` or `accepted` then an id. */
  entries: Record<string, Entry>;
  /** By id. A `proposal` is what to store to accept the points. */
  exercises: Record<string, { proposed: string; proposal: string; isDoubtful: boolean }>;
  attempts: string[];
  doubts: string;
  /** Why what is typed in this row was not applied. */
  refusal: string;
}

export interface Group {
  title: string;
  ranks: number[];
  areAlike: boolean;
}

export interface ClassExercise {
  id: string;
  name: string;
  top: number;
  groups: Group[];
}

export interface View {
  summary: string[];
  scale: string;
  warnings: string[];
  exercises: ClassExercise[];
  rows: Row[];
  questions: OpenQuestion[];
  conflicts: Choice[];
  /** The questions about facts that may be these pupils'. */
  offers: Choice[];
  /** The facts that are kept for other pupils. */
  others: string[];
  /** Whether one of them has only a name, which a dropped table gave and no class has. */
  hasStrays: boolean;
}

/** A class's results, among the engine's files. `pages` has each row's own, if it has one. */
export interface Written {
  folder: string;
  files: string[];
  pages: string[];
}

export interface Archive {
  path: string;
  facts: FactContent[];
}

export interface TermView {
  summary: string[];
  conflicts: Choice[];
  folder: string;
  about: About;
  /** The keys are the names of the tables' files. */
  entries: Record<string, Entry>;
  error: string;
}
