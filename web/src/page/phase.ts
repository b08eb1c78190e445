/** Which part of the page is showing. style.css has the parts that belong to each. */
export type Phase = "start" | "making" | "reading" | "answer" | "none" | "cropping";

export function enter(phase: Phase): void {
  document.body.dataset.phase = phase;
}
