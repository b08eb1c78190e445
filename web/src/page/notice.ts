// Error messages and notices about the user's last action. They are part of the page's layout, so they cover nothing.

import { byId, createButton } from "./dom.js";

/** The form that was submitted last, unless the user has since clicked elsewhere. */
let lastForm: Element | undefined;
addEventListener("submit", ({ target }) => (lastForm = target as Element), true);
addEventListener("click", ({ target }) => lastForm?.contains(target as Node) || (lastForm = undefined), true);

/** Shows an error below the form that caused it, or else above the buttons. An empty message clears it. */
export function showError(message: string): void {
  const errorBox = byId("error");
  errorBox.textContent = message;
  if (!message) return;
  if (lastForm?.getClientRects().length) {
    lastForm.after(errorBox);
  } else {
    (byId("dock").getClientRects().length ? byId("dock") : byId("main")).prepend(errorBox);
  }
  if (errorBox.parentElement !== byId("dock")) errorBox.scrollIntoView({ block: "nearest" });
}

/** Shows a notice, with an optional button such as Undo. An empty message clears it. */
export function showNotice(message: string, offer?: { label: string; act(): unknown }): void {
  const acceptOffer = (): unknown => (showNotice(""), offer?.act());
  byId("notice").replaceChildren(
    ...(message ? [message] : []),
    ...(offer ? [" ", createButton("link", acceptOffer, offer.label)] : []),
  );
}
