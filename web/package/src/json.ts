// The types of the command's JSON. gridcount's manual describes every key; those that are not listed here are `unknown`.

/** `unsure` means that there are doubts. `error` is for one bad page among several. */
export type Status = "sure" | "unsure" | "no_figure" | "error";

/** The total of each shape, by its plural name. A count that was cut short is null. */
export type Counts = Partial<Record<string, number | null>>;

interface ResultJson {
  file: string;
  status: Status;
  doubts: string[];
  notes: string[];
  error?: string;
  [key: string]: unknown;
}

export interface DoubtJson {
  /** What `Answer.flip` takes. */
  number: number;
  kind: string;
  question: string;
  /** How the counts answer the question. */
  is_yes: boolean;
  /** The counts with the other answer, if they are known. */
  otherwise: Counts | null;
  place: [x1: number, y1: number, x2: number, y2: number];
  [key: string]: unknown;
}

export interface CountJson extends ResultJson {
  counts: Counts | null;
  asked?: { question: string | null; understood: string | null; answer: number | string | null; unknown_words: string[] };
  page?: number;
  number?: number | null;
  box?: [x: number, y: number, width: number, height: number];
  doubt_details?: DoubtJson[];
  sizes?: Record<string, { size: string; count: number; tilted: boolean }[]>;
  working?: Record<string, { steps: string[]; sum: string }>;
}

/** These keys are absent if no figure was found. */
export interface SolutionsJson<Solution> extends ResultJson {
  outcome?: "none" | "one" | "several" | "endless" | "cut_short";
  solution_count?: number | null;
  solutions?: Solution[];
}

type Match = [x1: number, y1: number, x2: number, y2: number];
export type MatchJson = SolutionsJson<{ removed: Match[]; added: Match[]; repeat: boolean }>;
export type MagicJson = SolutionsJson<{ cells: number[][]; sum: number }>;

export interface MadeJson {
  number: number;
  kind: string;
  shape: string;
  counts: Counts;
  seed: number;
  working: { steps: string[]; sum: string };
  choices?: number[];
  shaded?: string;
}
