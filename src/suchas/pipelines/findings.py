"""From a corpus to its findings: terms, patterns and scored sightings. Every way in begins with them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from suchas.candidates.names import parts_of
from suchas.corpus.shards import Corpus
from suchas.isa.bootstrapping import Schedule, learn_patterns
from suchas.isa.definitions import definitions
from suchas.isa.findings import Findings
from suchas.isa.patterns import KNOWN, Pattern, cue_of
from suchas.isa.sightings import Sighting, find_sightings
from suchas.judge.sightings import SightingFeatures, score_sightings
from suchas.model.decisions import Lessons
from suchas.model.draft import PatternRecord
from suchas.pipelines.fingerprints import program_digest
from suchas.pipelines.settings import Settings
from suchas.runtime.cache import entries
from suchas.runtime.files import digest
from suchas.runtime.keeping import kept
from suchas.runtime.run import Run
from suchas.terms.meanings import Meanings
from suchas.terms.ranking import termhood_scores
from suchas.terms.vocabulary import find_vocabulary

_LISTED_TERMS = 30_000


def read_findings(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons | None = None) -> Findings:
    """From the cache, if the same text was read with the same settings."""
    if not corpus.shards:
        return Findings()
    taught = [sorted(lessons.accepted), sorted(lessons.rejected)] if lessons else [[], []]
    used = digest(program_digest(settings), settings.rounds, settings.kept_pairs, taught)
    path = run.folder("findings") / f"{corpus.fingerprint}-{used}"
    for other in () if path.exists() else entries(path.parent):
        other.unlink()
    return kept(path, lambda: find(corpus, settings, run, lessons))


def find(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons | None = None) -> Findings:
    meanings, patterns, sightings = gather(corpus, settings, run, lessons)
    with run.step("Scoring sentences"):
        if not sightings:
            return findings_of(meanings, patterns, sightings, None)
        features = SightingFeatures(sightings, term_keys(meanings, sightings), meanings)
        score_sightings(sightings, features)
        return findings_of(meanings, patterns, sightings, features)


def gather(
    corpus: Corpus, settings: Settings, run: Run, lessons: Lessons | None = None
) -> tuple[Meanings, list[Pattern], list[Sighting]]:
    """All that is read from a corpus before any scoring."""
    vocabulary = find_vocabulary(corpus, run, cue_of(KNOWN), settings.model)
    scores = termhood_scores(vocabulary)
    schedule = Schedule(6 if settings.rounds is None else settings.rounds, settings.kept_pairs, least_precision=0.7)
    patterns = learn_patterns(corpus, sorted(scores), KNOWN, schedule, run, lessons)
    meanings, sightings = find_sightings(vocabulary, scores, patterns, run, settings.model)
    return meanings, patterns, sightings


def term_keys(meanings: Meanings, sightings: Sequence[Sighting]) -> list[str]:
    """The best terms, best first; the sighted ones; and the terms that any of those end in."""
    sighted = {side.key for sighting in sightings for side in (sighting.narrower, sighting.broader)}
    keys = dict.fromkeys([*meanings.best(_LISTED_TERMS), *sorted(sighted)])
    endings = {part for key in keys if " " in key for kind, part in parts_of(key) if kind == "head"}
    return list(keys | dict.fromkeys(sorted(set(map(meanings.resolve, endings)) & meanings.aliases.keys())))


def findings_of(
    meanings: Meanings, patterns: Sequence[Pattern], sightings: Sequence[Sighting], features: SightingFeatures | None
) -> Findings:
    keys = features.keys if features else term_keys(meanings, sightings)
    terms, defined = list(map(meanings.term, keys)), definitions(sightings)
    for term in terms:
        term.definition = defined.get(term.key, "")
    traits = {name: column.astype(np.float16) for name, column in features.of_terms.items()} if features else {}
    findings = Findings(meanings.vocabulary.corpus.words, terms, len(meanings.best(_LISTED_TERMS)), traits)
    findings.patterns = pattern_records(patterns, sightings)
    findings.add_sightings(sightings)
    return findings


def pattern_records(patterns: Sequence[Pattern], sightings: Sequence[Sighting]) -> list[PatternRecord]:
    found = Counter(name for name, _, _ in {(s.passage.pattern.name, s.narrower.key, s.broader.key) for s in sightings})
    return [PatternRecord(p.name, p.round, p.reliability, found[p.name]) for p in patterns]
