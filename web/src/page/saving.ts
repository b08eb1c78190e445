// Saves or shares the proof.

import type { Form } from "../protocol.js";
import { make, onClick, part } from "./dom.js";

const ENDINGS: Record<Form, string> = { picture: "answer.png", sheet: "sheet.png", animation: "answer.gif" };

export interface Proof {
  blob: Blob;
  /** The name of the user's file. */
  source: string;
  /** "40 squares" */
  words: string;
}

/** `prove` gives nothing if it failed, and has said why. */
export function followSaving(prove: (form: Form) => Promise<Proof | undefined>): void {
  const made = async (): Promise<{ file: File; text: string } | undefined> => {
    const form = part<HTMLSelectElement>("form").value as Form;
    const proof = await prove(form);
    if (!proof) return undefined;
    const name = `${proof.source.replace(/\.[^.]*$/, "")}.${ENDINGS[form]}`;
    return { file: new File([proof.blob], name, { type: proof.blob.type }), text: proof.words };
  };
  onClick("save", async () => {
    const proof = await made();
    if (proof) save(proof.file);
  });
  part("share").hidden = !navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });
  onClick("share", async () => {
    const proof = await made();
    if (!proof) return;
    // A browser refuses to share if the drawing took too long after the tap.
    await navigator.share({ files: [proof.file], text: proof.text }).catch((error: Error) => {
      if (error.name !== "AbortError") save(proof.file);
    });
  });
}

let address = "";

function save(file: File): void {
  URL.revokeObjectURL(address);
  address = URL.createObjectURL(file);
  Object.assign(make("a", ""), { href: address, download: file.name }).click();
}
