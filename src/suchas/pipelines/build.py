"""build: find the terms of a text, and their tree."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from suchas.candidates.task import Task
from suchas.corpus.shards import Corpus, Shard
from suchas.isa.findings import Findings
from suchas.model.decisions import Lessons
from suchas.model.draft import Draft, Pair
from suchas.pipelines.choosing import WORTH_JUDGING, chosen_terms, with_lent_classes
from suchas.pipelines.drafting import Material, embedder, judged_draft, locator
from suchas.pipelines.findings import read_findings
from suchas.pipelines.job import Job
from suchas.pipelines.knowledge import load_knowledge
from suchas.pipelines.published.wolska import build_as_published
from suchas.pipelines.settings import Settings
from suchas.runtime.run import Run

_SAMPLE_WORDS = 2_500_000  # in which the company of the terms is counted


def build(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons) -> Draft:
    if settings.method == "wolska":
        return build_as_published(corpus, settings, run)
    findings = read_findings(corpus, settings, run, lessons)
    with embedder(settings, run) as embed:
        task = build_task(
            Material(findings, embed, locator(sample_of(corpus), run), load_knowledge(settings)), lessons.kept
        )
    draft = judged_draft(task, run, lessons) if task.size > 1 else Draft({term.key: term for term in task.terms})
    return with_the_rest(draft, findings)


BUILD = Job("build", build)


def sample_of(corpus: Corpus) -> list[Shard]:
    return corpus.shards[:: 1 + corpus.words // _SAMPLE_WORDS]


def build_task(text: Material, kept: Mapping[str, str]) -> Task:
    return with_lent_classes(text, *chosen_terms(text.findings, kept))


def with_the_rest(draft: Draft, findings: Findings) -> Draft:
    """Adds the other terms, and the pairs that were not worth judging, each with the score of its best sighting."""
    judged, terms, best = {pair.keys for pair in draft.pairs}, findings.terms, dict[tuple[str, str], float]()
    places = set()
    for sighting in np.argsort(findings.score, kind="stable").tolist():
        low, high = terms[findings.narrower[sighting]], terms[findings.broader[sighting]]
        if (keys := (low.key, high.key)) not in judged:
            draft.evidence.append(seen := findings.evidence(sighting, *keys))
            draft.terms.setdefault(low.key, low)
            draft.terms.setdefault(high.key, high)
            best[keys] = min(seen.score, WORTH_JUDGING)
            places.add((keys, seen.document))
    documents = Counter(keys for keys, _ in places)
    draft.pairs += [Pair(*keys, score, "stated", documents[keys]) for keys, score in best.items()]
    draft.terms = {term.key: term for term in terms[: findings.ranked]} | draft.terms
    return draft
