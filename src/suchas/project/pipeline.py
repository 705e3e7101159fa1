"""Each way in, from text to a scored draft."""

from collections import Counter
from collections.abc import Iterable, Sequence

from suchas.corpus.shards import Corpus
from suchas.isa.bootstrapping import Schedule, learn_patterns
from suchas.isa.patterns import KNOWN, SEED, Pattern, cue_of
from suchas.isa.reliability import reliable_pairs
from suchas.isa.sightings import Sighting, find_matches, resolve
from suchas.model.draft import Draft, Pair, PatternRecord
from suchas.project.settings import Settings
from suchas.runtime.run import Run
from suchas.terms.meanings import Meanings
from suchas.terms.ranking import published_scores, termhood_scores
from suchas.terms.vocabulary import find_vocabulary

_LISTED_TERMS = 30_000


def build(corpus: Corpus, settings: Settings, run: Run) -> Draft:
    return (_build_as_published if settings.method == "wolska" else _build)(corpus, settings, run)


def _build(corpus: Corpus, settings: Settings, run: Run) -> Draft:
    meanings, patterns, sightings = gather(corpus, settings, run)
    pairs = reliable_pairs(sightings)
    for pair in pairs:
        pair.confidence = round(1 - 0.6**pair.documents * (1 if pair.narrower.count(" ") else 0.9), 3)
    return _draft(meanings, meanings.best(_LISTED_TERMS), pairs, sightings, patterns)


def gather(corpus: Corpus, settings: Settings, run: Run) -> tuple[Meanings, list[Pattern], list[Sighting]]:
    """All that the default method reads from a corpus, before any scoring."""
    vocabulary = find_vocabulary(corpus, run, cue_of(KNOWN), settings.model)
    scores = termhood_scores(vocabulary)
    schedule = Schedule(8 if settings.rounds is None else settings.rounds, settings.kept_pairs, least_precision=0.5)
    patterns = learn_patterns(corpus, sorted(scores), KNOWN, schedule, run)
    matches = find_matches(vocabulary, patterns, run, settings.model)
    with run.step("Cleaning terms"):
        meanings = Meanings(vocabulary, scores)
        return meanings, patterns, resolve(matches, meanings)


def _build_as_published(corpus: Corpus, settings: Settings, run: Run) -> Draft:
    vocabulary = find_vocabulary(corpus, run, cue_of([SEED]), settings.model)
    scores = published_scores(vocabulary)
    schedule = Schedule(15 if settings.rounds is None else settings.rounds, settings.kept_pairs)
    patterns = learn_patterns(corpus, sorted(scores), [SEED], schedule, run)
    matches = find_matches(vocabulary, patterns, run, settings.model)
    meanings = Meanings(vocabulary, scores)
    sightings = resolve(matches, meanings, terms=scores)
    return _draft(meanings, meanings.best(len(scores)), reliable_pairs(sightings), sightings, patterns)


def _draft(
    meanings: Meanings,
    listed: Iterable[str],
    pairs: list[Pair],
    sightings: Sequence[Sighting],
    patterns: Sequence[Pattern],
) -> Draft:
    keys = dict.fromkeys([*listed, *(key for pair in pairs for key in (pair.narrower, pair.broader))])
    found = Counter(name for name, _, _ in {(s.match.pattern.name, s.narrower.key, s.broader.key) for s in sightings})
    return Draft(
        terms={key: meanings.term(key) for key in keys},
        pairs=pairs,
        evidence=[sighting.evidence() for sighting in sightings],
        patterns=[PatternRecord(p.name, p.round, p.reliability, found[p.name]) for p in patterns],
    )
