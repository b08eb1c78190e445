// Finding and making elements. Text only ever goes in as text.

export function part<T extends Element = HTMLElement>(id: string): NoInfer<T> {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function onClick(id: string, action: () => unknown): void {
  part(id).addEventListener("click", () => part(id).ariaDisabled !== "true" && void action());
}

/** Greys a button out and leaves it focusable, so that the keyboard does not lose its place. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Tells a screen reader. */
export function announce(words: string): void {
  part("spoken").textContent = words;
}

/** Shows what went wrong, or nothing. */
export function complain(words: string): void {
  part("trouble").textContent = words;
  if (words) part("trouble").scrollIntoView({ block: "nearest" });
}
