"""build: find the terms of a text, and their tree."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from suchas.candidates.names import parts_of
from suchas.candidates.task import Task
from suchas.corpus.shards import Corpus, Shard
from suchas.isa.findings import Findings
from suchas.language.keys import head_of
from suchas.model.decisions import Lessons
from suchas.model.draft import Draft, Pair, Term
from suchas.pipelines.drafting import Material, embedder, judged_draft, locator
from suchas.pipelines.findings import read_findings
from suchas.pipelines.job import Job
from suchas.pipelines.published.wolska import build_as_published
from suchas.pipelines.settings import Settings
from suchas.runtime.run import Run

_WORTH_JUDGING = 0.4  # the score of a sighting, for its terms to be judged
_WHOLE = 0.25  # "answering system" is frequent, but hardly ever stands without "question" before it
_WORDS_PER_SALIENT_TERM = 250
_SALIENT_TERMS = range(40, 6000)
_SUBJECTS = 5
_KINDS_OF_A_SUBJECT = 15
_SAMPLE_WORDS = 2_500_000  # in which the company of the terms is counted


def build(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons) -> Draft:
    if settings.method == "wolska":
        return build_as_published(corpus, settings, run)
    findings = read_findings(corpus, settings, run, lessons)
    with embedder(settings, run) as embed:
        task = build_task(Material(findings, embed, locator(sample_of(corpus), run)), lessons.kept)
    draft = judged_draft(task, run, lessons) if task.size > 1 else Draft({term.key: term for term in task.terms})
    return _with_the_rest(draft, findings)


BUILD = Job("build", build)


def sample_of(corpus: Corpus) -> list[Shard]:
    return corpus.shards[:: 1 + corpus.words // _SAMPLE_WORDS]


def build_task(text: Material, kept: Mapping[str, str]) -> Task:
    """The important terms, those that a person keeps, those of good sightings, and all that these end in."""
    findings, numbers = text.findings, text.findings.numbers
    salient = {*_salient(findings), *(numbers[key] for key in kept if key in numbers)}
    good = findings.score >= _WORTH_JUDGING
    chosen = salient.union(findings.narrower[good].tolist(), findings.broader[good].tolist())
    absent = sorted(kept.keys() - numbers.keys())
    for key in [*absent, *(findings.terms[number].key for number in sorted(chosen))]:
        endings = (numbers[part] for kind, part in parts_of(key) if kind == "head" and part in numbers)
        whole = findings.traits.get("whole")
        chosen.update(n for n in endings if " " not in findings.terms[n].key or whole is None or whole[n] >= _WHOLE)
    found = [replace(findings.terms[number], salient=number in salient) for number in sorted(chosen)]
    return text.task([(Term(key, kept[key], salient=True), [key]) for key in absent], found)


def _salient(findings: Findings) -> list[int]:
    """The best terms, and further down the list the kinds of the very best: gender bias, in papers on bias."""
    count = max(findings.words // _WORDS_PER_SALIENT_TERM, _SALIENT_TERMS.start)
    ranked = findings.terms[: min(findings.ranked, _SALIENT_TERMS.stop)]
    salient = [at for at, term in enumerate(ranked[:count]) if term.frequency > 1]
    for subject in ranked[:_SUBJECTS]:
        kinds = [at for at, term in enumerate(ranked) if head_of(term.key) == subject.key and term.documents > 1]
        salient += kinds[:_KINDS_OF_A_SUBJECT]
    return salient


def _with_the_rest(draft: Draft, findings: Findings) -> Draft:
    """Adds the other terms, and the pairs that were not worth judging, each with the score of its best sighting."""
    judged, terms, best = {pair.keys for pair in draft.pairs}, findings.terms, dict[tuple[str, str], float]()
    places = set()
    for sighting in np.argsort(findings.score, kind="stable").tolist():
        low, high = terms[findings.narrower[sighting]], terms[findings.broader[sighting]]
        if (keys := (low.key, high.key)) not in judged:
            draft.evidence.append(seen := findings.evidence(sighting, *keys))
            draft.terms.setdefault(low.key, low)
            draft.terms.setdefault(high.key, high)
            best[keys] = min(seen.score, _WORTH_JUDGING)
            places.add((keys, seen.document))
    documents = Counter(keys for keys, _ in places)
    draft.pairs += [Pair(*keys, score, "stated", documents[keys]) for keys, score in best.items()]
    draft.terms = {term.key: term for term in terms[: findings.ranked]} | draft.terms
    return draft
