"""A released concept stays until a person retires it. Left without a parent, it keeps the released ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from suchas.graph.arrange import Arrangement, arrange
from suchas.model.draft import Keys, Pair, Term, View
from suchas.review.decided import Decided

_REASON = "it was released, and stays though the text no longer supports it"


@dataclass
class Held:
    arrangement: Arrangement
    added: dict[Keys, Pair]  # released links that the draft has no pair for
    unsupported: set[str]  # the concepts that have their place only because they were released


def arrange_holding(
    terms: Mapping[str, Term],
    pairs: Mapping[Keys, Pair],
    released: Iterable[Term],
    released_links: Iterable[Pair],
    state: Decided,
    view: View,
    cut: View | None = None,
) -> Held:
    """`view` cannot drop what was released. `cut` then takes a part of the whole, and can."""
    staying = {state.resolve(term.key) for term in released} - state.removed.keys()
    holding = dict(terms) | {key: replace(terms[key], kept=True) for key in staying}
    first = arrange(holding, list(pairs.values()), view)
    placed = {link.narrower for link in first.links}
    linked = placed | {link.broader for link in first.links}
    orphans = staying - placed
    # Without confidence they come last, and so give way in a cycle.
    fallbacks = {
        (link.narrower, link.broader): link
        for link in _as_decided(released_links, state)
        if link.narrower in orphans and link.broader in terms
    }
    concepts = first.sizes.keys() | staying | {high for _, high in fallbacks}
    if cut and (cut.roots or cut.max_concepts):
        shown = {key: replace(term, salient=True) for key, term in terms.items()}
        whole = View(0, cut.roots, cut.max_concepts, prune=False)
    else:
        shown, whole = {key: replace(terms[key], kept=True) for key in concepts}, View(0, prune=False)
    final = arrange(shown, [*first.links, *fallbacks.values()], whole)

    kept = {keys for keys in fallbacks if final.outcomes[keys][0] == "linked"}
    outcomes = first.outcomes | {keys: fate for keys, fate in final.outcomes.items() if keys not in fallbacks}
    for keys, (status, _) in first.outcomes.items() if cut else ():
        if status == "implied" and not final.sizes.keys() >= set(keys):
            outcomes[keys] = "rejected", "the link that implied it is left out"
    final.outcomes = outcomes | dict.fromkeys(kept, ("linked", _REASON))
    alone = {key for key in staying - linked if not terms[key].kept}
    return Held(final, {keys: fallbacks[keys] for keys in kept - pairs.keys()}, alone | {low for low, _ in kept})


def _as_decided(links: Iterable[Pair], state: Decided) -> Iterator[Pair]:
    for link in links:
        low, high = state.resolve(link.narrower), state.resolve(link.broader)
        for parent in state.heirs(high) if (low, high) not in state.rejected else ():
            if parent != low and (low, parent) not in state.rejected:
                yield replace(link, narrower=low, broader=parent)
