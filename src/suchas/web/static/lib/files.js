// Files into and out of the browser. One that comes in is `{file, name}`, and its name holds its folders.

import { h } from "./dom.js";

export const chosenFiles = (input) =>
  [...input.files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));

/** All the files of a drop, with those in its folders. It must be called before the event is over. */
export async function droppedFiles({ items }) {
  const dropped = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = dropped.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : { file, name: file.name }));
  return (await Promise.all(found)).flat();
}

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile)
    return [{ file: await new Promise((...settle) => entry.file(...settle)), name: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle)); // a hundred at a time
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount.toLocaleString("en", { maximumFractionDigits: amount < 10 ? 1 : 0 })} ${["B", "KB", "MB", "GB"][power]}`;
}
