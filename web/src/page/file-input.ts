// The ways to open a file: the file picker, the camera, pasting, dropping, and the sample buttons.

import { byId, onClick } from "./dom.js";
import { showError } from "./notice.js";

/**
 * Calls `open` for each file and `paste` for pasted or dropped text. `open` is called at once, even while a file is
 * still downloading, so that the last one requested wins.
 */
export function setUpFileInput(
  open: (name: string, file: Blob | Promise<Blob>, task?: string) => void,
  paste: (text: string) => void,
): void {
  for (const [button, id] of [
    ["choose", "file"],
    ["snap", "camera"],
    ["load", "corrections"],
  ] as const) {
    const input = byId<HTMLInputElement>(id);
    onClick(button, () => input.click());
    input.addEventListener("change", () => {
      if (input.files?.[0]) open(input.files[0].name, input.files[0]);
      input.value = "";
    });
  }

  const handleTransfer = (event: Event, data: DataTransfer | null): void => {
    event.preventDefault();
    const text = data?.getData("text/plain").trim();
    const file = data?.files[0];
    // Browsers call every picture from the clipboard image.png.
    const isUnnamed = event.type === "paste" && file?.name === "image.png";
    if (file) {
      open(isUnnamed ? pastedName() : file.name, file);
    } else if (text && /^\w+:\/\/\S+$/.test(text)) {
      showError("That is a link. Copy or save the picture itself.");
    } else if (text) {
      paste(data?.getData("text/plain") ?? "");
    }
  };
  addEventListener(
    "paste",
    (event) => event.target instanceof HTMLInputElement || handleTransfer(event, event.clipboardData),
  );
  addEventListener("drop", (event) => handleTransfer(event, event.dataTransfer));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }

  // A phone has no keys to paste with.
  byId("paste").hidden = !navigator.clipboard?.read;
  onClick("paste", async () => {
    const items = await navigator.clipboard.read().catch(() => []);
    for (const item of items) {
      const type = item.types.find((type) => type.startsWith("image/"));
      if (type) return open(pastedName(), item.getType(type));
    }
    showError("No picture was pasted. Copy a picture first, and allow pasting if the browser asks.");
  });

  const fetchSample = async (url: string): Promise<Blob> => {
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) throw new Error("the sample could not be downloaded: check your connection");
    return response.blob();
  };
  for (const button of byId("samples").querySelectorAll("button")) {
    const { file = "", task } = button.dataset;
    button.addEventListener("click", () => open(file, fetchSample(`samples/${file}`), task));
  }
}

/** A file name for a pasted picture, such as `pasted 2027-01-31 14.05.09.png`. */
const pastedName = (): string => `pasted ${new Date().toLocaleString("sv").replaceAll(":", ".")}.png`;
