// The ways in which a file arrives: chosen, photographed, pasted, dropped, or one of the samples.

import { onClick, part } from "./dom.js";
import { complain } from "./notice.js";

/** `open` is called at once, even for a file that is still on its way, so that the last one asked for wins. */
export function followIntake(open: (name: string, file: Blob | Promise<Blob>, task?: string) => void, paste: (text: string) => void): void {
  for (const [button, id] of [["choose", "file"], ["snap", "camera"], ["load", "corrections"]] as const) {
    const input = part<HTMLInputElement>(id);
    onClick(button, () => input.click());
    input.addEventListener("change", () => {
      if (input.files?.[0]) open(input.files[0].name, input.files[0]);
      input.value = "";
    });
  }

  const take = (event: Event, data: DataTransfer | null): void => {
    event.preventDefault();
    const text = data?.getData("text/plain").trim();
    // Browsers call every picture from the clipboard image.png.
    if (data?.files[0]) open(event.type === "paste" && data.files[0].name === "image.png" ? pastedName() : data.files[0].name, data.files[0]);
    else if (text && /^\w+:\/\/\S+$/.test(text)) complain("That is a link. Copy or save the picture itself.");
    else if (text) paste(data?.getData("text/plain") ?? "");
  };
  addEventListener("paste", (event) => event.target instanceof HTMLInputElement || take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }

  // A phone has no keys to paste with.
  part("paste").hidden = !navigator.clipboard?.read;
  onClick("paste", async () => {
    const items = await navigator.clipboard.read().catch(() => []);
    for (const item of items) {
      const type = item.types.find((type) => type.startsWith("image/"));
      if (type) return open(pastedName(), item.getType(type));
    }
    complain("No picture could be taken from the clipboard. Copy one first, and allow pasting.");
  });

  const fetched = async (address: string): Promise<Blob> => {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw new Error("the sample could not be fetched");
    return response.blob();
  };
  for (const button of part("samples").querySelectorAll("button")) {
    const { file = "", task } = button.dataset;
    button.addEventListener("click", () => open(file, fetched(`samples/${file}`), task));
  }
}

/** `pasted 2027-01-31 14.05.09.png` */
const pastedName = (): string => `pasted ${new Date().toLocaleString("sv").replaceAll(":", ".")}.png`;
