// Checks how often the page gives the same counts and status as the command. Usage: node web/tests/compare.js [--each]
// [--blind] [--least PERCENT] FOLDER... A file agrees if all its figures do. Without --each, a picture that opens as a
// worksheet is compared both figure by figure and by its main figure. With --blind no file is named.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import {
  commandResult,
  DESKTOP,
  openFile,
  pageResult,
  pageResults,
  press,
  runCommand,
  startBrowser,
} from "./support.js";

const options = { each: { type: "boolean" }, blind: { type: "boolean" }, least: { type: "string", default: "100" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const lines = runCommand(...(values.each ? ["--each"] : []), ...positionals);
const files = [...new Set(lines.map(({ file }) => file))];

/** The page's results for a file, and the command's. */
async function pageAndCommandResults(page, file) {
  await openFile(page, { name: basename(file), buffer: readFileSync(file) });
  const isEach = (await page.getAttribute("#each", "data-each")) === "true";
  const all = lines.filter((line) => line.file === file);
  // A damaged page has a line too, and no number.
  const fromCommand = all.some(({ number }) => number) ? all.filter(({ number }) => number) : all;
  if (values.each && !isEach && (await page.isVisible("#each"))) await press(page, "#each");
  const fromPage = await pageResults(page);
  if (values.each || !isEach || !(await page.isVisible("#each"))) {
    return [fromPage, fromCommand.map(commandResult)];
  }
  await press(page, "#each");
  return [[...fromPage, await pageResult(page)], [...runCommand("--each", file), ...fromCommand].map(commandResult)];
}

const { visit, close } = await startBrowser();
let agreeing = 0;
await visit(DESKTOP, async (page) => {
  for (const file of files) {
    const [fromPage, fromCommand] = await pageAndCommandResults(page, file);
    if (isDeepStrictEqual(fromPage, fromCommand)) {
      agreeing++;
    } else if (!values.blind) {
      console.log(`${file}:\n  page    ${JSON.stringify(fromPage)}\n  command ${JSON.stringify(fromCommand)}`);
    }
  }
});
await close();
console.log(`${agreeing} of ${files.length} files are the same`);
process.exitCode = 100 * agreeing >= Number(values.least) * files.length ? 0 : 1;
