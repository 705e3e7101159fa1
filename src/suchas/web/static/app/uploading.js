// Sends files one by one, and goes on while other pages are open.

import { size } from "../lib/files.js";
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
  while (uploads.waiting.length) {
    const [next] = uploads.waiting;
    const before = uploads.sent;
    tell("uploading");
    await send(next, (bytes) => {
      uploads.sent = before + bytes;
      tell("uploading");
    });
    uploads.sent = before + next.file.size;
    uploads.waiting.shift();
  }
  tell("uploaded");
}

// Unlike fetch, this tells how far it has come.
function send({ file, name, role }, onprogress) {
  request = new XMLHttpRequest();
  request.open("POST", `/api/uploads?${new URLSearchParams({ name, role })}`);
  request.setRequestHeader("Authorization", `Bearer ${localStorage.token}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded }) => onprogress(loaded);
  request.onerror = () => uploads.refused.push([name, "It could not be read, or the server does not answer."]);
  request.onload = () => {
    const { status, response } = request;
    if (status !== 200) uploads.refused.push([name, response?.detail ?? `The server answered ${status}.`]);
    else if (!response.length) uploads.known++;
  };
  request.send(file);
  return new Promise((resolve) => request.addEventListener("loadend", resolve));
}
