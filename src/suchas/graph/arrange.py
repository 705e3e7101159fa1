"""The tree, as a pure function of scored pairs and view settings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from suchas.graph.dag import Dag, reachable
from suchas.graph.objective import choose_links
from suchas.model.draft import Keys, Pair, Status, Term, View

_LOOSE = "it leads up to none of the given concepts"


@dataclass
class Arrangement:
    links: list[Pair] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # each concept, with the number of concepts below it
    outcomes: dict[Keys, tuple[Status, str]] = field(default_factory=dict)  # each pair, with the reason


def arrange(terms: Mapping[str, Term], pairs: Sequence[Pair], view: View) -> Arrangement:
    """`view.roots` are keys here."""
    reasons = {pair.keys: pair.reason for pair in pairs if pair.reason}

    def outside(candidates: list[Pair], keep: set[str], reason: str) -> list[Pair]:
        reasons.update((pair.keys, reason) for pair in candidates if not keep.issuperset(pair.keys))
        return [pair for pair in candidates if keep.issuperset(pair.keys)]

    judged = [pair for pair in pairs if not pair.reason]
    candidates = [pair for pair in judged if pair.accepted or pair.confidence >= view.min_confidence]
    candidates.sort(key=lambda p: (not p.accepted, -p.confidence, -p.documents, p.narrower, p.broader))
    if view.roots:
        branches = reachable(view.roots, _dag(candidates).children)
        candidates = outside(candidates, branches, "it is outside the chosen roots")
    kept = {key for key, term in terms.items() if term.kept}
    if view.under_kept:
        candidates = outside(candidates, reachable(kept, _dag(candidates).children), _LOOSE)
    links, passed_over = choose_links(candidates, judged, terms, view)
    reasons.update(passed_over)
    if view.roots or view.under_kept:
        links = outside(links, reachable(view.roots or kept, _dag(links).children), _LOOSE)
    # An accepted pair vouches for its narrower term even where other links imply it.
    vouched = kept | {p.narrower for p in candidates if p.accepted}
    links = outside(links, _worth_showing(links, terms, vouched), "no sentence places this minor term")
    kept = set(view.roots) or kept
    if view.max_concepts is not None:
        keep = _most_important(links, terms, kept | vouched.intersection(_dag(links).top_down()), view.max_concepts)
        links = outside(links, keep, f"it is not among the {view.max_concepts:,} most important concepts")
        kept |= keep

    ancestors = _dag(links).ancestors()
    sizes = dict.fromkeys([*ancestors, *kept], 0) | Counter(key for above in ancestors.values() for key in above)
    arrangement = Arrangement(links, sizes, {link.keys: ("linked", "") for link in links})
    for pair in pairs:
        if pair.keys in arrangement.outcomes:
            continue
        if not pair.reason and pair.broader in ancestors.get(pair.narrower, ()):
            arrangement.outcomes[pair.keys] = "implied", "other links imply it"
        elif pair.reason or pair.accepted or pair.confidence >= view.min_confidence:
            arrangement.outcomes[pair.keys] = "rejected", reasons.get(pair.keys, "the link that implied it is left out")
        else:
            arrangement.outcomes[pair.keys] = "rejected", f"its confidence is below {view.min_confidence:g}"
    return arrangement


def _dag(pairs: list[Pair]) -> Dag:
    dag = Dag()
    for pair in pairs:
        dag.parents[pair.narrower].append(pair.broader)
        dag.children[pair.broader].append(pair.narrower)
    return dag


def _worth_showing(links: list[Pair], terms: Mapping[str, Term], vouched: set[str]) -> set[str]:
    """A head noun could place nearly any phrase, so it places only those that matter for another reason."""
    anchored = {link.narrower for link in links if link.basis not in ("head", "inferred")}
    anchored |= vouched | {key for key, term in terms.items() if term.salient}
    dag = _dag(links)
    # "French horn" is a brass instrument, and needs no top concept "horn" that holds nothing else.
    second = (link for link in links if link.basis == "head" and len(dag.parents[link.narrower]) > 1)
    bare = {link.broader for link in second if len(dag.children[link.broader]) == 1} - dag.parents.keys() - vouched
    needed = {parents[0] for parents in dag.parents.values() if bare.issuperset(parents)}
    return reachable(anchored, dag.parents) - (bare - needed)


def _most_important(links: list[Pair], terms: Mapping[str, Term], kept: set[str], count: int) -> set[str]:
    """A concept is as important as the best term at or below it, so the chosen ones stay connected."""
    dag = _dag(links)
    order = dag.top_down()
    importance: dict[str, float] = defaultdict(float)
    for key in reversed(order):
        own = terms[key].score + terms[key].documents * 1e-6
        importance[key] = max([own, *(importance[child] for child in dag.children.get(key, ()))])
    keep = reachable(kept, dag.parents)
    for key in sorted(order, key=lambda key: -importance[key]):
        if len(keep) >= count:
            break
        # A top concept comes in with the first concept below it, so that none stands alone.
        if dag.parents.get(key) and len(keep) + len(new := reachable([key], dag.parents) - keep) <= count:
            keep |= new
    return keep
