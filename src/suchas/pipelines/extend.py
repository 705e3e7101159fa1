"""extend: propose concepts, links and labels for an existing vocabulary."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection

from suchas.candidates.seeds import Spread
from suchas.corpus.shards import Corpus
from suchas.formats.reading import read_taxonomy
from suchas.formats.sheets import reading
from suchas.graph.arrange import arrange
from suchas.graph.dag import reachable
from suchas.graph.pruning import dag_of
from suchas.isa.findings import Findings
from suchas.language.keys import term_key
from suchas.model.decisions import Lessons
from suchas.model.draft import Draft, Pair, Term, View
from suchas.model.errors import SuchasError
from suchas.model.taxonomy import Taxonomy
from suchas.pipelines.choosing import chosen_terms, with_lent_classes
from suchas.pipelines.drafting import Given, Material, as_given, embedder, judged_draft, locator
from suchas.pipelines.findings import read_findings
from suchas.pipelines.headings import members_named, pairs_under_headings
from suchas.pipelines.job import Job
from suchas.pipelines.knowledge import load_knowledge
from suchas.pipelines.new_labels import propose_labels
from suchas.pipelines.settings import Settings
from suchas.runtime.files import file_digest, readable_name
from suchas.runtime.run import Run
from suchas.store import imported

MOST_CONCEPTS = 200_000
_MOST_NEW_TERMS = 12_000  # from a corpus that has more, those that the vocabulary leads to
_LARGE_FIND, _NAMED = 5, 8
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
    given = {key for key, term in draft.terms.items() if term.kept}
    proposed = [link for link in links if link.basis != "imported"]
    new = [link.narrower for link in proposed if link.narrower not in given]
    lines = [f"Proposed: {len(set(new)):,} new concepts, and {len(proposed) - len(new):,} links between existing ones."]
    tree = dag_of(links)
    filled = reachable((link.broader for link in proposed), tree.parents)
    tops = [key for key in sorted(given) if not tree.parents.get(key)]
    branches = tops if len(tops) > 1 else [key for top in tops for key in tree.children.get(top, ())]
    if empty := [draft.terms[key].label for key in branches if key not in filled]:
        lines.append(f"Nothing was found for: {_listed(empty)}.")
    outside = [pair for pair in draft.pairs if pair.narrower not in tree.parents and given.isdisjoint(pair.keys)]
    rest = arrange(draft.terms, [pair for pair in outside if pair.broader not in tree.parents], View())
    large = sorted(rest.sizes.keys() - {link.narrower for link in rest.links}, key=lambda key: (-rest.sizes[key], key))
    if finds := [f"{draft.terms[key].label} ({rest.sizes[key]:,})" for key in large if rest.sizes[key] >= _LARGE_FIND]:
        lines.append(f"These fit none of your concepts: {_listed(finds)}.")
    return " ".join(lines)


def _listed(names: list[str]) -> str:
    return "; ".join(names[:_NAMED]) + f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)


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
            draft = self.propose(
                Material(findings, embed, locator(corpus.shards, run), load_knowledge(settings)), run, lessons
            )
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
        rows = {concept: row for row, concept in enumerate(concepts)}
        fixed = {rows[c]: [rows[link.broader] for link in c.broader if link.broader is not c] for c in concepts}
        with run.step("Choosing new terms"):
            known = {at for _, keys in given for at in findings.numbers_of(keys) if at < len(findings.terms)}
            absent, found = self._new_terms(findings, known, lessons)
            given = [(_as_the_text_has_it(term, findings, keys), keys) for term, keys in given]
            task = with_lent_classes(text, given + absent, found, fixed)
        draft = judged_draft(task, run)
        others = (term for at, term in enumerate(findings.terms[: findings.ranked]) if at not in known)
        draft.terms = {term.key: replace(term, salient=False) for term in others} | draft.terms
        # The text cannot say which of two concepts with one label it means.
        uses = Counter(task.keys)
        clear = {term.key for term, key in zip(task.terms, task.keys, strict=True) if uses[key] == 1}

        def is_proposed(pair: Pair) -> bool:
            sure = pair.basis == "stated" and pair.confidence >= _SURE_LINK and clear.issuperset(pair.keys)
            return pair.narrower not in self.ids or (sure and pair.broader in self.ids)

        documents = {pair.keys: pair.documents for pair in draft.pairs}
        pairs = {keys: pair for keys, pair in pairs_under_headings(task, draft).items() if is_proposed(pair)}
        for keys in ((task.terms[low].key, task.terms[high].key) for low in fixed for high in fixed[low]):
            pairs[keys] = Pair(*keys, 1.0, "imported", documents.get(keys, 0), accepted=True)
        evidence = [seen for seen in draft.evidence if (seen.narrower, seen.broader) in pairs]
        return replace(draft, pairs=list(pairs.values()), evidence=evidence)

    def _new_terms(self, findings: Findings, known: set[int], lessons: Lessons) -> tuple[list[Given], list[Term]]:
        """Those that `build` would judge, those that the labels name, and those that the `known` ones lead to."""
        numbers, kept = findings.numbers, {key: label for key, label in lessons.kept.items() if key not in self.ids}
        named = {numbers[key] for c in self.vocabulary for key in members_named(c.label) if key in numbers}
        near = Spread(findings).reach(sorted(known | named), _MOST_NEW_TERMS).tolist()
        absent, found = chosen_terms(findings, kept, named.union(at for at in near if findings.of_the_field[at] >= 0.3))
        if len(found) > 2 * _MOST_NEW_TERMS:
            wanted = {*near, *named, *(numbers[key] for key in kept if key in numbers)}
            found = [replace(findings.terms[number], salient=True) for number in sorted(wanted)]
        return absent, [term for term in found if numbers[term.key] not in known and term.key not in self.ids]


def _as_the_text_has_it(term: Term, findings: Findings, keys: Sequence[str]) -> Term:
    number = findings.term_number(keys)
    own = findings.terms[number] if number < len(findings.terms) else term
    return replace(term, score=own.score, definition=own.definition)
