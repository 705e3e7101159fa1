import json
import random

import pytest


@pytest.fixture(scope="session")
def long_text(sample, tmp_path_factory):
    """One file that makes two shards: the sample's words in random order, around sentences that state something."""
    rng, words = random.Random(0), (sample / "families.md").read_text("utf-8").replace("#", "").lower().split()
    nouns = ["shawms", "crumhorns", "bagpipes", "zithers", "dulcimers", "rebecs", "sackbuts", "ocarinas"]
    path = tmp_path_factory.mktemp("long") / "long.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for number in range(300):
            filler = " ".join(rng.choices([word for word in words if word.isalpha() and word != "as"], k=1100))
            claim = f"In town {number} they play folk instruments such as {' and '.join(rng.sample(nouns, 2))}."
            file.write(json.dumps({"id": f"d{number}", "text": f"{claim}\n\n{filler}"}) + "\n")
    return path
