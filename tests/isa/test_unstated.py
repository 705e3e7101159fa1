"""Pairs that no sentence states, and chains."""

from suchas.isa.chains import Chains
from suchas.isa.heads import head_candidates
from suchas.model.draft import Pair
from suchas.terms.meanings import Meanings
from suchas.terms.vocabulary import find_vocabulary


def test_a_name_gives_its_endings_but_a_command_and_a_phrase_with_of_do_not(read):
    texts = [f"We flatten the image to flatten it. A scanned image of {n} dots is a part of speech." for n in range(3)]
    meanings = Meanings(find_vocabulary(*read(*texts, "Speech is loud.", "Open the Flatten Image menu.")), {})
    keys = ["scanned image", "flatten image", "part of speech"]
    assert head_candidates(keys, set(), meanings) == [("scanned image", "image")]


def test_chains_are_tried_two_levels_down_and_not_through_links_that_names_give():
    chains = Chains(
        [
            Pair("visual feature extraction", "feature extraction", 0.9, "head"),
            Pair("feature extraction", "extraction", 0.9, "head"),
            Pair("extraction", "phenomenon", 0.9),
            Pair("tooth removal", "extraction", 0.4),
        ]
    )
    assert sorted(chains.tried()) == [
        ("feature extraction", "extraction", "phenomenon"),
        ("visual feature extraction", "extraction", "phenomenon"),
    ]
