/**
 * A sudoku engine. Rows, columns and digits count from 1, and 0 is a blank. Options and results have the
 * names of the `ninefold` command's options and JSON. Bad input throws a `NinefoldError`.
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

export interface Ninefold extends Operations {
  /** Solves many puzzles, far faster than a call for each. A timeout is for each of them. */
  solveBatch(puzzles: Puzzle[], options?: SolveOptions): Outcomes;
  /** The same run as `solve`, with a look at its iterations. `exact` and `sat` show none. */
  trace(puzzle: Puzzle, options: TraceOptions, listener: (snapshot: Snapshot) => void): Outcome;
  /**
   * The same run, up to one iteration. If the call before differed only by an earlier `to`, the run goes
   * on from there. The seed is 0 by default, and the timeout, which counts only working time, is 60.
   */
  advance(puzzle: Puzzle, options: SolveOptions & Stride): Standing;
  /**
   * Makes `n` puzzles with one solution each; fewer, if the timeout for all of them runs out. The listener
   * gets them as they are made.
   */
  generate(n?: number, order?: Order, listener?: (puzzles: string[]) => void): string[];
  /** The puzzles in a text of any format. */
  read(text: string, options?: ReadOptions): PuzzleRecord[];
  /** Pages to print, each an SVG picture, with the answers at the back. */
  print(puzzles: Puzzle[], options?: PrintOptions): string[];
  /** The same pages as a PDF file. */
  pdf(puzzles: Puzzle[], options?: PrintOptions): Uint8Array<ArrayBuffer>;
  /** Every built-in solver, with its parameters. */
  solvers(): SolverInfo[];
}

/** What a call throws, or rejects with, for bad input or a rule that it does not support. */
export interface NinefoldError extends Error, Failure {}

/** Text in any format, such as `GRID+RULE+RULE`; the digits in a row or row by row; or a game. */
export type Puzzle = string | ArrayLike<number> | ArrayLike<number>[] | GivenPosition;
/** A box's rows and columns. */
export type Box = [number, number];

export interface Boxed {
  /** For a puzzle given as text or digits, if its boxes are not the usual ones. */
  box?: Box;
  /** Rules beside the puzzle's own, such as `diagonal+anti-knight`. A call honours or refuses each. */
  rules?: string;
}

export interface Timed extends Boxed {
  /** In seconds. */
  timeout?: number;
}

/** Each list has an item for each puzzle, as in an `Outcome`. */
export interface Outcomes {
  statuses: Status[];
  solutions: (string | null)[];
  seed: string | null;
}

export interface TraceOptions extends SolveOptions, TraceRange {}

// The rest is generated from the types in crates/operations; see its typescript.rs.

export interface Operations {
  /** Solves, and proves the solution unique if the solver can. No solution is a status, not an error. */
  solve(puzzle: Puzzle, options?: SolveOptions): Outcome;
  /** Counts solutions, up to a limit. */
  count(puzzle: Puzzle, options?: CountOptions): Count;
  /** The digits that some solution has in each cell. */
  candidates(puzzle: Puzzle, options?: Timed): TrueCandidates;
  /** Rates on Sudoku Explainer's scale. */
  rate(puzzle: Puzzle, options?: RateOptions): Rating;
  /** The next step from a player's position, or what is wrong already. */
  hint(puzzle: Puzzle, options?: TutorOptions): Explanation;
  /** Every step to the solution. */
  explain(puzzle: Puzzle, options?: TutorOptions): Explanation;
  /** What is wrong with a puzzle or a player's work, and what would mend it. */
  check(puzzle: Puzzle, options?: Timed): Diagnosis;
  /** The givens and the rules that a proper puzzle could do without. */
  needless(puzzle: Puzzle, options?: Timed): Needless;
  /** Finds the final answer in a language model's reply, and judges it. */
  score(puzzle: Puzzle, options?: ScoreOptions): Score;
  /** The least of a puzzle's equivalents; up to 9x9. */
  canonical(puzzle: Puzzle, options?: Boxed): string;
  /** A random equivalent. */
  shuffle(puzzle: Puzzle, options?: ShuffleOptions): string;
  /** The puzzle in another program's format. */
  convert(puzzle: Puzzle, options?: ConvertOptions): string;
  /** A position in each form, with what a board shows of it. */
  describe(puzzle: Puzzle, options?: Boxed): Description;
  /** An SVG picture. */
  draw(puzzle: Puzzle, options?: DrawOptions): string;
}

export interface Breach {
  /** The rule's name, such as "cage". */
  rule: string;
  /** The rule as it is written. */
  text: string;
  cells: Array<Cell>;
}

export interface Candidate {
  row: number;
  column: number;
  digit: number;
}

export interface Cell {
  row: number;
  column: number;
}

export interface ConvertOptions extends Boxed {
  /** A format of the command's `convert --to`, such as `f-puzzles`. */
  to: string;
}

export interface Count {
  status: Status;
  count: number;
  /** Whether those are all. */
  complete: boolean;
}

export interface CountOptions extends Timed {
  /** Stop at this many solutions; by default a million. */
  limit?: number;
}

export interface Description {
  /** The puzzle alone, on one line, with its rules. */
  puzzle: string;
  /** With the player's progress. */
  text: string;
  position: Position;
  /** For each cell, the digits that its marks and the rules leave. */
  candidates: Array<Array<number>>;
  /** The indices of the cells that clash. */
  clashing: Array<number>;
  /** Those of the cells whose digits break a variant's clue, such as a cage's sum. */
  broken: Array<number>;
  finished: boolean;
  /** The grid's lines and a variant's clues as a transparent SVG image, to lay over a board's cells. */
  lines: string;
  /** How far the clues in that image reach past each side of the grid, in cells. */
  margin: number;
  /** A variant's rules in words. */
  captions: Array<string>;
}

export interface Diagnosis {
  status: Status;
  /** All of it in words. The first sentence gives the status. */
  sentences: Array<string>;
  /** False if time ran out. */
  complete: boolean;
  clues: number;
  minimal: boolean | null;
  clashes: Array<[Cell, Cell]>;
  /** The rules that the digits break in another way than by a clash. */
  breaches: Array<Breach>;
  mistakes: Array<Mistake>;
  /** With no solution: the givens that could be the typo. */
  suspects: Array<Suspect>;
  /** With no solution, and no rule broken outright: each rule without which there is one. */
  suspect_rules: Array<string>;
  /** With several: the cells in which they differ, and clues that would leave one. */
  doubtful_cells: Array<Cell>;
  missing_clues: Array<Candidate>;
  /** With one: each given that could go. */
  spare_clues: Array<Candidate>;
}

export interface DrawOptions extends Boxed {
  /** Whether to show candidates; by default, if some have been struck out. */
  candidates?: boolean;
}

export type ErrorKind = "argument" | "unreadable" | "bad-rule" | "unsupported" | "clash" | "limit";

export interface Explanation {
  /** Why the steps do not get to the solution, unless the status is `unique`. */
  text: string | null;
  /** For each step, the indices of the cells in the houses or the clue that its `where` names. */
  focus: Array<Array<number>>;
  /** An SVG picture of each step, if they were asked for. */
  pictures: Array<string>;
  /** The position after the steps. */
  next: Position;
  status: Status;
  /** If there are any, there is no step. */
  mistakes: Array<Mistake>;
  steps: Array<Step>;
}

/** What an error says, to people and to programs. */
export interface Failure {
  message: string;
  kind: ErrorKind;
  /** The name of the rule that is bad or unsupported. */
  rule: string | null;
}

/** A `Position` as a caller may give it: only the givens are needed. */
export interface GivenPosition {
  box?: Box;
  givens: Array<number>;
  entries?: Array<number>;
  marks?: Array<Array<number>>;
  rules?: string;
}

export type Grade = "easy" | "medium" | "hard" | "expert" | "fiendish" | "extreme";

export interface Link {
  /** Whether it says that the cell holds the digit, or that it does not. */
  holds: boolean;
  /** The earlier links from which it follows, counted from 1. */
  causes: Array<number>;
  text: string;
  step?: Step;
  row: number;
  column: number;
  digit: number;
}

export interface Mistake {
  kind: "entry" | "elimination";
  text: string;
  row: number;
  column: number;
  digit: number;
}

/** Any one of these could go, and the solution would stay the only one. */
export interface Needless {
  /** The lists are empty unless it is `unique`. */
  status: Status;
  /** False if time ran out. */
  complete: boolean;
  givens: Array<Candidate>;
  /** Each as it is written, such as `cage:7:r1c1r1c2`. */
  rules: Array<string>;
}

/** The puzzles to make. */
export interface Order extends Timed {
  seed?: Seed;
  /** From 4 to 25, or from 3 without boxes; by default 9. */
  size?: number;
  /** A box's rows and columns, if they are not the usual ones. */
  box?: Box;
  /** Rules that every puzzle has, such as `diagonal`. */
  rules?: string;
  /** Invent such clues too: `killer`, `jigsaw`, `kenken`, `futoshiki`, `skyscraper`, `thermo`, `arrow`, `kropki`, `xv` or `sandwich`; or several, joined with `+`. */
  variant?: string;
  difficulty?: Grade;
  /** One value, or the lowest and the highest, of which one may be open. */
  rating?: number | [number | null, number | null];
  /** One number, or the fewest and the most, of which one may be open. */
  clues?: number | [number | null, number | null];
  /** As many clues as a newspaper gives at this `difficulty`; for classic 9x9. */
  newspaper?: boolean;
  /** One that the puzzle needs, such as `x-wing`. */
  technique?: string;
  /** Such as `rotate-180`, `mirror` or `diagonal`. */
  symmetry?: string;
  /** The clues' places: `x` for a clue and `.` for a blank. */
  pattern?: string;
  minimal?: boolean;
  /** This and the next three let another solver make the puzzles. */
  solver?: string;
  method?: "dig" | "place" | "place-only";
  agreement?: number;
  max_evaluations?: number;
}

export interface Outcome {
  /** It repeats the run, if the solver draws random numbers. */
  seed: string | null;
  status: Status;
  /** If the status is `unique` or `solved`. */
  solution: string | null;
  /** Two of them, if the status is `multiple`. */
  solutions?: [string, string];
  /** Of a run that ended unsolved. */
  best_grid?: string;
  best_cost?: number;
  work: Work;
}

/** A game. Each list has an item for each cell, in reading order. */
export interface Position {
  /** A grid without boxes has its rows in their place, as `[1, 5]`. */
  box: Box;
  givens: Array<number>;
  entries: Array<number>;
  /** The digits that a cell may still hold; an empty list says nothing. */
  marks: Array<Array<number>>;
  /** The puzzle's other rules, if it has any. Marks without which it is ambiguous are here too, as `only`. */
  rules?: string;
}

export interface PrintOptions extends Timed {
  title?: string;
  /** A size gives pages for binding. */
  paper?: "a4" | "letter" | `${number}x${number}${"in" | "mm"}`;
  /** No text is smaller than 16 points. */
  large_print?: boolean;
  per_page?: 1 | 2 | 4 | 6;
  cover?: boolean;
  answers?: boolean;
}

export interface PuzzleRecord {
  puzzle: string;
  /** The line on which it begins, from 1. */
  line: number;
  label: string | null;
  position: Position;
}

export interface RateOptions extends Timed {
  /** Stop as soon as the puzzle is known to rate above this. */
  ceiling?: number;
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
  techniques: Array<string>;
  /** What the rating is at least, if it was cut short. */
  lower_bound?: number;
  /** The Explainer knows only classic 9x9 puzzles. */
  scale: "explainer" | "ninefold";
}

export interface ReadOptions extends Boxed {
  /** Stop after so many puzzles. */
  limit?: number;
  /** The column or JSON field with the puzzles: its name, or its number from 1. */
  column?: string;
}

export interface Score {
  is_correct: boolean;
  /** The reply's final answer, if that is a grid of the puzzle's size. */
  grid: string | null;
  /** The puzzle's blanks, and those of them that are filled rightly; null if the puzzle is not proper. */
  cells_open: number;
  cells_right: number | null;
  givens_changed: number;
  rules_broken: number;
  /** A reward from 0 to 1. Only a correct answer gets 1. */
  credit: number;
}

export interface ScoreOptions extends Boxed {
  /** The model's text. */
  reply: string;
}

/** Up to 2^64 - 1; above 2^53, as a bigint or text. By default one is drawn. */
export type Seed = number | bigint | string;

export interface ShuffleOptions extends Boxed {
  seed?: Seed;
}

/** One iteration of a solver. */
export interface Snapshot {
  /** The digits of `grid`. */
  digits: Array<number>;
  /** The indices of its cells that clash. */
  clashing: Array<number>;
  /** The puzzle's place in its input, from 0. */
  index: number;
  /** The digits missing from the rows, columns and boxes of `grid`. */
  cost: number;
  /** This iteration's best grid. It may break rules, or have blanks. */
  grid: string;
  best_cost: number;
  best_grid: string;
  /** The solver's own: figures, a figure for each member, each cell's shares, or cells such as `r1c2`. */
  state: Record<string, number | number[] | number[][] | string[]>;
  evaluations: number;
  iterations: number;
  restarts: number;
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

export interface SolverInfo {
  name: string;
  summary: string;
  parameters: Array<SolverParameter>;
}

export interface SolverParameter {
  name: string;
  default: string;
  /** Such as `0..1`, `on|off` or a mix. */
  range: string;
  help: string;
}

/** How a run stands. */
export interface Standing {
  /** Its last iteration so far. `exact` and `sat` show none. */
  snapshot: Snapshot | null;
  /** For each restart, the iteration that followed it. */
  restarts: Array<number>;
  /** Null until it has ended. */
  outcome: Outcome | null;
  out_of_time: boolean;
}

/** A position, as a model is trained on it. */
export interface State {
  /** The givens, and the digits placed so far. */
  grid: string;
  /** For each cell, in reading order: the digits that it may still hold. A filled cell has none. */
  candidates: Array<Array<number>>;
}

export type Status = "unique" | "solved" | "multiple" | "none" | "invalid" | "unknown";

export interface Step {
  /** Where to look; it gives nothing else away. */
  where: string;
  /** The reasoning and the move. */
  text: string;
  placements: Array<Candidate>;
  eliminations: Array<Candidate>;
  /** The pattern: houses such as `row 1`, its candidates, and its fins or the like. */
  houses: Array<string>;
  candidates: Array<Candidate>;
  extras: Array<Candidate>;
  chains: Array<Array<Link>>;
  /** The position in which it is taken, if `states` were asked for. */
  before?: State;
  technique: string;
  /** The technique's name for people, and its idea. */
  title: string;
  summary: string;
  rating: number;
}

/** Which iterations of a run to report on. */
export interface Stride {
  /** The last iteration to make. */
  to: number;
  /** Leave out the restarts up to this iteration. */
  after?: number;
}

export interface Suspect {
  /** The digits that would make the puzzle proper in its place. */
  repairs: Array<number>;
  row: number;
  column: number;
  digit: number;
}

/** Which iterations to show. */
export interface TraceRange {
  /** The first iteration to show, and the distance to each next; both 1 by default. */
  from?: number;
  every?: number;
  /** Stop after so many snapshots. */
  limit?: number;
}

export interface TrueCandidates {
  status: Status;
  /** False if time ran out. */
  complete: boolean;
  /** For each cell, in reading order: the digits that some solution has there. */
  candidates: Array<Array<number>>;
  /** Likewise, the digits that were neither found nor refuted when time ran out. */
  undecided: Array<Array<number>>;
}

export interface TutorOptions extends Timed {
  /** Only these techniques, joined with `+`. */
  use?: string;
  /** Draw each step; up to 25x25. */
  pictures?: boolean;
  /** Give each step the grid and the candidates `before` it. */
  states?: boolean;
}

export interface Work {
  evaluations: number;
  iterations: number;
  restarts: number;
}
