// The second half of the HTML report's script, after viewer.js. It builds the index of the cards (one for each figure),
// runs the search box, and picks the layout and headings for printing.

const orderOf = (card) => Number(card.style.getPropertyValue("--place"));
const cards = [...document.querySelectorAll("article")].sort((a, b) => orderOf(a) - orderOf(b));
const indexEntries = cards.map((card) => {
  const [entry, link] = ["li", "a"].map((tag) => document.createElement(tag));
  card.id = `card-${orderOf(card)}`;
  link.href = `#${card.id}`;
  link.textContent = card.querySelector("h3").textContent;
  entry.append(link, " ", card.querySelector("p").textContent);
  byId("entries").append(entry);
  return entry;
});

const normalise = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
const searchTexts = indexEntries.map((entry, index) =>
  normalise(`${entry.textContent} ${cards[index].querySelector("mark").textContent}`),
);

/** The words that follow a count, so that "5 squares" is searched for as one term. */
const nouns = new Set(
  [...document.querySelectorAll(".counts")].flatMap(({ textContent }) => textContent.match(/[a-z]+/g) ?? []),
);

/** One pattern for each term of a query. A number with its word matches whole: "page 2" does not find page 21. */
function searchPatterns(query) {
  const terms =
    query.match(
      new RegExp(`(?:page|figure|question) \\d+\\b|\\d[\\d,]* (?:${[...nouns, "$"].join("|")})\\b|no figure|\\S+`, "g"),
    ) ?? [];
  return terms.map((term) => {
    const literal = term.replace(/,$/, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    return new RegExp(term.includes(" ") || term === "sure" ? `(^| )${literal}(?!\\d)` : literal);
  });
}

/**
 * The print layouts, from largest cards to smallest. One is used if there are at least `minCards` cards, and none has
 * more than `maxWorking` characters of working.
 */
const PRINT_LAYOUTS = [
  { minCards: 0, maxWorking: Infinity, columns: 1, rows: 2 },
  { minCards: 3, maxWorking: 1400, columns: 2, rows: 2 },
  { minCards: 5, maxWorking: 650, columns: 2, rows: 3 },
  { minCards: 7, maxWorking: 200, columns: 3, rows: 3 },
];
const workingLengths = cards.map((card) =>
  [...card.querySelectorAll(".working")].reduce((sum, { textContent }) => sum + textContent.length, 0),
);
const defaultHint = byId("hint").textContent;

/** Shows only the cards that match every term in the search box, and picks the print layout for them. */
function search() {
  const query = byId("search").value.trim();
  const patterns = searchPatterns(normalise(query));
  cards.forEach((card, index) => {
    card.hidden = indexEntries[index].hidden = !patterns.every((pattern) => pattern.test(searchTexts[index]));
  });
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
  const found = cards.filter((card) => !card.hidden).length;
  byId("hint").textContent = query ? `${found} of ${cards.length} found` : defaultHint;
  byId("filter").textContent = `Only the ${found} of ${cards.length} found by the search “${query}”`;
  byId("filter").hidden = !query;
  // Few cards, or wordy ones, are printed larger, so that they too fill their sheets.
  const longest = cards.reduce((most, card, index) => Math.max(most, card.hidden ? 0 : workingLengths[index]), 0);
  const fits = ({ minCards, maxWorking }) => found >= minCards && longest <= maxWorking;
  const { columns, rows } = PRINT_LAYOUTS.findLast(fits) ?? PRINT_LAYOUTS[0];
  document.body.style.cssText = `--columns: ${columns}; --rows: ${rows}`;
}

byId("search").addEventListener("input", search);
search();

/**
 * The file name in each card's heading. It is wrapped in a span, so that the key of one document can print without it.
 */
const fileNames = cards.map((card) => {
  const heading = card.querySelector("h3");
  const name = heading.lastChild?.textContent.match(/^.*, (?=page \d+(, figure \d+|, question .+)?$)/)?.[0];
  if (!name) return undefined;
  heading.lastChild.replaceWith(
    Object.assign(document.createElement("span"), { className: "file", textContent: name }),
    heading.lastChild.textContent.slice(name.length),
  );
  return (heading.querySelector(".folder")?.textContent ?? "") + name;
});
document.body.classList.toggle(
  "one-file",
  fileNames.every((file) => file && file === fileNames[0]),
);

byId("print").addEventListener("click", () => print());
byId("retitle").addEventListener("click", () => {
  document.title = byId("heading").textContent =
    prompt("The title of this key", document.title)?.trim() || document.title;
});
