"""How a piece of layout is quoted as evidence, since it has no sentence: "Ratites › emus · kiwis"."""

from collections.abc import Sequence

from suchas.model.draft import Span

ABOVE_MEMBERS, BETWEEN_MEMBERS = " › ", " · "
BEFORE_EXPLANATION = ": "  # "emu: a tall bird"


def quote_listing(above: str, members: Sequence[str]) -> tuple[str, Span, list[int]]:
    """A heading or lead-in with what stands under it. Also the place of the sign, and where each member begins.

    >>> quote_listing("Ratites", ["emus", "kiwis"])
    ('Ratites › emus · kiwis', (8, 9), [10, 17])
    """
    starts, at = [], len(above + ABOVE_MEMBERS)
    for member in members:
        starts.append(at)
        at += len(member + BETWEEN_MEMBERS)
    sign = len(above) + 1
    return above + ABOVE_MEMBERS + BETWEEN_MEMBERS.join(members), (sign, sign + 1), starts


def read_listing(quote: str) -> tuple[str, list[str]] | None:
    """
    >>> read_listing(quote_listing("Ratites", ["emus", "kiwis"])[0]), read_listing("Emus walk.")
    (('Ratites', ['emus', 'kiwis']), None)
    """
    above, sign, members = quote.partition(ABOVE_MEMBERS)
    return (above, members.split(BETWEEN_MEMBERS)) if sign else None
