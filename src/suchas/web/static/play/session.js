// Who is playing, and the one screen that is on show.

import { fill, h } from "../lib/dom.js";
import { Outbox, request } from "../lib/http.js";
import { toast } from "../lib/notices.js";
import "../lib/theme.js";

addEventListener("hashchange", () => location.reload());

// Each tab holds its own, so that signing in or out elsewhere does not cut a game off.
export const player = { code: "" };

// A header takes only ASCII, and a link may come with anything at its end.
export const call = (path, body, token = player.code) =>
  request(`/api/play/${path}`, token.replace(/[^\w-]/g, ""), body);

let dismiss;
const outbox = new Outbox(() => {
  dismiss?.();
  dismiss = outbox.stuck ? toast("No connection. Your answers wait here, and will be sent.") : null;
});
export const send = (path, body) => outbox.send(() => call(path, body));

export function show(title, ...content) {
  document.title = `${title} · suchas`;
  const main = fill(document.getElementById("main"), content);
  main.scrollTo(0, 0);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

export const brand = () =>
  h("p.brand", h("img", { src: "/static/icon.svg", alt: "", width: 26, height: 26 }), h("span", "such", h("i", "as")));

export const marked = (pieces) =>
  pieces.length > 0 &&
  h(
    "p.sentence",
    pieces.map(({ text, role }) => (role ? h("b", text) : text)),
  );
