// Shows a solved matchstick puzzle or magic square in place of the count, both in the headline and in what is saved or
// shared.

import { byId } from "./dom.js";

export interface Solution {
  headline: string;
  detail: string;

  /** Makes the picture to save or share. */
  file(): Promise<File>;
}

/** Each panel's solution, by the panel's id, oldest first. */
const solutions = new Map<string, Solution>();

/** The newest solution, which is the one in the headline. */
export const currentSolution = (): Solution | undefined => [...solutions.values()].at(-1);

/** Sets or clears the solution of one panel, and updates the headline. */
export function showSolution(panelId: string, solution: Solution | undefined): void {
  solutions.delete(panelId);
  if (solution) solutions.set(panelId, solution);
  const shown = currentSolution();
  document.body.classList.toggle("solved", shown !== undefined);
  byId("solved-headline").textContent = shown?.headline ?? "";
  byId("solved-detail").textContent = shown?.detail ?? "";
}
