"""The tree, as a pure function of scored pairs and view settings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from suchas.graph.dag import Dag, reachable
from suchas.graph.drift import drifting
from suchas.graph.parents import choose_parents
from suchas.model.draft import Pair, Status, Term, View

Keys = tuple[str, str]


@dataclass
class Arrangement:
    links: list[Pair] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # each concept, with the number of concepts below it
    outcomes: dict[Keys, tuple[Status, str]] = field(default_factory=dict)  # each pair, with the reason


def arrange(terms: Mapping[str, Term], pairs: Sequence[Pair], view: View) -> Arrangement:
    """`view.roots` are keys here."""
    reasons: dict[Keys, str] = {}

    def without(candidates: list[Pair], rejected: Mapping[Keys, str]) -> list[Pair]:
        reasons.update(rejected)
        return [pair for pair in candidates if (pair.narrower, pair.broader) not in rejected]

    def outside(candidates: list[Pair], keep: set[str], reason: str) -> list[Pair]:
        left_out = (pair for pair in candidates if pair.narrower not in keep or pair.broader not in keep)
        return without(candidates, {(pair.narrower, pair.broader): reason for pair in left_out})

    ranked = sorted(pairs, key=lambda p: (not p.accepted, -p.confidence, -p.documents, p.narrower, p.broader))
    candidates = without(ranked, _too_weak(ranked, view))
    candidates = without(candidates, _closing_cycles(candidates))
    if view.prune:
        candidates = without(candidates, drifting(candidates, pairs, terms))
    if view.roots:
        branches = reachable(view.roots, _dag(candidates).children)
        candidates = outside(candidates, branches, "it is outside the chosen roots")
    links, passed_over = choose_parents(candidates, terms, view.prune)
    reasons.update(passed_over)
    # An accepted pair vouches for its narrower term even where other links imply it.
    vouched = {key for key, term in terms.items() if term.kept} | {p.narrower for p in candidates if p.accepted}
    links = outside(links, _worth_showing(links, terms, vouched), "only its head noun places this minor term")
    kept = {key for key, term in terms.items() if term.kept and not view.roots} | set(view.roots)
    if view.max_concepts is not None:
        keep = _most_important(links, terms, kept | vouched.intersection(_dag(links).top_down()), view.max_concepts)
        links = outside(links, keep, f"it is not among the {view.max_concepts:,} most important concepts")
        kept |= keep

    ancestors = _ancestors(links)
    sizes = dict.fromkeys([*ancestors, *kept], 0) | Counter(key for above in ancestors.values() for key in above)
    arrangement = Arrangement(links, sizes, {(link.narrower, link.broader): ("linked", "") for link in links})
    for pair in pairs:
        keys = (pair.narrower, pair.broader)
        if keys not in arrangement.outcomes:
            implied = not pair.reason and pair.broader in ancestors.get(pair.narrower, ())
            reason = "other links imply it" if implied else reasons.get(keys, "the link that implied it is left out")
            arrangement.outcomes[keys] = ("implied" if implied else "rejected", reason)
    return arrangement


def _too_weak(pairs: list[Pair], view: View) -> dict[Keys, str]:
    return {
        (pair.narrower, pair.broader): pair.reason or f"its confidence is below {view.min_confidence:g}"
        for pair in pairs
        if pair.reason or (pair.confidence < view.min_confidence and not pair.accepted)
    }


def _closing_cycles(pairs: list[Pair]) -> dict[Keys, str]:
    dag = Dag()
    closing = [pair for pair in pairs if not dag.add(pair.narrower, pair.broader)]
    return {(pair.narrower, pair.broader): "it would close a cycle with surer links" for pair in closing}


def _dag(pairs: list[Pair]) -> Dag:
    dag = Dag()
    for pair in pairs:
        dag.parents[pair.narrower].append(pair.broader)
        dag.children[pair.broader].append(pair.narrower)
    return dag


def _ancestors(links: list[Pair]) -> dict[str, set[str]]:
    dag = _dag(links)
    ancestors: dict[str, set[str]] = {}
    for key in dag.top_down():
        parents = dag.parents.get(key, [])
        ancestors[key] = set(parents).union(*(ancestors[parent] for parent in parents))
    return ancestors


def _worth_showing(links: list[Pair], terms: Mapping[str, Term], vouched: set[str]) -> set[str]:
    """A head noun could place nearly any phrase, so it places only those that matter for another reason."""
    anchored = {link.narrower for link in links if link.basis != "head"}
    anchored |= vouched | {key for key, term in terms.items() if term.salient}
    return reachable(anchored, _dag(links).parents)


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
