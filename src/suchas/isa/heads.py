"""Pairs that names give away: a neural parser is a parser. The score tells those from hot dogs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.forest import Columns, load_forest, probability
from suchas.isa.scoring.probes import MODELS
from suchas.isa.scoring.stated import CHUNK, objection
from suchas.isa.scoring.support import Keys
from suchas.language.keys import head_of, term_key
from suchas.language.lexicon import PREPOSITIONS, QUANTITY
from suchas.model.draft import Pair
from suchas.terms.meanings import Meanings

PLAUSIBLE = 0.4  # a stated pair at least this sure is worth a place in the tree, in some view


def endings(key: str, meanings: Meanings) -> Iterator[str]:
    """The meanings of the shorter phrases that a term ends in, the longest first."""
    words = meanings.spelled_out(key).split(" ")
    if PREPOSITIONS.isdisjoint(words):  # "part of speech" is no speech
        for start in range(1, len(words)):
            if words[start][0].isalpha() and (ending := meanings.resolve(term_key(" ".join(words[start:])))) != key:
                yield ending


def _is_term(ending: str, is_class: bool, meanings: Meanings) -> bool:
    """ "Answering system" is frequent, but hardly ever without "question" before it."""
    if " " not in ending:
        return len(ending) > 1 and ending in meanings.aliases
    seen, whole = meanings.tagged(ending)
    return ending.partition(" ")[0] not in QUANTITY and (
        whole >= max(0.25 * seen - 1, 1) if is_class else whole >= max(0.4 * seen, 2)
    )


def _is_command(key: str, meanings: Meanings) -> bool:
    """In a manual, "install package" and "Flatten Image" are things to do, and no kinds of package or image."""
    first, whole = meanings.vocabulary.usage(word := key.partition(" ")[0]), meanings.usage(key)
    as_verb, as_noun = first.after_verb_cue + first.before_determiner, first.after_a + first.after_the
    counted = whole.after_a + whole.after_quantity > 0.1 * whole.frequency
    return not word.endswith(("ing", "ed")) and as_verb > max(as_noun, 0.15 * first.frequency, 1) and not counted


def head_candidates(keys: Iterable[str], classes: set[str], meanings: Meanings) -> list[Keys]:
    """Each key under those of its endings that are terms in their own right, and so on upwards."""
    waiting = sorted(key for key in set(keys) if not _is_command(key, meanings))
    seen, found = set(waiting), []
    for key in waiting:
        for ending in dict.fromkeys(endings(key, meanings)):
            if _is_term(ending, ending in classes, meanings) and not objection(key, ending, meanings):
                found.append((key, ending))
                if ending not in seen:
                    seen.add(ending)
                    waiting.append(ending)
    return found


def head_features(pairs: Sequence[Keys], stated: Sequence[Pair], knowledge: Knowledge) -> Columns:
    meanings = knowledge.meanings
    parents: dict[str, set[str]] = defaultdict(set)
    for pair in stated:
        if pair.confidence >= PLAUSIBLE:
            parents[pair.narrower].add(head_of(pair.broader))
    rows = []
    for narrower, broader in pairs:
        words, kept = narrower.split(" "), broader.count(" ") + 1
        modifiers, own, others = words[:-kept], parents[narrower], parents[broader] | {head_of(broader)}
        frequency = meanings.usage(narrower).frequency
        # In "natural language | application" the cut runs through a phrase that holds together better.
        across = meanings.vocabulary.frequency(" ".join(words[max(len(modifiers) - 1, 0) : len(modifiers) + 1]))
        rows.append(
            [
                len(modifiers),
                frequency / (meanings.usage(broader).frequency + 1),
                np.log((across + 1) / (frequency + 1)),
                len(own & others),
                len(own - others),
            ]
        )
    names = ["modifiers", "share_of_ending", "cut_phrase", "parents_agreeing", "parents_differing"]
    return knowledge.of_pairs(pairs) | dict(zip(names, np.array(rows).T, strict=True))


def head_pairs(stated: Sequence[Pair], salient: Iterable[str], knowledge: Knowledge) -> list[Pair]:
    plausible = [pair for pair in stated if pair.confidence >= PLAUSIBLE]
    keys = [*salient, *(key for pair in plausible for key in (pair.narrower, pair.broader))]
    candidates = head_candidates(keys, {pair.broader for pair in plausible}, knowledge.meanings)
    forest = load_forest(MODELS / f"head{knowledge.variant}.json")
    pairs = []
    for start in range(0, len(candidates), CHUNK):
        chunk = candidates[start : start + CHUNK]
        scores = probability(forest.log_odds(head_features(chunk, plausible, knowledge)))
        pairs += [Pair(*keys, round(score, 3), "head") for keys, score in zip(chunk, scores.tolist(), strict=True)]
    # A phrase that cannot itself go under its head ("processing task") is no term, and so no parent.
    cleanness: dict[str, float] = defaultdict(float)
    for pair in pairs:
        cleanness[pair.narrower] = max(cleanness[pair.narrower], pair.confidence)
    attested = {
        key for pair in stated if pair.documents > 1 and pair.confidence >= 0.8 for key in (pair.narrower, pair.broader)
    }
    for pair in pairs:
        if pair.broader not in attested:
            pair.confidence = min(pair.confidence, cleanness.get(pair.broader, 1.0))
    return pairs


def merged(stated: Sequence[Pair], heads: Sequence[Pair]) -> list[Pair]:
    """A pair that is both stays stated, with its sentences, and is as sure as its surer ground."""
    by_head = {(pair.narrower, pair.broader): pair for pair in heads}
    for pair in stated:
        if head := by_head.pop((pair.narrower, pair.broader), None):
            pair.confidence = max(pair.confidence, head.confidence)
    return [*stated, *by_head.values()]
