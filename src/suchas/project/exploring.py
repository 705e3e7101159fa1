"""What the explorer shows. It reads the stored tree, and lays over it the decisions that the tree does not hold yet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from sqlite3 import Connection

from suchas.model.decisions import Keys, Named
from suchas.model.draft import Evidence, Span
from suchas.project.explaining import BASES
from suchas.project.versions import Comparison, numbered
from suchas.review.standing import standing
from suchas.store import browsing, decisions, drafts, imported, listings, registry, trees, uses
from suchas.store.browsing import Details, Neighbour, Node
from suchas.store.uses import DocumentUse, YearShare

_MOST_PATHS = 6
_CONTEXT = 180  # characters on either side; a table can run into a sentence


@dataclass
class Piece:
    """A stretch of a sentence. Its `role` is narrower, broader, pattern or nothing."""

    text: str
    role: str


@dataclass
class Sentence:
    pieces: list[Piece]
    document: str
    title: str
    page: int | None
    pattern: str


@dataclass
class End:
    """One term of a pair. It has an `id` if it is a concept."""

    key: str
    label: str
    id: str | None = None
    size: int = 0


@dataclass
class Claim:
    """A pair, what became of it and why, and its best sentences."""

    narrower: End
    broader: End
    confidence: float
    basis: str
    documents: int
    accepted: bool
    status: str
    reason: str
    verdict: str
    sentences: list[Sentence]
    more_sentences: bool


@dataclass
class Question:
    claim: Claim
    above: list[str]  # the labels from the top down to the broader concept's parent
    below: list[str]  # some children of the narrower concept


@dataclass
class ConceptPage:
    concept: Node
    details: Details
    paths: list[list[Node]]
    broader: list[Claim]
    considered: list[Claim]  # other broader terms that the text offers
    unplaced: list[tuple[str, int]]  # terms that end in its words, with their documents


@dataclass
class Documents:
    """Of the `total` documents of the corpus, `count` use a concept or one below it."""

    count: int
    total: int
    listed: list[DocumentUse]  # those with the most uses first
    years: list[YearShare]


@dataclass
class Branch:
    concept: Node
    children: list[Node]


def pieces(evidence: Evidence) -> list[Piece]:
    """Cut here rather than in the browser, which counts characters differently."""
    spans: list[tuple[Span, str]] = [
        (evidence.narrower_span, "narrower"),
        (evidence.broader_span, "broader"),
        (evidence.pattern_span, "pattern"),
    ]
    cuts = sorted({0, len(evidence.sentence), *(at for span, _ in spans for at in span)})
    found = [
        Piece(evidence.sentence[start:end], next((role for (a, b), role in spans if a <= start < b), ""))
        for start, end in pairwise(cuts)
    ]
    if len(found) > 1 and len(before := found[0].text) > 1.5 * _CONTEXT and not found[0].role:
        found[0].text = "… " + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(found) > 1 and len(after := found[-1].text) > 1.5 * _CONTEXT and not found[-1].role:
        found[-1].text = after[:_CONTEXT].rsplit(" ", 1)[0] + " …"
    return found


class Explorer:
    def __init__(self, db: Connection) -> None:
        self.db = db
        self.pending = standing(decisions.in_force(db, after=trees.stamp(db).revision), {})

    def concept(self, id: str) -> Node | None:
        """The concept with that id, or the one that it was merged into."""
        found = browsing.concept_by_id(self.db, id)
        return found or browsing.concept_by_id(self.db, registry.redirect(self.db, id) or "")

    def page(self, concept: Node) -> ConceptPage:
        key, details = concept.key, browsing.details(self.db, concept.key)
        details.notes = {name: text for name, text in (details.notes | self.pending.notes.get(key, {})).items() if text}
        labels = dict.fromkeys(details.other_labels, True) | self.pending.other_labels.get(key, {})
        details.other_labels = [label for label, kept in labels.items() if kept]
        outcomes = sorted(trees.load_outcomes(self.db, key), key=lambda outcome: -outcome.pair.confidence)
        linked = [(key, o.pair.broader) for o in outcomes if o.status == "linked"]
        others = [(key, o.pair.broader) for o in outcomes if o.status != "linked"][:12]
        paths = browsing.paths(self.db, concept, _MOST_PATHS)
        claims = self.claims(linked, 3 if len(linked) < 3 else 1), self.claims(others, 1)
        return ConceptPage(self._renamed(concept), details, paths, *claims, listings.unplaced_kinds(self.db, key, 24))

    def documents(self, concept: Node, year: int | None, offset: int, limit: int) -> Documents:
        """With a `year`, only that year's are listed."""
        found, years = uses.documents_of(self.db, concept.key), uses.years(self.db)
        totals, using = Counter(years.values()), Counter(map(years.get, found))
        shares = [YearShare(each, using[each], totals[each]) for each in sorted(filter(None, totals))]
        chosen = sorted((each for each in found if year in (None, years[each])), key=lambda each: -found[each])
        listed = uses.listed(self.db, ((each, found[each]) for each in chosen[offset : offset + limit]))
        return Documents(len(found), len(years), listed, shares)

    def children(self, parent: Node | None, offset: int, limit: int) -> list[Neighbour]:
        if parent is None:
            found = browsing.top(self.db, offset, limit)
        else:
            found = browsing.children(self.db, parent.key, offset, limit)
        for child in found:
            self._renamed(child.concept)
            if parent and (verdict := self.pending.verdicts.get((child.concept.key, parent.key))):
                child.verdict = verdict.kind
        return found

    def claims(self, pairs: Iterable[Keys], sentences: int) -> list[Claim]:
        return [claim for keys in pairs if (claim := self.claim(keys, sentences))]

    def claim(self, keys: Keys, sentences: int) -> Claim | None:
        if (found := trees.outcome_of(self.db, *keys)) is None:
            return None
        (outcome, verdict), pair = found, found[0].pair
        if keys in self.pending.verdicts:
            verdict = self.pending.verdicts[keys].kind
        evidence = drafts.evidence_of(self.db, *keys, sentences + 1)
        quoted = list(map(self._quoted, evidence[:sentences]))
        scored = pair.confidence, pair.basis, pair.documents, pair.accepted
        fate = outcome.status, outcome.reason or BASES[pair.basis], verdict
        return Claim(self._end(keys[0]), self._end(keys[1]), *scored, *fate, quoted, len(evidence) > sentences)

    def questions(self, limit: int, unsure: bool = False, since: int | None = None) -> list[Question]:
        """The links where a verdict is worth most, of all or of those changed `since` a release; or the unsure ones."""
        verdicts, gone = self.pending.verdicts, self.pending.removed.keys() | self.pending.merged.keys()
        if unsure:
            listed = dict.fromkeys([*listings.unsure(self.db, limit + len(verdicts)), *verdicts])
            waiting = [keys for keys in listed if keys not in verdicts or verdicts[keys].kind == "unsure"]
        else:
            if since is None:
                listed = dict.fromkeys(listings.queue(self.db, limit + len(verdicts) + 20 * len(gone)))
            else:
                listed = dict.fromkeys(Comparison(self.db, numbered(self.db, since)).queue())
            waiting = [keys for keys in listed if keys not in verdicts]
        return list(map(self._question, self.claims([keys for keys in waiting if gone.isdisjoint(keys)][:limit], 3)))

    def label_questions(self, limit: int) -> list[Question]:
        """The labels that `extend` proposed and nobody has judged. The label stands as the narrower term."""
        claims = []
        for key, label, confidence, documents, document, sentence in imported.waiting_labels(self.db)[:limit]:
            span = (at, at + len(label)) if (at := sentence.find(label)) >= 0 else (0, 0)
            seen = Evidence("", key, document, "", sentence, narrower_span=span)
            scored = confidence, "stated", documents, False, "linked", "", ""
            claims.append(Claim(End("", label), self._end(key), *scored, [self._quoted(seen)], False))
        return list(map(self._question, claims))

    def _question(self, claim: Claim) -> Question:
        parent = browsing.concept_by_key(self.db, claim.broader.key)
        above = browsing.paths(self.db, parent, 1)[0] if parent else []
        below = [child.concept for child in browsing.children(self.db, claim.narrower.key, 0, 6)]
        return Question(claim, [node.label for node in above], [node.label for node in below])

    def _quoted(self, seen: Evidence) -> Sentence:
        title = listings.document_title(self.db, seen.document)
        return Sentence(pieces(seen), seen.document, title, seen.page, seen.pattern)

    def map(self, concept: Node | None, limit: int) -> list[Branch]:
        """The largest branches below a concept or at the top, each with its own largest."""
        return [
            Branch(child.concept, [below.concept for below in self.children(child.concept, 0, limit)])
            for child in self.children(concept, 0, limit)
        ]

    def _renamed(self, node: Node) -> Node:
        node.label = self.pending.names.get(node.key, node.label)
        return node

    def _end(self, key: str) -> End:
        if node := browsing.concept_by_key(self.db, key):
            return End(key, self._renamed(node).label, node.id, node.size)
        return End(key, (trees.named(self.db, key) or Named(key, key)).label)
