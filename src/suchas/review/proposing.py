"""The proposed tree: what `arrange` chooses from the draft once its sure synonyms are merged."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from suchas.graph.arrange import arrange
from suchas.model.draft import Draft, Pair, View
from suchas.review.drafted import offer, united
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
