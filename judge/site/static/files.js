// Opening and saving a solution as a file.

import { element } from "./elements.js";

const MOST_MEGABYTES = 20; // for a notebook; the judge has a lower limit for the rest
const OTHER_LANGUAGES = /\.(java|c|cc|cpp|cxx|h|hpp|js|ts|cs|go|rs|kt|swift|rb)$/i;

// The judge reads the bytes, as it does for the command. Gives { code } or { refusal }.
export async function readSolution(file, ask) {
  if (OTHER_LANGUAGES.test(file.name))
    return { refusal: `${file.name} is not Python, and this page runs Python only.` };
  if (file.size > MOST_MEGABYTES << 20) return { refusal: `${file.name} is too large.` };
  const address = await new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
    reader.readAsDataURL(file);
  });
  if (address === null) return { refusal: `${file.name} cannot be read.` };
  return ask({ action: "read_file", name: file.name, data: address.split(";base64,")[1] ?? "" });
}

export function saveSolution(name, code) {
  const href = URL.createObjectURL(new Blob([code], { type: "text/x-python" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
