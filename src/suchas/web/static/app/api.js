// The owner's side of the API, and the watch on the tree, which follows each decision a moment later.

import { Outbox, request } from "../lib/http.js";
import { complain, toast } from "../lib/notices.js";

const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.token = given;
  history.replaceState(null, "", location.pathname);
}

const tab = Math.random().toString(36).slice(2);
export const events = new EventTarget();
export const outbox = new Outbox(() => events.dispatchEvent(new Event("state")));
export const state = { revision: 0, arranged: 0, edition: null, problem: "" };

export function get(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  return request(`/api/${path}?${search}`, localStorage.token);
}

export const post = (path, body = {}, headers = {}) => request(`/api/${path}`, localStorage.token, body, headers);

/** Stores a decision. `seen` is the revision of what the user was looking at. */
export async function decide(path, body, seen) {
  try {
    return await outbox.send(() => post(path, body, { Tab: tab, ...(seen == null ? {} : { Seen: seen }) }));
  } finally {
    pause = 30;
    watch();
  }
}

export const undo = (change) => decide(`history/${change.id}/undo`);

/** Tells of a change, and offers to undo it. */
export function announce(change) {
  const run = () => undo(change).then((line) => toast(line.summary), complain);
  toast(change.summary, { action: { label: "Undo", run } });
  events.dispatchEvent(new Event("decided"));
  return change;
}

let timer;
let pause = 30;

export async function watch() {
  clearTimeout(timer);
  try {
    const fresh = await get("state");
    const rearranged = state.edition !== null && fresh.edition !== state.edition;
    Object.assign(state, fresh);
    events.dispatchEvent(new Event("state"));
    if (rearranged) events.dispatchEvent(new Event("tree"));
  } catch {
    // The page that needs the server says what is wrong.
  }
  pause = state.arranged === state.revision ? 3000 : Math.min(pause * 1.6, 700);
  clearTimeout(timer);
  timer = setTimeout(watch, document.hidden ? 30000 : pause);
}

document.addEventListener("visibilitychange", () => document.hidden || watch());
