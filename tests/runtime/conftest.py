import json
import random

import pytest


@pytest.fixture(scope="session")
def long_text(tmp_path_factory):
    """One file that makes two shards. Most of it is one sentence, which is quick to pass over."""
    rng, filler = random.Random(0), "The band then played on " + "and on " * 70 + "through the night. "
    nouns = ["shawm", "crumhorn", "bagpipe", "chalumeau", "duduk", "zurna", "bombard", "dulcian"]
    path = tmp_path_factory.mktemp("long") / "long.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for number in range(300):
            one, other = rng.sample(nouns, 2)
            claim = f"Town {number} is known for its reed instruments, such as the {one} and the {other}."
            file.write(json.dumps({"id": f"d{number}", "text": f"{claim}\n\n{filler * 10}"}) + "\n")
    return path
