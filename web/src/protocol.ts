// The types that the page and its web worker exchange: the user's work, the results of reading it, and the worker's
// jobs. Positions are in the picture's pixels, or in the figure's own unit if there is no picture. A "kind" is the
// plural name of a shape, such as "squares". A figure's "home" is the box in which it was first read, and identifies
// it. Pages are numbered from 1.

import type {
  Asked,
  Contents,
  Drawing,
  Entry,
  MagicOutcome,
  MatchOrder,
  MatchOutcome,
  Numbers,
  Step,
  Summary,
} from "./worker/wasm/full.js";

// These are generated from the Rust types in web/engine.
export type {
  Amount,
  Asked,
  Contents,
  Counts,
  Doubt,
  Drawing,
  MagicOutcome,
  MatchOrder,
  MatchOutcome,
  Numbers,
  Step,
  Summary,
} from "./worker/wasm/full.js";

export type Point = readonly [number, number];

/** A line segment, as its two ends. */
export type Segment = readonly [Point, Point];

/** An axis-aligned box, as its top left and bottom right corners. */
export type Box = readonly [Point, Point];

/**
 * One edit that the user made to a page. `figure` is the home of the figure that was selected. Changes are stored in
 * the browser, so the names of their fields and actions must not change.
 */
export type Change = {
  figure: Box | null;

  /** The points of the line, circle or dot that was tapped. A second tap there undoes the change. */
  tapped?: readonly Point[];
} & (
  | { do: "read"; crop: Box | null; isEach: boolean; kind?: string }
  | { do: "restore"; corrections: string }
  | { do: "trace" }
  | { do: "clear" }
  | { do: "draw"; sides: Segment[]; isTriangular: boolean }
  | { do: "add"; side: Segment }
  | { do: "dot"; at: Point }
  | { do: "drop"; at: Point }
  | { do: "settle"; kind: string; doubt: number; place: [number, number, number, number]; isFlipped: boolean }
);

/** The undo history of one page. The first `done` changes are in effect, and the rest can be redone. */
export interface EditHistory {
  changes: Change[];
  done: number;
}

/** What the user has set for one figure: the kind to count, and its entry in the answer key. */
export type FigureSettings = Partial<Omit<Entry, "kind">> & { kind?: string };

/**
 * A file and everything that the user has done to it. Every answer is computed from this. It is stored in the browser
 * (see docs/corrections.md), so the names of its fields must not change.
 */
export interface Work {
  id: string;
  name: string;

  /** The file's bytes, or null for a drawing on the blank grid. */
  file: Blob | null;

  /** A hash of the file, which tells it from others of the same name. */
  digest?: string;

  /** The undo history of each page, by page number. */
  journals: Record<number, EditHistory | undefined>;

  /**
   * Each page's corrected figures, as the text of a corrections file. If replaying the history gives a different
   * result, as it may in another release, this text wins.
   */
  saved: Record<number, string | undefined>;

  /** For work from version 0.2.0, which stored no `saved`: the answer at that time, until the user has checked it. */
  earlier?: string;

  /** Each figure's entry in the answer key, by figure id. */
  entries: Record<string, Omit<FigureSettings, "kind"> | undefined>;

  /** The kind that the user chose for each figure, by figure id. */
  kinds: Record<string, string | undefined>;

  /** The kind for figures that are not in `kinds`. */
  kind?: string;

  /** What the user typed into each figure's magic square, by figure id. */
  squares: Record<string, MagicSquare | undefined>;

  /** The answer key's heading. */
  title: string;

  /** The page that is showing. */
  page: number;

  /** The selected figure is the one on `page` whose home overlaps this box most, or else the first. */
  figure: Box | null;
}

/** The kinds that are always counted. */
export const BASIC_KINDS = ["squares", "rectangles", "triangles"];

/** A figure's counts and status, without its geometry. This is enough for a list of figures. */
export interface FigureInfo extends Omit<Summary, "home"> {
  id: string;
  home: Box;

  /** The kind whose count is shown. */
  kind: string;

  /** Whether the user chose `kind`. */
  isKindChosen: boolean;

  /** A second kind that the puzzle is just as likely to ask for. Its count is shown too. */
  secondKind?: string;

  /** Whether the user has corrected the figure, here or in a loaded corrections file. */
  hasUserEdits: boolean;
}

/** The selected figure, with the geometry that is needed to draw and edit it. */
export interface SelectedFigure extends FigureInfo, Drawing {
  /** The sides that the user has removed by tapping them. */
  dropped: Segment[];
}

/** The result of reading one page and applying the user's changes to it. */
export interface PageResult {
  figures: FigureInfo[];

  /** Whether every figure was read, as by `--each`, or only the main one. */
  isEach: boolean;
  crop: Box | null;

  /** A fault in the file that may have hidden a figure, in words. */
  flaw?: string;

  /** For each change that is in effect, the reason why it failed, or null if it succeeded. */
  changeErrors: (string | null)[];

  /** Messages that say why some saved corrections no longer apply. */
  staleCorrections: string[];

  /** The page's corrected figures as the text of a corrections file, or "" if there are none. */
  saved: string;
}

/** All that the page needs to show the current page and its selected figure. */
export interface View {
  pageResult: PageResult;
  selected: SelectedFigure | null;
}

/** A picture for display. Positions refer to `size`; the bitmap may have fewer pixels. */
export interface Picture {
  bitmap: ImageBitmap;
  size: Point;
}

/**
 * What can be saved. "picture", "sheet" and "animation" show one figure's shapes, "page" is one page with its answers,
 * and "key" (the answer key) and "corrections" cover the whole file.
 */
export type ExportFormat = "picture" | "sheet" | "animation" | "page" | "key" | "corrections";

/** The magic square form, as the user filled it in. It is stored as part of a `Work`. */
export interface MagicSquare {
  cells: string[][];
  sum: string;

  /** Extra rules, separated by semicolons. */
  rules: string;
  hasDiagonals: boolean;

  /** Whether the cells must be 1, 2, 3 and so on, once each. */
  isNormal: boolean;
}

/** What sort of puzzle to generate. A field that is empty or null is chosen at random from the seed. */
export interface PuzzleRequest {
  family: string;
  kind: string;
  answer: number | null;
  seed: number;
}

/** The jobs that the worker can do. Its only state is a cache, so it can be replaced between any two jobs. */
export interface Jobs {
  /** Resolves when the WebAssembly module is loaded. */
  ready(): Promise<null>;

  /** Opens the file. Returns a document's number of pages, or null for a single picture or figure. */
  open(work: Work): Promise<number | null>;

  /** The picture of the current page, or null if it has none. */
  picture(work: Work): Promise<Picture | null>;
  pageResult(work: Work, page: number): Promise<PageResult>;
  view(work: Work): Promise<View>;

  /** Parses a question in words. Returns null if it names nothing that can be counted or solved. */
  ask(question: string): Promise<Asked | null>;

  /** The title and page numbers in a corrections file. Fails if the text is not such a file. */
  contents(corrections: string): Promise<Contents>;

  /** The selected figure's shapes, in the order in which they are shown one by one. */
  steps(work: Work): Promise<Step[]>;

  /** Makes a file to save or share. `failures` has the error of each page that is known to be unreadable. */
  exportFile(work: Work, format: ExportFormat, failures: Map<number, string>): Promise<Blob>;
  matches(work: Work, task: MatchOrder): Promise<MatchOutcome>;
  matchPicture(work: Work, task: MatchOrder): Promise<Blob>;

  /** Reads the numbers in the selected figure's cells. Returns null if the figure is not a grid. */
  numbers(work: Work): Promise<Numbers | null>;
  magic(square: MagicSquare): Promise<MagicOutcome>;
  magicPicture(work: Work, square: MagicSquare, solution: number): Promise<Blob>;
  make(request: PuzzleRequest): Promise<{ png: Blob; kind: string }>;
  worksheet(request: PuzzleRequest, puzzles: number): Promise<{ html: Blob; puzzles: number }>;
}

/** A message from the page to the worker. */
export interface JobRequest {
  job: keyof Jobs;
  inputs: unknown[];
}

/**
 * A message from the worker to the page. `progress` says what a long job is doing. After a `fatal` error the worker
 * must be replaced.
 */
export type JobReply = { result: unknown } | { progress: string } | { error: string; fatal: boolean };
