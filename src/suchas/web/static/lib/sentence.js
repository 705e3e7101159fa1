import { h } from "./dom.js";

export const readerPath = (query) => `/read?${new URLSearchParams(query)}`;

/** A quotation, with the two terms and the pattern marked. Its source opens the document at that place. */
export function quotation({ pieces, document, title, page, text: passage = pieces[0].text }) {
  const name = title && title !== document ? [h("cite", title), " · "] : null;
  const source = h(
    "a",
    { href: readerPath({ document, passage }), title: "Read it in its document" },
    name,
    document,
    page != null && `, p. ${page}`,
  );
  return h(
    "figure.quote",
    h(
      "blockquote",
      pieces.map(({ text, role }) => (role ? h(`mark.${role}`, text) : text)),
    ),
    document && h("figcaption", source),
  );
}
