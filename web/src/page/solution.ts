// A solved matchstick puzzle or magic square takes the place of the count, in the headline and in what is saved.

import { part } from "./dom.js";

export interface Solution {
  headline: string;
  detail: string;
  file(): Promise<File>;
}

/** By the section that it is from. The latest is shown. */
const solutions = new Map<string, Solution>();

export const solutionShown = (): Solution | undefined => [...solutions.values()].at(-1);

export function showSolution(section: string, solution: Solution | undefined): void {
  solutions.delete(section);
  if (solution) solutions.set(section, solution);
  const shown = solutionShown();
  document.body.classList.toggle("solved", shown !== undefined);
  part("solved-headline").textContent = shown?.headline ?? "";
  part("solved-detail").textContent = shown?.detail ?? "";
}
