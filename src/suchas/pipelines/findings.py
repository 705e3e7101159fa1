"""From a corpus to its findings: terms, patterns and scored sightings. Every way in begins with them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suchas.corpus.shards import Corpus
from suchas.isa.bootstrapping import Schedule, learn_patterns
from suchas.isa.definitions import Defined, defining_entries, definitions
from suchas.isa.findings import Findings
from suchas.isa.patterns import IN_LAYOUT, KNOWN, Pattern, cue_of
from suchas.isa.sightings import Sighting, find_sightings
from suchas.judge.sightings import SightingFeatures, score_sightings
from suchas.judge.terms import rate_terms
from suchas.language.parts import endings_of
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


class Gathered(NamedTuple):
    """All that is read from a corpus before any scoring."""

    meanings: Meanings
    patterns: list[Pattern]
    sightings: list[Sighting]
    other_names: list[Sighting]
    entries: list[Defined]

    def term_keys(self) -> list[str]:
        """The best terms, best first; the sighted and the defined ones; and the terms that any of those end in."""
        meanings, vocabulary = self.meanings, self.meanings.vocabulary
        named = {side.key for s in self.sightings + self.other_names for side in (s.narrower, s.broader)}
        named.update(meanings.resolve(key) for key in vocabulary.prominence if vocabulary.is_defined(key))
        keys = dict.fromkeys([*meanings.best(_LISTED_TERMS), *sorted(named)])
        endings = {part for key in keys for part in endings_of(key)}
        return list(keys | dict.fromkeys(sorted(set(map(meanings.resolve, endings)) & meanings.aliases.keys())))


def find(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons | None = None) -> Findings:
    gathered = gather(corpus, settings, run, lessons)
    with run.step("Scoring sentences"):
        features = SightingFeatures(gathered.sightings, gathered.term_keys(), gathered.meanings)
        score_sightings(gathered.sightings, features)
        findings = findings_of(gathered, features)
        rate_terms(findings)
        return findings


def gather(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons | None = None) -> Gathered:
    vocabulary = find_vocabulary(corpus, run, cue_of(KNOWN), settings.model)
    scores = termhood_scores(vocabulary)
    schedule = Schedule(6 if settings.rounds is None else settings.rounds, settings.kept_pairs, least_precision=0.7)
    patterns = learn_patterns(corpus, sorted(scores), [*KNOWN, *IN_LAYOUT], schedule, run, lessons)
    meanings, sightings = find_sightings(vocabulary, scores, patterns, run, settings.model)
    other_names = [sighting for sighting in sightings if sighting.passage.pattern.form == "alias"]
    sightings = [sighting for sighting in sightings if sighting.passage.pattern.form != "alias"]
    entries = [entry for found in run.map("Reading definitions", defining_entries, corpus.shards) for entry in found]
    return Gathered(meanings, patterns, sightings, other_names, entries)


def findings_of(gathered: Gathered, features: SightingFeatures) -> Findings:
    meanings, patterns, sightings, other_names, entries = gathered
    terms, defined = list(map(meanings.term, features.keys)), definitions(sightings, entries, meanings)
    for term in terms:
        term.definition = defined.get(term.key, "")
    traits = {name: column.astype(np.float16) for name, column in features.of_terms.items()}
    findings = Findings(meanings.vocabulary.corpus.words, terms, len(meanings.best(_LISTED_TERMS)), traits)
    findings.patterns = pattern_records(patterns, sightings + other_names)
    findings.other_names = [sighting.evidence() for sighting in other_names]
    findings.add_sightings(sightings)
    return findings


def pattern_records(patterns: Sequence[Pattern], sightings: Sequence[Sighting]) -> list[PatternRecord]:
    found = Counter(name for name, _, _ in {(s.passage.pattern.name, s.narrower.key, s.broader.key) for s in sightings})
    return [PatternRecord(p.name, p.round, p.reliability, found[p.name]) for p in patterns]
