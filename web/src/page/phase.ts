// Switches between the page's screens. style.css shows and hides elements by the body's `data-phase` attribute.

/** The screen that is showing. "none" means that no figure was found. */
export type Phase = "start" | "making" | "reading" | "answer" | "none" | "cropping";

export function setPhase(phase: Phase): void {
  document.body.dataset.phase = phase;
}
