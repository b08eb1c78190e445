// What the page and its worker say to each other. Places are in the picture's pixels, or the figure's own unit.
// A kind is the plural name of a shape. Pages are numbered from 1.

export type Point = readonly [number, number];
export type Side = readonly [Point, Point];
/** The top left and bottom right corners. */
export type Box = readonly [Point, Point];
type Ends = [number, number, number, number];

/** One thing that the user did to a page. `figure` is the home of the one that was in hand. */
export type Change = {
  figure: Box | null;
  /** The line, rim or dot that was tapped, where a second tap undoes it. */
  tapped?: readonly Point[];
} & (
  | { do: "read"; crop: Box | null; isEach: boolean; kind?: string }
  | { do: "trace" }
  | { do: "draw"; sides: Side[]; isTriangular: boolean }
  | { do: "add"; side: Side }
  | { do: "drop"; at: Point }
  | { do: "settle"; kind: string; doubt: number; place: Ends; isFlipped: boolean }
);

/** The changes after the first `done` have been undone. */
export interface Journal {
  changes: Change[];
  done: number;
}

/** A file and all that the user has done to it. Every answer follows from this, so nothing else need be kept. */
export interface Work {
  id: string;
  name: string;
  /** Null for a drawing on the grid. */
  file: Blob | null;
  journals: Record<number, Journal | undefined>;
  /** The kind that was chosen for each figure, by its id, and for those that have none. */
  kinds: Record<string, string | undefined>;
  kind?: string;
  /** What was typed into the magic square of each figure, by its id. */
  squares: Record<string, MagicSquare | undefined>;
  /** The answer key's heading. */
  title: string;
  /** The figure in hand is the one on that page that fits this box best, or else the first. */
  page: number;
  figure: Box | null;
}

/** The kinds that are always counted. */
export const USUAL = ["squares", "rectangles", "triangles"];

/** A count, or the shaded share as a fraction. It is null if it was cut short, or does not suit the figure. */
export type Amount = number | string | null | undefined;
/** By kind. */
export type Counts = Record<string, Amount>;

/** As in the command's JSON. */
export interface Doubt {
  number: number;
  kind: string;
  what: string;
  question: string;
  /** How the present reading answers the question. */
  is_yes: boolean;
  place: Ends;
  outline: Ends[];
  /** Whether there is something to see at that place. */
  local: boolean;
  otherwise: Counts | null;
  /** The kind that got no count. */
  shape?: string;
}

export interface Summary {
  /** As in the command's JSON. */
  answer: {
    status: "sure" | "unsure";
    counts: Counts;
    notes: string[];
    doubt_details: Doubt[];
    /** Each box is X, Y, width and height. */
    others: { box: Ends }[];
    /** The one or two kinds that a puzzle with this figure is likely to ask for. */
    lead: string[];
    working: Record<string, { steps: string[] } | undefined>;
    shaded?: string | null;
    asked?: { question: string; answer: Amount };
  };
  /** What heads the answer to a question in words. That question serves as a `kind` of its own. */
  headline: { kind: string; shape: string; unit: string; steps: string[]; sum: string | null } | null;
  box: Box;
  /** By kind, the sum of the working as it is printed, if it has terms. */
  sums: Record<string, string | undefined>;
  /** Of every kind. */
  singulars: Record<string, string>;
}

/** A figure as a list shows it. */
export interface Brief extends Summary {
  id: string;
  /** Where it was first read, which mending does not move. */
  home: Box;
  /** The kind that is shown, and whether the user chose it. */
  kind: string;
  isAsked: boolean;
  /** Another kind that is as likely to be meant. */
  twin?: string;
  isMended: boolean;
}

export interface Drawing {
  sides: Side[];
  /** The sides that could be added. */
  gaps: Side[];
  corners: Point[];
  dots: Point[];
  circles: Point[][];
}

/** The figure in hand. */
export interface Snapshot extends Brief, Drawing {
  /** The sides that the user has tapped away. */
  dropped: Side[];
}

/** The figures of one page. */
export interface Sheet {
  figures: Brief[];
  /** Whether they are those of `--each`, and not the main one alone. */
  isEach: boolean;
  crop: Box | null;
  /** Why a figure may be missing from it. */
  flaw?: string;
  /** For each change that is done, why it could not be made, or null. */
  refusals: (string | null)[];
}

export interface View {
  sheet: Sheet;
  snapshot: Snapshot | null;
}

/** The bitmap may have fewer pixels than `size`, which places refer to. */
export interface Picture {
  bitmap: ImageBitmap;
  size: Point;
}

export interface Step {
  /** The place of its group in the working. */
  group: number;
  label: string;
  reached: number;
  paths: Point[][];
}

/** What can be saved: three proofs of one figure, a page with its answers, and the key of the whole file. */
export type Form = "picture" | "sheet" | "animation" | "page" | "key";

/** What a question in words asks for: a count, or one of the other solvers. */
export type Asked = { kind: string } | { matches: MatchTask } | { magic: true };

export interface MatchTask {
  verb: string;
  count: number;
  leave: number;
  isLoose: boolean;
}

export interface MatchOutcome {
  question: string;
  summary: string;
  isSure: boolean;
  matches: Side[];
  /** Without those that are another turned or mirrored. */
  solutions: { removed: Side[]; added: Side[] }[];
}

export interface Numbers {
  /** Row by row. A blank is empty. */
  cells: string[][];
  middles: Point[];
  doubts: { cell: [number, number] | null; words: string }[];
}

export interface MagicSquare {
  cells: string[][];
  sum: string;
  /** With semicolons between them. */
  rules: string;
  hasDiagonals: boolean;
  isNormal: boolean;
}

/** A solution has the cells row by row, and then the sum. `fixed` has those that are the same in all. */
export interface MagicOutcome {
  extent: "exactly" | "at_least" | "endless";
  count: number;
  solutions: string[][];
  fixed: string[];
  conflict: string[];
}

/** What is empty or null varies with the seed. */
export interface Order {
  family: string;
  kind: string;
  answer: number | null;
  seed: number;
}

/** What the worker does. It remembers only to save time, so it may be replaced between any two jobs. */
export interface Jobs {
  /** Ends when the library is loaded. */
  ready(): Promise<null>;
  /** How many pages a document has, or null for a file that is one picture or figure. */
  open(work: Work): Promise<number | null>;
  picture(work: Work): Promise<Picture | null>;
  sheet(work: Work, page: number): Promise<Sheet>;
  view(work: Work): Promise<View>;
  /** Null if the question names nothing. */
  ask(question: string): Promise<Asked | null>;
  steps(work: Work): Promise<Step[]>;
  /** `failures` has the cause for each page that is known to be unreadable. */
  proof(work: Work, form: Form, failures: Map<number, string>): Promise<Blob>;
  matches(work: Work, task: MatchTask): Promise<MatchOutcome>;
  matchPicture(work: Work, task: MatchTask): Promise<Blob>;
  /** Null if the figure is no grid. */
  numbers(work: Work): Promise<Numbers | null>;
  magic(square: MagicSquare): Promise<MagicOutcome>;
  make(order: Order): Promise<{ png: Blob; kind: string }>;
  worksheet(order: Order, puzzles: number): Promise<Blob>;
}

export interface Request {
  job: keyof Jobs;
  inputs: unknown[];
}

/** `progress` says what a long job is doing now. After a `fatal` error the worker is of no more use. */
export type Reply = { result: unknown } | { progress: string } | { error: string; fatal: boolean };
