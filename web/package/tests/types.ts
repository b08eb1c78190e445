// Compiled against the installed package, to check that its types can be found and are not `any`.
import { answer, make, matches, type Status } from "gridcount";

const result = await answer(new Uint8Array(), { ask: "How many squares?", crop: [0, 0, 100, 100] });
export const status: Status = result.drop(1, 2).status;
export const removed: number[][] | undefined = (await matches(result, { fewest: true })).solutions?.[0].removed;
for await (const puzzle of make(2, { answers: [5, 30] })) puzzle.svg().trim();

// @ts-expect-error There is no such option.
await answer("photo.jpg", { question: "How many squares?" });
