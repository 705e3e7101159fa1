"""The proposed tree: what `arrange` chooses from the draft once its sure synonyms are merged."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Connection

from suchas.graph.arrange import arrange
from suchas.graph.dag import Dag
from suchas.model.draft import Draft, Pair, View
from suchas.review import decisions
from suchas.review.decided import decided
from suchas.review.drafted import offer, united
from suchas.store import drafts, trees
from suchas.store.proposed import Proposed


def is_sure(pair: Pair, view: View) -> bool:
    return not pair.reason and (pair.accepted or pair.confidence >= view.min_confidence)


def propose(draft: Draft, joined: Mapping[str, str], view: View) -> Proposed:
    """`view.roots` are keys here. One that only a person made can be applied only after the decisions."""
    terms, pairs = draft.terms, draft.pairs
    if joined:
        terms, above = dict(terms), defaultdict[str, dict[str, Pair]](dict)
        for key, survivor in joined.items():
            terms[survivor] = united(terms[survivor], terms.pop(key))
        for pair in pairs:
            low, high = joined.get(pair.narrower, pair.narrower), joined.get(pair.broader, pair.broader)
            offer(above[low], pair if (low, high) == pair.keys else replace(pair, narrower=low, broader=high))
        pairs = [pair for offers in above.values() for pair in offers.values()]
    roots = tuple(joined.get(root, root) for root in view.roots)
    chosen = arrange(terms, pairs, replace(view, roots=roots if terms.keys() >= set(roots) else ()))
    linked = {key for link in chosen.links for key in link.keys}
    anchors = set(view.roots) or {key for key in chosen.sizes if key not in linked or terms[key].kept}
    fates = ((pair.keys, *chosen.outcomes[pair.keys]) for pair in pairs if is_sure(pair, view))
    passed_over = {keys: reason for keys, status, reason in fates if status == "rejected"}
    return Proposed({link.keys: link for link in chosen.links}, anchors, passed_over)


def recovered(db: Connection, view: View) -> Proposed:
    """For a project stored before format 11: its own links, and those that decisions took out of it.

    Arranging its draft afresh would move concepts that nobody has touched.
    """
    state = decided(decisions.in_force(db), decisions.current_keys(db))
    stored, gone = trees.link_keys(db), state.merged.keys() | state.removed.keys()

    def was_taken_out(pair: Pair) -> bool:
        if state.merged.keys() & {*pair.keys} and state.removed.keys().isdisjoint(pair.keys):
            low, high = now = state.resolve(pair.narrower), state.resolve(pair.broader)
            return now in stored or now in state.rejected or low == high or not gone.isdisjoint(now)
        return pair.keys in state.rejected or not gone.isdisjoint(pair.keys) or pair.keys not in outcomes

    outcomes = {outcome.pair.keys: outcome for outcome in trees.load_outcomes(db)}
    sure = [pair for pair in drafts.pairs_above(db, None) if is_sure(pair, view)]
    dag, links = Dag(), {}
    for pair in sorted(sure, key=lambda pair: (pair.keys not in stored, -pair.confidence, pair.keys)):
        if (pair.keys in stored or was_taken_out(pair)) and dag.add(*pair.keys):
            links[pair.keys] = pair
    kept = db.execute("SELECT key FROM terms WHERE kept AND key IN (SELECT key FROM concepts)")
    rejected = (outcomes.get(pair.keys) for pair in sure if pair.keys not in links)
    reasons = {each.pair.keys: each.reason for each in rejected if each and each.status == "rejected"}
    return Proposed(links, set(view.roots) or {key for (key,) in kept}, reasons)
