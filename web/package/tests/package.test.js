// Tests the installed npm package in Node against the command. `.ci/packages` runs it outside the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as gridcount from "gridcount";

const repository = process.env.GRIDCOUNT_REPOSITORY;
const sample = (name) => join(repository, "samples", name);
const plain = (value) => JSON.parse(JSON.stringify(value));
const isPng = (bytes) => Buffer.from(bytes).subarray(1, 4).toString() === "PNG";
const runCommand = (...words) => String(spawnSync(join(repository, "target/release/gridcount"), words).stdout).trim();

function command(...words) {
  const lines = runCommand(...words, "--json", ...(words[0] === "make" ? [] : ["--no-image"])).split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** A grid of 3 by 3 cells, or with `hasLines` false a blank page, as a canvas would give it. */
function pixels(hasLines) {
  const isInk = (x, y) => Math.min(x, y) >= 59 && Math.max(x, y) <= 241 && ((x + 1) % 60 < 3 || (y + 1) % 60 < 3);
  const data = new Uint8ClampedArray(300 * 300 * 4).fill(255);
  for (let at = 0; hasLines && at < 300 * 300; at++) {
    if (isInk(at % 300, Math.floor(at / 300))) data.fill(0, 4 * at, 4 * at + 3);
  }
  return { width: 300, height: 300, data };
}

test("it has the command's version, and the third-party licences", () => {
  const { version } = JSON.parse(readFileSync("node_modules/gridcount/package.json"));
  assert.equal(runCommand("--version"), `gridcount ${version}`);
  assert.match(readFileSync("node_modules/gridcount/dist/THIRD-PARTY-LICENSES.txt", "utf8"), /Mozilla Public License/);
});

test("an answer's JSON is the command's line", async () => {
  const ask = "How many 2x2 squares?";
  const answer = await gridcount.answer(sample("photo.jpg"), { ask });
  assert.deepEqual([plain(answer)], command(sample("photo.jpg"), "--ask", ask));
  assert.deepEqual([answer.status, answer.counts.squares, answer.reply], ["sure", 40, answer.toJSON().asked.answer]);
  assert.ok(isPng(answer.png()) && isPng(answer.sheet()));
  assert.deepEqual(plain(await gridcount.answerEach(sample("worksheet.svg"))), command(sample("worksheet.svg"), "--each"));
});

test("an input may be bytes, a Blob or pixels, and no figure is a status", async () => {
  const bytes = readFileSync(sample("grid.txt"));
  for (const input of [bytes, new Uint8Array(bytes).buffer, new Blob([bytes]), pixels(true)]) {
    assert.equal((await gridcount.answer(input)).counts.squares, 14);
  }
  const blank = await gridcount.answer(pixels(false));
  assert.deepEqual([blank.status, blank.counts], ["no_figure", {}]);
  assert.throws(() => blank.png(), gridcount.GridcountError);
});

test("mistakes throw typed errors", async () => {
  await assert.rejects(gridcount.answer(new Uint8Array([1, 0, 255])), gridcount.InputError);
  await assert.rejects(gridcount.answer(42), TypeError);
  await assert.rejects(gridcount.answer(pixels(true), { shapes: "pentagons" }), gridcount.OptionError);
  await assert.rejects(gridcount.answer(pixels(true), { shape: "squares" }), /OptionError: shape: unknown field/);
  await assert.rejects(gridcount.answer(pixels(true), { effort: NaN }), gridcount.OptionError);
  const answer = await gridcount.answer(pixels(true));
  assert.throws(() => answer.flip(7), gridcount.CorrectionError);
});

test("a corrected answer is the command's, can be saved, and outlives its place in memory", async () => {
  const path = sample("forty-squares.png");
  const bytes = readFileSync(path);
  const corrected = (await gridcount.answer(bytes)).drop(122, 168).add(77, 77, 442, 442);
  assert.deepEqual([{ ...plain(corrected), file: path }], command(path, "--drop=122,168", "--add=77,77,442,442"));
  const picture = corrected.png();

  bytes.fill(0);
  for (let other = 0; other < 10; other++) await gridcount.answer(sample("grid.txt"));
  assert.deepEqual(corrected.png(), picture);
  const restored = await gridcount.answer(path, { corrections: gridcount.correctionsJson(corrected) });
  assert.deepEqual(restored.counts, corrected.counts);
});

test("matchstick puzzles and magic squares are solved as by the command", async () => {
  const [sticks, square] = [sample("five-squares.jpg"), sample("birthday-square.jpg")];
  const moved = await gridcount.matches(sticks, { move: 2, squares: 4 });
  assert.deepEqual([plain(moved)], command("matches", sticks, "--move=2", "--squares=4"));
  const completed = await gridcount.magic(square, { sum: 65 });
  assert.deepEqual([plain(completed)], command("magic", square, "--sum=65"));
  assert.ok(isPng(moved.png()) && isPng(completed.png()));
});

test("new puzzles are the command's, and have their answers", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const lines = command("make", "--count=2", "--squares=5..30", "--seed=7", "--out", folder);
  const counts = [];
  for await (const puzzle of gridcount.make(2, { shape: "squares", answers: [5, 30], seed: 7 })) {
    assert.equal((await gridcount.answer(puzzle.png(), { ask: puzzle.question })).reply, puzzle.answer);
    counts.push(puzzle.counts);
  }
  assert.deepEqual(counts, lines.map((line) => line.counts));
  assert.match(await gridcount.worksheet(1, { title: "Class <4>" }), /Class &#60;4&#62;/);
});
