// The first half of the HTML report's script; cards.js follows it. Clicking a card's picture opens a dialog that steps
// through the figure's shapes by button, slider, key, tap or swipe.

"use strict";

/**
 * A drag to the right of more than this, in CSS pixels, steps back; anything else steps forward. A lower value takes a
 * shaky tap for a swipe; a higher one misses short swipes.
 */
const MIN_SWIPE_PX = 30;

const byId = (id) => document.getElementById(id);
const viewer = byId("viewer");

/** The open card's data: for each kind of shape, its title, its sum and a step for each shape. */
let chapters = [];
let kindIndex = 0;

/** The step that is showing: 0 for the total, and n for the nth shape. */
let position = 0;

/** Opens the viewer on the card whose picture button is `opener`. */
function openCard(opener) {
  const card = opener.closest("article");
  const picture = opener.querySelector("img");
  chapters = JSON.parse(opener.dataset.chapters);
  byId("name").textContent = card.querySelector("h3").textContent;
  byId("stage").setAttribute("viewBox", `0 0 ${picture.getAttribute("width")} ${picture.getAttribute("height")}`);
  byId("picture").setAttribute("href", picture.src);
  const remarks = card.querySelectorAll(chapters.length ? "figure, .note" : "figure, .counts, .note");
  byId("remarks").replaceChildren(...[...remarks].map((remark) => remark.cloneNode(true)));
  byId("kinds").replaceChildren(...chapters.map(kindButton));
  byId("controls").hidden = !chapters.length;
  show(0, 0);
  viewer.showModal();
  // So that Back closes the viewer, and does not leave the page.
  history.pushState("viewer", "");
}

function kindButton(chapter, index) {
  const button = document.createElement("button");
  button.textContent = chapter.title;
  button.addEventListener("click", () => show(index, 0));
  return button;
}

/** Shows one step of one kind of shape. Both indices wrap around. */
function show(newKind, newPosition) {
  const wrap = (value, length) => (value + length) % length;
  kindIndex = wrap(newKind, chapters.length || 1);
  const { title = "", sum = "", caveat = "", steps = [] } = chapters[kindIndex] ?? {};
  position = wrap(newPosition, steps.length + 1);
  const [count, detail, colour, path] = steps[position - 1] ?? [title, sum, "", ""];

  byId("count").textContent = count;
  byId("whole").textContent = position ? `of ${title}` : "";
  byId("detail").textContent = detail;
  byId("caveat").textContent = caveat;
  byId("halo").setAttribute("d", path);
  byId("shape").setAttribute("d", path);
  byId("shape").style.color = colour;
  Object.assign(byId("slider"), { max: steps.length, value: position });
  [...byId("kinds").children].forEach((button, index) => button.setAttribute("aria-pressed", index === kindIndex));
}

const step = (by) => show(kindIndex, position + by);

const KEY_ACTIONS = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  ArrowDown: () => show(kindIndex + 1, 0),
  ArrowUp: () => show(kindIndex - 1, 0),
  Home: () => show(kindIndex, 0),
  End: () => show(kindIndex, -1),
};

document.addEventListener("click", ({ target }) => {
  const opener = target.closest(".open");
  if (opener) openCard(opener);
});
document.addEventListener("keydown", (event) => {
  if (!viewer.open || event.altKey || event.metaKey || !Object.hasOwn(KEY_ACTIONS, event.key)) return;
  event.preventDefault();
  KEY_ACTIONS[event.key]();
});
byId("close").addEventListener("click", () => viewer.close());
viewer.addEventListener("close", () => history.state === "viewer" && !viewer.open && history.back());
addEventListener("popstate", () => history.state !== "viewer" && viewer.close());
byId("back").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("slider").addEventListener("input", ({ target }) => show(kindIndex, target.valueAsNumber));

let pointerDownX = 0;
byId("stage").addEventListener("pointerdown", ({ clientX }) => (pointerDownX = clientX));
byId("stage").addEventListener("pointerup", ({ clientX, button }) => {
  if (button === 0) step(clientX - pointerDownX > MIN_SWIPE_PX ? -1 : 1);
});

addEventListener("beforeprint", () => viewer.close());
