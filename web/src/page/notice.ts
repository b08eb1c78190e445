// What the page has to say about the user's last step. It stands in the flow of the page, and so covers nothing.

import { button, part } from "./dom.js";

/** The form that was sent last, unless the user has turned to something else since. */
let form: Element | undefined;
addEventListener("submit", ({ target }) => (form = target as Element), true);
addEventListener("click", ({ target }) => form?.contains(target as Node) || (form = undefined), true);

/** Shows what went wrong, or nothing: below the form that it is about, or else beside the buttons. */
export function complain(words: string): void {
  const trouble = part("trouble");
  trouble.textContent = words;
  if (!words) return;
  if (form?.getClientRects().length) form.after(trouble);
  else (part("dock").getClientRects().length ? part("dock") : part("main")).prepend(trouble);
  if (trouble.parentElement !== part("dock")) trouble.scrollIntoView({ block: "nearest" });
}

/** Shows a remark, or none. It may offer one thing to do about it. */
export function remark(words: string, offer?: { words: string; act(): unknown }): void {
  const act = (): unknown => (remark(""), offer?.act());
  part("remark").replaceChildren(...(words ? [words] : []), ...(offer ? [" ", button("link", act, offer.words)] : []));
}
