// The declarations of the release, for `released.test.js`. Change them only at a release.

export function load(): Promise<Ninefold>;

export function inWorker(): Background;

export type Background = {
  [Name in keyof Ninefold]: (
    ...parameters: Parameters<Ninefold[Name]>
  ) => Promise<ReturnType<Ninefold[Name]>>;
} & {
  cancel(): void;
};

export interface Ninefold {
  solve(puzzle: Puzzle, options?: SolveOptions): Outcome;
  trace(puzzle: Puzzle, options: TraceOptions, listener: (snapshot: Snapshot) => void): Outcome;
  count(puzzle: Puzzle, options?: Timed & { limit?: number }): Count;
  rate(puzzle: Puzzle, options?: Timed & { ceiling?: number }): Rating;
  hint(puzzle: Puzzle, options?: TutorOptions): Explanation;
  explain(puzzle: Puzzle, options?: TutorOptions): Explanation;
  check(puzzle: Puzzle, options?: Timed): Diagnosis;
  generate(n?: number, order?: Order): string[];
  canonical(puzzle: Puzzle, options?: Boxed): string;
  shuffle(puzzle: Puzzle, options?: Boxed & { seed?: Seed }): string;
  read(text: string, options?: { limit?: number; column?: string; box?: Box }): PuzzleRecord[];
  describe(puzzle: Puzzle, options?: Boxed): Description;
  draw(puzzle: Puzzle, options?: Boxed & { candidates?: boolean }): string;
  print(puzzles: Puzzle[], options?: PrintOptions): string[];
  solvers(): SolverInfo[];
}

export type Puzzle = string | ArrayLike<number> | ArrayLike<number>[] | GivenPosition;
export type Box = [number, number];
export type Seed = number | bigint | string;
export type Status = "unique" | "solved" | "multiple" | "none" | "invalid" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert" | "fiendish" | "extreme";

export interface Position {
  box: Box;
  givens: number[];
  entries: number[];
  marks: number[][];
}
export type GivenPosition = Pick<Position, "givens"> & Partial<Position>;

export interface Boxed {
  box?: Box;
}

export interface Timed extends Boxed {
  timeout?: number;
}

export interface SolveOptions extends Timed {
  solver?: string;
  seed?: Seed;
  first?: boolean;
  max_evaluations?: number;
}

export interface TraceOptions extends SolveOptions {
  from?: number;
  every?: number;
  limit?: number;
}

export interface TutorOptions extends Timed {
  use?: string;
  pictures?: boolean;
}

export interface Order extends Timed {
  seed?: Seed;
  size?: number;
  box?: Box;
  difficulty?: Grade;
  rating?: number | [number | null, number | null];
  clues?: number | [number | null, number | null];
  technique?: string;
  symmetry?: string;
  pattern?: string;
  minimal?: boolean;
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
  solution: string | null;
  solutions?: [string, string];
  best_grid?: string;
  best_cost?: number;
  work: Work;
  seed: string | null;
}

export interface Snapshot extends Work {
  grid: string;
  digits: number[];
  clashing: number[];
  cost: number;
  best_grid: string;
  best_cost: number;
  state: Record<string, number | number[] | number[][] | string[]>;
}

export interface Count {
  status: Status;
  count: number;
  complete: boolean;
}

export interface Rating {
  status: Status;
  er: number | null;
  ep: number | null;
  ed: number | null;
  grade: Grade | null;
  human_seconds: number | null;
  techniques: string[];
  lower_bound?: number;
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
  title: string;
  summary: string;
  rating: number;
  where: string;
  text: string;
  placements: Candidate[];
  eliminations: Candidate[];
  houses: string[];
  candidates: Candidate[];
  extras: Candidate[];
  chains: Link[][];
}

export interface Link extends Candidate {
  holds: boolean;
  causes: number[];
  text: string;
  step?: Step;
}

export interface Explanation {
  status: Status;
  text: string | null;
  mistakes: Mistake[];
  steps: Step[];
  pictures: string[];
  next: Position;
}

export interface Diagnosis {
  status: Status;
  sentences: string[];
  complete: boolean;
  clues: number;
  minimal: boolean | null;
  clashes: [Cell, Cell][];
  mistakes: Mistake[];
  suspects: (Candidate & { repairs: number[] })[];
  doubtful_cells: Cell[];
  missing_clues: Candidate[];
  spare_clues: Candidate[];
}

export interface PuzzleRecord {
  puzzle: string;
  line: number;
  label: string | null;
  position: Position;
}

export interface Description {
  puzzle: string;
  text: string;
  position: Position;
  candidates: number[][];
  clashing: number[];
  finished: boolean;
}

export interface SolverInfo {
  name: string;
  summary: string;
  parameters: { name: string; default: string; range: string; help: string }[];
}
