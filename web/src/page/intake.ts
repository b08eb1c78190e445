// The ways in which a file arrives: chosen, photographed, pasted, dropped, or one of the samples.

import { complain, onClick, part } from "./dom.js";

export function followIntake(open: (file: File) => void): void {
  for (const [button, id] of [["choose", "file"], ["snap", "camera"]] as const) {
    const input = part<HTMLInputElement>(id);
    onClick(button, () => input.click());
    input.addEventListener("change", () => {
      if (input.files?.[0]) open(input.files[0]);
      input.value = "";
    });
  }

  const take = (event: Event, data: DataTransfer | null): void => {
    event.preventDefault();
    const text = data?.getData("text/plain").trim();
    if (data?.files[0]) open(data.files[0]);
    else if (text && /^\w+:\/\/\S+$/.test(text)) complain("That is a link. Copy or save the picture itself.");
    else if (text) open(new File([data?.getData("text/plain") ?? ""], "pasted.txt"));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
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
      if (type) return open(new File([await item.getType(type)], "pasted.png"));
    }
    complain("No picture could be taken from the clipboard. Copy one first, and allow pasting.");
  });

  for (const button of part("samples").querySelectorAll("button")) {
    const fetched = async (address: string): Promise<void> => {
      open(new File([await (await fetch(address)).blob()], address.replace(/.*\//, "")));
    };
    button.addEventListener("click", () => {
      fetched(button.querySelector("img")?.src ?? "").catch(() => complain("The sample could not be fetched."));
    });
  }
}
