"""A draft and the decisions make a new draft. The stored one is never changed, so every decision can be undone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from suchas.language.keys import term_key
from suchas.model.decisions import Named
from suchas.model.draft import Draft, Evidence, Keys, Pair, Term
from suchas.review.decided import Decided

EvidenceAbout = Callable[[str], Mapping[int, Evidence]]


@dataclass
class Revised:
    terms: dict[str, Term]
    pairs: dict[Keys, Pair]
    edited_terms: dict[str, Named] = field(default_factory=dict)  # what now stands for each key that changed
    moved_evidence: dict[int, Keys] = field(default_factory=dict)


def revise(draft: Draft, state: Decided, evidence_about: EvidenceAbout, released: Iterable[Term]) -> Revised:
    new = Revised(dict(draft.terms), {(pair.narrower, pair.broader): pair for pair in draft.pairs})
    _restore_terms(new, state, released)
    _split(new, state, evidence_about)
    _merge(new, state, evidence_about)
    _relabel(new, state)
    _judge(new, state)
    _remove(new, state)
    for key in {*state.merged, *state.names, *(new.terms.keys() - draft.terms.keys())}:
        if term := new.terms.get(state.resolve(key)):
            new.edited_terms[key] = Named(term.key, term.label)
    return new


def _restore_terms(new: Revised, state: Decided, released: Iterable[Term]) -> None:
    """What a person vouched for or released stays, though the text no longer has it."""
    for term in released:
        new.terms.setdefault(state.aliases.get(term.key, term.key), term)
    needed = {key for keys in state.accepted for key in keys} | {state.resolve(key) for key in state.kept}
    needed |= {state.resolve(key) for key in state.merged if key in new.terms} | state.splits.keys()
    for key in sorted(needed - new.terms.keys()):
        new.terms[key] = Term(key, state.labels.get(key, key))


def _split(new: Revised, state: Decided, evidence_about: EvidenceAbout) -> None:
    """The sentences that use the label go with it, and so do the pairs that they state."""
    for key, split in state.splits.items():
        wanted, whole = term_key(split.object.label), state.resolve(split.subject.key)
        members = {whole, *(other for other in state.merged if state.resolve(other) == whole)} - {key}
        for origin in sorted(members & new.terms.keys()):
            term = new.terms[origin]
            new.terms[origin] = replace(term, aliases=tuple(alias for alias in term.aliases if alias != key))
            documents: dict[tuple[Keys, Keys], set[str]] = defaultdict(set)
            for id, seen in evidence_about(origin).items():
                old = new.moved_evidence.get(id, (seen.narrower, seen.broader))
                low, high = (
                    key if end == origin and term_key(seen.sentence[slice(*span)]) == wanted else end
                    for end, span in zip(old, (seen.narrower_span, seen.broader_span), strict=True)
                )
                documents[old, (low, high)].add(seen.document)
                if (low, high) != old:
                    new.moved_evidence[id] = low, high
            moves = {(old, to): new.pairs[old] for old, to in documents if old != to and old in new.pairs}
            for (old, to), pair in moves.items():
                _offer(new, replace(pair, narrower=to[0], broader=to[1], documents=len(documents[old, to])))
                if left := documents.get((old, old)):
                    new.pairs[old] = replace(pair, documents=len(left))
                else:
                    new.pairs.pop(old, None)


def _merge(new: Revised, state: Decided, evidence_about: EvidenceAbout) -> None:
    losers = {key: state.resolve(key) for key in state.merged}
    for key, survivor in losers.items():
        if survivor not in new.terms:
            continue
        lost, term = new.terms.pop(key, None) or Term(key, state.labels.get(key, key)), new.terms[survivor]
        new.terms[survivor] = replace(
            term,
            score=max(term.score, lost.score),
            frequency=term.frequency + lost.frequency,
            documents=max(term.documents, lost.documents),
            variants=_others(term.label, [*term.variants, lost.label, *lost.variants]),
            aliases=(*term.aliases, key, *lost.aliases),
            definition=term.definition or lost.definition,
            salient=term.salient or lost.salient,
            kept=term.kept or lost.kept,
        )
        for id, seen in evidence_about(key).items():
            new.moved_evidence.setdefault(id, (seen.narrower, seen.broader))
    if not losers:
        return
    for id, (low, high) in new.moved_evidence.items():
        new.moved_evidence[id] = losers.get(low, low), losers.get(high, high)
    for low, high in sorted(keys for keys in new.pairs if keys[0] in losers or keys[1] in losers):
        _offer(new, replace(new.pairs.pop((low, high)), narrower=losers.get(low, low), broader=losers.get(high, high)))


def _offer(new: Revised, pair: Pair) -> None:
    """Of two pairs that have become one, the better stays."""
    keys = pair.narrower, pair.broader
    if pair.narrower != pair.broader:
        rival = new.pairs.get(keys, pair)
        best = max(rival, pair, key=lambda p: (not p.reason, p.accepted, p.confidence))
        new.pairs[keys] = replace(best, documents=max(rival.documents, pair.documents))


def _others(label: str, labels: Iterable[str]) -> tuple[str, ...]:
    found = {label.casefold(): label}
    for other in labels:
        found.setdefault(other.casefold(), other)
    return tuple(found.values())[1:]


def _relabel(new: Revised, state: Decided) -> None:
    for key in {*state.names, *state.other_labels} & new.terms.keys():
        term, edits = new.terms[key], state.other_labels.get(key, {})
        label, wanted = state.names.get(key, term.label), {other.casefold(): add for other, add in edits.items()}
        labels = (other for other in (term.label, *term.variants, *edits) if wanted.get(other.casefold(), True))
        new.terms[key] = replace(term, label=label, variants=_others(label, labels))
    for key in map(state.resolve, state.kept):
        new.terms[key] = replace(new.terms[key], kept=True)


def _judge(new: Revised, state: Decided) -> None:
    for keys in state.rejected.keys() & new.pairs.keys():
        new.pairs[keys] = replace(new.pairs[keys], reason=state.rejected[keys], accepted=False)
    for keys in sorted(state.accepted):
        new.pairs[keys] = replace(new.pairs.get(keys) or Pair(*keys, 1.0, "edited"), reason="", accepted=True)
    for (key, _), verdict in state.verdicts.items():
        if verdict.kind == "instance" and key in new.terms:
            new.terms[key] = replace(new.terms[key], instance=True)


def _remove(new: Revised, state: Decided) -> None:
    gone = {key for key in state.removed if key in new.terms}
    if not gone:
        return
    for key in gone:
        new.terms[key] = replace(new.terms[key], kept=False, salient=False)
    for low, high in sorted(keys for keys in new.pairs if keys[0] in gone or keys[1] in gone):
        pair = new.pairs[low, high]
        if low not in gone and not pair.reason:
            for heir in state.heirs(high):
                if heir in new.terms and (low, heir) not in state.rejected:
                    _offer(new, replace(pair, broader=heir, basis="head" if pair.basis == "head" else "edited"))
        reason = f"a person removed {new.terms[low if low in gone else high].label}"
        new.pairs[low, high] = replace(pair, reason=reason, accepted=False)
