/**
 * A sudoku engine. Rows, columns and digits count from 1, and 0 is a blank. Options and results have the
 * names of the `ninefold` command's options and JSON. Bad input throws an `Error` that says what is wrong.
 */

/** The engine on this thread: in a page, a worker or Node.js. Its calls return when they are done. */
export function load(): Promise<Ninefold>;

/** The engine in a worker of its own, for a page and not for Node.js. Its calls take turns, and return promises. */
export function inWorker(): Background;

export type Background = {
  [Name in keyof Ninefold]: (
    ...parameters: Parameters<Ninefold[Name]>
  ) => Promise<ReturnType<Ninefold[Name]>>;
} & {
  /** Ends the worker; open calls reject with an `AbortError`. The next call starts a new one. */
  cancel(): void;
};

export interface Ninefold {
  /** Solves, and proves the solution unique if the solver can. No solution is a status, not an error. */
  solve(puzzle: Puzzle, options?: SolveOptions): Outcome;
  /** The same run as `solve`, with a look at its iterations. `exact` and `sat` show none. */
  trace(puzzle: Puzzle, options: TraceOptions, listener: (snapshot: Snapshot) => void): Outcome;
  /** Counts solutions up to `limit`, by default a million. */
  count(puzzle: Puzzle, options?: Timed & { limit?: number }): Count;
  /** Rates on Sudoku Explainer's scale. With a `ceiling`, it stops once the rating is above that. */
  rate(puzzle: Puzzle, options?: Timed & { ceiling?: number }): Rating;
  /** The next step from a player's position, or what is wrong already. */
  hint(puzzle: Puzzle, options?: TutorOptions): Explanation;
  /** Every step to the solution. */
  explain(puzzle: Puzzle, options?: TutorOptions): Explanation;
  /** What is wrong with a puzzle or a player's work, and what would mend it. */
  check(puzzle: Puzzle, options?: Timed): Diagnosis;
  /** Makes `n` puzzles with one solution each; fewer, if the timeout for all of them runs out. */
  generate(n?: number, order?: Order): string[];
  /** The least of a puzzle's equivalents; up to 9x9. */
  canonical(puzzle: Puzzle, options?: Boxed): string;
  /** A random equivalent. */
  shuffle(puzzle: Puzzle, options?: Boxed & { seed?: Seed }): string;
  /** The puzzles in a text of any format, up to `limit`. */
  read(text: string, options?: { limit?: number; column?: string; box?: Box }): PuzzleRecord[];
  /** A position in each form, with what a board shows of it. */
  describe(puzzle: Puzzle, options?: Boxed): Description;
  /** An SVG picture. By default it shows candidates if some have been struck out. */
  draw(puzzle: Puzzle, options?: Boxed & { candidates?: boolean }): string;
  /** Pages to print, each an SVG picture, with the answers at the back. */
  print(puzzles: Puzzle[], options?: PrintOptions): string[];
  /** Every built-in solver, with its parameters. */
  solvers(): SolverInfo[];
}

/** Text in any format, the digits in a row or row by row, or a game. */
export type Puzzle = string | ArrayLike<number> | ArrayLike<number>[] | GivenPosition;
/** A box's rows and columns. */
export type Box = [number, number];
/** Up to 2^64 - 1; above 2^53, as a bigint or text. By default one is drawn. */
export type Seed = number | bigint | string;
export type Status = "unique" | "solved" | "multiple" | "none" | "invalid" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert" | "fiendish" | "extreme";

/** A game. Each list has an item for each cell, in reading order. */
export interface Position {
  box: Box;
  givens: number[];
  entries: number[];
  /** The digits that a cell may still hold; an empty list says nothing. */
  marks: number[][];
}
export type GivenPosition = Pick<Position, "givens"> & Partial<Position>;

export interface Boxed {
  /** For a puzzle given as text or digits, if its boxes are not the usual ones. */
  box?: Box;
}

export interface Timed extends Boxed {
  /** In seconds. */
  timeout?: number;
}

export interface SolveOptions extends Timed {
  /** A SPEC, such as `reseda:alpha=0.9`; by default `exact`. */
  solver?: string;
  seed?: Seed;
  /** Stop at the first solution. */
  first?: boolean;
  /** A budget that, unlike a timeout, repeats exactly. */
  max_evaluations?: number;
}

export interface TraceOptions extends SolveOptions {
  /** The first iteration to show, and the distance to each next; both 1 by default. */
  from?: number;
  every?: number;
  /** Stop after so many snapshots. */
  limit?: number;
}

export interface TutorOptions extends Timed {
  /** Only these techniques, joined with `+`. */
  use?: string;
  /** Draw each step; up to 25x25. */
  pictures?: boolean;
}

export interface Order extends Timed {
  seed?: Seed;
  /** From 4 to 25; by default 9. */
  size?: number;
  /** Text does not hold unusual boxes, so later calls need this option too. */
  box?: Box;
  difficulty?: Grade;
  /** One value, or the lowest and the highest, of which one may be open. */
  rating?: number | [number | null, number | null];
  clues?: number | [number | null, number | null];
  technique?: string;
  /** Such as `rotate-180`, `mirror` or `diagonal`. */
  symmetry?: string;
  /** The clues' places: `x` for a clue and `.` for a blank. */
  pattern?: string;
  minimal?: boolean;
  /** These four let another solver make the puzzles. */
  solver?: string;
  method?: "dig" | "place";
  agreement?: number;
  max_evaluations?: number;
}

export interface PrintOptions extends Timed {
  title?: string;
  paper?: "a4" | "letter";
  per_page?: 1 | 2 | 4 | 6;
  cover?: boolean;
  answers?: boolean;
}

export interface Work {
  evaluations: number;
  iterations: number;
  restarts: number;
}

export interface Outcome {
  status: Status;
  /** If the status is `unique` or `solved`. */
  solution: string | null;
  /** Two of them, if it is `multiple`. */
  solutions?: [string, string];
  /** Of a run that ended unsolved. */
  best_grid?: string;
  best_cost?: number;
  work: Work;
  /** It repeats the run, if the solver draws random numbers. */
  seed: string | null;
}

export interface Snapshot extends Work {
  /** This iteration's best grid, as text and as digits. It may break rules, or have blanks. */
  grid: string;
  digits: number[];
  /** The indices of its cells that clash. */
  clashing: number[];
  /** The digits missing from its rows, columns and boxes. */
  cost: number;
  best_grid: string;
  best_cost: number;
  /** The solver's own: figures, a figure for each member, each cell's shares, or cells such as `r1c2`. */
  state: Record<string, number | number[] | number[][] | string[]>;
}

export interface Count {
  status: Status;
  count: number;
  /** Whether those are all. */
  complete: boolean;
}

export interface Rating {
  status: Status;
  /** The hardest step; the hardest up to the first digit placed; the first step. */
  er: number | null;
  ep: number | null;
  ed: number | null;
  grade: Grade | null;
  /** An estimate of a practised player's time. */
  human_seconds: number | null;
  techniques: string[];
  /** What the rating is at least, if it was cut short. */
  lower_bound?: number;
  /** The Explainer knows only 9x9. */
  scale: "explainer" | "ninefold";
}

export interface Cell {
  row: number;
  column: number;
}

export interface Candidate extends Cell {
  digit: number;
}

export interface Mistake extends Candidate {
  kind: "entry" | "elimination";
  text: string;
}

export interface Step {
  technique: string;
  /** The technique's name for people, and its idea. */
  title: string;
  summary: string;
  rating: number;
  /** Where to look; it gives nothing else away. */
  where: string;
  /** The reasoning and the move. */
  text: string;
  placements: Candidate[];
  eliminations: Candidate[];
  /** The pattern: houses such as `row 1`, its candidates, and its fins or the like. */
  houses: string[];
  candidates: Candidate[];
  extras: Candidate[];
  chains: Link[][];
}

export interface Link extends Candidate {
  /** Whether it says that the cell holds the digit, or that it does not. */
  holds: boolean;
  /** The earlier links from which it follows, counted from 1. */
  causes: number[];
  text: string;
  step?: Step;
}

export interface Explanation {
  status: Status;
  /** Why the steps do not get to the solution, unless the status is `unique`. */
  text: string | null;
  /** If there are any, there is no step. */
  mistakes: Mistake[];
  steps: Step[];
  /** An SVG picture of each step, if they were asked for. */
  pictures: string[];
  /** The position after the steps. */
  next: Position;
}

export interface Diagnosis {
  status: Status;
  /** All of it in words. The first sentence gives the status. */
  sentences: string[];
  /** False if time ran out. */
  complete: boolean;
  clues: number;
  minimal: boolean | null;
  clashes: [Cell, Cell][];
  mistakes: Mistake[];
  /** With no solution: the givens that could be the typo, and the digits that would mend each. */
  suspects: (Candidate & { repairs: number[] })[];
  /** With several: the cells in which they differ, and clues that would leave one. */
  doubtful_cells: Cell[];
  missing_clues: Candidate[];
  /** With one: each given that could go. */
  spare_clues: Candidate[];
}

export interface PuzzleRecord {
  puzzle: string;
  line: number;
  label: string | null;
  position: Position;
}

export interface Description {
  /** The puzzle alone, on one line. */
  puzzle: string;
  /** With the player's progress. */
  text: string;
  position: Position;
  /** For each cell, the digits that its marks and its houses leave. */
  candidates: number[][];
  /** The indices of the cells that clash. */
  clashing: number[];
  finished: boolean;
}

export interface SolverInfo {
  name: string;
  summary: string;
  /** A range is such as `0..1`, `on|off` or a mix. */
  parameters: { name: string; default: string; range: string; help: string }[];
}
