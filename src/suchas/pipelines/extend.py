"""extend: propose concepts, links and labels for an existing vocabulary."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection

from suchas.candidates.seeds import Spread
from suchas.corpus.shards import Corpus
from suchas.formats.reading import read_taxonomy
from suchas.formats.sheets import reading
from suchas.language.keys import term_key
from suchas.model.decisions import Lessons
from suchas.model.draft import Draft, Pair
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Taxonomy
from suchas.pipelines.drafting import Material, as_given, embedder, judged_draft, locator
from suchas.pipelines.findings import read_findings
from suchas.pipelines.job import Job
from suchas.pipelines.new_labels import propose_labels
from suchas.pipelines.knowledge import load_knowledge
from suchas.pipelines.settings import Settings
from suchas.runtime.files import file_digest, readable_name
from suchas.runtime.run import Run
from suchas.store import imported

MOST_CONCEPTS = 200_000
_MOST_NEW_TERMS = 12_000
_SURE_LINK = 0.85  # between two existing concepts, whose editors have left it out so far
_ASIDE = re.compile(r"\s*\([^()]*\)$")


def extend_job(path: Path) -> Job:
    vocabulary = read_taxonomy(path)
    if len(vocabulary) > MOST_CONCEPTS:
        raise SuchasError(
            f"{path} has {len(vocabulary):,} concepts, and extend takes {MOST_CONCEPTS:,}. Give a branch."
        )
    with reading(path) as content:
        extension = Extension(vocabulary, readable_name(path.name), content)
    given = {"file": str(path.absolute()), "vocabulary": file_digest(path)}
    labels = [concept.label for concept in vocabulary]
    return Job("extend", extension.run, given, store=extension.store, terms=labels, report=_report)


def _report(draft: Draft, links: list[Pair]) -> str:
    proposed = [link.narrower for link in links if link.basis != "imported"]
    new = [key for key in proposed if not draft.terms[key].kept]
    return f"Proposed: {len(set(new)):,} new concepts, and {len(proposed) - len(new):,} links between existing ones."


@dataclass
class Extension:
    vocabulary: Taxonomy
    name: str = ""
    content: bytes = b""
    ids: dict[str, str] = field(default_factory=dict)
    labels: list[imported.LabelProposal] = field(default_factory=list)

    def store(self, db: Connection) -> None:
        imported.save(db, self.name, self.content, self.ids, self.labels)

    def run(self, corpus: Corpus, settings: Settings, run: Run, lessons: Lessons) -> Draft:
        findings = read_findings(corpus, settings, run)
        with embedder(settings, run) as embed:
            draft = self.propose(Material(findings, embed, locator(corpus.shards, run), load_knowledge(settings)), run, lessons)
        existing = [draft.terms[key] for key in self.ids]
        numbers = (findings.term_number([term_key(term.label)]) for term in existing)
        meanings = [findings.terms[number] if number < len(findings.terms) else None for number in numbers]
        self.labels = propose_labels(existing, meanings, corpus, run)
        for label in self.labels:
            draft.terms[label.key].variants += (label.label,)
        used = sum(term.frequency > 0 for term in existing)
        corpus.notes.append(f"The text uses {used:,} of the {len(self.ids):,} concepts of {self.name}.")
        corpus.notes += [f"It has {len(self.labels):,} other labels for them."] * bool(self.labels)
        return draft

    def propose(self, text: Material, run: Run, lessons: Lessons) -> Draft:
        concepts, findings = sorted(self.vocabulary, key=lambda concept: (-concept.size, concept.id)), text.findings
        given = [
            (
                replace(term, variants=concept.other_labels, instance=concept.instance),
                [*keys, *(term_key(_ASIDE.sub("", label)) for label in (concept.label, *concept.other_labels))],
            )
            for concept, (term, keys) in zip(
                concepts, as_given([c.label for c in concepts], [c.id for c in concepts]), strict=True
            )
        ]
        self.ids = {term.key: concept.id for (term, _), concept in zip(given, concepts, strict=True)}
        with run.step("Choosing new terms"):
            known = [at for _, keys in given for at in findings.numbers_of(keys) if at < len(findings.terms)]
            new = (findings.terms[number] for number in Spread(findings).reach(known, _MOST_NEW_TERMS))
            found = [replace(term, salient=True) for term in new]
        rows = {concept: row for row, concept in enumerate(concepts)}
        fixed = {rows[c]: [rows[link.broader] for link in c.broader if link.broader is not c] for c in concepts}
        draft = judged_draft(task := text.task(given, found, fixed=fixed), run, lessons)
        # The text cannot say which of two concepts with one label it means.
        uses = Counter(task.keys)
        clear = {term.key for term, key in zip(task.terms, task.keys, strict=True) if uses[key] == 1}

        def is_proposed(pair: Pair) -> bool:
            sure = pair.basis == "stated" and pair.confidence >= _SURE_LINK and clear.issuperset(pair.keys)
            return pair.narrower not in self.ids or (sure and pair.broader in self.ids)

        documents = {pair.keys: pair.documents for pair in draft.pairs}
        pairs = {pair.keys: pair for pair in draft.pairs if is_proposed(pair)}
        for keys in ((task.terms[low].key, task.terms[high].key) for low in fixed for high in fixed[low]):
            pairs[keys] = Pair(*keys, 1.0, "imported", documents.get(keys, 0), accepted=True)
        evidence = [seen for seen in draft.evidence if (seen.narrower, seen.broader) in pairs]
        return replace(draft, pairs=list(pairs.values()), evidence=evidence)
