// Helpers that find and create DOM elements and attach handlers. Strings are always inserted as text, never as HTML.

/** The element with this id. Throws if there is none. */
export function byId<T extends Element = HTMLElement>(id: string): NoInfer<T> {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function createElement<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Runs `action` when the element with this id is clicked, unless `setEnabled` has disabled it. */
export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && void action());
}

/**
 * How long a group of buttons ignores presses after an action, in milliseconds. A lower value lets a slow double tap
 * through; a higher one loses a quick second answer.
 */
const DOUBLE_TAP_MS = 500;

/** Runs `action`, unless another action in `group` is running or ended less than `DOUBLE_TAP_MS` ago. */
export async function ignoringDoubleTap(group: HTMLElement, action: () => unknown): Promise<void> {
  if (group.classList.contains("debouncing")) return;
  group.classList.add("debouncing");
  try {
    await action();
  } finally {
    setTimeout(() => group.classList.remove("debouncing"), DOUBLE_TAP_MS);
  }
}

/** Runs `action` in place of the browser's own handling when the form with this id is submitted. */
export function onSubmit(id: string, action: () => unknown): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** The value of an input or a select. */
export const valueOf = (id: string): string => byId<HTMLInputElement>(id).value;

export function createButton(
  className: string,
  action: () => unknown,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const element = createElement("button", className, ...children);
  element.addEventListener("click", () => void action());
  return element;
}

/** Enables or greys out a button. It stays focusable, so that keyboard users do not lose their place. */
export function setEnabled(id: string, isEnabled: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Has a screen reader speak a message. */
export function announce(message: string): void {
  byId("announcement").textContent = message;
}
