"""What the sentence shows of a sighting."""

from collections.abc import Sequence

import numpy as np

from suchas.isa.mentions import FINITE
from suchas.isa.patterns import KNOWN
from suchas.isa.scoring.forest import Floats
from suchas.isa.sightings import Side, Sighting
from suchas.language.lexicon import PREPOSITIONS

_ROUTES = {"adjacent": 0, "preposition": 1, "clause": 2, "verb": 3}


def _side(side: Side) -> dict[str, float]:
    mention = side.mention
    last, first = mention.tags[min(side.stop, mention.end) - 1], mention.tags[side.start]
    after = mention.after if side.stop <= mention.end else ""
    return {
        "a": mention.determiner in ("a", "an"),
        "the": mention.determiner == "the",
        "other_determiner": mention.determiner not in ("", "a", "an", "the"),
        "quoted": mention.quoted,
        "is_plural": mention.plural,
        "quantified": mention.quantified,
        "graded": mention.graded,
        "shared_head": mention.shared_head,
        "trimmed": side.start + max(mention.end - side.stop, 0),
        "opens": mention.at == 0,
        "upper": mention.words[side.start][:1].isupper(),
        "last_noun": last in ("NN", "NNS"),
        "last_name": last in ("NNP", "NNPS"),
        "last_adjective": last[:2] == "JJ",
        "last_verb": last[:2] == "VB",
        "first_adjective": first[:2] == "JJ",
        "first_verb": first[:2] == "VB",
        "inner_plural": "NNS" in mention.tags[side.start : mention.end - 1],
        "then_of": after == "of",
        "then_preposition": after in PREPOSITIONS,
        "then_verb": after in FINITE,
        "then_participle": after in ("VBN", "VBG", "TO", "to"),
        "then_clause": after in ("WDT", "WP", "IN", "WRB"),
        "then_stop": after in (",", ".", ")", "CC", ";", ""),
        "then_odd": after in ("CD", "SYM", "DT", "PRP", "JJ", "NN", "NNP") or not (after.isalpha() or after in ",.);"),
        "in_prepositional_phrase": mention.before in ("IN", "TO"),
        "is_object": mention.before[:2] == "VB",
    }


def _describe(sighting: Sighting) -> dict[str, float]:
    match, own = sighting.match, sighting.narrower.mention
    members = [side.mention for side in sighting.siblings]
    position = next(at for at, member in enumerate(members) if member is own)
    others = max(len(members) - 1, 1)

    def agreeing(same: Sequence[bool]) -> float:
        return (sum(same) - 1) / others if len(members) > 1 else -1.0

    return {
        **{f"pattern {known.name}": match.pattern.name == known.name for known in KNOWN},
        "learned_pattern": match.pattern.round > 0,
        "copular": match.pattern.form == "subject",
        "members": len(members),
        "position": position,
        "from_end": len(members) - 1 - position,
        "closed": match.closed,
        "skipped": match.skipped,
        "comma": match.punctuation == ",",
        "bracket": match.punctuation == "(",
        "negated": match.negated,
        "supposed": match.supposed,
        "verb_before": match.verb_before,
        "length": match.length,
        "noise": match.noise,
        "candidates": len(match.broader),
        "margin": sighting.margin,
        "route": _ROUTES[sighting.broader.mention.route],
        "distance": abs(own.at - sighting.broader.mention.at),
        "agree_number": agreeing([member.plural == own.plural for member in members]),
        "agree_case": agreeing([member.words[0].islower() == own.words[0].islower() for member in members]),
        "agree_determiner": agreeing([member.determiner == own.determiner for member in members]),
        "agree_head": agreeing([side.head == sighting.narrower.head for side in sighting.siblings]),
        "quoted_members": sum(member.quoted for member in members) / len(members),
        "short_members": sum(member.end == 1 for member in members) / len(members),
        "member_with_head": any(side.head == sighting.broader.head for side in sighting.siblings),
        **{f"narrower_{name}": value for name, value in _side(sighting.narrower).items()},
        **{f"broader_{name}": value for name, value in _side(sighting.broader).items()},
    }


def sentence_features(sightings: Sequence[Sighting]) -> dict[str, Floats]:
    names = list(_describe(sightings[0]))
    rows = np.fromiter((list(_describe(sighting).values()) for sighting in sightings), (np.float32, len(names)))
    return {name: rows[:, at] for at, name in enumerate(names)}
