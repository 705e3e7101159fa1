"""A link with much below it needs more witnesses, counted in the tree that the view gives."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from suchas.graph.dag import Dag
from suchas.language.keys import head_of
from suchas.model.draft import Pair, Term

_CREDIBLE = 0.3
_MANY_MEMBERS = 15
_LEAST_AGREEMENT = 0.1


def drifting(
    candidates: Sequence[Pair], pairs: Sequence[Pair], terms: Mapping[str, Term]
) -> dict[tuple[str, str], str]:
    """The candidates that would put a concept's members under a class that they may not belong to.

    One sentence can call language a school subject, but that does not make Korean one. So the more that lies below
    a concept, the more witnesses a link above it needs: documents that state it, or members said to be there too.
    """
    said: dict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        if pair.basis == "stated" and pair.confidence >= _CREDIBLE:
            said[pair.narrower].add(head_of(pair.broader))
    dag, offers = Dag(), defaultdict[str, list[Pair]](list)
    for pair in candidates:
        dag.parents[pair.narrower].append(pair.broader)
        offers[pair.narrower].append(pair)
    below: dict[str, set[str]] = defaultdict(set)
    rejected = {}
    for key in reversed(dag.top_down()):
        # A "linear SVM" is whatever an SVM is; the risk lies with the members that have names of their own.
        members = [member for member in below[key] if head_of(member) != head_of(key)]
        for pair in offers.get(key, ()):
            if _holds_for(members, len(below[key]), pair, terms[key].documents, said):
                below[pair.broader] |= below[key] | {key}
            else:
                rejected[key, pair.broader] = f"too little shows that it holds for the things below {terms[key].label}"
        del below[key]
    return rejected


def _holds_for(members: list[str], size: int, pair: Pair, chances: int, said: Mapping[str, set[str]]) -> bool:
    """`chances` is the number of documents that use the narrower term: a few pages cannot give many witnesses."""
    head = head_of(pair.broader)
    if pair.accepted or pair.basis == "head" or head == head_of(pair.narrower) or not size:
        return True
    agreeing = sum(head in said.get(member, ()) for member in members)
    disputed = len(members) >= _MANY_MEMBERS and agreeing < _LEAST_AGREEMENT * len(members)
    if disputed and pair.documents * 5 < min(len(members), chances):
        return False
    needed = 0.8 * math.log2(min(1 + len(members) + size / 6, max(chances, 1)))
    return pair.documents + agreeing + (pair.confidence >= 0.9) >= needed
