// Reads a picture of a "how many squares?" puzzle, and answers it with proof. It runs in Node and in browsers.

export { Answer, answer, answerEach, correctionsJson, type CountOptions, type EachOptions } from "./answer.js";
export { load } from "./engine.js";
export { CorrectionError, GridcountError, InputError, OptionError, PuzzleError } from "./errors.js";
export type { Box, Input, Pixels } from "./inputs.js";
export type { CountJson, DoubtJson, MadeJson, MagicJson, MatchJson, SolutionsJson, Status } from "./json.js";
export { make, type MakeOptions, type Puzzle, worksheet } from "./make.js";
export { magic, type MagicOptions, matches, type MatchOptions, type Solutions } from "./solve.js";
