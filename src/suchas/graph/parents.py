"""Each concept's direct parents: the most specific ones, and several only where each is well supported."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter

from suchas.model.draft import Pair, Term

_MOST_PARENTS = 6
_MOST_ON_ONE_WITNESS = 4
_SURE = 0.72
_SURE_OF_BROAD = 0.78  # one more class of one word (method, technique, approach) adds little


def choose_parents(
    pairs: Sequence[Pair], terms: Mapping[str, Term], prune: bool
) -> tuple[list[Pair], dict[tuple[str, str], str]]:
    """The links among `pairs`, which have no cycle and come best first; and why others were passed over."""
    offers: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        offers[pair.narrower].append(pair)
    ancestors: dict[str, set[str]] = {}
    links: list[Pair] = []
    passed_over = {}
    for key in TopologicalSorter(
        {key: [pair.broader for pair in found] for key, found in offers.items()}
    ).static_order():
        chosen: list[Pair] = []
        for pair in offers.get(key, ()):
            if any(pair.broader in ancestors[other.broader] for other in chosen):
                continue
            rivals = [other for other in chosen if other.broader not in ancestors[pair.broader]]
            refines = len(rivals) < len(chosen)
            if not prune or pair.accepted or not rivals or refines or _well_supported(pair, rivals):
                chosen = [*rivals, pair]
            else:
                passed_over[key, pair.broader] = f"{terms[rivals[0].broader].label} is a better supported parent"
        ancestors[key] = {pair.broader for pair in chosen}.union(*(ancestors[pair.broader] for pair in chosen))
        links += chosen
    return links, passed_over


def _well_supported(pair: Pair, rivals: list[Pair]) -> bool:
    if pair.documents >= 2:
        return len(rivals) < _MOST_PARENTS
    sure = _SURE if " " in pair.broader and pair.basis == "stated" else _SURE_OF_BROAD
    return pair.confidence >= sure and len(rivals) < _MOST_ON_ONE_WITNESS
