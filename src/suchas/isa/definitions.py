"""The words that best say what a term is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from suchas.corpus.entries import find_entries, notable_blocks
from suchas.corpus.shards import Shard
from suchas.isa.sightings import Sighting
from suchas.language.keys import term_key
from suchas.terms.meanings import Meanings

Defined = tuple[str, str, str, str]  # a term, its document, its explanation, and how the two are set off
_SURE = 0.6
_EARLY = 4  # a definition begins with its term, or nearly
_LONGEST = 1000  # characters
# Against a sentence's score, with 0.3 more if it opens with the term. An explanation under a label may be of a
# button or a field, so it counts only where its sighting is sure.
_MERITS = {"glossary": 2.0, "bold": 1.0}
_BY_FORM = {"subject": 0.3, "entry": 0.25}


def defining_entries(shard: Shard) -> list[Defined]:
    def find() -> list[Defined]:
        # A list of terms with their meanings defines them, also where no heading calls it a glossary.
        entries = find_entries(notable_blocks(shard))
        entries = (
            e._replace(source="glossary") if (e.source, e.at.block.role) == ("label", "entry") else e for e in entries
        )
        return [(each.term, each.at.document, each.text, each.source) for each in entries if each.source in _MERITS]

    return shard.kept("entries", (), find)


def definitions(sightings: Iterable[Sighting], entries: Iterable[Defined], meanings: Meanings) -> dict[str, str]:
    """A glossary's is best, and the first of equals is taken."""
    offers: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for key, merit, text in chain(_of_entries(entries, meanings), _of_sightings(sightings)):
        offers[key] += [(merit, text)] * (len(text) <= _LONGEST)
    return {key: max(own, key=lambda offer: offer[0])[1] for key, own in offers.items() if own}


def _of_entries(entries: Iterable[Defined], meanings: Meanings) -> Iterator[tuple[str, float, str]]:
    for term, document, text, source in entries:
        yield meanings.resolve(term_key(term), document), _MERITS[source] - 0.5 * text.lower().startswith("see "), text


def _of_sightings(sightings: Iterable[Sighting]) -> Iterator[tuple[str, float, str]]:
    for sighting in sightings:
        passage, form = sighting.passage, sighting.passage.pattern.form
        if passage.defines and sighting.score >= _SURE and sighting.narrower.route != "earlier":
            merit = round(sighting.score, 3) + _BY_FORM.get(form, 0) * (sighting.narrower.at <= _EARLY)
            merit -= 0.2 * (len(sighting.siblings) > 1) + 0.3 * passage.supposed
            yield sighting.narrower.key, merit, passage.sentence[passage.span[1] + 1 if form == "entry" else 0 :]
