// How often the page gives the command's counts: node web/tests/compare.js FOLDER [LEAST-PERCENT]
import { command, DESKTOP, give, site } from "./support.js";

const [folder, least = 0] = process.argv.slice(2);
const answers = command("--no-image", folder);
const { visit, close } = await site();
let same = 0;
await visit(DESKTOP, async (page) => {
  for (const { file, counts } of answers) {
    await give(page, file);
    const isCounted = (await page.isVisible("#count")) && !(await page.isVisible("#trouble"));
    const own = isCounted ? (await page.locator("#kinds b").allInnerTexts()).map((count) => count.replaceAll(",", "")) : [];
    const theirs = Object.values(counts ?? {});
    if (String(own) === String(theirs)) same++;
    else console.log(`${file}: ${own} on the page, ${theirs} by the command`);
  }
});
await close();
console.log(`${same} of ${answers.length} are the same`);
process.exitCode = 100 * same >= Number(least) * answers.length ? 0 : 1;
