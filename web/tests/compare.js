// How often the page gives the command's counts and status: node web/tests/compare.js [--each] [--least PERCENT] FOLDER...
// A file agrees if all its figures do. Without --each, a picture that opens as a worksheet is held against the command
// both ways. With --blind no file is named.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { command, DESKTOP, give, press, site, verdict, verdictIn, verdicts } from "./support.js";

const options = { each: { type: "boolean" }, blind: { type: "boolean" }, least: { type: "string", default: "100" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const lines = command(...(values.each ? ["--each"] : []), ...positionals);
const files = [...new Set(lines.map(({ file }) => file))];

async function bothWays(page, file) {
  await give(page, { name: basename(file), buffer: readFileSync(file) });
  const [isEach, all] = [(await page.getAttribute("#each", "data-each")) === "true", lines.filter((line) => line.file === file)];
  // A damaged page has a line too, and no number.
  const theirs = all.some(({ number }) => number) ? all.filter(({ number }) => number) : all;
  if (values.each && !isEach && (await page.isVisible("#each"))) await press(page, "#each");
  const own = await verdicts(page);
  if (values.each || !isEach || !(await page.isVisible("#each"))) return [own, theirs.map(verdictIn)];
  await press(page, "#each");
  return [[...own, await verdict(page)], [...command("--each", file), ...theirs].map(verdictIn)];
}

const { visit, close } = await site();
let same = 0;
await visit(DESKTOP, async (page) => {
  for (const file of files) {
    const [own, theirs] = await bothWays(page, file);
    if (isDeepStrictEqual(own, theirs)) same++;
    else if (!values.blind) console.log(`${file}:\n  page    ${JSON.stringify(own)}\n  command ${JSON.stringify(theirs)}`);
  }
});
await close();
console.log(`${same} of ${files.length} files are the same`);
process.exitCode = 100 * same >= Number(values.least) * files.length ? 0 : 1;
