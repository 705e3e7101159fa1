"""From the stored draft and the decisions to the tree that users see."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from suchas.graph.arrange import arrange
from suchas.graph.dag import reachable
from suchas.language.keys import is_capitals, term_key
from suchas.model.draft import Draft, Keys, Outcome, Pair, Term, View
from suchas.model.errors import UnknownTermError
from suchas.model.taxonomy import Concept, Taxonomy
from suchas.review import decisions
from suchas.review.decided import Decided, decided
from suchas.review.holding import Held, arrange_holding
from suchas.review.lookup import find_term
from suchas.review.queue import worth
from suchas.review.revising import Revised, revise
from suchas.store import drafts, imported, patches, releases, trees
from suchas.store.database import connect
from suchas.store.patches import Patch
from suchas.store.registry import assign_ids
from suchas.store.trees import Tree
from suchas.tagging import uses


def is_stale(db: Connection) -> bool:
    return trees.stamp(db).revision != decisions.revision(db)


def stored_view(db: Connection) -> View:
    (text,) = db.execute("SELECT settings FROM view").fetchone()
    fields = json.loads(text)
    return View(**fields | {"roots": tuple(fields["roots"])})


def load_decided(db: Connection) -> Decided:
    return decided(decisions.in_force(db), decisions.current_keys(db) | releases.current_keys(db))


def decided_labels(db: Connection) -> set[str]:
    """Every label that a release or a decision, in force or undone, may give a concept."""
    labels = {label for term in releases.last_terms(db).values() for label in (term.label, *term.variants)}
    for decision in decisions.all_ever(db):
        labels |= {decision.subject.label, decision.object.label}
        labels |= {decision.value} if decision.kind in ("rename", "label") else set()
    return labels


def save_tree(db: Connection, view: View, draft: Draft | None = None) -> int:
    """Arrange the draft and store the tree. Returns the number of concepts."""
    tree, ids = arranged_tree(db, view, draft)
    patches.apply(db, ids + trees.tree_patch(db, tree))
    db.execute("INSERT OR REPLACE INTO view VALUES (1, ?)", [json.dumps(asdict(view))])
    return len(tree.concepts)


def refresh(database: Path) -> None:
    """Bring the stored tree up to the decisions made so far. New ones can be stored while it arranges."""
    with connect(database) as db:
        wanted = decisions.revision(db)
    while True:
        with connect(database) as db:
            before = trees.stamp(db)
            if before.revision >= wanted:
                return
            tree, ids = arranged_tree(db, stored_view(db))
            patch = ids + trees.tree_patch(db, tree)
        with connect(database, write=True) as db:
            if trees.stamp(db) == before:  # else a build or another reader has stored a tree meanwhile
                patches.apply(db, patch)


def arranged_tree(db: Connection, view: View, draft: Draft | None = None, own: bool = True) -> tuple[Tree, Patch]:
    """The tree, and the patch that records the ids of its concepts. `own` says that `view` is the project's."""
    state, released, draft = load_decided(db), releases.last_terms(db), draft or drafts.load_draft(db)
    revised = revise(draft, state, partial(drafts.evidence_about, db), released.values())
    held = _arrange(db, revised, state, list(released.values()), view, own)
    terms, pairs, arrangement = revised.terms, revised.pairs | held.added, held.arrangement
    paired = {key for keys in pairs for key in keys} | set(arrangement.sizes)
    released_ids = {state.aliases.get(term.key, term.key): id for id, term in released.items()}
    released_ids |= {term.key: id for id, term in released.items()}
    # Every term that some view could show gets its id now, so that ids never depend on the view.
    ids, patch = assign_ids(db, (terms[key] for key in paired), released_ids)
    concepts = {key: _concept(ids[key], terms[key], size) for key, size in arrangement.sizes.items()}
    _annotate(concepts, arrangement.links, state)
    for key in concepts.keys() - imported.imported_ids(db).keys():
        concepts[key].local_labels = _local_labels(terms[key], state)
    verdicts: dict[Keys, str] = dict.fromkeys(state.accepted, "right")
    verdicts |= {
        keys: verdict.kind
        for keys, verdict in state.verdicts.items()
        if keys not in state.accepted or verdict.kind == "instance"
    }
    worths = {
        (link.narrower, link.broader): worth(link, concepts[link.narrower].size, terms[link.narrower].documents)
        for link in arrangement.links
        if not link.accepted and (link.narrower, link.broader) not in verdicts
    }
    outcomes = [Outcome(pair, *arrangement.outcomes[keys]) for keys, pair in pairs.items()]
    reviewed = verdicts, worths, revised.edited_terms, revised.moved_evidence
    tree = Tree(list(concepts.values()), outcomes, state.title, decisions.revision(db), *reviewed)
    tree.unsupported = held.unsupported | (concepts.keys() - draft.terms.keys())
    if uses.has_spots(db):
        from suchas.tagging.counting import count_documents

        tree.documents = count_documents(db, tree.concepts, arrangement.links)
    return tree, patch


def _arrange(db: Connection, revised: Revised, state: Decided, released: list[Term], view: View, own: bool) -> Held:
    terms, pairs = revised.terms, list(revised.pairs.values())

    def by_key(view: View) -> View:
        keys = (_root_key(db, root, terms, pairs, state) for root in view.roots)
        return replace(view, roots=tuple(key for key in keys if key not in state.removed))

    # Someone who asks for surer links than the project's wants the unsure ones gone, released or not.
    if not released or (not own and view.min_confidence > stored_view(db).min_confidence):
        return Held(arrange(terms, pairs, by_key(view)), {}, set())
    whole, cut = (view, None) if own else (replace(view, roots=(), max_concepts=None), by_key(view))
    return arrange_holding(terms, revised.pairs, released, releases.last_links(db), state, by_key(whole), cut)


def _local_labels(term: Term, state: Decided) -> tuple[str, ...]:
    """An abbreviation that the run did not take for the term's own, and that no person gave it."""
    given = state.other_labels.get(term.key, {})
    short = (label for label in term.variants if term.frequency and is_capitals(label) and label not in given)
    return tuple(label for label in short if term_key(label) not in (term.key, *term.aliases))


def _concept(id: str, t: Term, size: int) -> Concept:
    instance = t.instance and not size  # what has members is a class
    return Concept(id, t.key, t.label, t.variants, t.definition, instance, t.frequency, t.documents, size)


def _annotate(concepts: Mapping[str, Concept], links: list[Pair], state: Decided) -> None:
    for key in state.notes.keys() & concepts.keys():
        concepts[key].notes = {name: text for name, text in state.notes[key].items() if text}
    parents: dict[str, list[str]] = {}
    for link in links if state.related else ():
        parents.setdefault(link.narrower, []).append(link.broader)
    for one, other in sorted(state.related):
        # SKOS forbids a related link between a concept and its ancestor.
        apart = one not in reachable([other], parents) and other not in reachable([one], parents)
        if apart and one in concepts and other in concepts:
            concepts[one].related.append(concepts[other])
            concepts[other].related.append(concepts[one])


def _root_key(db: Connection, root: str, terms: Mapping[str, Term], pairs: list[Pair], state: Decided) -> str:
    wanted = root.casefold()
    given = (key for key, label in (state.labels | state.names).items() if label.casefold() == wanted)
    found = find_term(db, root)
    for key in map(state.resolve, [found.key, *given] if found else given):
        if key in terms:
            return key
    classes = (terms[key] for key in {pair.broader for pair in pairs})
    raise UnknownTermError(root, Taxonomy([Concept("", t.key, t.label) for t in classes], []).nearest(root))
