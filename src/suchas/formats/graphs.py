"""GraphML, DOT and NetworkX. Each edge runs from the narrower concept to the broader."""

from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from suchas.formats.assembly import NOTES
from suchas.formats.selection import link_data, notes_of, quotes
from suchas.model.taxonomy import Concept, Taxonomy

_KEYS = {
    "graph": {"title": "string"},
    "node": {"label": "string", "other_labels": "string", "instance": "boolean", "frequency": "int", "documents": "int"}
    | dict.fromkeys(["related", "added_by", *NOTES], "string"),
    "edge": {
        "confidence": "double",
        "basis": "string",
        "documents": "int",
        "accepted": "boolean",
        "relation": "string",
        "model": "string",
        "evidence": "string",
    },
}


def node_data(concept: Concept) -> dict[str, Any]:
    return {
        "label": concept.label,
        "other_labels": "|".join(concept.other_labels),
        "instance": concept.instance,
        "frequency": concept.frequency,
        "documents": concept.documents,
        "related": "|".join(other.id for other in concept.related),
        "added_by": concept.added_by,
    } | notes_of(concept)


def write_graphml(taxonomy: Taxonomy, path: Path) -> None:
    def data(owner: str, values: dict[str, Any]) -> str:
        texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in values.items()}
        return "".join(f'<data key="{owner}_{name}">{escape(text)}</data>' for name, text in texts.items() if text)

    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    for owner, keys in _KEYS.items():
        lines += [f'<key id="{owner}_{n}" for="{owner}" attr.name="{n}" attr.type="{t}"/>' for n, t in keys.items()]
    lines.append('<graph edgedefault="directed">' + data("graph", {"title": taxonomy.title}))
    lines += [f"<node id={quoteattr(concept.id)}>{data('node', node_data(concept))}</node>" for concept in taxonomy]
    for link in taxonomy.links:
        values = data("edge", link_data(link) | {"evidence": "\n".join(quotes(link))})
        lines.append(f"<edge source={quoteattr(link.narrower.id)} target={quoteattr(link.broader.id)}>{values}</edge>")
    path.write_text("\n".join([*lines, "</graph>", "</graphml>", ""]), "utf-8", newline="\n")


def write_dot(taxonomy: Taxonomy, path: Path) -> None:
    def quoted(text: str) -> str:
        # Graphviz reads entities, and backslash escapes such as \N, in a label.
        escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n")
        return f'"{escaped}"'

    def tip(lines: list[str]) -> str:
        return ", tooltip=" + quoted("\n".join(lines)) if lines else ""

    lines = ["digraph taxonomy {", f"  graph [rankdir=RL, label={quoted(taxonomy.title)}];", "  node [shape=box];"]
    for concept in taxonomy:
        shape = ", style=rounded" if concept.instance else ""
        lines.append(
            f"  {quoted(concept.id)} [label={quoted(concept.label)}{shape}{tip([*notes_of(concept).values()])}];"
        )
    for link in taxonomy.links:
        style = "dashed" if link.basis in ("inferred", "suggested") and not link.accepted else "solid"
        style += ', label="topic"' * link.topic
        lines.append(f"  {quoted(link.narrower.id)} -> {quoted(link.broader.id)} [style={style}{tip(quotes(link))}];")
    path.write_text("\n".join([*lines, "}", ""]), "utf-8", newline="\n")
