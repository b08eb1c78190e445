// The cards as a whole: their index, the search, and what a printed key shows of them.

const place = (card) => Number(card.style.getPropertyValue("--place"));
const cards = [...document.querySelectorAll("article")].sort((a, b) => place(a) - place(b));
const entries = cards.map((card) => {
  const [entry, link] = ["li", "a"].map((tag) => document.createElement(tag));
  card.id = `card-${place(card)}`;
  link.href = `#${card.id}`;
  link.textContent = card.querySelector("h3").textContent;
  entry.append(link, " ", card.querySelector("p").textContent);
  part("entries").append(entry);
  return entry;
});

const plain = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
const texts = entries.map((entry, index) => plain(`${entry.textContent} ${cards[index].querySelector("mark").textContent}`));
// The words that follow a count, so that "5 squares" is sought as one thing.
const nouns = new Set([...document.querySelectorAll(".counts")].flatMap(({ textContent }) => textContent.match(/[a-z]+/g) ?? []));

// Every term must be found, in any order. A number with its word is found whole: "page 2" is not on page 21.
function patternsOf(wanted) {
  const terms = wanted.match(new RegExp(`(?:page|figure|question) \\d+\\b|\\d[\\d,]* (?:${[...nouns, "$"].join("|")})\\b|no figure|\\S+`, "g")) ?? [];
  return terms.map((term) => {
    const literal = term.replace(/,$/, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    return new RegExp(term.includes(" ") || term === "sure" ? `(^| )${literal}(?!\\d)` : literal);
  });
}

// The fewest cards that call for a layout in print, the characters of working that it has room for, and its columns and rows.
const LAYOUTS = [[0, Infinity, 1, 2], [3, 1400, 2, 2], [5, 650, 2, 3], [7, 200, 3, 3]];
const workings = cards.map((card) => [...card.querySelectorAll(".working")].reduce((sum, { textContent }) => sum + textContent.length, 0));
const hint = part("hint").textContent;

function search() {
  const wanted = part("search").value.trim();
  const patterns = patternsOf(plain(wanted));
  cards.forEach((card, index) => {
    card.hidden = entries[index].hidden = !patterns.every((pattern) => pattern.test(texts[index]));
  });
  for (const section of document.querySelectorAll("section")) section.hidden = !section.querySelector("article:not([hidden])");
  const found = cards.filter((card) => !card.hidden).length;
  part("hint").textContent = wanted ? `${found} of ${cards.length} found` : hint;
  part("filter").textContent = `Only the ${found} of ${cards.length} found by the search “${wanted}”`;
  part("filter").hidden = !wanted;
  // Few cards, or wordy ones, are printed larger, so that they too fill their sheets.
  const longest = cards.reduce((most, card, index) => Math.max(most, card.hidden ? 0 : workings[index]), 0);
  const [, , columns, rows] = LAYOUTS.findLast(([fewest, room]) => found >= fewest && longest <= room) ?? LAYOUTS[0];
  document.body.style.cssText = `--columns: ${columns}; --rows: ${rows}`;
}

part("search").addEventListener("input", search);
search();

// The key of one document names its pages and figures, and not the file over and over.
const files = cards.map((card) => {
  const heading = card.querySelector("h3");
  const name = heading.lastChild?.textContent.match(/^.*, (?=page \d+(, figure \d+|, question .+)?$)/)?.[0];
  if (!name) return undefined;
  heading.lastChild.replaceWith(Object.assign(document.createElement("span"), { className: "file", textContent: name }), heading.lastChild.textContent.slice(name.length));
  return (heading.querySelector(".folder")?.textContent ?? "") + name;
});
document.body.classList.toggle("one-file", files.every((file) => file && file === files[0]));

part("print").addEventListener("click", () => print());
part("retitle").addEventListener("click", () => {
  document.title = part("heading").textContent = prompt("The title of this key", document.title)?.trim() || document.title;
});
