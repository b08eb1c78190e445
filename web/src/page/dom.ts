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

/** How long buttons rest after a press, in milliseconds. Less lets a slow double tap through; more loses a quick answer. */
const DOUBLE_TAP = 500;

/** Runs `action` unless the buttons in `group` are resting, as they do until the last action and any double tap are over. */
export async function once(group: HTMLElement, action: () => unknown): Promise<void> {
  if (group.classList.contains("resting")) return;
  group.classList.add("resting");
  try {
    await action();
  } finally {
    setTimeout(() => group.classList.remove("resting"), DOUBLE_TAP);
  }
}

export function onSubmit(id: string, action: () => unknown): void {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** The value of an input or a select. */
export const valueOf = (id: string): string => part<HTMLInputElement>(id).value;

export function button(className: string, action: () => unknown, ...children: (Node | string)[]): HTMLButtonElement {
  const made = make("button", className, ...children);
  made.addEventListener("click", () => void action());
  return made;
}

/** Greys a button out and leaves it focusable, so that the keyboard does not lose its place. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Tells a screen reader. */
export function announce(words: string): void {
  part("spoken").textContent = words;
}
