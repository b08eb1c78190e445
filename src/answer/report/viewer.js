"use strict";

// A drag shorter than this, in CSS pixels, is a tap.
const SWIPE = 30;

const part = (id) => document.getElementById(id);
const viewer = part("viewer");
let chapters = [];
let kind = 0;
// 0 shows the total; n shows the nth shape.
let position = 0;

function openCard(opener) {
  const card = opener.closest("article");
  const picture = opener.querySelector("img");
  chapters = JSON.parse(opener.dataset.chapters);
  part("name").textContent = card.querySelector("h3").textContent;
  part("stage").setAttribute("viewBox", `0 0 ${picture.getAttribute("width")} ${picture.getAttribute("height")}`);
  part("picture").setAttribute("href", picture.src);
  const remarks = card.querySelectorAll(chapters.length ? "figure, .note" : "figure, .counts, .note");
  part("remarks").replaceChildren(...[...remarks].map((remark) => remark.cloneNode(true)));
  part("kinds").replaceChildren(...chapters.map(kindButton));
  part("controls").hidden = !chapters.length;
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

// Both arguments wrap round.
function show(newKind, newPosition) {
  const wrap = (value, length) => (value + length) % length;
  kind = wrap(newKind, chapters.length || 1);
  const { title = "", sum = "", caveat = "", steps = [] } = chapters[kind] ?? {};
  position = wrap(newPosition, steps.length + 1);
  const [count, detail, colour, path] = steps[position - 1] ?? [title, sum, "", ""];

  part("count").textContent = count;
  part("whole").textContent = position ? `of ${title}` : "";
  part("detail").textContent = detail;
  part("caveat").textContent = caveat;
  part("halo").setAttribute("d", path);
  part("shape").setAttribute("d", path);
  part("shape").style.color = colour;
  Object.assign(part("slider"), { max: steps.length, value: position });
  [...part("kinds").children].forEach((button, index) => button.setAttribute("aria-pressed", index === kind));
}

const step = (by) => show(kind, position + by);

const keys = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  ArrowDown: () => show(kind + 1, 0),
  ArrowUp: () => show(kind - 1, 0),
  Home: () => show(kind, 0),
  End: () => show(kind, -1),
};

document.addEventListener("click", ({ target }) => {
  const opener = target.closest(".open");
  if (opener) openCard(opener);
});
document.addEventListener("keydown", (event) => {
  if (!viewer.open || event.altKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
part("close").addEventListener("click", () => viewer.close());
viewer.addEventListener("close", () => history.state === "viewer" && !viewer.open && history.back());
addEventListener("popstate", () => history.state !== "viewer" && viewer.close());
part("back").addEventListener("click", () => step(-1));
part("next").addEventListener("click", () => step(1));
part("slider").addEventListener("input", ({ target }) => show(kind, target.valueAsNumber));

let pressedAt = 0;
part("stage").addEventListener("pointerdown", ({ clientX }) => (pressedAt = clientX));
part("stage").addEventListener("pointerup", ({ clientX, button }) => {
  if (button === 0) step(clientX - pressedAt > SWIPE ? -1 : 1);
});

addEventListener("beforeprint", () => viewer.close());
