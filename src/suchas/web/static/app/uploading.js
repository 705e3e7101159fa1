// Sends files one by one, and goes on while other pages are open.

import { choice, count, h } from "../lib/dom.js";
import { size } from "../lib/files.js";
import { dialog } from "../lib/notices.js";
import { events } from "./api.js";

/** `refused` holds [name, reason], and `known` counts the files that added nothing. */
export const uploads = { waiting: [], sent: 0, total: 0, refused: [], known: 0 };
let request;
const tell = (name) => events.dispatchEvent(new Event(name));
addEventListener("beforeunload", (event) => uploads.waiting.length && event.preventDefault());

export function upload(files, role, largest) {
  const idle = !uploads.waiting.length;
  if (idle) Object.assign(uploads, { sent: 0, total: 0, refused: [], known: 0 });
  for (const { file, name } of files.filter(({ name }) => role !== "documents" || !/(^|\/)\./.test(name))) {
    if (file.size > largest) {
      uploads.refused.push([name, `It has ${size(file.size)}, and the limit is ${size(largest)}. Give it in parts.`]);
    } else {
      uploads.waiting.push({ file, name, role });
      uploads.total += file.size;
    }
  }
  if (idle) sendAll();
}

export function stopUploading() {
  uploads.waiting.length = Math.min(1, uploads.waiting.length);
  request?.abort();
}

async function sendAll() {
  let always; // the answer for every further file that has changed
  while (uploads.waiting.length) {
    const [next] = uploads.waiting;
    const before = uploads.sent;
    tell("uploading");
    const onprogress = (bytes) => {
      uploads.sent = before + bytes;
      tell("uploading");
    };
    const changed = await send(next, "refuse", onprogress);
    if (changed) {
      const { answer, forAll } = always ?? (await askAboutChanged(changed));
      if (forAll) always = { answer, forAll };
      if (answer) await send(next, answer, onprogress);
      else uploads.refused.push([next.name, "The project keeps the version that it had."]);
    }
    uploads.sent = before + next.file.size;
    uploads.waiting.shift();
  }
  tell("uploaded");
}

/** Resolves with what to do about files whose `names` others have. Cancel gives no `answer`. */
function askAboutChanged(names) {
  const [replace, both] = [
    choice("changed", "Replace it: the next build drops the old text", true),
    choice("changed", "Keep both: the old text stays as evidence", false),
  ];
  const rest = choice("rest", "Do the same with the other files that have changed", false, "checkbox");
  const more = names.length > 1 ? `, and of ${count(names.length - 1, "more file")} in this archive` : "";
  const content = [
    h("fieldset", h("legend.file", `The project has another version of ${names[0]}${more}.`), replace, both),
    uploads.waiting.length > 1 && rest,
  ];
  let answer;
  const box = dialog("Replace the old version?", content, {
    verb: "Add the file",
    submit() {
      answer = replace.input.checked ? "replace" : "keep-both";
    },
  });
  return new Promise((resolve) => box.addEventListener("close", () => resolve({ answer, forAll: rest.input.checked })));
}

/** Resolves with the names that are taken, if it was refused for those. Unlike fetch, it tells how far it has come. */
function send({ file, name, role }, if_changed, onprogress) {
  request = new XMLHttpRequest();
  request.open("POST", `/api/uploads?${new URLSearchParams({ name, role, if_changed })}`);
  request.setRequestHeader("Authorization", `Bearer ${localStorage.token}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded }) => onprogress(loaded);
  request.onerror = () => uploads.refused.push([name, "It could not be read, or the server does not answer."]);
  request.onload = () => {
    const { status, response } = request;
    if (response?.names) return;
    if (status !== 200) uploads.refused.push([name, response?.detail ?? `The server answered ${status}.`]);
    else if (!response.length) uploads.known++;
  };
  request.send(file);
  return new Promise((resolve) => request.addEventListener("loadend", () => resolve(request.response?.names)));
}
