"""Chains that change sense: a true link under another sense of its parent."""

from collections.abc import Mapping, Sequence

from suchas.model.draft import Pair, Term


def drifting(
    candidates: Sequence[Pair], pairs: Sequence[Pair], terms: Mapping[str, Term]
) -> dict[tuple[str, str], str]:
    """The candidates that would put a concept's members under a class that they do not belong to."""
    members: dict[str, list[str]] = {}
    for pair in candidates:
        members.setdefault(pair.broader, []).append(pair.narrower)
    stated = {(pair.narrower, pair.broader) for pair in pairs if pair.basis == "stated" and not pair.reason}
    rejected = {}
    for pair in candidates:
        below = members.get(pair.narrower, [])
        if len(below) >= 5 and pair.basis != "head" and not pair.accepted:
            agreeing = sum((member, pair.broader) in stated for member in below)
            if agreeing < 0.15 * len(below):
                label = terms[pair.narrower].label
                rejected[pair.narrower, pair.broader] = f"it does not hold for the things below {label}"
    return rejected
