// The shapes that the wasm takes and gives. `docs/scenarios.md` explains them.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

export interface Scenario extends JsonObject {
  calculator: string;
}

export type Value = string | number | boolean | (string | number | boolean)[];
/** Ascending outcomes, each with its chance. */
export type Distribution = [outcome: number, chance: number][];

export interface Result {
  calculator: string;
  summary: string;
  /** The summary in pieces. Every second piece, from the second, is a figure to emphasise. */
  summary_parts: string[];
  inputs: Record<string, Json>;
  values: Record<string, Value>;
  /** Each of `values` as people read it, without its unit. */
  shown: Record<string, string>;
  /** For each value that is an estimate, its 95% interval. */
  intervals?: Record<string, [low: number, high: number]>;
  distributions: Record<string, Distribution>;
  steps: Step[];
  warnings: Warning[];
  pictures?: Picture[];
  /** The answer to `sweep`. */
  table?: Table;
  /** The answer to `solve`: `null` where no input meets the goal. */
  solution?: number | null;
  search?: Search;
}

export interface Table {
  /** The one or two fields that vary, and then the values. */
  columns: string[];
  /** A value is `null` where it does not apply, and where its row failed. */
  rows: Json[][];
  errors: Failure[];
  /** One for each column. */
  headings: Heading[];
  /** How many values each field takes. With two, the second moves fastest. */
  axes: number[];
  /** The row that the rest of the result describes, if the scenario needs the sweep. */
  answered_row?: number;
}

export interface Heading {
  label: string;
  /** The label with its unit. */
  heading: string;
  type: "number" | "flag" | "choice" | "row";
  unit: string;
  /** It is sampled, not exact. */
  estimate?: true;
  /** How far from 0 or 1 a sampled chance that seems to lie there may really be. */
  doubt?: number;
  /** What people call each choice or row. */
  names?: Record<string, string>;
}

export interface Failure {
  row: number;
  code: string;
  path: string;
  message: string;
  /** Where there is no exact answer, a scenario that estimates it. */
  instead?: Scenario;
}

export interface Search {
  field: string;
  /** Where there is no solution, the input that comes nearest. */
  nearest?: { input: number; value: Value };
  /** The next input, onwards from the solution, at which the value changes. */
  next?: { input: number; value: Value };
  tries: number;
}

/** What `explore` reports after each slice of work. */
export interface Progress {
  /** In calculations. A search may end before its total. */
  done: number;
  total: number;
  /** A sweep's rows so far. It is the same list each time, and grows. */
  rows: Json[][];
  /** Only in the last report. */
  result?: Result;
}

/** A game's own database, from `loadProject`. */
export interface Project {
  /** What was missing, or had to be changed, as it was read. */
  readonly warnings: Warning[];
  /** Runs `call`, in which `calculate` and `catalog` read this project's tables. */
  within<T>(call: () => T): T;
  /** Gives its memory back now, rather than when it is collected. */
  free(): void;
}

/** Only what differs between two answers. */
export interface Comparison {
  inputs: Change[];
  values: Change[];
  steps: { before?: Step; after?: Step }[];
}

export type Change = Record<"key" | "label" | "before" | "after" | "by", string>;

export interface Step {
  rule: string;
  section?: string;
  label: string;
  formula: string;
  value: Value;
  shown: string;
  applied: boolean;
  sets?: string;
  warning?: string;
}

export interface Warning {
  code: string;
  message: string;
  path?: string;
  instead?: Record<string, Value>;
}

export interface Picture {
  caption: string;
  columns: number;
  rows: number;
  squares: { column: number; row: number; tone: string; text: string }[];
  route: [column: number, row: number][];
  legend: { tone: string; label: string }[];
}

export interface Catalog {
  games: { id: string; title: string }[];
  calculators: Calculator[];
  tables: Record<string, Row[]>;
}

export interface Row {
  id: number;
  name: string;
  detail?: string;
}

export interface Calculator {
  id: string;
  game: string;
  title: string;
  about: string;
  example: Scenario;
  main: string[];
  sides: string[];
  fields: Field[];
  values: ValueInfo[];
  distributions: ValueInfo[];
  /** The values that move only one way as a field grows. A first-answer file leaves it out. */
  monotonic?: { value: string; field: string; direction: "rising" | "falling" }[];
}

export interface Choice {
  key: string;
  label: string;
  /** It is written with a number, as in `life_steal:3`. */
  numbered?: true;
}

export type Field = {
  key: string;
  label: string;
  help?: string;
  /** What it takes, in words: "a whole number from 1 to 99". */
  accepts: string;
  default?: string | number | boolean;
  required?: true;
  readers_own?: true;
  /** A sibling that may not be given beside it. */
  rival?: string;
  /** A sibling that it wins over. */
  overrides?: string;
  when?: { field: string; values: string[] };
} & (
  | { type: "flag" }
  | {
      type: "integer" | "number";
      min: number;
      max: number;
      step: number;
      above_min?: true;
      special?: number;
    }
  | {
      type: "choice";
      choices: Choice[];
      /** The highest number of a `numbered` choice, unless `max_of` names it. */
      max?: number;
      max_of?: Record<string, number>;
    }
  | { type: "grade"; scope: string; grades: (Choice & { scope: string; number: number })[] }
  | { type: "row"; table: string; or_none?: true }
  | { type: "list"; item: Field; min: number; max: number; repeats?: true }
  | { type: "ranks"; table: string; choices: Choice[] }
  | { type: "group"; fields: Field[] }
);

export type FieldOf<Type extends Field["type"]> = Field & { type: Type };

export interface ValueInfo {
  key: string;
  label: string;
  type: "number" | "flag" | "choice";
  /** A word such as `HP`, or `chance` for a number from 0 to 1. */
  unit: string;
  table?: string;
  choices?: Choice[];
  list?: true;
  optional?: true;
  headline: boolean;
  /** One of a set of chances that sum to 1. */
  share?: true;
}

/** An element's attributes, read. */
export interface Tag {
  scenario: Scenario;
  options: Options;
}

export interface Options {
  /** The only inputs to show. */
  inputs?: string[];
  locked?: string[];
  /** Whether the working starts open. */
  working?: boolean;
  /** `widget`, `inline`, `table` or `link`. */
  view?: string;
  /** The value that the inline view shows. */
  value?: string;
  /** Tags of the same group share the reader's own inputs. */
  group?: string;
  /** The address of a saved RPG Maker XP database. */
  project?: string;
}
