// What the page and its worker say to each other. Places are in the picture's pixels, or the figure's own unit.

export type Point = readonly [number, number];
export type Side = readonly [Point, Point];
/** The top left and bottom right corners. */
export type Box = readonly [Point, Point];

/** By the plural name of each kind. A count that was cut short is null. */
export type Counts = Record<string, number | null | undefined>;

export interface Doubt {
  number: number;
  what: string;
  place: [number, number, number, number];
  /** Whether there is something to see at that place. */
  local: boolean;
  otherwise: Counts | null;
  /** How it was read, and how else it could be. */
  ways: [string, string] | null;
}

export interface Snapshot {
  /** As in the command's JSON. */
  answer: {
    counts: Counts;
    notes: string[];
    doubt_details: Doubt[];
    sizes: Record<string, { size: string; count: number }[] | undefined>;
  };
  kind: string;
  kinds: { name: string; singular: string }[];
  sides: Side[];
  /** The sides that could be added. */
  gaps: Side[];
  corners: Point[];
  dots: Point[];
  circles: Point[][];
  figures: Box[];
  chosen: number;
  undoable: number;
  redoable: number;
}

export interface Step {
  /** Its place among the sizes. */
  size: number;
  reached: number;
  paths: Point[][];
}

export type Opened = { picture: ImageBitmap; pages: number } | { figure: Snapshot };
export type Form = "picture" | "sheet" | "animation";

/** What the worker does. */
export interface Jobs {
  /** Ends when the library is loaded. */
  ready(): null;
  open(file: Blob, page: number): Promise<Opened>;
  /** Null if there is no figure. */
  read(crop: Box | null): Snapshot | null;
  blank(): Snapshot;
  add(side: Side): Snapshot;
  drop(place: Point): Snapshot;
  settle(doubt: number, isFlipped: boolean): Snapshot;
  travel(by: number): Snapshot;
  choose(figure: number): Snapshot;
  ask(kind: string): Snapshot;
  steps(): Step[];
  proof(form: Form): Blob;
}

export interface Request {
  job: keyof Jobs;
  inputs: unknown[];
}

/** After a `fatal` error the worker is of no more use. */
export type Reply = { result: unknown } | { error: string; fatal: boolean };
