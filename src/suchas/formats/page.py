"""One HTML file that works offline: a tree to fold and search."""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template

from suchas.formats.selection import added_note, notes_of, quotes
from suchas.model.taxonomy import Link, Taxonomy

_PARTS = Path(__file__).with_name("page_parts")


def write_page(taxonomy: Taxonomy, path: Path) -> None:
    place = {concept: at for at, concept in enumerate(dict.fromkeys([*taxonomy.top, *taxonomy]))}
    concepts = [
        [
            concept.label,
            concept.other_labels,
            concept.size,
            [[place[link.broader], link.confidence, _basis(link), quotes(link)] for link in concept.broader],
            notes_of(concept) | ({"origin": added_note(concept)} if concept.added_by else {}),
            [place[other] for other in concept.related],
        ]
        for concept in place
    ]
    script = (_PARTS / "tree.js").read_text("utf-8")
    page = Template((_PARTS / "page.html").read_text("utf-8")).substitute(
        title=html.escape(taxonomy.title or "Taxonomy"),
        counts=f"{len(taxonomy):,} concepts, {len(taxonomy.links):,} links",
        data=json.dumps(concepts, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_text(page, "utf-8", newline="\n")


def _basis(link: Link) -> str:
    return "a part or a topic, " * link.topic + link.basis + f" by {link.model}" * (link.basis == "suggested")
