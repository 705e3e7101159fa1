"""Which of the linked concepts a reader wants to see."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set

from suchas.graph.dag import Dag, reachable
from suchas.model.draft import Pair, Term

_QUOTED = ("stated", "structure")
_LARGE_TREE = 400  # links
_STRAY_SIZE = 4  # concepts of a branch that joins nothing
_NEARLY_ALL = 0.8
_MATTERS = 600  # so many of the best terms matter by themselves
MOST_TOPS, MOST_CHILDREN, _NAVIGATION = 15, 25, 300  # a larger tree may have more


def dag_of(pairs: Iterable[Pair]) -> Dag:
    dag = Dag()
    for pair in pairs:
        dag.parents[pair.narrower].append(pair.broader)
        dag.children[pair.broader].append(pair.narrower)
    return dag


def worth_showing(links: list[Pair], sure: list[Pair], terms: Mapping[str, Term], vouched: Set[str]) -> set[str]:
    """A head noun or the background could place nearly any phrase, so they place those that matter otherwise."""
    anchored = {pair.narrower for pair in sure if pair.basis not in ("head", "known", "inferred")}
    anchored |= vouched | {key for key, term in terms.items() if term.salient}
    dag = dag_of(links)
    # "French horn" is a brass instrument, and needs no top concept "horn" that holds nothing else.
    second = (link for link in links if link.basis == "head" and len(dag.parents[link.narrower]) > 1)
    bare = {link.broader for link in second if len(dag.children[link.broader]) == 1} - dag.parents.keys() - vouched
    needed = {parents[0] for parents in dag.parents.values() if bare.issuperset(parents)}
    return reachable(anchored, dag.parents) - (bare - needed)


def idle_classes(links: list[Pair], terms: Mapping[str, Term], vouched: Set[str]) -> set[str]:
    """Minor classes that only the background or likeness brought in, and that gather nothing."""
    named = {key for link in links if link.accepted or link.basis in _QUOTED for key in link.keys} | vouched
    named |= {link.broader for link in links if link.basis == "head"}
    children = Counter(link.broader for link in links)
    return {key for key, count in children.items() if count == 1 and key not in named and not terms[key].salient}


def strays(links: list[Pair], terms: Mapping[str, Term], vouched: Set[str]) -> set[str]:
    """In a large tree, the concepts that are only in tiny branches of minor terms."""
    if len(links) < _LARGE_TREE:
        return set()
    dag, least = dag_of(links), sorted((term.score for term in terms.values()), reverse=True)[:_MATTERS][-1]
    branches = [reachable([top], dag.children) for top in dag.children.keys() - dag.parents.keys()]
    weights = (sum(terms[key].score for key in branch) for branch in branches)
    wanted = (
        branch
        for branch, weight in zip(branches, weights, strict=True)
        if weight >= 3 * least
        or not vouched.isdisjoint(branch)
        or any(terms[key].score >= least for key in branch)
        or (len(branch) > _STRAY_SIZE and weight >= least)
    )
    return set().union(*branches).difference(*wanted)


def for_navigation(links: list[Pair], terms: Mapping[str, Term], kept: Set[str], count: int) -> set[str]:
    """The field's core in `count` concepts, with few tops and few children each. The `kept` stay whatever it costs."""
    dag = dag_of(links)
    order, room = dag.top_down(), math.sqrt(max(count / _NAVIGATION, 1))
    if len(order) <= count:
        return {*order, *kept}
    below, own, importance = dict.fromkeys(order, 0.0), dict[str, float](), dict[str, float]()
    for key in reversed(order):
        own[key] = terms[key].score + terms[key].documents * 1e-6
        children = dag.children.get(key, ())
        # A concept is as important as the best one below it, so the chosen ones stay connected.
        importance[key] = max([own[key] + 0.08 * math.log1p(below[key]), *map(importance.__getitem__, children)])
        for parent in dag.parents.get(key, ()):
            below[parent] += (own[key] ** 2 + below[key]) / len(dag.parents[key])
    # Where nearly all organisms are animals, the reader wants to begin at animal.
    for top in [key for key in order if not dag.parents.get(key) and key not in kept and len(dag.children[key]) > 1]:
        if max(below[child] for child in dag.children[top]) > _NEARLY_ALL * below[top]:
            links = [link for link in links if link.broader != top]
    dag = dag_of(links)
    inside = reachable(by_subject(links, terms)[: int(MOST_TOPS * room)], dag.children)
    keep, width = reachable(kept, dag.parents), Counter[str]()
    width.update(parent for key in keep for parent in dag.parents.get(key, ()))

    def passed_through() -> set[str]:
        return {
            key for key in keep - kept if width[key] == 1 and own[key] < 0.6 * importance[key] and dag.parents.get(key)
        }

    size = len(keep)
    for key in sorted(inside, key=lambda key: (-importance[key], key)):
        if size >= count and (size := len(keep) - len(passed_through())) >= count:
            break
        new = reachable([key], dag.parents) & inside - keep
        above = [parent for each in new for parent in dag.parents.get(each, ()) if parent in inside]
        # A top concept comes in with the first concept below it, so that none stands alone.
        if dag.parents.get(key) and all(width[parent] < MOST_CHILDREN * room for parent in above):
            if size + (growth := len(new) + sum(width[parent] == 1 for parent in above)) > count:
                size = len(keep) - len(passed_through())
            if size + growth <= count or (size + len(new) <= count and keep.isdisjoint(passed_through())):
                keep |= new
                width.update(above)
                size += growth
    return keep.difference(sorted(passed_through(), key=lambda key: (own[key], key))[: max(len(keep) - count, 0)])


def without(links: list[Pair], gone: Set[str], judged: Mapping[tuple[str, str], Pair]) -> list[Pair]:
    """Each concept that stays goes under its nearest ancestors that stay: by the judged pair, if there is one."""
    above: dict[str, list[Pair]] = {}
    for link in links:
        above.setdefault(link.narrower, []).append(link)

    def lifted(link: Pair) -> list[Pair]:
        if link.broader not in gone:
            return [link]
        steps = ((step.broader, round(link.confidence * step.confidence, 3)) for step in above.get(link.broader, ()))
        pairs = (judged.get((link.narrower, up)) or Pair(link.narrower, up, chance, "inferred") for up, chance in steps)
        return [each for pair in pairs if not pair.reason for each in lifted(pair)]

    found = {pair.keys: pair for link in links if link.narrower not in gone for pair in lifted(link)}
    direct = dag_of(found.values()).direct_edges() if gone else found
    return [pair for keys, pair in found.items() if keys in direct]


def by_subject(links: list[Pair], terms: Mapping[str, Term]) -> list[str]:
    """The top concepts. A few of the best terms outweigh many minor ones, and each counts for one top only."""
    dag = dag_of(links)
    branches = {top: reachable([top], dag.children) for top in sorted(dag.children.keys() - dag.parents.keys())}

    def weight(keys: set[str]) -> float:
        return math.fsum(0.01 + terms[key].score ** 2 for key in keys if key in terms)

    weights, counted = {}, set[str]()
    for top in sorted(branches, key=lambda top: -weight(branches[top])):
        weights[top] = weight(branches[top] - counted)
        counted |= branches[top]
    return sorted(weights, key=lambda top: -weights[top])
