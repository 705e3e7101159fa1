"""Every kind of evidence that a pair has. Its `basis` names only the strongest."""

from dataclasses import dataclass

from suchas.exploring.explaining import BASES
from suchas.language.keys import head_of
from suchas.model.draft import Outcome

_VOUCHING = ("right", "instance")


@dataclass
class Ground:
    basis: str
    text: str


def grounds(outcome: Outcome, verdict: str, quoted: bool) -> list[Ground]:
    """`quoted` says that it has sentences. The pair's own basis comes first."""
    pair = outcome.pair
    named = f" {pair.narrower}".endswith(f" {pair.broader}") and head_of(pair.narrower) == head_of(pair.broader)
    found = {pair.basis: True, "stated": pair.basis == "stated" or (quoted and pair.basis != "structure")}
    found["head"] = pair.basis == "head" or named or pair.narrower.startswith(f"{pair.broader} of ")
    listed = [Ground(basis, BASES.get(basis, basis)) for basis, holds in found.items() if holds]
    if verdict in _VOUCHING and pair.basis != "edited":
        listed.append(Ground("edited", "it was accepted in review"))
    return listed
