// The errors that gridcount throws. A picture with no figure throws none: its answer has the status `no_figure`.

/** The base of all of gridcount's errors. */
export class GridcountError extends Error {
  override name = "GridcountError";
}

/** An option has a wrong value, or two options conflict. */
export class OptionError extends GridcountError {
  override name = "OptionError";
}

/** The input is not a picture or a figure file that can be read. */
export class InputError extends GridcountError {
  override name = "InputError";
}

/** A correction cannot be made, or saved corrections cannot be read. */
export class CorrectionError extends GridcountError {
  override name = "CorrectionError";
}

/** A puzzle cannot be solved or made as it was asked. */
export class PuzzleError extends GridcountError {
  override name = "PuzzleError";
}

const CLASSES: Record<string, typeof GridcountError> = { OptionError, InputError, CorrectionError, PuzzleError };

/** Makes an error of the text `ClassName: message`, which is what the WebAssembly module throws. */
export function errorFromText(text: string): GridcountError {
  const separator = text.indexOf(": ");
  return new (CLASSES[text.slice(0, separator)] ?? GridcountError)(text.slice(separator + 2));
}
