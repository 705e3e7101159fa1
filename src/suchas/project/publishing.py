"""From the stored draft to the tree that users see."""

import json
from dataclasses import asdict, replace
from sqlite3 import Connection

from suchas.graph.arrange import arrange
from suchas.model.draft import Draft, Outcome, View
from suchas.model.errors import UnknownTermError
from suchas.model.taxonomy import Concept, Taxonomy
from suchas.project.lookup import find_term
from suchas.store import drafts, trees
from suchas.store.registry import assign_ids


def stored_view(db: Connection) -> View:
    (text,) = db.execute("SELECT settings FROM view").fetchone()
    fields = json.loads(text)
    return View(**fields | {"roots": tuple(fields["roots"])})


def publish(db: Connection, view: View, draft: Draft | None = None) -> int:
    """Arrange the draft and store the tree. Returns the number of concepts."""
    concepts, outcomes = arranged(db, view, draft, record=True)
    trees.save_tree(db, concepts, outcomes)
    db.execute("INSERT OR REPLACE INTO view VALUES (1, ?)", [json.dumps(asdict(view))])
    return len(concepts)


def arranged(
    db: Connection, view: View, draft: Draft | None = None, record: bool = False
) -> tuple[list[Concept], list[Outcome]]:
    draft = draft or drafts.load_draft(db)
    view = replace(view, roots=tuple(_root_key(db, root, draft) for root in view.roots))
    arrangement = arrange(draft.terms, draft.pairs, view)
    paired = {key for pair in draft.pairs for key in (pair.narrower, pair.broader)} | set(arrangement.sizes)
    # Every term that some view could show gets its id now, so that ids never depend on the view.
    ids = assign_ids(db, (draft.terms[key] for key in paired), record)
    concepts = []
    for key, size in arrangement.sizes.items():
        term = draft.terms[key]
        instance = term.instance and not size  # what has members is a class
        concepts.append(
            Concept(
                ids[key],
                key,
                term.label,
                term.variants,
                term.definition,
                instance,
                term.frequency,
                term.documents,
                size,
            )
        )
    return concepts, [Outcome(pair, *arrangement.outcomes[pair.narrower, pair.broader]) for pair in draft.pairs]


def _root_key(db: Connection, root: str, draft: Draft) -> str:
    if term := find_term(db, root):
        return term.key
    classes = (draft.terms[key] for key in {pair.broader for pair in draft.pairs})
    raise UnknownTermError(root, Taxonomy([Concept("", t.key, t.label) for t in classes], []).nearest(root))
