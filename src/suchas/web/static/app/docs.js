// The OpenAPI description as a page that needs nothing from the internet.

import { h } from "../lib/dom.js";
import { get } from "./api.js";

export async function docsPage() {
  const { paths, components } = await get("openapi.json");
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })),
  );

  /** A schema, written as the JSON that it describes. */
  function shape(schema, indent = "", inside = []) {
    if (schema.$ref) {
      const name = schema.$ref.split("/").at(-1);
      return inside.includes(name) ? name : shape(components.schemas[name], indent, [...inside, name]);
    }
    if (schema.anyOf) return schema.anyOf.map((each) => shape(each, indent, inside)).join(" | ");
    if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
    if (schema.items) return `[${shape(schema.items, indent, inside)}]`;
    if (!schema.properties) return schema.type ?? "any";
    const fields = Object.entries(schema.properties).map(
      ([name, each]) => `${indent}  ${name}: ${shape(each, `${indent}  `, inside)}\n`,
    );
    return `{\n${fields.join("")}${indent}}`;
  }

  const block = (name, text) => text && [h("h3", name), h("pre", text)];
  const json = (part) => part?.content?.["application/json"] && shape(part.content["application/json"].schema);
  const parameter = ({ name, schema, required, description, in: where }) =>
    `${name}: ${shape(schema)}  (${where}${required ? ", required" : ""}) ${description ?? ""}`;
  const entry = ({ method, path, description, parameters, requestBody, responses }) =>
    h(
      "details.operation",
      h("summary", h("code", `${method.toUpperCase()} ${path}`), h("span.muted", description)),
      block("Parameters", parameters?.map(parameter).join("\n")),
      block("Body", json(requestBody)),
      block("Answer", json(responses[200])),
    );

  const content = h(
    "div.page",
    h(
      "header.heading",
      h("h1", "The JSON API"),
      h("a.button", { href: "/api/openapi.json", target: "_blank" }, "openapi.json"),
    ),
    h(
      "p.muted.lead",
      "Send the token of your link as ",
      h("code", "Authorization: Bearer TOKEN"),
      ". An error is ",
      h("code", "{detail: message}"),
      ".",
    ),
    [...new Set(operations.map(({ tags }) => tags[0]))].map((tag) =>
      h("section", h("h2", tag), operations.filter(({ tags }) => tags[0] === tag).map(entry)),
    ),
  );
  return { title: "API", content };
}
