"""The sentence that best says what a term is."""

from collections.abc import Iterable

from suchas.isa.sightings import Sighting

_SURE = 0.6
_EARLY = 4  # a definition begins with its term, or nearly


def definitions(sightings: Iterable[Sighting]) -> dict[str, str]:
    """From "X is a Y that", "X, a Y that" and "Y called X". One that opens with the term is preferred."""
    best: dict[str, tuple[float, str]] = {}
    for sighting in sightings:
        passage, key = sighting.passage, sighting.narrower.key
        if passage.defines and sighting.score >= _SURE:
            opens = passage.pattern.form == "subject" and sighting.narrower.at <= _EARLY
            merit = round(sighting.score, 3) + 0.3 * opens - 0.2 * (len(sighting.siblings) > 1) - 0.3 * passage.supposed
            best[key] = max(best.get(key, (-1.0, "")), (merit, passage.sentence))
    return {key: sentence for key, (_, sentence) in best.items()}
