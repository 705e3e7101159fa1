// Who is playing, and the one screen that is on show.

import { fill, h } from "../lib/dom.js";
import { Outbox, request } from "../lib/http.js";
import { toast } from "../lib/notices.js";
import "../lib/theme.js";

// The link is /play#INVITATION, or a player's own: /play#INVITATION/CODE.
const [invited, given] = location.hash.slice(1).split("/");
export const invitation = invited;
const slot = `player ${invitation}`;
if (given) {
  localStorage[slot] = given;
  history.replaceState(null, "", `#${invitation}`);
}
addEventListener("hashchange", () => location.reload());

export const player = {
  get code() {
    return localStorage[slot];
  },
  set code(code) {
    if (code) localStorage[slot] = code;
    else localStorage.removeItem(slot);
  },
};

// A header takes only ASCII, and a code may be typed with any kind of dash.
export const call = (path, body, token = player.code) => request(`/api/play/${path}`, token.replace(/[^\w-]/g, ""), body);
const outbox = new Outbox(() => outbox.stuck && toast("No connection. Your answers wait here, and will be sent."));
export const send = (path, body) => outbox.send(() => call(path, body));

export function show(title, ...content) {
  document.title = `${title} · suchas`;
  const main = fill(document.getElementById("main"), content);
  scrollTo(0, 0);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

export const brand = () => h("p.brand", h("img", { src: "/static/icon.svg", alt: "", width: 26, height: 26 }), h("span", "such", h("i", "as")));

export const marked = (pieces) => pieces.length > 0 && h("p.sentence", pieces.map(({ text, role }) => (role ? h("b", text) : text)));
