import { h } from "./dom.js";

/** A quotation, with the two terms and the pattern marked. */
export function quotation({ pieces, document, title, page }) {
  const name = title && title !== document ? [h("cite", title), " · "] : null;
  return h(
    "figure.quote",
    h("blockquote", pieces.map(({ text, role }) => (role ? h(`mark.${role}`, text) : text))),
    document && h("figcaption", name, document, page != null && `, p. ${page}`),
  );
}
