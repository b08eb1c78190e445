// What the page and its worker say to each other. Places are in the picture's pixels, or the figure's own unit.
// A kind is the plural name of a shape. Pages are numbered from 1.

import type { Asked, Contents, Drawing, Entry, MagicOutcome, MatchOrder, MatchOutcome, Numbers, Step, Summary } from "./worker/wasm/full.js";

// These are generated from the Rust types in web/engine.
export type { Amount, Asked, Contents, Counts, Doubt, Drawing, MagicOutcome, MatchOrder, MatchOutcome, Numbers, Step, Summary } from "./worker/wasm/full.js";

export type Point = readonly [number, number];
export type Side = readonly [Point, Point];
/** The top left and bottom right corners. */
export type Box = readonly [Point, Point];

/** One thing that the user did to a page. `figure` is the home of the one that was in hand. */
export type Change = {
  figure: Box | null;
  /** The line, rim or dot that was tapped, where a second tap undoes it. */
  tapped?: readonly Point[];
} & (
  | { do: "read"; crop: Box | null; isEach: boolean; kind?: string }
  | { do: "restore"; corrections: string }
  | { do: "trace" }
  | { do: "clear" }
  | { do: "draw"; sides: Side[]; isTriangular: boolean }
  | { do: "add"; side: Side }
  | { do: "dot"; at: Point }
  | { do: "drop"; at: Point }
  | { do: "settle"; kind: string; doubt: number; place: [number, number, number, number]; isFlipped: boolean }
);

/** The changes after the first `done` have been undone. */
export interface Journal {
  changes: Change[];
  done: number;
}

/** What the user has set for one figure. */
export type Settings = Partial<Omit<Entry, "kind">> & { kind?: string };

/** A file and all that the user has done to it. Every answer follows from this. docs/corrections.md says how it is stored. */
export interface Work {
  id: string;
  name: string;
  /** Null for a drawing on the grid. */
  file: Blob | null;
  /** Tells its file from others of the same name. */
  digest?: string;
  journals: Record<number, Journal | undefined>;
  /** What each page's journal led to, as the text of a file of corrections. It overrules a journal that now leads elsewhere. */
  saved: Record<number, string | undefined>;
  /** For work that 0.2.0 stored without that: its answer in words, until the user has checked it. */
  earlier?: string;
  /** By the id of each figure. */
  entries: Record<string, Omit<Settings, "kind"> | undefined>;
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

/** A figure as a list shows it. */
export interface Brief extends Omit<Summary, "home"> {
  id: string;
  home: Box;
  /** The kind that is shown, and whether the user chose it. */
  kind: string;
  isAsked: boolean;
  /** Another kind that is as likely to be meant. */
  twin?: string;
  isMended: boolean;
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
  /** Why some saved corrections do not apply. */
  lapsed: string[];
  /** Its corrected figures as the text of a file of corrections, or "" if it has none. */
  saved: string;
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

/** What can be saved: three proofs of one figure, a page with its answers, and the key or the corrections of the whole file. */
export type Form = "picture" | "sheet" | "animation" | "page" | "key" | "corrections";

export interface MagicSquare {
  cells: string[][];
  sum: string;
  /** With semicolons between them. */
  rules: string;
  hasDiagonals: boolean;
  isNormal: boolean;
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
  /** Fails if the text is no file of corrections. */
  contents(corrections: string): Promise<Contents>;
  steps(work: Work): Promise<Step[]>;
  /** `failures` has the cause for each page that is known to be unreadable. */
  proof(work: Work, form: Form, failures: Map<number, string>): Promise<Blob>;
  matches(work: Work, task: MatchOrder): Promise<MatchOutcome>;
  matchPicture(work: Work, task: MatchOrder): Promise<Blob>;
  /** Null if the figure is no grid. */
  numbers(work: Work): Promise<Numbers | null>;
  magic(square: MagicSquare): Promise<MagicOutcome>;
  magicPicture(work: Work, square: MagicSquare, solution: number): Promise<Blob>;
  make(order: Order): Promise<{ png: Blob; kind: string }>;
  worksheet(order: Order, puzzles: number): Promise<{ html: Blob; puzzles: number }>;
}

export interface Request {
  job: keyof Jobs;
  inputs: unknown[];
}

/** `progress` says what a long job is doing now. After a `fatal` error the worker is of no more use. */
export type Reply = { result: unknown } | { progress: string } | { error: string; fatal: boolean };
